//! Faults that users of other libraries met, each with its right value; then limits and bad input.

use glam::DVec3;
use standoff::distance::convex;
use standoff::guard::{Cause, Segment, Status};
use standoff::math::{Pose, Vec3};
use standoff::shape::Convex;
use standoff_host::bake::blueprint::Blueprint;

use standoff_tests::guard::robots::{Build, MARGIN, along, arm, at, ball, block, gantry, guard, table};

#[test]
fn distance_does_not_depend_on_argument_order() {
    let (cube, poses) = (Convex::cuboid(Vec3::splat(1.0)), [Pose::IDENTITY, at(1.5, 0.25, 0.25)]);
    for [a, b] in [poses, [poses[1], poses[0]]] {
        let gap = convex(&cube, &a, &cube, &b).unwrap().gap;
        assert!((0.49999..=0.5).contains(&gap), "{gap}");
    }
}

#[test]
fn capsules_whose_axes_cross_overlap_by_their_radii() {
    let capsule = Convex::capsule(0.1, 1.0);
    let found = convex(&capsule, &along(DVec3::X, DVec3::ZERO), &capsule, &along(DVec3::Y, DVec3::ZERO)).unwrap();
    assert!((-0.20001..=-0.2).contains(&found.gap) && found.normal.z.abs() > 0.9999, "{found:?}");
}

#[test]
fn a_shape_wholly_inside_another_is_not_clear() {
    let (small, cube) = (Convex::sphere(0.01), Convex::cuboid(Vec3::splat(1.0)));
    for (a, b) in [(small, cube), (cube, small)] {
        let gap = convex(&a, &Pose::IDENTITY, &b, &Pose::IDENTITY).unwrap().gap;
        assert!((-0.51001..=-0.51).contains(&gap), "{gap}");
    }
}

#[test]
fn two_bodies_that_swap_places_meet_on_the_way() {
    let mut robot = Blueprint::empty(0.0);
    for _ in 0..2 {
        robot.limb(0, along(DVec3::X, DVec3::ZERO), true, 1.0, vec![ball(Pose::IDENTITY, 0.1)]);
    }
    let mut guard = guard(&robot, &[-1.0, 1.0]);
    let Segment::Blocked { fraction, .. } = guard.check_segment(&[-1.0, 1.0], &[1.0, -1.0]).unwrap() else { panic!() };
    assert!((0.45 - 1e-4..=0.45).contains(&fraction), "{fraction}");
    let position = guard.step(&[1.0, -1.0], 1.0).position();
    assert!((0.2..0.202).contains(&(position[1] - position[0])), "{position:?}");
}

#[test]
fn a_swinging_arc_is_stopped_though_its_chord_is_clear() {
    let mut robot = Blueprint::empty(0.0);
    robot.limb(0, Pose::IDENTITY, false, 2.0, vec![block(at(0.5, 0.0, 0.0), [1.0, 0.0, 0.0])]);
    robot.obstacle("ball", ball(at(0.95, 0.0, 0.0), 0.02));
    let (mut guard, touching) = (guard(&robot, &[-1.0]), -(0.02f32 / 0.95).asin());
    for _ in 0..30 {
        let step = guard.step(&[1.0], 1.0);
        assert!(step.position()[0] < touching && matches!(step.blocked_by(), Some(Cause::Pair(..))), "{step:?}");
    }
    assert!(guard.position()[0] > touching - 0.002, "{:?}", guard.position());
}

#[test]
fn a_thin_plate_is_not_tunnelled() {
    let mut robot = gantry(0.0, 0.005);
    robot.obstacle("plate", block(Pose::IDENTITY, [0.0002, 1.0, 1.0]));
    let mut guard = guard(&robot, &[-0.25, 0.0]);
    let parts = ["link2", "plate"].map(|name| guard.model().part(name).unwrap());
    for _ in 0..100 {
        let step = guard.step(&[0.25, 0.0], 0.001);
        assert!((-0.007..-0.0051).contains(&step.position()[0]), "{step:?}");
        assert_eq!(step.blocked_by(), Some(Cause::Pair(parts[0], parts[1])));
    }
}

#[test]
fn from_inside_the_margin_it_moves_away_and_then_follows_the_surface() {
    let mut robot = gantry(MARGIN, 0.01);
    robot.obstacle("table", table());
    let mut guard = guard(&robot, &[0.0, 0.011]);
    assert_eq!(guard.step(&[0.0, 0.013], 0.01).status(), Status::Free);
    for tick in 1..=100 {
        let x = 0.01 * tick as f32;
        let position = guard.step(&[x, 0.0], 0.01).position();
        assert!(position[0] == x && (0.0129..0.018).contains(&position[1]), "{position:?}");
    }
}

