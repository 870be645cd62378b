//! The step toward the command, were nothing in the way.
//!
//! A joint follows its command's own motion. What the joints are behind by, they make up together, so that the way to a
//! command that has jumped is a straight line.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::moves::{Arm, within_limits};
use crate::cost;
use crate::guard::Cause;
use crate::guard::proof::{Joint, Move, contains};
use crate::math::{clamp, max, min, sqrt};
use crate::model::Model;

/// A joint that is not following its servo model is led by no more than it lags at full speed, or than these radians
/// or metres, which leave a jaw its grip. That starts when it is this share of that outside its bound.
const LEAST_LEAD: f32 = 0.15;
const LEAD_SHARE: f32 = 0.25;

/// Radians or metres. A command that is farther beyond a limit counts as this far.
const FAR_BEYOND: f32 = 1e3;

/// What the search has in mind for one joint.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Intent {
    /// The command, within the position limits, and the one before; and the part of its change that is followed at
    /// once, on this tick and on the last.
    pub goal: f32,
    last_goal: f32,
    pub lead: f32,
    last_lead: f32,
    /// How far the command lies beyond the goal.
    beyond: f32,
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
    /// Its longest lever, and how readily a slide moves it: the less, the longer that is.
    pub lever: f32,
    pub mobility: f32,
    /// Its part in the last slide, and its way to where that was heading.
    pub slide: f32,
    pub left: f32,
    /// The part of its push by the nearest contact that would move that contact sideways.
    pub sideways: f32,
    /// How far its reading lay outside its outputs on the last tick.
    error: f32,
    /// Whether it is a small joint at the end of a chain, such as a jaw.
    pub is_finger: u16,
    /// Whether it lies between two pieces that are inside their margin, and that the command leaves as they are.
    pub keeps_a_gap: u16,
    pub is_falling_behind: u8,
    /// Whether it must keep to its last stop.
    pub is_held: u8,
    /// Whether a contact bends its step, and its part in slowing one.
    pub is_bent: u8,
    pub role: u8,
}

/// The least `damping` for a command that moves, or a world that does.
pub const LEAST_LIVELY_DAMPING: f32 = 0.18;

impl Intent {
    pub fn at_rest(position: f32) -> Self {
        Self { goal: position, last_goal: position, damping: 1.0, mobility: 1.0, ..Self::zeroed() }
    }

    pub fn forget(&mut self) {
        (self.damping, self.slide, self.left, self.sideways) = (1.0, 0.0, 0.0, 0.0);
    }

    pub fn wake(&mut self) {
        self.damping = max(self.damping, LEAST_LIVELY_DAMPING);
    }

    pub fn is_sliding(&self) -> bool {
        self.left != 0.0
    }

    pub fn is_wanted(&self) -> bool {
        self.step == self.wanted_step
    }

    /// Whether it is as near to its command as it may be, and a slide that moved it could not be undone: past a limit, or
    /// inside a margin.
    pub fn is_pinned(&self, joint: &Joint) -> bool {
        self.goal == joint.position() && (self.keeps_a_gap != 0 || !contains(joint.limits, self.goal))
    }

    /// The squared distance to the command from this far before the goal, less that from the goal.
    pub fn distance(&self, way: f32) -> f32 {
        way * (way + 2.0 * clamp(self.beyond, -FAR_BEYOND, FAR_BEYOND))
    }

    /// The root of how far a contact's push moves it.
    pub fn freedom(&self) -> f32 {
        self.damping * self.mobility
    }

    pub fn go_straight(&mut self) {
        (self.damping, self.slide, self.left) = (min(1.0, 1.1 * self.damping), 0.0, 0.0);
    }
}

/// What is new in a command.
pub struct News {
    pub has_changed: bool,
    /// On the tick before.
    pub had_changed: bool,
    /// The units that following it took, beyond those of every tick.
    pub work: usize,
}

