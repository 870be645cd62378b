//! A step does not see a crossing that is there when it starts, so such a start is refused here.

use standoff::math::Vec3;
use standoff::mesh::Motion;
use standoff::response::Scene;
use standoff::unstable::response::{Start, check_start};
use standoff::volume::Aabb;

use super::standoff_mesh;
use crate::status::*;

impl standoff_mesh {
    /// Whether the last step proved this start, with the same pins.
    pub(super) fn has_proven(&self, safe: &[Vec3], inverse_masses: &[f32]) -> bool {
        let has_same_pins = self.is_free.iter().zip(inverse_masses).all(|(&was, &inverse)| was == (inverse > 0.0));
        self.has_result && has_same_pins && self.result == safe
    }

    pub(super) fn check_start(&mut self, safe: &[Vec3], scene: &Scene) -> Outcome {
        self.is_free.iter_mut().zip(scene.inverse_masses).for_each(|(is_free, &inverse)| *is_free = inverse > 0.0);
        let still = Motion::still(self.topology, safe, 0.0).map_err(of_mesh)?;
        let tree = still.tree::<Aabb>(self.scratch).map_err(of_mesh)?;
        match check_start(&still, &tree, scene).map_err(of_mesh)? {
            Start::Clear => Ok(()),
            Start::Crossed { .. } | Start::CablesTouch(_) => Err(STANDOFF_STARTS_TANGLED),
        }
    }
}
