//! Clouds of depth points, taken in over several calls.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Cause, ChangeError, Guard, Status};
use standoff::math::{Pose, Vec3};
use standoff::model::PartId;
use standoff_host::bake::blueprint::{Blueprint, Part};
use standoff_host::bake::vector;
use standoff_host::cover::{piece, polytope::Polytope};
use standoff_tests::guard::oracle::{Solid, affine, frames, gap, wide};
use standoff_tests::guard::robots::{
    Build, MARGIN, at, ball, block, gantry, guard, random_piece, random_position, random_robot, random_vector,
};
use standoff_tests::guard::seeds;

/// A floor of points under the gantry's plane, at this height.
fn floor(height: f32) -> Vec<Vec3> {
    (0..4_000)
        .map(|index| Vec3::new(0.01 * (index / 40) as f32 - 0.5, 0.01 * (index % 40) as f32 - 0.2, height))
        .collect()
}

#[test]
fn the_last_cloud_guards_until_the_next_is_in_place() {
    let mut robot = gantry(MARGIN, 0.01).with_joints(|joint| joint.velocity = 1.0);
    robot.room.point_boxes = 600;
    let mut guard = guard(&robot, &[0.0, 0.3]);
    let push = |guard: &mut Guard| guard.step(&[0.0, -1.0], 0.005).position()[1] - 0.01 - MARGIN;
    guard.set_points(&floor(0.205), 0.01, &mut []).unwrap();
    assert!((0.21..0.213).contains(&(0..50).map(|_| push(&mut guard)).last().unwrap()));

    let (next, mut taken, mut calls) = (floor(0.105), 0, 0);
    guard.begin_points(0.01, None).unwrap();
    while taken < next.len() {
        taken += guard.add_points(&next[taken..]).unwrap();
        assert!(push(&mut guard) >= 0.21);
        calls += 1;
    }
    let mut is_down = false;
    while guard.finish_points().unwrap().is_none() {
        // Only the calls that measure the new cloud come after the old one has gone.
        calls += usize::from(!is_down);
        is_down |= push(&mut guard) < 0.21;
    }
    assert!(calls > 20, "{calls}");
    assert!((0.11..0.113).contains(&(0..50).map(|_| push(&mut guard)).last().unwrap()));
}

/// A level plate of this side, whose underside is at the gantry's height, and a cloud whose top is at zero.
fn plate_over_points(side: f32) -> (Blueprint, Vec<Vec3>) {
    let mut robot = gantry(MARGIN, 0.0).with_joints(|joint| joint.velocity = 1.0);
    (robot.parts[1].pieces, robot.room.point_boxes) = (vec![block(at(0.0, 0.0, 0.005), [side, side, 0.01])], 600);
    let place = |index: usize| 0.01 * index as f32 - 0.115;
    (robot, (0..24 * 24).map(|index| Vec3::new(place(index / 24), place(index % 24), -0.005)).collect())
}

/// Takes a cloud in, with something done between any two of its last calls. Gives how many those were.
fn stage(guard: &mut Guard, mut points: &[Vec3], mut between: impl FnMut(&mut Guard)) -> usize {
    guard.begin_points(0.01, None).unwrap();
    while !points.is_empty() {
        points = &points[guard.add_points(points).unwrap()..];
    }
    (0..1_000).take_while(|_| guard.finish_points().unwrap().is_none() && (between(guard), true).1).count()
}

fn lifts(guard: &mut Guard, mut each_tick: impl FnMut(&mut Guard)) -> bool {
    (0..200).any(|_| {
        each_tick(guard);
        guard.step(&[0.0, 0.1], 0.005).status() == Status::Free
    })
}

#[test]
fn an_arm_lifts_off_a_near_cloud_that_is_replaced_on_every_tick() {
    for (side, height) in [(0.14, 0.003), (0.2, 0.007)] {
        let (robot, points) = plate_over_points(side);
        let mut guard = guard(&robot, &[0.0, height]);
        stage(&mut guard, &points, |_| ());
        assert!((guard.clearance() - height).abs() < 0.002, "{}", guard.clearance());
        assert!(lifts(&mut guard, |guard| _ = guard.set_points(&points, 0.01, &mut []).unwrap()), "{side}");
    }
}