/// Where a joint's output may go for its reading, if it is not following its servo model.
#[inline(never)]
fn leash(arm: &Arm, index: usize, model: &Model) -> Option<[f32; 2]> {
    let (response, joint, servo) = (model.response()?, arm.joints.get(index)?, &arm.courses.get(index)?.servo);
    let lag = 2.0 * response.damping / response.frequency + response.delay + response.period;
    let (lead, position) = (max(LEAST_LEAD, joint.speed * lag), joint.position());
    let reading = servo.follower.position() + servo.stray();
    (servo.excess.abs() > LEAD_SHARE * LEAST_LEAD)
        .then(|| [min(position, reading - lead), max(position, reading + lead)])
}

/// Takes in a command, and works out every joint's wanted move. While the arm `is_inside` a margin, where gap that is
/// gained cannot be given back, a short jump waits for a long one, and a first change is not taken for motion.
#[inline(always)]
pub fn follow(intents: &mut [Intent], arm: Arm, model: &Model, command: &[f32], is_inside: bool) -> News {
    let (mut news, mut is_within_reach) = (News { has_changed: false, had_changed: false, work: 0 }, true);
    let share = if model.only_slows() { share_within_limits(&arm, command) } else { 1.0 };
    for (index, ((intent, joint), &command)) in intents.iter_mut().zip(arm.joints).zip(command).enumerate() {
        let aim = if share < 1.0 { joint.position() + share * (command - joint.position()) } else { command };
        let is_free = contains(joint.limits, aim) && arm.courses.is_empty();
        let goal = if is_free { aim } else { within_bounds(&arm, index, model, [aim, intent.goal]) };
        intent.beyond = command - goal;
        (news.had_changed, news.has_changed) =
            (news.had_changed | (intent.change() != 0.0), news.has_changed | (goal != intent.goal));
        is_within_reach &= !joint.brakes() && contains(joint.reach, goal);
        (intent.last_goal, intent.goal, intent.wanted) = (intent.goal, goal, Move::to(goal));
        (intent.is_bent, intent.keeps_a_gap) = (0, 0);
        (intent.way, intent.wanted_step) = (goal - joint.brake.stop, goal - joint.brake.stop);
        let error = joint.error[0] + joint.error[1];
        (intent.is_falling_behind, intent.error) = (u8::from(error > intent.error + 1e-6), error);
    }
    if !is_within_reach {
        let is_jump = |intent: &Intent, joint: &Joint| intent.change().abs() > joint.speed * arm.clock.period;
        let any_jumps = || intents.iter().zip(arm.joints).any(|(intent, joint)| is_jump(intent, joint));
        let is_behind = || intents.iter().zip(arm.joints).any(|(it, joint)| it.last_goal != joint.position());
        let all_wait = (is_inside || model.only_slows()) && any_jumps()
            || is_inside && !news.had_changed
            || model.only_slows() && is_behind();
        for (intent, joint) in intents.iter_mut().zip(arm.joints) {
            let lead = if all_wait || is_jump(intent, joint) { 0.0 } else { intent.change() };
            (intent.last_lead, intent.lead) = (if all_wait { 0.0 } else { intent.lead }, lead);
        }
        // The price of a joint that brakes includes this.
        news.work = if arm.courses.is_empty() { cost::PACE_JOINT * intents.len() } else { 0 };
        pace(intents, arm);
    }
    news
}

/// A command within the joint's position limits, or no farther out than it is, and on its leash.
#[inline(never)]
fn within_bounds(arm: &Arm, index: usize, model: &Model, [command, last]: [f32; 2]) -> f32 {
    let Some(joint) = arm.joints.get(index) else { return command };
    let goal = clamp(command, min(joint.limits[0], joint.position()), max(joint.limits[1], joint.position()));
    let led = leash(arm, index, model).map_or(goal, |[low, high]| clamp(goal, low, high));
    // The noise of a reading is not a command that moves.
    if led != goal && (led - last).abs() < 0.1 * LEAST_LEAD { last } else { led }
}

/// The share of the straight way to the command that keeps every position limit.
#[inline(never)]
fn share_within_limits(arm: &Arm, command: &[f32]) -> f32 {
    arm.joints.iter().zip(command).fold(1.0, |share, (joint, &command)| {
        let goal = clamp(command, min(joint.limits[0], joint.position()), max(joint.limits[1], joint.position()));
        if goal == command { share } else { min((goal - joint.position()) / (command - joint.position()), share) }
    })
}

