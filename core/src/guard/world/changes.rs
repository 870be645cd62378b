//! Changing the world between ticks.
//!
//! Each change forgets what was known of the pairs that it touches, and measures them before it returns. Its work is
//! bounded by those pairs' pieces, follows those that are near, and is no part of a tick's budget.

use core::fmt;

use super::World;
use super::layout::checks_links;
use super::slots::{Kind, Slot};
use crate::budget::Budget;
use crate::guard::Guard;
use crate::guard::proof::{BUCKET, Checked, Geometry, NO_PIECE, Tables, Touched};
use crate::guard::search::measure_close_pairs;
use crate::math::{Pose, Rotation, WRONG_FLOAT_MODE, is_float_mode_default, max};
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
    /// No cloud of points is open for this call: see [`Guard::begin_points`].
    NoCloud,
    /// The floating-point mode is not [the default](is_float_mode_default). Any change can give this.
    FloatMode,
}

impl fmt::Display for ChangeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownPart => "no such part is in the world",
            Self::WrongPart => "this change does not apply to this part as it is",
            Self::BadValue => "a size, margin, pose or point is out of range",
            Self::Full => "the model has no room left for this",
            Self::NoCloud => "no cloud of points has been begun",
            Self::FloatMode => WRONG_FLOAT_MODE,
        })
    }
}

impl core::error::Error for ChangeError {}

/// The leaves are put in order again once so many obstacles have been added, and one in so many of all.
const UNSORTED: usize = 2 * BUCKET;

/// How far a caller's rotation may be from orthonormal: three printed digits.
const GIVEN_SKEW: f32 = 2e-3;

/// Each change starts with this, since later ticks rely on the gaps that it measures.
pub(super) fn check_float_mode() -> Result<(), ChangeError> {
    is_float_mode_default().then_some(()).ok_or(ChangeError::FloatMode)
}

/// The pose with its rotation made orthonormal to rounding.
pub(super) fn rigid(pose: &Pose) -> Result<Pose, ChangeError> {
    let squared = || {
        let z = pose.rotation.z.normalized_by_call()?;
        let x = pose.rotation.y.cross(z).normalized_by_call()?;
        Some(Pose { rotation: Rotation { x, y: z.cross(x), z }, ..*pose })
    };
    squared().filter(|_| is_rigid(pose, GIVEN_SKEW)).ok_or(ChangeError::BadValue)
}

fn all_of(slot: u16) -> Touched {
    Touched([slot, Touched::ANY])
}

fn length(metres: f32) -> Result<f32, ChangeError> {
    Some(metres).filter(|metres| (0.0..=MOST_LENGTH).contains(metres)).ok_or(ChangeError::BadValue)
}

impl<'a> Guard<'a> {
    /// Adds an obstacle at a pose in the base's frame, with the scene's margin. It takes the lowest spare number, which
    /// may be that of one removed before. An obstacle that appears inside the margin lets the arm back out.
    ///
    /// # Errors
    /// [`ChangeError::BadValue`] or [`ChangeError::Full`].
    pub fn add_obstacle(&mut self, shape: Convex<'static>, pose: &Pose) -> Result<PartId, ChangeError> {
        check_float_mode()?;
        let (pose, model) = (rigid(pose)?, *self.model());
        if !shape.is_within(MOST_LENGTH) {
            return Err(ChangeError::BadValue);
        }
        let mut spare = self.world().slots.iter_mut().skip(model.parts.len());
        let slot = spare.find(|slot| slot.kind == Kind::Obstacle && slot.is_taken == 0).ok_or(ChangeError::Full)?;
        *slot = Slot { margin: model.margin(), count: 1, is_taken: 1, ..*slot };
        let (part, piece) = (slot.part(), usize::from(slot.first_piece));
        self.change(&[all_of(part.0)], |world, geometry| {
            geometry.set_piece(piece, (shape.half, shape.radius, NO_PIECE), [&pose, &Pose::IDENTITY])?;
            world.show(geometry, part.0.into())?;
            world.unsorted += 1;
            let is_due = world.unsorted > UNSORTED.max(usize::from(geometry.bvh.carriers.first()?.count) / UNSORTED);
            if is_due { world.sort(geometry) } else { Some(()) }
        })?;
        Ok(part)
    }

