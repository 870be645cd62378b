//! Bakes the certificates that `standoff::energy` checks.

use std::collections::BTreeSet;

use anyhow::Result;
use glam::{DMat3, DVec3};
use rayon::prelude::*;
use standoff::bvh::Bvh;
use standoff::ccd::Kind;
use standoff::energy::format::{Header, MAGIC, Member, Patch, VERSION, fingerprint};
use standoff::intersect::edge_triangle;
use standoff::math::Vec3;
use standoff::mesh::{Motion, Topology};
use standoff::sweep::PAIR_BUDGET;
use standoff::unstable::energy::Sections;
use standoff::volume::{Aabb, Primitive, Volume};

/// The most elements in a cluster. Larger ones are cheaper to check, but bend more and hold narrower gaps.
const CLUSTER_SIZE: usize = 16;
/// Two clusters make a patch if their elements' boxes come within this share of an element's size.
const NEARNESS: f32 = 0.1;
/// The share of a measured gap that is then proven.
const PROVEN_SHARE: f32 = 0.99;
/// Rotations that bring a 3 x 3 matrix to its principal axes, to well under `f32` rounding.
const JACOBI_TURNS: usize = 18;

/// The certificates of a mesh with this rest pose.
pub fn bake(topology: Topology, rest: &[Vec3]) -> Result<Vec<u32>> {
    let mut memory = vec![];
    let tree = super::tree::<Aabb>(&Motion::still(topology, rest, 0.0)?, &mut memory)?;
    let mut clusters: Vec<Vec<u32>> = vec![];
    tree.clusters(CLUSTER_SIZE, |elements| clusters.push(elements.collect()));
    let mut cluster_of = vec![0; topology.element_count()];
    for (cluster, elements) in (0..).zip(&clusters) {
        elements.iter().for_each(|&element| cluster_of[element as usize] = cluster);
    }
    let mesh = Rest { topology, positions: rest };
    let mut neighbours: BTreeSet<(u32, u32)> = (0..clusters.len() as u32).map(|cluster| (cluster, cluster)).collect();
    mesh.near_pairs(
        |element| mesh.bounds(element, |vertex| rest[vertex as usize]),
        NEARNESS,
        |a, b| {
            let (a, b) = (cluster_of[a as usize], cluster_of[b as usize]);
            neighbours.insert((a.min(b), a.max(b)));
        },
    )?;
    let patches: Vec<(u32, u32, Shape)> = Vec::from_iter(neighbours)
        .into_par_iter()
        .map(|(low, high)| (low, high, mesh.patch(&clusters[low as usize], &clusters[high as usize])))
        .filter(|(_, _, shape)| shape.gap > 0.0)
        .collect();
    let first_patch =
        (0..=clusters.len() as u32).map(|cluster| 1 + patches.partition_point(|patch| patch.0 < cluster) as u32);
    let whole = mesh.whole()?;
    let (mut records, mut members) = (vec![], vec![]);
    for (other_cluster, shape) in [(0, &whole)].into_iter().chain(patches.iter().map(|(_, high, shape)| (*high, shape)))
    {
        records.push(shape.record(other_cluster, members.len().try_into()?));
        members.extend_from_slice(&shape.members);
    }
    let header = Header {
        magic: MAGIC,
        version: VERSION,
        mesh: fingerprint(&topology),
        elements: cluster_of.len() as u32,
        clusters: clusters.len() as u32,
        patches: records.len().try_into()?,
        members: members.len().try_into()?,
    };
    let first_patch: Vec<u32> = first_patch.collect();
    let sections = Sections {
        header: &header,
        cluster_of: &cluster_of,
        first_patch: &first_patch,
        patches: &records,
        members: &members,
    };
    let mut words = vec![];
    sections.write(|run| words.extend_from_slice(run));
    Ok(words)
}

struct Rest<'a> {
    topology: Topology<'a>,
    positions: &'a [Vec3],
}

/// A patch in its own frame. The gap is proven for these very numbers, so their rounding does not matter.
struct Shape {
    /// Sorted by vertex.
    members: Vec<Member>,
    gap: f32,
}

impl Rest<'_> {
    fn corners(&self, element: u32) -> [u32; 3] {
        self.topology.corners(element).expect("elements come from this mesh's tree")
    }

    fn bounds(&self, element: u32, at: impl Fn(u32) -> Vec3) -> Aabb {
        Aabb::of(Primitive::triangle(self.corners(element).map(at)))
    }

    /// The pairs of elements whose boxes meet when each is grown by a share of its size.
    fn near_pairs(&self, bounds: impl Fn(u32) -> Aabb, share: f32, visit: impl FnMut(u32, u32)) -> Result<()> {
        let grown = |element| {
            let tight = bounds(element);
            tight.grown((tight.max - tight.min).length() * share)
        };
        let mut memory = vec![0; Bvh::<Aabb>::words(self.topology.element_count())];
        Bvh::build(&mut memory, self.topology.element_count(), grown)?.self_pairs(visit);
        Ok(())
    }

    fn patch(&self, first: &[u32], second: &[u32]) -> Shape {
        let vertices = first.iter().chain(second).flat_map(|&element| self.corners(element)).collect();
        let mut shape = Shape::new(vertices, self.positions);
        shape.gap = shape.diameter();
        for (&a, &b) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            if first != second || a < b {
                shape.narrow(self.corners(a), self.corners(b));
            }
        }
        shape
    }

    /// The whole mesh as one patch. Its gap starts so small that pairs beyond it are few.
    fn whole(&self) -> Result<Shape> {
        let mut shape = Shape::new((0..self.positions.len() as u32).collect(), self.positions);
        let count = self.topology.element_count();
        let boxes: Vec<Aabb> =
            (0..count as u32).map(|element| self.bounds(element, |vertex| shape.at(vertex))).collect();
        let sizes = boxes.iter().map(|bounds| (bounds.max - bounds.min).length()).filter(|&size| size > 0.0);
        let reach = sizes.fold(shape.diameter(), f32::min);
        shape.gap = reach;
        self.near_pairs(
            |element| boxes[element as usize].grown(reach),
            0.0,
            |a, b| shape.narrow(self.corners(a), self.corners(b)),
        )?;
        if shape.gap == 0.0 {
            shape.members.clear();
        }
        Ok(shape)
    }
}