#[test]
fn a_cloud_is_finished_and_left_whatever_comes_between_its_calls() {
    for acceleration in [f32::INFINITY, 5.0] {
        let (robot, points) = plate_over_points(0.05);
        let mut robot = robot.with_joints(|joint| joint.acceleration = acceleration);
        // A second link on the plate's body, which alone is inside its margin at 7 mm.
        let tip = vec![ball(at(0.1, 0.0, 0.01), 0.01)];
        robot.parts.push(Part { name: "tip".into(), margin: 0.012, pieces: tip, ..robot.parts[1].clone() });
        let mut changed = guard(&robot, &[0.0, 0.007]);
        stage(&mut changed, &points, |guard| guard.set_margin(PartId(1), MARGIN).unwrap());
        assert!(lifts(&mut changed, |_| ()), "{acceleration}");

        let (mut sliding, mut way) = (guard(&robot, &[0.0, 0.003]), 0.0);
        let calls = stage(&mut sliding, &points, |guard| {
            way += 1e-4;
            let _ = guard.step(&[way, 0.002], 0.005);
        });
        assert!(calls < 100 && lifts(&mut sliding, |_| ()), "{acceleration}: {calls}");
    }
}

#[test]
fn a_point_deep_in_a_rounded_hull_is_measured_and_left() {
    let random = &mut SmallRng::seed_from_u64(0);
    let corners = [(); 100].map(|()| 0.06 * random_vector(random, 1.0).normalize());
    let mut robot = gantry(MARGIN, 0.0).with_joints(|joint| joint.velocity = 1.0);
    robot.parts[1].pieces = vec![piece::around(&Polytope::around(&corners, 0.0), 0.0)];
    for _ in 0..10 {
        let (mut guard, point) = (guard(&robot, &[0.0; 2]), vector(random_vector(random, 0.01)) - Vec3::Z * 0.04);
        assert!(stage(&mut guard, &[point], |_| ()) < 5 && (-0.06..0.0).contains(&guard.clearance()));
        assert!(lifts(&mut guard, |_| ()), "{point:?}");
    }
}

#[test]
fn a_refused_cloud_leaves_the_last_one() {
    let mut guard = guard(&gantry(MARGIN, 0.01).with_joints(|joint| joint.velocity = 1.0), &[0.0, 0.3]);
    assert_eq!(guard.finish_points(), Err(ChangeError::NoCloud));
    guard.set_points(&floor(0.205), 0.01, &mut []).unwrap();
    for (cell, own) in
        [(0.0, None), (f32::NAN, None), (0.01, Some((&[0.0][..], 0.1))), (0.01, Some((&[0.0; 2][..], -1.0)))]
    {
        assert_eq!(guard.begin_points(cell, own), Err(ChangeError::BadValue));
    }
    for bad in [Vec3::splat(f32::NAN), Vec3::X * 1_001.0, Vec3::Z * 300.0] {
        guard.begin_points(0.001, None).unwrap();
        assert_eq!(guard.add_points(&[Vec3::X, bad]), Err(ChangeError::BadValue));
        assert_eq!(
            (guard.add_points(&[]), guard.finish_points()),
            (Err(ChangeError::NoCloud), Err(ChangeError::NoCloud))
        );
    }
    let last = (0..50).map(|_| guard.step(&[0.0, -1.0], 0.005).blocked_by()).last().unwrap();
    assert_eq!(last, Some(Cause::Pair(PartId(1), guard.model().part("points").unwrap())));
    assert_eq!(guard.step(&[0.0, guard.position()[1] + 0.001], 0.005).status(), Status::Free);
}

