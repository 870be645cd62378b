//! The proof kernel: all that an auditor must trust of the guard. `docs/safety.md` says what it accepts.
//!
//! [`Prover`] owns the output and all that is known of the gaps, and lends them out read-only. The methods that need no
//! [`Key`] may be called in any order and with any values. Of them, only [`Prover::accept`] moves the output. Only
//! `required.rs` lowers a required gap. Nothing here knows of the search or of `Guard`.

mod bvh;
mod cache;
mod cells;
mod certificate;
mod change;
mod close;
mod course;
mod fixed;
mod geometry;
mod hinge;
mod history;
mod joint;
mod plane;
mod renewal;
mod required;
mod step;
mod tree;
mod tube;
mod tube_certificate;
mod walk;

#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};

use self::hinge::Hinge;
pub use self::{
    bvh::*, cache::*, cells::*, certificate::*, change::*, close::*, course::*, fixed::*, geometry::*, history::*,
};
pub use self::{joint::*, plane::*, renewal::*, required::*, tree::*, tube::*, walk::*};
use super::{cost, courses::Courses, world::World};
use crate::budget::Budget;
use crate::distance::{self, Hint};
use crate::math::{Pose, ROUNDOFF, Vec3, clamp, max, min, sqrt};
use crate::model::{Model, OVERTRAVEL, records};
use crate::servo::{self, Ahead, LINES, Servo, Transition};
use crate::stop::{Stop, Way, sum, up_to};

/// Why no step is accepted. The numbers are those of a joint, or of a group of the gap cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    BadPeriod,
    BadReading,
    /// A joint's reading is beyond its tracking bound, or beyond what its levers hold for.
    Tracking(usize),
    /// The proposal breaks a limit of this joint, or is no number.
    Limit(usize),
    /// The step is not proven to keep a close pair's required gaps.
    TooClose(usize),
    /// A cached gap has expired, and has neither been proven again nor made a close pair.
    Expired(usize),
    /// The rest of this body pair has expired, and has not been proven again.
    Crowded(usize),
    /// Two pieces are inside their margin, and how far could not be shown.
    Unwitnessed(usize),
    Budget,
    /// A table or a call is not as it must be.
    Fault,
}

/// What a routine that can refuse gives.
pub type Checked<T> = Result<T, Refusal>;

pub fn sound<T>(value: Option<T>) -> Checked<T> {
    value.ok_or(Refusal::Fault)
}

pub fn afford(budget: &mut Budget, units: usize) -> Checked<()> {
    budget.afford(units).ok_or(Refusal::Budget)
}

/// How far a tick has come.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    /// The gap cache does not describe the world.
    #[default]
    Broken,
    Closed,
    /// The input was bad, so only the stop can be followed.
    Braking,
    Open,
    Proposed,
    /// The region is the proposed box.
    Covered,
}

/// What a [`Prover`] keeps in the caller's memory.
pub struct Tables<'a> {
    pub world: World<'a>,
    pub geometry: Geometry<'a>,
    pub cache: Cache<'a>,
    pub joints: &'a mut [Joint],
    /// None for a model with neither acceleration limits nor a servo model.
    pub courses: Courses<&'a mut [Course]>,
    /// The servo model's, for the last period. None without one.
    pub transition: &'a mut [Transition],
    /// Those of the last certificate.
    pub terms: &'a mut [Term],
    pub history: History<'a>,
    pub close: &'a mut [ClosePair],
}

#[derive(Clone, Default)]
struct State {
    phase: Phase,
    /// Whether this tick has changed the output.
    has_moved: bool,
    /// Whether the last tick was opened and accepted no step, so that its standing tube holds the rest of the stop.
    has_braked: bool,
    close_count: usize,
    clock: Clock,
    /// Whether the standing boxes are the last output and nothing else.
    is_exact: bool,
    /// Whether any reading differs from its output; by more than noise; and from all outputs within the lag.
    is_off_outputs: bool,
    is_displaced: bool,
    is_disagreeing: bool,
    /// Whether readings have grown the measured box since a step was last accepted.
    is_widened: bool,
    /// The rest poses in whose zones the last output lies, and the proposed step too, a bit each.
    zones_here: u32,
    zones: u32,
    scan: Scan,
    /// A bound on every cached gap, at the output and along its stop.
    least_cached: f32,
}

/// Opens the methods that say what is so: the start, the world, the period and the readings. The search has none.
pub struct Key(());

pub struct Prover<'a> {
    tables: Tables<'a>,
    at_output: Frames<'a>,
    /// Scratch. Its pose is set before each use.
    elsewhere: Frames<'a>,
    state: State,
}

crate::memory::copy_by_fields! { Prover { tables, at_output, elsewhere; state } }

impl<'a> Prover<'a> {
    /// From zeroed tables that hold the gap cache's layout. It accepts nothing before [`Self::restart`].
    pub fn new(tables: Tables<'a>, [at_output, elsewhere]: [Frames<'a>; 2]) -> (Self, Key) {
        (Self { tables, at_output, elsewhere, state: State::default() }, Key(()))
    }

    pub fn tables(&self) -> &Tables<'a> {
        &self.tables
    }

    /// For editing what nothing checks yet: a model before its start, the spare cloud, or slots before their [`Self::change`].
    pub fn stage(&mut self, _: &Key) -> (&mut World<'a>, &mut Geometry<'a>) {
        (&mut self.tables.world, &mut self.tables.geometry)
    }

    /// The tables and spare frames. Proofs use those frames again, so the search must not have them.
    pub fn view(&mut self, _: &Key) -> (&Tables<'a>, &mut Frames<'a>) {
        (&self.tables, &mut self.elsewhere)
    }

    /// The tables, and two pieces at the last output or where `pose` puts each joint.
    #[inline(always)]
    pub fn place(
        &mut self,
        pair: &PiecePair,
        pose: Option<impl FnMut(&Joint) -> f32>,
        budget: &mut Budget,
    ) -> Checked<(&Tables<'a>, Placement<'_>)> {
        let at = pose.map_or(&mut self.at_output, |pose| self.elsewhere.set_pose(self.tables.joints.iter().map(pose)));
        Ok((&self.tables, sound(self.tables.geometry.place(pair, at, budget))?))
    }

    /// Drops the frames and the servo model's transition, so that they are worked out again. An open tick can then only brake.
    pub fn forget_reckonings(&mut self) {
        self.state.phase = self.state.phase.min(Phase::Braking);
        self.at_output.forget();
        self.elsewhere.forget();
        self.tables.transition.iter_mut().for_each(|transition| transition.period = 0.0);
    }

    pub fn close_pairs(&self) -> &[ClosePair] {
        self.tables.close.get(..self.state.close_count).unwrap_or_default()
    }

    pub fn clock(&self) -> &Clock {
        &self.state.clock
    }

    pub fn is_widened(&self) -> bool {
        self.state.is_widened
    }

    pub fn output(&self) -> &[f32] {
        self.at_output.pose()
    }

    /// A bound on the least gap at the output, and along its stop.
    pub fn clearance(&self) -> f32 {
        self.close_pairs().iter().fold(self.state.least_cached, |least, pair| min(least, pair.clearance))
    }

    pub fn is_pose(&self, pose: &[f32]) -> bool {
        let joints = self.tables.geometry.model.joints;
        let is_near = |(joint, x): (&records::JointRecord, &f32)| max(joint.lower - x, x - joint.upper) <= OVERTRAVEL;
        pose.len() == joints.len() && joints.iter().zip(pose).all(is_near)
    }
}