impl Shape {
    fn new(vertices: BTreeSet<u32>, positions: &[Vec3]) -> Self {
        let at = |vertex: u32| glam::Vec3::from_array(positions[vertex as usize].into()).as_dvec3();
        let mean = vertices.iter().map(|&vertex| at(vertex)).sum::<DVec3>() / vertices.len() as f64;
        let outer = |p: DVec3| DMat3::from_cols(p * p.x, p * p.y, p * p.z);
        let inward = principal_axes(vertices.iter().map(|&vertex| outer(at(vertex) - mean)).sum()).transpose();
        let member = |vertex| Member { rest: (inward * (at(vertex) - mean)).as_vec3().to_array().into(), vertex };
        Self { members: vertices.into_iter().map(member).collect(), gap: 0.0 }
    }

    fn at(&self, vertex: u32) -> Vec3 {
        self.members[self.members.partition_point(|member| member.vertex < vertex)].rest
    }

    fn diameter(&self) -> f32 {
        2.0 * self.members.iter().map(|member| member.rest.length()).fold(0.0, f32::max)
    }

    /// Lowers the gap until it is proven between two elements' primitives that share no vertex.
    fn narrow(&mut self, first: [u32; 3], second: [u32; 3]) {
        let place = |corners: [u32; 3]| corners.map(|vertex| (vertex, self.at(vertex)));
        let (first, second) = (place(first), place(second));
        let bounds = |corners: [(u32, Vec3); 3]| Aabb::of(Primitive::triangle(corners.map(|corner| corner.1)));
        if self.gap == 0.0 || !bounds(first).grown(self.gap).overlaps(&bounds(second)) {
            return;
        }
        let sides = |[a, b, c]: [(u32, Vec3); 3]| [[a, b], [b, c], [c, a]];
        let distinct =
            |ours: &[(u32, Vec3)], theirs: &[(u32, Vec3)]| ours.iter().all(|a| theirs.iter().all(|b| a.0 != b.0));
        for (ours, face @ [a, b, c]) in [(first, second), (second, first)] {
            for vertex in ours.into_iter().filter(|&vertex| distinct(&[vertex], &face)) {
                self.prove(Kind::VertexFace, [vertex.1, a.1, b.1, c.1]);
            }
            let crosses = |[p, q]: [(u32, Vec3); 2]| {
                distinct(&[p, q], &face) && !edge_triangle([p.1, q.1], [a.1, b.1, c.1]).is_apart()
            };
            if sides(ours).into_iter().any(crosses) {
                self.gap = 0.0;
            }
        }
        for ours in sides(first) {
            for theirs in sides(second).into_iter().filter(|theirs| distinct(&ours, theirs)) {
                self.prove(Kind::EdgeEdge, [ours[0].1, ours[1].1, theirs[0].1, theirs[1].1]);
            }
        }
    }

    fn prove(&mut self, kind: Kind, points: [Vec3; 4]) {
        let gap = self.gap.min(kind.closest(points).distance * PROVEN_SHARE);
        self.gap = if kind.impact(&points, &points, gap, PAIR_BUDGET).is_clear() { gap } else { 0.0 };
    }

    fn record(&self, other_cluster: u32, first_member: u32) -> Patch {
        let squares = self.members.iter().map(|Member { rest: p, .. }| Vec3::new(p.x * p.x, p.y * p.y, p.z * p.z));
        let spread = squares.fold(Vec3::ZERO, |sum, square| sum + square);
        let radius = self.diameter() * 0.5 / PROVEN_SHARE;
        Patch { other_cluster, first_member, members: self.members.len() as u32, gap: self.gap, spread, radius }
    }
}

/// The eigenvectors of a symmetric matrix as columns, right-handed, the largest eigenvalue's first.
fn principal_axes(matrix: DMat3) -> DMat3 {
    let mut axes = [DVec3::X, DVec3::Y, DVec3::Z];
    for (i, j) in [(0, 1), (1, 2), (0, 2)].into_iter().cycle().take(JACOBI_TURNS) {
        let (a, b) = (axes[i], axes[j]);
        let (sin, cos) = (0.5 * f64::atan2(2.0 * a.dot(matrix * b), a.dot(matrix * a) - b.dot(matrix * b))).sin_cos();
        (axes[i], axes[j]) = (a * cos + b * sin, b * cos - a * sin);
    }
    DMat3::from_cols(axes[0], axes[1], axes[0].cross(axes[1]))
}
