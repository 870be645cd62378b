//! Pinches: where pinned parts or colliders leave no room for the resting gap on both sides.
//!
//! A search moves the free vertices, as if all had one mass, toward the resting gap at every contact. What a contact
//! then still lacks is its *squeeze*. Its aim is lowered to what there is, and the squeeze presses it for friction.

use super::contact::{Contact, Mover, TOLERATED};
use super::zones::{OVERSHOOT, Zones};
use crate::math::{Vec3, max, min};

/// Of two opposed unit normals, each has over this much along some axis, with room for a slant.
const OPPOSED: f32 = 0.3;
/// A smaller squeeze, as a share of the thickness, is none.
const LEAST_SQUEEZE: f32 = 1.0 / 128.0;
/// The sweeps that share a squeeze out evenly, and the part of it that each visit takes.
const EVENING: [(u32, f32); 2] = [(8, 0.5), (16, 0.125)];
/// The share of its room above the least aim that a pinched contact is left to move in.
const PLAY: f32 = 0.25;
/// The stiffness unless one is given, as a multiple of the mass of the contact's lightest free vertex.
const STIFFNESS: f32 = 1000.0;

impl Zones<'_> {
    /// Sets the aims and preloads of a zone for the room that it has, and says whether it is pinched but not
    /// crushed. No solve can meet the contacts of a crushed zone, so none should try hard.
    pub fn ease_pinch(&mut self, head: u32) -> bool {
        if !self.is_opposed(head) {
            return false;
        }
        self.sweep(head, |contact, movers, spare| {
            contact.preload = 0.0;
            for vertex in contact.linear.vertices {
                let mover = Mover::at(movers, vertex);
                let step = if mover.is_free() { Vec3::ZERO } else { mover.step };
                spare.get_mut(vertex as usize).into_iter().for_each(|spare| *spare = step);
            }
        });
        if !(0..self.settings.sweeps / 2).all(|_| self.spread(head, OVERSHOOT)) {
            return false;
        }
        for (sweeps, share) in EVENING {
            (0..sweeps).for_each(|_| _ = self.spread(head, share));
        }
        let (stiffness, mut has_room) = (self.settings.stiffness, true);
        self.sweep(head, |contact, movers, spare| {
            let gap = gap_with(contact, spare);
            has_room &= gap > contact.least - TOLERATED * contact.kept.thickness;
            // To open a contact that friction holds would work the mesh out of the jaws.
            contact.aim = max(contact.least, min(contact.aim, contact.linear.gap));
            if is_squeezed(contact, gap) {
                let inverse_masses = contact.linear.vertices.map(|vertex| Mover::at(movers, vertex).inverse_mass);
                let stiffness = stiffness.unwrap_or(STIFFNESS / inverse_masses.into_iter().fold(0.0, max));
                contact.preload = stiffness / contact.mass * (contact.kept.rest() - gap);
                contact.aim = max(contact.least, min(contact.aim, gap - PLAY * (gap - contact.least)));
                contact.band = 0.0;
            }
        });
        has_room
    }

    /// Whether what cannot yield pushes the zone both ways along some axis.
    fn is_opposed(&mut self, head: u32) -> bool {
        let (mut low, mut high) = (Vec3::ZERO, Vec3::ZERO);
        self.sweep(head, |contact, movers, _| {
            let push = contact.linear.normal * contact.linear.sum_free(movers, |weight, _| weight);
            (low, high) = (low.min(push), high.max(push));
        });
        let both = high.min(-low);
        max(both.x, max(both.y, both.z)) > OPPOSED
    }

    /// One sweep of the search. Says whether it met a squeeze.
    #[inline(never)]
    fn spread(&mut self, head: u32, share: f32) -> bool {
        let mut has_squeeze = false;
        self.sweep(head, |contact, movers, spare| {
            let (linear, gap) = (&contact.linear, gap_with(contact, spare));
            has_squeeze |= is_squeezed(contact, gap);
            // Many contacts on one side must not press a few on the other below what can be proven.
            let opening = max(share * (contact.kept.rest() - gap), contact.least - gap);
            if opening > 0.0 {
                let change = linear.normal * (opening / linear.sum_free(movers, |weight, _| weight * weight));
                for (vertex, weight) in linear.vertices.into_iter().zip(linear.weights) {
                    if let Some(step) = spare.get_mut(vertex as usize).filter(|_| Mover::at(movers, vertex).is_free()) {
                        *step += change * weight;
                    }
                }
            }
        });
        has_squeeze
    }
}

fn gap_with(Contact { linear, .. }: &Contact, steps: &[Vec3]) -> f32 {
    let motion = linear.motion_by(|vertex| steps.get(vertex as usize).copied().unwrap_or_default(), 1.0);
    linear.gap + linear.normal.dot(motion)
}

fn is_squeezed(contact: &Contact, gap: f32) -> bool {
    contact.kept.rest() - gap > LEAST_SQUEEZE * contact.kept.thickness
}
