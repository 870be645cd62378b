//! Plain queries, for planners. They see the changed world, and do not disturb the guard.

use standoff::guard::{Guard, Segment, Verdict};

use crate::guard::{open, pose, standoff_guard};
use crate::names::{STANDOFF_NONE, pair, standoff_part};
use crate::pointer::{self, Out};
use crate::status::*;

/// The work ran out before an answer. It is 0, so that a result that was never written does not read as clear.
pub const STANDOFF_VERDICT_UNDECIDED: u32 = 0;
/// Every pair is proven to keep its margin.
pub const STANDOFF_VERDICT_CLEAR: u32 = 1;
/// Two `parts` are not proven to keep their margin.
pub const STANDOFF_VERDICT_BLOCKED: u32 = 2;

/// Whether a pose or a segment is clear.
#[repr(C)]
pub struct standoff_check {
    /// A STANDOFF_VERDICT_ constant.
    pub verdict: u32,
    /// The share of the segment, from its start, that is proven clear. For a pose it is 0 or 1.
    pub fraction: f32,
    /// The pair that blocks, or STANDOFF_NONE.
    pub parts: [standoff_part; 2],
    pub reserved: [u32; 4],
}

/// The nearest pair.
#[repr(C)]
pub struct standoff_gap {
    /// A proven lower bound on their gap. It is negative where their covers overlap, and infinite if no pair is checked.
    pub gap: f32,
    /// The pair, or STANDOFF_NONE if none is checked.
    pub parts: [standoff_part; 2],
    pub reserved: [u32; 5],
}

fn check(verdict: u32, fraction: f32, parts: [standoff_part; 2]) -> standoff_check {
    standoff_check { verdict, fraction, parts, reserved: [0; 4] }
}

fn of_pose(verdict: Verdict) -> standoff_check {
    match verdict {
        Verdict::Clear => check(STANDOFF_VERDICT_CLEAR, 1.0, [STANDOFF_NONE; 2]),
        Verdict::TooClose(a, b) => check(STANDOFF_VERDICT_BLOCKED, 0.0, pair(a, b)),
    }
}

fn of_segment(segment: Segment) -> standoff_check {
    match segment {
        Segment::Clear => check(STANDOFF_VERDICT_CLEAR, 1.0, [STANDOFF_NONE; 2]),
        Segment::Blocked { fraction, parts } => check(STANDOFF_VERDICT_BLOCKED, fraction, pair(parts[0], parts[1])),
        Segment::Undecided { fraction } => check(STANDOFF_VERDICT_UNDECIDED, fraction, [STANDOFF_NONE; 2]),
    }
}

/// # Safety
/// As for [`pointer::slice`], with `joints` values for each of `count` poses.
unsafe fn rows<'a>(guard: &Guard, values: *const f32, joints: usize, count: usize) -> Outcome<&'a [f32]> {
    let length = joints.checked_mul(count).filter(|_| joints == guard.model().joints().len());
    // SAFETY: the caller's promise.
    unsafe { pointer::slice(values, length.ok_or(STANDOFF_WRONG_LENGTH)?) }
}

/// Finds the nearest pair at a pose. At worst it measures every pair.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_nearest(
    guard: *mut standoff_guard,
    at: *const f32,
    joints: usize,
    nearest: *mut standoff_gap,
) -> standoff_status {
    status(|| {
        // SAFETY: the header's contract.
        let (guard, result) = unsafe { (open(guard)?, Out::new(nearest)?) };
        // SAFETY: the header's contract.
        let nearest = guard.nearest(unsafe { pose(guard.model(), at, joints)? }).map_err(of_query)?;
        let (gap, parts) =
            nearest.map_or((f32::INFINITY, [STANDOFF_NONE; 2]), |it| (it.gap, pair(it.parts[0], it.parts[1])));
        result.set(standoff_gap { gap, parts, reserved: [0; 5] });
        Ok(())
    })
}

/// Tells whether every pair keeps its margin at a pose. At worst it measures every pair.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_check_pose(
    guard: *mut standoff_guard,
    at: *const f32,
    joints: usize,
    answer: *mut standoff_check,
) -> standoff_status {
    status(|| {
        // SAFETY: the header's contract.
        let (guard, result) = unsafe { (open(guard)?, Out::new(answer)?) };
        // SAFETY: the header's contract.
        let verdict = guard.check_pose(unsafe { pose(guard.model(), at, joints)? }).map_err(of_query)?;
        result.set(of_pose(verdict));
        Ok(())
    })
}

/// Tells how much of the straight line in joint space between two poses is clear. Its work is bounded, but may be that
/// of many ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_check_segment(
    guard: *mut standoff_guard,
    from: *const f32,
    to: *const f32,
    joints: usize,
    answer: *mut standoff_check,
) -> standoff_status {
    status(|| {
        // SAFETY: the header's contract.
        let (guard, result) = unsafe { (open(guard)?, Out::new(answer)?) };
        // SAFETY: the header's contract.
        let (from, to) = unsafe { (pose(guard.model(), from, joints)?, pose(guard.model(), to, joints)?) };
        result.set(of_segment(guard.check_segment(from, to).map_err(of_query)?));
        Ok(())
    })
}

/// As standoff_check_pose, for `count` poses that lie one after another. It writes `count` answers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_check_poses(
    guard: *mut standoff_guard,
    poses: *const f32,
    joints: usize,
    count: usize,
    answers: *mut standoff_check,
) -> standoff_status {
    status(|| {
        // SAFETY: the header's contract.
        let guard = unsafe { open(guard)? };
        // SAFETY: the header's contract.
        let values = unsafe { rows(guard, poses, joints, count)? };
        pointer::check(answers)?;
        pointer::apart(pointer::span(answers, count), &[pointer::span(poses, values.len())])?;
        let pose = |index: usize| values.get(index * joints..(index + 1) * joints).unwrap_or_default();
        if !(0..count).all(|index| guard.is_pose(pose(index))) {
            return Err(STANDOFF_BAD_VALUE);
        }
        for index in 0..count {
            let verdict = guard.check_pose(pose(index)).map_err(of_query)?;
            // SAFETY: the header's contract.
            unsafe { Out::new(answers.wrapping_add(index))? }.set(of_pose(verdict));
        }
        Ok(())
    })
}

/// As standoff_check_segment, from each of `count` waypoints to the next, up to the first segment that is not clear.
/// `answer` is that segment's, and `reached` the number of the waypoint that starts it. If all are clear, it is that of
/// the last. There must be one at least.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_check_trajectory(
    guard: *mut standoff_guard,
    waypoints: *const f32,
    joints: usize,
    count: usize,
    answer: *mut standoff_check,
    reached: *mut usize,
) -> standoff_status {
    status(|| {
        // SAFETY: the header's contract.
        let (guard, result, reached) = unsafe { (open(guard)?, Out::new(answer)?, Out::new(reached)?) };
        let last = count.checked_sub(1).ok_or(STANDOFF_WRONG_LENGTH)?;
        // SAFETY: the header's contract.
        let waypoints = unsafe { rows(guard, waypoints, joints, count)? };
        let found = guard.check_trajectory(waypoints).map_err(of_query)?;
        result.set(of_segment(found.map_or(Segment::Clear, |found| found.segment)));
        reached.set(found.map_or(last, |found| found.waypoint));
        Ok(())
    })
}
