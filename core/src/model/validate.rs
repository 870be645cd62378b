//! The checks that let everything after loading trust a model's indices and numbers.

use super::Model;
use super::records::{BodyRecord, JointRecord, PartRecord, PieceRecord};
use crate::math::{Pose, ROUNDOFF, Rotation, max};
use crate::shape::Convex;

/// Moving bodies, and so also joints.
pub(crate) const MOST_BODIES: usize = 128;
/// Metres: any one offset, size or margin.
pub(crate) const MOST_LENGTH: f32 = 1_000.0;
/// Radians or metres that a start or a reading may lie outside a joint's limits: a little over a turn.
pub(crate) const OVERTRAVEL: f32 = 7.0;

/// Baked links and obstacles; and, apart from those, spare obstacles and point boxes.
const MOST_PARTS: usize = 4_096;
const MOST_PIECES: usize = 16_384;
const MOST_HELD: u32 = 8;
/// 256 pieces and their wraps.
const MOST_HELD_PIECES: u32 = 293;
const MOST_CONTACTS: u32 = 4_096;
const MOST_RESTS: usize = 32;
/// Radians: the range of `sin_cos`.
const MOST_ANGLE: f32 = 6_000.0;
const MOST_GAIN: f32 = 1_000.0;
/// Radians or metres. A step across this range still fits the guard's fixed-point odometers.
const MOST_POSITION: f32 = 1_000.0;
const MOST_LAG: f32 = 10.0;
/// What the positive figures of a servo model lie between.
const SERVO_FIGURES: core::ops::RangeInclusive<f32> = 1e-4..=1e4;
/// Rounding an exact rotation to `f32`, and testing it in `f32`, stays within this.
const BAKED_SKEW: f32 = 16.0 * ROUNDOFF;

/// The name of the first section that is out of range.
pub(super) fn all(model: &Model) -> Result<(), &'static str> {
    let check = |section, holds: bool| if holds { Ok(()) } else { Err(section) };
    check("counts", counts(model))?;
    check("settings", settings(model))?;
    check("joints", model.joints.iter().all(|record| joint(model, record)) && wrapping(model))?;
    check("bodies", model.bodies.iter().enumerate().all(|(index, record)| body(model, index, record)))?;
    check("parts", parts(model))?;
    check("pieces", model.pieces.iter().all(|record| piece(model, record)))?;
    check("pair rules", rules(model))?;
    check("rest poses", rests(model))?;
    check("servos", servos(model))
}

/// Whether a pose is in range, and its rotation right-handed and orthonormal to within `skew`.
#[inline(never)]
pub(crate) fn is_rigid(pose: &Pose, skew: f32) -> bool {
    let Rotation { x, y, z } = pose.rotation;
    let twist = x.cross(y) - z;
    [x.dot(x) - 1.0, y.dot(y) - 1.0, x.dot(y), twist.x, twist.y, twist.z].iter().all(|error| error.abs() <= skew)
        && pose.translation.length() <= MOST_LENGTH
}

fn is_length(value: f32) -> bool {
    (0.0..=MOST_LENGTH).contains(&value)
}

fn counts(model: &Model) -> bool {
    let header = model.header;
    model.joints.len() <= model.bodies.len()
        && model.bodies.len() <= MOST_BODIES
        && model.parts.len() <= MOST_PARTS
        && model.pieces.len() <= MOST_PIECES
        && model.rests.len() <= MOST_RESTS
        && header.spare_obstacles as usize <= MOST_PARTS
        && header.point_boxes as usize <= MOST_PARTS
        && header.held <= MOST_HELD
        && header.held_pieces <= MOST_HELD_PIECES
        && model.resources.contacts <= MOST_CONTACTS
        && model.first_joints.is_sorted_by(|a, b| a < b)
        && model.first_joints.iter().all(|&joint| (1..model.joints.len()).contains(&joint.into()))
}

fn settings(model: &Model) -> bool {
    let header = model.header;
    is_length(header.margin)
        && (0.0..=MOST_LAG).contains(&{ header.lag })
        && Convex::cuboid(header.keep_in_size).is_within(MOST_LENGTH)
        && is_rigid(&{ header.keep_in_pose }, BAKED_SKEW)
}

fn joint(model: &Model, joint: &JointRecord) -> bool {
    model.name(joint.name).is_some()
        && -MOST_POSITION <= joint.lower
        && joint.lower <= joint.upper
        && joint.upper <= MOST_POSITION
        && joint.velocity > 0.0
        && joint.acceleration > 0.0
        && (0.0..=1.0).contains(&{ joint.resolution })
        && joint.tracking >= 0.0
}

