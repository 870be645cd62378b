//! Lets the integrator's links pull against the contacts of the last step.
//!
//! Without that, the links would drag a gripped vertex along, the response would put it back, and the whole weight of the
//! cloth would stretch the edges beside it. A hold obeys Coulomb's law, with the squeeze that the response reported. All
//! vertices have unit mass.

use standoff::math::Vec3;
use standoff::response::{Collider, Touch};

/// In metres: about what gravity adds to a step.
const EASED: f32 = 0.000_15;

pub struct Hold {
    touch: Touch,
    /// The weighted sum of its vertices at which it neither closes nor slides.
    anchor: Vec3,
    impulse: Vec3,
}

impl Hold {
    /// `reached` is the result in which the contact pressed, if that was an attempt at this very step.
    pub fn new(touch: Touch, colliders: &[Collider<'_>], start: &[Vec3], reached: Option<&[Vec3]>) -> Self {
        let point = weighted(&touch, start);
        let carried = |collider: &Collider<'_>| collider.pose_at(1.0).apply(collider.pose_at(0.0).undo(point));
        let anchor = touch.collider.map_or(point, |index| carried(&colliders[index as usize]));
        let room = reached.map_or(0.0, |reached| touch.normal.dot(weighted(&touch, reached) - anchor));
        Self { touch, anchor: anchor + touch.normal * room, impulse: Vec3::ZERO }
    }

    /// Takes the impulse that would stop the contact, as far as Coulomb's law allows.
    pub fn resist(&mut self, positions: &mut [Vec3]) {
        let Touch { weights, normal, friction, squeeze_impulse, .. } = self.touch;
        let mass = 1.0 / weights.iter().map(|weight| weight * weight).sum::<f32>();
        let stopping = self.impulse + (self.anchor - weighted(&self.touch, positions)) * mass;
        let (push, across) = (normal.dot(stopping).max(0.0), stopping - normal * normal.dot(stopping));
        let allowed = normal * push + across * (friction * (push + squeeze_impulse) / across.length()).min(1.0);
        self.apply(allowed - self.impulse, positions);
        self.impulse = allowed;
    }

    /// Takes back a little of the impulse, so that the response finds the contact pressed, and lists it again.
    pub fn ease(&self, positions: &mut [Vec3]) {
        self.apply(self.impulse * -(EASED / self.impulse.length()).min(1.0), positions);
    }

    fn apply(&self, impulse: Vec3, positions: &mut [Vec3]) {
        for (vertex, weight) in self.touch.vertices.into_iter().zip(self.touch.weights) {
            positions[vertex as usize] += impulse * weight;
        }
    }
}

fn weighted(touch: &Touch, positions: &[Vec3]) -> Vec3 {
    let terms = touch.vertices.into_iter().zip(touch.weights);
    terms.fold(Vec3::ZERO, |sum, (vertex, weight)| sum + positions[vertex as usize] * weight)
}
