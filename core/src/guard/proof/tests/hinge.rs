//! The hinged plane against that plane's gap, and the true one, in `f64`.

use super::certificate::{poses_of, random_box, terms_of};
use super::specimen::Specimen;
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

/// A poor hinge must not hide a better plane.
#[test]
fn a_larger_box_gets_no_higher_bound() {
    let mut crossings = 0;
    for seed in seeds(60) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (geometry, limits, budget) = (&prover.tables.geometry, specimen.limits(), &mut Budget::ample());
        for trial in 0..600 {
            let ((_, pair), pose) = (specimen.random_pair(random, geometry), random_inner_pose(random, &limits));
            let placement = geometry.place(&pair, prover.elsewhere.set_pose(pose.iter().copied()), budget).unwrap();
            let mut hint = Hint::zeroed();
            let normal = Encounter::new(&placement, budget).unwrap().measure(&mut hint, Vec3::ZERO, budget).0.normal;
            if hint.edges().is_none() {
                continue;
            }
            // One joint moves, so that the choice of the joints to split cannot differ.
            let (joint, mut last) = (random.random_range(0..pose.len()), f32::INFINITY);
            let terms = &mut vec![Term::zeroed(); pose.len()];
            for power in 0..70 {
                terms[joint].range[1] = 1e-3 * 1.1f32.powi(power);
                let bound = placement.sweep(normal, &hint, 1e3, (terms, (&[], Span::Region)), budget).unwrap();
                assert!(bound <= last + 1e-6, "seed {seed}, trial {trial}: {bound} after {last}");
                last = bound;
            }
            crossings += 1;
        }
    }
    assert!(crossings > 500, "{crossings}");
}

/// A plane that rides on either piece loses to the first order, and so would hold an arm that has no room.
#[test]
fn edges_that_cross_lose_nothing_to_the_first_order() {
    let (mut crossings, mut loose, mut loose_unhinged) = (0, 0, 0);
    for seed in seeds(40) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (geometry, limits, budget) = (&prover.tables.geometry, specimen.limits(), &mut Budget::ample());
        for _ in 0..300 {
            let ((twins, pair), pose) = (specimen.random_pair(random, geometry), random_inner_pose(random, &limits));
            let placement = geometry.place(&pair, prover.elsewhere.set_pose(pose.iter().copied()), budget).unwrap();
            let (encounter, mut hint) = (Encounter::new(&placement, budget).unwrap(), Hint::zeroed());
            let plane = encounter.measure(&mut hint, Vec3::ZERO, budget).0;
            let are_edges =
                |[[a, b], [c, d]]: [[u8; 2]; 2]| encounter.mover.edge([a, c]).and(encounter.fixed.edge([b, d]));
            if hint.edges().and_then(are_edges).is_none() {
                continue;
            }
            let (joint, mut ranges) =
                (random.random_range(0..pose.len()), pose.iter().map(|&x| [x; 2]).collect::<Vec<_>>());
            let (end, step) = if random.random() { (0, -1e-3) } else { (1, 1e-3) };
            ranges[joint][end] += step;
            let gaps = poses_of(random, &ranges).into_iter().map(|pose| specimen.true_gap(twins, &pose));
            let closed = specimen.true_gap(twins, &pose) - gaps.fold(f64::INFINITY, f64::min);
            let is_loose = |bound: Option<f32>| usize::from(f64::from(plane.gap - bound.unwrap()) > closed + 1e-5);

            let terms = &mut terms_of(&ranges, &pose);
            loose += is_loose(placement.sweep(plane.normal, &hint, 1e3, (terms, (&[], Span::Region)), budget));
            loose_unhinged += is_loose(encounter.sweep(plane.normal, hint.corners(), 1e3, terms, budget));
            crossings += 1;
        }
    }
    assert!(
        crossings > 200 && loose_unhinged > 20 && 10 * loose < loose_unhinged,
        "{loose}, {loose_unhinged}, {crossings}"
    );
}
