//! Samples a robot's poses, and compares what the guard checks with its true geometry. See `docs/audit.md`.

mod advice;
mod census;
mod fixed;
mod form;
mod pinned;
mod pins;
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
use crate::bake::{self, Baked, Setup};
use advice::Advice;
pub(crate) use form::Forms;

pub struct Audit {
    pub census: Census,
    pub covers: Covers,
    pub advice: Advice,
}

/// The same setup and poses give the same audit, on any number of threads. `sampled` is called once for each pose.
pub fn audit(setup: &Setup, poses: &Poses, sampled: impl Fn() + Sync) -> Result<Audit> {
    // First, since it refuses the shapes that cannot be measured.
    let Baked { mut blueprint, blob, .. } = bake::bake(setup)?;
    let mut memory = Vec::new();
    let forms = Forms::new(setup, |_| true, &mut memory)?;
    let census = Census::take(setup, &forms, poses, sampled);
    let advice = Advice::find(setup, &blob, &census, &forms)?;

    // With a pair that never leaves its margin no pose is free, and the walls have no true geometry to compare with.
    let stuck: Vec<_> = census.stuck().map(|pair| pair.parts).collect();
    blueprint.rules.retain(|rule| !stuck.contains(&rule.parts));
    blueprint.rules.extend(stuck.into_iter().map(|parts| PairRule { parts, margin: None }));
    blueprint.keep_in = None;
    let covers = Covers::judge(&bake::encode(&blueprint)?, &census, poses)?;
    Ok(Audit { census, covers, advice })
}
