//! The core does not see a crossing that is there when a step starts, so such a start is refused here.

use standoff::ccd::Kind;
use standoff::math::Vec3;
use standoff::mesh::Motion;
use standoff::sweep::Pair;
use standoff::volume::Aabb;

use super::standoff_mesh;
use crate::status::*;

/// What is known of a vertex.
#[derive(Clone, Copy)]
pub struct Marks {
    is_free: bool,
    is_on_cable: bool,
}

impl standoff_mesh {
    /// Whether the last step proved this start, with the same pins.
    pub(super) fn has_proven(&self, safe: &[Vec3], inverse_masses: &[f32]) -> bool {
        let has_same_pins = self.marks.iter().zip(inverse_masses).all(|(it, &inverse)| it.is_free == (inverse > 0.0));
        self.has_result && has_same_pins && self.result == safe
    }

    /// Parts that are wholly pinned, or that ignore each other, may overlap.
    pub(super) fn check_start(&mut self, safe: &[Vec3], inverse_masses: &[f32]) -> Outcome {
        let Self { topology, bodies, body_of, marks, scratch, .. } = self;
        marks.iter_mut().zip(inverse_masses).for_each(|(marks, &inverse)| marks.is_free = inverse > 0.0);
        let (faces, has_cables) = (topology.faces(), self.cable_count > 0);
        for cable in (faces.len()..faces.len() + self.cable_count).filter_map(|at| topology.corners(at as u32)) {
            for vertex in cable {
                marks.get_mut(vertex as usize).into_iter().for_each(|marks| marks.is_on_cable = true);
            }
        }
        let mark = |vertex: &u32| marks.get(*vertex as usize).copied();
        let body = |vertex: &u32| bodies.get(body_of.get(*vertex as usize).map_or(0, |&place| place as usize));
        let are_tested = |first: &[u32], second: &[u32]| {
            let mut pairs =
                first.iter().filter_map(body).flat_map(|a| second.iter().filter_map(body).map(move |b| (a, b)));
            first.iter().chain(second).filter_map(mark).any(|marks| marks.is_free)
                && pairs.all(|(a, b)| a.group & b.mask != 0 && b.group & a.mask != 0)
        };

        let (still, mut is_tangled) = (Motion::still(*topology, safe, 0.0).map_err(of_mesh)?, false);
        let tree = still.tree::<Aabb>(scratch).map_err(of_mesh)?;
        let crossed = still.crossings(&tree, |crossing| {
            is_tangled |= faces.get(crossing.face as usize).is_none_or(|face| are_tested(&crossing.edge, face));
        });
        crossed.map_err(of_mesh)?;
        // Two cables that meet pierce no face.
        if has_cables {
            let touched = still.candidates(&tree, |pair @ Pair { kind, vertices: [a, b, c, d] }| {
                let are_cables =
                    kind == Kind::EdgeEdge && [a, b, c, d].iter().filter_map(mark).all(|it| it.is_on_cable);
                is_tangled |= are_cables && are_tested(&[a, b], &[c, d]) && still.contact(pair).is_some();
            });
            touched.map_err(of_mesh)?;
        }
        if is_tangled { Err(STANDOFF_STARTS_TANGLED) } else { Ok(()) }
    }
}
