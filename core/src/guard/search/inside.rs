//! Ways between poses that are inside a margin. Gap that is gained there cannot be given back, so a step off the straight
//! way could put the command out of reach.

use super::Search;
use super::contacts::{END_SLACK, gain};
use super::moves::Arm;
use super::rows::{Row, Slope};
use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{Checked, ClosePair, Joint, Prover, View, sound};
use crate::math::min;

/// Metres under its required gap from which a command is blocked, whatever the estimate's looseness. The arm then slides.
const OUT_OF_REACH: f32 = 0.002;

impl Search<'_> {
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
            let &ClosePair { required, pieces, .. } = sound(prover.close_pairs().get(index))?;
            if !(required.is_lowered() && self.minds(prover, index)) {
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
            let bound = self.bound_at_rest(prover, index, |intent, _| [intent.goal, 0.0], outside, budget)?;
            if (min(commanded, measured) - OUT_OF_REACH..outside).contains(&bound) {
                return Ok(true);
            }
        }
        Ok(false)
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
        for (index, intent) in self.intents.iter().enumerate().filter(|(_, intent)| intent.kept != 0.0) {
            let [back, forth] = sound(arm.window(index, arm.least_hold()))?;
            share = min(if intent.kept > 0.0 { forth } else { back } / intent.kept, share);
        }
        let arrives = share >= 1.0 && self.intents.iter().all(|it| it.kept == 0.0 || it.wanted.output == it.goal);
        for intent in self.intents.iter_mut().filter(|intent| !arrives && intent.kept != 0.0) {
            (intent.way, intent.step) = (intent.kept, self.step_scale * share * intent.kept);
        }
        Ok(())
    }
}
