//! Plain questions about poses, for planners. They see the world as it is now, and leave the guard's motion alone.

use core::fmt;

use super::Guard;
use super::proof::{BodyPair, Cache, Frames, Geometry, Group, Tables};
use super::search::Demand;
use super::world::World;
use crate::budget::Budget;
use crate::math::{ROUNDOFF, max, min};
use crate::model::PartId;

/// A pose has the wrong length, or holds a NaN or a value over 7 rad or m outside a joint's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BadPose;

impl fmt::Display for BadPose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pose is not a finite position for each joint, near its limits")
    }
}

impl core::error::Error for BadPose {}

/// The checked pair with the least gap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Nearest {
    /// A link or a held object, and what it is nearest to.
    pub parts: [PartId; 2],
    /// A proven, tight lower bound on the gap between their covers, in metres. Negative where they overlap.
    pub gap: f32,
}

/// Whether a pose keeps every margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Verdict {
    /// It is proven to.
    Clear,
    /// The covers of these two, and perhaps others, are inside their margin.
    TooClose(PartId, PartId),
}

/// Whether a straight line in joint space keeps every margin. Poses before `fraction` of the way are proven to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Segment {
    /// All of it is proven to.
    Clear,
    /// Two covers come within 0.02 mm of their margin.
    Blocked {
        /// From 0 to 1.
        fraction: f32,
        /// A link or a held object, and what it meets.
        parts: [PartId; 2],
    },
    /// The line runs so far just outside a margin that the steps ran out. Ask again from here.
    Undecided {
        /// From 0 to 1.
        fraction: f32,
    },
}

/// Metres of slack at which a segment counts as blocked.
const TOUCHING: f32 = 0.000_02;
/// The poses of a segment that are measured for each two bodies.
const MOST_SAMPLES: usize = 4_096;
/// A rough gap will do if it carries a segment this share of its length.
const LONG_STEP: f32 = 0.1;

impl Guard<'_> {
    /// The nearest checked pair at a pose, or `None` if no pair is checked. At most one measure of each two pieces.
    ///
    /// # Errors
    /// [`BadPose`].
    pub fn nearest(&mut self, pose: &[f32]) -> Result<Option<Nearest>, BadPose> {
        self.asking([pose, pose], |asked| {
            let mut nearest: Option<Nearest> = None;
            for group in asked.cache.groups.iter() {
                let least = nearest.map_or(f32::INFINITY, |nearest| nearest.gap);
                let gap = asked.gap_of(group, Demand::at_pose(least, least))?;
                if gap < least {
                    nearest = Some(Nearest { parts: asked.world.parts_of(group)?, gap });
                }
            }
            Some(nearest)
        })
    }

    /// Whether a pose keeps every margin. Joint limits, rest poses and pieces that started inside it play no part. At most one measure of each
    /// two pieces.
    ///
    /// # Errors
    /// [`BadPose`].
    pub fn check_pose(&mut self, pose: &[f32]) -> Result<Verdict, BadPose> {
        self.asking([pose, pose], |asked| {
            for group in asked.cache.groups.iter() {
                let (margin, is_checked) = (group.margin, !group.gaps().is_empty());
                if is_checked && asked.gap_of(group, Demand::at_pose(margin, margin))? < margin {
                    return asked.world.parts_of(group).map(|[a, b]| Verdict::TooClose(a, b));
                }
            }
            Some(Verdict::Clear)
        })
    }

    /// How far the straight line between two poses keeps every margin, as [`Self::check_pose`] means it. This is the
    /// line alone: [`Self::step`] also proves the box around each step. At most 4,096 poses for each two bodies.
    ///
    /// # Errors
    /// [`BadPose`].
    pub fn check_segment(&mut self, from: &[f32], to: &[f32]) -> Result<Segment, BadPose> {
        self.asking([from, to], |asked| {
            let (mut verdict, mut end) = (Segment::Clear, 1.0);
            for pair in asked.cache.body_pairs.iter() {
                let found = asked.advance(pair, from, to, end)?;
                if let Segment::Blocked { fraction, .. } | Segment::Undecided { fraction } = found {
                    (verdict, end) = (found, fraction);
                }
            }
            Some(verdict)
        })
    }

    /// Answers a question about two poses and all between, with the frames at the first.
    fn asking<T>(&mut self, poses: [&[f32]; 2], question: impl FnOnce(&mut Asked) -> Option<T>) -> Result<T, BadPose> {
        if !poses.iter().all(|pose| self.prover.is_pose(pose)) {
            return Err(BadPose);
        }
        let answer = self.prover.lend(&self.key, poses, |Tables { geometry, cache, .. }, frames| {
            let frames = frames.set_pose(poses[0].iter().copied());
            question(&mut Asked { geometry, cache, world: &self.world, frames })
        });
        answer.ok_or(BadPose)
    }
}