#[test]
fn every_point_ends_in_a_box_and_no_more_cells_are_merged_than_must_be() {
    for seed in seeds(40) {
        let (random, mut robot) = (&mut SmallRng::seed_from_u64(seed), gantry(0.0, 0.0));
        let (boxes, cell) = (random.random_range(8..300), random.random_range(0.002..0.05));
        robot.room.point_boxes = boxes;
        let mut guard = guard(&robot, &[1.9; 2]);
        // The second cloud has the other half of the room.
        for _ in 0..2 {
            let (count, reach) = (random.random_range(1..600), random.random_range(0.05..1.5));
            let points: Vec<_> = (0..count).map(|_| Vec3 { y: 0.0, ..vector(random_vector(random, reach)) }).collect();
            let span = guard.set_points(&points, cell, &mut []).unwrap() as i32;
            let blocks = |span: i32| {
                let block = |x: f32| ((x * (1.0 / cell)).floor() as i32).div_euclid(span);
                points.iter().map(|it| [block(it.x), block(it.z)]).collect::<std::collections::HashSet<_>>().len()
            };
            assert!(blocks(span) <= boxes && (span == 1 || blocks(span / 2) > boxes), "seed {seed}");
            assert!(points.iter().all(|it| guard.nearest(&[it.x, it.z]).unwrap().unwrap().gap <= 0.0), "seed {seed}");
        }
    }
}

/// The distance from a point to the nearest link.
fn distance(robot: &Blueprint, pose: &[f32], point: Vec3) -> f64 {
    let (frames, dot) = (frames(robot, pose), Solid::new(&ball(Pose::at(point), 0.0), Default::default()));
    let links = robot.parts.iter().filter(|part| !part.is_obstacle);
    let solids =
        links.flat_map(|it| it.pieces.iter().map(|piece| Solid::new(piece, frames[it.body] * affine(&it.pose))));
    solids.map(|solid| gap(&solid, &dot)).fold(f64::INFINITY, f64::min)
}

/// A ball on three slides, which finds out whether a point was kept. It is far off at the capture.
fn add_feeler(robot: &mut Blueprint) {
    use glam::DVec3;
    let (mut parent, mut frame) = (0, Pose::IDENTITY);
    for axis in DVec3::AXES {
        let next = standoff_tests::guard::robots::along(axis, DVec3::ZERO);
        let pieces = if axis == DVec3::Z { vec![ball(Pose::IDENTITY, 0.0)] } else { vec![] };
        (parent, frame) = (robot.limb(parent, frame.relative(&next), true, 9.0, pieces), next);
    }
}

#[test]
fn exactly_the_points_near_the_robot_at_the_capture_are_dropped() {
    let mut counts = [0; 2];
    for seed in seeds(12) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let mut robot = random_robot(random);
        robot.parts.retain(|part| !part.is_obstacle);
        robot.parts[0].pieces.extend((0..8).map(|_| random_piece(random, 0.08, 0.1)));
        let (capture, links) = ([random_position(random, &robot, 1.0), vec![8.0; 3]].concat(), robot.parts.len());
        add_feeler(&mut robot);
        robot.room.point_boxes = 200;
        let (mut guard, within) = (guard(&robot, &vec![0.0; capture.len()]), random.random_range(0.0..0.05));
        let (feeler, part) = (PartId(links as u16 + 2), guard.model().part("points").unwrap());
        for link in (0..links as u16).map(PartId) {
            guard.check_pair(link, part, false).unwrap();
            guard.check_pair(link, feeler, false).unwrap();
            (0..link.0).for_each(|other| guard.check_pair(link, PartId(other), false).unwrap());
        }

        // A walk, as a camera's rows are, that is drawn to the links.
        let (frames, mut place) = (frames(&robot, &capture), wide(Vec3::ZERO));
        let points = [(); 200].map(|()| {
            let is_jump = random.random_bool(0.1);
            place = if is_jump { frames[random.random_range(1..=links)].translation } else { place };
            place += random_vector(random, 0.05);
            vector(place)
        });
        guard.begin_points(0.000_1, Some((&capture, within))).unwrap();
        let mut taken = 0;
        while taken < points.len() {
            taken += guard.add_points(&points[taken..]).unwrap();
            let _ = guard.step(&capture, 0.01);
        }
        while guard.finish_points().unwrap().is_none() {}
        for point in points {
            let pose = [&capture[..capture.len() - 3], &<[f32; 3]>::from(point)].concat();
            let is_kept = guard.nearest(&pose).unwrap().is_some_and(|nearest| nearest.gap <= 0.0);
            let beyond = distance(&robot, &capture, point) - f64::from(within);
            assert!(is_kept == (beyond > 0.0) || beyond.abs() < 1e-4, "seed {seed}: {beyond}");
            counts[usize::from(is_kept)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}
