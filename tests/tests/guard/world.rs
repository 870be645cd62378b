//! A world that changes between ticks.

use glam::DAffine3;
use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Cause, ChangeError, Guard, Status, Verdict};
use standoff::hash::Cells;
use standoff::math::{Pose, Vec3};
use standoff::model::PartId;
use standoff::shape::Convex;
use standoff_host::bake::blueprint::{Blueprint, Part};
use standoff_host::bake::rounded;
use standoff_tests::guard::oracle::{affine, frames, least_gap};
use standoff_tests::guard::robots::{
    Build, MARGIN, arm, at, block, gantry, guard, random_pose, random_position, random_start, table,
};
use standoff_tests::guard::seeds;

/// A ball of radius 0.01 at a height of 0.5 over a table, and those two parts.
fn over_a_table() -> (Guard<'static>, PartId, PartId) {
    let mut robot = gantry(MARGIN, 0.01).with_joints(|joint| joint.velocity = 2.0);
    robot.obstacle("table", table());
    (guard(&robot, &[0.0, 0.5]), PartId(1), PartId(2))
}

/// Where it rests after pushing toward a goal.
fn go(guard: &mut Guard, goal: [f32; 2]) -> [f32; 2] {
    (0..300).map(|_| guard.step(&goal, 0.005).position().try_into().unwrap()).last().unwrap()
}

#[track_caller]
fn assert_rests(position: f32, at: f32) {
    assert!((0.0..0.003).contains(&(position - at)), "rests at {position}, not just over {at}");
}

#[test]
fn obstacles_come_move_and_go() {
    let (mut guard, ..) = over_a_table();
    let ball = guard.add_obstacle(Convex::sphere(0.1), &at(0.0, 0.0, 0.2)).unwrap();
    assert_rests(go(&mut guard, [0.0, 0.0])[1], 0.31 + MARGIN);
    guard.move_obstacle(ball, &at(0.0, 0.0, 0.1)).unwrap();
    assert_rests(go(&mut guard, [0.0, 0.0])[1], 0.21 + MARGIN);
    guard.remove_obstacle(ball).unwrap();
    assert_rests(go(&mut guard, [0.0, 0.0])[1], 0.01 + MARGIN);
    assert_eq!(guard.remove_obstacle(ball), Err(ChangeError::UnknownPart));
}

#[test]
fn bad_changes_are_refused_and_change_nothing() {
    let (mut guard, link, table) = over_a_table();
    let (ball, far) = (Convex::sphere(0.1), at(1.0, 1.0, 1.0));
    let mut skewed = far;
    skewed.rotation.x = Vec3::Y;
    assert_eq!(guard.add_obstacle(Convex::sphere(f32::NAN), &far), Err(ChangeError::BadValue));
    assert_eq!(guard.move_obstacle(table, &skewed), Err(ChangeError::BadValue));
    assert_eq!(guard.move_obstacle(table, &at(0.0, f32::NAN, 0.0)), Err(ChangeError::BadValue));
    assert_eq!(guard.set_margin(table, -0.001), Err(ChangeError::BadValue));
    assert_eq!(guard.move_obstacle(link, &far), Err(ChangeError::WrongPart));
    assert_eq!(guard.put_down(table), Err(ChangeError::WrongPart));
    assert_eq!(guard.check_pair(link, PartId(999), false), Err(ChangeError::UnknownPart));
    assert!(guard.add_obstacle(ball, &far).is_ok() && guard.add_obstacle(ball, &far).is_ok());
    assert_eq!(guard.add_obstacle(ball, &far), Err(ChangeError::Full));
    assert_rests(go(&mut guard, [0.0, 0.0])[1], 0.01 + MARGIN);
}

#[test]
fn an_obstacle_inside_the_margin_or_on_top_of_the_arm_lets_it_back_out() {
    for height in [0.125, 0.17, 0.19] {
        let mut guard = guard(&arm(), &[0.0; 4]);
        guard.add_obstacle(Convex::cuboid(Vec3::new(0.4, 0.3, 0.1)), &at(0.55, 0.0, height)).unwrap();
        let found = guard.clearance();
        assert!(found < MARGIN);
        (0..500).for_each(|_| assert!(guard.step(&[0.0, 0.2, 0.0, 0.0], 0.002).clearance() >= found - 1e-4));
        assert!((0..500).any(|_| guard.step(&[0.0, -0.6, 0.0, 0.0], 0.002).status() == Status::Free), "at {height}");
    }
}