impl Intent {
    fn change(&self) -> f32 {
        self.goal - self.last_goal
    }

    /// What it has to make up, besides its lead.
    fn backlog(&self, joint: &Joint) -> f32 {
        (if self.lead == 0.0 { self.goal } else { self.last_goal }) - joint.position()
    }

    /// Whether a joint with these limits can make its backlog up at once, and be in step with its command a tick later.
    fn is_caught_up(&self, joint: &Joint, [_, acceleration, jerk]: [f32; 3], period: f32) -> bool {
        let (backlog, smooth) = (self.backlog(joint).abs(), 0.125 * jerk * period * period * period);
        let drift = (joint.last.velocity * period - self.last_lead).abs();
        backlog <= min(acceleration * period * period, smooth) && drift <= smooth + 4.0 * f32::EPSILON * self.goal.abs()
    }
}

/// Works out the wanted moves of the joints that are not bent, which keep pace with the slowest among them. Their stops
/// are their own: see [`stop_together`].
#[inline(never)]
pub fn pace(intents: &mut [Intent], arm: Arm) {
    let (period, hold) = (arm.clock.period, arm.least_hold());
    // The share of the backlog that can be made up in a second. Under a jerk limit, a joint's velocity against the
    // command's carries it on for a while, and that much less is left.
    let mut rate = 1.0 / period;
    for (index, (intent, joint)) in intents.iter_mut().zip(arm.joints).enumerate().filter(|(_, it)| it.0.is_bent == 0) {
        intent.kept = intent.backlog(joint);
        if let Some(brakes) = arm.brakes(index) {
            let [carry, lead, _] = brakes.times();
            intent.kept -= brakes.course.last.residue + (joint.last.velocity - intent.last_lead / period) * carry;
            let seconds = lead + 0.5 * max(hold, brakes.hold_for(intent.kept));
            rate = if intent.kept == 0.0 { rate } else { min(1.0 / seconds, rate) };
        }
        rate = min(joint.speed / intent.kept.abs(), rate);
    }
    let velocity = |index: usize, intent: &Intent, joint: &Joint| {
        let (before, share) =
            (joint.last.velocity - intent.last_lead / period, arm.brakes(index).map(|it| it.times()[2]));
        let own = share
            .filter(|&share| share < 1.0)
            .map_or(rate * intent.kept, |it| before + (rate * intent.kept - before) * it);
        clamp(intent.lead / period + own, -joint.speed, joint.speed)
    };
    let (mut gain, mut are_all_there) = (1.0, true);
    for (index, (intent, course)) in
        intents.iter().zip(arm.courses.iter()).enumerate().filter(|(_, it)| it.0.is_bent == 0)
    {
        if let Some(joint) = arm.joints.get(index).filter(|joint| !intent.is_caught_up(joint, course.rates, period)) {
            are_all_there &= !joint.brakes();
            let (change, [_, most, jerk]) = (velocity(index, intent, joint) - joint.last.velocity, course.rates);
            let gathered = max(0.0, course.last.acceleration * change.signum());
            gain = min(min(gathered + jerk * period, most) * period / change.abs(), gain);
        }
    }
    for (index, (intent, joint)) in intents.iter_mut().zip(arm.joints).enumerate().filter(|(_, it)| it.0.is_bent == 0) {
        let (position, goal, aimed) = (joint.position(), intent.goal, velocity(index, intent, joint));
        if let Some(brakes) = arm.brakes(index) {
            let (last, is_caught_up) = (joint.last.velocity, intent.is_caught_up(joint, brakes.course.rates, period));
            let direct = if goal == position { 0.0 } else { (goal - position - brakes.course.last.residue) / period };
            // None jumps ahead of the others to its goal.
            let is_caught_up = is_caught_up && (are_all_there || intent.backlog(joint) == 0.0);
            let there = (is_caught_up || direct == 0.0).then(|| brakes.moving(direct, Some(goal), hold)).flatten();
            intent.wanted = there.unwrap_or_else(|| {
                // A joint at rest never sets off away from its goal, though the goal may be on its way here.
                let aimed = if last == 0.0 && aimed * direct <= 0.0 { 0.0 } else { aimed };
                // Those that speed up do so together. One that must slow down cannot wait for them.
                let speeds_up = !is_caught_up && aimed * last >= 0.0 && aimed.abs() > last.abs();
                let aimed = brakes.reachable(if speeds_up { last + gain * (aimed - last) } else { aimed });
                brakes
                    .moving(aimed, None, hold)
                    .unwrap_or_else(|| brakes.stopping_at(brakes.stop_after(aimed, hold), hold))
            });
            intent.aim(joint, period, max(hold, (intent.lead / period).abs() / joint.acceleration) + arm.clock.ramp);
        } else {
            let is_there = rate * period >= 1.0 - 1e-6 || intent.kept.abs() <= 2.0 * f32::EPSILON * goal.abs();
            let output = if is_there { goal } else { position + aimed * period };
            let [low, high] = within_limits(joint, joint.reach);
            intent.wanted = Move::to(clamp(clamp(output, min(position, goal), max(position, goal)), low, high));
            intent.wanted_step = intent.wanted.stop - joint.brake.stop;
        }
    }
}

