//! The hinged plane against that plane's gap, and the true one, in `f64`.

use super::certificate::{poses_of, random_box, terms_of};
use super::specimen::{Specimen, Twin};
use super::tube::{courses_of, hull, random_poses, random_tube};
use super::*;

/// The unit normal of an encounter's hinged plane, once the joints have moved from `origin` to `pose`.
fn normal_at(encounter: &Encounter, normal: Vec3, [origin, pose]: [&[f32]; 2]) -> Vec3 {
    let Hinge { side, follow, .. } = encounter.hinge.unwrap();
    let parts = encounter.joints().filter(|(joint, _)| joint.slides == 0).map(|(joint, gain)| {
        let (axis, number) = (encounter.frames[usize::from(joint.body)].rotation.z, usize::from(joint.joint));
        wide(follow).dot(wide(normal).cross(wide(axis))) * f64::from(gain * (pose[number] - origin[number]))
    });
    narrow((wide(normal) + wide(side) * parts.sum::<f64>()).normalize())
}

#[test]
fn no_pose_of_a_box_or_a_tube_is_under_its_hinged_certificate() {
    let (mut tried, mut tight) = ([0; 2], [0; 2]);
    for seed in seeds(60) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (geometry, limits, budget) = (&prover.tables.geometry, specimen.limits(), &mut Budget::ample());
        for trial in 0..400 {
            let ((twins, pair), origin) = (specimen.random_pair(random, geometry), random_inner_pose(random, &limits));
            let (ranges, courses, poses) = if trial % 4 != 1 {
                // A tube that is nearly all core leaves the least slack for a term that is missing.
                let stub = Tube::new(core::array::from_fn(|_| [1e-12, 0.0]));
                let courses = vec![Course { region: stub, ..Course::zeroed() }; origin.len() * (trial % 2)];
                let ranges = random_box(random, &limits, &origin, -3.0..-0.2);
                (ranges.clone(), courses, poses_of(random, &ranges))
            } else {
                let tube = random_tube(random, &limits, &origin);
                (hull(&tube), courses_of(&tube), random_poses(random, &tube, 40))
            };
            let placement = geometry.place(&pair, prover.elsewhere.set_pose(origin.iter().copied()), budget).unwrap();
            let (mut encounter, mut hint) = (Encounter::new(&placement, budget).unwrap(), random_hint(random));
            let mut edges = [hint.corners[0], hint.corners[1]];
            let normal = encounter.measure(&mut hint, Vec3::ZERO, budget).0.normal;
            let normal = if random.random_bool(0.3) { random_direction(random) } else { normal };
            edges = hint.edges().filter(|_| random.random_bool(0.7)).unwrap_or(edges);

            let (terms, enough) = (&mut terms_of(&ranges, &origin), if random.random() { f32::MIN } else { 1e3 });
            let Some(bound) = encounter.hinged(normal, edges, enough, (terms, (&courses, Span::Region)), budget) else {
                continue;
            };
            let gaps = poses.iter().map(|pose| {
                let turned = normal_at(&encounter, normal, [&origin, pose]);
                specimen.plane_gap(twins, turned, &origin, core::slice::from_ref(pose))
            });
            let gap = gaps.fold(f64::INFINITY, f64::min);
            assert!(f64::from(bound) <= gap, "seed {seed}, trial {trial}: {bound} over {gap}");
            tried[trial % 2] += 1;
            tight[trial % 2] += usize::from(gap - f64::from(bound) < 2e-4);
        }
    }
    assert!(tight.iter().all(|&count| count > 500), "{tight:?} of {tried:?}");
}

/// Two pieces that are nearest where an edge of each crosses the other.
struct Crossing<'a> {
    specimen: &'a Specimen,
    twins: [&'a Twin; 2],
    pose: &'a [f32],
    placement: Placement<'a>,
    plane: distance::Separation,
    hint: Hint,
}

impl Crossing<'_> {
    fn bound(&self, terms: &mut [Term]) -> Option<f32> {
        self.placement.sweep(self.plane.normal, &self.hint, 1e3, (terms, (&[], Span::Region)), &mut Budget::ample())
    }
}

/// Visits the crossings among so many random pairs and poses of each robot, with their seed and trial. Gives their number.
fn each_crossing(robots: u64, trials: u64, mut visit: impl FnMut(Crossing, [u64; 2], &mut SmallRng)) -> usize {
    let mut crossings = 0;
    for seed in seeds(robots) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (geometry, limits, budget) = (&prover.tables.geometry, specimen.limits(), &mut Budget::ample());
        for trial in 0..trials {
            let ((twins, pair), pose) = (specimen.random_pair(random, geometry), random_inner_pose(random, &limits));
            let placement = geometry.place(&pair, prover.elsewhere.set_pose(pose.iter().copied()), budget).unwrap();
            let mut hint = Hint::zeroed();
            let plane = Encounter::new(&placement, budget).unwrap().measure(&mut hint, Vec3::ZERO, budget).0;
            if hint.edges().is_some() {
                let crossing = Crossing { specimen: &specimen, twins, pose: &pose, placement, plane, hint };
                visit(crossing, [seed, trial], random);
                crossings += 1;
            }
        }
    }
    crossings
}

/// A poor hinge must not hide a better plane.
#[test]
fn a_larger_box_gets_no_higher_bound() {
    let crossings = each_crossing(60, 600, |crossing, [seed, trial], random| {
        // One joint moves, so that the choice of the joints to split cannot differ.
        let (joint, mut last) = (random.random_range(0..crossing.pose.len()), f32::INFINITY);
        let terms = &mut vec![Term::zeroed(); crossing.pose.len()];
        for power in 0..70 {
            terms[joint].range[1] = 1e-3 * 1.1f32.powi(power);
            let bound = crossing.bound(terms).unwrap();
            assert!(bound <= last + 1e-6, "seed {seed}, trial {trial}: {bound} after {last}");
            last = bound;
        }
    });
    assert!(crossings > 500, "{crossings}");
}

/// A plane that rides on either piece loses to the first order, and so would hold an arm that has no room.
#[test]
fn edges_that_cross_lose_nothing_to_the_first_order() {
    let (mut loose, mut loose_unhinged) = (0, 0);
    let crossings = each_crossing(40, 300, |crossing, _, random| {
        let (Crossing { specimen, twins, pose, placement, plane, hint }, budget) = (&crossing, &mut Budget::ample());
        let (joint, mut ranges) =
            (random.random_range(0..pose.len()), pose.iter().map(|&x| [x; 2]).collect::<Vec<_>>());
        let (end, step) = if random.random() { (0, -1e-3) } else { (1, 1e-3) };
        ranges[joint][end] += step;
        let gaps = poses_of(random, &ranges).into_iter().map(|pose| specimen.true_gap(*twins, &pose));
        let closed = specimen.true_gap(*twins, pose) - gaps.fold(f64::INFINITY, f64::min);
        let is_loose = |bound: Option<f32>| usize::from(f64::from(plane.gap - bound.unwrap()) > closed + 1e-5);

        let (terms, encounter) = (&mut terms_of(&ranges, pose), Encounter::new(placement, budget).unwrap());
        loose += is_loose(crossing.bound(terms));
        loose_unhinged += is_loose(encounter.sweep(plane.normal, hint.corners(), 1e3, terms, budget));
    });
    assert!(
        crossings > 200 && loose_unhinged > 20 && 10 * loose < loose_unhinged,
        "{loose}, {loose_unhinged}, {crossings}"
    );
}