    /// Moves an obstacle to a pose in the base's frame, at once: its way there is not checked.
    ///
    /// # Errors
    /// If the part is not a free-standing obstacle, or the pose is no pose.
    pub fn move_obstacle(&mut self, obstacle: PartId, pose: &Pose) -> Result<(), ChangeError> {
        check_float_mode()?;
        let pose = rigid(pose)?;
        self.standing(obstacle)?;
        self.change(&[all_of(obstacle.0)], |world, geometry| {
            world.install(geometry, obstacle.0.into(), &pose).map(drop)
        })
    }

    /// Removes an obstacle, baked or added, held or not, and all that was set for it.
    ///
    /// # Errors
    /// If the part is not an obstacle.
    pub fn remove_obstacle(&mut self, obstacle: PartId) -> Result<(), ChangeError> {
        check_float_mode()?;
        let home = self.obstacle(obstacle)?.home;
        for index in [home, obstacle.0] {
            let slot = self.slot(index)?;
            (slot.count, slot.is_taken, slot.home) = (0, 0, index);
        }
        self.world().forget_overrides(obstacle);
        self.change(&[all_of(home)], |world, geometry| world.show(geometry, home.into()))
    }

    /// Fixes an obstacle to a moving link, where it is at the last output. It is then checked against the obstacles and
    /// the robot, except that link's body and the bodies that hang from it.
    ///
    /// # Errors
    /// If the parts are not a free-standing obstacle and a moving link, or the model has no room to hold it.
    pub fn pick_up(&mut self, obstacle: PartId, link: PartId) -> Result<(), ChangeError> {
        check_float_mode()?;
        let (object, link) = (*self.standing(obstacle)?, *self.part(link)?);
        if link.kind != Kind::Link || link.carrier == 0 {
            return Err(ChangeError::WrongPart);
        }
        let has_room = u32::from(object.count) <= self.model().header.held_pieces;
        let is_free = |slot: &Slot| slot.kind == Kind::Grip && slot.is_taken == 0 && has_room;
        let grip = self.world().slots.iter().position(is_free).ok_or(ChangeError::Full)? as u16;
        let pose = rigid(&self.frame_of(&link)?.relative(&self.pose_of(&object)?))?;
        let slot = self.slot(grip)?;
        let Slot { margin, count, is_enclosed, .. } = object;
        *slot = Slot { margin, part: obstacle.0, count, is_taken: 1, is_enclosed, ..*slot };
        let carrier = usize::from(slot.carrier);
        *self.slot(obstacle.0)? = Slot { count: 0, home: grip, ..object };
        self.change(&[all_of(obstacle.0), all_of(grip)], |world, geometry| {
            world.widest[1] = max(world.widest[1], margin);
            geometry.tree.mount(&geometry.model, carrier, usize::from(link.carrier))?;
            world.install(geometry, grip.into(), &pose)?;
            world.show(geometry, obstacle.0.into())
        })
    }

    /// Leaves a held object where it is at the last output. It is an obstacle again, which the gripper can back off.
    ///
    /// # Errors
    /// If the part is not a held object.
    pub fn put_down(&mut self, obstacle: PartId) -> Result<(), ChangeError> {
        check_float_mode()?;
        let object = *self.obstacle(obstacle)?;
        let held =
            Some(*self.slot(object.home)?).filter(|slot| slot.kind == Kind::Grip).ok_or(ChangeError::WrongPart)?;
        let pose = rigid(&self.frame_of(&held)?.compose(&self.pose_of(&held)?))?;
        *self.slot(object.home)? = Slot { count: 0, is_taken: 0, ..held };
        *self.slot(obstacle.0)? = Slot { count: held.count, home: obstacle.0, ..object };
        self.change(&[all_of(object.home), all_of(obstacle.0)], |world, geometry| {
            world.install(geometry, obstacle.0.into(), &pose)?;
            world.show(geometry, object.home.into())
        })
    }

