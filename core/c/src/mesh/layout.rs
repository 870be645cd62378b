//! How a mesh's memory is shared out.

use core::ffi::c_void;

use standoff::bvh::Bvh;
use standoff::math::Vec3;
use standoff::mesh::{MAX_PRIMITIVES, Topology};
use standoff::response::{self, Body, Collider};
use standoff::sweep::FlatFans;
use standoff::untangle::Untangler;
use standoff::volume::MovingBox;

use super::collider::Origin;
use super::{check_reserved, standoff_mesh, standoff_mesh_setup};
use crate::guard::STANDOFF_ALIGNMENT;
use crate::status::*;

/// Where each array starts in a mesh's memory, in bytes, and how many values it has.
pub struct Layout {
    pub colliders: Place,
    pub origins: Place,
    pub bodies: Place,
    pub body_of: Place,
    pub faces: Place,
    pub joins: Place,
    pub resolver: Place,
    pub result: Place,
    pub is_free: Place,
    pub scratch: Place,
    pub size: usize,
}

#[derive(Clone, Copy)]
pub struct Place {
    offset: usize,
    pub count: usize,
}

impl Place {
    /// Takes the bytes from `end` on. A size that no memory can have stays at the greatest.
    fn after<T>(end: &mut usize, count: usize) -> Self {
        const { assert!(align_of::<T>() <= STANDOFF_ALIGNMENT) };
        let offset = end.checked_next_multiple_of(STANDOFF_ALIGNMENT).unwrap_or(usize::MAX);
        *end = offset.saturating_add(count.saturating_mul(size_of::<T>()));
        Self { offset, count }
    }

    /// # Safety
    /// `memory` has the layout's size and is zeroed, zeros are a valid `T`, and each place is taken once with its type.
    pub unsafe fn of<T>(self, memory: *mut c_void) -> &'static mut [T] {
        // SAFETY: the caller's promise.
        unsafe { core::slice::from_raw_parts_mut(memory.byte_add(self.offset).cast(), self.count) }
    }
}

impl Layout {
    pub fn of(setup: &standoff_mesh_setup) -> Outcome<Self> {
        check_reserved(&setup.reserved)?;
        let (vertices, faces, cables) = (setup.vertex_count, setup.face_count, setup.cable_count);
        // Any vertex may be an element of its own.
        let elements = vertices.saturating_add(faces).saturating_add(cables);
        if elements > MAX_PRIMITIVES || elements == vertices {
            return Err(STANDOFF_WRONG_LENGTH);
        }
        let room = if setup.contact_room == 0 { 4 * vertices } else { setup.contact_room };
        let sweep = Bvh::<MovingBox>::words(elements).saturating_add(FlatFans::words(vertices, faces));
        let end = &mut size_of::<standoff_mesh>();
        let layout = Self {
            colliders: Place::after::<Collider>(end, setup.collider_room),
            origins: Place::after::<Origin>(end, setup.collider_room),
            bodies: Place::after::<Body>(end, setup.body_count),
            body_of: Place::after::<u32>(end, if setup.body_of.is_null() { 0 } else { vertices }),
            faces: Place::after::<[u32; 3]>(end, faces),
            joins: Place::after::<u32>(end, Topology::words(vertices, faces, cables)),
            resolver: Place::after::<u32>(end, response::words(vertices, elements, room)),
            result: Place::after::<Vec3>(end, vertices),
            is_free: Place::after::<bool>(end, vertices),
            scratch: Place::after::<u32>(end, Untangler::words(vertices, elements, room).max(sweep)),
            size: *end,
        };
        if isize::try_from(layout.size).is_ok() { Ok(layout) } else { Err(STANDOFF_WRONG_LENGTH) }
    }
}
