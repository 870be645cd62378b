//! Planes between two placed pieces: first from their boxes, then by a search that stops as soon as it knows enough.

use super::frame::{Axes, Frame};
use super::scratch::Starts;
use super::{Numbered, Query};
use crate::budget::Budget;
use crate::distance::{Separation, Simplex, Vertex};
use crate::guard::proof::Piece;
use crate::math::{Lanes, ROUNDOFF, Vec3, max, min, sqrt};
use crate::shape::Convex;

const MOST_STEPS: usize = 32;
/// The share of the pieces' errors that a finished search may still be short by.
const TOLERANCE: f32 = 0.125;
/// The share of a gap's excess over what it needs that a search must prove.
const PROVEN: f32 = 0.75;

/// What a gap between cores loses to a piece's radius and errors, and to working in the other piece's frame.
#[inline(always)]
pub fn padding(piece: &Piece) -> f32 {
    piece.radius + piece.error + 16.0 * ROUNDOFF * piece.length
}

/// Two pieces, in the frame of the second. Normals point from it to the first. It is best if that is the smaller.
pub struct Pair<'p> {
    pub pieces: [Numbered<'p>; 2],
    pub first: Frame,
    padding: f32,
}

/// A piece's core, and where its climbs start.
pub struct Core<'p> {
    shape: Convex<'p>,
    starts: &'p Starts,
}

impl Core<'_> {
    /// The farthest corner along a unit direction, and where it is.
    #[inline(always)]
    pub fn farthest(&self, direction: Vec3) -> (u8, Vec3) {
        if self.shape.hull.is_some() {
            return self.climb(direction);
        }
        let (half, Vec3 { x, y, z }) = (self.shape.half, direction);
        let corner = Vec3::new(half.x.copysign(x), half.y.copysign(y), half.z.copysign(z));
        (self.shape.farthest(direction, 0, &mut Budget::ample()), corner)
    }

    #[inline(never)]
    fn climb(&self, direction: Vec3) -> (u8, Vec3) {
        let corner = self.shape.farthest(direction, self.starts.toward(direction), &mut Budget::ample());
        (corner, self.shape.corner(corner))
    }
}

impl Query<'_, '_> {
    #[inline(always)]
    pub(super) fn cores(&self, pair: &Pair) -> Option<[Core<'_>; 2]> {
        let core = |(number, piece): Numbered| {
            let starts = self.scratch.starts.get(usize::from(number)).unwrap_or(&Starts::NONE);
            Some(Core { shape: piece.shape(&self.tables.geometry.model)?, starts })
        };
        Some([core(pair.pieces[0])?, core(pair.pieces[1])?])
    }
}

impl<'p> Pair<'p> {
    /// From the frames of the two pieces' bodies. Also gives whether the two have changed places, and the second's inverse.
    #[inline(always)]
    pub fn on([a, b]: [Numbered<'p>; 2], [on_a, on_b]: [&Frame; 2]) -> (Self, bool, Axes) {
        let is_swapped = a.1.reach > b.1.reach;
        let ([a, b], [on_a, on_b]) = if is_swapped { ([b, a], [on_b, on_a]) } else { ([a, b], [on_a, on_b]) };
        let second = on_b.place(b.1);
        let inverse = second.inverse();
        let first = on_a.place(a.1).within(&inverse, &second.origin);
        (Self { pieces: [a, b], first, padding: padding(a.1) + padding(b.1) }, is_swapped, inverse)
    }

    /// The gap that a height between the cores proves, if that is positive. The second's axes are not quite of unit length.
    #[inline(always)]
    pub fn gap_of(&self, height: f32) -> f32 {
        height * (1.0 - self.pieces[1].1.angular_error) - self.padding
    }

    /// The better plane of two: the one that faces the first's centre, and that of a face of the second's box.
    #[inline(always)]
    pub fn by_boxes(&self, enough: f32) -> Separation {
        let ([(_, a), (_, b)], centre) = (self.pieces, self.first.origin);
        let beyond = centre.abs() - Lanes::from(b.half);
        let outside = beyond.positive_part().zip(centre, f32::copysign).xyz();
        let (squared, mut height, mut normal) = (outside.length_squared(), f32::NEG_INFINITY, Vec3::Z);
        if squared > f32::MIN_POSITIVE {
            let distance = sqrt(squared);
            normal = outside * (1.0 / distance);
            height = distance - min(a.reach, self.first.pose().rotation.undo(normal).abs().dot(a.half));
            if self.gap_of(height) >= enough {
                return Separation { gap: self.gap_of(height), normal };
            }
        }
        let faces = (beyond - self.first.axes.abs().apply(a.half)).xyz();
        let (centre, best) = (centre.xyz(), max(faces.x, max(faces.y, faces.z)));
        if best > height {
            let axis = if best == faces.x {
                Vec3::X
            } else if best == faces.y {
                Vec3::Y
            } else {
                Vec3::Z
            };
            (height, normal) = (best, axis * 1f32.copysign(axis.dot(centre)));
        }
        Separation { gap: self.gap_of(height), normal }
    }

    /// GJK from a plane, which it improves. It stops once the gap is seen to be under `least`, or is proven to be
    /// `enough`, or most of its excess over `least` is proven.
    #[inline(never)]
    pub fn search(&self, [a, b]: &[Core; 2], mut best: Separation, [least, enough]: [f32; 2]) -> Separation {
        let inverse = self.first.inverse();
        let errors = self.pieces[0].1.error + self.pieces[1].1.error;
        let (mut normal, mut simplex, mut most) = (best.normal, None::<Simplex>, f32::INFINITY);
        // A corner of the first that is near the second's box is often all the witness that is needed.
        let to_box = |point: Vec3| self.gap_of((point.abs() - b.shape.half).max(Vec3::ZERO).length());
        if a.shape.hull.is_some() && b.shape.hull.is_none() {
            let start = a.shape.corner(a.starts.toward(inverse.apply(-normal).xyz()));
            if to_box(self.first.apply(start).xyz()) < least {
                return best;
            }
        }
        for _ in 0..MOST_STEPS {
            let ((on_a, point), (on_b, other)) = (a.farthest(inverse.apply(-normal).xyz()), b.farthest(normal));
            let point = self.first.apply(point).xyz();
            let new = Vertex { at: point - other, corners: [on_a, on_b] };
            let gap = self.gap_of(normal.dot(new.at));
            if gap > best.gap {
                best = Separation { gap, normal };
            }
            if best.gap >= enough {
                break;
            }
            if b.shape.hull.is_none() {
                most = min(most, to_box(point));
            }
            let is_settled = most - best.gap <= max(TOLERANCE * errors, (1.0 - PROVEN) * (most - least));
            if most < least || is_settled && most < f32::INFINITY || simplex.is_some_and(|it| it.holds(new.corners)) {
                break;
            }
            simplex = match &simplex {
                None => Some(Simplex::point(&new)),
                Some(simplex) => simplex.with(&new, best.gap > -self.padding),
            };
            let Some(Simplex { nearest, .. }) = simplex else { break };
            let distance = nearest.length();
            most = min(most, self.gap_of(distance));
            if !(most >= least && distance.is_normal()) {
                break;
            }
            normal = nearest * (1.0 / distance);
        }
        best
    }
}
