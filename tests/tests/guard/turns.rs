//! Joints whose commands and readings count modulo a turn.

use std::f64::consts::TAU;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::guard::{Cause, Status};
use standoff::math::Pose;
use standoff_host::bake::blueprint::{Blueprint, Body};
use standoff_host::bake::encode;
use standoff_tests::guard::oracle::least_gap;
use standoff_tests::guard::robots::{Build, MARGIN, at, ball, guard};

/// A ball that circles the z axis.
fn rotor(wraps: bool) -> Blueprint {
    let mut robot = Blueprint::empty(MARGIN);
    robot.limb(0, Pose::IDENTITY, false, f32::INFINITY, vec![ball(at(0.2, 0.0, 0.0), 0.02)]);
    robot.with_joints(|joint| (joint.velocity, joint.tracking, joint.wraps) = (10.0, 0.2, wraps))
}

fn wrapped(angle: f64) -> f32 {
    (angle - (angle / TAU).round() * TAU) as f32
}

#[test]
fn a_wrapped_command_and_reading_turn_the_joint_on_for_a_hundred_turns() {
    for way in [-0.09, 0.09] {
        let mut rotor = guard(&rotor(true), &[0.0]);
        for angle in (1..7_000).map(|tick| way * f64::from(tick)) {
            let step = rotor.step_measured(&[wrapped(angle)], &[wrapped(angle - way)], 0.01);
            assert_eq!(step.status(), Status::Free, "at {angle}");
            assert!((f64::from(step.position()[0]) - angle).abs() < 1e-4, "{step:?} at {angle}");
        }
    }
}

#[test]
fn without_wraps_the_numbers_stand() {
    let mut rotor = guard(&rotor(false), &[3.1]);
    assert!(rotor.step(&[-3.1], 0.01).position()[0] < 3.1);
    assert_eq!(rotor.step_measured(&[3.1], &[-3.1], 0.01).blocked_by(), Some(Cause::Tracking(0)));
}

#[test]
fn bad_input_to_a_joint_that_wraps_is_still_refused() {
    let mut rotor = guard(&rotor(true), &[3.1]);
    assert_eq!(rotor.step_measured(&[3.1], &[wrapped(4.1)], 0.01).blocked_by(), Some(Cause::Tracking(0)));
    for bad in [&[f32::NAN][..], &[f32::INFINITY], &[], &[3.1, 3.1]] {
        assert_eq!(rotor.step(bad, 0.01).blocked_by(), Some(Cause::BadCommand));
        assert_eq!(rotor.step_measured(&[3.1], bad, 0.01).blocked_by(), Some(Cause::BadReading));
    }
    assert_eq!(rotor.step_measured(&[3.1], &[1e30], 0.01).blocked_by(), Some(Cause::BadReading));
    assert_eq!(rotor.position(), [3.1]);
}

#[test]
fn no_turn_of_a_command_takes_the_joint_through_a_post() {
    let (mut robot, random) = (rotor(true), &mut SmallRng::seed_from_u64(1));
    robot.obstacle("post", ball(at(-0.2, 0.0, 0.0), 0.02));
    let (mut rotor, mut least) = (guard(&robot, &[0.0]), f64::INFINITY);
    for command in (0..60).map(|_| random.random_range(-40.0..40.0)) {
        for _ in 0..40 {
            let position = rotor.step(&[command], 0.01).position();
            assert!(position[0].abs() < 3.0);
            least = least.min(least_gap(&robot, position, 1.0));
        }
    }
    assert!((f64::from(MARGIN)..0.006).contains(&least), "{least}");
}

#[test]
fn a_model_is_refused_if_a_turn_does_not_bring_a_mimic_back() {
    for (gain, slides, is_good) in [(-2.0, false, true), (0.5, false, false), (1.0, true, false)] {
        let mut robot = rotor(true);
        robot.bodies.push(Body { gain, slides, ..robot.bodies[0].clone() });
        assert_eq!(encode(&robot).is_ok(), is_good, "{gain} {slides}");
    }
}
