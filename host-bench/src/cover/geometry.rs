//! Small f64 helpers. The bake works in double precision, so that its own rounding is far below the model's.

use glam::{DAffine3, DVec3};
use standoff::math::{Pose, Rotation, Vec3};

pub fn narrow(v: DVec3) -> Vec3 {
    Vec3::new(v.x as f32, v.y as f32, v.z as f32)
}

pub fn widen(v: Vec3) -> DVec3 {
    DVec3::new(v.x.into(), v.y.into(), v.z.into())
}

pub fn exact_pose(pose: &Pose) -> DAffine3 {
    let Rotation { x, y, z } = pose.rotation;
    DAffine3::from_cols(widen(x), widen(y), widen(z), widen(pose.translation))
}

/// The lowest and the highest corner of the box around `points`.
pub fn bounds(points: impl IntoIterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.into_iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), p| (low.min(p), high.max(p)))
}

/// The length of the diagonal of the box around `points`.
pub fn diagonal(points: &[DVec3]) -> f64 {
    let (low, high) = bounds(points.iter().copied());
    low.distance(high)
}

/// Points within a box. Steps of irrational shares of it spread evenly.
pub fn spread_through(low: DVec3, high: DVec3, count: u32) -> impl Iterator<Item = DVec3> {
    let step = DVec3::new(2f64.sqrt(), 3f64.sqrt(), 5f64.sqrt());
    (1..=count).map(move |i| low + (step * f64::from(i)).fract() * (high - low))
}

/// The triangle's normal, as long as its area.
pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

/// The corners of a box about the origin.
pub fn box_corners(half: DVec3) -> [DVec3; 8] {
    std::array::from_fn(|i| DVec3::from_array([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 })) * half)
}

/// The distance to a blend of the triangle's corners: never understated, however degenerate the triangle.
/// The core's `point_triangle` is f32, too coarse to check the very rounding to f32 that a cover's radius absorbs.
pub fn triangle_distance(point: DVec3, triangle: [DVec3; 3]) -> f64 {
    let [a, b, c] = triangle.map(|corner| corner - point);
    let normal = (b - a).cross(c - a);
    let weights = DVec3::new(normal.dot(b.cross(c)), normal.dot(c.cross(a)), normal.dot(a.cross(b)));
    if weights.min_element() > 0.0 {
        return (a * weights.x + b * weights.y + c * weights.z).length() / weights.element_sum();
    }
    let to_side = |from: DVec3, to: DVec3| {
        let along = -from.dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        from.lerp(to, along.clamp(0.0, 1.0)).length_squared()
    };
    to_side(a, b).min(to_side(b, c)).min(to_side(c, a)).sqrt()
}

/// Whether a ray meets a triangle. Its sides count, so no ray slips between two.
pub fn ray_meets(origin: DVec3, direction: DVec3, [a, b, c]: [DVec3; 3]) -> bool {
    let (a, b, c) = (a - origin, b - origin, c - origin);
    let volume = a.dot(b.cross(c));
    volume != 0.0 && [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(direction) * volume >= 0.0)
}
