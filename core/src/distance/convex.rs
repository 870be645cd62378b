//! The signed gap between two convex shapes.
//!
//! Every gap here is that of a plane: the lowest point of one shape along a direction, less the highest point of the
//! other. Any direction gives a lower bound, so the searches (GJK while the cores are apart, an expanding polytope
//! where they overlap) may stop at any time.

use core::hint::black_box;

use bytemuck::Zeroable;

use super::polytope::Polytope;
use super::simplex::{Hint, Simplex, Vertex};
use crate::budget::Budget;
use crate::cost;
use crate::math::{Pose, ROUNDOFF, Vec3, max, min, sqrt};
use crate::shape::{Convex, Placed};

/// How two shapes lie to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Separation {
    /// A proven lower bound on the gap in metres, rounding included. Negative where the shapes overlap: moving the
    /// first shape that far along `normal` parts them.
    pub gap: f32,
    /// The unit direction from the second shape to the first, along which `gap` holds.
    pub normal: Vec3,
}

/// A separation, and where on its hint's corners the shapes are nearest.
#[derive(Clone, Copy)]
pub(crate) struct Measure {
    pub(crate) plane: Separation,
    pub(crate) weights: [f32; 2],
    /// Whether the cores touch, so that the gap is a depth.
    pub(crate) is_overlap: bool,
}

const MOST_STEPS: usize = 32;
const MOST_DESCENTS: usize = 4;
/// The share of the two shapes' errors that a finished search may still be short by.
const TOLERANCE: f32 = 0.125;
/// The share of a gap's excess over `near` that a search may leave unproven.
const LOOSENESS: f32 = 0.25;
/// How far past touching a descent lifts the first shape, in multiples of the shapes' errors.
const LIFT: f32 = 32.0;

/// The signed gap between two placed shapes, or `None` if a number is NaN, infinite or a negative size.
///
/// The result is within about 10 parts in a million of the shapes' sizes and distances from the origin. So is the depth of
/// overlapping cores. At most 196 searches for a farthest corner on each shape.
///
/// ```
/// use standoff::{distance, math::{Pose, Vec3}, shape::Convex};
///
/// let (cube, ball) = (Convex::cuboid(Vec3::splat(1.0)), Convex::sphere(0.25));
/// let apart = distance::convex(&cube, &Pose::IDENTITY, &ball, &Pose::at(Vec3::X)).unwrap();
/// assert!(0.2499 < apart.gap && apart.gap <= 0.25);
/// ```
pub fn convex(a: &Convex, pose_a: &Pose, b: &Convex, pose_b: &Pose) -> Option<Separation> {
    fn place<'a>(shape: &Convex<'a>, pose: &'a Pose) -> Option<Placed<'a>> {
        let error = 32.0 * ROUNDOFF * (pose.apply(Vec3::ZERO).length() + shape.half.length() + shape.radius);
        (shape.is_within(f32::MAX) && error.is_finite()).then_some(Placed { shape: *shape, pose, error })
    }
    let (a, b) = (place(a, pose_a)?, place(b, pose_b)?);
    let found = measure(&a, &b, &mut Hint::zeroed(), None, f32::INFINITY, &mut Budget::ample()).plane;
    found.gap.is_finite().then_some(found)
}

/// A quick gap from the boxes that hold the cores, best when `a` is the smaller. Stops at a gap of `enough`.
#[inline(always)]
pub(crate) fn rough(a: &Bounds, b: &Bounds, enough: f32, budget: &mut Budget) -> Separation {
    budget.spend(cost::ROUGH);
    let centre = b.pose.undo(a.pose.translation);
    let outside = centre - centre.min(b.half).max(-b.half);
    let squared = outside.length_squared();
    if !squared.is_normal() {
        return Separation { gap: f32::NEG_INFINITY, normal: Vec3::Z };
    }
    let distance = sqrt(squared);
    let normal = b.pose.rotation.apply(outside * (1.0 / distance));
    let open = distance - a.padding - b.padding;
    let gap =
        if open - a.reach >= enough { open - a.reach } else { open - a.pose.rotation.undo(normal).abs().dot(a.half) };
    Separation { gap, normal }
}

/// The box that holds a core.
pub(crate) struct Bounds<'a> {
    pub(crate) pose: &'a Pose,
    pub(crate) half: Vec3,
    /// The radius of a ball about the origin that holds the core.
    pub(crate) reach: f32,
    pub(crate) padding: f32,
}

/// The gap along one unit direction.
pub(crate) fn along(a: &Placed, b: &Placed, normal: Vec3, hint: &Hint, budget: &mut Budget) -> Separation {
    let [mut corners, ..] = hint.corners;
    Separation { gap: normal.dot(lowest(a, b, normal, &mut corners, budget)) - a.padding() - b.padding(), normal }
}

