//! The core's mesh detection on the host: memory that grows, threads, and progress.

pub mod certificates;
pub mod drape;
pub mod frames;
pub mod queries;
pub mod samples;
mod seams;
pub mod welded;

use anyhow::Result;
use clap::ValueEnum;
use indicatif::ProgressBar;
use rayon::prelude::*;
use standoff::hash::SpatialHash;
use standoff::math::Vec3;
use standoff::mesh::{MeshError, Motion};
use standoff::sweep::{Broad, Contact, FlatFans, Part};
use standoff::volume::{Aabb, MovingBox, Primitive, Volume};

pub use crate::mesh_tables::{flat_fans, topology, tree};

/// How many of a broad phase's parts a thread takes at a time: a fraction of a millisecond of work.
const PARTS_A_TASK: u32 = 512;
/// The share of the tasks that is searched first for a contact.
const SAMPLED_ONE_IN: u32 = 64;
/// The first guess at how many cells an element enters. Memory that is never written costs nothing.
pub const ENTRIES_AN_ELEMENT: usize = 8;

/// A step is short if nine in ten of this many elements move less than this share of their width.
const SHORT_STEP: (usize, f32) = (500, 0.2);

/// What finds the pairs worth testing. The answers are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum BroadPhase {
    /// A tree of boxes
    #[default]
    Bvh,
    /// A spatial hash
    Hash,
}

/// Gives `work` a hash over a motion, growing the memory if the first guess is too small.
pub fn with_hash<T>(motion: &Motion, work: impl FnOnce(&SpatialHash) -> Result<T, MeshError>) -> Result<T, MeshError> {
    let count = motion.topology().element_count();
    let needed = match motion.hash(&mut vec![0; SpatialHash::words(count, ENTRIES_AN_ELEMENT * count)]) {
        Ok(hash) => return work(&hash),
        Err(MeshError::Full(full)) => full.needed,
        Err(error) => return Err(error),
    };
    work(&motion.hash(&mut vec![0; needed])?)
}

/// The earliest contact, on rayon's threads. It is the same for any number of them.
///
/// A fixed sample of the pairs goes first. If that finds a contact, the whole mesh need only be searched up to then.
pub fn earliest(motion: &Motion, phase: BroadPhase, progress: &ProgressBar) -> Result<Option<Contact>, MeshError> {
    let (mut memory, mut buffer) = (vec![], vec![Vec3::ZERO; motion.topology().vertex_count()]);
    let mut search = Earliest { motion, fans: flat_fans(motion, &mut memory)?, best: None };
    match phase {
        // Boxes that stand still are cheaper, as long as they are not much larger.
        BroadPhase::Bvh if is_short(motion) => search.by_tree::<Aabb>(&mut buffer, progress)?,
        BroadPhase::Bvh => search.by_tree::<MovingBox>(&mut buffer, progress)?,
        BroadPhase::Hash => {
            if let Some(time) = with_hash(motion, |hash| search.sample_or_all(hash, progress))? {
                let start = motion.until(time, &mut buffer)?;
                with_hash(&start, |hash| search.run(&start, hash, |_| true, progress))?;
            }
        }
    }
    Ok(search.best)
}

fn is_short(motion: &Motion) -> bool {
    let ((samples, share), count) = (SHORT_STEP, motion.topology().element_count());
    let sampled = (0..count as u32).step_by(count.div_ceil(samples).max(1)).map(|element| motion.primitive(element));
    let goes_far = |Primitive { start: [a, b, c], end, .. }: &Primitive| {
        (end[0] - *a).length() > share * (*b - *a).length().max((*c - *a).length())
    };
    10 * sampled.clone().filter(goes_far).count() <= sampled.count()
}

struct Earliest<'a> {
    motion: &'a Motion<'a>,
    /// Of the whole motion, so they hold for its beginning too.
    fans: FlatFans<'a>,
    best: Option<Contact>,
}

