//! How long a plane between two moving pieces keeps them apart. `docs/safety.md` gives the argument.

use super::frame::{Axes, Frame};
use super::motion::{Limits, Twist};
use super::pair::{Core, Pair};
use super::segment::TOUCHING;
use super::{Numbered, Query};
use crate::distance::Separation;
use crate::guard::proof::ROUND_UP;
use crate::math::{Vec3, max, min, sqrt};

/// Two pieces at one pose of a line, and their velocities. All is in the second's frame.
pub struct Passing<'p> {
    query: &'p Query<'p, 'p>,
    pair: Pair<'p>,
    /// Into the first's frame.
    inverse: Axes,
    /// Of the first's centre, less that of the second's.
    velocity: Vec3,
    spins: [Vec3; 2],
    speed_error: f32,
    limits: &'p Limits,
    /// The gap that counts as no slack.
    needed: f32,
}

/// How a plane's gap changes, to first order: by `opening`, and by each piece's own points along its tilt.
struct Rates {
    opening: f32,
    tilts: [Vec3; 2],
    /// The most that the tilts close it.
    tilting: f32,
}

impl<'p> Passing<'p> {
    /// `bodies` has the frames and twists of the pieces' bodies.
    #[inline(never)]
    pub fn new(
        query: &'p Query<'p, 'p>,
        pieces: [Numbered<'p>; 2],
        [a, b]: [(&Frame, &Twist); 2],
        limits: &'p Limits,
        margin: f32,
    ) -> Self {
        let (pair, is_swapped, inverse) = Pair::on(pieces, [a.0, b.0]);
        let ([a, b], [(_, first), (_, second)]) = (if is_swapped { [b, a] } else { [a, b] }, pair.pieces);
        let velocity =
            a.1.at(a.0.apply(first.local.translation).xyz()) - b.1.at(b.0.apply(second.local.translation).xyz());
        let into = |v: Vec3| inverse.apply(v).xyz();
        Self {
            query,
            inverse: pair.first.inverse(),
            pair,
            velocity: into(velocity),
            spins: [into(a.1.spin), into(b.1.spin)],
            speed_error: limits.speed_error([first, second], query.stretch),
            limits,
            needed: margin + query.stretch.error + limits.rounding,
        }
    }

    #[inline(always)]
    fn rates(&self, normal: Vec3) -> Rates {
        let tilts = [self.inverse.apply(normal.cross(self.spins[0])).xyz(), normal.cross(self.spins[1])];
        let [(_, a), (_, b)] = self.pair.pieces;
        Rates {
            opening: normal.dot(self.velocity),
            tilts,
            tilting: tilts[0].abs().dot(a.half) + tilts[1].abs().dot(b.half),
        }
    }

    /// Whether they keep the margin for a `time` before this pose and after it.
    #[inline(never)]
    pub fn is_clear_around(&self, time: f32) -> Option<bool> {
        let least = self.needed + TOUCHING;
        let enough = |normal: Vec3| {
            let Rates { opening, tilting, .. } = self.rates(normal);
            let speed = opening.abs() + tilting + self.speed_error + 0.5 * self.limits.acceleration * time;
            least + min(self.limits.speed, speed) * time * ROUND_UP
        };
        let rough = self.pair.by_boxes(f32::INFINITY);
        let wanted = enough(rough.normal);
        if rough.gap >= wanted {
            return Some(true);
        }
        let cores = self.query.cores(&self.pair)?;
        let plane = self.pair.search(&cores, rough, [least, wanted]);
        if plane.gap >= enough(plane.normal) {
            return Some(true);
        }
        let least = least + (self.speed_error + 0.5 * self.limits.acceleration * time) * time * ROUND_UP;
        let is_clear = |time: f32| self.gap_after(&cores, plane.normal, time) >= least;
        Some(plane.gap >= least && is_clear(time) && is_clear(-time))
    }

    /// A time for which they keep the margin. No more work is spent on it at `wanted`. `None` if they are touching it.
    #[inline(never)]
    pub fn step(&self, wanted: f32) -> Option<Option<f32>> {
        let least = self.needed + TOUCHING;
        let closing = |plane: &Separation| {
            let Rates { opening, tilting, .. } = self.rates(plane.normal);
            tilting - opening
        };
        let rough = self.pair.by_boxes(f32::INFINITY);
        let speed = closing(&rough);
        let quick = if rough.gap > least { self.time_to_close(rough.gap, speed) } else { 0.0 };
        if rough.gap > least && quick >= wanted {
            return Some(Some(quick));
        }
        let cores = self.query.cores(&self.pair)?;
        let enough =
            least + TOUCHING + wanted * (max(0.0, speed) + self.speed_error + 0.5 * self.limits.acceleration * wanted);
        let plane = self.pair.search(&cores, rough, [least, enough]);
        if plane.gap <= least || plane.gap.is_nan() {
            return Some(None);
        }
        let sure = max(quick, self.time_to_close(plane.gap, closing(&plane)));
        if sure >= wanted {
            return Some(Some(sure));
        }
        // The gap is concave in time, to first order, so it lies above its chord to any later time.
        let later = min(wanted, 3.0 * sure);
        let chord = (plane.gap - self.gap_after(&cores, plane.normal, later)) / later;
        let longer = min(later, self.time_to_close(plane.gap, chord));
        Some(Some(if longer > sure { longer } else { sure }))
    }

    /// A time in which a gap that closes at this `speed` now keeps half of [`TOUCHING`]. It must have more than that.
    #[inline(always)]
    fn time_to_close(&self, gap: f32, speed: f32) -> f32 {
        let (slack, speed) = (gap - self.needed - 0.5 * TOUCHING, speed + self.speed_error);
        let root = sqrt(speed * speed + 2.0 * self.limits.acceleration * slack);
        let time = if speed >= 0.0 { 2.0 * slack / (root + speed) } else { (root - speed) / self.limits.acceleration };
        let by_levers = slack / self.limits.speed;
        (if time > by_levers { time } else { by_levers }) * (1.0 / ROUND_UP)
    }

    /// The gap along a normal if every point went on for a `time` at the velocity that it has now.
    #[inline(never)]
    fn gap_after(&self, [a, b]: &[Core; 2], normal: Vec3, time: f32) -> f32 {
        let Rates { opening, tilts, .. } = self.rates(normal);
        let farthest = |core: &Core, direction: Vec3| {
            direction.normalized().map_or(f32::INFINITY, |unit| direction.dot(core.farthest(unit).1))
        };
        let own = farthest(a, -(self.inverse.apply(normal).xyz() + tilts[0] * time));
        let centres = normal.dot(self.pair.first.origin.xyz()) + opening * time;
        self.pair.gap_of(centres - own - farthest(b, normal + tilts[1] * time))
    }
}