#[inline(always)]
fn lowest(a: &Placed, b: &Placed, normal: Vec3, [on_a, on_b]: &mut [u8; 2], budget: &mut Budget) -> Vec3 {
    a.support(-normal, on_a, budget) - b.support(normal, on_b, budget)
}

/// The gap, tight up to `near` and looser beyond; looser too if the budget runs out. `prior` is the pair's last normal.
pub(crate) fn measure(
    a: &Placed,
    b: &Placed,
    hint: &mut Hint,
    prior: Option<Vec3>,
    near: f32,
    budget: &mut Budget,
) -> Measure {
    match search(a, b, Vec3::ZERO, hint, [f32::NEG_INFINITY, near], budget) {
        Some(apart) => apart,
        None => overlap(a, b, hint, prior, near, budget),
    }
}

/// As [`measure`], but gives up once the gap is seen to be under `least`, or the cores to touch.
pub(crate) fn measure_above(
    a: &Placed,
    b: &Placed,
    hint: &mut Hint,
    [least, near]: [f32; 2],
    budget: &mut Budget,
) -> Option<Measure> {
    search(a, b, Vec3::ZERO, hint, [least, near], budget)
}

/// GJK, with `a` moved by `shift`. The gap is that of the unmoved shapes. `None` if the cores touch, or the gap is
/// under `least`.
#[inline(never)]
fn search(
    a: &Placed,
    b: &Placed,
    shift: Vec3,
    hint: &mut Hint,
    [least, near]: [f32; 2],
    budget: &mut Budget,
) -> Option<Measure> {
    budget.spend(cost::SEARCH);
    let (padding, errors) = (a.padding() + b.padding(), a.error + b.error);
    let vertex = |corners: [u8; 2]| Vertex { at: a.corner(corners[0]) - b.corner(corners[1]) + shift, corners };
    let [first, second, third] = hint.corners;
    let mut simplex = match hint.len {
        2 => Simplex::segment(&vertex(first), &vertex(second)),
        3 => Simplex::triangle(&vertex(first), &vertex(second), &vertex(third)),
        _ => Simplex::point(&vertex(first)),
    };
    let (mut height, mut best) = (f32::NEG_INFINITY, Vec3::Z);
    for _ in 0..MOST_STEPS {
        budget.spend(cost::SEARCH_STEP);
        let distance = simplex.nearest.length();
        if !(distance > max(errors, least + padding) && distance.is_normal()) {
            *hint = simplex.hint;
            return None;
        }
        let normal = simplex.nearest * (1.0 / distance);
        let mut corners = simplex.hint.corners();
        let new = Vertex { at: lowest(a, b, normal, &mut corners, budget) + shift, corners };
        if normal.dot(new.at) > height {
            (height, best) = (normal.dot(new.at), normal);
        }
        let allowed = TOLERANCE * errors + LOOSENESS * max(0.0, height - padding - near);
        if distance - height <= allowed || simplex.holds(corners) || budget.is_spent() {
            break;
        }
        budget.spend(cost::SIMPLEX.get(usize::from(simplex.hint.len).wrapping_sub(1)).copied().unwrap_or(0));
        // Rounding can hide the progress of a step that still turns the normal, so only the cap ends a slow search.
        simplex = simplex.with(&new, height > 0.0)?;
    }
    *hint = simplex.hint;
    let plane = Separation { gap: height - best.dot(shift) - padding, normal: best };
    Some(Measure { plane, weights: simplex.weights, is_overlap: false })
}

/// The best plane so far between two cores that overlap.
struct Parting<'p> {
    shapes: [&'p Placed<'p>; 2],
    corners: [u8; 2],
    best: Separation,
}

impl Parting<'_> {
    /// The lowest point of the cores' difference along a unit direction.
    #[inline(never)]
    fn lowest(&mut self, normal: Vec3, budget: &mut Budget) -> Vec3 {
        budget.spend(cost::SEARCH_STEP);
        let [a, b] = self.shapes;
        let point = lowest(a, b, normal, &mut self.corners, budget);
        let gap = normal.dot(point) - a.padding() - b.padding();
        self.best = if gap > self.best.gap { Separation { gap, normal } } else { self.best };
        point
    }

    /// Tries directions until none can be better by more than `tolerance`, or the gap is `near`. It ends early where
    /// the difference is flat, since it has then tried the normal of that plane, and after 28 corners.
    fn expand(&mut self, start: Vec3, [tolerance, near]: [f32; 2], budget: &mut Budget) -> Option<()> {
        let padding = self.shapes[0].padding() + self.shapes[1].padding();
        let first = self.lowest(start, budget);
        let mut farthest = |direction: Vec3| {
            let unit = direction.normalized_by_call()?;
            let [low, high] = [unit, -unit].map(|normal| self.lowest(normal, budget));
            let point = if unit.dot(first - low) > unit.dot(high - first) { low } else { high };
            Some(point).filter(|&point| unit.dot(point - first).abs() > tolerance)
        };
        let second = farthest(start)?;
        let edge = second - first;
        let third = farthest(edge.cross(if edge.x.abs() < edge.y.abs() { Vec3::X } else { Vec3::Y }))?;
        let mut polytope = Polytope::empty();
        polytope.start([first, second, third, farthest(edge.cross(third - first))?])?;
        loop {
            let (outward, depth) = polytope.nearest()?;
            if self.best.gap >= min(near, -depth - padding - tolerance) || budget.is_spent() {
                return Some(());
            }
            let point = self.lowest(-outward, budget);
            if self.best.gap >= -depth - padding - tolerance {
                return Some(());
            }
            polytope.grow(point, budget)?;
        }
    }
}

