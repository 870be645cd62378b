//! Convex hulls of integer points. Every predicate is exact, so no input is too flat or too regular for them.

use glam::{I64Vec2, I64Vec3};

/// The largest coordinate: three products of three differences of these still fit an `i64`.
pub const REACH: i64 = 1 << 19;

const NONE: usize = usize::MAX;

/// The hull's surface, as outward triangles of indices into `points`, which must not be empty.
///
/// A flat hull is two fans back to back, and a segment or a point is one triangle that repeats a corner. Points less
/// than `ignored` grid steps above a face may be left out; with 0 the hull is exact.
pub fn triangles(points: &[I64Vec3], ignored: f64) -> Vec<[usize; 3]> {
    match span(points) {
        Span::Segment(a, b) => vec![[a, b, b]],
        Span::Polygon(ring) => {
            ring[1..].windows(2).flat_map(|side| [[ring[0], side[0], side[1]], [ring[0], side[1], side[0]]]).collect()
        }
        Span::Solid(seed) => {
            Quickhull::run(points, seed, ignored).iter().filter(|face| face.alive).map(|face| face.corners).collect()
        }
    }
}

/// The hull's true corners, and for each the corners that a true edge joins it to, as indices into the first list.
///
/// Points within a face or an edge are no corners, and the diagonals of a flat face are no edges.
pub fn skeleton(points: &[I64Vec3]) -> (Vec<I64Vec3>, Vec<Vec<usize>>) {
    let neighbours = creases(points);
    // In a solid, a point within an edge has two creases and a point within a face has none.
    let least = neighbours.iter().map(Vec::len).max().unwrap_or(0).min(3);
    let mut corners: Vec<I64Vec3> =
        points.iter().zip(&neighbours).filter(|(_, joined)| joined.len() >= least).map(|(&point, _)| point).collect();
    corners.dedup();
    let neighbours = creases(&corners);
    (corners, neighbours)
}

/// For each point, those that it is joined to by a fold of the hull's surface.
fn creases(points: &[I64Vec3]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); points.len()];
    match span(points) {
        Span::Segment(a, b) if a == b => {}
        Span::Segment(a, b) => (neighbours[a], neighbours[b]) = (vec![b], vec![a]),
        Span::Polygon(ring) => {
            for (i, &corner) in ring.iter().enumerate() {
                neighbours[corner] = vec![ring[(i + 1) % ring.len()], ring[(i + ring.len() - 1) % ring.len()]];
            }
        }
        Span::Solid(seed) => {
            let faces = Quickhull::run(points, seed, 0.0);
            for face in faces.iter().filter(|face| face.alive) {
                for side in 0..3 {
                    if faces[face.across[side]].height(points[face.corners[(side + 2) % 3]]) != 0 {
                        neighbours[face.corners[side]].push(face.corners[(side + 1) % 3]);
                    }
                }
            }
        }
    }
    neighbours
}

/// The true corners of a plane hull, anticlockwise, by Andrew's monotone chain.
pub fn outline(points: &[I64Vec2]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by_key(|&i| points[i].to_array());
    let mut ring = Vec::new();
    for _ in 0..2 {
        let start = ring.len();
        for &next in &order {
            while let [.., a, b] = ring[start..]
                && I64Vec2::perp_dot(points[b] - points[a], points[next] - points[a]) <= 0
            {
                ring.pop();
            }
            ring.push(next);
        }
        ring.pop();
        order.reverse();
    }
    ring
}

enum Span {
    /// Its ends, which are equal for a point.
    Segment(usize, usize),
    Polygon(Vec<usize>),
    /// Four points, the last below the plane of the others.
    Solid([usize; 4]),
}

fn span(points: &[I64Vec3]) -> Span {
    let best = |score: &dyn Fn(I64Vec3) -> i64| (0..points.len()).max_by_key(|&i| score(points[i])).unwrap_or(0);
    let a = best(&|point| point.distance_squared(points[0]));
    let b = best(&|point| point.distance_squared(points[a]));
    let normal_with = |point: I64Vec3| (points[b] - points[a]).cross(point - points[a]);
    let c = best(&|point| normal_with(point).abs().element_sum());
    let normal = normal_with(points[c]);
    if normal == I64Vec3::ZERO {
        return Span::Segment(a, b);
    }
    let d = best(&|point| normal.dot(point - points[a]).abs());
    match normal.dot(points[d] - points[a]).signum() {
        -1 => Span::Solid([a, b, c, d]),
        1 => Span::Solid([b, a, c, d]),
        _ => {
            let dropped = normal.abs().max_position();
            let shadow: Vec<_> =
                points.iter().map(|p| I64Vec2::new(p[(dropped + 1) % 3], p[(dropped + 2) % 3])).collect();
            Span::Polygon(outline(&shadow))
        }
    }
}