#[test]
fn a_blocked_arm_comes_to_rest_while_a_blameless_joint_keeps_following() {
    let mut guard = guard(&arm(), &[0.0; 4]);
    let mut last = [0.0; 4];
    for tick in 1..=1_500 {
        let command = [0.001 * tick as f32, 0.6, -0.3, -0.3];
        let step = guard.step(&command, 0.001);
        assert_eq!(step.position()[0], command[0]);
        if tick > 1_400 {
            assert!(
                matches!(step.blocked_by(), Some(Cause::Pair(..))) && step.clearance() < MARGIN + 0.003,
                "{step:?}"
            );
            assert!((1..4).all(|joint| (step.position()[joint] - last[joint]).abs() < 2e-5), "{step:?} after {last:?}");
        }
        last.copy_from_slice(step.position());
    }
}

#[test]
fn limits_bind_and_are_named_and_a_joint_outside_them_only_moves_inward() {
    let mut guard = guard(&gantry(MARGIN, 0.01).with_joints(|joint| joint.velocity = 1.0), &[2.5, 0.0]);
    let mut step = |command: [f32; 2]| {
        let step = guard.step(&command, 0.25);
        (step.position()[0], step.status(), step.blocked_by())
    };
    assert_eq!(step([2.5, 0.0]), (2.5, Status::Free, None));
    assert_eq!(step([2.6, 0.0]), (2.5, Status::Held, Some(Cause::PositionLimit(0))));
    assert_eq!(step([2.4, 0.0]), (2.4, Status::Free, None));
    assert_eq!(step([2.5, 0.0]), (2.4, Status::Held, Some(Cause::PositionLimit(0))));
    let (position, status, cause) = step([0.0, 0.0]);
    assert!((2.15..2.15001).contains(&position) && status == Status::Limited && cause == Some(Cause::VelocityLimit(0)));
}

#[test]
fn bad_input_holds_the_pose_and_says_why() {
    let start = [0.1, -0.0, 0.0, 0.0];
    let mut guard = guard(&arm(), &start);
    let good = [0.101, -0.0, 0.0, 0.0];
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let step = guard.step(&[0.101, bad, 0.0, 0.0], 0.001);
        assert_eq!(
            (step.position(), step.status(), step.blocked_by()),
            (&start[..], Status::Held, Some(Cause::BadCommand))
        );
        assert_eq!(guard.step_measured(&good, &[bad; 4], 0.001).blocked_by(), Some(Cause::BadReading));
    }
    assert_eq!(guard.step(&good[..3], 0.001).blocked_by(), Some(Cause::BadCommand));
    for period in [0.0, -0.001, f32::NAN, f32::INFINITY] {
        let step = guard.step(&good, period);
        assert_eq!(
            (step.position(), step.status(), step.blocked_by()),
            (&start[..], Status::Held, Some(Cause::BadPeriod))
        );
    }
    let step = guard.step(&good, 0.001);
    assert!(step.status() == Status::Free && step.position().iter().zip(good).all(|(a, b)| a.to_bits() == b.to_bits()));
}

#[test]
fn a_spent_budget_holds_and_later_ticks_make_progress() {
    let mut robot = arm();
    for index in 0..40 {
        let angle = 0.15 * index as f32;
        robot.obstacle(&format!("post{index}"), ball(at(0.5 * angle.cos(), 0.5 * angle.sin(), 0.12), 0.04));
    }
    let (mut guard, goal) = (guard(&robot, &[0.0; 4]), [2.0, 0.0, 0.0, 0.0]);
    guard.set_budget(6_000);
    let (mut held, mut last) = (0, 0.0);
    for _ in 0..3_000 {
        let step = guard.step(&goal, 0.01);
        assert!(step.work() < 6_000 + 3_000, "{step:?}");
        if step.status() == Status::Held {
            assert_eq!((step.blocked_by(), step.position()[0]), (Some(Cause::Budget), last));
            held += 1;
        }
        last = step.position()[0];
    }
    assert!(held > 10 && guard.position() == goal, "held {held} times, and is at {:?}", guard.position());
}

#[test]
fn more_near_pieces_than_contacts_do_not_freeze_it() {
    let mut robot = gantry(MARGIN, 0.0).with_joints(|joint| joint.velocity = 1.0);
    robot.parts[1].pieces =
        (0..30).map(|index| ball(at(0.0, 0.03 * index as f32, 1e-5 * index as f32), 0.01)).collect();
    robot.obstacle("table", table());
    let mut guard = guard(&robot, &[0.0, 0.05]);
    for goal in [[0.5, -0.1], [-0.2, 0.2]] {
        for _ in 0..1_500 {
            assert!(guard.step(&goal, 0.001).position()[1] >= 0.01 + MARGIN);
        }
        let position = guard.position();
        assert!(
            position[0] == goal[0] && position[1] < goal[1].max(0.018) + 1e-6 && position[1] >= goal[1],
            "{position:?}"
        );
    }
}
