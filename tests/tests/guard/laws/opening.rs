//! Ways out on which the gap only opens, though a part of the motion looks as if it closed it.

use glam::DVec3;
use standoff_host::bake::blueprint::{Blueprint, Body, Piece};
use standoff_tests::guard::robots::{Build, MARGIN, along, at, ball, block, guard};

const GAP: f32 = 0.001;
const RADIUS: f32 = 0.01;

/// The way is one tick long, and ends inside the margin. With a sag, the reading is deeper than the output.
#[track_caller]
fn assert_leaves_at_once(robot: &Blueprint) {
    for sag in [0.0, -0.002] {
        let mut guard = guard(robot, &[0.0]);
        let step = guard.step_measured(&[0.02], &[sag], 0.05);
        assert_eq!(step.position(), [0.02], "with a sag of {sag}: {step:?}");
        let step = guard.step_measured(&[0.0], &[0.02 + sag], 0.05);
        assert!(step.position()[0] > 0.018, "and it may not go back: {step:?}");
    }
}

#[test]
fn a_finger_on_a_parallel_linkage_lets_go() {
    let mut robot = Blueprint::empty(MARGIN);
    let knuckle = robot.limb(0, at(0.0, 0.0, 0.0), false, 3.0, vec![ball(at(0.0, 0.1, 0.0), RADIUS)]);
    robot.limb(knuckle, at(0.1, 0.0, 0.0), false, 3.0, vec![ball(at(0.08, 0.0, 0.0), RADIUS)]);
    robot.joints.pop();
    robot.bodies[1] = Body { joint: 0, gain: -1.0, ..robot.bodies[1].clone() };
    robot.obstacle("object", block(at(0.2, -0.05 - RADIUS - GAP, 0.0), [0.1; 3]));
    assert_leaves_at_once(&robot);
}

#[test]
fn a_bar_lifts_off_a_rail_that_it_crosses() {
    let mut robot = Blueprint::empty(MARGIN);
    let rod = |pose, size| Piece { radius: RADIUS, ..block(pose, size) };
    robot.limb(0, at(0.0, 0.0, 0.0), false, 3.0, vec![rod(at(0.0, 0.0, 0.0), [0.6, 0.0, 0.0])]);
    let under = DVec3::new(0.1, f64::from(-2.0 * RADIUS - GAP), 0.0);
    robot.obstacle("rail", rod(along(DVec3::new(0.8, 0.0, 0.6), under), [0.0, 0.0, 0.8]));
    assert_leaves_at_once(&robot);
}
