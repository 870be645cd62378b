//! One glTF mesh, as triangles in its own frame.

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Mesh};

use super::buffers::Buffers;
use super::{DAMAGED, File, accessor, item};
use crate::mesh_file::instances::Geometry;

/// A primitive that has faces.
struct Surface {
    mode: Mode,
    positions: Index<Accessor>,
    indices: Option<Index<Accessor>>,
}

fn surfaces(mesh: &Mesh) -> Result<Vec<Surface>> {
    let mut surfaces = Vec::new();
    for primitive in &mesh.primitives {
        let Checked::Valid(mode) = primitive.mode else { bail!("a primitive has an unknown mode; {DAMAGED}") };
        if matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
            let positions = *positions.with_context(|| format!("a primitive has no POSITION; {DAMAGED}"))?;
            surfaces.push(Surface { mode, positions, indices: primitive.indices });
        }
    }
    Ok(surfaces)
}

#[derive(Default)]
pub(super) struct Size {
    pub vertices: usize,
    pub triangles: usize,
}

/// At least what `read` gives, from the counts alone.
pub(super) fn size(file: &File, mesh: &Mesh) -> Result<Size> {
    let count = |index| anyhow::Ok(usize::try_from(item(&file.accessors, index, "accessor")?.count.0)?);
    let (mut size, mut counted) = (Size::default(), HashSet::new());
    for Surface { mode, positions, indices } in surfaces(mesh)? {
        if counted.insert(positions.value()) {
            size.vertices = size.vertices.saturating_add(count(positions)?);
        }
        let corners = count(indices.unwrap_or(positions))?;
        let triangles = if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) };
        size.triangles = size.triangles.saturating_add(triangles);
    }
    Ok(size)
}

pub(super) fn read(file: &File, mesh: &Mesh, buffers: &mut Buffers) -> Result<Geometry> {
    let (mut geometry, mut vertex_at, mut loaded) = (Geometry::default(), HashMap::new(), HashMap::new());
    for Surface { mode, positions, indices } in surfaces(mesh)? {
        if let Entry::Vacant(entry) = loaded.entry(positions.value()) {
            // glTF repeats a vertex for each normal that it has, which would leave the faces unconnected.
            let weld = |position: DVec3| {
                *vertex_at.entry((position + 0.0).to_array().map(f64::to_bits)).or_insert_with(|| {
                    geometry.positions.push(position);
                    geometry.positions.len() as u32 - 1
                })
            };
            entry.insert(accessor::positions(file, positions, buffers)?.into_iter().map(weld).collect::<Vec<_>>());
        }
        let vertices = &loaded[&positions.value()];
        let vertex = |index: usize| {
            let fault = || format!("vertex {index} is not among the {}; {DAMAGED}", vertices.len());
            vertices.get(index).copied().with_context(fault)
        };
        let corners = match indices {
            Some(indices) => {
                accessor::indices(file, indices, buffers)?.into_iter().map(vertex).collect::<Result<_>>()?
            }
            None => vertices.clone(),
        };
        triangulate(mode, &corners, &mut geometry.triangles)?;
    }
    Ok(geometry)
}

fn triangulate(mode: Mode, corners: &[u32], triangles: &mut Vec<[u32; 3]>) -> Result<()> {
    let thirds = 2..corners.len();
    match mode {
        Mode::TriangleStrip => triangles.extend(thirds.map(|i| [i - 2 + i % 2, i - 1 - i % 2, i].map(|i| corners[i]))),
        Mode::TriangleFan => triangles.extend(thirds.map(|i| [0, i - 1, i].map(|i| corners[i]))),
        _ => {
            let (whole, rest) = corners.as_chunks();
            ensure!(rest.is_empty(), "{} corners do not make whole triangles; {DAMAGED}", corners.len());
            triangles.extend(whole);
        }
    }
    Ok(())
}
