//! A step does not see a crossing that is there when it starts, so such a start is refused here.

use anyhow::{Result, bail};
use standoff::math::Vec3;
use standoff::mesh::Topology;
use standoff::response::Scene;
use standoff::sweep::{Crossing, Pair};
use standoff::unstable::response::Start;
use standoff_host::respond;

pub fn check(topology: Topology, positions: &[Vec3], scene: &Scene) -> Result<()> {
    match respond::check_start(topology, positions, scene)? {
        Start::Clear => Ok(()),
        Start::Crossed { first: Crossing { edge: [a, b], face, .. }, .. } => {
            bail!(
                "the start already intersects itself: edge {a}-{b} meets face {face}; repair it first with `untangle`"
            )
        }
        Start::CablesTouch(Pair { vertices: [a, b, c, d], .. }) => bail!(
            "the start already intersects itself: cable segments {a}-{b} and {c}-{d} touch; move them apart, or join them"
        ),
    }
}
