//! Depth or range points.

use standoff::math::Vec3;

use crate::guard::{open, standoff_guard};
use crate::pointer::{self, Out};
use crate::status::*;
use crate::world::change;

/// Makes obstacles of `count` depth or range points in one call, in place of the last ones. See `standoff_begin_points`,
/// which does it in several. `scratch` is not used, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_set_points(
    guard: *mut standoff_guard,
    xyz: *const f32,
    count: usize,
    cell: f32,
    scratch: *mut u32,
    scratch_words: usize,
) -> standoff_status {
    let _ = (scratch, scratch_words);
    // SAFETY: the header's contract. A `Vec3` is three `f32`.
    unsafe {
        change(guard, |guard| Ok(guard.set_points(pointer::slice(xyz.cast::<Vec3>(), count)?, cell, &mut []).map(drop)))
    }
}

/// Gives a length for the scratch of `standoff_set_points`. Any other will do too.
#[unsafe(no_mangle)]
pub extern "C" fn standoff_points_scratch_words(cells: usize) -> usize {
    standoff::hash::Cells::words(cells)
}

/// Starts on a new cloud of points, with cells `cell` wide. The last cloud guards until `standoff_finish_points` puts
/// this one in its place, and ticks may come between any two calls. Unless `captured_at` is null, points within
/// `dropped_within` of a link or a held object at that pose are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_begin_points(
    guard: *mut standoff_guard,
    cell: f32,
    captured_at: *const f32,
    joints: usize,
    dropped_within: f32,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe {
        change(guard, |guard| {
            let pose = (!captured_at.is_null()).then(|| pointer::slice(captured_at, joints)).transpose()?;
            if pose.is_some_and(|pose| pose.len() != guard.position().len()) {
                return Err(STANDOFF_WRONG_LENGTH);
            }
            Ok(guard.begin_points(cell, pose.map(|pose| (pose, dropped_within))))
        })
    }
}

/// Takes in as many of `count` points as it has the work for, each three numbers in the root link's frame. `taken` gets
/// how many, which may be none: call again with the others. A point that is refused drops the new cloud.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_add_points(
    guard: *mut standoff_guard,
    xyz: *const f32,
    count: usize,
    taken: *mut usize,
) -> standoff_status {
    // SAFETY: the header's contract. A `Vec3` is three `f32`.
    status(|| unsafe {
        let (taken, points) = (Out::new(taken)?, pointer::slice(xyz.cast::<Vec3>(), count)?);
        taken.set(open(guard)?.add_points(points).map_err(of_change)?);
        Ok(())
    })
}

/// Goes on with putting the new cloud in place. Call it until `done` is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_finish_points(guard: *mut standoff_guard, done: *mut bool) -> standoff_status {
    // SAFETY: the header's contract.
    status(|| unsafe {
        let done = Out::new(done)?;
        done.set(open(guard)?.finish_points().map_err(of_change)?.is_some());
        Ok(())
    })
}
