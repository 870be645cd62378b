//! The convex distance, against brute force.

use glam::DAffine3;
use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::distance::convex;
use standoff::math::{Pose, Vec3};
use standoff::shape::Convex;
use standoff_host::bake::blueprint::Piece;

use standoff_tests::guard::oracle::{Solid, gap};
use standoff_tests::guard::robots::{at, block, random_pose};

fn random_shape(random: &mut SmallRng, scale: f32) -> (Convex<'static>, Piece) {
    let [x, y, z] = [(); 3].map(|()| scale * 10f32.powf(random.random_range(-2.0..0.3)));
    let pose = random_pose(random, f64::from(scale) * 0.5);
    match random.random_range(0..4) {
        0 => (Convex::sphere(x), Piece { radius: x, ..block(pose, [0.0; 3]) }),
        1 => (Convex::capsule(x, z), Piece { radius: x, ..block(pose, [0.0, 0.0, z]) }),
        _ => (Convex::cuboid(Vec3::new(x, y, z)), block(pose, [x, y, z])),
    }
}

#[test]
fn the_gap_is_never_overstated_and_is_tight_at_every_scale() {
    let random = &mut SmallRng::seed_from_u64(1);
    let (mut overlaps, mut loose_overlaps) = (0, 0);
    for case in 0..6_000 {
        let scale = [0.001, 1.0, 100.0][case % 3];
        let ((a, piece_a), (b, piece_b)) = (random_shape(random, scale), random_shape(random, scale));
        let truth = gap(&Solid::new(&piece_a, DAffine3::IDENTITY), &Solid::new(&piece_b, DAffine3::IDENTITY));
        let found = convex(&a, &piece_a.pose, &b, &piece_b.pose).unwrap();
        let short = (truth - f64::from(found.gap)) / f64::from(scale);
        assert!(short >= 0.0 && (found.normal.length() - 1.0).abs() < 1e-6, "case {case}: {found:?} for {truth}");
        if truth + f64::from(piece_a.radius + piece_b.radius) > 0.0 {
            assert!(short < 3e-5, "case {case}: {found:?} for {truth}");
        } else {
            (overlaps, loose_overlaps) = (overlaps + 1, loose_overlaps + usize::from(short > 3e-5));
        }
    }
    // The descent where cores overlap is local, so it may miss the shallowest way out.
    assert!(overlaps > 200 && loose_overlaps * 4 < overlaps, "{loose_overlaps} of {overlaps}");
}

#[test]
fn a_nan_or_a_negative_size_gives_no_gap() {
    let ball = Convex::sphere(0.1);
    assert_eq!(convex(&ball, &at(f32::NAN, 0.0, 0.0), &ball, &Pose::IDENTITY), None);
    assert_eq!(convex(&ball, &at(1.0, 0.0, 0.0), &Convex::sphere(-0.1), &Pose::IDENTITY), None);
    assert_eq!(convex(&Convex::capsule(0.1, f32::INFINITY), &at(1.0, 0.0, 0.0), &ball, &Pose::IDENTITY), None);
}
