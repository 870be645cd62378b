//! Finding the vertices that a file repeats along its seams, as flat-shaded exports and texture charts do.
//!
//! Being in one place does not make two vertices one: two solids may touch at a corner. They are one where two open
//! borders of an object run along each other, or where two of its cables end.

use standoff::math::Vec3;

use crate::mesh_file::{MeshFile, Objects};

/// Coordinates are compared in steps of this share of the largest. That only matters near zero, where the sine of a
/// full turn is not quite the sine of none.
const STEP: f64 = 1.0 / (1 << 30) as f64;
/// Two faces whose angle has a cosine above this lie on each other, and do not continue each other.
const FOLDED_FLAT: f32 = 1.0 - 1e-6;

/// For each vertex, the first of those that are one with it. They are in one place in all the `frames`.
pub(super) fn first_twins(mesh: &MeshFile, objects: &Objects, frames: &[&[Vec3]]) -> Vec<u32> {
    let places = Places::new(frames);
    let mut twins = Sets::new(mesh.vertices.len());
    if places.is_shared.contains(&true) {
        join_borders(mesh, objects, &places, &mut twins);
        join_cables(mesh, objects, &places, &mut twins);
    }
    (0..mesh.vertices.len() as u32).map(|vertex| twins.first(vertex)).collect()
}

/// Sets of numbers, each known by its first.
struct Sets(Vec<u32>);

impl Sets {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn first(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

struct Places {
    /// For each vertex, a number that it shares with those that are in the same place in every frame.
    of_vertex: Vec<u32>,
    is_shared: Vec<bool>,
}

impl Places {
    fn new(frames: &[&[Vec3]]) -> Self {
        let count = frames[0].len();
        let (mut of_vertex, mut is_shared) = (vec![0; count], vec![true; count]);
        // Each frame divides the places that the earlier ones left shared.
        for frame in frames {
            let largest =
                frame.iter().flat_map(|&point| <[f32; 3]>::from(point)).fold(0.0, |most, x| x.abs().max(most));
            let steps = |x: f32| (f64::from(x) / (f64::from(largest) * STEP)).round() as i32;
            let key = |vertex: usize| ((of_vertex[vertex], <[f32; 3]>::from(frame[vertex]).map(steps)), vertex as u32);
            let mut sorted: Vec<_> = (0..count).filter(|&vertex| is_shared[vertex]).map(key).collect();
            sorted.sort_unstable();
            for together in sorted.chunk_by(|a, b| a.0 == b.0) {
                for &(_, vertex) in together {
                    (of_vertex[vertex as usize], is_shared[vertex as usize]) = (together[0].1, together.len() > 1);
                }
            }
        }
        Self { of_vertex, is_shared }
    }

    fn of(&self, vertex: u32) -> u32 {
        self.of_vertex[vertex as usize]
    }
}

/// One side of a face.
#[derive(Clone, Copy)]
struct Side {
    /// In the order of their places.
    ends: [u32; 2],
    apex: u32,
    face: u32,
}

fn join_borders(mesh: &MeshFile, objects: &Objects, places: &Places, twins: &mut Sets) {
    let (mut sides, mut pieces) = (Vec::new(), Sets::new(mesh.triangles.len()));
    for (face, &[a, b, c]) in (0..).zip(&mesh.triangles) {
        for (a, b, apex) in [(a, b, c), (b, c, a), (c, a, b)] {
            if places.of(a) == places.of(b) {
                twins.join(a, b);
            } else if places.is_shared[a as usize] || places.is_shared[b as usize] {
                sides.push(Side { ends: if places.of(a) < places.of(b) { [a, b] } else { [b, a] }, apex, face });
            }
        }
    }
    let line = |side: &Side| (side.ends.map(|end| places.of(end)), objects.of_triangle(side.face as usize));
    sides.sort_by_key(|side| (line(side), side.ends));

    // Lines with two borders go first, since the pieces that they make tell which of several borders belong together.
    let mut crowded = Vec::new();
    for on_line in sides.chunk_by(|a, b| line(a) == line(b)) {
        let has_area = |side: &Side| !line(side).0.contains(&places.of(side.apex));
        let (faces, collapsed): (Vec<Side>, Vec<Side>) = on_line.iter().partition(|side| has_area(side));
        collapsed.iter().for_each(|side| join(side, faces.first().unwrap_or(&collapsed[0]), twins));
        let mut borders = Vec::new();
        for on_edge in faces.chunk_by(|a, b| a.ends == b.ends) {
            on_edge.iter().for_each(|side| pieces.join(side.face, on_edge[0].face));
            borders.extend(on_edge.first().filter(|_| on_edge.len() == 1));
        }
        match borders[..] {
            [a, b] if !lie_on_each_other(mesh, &a, &b) => {
                join(&a, &b, twins);
                pieces.join(a.face, b.face);
            }
            [_, _, _, ..] => crowded.push(borders),
            _ => {}
        }
    }
    // Solids that share an edge. Those of one piece pair up, and the rest by their order, since files list one solid
    // after another.
    for borders in crowded {
        let mut ordered: Vec<_> = borders.into_iter().map(|side| (pieces.first(side.face), side)).collect();
        ordered.sort_by_key(|(piece, side)| (*piece, side.face));
        let mut left = Vec::new();
        let mut pair_up = |borders: &[(u32, Side)]| {
            let (pairs, odd) = borders.as_chunks();
            for [(_, a), (_, b)] in pairs.iter().filter(|[(_, a), (_, b)]| !lie_on_each_other(mesh, a, b)) {
                join(a, b, twins);
            }
            odd.first().copied()
        };
        ordered.chunk_by(|a, b| a.0 == b.0).for_each(|of_piece| left.extend(pair_up(of_piece)));
        pair_up(&left);
    }
}

fn join(a: &Side, b: &Side, twins: &mut Sets) {
    a.ends.into_iter().zip(b.ends).for_each(|(a, b)| twins.join(a, b));
}

fn lie_on_each_other(mesh: &MeshFile, a: &Side, b: &Side) -> bool {
    let [start, end, first, second] = [a.ends[0], a.ends[1], a.apex, b.apex].map(|at| mesh.vertices[at as usize]);
    let normal = |apex: Vec3| (end - start).normalized()?.cross(apex - start).normalized();
    normal(first).zip(normal(second)).is_some_and(|(first, second)| first.dot(second) > FOLDED_FLAT)
}

fn join_cables(mesh: &MeshFile, objects: &Objects, places: &Places, twins: &mut Sets) {
    let mut ends = Vec::new();
    for (index, edge) in mesh.edges.iter().enumerate() {
        ends.extend(edge.map(|vertex| ((places.of(vertex), objects.of_edge(index)), vertex)));
    }
    ends.sort_unstable();
    for in_one_place in ends.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, a), (_, b)] = *in_one_place {
            twins.join(a, b);
        }
    }
}
