//! Rigid impact zones (Provot 1997): vertices that collide move as one body, or, failing that, stay where they were.

use super::Stage;
use super::contact::Mover;
use super::groups::Groups;
use super::solver::Solver;
use super::trial::{Listener, Strike};
use crate::math::Vec3;
use crate::sweep::Pair;

// A zone's freedom, from most to least; at 1 it only slides. It loses a step each time that a pair within it fails.
const TURNS: u32 = 0;
const HOLDS_FREE: u32 = 2;
const HOLDS_ALL: u32 = 3;
/// Beside the freedom: the zone has changed in this pass.
const CHANGED: u32 = 4;
const FREEDOM: u32 = 3;
/// The bits from this one up hold 1 more than the number of a collider that the zone rides on.
const CARRIER: u32 = 3;

/// The longest spin, which is twice the tangent of half the angle. At 1 the turn is 53 degrees, and its straight path
/// shrinks distances to 0.89, which is still more than a close pair must keep.
const LONGEST_SPIN: f32 = 1.0;
/// The share of the inertia's trace that is added on its diagonal, so that points in a line get no spin about it.
const STIFFENING: f32 = 1e-4;

struct Merger<'a, 'b> {
    groups: &'a mut Groups<'b>,
    /// The freedom of the zone that each vertex is the root of.
    states: &'a mut [u32],
}

impl Merger<'_, '_> {
    fn state(&self, root: u32) -> u32 {
        self.states.get(root as usize).copied().unwrap_or(HOLDS_ALL)
    }

    fn common_root(&self, vertices: &[u32]) -> Option<u32> {
        let root = self.groups.root(*vertices.first()?);
        vertices.iter().all(|&vertex| self.groups.root(vertex) == root).then_some(root)
    }

    /// Joins vertices that failed, against a collider if `carrier` is not 0. What fails though it is one zone already,
    /// and rides on a collider if it struck one, loses freedom.
    fn merge(&mut self, vertices: &[u32], carrier: u32) {
        let is_repeat = |state: &u32| state & CHANGED == 0 && (carrier == 0 || state >> CARRIER != 0);
        let repeat = self.common_root(vertices).map(|root| self.state(root)).filter(is_repeat);
        let states = vertices.iter().map(|&vertex| self.state(self.groups.root(vertex)));
        let least = repeat.map_or(TURNS, |state| (state & FREEDOM) + 1);
        let freedom = states.clone().map(|state| state & FREEDOM).fold(least, u32::max);
        let carrier = states.map(|state| state >> CARRIER).fold(carrier, u32::max);
        let root = self.groups.join_all(vertices.iter().copied());
        if let Some(state) = root.and_then(|root| self.states.get_mut(root as usize)) {
            *state = freedom.min(HOLDS_ALL) | CHANGED | carrier << CARRIER;
        }
    }
}

impl Listener for Merger<'_, '_> {
    fn failed(&mut self, pair: Pair, _: f32) {
        self.merge(&pair.vertices, 0);
    }

    fn struck(&mut self, _: u32, corners: [u32; 3], strike: Strike) {
        self.merge(&corners, strike.collider.saturating_add(1));
    }

    fn postpones(&self, pair: Pair) -> bool {
        self.common_root(&pair.vertices).is_some_and(|root| self.state(root) & CHANGED != 0)
    }

    fn is_rigid(&self, pair: Pair) -> bool {
        self.common_root(&pair.vertices).is_some()
    }
}

impl Solver<'_, '_> {
    /// Grows rigid zones around what fails in the solver's steps. Says whether the trial ended proven.
    pub fn rigidify(&mut self) -> bool {
        self.zones.groups.separate();
        self.zones.scratch.fill(TURNS);
        self.place_along(1.0);
        for _ in 0..self.zones.settings.rounds {
            if self.trial.certify(&mut Merger { groups: &mut self.zones.groups, states: self.zones.scratch }) {
                return true;
            }
            self.stage = Stage::Rigid;
            for root in 0..self.zones.scratch.len() as u32 {
                let Some(state) = self.zones.scratch.get_mut(root as usize) else { break };
                let settled = *state & !CHANGED;
                if core::mem::replace(state, settled) != settled && self.zones.groups.root(root) == root {
                    self.move_zone(root, settled & FREEDOM, settled >> CARRIER);
                }
            }
        }
        false
    }

