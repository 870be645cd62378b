//! The convex pieces of every link and obstacle, and where they are at a pose.

use super::*;
use crate::distance::Bounds;
use crate::math::sin_cos;
use crate::model::MOST_LENGTH;
use crate::shape::Convex;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Piece {
    /// In its body's frame.
    pub local: Pose,
    pub half: Vec3,
    pub radius: f32,
    /// The radius of a ball about its origin that holds its core.
    pub reach: f32,
    /// Metres that its computed points may be off, and radians that its axes and those of its joints may.
    pub error: f32,
    pub angular_error: f32,
    /// The farthest that it can be from the origin, measured along the tree.
    pub length: f32,
    /// The offsets that `local` was composed from, whose rounding it carries, in metres.
    detour: f32,
    /// The baked piece whose hull it has, or [`NO_PIECE`].
    hull: u16,
    pub slot: u16,
    /// Its position among its carrier's leaves, and whether it is a leaf of the world as that is now.
    pub position: u16,
    pub is_leaf: u16,
    pub body: u16,
    pub carrier: u16,
}

impl Piece {
    #[inline(always)]
    pub fn bounds<'p>(&self, pose: &'p Pose) -> Bounds<'p> {
        Bounds { pose, half: self.half, reach: self.reach, padding: self.radius + self.error }
    }

    #[inline(never)]
    pub fn shape<'m>(&self, model: &Model<'m>) -> Option<Convex<'m>> {
        let (Self { half, radius, .. }, baked) = (*self, model.pieces.get(usize::from(self.hull)));
        baked.map_or(Some(Convex { half, radius, hull: None }), |baked| model.shape(half, radius, &baked.hull))
    }
}

/// Two pieces, the smaller first, and the joints between them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PiecePair {
    pieces: [u16; 2],
    pub path: Path,
}

pub struct Geometry<'a> {
    pub model: Model<'a>,
    pub tree: Tree<'a>,
    pub pieces: &'a mut [Piece],
    pub bvh: Bvh<'a>,
}

/// The bodies' frames at one pose, worked out as they are needed.
pub struct Frames<'a> {
    pose: &'a mut [f32],
    /// By body. The first `known` are current.
    frames: &'a mut [Pose],
    known: usize,
    /// The two moving pieces that were placed last, and where.
    pieces: [u16; 2],
    placements: [Pose; 2],
}

crate::memory::copy_by_fields! { Frames { pose, frames; known, pieces, placements } }

/// Two pieces at one pose.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub pieces: [(&'a Piece, &'a Pose); 2],
    pub path: Path,
    pub frames: &'a [Pose],
    pub model: &'a Model<'a>,
    pub tree: &'a Tree<'a>,
}

/// A piece's half sizes and radius, and the baked piece whose hull it has.
pub type Shape = (Vec3, f32, u16);

pub const NO_PIECE: u16 = u16::MAX;

/// One copy in flash.
#[inline(never)]
fn composed(outer: &Pose, inner: &Pose) -> Pose {
    outer.compose(inner)
}

impl<'a> Frames<'a> {
    pub fn new(pose: &'a mut [f32], frames: &'a mut [Pose]) -> Option<Self> {
        *frames.first_mut()? = Pose::IDENTITY;
        Some(Self { pose, frames, known: 1, pieces: [NO_PIECE; 2], placements: [Pose::IDENTITY; 2] })
    }

    pub fn pose(&self) -> &[f32] {
        self.pose
    }

    #[inline(always)]
    pub fn set_pose(&mut self, pose: impl Iterator<Item = f32>) -> &mut Self {
        let replace = |(own, given): (&mut f32, f32)| core::mem::replace(own, given).to_bits() ^ given.to_bits();
        if self.pose.iter_mut().zip(pose).map(replace).fold(0, |all, bits| all | bits) != 0 {
            self.forget();
        }
        self
    }

    pub(super) fn forget(&mut self) {
        (self.known, self.pieces) = (1, [NO_PIECE; 2]);
    }

    #[inline(never)]
    pub fn frame(&mut self, model: &Model, last: usize, budget: &mut Budget) -> Option<&Pose> {
        while self.known <= last {
            budget.spend(cost::FRAME);
            let record = model.bodies.get(self.known.wrapping_sub(1))?;
            let amount = record.gain * self.pose.get(record.joint as usize)? + record.offset;
            let mut frame = self.frames.get(record.parent as usize)?.compose(&record.origin());
            let axes = &mut frame.rotation;
            if record.slides == 0 {
                let (sin, cos) = sin_cos(amount);
                (axes.x, axes.y) = (axes.x * cos + axes.y * sin, axes.y * cos - axes.x * sin);
            } else {
                frame.translation += axes.z * amount;
            }
            *self.frames.get_mut(self.known)? = frame;
            self.known += 1;
        }
        self.frames.get(last)
    }

