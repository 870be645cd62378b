//! Exact oracles for contacts and crossings. They share no code with the core, and no method: they isolate the roots
//! of integer polynomials, and find a mesh's pairs by sorting boxes along an axis.

mod polynomial;
mod query;

use std::collections::BTreeSet;

use glam::DVec3;
pub use query::Query;
use standoff::ccd::Kind;
use standoff::math::Vec3;
use standoff::sweep::Pair;

pub fn widen(point: Vec3) -> DVec3 {
    DVec3::new(point.x.into(), point.y.into(), point.z.into())
}

pub fn narrow(point: DVec3) -> Vec3 {
    point.as_vec3().to_array().into()
}

/// Whether an edge and a triangle share a point: that is, whether a vertex that runs along the edge touches it.
pub fn edge_meets_triangle([p, q]: [Vec3; 2], [a, b, c]: [Vec3; 3]) -> bool {
    Query { kind: Kind::VertexFace, from: [p, a, b, c].map(widen), to: [q, a, b, c].map(widen), thickness: 0.0 }
        .touches()
}

/// The edges of faces and cables, each once, lower index first.
pub fn edges(faces: &[[u32; 3]], cables: &[[u32; 2]]) -> Vec<[u32; 2]> {
    let sides = faces.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).filter(|[a, b]| a != b);
    let distinct: BTreeSet<_> = sides.chain(cables.iter().copied()).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    distinct.into_iter().collect()
}

/// Every edge and face that share a point but no vertex, sorted. Each one found takes about 0.1 ms.
pub fn crossings(vertices: &[Vec3], faces: &[[u32; 3]], cables: &[[u32; 2]]) -> Vec<([u32; 2], u32)> {
    let (edges, at) = (edges(faces, cables), |vertex: u32| vertices[vertex as usize]);
    let step = Step { from: vertices, to: vertices, faces, cables, thickness: 0.0 };
    let mut found = vec![];
    step.near_pairs(&edges, faces, 0.0, |edge, face| {
        if edge_meets_triangle(edges[edge].map(at), faces[face].map(at)) {
            found.push((edges[edge], face as u32));
        }
    });
    found.sort_unstable();
    found
}

/// A mesh whose vertices move in straight lines.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub from: &'a [Vec3],
    pub to: &'a [Vec3],
    pub faces: &'a [[u32; 3]],
    pub cables: &'a [[u32; 2]],
    pub thickness: f32,
}

