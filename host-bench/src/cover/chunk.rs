//! The share of a solid that lies in a convex cell, and cutting it in two.

use std::collections::HashMap;

use glam::DVec3;

use super::shells::Mesh;
use super::surface::Surface;

/// Where a surface has holes, the cell's edges are probed at this many points for where they leave the solid.
const EDGE_PROBES: u32 = 32;

/// The half-space where `normal · point <= offset`. The normal has unit length.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    pub fn height(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// Where the line between points on opposite sides meets the boundary.
    pub fn crossing(self, a: DVec3, b: DVec3) -> DVec3 {
        a.lerp(b, self.height(a) / (self.height(a) - self.height(b)))
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}

/// An extreme point of the solid within a cell is a corner of the clipped surface, or a corner of the cell that lies
/// in the solid. So the hull of [`Chunk::points`] holds all of the solid in the cell, and not only its surface.
pub struct Chunk {
    pub mesh: Mesh,
    /// Points of the cell's edges that lie in the solid.
    pub buried: Vec<DVec3>,
    /// The edges where two cuts meet, as far as the solid could reach.
    pub edges: Vec<[DVec3; 2]>,
    cuts: Vec<Plane>,
}

impl Chunk {
    pub fn whole(mesh: Mesh) -> Self {
        Self { mesh, buried: Vec::new(), edges: Vec::new(), cuts: Vec::new() }
    }

    pub fn points(&self) -> Vec<DVec3> {
        [&self.mesh.vertices[..], &self.buried].concat()
    }

    /// The chunks below and above `plane`. One may be empty.
    pub fn cut(&self, plane: Plane, surface: &Surface) -> [Self; 2] {
        [plane, plane.flipped()].map(|side| {
            let cuts = [&self.cuts[..], &[side]].concat();
            let edges = edges(&cuts, surface);
            let steps = if surface.leaks() { EDGE_PROBES } else { 1 };
            let probes =
                edges.iter().flat_map(|&[a, b]| (0..=steps).map(move |i| a.lerp(b, f64::from(i) / f64::from(steps))));
            let buried = probes.filter(|&probe| surface.touches(probe)).collect();
            Self { mesh: clip(&self.mesh, side), buried, edges, cuts }
        })
    }
}

/// What lies on or below the plane.
fn clip(mesh: &Mesh, plane: Plane) -> Mesh {
    let heights: Vec<f64> = mesh.vertices.iter().map(|&vertex| plane.height(vertex)).collect();
    let (mut kept, mut numbers, mut crossings) = (Mesh::default(), vec![None; heights.len()], HashMap::new());
    let mut polygon = Vec::new();
    for &triangle in &mesh.triangles {
        let mut add = |point| {
            kept.vertices.push(point);
            kept.vertices.len() as u32 - 1
        };
        polygon.clear();
        for side in 0..3 {
            let (from, to) = (triangle[side] as usize, triangle[(side + 1) % 3] as usize);
            if heights[from] <= 0.0 {
                polygon.push(*numbers[from].get_or_insert_with(|| add(mesh.vertices[from])));
            }
            if (heights[from] <= 0.0) != (heights[to] <= 0.0) {
                let (a, b) = (from.min(to), from.max(to));
                polygon.push(
                    *crossings.entry((a, b)).or_insert_with(|| add(plane.crossing(mesh.vertices[a], mesh.vertices[b]))),
                );
            }
        }
        kept.triangles.extend((2..polygon.len()).map(|i| [polygon[0], polygon[i - 1], polygon[i]]));
    }
    kept
}

/// The cell's edges. Each face starts as a square larger than the solid and is clipped by the other cuts, which stays
/// accurate where cuts are nearly parallel and solving for their common point would not.
fn edges(cuts: &[Plane], surface: &Surface) -> Vec<[DVec3; 2]> {
    let mut edges = Vec::new();
    for (index, face) in cuts.iter().enumerate() {
        let centre = surface.centre() - face.normal * face.height(surface.centre());
        let (u, v) = face.normal.any_orthonormal_pair();
        // Each corner comes with the cut that made the side which leaves it.
        let mut ring = [u + v, v - u, -u - v, u - v].map(|corner| (centre + corner * surface.size(), None)).to_vec();
        for (other, cut) in cuts.iter().enumerate().filter(|&(other, _)| other != index) {
            let sides = ring.iter().zip(ring.iter().cycle().skip(1));
            ring = sides
                .flat_map(|(&(a, maker), &(b, _))| match (cut.height(a) <= 0.0, cut.height(b) <= 0.0) {
                    (true, true) => vec![(a, maker)],
                    (true, false) => vec![(a, maker), (cut.crossing(a, b), Some(other))],
                    (false, true) => vec![(cut.crossing(a, b), maker)],
                    (false, false) => Vec::new(),
                })
                .collect();
        }
        let sides = ring.iter().zip(ring.iter().cycle().skip(1));
        edges.extend(sides.filter(|(from, _)| from.1 > Some(index)).map(|(from, to)| [from.0, to.0]));
    }
    edges
}
