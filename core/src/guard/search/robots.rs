//! Several robots in one model. While one is at a contact, those that are not stand *aside*: they keep their wanted steps.

use core::ops::Range;

use super::Search;
use super::wanted::Intent;
use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{Checked, Prover, Refusal, sound};

/// One part in this many of the budget is kept for the robots that stand aside.
const KEPT: u32 = 3;

/// Each robot's joints.
#[inline(always)]
pub fn each(first_joints: &[u8], joints: usize) -> impl Iterator<Item = Range<usize>> {
    let start = move |robot: usize| first_joints.get(robot.wrapping_sub(1)).map(|&joint| usize::from(joint));
    (0..first_joints.len() + 1).map(move |robot| start(robot).unwrap_or(0)..start(robot + 1).unwrap_or(joints))
}

impl Intent {
    /// Whether its robot is among those that contacts slow.
    pub fn is_involved(&self) -> bool {
        cfg!(feature = "plain") || self.is_aside == 0
    }
}

impl<'a> Search<'a> {
    /// That of each further robot. The feature `plain` tells the compiler that there are none.
    #[inline(always)]
    pub(super) fn first_joints(&self) -> &'a [u8] {
        if cfg!(feature = "plain") { &[] } else { self.first_joints }
    }

    /// The share of a joint's step that is tried.
    #[inline(always)]
    pub(super) fn scale_of(&self) -> impl Fn(&Intent) -> f32 + use<> {
        let (involved, aside) = (self.step_scale, self.aside_scale);
        move |intent| if intent.is_involved() { involved } else { aside }
    }

    /// Sets aside the robots that have no row; or no close pair, while there are no rows. With neither, all stay as they
    /// are until the last contact's scale has grown back.
    #[inline(never)]
    pub(super) fn set_aside(&mut self, prover: &Prover, budget: &mut Budget) -> Checked<()> {
        let is_clear = prover.close_pairs().is_empty();
        if is_clear && self.step_scale < 1.0 {
            return Ok(());
        }
        self.intents.iter_mut().for_each(|intent| intent.is_aside = (!is_clear).into());
        for pair in prover.close_pairs() {
            budget.spend(cost::ROW + cost::ROW_JOINT * self.intents.len());
            if self.rows.all().is_empty() || self.rows.find(pair.cached).is_some() {
                for joint in sound(prover.tables().geometry.tree.sides(pair.pieces.path))?.into_iter().flatten() {
                    sound(self.intents.get_mut(usize::from(joint.joint)))?.is_aside = 0;
                }
            }
        }
        budget.spend(cost::SLOW_JOINT * self.intents.len());
        for range in each(self.first_joints(), self.intents.len()) {
            let own = sound(self.intents.get_mut(range))?;
            let is_aside = !own.iter().any(Intent::is_involved);
            own.iter_mut().for_each(|intent| intent.is_aside = is_aside.into());
        }
        Ok(())
    }

    /// The units that the search for all the robots must leave.
    #[inline(always)]
    pub(super) fn kept_for_others(&self, units: u32) -> u32 {
        let wants_to_move = |intent: &Intent| !intent.is_involved() && intent.wanted_step != 0.0;
        if !self.first_joints().is_empty() && self.intents.iter().any(wants_to_move) { units / KEPT } else { 0 }
    }

    /// After no step was found for all the robots: holds those at a contact, and steps the others.
    #[cold]
    pub(super) fn step_others(&mut self, prover: &mut Prover, refusal: Refusal, budget: &mut Budget) -> bool {
        let scale = self.aside_scale;
        for intent in self.intents.iter_mut() {
            intent.is_held = intent.is_involved().into();
            intent.step = if intent.is_involved() { 0.0 } else { scale * intent.wanted_step };
        }
        self.moves.iter_mut().for_each(|chosen| chosen.step = f32::NAN);
        (self.obstacle, self.is_resuming) = (Some(refusal), false);
        let has_stepped = self.try_steps(prover, budget) == Ok(true);
        self.aside_scale = if has_stepped { scale } else { (0.25 * scale).max(super::LEAST_SCALE) };
        self.is_resuming = false;
        has_stepped
    }
}
