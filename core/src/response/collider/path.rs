//! Where a collider is during the step, and bounds on how its motion curves. `docs/mesh-safety.md` derives them.

use crate::math::{Pose, ROUNDOFF, Rotation, Vec3, max, sin_cos};
use crate::model::records::{BodyRecord, PartRecord};
use crate::model::{Model, OVERTRAVEL, is_rigid, lineage};

/// What each joint adds to the error of a frame's axes, in radians, as in the guard.
const ERROR_A_JOINT: f32 = 32.0 * ROUNDOFF;
/// What taking a point into a piece's frame and measuring its height add.
const ERROR_OF_A_HEIGHT: f32 = 96.0 * ROUNDOFF;
/// The same for a shape, which is its own only piece.
const ERROR_OF_A_SHAPE: f32 = 64.0 * ROUNDOFF;
/// What working out an angle or a slide adds, as a share of the terms that go into it.
const ERROR_OF_AN_AMOUNT: f32 = 8.0 * ROUNDOFF;
/// A matrix is within this many times its largest defect of a true rotation.
const ERROR_OF_SKEW: f32 = 6.0;
/// The largest defect of a caller's rotation, and by how much the turn that is found may miss the last pose.
const MOST_SKEW: f32 = 1e-4;
const MOST_MISS: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    /// From `start` by `shift`, turning by `angle` radians about the unit `axis`.
    Screw {
        start: Pose,
        shift: Vec3,
        axis: Vec3,
        angle: f32,
    },
    Joints {
        bodies: &'a [BodyRecord],
        part: &'a PartRecord,
        ends: [&'a [f32]; 2],
    },
}

impl core::fmt::Debug for Path<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(if matches!(self, Self::Screw { .. }) { "Screw" } else { "Joints" })
    }
}

/// These hold for the whole step, which takes one unit of time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    /// The greatest rate of turning, in radians. Its square bounds the second derivative of the rotation.
    pub turn: f32,
    /// The greatest speed and acceleration of the frame's origin, in metres.
    pub speed: f32,
    pub acceleration: f32,
    /// A computed height is off by at most `error` times the sum of `length` and the point's distance from the origin
    /// of the frame.
    pub error: f32,
    pub length: f32,
}

impl Bounds {
    pub fn is_still(&self) -> bool {
        self.turn == 0.0 && self.speed == 0.0
    }
}

impl<'a> Path<'a> {
    pub fn between([from, to]: &[Pose; 2]) -> Option<(Self, Bounds)> {
        if !(is_rigid(from, MOST_SKEW) && is_rigid(to, MOST_SKEW)) {
            return None;
        }
        let (a, b) = (&from.rotation, &to.rotation);
        let across = (a.x.cross(b.x) + a.y.cross(b.y) + a.z.cross(b.z)) * 0.5;
        let cosine = 0.5 * (a.x.dot(b.x) + a.y.dot(b.y) + a.z.dot(b.z) - 1.0);
        let (axis, angle) =
            across.normalized().map_or((Vec3::Z, 0.0), |axis| (axis, angle_of(across.length(), cosine)));
        let shift = to.translation - from.translation;
        let path = Self::Screw { start: *from, shift, axis, angle };
        // The angle and the axis are trusted for nothing: what they miss by is measured.
        let end = if angle == 0.0 { *a } else { path.pose_at(1.0).rotation };
        let miss = (end.x - b.x).length() + (end.y - b.y).length() + (end.z - b.z).length();
        let turning = if angle == 0.0 { 0.0 } else { ERROR_A_JOINT + ERROR_OF_AN_AMOUNT * angle.abs() };
        let bounds = Bounds {
            turn: angle.abs(),
            speed: shift.length(),
            acceleration: 0.0,
            error: ERROR_OF_A_SHAPE + ERROR_OF_SKEW * max(skew(a), skew(b)) + turning + miss,
            length: max(from.translation.length(), to.translation.length()),
        };
        (miss <= MOST_MISS).then_some((path, bounds))
    }

