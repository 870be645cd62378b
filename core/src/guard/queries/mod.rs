//! Plain questions about poses, for planners. They see the world as it is now, and leave the guard's motion alone.
//!
//! Nothing that a query keeps depends on a pose or on the world, so no answer depends on an earlier query.

mod answers;
mod balls;
mod frame;
mod motion;
mod nearest;
mod pair;
mod passing;
mod pose;
mod scratch;
mod segment;

use core::slice::ChunksExact;

pub use answers::{BadPose, Nearest, Obstruction, Segment, Verdict};
pub use scratch::words;

use super::Guard;
use super::proof::{Geometry, Piece, ROUND_UP, Tables};
use crate::math::{is_float_mode_default, max, min};
use scratch::Scratch;

impl<'a> Guard<'a> {
    /// The nearest checked pair at a pose, or `None` if no pair is checked. At most one measure of each two pieces.
    ///
    /// # Errors
    /// [`BadPose`].
    pub fn nearest(&mut self, pose: &[f32]) -> Result<Option<Nearest>, BadPose> {
        let pose = self.good_pose(pose)?;
        let (tables, frames) = self.prover.view(&self.key);
        let stretch = Stretch::of(&tables.geometry, pose, pose).ok_or(BadPose)?;
        nearest::find(tables, frames.set_pose(pose.iter().copied()), stretch.error).ok_or(BadPose)
    }

    /// Whether a pose keeps every margin. Joint limits, rest poses and pieces that started inside it play no part. At most two measures of each
    /// two pieces.
    ///
    /// # Errors
    /// [`BadPose`].
    pub fn check_pose(&mut self, pose: &[f32]) -> Result<Verdict, BadPose> {
        let pose = self.good_pose(pose)?;
        self.query()?.pose(pose).ok_or(BadPose)
    }

    /// [`Self::check_pose`] for each of many poses, which lie one after another in `poses`.
    ///
    /// # Errors
    /// [`BadPose`] if any is no pose, or there is not one pose for each verdict. No verdict is then written.
    pub fn check_poses(&mut self, poses: &[f32], verdicts: &mut [Verdict]) -> Result<(), BadPose> {
        let poses = Some(self.rows(poses)?).filter(|poses| poses.len() == verdicts.len()).ok_or(BadPose)?;
        let mut query = self.query()?;
        poses.zip(verdicts).try_for_each(|(pose, verdict)| query.pose(pose).map(|it| *verdict = it)).ok_or(BadPose)
    }

    /// How far the straight line between two poses keeps every margin, as [`Self::check_pose`] means it. This is the
    /// line alone: [`Self::step`] also proves the box around each step. It is cut into at most 16 spans, and in each,
    /// two pieces are measured in at most 1,025 poses.
    ///
    /// # Errors
    /// [`BadPose`].
    pub fn check_segment(&mut self, from: &[f32], to: &[f32]) -> Result<Segment, BadPose> {
        let (from, to) = (self.good_pose(from)?, self.good_pose(to)?);
        self.query()?.segment(from, to).ok_or(BadPose)
    }

    /// [`Self::check_segment`] from each waypoint to the next, up to the first segment that is not clear. `None` if all
    /// are. The waypoints lie one after another. A lone one is a segment of no length.
    ///
    /// # Errors
    /// [`BadPose`] if any waypoint is no pose, or there is none.
    pub fn check_trajectory(&mut self, waypoints: &[f32]) -> Result<Option<Obstruction>, BadPose> {
        let mut rows = self.rows(waypoints)?;
        let (mut from, mut query) = (rows.next().ok_or(BadPose)?, self.query()?);
        for waypoint in 0..rows.len().max(1) {
            let to = rows.next().unwrap_or(from);
            match query.segment(from, to).ok_or(BadPose)? {
                Segment::Clear => from = to,
                segment => return Ok(Some(Obstruction { waypoint, segment })),
            }
        }
        Ok(None)
    }

    /// Whether the queries take this as a pose.
    pub fn is_pose(&self, pose: &[f32]) -> bool {
        self.prover.is_pose(pose)
    }

    fn good_pose<'p>(&self, pose: &'p [f32]) -> Result<&'p [f32], BadPose> {
        if self.is_pose(pose) && is_float_mode_default() { Ok(pose) } else { Err(BadPose) }
    }

    /// Cuts numbers into poses.
    fn rows<'p>(&self, numbers: &'p [f32]) -> Result<ChunksExact<'p, f32>, BadPose> {
        let rows = numbers.chunks_exact(self.model().joints.len().max(1));
        let are_poses = rows.remainder().is_empty() && rows.clone().all(|pose| self.prover.is_pose(pose));
        if are_poses && is_float_mode_default() { Ok(rows) } else { Err(BadPose) }
    }

    #[inline(always)]
    fn query(&mut self) -> Result<Query<'_, 'a>, BadPose> {
        let tables = self.prover.tables();
        let scratch = Scratch::open(tables, self.query_memory).ok_or(BadPose)?;
        Ok(Query { tables, scratch, stretch: Stretch::default() })
    }
}

/// What a query reads, and what it works in.
struct Query<'q, 'a> {
    tables: &'q Tables<'a>,
    scratch: Scratch<'q>,
    /// Of the pose or the segment at hand.
    stretch: Stretch,
}

/// A piece and its number.
type Numbered<'q> = (u16, &'q Piece);

impl<'q> Query<'q, '_> {
    #[inline(always)]
    fn piece(&self, number: u16) -> Option<Numbered<'q>> {
        Some((number, self.tables.geometry.pieces.get(usize::from(number))?))
    }
}

/// How far the joints that slide go beyond the ranges that the levers and errors hold for.
#[derive(Clone, Copy, Default)]
struct Stretch {
    /// Metres, in all. No chain, and no distance from an axis, is longer by more than that.
    length: f32,
    /// The metres that it adds to the rounding of a gap.
    error: f32,
}

impl Stretch {
    #[inline(always)]
    fn of(Geometry { model, tree, pieces, .. }: &Geometry, from: &[f32], to: &[f32]) -> Option<Self> {
        let mut sum = 0.0;
        for body in model.bodies.iter().filter(|body| body.slides != 0) {
            let joint = body.joint as usize;
            let ([low, high], from, to) = (*tree.ranges.get(joint)?, *from.get(joint)?, *to.get(joint)?);
            sum += body.gain.abs() * max(0.0, max(low - min(from, to), max(from, to) - high));
        }
        let (length, pieces) = (sum * ROUND_UP, if sum > 0.0 { &**pieces } else { &[] });
        Some(Self {
            length,
            error: 2.5 * length * pieces.iter().fold(0.0, |most, piece| max(most, piece.angular_error)),
        })
    }
}
