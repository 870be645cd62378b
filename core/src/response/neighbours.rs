//! How near two vertices are along the material of one sheet or cable.

use crate::math::Vec3;
use crate::mesh::{Motion, Topology};

const NONE: u32 = u32::MAX;
/// The most edges in a walk, and the most elements that it looks at around one vertex. Past either it gives up, and
/// the pair keeps its whole thickness.
const MOST_EDGES: usize = 256;
const MOST_AROUND: usize = 32;

/// The elements around each vertex, as chains of their corners. Corner `3 e + k` is corner `k` of element `e`.
#[derive(Clone, Copy)]
pub(super) struct Neighbours<'a> {
    first: &'a [u32],
    next: &'a [u32],
}

impl<'a> Neighbours<'a> {
    /// `first` has a word for each vertex, and `next` three for each element.
    pub fn new(topology: &Topology<'_>, first: &'a mut [u32], next: &'a mut [u32]) -> Self {
        first.fill(NONE);
        let corners = topology.elements.iter().flat_map(|element| element.corners);
        for ((corner, vertex), next) in (0..=u32::MAX).zip(corners).zip(next.iter_mut()) {
            *next = first.get_mut(vertex as usize).map_or(NONE, |first| core::mem::replace(first, corner));
        }
        Self { first, next }
    }

    /// Whether a path of edges shorter than `limit` metres joins the nearest vertices of two primitives, at time 0.
    #[inline]
    pub fn are_within(&self, motion: &Motion<'_>, sides: [&[u32]; 2], limit: f32) -> bool {
        let mut nearest = (limit * limit, None);
        for &a in sides[0] {
            for &b in sides[1] {
                let [p, q] = motion.starts([a, b]);
                if (p - q).length_squared() < nearest.0 {
                    nearest = ((p - q).length_squared(), Some([a, b]));
                }
            }
        }
        nearest.1.is_some_and(|ends| self.walks(motion, ends, limit))
    }

    /// Each edge leads to the neighbour that is nearest the goal. That may miss a path, but never makes one up.
    #[inline(never)]
    fn walks(&self, motion: &Motion<'_>, [mut at, goal]: [u32; 2], mut left: f32) -> bool {
        let [mut here, there] = motion.starts([at, goal]);
        for _ in 0..MOST_EDGES {
            let mut best: (f32, u32, Vec3) = ((here - there).length_squared(), at, here);
            let mut corner = self.first.get(at as usize).copied().unwrap_or(NONE);
            for _ in 0..MOST_AROUND {
                let Some(corners) = motion.topology.corners(corner / 3) else { break };
                for (vertex, point) in corners.into_iter().zip(motion.starts(corners)) {
                    let squared = (point - there).length_squared();
                    if squared < best.0 || vertex == goal {
                        best = (squared, vertex, point);
                    }
                }
                corner = self.next.get(corner as usize).copied().unwrap_or(NONE);
            }
            left -= (best.2 - here).length();
            if best.1 == at || left <= 0.0 {
                return false;
            }
            if best.1 == goal {
                return true;
            }
            (_, at, here) = best;
        }
        false
    }
}
