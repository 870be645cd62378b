//! The continuous test of an element against a collider. Safety rests on it: `docs/mesh-safety.md` has the argument.
//!
//! It works in the collider's frame, where the pieces stand still and each vertex takes a curve. The step is cut into
//! legs, on each of which that curve stays within a known distance of its chord.

use super::piece::{Nearest, placed, within};
use super::{Collider, Piece};
use crate::bvh::Bvh;
use crate::math::{Pose, ROUNDOFF, Vec3, max, min, sqrt};
use crate::response::gap::{Gap, Required};
use crate::volume::{Aabb, MovingBox, Volume};

/// The legs are halved until a curve leaves its chord by less than this share of the thickness, or there are this many.
const SAG: f32 = 1.0 / 64.0;
const MOST_LEGS: u32 = 256;
/// The most planes that one piece may take on one leg.
const MOST_PLANES: usize = 64;
/// Covers the rounding of a bound that is a sum of a few hundred positive terms.
const ROUND_UP: f32 = 1.0 + 1.0 / 4096.0;
/// Brings a computed time below the true one.
const EARLIER: f32 = 1.0 - 6.0 * ROUNDOFF;
/// A lower bound and an upper one each allow for the error of a height, and a search may stop this share of it short.
const SEARCHED: f32 = 0.25;
const ERRORS_A_ROUNDING: f32 = 2.0 + 2.0 * SEARCHED;

/// A stretch of the step.
#[derive(Clone, Copy)]
pub(in crate::response) struct Leg {
    /// How far along their paths the vertices are at its two ends, and where the collider then is.
    pub times: [f32; 2],
    pub poses: [Pose; 2],
}

impl Leg {
    /// A curve whose second derivative is at most this leaves its chord by at most the result.
    fn sag(&self, curvature: f32) -> f32 {
        let span = self.times[1] - self.times[0];
        curvature * span * span * (ROUND_UP / 8.0)
    }
}

impl<'a> Collider<'a> {
    /// The whole step as one leg, in which the collider gets as far as `progress`.
    pub(in crate::response) fn whole(&self, progress: f32) -> Leg {
        Leg { times: [0.0, 1.0], poses: [self.poses[0], self.pose_at(progress)] }
    }

    /// Cuts the step into legs, for vertices in `region` that move by at most `stride` metres. Any cut is sound.
    pub(in crate::response) fn legs(
        &self,
        progress: f32,
        (region, stride): (&Aabb, f32),
        thickness: f32,
    ) -> impl Iterator<Item = Leg> {
        let origin = self.poses[0].translation;
        let farthest = self.hold.unwrap_or(Aabb { min: region.min - origin, max: region.max - origin });
        let curvature = self.curvature(farthest.magnitude().length(), stride + self.bounds.speed);
        let mut count = 1;
        while count < MOST_LEGS && curvature > 8.0 * SAG * thickness * (count * count) as f32 {
            count *= 2;
        }
        (0..count).scan(self.poses[0], move |pose, leg| {
            let times = [leg as f32 / count as f32, (leg + 1) as f32 / count as f32];
            let end = self.pose_at(progress * times[1]);
            Some(Leg { times, poses: [core::mem::replace(pose, end), end] })
        })
    }

    /// Bounds the second derivative of a vertex's curve in the collider's frame. At both ends of the step it is at
    /// most `far` metres from the origin, and its step differs from the origin's by at most `drift`.
    fn curvature(&self, far: f32, drift: f32) -> f32 {
        let (turn, acceleration) = (self.bounds.turn, self.bounds.acceleration);
        turn * turn * (far + acceleration / 8.0) + turn * (2.0 * drift + acceleration) + acceleration
    }

    /// The most by which a height of a point within `far` metres of the origin is off, in metres.
    fn error(&self, far: f32) -> f32 {
        self.bounds.error * (self.bounds.length + far + self.bounds.acceleration / 8.0)
    }