    /// The pose, and the frames of the base and of every body.
    pub(super) fn all(&mut self, model: &Model, budget: &mut Budget) -> Option<(&[f32], &[Pose])> {
        self.frame(model, model.bodies.len(), budget)?;
        Some((self.pose, self.frames))
    }
}

impl Geometry<'_> {
    /// Gives a piece a shape, at `poses[1]` in a part that is at `poses[0]`. Gives its `length`.
    pub fn set_piece(&mut self, number: usize, shape: Shape, poses: [&Pose; 2]) -> Option<f32> {
        let ((half, radius, hull), [part, within], piece) = (shape, poses, self.pieces.get_mut(number)?);
        let (local, body) = (composed(part, within), self.tree.carriers.get(usize::from(piece.carrier))?.body.into());
        let detour = part.translation.length() + within.translation.length() - local.translation.length();
        *piece = Piece { local, half, radius, detour, hull, body, ..*piece };
        self.fit_piece(number)
    }

    /// Fits a piece's reach and errors, and its carrier's levers, to the tree's ranges.
    fn fit_piece(&mut self, number: usize) -> Option<f32> {
        let (model, piece) = (&self.model, self.pieces.get_mut(number)?);
        let shape = piece.shape(model)?;
        piece.reach = shape.reach() * ROUND_UP;
        let [angular_error, length] =
            self.tree.carry(model, piece.carrier.into(), (piece.local.translation, piece.reach))?;
        (piece.angular_error, piece.length) = (angular_error, length + piece.radius + piece.detour);
        piece.error = angular_error * piece.length + shape.climb_error();
        Some(piece.length)
    }

    /// Fits all levers and errors to the tree's ranges. `None` if a moving piece can be past `MOST_LENGTH`.
    #[cold]
    pub(super) fn fit(&mut self) -> Option<()> {
        self.tree.chains.iter_mut().for_each(|entry| entry.lever = Lever::zeroed());
        let mut fits = true;
        for number in 0..self.pieces.len() {
            fits &= self.pieces.get(number)?.body == 0 || self.fit_piece(number)? <= MOST_LENGTH;
        }
        fits.then_some(())
    }

    #[inline(always)]
    pub fn pair(&self, [a, b]: [u16; 2], path: Path) -> Option<PiecePair> {
        let is_smaller = self.pieces.get(usize::from(a))?.reach <= self.pieces.get(usize::from(b))?.reach;
        let (pieces, path) = if is_smaller { ([a, b], path) } else { ([b, a], path.reversed()) };
        Some(PiecePair { pieces, path })
    }

    #[inline(never)]
    pub fn pose_of(&self, piece: &Piece, at: &mut Frames, budget: &mut Budget) -> Option<Pose> {
        budget.spend(cost::PLACE);
        Some(composed(at.frame(&self.model, usize::from(piece.body), budget)?, &piece.local))
    }

    #[inline(never)]
    pub fn place<'s>(&'s self, pair: &PiecePair, at: &'s mut Frames, budget: &mut Budget) -> Option<Placement<'s>> {
        let [a, b] = pair.pieces;
        let (first, second) = (self.pieces.get(usize::from(a))?, self.pieces.get(usize::from(b))?);
        for (piece, numbers) in [(first, [a, b]), (second, [b, a])] {
            if piece.body != 0 && at.pieces[0] != numbers[0] && at.pieces[1] != numbers[0] {
                let slot = usize::from(at.pieces[0] == numbers[1]);
                *at.placements.get_mut(slot)? = self.pose_of(piece, at, budget)?;
                *at.pieces.get_mut(slot)? = numbers[0];
            }
        }
        let pose = |piece: &'s Piece, number: u16| match piece.body {
            0 => &piece.local,
            _ if at.pieces[0] == number => &at.placements[0],
            _ => &at.placements[1],
        };
        let pieces = [(first, pose(first, a)), (second, pose(second, b))];
        let (path, frames) = (pair.path, at.frames.get(..at.known)?);
        Some(Placement { pieces, path, frames, model: &self.model, tree: &self.tree })
    }
}

impl Placement<'_> {
    #[inline(always)]
    pub fn bounds(&self) -> [Bounds<'_>; 2] {
        self.pieces.map(|(piece, pose)| piece.bounds(pose))
    }

    pub fn reversed(&self) -> Self {
        Self { pieces: [self.pieces[1], self.pieces[0]], path: self.path.reversed(), ..*self }
    }
}
