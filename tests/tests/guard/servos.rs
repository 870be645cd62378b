//! Servos that lag and cannot stop dead.

use std::collections::VecDeque;

use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Cause, Status};
use standoff::math::Vec3;
use standoff::shape::Convex;
use standoff_host::bake::blueprint::Blueprint;
use standoff_tests::guard::oracle::least_gap;
use standoff_tests::guard::robots::{
    Build, MARGIN, arm, at, ball, gantry, guard, random_position, random_start, table,
};
use standoff_tests::guard::seeds;

const PERIOD: f32 = 0.005;

fn braking(robot: Blueprint) -> Blueprint {
    robot.with_joints(|joint| joint.acceleration = 4.0 * joint.velocity)
}

#[test]
fn acceleration_is_kept_and_a_stop_at_any_tick_keeps_the_margin() {
    let mut travelled = 0.0;
    for seed in seeds(20) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (robot, start) = random_start(random);
        let robot = braking(robot);
        let (mut guard, mut command) = (guard(&robot, &start), start.clone());
        let (mut last, mut before) = (start.clone(), start);
        for tick in 0..900 {
            if tick % 150 == 0 {
                command = random_position(random, &robot, 1.1);
            }
            let step = match tick % 300 {
                200..230 => guard.stop(PERIOD),
                230..260 => guard.step(&[], PERIOD),
                _ => guard.step(&command, PERIOD),
            };
            let (position, place) = (step.position().to_vec(), format!("seed {seed}, tick {tick}: {step:?}"));
            for (index, joint) in robot.joints.iter().enumerate() {
                let (change, earlier) = (position[index] - last[index], last[index] - before[index]);
                assert!((change - earlier).abs() <= joint.acceleration * PERIOD * PERIOD + 2e-6, "{place}");
                assert!(
                    change.abs() <= joint.velocity * PERIOD && (joint.lower..=joint.upper).contains(&position[index]),
                    "{place}"
                );
                travelled += change.abs();
            }
            let gap = least_gap(&robot, &position, 0.01);
            assert!(
                gap >= f64::from(MARGIN) && (gap == 0.01 || f64::from(step.clearance()) <= gap),
                "{gap} at {place}"
            );
            assert!(tick % 300 != 259 || step.status() == Status::Held, "{place}");
            before = std::mem::replace(&mut last, position);
        }
    }
    assert!(travelled > 150.0, "{travelled}");
}

#[test]
fn a_smooth_command_passes_and_a_jump_is_reached_without_overshoot() {
    let mut guard = guard(&braking(arm()), &[0.0; 4]);
    for tick in 1..=400 {
        let command = [1.0 - (tick as f32 * PERIOD * std::f32::consts::PI).cos(), 0.0, 0.0, 0.0].map(|x| 0.5 * x);
        assert_eq!(guard.step(&command, PERIOD).status(), Status::Free, "tick {tick}");
    }
    let goal = [1.0, -0.5, 0.0, 0.0];
    assert_eq!(guard.step(&goal, PERIOD).blocked_by(), Some(Cause::AccelerationLimit(0)));
    let farthest = (0..130).map(|_| guard.step(&goal, PERIOD).position()[0]).fold(0.0, f32::max);
    assert!(farthest < 1.001 && guard.position() == goal, "{farthest}, then {:?}", guard.position());
}

/// The least gap of an arm whose joints follow up to 6 ticks late, each by its own delay, and how far it went.
fn lagging_run(robot: &Blueprint, start: &[f32], seed: u64) -> (f64, f32) {
    let (random, mut guard) = (&mut SmallRng::seed_from_u64(seed), guard(robot, start));
    let (mut sent, mut command) = (VecDeque::from(vec![start.to_vec(); 7]), start.to_vec());
    let (mut least, mut travelled) = (1.0f64, 0.0);
    for tick in 0..600 {
        if tick % 150 == 0 {
            command = random_position(random, robot, 1.0);
        }
        let truth: Vec<_> = (0..start.len()).map(|joint| sent[joint % 2 * 6][joint]).collect();
        least = least.min(least_gap(robot, &truth, 0.01));
        let noise = robot.joints.iter().map(|joint| joint.resolution * random.random_range(-0.5..=0.5));
        let measured: Vec<_> = truth.iter().zip(noise).map(|(truth, noise)| truth + noise).collect();
        let step = if robot.lag > 0.0 {
            guard.step_measured(&command, &measured, PERIOD)
        } else {
            guard.step(&command, PERIOD)
        };
        travelled += step.position().iter().zip(&sent[0]).map(|(a, b)| (a - b).abs()).sum::<f32>();
        sent.pop_back();
        sent.push_front(step.position().to_vec());
    }
    (least, travelled)
}

#[test]
fn a_lagging_arm_keeps_the_margin_only_if_the_guard_knows_of_the_lag() {
    let (mut naive_faults, mut travels) = (0, [0.0; 2]);
    for seed in seeds(16) {
        let (robot, start) = random_start(&mut SmallRng::seed_from_u64(seed));
        let aware = Blueprint { lag: 0.03, ..robot.clone() }.with_joints(|joint| joint.resolution = 0.0005);
        let ((naive, naive_travel), (least, travel)) =
            (lagging_run(&robot, &start, seed), lagging_run(&aware, &start, seed));
        assert!(least >= f64::from(MARGIN), "seed {seed}: {least}");
        naive_faults += usize::from(naive < f64::from(MARGIN));
        travels = [travels[0] + naive_travel, travels[1] + travel];
    }
    assert!(naive_faults > 3 && travels[1] > 0.6 * travels[0], "{naive_faults} faults, {travels:?}");
}

