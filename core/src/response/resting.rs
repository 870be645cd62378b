//! Resting contacts: the pairs that are already near at the start (Bridson, Fedkiw and Anderson 2002). Friction holds
//! because they act before a pair has slid into an impact.

use super::collider::{Leg, Passage};
use super::contact::{Contact, Linear, Source};
use super::footprint::Footprint;
use super::gap::Gap;
use super::rules::{Rule, Rules, sides};
use super::solver::Solver;
use super::warm::Warm;
use super::zones::Zones;
use super::{Method, ResolveError, Stage};
use crate::ccd::Kind;
use crate::distance::Closest;
use crate::math::{Vec3, min};
use crate::sweep::Pair;

/// Edges at an angle with a smaller sine, 6 degrees, run beside each other.
const LEAST_SINE: f32 = 0.1;
/// The sine of the angle within which a normal counts as square: far above rounding, and far below any friction.
const GREATEST_SLANT: f32 = 1e-4;

/// Takes in the resting contacts, and notes what they call for.
struct Gatherer<'g, 'a> {
    zones: &'g mut Zones<'a>,
    warm: &'g Warm<'g>,
    /// Whether any is pressed by the wanted step, has friction, or starts within its thickness.
    presses: bool,
    rubs: bool,
    is_within: bool,
}

impl Gatherer<'_, '_> {
    /// The contact aims to keep the gap `first`.
    fn add(&mut self, linear: Linear, first: f32, gap: Gap, friction: f32, detail: u32) {
        let motion = linear.motion(self.zones.movers);
        let aim = gap.resting_aim(min(first, linear.gap), -linear.normal.dot(motion));
        let Some(mut contact) = Contact::new(linear, aim, gap, friction, self.zones.movers) else { return };
        self.presses |= contact.slack(motion) < 0.0;
        self.rubs |= friction > 0.0;
        self.is_within |= gap.holds_within(linear.gap) && contact.slack(motion) < 0.0;
        self.warm.recall(&mut contact, detail);
        self.zones.add(contact);
    }

    fn add_pair(&mut self, rules: &Rules<'_>, pair: Pair, gap: Gap, closest: &Closest) {
        let Closest { distance, weights, normal, .. } = *closest;
        let (vertices, source) = (pair.vertices, Source::of(pair.kind));
        let linear = Linear { vertices, weights, normal, carry: Vec3::ZERO, gap: distance, source };
        self.add(linear, distance, gap, rules.friction_of(&pair), 0);
    }
}

impl Solver<'_, '_> {
    /// Finds the resting contacts and, unless the wanted step needs none, makes their solve the trial.
    pub fn rest(&mut self, warm: &Warm<'_>) -> Result<(), ResolveError> {
        let mut found = Gatherer { zones: &mut self.zones, warm, presses: false, rubs: false, is_within: false };
        self.shortlist.clear(false);
        self.trial.near_pairs(|rules, pair| {
            let Rule::Keep(gap) = rules.of(&pair) else { return };
            let starts = rules.wanted.starts(pair.vertices);
            let closest = pair.kind.closest(starts);
            if !(closest.distance > gap.rounding
                && closest.distance <= gap.reach()
                && is_square(pair.kind, starts, &closest))
            {
                return;
            }
            // A pinch needs those on both sides, and the shortlist keeps one.
            if sides(&pair).into_iter().any(|side| side.iter().all(|&vertex| !rules.scene.is_free(vertex))) {
                found.add_pair(rules, pair, gap, &closest);
            } else {
                self.shortlist.offer(pair, closest.distance);
            }
        })?;
        let rules = &self.trial.rules;
        self.shortlist.visit(|pair, _| {
            if let Rule::Keep(gap) = rules.of(&pair) {
                found.add_pair(rules, pair, gap, &pair.kind.closest(rules.wanted.starts(pair.vertices)));
            }
        });
        let mut inside = None;
        for (index, collider) in (0..=u32::MAX).zip(rules.scene.colliders) {
            let whole = collider.whole(1.0);
            let start = Leg { times: [0.0; 2], poses: [whole.poses[0]; 2] };
            let reach = Gap::new(rules.widest.thickness + collider.body.thickness, 0.0).reach();
            collider.elements_near(self.trial.tree(), &start, reach, |element| {
                let Some(element) = rules.wanted.topology.elements.get(element as usize) else { return };
                let Some(thickness) = rules.against(&element.corners, &collider.body) else { return };
                let ends = [rules.wanted.starts(element.corners), rules.wanted.ends(element.corners)];
                let gap = Gap::new(thickness, rules.widest.rounding);
                let passage = &Passage::new(collider, &whole, ends, gap);
                passage.pieces_at_start(gap.reach(), |number, piece, points| {
                    let footprint =
                        Footprint { element, passage, collider: index, piece, gap: passage.gap(piece), insists: false };
                    let Some(nearest) = passage.outside(piece, &points, footprint.reach()) else {
                        return inside =
                            Some(ResolveError::StartsInside { vertex: element.corners[0], collider: index });
                    };
                    footprint.spots(&points, &nearest, |spot| {
                        let friction = rules.friction_against(&element.corners, collider.body.friction);
                        let linear = footprint.linear(&spot, &whole);
                        found.add(linear, spot.distance, footprint.gap, friction, number << 3 | spot.number);
                    });
                });
            });
        }
        let Gatherer { presses, rubs, is_within, .. } = found;
        self.is_within = is_within;
        inside.map_or(Ok(()), Err)?;
        // Without friction, a step that keeps the thickness needs nothing from a contact.
        let is_rigid = self.zones.settings.method == Method::Rigid;
        if rubs || is_within || (presses && !is_rigid && !self.trial.certify(&mut ())) {
            self.solve_resting();
        }
        Ok(())
    }

    fn solve_resting(&mut self) {
        self.zones.solve();
        let rises = |contact: &Contact| contact.aim > contact.linear.gap;
        if self.zones.contacts().iter().any(rises) && self.is_worse_than_standing(|vertex| self.step_of(vertex)) {
            self.zones.revise().iter_mut().for_each(|contact| contact.aim = min(contact.aim, contact.linear.gap));
        }
        self.propose();
        if self.trial.proposed().positions != self.trial.rules.wanted.to {
            self.stage = Stage::Repulsion;
        }
    }
}

/// Whether a vertex is right over its face, or one edge passes over the other. Any other near pair has a slanted
/// normal, which would snag a motion that is clear. If it does fail, it becomes an impact.
fn is_square(kind: Kind, [a, b, c, d]: [Vec3; 4], closest: &Closest) -> bool {
    let sides = if kind == Kind::VertexFace { [c - b, d - b] } else { [b - a, d - c] };
    let is_level = |side: Vec3| closest.normal.dot(side).abs() <= GREATEST_SLANT * side.length();
    let [first, second] = sides;
    let run_beside = first.cross(second).length() < LEAST_SINE * first.length() * second.length();
    is_level(first) && is_level(second) && !(kind == Kind::EdgeEdge && run_beside)
}
