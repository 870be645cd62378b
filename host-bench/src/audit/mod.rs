//! Samples a robot's poses, and compares what the guard checks with its true geometry. See `docs/audit.md`.

mod census;
mod form;
mod pinned;
mod poses;
pub mod text;
mod truth;

use anyhow::Result;
pub use census::{ALLOWANCE, Census, Covers, PairCount};
pub use form::bounds;
pub use pinned::pinning_notes;
pub use poses::Poses;
pub use truth::{Truth, checked_pairs};

use crate::bake::blueprint::PairRule;
use crate::bake::{self, Setup};
pub(crate) use form::Forms;

pub struct Audit {
    pub census: Census,
    pub covers: Covers,
}

/// The same setup and poses give the same audit, on any number of threads. `sampled` is called once for each pose.
pub fn audit(setup: &Setup, poses: &Poses, sampled: impl Fn() + Sync) -> Result<Audit> {
    // First, since it refuses the shapes that cannot be measured.
    let mut blueprint = bake::bake(setup)?.blueprint;
    let mut memory = Vec::new();
    let census = Census::take(setup, &Forms::new(setup, |_| true, &mut memory)?, poses, sampled);

    // With a pair that pins the arm no pose is free, and the walls have no true geometry to compare with.
    let pinning: Vec<_> = census.pinning().map(|pair| pair.parts).collect();
    blueprint.rules.retain(|rule| !pinning.contains(&rule.parts));
    blueprint.rules.extend(pinning.into_iter().map(|parts| PairRule { parts, margin: None }));
    blueprint.keep_in = None;
    let covers = Covers::judge(&bake::encode(&blueprint)?, &census, poses)?;
    Ok(Audit { census, covers })
}
