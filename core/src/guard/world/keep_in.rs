//! The walls of a box that the arm is kept in.

use super::changes::{check_float_mode, rigid};
use super::layout::WALLS;
use super::slots::Slot;
use super::{ChangeError, World};
use crate::guard::Guard;
use crate::guard::proof::{Geometry, NO_PIECE, Touched};
use crate::math::{Pose, Vec3};
use crate::model::MOST_LENGTH;
use crate::shape::Convex;

const OUTWARD: [Vec3; WALLS] =
    [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(-1.0, 0.0, 0.0), Vec3::new(0.0, -1.0, 0.0), Vec3::new(0.0, 0.0, -1.0)];

impl Guard<'_> {
    /// Keeps the moving links and held objects inside a box, given by the pose of its centre and its full sizes in
    /// metres, in place of any before. `None` lifts it. Its part is named `keep-in`.
    ///
    /// # Errors
    /// [`ChangeError::BadValue`].
    pub fn keep_in(&mut self, inside: Option<(Pose, Vec3)>) -> Result<(), ChangeError> {
        check_float_mode()?;
        let checked = |(pose, size): (Pose, Vec3)| match Convex::cuboid(size).is_within(MOST_LENGTH) {
            true => Ok((rigid(&pose)?, size)),
            false => Err(ChangeError::BadValue),
        };
        let (inside, part) = (inside.map(checked).transpose()?, self.model().keep_in_part());
        self.change(&[Touched([part.0, Touched::ANY])], |world, geometry| world.put_walls(geometry, inside))
    }
}

impl World<'_> {
    /// Each wall is a cube that the robot cannot reach through, so an arm that starts outside backs out inward.
    #[inline(never)]
    pub(super) fn put_walls(&mut self, geometry: &mut Geometry, inside: Option<(Pose, Vec3)>) -> Option<()> {
        let ((pose, size), index) =
            (inside.unwrap_or((Pose::IDENTITY, Vec3::ZERO)), geometry.model.keep_in_part().0.into());
        let (thickness, slot): (_, &mut Slot) =
            (self.reach + pose.translation.length() + 0.5 * size.length(), self.slots.get_mut(index)?);
        slot.count = if inside.is_some() { WALLS as u16 } else { 0 };
        // With its length in sight, the compiler would unroll the loop.
        for (piece, out) in slot.pieces().zip(core::hint::black_box(OUTWARD.as_slice())) {
            let centre = Pose::at(*out * (thickness + 0.5 * size.dot(out.abs())));
            geometry.set_piece(piece, (Vec3::splat(thickness), 0.0, NO_PIECE), [&pose, &centre])?;
        }
        self.show(geometry, index)
    }
}
