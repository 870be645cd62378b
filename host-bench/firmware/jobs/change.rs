//! A change to the guard's world as plain data, so that a replay can carry it to a board.

use bytemuck::{Pod, Zeroable};
use standoff::guard::{ChangeError, Guard};
use standoff::math::{Pose, Vec3};
use standoff::model::PartId;
use standoff::shape::Convex;

/// As `docs/model.md` limits them.
const MOST_JOINTS: usize = 128;

/// What makes the calls, and may count their instructions.
pub trait Counted {
    fn call<T>(&mut self, call: impl FnOnce() -> T) -> T;
}

impl Counted for () {
    fn call<T>(&mut self, call: impl FnOnce() -> T) -> T {
        call()
    }
}

/// Each kind reads only the fields that its calls of the guard take.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Change {
    pub kind: u32,
    pub parts: [u16; 2],
    pub pose: Pose,
    /// A box's full sizes, or a capsule's length as z.
    pub size: Vec3,
    /// A radius, a margin or the side of a cell.
    pub length: f32,
    /// How many points follow.
    pub points: u32,
}

impl Change {
    pub const ADD_BOX: u32 = 0;
    pub const ADD_CAPSULE: u32 = 1;
    pub const MOVE: u32 = 2;
    pub const REMOVE: u32 = 3;
    pub const PICK_UP: u32 = 4;
    pub const PUT_DOWN: u32 = 5;
    pub const SKIP: u32 = 6;
    pub const CHECK: u32 = 7;
    pub const MARGIN: u32 = 8;
    pub const PAIR_MARGIN: u32 = 9;
    pub const KEEP_IN: u32 = 10;
    pub const LIFT_KEEP_IN: u32 = 11;
    pub const POINTS: u32 = 12;
    /// Those within `size.x` of the robot at its last output are dropped.
    pub const POINTS_OFF_THE_ROBOT: u32 = 13;

    /// Gives the obstacle that it added, if any. Each call of the guard is made through `counted`.
    pub fn apply(
        &self,
        guard: &mut Guard,
        points: &[Vec3],
        counted: &mut impl Counted,
    ) -> Result<Option<PartId>, ChangeError> {
        match self.kind {
            Self::POINTS | Self::POINTS_OFF_THE_ROBOT => self.take_in(guard, points, counted).map(|()| None),
            _ => counted.call(|| self.make(guard)),
        }
    }

    fn take_in(&self, guard: &mut Guard, mut points: &[Vec3], counted: &mut impl Counted) -> Result<(), ChangeError> {
        let (mut pose, joints) = ([0.0; MOST_JOINTS], guard.position().len());
        pose[..joints].copy_from_slice(guard.position());
        let own = (self.kind == Self::POINTS_OFF_THE_ROBOT).then_some((&pose[..joints], self.size.x));
        counted.call(|| guard.begin_points(self.length, own))?;
        while !points.is_empty() {
            points = &points[counted.call(|| guard.add_points(points))?..];
        }
        while counted.call(|| guard.finish_points())?.is_none() {}
        Ok(())
    }

    fn make(&self, guard: &mut Guard) -> Result<Option<PartId>, ChangeError> {
        let (&Self { kind, ref pose, size, length, .. }, [a, b]) = (self, self.parts.map(PartId));
        let done = match kind {
            Self::ADD_BOX => return guard.add_obstacle(Convex::cuboid(size), pose).map(Some),
            Self::ADD_CAPSULE => return guard.add_obstacle(Convex::capsule(length, size.z), pose).map(Some),
            Self::MOVE => guard.move_obstacle(a, pose),
            Self::REMOVE => guard.remove_obstacle(a),
            Self::PICK_UP => guard.pick_up(a, b),
            Self::PUT_DOWN => guard.put_down(a),
            Self::SKIP | Self::CHECK => guard.check_pair(a, b, kind == Self::CHECK),
            Self::MARGIN => guard.set_margin(a, length),
            Self::PAIR_MARGIN => guard.set_pair_margin(a, b, length),
            Self::KEEP_IN => guard.keep_in(Some((*pose, size))),
            Self::LIFT_KEEP_IN => guard.keep_in(None),
            _ => Err(ChangeError::BadValue),
        };
        done.map(|()| None)
    }
}
