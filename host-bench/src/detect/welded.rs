//! A mesh with its seams closed, and the way back to the file's own vertices.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use standoff::ccd::Kind;
use standoff::math::Vec3;
use standoff::sweep::Pair;

use super::seams;
use crate::mesh_file::{MeshFile, Objects};

pub struct Welded {
    /// What the core is given. Its faces and cables are the file's, in their order.
    pub mesh: MeshFile,
    /// Where its vertices are in the second frame, or in the only one.
    pub ends: Vec<Vec3>,
    /// The file's own mesh, in that frame.
    file: MeshFile,
    /// For each of the file's vertices, the one of `mesh` that stands for it.
    merged_into: Vec<u32>,
}

impl Welded {
    pub(super) fn new(file: MeshFile, objects: &Objects, ends: Vec<Vec3>) -> Self {
        let twins = seams::first_twins(&file, objects, &[&file.vertices, &ends]);
        let (mut kept, mut merged_into) = (Vec::new(), Vec::with_capacity(twins.len()));
        for (vertex, &twin) in twins.iter().enumerate() {
            merged_into.push(if twin as usize == vertex { kept.len() as u32 } else { merged_into[twin as usize] });
            kept.extend((twin as usize == vertex).then_some(vertex));
        }
        let (merged, pick) =
            (|at: u32| merged_into[at as usize], |all: &[Vec3]| kept.iter().map(|&at| all[at]).collect());
        let mesh = MeshFile {
            vertices: pick(&file.vertices),
            triangles: file.triangles.iter().map(|corners| corners.map(merged)).collect(),
            edges: file.edges.iter().map(|ends| ends.map(merged)).collect(),
        };
        Self { mesh, ends: pick(&ends), file: MeshFile { vertices: ends, ..file }, merged_into }
    }

    /// The file's mesh, with these positions for the welded vertices. One that is still at its end keeps every bit.
    pub fn unwelded(&self, positions: &[Vec3]) -> MeshFile {
        let place = |(&own, &merged): (&Vec3, &u32)| {
            let position = positions[merged as usize];
            if position == self.ends[merged as usize] { own } else { position }
        };
        MeshFile {
            vertices: self.file.vertices.iter().zip(&self.merged_into).map(place).collect(),
            ..self.file.clone()
        }
    }

    /// The file's own vertices at their [`ends`](Self::ends).
    pub fn file_ends(&self) -> &[Vec3] {
        &self.file.vertices
    }

    /// For each welded vertex, whether these ranges of the file's vertices name any of its copies. `flag` gave them.
    pub fn named(&self, flag: &str, ranges: &[RangeInclusive<usize>]) -> Result<Vec<bool>> {
        let mut is_named = vec![false; self.ends.len()];
        for range in ranges {
            let Some(named) = self.merged_into.get(range.clone()) else {
                bail!("{flag} names vertex {}, but the mesh's are 0 to {}", range.end(), self.merged_into.len() - 1);
            };
            named.iter().for_each(|&vertex| is_named[vertex as usize] = true);
        }
        Ok(is_named)
    }

    /// The file's numbers for a pair of the welded mesh: those of the first face or cable that has each primitive.
    pub fn in_file(&self, Pair { kind, vertices: [a, b, c, d] }: Pair) -> Pair {
        let vertices = match kind {
            Kind::VertexFace => {
                let ([a], [b, c, d]) = (self.numbers([a]), self.numbers([b, c, d]));
                [a, b, c, d]
            }
            Kind::EdgeEdge => {
                let ([a, b], [c, d]) = (self.numbers([a, b]), self.numbers([c, d]));
                [a, b, c, d]
            }
        };
        Pair { kind, vertices }
    }

    /// The file's numbers for a vertex, an edge or a face of the welded mesh.
    pub fn numbers<const N: usize>(&self, primitive: [u32; N]) -> [u32; N] {
        let own = |element: &[u32], merged: u32| {
            element.iter().copied().find(|&own| self.merged_into[own as usize] == merged)
        };
        let within = |element: &[u32]| primitive.iter().map(|&merged| own(element, merged)).collect::<Option<Vec<_>>>();
        let all: Vec<u32> = (0..self.merged_into.len() as u32).collect();
        let faces = self.file.triangles.iter().map(<[u32; 3]>::as_slice);
        let found = faces.chain(self.file.edges.iter().map(<[u32; 2]>::as_slice)).chain([&all[..]]).find_map(within);
        found.and_then(|numbers| numbers.try_into().ok()).unwrap_or(primitive)
    }
}

/// Reads `17` or `0-3`, as a flag gives vertices.
pub fn vertex_range(text: &str) -> Result<RangeInclusive<usize>> {
    let ends: Vec<_> = text.splitn(2, '-').map(|end| end.trim().parse::<usize>()).collect();
    let (Some(Ok(first)), Some(Ok(last))) = (ends.first(), ends.last()) else {
        bail!("give vertex numbers or ranges of them, like 0-3,17");
    };
    ensure!(first <= last, "put the lower vertex first");
    Ok(*first..=*last)
}
