//! How far a hull's surface stands out from the solid.

use std::collections::BinaryHeap;

use glam::DVec3;

use super::geometry::{area_vector, triangle_distance};
use super::polytope::Polytope;
use super::surface::Surface;

/// The search stops once no patch could beat the deepest point by more than this share.
pub const PRECISION: f64 = 0.01;

/// Points around the centre of an obstacle's hull at which air is looked for.
const INNER_PROBES: usize = 8;

/// Branch and bound over patches of the hull's faces: the patch that might hold the deepest point is halved next.
pub struct Gauge<'a> {
    surface: &'a Surface<'a>,
    deepest: f64,
    patches: Vec<[DVec3; 3]>,
    /// Each patch's bound, as bits, which sort as positive floats do.
    queue: BinaryHeap<(u64, usize)>,
}

impl<'a> Gauge<'a> {
    /// Looks only for points that are deeper than `known` metres.
    pub fn new(surface: &'a Surface<'a>, known: f64) -> Self {
        Self { surface, deepest: known, patches: Vec::new(), queue: BinaryHeap::new() }
    }

    /// The greatest distance to the solid that `refinements` halvings find.
    pub fn measure(self, hull: &Polytope, refinements: usize) -> f64 {
        self.search(hull, refinements, f64::INFINITY)
    }

    /// Whether `refinements` halvings find any point that is deeper than what was known.
    pub fn finds_deeper(self, hull: &Polytope, refinements: usize) -> bool {
        let known = self.deepest;
        self.search(hull, refinements, known) > known
    }

    /// Stops at the first point that is deeper than `enough`.
    fn search(mut self, hull: &Polytope, refinements: usize, enough: f64) -> f64 {
        if self.surface.is_obstacle() {
            self.probe_within(hull);
        }
        // No point of a face is farther than its longest side from a corner, and corners touch the solid.
        for face in hull.faces() {
            self.enqueue(face, longest_side(face).1);
        }
        for _ in 0..refinements {
            let Some((bound, index)) = self.queue.pop() else { break };
            if f64::from_bits(bound) <= self.deepest * (1.0 + PRECISION) || self.deepest > enough {
                break;
            }
            let [a, b, c] = longest_side(self.patches[index]).0;
            self.probe([a, a.midpoint(b), c]);
            self.probe([a.midpoint(b), b, c]);
        }
        self.deepest
    }

    /// The faces of a room's hull lie on its walls, so only points within show the air that it holds.
    fn probe_within(&mut self, hull: &Polytope) {
        let centre = hull.corners.iter().sum::<DVec3>() / hull.corners.len() as f64;
        let corners = hull.corners.iter().step_by(hull.corners.len().div_ceil(INNER_PROBES));
        for point in corners.map(|corner| corner.midpoint(centre)).chain([centre]) {
            let distance = triangle_distance(point, self.surface.nearest(point));
            if distance > self.deepest && !self.surface.is_filled(point, distance, DVec3::ZERO) {
                self.deepest = distance;
            }
        }
    }

    fn probe(&mut self, patch: [DVec3; 3]) {
        let centre = patch.iter().sum::<DVec3>() / 3.0;
        let reach = patch.iter().map(|corner| corner.distance(centre)).fold(0.0, f64::max);
        let nearest = self.surface.nearest(centre);
        // The distance to one triangle is convex, so over the patch it is greatest at a corner.
        let to_nearest = patch.iter().map(|&corner| triangle_distance(corner, nearest)).fold(0.0, f64::max);
        if to_nearest <= self.deepest {
            return;
        }
        let distance = triangle_distance(centre, nearest);
        // A hollow takes ten rays to find, which only a new deepest point is worth.
        let is_asked = distance > self.deepest || !self.surface.has_hollows();
        let is_filled = is_asked && self.surface.is_filled(centre, distance, area_vector(patch));
        let depth = if is_filled { -distance } else { distance };
        self.deepest = self.deepest.max(depth);
        self.enqueue(patch, to_nearest.min(depth + reach));
    }

    fn enqueue(&mut self, patch: [DVec3; 3], bound: f64) {
        if bound > self.deepest {
            self.queue.push((bound.to_bits(), self.patches.len()));
            self.patches.push(patch);
        }
    }
}

/// The triangle turned so that its longest side comes first, and that side's length.
fn longest_side([a, b, c]: [DVec3; 3]) -> ([DVec3; 3], f64) {
    let turns = [[a, b, c], [b, c, a], [c, a, b]].map(|turn| (turn, turn[0].distance(turn[1])));
    turns.into_iter().fold(turns[0], |best, turn| if turn.1 > best.1 { turn } else { best })
}