    /// From the part to the base, each joint adds its own motion to that of the origin so far.
    pub fn of_part(model: &Model<'a>, part: &'a PartRecord, ends: [&'a [f32]; 2]) -> Option<(Self, Bounds)> {
        let is_pose = |pose: &[f32]| {
            let mut joints = pose.iter().zip(model.joints);
            pose.len() == model.joints.len()
                && joints.all(|(at, joint)| (joint.lower - OVERTRAVEL..=joint.upper + OVERTRAVEL).contains(at))
        };
        if !(is_pose(ends[0]) && is_pose(ends[1])) {
            return None;
        }
        let length = { part.pose }.translation.length();
        let mut bounds = Bounds { turn: 0.0, speed: 0.0, acceleration: 0.0, error: ERROR_OF_A_HEIGHT, length };
        for (_, body) in lineage(model.bodies, part.body as usize) {
            let [from, to] = positions(body, ends);
            let change = (body.gain * (to - from)).abs();
            let farthest = body.gain.abs() * max(from.abs(), to.abs()) + body.offset.abs();
            if body.slides == 0 {
                bounds.acceleration += change * (2.0 * bounds.speed + change * bounds.length);
                bounds.speed += change * bounds.length;
                bounds.turn += change;
                bounds.error += ERROR_OF_AN_AMOUNT * farthest;
            } else {
                bounds.speed += change;
                bounds.length += farthest;
            }
            bounds.error += ERROR_A_JOINT;
            bounds.length += body.origin().translation.length();
        }
        Some((Self::Joints { bodies: model.bodies, part, ends }, bounds))
    }

    #[inline(never)]
    pub fn pose_at(&self, time: f32) -> Pose {
        match *self {
            Self::Screw { start, shift, axis, angle } => {
                let (sin, cos) = sin_cos(angle * time);
                let turn = |v: Vec3| v + axis.cross(v) * sin + axis.cross(axis.cross(v)) * (1.0 - cos);
                let Rotation { x, y, z } = start.rotation;
                let rotation = Rotation { x: turn(x), y: turn(y), z: turn(z) };
                Pose { rotation, translation: start.translation + shift * time }
            }
            Self::Joints { bodies, part, ends } => {
                lineage(bodies, part.body as usize).fold(part.pose, |pose, (_, body)| {
                    let [from, to] = positions(body, ends);
                    // The last pose of one step is the first of the next, bit for bit.
                    let position = if time == 1.0 { to } else { from + (to - from) * time };
                    let (amount, mut frame) = (body.gain * position + body.offset, body.origin());
                    let Rotation { x, y, z } = frame.rotation;
                    if body.slides == 0 {
                        let (sin, cos) = sin_cos(amount);
                        frame.rotation = Rotation { x: x * cos + y * sin, y: y * cos - x * sin, z };
                    } else {
                        frame.translation += z * amount;
                    }
                    frame.compose(&pose)
                })
            }
        }
    }
}

/// Where a body's joint is at both ends. A model is checked to have the joint.
fn positions(body: &BodyRecord, [from, to]: [&[f32]; 2]) -> [f32; 2] {
    let of = |pose: &[f32]| pose.get(body.joint as usize).copied().unwrap_or(f32::NAN);
    [of(from), of(to)]
}

/// The angle from 0 to π with this sine and cosine. Each step adds the sine of the error, which cubes it.
fn angle_of(sine: f32, cosine: f32) -> f32 {
    (0..5).fold(if cosine > 0.0 { sine } else { core::f32::consts::PI - sine }, |angle, _| {
        let (sin, cos) = sin_cos(angle);
        angle + (sine * cos - cosine * sin)
    })
}

/// The largest defect of a rotation's axes from being orthonormal.
fn skew(&Rotation { x, y, z }: &Rotation) -> f32 {
    let defects = [x.dot(x) - 1.0, y.dot(y) - 1.0, x.dot(y), (x.cross(y) - z).length()];
    defects.into_iter().fold(0.0, |most, defect| max(most, defect.abs()))
}
