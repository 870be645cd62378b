//! Sparing the tests between neighbouring faces, which are most of a smooth mesh's pairs.
//!
//! The faces around a vertex are its *fan*. A fan is *flat* if, seen along one axis, it goes round the vertex once and
//! no face of it grows thinner than the reach during the step. Nothing in such a fan can touch anything else in it:
//! `docs/mesh-safety.md` has the argument.

use core::ops::Range;

use super::Broad;
use super::candidates::share_a_corner;
use crate::math::{ROUNDOFF, Vec3, max, min};
use crate::memory::{Full, take};
use crate::mesh::{MeshError, Motion};

const NONE: u32 = u32::MAX;
/// With a corner's own number added, it stands for a vertex whose fan is not flat, and equals nothing else.
const NOT_FLAT: u32 = 1 << 31;
/// A fan of more faces is left to the usual tests. A regular mesh has six.
const MOST_FACES: usize = 12;
/// No side in a fan is longer than this many times its largest offset along an axis: the root of 8, rounded up.
const LONGEST_SIDE: f32 = 3.0;
/// Covers the rounding of an area, as a share of that offset's square. `docs/mesh-safety.md` counts 10.
const AREA_ROUNDING: f32 = 16.0 * ROUNDOFF;

/// The vertices of a mesh around which its faces stay flat enough not to touch, during one motion.
///
/// ```
/// use standoff::{math::Vec3, mesh::{Motion, Topology}, sweep::{AllPairs, Broad, FlatFans}};
/// let tent = [Vec3::Z * 0.1, Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y];
/// let (mut joins, mut memory) = ([0; Topology::words(5, 4, 0)], [0; FlatFans::words(5, 4)]);
/// let topology = Topology::new(5, &[[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]], &[], &mut joins)?;
/// let fans = FlatFans::new(&Motion::still(topology, &tent, 0.001)?, &mut memory)?;
/// fans.cull(&AllPairs(4)).pairs(0..4, |_, _| panic!("no pair is left to test"));
/// # Ok::<(), standoff::mesh::MeshError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FlatFans<'a> {
    /// For each corner of each face: its vertex, or a number from [`NOT_FLAT`] up.
    corners: &'a [[u32; 3]],
}

impl<'a> FlatFans<'a> {
    /// The words of memory for a mesh of this many vertices and faces.
    pub const fn words(vertices: usize, faces: usize) -> usize {
        faces.saturating_mul(3).saturating_add(vertices)
    }

    /// Finds the flat fans of a motion, in time linear in the mesh. A fan on a border is never flat, nor is one whose
    /// faces are wound different ways.
    ///
    /// # Errors
    /// [`MeshError::Full`].
    pub fn new(motion: &Motion<'_>, mut memory: &'a mut [u32]) -> Result<Self, MeshError> {
        let (faces, vertices) = (motion.topology.faces(), motion.topology.vertex_count());
        let full = Full { needed: Self::words(vertices, faces.len()) };
        let corners: &mut [[u32; 3]] = take(&mut memory, faces.len()).ok_or(full)?;
        let of_vertices: &mut [u32] = take(&mut memory, vertices).ok_or(full)?;

        // First each vertex names its last corner, and each corner the one before, as 4 times the face plus the side.
        of_vertices.fill(NONE);
        for ((face, vertices), earlier) in (0..).zip(faces).zip(corners.iter_mut()) {
            for ((side, &vertex), earlier) in (0..).zip(vertices).zip(earlier) {
                let last = of_vertices.get_mut(vertex as usize);
                *earlier = last.map_or(NONE, |last| core::mem::replace(last, 4 * face + side));
            }
        }
        // Then each vertex says whether its fan is flat.
        let mut room = [[0; 2]; MOST_FACES];
        for (vertex, slot) in (0..).zip(of_vertices.iter_mut()) {
            let rim = rim(faces, corners, *slot, &mut room);
            *slot = rim.is_some_and(|rim| is_flat(motion, vertex, rim) == Some(true)).into();
        }
        let all = corners.as_flattened_mut().iter_mut().zip(faces.as_flattened());
        for (own, (corner, &vertex)) in (NOT_FLAT..).zip(all) {
            *corner = if of_vertices.get(vertex as usize) == Some(&1) { vertex } else { own };
        }
        Ok(Self { corners })
    }

    /// A broad phase without the pairs that lie in one flat fan. For the motion that these fans are of, it gives the
    /// same hits and crossings as the whole.
    pub fn cull<'b, B: Broad>(&'b self, whole: &'b B) -> WithoutFans<'b, B> {
        WithoutFans { corners: self.corners, whole }
    }
}

/// The next of 0, 1 and 2, in a circle.
#[inline(always)]
fn after(index: usize) -> usize {
    1 << (index % 4) & 3
}

