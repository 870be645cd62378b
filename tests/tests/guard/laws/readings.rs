//! Readings only restrict, and bad ones are forgotten.

use glam::DVec3;
use standoff::math::{Pose, Vec3};
use standoff::shape::Convex;
use standoff_host::bake::blueprint::Blueprint;
use standoff_tests::guard::robots::{Build, MARGIN, along, at, ball, block};

use super::rigs::{Loop, RADIUS, TOLERANCE, boom, over_a_table, slider};

#[test]
fn a_bad_reading_is_forgotten() {
    let bursts: [&[f32]; 5] = [&[0.06; 2], &[0.03, 0.03, -0.03, -0.03], &[-0.09], &[0.027; 30], &[0.5, -0.06, 0.04]];
    for (rate, lag) in [(200.0, 0.0), (30.0, 0.05), (1_000.0, 0.01)] {
        let mut robot = Blueprint { lag, ..slider(MARGIN, DVec3::X) }.with_joints(|joint| joint.tracking = 0.1);
        // 30 mm are free on each side.
        robot.obstacle("left", block(at(-0.1, 0.0, 0.0), [0.1, 0.2, 0.2]));
        robot.obstacle("right", block(at(0.1, 0.0, 0.0), [0.1, 0.2, 0.2]));
        for burst in bursts {
            let (mut run, case) = (Loop::new(&robot, [0.0], rate), format!("{burst:?} at {rate} Hz"));
            [&[0.0; 5], burst, &[0.0; 11]].concat().iter().for_each(|&error| run.tick([0.0], Some([error])));
            assert_eq!(run.range(0), (0.0, 0.0), "{case}");
            for goal in [0.015, -0.015] {
                assert_eq!(run.hold([goal], 2.5, Some([0.0])), [goal], "{case}");
            }
            for goal in [0.1, -0.1] {
                run.hold([goal], 0.5, Some([0.0]));
            }
            let (least, most) = run.range(0);
            assert!(least >= -0.025 && most <= 0.025, "{least} to {most} after {case}");
        }
    }
}

#[test]
fn a_crowd_of_contacts_excuses_no_other_pair() {
    for (tiles, sag) in [(12, 0.02), (12, 0.004), (30, 0.01), (100, 0.02)] {
        let mut robot = Blueprint::empty(MARGIN);
        robot.limb(0, Pose::IDENTITY, true, 1.4, vec![block(Pose::IDENTITY, [0.4, 0.3, 0.02])]);
        robot.limb(0, along(DVec3::X, DVec3::Y), true, 1.4, vec![ball(Pose::IDENTITY, RADIUS)]);
        // The ball would touch it at 100 mm.
        robot.obstacle("wall", block(at(0.17, 1.0, 0.0), [0.1, 0.2, 0.2]));
        for tile in 0..tiles {
            let [x, y] = [tile % 12, tile / 12].map(|index| 0.03 * index as f32);
            robot.obstacle(&format!("tile{tile}"), block(at(x - 0.18, y - 0.12, -0.026), [0.02; 3]));
        }
        let mut run = Loop::new(&robot.with_joints(|joint| joint.velocity = 1.0), [0.0; 2], 200.0);
        let error = Some([-sag, 0.0]);
        run.hold([0.0; 2], 0.02, error);
        run.ramp([0.0; 2], [0.0, 0.15], 0.25, error);
        run.hold([0.0, 0.15], 1.0, error);
        let farthest = run.range(1).1;
        assert!((0.09..=0.095).contains(&farthest), "{farthest} with a sag of {sag} onto {tiles} tiles");
    }
}

/// Metres from the level boom's ball to its table.
const HEIGHT: f32 = 0.015;

/// A ball that is `droop` radians lower than the outputs keeps the margin, yet goes out until its gap is 8 mm.
#[track_caller]
fn assert_extends_safely(run: &Loop<2>, droop: f32) {
    for &[pitch, reach] in &run.outputs {
        let gap = HEIGHT - reach * (pitch + droop).sin();
        assert!(gap >= MARGIN - TOLERANCE, "a gap of {gap} at {reach} m, with a droop of {droop}");
    }
    let reach = run.position()[1];
    assert!(reach >= ((HEIGHT - 0.008) / droop).min(0.899), "it stops at {reach} m, with a droop of {droop}");
}

#[test]
fn a_sagging_boom_keeps_the_margin_as_it_extends() {
    for (sag, rate, lag) in [(0.03, 200.0, 0.0), (0.015, 30.0, 0.05), (0.02, 1_000.0, 0.01), (0.005, 100.0, 0.0)] {
        let mut run = Loop::new(&over_a_table(Blueprint { lag, ..boom(MARGIN) }, HEIGHT), [0.0, 0.2], rate);
        run.hold([0.0, 0.9], 10.0, Some([sag, 0.0]));
        assert_extends_safely(&run, sag);
    }
}

