//! Convex solids and their signed gaps in `f64`.

use glam::{DAffine3, DVec3};
use standoff_host::bake::blueprint::{Core, Hull, Piece};

use super::oracle::{affine, wide};

/// Metres to which a gap is exact.
pub const PRECISION: f64 = 1e-9;

/// The hull of some points, grown by a radius.
#[derive(Clone)]
pub struct Solid {
    pub points: Vec<DVec3>,
    pub radius: f64,
    /// A ball that holds the solid.
    pub centre: DVec3,
    pub reach: f64,
    /// The directions of at least every face and every edge.
    normals: Vec<DVec3>,
    edges: Vec<DVec3>,
}

impl Solid {
    pub fn new(piece: &Piece, frame: DAffine3) -> Self {
        let (mut points, normals, edges) = match &piece.core {
            Core::Box(half) => {
                let signs = |corner: u32| DVec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { 1.0 } else { -1.0 }));
                ((0..8).map(|corner| wide(*half) * signs(corner)).collect(), DVec3::AXES.into(), DVec3::AXES.into())
            }
            Core::Hull(hull) => features(hull),
        };
        points.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
        points.dedup();
        let (radius, centre) = (f64::from(piece.radius), points.iter().sum::<DVec3>() / points.len() as f64);
        let reach = radius + points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
        Self { points, radius, centre, reach, normals, edges }.moved(frame * affine(&piece.pose))
    }

    pub fn moved(&self, frame: DAffine3) -> Self {
        let turned = |directions: &[DVec3]| directions.iter().map(|&along| frame.transform_vector3(along)).collect();
        Self {
            points: self.points.iter().map(|&point| frame.transform_point3(point)).collect(),
            centre: frame.transform_point3(self.centre),
            normals: turned(&self.normals),
            edges: turned(&self.edges),
            ..*self
        }
    }

    fn farthest(&self, direction: DVec3) -> DVec3 {
        let mut best = (f64::NEG_INFINITY, DVec3::ZERO);
        for &point in &self.points {
            let height = point.dot(direction);
            if height > best.0 {
                best = (height, point);
            }
        }
        best.1
    }

    fn chords(&self) -> Vec<(DVec3, DVec3)> {
        let points = &self.points;
        (0..points.len()).flat_map(|i| (0..i).map(move |j| (points[i], points[j] - points[i]))).collect()
    }
}

/// A hull's corners, face normals and edge directions. On its grid the products are exact.
fn features(hull: &Hull) -> (Vec<DVec3>, Vec<DVec3>, Vec<DVec3>) {
    let grid: Vec<_> = hull.vertices.iter().map(|vertex| DVec3::from(vertex.map(f64::from))).collect();
    let (mut normals, mut edges) = (Vec::new(), Vec::new());
    let add = |list: &mut Vec<DVec3>, direction: DVec3| {
        if direction != DVec3::ZERO && list.iter().all(|known| known.cross(direction) != DVec3::ZERO) {
            list.push(direction);
        }
    };
    for (&corner, neighbours) in grid.iter().zip(&hull.neighbours) {
        let spokes: Vec<_> = neighbours.iter().map(|&other| grid[usize::from(other)] - corner).collect();
        for &spoke in &spokes {
            add(&mut edges, spoke);
            let is_face = |normal: &DVec3| grid.iter().all(|&point| normal.dot(point - corner) <= 0.0);
            spokes.iter().map(|&other| spoke.cross(other)).filter(is_face).for_each(|normal| add(&mut normals, normal));
        }
    }
    (grid.iter().map(|&point| point * f64::from(hull.step)).collect(), normals, edges)
}

/// The signed gap: the distance of solids that are apart, and minus the shortest way out of an overlap.
pub fn gap(a: &Solid, b: &Solid) -> f64 {
    gap_under(a, b, f64::INFINITY)
}

/// The signed gap if it is under `limit`, and else some value from `limit` up.
pub fn gap_under(a: &Solid, b: &Solid, limit: f64) -> f64 {
    let radii = a.radius + b.radius;
    let (mut simplex, mut nearest) = (Vec::with_capacity(4), a.points[0] - b.points[0]);
    simplex.push(nearest);
    // GJK, believed only once a plane and a point of the difference agree.
    for _ in 0..40 {
        let upper = nearest.length();
        if upper < PRECISION {
            return overlap(a, b) - radii;
        }
        let support = a.farthest(-nearest) - b.farthest(nearest);
        let lower = support.dot(nearest) / upper;
        if upper - lower < PRECISION || lower - radii >= limit {
            return lower - radii;
        }
        nearest = extend(&mut simplex, support);
    }
    brute_force_gap(a, b)
}

