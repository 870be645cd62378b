//! Bodies, and the rigid things that a mesh meets.

use standoff::math::{Pose, Rotation, Vec3};
use standoff::mesh::MAX_COORDINATE;
use standoff::response::{Body, Collider};
use standoff::shape::Convex;

use super::{check_float_mode, check_reserved};
use crate::guard::{pose, standoff_guard, view};
use crate::names::{STANDOFF_NONE, id, standoff_part};
use crate::pointer::{self, Out};
use crate::status::*;

/// What a sheet, a cable or a collider is like to touch. One that is all zeros meets every other.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct standoff_body {
    /// A sheet's thickness or a cable's diameter. Two bodies keep half the sum of theirs between them.
    pub thickness: f32,
    /// Coulomb's coefficient. A contact has the geometric mean of its two bodies'.
    pub friction: f32,
    /// The groups that it belongs to, a bit each. 0 stands for 1.
    pub group: u32,
    /// It passes through a body, untested, if all of that body's groups are among these.
    pub ignores: u32,
    pub reserved: [u32; 2],
}

impl standoff_body {
    pub(super) fn checked(&self) -> Outcome<Body> {
        check_reserved(&self.reserved)?;
        let mut body = Body::new(self.thickness, self.friction);
        (body.group, body.mask) = (self.group.max(1), !self.ignores);
        let is_valid =
            (0.0..=MAX_COORDINATE).contains(&body.thickness) && (0.0..f32::INFINITY).contains(&body.friction);
        if is_valid { Ok(body) } else { Err(STANDOFF_BAD_VALUE) }
    }
}

/// `size` has its three full sizes.
pub const STANDOFF_COLLIDER_BOX: u32 = 1;
/// `size[0]` is its radius.
pub const STANDOFF_COLLIDER_SPHERE: u32 = 2;
/// All points within `size[0]` of a segment of length `size[1]` along z.
pub const STANDOFF_COLLIDER_CAPSULE: u32 = 3;
/// All that lies below the plane z = 0 of its pose.
pub const STANDOFF_COLLIDER_HALF_SPACE: u32 = 4;
/// The link or baked obstacle `part` of a model.
pub const STANDOFF_COLLIDER_PART: u32 = 5;
/// All links and baked obstacles of a model.
pub const STANDOFF_COLLIDER_MODEL: u32 = 6;

/// A rigid placement: the first three rows of its 4 by 4 matrix, so the position is the last column.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct standoff_frame {
    pub rows: [[f32; 4]; 3],
}

impl standoff_frame {
    fn pose(&self) -> Pose {
        let [[xx, yx, zx, tx], [xy, yy, zy, ty], [xz, yz, zz, tz]] = self.rows;
        let rotation = Rotation { x: Vec3::new(xx, xy, xz), y: Vec3::new(yx, yy, yz), z: Vec3::new(zx, zy, zz) };
        Pose { rotation, translation: Vec3::new(tx, ty, tz) }
    }
}

/// A solid that pushes the mesh, and that the mesh cannot push. Fields that its kind does not use are not read.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct standoff_collider {
    /// A STANDOFF_COLLIDER_ constant.
    pub kind: u32,
    pub body: standoff_body,
    pub size: [f32; 3],
    /// A shape's origin goes straight between these two, while it turns evenly about one axis.
    pub from: standoff_frame,
    pub to: standoff_frame,
    /// Any guard of the model. Its own pose and the changes to its world do not count.
    pub guard: *const standoff_guard,
    /// The model's joints go evenly between these two poses.
    pub joints_from: *const f32,
    pub joints_to: *const f32,
    pub joints: usize,
    pub part: standoff_part,
    pub reserved: [u32; 5],
}

/// Where one of the core's colliders came from: its place in the caller's list, and its part.
#[derive(Clone, Copy)]
pub struct Origin {
    pub place: u32,
    pub part: standoff_part,
}

impl standoff_collider {
    /// Visits the core's colliders for this one, each with its part.
    ///
    /// # Safety
    /// The header's contract. The colliders are not used once the call from C has returned.
    pub(super) unsafe fn expand(&self, visit: &mut dyn FnMut(Collider<'static>, standoff_part) -> Outcome) -> Outcome {
        check_reserved(&self.reserved)?;
        let ([x, y, z], from, to, body) = (self.size, &self.from.pose(), &self.to.pose(), self.body.checked()?);
        let collider = match self.kind {
            STANDOFF_COLLIDER_BOX => Collider::shape(Convex::cuboid(Vec3::new(x, y, z)), from, to, body),
            STANDOFF_COLLIDER_SPHERE => Collider::shape(Convex::sphere(x), from, to, body),
            STANDOFF_COLLIDER_CAPSULE => Collider::shape(Convex::capsule(x, y), from, to, body),
            STANDOFF_COLLIDER_HALF_SPACE => Collider::half_space(from, to, body),
            STANDOFF_COLLIDER_PART | STANDOFF_COLLIDER_MODEL => {
                // SAFETY: the caller's promise.
                let model = unsafe { view(self.guard)? }.model();
                // SAFETY: the caller's promise.
                let (from, to) =
                    unsafe { (pose(model, self.joints_from, self.joints)?, pose(model, self.joints_to, self.joints)?) };
                if self.kind == STANDOFF_COLLIDER_PART {
                    return visit(
                        Collider::part(model, id(self.part)?, from, to, body).map_err(of_resolve)?,
                        self.part,
                    );
                }
                let mut parts = Collider::parts(model, from, to, body).zip(0..STANDOFF_NONE);
                return parts.try_for_each(|(collider, part)| visit(collider.map_err(of_resolve)?, part));
            }
            _ => return Err(STANDOFF_BAD_COLLIDER),
        };
        visit(collider.map_err(of_resolve)?, STANDOFF_NONE)
    }
}

/// Gives where a shape or a part is at a `share` of its motion, from 0 to 1, such as a report's `progress`. A whole model
/// has no one frame: its joints are then at `from + (to - from) * share`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_collider_at(
    collider: *const standoff_collider,
    share: f32,
    frame: *mut standoff_frame,
) -> standoff_status {
    // SAFETY: the header's contract.
    status(|| unsafe {
        let (collider, result, mut pose) = (pointer::read(collider)?, Out::new(frame)?, Pose::IDENTITY);
        check_float_mode()?;
        if collider.kind == STANDOFF_COLLIDER_MODEL {
            return Err(STANDOFF_BAD_COLLIDER);
        }
        if !(0.0..=1.0).contains(&share) {
            return Err(STANDOFF_BAD_VALUE);
        }
        collider.expand(&mut |only, _| {
            pose = only.pose_at(share);
            Ok(())
        })?;
        let Pose { rotation: Rotation { x, y, z }, translation: t } = pose;
        result.set(standoff_frame { rows: [[x.x, y.x, z.x, t.x], [x.y, y.y, z.y, t.y], [x.z, y.z, z.z, t.z]] });
        Ok(())
    })
}
