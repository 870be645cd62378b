//! A step does not see a crossing that is there when it starts, so callers look for one first.

use super::Scene;
use crate::mesh::{Element, MeshError, Motion};
use crate::sweep::{Broad, Crossing, Pair};

/// Whether a step may start from a state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Start {
    /// It may.
    Clear,
    /// Edges pass through faces.
    Crossed {
        /// The first that was found.
        first: Crossing,
        /// How many crossings there are.
        count: u64,
    },
    /// No edge passes through a face, but these two cable segments are not proven apart.
    CablesTouch(Pair),
}

/// Checks a mesh that stands [`still`](Motion::still) with a thickness of 0. Parts that are wholly pinned, or whose
/// bodies do not meet, may overlap. Colliders and the scene's values are left to the step, which checks them.
///
/// The work is that of [`Motion::crossings`]. With cables, it is the broad phase's again, and one
/// [`Motion::contact`] for each of its pairs of segments.
///
/// # Errors
/// [`MeshError::Mismatch`] if the broad phase or the scene is of another mesh.
pub fn check_start(still: &Motion<'_>, broad: &impl Broad, scene: &Scene<'_>) -> Result<Start, MeshError> {
    let topology = still.topology;
    scene.check_lengths(topology.vertex_count())?;
    let are_tested = |first: &[u32], second: &[u32]| {
        first.iter().chain(second).any(|&vertex| scene.is_free(vertex)) && scene.sides_meet(first, second)
    };

    let (mut first, mut count) = (None, 0u64);
    still.crossings(broad, |crossing| {
        if topology.corners(crossing.face).is_none_or(|face| are_tested(&crossing.edge, &face)) {
            first.get_or_insert(crossing);
            count = count.saturating_add(1);
        }
    })?;
    if let Some(first) = first {
        return Ok(Start::Crossed { first, count });
    }

    // Two cables that meet pierce no face.
    let mut touching = None;
    if topology.elements.iter().any(Element::is_cable) {
        still.segment_pairs(broad, Element::is_cable, |pair @ Pair { vertices: [a, b, c, d], .. }| {
            if touching.is_none() && are_tested(&[a, b], &[c, d]) && still.contact(pair).is_some() {
                touching = Some(pair);
            }
        })?;
    }
    Ok(touching.map_or(Start::Clear, Start::CablesTouch))
}