    /// Visits every element of the tree that may come within `reach` metres on a leg.
    pub(in crate::response) fn elements_near(
        &self,
        tree: &Bvh<'_, MovingBox>,
        leg: &Leg,
        reach: f32,
        visit: impl FnMut(u32),
    ) {
        let Some(hold) = &self.hold else { return (0..tree.count() as u32).for_each(visit) };
        let far = hold.magnitude().length();
        let sag = leg.sag(self.bounds.turn * self.bounds.turn * far + self.bounds.acceleration);
        let swept = placed(hold, &leg.poses[0]).merged(&placed(hold, &leg.poses[1]));
        let errors = Gap::new(0.0, ERRORS_A_ROUNDING * self.error(far)).thickness;
        tree.region(&swept.grown(reach + sag + errors), visit);
    }
}

/// One element's step, as one collider sees it.
pub(in crate::response) struct Passage<'p> {
    collider: &'p Collider<'p>,
    /// The collider's pose at the start.
    start: &'p Pose,
    from: [Vec3; 3],
    to: [Vec3; 3],
    gap: Gap,
    /// The most by which a height is off, in metres.
    pub error: f32,
    curvature: f32,
}

impl<'p> Passage<'p> {
    /// `whole` is the collider's [`whole`](Collider::whole) step.
    #[inline]
    pub fn new(collider: &'p Collider<'p>, whole: &'p Leg, [from, to]: [[Vec3; 3]; 2], gap: Gap) -> Self {
        let [start, end] = &whole.poses;
        let (mut far, mut drift) = (0.0, 0.0);
        for (&from, &to) in from.iter().zip(&to) {
            let (before, after) = (from - start.translation, to - end.translation);
            far = max(far, max(before.length_squared(), after.length_squared()));
            drift = max(drift, (after - before).length_squared());
        }
        let (far, drift) = (sqrt(far), sqrt(drift));
        let error = collider.error(far);
        Self { collider, start, from, to, gap, error, curvature: collider.curvature(far + error, drift + 2.0 * error) }
    }

    /// The gap to keep from a piece.
    pub fn gap(&self, piece: &Piece<'_>) -> Gap {
        self.gap.against_collider(ERRORS_A_ROUNDING * self.error + piece.looseness())
    }

    /// How short of the nearest points a search may stop, in metres.
    pub fn tolerance(&self) -> f32 {
        SEARCHED * self.error
    }

    /// How much further than the thickness a piece may be on the shortest legs, and yet be struck. In metres.
    pub fn least_sag(&self) -> f32 {
        Leg { times: [0.0, 1.0 / MOST_LEGS as f32], poses: [*self.start; 2] }.sag(self.curvature)
    }

    /// The corners at a time, in the frame of the collider, which then has this pose.
    #[inline]
    pub fn seen_from(&self, pose: &Pose, time: f32) -> [Vec3; 3] {
        within(pose, &mix(&self.from, &self.to, time))
    }

