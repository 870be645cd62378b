//! Keeping a shallow tangle near where it began.
//!
//! Where the two sides of a tight pleat have changed places, the curves are short and end on the crease, and no side of
//! them is known to be wrong. Moves there are guesses, which send a curve along the crease until it meets another. Each
//! step may grow with the way already come, so without a limit they would crumple all that they pass.

use super::curve::{Curve, Ends};
use crate::math::max;

/// A curve through a tight pleat has fewer crossings than this.
const SHORT: usize = 32;
/// The leash's first length, as a share of the crossing edges' mean length.
const FIRST_LENGTH: f32 = 0.2;
/// Its root grows by its first value in this many rounds, so that no way out stays barred.
const SLOWNESS: f32 = 256.0;
/// A vertex that is beyond the leash may still go further in a round, by this factor.
const CREEP: f32 = 1.01;
/// Other shallow tangles are free after this many rounds. A knot that is left may need its edges to shrink.
const SHALLOW_ROUNDS: u32 = 16;

pub(super) struct Leash {
    /// In metres.
    first_length: f32,
    /// The first round's crossings on short curves that end on a crease, and its others.
    in_pleats: usize,
    elsewhere: usize,
}

impl Leash {
    pub fn new(mean_edge: f32) -> Self {
        Self { first_length: FIRST_LENGTH * mean_edge, in_pleats: 0, elsewhere: 0 }
    }

    /// Takes note of a curve of the first round.
    pub fn count(&mut self, curve: &Curve<'_>) {
        let is_in_pleat = curve.ends == Ends::Inner && curve.stops.len() < SHORT;
        *if is_in_pleat { &mut self.in_pleats } else { &mut self.elsewhere } += curve.stops.len();
    }

    /// A tangle that was mostly of another kind needs wide moves to come loose.
    fn is_on(&self) -> bool {
        self.in_pleats > self.elsewhere
    }

    /// Whether it holds this curve's vertices.
    pub fn holds(&self, curve: &Curve<'_>) -> bool {
        curve.ends == Ends::Inner && self.is_on()
    }

    /// Whether edges are kept from collapsing in this round.
    pub fn spares_edges(&self, round: u32) -> bool {
        self.is_on() || round <= SHALLOW_ROUNDS
    }

    /// How far from its start, in metres, a vertex may end this round if it began the round `shift` from there.
    pub fn length(&self, round: u32, shift: f32) -> f32 {
        let root = 1.0 + round as f32 / SLOWNESS;
        max(self.first_length * root * root, shift * CREEP)
    }
}