/// Finds the direction of least depth. Then it lifts `a` clear along that, and takes the direction that a search finds
/// there, which is never worse, and ends on a face of the shapes' difference.
#[cold]
fn overlap(a: &Placed, b: &Placed, hint: &mut Hint, prior: Option<Vec3>, near: f32, budget: &mut Budget) -> Measure {
    let start = prior.or_else(|| (a.pose.translation - b.pose.translation).normalized_by_call()).unwrap_or(Vec3::Z);
    let best = Separation { gap: f32::NEG_INFINITY, normal: start };
    let mut parting = Parting { shapes: [a, b], corners: hint.corners(), best };
    // However it ends, its best plane is one to go on from.
    let _ = parting.expand(start, [TOLERANCE * (a.error + b.error), near], budget);
    let mut best = Measure { plane: parting.best, weights: [0.0; 2], is_overlap: true };
    if best.plane.gap >= near || budget.is_spent() {
        return best;
    }
    let errors = a.error + b.error;
    for _ in 0..MOST_DESCENTS {
        let shift = best.plane.normal * (LIFT * errors - best.plane.gap - a.padding() - b.padding());
        let Some(found) = search(a, b, shift, hint, [f32::NEG_INFINITY, f32::INFINITY], budget) else { break };
        let gain = found.plane.gap - best.plane.gap;
        best = Measure { plane: if gain > 0.0 { found.plane } else { best.plane }, weights: found.weights, ..best };
        if gain <= TOLERANCE * errors || budget.is_spent() {
            break;
        }
    }
    best
}

impl Hint {
    /// The corners to climb from on the first shape and on the second.
    pub(crate) fn corners(&self) -> [u8; 2] {
        self.corners[0]
    }

    /// Two corners of each shape, if it names an edge of both: [`Self::corners`], and the edges' other ends.
    pub(crate) fn edges(&self) -> Option<[[u8; 2]; 2]> {
        let [[a, b], [c, d], [e, f]] = self.corners;
        let other = |p: u8, q: u8, r: u8| if q == p { (r != p).then_some(r) } else { (r == p || r == q).then_some(q) };
        Some([[a, b], [other(a, c, e)?, other(b, d, f)?]])
    }

    /// Whether it names an edge or a face of the first shape, and no more corners of the second.
    pub(crate) fn is_flatter_on_first(&self) -> bool {
        let distinct = |[p, q, r]: [u8; 3]| usize::from(q != p) + usize::from(r != p && r != q);
        let (first, second) = (self.corners.map(|[on_a, _]| on_a), self.corners.map(|[_, on_b]| on_b));
        distinct(first) >= distinct(second).max(1)
    }
}

impl Measure {
    /// A point of each core, by the hint that the search left. `None` if the hint and the weights name no such points.
    pub(crate) fn points(&self, a: &Placed, b: &Placed, hint: &Hint) -> Option<[Vec3; 2]> {
        let [second, third] = self.weights;
        let weights = [1.0 - second - third, second, third];
        let on_a = blend(a, hint.corners.map(|[on_a, _]| on_a), &weights)?;
        Some([on_a, blend(b, hint.corners.map(|[_, on_b]| on_b), &weights)?])
    }
}

/// A point of a core, from three of its corners. `None` if one is no corner, or a weight is negative.
#[inline(never)]
fn blend(placed: &Placed, corners: [u8; 3], weights: &[f32; 3]) -> Option<Vec3> {
    let mut sum = Vec3::ZERO;
    // With either length in sight, the compiler would triple the loop's code.
    for (&corner, &weight) in black_box(corners.as_slice()).iter().zip(black_box(weights.as_slice())) {
        if !(weight >= -4.0 * ROUNDOFF && placed.shape.has_corner(corner)) {
            return None;
        }
        if weight != 0.0 {
            sum += placed.shape.corner_by_call(corner) * weight;
        }
    }
    Some(placed.pose.apply(sum))
}
