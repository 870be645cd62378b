//! The joints' ranges, and how far one joint gets from a pose.

use std::f32::consts::{PI, TAU};

use anyhow::Result;
use rand::Rng;
use rand::rngs::SmallRng;
use standoff::guard::{Guard, Segment};
use standoff::model::{Joint, PartId};

/// A joint that cannot travel this share of its range is pinned.
pub const LEAST_TRAVEL: f32 = 0.25;

/// Radians. A wider range stands for a joint that turns without end.
const WIDEST_RANGE: f32 = 100.0;

#[derive(Clone, Copy)]
pub struct Range {
    limits: [f32; 2],
    /// The limits, or one turn of a joint without end.
    low: f32,
    high: f32,
}

/// A joint that gets less than [`LEAST_TRAVEL`] from some pose.
pub struct Confined {
    /// The share of its range that it has.
    pub share: f32,
    /// The pair that stops it at either end, and the pose there.
    pub stops: Vec<([usize; 2], Vec<f32>)>,
}

impl Range {
    pub fn of(Joint { lower, upper, slides, .. }: Joint) -> Self {
        let is_endless = !slides && upper - lower > WIDEST_RANGE;
        let low = if is_endless { (-PI).clamp(lower, upper - TAU) } else { lower };
        Self { limits: [lower, upper], low, high: if is_endless { low + TAU } else { upper } }
    }

    pub fn width(self) -> f32 {
        self.high - self.low
    }

    pub fn middle(self) -> f32 {
        self.low.midpoint(self.high)
    }

    pub fn clamp(self, position: f32) -> f32 {
        position.clamp(self.low, self.high)
    }

    pub fn draw(self, random: &mut SmallRng) -> f32 {
        self.low + self.width() * random.random::<f32>()
    }

    /// Moves this range's `joint` alone, both ways from a clear pose. `None` if it has room.
    pub fn confinement(self, guard: &mut Guard, pose: &[f32], joint: usize) -> Result<Option<Confined>> {
        let (wanted, mut travelled, mut stops) = (LEAST_TRAVEL * self.width(), 0.0, Vec::new());
        for limit in self.limits {
            let (lacking, to_limit) = (wanted - travelled, limit - pose[joint]);
            let (way, mut end) = (to_limit.clamp(-lacking, lacking), pose.to_vec());
            end[joint] += way;
            match guard.check_segment(pose, &end)? {
                Segment::Blocked { fraction, parts } => {
                    end[joint] = pose[joint] + fraction * way;
                    stops.push((ordered(parts), end));
                    travelled = wanted.min(travelled + fraction * way.abs());
                }
                _ if to_limit.abs() >= lacking => return Ok(None),
                _ => travelled += way.abs(),
            }
        }
        Ok((!stops.is_empty()).then(|| Confined { share: travelled / self.width(), stops }))
    }
}

/// A pair as the setup numbers it.
pub fn ordered([a, b]: [PartId; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)].map(|part| usize::from(part.0))
}
