//! The guard's tick.

use standoff::guard::{Cause, Status, Step};

use crate::guard::{open, pose, standoff_guard};
use crate::names::{STANDOFF_NONE, pair, standoff_part};
use crate::pointer::{self, Out};
use crate::status::*;

/// The output is the command, bit for bit.
pub const STANDOFF_MOTION_FREE: u32 = 0;
/// The output has moved, but not to the command.
pub const STANDOFF_MOTION_LIMITED: u32 = 1;
/// The output has not moved.
pub const STANDOFF_MOTION_HELD: u32 = 2;

/// Nothing kept the output from the command.
pub const STANDOFF_CAUSE_NONE: u32 = 0;
/// Two `parts` would come too close.
pub const STANDOFF_CAUSE_PAIR: u32 = 1;
/// A `joint` is at its position limit.
pub const STANDOFF_CAUSE_POSITION_LIMIT: u32 = 2;
/// A `joint` is at its velocity limit.
pub const STANDOFF_CAUSE_VELOCITY_LIMIT: u32 = 3;
/// A `joint` is at its acceleration limit.
pub const STANDOFF_CAUSE_ACCELERATION_LIMIT: u32 = 4;
/// The tick's work ran out before more motion was proven.
pub const STANDOFF_CAUSE_BUDGET: u32 = 5;
/// A stop was asked for.
pub const STANDOFF_CAUSE_STOP: u32 = 6;
/// A fault: the command is not finite.
pub const STANDOFF_CAUSE_BAD_COMMAND: u32 = 7;
/// A fault: the period is not a positive, finite time. On the first tick it may be 0.
pub const STANDOFF_CAUSE_BAD_PERIOD: u32 = 8;
/// A fault: a measured position is not one that the joint can have.
pub const STANDOFF_CAUSE_BAD_READING: u32 = 9;
/// A fault: a `joint` is farther from its recent outputs than the model allows.
pub const STANDOFF_CAUSE_TRACKING: u32 = 10;
/// A `joint` is at its jerk limit.
pub const STANDOFF_CAUSE_JERK_LIMIT: u32 = 11;
/// A `joint` is not following its servo model, and its output leads its reading by as much as it may.
pub const STANDOFF_CAUSE_ASTRAY: u32 = 12;
/// The readings have put the arm where its stop is no longer proven. The output follows that stop all the same.
pub const STANDOFF_CAUSE_UNPROVEN: u32 = 13;
/// A fault: this thread or interrupt flushes subnormal numbers to zero, or does not round to nearest.
pub const STANDOFF_CAUSE_FLOAT_MODE: u32 = 14;
/// A cause that has no constant of its own. `fault` still tells whether it is one.
pub const STANDOFF_CAUSE_OTHER: u32 = 255;

/// What a tick did.
#[repr(C)]
pub struct standoff_report {
    /// A STANDOFF_MOTION_ constant.
    pub motion: u32,
    /// A STANDOFF_CAUSE_ constant: what kept the output from the command.
    pub cause: u32,
    /// The joint that the cause names, or STANDOFF_NONE.
    pub joint: u32,
    /// The pair that the cause names, or STANDOFF_NONE.
    pub parts: [standoff_part; 2],
    /// A proven lower bound on the least gap at the output.
    pub clearance: f32,
    /// 1 if the cause is a fault, else 0. The output then follows the stop that was last proven, and is still to be sent.
    pub fault: u32,
    /// The joint whose reading is farthest outside the servo model's bound, or STANDOFF_NONE. It is no fault.
    pub astray: u32,
    pub reserved: [u32; 4],
}

