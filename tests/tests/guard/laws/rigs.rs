//! The robots of these tests, and a closed loop to run them in.

use glam::DVec3;
use standoff::guard::Guard;
use standoff::math::Pose;
use standoff_host::bake::blueprint::{Blueprint, Part, Piece};
use standoff_tests::guard::robots::{Build, along, at, ball, block, gantry, guard};

/// Metres that a pair inside its margin may lose to rounding.
pub const TOLERANCE: f32 = 1e-4;
/// Metres beyond the margin within which a blocked arm comes to rest.
pub const RESTING_GAP: f32 = 0.003;
pub const RADIUS: f32 = 0.02;

/// A ball on one sliding joint.
pub fn slider(margin: f32, axis: DVec3) -> Blueprint {
    let mut robot = Blueprint::empty(margin);
    robot.limb(0, along(axis, DVec3::ZERO), true, 1.4, vec![ball(Pose::IDENTITY, RADIUS)]);
    robot.with_joints(|joint| joint.velocity = 1.0)
}

/// A ball at (joint 0, 0, joint 1).
pub fn carriage(margin: f32) -> Blueprint {
    gantry(margin, RADIUS).with_joints(|joint| joint.velocity = 2.0)
}

/// A ball that slides out along a boom. A positive pitch lowers it.
pub fn boom(margin: f32) -> Blueprint {
    let (mut robot, pivot) = (Blueprint::empty(margin), along(DVec3::Y, DVec3::ZERO));
    let boom = robot.limb(0, pivot, false, 1.4, vec![]);
    robot.limb(boom, pivot.relative(&along(DVec3::X, DVec3::ZERO)), true, 1.4, vec![ball(Pose::IDENTITY, RADIUS)]);
    (robot.joints[0].velocity, robot.joints[1].velocity) = (2.0, 0.5);
    robot
}

/// A bar that pans and tilts on a round hub, whose gap to the base is `gap + swing * cos(tilt)`.
pub fn hub(radius: f32, gap: f32, swing: f32, length: f32) -> Blueprint {
    let (mut robot, pivot) = (Blueprint::empty(0.005), along(DVec3::Y, DVec3::Z * f64::from(radius + gap)));
    let above_pivot = |height: f32| pivot.relative(&at(0.0, 0.0, radius + gap + height));
    let turret = robot.limb(0, Pose::IDENTITY, false, 1.4, vec![]);
    let bar = block(above_pivot(0.5 * (length + radius)), [radius, radius, length]);
    robot.limb(turret, pivot, false, 1.4, vec![ball(above_pivot(swing), radius), bar]);
    let pieces = vec![block(at(0.0, 0.0, -0.01), [0.1, 0.1, 0.02])];
    robot.parts.push(Part { name: "base".into(), body: 0, pieces, ..robot.parts[0].clone() });
    robot.with_joints(|joint| joint.velocity = 1.0)
}

/// A table that is `gap` under a ball at a height of zero.
pub fn table_under(gap: f32) -> Piece {
    block(at(0.0, 0.0, -0.1 - RADIUS - gap), [3.0, 1.0, 0.2])
}

pub fn over_a_table(mut robot: Blueprint, gap: f32) -> Blueprint {
    robot.obstacle("table", table_under(gap));
    robot
}

/// A guard that ticks at a steady rate, and every output so far.
pub struct Loop<const JOINTS: usize> {
    pub guard: Guard<'static>,
    pub outputs: Vec<[f32; JOINTS]>,
    rate: f32,
}

impl<const JOINTS: usize> Loop<JOINTS> {
    pub fn new(robot: &Blueprint, start: [f32; JOINTS], rate: f32) -> Self {
        Self { guard: guard(robot, &start), outputs: vec![start], rate }
    }

    pub fn position(&self) -> [f32; JOINTS] {
        *self.outputs.last().unwrap()
    }

    /// With an `error`, the guard gets a reading that is that far from the last output.
    pub fn tick(&mut self, command: [f32; JOINTS], error: Option<[f32; JOINTS]>) {
        let (last, period) = (self.position(), 1.0 / self.rate);
        let step = match error {
            Some(error) => {
                let reading: [f32; JOINTS] = std::array::from_fn(|joint| last[joint] + error[joint]);
                self.guard.step_measured(&command, &reading, period)
            }
            None => self.guard.step(&command, period),
        };
        self.outputs.push(step.position().try_into().unwrap());
    }

    /// Keeps up a command, and gives where that ends.
    pub fn hold(&mut self, command: [f32; JOINTS], seconds: f32, error: Option<[f32; JOINTS]>) -> [f32; JOINTS] {
        (0..self.ticks(seconds)).for_each(|_| self.tick(command, error));
        self.position()
    }

    /// Moves the command along a line.
    pub fn ramp(&mut self, from: [f32; JOINTS], to: [f32; JOINTS], seconds: f32, error: Option<[f32; JOINTS]>) {
        let ticks = self.ticks(seconds);
        for share in (0..=ticks).map(|tick| tick as f32 / ticks as f32) {
            self.tick(std::array::from_fn(|joint| from[joint] + (to[joint] - from[joint]) * share), error);
        }
    }

    pub fn ticks(&self, seconds: f32) -> usize {
        (seconds * self.rate).round() as usize
    }

    /// The least and the most output of a joint.
    pub fn range(&self, joint: usize) -> (f32, f32) {
        let values = self.outputs.iter().map(|output| output[joint]);
        (values.clone().fold(f32::INFINITY, f32::min), values.fold(f32::NEG_INFINITY, f32::max))
    }
}
