//! Ways between poses that are inside a margin. Gap that is gained there cannot be given back, so a step off the straight
//! way could put the command out of reach.

use super::Search;
use super::contacts::{END_SLACK, gain};
use super::moves::Arm;
use super::rows::{Row, Slope};
use super::slowing::{allowed, cost_of};
use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{Checked, ClosePair, Joint, Prover, View, sound};
use crate::math::{max, min, sqrt};

/// Metres under its required gap from which a command is blocked, whatever the estimate's looseness. The arm then slides.
const OUT_OF_REACH: f32 = 0.002;
/// Joints that go ahead may gain this share of the gap that the rest of the way gains, and no more than the root of that
/// times these metres. A way that curves then takes the arm past its command's gap by less than it can give back.
const LEAD: [f32; 2] = [0.5, 0.000_15];

impl Search<'_> {
    /// Whether two pieces may be inside their margin. Those that the arm has left since still require less, until they are
    /// inspected.
    #[inline(always)]
    pub(super) fn is_inside(&self, prover: &mut Prover, command: &[f32], budget: &mut Budget) -> bool {
        (0..prover.close_pairs().len()).any(|index| {
            let is_inside = |pair: &ClosePair| pair.required.is_lowered() || pair.gap < pair.required.margin();
            prover.close_pairs().get(index).is_some_and(is_inside)
                && self.minds(prover, index)
                && (command == prover.output() || prover.inspect(index, budget).map_or(true, is_inside))
        })
    }

    /// Whether this tick's step is on a straight way that ends inside a margin.
    pub(super) fn is_level(&self) -> bool {
        self.is_straight && self.ends_inside == Some(true)
    }

    /// Whether any step but the straight one could put the command out of reach.
    pub(super) fn must_go_straight(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<bool> {
        if self.only_slows {
            return Ok(true);
        }
        let known = self.ends_inside.map_or_else(|| self.find_whether_it_ends_inside(prover, budget), Ok)?;
        self.ends_inside = Some(known);
        Ok(known)
    }

    /// Whether the way moves two pieces that may be inside their margin, and leaves them so. Those that it does not move
    /// are no reason to go straight, but a slide must leave their joints alone.
    #[cold]
    fn find_whether_it_ends_inside(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<bool> {
        let goal = |index: usize, _: &Joint| [self.intents.get(index).map_or(f32::NAN, |intent| intent.goal); 2];
        let zones = prover.tables().zones(goal, budget);
        for index in 0..prover.close_pairs().len() {
            let mut pair = sound(prover.close_pairs().get(index))?;
            if !self.minds(prover, index) {
                continue;
            } else if pair.required.is_changed() {
                // Until then, pieces that a start or a change has put inside still require their margin.
                pair = prover.inspect(index, budget)?;
            }
            let &ClosePair { required, pieces, .. } = pair;
            if !required.is_lowered() {
                continue;
            }
            let (joints, [first, second]) =
                (&*prover.tables().joints, sound(prover.tables().geometry.tree.sides(pieces.path))?);
            let path = || first.iter().chain(second).map(|entry| usize::from(entry.joint));
            budget.spend(cost::PATH_JOINT * path().count());
            if path().all(|at| self.intents.get(at).map(|it| it.goal) == joints.get(at).map(Joint::position)) {
                path().for_each(|at| self.intents.get_mut(at).into_iter().for_each(|it| it.keeps_a_gap = 1));
                continue;
            }
            let outside = required.at_rest(zones).over_box + END_SLACK;
            let [commanded, measured] = [View::Commanded, View::Measured].map(|it| required.least(it, zones).over_box);
            let bound = self.bound_at_rest(prover, index, |intent, _| intent.goal, outside, budget)?;
            if (min(commanded, measured) - OUT_OF_REACH..outside).contains(&bound) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps this `share` of the steps, and lets those that open a close pair's gap go further. That makes room for the
    /// box, of which it has `room` metres, or lifts a reading that has sunk. It leaves every row its command.
    #[cold]
    pub(super) fn let_openers_lead(&mut self, cached: u32, [share, room]: [f32; 2], budget: &mut Budget) -> Option<()> {
        let (_, slopes) = self.rows.get(self.rows.find(cached)?)?;
        for (intent, slope) in self.intents.iter_mut().zip(slopes.iter()) {
            (intent.kept, intent.step) =
                (share * intent.step, intent.step * if slope.gain * intent.step > 0.0 { 1.0 } else { share });
        }
        let mut lead = 1.0;
        for (row, slopes) in self.rows.each() {
            budget.spend(cost::ROW + 3 * cost::ROW_JOINT * slopes.len());
            let [by_way, by_share, by_step] =
                slopes.iter().zip(self.intents.iter()).fold([0.0; 3], |sum, (slope, it)| {
                    [sum[0] + slope.gain * it.way, sum[1] + slope.gain * it.kept, sum[2] + slope.gain * it.step]
                });
            // What a row has to give back is not gained for good.
            let (by_way, spare) = (max(0.0, by_way), max(0.0, row.end - END_SLACK));
            let wanted = sqrt(LEAD[1] * by_way) - if row.cached == cached { room } else { 0.0 };
            let by_lead = by_step - by_share;
            let most = if by_lead > 0.0 {
                min(LEAD[0] * (by_way + spare), wanted + spare)
            } else {
                min(spare + by_share, 0.5 * row.room)
            };
            lead = min(max(0.0, most) / by_lead.abs(), lead);
        }
        self.blend(lead);
        Some(())
    }

    /// Puts the joints' stops on the straight way, if that keeps every row and must be taken. The wanted stops leave it,
    /// since each joint brakes as hard as it can, and aims ahead of a command that seems to move.
    #[inline(never)]
    pub(super) fn line_up(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
        if !prover.close_pairs().iter().any(|pair| pair.required.is_lowered()) {
            return Ok(());
        }
        let ways = self.intents.iter_mut().zip(prover.tables().joints.iter()).enumerate();
        ways.for_each(|(at, (it, joint))| {
            it.kept = if self.own.contains(&at) { it.goal - joint.brake.stop } else { 0.0 }
        });
        let opens = |(row, slopes): (&mut Row, &mut [Slope])| {
            budget.spend(cost::ROW + cost::ROW_JOINT * slopes.len());
            gain(slopes, self.intents, |intent| intent.kept) >= min(0.0, END_SLACK - row.end)
        };
        if !(self.rows.each().all(opens) && self.must_go_straight(prover, budget)?) {
            return Ok(());
        }
        budget.spend(cost::PACE_JOINT * self.intents.len());
        let (arm, mut share) = (Arm::of(prover), 1.0);
        let hold = arm.shared_hold(arm.joints.iter().map(|joint| joint.last.velocity));
        for (index, intent) in self.intents.iter().enumerate().filter(|(_, intent)| intent.kept != 0.0) {
            let [back, forth] = sound(arm.window(index, hold + arm.clock.period))?;
            share = min(if intent.kept > 0.0 { forth } else { back } / intent.kept, share);
        }
        // A move that lands on the command has its stop beyond that. Bent or slowed, it would leave the way.
        let fits = |(row, slopes): (&mut Row, &mut [Slope])| {
            gain(slopes, self.intents, |intent| intent.step) >= min(0.0, END_SLACK - row.end)
                && cost_of(slopes, self.intents, budget) <= allowed(row.room, row.reserve)
        };
        let arrives = share >= 1.0
            && self.intents.iter().all(|it| it.kept == 0.0 || it.wanted.output == it.goal)
            && self.rows.each().all(fits);
        for intent in self.intents.iter_mut().filter(|intent| !arrives && intent.kept != 0.0) {
            (intent.way, intent.step) = (intent.kept, self.step_scale * share * intent.kept);
        }
        Ok(())
    }
}
