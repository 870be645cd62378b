//! The interior-point method: from the safe state toward the wanted one, through iterates that are all proven.
//!
//! The objective is half the sum of mass times squared distance from the wanted state, plus each impact's log barrier.
//! A round minimises it over the linear contacts found so far, and steps toward that minimum as far as the continuous
//! test allows. The step becomes the next iterate only if the gate proves it and the objective does not rise.

use super::solver::{Round, Solver};
use super::trial::{Listener, State, Strike};
use super::{Scene, Stage};
use crate::barrier;
use crate::math::{Vec3, max};
use crate::sweep::Pair;

/// The shares of the way to the first failure that a line search tries, in this order.
const SHORT_OF_IMPACT: [f32; 2] = [0.9, 0.45];
/// Every so many rounds, the step is cut vertex by vertex, in at most as many passes.
const RETREAT_EVERY: u32 = 16;

/// The descent so far.
struct Descent {
    /// The barrier's part of the objective at the last iterate.
    barrier: f32,
    last_pass: u32,
}

impl Solver<'_, '_> {
    /// Takes at most this many passes, and says whether it reached the minimum.
    pub fn descend(&mut self, passes: u32) -> bool {
        let mut descent = Descent { barrier: 0.0, last_pass: self.trial.passes.saturating_add(passes) };
        for number in 0..self.zones.settings.rounds {
            if self.trial.passes >= descent.last_pass {
                break;
            }
            let round = self.round(Stage::Barrier, number);
            let (Round::Failed(time) | Round::Stuck(time)) = round else {
                self.step_if_lower(&mut descent);
                return true;
            };
            let is_stuck = matches!(round, Round::Stuck(_));
            if is_stuck || number % RETREAT_EVERY == RETREAT_EVERY - 1 {
                self.retreat(&mut descent);
            }
            self.search_line(time, &mut descent);
            if is_stuck {
                break;
            }
            self.propose();
        }
        false
    }

    fn search_line(&mut self, time: f32, descent: &mut Descent) {
        for share in SHORT_OF_IMPACT.map(|share| share * time) {
            // Asked before the trial is changed, which would make all of it stale.
            let is_lower = self.lowered(|vertex| self.step_of(vertex) * share, share, descent).is_some();
            if !is_lower || share <= 0.0 || self.trial.passes >= descent.last_pass {
                return;
            }
            self.place_along(share);
            if self.trial.certify(&mut ()) {
                return self.step_if_lower(descent);
            }
        }
    }

    /// A line search for each vertex, so that one hard spot does not hold back the whole mesh: all head for the
    /// minimum, and those of a failed pair fall back on the last iterate.
    fn retreat(&mut self, descent: &mut Descent) {
        self.zones.scratch.fill(0);
        for _ in 0..RETREAT_EVERY.min(descent.last_pass.saturating_sub(self.trial.passes)) {
            let mut retreat = Retreat { turns: self.zones.scratch, scene: self.trial.rules.scene };
            if self.trial.certify(&mut retreat) {
                return self.step_if_lower(descent);
            }
            let mut is_stuck = true;
            for (vertex, turn) in (0..=u32::MAX).zip(self.zones.scratch.iter_mut()) {
                if let (LEAVING, Some(&last)) = (*turn, self.trial.accepted().positions.get(vertex as usize)) {
                    self.trial.place(vertex, last);
                    (*turn, is_stuck) = (BACK, false);
                }
            }
            if is_stuck {
                return;
            }
        }
    }

    /// Makes the trial, which is proven, the next iterate unless the objective would rise.
    fn step_if_lower(&mut self, descent: &mut Descent) {
        let proposed = self.trial.proposed();
        if let Some(barrier) = self.lowered(|vertex| self.step_in(proposed, vertex), proposed.progress, descent) {
            self.trial.accept();
            descent.barrier = barrier;
        }
    }

    /// The barrier's energy after these steps, if the objective is then no higher than at the last iterate. Pinned
    /// vertices and colliders are infinitely heavy, so their lag decides first.
    fn lowered(&self, step: impl Fn(u32) -> Vec3, progress: f32, descent: &Descent) -> Option<f32> {
        let last = self.trial.accepted();
        let last_step = |vertex: u32| self.step_in(last, vertex);
        let (lag, inertia) = self.change_of_shortfall((last_step, last.progress), (&step, progress));
        let (mut barrier, mut work) = (0.0, 0.0);
        for contact in self.zones.contacts() {
            let [before, after] =
                [contact.linear.motion_by(last_step, last.progress), contact.linear.motion_by(&step, progress)];
            // The work against friction, and against what lifts a sunken pair, at the impulses of the last solve.
            let against = |motion: Vec3| {
                contact.friction * (contact.push + contact.preload) * contact.across(motion).length()
                    + if contact.band > 0.0 { 0.0 } else { contact.push * max(-contact.slack(motion), 0.0) }
            };
            if contact.friction > 0.0 || (self.is_within && contact.slack(Vec3::ZERO) < 0.0) {
                work += contact.mass * (against(after) - against(before));
            }
            if contact.band > 0.0 {
                barrier += contact.mass * barrier::energy(contact.slack(after), contact.band);
            }
        }
        let rises = if lag == 0.0 { inertia + work + (barrier - descent.barrier) > 0.0 } else { lag > 0.0 };
        (!rises).then_some(barrier)
    }

    pub fn step_in(&self, state: &State<'_>, vertex: u32) -> Vec3 {
        state.positions.get(vertex as usize).map_or(Vec3::ZERO, |&position| position - self.trial.ends(vertex).0)
    }
}

const LEAVING: u32 = 1;
const BACK: u32 = 2;

/// Marks the vertices that must fall back.
struct Retreat<'a> {
    turns: &'a mut [u32],
    scene: Scene<'a>,
}

impl Retreat<'_> {
    fn mark(&mut self, vertices: &[u32]) {
        let is_free = |vertex: u32| self.scene.is_free(vertex);
        let can_yield = vertices.iter().any(|&v| is_free(v) && self.turns.get(v as usize) != Some(&BACK));
        // A driven vertex falls back only when no free one is left to.
        for &vertex in vertices.iter().filter(|&&vertex| is_free(vertex) || !can_yield) {
            if let Some(turn) = self.turns.get_mut(vertex as usize) {
                *turn = (*turn).max(LEAVING);
            }
        }
    }
}

impl Listener for Retreat<'_> {
    fn failed(&mut self, pair: Pair, _: f32) {
        self.mark(&pair.vertices);
    }

    fn struck(&mut self, _: u32, corners: [u32; 3], _: Strike) {
        self.mark(&corners);
    }

    fn postpones(&self, _: Pair) -> bool {
        false
    }
}
