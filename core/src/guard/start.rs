//! Setting a guard up in the caller's memory.

use core::fmt;

use super::Guard;
use super::allowance::Allowance;
use super::courses::Courses;
use super::proof::{
    BodyPair, Buckets, Bvh, Cache, CachedGap, Carrier, ChainJoint, ClosePair, Course, Frames, Geometry, Group, History,
    Joint, Key, Leaves, Piece, Prover, Tables, Term, Tree,
};
use super::search::Searches;
use super::world::{Cloud, Layout, World, chain_lengths, lay_body_pairs};
use super::{queries, turns};
use crate::math::{Pose, WRONG_FLOAT_MODE, is_float_mode_default};
use crate::memory::{take, words_of};
use crate::model::Model;
use crate::servo::Transition;
use crate::volume::Aabb;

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
    /// The model is not [plain](Model::is_plain), and the feature `plain` has left out code that it needs.
    NotPlain,
    /// The floating-point mode is not [the default](is_float_mode_default).
    FloatMode,
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory { needed } => write!(f, "the guard needs {needed} words of memory"),
            Self::BadPose => f.write_str("the start is not a finite position for each joint, near its limits"),
            Self::TooLarge => f.write_str("a part can be over 1,000 m from the origin"),
            Self::NotPlain => f.write_str("this model needs standoff without the feature `plain`"),
            Self::FloatMode => f.write_str(WRONG_FLOAT_MODE),
        }
    }
}

impl core::error::Error for StartError {}

fn words(model: &Model, layout: &Layout) -> usize {
    let joints = layout.joints;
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
        words_of::<Leaves>(layout.carriers + 1),
        layout.leaves.div_ceil(2),
        words_of::<Aabb>(layout.nodes),
        words_of::<BodyPair>(layout.body_pairs),
        words_of::<Group>(layout.groups),
        words_of::<CachedGap>(layout.gaps),
        words_of::<ClosePair>(layout.close_pairs),
        World::words(layout),
        Cloud::words(layout.point_boxes, joints),
        Searches::words(model, layout.courses),
        turns::words(model),
        queries::words(model, layout),
    ]
    .into_iter()
    .fold(0, usize::saturating_add)
}

/// Cuts a prover off the front of zeroed memory.
pub(super) fn prover<'a>(model: Model<'a>, layout: &Layout, memory: &mut &'a mut [u32]) -> Option<(Prover<'a>, Key)> {
    let joints = layout.joints;
    let (carriers, chains) = (take(memory, layout.carriers)?, take(memory, layout.chain_joints)?);
    let tree = Tree { carriers, chains, ranges: take(memory, joints)? };
    let mut next = 0;
    for (carrier, length) in tree.carriers.iter_mut().zip(chain_lengths(&model)) {
        (carrier.blank, next) = (next as u16, next + length);
    }
    // Until the first start, the levers hold for the limits.
    tree.ranges.iter_mut().zip(model.joints()).for_each(|(range, joint)| *range = [joint.lower, joint.upper]);
    let (body_pairs, groups) = (take(memory, layout.body_pairs)?, take(memory, layout.groups)?);
    lay_body_pairs(&model, body_pairs);
    let cache = Cache { body_pairs, groups, gaps: take(memory, layout.gaps)?, spare: 0 };
    let bvh = Bvh {
        carriers: take(memory, layout.carriers + 1)?,
        order: bytemuck::try_cast_slice_mut(take::<u32>(memory, layout.leaves.div_ceil(2))?).ok()?,
        nodes: take(memory, layout.nodes)?,
    };
    let mut frames = || Frames::new(take(memory, joints)?, take(memory, layout.frames)?);
    let frames = [frames()?, frames()?];
    let tables = Tables {
        world: World::new(layout, memory)?,
        geometry: Geometry { model, tree, pieces: take(memory, layout.pieces)?, bvh },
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
        words(model, &Layout::of(model))
    }

    /// A guard at rest at `start`, which may lie inside the margin or outside the limits. It measures every pair that is near.
    ///
    /// # Errors
    /// If `memory` is shorter than [`Self::words`], or `start` is no pose, or the model is too large or needs code that was left out,
    /// or the floating-point mode is wrong.
    pub fn new(model: Model<'a>, memory: &'a mut [u32], start: &[f32]) -> Result<Self, StartError> {
        if cfg!(feature = "plain") && !model.is_plain() {
            return Err(StartError::NotPlain);
        }
        let layout = Layout::of(&model);
        let needed = words(&model, &layout);
        // It is used where it lies, since each move would cost the stack a copy.
        let mut carved = Self::carve(model, &layout, memory).ok_or(StartError::Memory { needed });
        let guard = carved.as_mut().map_err(|error| *error)?;
        let (world, geometry) = guard.prover.stage(&guard.key);
        world.load(geometry).ok_or(StartError::TooLarge)?;
        guard.restart(start)?;
        carved
    }

    /// Starts again at rest at `pose`, as after the arm was moved by hand. The world stays as it is. Nothing is proven
    /// about the way there. It measures every pair that is near.
    ///
    /// # Errors
    /// [`StartError::BadPose`] and [`StartError::FloatMode`] leave the guard as it was.
    pub fn restart(&mut self, pose: &[f32]) -> Result<(), StartError> {
        is_float_mode_default().then_some(()).ok_or(StartError::FloatMode)?;
        if !self.prover.is_pose(pose) {
            return Err(StartError::BadPose);
        }
        self.search.restart(pose);
        self.allowance.restart();
        self.prover.restart(&self.key, pose).ok_or(StartError::TooLarge)?;
        self.take_in_change().or(Err(StartError::TooLarge))
    }

    pub(super) fn carve(model: Model<'a>, layout: &Layout, memory: &'a mut [u32]) -> Option<Self> {
        let memory = &mut memory.get_mut(..words(&model, layout))?;
        memory.fill(0);
        let (prover, key) = prover(model, layout, memory)?;
        Some(Self {
            prover,
            key,
            cloud: Cloud::new(layout.point_boxes, layout.joints, memory)?,
            search: Searches::new(&model, layout.courses, memory)?,
            turned: take(memory, turns::words(&model))?,
            query_memory: core::mem::take(memory),
            allowance: Allowance::of(&model, layout),
            tight_clearance: None,
        })
    }
}
