//! How good the result is: its distance from the wanted state, standing still in its place, and the report.

use super::contact::{Contact, Mover, TOLERATED};
use super::solver::Solver;
use super::trial::State;
use super::{Outcome, Report, Stage};
use crate::math::{Vec3, max};

/// A contact is out of balance if it is off by more than is tolerated of its thickness, and by more than this share of
/// the longest motion that any had to stop.
const OUT_OF_BALANCE: f32 = 1.0 / 16.0;
/// A solve with such a contact has still converged if none is that far short of its aim, and the duality gap shows that
/// at most this share of the change was needless.
const NEEDLESS: f32 = 0.5;

impl Solver<'_, '_> {
    /// How much further one state is from the wanted one than another: by the squares of what is driven, and by half
    /// the sum of mass times distance squared. Summing the differences keeps a small change from being lost.
    /// Each state is its vertices' steps, and the colliders' progress.
    pub fn change_of_shortfall(
        &self,
        (old, old_progress): (impl Fn(u32) -> Vec3, f32),
        (new, new_progress): (impl Fn(u32) -> Vec3, f32),
    ) -> (f32, f32) {
        let (wanted, scene) = (&self.trial.rules.wanted, &self.trial.rules.scene);
        let (mut lag, mut inertia) = (if self.has_moving_collider() { old_progress - new_progress } else { 0.0 }, 0.0);
        for (vertex, ((&from, &to), &inverse_mass)) in
            (0..=u32::MAX).zip(wanted.from.iter().zip(wanted.to).zip(scene.inverse_masses))
        {
            let (old, new) = (old(vertex), new(vertex));
            let change = (new - old).dot((new - (to - from)) + (old - (to - from)));
            if inverse_mass > 0.0 { inertia += 0.5 * change / inverse_mass } else { lag += change }
        }
        (lag, inertia)
    }

    /// The same for a state against the safe one.
    pub fn shortfall(&self, state: &State<'_>) -> (f32, f32) {
        self.change_of_shortfall((|_| Vec3::ZERO, 0.0), (|vertex| self.step_in(state, vertex), state.progress))
    }

    fn has_moving_collider(&self) -> bool {
        self.trial.rules.scene.colliders.iter().any(|collider| !collider.is_still())
    }

    /// What stands in the way, if a contact presses on something driven.
    fn driver(&self, contact: &Contact) -> Option<Outcome> {
        let (rules, linear) = (&self.trial.rules, &contact.linear);
        let is_driven = || linear.carry != Vec3::ZERO || linear.vertices.into_iter().any(|it| rules.is_driven(it));
        (contact.is_pushing() && is_driven())
            .then(|| linear.source.collider().map_or(Outcome::Forced(linear.pair()), Outcome::Blocked))
    }

    /// Whether the free vertices would be nearer their wanted positions if they stood still, and nothing obliges them
    /// to move: neither a start within the thickness, nor the friction of something driven.
    pub fn is_worse_than_standing(&self, step: impl Fn(u32) -> Vec3) -> bool {
        let is_carried = |contact: &Contact| contact.friction > 0.0 && self.driver(contact).is_some();
        !self.is_within
            && self.change_of_shortfall((|_| Vec3::ZERO, 1.0), (step, 1.0)).1 > 0.0
            && !self.zones.contacts().iter().any(is_carried)
    }

    /// Leaves free vertices where they were, if the result is worse than that and it can be proven: first in the zones
    /// that lose by moving, so that nothing else is held up, and then all. Gives the longest step taken back, in metres.
    fn stand_still_if_better(&mut self) -> f32 {
        if self.stage == Stage::None || !self.is_worse_than_standing(|it| self.step_in(self.trial.accepted(), it)) {
            return 0.0;
        }
        self.stand_still(false).or_else(|| self.stand_still(true)).unwrap_or(0.0)
    }

