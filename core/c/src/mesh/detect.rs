//! A mesh's crossings, its first contact, and untangling.

use standoff::ccd::Kind;
use standoff::math::Vec3;
use standoff::mesh::Motion;
use standoff::sweep::FlatFans;
use standoff::untangle::{Method, Untangler};
use standoff::volume::{Aabb, MovingBox};

use super::{open, standoff_mesh};
use crate::names::STANDOFF_NONE;
use crate::pointer::{self, Out};
use crate::query::{STANDOFF_VERDICT_BLOCKED, STANDOFF_VERDICT_CLEAR, STANDOFF_VERDICT_UNDECIDED};
use crate::status::*;

/// The first contact of a mesh's motion.
#[repr(C)]
pub struct standoff_hit {
    /// A STANDOFF_VERDICT_ constant. BLOCKED is a hit.
    pub verdict: u32,
    /// The motion is proven clear before this time. It is 1 if all of it is clear.
    pub time: f32,
    /// A vertex and a face's corners, the ends of two edges, or STANDOFF_NONE.
    pub vertices: [u32; 4],
    pub is_vertex_face: bool,
    pub reserved: [u32; 5],
}

/// Picks one of the others for each curve of intersection.
pub const STANDOFF_UNTANGLE_AUTO: u32 = 0;
/// Pushes out of closed volumes.
pub const STANDOFF_UNTANGLE_SDF: u32 = 1;
/// Sends the smaller side of each curve back.
pub const STANDOFF_UNTANGLE_FLOOD: u32 = 2;
/// Shortens each curve as a whole.
pub const STANDOFF_UNTANGLE_CONTOUR: u32 = 3;
/// Shortens the curves crossing by crossing.
pub const STANDOFF_UNTANGLE_LOCAL_CONTOUR: u32 = 4;

/// What untangling left.
#[repr(C)]
pub struct standoff_untangled {
    /// The exact count in the result, with those among pinned vertices.
    pub crossings: usize,
    pub rounds: u32,
    /// Whether no crossing is left.
    pub is_clear: bool,
    /// Whether the search gave up, so that more rounds would not help.
    pub is_stuck: bool,
    pub reserved: [u32; 4],
}

/// Finds the flat fans at the front of `scratch`, and gives the rest.
fn fans<'a>(motion: &Motion, scratch: &'a mut [u32]) -> Outcome<(FlatFans<'a>, &'a mut [u32])> {
    let words = FlatFans::words(motion.topology().vertex_count(), motion.topology().faces().len());
    let (front, rest) = scratch.split_at_mut_checked(words).ok_or(STANDOFF_MEMORY_TOO_SMALL)?;
    Ok((FlatFans::new(motion, front).map_err(of_mesh)?, rest))
}

/// Counts the edges that share a point with a face, but no vertex, exactly. Two cables have no such crossing. Bodies
/// play no part in this, in a sweep or in untangling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_mesh_check(
    mesh: *mut standoff_mesh,
    positions: *const f32,
    vertices: usize,
    crossings: *mut usize,
) -> standoff_status {
    // SAFETY: the header's contract.
    status(|| unsafe {
        let (mesh, result, mut count) = (open(mesh)?, Out::new(crossings)?, 0usize);
        let still = Motion::still(mesh.topology, mesh.positions(positions, vertices)?, 0.0).map_err(of_mesh)?;
        let (fans, rest) = fans(&still, mesh.scratch)?;
        let tree = still.tree::<Aabb>(rest).map_err(of_mesh)?;
        still.crossings(&fans.cull(&tree), |_| count = count.saturating_add(1)).map_err(of_mesh)?;
        result.set(count);
        Ok(())
    })
}

/// Finds the first time at which two primitives come within `thickness`, while each vertex goes straight from `from`, at
/// time 0, to `to`, at time 1. It does not see a crossing that is there at the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_mesh_sweep(
    mesh: *mut standoff_mesh,
    from: *const f32,
    to: *const f32,
    vertices: usize,
    thickness: f32,
    hit: *mut standoff_hit,
) -> standoff_status {
    // SAFETY: the header's contract.
    status(|| unsafe {
        let (mesh, result) = (open(mesh)?, Out::new(hit)?);
        let (from, to) = (mesh.positions(from, vertices)?, mesh.positions(to, vertices)?);
        let motion = Motion::new(mesh.topology, from, to, thickness).map_err(of_mesh)?;
        let (fans, rest) = fans(&motion, mesh.scratch)?;
        let tree = motion.tree::<MovingBox>(rest).map_err(of_mesh)?;
        let (verdict, time, vertices, is_vertex_face) = match motion.earliest(&fans.cull(&tree)).map_err(of_mesh)? {
            None => (STANDOFF_VERDICT_CLEAR, 1.0, [STANDOFF_NONE; 4], false),
            Some(it) => {
                let verdict = if it.is_decided { STANDOFF_VERDICT_BLOCKED } else { STANDOFF_VERDICT_UNDECIDED };
                (verdict, it.time, it.pair.vertices, it.pair.kind == Kind::VertexFace)
            }
        };
        result.set(standoff_hit { verdict, time, vertices, is_vertex_face, reserved: [0; 5] });
        Ok(())
    })
}

/// Looks for a nearby state without crossings, for at most so many `rounds` of a STANDOFF_UNTANGLE_ `method`. It writes
/// the one with the fewest to `result`, which may be `positions`. The vertices numbered in `pins` stay where they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_mesh_untangle(
    mesh: *mut standoff_mesh,
    positions: *const f32,
    vertices: usize,
    pins: *const u32,
    pin_count: usize,
    method: u32,
    rounds: u32,
    result: *mut f32,
    report: *mut standoff_untangled,
) -> standoff_status {
    // SAFETY: the header's contract. The untangler has a copy of the positions, with one for each vertex.
    status(|| unsafe {
        let (mesh, report, pins) = (open(mesh)?, Out::new(report)?, pointer::list(pins, pin_count)?);
        pointer::check(result)?;
        let method = match method {
            STANDOFF_UNTANGLE_AUTO => Method::Auto,
            STANDOFF_UNTANGLE_SDF => Method::Sdf,
            STANDOFF_UNTANGLE_FLOOD => Method::Flood,
            STANDOFF_UNTANGLE_CONTOUR => Method::Contour,
            STANDOFF_UNTANGLE_LOCAL_CONTOUR => Method::LocalContour,
            _ => return Err(STANDOFF_BAD_VALUE),
        };
        let positions = mesh.positions(positions, vertices)?;
        let mut untangler = Untangler::new(mesh.topology, positions, mesh.scratch).map_err(of_mesh)?;
        pins.iter().try_for_each(|&vertex| untangler.pin(vertex)).or(Err(STANDOFF_BAD_INDEX))?;
        let is_stuck = untangler.run(method, rounds).map_err(of_mesh)? == standoff::untangle::Outcome::Stuck;
        let (crossings, rounds) = (untangler.crossings(), untangler.rounds());
        result.cast::<Vec3>().copy_from_nonoverlapping(untangler.positions().as_ptr(), vertices);
        report.set(standoff_untangled { crossings, rounds, is_clear: crossings == 0, is_stuck, reserved: [0; 4] });
        Ok(())
    })
}
