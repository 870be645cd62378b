//! A way out, no motion of its own, and free is free.

use glam::DVec3;
use standoff_host::bake::blueprint::Blueprint;
use standoff_tests::guard::robots::{Build, MARGIN};

use super::rigs::{Loop, TOLERANCE, hub, over_a_table, slider, table_under};

/// Sends a ball 0.1 m up from a table that is put where it already is before every tick.
fn rise_from_a_tracked_table(robot: Blueprint, gap: f32, rate: f32, seconds: f32, error: Option<[f32; 1]>) -> Loop<1> {
    let mut run = Loop::new(&over_a_table(robot, gap), [0.0], rate);
    let table = run.guard.model().part("table").unwrap();
    for _ in 0..run.ticks(seconds) {
        run.guard.move_obstacle(table, &table_under(gap).pose).unwrap();
        run.tick([0.1], error);
    }
    run
}

#[test]
fn a_tracked_obstacle_lets_a_sagging_arm_leave() {
    for (gap, sag, rate) in [(0.007, 0.003, 200.0), (0.007, 0.012, 30.0), (0.002, 0.001, 1_000.0)] {
        let run = rise_from_a_tracked_table(slider(MARGIN, DVec3::Z), gap, rate, 0.3, Some([-sag]));
        assert_eq!(run.position(), [0.1], "from {gap}, with a sag of {sag}");
    }
}

#[test]
fn a_tracked_obstacle_does_not_slow_backing_out() {
    for (gap, lag, rate) in [(0.002, 0.03, 1_000.0), (-0.005, 0.01, 500.0), (0.019, 0.05, 100.0)] {
        // These limits allow 0.2 s.
        let robot = Blueprint { lag, ..slider(0.02, DVec3::Z) }.with_joints(|joint| joint.acceleration = 10.0);
        let run = rise_from_a_tracked_table(robot, gap, rate, 0.5, None);
        assert!(run.range(0).0 >= -TOLERANCE, "it dips to {} from {gap}", run.range(0).0);
        assert_eq!(run.position(), [0.1], "from {gap}, with a lag of {lag}");
    }
}

/// Ramps the tilt at 100 Hz and at other rates, and then keeps the command for 3 s.
fn tilted(robot: &Blueprint, from: f32, to: f32, seconds: f32) -> [Loop<2>; 3] {
    [100.0, 30.0, 1_000.0].map(|rate| {
        let mut run = Loop::new(robot, [0.0, from], rate);
        run.ramp([0.0, from], [0.0, to], seconds, None);
        run.hold([0.0, to], 3.0, None);
        run
    })
}

/// Always outside its margin, but never by more than 1.1 mm.
fn close_hub() -> Blueprint {
    hub(0.02, 0.0056, 0.0005, 0.2)
}

#[test]
fn a_steady_command_brings_the_arm_to_rest() {
    for run in tilted(&close_hub(), 0.0, 1.0, 3.0) {
        let last_second = &run.outputs[run.outputs.len() - run.ticks(1.0)..];
        assert_eq!(last_second.iter().find(|&&output| output != [0.0, 1.0]), None);
    }
}

#[test]
fn a_joint_never_runs_away_from_its_command() {
    for (from, to) in [(0.3f32, 0.35), (-0.8, -0.9), (0.6, 0.5)] {
        for run in tilted(&close_hub(), from, to, 1.0) {
            let (least, most) = run.range(1);
            assert!(least > from.min(to) - 1e-3 && most < from.max(to) + 1e-3, "{least} to {most} for {from} to {to}");
            assert_eq!(run.position(), [0.0, to]);
        }
    }
}

#[test]
fn a_built_in_gap_over_the_margin_pins_no_joint() {
    for (gap, swing) in [(0.0054, 0.0016), (0.0054, 0.0), (0.007, -0.0016)] {
        for run in tilted(&hub(0.01, gap, swing, 0.05), 0.0, 1.3, 3.0) {
            assert_eq!(run.position(), [0.0, 1.3], "with a gap of {gap} and a swing of {swing}");
        }
    }
}
