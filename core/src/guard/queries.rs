//! Plain questions about poses, for planners. They see the world as it is now, and leave the guard's motion alone.

use core::fmt;

use super::Guard;
use super::pairs::{each_near, gap_of};
use super::proof::{BodyPair, Frames, Geometry, Path, ROUND_UP, Tables};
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
            for pair in asked.tables.cache.body_pairs.iter() {
                let least = nearest.map_or(f32::INFINITY, |nearest| nearest.gap);
                if let (gap, Some(parts)) = asked.least(pair, |_| 0.0, [least; 2])? {
                    nearest = Some(Nearest { parts, gap });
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
            for pair in asked.tables.cache.body_pairs.iter() {
                if let (_, Some([a, b])) = asked.least(pair, |margin| margin, [0.0; 2])? {
                    return Some(Verdict::TooClose(a, b));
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
            for pair in asked.tables.cache.body_pairs.iter() {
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
        let (tables, _, frames) = self.prover.view();
        let stretch = stretch(&tables.geometry, poses).ok_or(BadPose)?;
        frames.set_pose(poses[0].iter().copied());
        let pieces = if stretch > 0.0 { &*tables.geometry.pieces } else { &[] };
        let error = 2.0 * stretch * pieces.iter().fold(0.0, |most, piece| max(most, piece.angular_error));
        question(&mut Asked { tables, frames, stretch, error }).ok_or(BadPose)
    }
}

/// The metres that the joints that slide go beyond the ranges that the levers and errors hold for, in all, between two
/// poses. No chain, and no distance from an axis, is longer by more than that.
fn stretch(Geometry { model, tree, .. }: &Geometry, [from, to]: [&[f32]; 2]) -> Option<f32> {
    let mut sum = 0.0;
    for body in model.bodies.iter().filter(|body| body.slides != 0) {
        let joint = body.joint as usize;
        let ([low, high], from, to) = (*tree.ranges.get(joint)?, *from.get(joint)?, *to.get(joint)?);
        sum += body.gain.abs() * max(0.0, max(low - min(from, to), max(from, to) - high));
    }
    Some(sum * ROUND_UP)
}

/// What a query reads, and the spare frames that it works in.
struct Asked<'q, 'a> {
    tables: &'q Tables<'a>,
    frames: &'q mut Frames<'a>,
    /// The poses' [`stretch`], and the metres that it adds to the rounding of a gap.
    stretch: f32,
    error: f32,
}

impl Asked<'_, '_> {
    /// The most that a gap along a path closes when each joint moves by its `amount`.
    fn motion(&self, path: Path, amount: impl Fn(usize) -> Option<f32>) -> Option<f32> {
        let (tree, mut turn) = (&self.tables.geometry.tree, 0.0);
        for joint in tree.sides(path)?.into_iter().flatten().filter(|joint| joint.slides == 0) {
            turn += joint.gain.abs() * amount(usize::from(joint.joint))?;
        }
        Some(tree.motion(path, amount, &mut Budget::ample())? + (self.stretch + self.error) * turn * ROUND_UP)
    }

    /// Conservative advancement of one body pair, as far as `end`.
    fn advance(&mut self, pair: &BodyPair, from: &[f32], to: &[f32], end: f32) -> Option<Segment> {
        let speed = self.motion(pair.path, |joint| Some((to.get(joint)? - from.get(joint)?).abs()))?;
        // What rounding a pose on the line, and the fraction itself, can move it by.
        let largest = |joint: usize| Some(8.0 * ROUNDOFF * max(from.get(joint)?.abs(), to.get(joint)?.abs()));
        let rounding = self.motion(pair.path, largest)?;
        let mut fraction = 0.0;
        for _ in 0..MOST_SAMPLES {
            self.frames.set_pose(from.iter().zip(to).map(|(from, to)| from + (to - from) * fraction));
            let enough = 2.0 * TOUCHING + speed * min(LONG_STEP, end - fraction);
            let (slack, parts) = self.least(pair, |margin| margin + rounding, [TOUCHING, enough])?;
            if slack <= TOUCHING {
                return Some(Segment::Blocked { fraction, parts: parts? });
            }
            if slack >= speed * (end - fraction) {
                return Some(Segment::Clear);
            }
            fraction += slack / speed;
        }
        Some(Segment::Undecided { fraction })
    }

    /// A bound on the least that a body pair's gaps have over what they `need` for their margins, up to `enough`; and the
    /// parts that have less than that. It is as tight as can be under `tight`.
    fn least(
        &mut self,
        pair: &BodyPair,
        need: impl Fn(f32) -> f32,
        [tight, enough]: [f32; 2],
    ) -> Option<(f32, Option<[PartId; 2]>)> {
        let (tables, error, mut least, mut nearest) = (self.tables, self.error, enough, None);
        let widest = need(tables.world.widest_margin(pair.carriers[1])) + error;
        each_near((tables, self.frames), pair, widest + least, &mut Budget::ample(), |leaves, frames, _| {
            let needed = need(leaves.1.margin) + error;
            let asked = [needed + min(tight, least), needed + least];
            let own = gap_of((&tables.geometry, frames), leaves, asked, &mut Budget::ample())? - needed;
            if own < least {
                (least, nearest) = (own, Some(tables.parts_of(leaves.0)?));
            }
            Some(widest + least)
        })?;
        Some((least, nearest))
    }
}
