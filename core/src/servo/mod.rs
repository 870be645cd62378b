//! The model of a position servo that `standoff identify` fits, and that the guard's proof assumes.
//!
//! A joint's *target* is its goal plus its sag. The target passes a first-order delay and then a damped spring, which
//! all joints share. The true joint is within an error of that, which grows with the joints' *activity*: how hard they have lately
//! accelerated, over the frequency, or a share of how fast they have moved.

#![allow(missing_docs, reason = "public only through `unstable`")]

mod forecast;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::forecast::{Ahead, LINES, Servo, advance, forecast, widening};

use crate::math::{Pose, Rotation, Vec3, max, min, sqrt};
use crate::model::Model;
use crate::model::records::ResponseRecord;

/// Seconds. A shorter delay counts as this.
const LEAST_DELAY: f32 = 1e-5;
/// The series for a transition starts from a time in which the state changes by this share at most.
const SMALL_CHANGE: f32 = 1.0 / 64.0;
/// Enough to double that time up to the longest period, at the highest rate.
const MOST_DOUBLINGS: usize = 40;
/// Radians or metres, and those a second, under which a follower is at rest.
const STILL: [f32; 2] = [1e-6, 1e-3];
/// The share of its speed that a joint's activity is at least. Joints differ mostly in their inertia, and less in their lag.
const SPEED_SHARE: f32 = 0.25;
/// The time constants after which a swing counts as over.
const SETTLING: f32 = 3.0;

/// One joint of the model.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Follower {
    pub target: f32,
    /// The delayed target less the target; the position less the target; and the velocity over the frequency.
    pub state: Vec3,
    /// Its saturated peak, which fades.
    pub activity: f32,
}

/// What one period does to every follower.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Transition {
    pub period: f32,
    /// The change of the state, as a matrix.
    change: Rotation,
}

impl Transition {
    /// The matrix exponential, by a short series and repeated doubling of the time.
    pub fn over(response: &ResponseRecord, period: f32) -> Self {
        let (rate, frequency) = (1.0 / max(response.delay, LEAST_DELAY), response.frequency);
        let friction = 2.0 * response.damping * frequency;
        let (mut time, mut doublings) = (period, 0);
        while time * (rate + frequency + friction) > SMALL_CHANGE && doublings < MOST_DOUBLINGS {
            (time, doublings) = (0.5 * time, doublings + 1);
        }
        let (x, y) = (Vec3::new(-rate, 0.0, frequency) * time, Vec3::new(0.0, 0.0, -frequency) * time);
        let mut change = Rotation { x, y, z: Vec3::new(0.0, frequency, -friction) * time };
        for round in 0..=doublings {
            let [own, squared] = if round == 0 { [1.0, 0.5] } else { [2.0, 1.0] };
            let next = |column: Vec3| column * own + change.apply(column) * squared;
            change = Rotation { x: next(change.x), y: next(change.y), z: next(change.z) };
        }
        Self { period, change }
    }
}

impl Follower {
    /// At rest at a position that is also its target.
    pub fn at(position: f32) -> Self {
        Self { target: position, ..Self::zeroed() }
    }

    pub fn position(&self) -> f32 {
        self.target + self.state.y
    }

    pub fn is_still(&self) -> bool {
        self.state == Vec3::ZERO && self.activity == 0.0
    }

    /// Follows a new target for one period.
    pub fn advance(&mut self, target: f32, transition: &Transition, response: &ResponseRecord) {
        let state = self.state - Vec3::new(1.0, 1.0, 0.0) * (target - self.target);
        let change = transition.change.apply(state);
        let speed = max(SPEED_SHARE * change.y.abs(), change.z.abs()) / min(transition.period, response.period);
        let faded = self.activity * response.fade / (response.fade + transition.period);
        let (state, activity) = (state + change, max(faded, response.activity(speed)));
        self.target = target;
        self.state = if state.length_squared() < STILL[0] * STILL[0] { Vec3::ZERO } else { state };
        self.activity = if activity < STILL[1] { 0.0 } else { activity };
    }
}

impl ResponseRecord {
    /// A speed, levelled off toward the saturation.
    pub fn activity(&self, speed: f32) -> f32 {
        speed / (1.0 + speed / self.saturation)
    }

    /// The share of a step by which a follower passes its target.
    pub fn overshoot(&self) -> f32 {
        self.peaks[4]
    }

    /// A follower's top speed, for each unit of a step.
    pub fn briskness(&self) -> f32 {
        self.peaks[2] * self.frequency
    }

    /// The least and the most that a follower ever is from a fixed target, from this offset and velocity over the
    /// frequency. The state is a sum of its two nearest among those of `peaks`.
    pub fn swing(&self, offset: f32, velocity: f32) -> [f32; 2] {
        let [ahead, ahead_rising, rising, behind_rising, behind, behind_falling, falling, ahead_falling] = self.peaks;
        let both = min(offset.abs(), velocity.abs());
        let most = |is_ahead: bool, is_rising: bool| {
            let [up, level, down] =
                if is_ahead { [ahead_rising, ahead, ahead_falling] } else { [behind_rising, behind, behind_falling] };
            let [diagonal, moving] = if is_rising { [up, rising] } else { [down, falling] };
            both * diagonal + (offset.abs() - both) * level + (velocity.abs() - both) * moving
        };
        [-most(offset < 0.0, velocity < 0.0), most(offset >= 0.0, velocity >= 0.0)]
    }

    /// Seconds after which a swing is over.
    pub fn settling(&self) -> f32 {
        let damping = self.damping;
        let slowness = if damping < 1.0 { 1.0 / damping } else { damping + sqrt(damping * damping - 1.0) };
        SETTLING * (slowness / self.frequency + self.delay)
    }
}

/// The bound on a joint's error, for each joint's activity.
#[inline(always)]
pub fn error(model: &Model, joint: usize, activities: impl Iterator<Item = f32>) -> Option<f32> {
    let gains = model.error_gains.get(joint * model.joints.len()..)?.iter().take(model.joints.len());
    Some(gains.zip(activities).fold(model.tunings.get(joint)?.error, |sum, (gain, activity)| sum + gain.0 * activity))
}

/// Adds up gravity's pull on each joint that turns, in the given frames of the base and the bodies, and gives `add` the
/// sag that comes of each part of it. The work is the sum of the bodies' depths.
#[inline(always)]
pub fn sag(model: &Model, frames: &[Pose], mut add: impl FnMut(usize, f32)) -> Option<()> {
    let down = model.response()?.down;
    for (index, moment) in model.moments.iter().enumerate() {
        let (torque, mut body) = (frames.get(index + 1)?.rotation.apply(moment.0).cross(down), index + 1);
        // Parents have lower numbers, so this ends.
        while let Some(record) = model.bodies.get(body.wrapping_sub(1)) {
            let compliance =
                if record.slides == 0 { model.tunings.get(record.joint as usize)?.compliance } else { 0.0 };
            add(record.joint as usize, compliance * record.gain * frames.get(body)?.rotation.z.dot(torque));
            body = record.parent as usize;
        }
    }
    Some(())
}