    /// Switches the check of a pair off, as for a grasp, or on. The setting follows an object that is picked up.
    ///
    /// # Errors
    /// If a part is unknown, two links that the bake left out are switched on, or 32 pairs have settings already.
    pub fn check_pair(&mut self, a: PartId, b: PartId, is_checked: bool) -> Result<(), ChangeError> {
        check_float_mode()?;
        let Some(homes) = self.pair_homes(a, b)? else {
            return if is_checked { Err(ChangeError::WrongPart) } else { Ok(()) };
        };
        // Switching on what is on by itself only frees the setting, so that grasp after grasp uses up none.
        let (first, second) = (*self.slot(homes[0].max(homes[1]))?, *self.slot(homes[0].min(homes[1]))?);
        let is_default = is_checked && World::is_checked_by_default(&self.prover.tables().geometry, &first, &second);
        match self.world().override_for(a, b) {
            Ok(entry) => entry.switch = if is_default { 0 } else { i16::from(is_checked) * 2 - 1 },
            Err(_) if is_default => {}
            Err(full) => return Err(full),
        }
        self.change_rules(Touched(homes))
    }

    /// Sets the margin of a link or an obstacle, in metres. A pair without one of its own takes the larger of its two.
    ///
    /// # Errors
    /// If the part is unknown or the margin out of range.
    pub fn set_margin(&mut self, part: PartId, margin: f32) -> Result<(), ChangeError> {
        check_float_mode()?;
        let (margin, home) = (length(margin)?, self.part(part)?.home);
        self.slot(part.0)?.margin = margin;
        self.slot(home)?.margin = margin;
        self.change_rules(all_of(home))
    }

    /// Gives a pair a margin of its own, in metres. It does not switch the pair on.
    ///
    /// # Errors
    /// As [`Self::check_pair`], or if the margin is out of range.
    pub fn set_pair_margin(&mut self, a: PartId, b: PartId, margin: f32) -> Result<(), ChangeError> {
        check_float_mode()?;
        let (margin, homes) = (length(margin)?, self.pair_homes(a, b)?.ok_or(ChangeError::WrongPart)?);
        let entry = self.world().override_for(a, b)?;
        (entry.margin, entry.has_margin) = (margin, 1);
        self.change_rules(Touched(homes))
    }

    /// The slots that two parts are in; `None` for two that can never be checked.
    fn pair_homes(&mut self, a: PartId, b: PartId) -> Result<Option<[u16; 2]>, ChangeError> {
        let (first, second) = (*self.part(a)?, *self.part(b)?);
        let are_links = first.kind == Kind::Link && second.kind == Kind::Link;
        let is_possible =
            a != b && (!are_links || first.count.min(second.count) > 0 && checks_links(self.model(), [a, b]));
        Ok(is_possible.then_some([first.home, second.home]))
    }

    fn world(&mut self) -> &mut World<'a> {
        self.prover.stage(&self.key).0
    }

    fn slot(&mut self, index: u16) -> Result<&mut Slot, ChangeError> {
        self.world().slots.get_mut(usize::from(index)).ok_or(ChangeError::UnknownPart)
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
        let (Tables { geometry, joints, .. }, frames) = self.prover.view(&self.key);
        let body = geometry.tree.carriers.get(usize::from(slot.carrier)).ok_or(ChangeError::UnknownPart)?.body;
        frames.set_pose(joints.iter().map(|joint| joint.position()));
        frames.frame(&geometry.model, usize::from(body), &mut Budget::ample()).copied().ok_or(ChangeError::UnknownPart)
    }

    fn pose_of(&self, slot: &Slot) -> Result<Pose, ChangeError> {
        let Tables { world, geometry, .. } = self.prover.tables();
        world.pose_of(geometry, slot).ok_or(ChangeError::UnknownPart)
    }

    fn change_rules(&mut self, touched: Touched) -> Result<(), ChangeError> {
        self.change(&[touched], |world, geometry| {
            world.find_widest_margins(&geometry.model);
            Some(())
        })
    }

    /// Makes an edit, and measures what it touches.
    pub(super) fn change(
        &mut self,
        touched: &[Touched],
        edit: impl FnOnce(&mut World<'a>, &mut Geometry<'a>) -> Option<()>,
    ) -> Result<(), ChangeError> {
        self.prover.change(&self.key, touched, edit).ok_or(ChangeError::BadValue)?;
        self.take_in_change().or(Err(ChangeError::BadValue))
    }

    pub(in crate::guard) fn take_in_change(&mut self) -> Checked<()> {
        self.tight_clearance = None;
        self.search.take_in_change(&mut self.prover, &mut Budget::ample())?;
        measure_close_pairs(&mut self.prover, &mut 0, &mut Budget::ample())
    }
}
