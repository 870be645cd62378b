//! The contacts of an element with a piece of a collider. One point will not do where both are flat.

use super::collider::{Leg, Nearest, Passage, Piece};
use super::contact::{Linear, Source};
use super::gap::Gap;
use crate::math::{Pose, Vec3, max};
use crate::mesh::Element;

/// How far an element is tilted to find the ends of what lies flat on a piece, in thicknesses.
const TILT: f32 = 0.25;
/// A corner whose own distance is within this share of the thickness of its height lies right over the piece.
const OVER: f32 = 1.0 / 256.0;
/// A nearest point with a greater weight is that corner.
const AT_A_CORNER: f32 = 0.9999;
/// Points whose weights differ by less are the same.
const SAME_POINT: f32 = 0.05;

/// One element beside one piece.
pub(super) struct Footprint<'p> {
    pub element: &'p Element,
    pub passage: &'p Passage<'p>,
    pub collider: u32,
    pub piece: &'p Piece<'p>,
    pub gap: Gap,
    /// Whether it takes its nearest corner even from the element that owns it, whose own gap may ask less of it.
    pub insists: bool,
}

/// A point of the element, and the piece's plane that it is to stay above.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    weights: [f32; 3],
    /// In the piece's frame.
    normal: Vec3,
    /// The piece's height along the normal, in metres.
    top: f32,
    /// The gap in metres that the element has there. A corner beside the piece is further away than that.
    pub distance: f32,
    /// Tells an element's spots apart, alike from step to step.
    pub number: u32,
}

impl Footprint<'_> {
    /// In metres.
    pub fn reach(&self) -> f32 {
        self.gap.reach() + self.passage.least_sag()
    }

    /// Visits the spots within reach when the corners are at these points of the piece's frame, and the `whole`
    /// element is nearest so. A corner is left to the element that owns it.
    pub fn spots(&self, points: &[Vec3; 3], whole: &Nearest, mut visit: impl FnMut(Spot)) {
        let (error, thickness) = (self.passage.error, self.gap.thickness);
        let nearest = |points: &[Vec3; 3]| self.piece.nearest(points, self.passage.tolerance(), f32::INFINITY);
        let reach = self.reach();
        if whole.distance > reach {
            return;
        }
        let top = self.piece.top(whole);
        let spot =
            |weights, number| Spot { weights, normal: whole.normal, top, distance: whole.distance - error, number };
        let is_corner = |[a, b, c]: [f32; 3], share: f32| max(a, max(b, c)) > share;
        let mut last = whole.weights;
        // The weight that the nearest point has on corners whose own contacts will do for it.
        let mut covered = 0.0;
        for ((corner, &point), weight) in (0..self.element.corner_count()).zip(points).zip(whole.weights) {
            let height = whole.normal.dot(point) - top;
            let Some(own) = (height <= reach).then(|| nearest(&[point; 3])).flatten() else { continue };
            let is_over = own.distance - height <= OVER * thickness + self.piece.looseness();
            covered += if own.distance - height <= self.passage.tolerance() { weight } else { 0.0 };
            let is_taken = self.element.own_corners() >> corner & 1 != 0 || (self.insists && weight > 0.0);
            if is_taken && own.distance <= reach {
                let distance = if is_over { own.distance } else { whole.distance } - error;
                let weights = [0, 1, 2].map(|other| f32::from(other == corner));
                visit(Spot { weights, normal: own.normal, top: self.piece.top(&own), distance, number: 1 + corner });
            }
            if is_over || height > whole.distance + TILT * thickness {
                continue;
            }
            let tilted =
                points.map(|other| if other == point { point } else { other + whole.normal * (TILT * thickness) });
            let is_new = |&weights: &[f32; 3]| {
                let differs = |other: [f32; 3]| (Vec3::from(weights) - Vec3::from(other)).length() > SAME_POINT;
                differs(whole.weights) && differs(last) && !is_corner(weights, 1.0 - SAME_POINT)
            };
            if let Some(weights) = nearest(&tilted).map(|end| end.weights).filter(is_new) {
                visit(spot(weights, 4 + corner));
                last = weights;
            }
        }
        if covered <= AT_A_CORNER && !is_corner(whole.weights, AT_A_CORNER) {
            visit(spot(whole.weights, 0));
        }
    }

    /// A spot's height over its plane at the end of a leg that starts with the step. The carry is scaled up to the whole
    /// step, so that the motion times the leg's length is the change in height.
    pub fn linear(&self, spot: &Spot, Leg { times, poses: [start, end] }: &Leg) -> Linear {
        let ([a, b, c], [u, v, w]) = (self.passage.seen_from(start, 0.0), spot.weights);
        let point = a * u + b * v + c * w;
        let height = spot.normal.dot(self.piece.pose.undo(point)) - spot.top;
        let turned = |pose: &Pose| pose.rotation.apply(point);
        // A vertex without weight would join zones that have nothing to do with each other.
        let [first, second, third] = self.element.corners;
        let chief = if u > 0.0 {
            first
        } else if v > 0.0 {
            second
        } else {
            third
        };
        let or_chief = |vertex: u32, weight: f32| if weight > 0.0 { vertex } else { chief };
        Linear {
            vertices: [or_chief(first, u), or_chief(second, v), or_chief(third, w), chief],
            weights: [u, v, w, 0.0],
            normal: end.rotation.apply(self.piece.pose.rotation.apply(spot.normal)),
            carry: ((turned(end) - turned(start)) + (end.translation - start.translation)) * (1.0 / times[1]),
            gap: height - self.passage.error,
            source: Source(self.collider),
        }
    }
}
