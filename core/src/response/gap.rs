//! The gap that each pair must keep, and the wider one that the solvers aim for.

use bytemuck::{Pod, Zeroable};

use crate::ccd::Kind;
use crate::math::{Vec3, max, min};
use crate::sweep::PAIR_BUDGET;

/// The least thickness, in rounding bounds. It keeps the solvers' tolerances, which are shares of it, above rounding.
const LEAST_THICKNESS: f32 = 8.0;
/// The same against a collider, whose rounding bound is much further above the errors that occur.
const LEAST_AGAINST_COLLIDER: f32 = 3.0;
/// No pair comes closer than this many rounding bounds, unless it started about so.
const LEAST_GAP: f32 = 2.0;
/// The share of its first gap that a close pair keeps on the way. It could not be proven to keep all, and a rigid
/// turn's straight path shrinks every distance a little.
const KEPT_ON_THE_WAY: f32 = 7.0 / 8.0;
/// Where pairs come to rest, in thicknesses.
const REST: f32 = 1.25;
/// What an impact adds to a pair's gap at most, and what a pair that has sunk rises to above its thickness, in
/// thicknesses.
const HEADROOM: f32 = 1.0 / 8.0;
/// How far resting contacts and their friction reach, in thicknesses.
const REACH: f32 = 1.5;
/// The share of its approach by which a pair that has sunk is parted. A share of the gap would be a speed that grows
/// with the rate of steps; this one is always slower than the pair came.
const REBOUND: f32 = 0.5;
/// The share of a pair's relative motion that an impact allows for the error of a linear contact.
const CURVING: f32 = 0.25;

/// Lengths are in metres.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Gap {
    pub thickness: f32,
    /// The most by which a continuous test may misjudge a distance in this step.
    pub rounding: f32,
}

/// The distances that a pair must be proven to exceed.
pub(super) struct Required {
    pub on_the_way: f32,
    pub at_the_end: f32,
}

impl Gap {
    pub fn new(thickness: f32, rounding: f32) -> Self {
        Self { thickness: max(thickness, LEAST_THICKNESS * rounding), rounding }
    }

    /// The same gap, for a test against a collider that rounds by this much.
    pub fn against_collider(self, rounding: f32) -> Self {
        Self {
            thickness: max(self.thickness, LEAST_AGAINST_COLLIDER * rounding),
            rounding: max(self.rounding, rounding),
        }
    }

    /// What is asked of a pair that starts `first` apart.
    ///
    /// A pair that `is_rigid` moves as one body. It keeps its gap only to rounding, so it is asked for no more. To ask
    /// so little of any other pair would let a slow approach creep through the thickness.
    pub fn required(&self, first: f32, is_rigid: bool) -> Required {
        let on_the_way = min(self.thickness, max(0.0, first * KEPT_ON_THE_WAY - self.rounding));
        let at_the_end = if first >= self.thickness && !is_rigid {
            self.thickness
        } else {
            let kept = if is_rigid { first * KEPT_ON_THE_WAY } else { first };
            min(self.thickness, max(first - self.rounding, min(kept, LEAST_GAP * self.rounding)))
        };
        Required { on_the_way, at_the_end }
    }

    /// The time at which a pair may break its gap; `None` if it is proven to keep it.
    #[inline(never)]
    pub fn breach(&self, kind: Kind, from: &[Vec3; 4], to: &[Vec3; 4], is_rigid: bool) -> Option<f32> {
        let time = kind.impact(from, to, self.thickness, PAIR_BUDGET).time()?;
        let Required { on_the_way, at_the_end } = self.required(kind.closest(*from).distance, is_rigid);
        if on_the_way >= self.thickness {
            return Some(time);
        }
        let ends_too_close = || kind.impact(to, to, at_the_end, PAIR_BUDGET).time().map(|_| 1.0);
        kind.impact(from, to, on_the_way, PAIR_BUDGET).time().or_else(ends_too_close)
    }

    pub fn rest(&self) -> f32 {
        REST * self.thickness
    }

    pub fn reach(&self) -> f32 {
        REACH * self.thickness
    }

    /// The least aim from which a pair that starts `first` apart can be proven.
    pub fn least_aim(&self, first: f32) -> f32 {
        let is_outside = first + self.rounding >= self.thickness;
        let required = if is_outside { self.thickness } else { self.required(first, false).at_the_end };
        max(required + 0.5 * self.rounding, min(first, self.thickness))
    }

    /// Whether a pair is within the thickness, or too near it to be proven outside once it moves.
    pub fn holds_within(&self, first: f32) -> bool {
        first < self.thickness + 0.5 * self.rounding
    }

    /// What a resting contact is opened to. It starts `first` apart, and its wanted step closes it by `approach`.
    pub fn resting_aim(&self, first: f32, approach: f32) -> f32 {
        let risen = min(first + REBOUND * approach, (1.0 + HEADROOM) * self.thickness);
        min(self.rest(), max(first, risen))
    }

    /// What an impact adds to the gap of a pair whose nearest points move this far against each other. It is also the
    /// width of the barrier.
    pub fn headroom(&self, motion: f32) -> f32 {
        min(HEADROOM * self.thickness, CURVING * motion)
    }

    /// What an impact is opened to. The pair was `first` apart at the start, and `along` apart along the normal.
    ///
    /// The aim exceeds `along` by little, so that standing still all but satisfies any set of contacts.
    pub fn impact_aim(&self, first: f32, along: f32, headroom: f32) -> f32 {
        min(self.rest(), max(along, self.least_aim(first)) + headroom)
    }
}
