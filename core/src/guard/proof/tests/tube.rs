//! The tube certificate, and the carrying over of gaps from tube to tube, against `f64`.

use super::certificate::{random_box, terms_of};
use super::specimen::Specimen;
use super::*;

/// Each joint's core and lines, around a pose. Some joints are opposed, some lines thicken, and many are missing.
pub fn random_tube(random: &mut SmallRng, limits: &[[f32; 2]], pose: &[f32]) -> Vec<([f32; 2], Tube)> {
    let (cores, lines) = (random_box(random, limits, pose, -4.0..-0.7), random.random_range(1..=LINES));
    let (size, taper) =
        (magnitude(random, -2.5..0.0), if random.random() { 0.0 } else { magnitude(random, -2.0..0.0) });
    let mut joint = |[low, high]: [f32; 2], x: f32| {
        let room = (x - low).min(high - x).min(high / 3.0) / (2 * lines) as f32;
        let mut part = |line: usize| {
            f32::from(line < lines && random.random_bool(0.8)) * size * room * random.random_range(-1.0..1.0f32)
        };
        Tube::new(core::array::from_fn(|line| [part(line), taper * part(line).abs()]))
    };
    limits.iter().zip(pose).zip(cores).map(|((&limits, &x), core)| (core, joint(limits, x))).collect()
}

pub fn hull(tube: &[([f32; 2], Tube)]) -> Vec<[f32; 2]> {
    tube.iter().map(|(core, lines)| sum(*core, lines.reach)).collect()
}

/// Mostly an end of each line.
fn random_shares(random: &mut SmallRng) -> [f32; LINES] {
    [(); LINES].map(|()| random.random_range(-1.0..2.0f32).clamp(0.0, 1.0))
}

/// Each joint's range at these shares of the lines.
fn section(tube: &[([f32; 2], Tube)], shares: [f32; LINES]) -> Vec<[f32; 2]> {
    let with = |[low, high]: [f32; 2], ([along, taper], share): ([f32; 2], f32)| {
        [low + share * (along - taper), high + share * (along + taper)]
    };
    tube.iter().map(|(core, lines)| lines.lines.into_iter().zip(shares).fold(*core, with)).collect()
}

pub fn random_poses(random: &mut SmallRng, tube: &[([f32; 2], Tube)], count: usize) -> Vec<Vec<f32>> {
    let pose = |_| {
        let ranges = section(tube, random_shares(random));
        random_corner(random, &ranges)
    };
    (0..count).map(pose).collect()
}

pub fn courses_of(tube: &[([f32; 2], Tube)]) -> Vec<Course> {
    tube.iter().map(|&(_, region)| Course { region, ..Course::zeroed() }).collect()
}

#[test]
fn no_pose_of_a_tube_is_under_its_certificate() {
    let (mut better_than_its_box, mut tight) = (0, 0);
    for seed in seeds(60) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (geometry, limits, budget) = (&prover.tables.geometry, specimen.limits(), &mut Budget::ample());
        for trial in 0..150 {
            let ((twins, pair), pose) = (specimen.random_pair(random, geometry), random_inner_pose(random, &limits));
            let tube = random_tube(random, &limits, &pose);
            // The certificate may be taken anywhere in the tube's box.
            let origin = if random.random() { pose } else { random_inner_pose(random, &hull(&tube)) };
            let placement = geometry.place(&pair, prover.elsewhere.set_pose(origin.iter().copied()), budget).unwrap();
            let (encounter, mut hint) = (Encounter::new(&placement, budget).unwrap(), random_hint(random));
            let normal = match random.random_range(0..3) {
                0 => encounter.measure(&mut hint, Vec3::ZERO, budget).0.normal,
                // A joint that is nearly upright is bounded in a way of its own.
                1 => (placement.frames[1].rotation.z + random_direction(random) * 0.04).normalized().unwrap(),
                _ => random_direction(random),
            };
            let (terms, courses) = (&mut terms_of(&hull(&tube), &origin), courses_of(&tube));
            let enough = if trial % 2 == 0 { f32::MIN } else { f32::MAX };
            let bound = encounter
                .along_tube(normal, hint.corners(), enough, (terms, (&courses, Span::Region)), budget)
                .unwrap();
            let gap = specimen.plane_gap(twins, normal, &origin, &random_poses(random, &tube, 60));
            assert!(f64::from(bound) <= gap, "seed {seed}, trial {trial}: {bound} over {gap}");
            let by_box = encounter.sweep(normal, hint.corners(), f32::MAX, terms, budget).unwrap();
            better_than_its_box += usize::from(bound > by_box + 1e-4);
            tight += usize::from(gap - f64::from(bound) < 2e-4);
        }
    }
    assert!(better_than_its_box > 1_000 && tight > 1_000, "{better_than_its_box}, {tight}");
}

#[test]
fn no_pose_of_a_tube_is_under_the_bound_of_its_cells() {
    let mut close_bounds = 0;
    for seed in seeds(30) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (limits, budget) = (specimen.limits(), &mut Budget::ample());
        for trial in 0..60 {
            let (twins, pair) = specimen.random_pair(random, &prover.tables.geometry);
            let pose = random_inner_pose(random, &limits);
            let tube = random_tube(random, &limits, &pose);
            prover.tables.courses = Courses(courses_of(&tube).leak());
            for (joint, range) in prover.tables.joints.iter_mut().zip(hull(&tube)) {
                (joint.region, joint.error) = (range, [magnitude(random, -2.0..-0.3), 0.0]);
            }
            let span = (Span::Region, random.random_range(0..MOST_CUTS));
            let bound = f64::from(prover.by_cells((&pair, 0), span, [f32::MAX; 2], budget).unwrap());
            let gaps = random_poses(random, &tube, 20).into_iter().map(|pose| specimen.true_gap(twins, &pose));
            let gap = gaps.fold(f64::INFINITY, f64::min);
            assert!(bound <= gap, "seed {seed}, trial {trial}: {bound} over {gap}");
            close_bounds += usize::from(gap - bound < 0.002);
        }
    }
    assert!(close_bounds > 200, "{close_bounds}");
}

#[test]
fn every_section_of_a_tube_is_within_its_growth_of_the_one_before() {
    let (random, limits, mut tight) = (&mut SmallRng::seed_from_u64(0), [[-3.0, 3.0]], 0);
    for trial in 0..5_000 {
        let [old, new] = [0.0, 0.01].map(|position| random_tube(random, &limits, &[position]));
        let (growth, shares) = (new[0].1.growth(hull(&new)[0], &old[0].1, hull(&old)[0]), random_shares(random));
        let ([old_low, old_high], [low, high]) = (section(&old, shares)[0], section(&new, shares)[0]);
        let beyond = (old_low - low).max(high - old_high);
        // The sections are rounded too.
        assert!(beyond <= growth + 1e-8, "trial {trial}: {beyond} over {growth}");
        tight += usize::from(growth - beyond < 1e-5);
    }
    assert!(tight > 200, "{tight}");
}
