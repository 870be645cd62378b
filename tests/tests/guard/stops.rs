//! Stops along the path, jerk limits, and the guard that only slows.

use rand::{SeedableRng, rngs::SmallRng};
use standoff::guard::{Cause, Status};
use standoff_host::bake::blueprint::Blueprint;
use standoff_tests::guard::oracle::least_gap;
use standoff_tests::guard::robots::{Build, MARGIN, arm, at, ball, guard, random_position, random_start};
use standoff_tests::guard::seeds;

fn smooth(robot: Blueprint, ramps_a_second: f32) -> Blueprint {
    robot.with_joints(|joint| {
        (joint.acceleration, joint.jerk) = (4.0 * joint.velocity, 4.0 * ramps_a_second * joint.velocity)
    })
}

/// The greatest share of its limit that any joint's difference of this order takes.
fn worst_share(robot: &Blueprint, outputs: &[Vec<f32>], order: usize, period: f32) -> f64 {
    let shares = robot.joints.iter().enumerate().map(|(index, joint)| {
        let mut values: Vec<_> = outputs.iter().map(|output| f64::from(output[index])).collect();
        for _ in 0..order {
            values = values.windows(2).map(|pair| (pair[1] - pair[0]) / f64::from(period)).collect();
        }
        let limit = [joint.velocity, joint.acceleration, joint.jerk][order - 1];
        values.iter().fold(0.0, |most: f64, value| most.max(value.abs())) / f64::from(limit)
    });
    shares.fold(0.0, f64::max)
}

#[test]
fn the_rounded_outputs_keep_every_limit_and_the_margin() {
    let mut most = [0.0f64; 3];
    for seed in seeds(12) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let ((robot, start), (period, ramps)) =
            (random_start(random), [(0.001, 500.0), (0.004, 20.0), (0.02, 200.0)][seed as usize % 3]);
        let (robot, dwell) = (smooth(robot, ramps), (0.7 / period) as usize);
        let (mut guard, mut command, mut outputs) = (guard(&robot, &start), start.clone(), vec![start; 3]);
        for tick in 0..5 * dwell {
            if tick % dwell == 0 {
                command = random_position(random, &robot, 1.1);
            }
            let step = if tick / (dwell / 8) % 13 == 12 { guard.stop(period) } else { guard.step(&command, period) };
            let is_within = robot.joints.iter().zip(step.position()).all(|(it, x)| (it.lower..=it.upper).contains(x));
            assert!(is_within && step.blocked_by() != Some(Cause::Internal), "seed {seed}, tick {tick}: {step:?}");
            assert!(least_gap(&robot, step.position(), 0.01) >= f64::from(MARGIN), "seed {seed}, tick {tick}");
            outputs.push(step.position().to_vec());
        }
        let shares = [1, 2, 3].map(|order| worst_share(&robot, &outputs, order, period));
        assert!(shares.iter().all(|&share| share <= 1.0), "seed {seed}: {shares:?}");
        most = [0, 1, 2].map(|order| most[order].max(shares[order]));
    }
    assert!(most.iter().all(|&share| share > 0.9), "{most:?}");
}

#[test]
fn under_a_jerk_limit_a_jump_is_reached_and_a_smooth_command_passes() {
    for (period, ramps) in [(0.001, 500.0), (0.001, 100.0), (0.01, 10.0), (0.03, 500.0)] {
        let (mut guard, ticks) = (guard(&smooth(arm(), ramps), &[0.0; 4]), (1.0 / period) as usize);
        // The second goal is a position limit.
        for goal in [[1.0, -0.5, 0.3, 0.0], [1.0, -0.5, 0.3, -2.0]] {
            let farthest = (0..4 * ticks).map(|_| guard.step(&goal, period).position()[0]).fold(0.0, f32::max);
            assert!(
                farthest < 1.0005 && guard.position() == goal,
                "{period}, {ramps}: {farthest}, {:?}",
                guard.position()
            );
        }
        for tick in 0..2 * ticks {
            let share = tick as f64 / (2 * ticks) as f64;
            let turn = (1.0 - share.powi(3) * (10.0 - 15.0 * share + 6.0 * share * share)) as f32;
            assert_eq!(
                guard.step(&[turn, -0.5, 0.3, -2.0], period).status(),
                Status::Free,
                "{period}, {ramps}: tick {tick}"
            );
        }
    }
    let mut guard = guard(&smooth(arm(), 100.0), &[0.0; 4]);
    assert_eq!(guard.step(&[1.0, 0.0, 0.0, 0.0], 0.001).blocked_by(), Some(Cause::JerkLimit(0)));
}

