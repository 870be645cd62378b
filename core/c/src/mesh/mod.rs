//! A mesh in the caller's memory.

mod collider;
mod detect;
mod layout;
mod report;
mod resolve;
mod start;

use core::ffi::c_void;
use core::mem::MaybeUninit;

use standoff::math::{Vec3, is_float_mode_default};
use standoff::mesh::Topology;
use standoff::response::{Body, Collider, Resolver};

use crate::guard::STANDOFF_ALIGNMENT;
use crate::pointer::{self, Out, span};
use crate::status::*;
use collider::{Origin, standoff_body};
use layout::Layout;

/// What a mesh is made of. It has a face or a cable at least. A list of length 0 may be null.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct standoff_mesh_setup {
    pub vertex_count: usize,
    /// Three vertex numbers for each triangle.
    pub faces: *const u32,
    pub face_count: usize,
    /// Two vertex numbers for each cable segment.
    pub cables: *const u32,
    pub cable_count: usize,
    /// Only `standoff_mesh_resolve` needs one.
    pub bodies: *const standoff_body,
    pub body_count: usize,
    /// Each vertex's place in `bodies`. It may be null unless there are several.
    pub body_of: *const u32,
    /// Room for the contacts of a step, and for the crossings of a round of untangling. 0 stands for 4 a vertex. Less is
    /// as safe, but slower and less exact.
    pub contact_room: usize,
    /// Room for the colliders of a step. A whole model takes one for each link and baked obstacle.
    pub collider_room: usize,
    pub reserved: [u32; 4],
}

/// A mesh. It lives in the memory given to `standoff_mesh_init`, which must not move, and needs no clean-up.
pub struct standoff_mesh {
    /// Tells it from a copy, from a guard, and from memory that was never set up.
    seal: usize,
    topology: Topology<'static>,
    bodies: &'static [Body],
    body_of: &'static [u32],
    resolver: Resolver<'static>,
    /// They borrow from the arguments of one call, and are not read after it.
    colliders: &'static mut [MaybeUninit<Collider<'static>>],
    origins: &'static mut [Origin],
    /// Whether `result`, `is_free`, `origins` and the resolver's contacts are those of a step that gave a result.
    has_result: bool,
    result: &'static mut [Vec3],
    is_free: &'static mut [bool],
    /// For the trees and the untangler, of which nothing is kept.
    scratch: &'static mut [u32],
}

const _: () = assert!(align_of::<standoff_mesh>() <= STANDOFF_ALIGNMENT);

fn seal(handle: *const standoff_mesh) -> usize {
    handle.addr().reverse_bits() ^ 0x6d65_7368
}

fn check_float_mode() -> Outcome {
    if is_float_mode_default() { Ok(()) } else { Err(STANDOFF_FLOAT_MODE) }
}

/// A later release may give them a meaning.
fn check_reserved(reserved: &[u32]) -> Outcome {
    if reserved.iter().all(|&word| word == 0) { Ok(()) } else { Err(STANDOFF_BAD_VALUE) }
}

/// # Safety
/// A `handle` that is neither null nor misaligned points to readable memory that nothing else writes during `'a`.
unsafe fn view<'a>(handle: *const standoff_mesh) -> Outcome<&'a standoff_mesh> {
    pointer::check(handle)?;
    // SAFETY: the caller's promise, and `standoff_mesh_init` sets the seal only on a whole mesh.
    unsafe {
        if (*handle).seal == seal(handle) { check_float_mode().map(|()| &*handle) } else { Err(STANDOFF_NOT_A_MESH) }
    }
}

/// # Safety
/// As for [`view`], and nothing else reads it.
unsafe fn open<'a>(handle: *mut standoff_mesh) -> Outcome<&'a mut standoff_mesh> {
    // SAFETY: the caller's promise.
    unsafe { view(handle).map(|_| &mut *handle) }
}

impl standoff_mesh {
    /// # Safety
    /// As for [`pointer::slice`], with three values for each vertex.
    unsafe fn positions<'a>(&self, xyz: *const f32, vertices: usize) -> Outcome<&'a [Vec3]> {
        if vertices != self.result.len() {
            return Err(STANDOFF_WRONG_LENGTH);
        }
        // SAFETY: the caller's promise. A `Vec3` is three `f32`.
        unsafe { pointer::slice(xyz.cast(), vertices) }
    }
}