#[test]
fn a_tracking_error_past_its_bound_is_a_named_fault() {
    let mut guard = guard(&Blueprint { lag: 0.02, ..arm() }.with_joints(|joint| joint.tracking = 0.05), &[0.0; 4]);
    // The third joint is jammed.
    let causes: Vec<_> =
        (0..30).map(|_| guard.step_measured(&[0.0, 0.0, -1.0, 0.0], &[0.0; 4], PERIOD).blocked_by()).collect();
    assert_eq!((causes[0], causes[29]), (Some(Cause::VelocityLimit(2)), Some(Cause::Tracking(2))));
    assert!(Cause::Tracking(2).is_fault() && guard.position()[2] > -0.2, "{:?}", guard.position());
}

#[test]
fn a_sagging_arm_is_kept_off_the_table_and_can_leave_it() {
    let mut robot = Blueprint { lag: 0.02, ..gantry(MARGIN, 0.01) }.with_joints(|joint| joint.velocity = 0.5);
    robot.obstacle("table", table());
    let mut guard = guard(&robot, &[0.0, 0.1]);
    let mut run = |goal: f32, sag: f32| {
        let heights = (0..2_000).map(|_| {
            let measured = [0.0, guard.position()[1] - sag];
            guard.step_measured(&[0.0, goal], &measured, PERIOD).position()[1] - sag
        });
        heights.fold((1.0f32, 0.0), |(lowest, _), height| (lowest.min(height), height))
    };
    let (lowest, rested) = run(0.0, 0.003);
    assert!(lowest >= 0.01 + MARGIN && rested < 0.018, "{lowest}, {rested}");
    // A load presses it into the margin. It must not follow its own reading down.
    assert!(run(0.0, 0.007).0 >= rested - 0.004 - 2e-4);
    assert_eq!(run(0.1, 0.007).1, 0.1 - 0.007);
}

#[test]
fn noisy_readings_do_not_walk_the_arm_into_the_table() {
    for (gap, noise, lag) in [(0.05, 0.002, 0.0), (0.003, 0.0003, 0.0), (0.003, 0.0003, 0.03), (0.05, 0.002, 0.03)] {
        let mut robot = Blueprint { lag, ..gantry(MARGIN, 0.01) }.with_joints(|joint| joint.velocity = 0.5);
        robot.joints[1].resolution = if gap < MARGIN { noise } else { 0.0 };
        robot.obstacle("table", table());
        let (mut guard, random) = (guard(&robot, &[0.0, 0.01 + gap]), &mut SmallRng::seed_from_u64(2));
        let mut step = |goal: f32| {
            let measured = [0.0, guard.position()[1] + noise * random.random_range(-1..=1) as f32];
            guard.step_measured(&[0.0, goal], &measured, PERIOD).position()[1]
        };
        let lowest = (0..20_000).map(|_| step(-1.0)).fold(1.0, f32::min) - 0.01;
        assert!(lowest >= MARGIN.min(gap - 1e-4), "{lowest} from {gap}, with noise {noise} and lag {lag}");
        assert!((0..500).any(|_| step(0.1) == 0.1), "from {gap}, with noise {noise} and lag {lag}");
    }
}

#[test]
fn a_crowd_of_pieces_inside_the_margin_can_leave_it() {
    for (count, gap, sag) in [(42, 0.007, 0.004), (70, 0.003, 0.0)] {
        let mut robot = gantry(MARGIN, 0.0).with_joints(|joint| joint.velocity = 0.5);
        robot.parts[1].pieces = (0..count).map(|index| ball(at(0.0, 0.02 * index as f32, 0.0), 0.01)).collect();
        robot.obstacle("table", table());
        let mut guard = guard(&robot, &[0.0, 0.01 + gap]);
        guard.set_budget(30_000);
        let ticks = (0..3_000).position(|_| {
            let measured = [0.0, guard.position()[1] - sag];
            guard.step_measured(&[0.0, 0.1], &measured, PERIOD).status() == Status::Free
        });
        assert!(ticks.is_some(), "{count} pieces stay at {:?}", guard.position());
    }
}

#[test]
fn an_obstacle_that_appears_within_the_stopping_distance_can_be_left() {
    let mut guard = guard(&braking(gantry(MARGIN, 0.01).with_joints(|joint| joint.velocity = 1.0)), &[0.0; 2]);
    (0..100).for_each(|_| assert_eq!(guard.step(&[2.0, 0.0], PERIOD).status(), Status::Limited));
    let face = guard.position()[0] + 0.1;
    guard.add_obstacle(Convex::cuboid(Vec3::splat(1.0)), &at(face + 0.5, 0.0, 0.0)).unwrap();
    let farthest = (0..1_000).map(|_| guard.step(&[2.0, 0.0], PERIOD).position()[0]).fold(0.0, f32::max);
    assert!((face..face + 0.026).contains(&farthest), "{farthest} for a face at {face}");
    assert!((0..1_000).any(|_| guard.step(&[0.0; 2], PERIOD).status() == Status::Free));
}