    fn move_zone(&mut self, root: u32, freedom: u32, carrier: u32) {
        let (members, movers) = (self.zones.groups.members(root), &*self.zones.movers);
        let (wanted, scene) = (self.trial.rules.wanted, self.trial.rules.scene);
        let collider = carrier.checked_sub(1).and_then(|index| scene.colliders.get(index as usize));
        let ride = collider.filter(|_| freedom < HOLDS_FREE).map(|collider| collider.whole(1.0).poses);
        // Pinned vertices are infinitely heavy, so if there are any, they alone set the motion.
        let is_anchored = members.clone().any(|vertex| !Mover::at(movers, vertex).is_free());
        let particles = members.clone().filter_map(|vertex| {
            let (mover, [start]) = (Mover::at(movers, vertex), wanted.starts([vertex]));
            let mass = if is_anchored { 1.0 } else { 1.0 / mover.inverse_mass };
            (mover.is_free() != is_anchored).then_some(Particle { start, step: mover.step, mass })
        });
        let motion = (freedom < HOLDS_FREE).then(|| RigidMotion::fit(particles, freedom == TURNS)).flatten();
        for vertex in members {
            let (from, to) = self.trial.ends(vertex);
            let position = match (&ride, &motion) {
                _ if freedom < HOLDS_ALL && !scene.is_free(vertex) => to,
                (Some([start, end]), _) => from + (end.apply(start.undo(from)) - start.apply(start.undo(from))),
                (None, Some(motion)) => from + motion.step_at(from),
                (None, None) => from,
            };
            self.trial.place(vertex, position);
        }
    }
}

#[derive(Clone, Copy)]
struct Particle {
    start: Vec3,
    step: Vec3,
    mass: f32,
}

/// A turn about `origin + centre`, and a translation.
struct RigidMotion {
    origin: Vec3,
    centre: Vec3,
    translation: Vec3,
    /// Along the axis, twice the tangent of half the angle: Cayley's form, which needs no sine.
    spin: Vec3,
}

impl RigidMotion {
    /// The motion with the particles' linear momentum, and their angular momentum halfway through the step. It is
    /// theirs if they already move rigidly.
    fn fit(particles: impl Iterator<Item = Particle> + Clone, turns: bool) -> Option<Self> {
        let origin = particles.clone().next()?.start;
        let (mut centre, mut translation) = (Mean::default(), Mean::default());
        for Particle { start, step, mass } in particles.clone() {
            centre.add(start - origin, mass);
            translation.add(step, mass);
        }
        let (total, centre, translation) = (centre.mass.x, centre.value(), translation.value());
        let (mut momentum, [mut x, mut y, mut z]) = (Vec3::ZERO, [Vec3::ZERO; 3]);
        for Particle { start, step, mass } in particles.filter(|_| turns) {
            let (step, share) = (step - translation, mass / total);
            let arm = start - origin - centre + step * 0.5;
            momentum += arm.cross(step) * share;
            for (column, axis) in [(&mut x, Vec3::X), (&mut y, Vec3::Y), (&mut z, Vec3::Z)] {
                *column += arm.cross(axis.cross(arm)) * share;
            }
        }
        // Scaled to a trace of 1, so that the determinant stays in range at any size.
        let scale = 1.0 / (x.x + y.y + z.z);
        let [x, y, z] =
            [(x, Vec3::X), (y, Vec3::Y), (z, Vec3::Z)].map(|(column, axis)| column * scale + axis * STIFFENING);
        let momentum = momentum * scale;
        let spin = Vec3::new(momentum.dot(y.cross(z)), momentum.dot(z.cross(x)), momentum.dot(x.cross(y)))
            * (1.0 / x.dot(y.cross(z)));
        let spin = match spin.length() {
            length if length <= LONGEST_SPIN => spin,
            length if length.is_finite() => spin * (LONGEST_SPIN / length),
            _ => Vec3::ZERO,
        };
        (centre + translation).is_finite().then_some(Self { origin, centre, translation, spin })
    }

    fn step_at(&self, start: Vec3) -> Vec3 {
        let swept = self.spin.cross(start - self.origin - self.centre);
        self.translation + (swept + self.spin.cross(swept) * 0.5) * (1.0 / (1.0 + 0.25 * self.spin.length_squared()))
    }
}

/// A weighted mean by Kahan's summation, so that a zone of a million vertices keeps its momentum too.
#[derive(Default)]
struct Mean {
    sum: Vec3,
    mass: Vec3,
    lost: [Vec3; 2],
}

impl Mean {
    fn add(&mut self, value: Vec3, mass: f32) {
        let terms = [(&mut self.sum, value * mass), (&mut self.mass, Vec3::splat(mass))];
        for ((total, term), lost) in terms.into_iter().zip(&mut self.lost) {
            let (before, term) = (*total, term - *lost);
            *total += term;
            *lost = (*total - before) - term;
        }
    }

    fn value(&self) -> Vec3 {
        self.sum * (1.0 / self.mass.x)
    }
}