impl Step<'_> {
    pub fn query(&self, Pair { kind, vertices }: Pair) -> Query {
        let gather = |positions: &[Vec3]| vertices.map(|vertex| widen(positions[vertex as usize]));
        Query { kind, from: gather(self.from), to: gather(self.to), thickness: self.thickness.into() }
    }

    /// The vertex-face and edge-edge pairs that touch from time 0 to 1, sorted.
    pub fn contacts(&self) -> Vec<Pair> {
        self.pairs_where(1.0, Query::touches)
    }

    /// The pairs that touch before a time, sorted.
    pub fn contacts_before(&self, time: f64) -> Vec<Pair> {
        self.pairs_where(time, |query| query.touches_before(time))
    }

    fn pairs_where(&self, time: f64, touches: impl Fn(&Query) -> bool) -> Vec<Pair> {
        let edges = edges(self.faces, self.cables);
        let vertices: Vec<[u32; 1]> = (0..self.from.len() as u32).map(|vertex| [vertex]).collect();
        let mut found = vec![];
        let mut test =
            |kind, vertices| found.extend(Some(Pair { kind, vertices }).filter(|&pair| touches(&self.query(pair))));
        self.near_pairs(&vertices, self.faces, time, |vertex, face| {
            let [a, b, c] = self.faces[face];
            test(Kind::VertexFace, [vertex as u32, a, b, c]);
        });
        self.near_pairs(&edges, &edges, time, |first, second| {
            if first < second {
                test(Kind::EdgeEdge, [edges[first][0], edges[first][1], edges[second][0], edges[second][1]]);
            }
        });
        found.sort_unstable();
        found
    }

    /// Visits each of `first` with each of `second` that has none of its vertices, if their boxes up to `time` meet.
    fn near_pairs<const M: usize, const N: usize>(
        &self,
        first: &[[u32; M]],
        second: &[[u32; N]],
        time: f64,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (ours, theirs) = (self.sorted_boxes(first, time), self.sorted_boxes(second, time));
        // Strips across y keep each sweep along x short. Any borders would do; these share the boxes out evenly.
        let mut borders: Vec<f64> = ours.iter().step_by(4 * ours.len().isqrt() + 1).map(|a| a.low.y).collect();
        borders.sort_by(f64::total_cmp);
        let floors = [f64::NEG_INFINITY].into_iter().chain(borders.iter().copied());
        for ((ours, theirs), floor) in strips(&ours, &borders).iter().zip(&strips(&theirs, &borders)).zip(floors) {
            let mut test = |a: &Bounds, b: &Bounds| {
                // Boxes that meet may share many strips, but their overlap begins in one.
                let begins_here = a.low.y >= floor || b.low.y >= floor;
                if begins_here && !first[a.index].iter().any(|vertex| second[b.index].contains(vertex)) {
                    visit(a.index, b.index);
                }
            };
            sweep(ours, theirs, |a, b| b.low.x < a.low.x, &mut test);
            sweep(theirs, ours, |b, a| a.low.x <= b.low.x, |b, a| test(a, b));
        }
    }

    fn sorted_boxes<const N: usize>(&self, primitives: &[[u32; N]], time: f64) -> Vec<Bounds> {
        const ROUNDING: f64 = 1e-12;
        let bound = |(index, vertices): (usize, &[u32; N])| {
            let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
            for &vertex in vertices {
                let (start, end) = (widen(self.from[vertex as usize]), widen(self.to[vertex as usize]));
                let (later, reach) =
                    (start.lerp(end, time), (start.abs() + end.abs()) * ROUNDING + f64::from(self.thickness));
                (low, high) = (low.min(start.min(later) - reach), high.max(start.max(later) + reach));
            }
            Bounds { low, high, index }
        };
        let mut boxes: Vec<Bounds> = primitives.iter().enumerate().map(bound).collect();
        boxes.sort_unstable_by(|a, b| a.low.x.total_cmp(&b.low.x));
        boxes
    }
}

struct Bounds {
    low: DVec3,
    high: DVec3,
    index: usize,
}

/// The boxes that reach into each strip, in their order. A strip holds its lower border.
fn strips<'a>(boxes: &'a [Bounds], borders: &[f64]) -> Vec<Vec<&'a Bounds>> {
    let strip_of = |y: f64| borders.partition_point(|&border| border <= y);
    let mut strips = vec![vec![]; borders.len() + 1];
    for bounds in boxes {
        strips[strip_of(bounds.low.y)..=strip_of(bounds.high.y)].iter_mut().for_each(|strip| strip.push(bounds));
    }
    strips
}

/// Visits each of `ours` with each of `theirs` that it meets and that is not before it. Both are sorted along x.
fn sweep(
    ours: &[&Bounds],
    mut theirs: &[&Bounds],
    is_before: impl Fn(&Bounds, &Bounds) -> bool,
    mut visit: impl FnMut(&Bounds, &Bounds),
) {
    for &a in ours {
        while let [b, rest @ ..] = theirs
            && is_before(a, b)
        {
            theirs = rest;
        }
        let mut later = theirs;
        while let [b, rest @ ..] = later
            && b.low.x <= a.high.x
        {
            if (a.low.y <= b.high.y) & (b.low.y <= a.high.y) & (a.low.z <= b.high.z) & (b.low.z <= a.high.z) {
                visit(a, b);
            }
            later = rest;
        }
    }
}
