//! Ways out that take no longer than twice what the limits need, though their boxes have little room.

use glam::DVec3;
use standoff_host::bake::blueprint::{Blueprint, Rest};
use standoff_tests::guard::robots::{Build, MARGIN, at, ball};

use super::rigs::{Loop, RADIUS, boom, over_a_table, slider};
use super::ways_inside::over_a_ramp;

/// Twice the seconds that the joints need at full speed, the lag, and two ticks.
fn deadline(robot: &Blueprint, [from, to]: [&[f32]; 2], rate: f32) -> f32 {
    let seconds = robot.joints.iter().zip(from.iter().zip(to)).map(|(joint, (a, b))| (b - a).abs() / joint.velocity);
    2.0 * seconds.fold(0.0, f32::max) + robot.lag + 2.0 / rate
}

#[test]
fn an_arm_that_has_long_stayed_inside_is_not_held_once_its_first_step_is_out() {
    let robot = over_a_table(Blueprint { lag: 0.2, ..slider(MARGIN, DVec3::Z) }, 0.003);
    let mut run = Loop::new(&robot, [0.0], 100.0);
    run.hold([0.0], 1.0, None);
    assert_eq!(run.hold([0.05], 0.06, None), [0.05]);
}

/// The plane at the newest output turns away from the oldest, and so proves ever less of the same box.
#[test]
fn a_lagging_arm_does_not_stop_and_go_on_its_way_past_a_post() {
    let mut robot = Blueprint { lag: 0.05, ..boom(MARGIN) };
    let away = (2.0 * RADIUS + MARGIN + 1e-4) * 0.5f32.sqrt();
    robot.obstacle("post", ball(at(0.3 + away, 0.0, -away), RADIUS));
    let (start, goal) = ([0.0, 0.3], [-0.1, 0.315]);
    let mut run = Loop::new(&robot, start, 1_000.0);
    assert_eq!(run.hold(goal, deadline(&robot, [&start, &goal], 1_000.0), None), goal);
}

#[test]
fn the_joint_that_opens_a_gap_goes_ahead_to_make_room_for_the_one_that_closes_it() {
    // The way closes 30 mm and opens 33.
    let (robot, goal) = (over_a_ramp(0.001), [0.05, 0.041_25]);
    let mut run = Loop::new(&robot.with_joints(|joint| joint.velocity = 0.3), [0.0; 2], 100.0);
    assert_eq!(run.hold(goal, 2.0 * 0.05 / 0.3 + 0.02, None), goal);
}

#[test]
fn a_sagging_arm_that_was_steered_into_its_rest_pose_has_not_sunk() {
    let (mut robot, sag) = (over_a_ramp(0.001).with_joints(|joint| joint.velocity = 0.1), Some([0.0, 0.000_2]));
    robot.rests.push(Rest { name: "parked".into(), pose: vec![0.0; 2], within: vec![0.01; 2], pairs: vec![[1, 2]] });
    let mut run = Loop::new(&robot, [0.0, 0.009], 200.0);
    assert_eq!(run.hold([0.0; 2], 1.0, sag), [0.0; 2]);
    // Out of the zone along the ramp, to 1 mm over where it was parked.
    let goal = [0.04, 0.031_25];
    assert_eq!(run.hold(goal, 5.0, sag), goal);
}