#[test]
fn an_obstacle_that_is_placed_anew_on_every_tick_lets_nothing_creep() {
    let (mut guard, _, table) = over_a_table();
    for tick in 0..5_000 {
        guard.move_obstacle(table, &at(1e-4 * (tick % 7) as f32, 0.0, 0.438)).unwrap();
        assert!(guard.step(&[0.0, 0.0], 0.001).position()[1] >= 0.5 - 1e-4);
    }
}

#[test]
fn a_held_object_is_stopped_before_the_table_and_stays_where_it_is_put() {
    let (mut guard, link, table) = over_a_table();
    let cup = guard.add_obstacle(Convex::cuboid(Vec3::splat(0.1)), &at(0.0, 0.0, 0.445)).unwrap();
    guard.pick_up(cup, link).unwrap();
    assert_rests(go(&mut guard, [0.3, 0.0])[1], 0.105 + MARGIN);
    assert_eq!(guard.step(&[0.3, 0.0], 0.005).blocked_by(), Some(Cause::Pair(cup, table)));
    guard.check_pair(cup, table, false).unwrap();
    assert_eq!(go(&mut guard, [0.3, 0.105]), [0.3, 0.105]);
    guard.put_down(cup).unwrap();
    assert_eq!(go(&mut guard, [0.3, 0.4]), [0.3, 0.4]);
    assert_rests(go(&mut guard, [0.3, 0.0])[1], 0.11 + MARGIN);
}

#[test]
fn margins_by_link_obstacle_and_pair_and_a_pair_switched_off() {
    let (mut guard, link, table) = over_a_table();
    guard.set_margin(link, 0.1).unwrap();
    assert_rests(go(&mut guard, [0.0, 0.0])[1], 0.11);
    guard.set_margin(link, 0.0).unwrap();
    guard.set_margin(table, 0.05).unwrap();
    assert_rests(go(&mut guard, [0.0, 0.0])[1], 0.06);
    guard.set_pair_margin(table, link, 0.001).unwrap();
    assert_rests(go(&mut guard, [0.0, 0.0])[1], 0.011);
    for _ in 0..40 {
        guard.check_pair(link, table, false).unwrap();
        assert_eq!(guard.check_pose(&[0.0, 0.0]), Ok(Verdict::Clear));
        guard.check_pair(link, table, true).unwrap();
        assert_eq!(guard.check_pose(&[0.0, 0.0]), Ok(Verdict::TooClose(link, table)));
    }
}

#[test]
fn a_keep_in_box_holds_it_and_leads_it_back_in() {
    let (mut guard, ..) = over_a_table();
    guard.keep_in(Some((at(0.3, 0.0, 0.5), Vec3::splat(0.4)))).unwrap();
    assert!(go(&mut guard, [-1.0, 0.5])[0] >= -1e-4);
    assert_eq!(go(&mut guard, [0.3, 0.5]), [0.3, 0.5]);
    let [x, z] = go(&mut guard, [1.0, 0.0]);
    assert_rests(-x, -0.49 + MARGIN);
    assert_rests(z, 0.31 + MARGIN);
    guard.keep_in(None).unwrap();
    assert_eq!(go(&mut guard, [1.0, 0.1]), [1.0, 0.1]);
}

#[test]
fn every_depth_point_is_kept_clear_of_however_few_the_boxes() {
    let (mut guard, ..) = over_a_table();
    let (random, scratch) = (&mut SmallRng::seed_from_u64(9), &mut [0; Cells::words(2_000)]);
    for count in [1, 12, 2_000, 3] {
        let points: Vec<_> = (0..count)
            .map(|_| {
                Vec3::new(
                    random.random_range(-0.3..0.3),
                    random.random_range(-0.01..0.01),
                    random.random_range(0.1..0.2),
                )
            })
            .collect();
        let merged = guard.set_points(&points, 0.01, scratch).unwrap();
        assert_eq!(merged > 1, count > 16);
        assert!(points.iter().all(|point| guard.check_pose(&[point.x, point.z]) != Ok(Verdict::Clear)));
        for _ in 0..600 {
            let position = guard.step(&[points[0].x, 0.0], 0.002).position();
            let ball = Vec3::new(position[0], 0.0, position[1]);
            assert!(points.iter().all(|&point| (point - ball).length() >= 0.01 + MARGIN));
        }
        guard.restart(&[0.0, 0.5]).unwrap();
    }
    assert_eq!(guard.set_points(&[Vec3::splat(f32::NAN)], 0.01, scratch), Err(ChangeError::BadValue));
}

