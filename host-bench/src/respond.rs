//! The core's collision response, with its memory on the heap.

use anyhow::Result;
use standoff::math::Vec3;
use standoff::mesh::{MeshError, Motion, Topology};
use standoff::response::{self, Report, Scene, Settings};
use standoff::unstable::response::{self as unstable, Start};
use standoff::volume::Aabb;

use crate::mesh_file::MeshFile;
use crate::mesh_tables::{flat_fans, topology, tree};

/// Enough for five layers that are pressed together. Pages that no contact reaches are never touched.
const CONTACTS_A_VERTEX: usize = 16;
/// The default thickness, as a share of the median edge: too thin to see, and well above rounding.
const THICKNESS_OF_EDGE: f32 = 0.01;

/// What a resolver of this mesh works in.
pub fn memory_for(topology: &Topology) -> Vec<u32> {
    let vertices = topology.vertex_count();
    vec![0; response::words(vertices, topology.element_count(), CONTACTS_A_VERTEX * vertices)]
}

/// Whether a step may start from these positions.
pub fn check_start(topology: Topology, positions: &[Vec3], scene: &Scene) -> Result<Start, MeshError> {
    let still = Motion::still(topology, positions, 0.0)?;
    unstable::check_start(&still, &flat_fans(&still, &mut vec![])?.cull(&tree::<Aabb>(&still, &mut vec![])?), scene)
}

/// The state to take in place of `wanted`, from the mesh's own vertices.
pub fn resolve(
    mesh: &MeshFile,
    wanted: &[Vec3],
    inverse_masses: &[f32],
    thickness: f32,
    settings: &Settings,
) -> Result<(Vec<Vec3>, Report)> {
    let (mut joins, mut result) = (Vec::new(), vec![Vec3::ZERO; mesh.vertices.len()]);
    let topology = topology(mesh, &mut joins)?;
    let motion = Motion::new(topology, &mesh.vertices, wanted, thickness)?;
    let report = response::resolve(&motion, inverse_masses, settings, &mut memory_for(&topology), &mut result)?;
    Ok((result, report))
}

/// A thickness in proportion to the mesh's edges, in metres.
pub fn default_thickness(mesh: &MeshFile) -> f32 {
    let sides = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let length = |[a, b]: [u32; 2]| (mesh.vertices[a as usize] - mesh.vertices[b as usize]).length();
    let mut lengths: Vec<f32> = sides.chain(mesh.edges.iter().copied()).map(length).collect();
    if lengths.is_empty() {
        return 0.0;
    }
    let middle = lengths.len() / 2;
    *lengths.select_nth_unstable_by(middle, f32::total_cmp).1 * THICKNESS_OF_EDGE
}
