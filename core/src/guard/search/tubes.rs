//! Plans a step whose joints stop together, and whose proof is a tube.
//!
//! A tube is the thicker the faster the arm moves. A contact that it does not fit past gets a *lift*: the height over
//! the resting gap at which the stop is put. The step heads for the point nearest to the command at those heights, and
//! is only shortened where lifting cannot help in time.

use super::Search;
use super::contacts::{END_SLACK, gain};
use super::moves::Arm;
use super::rows::{BENDS, Row, SLOWS, Slope};
use super::slide::progress;
use super::slowing::LEAST_SLACK;
use super::wanted::Intent;
use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{Checked, Clock, Course, Joint, Prover, Refusal, Span, Tables, View, afford, sound};
use crate::math::{clamp, max, min};
use crate::servo::{self, LINES};

/// The tubes that are laid to find the lifts.
const PASSES: usize = 2;
/// Metres that a blocked arm with a servo model rests above its required gap, so that a slide has room to start;
/// but no more than its command lies under that.
const RESTING_ROOM: f32 = 0.0035;
/// The most that a lift is raised to, as a multiple of what a tube at that speed is expected to need.
const HIGHEST: f32 = 1.3;
/// Seconds in which an arm is expected to make up what it is behind.
const CATCHING_UP: f32 = 0.25;
/// What is missing is lifted by this many times.
const CAUTION: f32 = 1.2;
/// The seconds in which a lift over its level is given up, unless it is found to be needed again.
pub const RELAXATION: f32 = 0.03;
/// Metres by which a slide rides higher at the most, for having been slowed.
const MOST_LIFT: f32 = 0.007;
/// The joints that lift do so by no more than they move in these seconds anyway. So a jaw that closes near a table
/// is slowed, and does not raise a hand that is told to stay.
const LIFTING: f32 = 0.04;
/// The share of the resting room that such an arm keeps.
const STILL_ROOM: f32 = 0.5;
/// The share of the most that the joints could gain on a tick, that a lift may ask for.
const EFFORT: f32 = 0.7;

/// The share of a step that is tried where there seems to be room for none.
const TRIAL: f32 = 0.25;

/// Seconds for which a plan is repeated, at the most.
const PLAN_LIFE: f32 = 0.0035;

/// A tube, seen along a row's plane, to first order. Lengths are metres.
#[derive(Clone, Copy)]
pub struct Profile {
    /// The slack of its core, and of the whole.
    pub core: f32,
    pub slack: f32,
}

/// How far a joint may be below and above an output at which it has come to rest.
pub fn uncertainty(joint: &Joint, course: Option<&Course>) -> [f32; 2] {
    let (sag, error) = course.map_or((0.0, 0.0), |course| (course.servo.sag, course.servo.least_error));
    let blur = joint.resolution + error;
    [min(0.0, sag) - joint.error[0] - blur, max(0.0, sag) + joint.error[1] + blur]
}

#[inline(never)]
pub fn profile(row: &Row, slopes: &[Slope], tables: &Tables, span: fn(View) -> Span, budget: &mut Budget) -> Profile {
    // The measured tube holds the commanded one, which only counts if it must keep more.
    let views = [(View::Measured, row.floors[1]), (View::Commanded, row.floors[0])];
    let mut least = Profile { core: f32::INFINITY, slack: f32::INFINITY };
    for (view, floor) in views.into_iter().take(1 + usize::from(row.floors[0] > row.floors[1])) {
        let (mut core, mut lines) = (row.gap - floor - row.curve, [0.0; LINES]);
        let joints = slopes.iter().zip(tables.joints.iter().zip(tables.courses.iter()));
        for (&Slope { gain, .. }, (joint, course)) in joints.filter(|(slope, _)| slope.gain != 0.0) {
            budget.spend(cost::PROFILE_JOINT);
            let tube = course.tube(span(view));
            let [low, high] = tube.core(joint.around(span(view), Some(course)));
            core += min(gain * low, gain * high);

            for (line, [along, taper]) in lines.iter_mut().zip(tube.lines) {
                *line += gain * along - gain.abs() * taper;
            }
        }
        let slack = lines.iter().fold(core, |slack, &line| slack + min(0.0, line));
        least = Profile { core: min(core, least.core), slack: min(slack, least.slack) };
    }
    least
}

