//! Ways that start inside the margin and end there, and what readings do to them.

use glam::DVec3;
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use standoff_host::bake::blueprint::{Blueprint, Piece, Rest};
use standoff_tests::guard::robots::{Build, MARGIN, along, block};
use standoff_tests::guard::seeds;

use super::rigs::{Loop, RADIUS, carriage, over_a_table};

/// The sine of the angle by which a ramp rises along joint 0.
const RISE: f32 = 0.6;

/// A carriage that is `gap` over a ramp at zero. Joint 0 closes that gap, and joint 1 opens it.
pub fn over_a_ramp(gap: f32) -> Blueprint {
    let mut robot = carriage(MARGIN);
    robot.obstacle("ramp", ramp_under(gap));
    robot
}

fn ramp_under(gap: f32) -> Piece {
    let normal = DVec3::new(-f64::from(RISE), 0.0, 0.8);
    block(along(normal, -normal * f64::from(0.1 + RADIUS + gap)), [3.0, 3.0, 0.2])
}

fn gain([forth, up]: [f32; 2]) -> f32 {
    0.8 * up - RISE * forth
}

#[test]
fn a_sagging_arm_parks_and_leaves() {
    for (sag, rate) in [([0.003, 0.0], 200.0), ([0.0, 0.0005], 30.0), ([-0.002, 0.0002], 1_000.0)] {
        let (mut robot, parked) = (over_a_table(carriage(MARGIN), 0.001), [0.3, 0.0]);
        let rest = Rest { name: "parked".into(), pose: parked.into(), within: vec![0.05; 2], pairs: vec![[1, 2]] };
        robot.rests.push(rest);
        let mut run = Loop::new(&robot, [0.3, 0.04], rate);
        for goal in [parked, [0.3, 0.04], parked] {
            assert_eq!(run.hold(goal, 1.0, Some(sag)), goal, "with a sag of {sag:?}");
        }
        assert!(run.hold([0.3, -0.01], 1.0, Some(sag))[1] > -2e-4, "with a sag of {sag:?}");
    }
}

/// Read inside the margin, and then pushed 1 mm deeper.
fn sunk(rate: f32, lag: f32) -> (Loop<2>, [f32; 2]) {
    let mut run = Loop::new(&Blueprint { lag, ..over_a_ramp(0.007) }, [0.0; 2], rate);
    run.hold([0.0, 1e-4], 0.2, Some([0.0, -0.004]));
    (run, [0.0, -0.005])
}

#[test]
fn an_arm_that_a_load_has_sunk_leaves_on_opposed_joints() {
    for (rate, lag) in [(200.0, 0.0), (1_000.0, 0.005), (100.0, 0.02)] {
        let ((mut run, sag), goal) = (sunk(rate, lag), [0.02, 0.025]);
        assert_eq!(run.hold(goal, 10.0, Some(sag)), goal, "at {rate} Hz");
    }
}

#[test]
fn a_stuck_joint_does_not_let_a_sunk_arm_be_walked_in() {
    for (rate, lag, wobble) in [(200.0, 0.0, 0.0), (200.0, 0.0, 3e-4), (1_000.0, 0.02, 0.0), (100.0, 0.02, 3e-4)] {
        let (mut run, [_, sag]) = sunk(rate, lag);
        let held_at = run.position()[1] + sag;
        for tick in 0..2_000 {
            let lift = wobble * f32::from(tick / 7 % 2 == 0);
            run.tick([0.04, 0.031], Some([0.0, held_at + lift - run.position()[1]]));
        }
        let closed = RISE * run.range(0).1;
        assert!(closed < 2e-4 + wobble, "{closed} at {rate} Hz, with a wobble of {wobble}");
    }
}

/// Joint 1 is stuck from the start, and its readings are too low for a while, once or again and again.
#[test]
fn wild_readings_do_not_let_an_arm_with_a_stuck_joint_into_the_ramp() {
    for seed in seeds(600) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let mut one_of = |choices: &[f32]| *choices.choose(random).unwrap();
        let (rate, lag, gap) =
            (one_of(&[30.0, 200.0, 1_000.0]), one_of(&[0.0, 0.0, 0.02]), one_of(&[0.002, 0.007, 0.02]));
        let (noise, resolution) = (one_of(&[0.0, 2e-5, 1e-4]), one_of(&[0.0, 1e-4]));
        let (depth, length, every) =
            (one_of(&[0.002, 0.01, 0.05]), one_of(&[1.0, 1.0, 4.0, 12.0]), one_of(&[40.0, 1e3]));
        let robot = Blueprint { lag, ..over_a_ramp(gap) }.with_joints(|joint| joint.resolution = resolution);
        let (mut run, first) = (Loop::new(&robot, [0.0; 2], rate), random.random_range(0..40) as f32);
        for tick in 0..400 {
            let is_wild = (0.0..length).contains(&((tick as f32 - first) % every));
            let reading = noise * random.random_range(-1.0..1.0) - depth * f32::from(is_wild);
            run.tick([0.12, 0.095], Some([0.0, reading - run.position()[1]]));
        }
        // A jump that is no longer than the joint's own step could be that step.
        let believed = if 0.8 * depth > 0.001 + 2.0 / rate { 0.0 } else { 0.001 };
        let least = gap - RISE * run.range(0).1;
        assert!(least > gap.min(MARGIN) - believed - 3e-4 - 2.0 * noise, "seed {seed}: from {gap} to {least}");
    }
}

