//! Changing the world between ticks.
//!
//! Each change forgets what was known of the pairs that it touches, and measures them before it returns. Its work is
//! bounded by those pairs' pieces, and is no part of a tick's budget.

use core::fmt;

use super::slots::{Kind, Slot};
use super::{Rules, Touched, World};
use crate::budget::Budget;
use crate::guard::Guard;
use crate::guard::proof::{Geometry, NO_PIECE, Tables};
use crate::math::{Pose, Rotation};
use crate::model::{MOST_LENGTH, PartId, is_rigid};
use crate::shape::Convex;

/// Why a change was refused. The world is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ChangeError {
    /// No such part is in the world.
    UnknownPart,
    /// The change does not apply to this part as it is: a link is not an obstacle, a held object cannot be moved, and
    /// two links that the bake left out cannot be checked.
    WrongPart,
    /// A size, margin, pose or point is NaN, negative where it cannot be, over 1,000 m, or not a rotation.
    BadValue,
    /// The room that the model was baked with is used up.
    Full,
}

impl fmt::Display for ChangeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownPart => "no such part is in the world",
            Self::WrongPart => "this change does not apply to this part as it is",
            Self::BadValue => "a size, margin, pose or point is out of range",
            Self::Full => "the model has no room left for this",
        })
    }
}

impl core::error::Error for ChangeError {}

/// How far a caller's rotation may be from orthonormal: three printed digits.
const GIVEN_SKEW: f32 = 2e-3;

/// The pose with its rotation made orthonormal to rounding.
pub(super) fn rigid(pose: &Pose) -> Result<Pose, ChangeError> {
    let squared = || {
        let z = pose.rotation.z.normalized()?;
        let x = pose.rotation.y.cross(z).normalized()?;
        Some(Pose { rotation: Rotation { x, y: z.cross(x), z }, ..*pose })
    };
    squared().filter(|_| is_rigid(pose, GIVEN_SKEW)).ok_or(ChangeError::BadValue)
}

fn length(metres: f32) -> Result<f32, ChangeError> {
    Some(metres).filter(|metres| (0.0..=MOST_LENGTH).contains(metres)).ok_or(ChangeError::BadValue)
}

