//! The box certificate against the plane's gap, and the true one, in `f64`.

use core::ops::Range;

use super::specimen::Specimen;
use super::*;

/// A box about a pose. Many joints stay or go one way, so that no other joint's slack hides a missing term.
pub fn random_box(random: &mut SmallRng, limits: &[[f32; 2]], pose: &[f32], powers: Range<f32>) -> Vec<[f32; 2]> {
    let (size, share) = (magnitude(random, powers), random.random_range(0.2..0.9));
    let mut extent =
        |limit: f32| if random.random_bool(share) { size * random.random::<f32>() * limit / 3.0 } else { 0.0 };
    limits.iter().zip(pose).map(|(&[low, high], x)| [low.max(x - extent(high)), high.min(x + extent(high))]).collect()
}

pub fn terms_of(ranges: &[[f32; 2]], pose: &[f32]) -> Vec<Term> {
    ranges.iter().zip(pose).map(|(range, x)| Term { range: range.map(|end| end - x), ..Term::zeroed() }).collect()
}

/// Every corner, and some inner poses.
pub fn poses_of(random: &mut SmallRng, ranges: &[[f32; 2]]) -> Vec<Vec<f32>> {
    let mut poses = vec![vec![]];
    for &[low, high] in ranges {
        let ends = if low == high { vec![low] } else { vec![low, high] };
        poses = poses.iter().flat_map(|pose| ends.iter().map(|&end| [&pose[..], &[end]].concat())).collect();
    }
    poses.extend((0..4).map(|_| random_inner_pose(random, ranges)));
    poses
}

#[test]
fn no_pose_of_a_box_is_under_its_certificate() {
    let (mut gains_by_splits, mut gains_by_reversal, budget) = (0, 0, &mut Budget::ample());
    for seed in seeds(60) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (geometry, limits) = (&prover.tables.geometry, specimen.limits());
        *budget = Budget::ample();
        for trial in 0..300 {
            let (([a, b], pair), pose) = (specimen.random_pair(random, geometry), random_inner_pose(random, &limits));
            let ranges = random_box(random, &limits, &pose, if trial % 4 == 0 { -6.0..-2.0 } else { -2.0..0.4 });
            let placement = geometry.place(&pair, prover.elsewhere.set_pose(pose.iter().copied()), budget).unwrap();
            let (encounter, mut hint) = (Encounter::new(&placement, budget).unwrap(), random_hint(random));
            let normal = match random.random() {
                true => encounter.measure(&mut hint, Vec3::ZERO, budget).0.normal,
                false => random_direction(random),
            };
            let (terms, poses) = (&mut terms_of(&ranges, &pose), poses_of(random, &ranges));
            let [by_chords, by_splits] = [f32::MIN, f32::MAX]
                .map(|enough| encounter.sweep(normal, hint.corners(), enough, terms, budget).unwrap());
            let either_way = placement.sweep(normal, &hint, f32::MAX, (terms, (&[], Span::Region)), budget).unwrap();

            // Rounding seldom takes a tenth of its bound, so a pad that is gone shows only by its absence.
            let pad =
                placement.pieces.iter().map(|(it, _)| f64::from(0.75 * it.angular_error * it.length)).sum::<f64>();
            let forward = specimen.plane_gap([a, b], normal, &pose, &poses) - pad;
            assert!(by_chords <= by_splits && by_splits <= either_way, "seed {seed}, trial {trial}");
            assert!(f64::from(by_splits) <= forward, "seed {seed}, trial {trial}: {by_splits} over {forward}");
            // The hinge has its own test. Where it gives the best bound, the reversed plane is checked by itself.
            if either_way > by_splits {
                let ([first, second], back) = (hint.corners(), Encounter::new(&placement.reversed(), budget).unwrap());
                let by_reversal = back.sweep(-normal, [second, first], f32::MAX, terms, budget).unwrap();
                let bound = if hint.edges().is_some() { by_reversal } else { either_way };
                let reversed = specimen.plane_gap([b, a], -normal, &pose, &poses) - pad;
                assert!(f64::from(bound) <= reversed, "seed {seed}, trial {trial}: {bound} over {reversed}");
            }
            let gap = specimen.true_gap([a, b], &poses[random.random_range(0..poses.len())]);
            assert!(f64::from(either_way) <= gap, "seed {seed}, trial {trial}: {either_way} over the true {gap}");
            gains_by_splits += usize::from(by_splits > by_chords + 1e-5);
            gains_by_reversal += usize::from(either_way > by_splits + 1e-5);
        }
    }
    assert!(gains_by_splits > 100 && gains_by_reversal > 100, "{gains_by_splits}, {gains_by_reversal}");
}

#[test]
fn the_certificate_of_a_tiny_box_is_tight() {
    for seed in seeds(40) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (geometry, limits, budget) = (&prover.tables.geometry, specimen.limits(), &mut Budget::ample());
        for trial in 0..100 {
            let ((twins, pair), pose) = (specimen.random_pair(random, geometry), random_inner_pose(random, &limits));
            let (ranges, normal) = (random_box(random, &limits, &pose, -6.0..-3.3), random_direction(random));
            let placement = geometry.place(&pair, prover.elsewhere.set_pose(pose.iter().copied()), budget).unwrap();
            let terms = &mut terms_of(&ranges, &pose);
            let bound = Encounter::new(&placement, budget).unwrap().sweep(normal, [0; 2], f32::MAX, terms, budget);
            // The bodies of two joints that alternate along a path are not all summed.
            if geometry.model.bodies.len() <= limits.len() + 1 {
                let loss =
                    specimen.plane_gap(twins, normal, &pose, &poses_of(random, &ranges)) - f64::from(bound.unwrap());
                let errors = placement.pieces[0].0.error + placement.pieces[1].0.error;
                assert!(loss < f64::from(2.0 * errors) + 2e-5, "seed {seed}, trial {trial}: it loses {loss}");
            }
        }
    }
}

#[test]
fn no_pose_of_a_box_is_under_the_bound_of_its_cells() {
    let mut close_bounds = [0; 2];
    for seed in seeds(30) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (limits, budget) = (specimen.limits(), &mut Budget::ample());
        for trial in 0..60 {
            let (twins, pair) = specimen.random_pair(random, &prover.tables.geometry);
            let pose = random_inner_pose(random, &limits);
            let ranges = random_box(random, &limits, &pose, -1.3..0.1);
            for ((joint, &range), &x) in prover.tables.joints.iter_mut().zip(&ranges).zip(&pose) {
                (joint.last, joint.proposed, joint.region) = (Move::to(x), range, range);
                joint.error = [x - range[0], range[1] - x];
            }
            let span = if random.random() { Span::Region } else { Span::Proposed(View::Measured) };
            let poses = poses_of(random, &ranges);
            let gap = poses.iter().map(|pose| specimen.true_gap(twins, pose)).fold(f64::INFINITY, f64::min);
            let bounds = [0, random.random_range(1..=u8::MAX)]
                .map(|cuts| prover.by_cells((&pair, 0), (span, cuts), [f32::MAX, f32::MIN], budget).unwrap());
            assert!(
                bounds[0] <= bounds[1] && f64::from(bounds[1]) <= gap,
                "seed {seed}, trial {trial}: {bounds:?}, {gap}"
            );
            close_bounds = [0, 1].map(|it| close_bounds[it] + usize::from(gap - f64::from(bounds[it]) < 0.002));
        }
    }
    assert!(close_bounds[0] > 200 && close_bounds[1] > close_bounds[0] + 200, "{close_bounds:?}");
}
