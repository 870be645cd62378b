//! Changes to the world, within the room that the scene reserved.

use standoff::guard::{ChangeError, Guard};
use standoff::math::{Pose, Rotation, Vec3};
use standoff::shape::Convex;

use crate::guard::{open, standoff_guard};
use crate::names::{id, standoff_part};
use crate::pointer::{self, Out};
use crate::status::*;

/// A shape's centre in the root link's frame, and its roll, pitch and yaw as in URDF.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct standoff_placement {
    pub xyz: [f32; 3],
    pub rpy: [f32; 3],
}

impl standoff_placement {
    fn pose(self) -> Pose {
        let Self { xyz: [x, y, z], rpy: [roll, pitch, yaw] } = self;
        Pose { rotation: Rotation::from_rpy(roll, pitch, yaw), translation: Vec3::new(x, y, z) }
    }
}

/// # Safety
/// The header's contract.
pub(crate) unsafe fn change(
    guard: *mut standoff_guard,
    change: impl FnOnce(&mut Guard<'static>) -> Outcome<Result<(), ChangeError>>,
) -> standoff_status {
    // SAFETY: the caller's promise.
    status(|| change(unsafe { open(guard)? })?.map_err(of_change))
}

/// # Safety
/// The header's contract.
unsafe fn add(
    guard: *mut standoff_guard,
    shape: Convex<'static>,
    at: *const standoff_placement,
    obstacle: *mut standoff_part,
) -> standoff_status {
    status(|| {
        // SAFETY: the caller's promise.
        let (guard, at, result) = unsafe { (open(guard)?, pointer::read(at)?, Out::new(obstacle)?) };
        result.set(guard.add_obstacle(shape, &at.pose()).map_err(of_change)?.0.into());
        Ok(())
    })
}

/// Adds a box of these full sizes as an obstacle, with the scene's margin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_add_box(
    guard: *mut standoff_guard,
    x: f32,
    y: f32,
    z: f32,
    at: *const standoff_placement,
    obstacle: *mut standoff_part,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { add(guard, Convex::cuboid(Vec3::new(x, y, z)), at, obstacle) }
}

/// Adds a sphere as an obstacle, with the scene's margin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_add_sphere(
    guard: *mut standoff_guard,
    radius: f32,
    at: *const standoff_placement,
    obstacle: *mut standoff_part,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { add(guard, Convex::sphere(radius), at, obstacle) }
}

/// Adds all points within `radius` of a segment of this `length` along z as an obstacle, with the scene's margin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_add_capsule(
    guard: *mut standoff_guard,
    radius: f32,
    length: f32,
    at: *const standoff_placement,
    obstacle: *mut standoff_part,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { add(guard, Convex::capsule(radius, length), at, obstacle) }
}

/// Moves an obstacle, baked or added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_move_obstacle(
    guard: *mut standoff_guard,
    obstacle: standoff_part,
    to: *const standoff_placement,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.move_obstacle(id(obstacle)?, &pointer::read(to)?.pose()))) }
}

/// Removes an obstacle. A later one may get its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_remove_obstacle(
    guard: *mut standoff_guard,
    obstacle: standoff_part,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.remove_obstacle(id(obstacle)?))) }
}

/// Makes an obstacle move with a link, from where both are now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_pick_up(
    guard: *mut standoff_guard,
    obstacle: standoff_part,
    link: standoff_part,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.pick_up(id(obstacle)?, id(link)?))) }
}

/// Leaves a held object where it is now, as an obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_put_down(guard: *mut standoff_guard, obstacle: standoff_part) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.put_down(id(obstacle)?))) }
}

/// Switches the checking of a pair off, as for a grasp, or on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_check_pair(
    guard: *mut standoff_guard,
    a: standoff_part,
    b: standoff_part,
    checked: bool,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.check_pair(id(a)?, id(b)?, checked))) }
}

/// Sets a part's margin. A pair keeps the larger of its two parts' margins, unless it has its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_set_margin(
    guard: *mut standoff_guard,
    part: standoff_part,
    margin: f32,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.set_margin(id(part)?, margin))) }
}

/// Gives a pair a margin of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_set_pair_margin(
    guard: *mut standoff_guard,
    a: standoff_part,
    b: standoff_part,
    margin: f32,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.set_pair_margin(id(a)?, id(b)?, margin))) }
}

/// Keeps the moving links and held objects inside a box of these full sizes, in place of any earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_keep_in(
    guard: *mut standoff_guard,
    x: f32,
    y: f32,
    z: f32,
    at: *const standoff_placement,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.keep_in(Some((pointer::read(at)?.pose(), Vec3::new(x, y, z)))))) }
}

/// Removes the keep-in box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_remove_keep_in(guard: *mut standoff_guard) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { change(guard, |guard| Ok(guard.keep_in(None))) }
}
