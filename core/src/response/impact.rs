//! Impacts: the contacts that keep what failed a pass on the side from which it came.

use super::collider::{Leg, Passage};
use super::contact::{Contact, Linear, Source};
use super::footprint::Footprint;
use super::gap::Gap;
use super::rules::Rule;
use super::trial::{Strike, Trial};
use super::zones::Zones;
use crate::math::{Vec3, max, min};
use crate::sweep::Pair;

/// Turns the failures of the trial into contacts.
pub(super) struct Impacts<'i, 'a, 'm> {
    pub trial: &'i Trial<'a, 'm>,
    pub zones: &'i mut Zones<'a>,
    /// Whether they have the log barrier.
    pub are_soft: bool,
    pub has_added: bool,
}

impl Impacts<'_, '_, '_> {
    pub fn add_pair(&mut self, pair: Pair, time: f32) -> Option<()> {
        let rules = &self.trial.rules;
        let Rule::Keep(gap) = rules.of(&pair) else { return None };
        let starts = rules.wanted.starts(pair.vertices);
        // Relative to one of the four, so that the distance from the origin costs no digits.
        let from = starts.map(|start| start - starts[0]);
        let mut then = from;
        for ((point, vertex), start) in then.iter_mut().zip(pair.vertices).zip(starts) {
            *point += (*self.trial.proposed().positions.get(vertex as usize)? - start) * time;
        }
        let closest = pair.kind.closest(then);
        let (weights, mut normal) = (closest.weights, closest.normal);
        let mut along: f32 = from.iter().zip(weights).map(|(point, weight)| normal.dot(*point) * weight).sum();
        // Where they all but touch, only the start tells the sides apart.
        if along < 0.0 && closest.distance <= gap.rounding {
            (normal, along) = (-normal, -along);
        }
        let (vertices, source) = (pair.vertices, Source::of(pair.kind));
        let linear = Linear { vertices, weights, normal, carry: Vec3::ZERO, gap: along, source };
        self.add(linear, pair.kind.closest(from).distance, gap, rules.friction_of(&pair), 1.0);
        Some(())
    }

    pub fn add_strike(&mut self, element: u32, strike: &Strike, insists: bool) -> Option<()> {
        let rules = &self.trial.rules;
        let collider = rules.scene.colliders.get(strike.collider as usize)?;
        let (element, piece) = (rules.wanted.topology.elements.get(element as usize)?, &collider.piece(strike.piece)?);
        let end = |vertex: u32| self.trial.proposed().positions.get(vertex as usize).copied().unwrap_or_default();
        let (ends, whole) = ([rules.wanted.starts(element.corners), element.corners.map(end)], collider.whole(1.0));
        let gap = Gap::new(rules.against(&element.corners, &collider.body)?, rules.widest.rounding);
        let passage = &Passage::new(collider, &whole, ends, gap);
        let footprint =
            Footprint { element, passage, collider: strike.collider, piece, gap: passage.gap(piece), insists };
        let points = piece.within(&passage.seen_from(&collider.pose_at(strike.time), strike.time));
        let (nearest, first) =
            (passage.outside(piece, &points, footprint.reach())?, passage.first_distance(piece)? - 2.0 * passage.error);
        let friction = rules.friction_against(&element.corners, collider.body.friction);
        // On a curve, to end above the plane is not yet to be above it where the element struck.
        let early = Leg { times: [0.0, strike.until], poses: [whole.poses[0], collider.pose_at(strike.until)] };
        footprint.spots(&points, &nearest, |spot| {
            self.add(footprint.linear(&spot, &whole), first, footprint.gap, friction, 1.0);
            if strike.until < 1.0 {
                self.add(footprint.linear(&spot, &early), first, footprint.gap, 0.0, strike.until);
            }
        });
        Some(())
    }

    /// The pair started `first` apart, and the contact is to hold at the time `until`.
    fn add(&mut self, mut linear: Linear, first: f32, gap: Gap, friction: f32, until: f32) {
        let headroom = gap.headroom(linear.motion(self.zones.movers).length()) * until;
        let aim = gap.impact_aim(first, linear.gap, headroom);
        if until < 1.0 {
            linear.gap = aim + (linear.gap - aim) / until;
        }
        let Some(mut contact) = Contact::new(linear, aim, gap, friction, self.zones.movers) else { return };
        contact.least = min(aim, gap.least_aim(first));
        // The safe state is outside every band, so the barrier adds nothing to its objective.
        contact.band = if self.are_soft { max(min(headroom, linear.gap - aim), 0.0) } else { 0.0 };
        self.zones.add(contact);
        self.has_added = true;
    }
}