impl Earliest<'_> {
    fn by_tree<V: Volume + Sync>(&mut self, buffer: &mut [Vec3], progress: &ProgressBar) -> Result<(), MeshError> {
        let mut memory = vec![];
        let mut tree = tree::<V>(self.motion, &mut memory)?;
        let Some(time) = self.sample_or_all(&tree, progress)? else { return Ok(()) };
        let start = self.motion.until(time, buffer)?;
        start.refit(&mut tree)?;
        self.run(&start, &tree, |_| true, progress)
    }

    /// Gives the time of a contact in the sample; or, if it has none, searches the rest.
    fn sample_or_all(&mut self, broad: &(impl Broad + Sync), progress: &ProgressBar) -> Result<Option<f32>, MeshError> {
        let is_sampled = |task: u32| task % SAMPLED_ONE_IN == SAMPLED_ONE_IN / 2;
        self.run(self.motion, broad, is_sampled, &ProgressBar::hidden())?;
        match self.best {
            Some(contact) => Ok(Some(contact.time)),
            None => self.run(self.motion, broad, |task| !is_sampled(task), progress).map(|()| None),
        }
    }

    /// Tests the candidates of `start`, which is the motion or its beginning, in the wanted tasks.
    fn run(
        &mut self,
        start: &Motion,
        broad: &(impl Broad + Sync),
        is_wanted: impl Fn(u32) -> bool,
        progress: &ProgressBar,
    ) -> Result<(), MeshError> {
        let is_whole = std::ptr::eq(start, self.motion);
        let found = share_out(&self.fans.cull(broad), is_wanted, progress, |part| {
            let mut best = self.best;
            start.candidates(part, |pair| {
                // Nothing is earlier than time 0, so only a tie could still win.
                let may_win = best.is_none_or(|best| best.time > 0.0 || pair < best.pair);
                if may_win && (is_whole || start.contact(pair).is_some()) {
                    best = self.motion.contact(pair).into_iter().chain(best).reduce(Contact::earlier);
                }
            })?;
            Ok(best)
        })?;
        self.best = found.into_iter().chain([self.best]).flatten().reduce(Contact::earlier);
        Ok(())
    }
}

/// How many edge-triangle crossings there are at time 0, on rayon's threads.
pub fn count_crossings(motion: &Motion, phase: BroadPhase, progress: &ProgressBar) -> Result<u64, MeshError> {
    fn count(motion: &Motion, broad: &(impl Broad + Sync), progress: &ProgressBar) -> Result<u64, MeshError> {
        let mut memory = vec![];
        let counts = share_out(
            &flat_fans(motion, &mut memory)?.cull(broad),
            |_| true,
            progress,
            |part| {
                let mut count = 0;
                motion.crossings(part, |_| count += 1).map(|()| count)
            },
        );
        Ok(counts?.into_iter().sum())
    }
    match phase {
        BroadPhase::Bvh => count(motion, &tree::<Aabb>(motion, &mut vec![])?, progress),
        BroadPhase::Hash => with_hash(motion, |hash| count(motion, hash, progress)),
    }
}

/// Cuts a broad phase into tasks, runs `work` on the wanted ones, and gives the results in their order.
fn share_out<B: Broad + Sync, T: Send>(
    broad: &B,
    is_wanted: impl Fn(u32) -> bool,
    progress: &ProgressBar,
    work: impl Fn(&Part<B>) -> Result<T, MeshError> + Sync,
) -> Result<Vec<T>, MeshError> {
    let tasks: Vec<u32> = (0..broad.parts().div_ceil(PARTS_A_TASK)).filter(|&task| is_wanted(task)).collect();
    progress.set_length(tasks.len() as u64);
    let run =
        |task: u32| work(&broad.only(task * PARTS_A_TASK..(task + 1) * PARTS_A_TASK)).inspect(|_| progress.inc(1));
    tasks.into_par_iter().with_max_len(1).map(run).collect()
}