/// The outer edges of the fan that has this last corner, each starting where the one before ends. `None` unless they
/// form one loop.
#[inline(always)]
fn rim<'r>(faces: &[[u32; 3]], earlier: &[[u32; 3]], last: u32, room: &'r mut [[u32; 2]]) -> Option<&'r [[u32; 2]]> {
    let (mut corner, mut count) = (last, 0);
    // The room bounds the loop.
    while corner != NONE {
        let (face, side) = (corner as usize / 4, corner as usize % 4);
        let corners = faces.get(face)?;
        *room.get_mut(count)? = [*corners.get(after(side))?, *corners.get(after(after(side)))?];
        (corner, count) = (*earlier.get(face)?.get(side)?, count + 1);
    }
    let rim = room.get_mut(..count)?;
    let [start, mut end] = *rim.first()?;
    for place in 1..count {
        let rest = rim.get_mut(place..)?;
        let (first, next) = (*rest.first()?, rest.iter_mut().find(|edge| edge[0] == end)?);
        let next = core::mem::replace(next, first);
        (*rest.first_mut()?, end) = (next, next[1]);
    }
    (end == start).then_some(rim)
}

#[inline(always)]
fn is_flat(motion: &Motion<'_>, vertex: u32, rim: &[[u32; 2]]) -> Option<bool> {
    let path = |vertex: u32| Some([motion.from.get(vertex as usize)?, motion.to.get(vertex as usize)?]);
    let (&[first, second], middle) = (rim.first()?, path(vertex)?);
    // Any choice of the axis and the sense is sound. The first face's normal makes a good one.
    let normal = (*path(first)?[0] - *middle[0]).cross(*path(second)?[0] - *middle[0]);
    let (size, normal) = (normal.abs(), <[f32; 3]>::from(normal));
    let axis = if size.z > max(size.x, size.y) { 2 } else { usize::from(size.y > size.x) };
    let (u, v) = (after(axis), after(after(axis)));
    let (u, v) = if *normal.get(axis)? < 0.0 { (v, u) } else { (u, v) };
    let seen = |point: &Vec3| {
        let point: &[f32; 3] = bytemuck::cast_ref(point);
        Some([*point.get(u)?, *point.get(v)?])
    };
    let ([x0, y0], [x1, y1]) = (seen(middle[0])?, seen(middle[1])?);
    let spoke = |vertex: u32| {
        let [start, end] = path(vertex)?;
        let (start, end) = (seen(start)?, seen(end)?);
        Some([[start[0] - x0, start[1] - y0], [end[0] - x1, end[1] - y1]])
    };
    let cross = |a: [f32; 2], b: [f32; 2]| a[0] * b[1] - a[1] * b[0];
    let (mut before, mut least, mut largest, mut turns) = (spoke(first)?, f32::INFINITY, 0.0, 0);
    for &[_, next] in rim {
        let ([a0, a1], [b0, b1]) = (before, spoke(next)?);
        // Twice the face's area is a quadratic in time, and these are its Bernstein coefficients.
        let areas = [cross(a0, b0), 0.5 * (cross(a0, b1) + cross(a1, b0)), cross(a1, b1)];
        least = areas.into_iter().fold(least, min);
        largest = max(largest, max(max(b0[0].abs(), b0[1].abs()), max(b1[0].abs(), b1[1].abs())));
        turns += u32::from((a0[1] < 0.0) & (b0[1] >= 0.0));
        before = [b0, b1];
    }
    let needed = largest * (LONGEST_SIDE * motion.reach + AREA_ROUNDING * largest) + f32::MIN_POSITIVE;
    Some(turns == 1 && least > needed)
}

/// A broad phase less the pairs that lie in one flat fan: see [`FlatFans::cull`].
#[derive(Debug)]
pub struct WithoutFans<'a, B> {
    corners: &'a [[u32; 3]],
    whole: &'a B,
}

impl<B: Broad> Broad for WithoutFans<'_, B> {
    fn count(&self) -> usize {
        self.whole.count()
    }

    fn parts(&self) -> u32 {
        self.whole.parts()
    }

    fn pairs(&self, parts: Range<u32>, mut visit: impl FnMut(u32, u32)) {
        // The faces are the first elements, so no other element has corners here.
        let corners = self.corners;
        self.whole.pairs(
            parts,
            #[inline(always)]
            move |a, b| match (corners.get(a as usize), corners.get(b as usize)) {
                (Some(first), Some(second)) if share_a_corner(first, second) => {}
                _ => visit_seldom(&mut visit, a, b),
            },
        );
    }
}

/// Keeps the long code for the few pairs that are left out of the loop over all.
#[inline(never)]
fn visit_seldom(visit: &mut impl FnMut(u32, u32), a: u32, b: u32) {
    visit(a, b);
}
