//! A search that chooses its planes and its stops so as to walk an arm with stuck joints inward.

use standoff_tests::guard::robots::{Build, MARGIN, along, at, block, gantry};
use standoff_tests::guard::{Blueprint, encode};

use super::hostile::moving;
use super::*;

const PERIOD: f32 = 0.01;
/// The joint that lifts is stuck here, which puts the bar 3 mm over the table.
const STUCK_AT: f32 = -0.007;

/// A level bar that overhangs a table, on two slides and a joint that tilts it over the edge. Many planes fit it equally,
/// and some lose much more to a tilt than others.
fn overhanging_bar() -> Blueprint {
    let mut robot = Blueprint::empty(MARGIN);
    let lift = robot.limb(0, at(0.0, 0.0, 0.02), true, 0.3, vec![]);
    let lower = robot.limb(lift, at(0.0, 0.0, 0.0), true, 0.3, vec![]);
    robot.limb(lower, along(DVec3::Y, DVec3::ZERO), false, 1.0, vec![block(at(0.05, 0.0, 0.0), [0.3, 0.02, 0.02])]);
    robot.obstacle("table", block(at(-0.5, 0.0, -0.05), [1.0, 1.0, 0.1]));
    robot.with_joints(|joint| joint.acceleration = 100.0)
}

#[test]
fn replacing_a_stop_gives_back_no_more_than_it_cost() {
    let (mut guard, random) =
        (guard_at(encode(&overhanging_bar()).unwrap(), &[0.0; 3]), &mut SmallRng::seed_from_u64(0));
    let _ = guard.step_measured(&[0.0, -1e-5, 0.0], &[STUCK_AT, 0.0, 0.0], PERIOD);
    let (Guard { mut prover, key, .. }, mut accepted) = (guard, 0);
    for tick in 0..400 {
        let budget = &mut Budget::ample();
        // A reading that creeps lets the measured box be found anew on every tick.
        let lift = STUCK_AT - 5e-8 * tick as f32;
        prover.begin(&key, PERIOD, Some(&[lift, prover.output()[1], 0.0]), budget).unwrap();
        // A slow tilt with a long stop. Then that stop is dropped, and the two slides seem to cancel.
        let (velocities, hold) = if tick % 2 == 0 { ([0.0, 0.0, 0.001], 4.0) } else { ([0.004, -0.004, 0.0], 0.0) };
        let is_accepted = |_| {
            let Tables { joints, courses, close, cache, .. } = &mut prover.tables;
            let moves: Vec<_> = (0..3).map(|it| moving(&joints[it], courses.get(it), velocities[it], PERIOD)).collect();
            let hint = &mut cache.gaps[close[0].cached as usize].hint;
            (*hint, close[0].stage, close[0].is_bounded) = (random_hint(random), NEW, 0);
            prover.propose(|index, _| Some(moves[index]), hold, budget).unwrap();
            prover.accept(budget).is_ok()
        };
        accepted += usize::from((0..40).any(is_accepted));
        prover.end(&key);
    }
    let sunk = -prover.output()[1];
    assert!(accepted > 3 && (0.000_05..0.000_2).contains(&sunk), "{sunk} m in {accepted} steps");
}

#[test]
fn a_stop_is_paid_for_once_it_is_followed() {
    let (mut required, gap) = (Required::new(MARGIN, 1), Witnessed(0.002));
    required.move_mark(gap, [f32::MIN, 0.0], 0);
    required.find_pose(View::Measured, gap);
    required.reach(View::Measured, gap.0, [0.75 * ALLOWANCE, 0.25 * ALLOWANCE], Some(gap), 0);
    let left = |required: &Required| required.unpaid(gap.0 - ALLOWANCE, 0) / ALLOWANCE;
    assert!((left(&required) - 0.75).abs() < 0.001, "{}", left(&required));
    required.follow_stop();
    assert!((left(&required) - 0.25).abs() < 0.001, "{}", left(&required));
}

/// Under a jerk limit, a stop can run out and turn back.
#[test]
fn the_box_of_a_stop_holds_its_turning_point() {
    let robot = gantry(MARGIN, 0.01).with_joints(|joint| (joint.acceleration, joint.jerk) = (10.0, 100.0));
    let Guard { mut prover, key, .. } = guard_at(encode(&robot).unwrap(), &[0.0; 2]);
    let (budget, mut passed) = (&mut Budget::ample(), vec![]);
    let mut proven = ([0.0; 2], 0.0);
    for tick in 0..500 {
        prover.begin(&key, PERIOD, None, budget).unwrap();
        if let Some(velocity) = [0.002, 0.001_8].get(tick) {
            let Tables { joints, courses, .. } = &prover.tables;
            let step = moving(&joints[0], courses.first(), *velocity, PERIOD);
            prover.propose(|index, joint| Some(if index == 0 { step } else { joint.brake }), 4.0, budget).unwrap();
            let Tables { joints, courses, .. } = &prover.tables;
            proven = (joints[0].range_of(Span::NextStop, courses.first()), joints[0].position());
            prover.accept(budget).unwrap();
        }
        prover.end(&key);
        passed.push(prover.output()[0] - proven.1);
    }
    let farthest = passed[1..].iter().fold(0.0, |most, &x| max(most, x));
    assert!(
        farthest > 1.5 * passed[499] && passed[1..].iter().all(|&x| contains(proven.0, x)),
        "{proven:?}, {farthest}, {}",
        passed[499]
    );
}

/// A plane's gap and its certificate are rounded differently, which must not read as a step that closes the gap.
#[test]
fn a_reading_with_no_allowance_left_may_still_take_the_shortest_step_that_only_opens_its_gap() {
    let random = &mut SmallRng::seed_from_u64(0);
    for _ in 0..50 {
        let mut robot = Blueprint::empty(MARGIN);
        let (reach, sag) = (random.random_range(0.1..0.8), random.random_range(0.000_5..0.002));
        robot.limb(0, at(0.0, 0.0, 0.022), true, 0.3, vec![block(at(reach, 0.0, 0.0), [0.3, 0.02, 0.04])]);
        robot.obstacle("table", block(at(0.0, 0.0, -0.05), [2.0, 2.0, 0.1]));
        let mut guard = guard_at(encode(&robot).unwrap(), &[0.0]);
        let _ = guard.step_measured(&[1e-6], &[-0.000_1], PERIOD);
        let (Guard { mut prover, key, .. }, budget) = (guard, &mut Budget::ample());
        prover.tables.close[0].required.reach(View::Measured, -1.0, [0.0; 2], Some(Witnessed(0.001_9)), 0);
        prover.begin(&key, PERIOD, Some(&[-sag]), budget).unwrap();
        prover.propose(|_, joint| Some(Move::to(joint.position() + 1e-9)), 0.0, budget).unwrap();
        let slack = prover.prove(0, budget).unwrap();
        assert!(
            prover.close_pairs()[0].required.is_sunk() && (0.0..1e-8).contains(&slack.at_pose),
            "{}",
            slack.at_pose
        );
    }
}
