//! Worlds of hundreds of obstacles, with pools that are too small for them.

use glam::DAffine3;
use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Cause, Guard, Status};
use standoff::math::Vec3;
use standoff::model::PartId;
use standoff::shape::Convex;
use standoff_host::bake::blueprint::Blueprint;
use standoff_tests::guard::oracle::affine;
use standoff_tests::guard::robots::{
    Build, MARGIN, arm, at, block, gantry, guard, random_piece, random_pose, random_position, random_start,
};
use standoff_tests::guard::scene::{Part, Scene};
use standoff_tests::guard::seeds;

/// The least that any two pieces have over their margin, if that is under 1 cm.
fn least_slack(scene: &Scene, pose: &[f32]) -> Option<f64> {
    scene.at(pose).near(0.01).iter().map(|(pair, gap)| gap - pair.margin).reduce(f64::min)
}

/// Small obstacles all around a robot, clear of its start. Some have several leaves, and some a wide margin.
fn cluttered(random: &mut SmallRng) -> (Blueprint, Vec<f32>) {
    let (mut robot, start) = random_start(random);
    let bare = robot.parts.len();
    for index in 0..random.random_range(20..200) {
        robot.obstacle(&format!("thing{index}"), random_piece(random, 0.6, 0.05));
        let part = robot.parts.last_mut().unwrap();
        part.pieces.extend((0..[0, 0, 0, 0, 0, 0, 2, 9][index % 8]).map(|_| random_piece(random, 0.04, 0.03)));
        part.margin = if index == 11 { 0.04 } else { part.margin };
    }
    let near: Vec<_> = Scene::new(&robot).at(&start).near(0.002).iter().flat_map(|(pair, _)| pair.parts).collect();
    let mut indices = 0..;
    robot.parts.retain(|_| indices.next().is_some_and(|index| index < bare || !near.contains(&index)));
    (robot, start)
}

#[test]
fn every_margin_is_kept_whatever_the_pools_and_the_budget() {
    let (mut touching, mut moves) = (0, 0);
    for seed in seeds(24) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (mut robot, start) = cluttered(random);
        robot.room.contacts = [0, 1, 4][seed as usize % 3];
        let (mut guard, mut scene) = (guard(&robot, &start), Scene::new(&robot));
        guard.set_budget([u32::MAX, 60_000, 15_000, 200_000][seed as usize % 4]);
        for _ in 0..8 {
            // An obstacle goes anywhere that leaves the arm its margin.
            let (index, pose) = (random.random_range(robot.bodies.len()..robot.parts.len()), random_pose(random, 0.4));
            let before = scene.parts()[index].clone();
            scene.replace(index, Part { pose: affine(&pose), ..before.clone() });
            if least_slack(&scene, guard.position()).is_some_and(|slack| slack < 1e-5) {
                scene.replace(index, before);
            } else {
                guard.move_obstacle(PartId(index as u16), &pose).unwrap();
                moves += 1;
            }
            let (command, period) = (random_position(random, &robot, 1.0), [0.002, 0.02][random.random_range(0..2)]);
            for _ in 0..25 {
                let step = guard.step(&command, period);
                let slack = least_slack(&scene, step.position()).unwrap_or(0.01);
                assert!(slack >= -1e-4 && step.blocked_by() != Some(Cause::Internal), "seed {seed}: {slack}, {step:?}");
                let gap = scene.at(step.position()).least_gap(0.05);
                assert!(gap == 0.05 || f64::from(step.clearance()) <= gap, "seed {seed}: {gap}, {step:?}");
                touching += usize::from(slack < 0.001);
            }
        }
    }
    assert!(touching > 500 && moves > 100, "{touching}, {moves}");
}

/// The work of moving a plate along a lawn of pegs that are 4 mm outside its margin, and the ticks that were free.
fn mow(contacts: usize) -> (u64, usize) {
    let mut robot = gantry(MARGIN, 0.0);
    robot.parts[1].pieces = vec![block(at(0.0, 0.0, 0.005), [0.1, 0.1, 0.01])];
    robot.room.contacts = contacts;
    for peg in 0..200 {
        robot.obstacle(
            "peg",
            block(at(0.02 * (peg / 5) as f32, 0.02 * (peg % 5) as f32 - 0.04, -0.01), [0.01, 0.01, 0.02]),
        );
    }
    let mut guard = guard(&robot, &[0.0, 0.009]);
    guard.set_budget(u32::MAX);
    (1..=300).fold((0, 0), |(work, free), tick| {
        let step = guard.step(&[0.002 * tick as f32, 0.009], 0.005);
        (work + u64::from(step.work()), free + usize::from(step.status() == Status::Free))
    })
}

