//! The contacts found so far, solved zone by zone. A zone is a set of contacts that free vertices join.

use super::Settings;
use super::contact::{Contact, Mover};
use super::groups::Groups;
use crate::math::{Vec3, clamp, max, min, sqrt};

const NONE: u32 = u32::MAX;

/// Sweeps stop once none moves a contact by this share of the thickness, nor by this share of the longest motion
/// that a contact was asked to stop.
const SETTLED: f32 = 1.0 / 256.0;
const SETTLED_MOTION: f32 = 1.0 / 64.0;
/// What is left in each step is how fast a grip creeps, so a pinch settles to this share of that.
const SETTLED_IN_A_PINCH: f32 = 1.0 / 64.0;
/// Pushing past a violation spreads it through a pile in fewer sweeps. Any factor below 2 converges.
pub(super) const OVERSHOOT: f32 = 1.5;
/// Most zones settle in this many sweeps, and momentum would only stir them.
const PLAIN_SWEEPS: u32 = 3;
/// A weight takes about the root of the ratio of the masses in sweeps to pass through something light. So a zone's
/// sweeps are multiplied by this share of that root, up to a limit, which a pinch gets too.
const SWEEPS_A_ROOT: f32 = 0.25;
const MOST_SWEEPS: f32 = 16.0;

/// A zone with under one new contact in this many is only mended around them. Solving it afresh would stir all of it,
/// and the next pass would find new contacts all over it.
const FEW_NEW: usize = 6;

pub(super) struct Zones<'a> {
    pub movers: &'a mut [Mover],
    pub groups: Groups<'a>,
    /// A word for each vertex. In a solve: the first contact of the zone that it is the root of.
    pub scratch: &'a mut [u32],
    /// A step for each vertex, for the search of a pinch.
    pub spare: &'a mut [Vec3],
    pub settings: Settings,
    store: &'a mut [Contact],
    count: usize,
    /// The contacts before this one have been solved.
    solved: usize,
    /// The square of the longest relative motion that a contact had when it was added, in square metres.
    longest: f32,
    /// Whether contacts had to be forgotten to make room.
    pub crowded: bool,
}

/// What a zone's solve is scaled by.
struct Survey {
    /// The thinnest gap, in metres.
    thickness: f32,
    /// The least and the greatest inverse mass of a free vertex.
    inverse_masses: [f32; 2],
    is_warm: bool,
}

/// What a sweep changed.
#[derive(Default)]
struct Change {
    /// The largest square, in square metres.
    largest: f32,
    /// The sums, weighted by mass, of the squares and of the products with the headings.
    squares: f32,
    onward: f32,
}

impl<'a> Zones<'a> {
    pub fn new(
        (movers, mut groups, scratch, spare): (&'a mut [Mover], Groups<'a>, &'a mut [u32], &'a mut [Vec3]),
        store: &'a mut [Contact],
        settings: Settings,
    ) -> Self {
        groups.separate();
        Self { movers, groups, scratch, spare, settings, store, count: 0, solved: 0, longest: 0.0, crowded: false }
    }

    pub fn contacts(&self) -> &[Contact] {
        self.store.get(..self.count).unwrap_or_default()
    }

    /// Lends the contacts for a change, after which all are solved again.
    pub fn revise(&mut self) -> &mut [Contact] {
        self.solved = 0;
        self.store.get_mut(..self.count).unwrap_or_default()
    }

    /// The longest relative motion that a contact had when it was added, in metres.
    pub fn longest_motion(&self) -> f32 {
        sqrt(self.longest)
    }

    pub fn add(&mut self, contact: Contact) {
        if self.count == self.store.len() {
            self.make_room();
        }
        self.longest = max(contact.linear.motion(self.movers).length_squared(), self.longest);
        if let Some(place) = self.store.get_mut(self.count) {
            *place = contact;
            self.count += 1;
        }
    }

    /// Frees at least a quarter of the store. A forgotten contact that matters is found again by the next pass.
    fn make_room(&mut self) {
        self.solve();
        let mut kept = 0;
        for index in 0..self.count {
            let pushing = self.store.get(index).copied().filter(Contact::is_pushing);
            if let (Some(contact), Some(place)) = (pushing, self.store.get_mut(kept)) {
                *place = contact;
                kept += 1;
            }
        }
        if kept >= self.count - self.count / 4 {
            self.crowded = true;
            kept = 0;
        }
        (self.count, self.solved) = (kept, kept);
    }

    /// Solves each zone that has a new contact.
    pub fn solve(&mut self) {
        if self.solved == self.count {
            return;
        }
        self.link();
        for index in self.solved..self.count {
            let Some(root) = self.store.get(index).and_then(|contact| self.root(contact)) else { continue };
            let head = self.scratch.get_mut(root as usize).map_or(NONE, |head| core::mem::replace(head, NONE));
            if head != NONE {
                self.solve_zone(head);
            }
        }
        self.solved = self.count;
    }

    fn root(&self, contact: &Contact) -> Option<u32> {
        let free = contact.linear.vertices.into_iter().find(|&vertex| Mover::at(self.movers, vertex).is_free());
        free.map(|vertex| self.groups.root(vertex))
    }

    fn link(&mut self) {
        self.groups.separate();
        self.scratch.fill(NONE);
        for contact in self.store.iter().take(self.count) {
            self.groups.join_all(contact.linear.vertices.into_iter().filter(|&v| Mover::at(self.movers, v).is_free()));
        }
        for index in (0..self.count).rev() {
            let root = self.store.get(index).and_then(|contact| self.root(contact)).unwrap_or(NONE);
            if let (Some(contact), Some(head)) = (self.store.get_mut(index), self.scratch.get_mut(root as usize)) {
                contact.next = core::mem::replace(head, index as u32);
            }
        }
    }