/// Gives the bytes of memory that a mesh needs on this target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_mesh_memory_size(
    setup: *const standoff_mesh_setup,
    size: *mut usize,
) -> standoff_status {
    status(|| {
        // SAFETY: the header's contract.
        let (setup, size) = unsafe { (pointer::read(setup)?, Out::new(size)?) };
        size.set(Layout::of(&setup)?.size);
        Ok(())
    })
}

/// Makes a mesh in `memory`, with a copy of all that `setup` points to. `positions` has an x, a y and a z for each vertex,
/// here and in every call. The resolver's tree is built around them, so call this again to speed it up once parts that
/// were near are far apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_mesh_init(
    memory: *mut c_void,
    memory_size: usize,
    setup: *const standoff_mesh_setup,
    positions: *const f32,
    mesh: *mut *mut standoff_mesh,
) -> standoff_status {
    // SAFETY: the header's contract. The memory is zeroed only once it is known to be aligned, large enough and apart from
    // the arguments, which also breaks the seal of an earlier mesh. Each place is taken once, with its type.
    status(|| unsafe {
        let (handle, given, setup) = (memory.cast::<standoff_mesh>(), span(setup, 1), pointer::read(setup)?);
        pointer::check(handle)?;
        if !handle.addr().is_multiple_of(STANDOFF_ALIGNMENT) {
            return Err(STANDOFF_MISALIGNED);
        }
        let (layout, result) = (Layout::of(&setup)?, Out::new(mesh)?);
        let positions = pointer::slice(positions.cast::<Vec3>(), setup.vertex_count)?;
        let faces = pointer::list(setup.faces.cast::<[u32; 3]>(), setup.face_count)?;
        let cables = pointer::list(setup.cables.cast::<[u32; 2]>(), setup.cable_count)?;
        let bodies = pointer::list(setup.bodies, setup.body_count)?;
        let body_of = pointer::list(setup.body_of, layout.body_of.count)?;
        if body_of.is_empty() && bodies.len() > 1 {
            return Err(STANDOFF_NULL);
        }
        if body_of.iter().any(|&place| place as usize >= bodies.len()) {
            return Err(STANDOFF_BAD_INDEX);
        }
        if memory_size < layout.size {
            return Err(STANDOFF_MEMORY_TOO_SMALL);
        }
        let others = [given, span(mesh, 1), all(positions), all(faces), all(cables), all(bodies), all(body_of)];
        pointer::apart(span(memory.cast::<u8>(), layout.size), &others)?;
        check_float_mode()?;

        memory.cast::<u8>().write_bytes(0, layout.size);
        let own_bodies = layout.bodies.of::<Body>(memory);
        own_bodies.iter_mut().zip(bodies).try_for_each(|(own, body)| body.checked().map(|body| *own = body))?;
        let faces = copied(faces, layout.faces.of(memory));
        let topology = Topology::new(positions.len(), faces, cables, layout.joins.of(memory)).map_err(of_mesh)?;
        handle.write(standoff_mesh {
            seal: seal(handle),
            topology,
            bodies: own_bodies,
            body_of: copied(body_of, layout.body_of.of(memory)),
            resolver: Resolver::new(topology, positions, layout.resolver.of(memory)).map_err(of_resolve)?,
            colliders: layout.colliders.of(memory),
            origins: layout.origins.of(memory),
            has_result: false,
            result: layout.result.of(memory),
            is_free: layout.is_free.of(memory),
            scratch: layout.scratch.of(memory),
        });
        result.set(handle);
        Ok(())
    })
}

fn all<T>(values: &[T]) -> core::ops::Range<usize> {
    span(values.as_ptr(), values.len())
}

fn copied<'a, T: Copy>(values: &[T], room: &'a mut [T]) -> &'a [T] {
    room.iter_mut().zip(values).for_each(|(slot, value)| *slot = *value);
    room
}