impl Intent {
    /// Sets the steps of a joint that brakes, for a command that would stop within these seconds.
    fn aim(&mut self, joint: &Joint, period: f32, seconds: f32) {
        let [low, high] = joint.range();
        self.way = clamp(self.goal + 0.5 * self.lead / period * seconds, low, high) - joint.brake.stop;
        self.wanted_step = self.wanted.stop - joint.brake.stop;
    }
}

/// Gives the wanted moves of the joints that are not bent one stop, of this hold.
#[inline(never)]
pub fn stop_together(intents: &mut [Intent], arm: Arm, hold: f32) {
    for (index, intent) in intents.iter_mut().enumerate().filter(|(_, intent)| intent.is_bent == 0) {
        if let Some(brakes) = arm.brakes(index) {
            if intent.wanted != brakes.joint.brake {
                intent.wanted.stop = brakes.stop_after(intent.wanted.velocity, hold);
            }
            intent.aim(brakes.joint, arm.clock.period, hold + arm.clock.ramp);
        }
    }
}

/// The limit that kept the wanted moves from the command.
#[inline(never)]
pub fn binding_limit(intents: &[Intent], own: Range<usize>, arm: Arm, model: &Model, command: &[f32]) -> Option<Cause> {
    let (mut tightest, mut cause) = (-1.0, None);
    for index in own {
        let (intent, joint, &command) = (intents.get(index)?, arm.joints.get(index)?, command.get(index)?);
        let (Move { output, velocity, stop }, brakes) = (intent.wanted, arm.brakes(index));
        // A stop that is aimed at a limit ends a little short of it.
        let near = brakes.map_or(0.0, |_| 0.03 * (stop - output).abs() + 4.0 * f32::EPSILON * stop.abs());
        if command > output && stop + near >= joint.limits[1] || command < output && stop - near <= joint.limits[0] {
            return Some(Cause::PositionLimit(index));
        }
        if model.has_servo_model() && leash(&arm, index, model).is_some_and(|leash| !contains(leash, command)) {
            return Some(Cause::Astray(index));
        }
        // The joint that sets the pace is the one with the longest to go.
        let behind = (intent.goal - output).abs();
        let seconds = max(behind / joint.speed, sqrt(2.0 * behind / joint.acceleration));
        if command != output && seconds > tightest {
            tightest = seconds;
            let acceleration = (velocity - joint.last.velocity).abs() / arm.clock.period;
            cause = Some(match brakes.map(|brakes| brakes.course.rates) {
                Some([speed, ..]) if velocity.abs() >= 0.999 * speed => Cause::VelocityLimit(index),
                Some([_, most, jerk]) if jerk.is_finite() && acceleration < 0.9 * most => Cause::JerkLimit(index),
                Some(_) => Cause::AccelerationLimit(index),
                None => Cause::VelocityLimit(index),
            });
        }
    }
    cause
}
