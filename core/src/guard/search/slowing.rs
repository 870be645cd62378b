//! Shortens a step until its box fits, and sees to it that steps never use up the last of a slack.
//!
//! All the joints that cost any contact slow by one share. That keeps the step's direction, so that slowing for one
//! contact never presses into another. Joints that are not to blame keep their steps.

use super::Search;
use super::contacts::gain;

use super::rows::{SLOWS, Slope};
use super::tubes::uncertainty;
use super::wanted::Intent;
use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{
    ALLOWANCE, Amount, Checked, ClosePair, Encounter, Joint, Path, Prover, Refusal, Slack, Span, Tables, afford, sound,
};
use crate::math::{clamp, max, min};

/// Metres of slack that a box may only use if the step does not end there. With none left, only a perfect step could be
/// proven, and the arm might never get out.
pub const LEAST_SLACK: f32 = 0.25 * ALLOWANCE;
/// Radians or metres. A step that has been slowed to less is none.
pub const SHORTEST: f32 = 2e-6;
/// Metres by which two measures of one gap may differ.
const NOISE: f32 = 2e-7;
/// The share of a contact's allowance that joints may use up among them and still count as blameless.
const BLAMELESS: f32 = 0.25;
/// What is learnt of a certificate's looseness is taken this many times.
const CAUTION: f32 = 1.15;
/// The share of a guessed room that one proof can show not to be there.
const MOST_OVERRATED: f32 = 0.9;
/// Where a step lands, the plane may be another, which loses more over the resolution: by this share of what the levers
/// say, and these metres at the most.
const PLANE_JUMP: f32 = 0.25;
const MOST_JUMP: f32 = 0.002;
/// The least share of a step that is tried again, where no joint is known to be at fault.
const LEAST_SHARE: f32 = 0.2;
/// A slack is spent once it is down to this multiple of its reserve.
const SPENT: f32 = 1.25;
/// After this many failures on one tick, the joints between two pieces that fail are not steered.
const MOST_FAILURES: usize = 3;

// A joint's role when a step is slowed.
const UNCONCERNED: u8 = 0;
const OPENS: u8 = 1;
const TO_BLAME: u8 = 2;

/// A slack before and after a step that wears it down, and what should be left of it, in metres.
#[derive(Clone, Copy)]
struct Wear {
    before: f32,
    after: f32,
    reserve: f32,
}

impl Wear {
    /// `None` if the slack keeps its reserve, or loses nothing.
    #[inline(never)]
    fn of(before: f32, after: f32, reserve: f32) -> Option<Self> {
        // Noise may not wear a slack down to nothing. Once a stop has done that, it is no reason to hold the arm.
        let least = if before < 0.4 * reserve - NOISE { 0.0 } else { 0.4 * reserve };
        let lasts = after >= reserve || after > before || after >= max(before - NOISE, least);
        (!lasts).then_some(Self { before, after, reserve })
    }
}

/// What a step may take off the slack of a standing box.
#[inline(never)]
pub fn allowed(room: f32, reserve: f32) -> f32 {
    max(0.0, max(room - reserve, 0.5 * room))
}

impl Intent {
    /// What the step adds to the joint's box costs a gap with this slope, to first order.
    #[inline(always)]
    fn harm(&self, slope: &Slope) -> f32 {
        max(0.0, slope.gain * (if slope.gain > 0.0 { self.covered[0] } else { self.covered[1] } - self.step))
    }

    #[inline(always)]
    pub fn cost(&self, slope: &Slope) -> f32 {
        self.harm(slope) + max(0.0, slope.looseness * self.step)
    }

    pub fn slow_to(&mut self, step: f32) {
        self.step = if step.abs() < SHORTEST && step != self.step { 0.0 } else { step };
    }
}

/// What the step is expected to take off a row's bound.
#[inline(never)]
pub fn cost_of(slopes: &[Slope], intents: &[Intent], budget: &mut Budget) -> f32 {
    budget.spend(cost::ROW + cost::SLOW_JOINT * slopes.len());
    // A room is divided by it, so it must not be a negative zero.
    slopes.iter().zip(intents).map(|(slope, intent)| intent.cost(slope)).sum::<f32>().abs()
}