fn report(step: &Step) -> standoff_report {
    let of_joint = |cause, joint: usize| (cause, joint as u32, [STANDOFF_NONE; 2]);
    let plain = |cause| (cause, STANDOFF_NONE, [STANDOFF_NONE; 2]);
    let (cause, joint, parts) = match step.blocked_by() {
        None => plain(STANDOFF_CAUSE_NONE),
        Some(Cause::Pair(a, b)) => (STANDOFF_CAUSE_PAIR, STANDOFF_NONE, pair(a, b)),
        Some(Cause::PositionLimit(joint)) => of_joint(STANDOFF_CAUSE_POSITION_LIMIT, joint),
        Some(Cause::VelocityLimit(joint)) => of_joint(STANDOFF_CAUSE_VELOCITY_LIMIT, joint),
        Some(Cause::AccelerationLimit(joint)) => of_joint(STANDOFF_CAUSE_ACCELERATION_LIMIT, joint),
        Some(Cause::JerkLimit(joint)) => of_joint(STANDOFF_CAUSE_JERK_LIMIT, joint),
        Some(Cause::Astray(joint)) => of_joint(STANDOFF_CAUSE_ASTRAY, joint),
        Some(Cause::Unproven) => plain(STANDOFF_CAUSE_UNPROVEN),
        Some(Cause::Tracking(joint)) => of_joint(STANDOFF_CAUSE_TRACKING, joint),
        Some(Cause::Budget) => plain(STANDOFF_CAUSE_BUDGET),
        Some(Cause::Stop) => plain(STANDOFF_CAUSE_STOP),
        Some(Cause::BadCommand) => plain(STANDOFF_CAUSE_BAD_COMMAND),
        Some(Cause::BadPeriod) => plain(STANDOFF_CAUSE_BAD_PERIOD),
        Some(Cause::BadReading) => plain(STANDOFF_CAUSE_BAD_READING),
        Some(Cause::FloatMode) => plain(STANDOFF_CAUSE_FLOAT_MODE),
        Some(_) => plain(STANDOFF_CAUSE_OTHER),
    };
    let motion = match step.status() {
        Status::Free => STANDOFF_MOTION_FREE,
        Status::Limited => STANDOFF_MOTION_LIMITED,
        Status::Held => STANDOFF_MOTION_HELD,
    };
    let fault = step.blocked_by().is_some_and(|cause| cause.is_fault()).into();
    let astray = step.astray().map_or(STANDOFF_NONE, |joint| joint as u32);
    standoff_report { motion, cause, joint, parts, clearance: step.clearance(), fault, astray, reserved: [0; 4] }
}

/// # Safety
/// The header's contract.
unsafe fn tick(
    guard: *mut standoff_guard,
    inputs: (Option<*const f32>, Option<*const f32>),
    joints: usize,
    period: f32,
    output: *mut f32,
    result: *mut standoff_report,
) -> standoff_status {
    status(|| {
        pointer::check(output)?;
        // SAFETY: the caller's promise.
        let (guard, result) = unsafe { (open(guard)?, Out::new(result)?) };
        let model = *guard.model();
        if joints != model.joints().len() {
            return Err(STANDOFF_WRONG_LENGTH);
        }
        // SAFETY: the caller's promise. The borrows end before `output`, which may be the same array, is written.
        let read =
            |values: Option<*const f32>| values.map(|values| unsafe { pose(&model, values, joints) }).transpose();
        let step = match (read(inputs.0)?, read(inputs.1)?) {
            (Some(command), Some(measured)) => guard.step_measured(command, measured, period),
            (Some(command), None) => guard.step(command, period),
            (None, _) => guard.stop(period),
        };
        // SAFETY: `output` was checked, and has room for as many joints as the position has.
        unsafe { output.copy_from(step.position().as_ptr(), joints) };
        result.set(report(&step));
        Ok(())
    })
}

/// Writes to `output` the pose nearest to `command` that is proven safe to move to in a tick of `period` seconds, for
/// servos that follow without lag. `output` may be the same array as `command`. The work has a fixed bound.
///
/// A blocked or bad command is no failure of the call: send `output`, and see the `report`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_step(
    guard: *mut standoff_guard,
    command: *const f32,
    joints: usize,
    period: f32,
    output: *mut f32,
    report: *mut standoff_report,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { tick(guard, (Some(command), None), joints, period, output, report) }
}

/// As `standoff_step`, for servos that lag: the proof also spans the `measured` pose and the outputs within the
/// model's lag, widened by each joint's resolution. With a fitted servo model, the readings check that model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_step_measured(
    guard: *mut standoff_guard,
    command: *const f32,
    measured: *const f32,
    joints: usize,
    period: f32,
    output: *mut f32,
    report: *mut standoff_report,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { tick(guard, (Some(command), Some(measured)), joints, period, output, report) }
}

/// A tick that follows the stop that was last proven: for a stop button, or when there is no reading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_stop(
    guard: *mut standoff_guard,
    joints: usize,
    period: f32,
    output: *mut f32,
    report: *mut standoff_report,
) -> standoff_status {
    // SAFETY: the header's contract.
    unsafe { tick(guard, (None, None), joints, period, output, report) }
}

/// Sets the units of work that a tick may take; a unit is about an instruction of a Cortex-M4F. A small budget slows
/// the arm near obstacles, or holds it, but never makes a step unsafe. UINT32_MAX is no limit. A guard starts with
/// the scene's `budget`, or else with a default that suits the model and the period.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_set_budget(guard: *mut standoff_guard, units: u32) -> standoff_status {
    // SAFETY: the header's contract.
    status(|| unsafe { open(guard) }.map(|guard| guard.set_budget(units)))
}
