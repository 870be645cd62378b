//! Convex polytopes with f64 corners, built on the exact integer hull.

use glam::{DVec3, I64Vec3};

use super::geometry::{area_vector, bounds, diagonal, triangle_distance};
use super::hull;

#[derive(Clone)]
pub struct Polytope {
    pub corners: Vec<DVec3>,
    pub triangles: Vec<[usize; 3]>,
}

impl Polytope {
    /// The hull of `points`, which must not be empty, less those that stand out of a face by under `ignored` metres.
    ///
    /// Its corners are some of the points, chosen on a fine grid: the rest lie within [`Self::slop`] of it.
    pub fn around(points: &[DVec3], ignored: f64) -> Self {
        let (low, high) = bounds(points.iter().copied());
        let scale = hull::REACH as f64 / (high - low).max_element().max(f64::EPSILON);
        let grid: Vec<I64Vec3> = points.iter().map(|&point| ((point - low) * scale + 0.5).as_i64vec3()).collect();
        let mut triangles = hull::triangles(&grid, ignored * scale);
        let (mut renumbered, mut corners) = (vec![None; points.len()], Vec::new());
        for index in triangles.as_flattened_mut() {
            *index = *renumbered[*index].get_or_insert_with(|| {
                corners.push(points[*index]);
                corners.len() - 1
            });
        }
        Self { corners, triangles }
    }

    /// The same, also true to the outline of a thin slab. There a point far beyond the rim is barely above any face,
    /// so less is ignored the thinner the points' first tetrahedron is.
    pub fn around_thin(points: &[DVec3], ignored: f64) -> Self {
        /// A tetrahedron whose inner radius is this share of its size is not thin.
        const STOUT: f64 = 0.05;
        let first = Self::around(points, f64::INFINITY);
        let inner_radius = 3.0 * first.bulk(0.0) / first.area();
        let share = inner_radius / (STOUT * diagonal(&first.corners));
        Self::around(points, if share > 0.0 { ignored * share.min(1.0) } else { 0.0 })
    }

    /// How far outside their full hull some of a set of points of this size may lie: a diagonal of the grid's cell.
    pub fn slop(size: f64) -> f64 {
        2.0 * size.max(f64::EPSILON) / hull::REACH as f64
    }

    /// The volume with a skin of this thickness, without which all flat shapes would be equally small.
    pub fn bulk(&self, skin: f64) -> f64 {
        let bulk = |face: [DVec3; 3]| {
            let area = area_vector(face);
            area.dot(face[0] - self.corners[0]) / 3.0 + area.length() * skin
        };
        self.faces().map(bulk).sum()
    }

    pub fn area(&self) -> f64 {
        self.faces().map(|face| area_vector(face).length()).sum()
    }

    pub fn faces(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|corner| self.corners[corner]))
    }
}

/// The exact hull of some grid points, for measuring distances to it in grid steps.
pub struct GridHull {
    faces: Vec<[DVec3; 3]>,
    /// Each face's normal and offset, both exact in f64. Empty where the hull has no inside.
    planes: Vec<(DVec3, f64)>,
}

impl GridHull {
    /// The coordinates must fit an `i16`.
    pub fn new(points: &[I64Vec3]) -> Self {
        let faces: Vec<_> =
            hull::triangles(points, 0.0).iter().map(|face| face.map(|i| points[i].as_dvec3())).collect();
        let mut planes: Vec<_> =
            faces.iter().map(|&face| (area_vector(face), area_vector(face).dot(face[0]))).collect();
        if points.iter().all(|point| planes[0].0.dot(point.as_dvec3()) == planes[0].1) {
            planes.clear();
        }
        Self { faces, planes }
    }

    /// 0 inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        let to = |&face: &[DVec3; 3]| triangle_distance(point, face);
        if self.planes.is_empty() {
            return self.faces.iter().map(to).fold(f64::INFINITY, f64::min);
        }
        // The nearest point lies on a face that `point` is above.
        let facing = self.planes.iter().zip(&self.faces).filter(|((normal, offset), _)| normal.dot(point) > *offset);
        facing.map(|(_, face)| to(face)).reduce(f64::min).unwrap_or(0.0)
    }
}
