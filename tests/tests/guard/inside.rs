//! Starts inside the margin, and rest poses.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::Status;
use standoff_host::bake::blueprint::Rest;

use standoff_tests::guard::oracle::least_gap;
use standoff_tests::guard::robots::{Build, MARGIN, arm, gantry, guard, table};

/// The arm's pitch at which its true gap to the table is this.
fn pitched_to(gap: f64) -> [f32; 4] {
    let (robot, mut range) = (arm(), [0.0, 0.5]);
    for _ in 0..30 {
        let middle = 0.5 * (range[0] + range[1]);
        range[usize::from(least_gap(&robot, &[0.0, middle, 0.0, 0.0], 1.0) < gap)] = middle;
    }
    [0.0, range[0], 0.0, 0.0]
}

#[test]
fn pushing_takes_it_at_most_a_tenth_of_a_millimetre_deeper_and_it_can_back_out() {
    let robot = arm();
    for depth in [0.00499, 0.002, 0.0, -0.01] {
        let (start, random) = (pitched_to(depth), &mut SmallRng::seed_from_u64(3));
        let mut guard = guard(&robot, &start);
        let mut command = start;
        for tick in 0..30_000 {
            if tick % 50 == 0 {
                // Always into the table, and ever differently.
                command = [
                    random.random_range(-0.1..0.1),
                    start[1] + 0.1,
                    random.random_range(-0.05..0.1),
                    random.random_range(-0.2..0.2),
                ];
            }
            let step = guard.step(&command, 0.001);
            if tick % 20 == 0 {
                let gap = least_gap(&robot, step.position(), 0.05);
                assert!(gap >= depth - 1e-4 && f64::from(step.clearance()) <= gap, "{gap} from {depth}: {step:?}");
            }
        }
        guard.restart(&start).unwrap();
        assert!((0..200).any(|_| guard.step(&[0.0; 4], 0.001).status() == Status::Free), "from {depth}");
        // Once out, the whole margin holds again.
        (0..500).for_each(|_| assert!(guard.step(&start, 0.001).clearance() >= MARGIN));
    }
}

#[test]
fn the_required_gap_follows_the_gap_up() {
    let mut robot = gantry(MARGIN, 0.01);
    robot.obstacle("table", table());
    let mut guard = guard(&robot, &[0.0, 0.005]);
    for height in [0.006, 0.0105, 0.013] {
        (0..5).for_each(|_| assert_eq!(guard.step(&[0.0, height], 0.001).status(), Status::Free));
        let lowest = (0..1_000).map(|_| guard.step(&[0.0, 0.0], 0.001).position()[1]).fold(1.0, f32::min);
        assert!(lowest >= height - 1e-4, "{lowest} from {height}");
    }
}

#[test]
fn a_listed_pair_closes_to_its_rest_gap_only_near_the_rest_pose() {
    let mut robot = gantry(MARGIN, 0.01).with_joints(|joint| joint.velocity = 1.0);
    robot.obstacle("table", table());
    let parked = [0.3, 0.011];
    robot.rests.push(Rest { name: "parked".into(), pose: parked.into(), within: vec![0.05; 2], pairs: vec![[1, 2]] });
    let mut guard = guard(&robot, &parked);
    let mut settle = |command: [f32; 2]| (0..800).map(|_| guard.step(&command, 0.001).position()[1]).last().unwrap();
    assert_eq!(settle([0.3, 0.1]), 0.1);
    assert!(settle([0.0, 0.011]) >= 0.01 + MARGIN);
    assert_eq!(settle(parked), parked[1]);
    assert!(settle([0.3, 0.0]) >= parked[1] - 2e-4);
    assert_eq!(settle([0.3, 0.02]), 0.02);
    assert_eq!(settle([0.0, 0.02]), 0.02);
    assert!(settle([0.0, 0.0]) >= 0.01 + MARGIN);
}