#[test]
fn only_the_first_tick_may_have_no_period() {
    let mut guard = guard(&smooth(arm(), 500.0), &[0.0; 4]);
    assert_eq!(guard.step(&[0.0; 4], 0.0).status(), Status::Free);
    let step = guard.step(&[0.0, -0.1, 0.0, 0.0], 0.0);
    assert_eq!((step.status(), step.blocked_by()), (Status::Held, Some(Cause::VelocityLimit(1))));
    assert_eq!(guard.step(&[0.0, -0.1, 0.0, 0.0], 0.001).status(), Status::Limited);
    assert_eq!(guard.step(&[0.0, -0.1, 0.0, 0.0], 0.0).blocked_by(), Some(Cause::BadPeriod));
}

/// The hand keeps its height  while the shoulder and the elbow work against each other.
#[test]
fn opposed_joints_cost_no_room() {
    let (mut robot, period) = (arm().with_joints(|joint| joint.acceleration = 8.0), 0.001);
    robot.bodies[0].origin.translation.z = 0.1 + 0.02 + 0.015;
    robot.parts[3].pieces[0] = ball(at(0.0, 0.0, 0.0), 0.02);
    let pose = |shoulder: f64| {
        let forearm = (0.1 / 0.3 - shoulder.sin()).asin();
        [0.0, shoulder, forearm - shoulder, -forearm].map(|angle| angle as f32)
    };
    let mut guard = guard(&robot, &pose(-0.3));
    assert!((0.014..0.016).contains(&least_gap(&robot, guard.position(), 0.1)));
    for tick in 0..=1_300 {
        let share = f64::from(tick) / 1_300.0;
        let command = pose(-0.3 + 0.5 * share.powi(3) * (10.0 - 15.0 * share + 6.0 * share * share));
        assert_eq!(guard.step(&command, period).blocked_by(), None, "tick {tick}");
    }
}

#[test]
fn a_guard_that_only_slows_stays_on_the_straight_way() {
    let (mut blocked, mut arrived) = (0, 0);
    for seed in seeds(40) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (robot, start) = random_start(random);
        let robot = Blueprint { only_slows: true, ..if seed % 2 == 0 { robot } else { smooth(robot, f32::INFINITY) } };
        let (mut guard, command) = (guard(&robot, &start), random_position(random, &robot, 1.05));
        let way: Vec<_> = command.iter().zip(&start).map(|(to, from)| to - from).collect();
        for tick in 0..400 {
            let made: Vec<_> =
                guard.step(&command, 0.01).position().iter().zip(&start).map(|(at, from)| at - from).collect();
            let dot = |a: &[f32]| a.iter().zip(&way).map(|(a, b)| a * b).sum::<f32>();
            let off = made.iter().zip(&way).map(|(own, whole)| (own - whole * dot(&made) / dot(&way)).abs());
            assert!(off.fold(0.0, f32::max) < 1e-3, "seed {seed}, tick {tick}: {made:?} of {way:?}");
        }
        let (gap, cause) = (least_gap(&robot, guard.position(), 0.1), guard.step(&command, 0.01).blocked_by());
        assert!(gap >= f64::from(MARGIN), "seed {seed}: {gap}");
        match cause {
            Some(Cause::Pair(..)) => assert!(gap < f64::from(MARGIN) + 0.001, "seed {seed}: it stops {gap} away"),
            _ => assert!(matches!(cause, None | Some(Cause::PositionLimit(_))), "seed {seed}: {cause:?}"),
        }
        (blocked, arrived) = (blocked + usize::from(gap < 0.006), arrived + usize::from(cause.is_none()));
    }
    assert!(blocked > 5 && arrived > 5, "{blocked}, {arrived}");
}