/// The ramp jitters about the margin of the output, which is led along it. Joint 1 is stuck.
#[test]
fn an_obstacle_that_jitters_across_the_margin_does_not_walk_a_stuck_arm_in() {
    for (jitter, noise, lag) in [(3e-4, 0.0, 0.0), (1e-3, 0.0, 0.0), (2e-4, 2e-4, 0.02), (1e-3, 2e-4, 0.02)] {
        let (mut run, random) =
            (Loop::new(&Blueprint { lag, ..over_a_ramp(MARGIN) }, [0.0; 2], 200.0), &mut SmallRng::seed_from_u64(1));
        let ramp = run.guard.model().part("ramp").unwrap();
        for tick in 0..3_000 {
            if tick % 3 == 0 {
                run.guard.move_obstacle(ramp, &ramp_under(MARGIN + random.random_range(-jitter..jitter)).pose).unwrap();
            }
            let ([forth, up], reading) = (run.position(), noise * random.random_range(-1.0..1.0) - 0.001);
            run.tick([forth + 1e-4, 0.75 * (forth + 1e-4)], Some([0.0, reading - up]));
        }
        let closed = RISE * run.range(0).1;
        assert!(closed < jitter + 2.0 * noise + 2e-4, "{closed} with a jitter of {jitter} and noise of {noise}");
    }
}

#[test]
fn pieces_with_no_joint_between_them_do_not_hold_an_arm_that_is_read_far_off() {
    let mut robot = carriage(MARGIN);
    robot.obstacle("box", block(along(DVec3::Z, DVec3::Z * -0.033), [0.02; 3]));
    let (mut run, error) = (Loop::new(&robot, [0.0; 2], 200.0), Some([0.03, 0.0]));
    let [object, holder] = ["box", "link2"].map(|name| run.guard.model().part(name).unwrap());
    run.guard.pick_up(object, holder).unwrap();
    run.hold([0.0; 2], 0.025, error);
    run.guard.check_pair(object, holder, true).unwrap();
    assert_eq!(run.hold([0.0, 0.1], 0.5, error), [0.0, 0.1]);
}

#[test]
fn a_stalled_joint_is_not_led_into_the_ramp_beside_a_stuck_one() {
    let (mut run, [_, sag]) = sunk(100.0, 0.0);
    let (held_at, ramp) = (run.position()[1] + sag, run.guard.model().part("ramp").unwrap());
    for tick in 0..500 {
        run.guard.move_obstacle(ramp, &ramp_under(0.007 + 1e-4 * f32::from(tick % 2 == 0)).pose).unwrap();
        let [forth, up] = run.position();
        run.tick([0.04, 0.031], Some([-forth, held_at - up]));
    }
    assert!(RISE * run.range(0).1 < 3e-4, "{:?}", run.range(0));
}

#[test]
fn joints_that_brake_differently_keep_to_the_way() {
    for (accelerations, rate) in [([2.0, 40.0], 30.0), ([40.0, 2.0], 30.0), ([5.0, 30.0], 200.0), ([3.0, 9.0], 100.0)] {
        let mut robot = over_a_ramp(0.001);
        robot.joints.iter_mut().zip(accelerations).for_each(|(joint, most)| joint.acceleration = most);
        let (mut run, goal) = (Loop::new(&robot, [0.0; 2], rate), [0.01, 0.0095]);
        assert!((0.0..MARGIN - 0.001).contains(&gain(goal)));
        assert_eq!(run.hold(goal, 10.0, None), goal, "with {accelerations:?} at {rate} Hz");
    }
}

#[test]
fn an_arm_that_only_slows_leaves_on_opposed_joints_though_it_has_sunk_or_has_no_room() {
    for (gap, sags) in [(0.007, [-0.004, -0.005]), (0.006_600_5, [-0.002; 2])] {
        let mut run = Loop::new(&Blueprint { only_slows: true, ..over_a_ramp(gap) }, [0.0; 2], 200.0);
        run.hold([0.0, 1e-7], 0.2, Some([0.0, sags[0]]));
        let goal = [0.02, 0.05];
        assert_eq!(run.hold(goal, 1.0, Some([0.0, sags[1]])), goal, "from {gap}");
        let astray = run.outputs.iter().map(|[forth, up]| (up - 2.5 * forth).abs()).fold(0.0, f32::max);
        assert!(astray < 0.005, "{astray} off its line, from {gap}");
    }
}

#[test]
fn joints_with_a_jerk_limit_set_off_along_the_straight_way() {
    let robot = carriage(MARGIN).with_joints(|joint| (joint.acceleration, joint.jerk) = (15.0, 500.0));
    let mut run = Loop::new(&robot, [0.0; 2], 1_000.0);
    let [forth, up] = run.hold([0.1, 0.4], 0.02, None);
    assert!(up > 1e-4 && (forth / up - 0.25).abs() < 0.01, "{forth}, {up}");
}
