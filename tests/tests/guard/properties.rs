//! Random robots under hostile commands.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Cause, Status};

use standoff_tests::guard::oracle::least_gap;
use standoff_tests::guard::robots::{MARGIN, guard, random_position, random_start};
use standoff_tests::guard::seeds;

/// Metres beyond which the oracle does not look.
const WITHIN: f64 = 0.03;

#[test]
fn every_pose_of_every_box_keeps_the_margin_and_the_limits() {
    let (mut blocked, mut loose) = (0, 0);
    for seed in seeds(40) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (robot, mut last) = random_start(random);
        let (mut guard, mut command) = (guard(&robot, &last), last.clone());
        let (period, dwell) = ([0.004, 0.02, 0.1, 1.0][seed as usize % 4], [1, 25, 60][seed as usize % 3]);
        for tick in 0..240 {
            if tick % dwell == 0 {
                command = random_position(random, &robot, 1.1);
            }
            let step = guard.step(&command, period);
            let (position, place) = (step.position().to_vec(), format!("seed {seed}, tick {tick}: {step:?}"));
            for ((joint, &now), &before) in robot.joints.iter().zip(&position).zip(&last) {
                let most = f64::from(joint.velocity) * f64::from(period);
                assert!(
                    (joint.lower..=joint.upper).contains(&now) && (f64::from(now) - f64::from(before)).abs() <= most,
                    "{place}"
                );
            }
            assert_eq!(step.status() == Status::Free, position == command, "{place}");
            assert!(step.status() != Status::Held || position == last, "{place}");
            if position == last {
                continue;
            }
            let gap = least_gap(&robot, &position, WITHIN);
            assert!(
                step.clearance() >= MARGIN && (gap == WITHIN || f64::from(step.clearance()) <= gap),
                "{gap} at {place}"
            );
            if matches!(step.blocked_by(), Some(Cause::Pair(..))) && gap < WITHIN {
                (blocked, loose) = (blocked + 1, loose + usize::from(f64::from(step.clearance()) < gap - 0.0005));
            }
            for is_corner in [true, true, false] {
                let mut share = || if is_corner { f32::from(random.random::<bool>()) } else { random.random() };
                let pose: Vec<_> = last.iter().zip(&position).map(|(a, b)| a + (b - a) * share()).collect();
                let margin = f64::from(MARGIN);
                assert_eq!(least_gap(&robot, &pose, margin), margin, "{pose:?} at {place}");
            }
            last = position;
        }
    }
    // Only a tick whose budget ran out may report a loose clearance.
    assert!(blocked > 1_000 && loose * 50 < blocked, "{loose} loose of {blocked} blocked");
}

#[test]
fn it_can_always_go_back_the_way_it_came() {
    for seed in seeds(40) {
        let random = &mut SmallRng::seed_from_u64(1_000 + seed);
        let (robot, start) = random_start(random);
        let (mut guard, mut way) = (guard(&robot, &start), vec![start]);
        for _ in 0..3 {
            let command = random_position(random, &robot, 1.0);
            way.extend((0..200).map(|_| guard.step(&command, 0.005).position().to_vec()));
        }
        for pose in way.iter().rev() {
            for _ in 0..20 {
                if guard.step(pose, 0.005).status() == Status::Free {
                    break;
                }
            }
        }
        assert_eq!(guard.position(), way[0], "seed {seed}");
    }
}

#[test]
fn slow_commands_well_outside_the_margin_pass_bit_for_bit() {
    let mut passed = 0;
    for seed in seeds(30) {
        let random = &mut SmallRng::seed_from_u64(2_000 + seed);
        let (robot, start) = random_start(random);
        let (mut guard, goal) = (guard(&robot, &start), random_position(random, &robot, 1.0));
        let line = (1..=2_000)
            .map(|tick| start.iter().zip(&goal).map(|(a, b)| a + (b - a) * tick as f32 / 2_001.0).collect::<Vec<_>>());
        let clear = f64::from(MARGIN) + 0.004;
        for command in line.take_while(|command| least_gap(&robot, command, clear) >= clear) {
            let step = guard.step(&command, 0.002);
            assert_eq!((step.status(), step.position()), (Status::Free, &command[..]), "seed {seed}: {step:?}");
            passed += 1;
        }
    }
    assert!(passed > 10_000, "{passed}");
}