    /// Gauss-Seidel on the impulses tends to the least change, but may be slow to remove the last violations.
    /// Projections then remove them, at the price of some change that was not needed.
    fn solve_zone(&mut self, head: u32) {
        // One visit is exact for a contact that is alone, as most are on a floor.
        if let Some(alone) = self.store.get_mut(head as usize).filter(|contact| contact.next == NONE) {
            alone.heading = Vec3::ZERO;
            alone.relax(self.movers);
            return;
        }
        let (survey, is_pinched) = (self.survey(head), self.ease_pinch(head));
        if survey.is_warm {
            self.start_warm(head);
        }
        match self.few_newcomers(head).filter(|_| !is_pinched) {
            Some(newcomers) => self.sweep(newcomers, |contact, movers, _| {
                contact.relax(movers);
            }),
            None => self.converge(head, &survey, is_pinched),
        }
        for _ in 0..self.settings.sweeps {
            let mut has_moved = false;
            self.sweep(head, |contact, movers, _| has_moved |= contact.project(OVERSHOOT, movers));
            if !has_moved {
                return;
            }
        }
    }

    fn survey(&mut self, head: u32) -> Survey {
        let mut survey = Survey { thickness: f32::INFINITY, inverse_masses: [f32::INFINITY, 0.0], is_warm: false };
        self.sweep(head, |contact, movers, _| {
            survey.thickness = min(survey.thickness, contact.kept.thickness);
            survey.is_warm |= contact.heading != Vec3::ZERO;
            for mover in contact.linear.vertices.map(|vertex| Mover::at(movers, vertex)) {
                let [least, most] = survey.inverse_masses;
                if mover.is_free() {
                    survey.inverse_masses = [min(least, mover.inverse_mass), max(most, mover.inverse_mass)];
                }
            }
        });
        survey
    }

    /// Applies the share of the last step's impulses that does most good now, so that those of a blow are not repeated.
    fn start_warm(&mut self, head: u32) {
        let slope = |zones: &mut Self| {
            let mut sum = 0.0;
            zones.sweep(head, |contact, movers, _| {
                let room = contact.linear.normal * contact.slack(Vec3::ZERO);
                sum += contact.mass * contact.heading.dot(contact.linear.motion(movers) + room);
            });
            sum
        };
        let before = slope(self);
        self.sweep(head, |contact, movers, _| contact.shift(contact.heading, movers));
        let share = min(max(before / (before - slope(self)), 0.0), 1.0);
        self.sweep(head, |contact, movers, _| {
            let heading = core::mem::take(&mut contact.heading);
            contact.shift(heading * (share - 1.0), movers);
        });
    }

    /// Sweeps with momentum, after the nonsmooth conjugate gradients of Silcowitz-Hansen, Niebe and Erleben (2010).
    fn converge(&mut self, head: u32, survey: &Survey, is_pinched: bool) {
        let settled = min(SETTLED * survey.thickness, SETTLED_MOTION * self.longest_motion());
        let settled = if is_pinched { SETTLED_IN_A_PINCH * settled } else { settled };
        let ratio = survey.inverse_masses[1] / survey.inverse_masses[0];
        let factor = if is_pinched { MOST_SWEEPS } else { clamp(SWEEPS_A_ROOT * sqrt(ratio), 1.0, MOST_SWEEPS) };
        let sweeps = self.settings.sweeps.saturating_mul(factor as u32);
        let mut last = f32::INFINITY;
        for sweep in 0..sweeps {
            let (mut change, gathers) = (Change::default(), sweep >= PLAIN_SWEEPS);
            self.sweep(head, |contact, movers, _| {
                let moved = contact.relax(movers);
                change.largest = max(moved.length_squared(), change.largest);
                change.squares += contact.mass * moved.length_squared();
                if gathers {
                    change.onward += contact.mass * moved.dot(contact.heading);
                    contact.heading += moved;
                }
            });
            let is_last = change.largest <= settled * settled || sweep + 1 == sweeps;
            if gathers {
                let goes_on = !is_last && change.onward >= 0.0 && change.squares < 2.0 * last;
                let kept = if goes_on { min(change.squares / last, 1.0) } else { 0.0 };
                self.sweep(head, |contact, movers, _| {
                    contact.heading = contact.heading * kept;
                    contact.shift(contact.heading, movers);
                });
            }
            if is_last {
                return;
            }
            last = change.squares;
        }
    }

    /// The first of a zone's new contacts, which come last in it, if they are few.
    fn few_newcomers(&self, head: u32) -> Option<u32> {
        let next =
            |&index: &u32| self.store.get(index as usize).map(|contact| contact.next).filter(|&next| next != NONE);
        let zone = core::iter::successors(Some(head), next).take(self.count);
        let mut new = zone.clone().filter(|&index| index as usize >= self.solved);
        let first = new.next()?;
        (new.count() + 1 < zone.count() / FEW_NEW).then_some(first)
    }

    /// Visits a zone's contacts from this one on, with the movers and their spare steps.
    #[inline(always)]
    pub fn sweep(&mut self, mut index: u32, mut visit: impl FnMut(&mut Contact, &mut [Mover], &mut [Vec3])) {
        for _ in 0..self.count {
            let Some(contact) = self.store.get_mut(index as usize) else { break };
            visit(contact, self.movers, self.spare);
            index = contact.next;
        }
    }
}