/// What a query reads, and the spare frames that it works in.
struct Asked<'q, 'a> {
    geometry: &'q Geometry<'a>,
    cache: &'q Cache<'a>,
    world: &'q World<'a>,
    frames: &'q mut Frames<'a>,
}

impl Asked<'_, '_> {
    /// Conservative advancement of one body pair, as far as `end`.
    fn advance(&mut self, pair: &BodyPair, from: &[f32], to: &[f32], end: f32) -> Option<Segment> {
        let (budget, tree) = (&mut Budget::ample(), &self.geometry.tree);
        let speed = tree.motion(pair.path, |joint| Some((to.get(joint)? - from.get(joint)?).abs()), budget)?;
        // What rounding a pose on the line, and the fraction itself, can move it by.
        let largest = |joint: usize| Some(8.0 * ROUNDOFF * max(from.get(joint)?.abs(), to.get(joint)?.abs()));
        let rounding = tree.motion(pair.path, largest, budget)?;
        let (mut fraction, groups) = (0.0, self.cache.groups.get(pair.groups())?);
        for _ in 0..MOST_SAMPLES {
            self.frames.set_pose(from.iter().zip(to).map(|(from, to)| from + (to - from) * fraction));
            let (mut slack, mut nearest) = (f32::INFINITY, groups.first()?);
            for group in groups {
                let margin = group.margin + rounding;
                let enough = TOUCHING + min(slack, speed * min(LONG_STEP, end - fraction));
                let own = self.gap_of(group, Demand::at_pose(margin + TOUCHING, margin + enough))? - margin;
                (slack, nearest) = if own < slack { (own, group) } else { (slack, nearest) };
            }
            if slack <= TOUCHING {
                return Some(Segment::Blocked { fraction, parts: self.world.parts_of(nearest)? });
            }
            if slack >= speed * (end - fraction) {
                return Some(Segment::Clear);
            }
            fraction += slack / speed;
        }
        Some(Segment::Undecided { fraction })
    }

    /// A bound on a group's gap at the frames' pose; infinite if it is not checked.
    #[inline(always)]
    fn gap_of(&mut self, group: &Group, demand: Demand) -> Option<f32> {
        let (mut least, path) = (f32::INFINITY, self.cache.body_pairs.get(usize::from(group.body_pair))?.path);
        let mut bound = |pieces: [u16; 2], number: usize, demand: &Demand| {
            let (budget, hint) = (&mut Budget::ample(), self.cache.gaps.get(number)?.hint);
            let placement = self.geometry.place(&self.geometry.pair(pieces, path)?, self.frames, budget)?;
            demand.bound(&placement, hint, budget)
        };
        if let Some(number) = group.enclosing_gap() {
            let whole = Demand { is_all_or_nothing: true, ..Demand::at_pose(demand.enough, demand.enough) };
            let enclosed = bound(group.first_pieces, number, &whole)?;
            if enclosed >= demand.enough {
                return Some(enclosed);
            }
        }
        for number in group.gaps() {
            let demand = Demand::at_pose(min(least, demand.tight), min(least, demand.enough));
            least = min(least, bound(group.pieces(number)?, number, &demand)?);
        }
        Some(least)
    }
}
