//! The stages in their order, and the rounds that they share: certify the trial, turn what failed into contacts, and
//! solve those.

use super::contact::Mover;
use super::impact::Impacts;
use super::shortlist::Shortlist;
use super::trial::Trial;
use super::zones::Zones;
use super::{Method, Stage};
use crate::math::Vec3;

/// For this many rounds, the contacts with trusted normals go first. After that, waiting costs more than it saves.
const RANKED_ROUNDS: u32 = 2;

pub(super) struct Solver<'a, 'm> {
    pub trial: Trial<'a, 'm>,
    pub zones: Zones<'a>,
    pub shortlist: Shortlist<'a>,
    /// The last stage that changed the trial.
    pub stage: Stage,
    /// Whether a pair that starts within its thickness is pressed, so that it has to rise.
    pub is_within: bool,
}

/// What a round found.
pub(super) enum Round {
    Proven,
    /// Nothing failed before this time, and there are new contacts to solve.
    Failed(f32),
    /// The same, but no contact can mend it.
    Stuck(f32),
}

impl<'a, 'm> Solver<'a, 'm> {
    /// Heads each vertex for its wanted position.
    pub fn new(trial: Trial<'a, 'm>, zones: Zones<'a>, shortlist: Shortlist<'a>) -> Self {
        let (wanted, inverse_masses) = (&trial.rules.wanted, trial.rules.scene.inverse_masses);
        for ((mover, (&from, &to)), &inverse_mass) in
            zones.movers.iter_mut().zip(wanted.from.iter().zip(wanted.to)).zip(inverse_masses)
        {
            *mover = Mover { step: to - from, inverse_mass };
        }
        Self { trial, zones, shortlist, stage: Stage::None, is_within: false }
    }

    /// Runs the method's stages, cheapest first, and says whether the result is one that a stage finished.
    pub fn run(&mut self) -> bool {
        let (method, rounds) = (self.zones.settings.method, self.zones.settings.rounds);
        if matches!(method, Method::Auto | Method::Zones) && self.settle() {
            self.trial.accept();
            return true;
        }
        if method == Method::Barrier {
            return self.descend(rounds.saturating_mul(3).saturating_sub(1));
        }
        if method == Method::Auto {
            self.stage = Stage::Barrier;
            if self.descend(rounds.saturating_mul(2).saturating_sub(2)) {
                return true;
            }
        }
        let stage = self.stage;
        let is_better = self.rigidify()
            && (method != Method::Auto
                || self.shortfall(self.trial.proposed()) < self.shortfall(self.trial.accepted()));
        if is_better {
            self.trial.accept();
        } else if method == Method::Auto {
            self.stage = stage;
        }
        is_better
    }

    pub fn step_of(&self, vertex: u32) -> Vec3 {
        Mover::at(self.zones.movers, vertex).step
    }

    /// Solves the new contacts, and makes the result the trial.
    pub fn propose(&mut self) {
        self.zones.solve();
        self.place_along(1.0);
    }

    /// Makes this share of the solved steps, and of the colliders' motion, the trial.
    pub fn place_along(&mut self, share: f32) {
        self.trial.advance(share);
        for (vertex, mover) in (0..=u32::MAX).zip(self.zones.movers.iter()) {
            self.trial.displace(vertex, mover.step * share);
        }
    }

    /// One pass over the trial, which adds a contact for the first failure of each vertex, edge and element.
    pub fn round(&mut self, stage: Stage, number: u32) -> Round {
        let is_ranked = number < RANKED_ROUNDS;
        self.shortlist.clear(is_ranked);
        if self.trial.certify(&mut self.shortlist) {
            return Round::Proven;
        }
        self.stage = stage;
        let (trial, zones) = (&self.trial, &mut self.zones);
        let mut impacts = Impacts { trial, zones, are_soft: stage == Stage::Barrier, has_added: false };
        self.shortlist.visit_strikes(|element, strike| _ = impacts.add_strike(element, strike, !is_ranked));
        self.shortlist.visit(|pair, time| _ = impacts.add_pair(pair, time));
        let time = self.shortlist.earliest();
        if impacts.has_added || is_ranked { Round::Failed(time) } else { Round::Stuck(time) }
    }

    /// Impact zones: rounds from the colliding state. Says whether the trial ended proven.
    fn settle(&mut self) -> bool {
        for number in 0..self.zones.settings.rounds {
            match self.round(Stage::Zones, number) {
                Round::Proven => return true,
                Round::Failed(_) => self.propose(),
                Round::Stuck(_) => break,
            }
        }
        false
    }
}