struct Face {
    corners: [usize; 3],
    /// The face beyond the side from each corner to the next.
    across: [usize; 3],
    normal: I64Vec3,
    offset: i64,
    /// The height up to which a point is ignored.
    ignored: i64,
    /// The head of the list of points that wait above this face; it is the highest of them.
    waiting: usize,
    highest: i64,
    alive: bool,
}

impl Face {
    // A third of a bake is spent here, and with overflow checks it would be a call.
    #[inline(always)]
    fn height(&self, point: I64Vec3) -> i64 {
        self.normal.dot(point) - self.offset
    }
}

/// Barber, Dobkin and Huhdanpaa's algorithm. Only faces that a point is strictly above are replaced, so the point is
/// in line with none of their sides, and no new face is degenerate.
struct Quickhull<'a> {
    points: &'a [I64Vec3],
    ignored: f64,
    faces: Vec<Face>,
    /// For each waiting point, the next in its face's list.
    next: Vec<usize>,
    /// For each point on the horizon, the new face whose side on the horizon starts there.
    starting_at: Vec<usize>,
    visible: Vec<usize>,
}

impl<'a> Quickhull<'a> {
    /// All faces that were ever made. The hull's are those still alive.
    fn run(points: &'a [I64Vec3], [a, b, c, d]: [usize; 4], ignored: f64) -> Vec<Face> {
        let (next, starting_at) = (vec![NONE; points.len()], vec![NONE; points.len()]);
        let mut hull = Self { points, ignored, faces: Vec::with_capacity(256), next, starting_at, visible: Vec::new() };
        hull.add_face([a, b, c], [1, 2, 3]);
        hull.add_face([b, a, d], [0, 3, 2]);
        hull.add_face([c, b, d], [0, 1, 3]);
        hull.add_face([a, c, d], [0, 2, 1]);
        (0..points.len()).for_each(|point| hull.assign(point, 0));
        hull.finish();
        hull.faces
    }

    fn finish(&mut self) {
        let mut face = 0;
        while face < self.faces.len() {
            if self.faces[face].alive && self.faces[face].waiting != NONE {
                self.raise(face);
            }
            face += 1;
        }
    }

    fn add_face(&mut self, corners: [usize; 3], across: [usize; 3]) {
        let [a, b, c] = corners.map(|corner| self.points[corner]);
        let normal = (b - a).cross(c - a);
        let (offset, ignored) = (normal.dot(a), (self.ignored * normal.as_dvec3().length()) as i64);
        self.faces.push(Face { corners, across, normal, offset, ignored, waiting: NONE, highest: 0, alive: true });
    }

    /// Lets `point` wait above one of the faces from `first` on, or drops it if it is above none.
    fn assign(&mut self, point: usize, first: usize) {
        let position = self.points[point];
        for face in &mut self.faces[first..] {
            let height = face.height(position);
            if height <= face.ignored {
                continue;
            }
            if height > face.highest {
                (self.next[point], face.waiting, face.highest) = (face.waiting, point, height);
            } else {
                (self.next[point], self.next[face.waiting]) = (self.next[face.waiting], point);
            }
            return;
        }
    }

    /// Joins the highest point above `face` to the hull.
    fn raise(&mut self, face: usize) {
        let (apex, first_new) = (self.faces[face].waiting, self.faces.len());
        self.faces[face].alive = false;
        self.visible.push(face);
        let mut visited = 0;
        while let Some(&face) = self.visible.get(visited) {
            visited += 1;
            let Face { corners, across, .. } = self.faces[face];
            for (side, beyond) in across.into_iter().enumerate() {
                if !self.faces[beyond].alive {
                    continue;
                }
                if self.faces[beyond].height(self.points[apex]) > 0 {
                    self.faces[beyond].alive = false;
                    self.visible.push(beyond);
                    continue;
                }
                let (from, to, new) = (corners[side], corners[(side + 1) % 3], self.faces.len());
                let kept = &mut self.faces[beyond];
                (0..3).filter(|&back| kept.corners[back] == to).for_each(|back| kept.across[back] = new);
                self.starting_at[from] = new;
                self.add_face([from, to, apex], [beyond, NONE, NONE]);
            }
        }
        for new in first_new..self.faces.len() {
            let following = self.starting_at[self.faces[new].corners[1]];
            self.faces[new].across[1] = following;
            self.faces[following].across[2] = new;
        }
        while let Some(face) = self.visible.pop() {
            let mut point = self.faces[face].waiting;
            while point != NONE {
                let next = self.next[point];
                self.assign(point, first_new);
                point = next;
            }
        }
    }
}
