//! Setting a guard up in the caller's memory.

use core::fmt;

use super::Guard;
use super::allowance::Allowance;
use super::courses::Courses;
use super::proof::{
    BodyPair, Buckets, Cache, CachedGap, Carrier, ChainJoint, ClosePair, Course, Expiry, Frames, Geometry, Group,
    History, Joint, Key, Piece, Prover, Tables, Term, Tree,
};
use super::search::Search;
use super::world::{Layout, Rules, Touched, World, chain_lengths, lay_groups};
use crate::math::{Pose, Vec3};
use crate::memory::{take, words_of};
use crate::model::Model;
use crate::servo::Transition;

/// Why a guard cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StartError {
    /// The memory is too small.
    Memory {
        /// The words that it needs.
        needed: usize,
    },
    /// The pose has the wrong length, or holds a NaN or a value over 7 rad or m outside a joint's limits.
    BadPose,
    /// Some part can be over 1,000 m from the origin.
    TooLarge,
    /// The model has an acceleration limit or a servo model, and the feature `plain` has left out their code.
    NotPlain,
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory { needed } => write!(f, "the guard needs {needed} words of memory"),
            Self::BadPose => f.write_str("the start is not a finite position for each joint, near its limits"),
            Self::TooLarge => f.write_str("a part can be over 1,000 m from the origin"),
            Self::NotPlain => f.write_str("this model needs standoff without the feature `plain`"),
        }
    }
}

impl core::error::Error for StartError {}

fn words(layout: &Layout) -> usize {
    let &Layout { joints, tally, .. } = layout;
    [
        words_of::<Joint>(joints),
        words_of::<Course>(layout.courses),
        words_of::<Transition>(layout.is_fitted.into()),
        words_of::<Term>(joints),
        words_of::<f32>(4 * joints),
        words_of::<Buckets>(layout.lagging_joints),
        words_of::<Pose>(2 * layout.frames),
        words_of::<Carrier>(layout.carriers),
        words_of::<ChainJoint>(layout.chain_joints),
        words_of::<Piece>(layout.pieces),
        words_of::<BodyPair>(tally.body_pairs),
        words_of::<Expiry>(tally.blocks),
        words_of::<Group>(tally.groups),
        words_of::<CachedGap>(tally.gaps),
        words_of::<ClosePair>(layout.close_pairs),
        World::words(layout),
        Search::words(joints, layout.courses),
    ]
    .into_iter()
    .fold(0, usize::saturating_add)
}

/// Cuts a prover off the front of zeroed memory.
pub(super) fn prover<'a>(model: Model<'a>, layout: &Layout, memory: &mut &'a mut [u32]) -> Option<(Prover<'a>, Key)> {
    let &Layout { joints, tally, .. } = layout;
    let (carriers, chains) = (take(memory, layout.carriers)?, take(memory, layout.chain_joints)?);
    let tree = Tree { carriers, chains, ranges: take(memory, joints)? };
    let mut next = 0;
    for (carrier, length) in tree.carriers.iter_mut().zip(chain_lengths(&model)) {
        (carrier.blank, next) = (next as u16, next + length);
    }
    // Until the first start, the levers hold for the limits.
    tree.ranges.iter_mut().zip(model.joints()).for_each(|(range, joint)| *range = [joint.lower, joint.upper]);
    let mut cache = Cache {
        body_pairs: take(memory, tally.body_pairs)?,
        blocks: take(memory, tally.blocks)?,
        groups: take(memory, tally.groups)?,
        gaps: take(memory, tally.gaps)?,
    };
    lay_groups(&model, &mut cache);
    let mut frames = || Frames::new(take(memory, joints)?, take(memory, layout.frames)?);
    let frames = [frames()?, frames()?];
    let tables = Tables {
        geometry: Geometry { model, tree, pieces: take(memory, layout.pieces)? },
        cache,
        joints: take(memory, joints)?,
        courses: Courses(take(memory, layout.courses)?),
        transition: take(memory, layout.is_fitted.into())?,
        terms: take(memory, joints)?,
        history: History::new(model.lag(), take(memory, layout.lagging_joints)?),
        close: take(memory, layout.close_pairs)?,
    };
    Some(Prover::new(tables, frames))
}

impl<'a> Guard<'a> {
    /// The words of memory that a guard of this model needs. `standoff bake` prints it.
    pub fn words(model: &Model) -> usize {
        words(&Layout::of(model))
    }

    /// A guard at rest at `start`, which may lie inside the margin or outside the limits. It measures every pair once.
    ///
    /// # Errors
    /// If `memory` is shorter than [`Self::words`], or `start` is no pose, or the model is too large or needs code that was left out.
    pub fn new(model: Model<'a>, memory: &'a mut [u32], start: &[f32]) -> Result<Self, StartError> {
        if cfg!(feature = "plain") && !model.is_plain() {
            return Err(StartError::NotPlain);
        }
        let layout = Layout::of(&model);
        let needed = words(&layout);
        let mut guard = Self::carve(model, &layout, memory).ok_or(StartError::Memory { needed })?;
        guard.world.load(&mut guard.prover, &guard.key).ok_or(StartError::TooLarge)?;
        let size = model.header.keep_in_size;
        if size != Vec3::ZERO {
            guard.build_walls(Some((model.header.keep_in_pose, size))).or(Err(StartError::TooLarge))?;
        }
        guard.restart(start)?;
        Ok(guard)
    }

    /// Starts again at rest at `pose`, as after the arm was moved by hand. The world stays as it is. Nothing is proven
    /// about the way there. It measures every pair once.
    ///
    /// # Errors
    /// [`StartError::BadPose`] leaves the guard as it was.
    pub fn restart(&mut self, pose: &[f32]) -> Result<(), StartError> {
        if !self.prover.is_pose(pose) {
            return Err(StartError::BadPose);
        }
        self.search.restart(pose);
        self.tight_clearance = None;
        self.prover
            .restart(&self.key, pose, &Rules { world: &self.world, touched: Touched::All })
            .ok_or(StartError::TooLarge)?;
        self.search.take_in_change(&mut self.prover).or(Err(StartError::TooLarge))
    }

    fn carve(model: Model<'a>, layout: &Layout, memory: &'a mut [u32]) -> Option<Self> {
        let memory = &mut memory.get_mut(..words(layout))?;
        memory.fill(0);
        let (prover, key) = prover(model, layout, memory)?;
        Some(Self {
            prover,
            key,
            world: World::new(layout, memory)?,
            search: Search::new(layout.joints, layout.courses, memory)?,
            allowance: Allowance::of(&model, layout),
            tight_clearance: None,
        })
    }
}
