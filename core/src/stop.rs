//! A joint's stop within its limits on acceleration and jerk. `docs/safety.md` gives the argument.
//!
//! The acceleration goes in one ramp to a constant braking, and in another from that to zero. Each tick moves by its
//! period times the velocity at its end. Joints with one [`Timing`] come to rest together, along a straight line.

use bytemuck::{Pod, Zeroable};

use crate::math::{max, min};

/// In seconds.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Timing {
    ramp: f32,
    /// From the start of the first ramp to that of the second.
    hold: f32,
    pub left: f32,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Stop {
    /// The velocity that the joint would have if it only ramped its acceleration away, and that acceleration.
    coasting: f32,
    acceleration: f32,
    pub timing: Timing,
}

/// Where the rest of a stop goes, from where it is: a share of `line`, plus something within `near`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Way {
    pub near: [f32; 2],
    pub line: f32,
    /// Where it would end in ticks of no length.
    pub end: f32,
    /// The share of the line that a second can take is at most 1 over this.
    pub seconds: f32,
}

/// The range from zero to `x`.
pub fn up_to(x: f32) -> [f32; 2] {
    [min(0.0, x), max(0.0, x)]
}

pub fn sum(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

impl Stop {
    /// It brakes at `coasting / hold`, or less.
    pub fn new(coasting: f32, acceleration: f32, ramp: f32, hold: f32) -> Self {
        let hold = max(ramp, hold);
        let stop = Self { coasting, acceleration, timing: Timing { ramp, hold, left: hold + ramp } };
        if coasting == 0.0 && acceleration == 0.0 { Self::zeroed() } else { stop }
    }

    /// The time is rounded toward the end, so that no run of short periods makes the stop longer.
    pub fn after(self, period: f32) -> Self {
        let left = (self.timing.left - period).next_down();
        if left > 0.0 { Self { timing: Timing { left, ..self.timing }, ..self } } else { Self::zeroed() }
    }

    /// The present velocity, and the way that is left.
    #[inline(never)]
    pub fn state(&self) -> (f32, Way) {
        let Self { coasting, acceleration, timing: Timing { ramp, hold, left } } = *self;
        if left == 0.0 {
            return (0.0, Way::zeroed());
        }
        // The first and second integrals of a ramp from 0 to 1 and of what follows it.
        let integrals = |time: f32| match time {
            _ if time >= ramp => [time - 0.5 * ramp, 0.5 * time * (time - ramp) + ramp * ramp / 6.0],
            _ if time > 0.0 => [0.5 * time * time / ramp, time * time * time / (6.0 * ramp)],
            _ => [0.0; 2],
        };
        let (last, first) = (integrals(left), integrals(max(0.0, left - hold)));
        let (whole, bend) = ((last[1] - first[1]) / hold, if ramp > 0.0 { 2.0 * first[1] / ramp } else { 0.0 });
        let (straight, bent) = (coasting * bend, coasting * bend - acceleration * first[1]);
        let (near, seconds) = ([min(0.0, min(straight, bent)), max(0.0, max(straight, bent))], whole - bend);
        let way = Way { near, line: coasting * seconds, end: coasting * seconds + bent, seconds };
        (coasting * (last[0] - first[0]) / hold - acceleration * first[0], way)
    }
}