impl Search<'_> {
    /// A fast loop that is short of work plans only on every few ticks, and repeats its bent steps in between. Gives
    /// whether this tick does.
    #[inline(always)]
    pub(super) fn repeat_plan(&mut self, period: f32) -> bool {
        let age = if self.stops.are_in_step() { self.plan_age + period } else { f32::INFINITY };
        let binding = self.rows.all().iter().filter(|_| age < PLAN_LIFE).find(|row| row.binds != 0);
        self.plan_age = binding.map_or(0.0, |_| age);
        let Some(row) = binding else { return false };
        (self.obstacle, self.reserve) = (Some(Refusal::TooClose(row.group as usize)), self.reserve / 2);
        for (intent, chosen) in self.intents.iter_mut().zip(self.moves.iter()) {
            intent.step = if chosen.repeated.is_nan() { intent.wanted_step } else { chosen.repeated };
        }
        true
    }

    /// Ends a tick. Its plan may be repeated if it `has_stepped` or ran out of work, and no contact refused it.
    pub(super) fn keep_plan(&mut self, has_stepped: bool, was_dear: bool) {
        if !has_stepped || self.failures > 0 || self.plan_age == 0.0 && !was_dear {
            self.plan_age = f32::INFINITY;
        }
        for (intent, chosen) in self.intents.iter().zip(self.moves.iter_mut()) {
            chosen.repeated = if intent.is_wanted() { f32::NAN } else { intent.step };
        }
    }

    #[inline(never)]
    pub(super) fn plan_tube(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
        let (mut is_short, mut may_lift) = (true, !self.only_slows);
        sound(self.find_levels(prover, budget))?;
        for pass in 0..if self.only_slows { 1 } else { PASSES } {
            afford(budget, cost::PLAN)?;
            self.is_straight = self.only_slows || self.rows.all().iter().all(|row| !row.is_lifted());
            if !self.is_straight {
                may_lift = sound(self.head_for_lifts(prover, true, budget))?;
                if !may_lift {
                    sound(self.head_for_lifts(prover, false, budget))?;
                }
            }
            self.propose(prover, budget)?;
            let is_last = !may_lift || pass + 1 == PASSES || budget.left() < self.reserve;
            is_short = self.find_lifts(prover, budget);
            if !is_short || is_last && !self.is_straight {
                break;
            }
        }
        if is_short {
            afford(budget, 0)?;
            self.shorten(prover.tables(), 1.0, budget);
        }
        if self.is_straight {
            self.intents.iter_mut().for_each(Intent::go_straight);
        }
        self.is_at_nearest = self.intents.iter().all(|intent| intent.step == 0.0);
        self.blame_tightest();
        Ok(())
    }

    /// Works out the height that each row needs for the speed that the arm is after. That of its present tube would not
    /// do, since lifting thickens a tube.
    #[inline(never)]
    fn find_levels(&mut self, prover: &Prover, budget: &mut Budget) -> Option<()> {
        let (Tables { joints, geometry, .. }, &Clock { period, window, .. }) = (prover.tables(), prover.clock());
        let speed = |(intent, joint): (&Intent, &Joint)| {
            let left = if intent.is_sliding() { intent.left.abs() } else { intent.way.abs() };
            min(joint.speed, max(min(left, intent.lead.abs()) / period, left / CATCHING_UP))
        };
        let gains = if geometry.model.has_servo_model() { 2 * joints.len() } else { 2 };
        budget.spend(joints.len() * (cost::PLAN_JOINT + cost::FORECAST_GAIN * gains));
        self.rows.each().for_each(|(row, _)| row.level = 0.0);
        for index in 0..joints.len() {
            let mut speeds = self.intents.iter().zip(joints.iter()).map(speed);
            let thickness = match geometry.model.response() {
                Some(it) => {
                    let halting = speeds.map(|speed| it.activity(it.halting() * speed));
                    servo::error(&geometry.model, index, halting)?
                        - prover.tables().courses.get(index)?.servo.least_error
                }
                None => 0.5 * (window + period) * speeds.nth(index)?,
            };
            for (row, slopes) in self.rows.each() {
                row.level += slopes.get(index)?.gain.abs() * thickness;
            }
        }
        for (row, slopes) in self.rows.each() {
            let (mut paced, mut whole, mut reach) = (0.0, f32::MIN_POSITIVE, 0.0);
            for (slope, joint) in slopes.iter().zip(self.intents.iter().zip(joints.iter())) {
                let part = slope.gain * slope.gain * slope.gain.abs();
                (paced, whole, reach) = (paced + part * speed(joint), whole + part, reach + slope.gain.abs());
            }
            budget.spend(cost::PLAN_JOINT * slopes.len());
            row.most_lift = LIFTING * reach * paced / whole;
            row.level =
                min(row.most_lift, row.level + clamp(row.curve, 0.0, row.level) + min(self.lift, 3.0 * row.level));
        }
        Some(())
    }

    /// Sets the steps for the rows' lifts, or for as much of them as raises no stop. Gives whether the steps will do:
    /// under a constant command, they must bring the arm nearer to it.
    #[inline(never)]
    fn head_for_lifts(&mut self, prover: &Prover, may_lift: bool, budget: &mut Budget) -> Option<bool> {
        let (arm, resting) = (Arm::of(prover), self.resting_room(prover.tables()));
        let hold = arm.shared_hold(arm.joints.iter().map(|joint| joint.last.velocity));
        for (row, slopes) in self.rows.each() {
            budget.spend(cost::ROW + cost::ROW_JOINT * slopes.len());
            let depth = -(row.end + gain(slopes, self.intents, |intent| intent.way));
            // Under a constant command, an arm that is lower than its resting room is not pushed up to it.
            let highest = if self.is_command_moving { row.most_lift + STILL_ROOM * resting } else { row.end };
            let room = clamp(min(depth, highest), END_SLACK, resting);
            row.lifted = if row.is_lifted() {
                max(room, max(row.lift, row.level)) + row.sink - row.end
            } else {
                min(0.0, room - row.end)
            };
            (row.demand, row.is_active) = (if may_lift { row.lifted } else { min(0.0, row.lifted) }, 0);
        }
        self.head_for_nearest(arm, hold, budget)?;
        if budget.is_spent() {
            return Some(true);
        }
        self.intents.iter_mut().for_each(|intent| intent.kept = intent.step);
        for effort in [EFFORT, 0.3 * EFFORT, 0.0].into_iter().filter(|&effort| may_lift || effort == 0.0) {
            for (row, slopes) in self.rows.each() {
                budget.spend(cost::ROW + cost::ROW_JOINT * slopes.len());
                let most = slopes
                    .iter()
                    .zip(self.intents.iter())
                    .map(|(slope, intent)| max(slope.gain * intent.window[0], slope.gain * intent.window[1]));
                row.demand = min(row.lifted, effort * most.sum::<f32>());
            }
            self.blend(0.0);
            if self.project_within_windows(budget)? || budget.is_spent() {
                break;
            }
        }
        self.rows.each().for_each(|(row, _)| row.binds = row.binds.max(BENDS * row.is_active));
        Some(self.is_command_moving || budget.is_spent() || progress(self.intents) > 0.0)
    }

    fn resting_room(&self, tables: &Tables) -> f32 {
        match self.is_way_clear {
            Some(true) => END_SLACK,
            _ if tables.geometry.model.has_servo_model() => RESTING_ROOM,
            _ => 0.4 * RESTING_ROOM,
        }
    }

    /// The resting room is for a way that is blocked, and a way that curves past a contact only seems so to first order. So
    /// once the arm `is_held` and at rest, the way is measured.
    #[inline(never)]
    pub(super) fn doubt_resting_room(&mut self, prover: &mut Prover, is_held: bool, budget: &mut Budget) {
        if !(is_held && self.stops.are_in_step() && Arm::of(prover).part(self.own()).is_at_rest()) {
            self.is_way_clear = self.is_way_clear.filter(|&is_clear| is_clear);
        } else if self.is_way_clear.is_none() && self.obstacle.is_some() && budget.left() > self.reserve / 2 {
            self.is_way_clear = self.measure_way(prover, budget).ok();
            self.is_at_nearest &= self.is_way_clear == Some(false);
        }
    }

    /// Whether each contact that bends the step is clear where its row has it as deep as the arm is now high.
    fn measure_way(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<bool> {
        for close in 0..prover.close_pairs().len() {
            let Some(index) = self.rows.find(sound(prover.close_pairs().get(close))?.cached) else { continue };
            let (&mut Row { end, binds, .. }, slopes) = sound(self.rows.get(index))?;
            let closing = -gain(slopes, self.intents, |intent| intent.way);
            if binds == 0 || closing <= 0.0 {
                continue;
            }
            let share = clamp(2.0 * end / closing, 0.0, 1.0);
            self.intents.iter_mut().for_each(|intent| intent.kept = share * intent.way);
            let here = self.bound_at_rest(prover, close, |_, joint| joint.position(), f32::INFINITY, budget)?;
            let there =
                self.bound_at_rest(prover, close, |it, joint| joint.position() + it.kept, f32::INFINITY, budget)?;
            if end + (there - here) < END_SLACK {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Raises the lifts of the rows that the proposed tube does not fit past, and lowers the others. Gives whether there
    /// are any of the first kind.
    #[inline(never)]
    pub(super) fn find_lifts(&mut self, prover: &Prover, budget: &mut Budget) -> bool {
        let mut is_short = false;
        for (row, slopes) in self.rows.each() {
            let Profile { core, slack } = profile(row, slopes, prover.tables(), Span::Proposed, budget);
            let height = row.end + gain(slopes, self.intents, |intent| intent.step);
            // No lift can raise the core, which is where the arm already is.
            let missing = min(LEAST_SLACK + 0.05 * row.level, core - 0.5 * max(0.0, core)) - slack;
            let highest = max(min(row.end, row.most_lift + STILL_ROOM * RESTING_ROOM), HIGHEST * row.level);
            if slack < min(LEAST_SLACK, 0.5 * core) || height < 0.0 && height < row.end {
                (row.lift, row.binds, is_short) = (min(highest, height + CAUTION * max(0.0, missing)), BENDS, true);
            } else if row.is_lifted() {
                row.lift = min(row.lift, min(height, highest));
            }
        }
        is_short
    }

    /// Shortens the step to this share of what the rows have room for, going by the standing tube and the proposed one.
    /// Gives whether that changed it.
    #[inline(never)]
    pub(super) fn shorten(&mut self, tables: &Tables, caution: f32, budget: &mut Budget) -> bool {
        let mut least = 1.0;
        self.intents.iter_mut().for_each(|intent| intent.role = 0);
        for (row, slopes) in self.rows.each() {
            let after = profile(row, slopes, tables, Span::Proposed, budget).slack;
            if after < LEAST_SLACK {
                row.room = max(row.room, profile(row, slopes, tables, Span::Standing, budget).slack);
            }
            if after < min(LEAST_SLACK, row.room) || after < 0.0 {
                self.lift = clamp(self.lift - 2.0 * after, self.lift, MOST_LIFT);
                let opens = |amount: fn(&Intent) -> f32| gain(slopes, self.intents, amount) > 0.0;
                let is_way_out = row.room < 2.0 * LEAST_SLACK && opens(|it| it.step) && opens(|it| it.way);
                let share = match (is_way_out, row.room > 0.0) {
                    (false, true) => caution * (row.room - LEAST_SLACK) / (row.room - after),
                    (false, false) => 0.0,
                    (true, true) if self.failures > 0 => 0.5 * caution * row.room / (row.room - after),
                    // With no room, the first order is too rough to refuse a way out. The proof is asked.
                    (true, _) => TRIAL * self.step_scale,
                };
                (least, row.binds) = (clamp(share, 0.0, least), row.binds.max(SLOWS));
                self.intents
                    .iter_mut()
                    .zip(slopes)
                    .for_each(|(intent, slope)| intent.role |= u8::from(slope.gain != 0.0));
            }
        }
        // The joints that are slowed for one contact may be those that keep the others off another.
        let slowed = |intent: &Intent| intent.step * if intent.role == 0 { 1.0 } else { least };
        let presses = |(row, slopes): (&mut Row, &mut [Slope])| {
            gain(slopes, self.intents, slowed)
                < min(-row.end, least * gain(slopes, self.intents, |it| it.step) - LEAST_SLACK)
        };
        let is_whole = self.only_slows || self.failures > 1 || least < 1.0 && self.rows.each().any(presses);
        for intent in self.intents.iter_mut().filter(|intent| least < 1.0 && (is_whole || intent.role != 0)) {
            intent.slow_to(least * intent.step);
        }
        least < 1.0
    }

    /// Takes in what the proof of a contact gave, beside the first order. A proof that passes may not have tried hard.
    #[inline(never)]
    pub(super) fn learn_curve(&mut self, tables: &Tables, cached: u32, over_box: f32, budget: &mut Budget) {
        if over_box >= 0.0 && self.rows.all().iter().all(|row| row.cached != cached || row.curve < 0.1 * over_box) {
            return;
        }
        let mut expected = f32::INFINITY;
        for (row, slopes) in self.rows.each().filter(|(row, _)| row.cached == cached) {
            expected = min(expected, profile(row, slopes, tables, Span::Proposed, budget).slack);
        }
        let more = clamp(expected - over_box, -1.0, if over_box < 0.0 { 1.0 } else { 0.0 });
        self.rows.each().filter(|(row, _)| row.cached == cached).for_each(|(row, _)| row.curve += more);
    }

    /// Changes a step whose tube a contact has refused: by lifting at first, and then by shortening it.
    #[inline(never)]
    pub(super) fn give_tube_way(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
        if self.failures <= 1 && !self.only_slows && self.plan_age == 0.0 && budget.left() > self.reserve / 2 {
            self.find_lifts(prover, budget);
            return self.plan(prover, budget);
        }
        afford(budget, 0)?;
        if !self.shorten(prover.tables(), if self.failures > 2 { 0.4 } else { 0.8 }, budget) {
            self.intents.iter_mut().for_each(|intent| intent.slow_to(0.5 * intent.step));
        }

        Ok(())
    }
}