impl Guard<'_> {
    /// Adds an obstacle at a pose in the base's frame, with the scene's margin. It takes the lowest spare number, which
    /// may be that of one removed before. An obstacle that appears inside the margin lets the arm back out.
    ///
    /// # Errors
    /// [`ChangeError::BadValue`] or [`ChangeError::Full`].
    pub fn add_obstacle(&mut self, shape: Convex<'static>, pose: &Pose) -> Result<PartId, ChangeError> {
        let (pose, model) = (rigid(pose)?, *self.model());
        if !shape.is_within(MOST_LENGTH) {
            return Err(ChangeError::BadValue);
        }
        let mut spare = self.world.slots.iter_mut().skip(model.parts.len());
        let slot = spare.find(|slot| slot.kind == Kind::Obstacle && slot.is_taken == 0).ok_or(ChangeError::Full)?;
        *slot = Slot { pose, margin: model.margin(), count: 1, is_taken: 1, ..*slot };
        let (part, piece) = (slot.part(), usize::from(slot.first_piece));
        let shape = (shape.half, shape.radius, NO_PIECE);
        self.change(&[part.0], |_, geometry| geometry.set_piece(piece, shape, 0, [&pose, &Pose::IDENTITY]).map(drop))?;
        Ok(part)
    }

    /// Moves an obstacle to a pose in the base's frame, at once: its way there is not checked.
    ///
    /// # Errors
    /// If the part is not a free-standing obstacle, or the pose is no pose.
    pub fn move_obstacle(&mut self, obstacle: PartId, pose: &Pose) -> Result<(), ChangeError> {
        let pose = rigid(pose)?;
        self.standing(obstacle)?.pose = pose;
        self.put(&[obstacle.0])
    }

    /// Removes an obstacle, baked or added, held or not, and all that was set for it.
    ///
    /// # Errors
    /// If the part is not an obstacle.
    pub fn remove_obstacle(&mut self, obstacle: PartId) -> Result<(), ChangeError> {
        let home = self.obstacle(obstacle)?.home;
        for slot in self.world.slots.iter_mut().filter(|slot| slot.part() == obstacle) {
            (slot.count, slot.is_taken) = (0, 0);
        }
        self.slot(obstacle.0)?.home = obstacle.0;
        self.world.forget_overrides(obstacle);
        self.put(&[obstacle.0, home])
    }

    /// Fixes an obstacle to a moving link, where it is at the last output. It is then checked against the obstacles and
    /// the robot, except that link's body and the bodies that hang from it.
    ///
    /// # Errors
    /// If the parts are not a free-standing obstacle and a moving link, or the model has no room to hold it.
    pub fn pick_up(&mut self, obstacle: PartId, link: PartId) -> Result<(), ChangeError> {
        let (object, link) = (*self.standing(obstacle)?, *self.part(link)?);
        if link.kind != Kind::Link || link.carrier == 0 {
            return Err(ChangeError::WrongPart);
        }
        let has_room = |slot: &Slot| slot.kind == Kind::Grip && slot.is_taken == 0 && slot.room >= object.count;
        let grip = self.world.slots.iter().position(has_room).ok_or(ChangeError::Full)? as u16;
        let pose = rigid(&self.frame_of(&link)?.relative(&object.pose))?;
        let slot = self.slot(grip)?;
        let Slot { margin, count, is_enclosed, .. } = object;
        *slot = Slot { pose, margin, part: obstacle.0, count, is_taken: 1, is_enclosed, ..*slot };
        let carrier = usize::from(slot.carrier);
        *self.slot(obstacle.0)? = Slot { count: 0, home: grip, ..object };
        self.change(&[obstacle.0, grip], |world, geometry| {
            geometry.tree.mount(&geometry.model, carrier, usize::from(link.carrier))?;
            world.install(geometry, usize::from(grip)).map(drop)
        })
    }

    /// Leaves a held object where it is at the last output. It is an obstacle again, which the gripper can back off.
    ///
    /// # Errors
    /// If the part is not a held object.
    pub fn put_down(&mut self, obstacle: PartId) -> Result<(), ChangeError> {
        let object = *self.obstacle(obstacle)?;
        let held =
            Some(*self.slot(object.home)?).filter(|slot| slot.kind == Kind::Grip).ok_or(ChangeError::WrongPart)?;
        let pose = rigid(&self.frame_of(&held)?.compose(&held.pose))?;
        *self.slot(object.home)? = Slot { count: 0, is_taken: 0, ..held };
        *self.slot(obstacle.0)? = Slot { pose, count: held.count, home: obstacle.0, ..object };
        self.put(&[obstacle.0, object.home])
    }

    /// Switches the check of a pair off, as for a grasp, or on. The setting follows an object that is picked up.
    ///
    /// # Errors
    /// If a part is unknown, two links that the bake left out are switched on, or 32 pairs have settings already.
    pub fn check_pair(&mut self, a: PartId, b: PartId, is_checked: bool) -> Result<(), ChangeError> {
        let Some(homes) = self.pair_homes(a, b)? else {
            return if is_checked { Err(ChangeError::WrongPart) } else { Ok(()) };
        };
        // Switching on what is on by itself only frees the setting, so that grasp after grasp uses up none.
        let (first, second) = (*self.slot(homes[0].max(homes[1]))?, *self.slot(homes[0].min(homes[1]))?);
        let is_default = is_checked && World::is_checked_by_default(&self.prover.tables().geometry, &first, &second);
        match self.world.override_for(a, b) {
            Ok(entry) => entry.switch = if is_default { 0 } else { i16::from(is_checked) * 2 - 1 },
            Err(_) if is_default => {}
            Err(full) => return Err(full),
        }
        self.settle_between(homes)
    }

    /// Sets the margin of a link or an obstacle, in metres. A pair without one of its own takes the larger of its two.
    ///
    /// # Errors
    /// If the part is unknown or the margin out of range.
    pub fn set_margin(&mut self, part: PartId, margin: f32) -> Result<(), ChangeError> {
        let (margin, home) = (length(margin)?, self.part(part)?.home);
        self.slot(part.0)?.margin = margin;
        self.slot(home)?.margin = margin;
        self.change(&[home], |_, _| Some(()))
    }

    /// Gives a pair a margin of its own, in metres. It does not switch the pair on.
    ///
    /// # Errors
    /// As [`Self::check_pair`], or if the margin is out of range.
    pub fn set_pair_margin(&mut self, a: PartId, b: PartId, margin: f32) -> Result<(), ChangeError> {
        let (margin, homes) = (length(margin)?, self.pair_homes(a, b)?.ok_or(ChangeError::WrongPart)?);
        let entry = self.world.override_for(a, b)?;
        (entry.margin, entry.has_margin) = (margin, 1);
        self.settle_between(homes)
    }

    /// The slots that two parts are in; `None` for two that can never be checked.
    fn pair_homes(&mut self, a: PartId, b: PartId) -> Result<Option<[u16; 2]>, ChangeError> {
        let (first, second) = (*self.part(a)?, *self.part(b)?);
        let groups = &self.prover.tables().cache.groups;
        let has_pair = || groups.iter().any(|group| group.slots == [a.0, b.0] || group.slots == [b.0, a.0]);
        let is_possible = a != b && (first.kind != Kind::Link || second.kind != Kind::Link || has_pair());
        Ok(is_possible.then_some([first.home, second.home]))
    }

    pub(super) fn slot(&mut self, index: u16) -> Result<&mut Slot, ChangeError> {
        self.world.slots.get_mut(usize::from(index)).ok_or(ChangeError::UnknownPart)
    }

    fn part(&mut self, part: PartId) -> Result<&mut Slot, ChangeError> {
        Some(self.slot(part.0)?)
            .filter(|slot| slot.is_taken != 0 && slot.kind != Kind::Grip)
            .ok_or(ChangeError::UnknownPart)
    }

    fn obstacle(&mut self, part: PartId) -> Result<&mut Slot, ChangeError> {
        Some(self.part(part)?).filter(|slot| slot.kind == Kind::Obstacle).ok_or(ChangeError::WrongPart)
    }

    fn standing(&mut self, part: PartId) -> Result<&mut Slot, ChangeError> {
        Some(self.obstacle(part)?).filter(|slot| slot.home == part.0).ok_or(ChangeError::WrongPart)
    }

    fn frame_of(&mut self, slot: &Slot) -> Result<Pose, ChangeError> {
        let (Tables { geometry, joints, .. }, _, frames) = self.prover.view();
        let body = geometry.tree.carriers.get(usize::from(slot.carrier)).ok_or(ChangeError::UnknownPart)?.body;
        frames.set_pose(joints.iter().map(|joint| joint.position()));
        frames.frame(&geometry.model, usize::from(body), &mut Budget::ample()).copied().ok_or(ChangeError::UnknownPart)
    }

    /// Puts these slots' pieces in place.
    fn put(&mut self, slots: &[u16]) -> Result<(), ChangeError> {
        self.change(slots, |world, geometry| {
            slots.iter().try_for_each(|&slot| world.install(geometry, slot.into()).map(drop))
        })
    }

    /// Makes an edit that touches the groups of these slots.
    pub(super) fn change(
        &mut self,
        slots: &[u16],
        edit: impl FnOnce(&World, &mut Geometry) -> Option<()>,
    ) -> Result<(), ChangeError> {
        self.change_where(Touched::Any(slots), edit)
    }

    fn settle_between(&mut self, slots: [u16; 2]) -> Result<(), ChangeError> {
        self.change_where(Touched::Between(slots), |_, _| Some(()))
    }

    fn change_where(
        &mut self,
        touched: Touched,
        edit: impl FnOnce(&World, &mut Geometry) -> Option<()>,
    ) -> Result<(), ChangeError> {
        let world = &self.world;
        self.tight_clearance = None;
        self.prover
            .change(&self.key, |geometry| edit(world, geometry), &Rules { world, touched })
            .ok_or(ChangeError::BadValue)?;
        self.search.take_in_change(&mut self.prover).or(Err(ChangeError::BadValue))
    }
}
