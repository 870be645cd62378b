//! One convex piece of a collider, and a triangle, a segment or a point near it. Points are in the piece's frame.

use crate::budget::Budget;
use crate::distance::{Simplex, Vertex};
use crate::math::{Pose, Vec3, max};
use crate::shape::Convex;
use crate::volume::Aabb;

const MOST_STEPS: usize = 24;

#[derive(Clone, Copy)]
pub(in crate::response) struct Piece<'a> {
    /// `None` for the half-space below z = 0.
    pub shape: Option<Convex<'a>>,
    /// In the collider's frame.
    pub pose: Pose,
}

/// Where an element is nearest a piece. This is a measurement, and no proof.
#[derive(Clone, Copy)]
pub(in crate::response) struct Nearest {
    /// The distance between a point of each, in metres, so the true one is no more but for rounding.
    pub distance: f32,
    /// Of unit length, toward the element.
    pub normal: Vec3,
    /// Those of the element's corners in its point.
    pub weights: [f32; 3],
    /// The piece's corner that is highest along the normal, or one near it.
    pub corner: u8,
}

impl Piece<'_> {
    pub const HALF_SPACE: Self = Self { shape: None, pose: Pose::IDENTITY };

    /// A box around it in the collider's frame; `None` for a half-space.
    pub(super) fn hold(&self) -> Option<Aabb> {
        self.shape.map(|shape| placed(&Aabb { min: -shape.half, max: shape.half }, &self.pose).grown(shape.radius))
    }

    /// Takes points from the collider's frame into its own.
    #[inline]
    pub fn within(&self, points: &[Vec3; 3]) -> [Vec3; 3] {
        if self.shape.is_some() { within(&self.pose, points) } else { *points }
    }

    /// Whether a point in the collider's frame is further than `reach` metres from the box around the piece.
    #[inline(always)]
    pub(super) fn is_beyond(&self, point: Vec3, reach: f32) -> bool {
        let Some(shape) = &self.shape else { return false };
        let (outside, reach) = (self.pose.undo(point).abs() - shape.half, reach + shape.radius);
        outside.max(Vec3::ZERO).length_squared() > reach * reach
    }

    /// How far it reaches along a normal that was found, or a little further.
    pub fn top(&self, &Nearest { normal, corner, .. }: &Nearest) -> f32 {
        self.shape.as_ref().map_or(if normal == Vec3::Z { 0.0 } else { f32::INFINITY }, |shape| {
            let corner = shape.corner(shape.farthest(normal, corner, &mut Budget::ample()));
            normal.dot(corner) + shape.radius + shape.climb_error()
        })
    }

    /// The most by which [`top`](Self::top) is too far, in metres.
    pub fn looseness(&self) -> f32 {
        self.shape.as_ref().map_or(0.0, Convex::climb_error)
    }

    /// The search of Gilbert, Johnson and Keerthi, to within `tolerance` metres, or until a plane shows a gap of
    /// `enough`. `None` if the element touches the core.
    #[inline(never)]
    pub fn nearest(&self, points: &[Vec3; 3], tolerance: f32, enough: f32) -> Option<Nearest> {
        let Some(shape) = &self.shape else {
            let (corner, point) = lowest(points, Vec3::Z);
            return Some(Nearest {
                distance: point.z,
                normal: Vec3::Z,
                weights: shared([corner; 3], [0.0; 2]),
                corner: 0,
            });
        };
        // A box's nearest point lies in its part that faces the element. With only that, a large one costs no digits.
        let [a, b, c] = *points;
        let inside = |point: Vec3| point.min(shape.half).max(-shape.half);
        let (low, high) = (inside(a.min(b).min(c)), inside(a.max(b).max(c)));
        let support = |normal: Vec3, from: u8| {
            let (ours, point) = lowest(points, normal);
            let theirs = shape.farthest(normal, from, &mut Budget::ample());
            let side = |bit: u8, high: f32, low: f32| if theirs & bit == 0 { high } else { low };
            let corner = match shape.hull {
                Some(_) => shape.corner(theirs),
                None => Vec3::new(side(1, high.x, low.x), side(2, high.y, low.y), side(4, high.z, low.z)),
            };
            Vertex { at: point - corner, corners: [ours, theirs] }
        };
        let mut simplex = Simplex::point(&support((a - inside(a)).normalized().unwrap_or(Vec3::Z), 0));
        let (mut height, mut best, mut corner) = (f32::NEG_INFINITY, Vec3::Z, 0);
        for _ in 0..MOST_STEPS {
            let normal = simplex.nearest.normalized()?;
            let new = support(normal, simplex.hint.corners()[1]);
            if normal.dot(new.at) > height {
                (height, best, corner) = (normal.dot(new.at), normal, new.corners[1]);
            }
            let is_found = normal.dot(simplex.nearest) - height <= tolerance || height - shape.radius > enough;
            if is_found || simplex.holds(new.corners) {
                break;
            }
            simplex = simplex.with(&new, height > 0.0)?;
        }
        if shape.hull.is_none() {
            // The least tilt toward a side that the element does not reach would cost the gap that side's distance.
            let level = |part: f32, low: f32, high: f32, half: f32| {
                if (part > 0.0 && high < half) || (part < 0.0 && low > -half) { 0.0 } else { part }
            };
            let (Vec3 { x, y, z }, half) = (best, shape.half);
            let parts =
                [level(x, low.x, high.x, half.x), level(y, low.y, high.y, half.y), level(z, low.z, high.z, half.z)];
            best = Vec3::from(parts).normalized().unwrap_or(best);
        }
        let [[first, _], [second, _], [third, _]] = simplex.hint.corners;
        let weights = shared([first, second, third], simplex.weights);
        Some(Nearest { distance: simplex.nearest.length() - shape.radius, normal: best, weights, corner })
    }
}

#[inline(always)]
pub(super) fn within(pose: &Pose, &[a, b, c]: &[Vec3; 3]) -> [Vec3; 3] {
    [pose.undo(a), pose.undo(b), pose.undo(c)]
}

#[inline(always)]
fn lowest(&[a, b, c]: &[Vec3; 3], normal: Vec3) -> (u8, Vec3) {
    let so_far = if normal.dot(b) < normal.dot(a) { (1, b) } else { (0, a) };
    if normal.dot(c) < normal.dot(so_far.1) { (2, c) } else { so_far }
}

/// The weight of each of an element's corners, from those of the second and third points of a simplex.
fn shared(corners: [u8; 3], [second, third]: [f32; 2]) -> [f32; 3] {
    let mut weights = [0.0; 3];
    for (corner, weight) in corners.into_iter().zip([max(0.0, 1.0 - second - third), second, third]) {
        weights.get_mut(usize::from(corner)).into_iter().for_each(|sum| *sum += weight);
    }
    weights
}

/// The box around a box that has this pose, but for rounding.
pub(super) fn placed(bounds: &Aabb, pose: &Pose) -> Aabb {
    let (centre, half, axes) = (pose.apply(bounds.centre()), (bounds.max - bounds.min) * 0.5, &pose.rotation);
    let reach = axes.x.abs() * half.x + axes.y.abs() * half.y + axes.z.abs() * half.z;
    Aabb { min: centre - reach, max: centre + reach }
}
