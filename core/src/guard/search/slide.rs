//! Plans a step: the wanted one if the contacts let it pass, and else a slide along them.
//!
//! A slide heads for the point nearest to the command that keeps every contact. Its box takes each joint at its worse
//! end, so it needs room, and lifts off the contact to make that. Under a constant command the lift is paid for out of
//! the slide's progress. So every step brings the arm nearer to the command, and it comes to rest.

use super::Search;
use super::contacts::{END_SLACK, gain};
use super::moves::Arm;

use super::rows::BENDS;
use super::slowing::{LEAST_SLACK, SHORTEST, allowed, cost_of};
use super::wanted::{self, Intent, LEAST_LIVELY_DAMPING};
use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{Checked, Joint, Prover, Refusal, afford, sound};
use crate::math::{clamp, max, min};

/// A step that only its box holds back stays on the straight way, if there is room for this share of it.
const STRAIGHT_SHARE: f32 = 0.5;
/// Metres of slack that a command must leave to be reached.
const ARRIVAL_SLACK: f32 = 0.7 * END_SLACK;
/// A slide under this share of the way to the command is none.
const DEADBAND: f32 = 4e-4;
/// How a joint's damping changes when its slide reverses and when it does not, and its least value.
const DAMPING_FALL: f32 = 0.7;
const DAMPING_RISE: f32 = 1.1;
const LEAST_DAMPING: f32 = 0.05;
/// The room that a slide makes for itself: a multiple of what its box needs, and metres at the most.
const ROOM: f32 = 1.3;
const MOST_ROOM: f32 = 0.006;
/// A slide makes room for at most this multiple of the speed that it has room for.
const SPEED_UP: f32 = 4.0;
/// A row is cramped if it has room for under this share of a step.
const CRAMPED: f32 = 0.2;
/// A step lifts by at most these shares of what its box needs, and of the most that a step so long could gain.
const STEEPEST: [f32; 2] = [2.0, 0.3];
/// A slide that makes under this share of the progress of giving up its room is over.
const NO_SLIDE: f32 = 0.002;
/// The share of a slide's progress, and of its length, that its lift may cost.
const LIFT_COST: f32 = 0.6;

/// Half of what the steps take off the squared distance to the command.
#[inline(never)]
pub fn progress(intents: &[Intent]) -> f32 {
    let along = |of: fn(&Intent) -> f32| intents.iter().map(|it| it.sideways * of(it) / it.mobility).sum::<f32>();
    let (way, step) = (along(|it| it.way), along(|it| it.step));
    let by_joints = intents.iter().map(|it| it.step * (it.way - 0.5 * it.step) / (it.mobility * it.mobility));
    let taken = intents.iter().map(|it| it.sideways * it.sideways).sum::<f32>();
    by_joints.sum::<f32>() + (2.0 - taken) / ((1.0 - taken) * (1.0 - taken)) * step * (way - 0.5 * step)
}

