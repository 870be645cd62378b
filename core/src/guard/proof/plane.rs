//! Turns directions, wherever they come from, into proven bounds on a gap.

use super::*;
use crate::distance::{Measure, Separation};

/// Metres by which two points of the pieces may be farther apart than the plane, besides a share of their errors.
const WITNESSED: f32 = 0.000_01;

/// Radians or metres of a line up to which its tube is tried as a box too, and from which it is proven from its middle.
const SHORT: f32 = 0.003;
pub(super) const LONG: f32 = 0.03;

/// A lower bound on a gap that is also about the best that can be proven. Nothing else can lower a required gap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Witnessed(pub(super) f32);

impl Witnessed {
    pub fn gap(self) -> f32 {
        self.0
    }
}

/// A plane, the first piece's point on it, and its gap again if that is witnessed.
pub type Found = (Separation, Vec3, Option<Witnessed>);

/// With the most that it closes the gap, by the levers. For the pose alone, no joints and no motion.
pub type Region<'p> = (&'p [Joint], &'p mut [Term], f32, &'p [Course]);

/// The best bound on two pieces' gap over the region that any of its methods has proven.
pub struct Probe<'p> {
    placement: &'p Placement<'p>,

    region: Region<'p>,
    budget: &'p mut Budget,
    bound: f32,
}

/// What carries a plane's gap from a pose to the region.
#[derive(Clone, Copy)]
pub enum Means {
    Levers,
    Certificate,
}

fn unit(direction: Vec3) -> Vec3 {
    direction.normalized().unwrap_or(Vec3::Z)
}

pub(super) fn set_terms(terms: &mut [Term], joints: &[Joint], (courses, span): Lines, budget: &mut Budget) {
    budget.spend(cost::POSE_JOINT * joints.len() + cost::RANGE_JOINT * courses.len());
    for (index, (term, joint)) in terms.iter_mut().zip(joints).enumerate() {
        *term = Term { range: joint.around(span, Courses(courses).get(index)), gap_loss: 0.0, slope: 0.0 };
    }
}

impl<'p> Probe<'p> {
    /// The bound that a search gets out of a probe of the pose alone.
    #[inline(always)]
    pub fn at_pose(
        placement: &Placement,
        budget: &mut Budget,
        find: impl FnOnce(&mut Probe) -> Option<()>,
    ) -> Option<f32> {
        let mut probe = Probe::new(placement, (&[], &mut [], 0.0, &[]), budget);
        find(&mut probe).map(|()| probe.bound)
    }

    pub(super) fn new(placement: &'p Placement, region: Region<'p>, budget: &'p mut Budget) -> Self {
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

    /// Lends the two pieces, for a direction. It proves that by the given means.
    #[inline(always)]
    pub fn by_plane(
        &mut self,
        find: impl FnOnce(&Encounter, &mut Budget) -> Option<(Vec3, Hint, Means)>,
    ) -> Option<()> {
        let (encounter, (joints, terms, motion, courses)) =
            (Encounter::new(self.placement, self.budget)?, &mut self.region);
        let bound = match find(&encounter, self.budget) {
            None => f32::NEG_INFINITY,
            Some((normal, hint, Means::Certificate)) => {
                set_terms(terms, joints, (&[], Span::Region), self.budget);
                encounter.over(unit(normal), hint.corners(), f32::MIN, (terms, (courses, Span::Region)), self.budget)?
            }
            Some((normal, hint, Means::Levers)) => encounter.along(normal, &hint, self.budget).gap - *motion,
        };
        self.bound = max(bound, self.bound);
        Some(())
    }
}

impl Placement<'_> {
    /// A bound on the gap over the terms' box, or its tube, from this plane. It rides on the larger piece. While that is
    /// not `enough`, it is hinged if two edges cross, and then rides on the smaller if that has an edge or a face on it.
    /// The best of them counts.
    pub fn sweep(
        &self,
        normal: Vec3,
        hint: &Hint,
        enough: f32,
        tube: (Terms, Lines),
        budget: &mut Budget,
    ) -> Option<f32> {
        let ([a, b], (terms, lines)) = (hint.corners(), tube);
        let mut encounter = Encounter::new(self, budget)?;
        let mut bound = encounter.over(normal, [a, b], enough, (terms, lines), budget)?;
        if let Some(edges) = if bound < enough { hint.edges() } else { None } {
            bound = max(encounter.hinged(normal, edges, enough, (terms, lines), budget).unwrap_or(bound), bound);
        }
        if bound >= enough || budget.is_spent() || !hint.is_flatter_on_first() {
            return Some(bound);
        }
        Some(max(
            Encounter::new(&self.reversed(), budget)?.over(-normal, [b, a], enough, (terms, lines), budget)?,
            bound,
        ))
    }
}

/// Whether any joint's part of any line is longer than this.
#[inline(always)]
pub(super) fn is_longer((courses, span): Lines, length: f32) -> bool {
    Courses(courses).iter().any(|course| course.tube(span).lines.iter().any(|[along, _]| along.abs() > length))
}

impl Encounter<'_> {
    /// By the tube certificate and, if there are no lines or only short ones, by that of the box.
    #[inline(always)]
    pub(super) fn over(
        &self,
        normal: Vec3,
        corners: [u8; 2],
        enough: f32,
        tube: (Terms, Lines),
        budget: &mut Budget,
    ) -> Option<f32> {
        let (terms, lines) = tube;
        if !is_longer(lines, 0.0) {
            return self.sweep(normal, corners, enough, terms, budget);
        }
        let bound = self.along_tube(normal, corners, enough, (terms, lines), budget)?;
        let is_done = bound >= enough || is_longer(lines, SHORT) || budget.is_spent();
        Some(if is_done { bound } else { max(bound, self.sweep(normal, corners, enough, terms, budget)?) })
    }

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
        let found =
            distance::measure(&self.mover, &self.fixed, hint, prior.normalized_by_call(), f32::INFINITY, budget);
        self.check(&found, hint, budget)
    }
}
