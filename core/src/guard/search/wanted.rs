//! The step toward the command, were nothing in the way.
//!
//! A joint follows its command's own motion. What the joints are behind by, they make up together, so that the way to a
//! command that has jumped is a straight line.

use bytemuck::{Pod, Zeroable};

use crate::guard::Cause;
use crate::guard::proof::{Joint, Move, between};
use crate::math::{clamp, max, min, sqrt};

/// What the search has in mind for one joint. A *step* is how far it moves the stop position beyond that of braking.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Intent {
    /// The command, within the position limits; how far it has moved since the last tick; and the part of that which
    /// is followed at once.
    pub goal: f32,
    change: f32,
    lead: f32,
    pub wanted: Move,
    /// The step that would reach the command, the wanted one, and the chosen one.
    pub way: f32,
    pub wanted_step: f32,
    pub step: f32,
    /// The least and the most step, and the steps that add nothing to its box.
    pub window: [f32; 2],
    pub covered: [f32; 2],
    /// Its position when the rows were last worked out.
    pub linearised_at: f32,
    /// Scratch.
    pub kept: f32,
    /// The root of the share of its way that a slide asks of the joint. It falls while the joint see-saws.
    pub damping: f32,
    /// Its part in the last slide.
    pub slide: f32,
    /// How far its reading lay outside its outputs on the last tick.
    error: f32,
    pub is_falling_behind: u16,
    /// Whether a contact bends its step, and its part in slowing one.
    pub is_bent: u8,
    pub role: u8,
}

/// The least `damping` for a command that moves, or a world that does.
pub const LEAST_LIVELY_DAMPING: f32 = 0.18;

impl Intent {
    pub fn at_rest(position: f32) -> Self {
        Self { goal: position, damping: 1.0, ..Self::zeroed() }
    }

    pub fn forget(&mut self) {
        (self.damping, self.slide) = (1.0, 0.0);
    }

    pub fn wake(&mut self) {
        self.damping = max(self.damping, LEAST_LIVELY_DAMPING);
    }

    pub fn is_wanted(&self) -> bool {
        self.step == self.wanted_step
    }

    /// Whether it is past a limit, and as near to its command as it may be. A slide that moved it could not be undone.
    pub fn is_pinned(&self, joint: &Joint) -> bool {
        self.goal == joint.position() && !(joint.limits[0]..=joint.limits[1]).contains(&self.goal)
    }

    /// The move for the chosen step; the wanted one bit for bit if it is that.
    #[inline(always)]
    pub fn chosen(&self, joint: &Joint, period: f32) -> Move {
        if self.is_wanted() { self.wanted } else { stopping_at(joint, joint.brake.stop + self.step, period) }
    }

    pub fn go_straight(&mut self) {
        (self.damping, self.slide) = (min(1.0, 1.1 * self.damping), 0.0);
    }
}

/// What is new in a command.
pub struct News {
    pub has_changed: bool,
    /// On the tick before.
    pub had_changed: bool,
}

/// The least and the most step of this tick.
pub fn window(joint: &Joint, period: f32) -> [f32; 2] {
    stops(joint, period).map(|stop| stop - joint.brake.stop)
}

/// The least and the most stop position of this tick.
#[inline(never)]
fn stops(joint: &Joint, period: f32) -> [f32; 2] {
    let ([lowest, highest], stop) = (joint.range(), joint.brake.stop);
    let [low, high] = if joint.brakes() {
        joint.velocities(period).map(|velocity| joint.moving(velocity, period).stop)
    } else {
        joint.reach
    };
    [min(stop, max(lowest, low)), max(stop, min(highest, high))]
}

/// The velocity from which one tick and a stop cover `distance`.
fn arriving(distance: f32, acceleration: f32, period: f32) -> f32 {
    2.0 * distance / (period + sqrt(period * period + 2.0 * distance.abs() / acceleration))
}

/// The move whose stop is nearest to this one.
#[inline(never)]
fn stopping_at(joint: &Joint, stop: f32, period: f32) -> Move {
    let [low, high] = stops(joint, period);
    let stop = clamp(stop, low, high);
    if stop == joint.brake.stop {
        return joint.brake;
    }
    if !joint.brakes() {
        return Move::to(stop);
    }
    let [slowest, fastest] = joint.velocities(period);
    let velocity = clamp(arriving(stop - joint.position(), joint.acceleration, period), slowest, fastest);
    let ([lowest, highest], free) = (joint.range(), joint.moving(velocity, period));
    Move { output: clamp(free.output, lowest, highest), stop: clamp(free.stop, lowest, highest), velocity }
}