    /// Visits each piece that may come within `reach` metres at the start, with the corners in its frame.
    #[inline]
    pub fn pieces_at_start(&self, reach: f32, mut visit: impl FnMut(u32, &Piece<'p>, [Vec3; 3])) {
        let points = within(self.start, &self.from);
        self.pieces_near(&around(&points), reach, |index, piece| visit(index, piece, piece.within(&points)));
    }

    #[inline(always)]
    fn pieces_near(&self, region: &Aabb, reach: f32, visit: impl FnMut(u32, &Piece<'p>)) {
        self.collider.pieces_near(region, reach + Gap::new(0.0, ERRORS_A_ROUNDING * self.error).thickness, visit);
    }

    /// The first piece whose gap may be broken on a leg, and the time; `None` if all are proven to keep it.
    #[inline]
    pub fn breach(&self, leg: &Leg) -> Option<(u32, f32)> {
        let mut first: Option<(u32, f32)> = None;
        let (before, after) =
            (self.seen_from(&leg.poses[0], leg.times[0]), self.seen_from(&leg.poses[1], leg.times[1]));
        let region = around(&before).merged(&around(&after));
        self.pieces_near(&region, self.gap.thickness + leg.sag(self.curvature), |index, piece| {
            let chords = [piece.within(&before), piece.within(&after)];
            if let Some(time) = self.breach_of(piece, leg, &chords).filter(|&time| first.is_none_or(|it| time < it.1)) {
                first = Some((index, time));
            }
        });
        first.map(|(piece, time)| (piece, leg.times[0] + (leg.times[1] - leg.times[0]) * time))
    }

    /// As a share of the leg.
    #[inline(never)]
    fn breach_of(&self, piece: &Piece<'_>, leg: &Leg, [before, after]: &[[Vec3; 3]; 2]) -> Option<f32> {
        let (gap, sag) = (self.gap(piece), leg.sag(self.curvature));
        let time = self.first_within(piece, before, after, gap.thickness + sag)?;
        let Some(first) = self.first_distance(piece) else { return Some(0.0) };
        let Required { on_the_way, at_the_end } = gap.required(first, false);
        if on_the_way >= gap.thickness {
            return Some(time);
        }
        let ends_too_close = || self.first_within(piece, after, after, at_the_end).map(|_| 1.0);
        self.first_within(piece, before, after, on_the_way + sag)
            .or_else(|| if leg.times[1] == 1.0 { ends_too_close() } else { None })
    }

    /// No less than the element's distance from a piece at the start. `None` if it is inside.
    pub fn first_distance(&self, piece: &Piece<'_>) -> Option<f32> {
        Some(self.outside(piece, &piece.within(&self.seen_from(self.start, 0.0)), f32::INFINITY)?.distance + self.error)
    }

    /// Where corners at these points of a piece's frame are nearest to it, if that is within `reach` metres.
    /// `None` if they reach into it.
    pub fn outside(&self, piece: &Piece<'_>, points: &[Vec3; 3], reach: f32) -> Option<Nearest> {
        piece.nearest(points, self.tolerance(), reach).filter(|nearest| nearest.distance > self.tolerance())
    }

    /// A time before which corners that go straight are proven further than `distance` metres from the piece; `None`
    /// if they are to the end. Time moves on only while one plane has every corner above it, so a NaN stops it.
    #[inline(never)]
    fn first_within(&self, piece: &Piece<'_>, from: &[Vec3; 3], to: &[Vec3; 3], distance: f32) -> Option<f32> {
        let longest = from.iter().zip(to).fold(0.0, |most, (&from, &to)| max(most, (to - from).length_squared()));
        let (mut time, enough) = (0.0, distance + sqrt(longest) + self.gap(piece).rounding);
        for _ in 0..MOST_PLANES {
            let Some(nearest) = piece.nearest(&mix(from, to, time), self.tolerance(), enough) else { break };
            let level = piece.top(&nearest) + distance * ROUND_UP + self.error;
            let (mut until, mut is_clear) = (1.0, true);
            for (from, to) in from.iter().zip(to) {
                let (start, end) = (nearest.normal.dot(*from) - level, nearest.normal.dot(*to) - level);
                let is_above = start * (1.0 - time) + end * time > 0.0;
                if !is_above {
                    return Some(time);
                }
                if end <= 0.0 {
                    (until, is_clear) = (min(until, start / (start - end) * EARLIER), false);
                }
            }
            if is_clear {
                return None;
            }
            // What is left would only take more planes to close.
            if until <= time || (time > 0.0 && nearest.distance < distance + 2.0 * self.error) {
                break;
            }
            time = until;
        }
        Some(time)
    }
}

#[inline(always)]
fn around(&[a, b, c]: &[Vec3; 3]) -> Aabb {
    Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }
}

/// The points at a time, with both ends exact.
#[inline(always)]
fn mix(from: &[Vec3; 3], to: &[Vec3; 3], time: f32) -> [Vec3; 3] {
    let ([a, b, c], [d, e, f]) = (*from, *to);
    let at = |from: Vec3, to: Vec3| from * (1.0 - time) + to * time;
    [at(a, d), at(b, e), at(c, f)]
}