    fn stand_still(&mut self, is_for_all: bool) -> Option<f32> {
        let (groups, mut longest) = (&self.zones.groups, 0.0);
        self.trial.advance(self.trial.accepted().progress);
        for root in (0..self.zones.movers.len() as u32).filter(|&vertex| groups.root(vertex) == vertex) {
            let loss = |vertex: u32| {
                let (step, (from, to)) = (self.step_in(self.trial.accepted(), vertex), self.trial.ends(vertex));
                let mover = Mover::at(self.zones.movers, vertex);
                if mover.is_free() { step.dot(step - (to - from) * 2.0) / mover.inverse_mass } else { 0.0 }
            };
            let stands = is_for_all || groups.members(root).map(loss).sum::<f32>() > 0.0;
            for vertex in groups.members(root) {
                let result = *self.trial.accepted().positions.get(vertex as usize)?;
                let is_free = self.trial.rules.scene.is_free(vertex);
                let position = if stands && is_free { self.trial.ends(vertex).0 } else { result };
                longest = max((position - result).length(), longest);
                self.trial.place(vertex, position);
            }
        }
        let is_proven = self.trial.certify(&mut ());
        self.trial.accept();
        is_proven.then_some(longest)
    }

    /// The largest residual in metres, and whether the solve converged. A step of this length had to be taken back.
    fn balance(&self, taken_back: f32) -> (f32, bool) {
        let (movers, allowed) = (&*self.zones.movers, OUT_OF_BALANCE * self.zones.longest_motion());
        let (mut largest, mut is_balanced, mut is_met) = (0.0, true, true);
        let (mut duality_gap, mut change) = (0.0, 0.0);
        for contact in self.zones.contacts() {
            let (residual, slack) = (contact.residual(movers), contact.slack(contact.linear.motion(movers)));
            let allowed = max(allowed, TOLERATED * contact.kept.thickness);
            largest = max(residual, largest);
            is_balanced &= residual <= allowed;
            is_met &= slack >= -allowed;
            duality_gap += contact.mass * contact.push * max(slack - contact.band, 0.0);
        }
        for (vertex, mover) in (0..=u32::MAX).zip(movers).filter(|(_, mover)| mover.is_free()) {
            let (from, to) = self.trial.ends(vertex);
            change += 0.5 * (mover.step - (to - from)).length_squared() / mover.inverse_mass;
        }
        let is_near = taken_back <= max(allowed, self.trial.rules.widest.thickness);
        (largest, is_near && (is_balanced || (is_met && duality_gap <= NEEDLESS * change)))
    }

    /// `is_finished` says whether a stage finished.
    pub fn conclude(&mut self, is_finished: bool) -> Report {
        let taken_back = self.stand_still_if_better();
        let (rules, result, contacts) = (&self.trial.rules, self.trial.accepted(), self.zones.contacts());
        let progress = if self.has_moving_collider() { result.progress } else { 1.0 };
        let vertices = result.positions.iter().zip(rules.wanted.to).zip(rules.scene.inverse_masses);
        let lags =
            progress < 1.0 || vertices.into_iter().any(|((got, wanted), &inverse)| inverse == 0.0 && got != wanted);

        // In those stages the result does not come from the contacts.
        let (residual, has_converged) =
            if matches!(self.stage, Stage::None | Stage::Rigid) { (0.0, true) } else { self.balance(taken_back) };
        let obstruction = || self.trial.obstruction.or_else(|| contacts.iter().find_map(|it| self.driver(it)));
        let outcome = match (lags, is_finished) {
            (true, _) => obstruction().unwrap_or(Outcome::BudgetSpent),
            (false, false) => Outcome::BudgetSpent,
            (false, true) if has_converged => Outcome::Resolved,
            (false, true) => Outcome::Unconverged,
        };
        Report {
            outcome,
            stage: self.stage,
            thickness: rules.widest.thickness,
            passes: self.trial.passes,
            crowded: self.zones.crowded,
            contacts: contacts.iter().filter(|contact| contact.is_pushing()).count() as u32,
            residual,
            progress,
        }
    }
}
