//! The two obstacles that the guard builds itself: the walls of a keep-in box, and boxes around depth points.

use super::ChangeError;
use super::changes::rigid;
use super::layout::WALLS;
use crate::guard::Guard;
use crate::guard::proof::NO_PIECE;
use crate::hash::Cells;
use crate::math::{Pose, Vec3};
use crate::mesh::MeshError;
use crate::model::{MOST_LENGTH, PartId};
use crate::shape::Convex;

/// Cells are at most 2^18 from the origin, so merging them this far leaves a box an octant.
const MOST_MERGES: u32 = 18;

impl Guard<'_> {
    /// Keeps the moving links and held objects inside a box, given by the pose of its centre and its full sizes in
    /// metres, in place of any before. `None` lifts it. Its part is named `keep-in`.
    ///
    /// # Errors
    /// [`ChangeError::BadValue`].
    pub fn keep_in(&mut self, inside: Option<(Pose, Vec3)>) -> Result<(), ChangeError> {
        let checked = |(pose, size): (Pose, Vec3)| match Convex::cuboid(size).is_within(MOST_LENGTH) {
            true => Ok((rigid(&pose)?, size)),
            false => Err(ChangeError::BadValue),
        };
        self.build_walls(inside.map(checked).transpose()?)
    }

    /// Each wall is a cube that the robot cannot reach through, so an arm that starts outside backs out inward.
    pub(in crate::guard) fn build_walls(&mut self, inside: Option<(Pose, Vec3)>) -> Result<(), ChangeError> {
        let (pose, size) = inside.unwrap_or((Pose::IDENTITY, Vec3::ZERO));
        let thickness = self.world.reach + pose.translation.length() + 0.5 * size.length();
        let walls = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z].into_iter();
        let walls = walls.map(|out| (out * (thickness + 0.5 * size.dot(out.abs())), Vec3::splat(thickness)));
        self.set_boxes(self.model().keep_in_part(), &pose, if inside.is_some() { WALLS } else { 0 }, walls)
    }

    /// Makes obstacles of depth or range points in the base's frame, in place of the last ones. Their part is named
    /// `points`. Points on the robot itself must be left out.
    ///
    /// The points go into a spatial hash with cells `cell` metres wide, in `scratch`, for which [`Cells::words`] of the
    /// occupied cells is enough. Neighbouring cells are merged until they fit in the model's point boxes. Every point
    /// ends up in a box. Gives the most cells that a box spans along an axis.
    ///
    /// # Errors
    /// [`ChangeError::Full`] if `scratch` is too small, or if the model has under 8 point boxes and they do not do.
    /// [`ChangeError::BadValue`] for the cell size, or for a point that is NaN or over 262,000 cells or 1,000 m away.
    pub fn set_points(&mut self, points: &[Vec3], cell: f32, scratch: &mut [u32]) -> Result<u32, ChangeError> {
        if !(cell <= MOST_LENGTH && points.iter().all(|point| point.length() <= MOST_LENGTH)) {
            return Err(ChangeError::BadValue);
        }
        let cells = Cells::new(points.iter().copied(), cell, scratch).map_err(|error| match error {
            MeshError::Full(_) => ChangeError::Full,
            _ => ChangeError::BadValue,
        })?;
        let part = self.model().points_part();
        let room = usize::from(self.slot(part.0)?.room);
        let mut counts = (0..=MOST_MERGES).map(|merges| (merges, merged(&cells, merges).count()));
        let (merges, count) = counts.find(|&(_, count)| count <= room).ok_or(ChangeError::Full)?;
        self.set_boxes(part, &Pose::IDENTITY, count, merged(&cells, merges)).map(|()| 1 << merges)
    }

    /// Makes a fixture of `count` centres and half sizes, within `pose`.
    fn set_boxes(
        &mut self,
        part: PartId,
        pose: &Pose,
        count: usize,
        boxes: impl Iterator<Item = (Vec3, Vec3)>,
    ) -> Result<(), ChangeError> {
        let slot = self.slot(part.0)?;
        slot.count = count.min(usize::from(slot.room)) as u16;
        let mut pieces = slot.pieces().zip(boxes);
        self.change(&[part.0], |_, geometry| {
            pieces.try_for_each(|(piece, (centre, half))| {
                geometry.set_piece(piece, (half, 0.0, NO_PIECE), 0, [pose, &Pose::at(centre)]).map(drop)
            })
        })
    }
}

/// The centre and half sizes of a box around the occupied cells of each block of `2^merges` cells a side. In Morton
/// order, those of a block follow one another.
fn merged<'a>(cells: &Cells<'a>, merges: u32) -> impl Iterator<Item = (Vec3, Vec3)> + 'a {
    let mut rest = cells.iter().map(move |cell| (cell.index.map(|index| index >> (merges % 32)), cell.bounds));
    // Not a `Peekable`, whose `next_if` links a panic.
    let mut ahead = rest.next();
    core::iter::from_fn(move || {
        let (block, mut bounds) = core::mem::replace(&mut ahead, rest.next())?;
        while let Some((_, more)) = ahead.filter(|(next, _)| *next == block) {
            ahead = rest.next();
            (bounds.min, bounds.max) = (bounds.min.min(more.min), bounds.max.max(more.max));
        }
        Some(((bounds.min + bounds.max) * 0.5, (bounds.max - bounds.min) * 0.5))
    })
}
