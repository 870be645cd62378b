//! The guard: on every tick, the nearest motion to a joint command that is proven to keep the margin.
//!
//! ```no_run
//! use standoff::{guard::Guard, model::Model};
//! # fn main() -> Result<(), Box<dyn core::error::Error>> {
//! # mod arm { pub static MODEL: [u8; 0] = []; pub const MEMORY_WORDS: usize = 0; }
//! # let (encoders, teleop, servos) = (|| [0.0; 6], || [0.0; 6], |_: &[f32]| ());
//!
//! // `standoff bake --rust src/arm.rs` writes the module `arm`.
//! let mut memory = [0; arm::MEMORY_WORDS];
//! let mut guard = Guard::new(Model::from_bytes(&arm::MODEL)?, &mut memory, &encoders())?;
//! loop {
//!     let step = guard.step(&teleop(), 0.001);
//!     servos(step.position());
//! }
//! # }
//! ```
//!
//! `docs/architecture.md` follows a tick through these files, and `docs/safety.md` says what is proven.

mod allowance;
mod clearance;
mod copy;
mod courses;
mod outcome;
mod pairs;
mod proof;
mod queries;
mod search;
mod start;
mod tick;
mod turns;
mod world;

pub use outcome::{Cause, Status, Step};
pub use queries::{BadPose, Nearest, Obstruction, Segment, Verdict};
pub use start::StartError;
pub use world::ChangeError;

use crate::cost;
use crate::model::Model;

/// Guards one robot. All of its tables lie in the memory that the caller gave it.
///
/// Poses have a number for each of the model's joints, in radians or metres.
pub struct Guard<'a> {
    prover: proof::Prover<'a>,
    key: proof::Key,
    search: search::Searches<'a>,
    cloud: world::Cloud<'a>,
    /// What the plain queries work in. They lay it out themselves.
    query_memory: &'a mut [u32],
    /// Room for a command and a reading, if a joint wraps.
    turned: &'a mut [f32],
    allowance: allowance::Allowance,
    /// The clearance at the output, if it has been worked out tightly.
    tight_clearance: Option<f32>,
}

impl<'a> Guard<'a> {
    /// The model that it guards.
    pub fn model(&self) -> &Model<'a> {
        &self.prover.tables().geometry.model
    }

    /// The last output, or the start.
    pub fn position(&self) -> &[f32] {
        self.prover.output()
    }

    /// A proven lower bound on the least gap at [`Self::position`], in metres, in the world as it is now.
    pub fn clearance(&self) -> f32 {
        self.tight_clearance.unwrap_or(self.prover.clearance())
    }

    /// Sets the units of work that a tick may take. A unit is priced at about an instruction of a Cortex-M4F, or more.
    ///
    /// A tick ends the routine that it is in when they run out, so it can run over by about 10,000. A small budget
    /// slows the arm near obstacles, and one too small for its contacts holds it; neither makes a step unsafe.
    ///
    /// `u32::MAX` is no limit. A guard starts with the scene's `budget`, or else with a default that grows with the period
    /// and the model, and while pieces are inside their margin: see `docs/guard.md`.
    pub fn set_budget(&mut self, units: u32) {
        self.allowance = allowance::Allowance::Fixed(units);
    }
}

impl core::fmt::Debug for Guard<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Guard").field("model", self.model()).finish_non_exhaustive()
    }
}
