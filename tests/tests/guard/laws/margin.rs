//! What lowers a required gap does so only for those pieces, and only while it must.

use glam::DVec3;
use standoff::math::Vec3;
use standoff_host::bake::blueprint::{Blueprint, Rest};
use standoff_tests::guard::robots::{MARGIN, at};

use super::rigs::{Loop, RADIUS, RESTING_GAP, TOLERANCE, carriage, over_a_table, slider, table_under};

const WIDE_MARGIN: f32 = 0.02;
/// How far the rest pose's zone reaches along each joint.
const ZONE: f32 = 0.1;

#[track_caller]
fn assert_rests_at_the_margin(gap: f32, case: &str) {
    assert!((WIDE_MARGIN..=WIDE_MARGIN + RESTING_GAP).contains(&gap), "a gap of {gap} {case}");
}

#[test]
fn the_margin_returns_after_backing_out() {
    for (lag, rate, start) in [(0.05, 30.0, 0.001), (0.0, 100.0, 0.001), (0.1, 200.0, -0.005), (0.02, 1_000.0, 0.019)] {
        let robot = over_a_table(Blueprint { lag, ..slider(WIDE_MARGIN, DVec3::Z) }, 0.0);
        let (mut run, case) = (Loop::new(&robot, [start], rate), format!("with a lag of {lag} at {rate} Hz"));
        run.hold([start + 0.001], 0.17, None);
        assert_eq!(run.hold([0.025], 2.0, None), [0.025], "{case}");
        run.outputs = vec![run.position()];
        run.hold([-0.1], 1.0, None);
        assert_rests_at_the_margin(run.range(0).0, &case);
    }
}

/// A ball whose rest pose is `gap` over a table.
fn parkable(gap: f32) -> Blueprint {
    let mut robot = over_a_table(carriage(WIDE_MARGIN), gap);
    robot.rests.push(Rest { name: "parked".into(), pose: vec![0.0; 2], within: vec![ZONE; 2], pairs: vec![[1, 2]] });
    robot
}

#[test]
fn a_rest_pose_excuses_nothing_outside_its_zone() {
    for (turn, rate) in [(0.095, 50.0), (0.0999, 50.0), (0.08, 50.0), (0.09, 100.0), (0.099, 1_000.0)] {
        let mut run = Loop::new(&parkable(0.0), [0.0, 0.04], rate);
        run.ramp([0.0, 0.04], [turn, 0.04], 0.08, None);
        run.hold([turn, 0.04], 0.02, None);
        run.ramp([turn + 0.035, 0.0], [0.19, 0.0], 0.04, None);
        let ([x, z], case) = (run.hold([0.19, 0.0], 1.0, None), format!("after a turn at {turn}, at {rate} Hz"));
        let outside = run.outputs.iter().filter(|[x, _]| *x > ZONE + TOLERANCE);
        let lowest = outside.map(|[_, z]| *z).fold(1.0, f32::min);
        assert!(lowest >= WIDE_MARGIN && x > 0.189, "down to {lowest}, and on to {x}, {case}");
        assert_rests_at_the_margin(z, &case);
    }
}

#[test]
fn a_rest_pose_follows_a_moved_obstacle() {
    for (baked, moved) in [(0.0, 0.03), (-0.005, 0.025), (0.01, 0.05), (0.0, 0.01), (0.03, 0.005)] {
        let mut run = Loop::new(&parkable(baked), [0.0, 0.04], 100.0);
        let table = run.guard.model().part("table").unwrap();
        run.guard.move_obstacle(table, &table_under(moved).pose).unwrap();
        run.hold([0.0, -0.09], 1.0, None);
        let gap = moved + run.range(1).0;
        if moved > WIDE_MARGIN {
            assert_rests_at_the_margin(gap, &format!("with the table moved from {baked} to {moved}"));
        } else {
            assert!((moved - TOLERANCE..=moved + RESTING_GAP).contains(&gap), "{gap} for {moved} at the rest pose");
        }
    }
}

#[test]
fn an_overlap_at_one_wall_excuses_no_other() {
    for (height, through) in [(0.004, 0.05), (0.001, 0.01), (0.03, 0.05), (-0.002, 0.2)] {
        let keep_in = Some((at(0.0, 0.0, 0.5 - RADIUS), Vec3::splat(1.0)));
        let x = 0.5 - RADIUS + through;
        let mut run = Loop::new(&Blueprint { keep_in, ..carriage(MARGIN) }, [x, height], 200.0);
        run.hold([x, -0.1], 1.0, None);
        assert_eq!(run.hold([0.4, 0.1], 1.0, None), [0.4, 0.1], "from a height of {height}");
        let (lowest, allowed) = (run.range(1).0, MARGIN.min(height - TOLERANCE));
        assert!(lowest >= allowed, "down to {lowest} from {height}");
    }
}

#[test]
fn a_jittering_obstacle_does_not_let_the_arm_creep_in() {
    for (jitter, lag) in [(0.0, 0.0), (2e-5, 0.0), (3e-4, 0.0), (3e-4, 0.02)] {
        let robot = over_a_table(Blueprint { lag, ..slider(MARGIN, DVec3::Z) }, 0.002);
        let mut run = Loop::new(&robot, [0.0], 200.0);
        let table = run.guard.model().part("table").unwrap();
        for tick in 0..1_000 {
            run.guard.move_obstacle(table, &table_under(0.002 - jitter * (tick % 2) as f32).pose).unwrap();
            run.tick([-0.1], None);
        }
        assert!(run.range(0).0 >= -TOLERANCE, "down to {} with a jitter of {jitter}", run.range(0).0);
    }
}

#[test]
fn a_margin_that_grows_lets_the_arm_no_closer() {
    let mut run = Loop::new(&over_a_table(slider(MARGIN, DVec3::Z), 0.0), [0.01], 100.0);
    let table = run.guard.model().part("table").unwrap();
    for step in 0..100 {
        run.guard.set_margin(table, WIDE_MARGIN + 1e-4 * step as f32).unwrap();
        run.tick([-0.1], None);
    }
    assert!(run.range(0).0 >= 0.01 - TOLERANCE, "down to {}", run.range(0).0);
}