#[test]
fn a_full_pool_is_slower_and_no_more() {
    let ((small, free), (large, all)) = (mow(1), mow(0));
    assert!(free == 300 && all == 300 && small > large, "{free} and {all} free ticks, for {small} and {large} units");
}

#[test]
fn an_added_obstacle_has_the_scene_s_margin_after_all_others_were_lowered() {
    let mut robot = gantry(0.05, 0.01);
    (robot.room.obstacles, robot.room.held) = (1, 0);
    let mut guard = guard(&robot, &[0.0, 0.3]);
    let add = |guard: &mut Guard| guard.add_obstacle(Convex::cuboid(Vec3::splat(0.1)), &at(0.0, 0.0, -0.05)).unwrap();
    let first = add(&mut guard);
    (0..=first.0).for_each(|part| guard.set_margin(PartId(part), 0.001).unwrap());
    guard.remove_obstacle(first).unwrap();
    add(&mut guard);
    let lowest = (1..600).map(|tick| guard.step(&[0.0, 0.3 - 0.0005 * tick as f32], 0.005).position()[1]).last();
    assert!((0.06..0.061).contains(&lowest.unwrap()), "{lowest:?}");
}

#[test]
fn a_blocked_tick_s_clearance_counts_the_obstacles_that_have_no_group() {
    for (step, side) in (0..40).flat_map(|step| [(step, 1.0), (step, -1.0)]) {
        let mut robot = gantry(MARGIN, 0.01).with_joints(|joint| joint.velocity = 0.5);
        (robot.room.contacts, robot.room.held) = (1, 0);
        robot.obstacle("person", block(at(0.0, 0.0, -0.05), [0.1; 3]));
        robot.parts[2].margin = 0.1;
        for y in [0.08 * side, -0.080_25 * side] {
            robot.obstacle("wall", block(at(0.0, y, 0.2), [0.5, 0.02, 0.6]));
        }
        (0..4).for_each(|it| robot.obstacle("post", block(at(0.11 + 0.001 * it as f32, 0.0, 0.2), [0.02, 0.02, 0.6])));
        let mut guard = guard(&robot, &[0.0, 0.115 + 0.005 * step as f32]);
        let most = (0..200).map(|_| guard.step(&[0.0, -1.0], 0.005).clearance()).fold(0.0, f32::max);
        assert!((0.0596..=0.06).contains(&most), "{most}");
    }
}

/// The mean work of a tick while an arm waves.
fn wave(guard: &mut Guard) -> f64 {
    let work = (1..=400).map(|tick| {
        let step = guard.step(&[0.004 * tick as f32, -0.001 * tick as f32, 0.0, 0.0], 0.005);
        assert_eq!(step.status(), Status::Free);
        f64::from(step.work())
    });
    work.sum::<f64>() / 400.0
}

#[test]
fn far_obstacles_cost_little_whether_baked_or_added() {
    let (random, size) = (&mut SmallRng::seed_from_u64(0), 0.04);
    let places = [(); 1_000].map(|()| {
        let turn = DAffine3::from_rotation_z(random.random_range(0.0..6.3));
        let place = turn.transform_point3([random.random_range(0.85..1.1), 0.0, random.random()].into()).as_vec3();
        at(place.x, place.y, place.z)
    });
    let (mut baked, mut roomy) = (arm(), arm());
    places.iter().for_each(|&place| baked.obstacle("box", block(place, [size; 3])));
    roomy.room.obstacles = places.len();
    let mut added = guard(&roomy, &[0.0; 4]);
    for place in &places {
        added.add_obstacle(Convex::cuboid(Vec3::splat(size)), place).unwrap();
    }
    let [bare, baked, added] = [guard(&arm(), &[0.0; 4]), guard(&baked, &[0.0; 4]), added].map(|mut it| wave(&mut it));
    assert!(baked < 1.5 * bare && added < 2.0 * bare, "{bare}, {baked}, {added}");
}