/// Takes in a command, and works out every joint's wanted move. While the arm `is_inside` a margin, where gap that is
/// gained cannot be given back, a short jump waits for a long one.
#[inline(always)]
pub fn follow(intents: &mut [Intent], joints: &[Joint], command: &[f32], period: f32, is_inside: bool) -> News {
    let (mut news, mut is_within_reach) = (News { has_changed: false, had_changed: false }, true);
    for ((intent, joint), &command) in intents.iter_mut().zip(joints).zip(command) {
        let ([lower, upper], position) = (joint.limits, joint.position());
        let goal = if lower <= command && command <= upper {
            command
        } else {
            clamp(command, min(lower, position), max(upper, position))
        };
        (news.had_changed, news.has_changed) =
            (news.had_changed | (intent.change != 0.0), news.has_changed | (goal != intent.goal));
        is_within_reach &= !joint.brakes() && joint.reach[0] <= goal && goal <= joint.reach[1];
        (intent.change, intent.goal, intent.wanted, intent.is_bent) = (goal - intent.goal, goal, Move::to(goal), 0);
        (intent.way, intent.wanted_step) = (goal - joint.brake.stop, goal - joint.brake.stop);
        let error = joint.error[0] + joint.error[1];
        (intent.is_falling_behind, intent.error) = (u16::from(error > intent.error + 1e-6), error);
    }
    if !is_within_reach {
        let is_jump = |intent: &Intent, joint: &Joint| intent.change.abs() > joint.speed * period;
        let all_wait = is_inside && intents.iter().zip(joints).any(|(intent, joint)| is_jump(intent, joint));
        for (intent, joint) in intents.iter_mut().zip(joints) {
            intent.lead = if all_wait || is_jump(intent, joint) { 0.0 } else { intent.change };
        }
        pace(intents, joints, period);
    }
    news
}

/// Works out the wanted moves of the joints that are not bent, which keep pace with the slowest among them.
#[inline(never)]
pub fn pace(intents: &mut [Intent], joints: &[Joint], period: f32) {
    let backlog = |intent: &Intent, joint: &Joint| intent.goal - intent.lead - joint.position();
    // The speed and the acceleration at which the whole backlog can be made up, as shares of it.
    let (mut speed, mut acceleration) = (f32::INFINITY, f32::INFINITY);
    for (intent, joint) in intents.iter().zip(joints).filter(|(intent, _)| intent.is_bent == 0) {
        let behind = backlog(intent, joint).abs();
        (speed, acceleration) = (min(joint.speed / behind, speed), min(joint.acceleration / behind, acceleration));
    }
    let rate = min(speed, arriving(1.0, acceleration, period));
    let velocity = |intent: &Intent, joint: &Joint| {
        clamp(intent.lead / period + rate * backlog(intent, joint), -joint.speed, joint.speed)
    };
    let is_caught_up =
        |intent: &Intent, joint: &Joint| backlog(intent, joint).abs() <= joint.acceleration * period * period;
    let mut gain = 1.0;
    for (intent, joint) in
        intents.iter().zip(joints).filter(|(intent, joint)| intent.is_bent == 0 && !is_caught_up(intent, joint))
    {
        gain = min(joint.acceleration * period / (velocity(intent, joint) - joint.last.velocity).abs(), gain);
    }
    for (intent, joint) in intents.iter_mut().zip(joints).filter(|(intent, _)| intent.is_bent == 0) {
        let (position, goal) = (joint.position(), intent.goal);
        if joint.brakes() {
            let ([slowest, fastest], direct, last) =
                (joint.velocities(period), (goal - position) / period, joint.last.velocity);
            let is_there = is_caught_up(intent, joint) || direct == 0.0;
            let mut wanted = if is_there && (slowest..=fastest).contains(&direct) {
                let output = clamp(goal, joint.reach[0], joint.reach[1]);
                Move { output, velocity: direct, stop: output + joint.stopping(direct) }
            } else {
                let aimed = velocity(intent, joint);
                // A joint at rest never sets off away from its goal, though the goal may be on its way here.
                let aimed = if last == 0.0 && aimed * direct <= 0.0 { 0.0 } else { aimed };
                // Those that speed up do so together. One that must slow down cannot wait for them.
                let speeds_up = !is_caught_up(intent, joint) && aimed * last >= 0.0 && aimed.abs() > last.abs();
                joint.moving(
                    clamp(if speeds_up { last + gain * (aimed - last) } else { aimed }, slowest, fastest),
                    period,
                )
            };
            let [low, high] = joint.range();
            if !(low <= min(wanted.stop, wanted.output) && max(wanted.stop, wanted.output) <= high) {
                wanted = stopping_at(joint, wanted.stop, period);
            }
            intent.wanted = wanted;
            intent.way = clamp(goal + joint.stopping(intent.lead / period), low, high) - joint.brake.stop;
        } else {
            let is_there =
                rate * period >= 1.0 - 1e-6 || backlog(intent, joint).abs() <= 2.0 * f32::EPSILON * goal.abs();
            let output = if is_there { goal } else { position + velocity(intent, joint) * period };
            let [low, high] = stops(joint, period);
            intent.wanted = Move::to(clamp(between(output, position, goal), low, high));
        }
        intent.wanted_step = intent.wanted.stop - joint.brake.stop;
    }
}

/// The limit that kept the wanted moves from the command.
#[inline(never)]
pub fn binding_limit(intents: &[Intent], joints: &[Joint], command: &[f32]) -> Cause {
    let (mut tightest, mut cause) = (-1.0, Cause::VelocityLimit(0));
    for (index, ((intent, joint), &command)) in intents.iter().zip(joints).zip(command).enumerate() {
        let Move { output, velocity, stop } = intent.wanted;
        if command > output && stop >= joint.limits[1] || command < output && stop <= joint.limits[0] {
            return Cause::PositionLimit(index);
        }
        // The joint that sets the pace is the one with the longest to go.
        let behind = (intent.goal - output).abs();
        let is_at_full_speed = !joint.brakes() || velocity.abs() >= 0.999 * joint.speed;
        let seconds = max(behind / joint.speed, sqrt(2.0 * behind / joint.acceleration));
        if command != output && seconds > tightest {
            tightest = seconds;
            cause = if is_at_full_speed { Cause::VelocityLimit(index) } else { Cause::AccelerationLimit(index) };
        }
    }
    cause
}