impl Search<'_> {
    /// Fits the box in this share of what every row allows, to first order. Gives whether that changed the step.
    #[inline(never)]
    pub(super) fn slow(&mut self, caution: f32, budget: &mut Budget) -> Checked<bool> {
        let (mut least, is_level) = (1.0, self.only_slows || self.is_level());
        afford(budget, cost::ROW_JOINT * self.intents.len())?;
        self.intents.iter_mut().for_each(|intent| intent.role = UNCONCERNED);
        for (row, slopes) in self.rows.each() {
            budget.spend(cost::ROW + 2 * cost::SLOW_JOINT * slopes.len());
            let allowed = caution * allowed(row.room, row.reserve);
            let (slight, mut kept, mut cut) = (BLAMELESS * allowed / slopes.len() as f32, 0.0, 0.0);
            for (slope, intent) in slopes.iter().zip(self.intents.iter_mut()) {
                let cost = intent.cost(slope);
                if cost > slight {
                    (cut, intent.role) = (cut + cost, TO_BLAME);
                } else {
                    (kept, intent.role) =
                        (kept + cost, intent.role.max(OPENS * u8::from(slope.gain * intent.step > 0.0)));
                }
            }
            if cut + kept > allowed {
                (least, row.binds) = (min((allowed - kept) / cut, least), row.binds.max(SLOWS));
            }
        }
        if least < 1.0 {
            budget.spend(cost::PLAN_JOINT * self.intents.len());
            for intent in self.intents.iter_mut().filter(|intent| is_level || intent.role != UNCONCERNED) {
                // A joint that opens the gap on its own way to the command goes first, and so makes room for the others.
                let (slowed, own) =
                    (least * intent.step, clamp(intent.way, min(0.0, intent.step), max(0.0, intent.step)));
                intent.slow_to(if intent.role == OPENS && !self.is_straight && own.abs() > slowed.abs() {
                    own
                } else {
                    slowed
                });
            }
        }
        Ok(least < 1.0)
    }

    /// Keeps `share` of the step of each joint on a path whose role is at least `role`.
    #[inline(never)]
    pub(super) fn slow_path(&mut self, tables: &Tables, path: Path, role: u8, share: f32) -> Checked<()> {
        let [first, second] = sound(tables.geometry.tree.sides(path))?;
        for (index, intent) in self.intents.iter_mut().enumerate() {
            // A servo model has every joint shake the others.
            let is_whole =
                self.only_slows || share == 0.0 && role == UNCONCERNED && tables.geometry.model.has_servo_model();
            if is_whole
                || intent.role >= role && first.iter().chain(second).any(|joint| usize::from(joint.joint) == index)
            {
                intent.slow_to(share * intent.step);
                intent.is_held |= u8::from(share == 0.0);
            }
        }
        Ok(())
    }

    pub(super) fn hold_path(&mut self, tables: &Tables, path: Path) -> Checked<()> {
        self.slow_path(tables, path, UNCONCERNED, 0.0)
    }

    /// Whether the proposed step is proven for a close pair, and leaves it slack. If not, the step has been changed.
    #[inline(never)]
    pub(super) fn check(
        &mut self,
        prover: &mut Prover,
        close: usize,
        is_repeated: bool,
        budget: &mut Budget,
    ) -> Checked<bool> {
        // One that had failed would have changed the step.
        if is_repeated && sound(prover.close_pairs().get(close))?.is_proven() {
            return Ok(true);
        }
        let Slack { over_box, at_pose } = prover.prove(close, budget)?;
        let pair = sound(prover.close_pairs().get(close))?;
        let (cached, row) = (pair.cached, self.rows.find(pair.cached).and_then(|index| self.rows.all().get(index)));
        let (is_watched, reserve) = (row.is_some(), row.map_or(LEAST_SLACK, |row| row.reserve));
        let is_tight = row.is_some_and(|row| row.binds != 0 && over_box.is_finite() || over_box < 2.0 * reserve);
        let mut wear = Wear::of(pair.required.allowance(), at_pose, LEAST_SLACK);
        if self.stops.are_in_step() && over_box < 0.0 {
            afford(budget, 0)?;
        }
        if self.stops.are_in_step() && is_watched {
            self.learn_curve(prover.tables(), cached, over_box, budget);
        } else if is_tight {
            sound(self.learn(prover.tables(), close, over_box, budget))?;
        }
        let is_blurred = !self.stops.are_in_step()
            && pair.standing[1] < pair.gap
            && over_box < MOST_JUMP
            && pair.standing[0] == pair.standing[1];
        let jump = if is_blurred {
            PLANE_JUMP * prover.tables().motion(pair.pieces.path, Amount::Resolution, budget)?
        } else {
            0.0
        };
        if wear.is_none() && !self.stops.are_in_step() && (0.0..reserve + jump).contains(&over_box) {
            wear = self.look_ahead(prover, close, reserve, budget)?;
        }
        if over_box >= 0.0 && wear.is_none() {
            return Ok(true);
        }
        self.obstacle = Some(Refusal::TooClose(sound(prover.close_pairs().get(close))?.group as usize));
        if !is_watched {
            self.add_contact(prover, close, budget)?;
            let is_lowered = sound(prover.close_pairs().get(close))?.required.is_lowered();
            if self.stops.are_in_step() && (is_lowered || self.must_go_straight(prover, budget)?) {
                sound(self.retime_stops(prover, budget))?;
            }
            if self.stops.are_in_step() {
                self.learn_curve(prover.tables(), cached, over_box, budget);
                self.find_lifts(prover, budget);
                return self.plan(prover, budget).map(|()| false);
            }
            sound(self.learn(prover.tables(), close, over_box, budget))?;
            self.plan(prover, budget)?;

            let is_other = |(index, (intent, joint)): (usize, (&Intent, &Joint))| {
                self.moves
                    .get(index)
                    .map_or_else(|| intent.stopping_dead(joint) != joint.next, |it| it.step != intent.step)
            };
            if self.intents.iter().zip(prover.tables().joints.iter()).enumerate().any(is_other) {
                return Ok(false);
            }
        }
        self.give_way(prover, close, wear, budget).map(|()| false)
    }

    /// Shortens a step that a contact has refused, the more the more often that has happened on this tick.
    #[inline(never)]
    fn give_way(&mut self, prover: &mut Prover, close: usize, wear: Option<Wear>, budget: &mut Budget) -> Checked<()> {
        let is_level = self.is_straight && self.must_go_straight(prover, budget)?;
        let (tables, pair) = (prover.tables(), sound(prover.close_pairs().get(close))?);
        let (row, slopes) = sound(self.rows.find(pair.cached).and_then(|index| self.rows.get(index)))?;
        (row.binds, self.failures) = (row.binds.max(SLOWS), self.failures + 1);
        budget.spend(cost::PLAN_JOINT * slopes.len());
        if row.room < 0.0 && !self.stops.are_in_step() || self.failures > MOST_FAILURES {
            return self.hold_path(tables, pair.pieces.path);
        }
        if self.stops.are_in_step() && wear.is_none() {
            return self.give_tube_way(prover, budget);
        }
        let Some(Wear { before, after, reserve }) = wear else {
            let is_slowed = self.slow(if self.failures > 1 { 0.5 } else { 1.0 }, budget)?;
            return if is_slowed { Ok(()) } else { self.slow_path(tables, pair.pieces.path, UNCONCERNED, 0.5) };
        };
        let expected = before + gain(slopes, self.intents, |intent| intent.step);
        row.sink = clamp(CAUTION * (expected - after), row.sink, ALLOWANCE);
        let share = clamp(0.8 * (before - reserve) / (before - after), 0.0, 0.5);
        let is_sunk = pair.required.is_sunk();
        if is_level {
            // A step that opens the gap and still wears the slack is charged for its closing joints, since the others may be stuck.
            if (is_sunk || expected > before) && self.failures < MOST_FAILURES {
                return sound(self.let_openers_lead(pair.cached, [share, 0.0], budget));
            }
            self.intents.iter_mut().for_each(|intent| intent.step *= max(share, 0.1));
            return Ok(());
        }
        // To blame are the joints that the slopes or the certificate charge with more than a trifle. For a reading that
        // has sunk, the certificate was the last to speak, and knows better.
        let (worn, mut closing) = (before - after, 0.0);
        for ((intent, slope), term) in self.intents.iter_mut().zip(slopes.iter()).zip(tables.terms.iter()) {
            intent.kept = term.gap_loss + if is_sunk { 0.0 } else { (slope.gain * intent.step).abs() };
            closing += max(0.0, -slope.gain * intent.step);
        }
        let trifle = 0.01 * self.intents.iter().map(|intent| intent.kept).sum::<f32>();
        // What the slopes do not explain is another corner's doing, or a curve's. With no slack to spend on that, a shorter
        // step may still lose nothing.
        let (is_explained, gentle) =
            (closing > 0.5 * worn, if before > SPENT * reserve { share } else { max(share, LEAST_SHARE) });
        for (intent, slope) in self.intents.iter_mut().zip(slopes.iter()) {
            let (gain, is_trusted) =
                (slope.gain * intent.step, is_explained || intent.is_falling_behind == 0 && !is_sunk);
            intent.role = if intent.kept < trifle && -gain <= 0.1 * worn {
                UNCONCERNED
            } else if gain > 0.0 && intent.step * intent.way > 0.0 && is_trusted {
                OPENS
            } else {
                TO_BLAME
            };
            if gain < 0.0 && intent.role == TO_BLAME && share < gentle {
                intent.slow_to(share / gentle * intent.step);
            }
        }
        self.slow_path(tables, pair.pieces.path, TO_BLAME.saturating_sub(self.failures as u8 - 1), gentle)
    }

    /// Shares out what the certificate took beyond the first order among the joints that it blames.
    #[inline(never)]
    fn learn(&mut self, tables: &Tables, close: usize, over_box: f32, budget: &mut Budget) -> Option<()> {
        let (&ClosePair { cached, cuts, .. }, mut expected) = (tables.close.get(close)?, f32::INFINITY);
        for (row, slopes) in self.rows.each().filter(|(row, _)| row.cached == cached) {
            budget.spend(cost::ROW + cost::SLOW_JOINT * slopes.len());
            let harms = slopes.iter().zip(self.intents.iter()).map(|(slope, intent)| intent.harm(slope));
            expected = min(expected, row.room - harms.sum::<f32>());
        }
        if cuts > 0 {
            // The room that cuts find was a guess, so it takes the blame first.
            let row = self.rows.get(self.rows.find(cached)?)?.0;
            let missing = clamp(expected - over_box, 0.0, MOST_OVERRATED * max(0.0, row.room));
            (row.room, expected) = (row.room - missing, expected - missing);
        }
        budget.spend(cost::LEARN_JOINT * self.intents.len());
        let (slopes, mut whole) = (self.rows.get(self.rows.find(cached)?)?.1, 0.0);
        for ((slope, term), intent) in slopes.iter_mut().zip(tables.terms.iter()).zip(self.intents.iter()) {
            if intent.step != 0.0 {
                let own = term.gap_loss * min(intent.step.abs() / max(-term.range[0], term.range[1]), 1.0);
                slope.looseness = max(0.1 * own, own - intent.harm(slope));
                whole += slope.looseness;
            }
        }
        let excess = if whole > 0.0 { CAUTION * clamp(expected - over_box, 0.0, 1e3) / whole } else { 0.0 };
        for (slope, intent) in slopes.iter_mut().zip(self.intents.iter()).filter(|(_, intent)| intent.step != 0.0) {
            slope.looseness *= excess / intent.step;
        }
        Some(())
    }

    /// For a step whose box dips into a close pair's reserve: whether it also ends there.
    #[cold]
    fn look_ahead(
        &mut self,
        prover: &mut Prover,
        close: usize,
        reserve: f32,
        budget: &mut Budget,
    ) -> Checked<Option<Wear>> {
        let &ClosePair { gap, bounds, standing, slack, .. } = sound(prover.close_pairs().get(close))?;
        if bounds[1] >= standing[1] - NOISE && slack.over_box >= 0.4 * reserve {
            return Ok(None);
        }
        let least = bounds[1] - slack.over_box;
        let stepped = |_: &Intent, joint: &Joint| joint.next.stop;
        let after = self.bound_at_rest(prover, close, stepped, least + reserve, budget)? - least;
        if after >= reserve || standing[1] == gap {
            return Ok(Wear::of(gap - least, after, reserve));
        }
        let braked = |_: &Intent, joint: &Joint| joint.brake.stop;
        let before = self.bound_at_rest(prover, close, braked, least + reserve, budget)? - least;
        // The standing box holds the one at the stop, so what its proof has more is this estimate's own looseness.
        let looseness = max(0.0, standing[1] - least - before);
        Ok(Wear::of(before + looseness, after + looseness, reserve))
    }

    /// A close pair's bound over the box of an arm that has come to rest. `place` gives each joint's position.
    /// No more work goes into a bound of `enough`.
    #[inline(never)]
    pub(super) fn bound_at_rest(
        &mut self,
        prover: &mut Prover,
        close: usize,
        place: fn(&Intent, &Joint) -> f32,
        enough: f32,
        budget: &mut Budget,
    ) -> Checked<f32> {
        let (&ClosePair { pieces, cached, normal, .. }, mut is_point) = (sound(prover.close_pairs().get(close))?, true);
        afford(budget, cost::INSPECT + 2 * cost::POSE_JOINT * self.intents.len())?;
        let mut terms = self.terms.iter_mut().zip(self.intents.iter());
        let pose = |joint: &Joint| {
            let Some((term, intent)) = terms.next() else { return f32::NAN };
            term.range = uncertainty(joint, None);
            is_point &= term.range == [0.0; 2];
            place(intent, joint)
        };
        let (Tables { cache, .. }, placement) = prover.place(&pieces, Some(pose), budget)?;
        let hint = &mut { sound(cache.gaps.get(cached as usize))?.hint };
        let (plane, ..) = sound(Encounter::new(&placement, budget))?.measure(hint, normal, budget);
        if is_point {
            return Ok(plane.gap);
        }
        sound(placement.sweep(plane.normal, hint, enough, (self.terms, (&[], Span::Resolution)), budget))
    }
}
