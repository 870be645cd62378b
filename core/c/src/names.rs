//! A model's joints and parts.

use core::ffi::{CStr, c_char};

use standoff::model::PartId;

use crate::guard::{standoff_guard, view};
use crate::pointer::{self, Out};
use crate::status::*;

/// A link or an obstacle.
pub type standoff_part = u32;

/// Stands where a field names no part or joint.
pub const STANDOFF_NONE: u32 = 0xFFFF_FFFF;

pub fn id(part: standoff_part) -> Outcome<PartId> {
    part.try_into().map(PartId).or(Err(STANDOFF_NOT_FOUND))
}

pub fn pair(a: PartId, b: PartId) -> [standoff_part; 2] {
    [a.0.into(), b.0.into()]
}

/// UTF-8 text inside the model. It does not end in a zero: print it with `"%.*s", (int)name.length, name.text`.
#[repr(C)]
pub struct standoff_name {
    pub text: *const c_char,
    pub length: usize,
}

fn name_of(name: &'static str) -> standoff_name {
    standoff_name { text: name.as_ptr().cast(), length: name.len() }
}

/// An independent joint. A limit that it does not have is infinite.
#[repr(C)]
pub struct standoff_joint {
    pub name: standoff_name,
    pub lower: f32,
    pub upper: f32,
    pub velocity: f32,
    pub acceleration: f32,
    /// The most that a reading, or a goal rounded for the servo, may differ from the true value.
    pub resolution: f32,
    pub jerk: f32,
    pub reserved: [u32; 4],
}

/// Gives the joint at place `index` of every pose, or STANDOFF_NOT_FOUND past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_joint_at(
    guard: *const standoff_guard,
    index: usize,
    joint: *mut standoff_joint,
) -> standoff_status {
    status(|| {
        // SAFETY: the header's contract.
        let (guard, result) = unsafe { (view(guard)?, Out::new(joint)?) };
        let standoff::model::Joint { name, lower, upper, velocity, acceleration, resolution, jerk, .. } =
            guard.model().joints().nth(index).ok_or(STANDOFF_NOT_FOUND)?;
        let name = name_of(name);
        result.set(standoff_joint { name, lower, upper, velocity, acceleration, resolution, jerk, reserved: [0; 4] });
        Ok(())
    })
}

/// Finds a link or a baked obstacle by its name, which ends in a zero. The time is linear in the number of parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_find_part(
    guard: *const standoff_guard,
    name: *const c_char,
    part: *mut standoff_part,
) -> standoff_status {
    status(|| {
        pointer::check(name)?;
        // SAFETY: the header's contract.
        let (guard, name, result) = unsafe { (view(guard)?, CStr::from_ptr(name), Out::new(part)?) };
        result.set(name.to_str().ok().and_then(|name| guard.model().part(name)).ok_or(STANDOFF_NOT_FOUND)?.0.into());
        Ok(())
    })
}

/// Gives a part's name. An obstacle that was added at run time has none: STANDOFF_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_part_name(
    guard: *const standoff_guard,
    part: standoff_part,
    name: *mut standoff_name,
) -> standoff_status {
    status(|| {
        // SAFETY: the header's contract.
        let (guard, result) = unsafe { (view(guard)?, Out::new(name)?) };
        result.set(name_of(guard.model().part_name(id(part)?).ok_or(STANDOFF_NOT_FOUND)?));
        Ok(())
    })
}
