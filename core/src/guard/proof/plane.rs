//! Turns directions, wherever they come from, into proven bounds on a gap.

use super::*;
use crate::distance::{Measure, Separation};

/// Metres by which two points of the pieces may be farther apart than the plane, besides a share of their errors.
const WITNESSED: f32 = 0.000_01;

/// A box that readings have widened has a slice for each `SLICE` radians or metres of its widest error.
const SLICE: f32 = 0.1;
const MOST_SLICES: f32 = 4.0;

/// A lower bound on a gap that is also about the best that can be proven. Nothing else can lower a required gap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Witnessed(f32);

impl Witnessed {
    pub fn gap(self) -> f32 {
        self.0
    }
}

/// A plane, the first piece's point on it, and its gap again if that is witnessed.
pub type Found = (Separation, Vec3, Option<Witnessed>);

/// The best bound on two pieces' gap over the region that any of its methods has proven.
pub struct Probe<'p> {
    placement: &'p Placement<'p>,
    /// With the most that the region closes the gap, by the levers. For the pose alone, no joints and no motion.
    region: (&'p [Joint], &'p mut [Term], f32),
    budget: &'p mut Budget,
    bound: f32,
}

fn unit(direction: Vec3) -> Vec3 {
    direction.normalized().unwrap_or(Vec3::Z)
}

pub(super) fn set_terms(terms: &mut [Term], joints: &[Joint], span: Span, budget: &mut Budget) {
    budget.spend(cost::POSE_JOINT * joints.len());
    terms.iter_mut().zip(joints).for_each(|(term, joint)| *term = Term { range: joint.around(span), gap_loss: 0.0 });
}

impl<'p> Probe<'p> {
    pub fn new(placement: &'p Placement, region: (&'p [Joint], &'p mut [Term], f32), budget: &'p mut Budget) -> Self {
        Self { placement, region, budget, bound: f32::NEG_INFINITY }
    }

    pub fn bound(&self) -> f32 {
        self.bound
    }

    /// By the boxes that hold the pieces. Gives their plane at the pose.
    #[inline(never)]
    pub fn by_boxes(&mut self, enough: f32) -> Separation {
        let [mover, fixed] = self.placement.bounds();
        let plane = distance::rough(&mover, &fixed, enough + self.region.2, self.budget);
        self.bound = max(plane.gap - self.region.2, self.bound);
        plane
    }

    /// Lends the two pieces, for a direction. It proves that by the levers or, if `sweeps`, by the certificate.
    #[inline(always)]
    pub fn by_plane(&mut self, find: impl FnOnce(&Encounter, &mut Budget) -> Option<(Vec3, Hint, bool)>) -> Option<()> {
        let (encounter, (joints, terms, motion)) = (Encounter::new(self.placement, self.budget)?, &mut self.region);
        let bound = match find(&encounter, self.budget) {
            None => f32::NEG_INFINITY,
            Some((normal, hint, true)) => {
                set_terms(terms, joints, Span::Region, self.budget);
                encounter.sweep(unit(normal), hint.corners(), f32::NEG_INFINITY, terms, self.budget)?
            }
            Some((normal, hint, false)) => encounter.along(normal, &hint, self.budget).gap - *motion,
        };
        self.bound = max(bound, self.bound);
        Some(())
    }
}

impl Placement<'_> {
    /// A bound on the gap over the terms' box from this plane, which rides on the larger piece or, if that is not
    /// `enough` and the smaller has an edge or a face on the plane, on the smaller.
    pub fn sweep(&self, normal: Vec3, hint: &Hint, enough: f32, terms: Terms, budget: &mut Budget) -> Option<f32> {
        let [a, b] = hint.corners();
        let bound = Encounter::new(self, budget)?.sweep(normal, [a, b], enough, terms, budget)?;
        if bound >= enough || budget.is_spent() || !hint.is_flatter_on_first() {
            return Some(bound);
        }
        Some(max(Encounter::new(&self.reversed(), budget)?.sweep(-normal, [b, a], enough, terms, budget)?, bound))
    }
}

impl Prover<'_> {
    /// A bound over a box that readings have widened, from slices across its widest error. Each has a plane of its own,
    /// at its centre.
    #[inline(never)]
    pub(super) fn by_slices(&mut self, pair: &PiecePair, gap: usize, span: Span, budget: &mut Budget) -> Checked<f32> {
        let Tables { joints, terms, cache, geometry, .. } = &mut self.tables;
        let errors = joints.iter().map(|joint| joint.error[0] + joint.error[1]).enumerate();
        let (widest, error) = sound(errors.reduce(|a, b| if b.1 > a.1 { b } else { a }))?;
        let (count, mut hint) = (min(MOST_SLICES, error / SLICE + 0.9) as u8, sound(cache.gaps.get(gap))?.hint);
        let mut least = if count == 0 { f32::NEG_INFINITY } else { f32::INFINITY };
        for slice in 0..count {
            afford(budget, cost::INSPECT + 3 * cost::POSE_JOINT * joints.len())?;
            self.elsewhere.set_pose(joints.iter().zip(terms.iter_mut()).enumerate().map(|(index, (joint, term))| {
                let [low, high] = joint.range_of(span);
                let edge =
                    |at: u8| if at < count { low + (high - low) * f32::from(at) / f32::from(count) } else { high };
                let [low, high] = if index == widest { [edge(slice), edge(slice + 1)] } else { [low, high] };
                let centre = 0.5 * (low + high);
                term.range = [min(0.0, low - centre), max(0.0, high - centre)];
                centre
            }));
            let placement = sound(geometry.place(pair, &mut self.elsewhere, budget))?;
            let normal = sound(Encounter::new(&placement, budget))?.measure(&mut hint, Vec3::ZERO, budget).0.normal;
            let bound = placement.sweep(normal, &hint, f32::MIN, terms, budget);
            least = min(least, sound(bound.filter(|gap| !gap.is_nan()))?);
        }
        Ok(least)
    }
}

impl Encounter<'_> {
    fn along(&self, normal: Vec3, hint: &Hint, budget: &mut Budget) -> Separation {
        distance::along(&self.mover, &self.fixed, unit(normal), hint, budget)
    }

    /// The plane of a direction that was found. It is witnessed by a point in each piece or, where the cores overlap and
    /// there are none, by the search having run to its end.
    pub(super) fn check(&self, found: &Measure, hint: &Hint, budget: &mut Budget) -> Found {
        let (a, b, is_finished) = (&self.mover, &self.fixed, !budget.is_spent());
        budget.spend(cost::WITNESS);
        let (plane, points) = (self.along(found.plane.normal, hint, budget), found.points(a, b, hint));
        let most = plane.gap + a.padding() + b.padding() + WITNESSED + 0.25 * (a.error + b.error);
        let is_depth = found.is_overlap && is_finished && plane.gap.is_finite();
        let is_witnessed = is_depth || points.is_some_and(|[p, q]| (p - q).length() <= most);
        (plane, points.map_or(a.pose.translation, |[point, _]| point), is_witnessed.then_some(Witnessed(plane.gap)))
    }

    /// Searches from `hint`, and checks what is found. `prior` is a direction that served before.
    #[inline(never)]
    pub fn measure(&self, hint: &mut Hint, prior: Vec3, budget: &mut Budget) -> Found {
        let found = distance::measure(&self.mover, &self.fixed, hint, prior.normalized(), f32::INFINITY, budget);
        self.check(&found, hint, budget)
    }
}
