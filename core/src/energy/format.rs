//! How certificates are stored, for the program that bakes them. Firmware needs none of this.
//!
//! The words are little-endian: a [`Header`]; each element's cluster; each cluster's first patch, and the end of the
//! last one's; the [`Patch`]es; their [`Member`]s; and a [`CHECKSUM`] of all that.

use bytemuck::{Pod, Zeroable};
use crc::{Crc, NoTable};

use crate::math::Vec3;
use crate::mesh::Topology;

/// The first word.
pub const MAGIC: u32 = u32::from_le_bytes(*b"SOEC");
/// The version of this layout.
pub const VERSION: u32 = 1;
/// The checksum's algorithm.
pub const CHECKSUM: Crc<u32, NoTable> = crate::stored::CHECKSUM;

/// What the words hold.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Header {
    /// [`MAGIC`].
    pub magic: u32,
    /// [`VERSION`].
    pub version: u32,
    /// The [`fingerprint`] of the mesh.
    pub mesh: u32,
    /// How many elements the mesh has.
    pub elements: u32,
    /// How many clusters they fall into.
    pub clusters: u32,
    /// How many patches there are. The first is the whole mesh; the rest follow by their lower cluster.
    pub patches: u32,
    /// How many members all patches have together.
    pub members: u32,
}

/// A cluster with itself or with another.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Patch {
    /// The higher of the two clusters.
    pub other_cluster: u32,
    /// Where its members start.
    pub first_member: u32,
    /// How many it has.
    pub members: u32,
    /// With the members at rest, a proven lower bound in metres on the distance from any primitive of one cluster to
    /// any of the other that has none of its vertices.
    pub gap: f32,
    /// The sum over the members of each rest coordinate's square.
    pub spread: Vec3,
    /// At least the members' farthest distance from the origin at rest, in metres.
    pub radius: f32,
}

/// A vertex of a patch.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Member {
    /// Its rest position, about the patch's mean, along its principal axes, the thinnest last and right-handed.
    pub rest: Vec3,
    /// Its index in the mesh.
    pub vertex: u32,
}

/// A checksum of which vertices a mesh's elements join. The work is one pass over them.
pub fn fingerprint(topology: &Topology<'_>) -> u32 {
    let mut digest = CHECKSUM.digest();
    topology
        .elements
        .iter()
        .flat_map(|element| element.corners)
        .for_each(|vertex| digest.update(&vertex.to_le_bytes()));
    digest.finalize()
}