#[test]
fn a_coarse_joint_keeps_the_margin_as_the_boom_extends() {
    for (resolution, rate) in [(0.02, 200.0), (0.03, 30.0), (0.012, 1_000.0), (0.005, 100.0)] {
        let mut robot = over_a_table(boom(MARGIN), HEIGHT);
        robot.joints[0].resolution = resolution;
        let mut run = Loop::new(&robot, [0.0, 0.2], rate);
        run.hold([0.0, 0.9], 10.0, None);
        assert_extends_safely(&run, resolution);
    }
}

/// Where joint 0 of [`on_two_lifts`] is stuck. The ball is then 3 mm over the cloud's one box.
const STUCK_AT: f32 = -0.007;

/// A ball that both joints lift.
fn on_two_lifts(lag: f32, resolution: f32) -> Loop<2> {
    let mut robot = Blueprint { lag, ..Blueprint::empty(MARGIN) };
    let lift = robot.limb(0, at(0.1, 0.1, 0.02), true, 3.0, vec![]);
    robot.limb(lift, at(0.0, 0.0, 0.0), true, 3.0, vec![ball(at(0.0, 0.0, 0.0), 0.01)]);
    Loop::new(&robot.with_joints(|joint| joint.resolution = resolution), [0.0; 2], 100.0)
}

fn put_cloud(run: &mut Loop<2>) {
    run.guard.set_points(&[Vec3::new(0.1, 0.1, -0.1)], 0.2, &mut []).unwrap();
}

/// A joint that is stuck seems to follow its output by up to its resolution, and noise can seem to lift it too.
#[test]
fn new_clouds_do_not_let_an_arm_with_a_stuck_joint_be_walked_in() {
    for (resolution, noise) in [(0.0, 5e-5), (2e-4, 0.0), (5e-4, 0.0), (5e-4, 5e-4)] {
        for (every, ratio, stride) in
            [(2, 1.5, 6e-5), (2, 10.0, 2e-5), (3, 3.0, 2e-4), (10, 3.0, 2e-5), (10, 1.5, 2e-4)]
        {
            let mut run = on_two_lifts(0.0, resolution);
            for tick in 0..1_000u16 {
                if tick % every == 0 {
                    put_cloud(&mut run);
                }
                let (down, reading) = (stride * f32::from(tick), STUCK_AT + noise * f32::from(tick % 2));
                run.tick([ratio * down, -down], Some([reading - run.position()[0], 0.0]));
            }
            let lowered = -run.range(1).0;
            assert!(
                lowered < 3.5e-4 + 3.0 * resolution,
                "{lowered} with {resolution}, {noise}, {every}, {ratio}, {stride}"
            );
        }
    }
}

/// The gap that joint 1 has made by lifting the ball pays for lowering it once, and not again while that is unread.
#[test]
fn a_joint_that_is_read_late_or_held_back_does_not_walk_in_an_arm_with_a_stuck_joint() {
    let late = [(1, true, 0.0, 0.0), (3, true, 0.0, 0.0), (3, true, 0.0, -0.001), (4, false, 5e-5, 0.0)];
    for (delay, has_clouds, noise, sag) in late.into_iter().chain([(usize::MAX, false, 1e-6, 0.0)]) {
        let mut run = on_two_lifts(0.05, 0.0);
        for tick in 0..2_000 {
            if tick == 0 || has_clouds && tick % 20 == 0 {
                put_cloud(&mut run);
            }
            let ([lift, own], late) = (run.position(), run.outputs[usize::saturating_sub(tick, delay)][1]);
            let command = match tick % 20 {
                0 if has_clouds => [lift, own + 0.001],
                ..10 => [lift, own],
                _ => [lift + 0.000_9, own - 0.000_6],
            };
            run.tick(command, Some([STUCK_AT + noise * (tick * 7 % 10) as f32 / 10.0 - lift, late + sag - own]));
        }
        let lowered = -run.range(1).0;
        assert!(lowered < 5e-4, "{lowered} with a delay of {delay} and a sag of {sag}");
    }
}

#[test]
fn an_obstacle_that_jitters_does_not_pay_for_a_joint_that_is_held_back() {
    for every in [1, 5] {
        let mut run = on_two_lifts(0.0, 0.0);
        let top = |height: f32| at(0.0, 0.0, height - 0.05);
        let table = run.guard.add_obstacle(Convex::cuboid(Vec3::new(1.0, 1.0, 0.1)), &top(0.006)).unwrap();
        for tick in 0..1_000 {
            run.guard.move_obstacle(table, &top(0.006 + 1e-4 * (tick / every % 2) as f32)).unwrap();
            let [lift, own] = run.position();
            run.tick([lift + 1e-4, own - 1e-4], Some([-0.001 - lift, -own]));
        }
        assert!(run.range(1).0 > -0.001, "{:?}, with a jitter every {every} ticks", run.range(1));
    }
}
