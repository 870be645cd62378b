//! Edges that pass through faces, within one mesh or between two.

use super::Broad;
use super::candidates::Partings;
use crate::bvh::Bvh;
use crate::intersect::{Intersection, edge_triangle};
use crate::math::{Pose, set_bits};
use crate::mesh::{MeshError, Motion};
use crate::volume::Volume;

/// An edge and a face that share a point, but no vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Crossing {
    /// The edge's vertices, lower index first.
    pub edge: [u32; 2],
    /// The face's index.
    pub face: u32,
    /// How they meet; never [`Intersection::Apart`].
    pub how: Intersection,
}

/// Which of two meshes a crossing's edge belongs to. Its face belongs to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum EdgeOf {
    /// The mesh that was asked.
    This,
    /// The mesh that was placed.
    Other,
}

fn report(edge: [u32; 2], face: u32, how: Intersection, mut visit: impl FnMut(Crossing)) {
    if !how.is_apart() {
        visit(Crossing { edge, face, how });
    }
}

impl Motion<'_> {
    /// Visits each crossing at time 0, once. The test is exact and takes no account of the thickness. The work is the
    /// broad phase's, and at most six edge-triangle tests for each of its pairs.
    ///
    /// # Errors
    /// [`MeshError::Mismatch`] if the broad phase covers another number of elements.
    pub fn crossings(&self, broad: &impl Broad, mut visit: impl FnMut(Crossing)) -> Result<(), MeshError> {
        self.element_pairs(broad, |(a, first), (b, second)| {
            let partings = Partings::new(self, first, second);
            let mut test = |edge, face, corners| {
                report(edge, face, edge_triangle(self.starts(edge), self.starts(corners)), &mut visit);
            };
            for side in set_bits(first.own_edges() & partings.edges_near_face()).filter(|_| second.is_face()) {
                test(first.edge(side), b, second.corners);
            }
            for side in set_bits(second.own_edges() & partings.face_near_edges()).filter(|_| first.is_face()) {
                test(second.edge(side), a, first.corners);
            }
        })
    }

    /// Visits each crossing at time 0 between this mesh and `other`, which has this pose in this one's frame. Each
    /// comes with its tree, so a rigid part needs no refit. The test is exact for the placed vertices as they round.
    /// The work is that of [`Bvh::pairs_with`], and at most six edge-triangle tests for each of its pairs.
    ///
    /// # Errors
    /// [`MeshError::Mismatch`] if a tree holds another number of elements, or [`MeshError::BadLength`].
    pub fn crossings_with<V: Volume>(
        &self,
        tree: &Bvh<'_, V>,
        (other, other_tree): (&Motion<'_>, &Bvh<'_, V>),
        pose: &Pose,
        mut visit: impl FnMut(EdgeOf, Crossing),
    ) -> Result<(), MeshError> {
        self.check_covered(tree)?;
        other.check_covered(other_tree)?;
        if !pose.apply(crate::math::Vec3::ZERO).is_finite() {
            return Err(MeshError::BadLength);
        }
        tree.pairs_with(other_tree, pose, |a, b| {
            let (mine, theirs) = (self.topology.elements.get(a as usize), other.topology.elements.get(b as usize));
            let (Some(mine), Some(theirs)) = (mine, theirs) else { return };
            for edge in set_bits(mine.own_edges()).filter(|_| theirs.is_face()).map(|side| mine.edge(side)) {
                let how = edge_triangle(self.starts(edge), other.starts(theirs.corners).map(|p| pose.apply(p)));
                report(edge, b, how, |crossing| visit(EdgeOf::This, crossing));
            }
            for edge in set_bits(theirs.own_edges()).filter(|_| mine.is_face()).map(|side| theirs.edge(side)) {
                let how = edge_triangle(other.starts(edge).map(|p| pose.apply(p)), self.starts(mine.corners));
                report(edge, a, how, |crossing| visit(EdgeOf::Other, crossing));
            }
        });
        Ok(())
    }
}
