//! The core does not see a crossing that is there when a step starts, so such a start is refused here.

use std::collections::HashSet;

use anyhow::{Result, bail};
use standoff::bvh::Bvh;
use standoff::ccd::Kind;
use standoff::mesh::Motion;
use standoff::response::Scene;
use standoff::sweep::{Crossing, Pair};
use standoff::volume::Aabb;

use super::{Mesh, crossings};

/// Parts that are wholly pinned, or masked from each other, may overlap.
pub fn check(mesh: &Mesh, still: &Motion, scene: &Scene) -> Result<()> {
    let body = |vertex: &u32| scene.bodies[scene.body_of.get(*vertex as usize).map_or(0, |&place| place as usize)];
    let are_tested = |first: &[u32], second: &[u32]| {
        first.iter().chain(second).any(|&vertex| scene.inverse_masses[vertex as usize] > 0.0)
            && first
                .iter()
                .map(body)
                .all(|a| second.iter().map(body).all(|b| a.group & b.mask != 0 && b.group & a.mask != 0))
    };
    let mut crossing = None;
    crossings(still, &mut |it| {
        crossing = crossing.or(are_tested(&it.edge, &mesh.faces[it.face as usize]).then_some(it))
    })?;
    if let Some(Crossing { edge: [a, b], face, .. }) = crossing {
        bail!("the start already intersects itself: edge {a}-{b} meets face {face}; repair it first with `untangle`");
    }
    if mesh.cables.is_empty() {
        return Ok(());
    }
    // Two cables that meet pierce no face.
    let cables: HashSet<[u32; 2]> = mesh.cables.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    let (mut memory, mut touching) = (vec![0; Bvh::<Aabb>::words(still.topology().element_count())], None);
    still.candidates(&still.tree::<Aabb>(&mut memory)?, |pair @ Pair { kind, vertices: [a, b, c, d] }| {
        let are_cables = kind == Kind::EdgeEdge && cables.contains(&[a, b]) && cables.contains(&[c, d]);
        if are_cables && are_tested(&[a, b], &[c, d]) && still.contact(pair).is_some() {
            touching.get_or_insert(pair.vertices);
        }
    })?;
    let Some([a, b, c, d]) = touching else { return Ok(()) };
    bail!(
        "the start already intersects itself: cable segments {a}-{b} and {c}-{d} touch; move them apart, or join them"
    )
}
