//! The records of a model, as `docs/model.md` lays them out. They are packed, so a model needs no alignment.

#![allow(missing_docs, reason = "public only through `unstable`")]

use bytemuck::{Pod, Zeroable};

use crate::math::{Pose, Rotation, Vec3};
use crate::shape::Corner;

/// The pieces that one wrap holds. Far from contact, the guard measures the wrap in place of them all.
pub const WRAPPED: usize = 7;
/// A wrap and the pieces after it.
pub const GROUP: usize = WRAPPED + 1;
/// The margin that is written for a pair left out.
pub const UNCHECKED: f32 = -1.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Header {
    pub joints: u32,
    pub bodies: u32,
    pub parts: u32,
    pub pieces: u32,
    pub rules: u32,
    pub rests: u32,
    pub rest_pairs: u32,
    pub corners: u32,
    pub neighbours: u32,
    pub names: u32,
    pub spare_obstacles: u32,
    pub held: u32,
    pub held_pieces: u32,
    pub point_boxes: u32,
    pub margin: f32,
    pub lag: f32,
    /// Zero where there is no keep-in box.
    pub keep_in_size: Vec3,
    pub keep_in_pose: Pose,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Range {
    pub start: u32,
    pub count: u32,
}

impl Range {
    #[inline(always)]
    pub fn of<T>(self, items: &[T]) -> Option<&[T]> {
        items.get(self.start as usize..)?.get(..self.count as usize)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct JointRecord {
    pub name: Range,
    pub slides: u32,
    pub lower: f32,
    pub upper: f32,
    pub velocity: f32,
    pub acceleration: f32,
    pub resolution: f32,
    pub tracking: f32,
}

/// Turns about, or slides along, the z axis of `origin` by `gain * joint + offset`. Record `i` is body `i + 1`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct BodyRecord {
    pub parent: u32,
    pub joint: u32,
    pub slides: u32,
    pub gain: f32,
    pub offset: f32,
    /// The bytes of a [`Pose`].
    pub origin: [[u8; 4]; 12],
}

impl BodyRecord {
    /// Number by number: a copy of the whole, which may lie at any address, is a slow call.
    #[inline(always)]
    pub fn origin(&self) -> Pose {
        let &[xx, xy, xz, yx, yy, yz, zx, zy, zz, x, y, z] = &self.origin;
        let vector = |x, y, z| Vec3::new(f32::from_le_bytes(x), f32::from_le_bytes(y), f32::from_le_bytes(z));
        let rotation = Rotation { x: vector(xx, xy, xz), y: vector(yx, yy, yz), z: vector(zx, zy, zz) };
        Pose { rotation, translation: vector(x, y, z) }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct PartRecord {
    pub name: Range,
    pub pieces: Range,
    pub body: u32,
    pub is_obstacle: u16,
    /// Whether the first of every `GROUP` pieces is a wrap, which holds the rest of them.
    pub is_wrapped: u16,
    pub margin: f32,
    pub pose: Pose,
}

impl PartRecord {
    /// Whether this piece, counted from the part's first, is a wrap.
    pub fn is_wrap(&self, piece: usize) -> bool {
        self.is_wrapped != 0 && piece.is_multiple_of(GROUP)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct PieceRecord {
    pub pose: Pose,
    pub half: Vec3,
    pub radius: f32,
    pub hull: HullRecord,
}

/// A box has no corners here.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct HullRecord {
    pub step: f32,
    pub corners: Range,
    pub neighbours: Range,
}

/// A hull's corner, stored just as the shape climbs it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct CornerRecord(Corner);

impl CornerRecord {
    /// `list` is where its list starts among the hull's neighbours: a count, then that many corners.
    pub fn new([x, y, z]: [i16; 3], list: u16) -> Self {
        Self(Corner { x, y, z, list })
    }

    pub fn point(self) -> [i16; 3] {
        [self.0.x, self.0.y, self.0.z]
    }
}

/// Sorted by `parts`, the lower part first. A negative margin leaves the pair unchecked.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct RuleRecord {
    pub parts: [u16; 2],
    pub margin: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct RestRecord {
    pub name: Range,
    pub pairs: Range,
}

/// One for each rest pose and joint.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct RestJointRecord {
    pub position: f32,
    pub within: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct RestPairRecord {
    pub parts: [u16; 2],
}

/// What version 2 adds to the header.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Additions {
    /// 1 if the servos are modelled, else 0.
    pub responses: u32,
    /// 1 if the guard only slows along the commanded path, else 0.
    pub only_slows: u32,
}

/// What version 3 adds to the header. Zero stands for the guard's default.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Resources {
    /// The units of work that a tick may take.
    pub budget: u32,
    /// The close pairs that the guard has room for.
    pub contacts: u32,
    /// The obstacles' pieces that are too far away to count toward the default for that.
    pub far_pieces: u32,
    /// The robots besides the first.
    pub further_robots: u32,
}

/// What version 2 adds to a joint.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct TuningRecord {
    /// Infinite where there is no limit.
    pub jerk: f32,
    /// The servo model's error at rest, and the joint's sag for each unit of the moments' torque.
    pub error: f32,
    pub compliance: f32,
}

/// How all the servos follow their goals. Times are seconds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct ResponseRecord {
    pub delay: f32,
    /// Radians a second, and the damping ratio.
    pub frequency: f32,
    pub damping: f32,
    /// The longest period whose steps the model holds for.
    pub period: f32,
    /// The time constant with which a joint's activity fades, and the speed at which it levels off.
    pub fade: f32,
    pub saturation: f32,
    /// The direction of gravity.
    pub down: Vec3,
    /// The most that a follower ever is above its target, from these offsets and velocities over the frequency:
    /// (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1) and (1, -1).
    pub peaks: [f32; 8],
}

/// What a unit of one joint's activity adds to the error of another. Each joint has a row of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct GainRecord(pub f32);

/// A body's first moment of mass in its frame, with all that it carries put at its children's origins.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct MomentRecord(pub Vec3);