/// A whole turn of a joint that wraps must leave every body where it was, or a reading would not say where they are.
fn wrapping(model: &Model) -> bool {
    let repeats = |body: &BodyRecord| body.slides == 0 && body.gain == body.gain as i32 as f32;
    model.wrapping.iter().all(|&wraps| wraps <= 1)
        && model.bodies.iter().all(|body| model.wrapping.get(body.joint as usize) != Some(&1) || repeats(body))
}

fn body(model: &Model, index: usize, body: &BodyRecord) -> bool {
    let Some(joint) = model.joints.get(body.joint as usize) else { return false };
    let farthest = max(joint.lower.abs(), joint.upper.abs()) + OVERTRAVEL;
    body.parent as usize <= index
        && body.slides <= 1
        && body.gain.abs() <= MOST_GAIN
        && body.gain.abs() * farthest + body.offset.abs() <= MOST_ANGLE
        && is_rigid(&body.origin(), BAKED_SKEW)
}

/// The parts also share out the pieces, in order.
fn parts(model: &Model) -> bool {
    let is_valid = |part: &PartRecord| {
        model.name(part.name).is_some()
            && part.body as usize <= model.bodies.len()
            && (part.is_obstacle == 0 || part.is_obstacle == 1 && part.body == 0)
            && part.is_wrapped <= 1
            && is_length(part.margin)
            && is_rigid(&{ part.pose }, BAKED_SKEW)
    };
    let end = model.parts.iter().try_fold(0u32, |next, part| {
        next.checked_add(part.pieces.count).filter(|_| part.pieces.start == next && is_valid(part))
    });
    end == Some(model.header.pieces)
}

fn piece(model: &Model, piece: &PieceRecord) -> bool {
    let Some(shape) = model.shape(piece.half, piece.radius, &piece.hull) else { return false };
    let hull_is_valid = shape.hull.is_none_or(|hull| {
        let Ok(count) = u8::try_from(hull.corners.len()) else { return false };
        let corner_is_valid = |index| {
            let (point, half) = (shape.corner_by_call(index).abs(), shape.half);
            hull.around(index).is_some_and(|around| around.iter().all(|&next| next < count))
                && (point.x <= half.x && point.y <= half.y && point.z <= half.z)
        };
        hull.step > 0.0 && (0..count).all(corner_is_valid)
    });
    hull_is_valid && shape.is_within(MOST_LENGTH) && is_rigid(&{ piece.pose }, BAKED_SKEW)
}

fn is_pair(model: &Model, [a, b]: [u16; 2]) -> bool {
    a < b && usize::from(b) < model.parts.len()
}

fn rules(model: &Model) -> bool {
    model.rules.iter().all(|rule| is_pair(model, rule.parts) && rule.margin.abs() <= MOST_LENGTH)
        && model.rules.is_sorted_by(|a, b| { a.parts } < { b.parts })
}

/// The rest poses also share out their pairs, in order.
fn rests(model: &Model) -> bool {
    let end = model.rests.iter().try_fold(0u32, |next, rest| {
        next.checked_add(rest.pairs.count).filter(|_| rest.pairs.start == next && model.name(rest.name).is_some())
    });
    end == Some(model.header.rest_pairs)
        && model.rest_pairs.iter().all(|pair| is_pair(model, pair.parts))
        && model.rest_joints.iter().zip(model.joints.iter().cycle()).all(|(rest, joint)| {
            (joint.lower - OVERTRAVEL..=joint.upper + OVERTRAVEL).contains(&{ rest.position }) && rest.within >= 0.0
        })
}

/// A jerk limit needs an acceleration limit, and a servo model a velocity limit.
fn servos(model: &Model) -> bool {
    let is_size = |value: f32| (0.0..=*SERVO_FIGURES.end()).contains(&value);
    let joints = model.tunings.iter().zip(model.joints).all(|(tuning, joint)| {
        (tuning.jerk == f32::INFINITY || tuning.jerk > 0.0 && joint.acceleration < f32::INFINITY)
            && (model.response.is_none() || joint.velocity < f32::INFINITY)
            && is_size(tuning.error)
            && is_size(tuning.compliance)
    });
    let response = model.response.is_none_or(|it| {
        [it.frequency, it.damping, it.period, it.fade, it.saturation].iter().all(|value| SERVO_FIGURES.contains(value))
            && is_size(it.delay)
            && is_size({ it.down }.length())
            && { it.peaks }.iter().all(|&peak| is_size(peak))
    });
    let is_fitted = response
        && model.error_gains.iter().all(|gain| is_size(gain.0))
        && model.moments.iter().all(|moment| is_size({ moment.0 }.length()));
    // A plain build starts no guard on a servo model, so it never reads those figures.
    joints
        && (cfg!(feature = "plain") || is_fitted)
        && model.additions.is_none_or(|additions| additions.responses <= 1 && additions.only_slows <= 1)
}