/// The oracle's copy of the last obstacle, now riding on a body, where it is at `pose`.
fn carried(robot: &mut Blueprint, body: usize, pose: &[f32]) {
    let frames = frames(robot, pose);
    let part: &mut Part = robot.parts.last_mut().unwrap();
    let placed: DAffine3 = frames[body].inverse() * frames[part.body] * affine(&part.pose);
    (part.body, part.pose) = (body, rounded(placed));
}

#[test]
fn no_stale_gap_survives_a_change() {
    let mut checked = 0;
    for seed in seeds(30) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (mut robot, start) = random_start(random);
        robot.obstacle("tool", block(at(0.0, 0.0, 2.0), [0.1, 0.05, 0.15]));
        robot.parts.last_mut().unwrap().pieces.push(block(Pose::IDENTITY, [0.2, 0.02, 0.02]));
        let mut guard = guard(&robot, &start);
        // The last body has no children, so the oracle's rule for it is the guard's.
        let (hand, tool) = (robot.bodies.len(), robot.parts.len() - 1);
        for round in 0..12 {
            let index = random.random_range(hand..tool + usize::from(round % 4 == 0));
            robot.parts[index].pose = random_pose(random, 0.5);
            guard.move_obstacle(PartId(index as u16), &robot.parts[index].pose).unwrap();
            if round % 4 == 0 {
                guard.pick_up(PartId(tool as u16), PartId(hand as u16 - 1)).unwrap();
                carried(&mut robot, hand, guard.position());
            } else if round % 4 == 2 {
                guard.put_down(PartId(tool as u16)).unwrap();
                carried(&mut robot, 0, guard.position());
            }
            let least =
                f64::from(guard.nearest(&{ guard.position().to_vec() }).unwrap().unwrap().gap.min(MARGIN + 1e-4))
                    - 1e-4;
            let command = random_position(random, &robot, 1.0);
            for _ in 0..20 {
                let step = guard.step(&command, 0.02);
                let gap = least_gap(&robot, step.position(), 0.02);
                assert!(
                    gap >= least && (gap == 0.02 || f64::from(step.clearance()) <= gap),
                    "seed {seed}, round {round}: {gap}, {step:?}"
                );
                checked += usize::from(gap < 0.01);
            }
        }
    }
    assert!(checked > 1_000, "{checked}");
}

#[test]
fn one_violation_opens_no_other_wall_or_point() {
    let (mut guard, ..) = over_a_table();
    guard.keep_in(Some((at(0.0, 0.0, 0.15), Vec3::splat(0.4)))).unwrap();
    assert_rests(-go(&mut guard, [1.0, 0.5])[0], -0.19 + MARGIN);

    let mut robot = gantry(MARGIN, 0.0).with_joints(|joint| joint.velocity = 0.2);
    robot.parts[1].pieces = vec![block(Pose::IDENTITY, [0.4, 0.06, 0.06])];
    let mut guard = standoff_tests::guard::robots::guard(&robot, &[0.0; 2]);
    guard.set_points(&[Vec3::splat(0.001), Vec3::new(0.301, 0.001, 0.001)], 0.002, &mut [0; 64]).unwrap();
    assert_rests(-go(&mut guard, [0.15, 0.0])[0], -0.1 + MARGIN);
}

#[test]
fn pushing_about_with_a_box_on_the_hand_never_freezes_it() {
    for seed in seeds(150) {
        let (random, mut guard) = (&mut SmallRng::seed_from_u64(seed), guard(&arm(), &[0.0; 4]));
        let mut pose = random_pose(random, 0.06);
        pose.translation += Vec3::new(0.64, 0.0, 0.2);
        guard.add_obstacle(Convex::cuboid(Vec3::new(0.15, 0.1, 0.08)), &pose).unwrap();
        for _ in 0..20 {
            let command = random_position(random, &arm(), 0.05);
            (0..50).for_each(|_| assert!(guard.step(&command, 0.002).clearance().is_finite()));
        }
        let pushed = guard.position().to_vec();
        let moves = |_| {
            let command = random_position(random, &arm(), 1.0);
            (0..30).for_each(|_| assert!(guard.step(&command, 0.002).clearance().is_finite()));
            guard.position().iter().zip(&pushed).any(|(a, b)| (a - b).abs() > 0.01)
        };
        assert!((0..100).any(moves), "seed {seed}");
    }
}