impl Search<'_> {
    /// Sets every joint's step.
    #[inline(always)]
    pub(super) fn plan(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
        let scale = self.step_scale;
        self.is_straight = true;
        self.intents.iter_mut().for_each(|intent| (intent.step, intent.is_held) = (scale * intent.wanted_step, 0));
        match (self.rows.all().is_empty(), self.stops.are_in_step()) {
            (true, _) => Ok(()),
            (false, true) => self.plan_tube(prover, budget),
            (false, false) => self.plan_along_contacts(prover, budget),
        }
    }

    #[inline(never)]
    fn plan_along_contacts(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
        let (mut opens, mut is_sliding, mut share, mut cramped) = (true, false, 1.0, (0, 0.0, 0.0));
        afford(budget, cost::PLAN + cost::PLAN_JOINT * self.intents.len())?;
        for (intent, joint) in self.intents.iter_mut().zip(prover.tables().joints.iter()) {
            intent.covered = [min(0.0, joint.sent[0] - joint.brake.stop), max(0.0, joint.sent[1] - joint.brake.stop)];
        }
        if !prover.tables().courses.is_empty() {
            self.line_up(prover, budget)?;
        }
        for (row, slopes) in self.rows.each() {
            (row.demand, row.is_active) = (min(0.0, END_SLACK - row.end), 0);
            if opens {
                budget.spend(cost::ROW + cost::ROW_JOINT * slopes.len());
                let (by_step, by_way) =
                    (gain(slopes, self.intents, |it| it.step), gain(slopes, self.intents, |it| it.way));
                // A command that leaves less slack than a blocked arm rests with is still reached.
                let arrives = row.end + min(by_step, by_way) >= max(ARRIVAL_SLACK, row.reserve);
                opens = arrives || by_step >= row.demand - 1e-8;
                // A slide goes on for as long as the command lies beyond its contact.
                is_sliding |= opens && row.was_binding == BENDS && by_way < row.demand - END_SLACK;
                if opens && !is_sliding {
                    let own = allowed(row.room, row.reserve) / cost_of(slopes, self.intents, budget);
                    (share, cramped) =
                        if own < share { (own, (row.cached, row.headroom, row.end)) } else { (share, cramped) };
                }
            }
        }
        let keeps_to_its_way = opens && !is_sliding && share >= STRAIGHT_SHARE;
        if keeps_to_its_way && share >= 1.0 {
            self.intents.iter_mut().for_each(Intent::go_straight);
            return Ok(());
        }
        self.is_straight = self.only_slows || opens && (self.must_go_straight(prover, budget)? || keeps_to_its_way);
        let (cached, room, end) = cramped;
        // An arm that only slows leaves its line if there is no room at all to follow that.
        if share < STRAIGHT_SHARE && if self.only_slows { opens && end < LEAST_SLACK } else { self.is_level() } {
            sound(self.let_openers_lead(cached, [share, room], budget))?;
        }
        let arm = Arm::of(prover);
        let (joints, period) = (arm.joints, arm.clock.period);
        if !self.is_straight {
            let is_blocked = sound(self.head_for_nearest(arm, arm.least_hold(), budget))?;
            self.is_at_nearest = self.intents.iter().all(|intent| intent.step == 0.0);
            if !self.is_at_nearest {
                afford(budget, cost::PLAN)?;
                let ticks = 1.0 + prover.tables().geometry.model.lag() / period;
                sound(self.make_room(ticks, if is_blocked { self.lift } else { 0.0 }, budget))?;
                sound(self.let_helpers_lead(budget))?;
                self.fit_speeds(joints, period);
            }
        }
        if !self.is_at_nearest {
            self.slow(1.0, budget)?;
        }
        self.blame_tightest();
        Ok(())
    }

    /// Names the contact that has changed the step, if one has.
    pub(super) fn blame_tightest(&mut self) {
        if self.intents.iter().any(|intent| intent.step != self.step_scale * intent.wanted_step) {
            let binding = self.rows.all().iter().filter(|row| row.binds | row.is_active != 0);
            let tightest = binding.reduce(|a, b| if b.room < a.room { b } else { a });
            self.obstacle = tightest.map(|row| Refusal::TooClose(row.group as usize)).or(self.obstacle);
        }
    }

    /// Drops a bent step that is too short to count, or that does not bring the arm nearer to a constant command.
    #[inline(never)]
    pub(super) fn drop_idle_step(&mut self) {
        let bent = self.intents.iter().filter(|intent| !intent.is_wanted());
        let longest = bent.fold(0.0, |longest, intent| max(longest, intent.step.abs()));
        // Nearer by the links can be farther by the joints. A slide that would be goes on with every joint alike.
        let left = self.intents.iter().map(|it| it.distance(it.way - it.step)).sum::<f32>();
        let strays = left > self.farthest && !self.is_command_moving;
        if strays && self.is_weighed {
            self.intents.iter_mut().for_each(|intent| (intent.mobility, intent.sideways) = (1.0, 0.0));
            self.is_weighed = false;
            self.is_at_nearest = false;
        }
        if longest < SHORTEST || strays || !self.is_command_moving && progress(self.intents) <= 0.0 {
            self.intents.iter_mut().filter(|intent| !intent.is_wanted()).for_each(|intent| intent.step = 0.0);
        }
    }

    /// Sets the steps of the joints that a contact bends toward the nearest point, and the others' to their wanted ones.
    /// Gives whether any is bent.
    #[inline(never)]
    pub(super) fn head_for_nearest(&mut self, arm: Arm, hold: f32, budget: &mut Budget) -> Option<bool> {
        let (joints, period) = (arm.joints, arm.clock.period);
        budget.spend(cost::SLIDE_JOINT * joints.len());

        for (intent, joint) in self.intents.iter_mut().zip(joints) {
            intent.damping = if self.stops.are_in_step() && self.is_command_moving { 1.0 } else { intent.damping };
            (intent.step, intent.is_bent) = (intent.damping * intent.damping * intent.way, 0);
            intent.window =
                joint.range().map(|limit| if intent.is_pinned(joint) { 0.0 } else { limit - joint.brake.stop });
        }
        self.project(budget)?;
        let mut is_blocked = false;
        for (row, slopes) in self.rows.each().filter(|(row, _)| row.is_active != 0) {
            (is_blocked, row.binds) = (true, BENDS);
            self.intents
                .iter_mut()
                .zip(slopes)
                .for_each(|(intent, slope)| intent.is_bent |= u8::from(slope.gain != 0.0 || intent.sideways != 0.0));
        }
        if self.intents.iter().any(|intent| intent.is_bent == 0 && intent.wanted_step != intent.way) {
            let unbent = self.intents.iter().take(arm.courses.len()).filter(|intent| intent.is_bent == 0).count();
            budget.spend(cost::PACE_JOINT * joints.len() + cost::PACE_COURSE * unbent);
            let (own, range) = (arm.part(self.own()), self.own());
            let intents = self.intents.get_mut(range)?;
            wanted::pace(intents, own);
            if self.stops.are_in_step() {
                wanted::stop_together(intents, own, hold);
            }
        }
        let (mut share, mut longest_way, mut longest_step) = (1.0, 0.0, 0.0);
        for (intent, joint) in self.intents.iter().zip(joints).filter(|(intent, _)| intent.is_bent != 0) {
            // A stop moves on faster than its joint while that speeds up.
            let lead = if self.stops.are_in_step() && joint.brakes() { 2.0 } else { 1.0 };
            share = min(lead * joint.speed * period / intent.step.abs(), share);
            (longest_way, longest_step) = (max(longest_way, intent.way.abs()), max(longest_step, intent.step.abs()));
        }
        let share = if longest_step <= max(SHORTEST, DEADBAND * longest_way) { 0.0 } else { share };
        // Joints that stop together are damped together, which keeps a contact from drifting sideways.
        let turning = |intent: &Intent| if intent.is_bent == 0 { 0.0 } else { intent.step * intent.slide };
        let all_turn = self.stops.are_in_step().then(|| self.intents.iter().map(turning).sum::<f32>() < 0.0);
        let least_damping = if self.is_command_moving { LEAST_LIVELY_DAMPING } else { LEAST_DAMPING };
        for (index, (intent, joint)) in self.intents.iter_mut().zip(joints).enumerate() {
            intent.left = intent.step;
            let slide = if intent.is_bent == 0 { 0.0 } else { share * intent.step };
            if share > 0.0 || intent.is_bent == 0 || self.is_command_moving {
                let factor = if all_turn.unwrap_or(slide * intent.slide < 0.0) { DAMPING_FALL } else { DAMPING_RISE };
                intent.damping = clamp(factor * intent.damping, least_damping, 1.0);
            }
            (intent.slide, intent.step) =
                (slide, self.step_scale * if intent.is_bent == 0 { intent.wanted_step } else { slide });
            // A joint that can stop dead is kept to its speed afterwards, along with the others.
            if (joint.brakes() || self.stops.are_in_step()) && !intent.is_pinned(joint) {
                budget.spend(cost::PACE_JOINT);
                intent.window = arm.window(index, hold)?;
            }
        }
        Some(is_blocked)
    }

    /// Holds on to the room that the steps need for so many `ticks`, or at least `lift`, and lifts for what is missing.
    #[inline(never)]
    fn make_room(&mut self, ticks: f32, lift: f32, budget: &mut Budget) -> Option<()> {
        self.project_within_windows(budget)?;
        // The share of the step that there is room for. Until the lifts are known, `lifted` is what each row needs.
        let (mut share, mut tightest) = (1.0, 0);
        for (index, (row, slopes)) in self.rows.each().enumerate() {
            let (whole, gain) =
                (cost_of(slopes, self.intents, budget), gain(slopes, self.intents, |intent| intent.step));
            row.lifted = if whole == 0.0 { -1.0 } else { max(0.0, whole + min(0.0, gain)) };
            let own = allowed(row.room, row.reserve) / whole;
            (share, tightest) = if own < share { (own, index) } else { (share, tightest) };
        }
        self.tightest = (share, tightest);
        let (share, mut lifts) = (max(share, 1e-3), false);
        let longest = self.intents.iter().fold(0.0, |longest, intent| max(longest, intent.step.abs()));
        for (row, slopes) in self.rows.each() {
            budget.spend(2 * cost::ROW);
            let is_idle = row.lifted < 0.0 && row.sink == 0.0 && lift < END_SLACK;
            let (need, soon) = (max(0.0, row.lifted), max(0.0, row.lifted) * min(1.0, SPEED_UP * share));
            let wanted = min(MOST_ROOM, ROOM * max(row.headroom - row.room + soon, soon * ticks));
            let steepest = STEEPEST[1] * longest * slopes.iter().map(|slope| slope.gain.abs()).sum::<f32>();
            let for_room = min(min(STEEPEST[0] * need, steepest), (2.0 * row.reserve + wanted - row.headroom) / share);
            let for_levers = if lift > 0.0 { min(0.2 * lift, lift - row.headroom) } else { f32::NEG_INFINITY };
            let for_end = min(END_SLACK, END_SLACK - row.end) + row.sink;
            row.lifted = if is_idle { row.demand } else { max(for_end, max(for_room, for_levers)) };
            (row.demand, lifts) = (min(0.0, row.lifted), lifts || row.lifted > 0.0);
        }
        let mut level = f32::INFINITY;
        if !(self.is_command_moving && lifts) {
            self.intents.iter_mut().for_each(|intent| intent.kept = intent.step);
            let (whole, is_met) = (progress(self.intents), self.project_within_windows(budget)?);
            level = progress(self.intents);
            if !(self.is_command_moving || is_met && level > NO_SLIDE * whole) {
                self.blend(0.0);
                return Some(());
            }
        }
        if lifts && !budget.is_spent() { self.lift(level, budget) } else { Some(()) }
    }

    /// Lifts by as much of what the rows want as can be had, and as the `level` progress pays for. Where they
    /// cannot all be had, the tightest goes first.
    #[inline(always)]
    fn lift(&mut self, level: f32, budget: &mut Budget) -> Option<()> {
        self.intents.iter_mut().for_each(|intent| intent.kept = intent.step);
        for [own, others] in [[1.0, 1.0], [0.5, 0.0], [0.1, 0.0]] {
            for (index, (row, _)) in self.rows.each().enumerate() {
                row.demand = min(row.lifted, row.lifted * if index == self.tightest.1 { own } else { others });
            }
            if self.project_within_windows(budget)? {
                budget.spend(cost::PLAN_JOINT * self.intents.len());
                let (lost, length) = self.intents.iter().fold((0.0, 0.0), |(lost, length), intent| {
                    (lost + intent.kept * (intent.kept - intent.step), length + intent.kept * intent.kept)
                });
                let afforded =
                    |whole: f32, cost: f32| if cost > 0.0 { clamp(LIFT_COST * whole / cost, 0.0, 1.0) } else { 1.0 };
                let share = if self.is_command_moving { 1.0 } else { afforded(level, level - progress(self.intents)) };
                self.blend(min(share, afforded(length, lost)));
                return Some(());
            }
            self.blend(0.0);
            if budget.left() < self.reserve {
                break;
            }
        }
        Some(())
    }

    /// Where a row has room for little of the step, bounds the joints that cost it most, and projects again. The others
    /// then go ahead as far as every row lets them, and make room.
    #[inline(never)]
    fn let_helpers_lead(&mut self, budget: &mut Budget) -> Option<()> {
        let (share, tightest) = self.tightest;
        if share > CRAMPED || budget.left() < self.reserve {
            return Some(());
        }
        budget.spend(cost::PLAN + 2 * cost::PLAN_JOINT * self.intents.len());
        let (before, (row, slopes)) = (progress(self.intents), self.rows.get(tightest)?);
        let costly = slopes.iter().zip(self.intents.iter()).filter(|(slope, intent)| intent.cost(slope) > 0.0).count();
        let each = allowed(row.room, row.reserve) / costly.max(1) as f32;
        for (slope, intent) in slopes.iter().zip(self.intents.iter_mut()) {
            let loss = |sign: f32| max(0.0, -sign * slope.gain) + max(0.0, sign * slope.looseness);
            let [down, up] = [-1.0, 1.0].map(|sign| if loss(sign) > 0.0 { each / loss(sign) } else { f32::INFINITY });
            intent.window =
                [max(intent.covered[0] - down, intent.window[0]), min(intent.covered[1] + up, intent.window[1])];
            intent.kept = intent.step;
        }
        self.rows.each().for_each(|(row, _)| row.demand = min(0.0, row.lifted));
        if !(self.project_within_windows(budget)? && progress(self.intents) > 2.0 * share * max(0.0, before)) {
            self.blend(0.0);
        }
        Some(())
    }

    /// Keeps this share of what the steps have changed by since they were `kept`.
    #[inline(never)]
    pub(super) fn blend(&mut self, share: f32) {
        for intent in self.intents.iter_mut().filter(|_| share < 1.0) {
            intent.step = intent.kept + share * (intent.step - intent.kept);
        }
    }

    #[inline(never)]
    pub(super) fn project_within_windows(&mut self, budget: &mut Budget) -> Option<bool> {
        let is_met = self.project(budget)?;
        budget.spend(cost::ROW_JOINT * self.intents.len());
        for intent in self.intents.iter_mut().filter(|intent| !intent.is_wanted()) {
            intent.step = clamp(intent.step, intent.window[0], intent.window[1]);
        }
        Some(is_met)
    }

    /// Slows the bent steps together until each is within its joint's speed.
    fn fit_speeds(&mut self, joints: &[Joint], period: f32) {
        let bent = self.intents.iter().zip(joints).filter(|(intent, joint)| !intent.is_wanted() && !joint.brakes());
        let share = bent.fold(1.0, |share, (intent, joint)| min(joint.speed * period / intent.step.abs(), share));
        self.intents
            .iter_mut()
            .filter(|intent| share < 1.0 && !intent.is_wanted())
            .for_each(|intent| intent.step *= share);
    }
}
