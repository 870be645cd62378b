//! The core's tables of a mesh, with their memory on the heap.

use standoff::bvh::Bvh;
use standoff::mesh::{MeshError, Motion, Topology};
use standoff::sweep::{Crossing, FlatFans};
use standoff::volume::{Aabb, Volume};

use crate::mesh_file::MeshFile;

/// The topology of a mesh file, in `memory`.
pub fn topology<'a>(mesh: &'a MeshFile, memory: &'a mut Vec<u32>) -> Result<Topology<'a>, MeshError> {
    *memory = vec![0; Topology::words(mesh.vertices.len(), mesh.triangles.len(), mesh.edges.len())];
    Topology::new(mesh.vertices.len(), &mesh.triangles, &mesh.edges, memory)
}

/// A tree over a motion, in `memory`.
pub fn tree<'a, V: Volume>(motion: &Motion, memory: &'a mut Vec<u32>) -> Result<Bvh<'a, V>, MeshError> {
    *memory = vec![0; Bvh::<V>::words(motion.topology().element_count())];
    motion.tree(memory)
}

/// The flat fans of a motion, in `memory`.
pub fn flat_fans<'a>(motion: &Motion, memory: &'a mut Vec<u32>) -> Result<FlatFans<'a>, MeshError> {
    *memory = vec![0; FlatFans::words(motion.topology().vertex_count(), motion.topology().faces().len())];
    FlatFans::new(motion, memory)
}

/// Visits each crossing at time 0, on this thread.
pub fn crossings(still: &Motion, visit: &mut dyn FnMut(Crossing)) -> Result<(), MeshError> {
    still.crossings(&flat_fans(still, &mut vec![])?.cull(&tree::<Aabb>(still, &mut vec![])?), visit)
}