/// Makes the simplex that face of it and `apex` which is nearest the origin. Gives the nearest point.
fn extend(simplex: &mut Vec<DVec3>, apex: DVec3) -> DVec3 {
    let (mut nearest, mut kept) = (apex, 0);
    for subset in 1..1u32 << simplex.len().min(3) {
        let (mut sides, mut count) = ([DVec3::ZERO; 3], 0);
        for (index, &point) in simplex.iter().enumerate() {
            if subset >> index & 1 == 1 {
                (sides[count], count) = (point - apex, count + 1);
            }
        }
        let [u, mut v, mut w] = sides;
        // The missing sides are filled in square to the others, and their weights dropped.
        if count == 1 {
            v = u.any_orthogonal_vector();
        }
        if count < 3 {
            w = u.cross(v);
        }
        let mut weights = [v.cross(w), w.cross(u), u.cross(v)].map(|normal| -apex.dot(normal) / u.dot(v.cross(w)));
        weights[count..].fill(0.0);
        let [x, y, z] = weights;
        let point = apex + u * x + v * y + w * z;
        if x >= 0.0 && y >= 0.0 && z >= 0.0 && x + y + z <= 1.0 && point.length_squared() < nearest.length_squared() {
            (nearest, kept) = (point, subset);
        }
    }
    let mut bits = (0..4).map(|index| kept >> index & 1 == 1);
    simplex.retain(|_| bits.next() == Some(true));
    simplex.push(apex);
    nearest
}

/// How far apart the cores are along a direction or its opposite.
fn separation(a: &Solid, b: &Solid, direction: DVec3) -> f64 {
    let Some(unit) = direction.try_normalize() else { return f64::NEG_INFINITY };
    (a.farthest(-unit) - b.farthest(unit)).dot(unit).max((b.farthest(-unit) - a.farthest(unit)).dot(unit))
}

/// Minus the depth of cores that meet. Each face of their difference comes of a face, or of an edge of each.
fn overlap(a: &Solid, b: &Solid) -> f64 {
    let crossed = a.edges.iter().flat_map(|first| b.edges.iter().map(|&second| first.cross(second)));
    let directions = a.normals.iter().chain(&b.normals).copied().chain(crossed);
    directions.map(|direction| separation(a, b, direction)).fold(f64::NEG_INFINITY, f64::max)
}

/// The signed gap as the best plane among all that any two features can give. Slow, but plainly right: the nearest
/// face, edge or corner of the solids' difference gives one of these directions.
pub fn brute_force_gap(a: &Solid, b: &Solid) -> f64 {
    let mut best = separation(a, b, DVec3::X);
    let mut try_direction = |direction: DVec3| best = best.max(separation(a, b, direction));
    let (chords_a, chords_b) = (a.chords(), b.chords());
    for (own, chords, other) in [(a, &chords_a, b), (b, &chords_b, a)] {
        for &(start, along) in chords {
            own.points.iter().for_each(|&third| try_direction(along.cross(third - start)));
            other.points.iter().for_each(|&point| try_direction((point - start).reject_from(along)));
        }
    }
    chords_a.iter().for_each(|(_, first)| chords_b.iter().for_each(|(_, second)| try_direction(first.cross(*second))));
    a.points.iter().for_each(|&first| b.points.iter().for_each(|&second| try_direction(first - second)));
    best - a.radius - b.radius
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::guard::robots::random_piece;

    #[test]
    fn the_quick_gap_is_that_of_brute_force() {
        let (random, mut overlaps) = (&mut SmallRng::seed_from_u64(0), 0);
        for case in 0..2_000 {
            let [a, b] = [(); 2].map(|()| Solid::new(&random_piece(random, 0.05, 0.2), DAffine3::IDENTITY));
            let (quick, slow) = (gap(&a, &b), brute_force_gap(&a, &b));
            // A piece's pose is a rotation only to the rounding of `f32`.
            assert!((quick - slow).abs() < 3e-8, "case {case}: {quick} for {slow}");
            overlaps += usize::from(slow + a.radius + b.radius < 0.0);
        }
        assert!((200..1_800).contains(&overlaps), "{overlaps}");
    }
}
