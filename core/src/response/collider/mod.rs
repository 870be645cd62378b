//! Rigid things that the mesh meets: convex shapes, half-spaces and a baked model's parts, each in motion.

mod passage;
mod path;
mod piece;

pub(super) use passage::{Leg, Passage};
pub(super) use piece::{Nearest, Piece};

use super::{Body, ResolveError};
use crate::math::{Pose, Vec3};
use crate::model::records::{GROUP, PartRecord};
use crate::model::{MOST_LENGTH, Model, PartId};
use crate::shape::Convex;
use crate::volume::{Aabb, Volume};
use path::{Bounds, Path};

/// A solid that goes from one pose to another in the step, whatever the mesh does. Colliders may overlap each other.
#[derive(Clone, Copy, Debug)]
pub struct Collider<'a> {
    pub(super) body: Body,
    form: Form<'a>,
    path: Path<'a>,
    /// At times 0 and 1.
    poses: [Pose; 2],
    bounds: Bounds,
    /// Holds it, in its own frame. `None` for a half-space.
    hold: Option<Aabb>,
    is_still: bool,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    HalfSpace,
    Convex(Convex<'a>),
    Part(&'a Model<'a>, &'a PartRecord),
}

impl core::fmt::Debug for Form<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::HalfSpace => f.write_str("HalfSpace"),
            Self::Convex(shape) => shape.fmt(f),
            Self::Part(..) => f.write_str("Part"),
        }
    }
}

impl<'a> Collider<'a> {
    /// A shape whose origin goes in a straight line, while it turns evenly about one axis, the short way. A fixed
    /// amount of work.
    ///
    /// # Errors
    /// [`ResolveError::BadCollider`] for a size or a position that is NaN or beyond 1,000 m, a negative size, a rotation
    /// that is not orthonormal to 1 part in 10,000, or a turn of all but half a circle. The errors of a bad [`Body`].
    pub fn shape(shape: Convex<'a>, from: &Pose, to: &Pose, body: Body) -> Result<Self, ResolveError> {
        if !shape.is_within(MOST_LENGTH) {
            return Err(ResolveError::BadCollider);
        }
        let hold = Aabb { min: -shape.half, max: shape.half }.grown(shape.radius);
        Self::free(Form::Convex(shape), Some(hold), [*from, *to], body)
    }

    /// All that lies below the plane z = 0 of its pose, such as a floor. It moves as a [`shape`](Self::shape) does.
    ///
    /// # Errors
    /// As for a shape.
    pub fn half_space(from: &Pose, to: &Pose, body: Body) -> Result<Self, ResolveError> {
        Self::free(Form::HalfSpace, None, [*from, *to], body)
    }

    fn free(form: Form<'a>, hold: Option<Aabb>, poses: [Pose; 2], body: Body) -> Result<Self, ResolveError> {
        body.check()?;
        let (path, bounds) = Path::between(&poses).ok_or(ResolveError::BadCollider)?;
        Ok(Self { body, form, path, poses, bounds, hold, is_still: poses[0] == poses[1] })
    }

    /// The cover of a model's link or baked obstacle, along the curve that it takes while the joints go evenly from
    /// `from` to `to`, in radians or metres. The work is linear in its joints and pieces.
    ///
    /// # Errors
    /// [`ResolveError::BadCollider`] if the model has no such part, or a pose has the wrong length, a NaN, or a joint
    /// over 7 beyond its limits. The errors of a bad [`Body`].
    pub fn part(
        model: &'a Model<'a>,
        part: PartId,
        from: &'a [f32],
        to: &'a [f32],
        body: Body,
    ) -> Result<Self, ResolveError> {
        body.check()?;
        let record = model.parts.get(usize::from(part.0)).ok_or(ResolveError::BadCollider)?;
        let (path, bounds) = Path::of_part(model, record, [from, to]).ok_or(ResolveError::BadCollider)?;
        let (form, is_still, start) = (Form::Part(model, record), bounds.is_still(), path.pose_at(0.0));
        let poses = [start, if is_still { start } else { path.pose_at(1.0) }];
        let mut collider = Self { body, form, path, poses, bounds, hold: None, is_still };
        // A wrap holds the rest of its group.
        let outermost = (0..record.pieces.count).step_by(if record.is_wrapped != 0 { GROUP } else { 1 });
        let boxes = outermost.filter_map(|index| collider.piece(index)?.hold());
        let hold = boxes.reduce(|all, one| all.merged(&one)).unwrap_or(Aabb::at(Vec3::ZERO));
        collider.bounds.length += hold.magnitude().length();
        collider.hold = Some(hold);
        Ok(collider)
    }

    /// Every [`part`](Self::part) of a model, links and baked obstacles alike, in the order of their numbers.
    pub fn parts(
        model: &'a Model<'a>,
        from: &'a [f32],
        to: &'a [f32],
        body: Body,
    ) -> impl Iterator<Item = Result<Self, ResolveError>> {
        (0..model.parts.len() as u16).map(move |part| Self::part(model, PartId(part), from, to, body))
    }

    /// Where it is at a time from 0 to 1, such as [`Report::progress`](super::Report::progress). A time outside that
    /// range counts as the nearer end.
    pub fn pose_at(&self, time: f32) -> Pose {
        match time {
            _ if time >= 1.0 => self.poses[1],
            _ if time > 0.0 && !self.is_still => self.path.pose_at(time),
            _ => self.poses[0],
        }
    }

    pub(super) fn is_still(&self) -> bool {
        self.is_still
    }

    /// `None` past the last.
    pub(super) fn piece(&self, index: u32) -> Option<Piece<'a>> {
        match self.form {
            Form::HalfSpace => (index == 0).then_some(Piece::HALF_SPACE),
            Form::Convex(shape) => (index == 0).then_some(Piece { shape: Some(shape), pose: Pose::IDENTITY }),
            Form::Part(model, part) => {
                let record = part.pieces.of(model.pieces)?.get(index as usize)?;
                Some(Piece { shape: Some(model.shape(record.half, record.radius, &record.hull)?), pose: record.pose })
            }
        }
    }

    /// Visits the pieces that may come within `reach` metres of a box in its own frame.
    fn pieces_near(&self, region: &Aabb, reach: f32, mut visit: impl FnMut(u32, &Piece<'a>)) {
        if matches!(self.form, Form::HalfSpace) {
            let is_far = region.min.z > reach;
            if !is_far {
                visit(0, &Piece::HALF_SPACE);
            }
            return;
        }
        let (centre, reach) = (region.centre(), reach + 0.5 * (region.max - region.min).length());
        let mut index = 0;
        // Each turn moves on by a piece or a group, and a model has at most 16,384 pieces.
        while let Some(piece) = self.piece(index) {
            let is_wrap = matches!(self.form, Form::Part(_, part) if part.is_wrap(index as usize));
            let is_far = piece.is_beyond(centre, reach);
            if !is_far && !is_wrap {
                visit(index, &piece);
            }
            index += if is_far && is_wrap { GROUP as u32 } else { 1 };
        }
    }
}
