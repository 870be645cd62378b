//! The plain queries, and through them the kinematics and the distances between hulls.

use std::f32::consts::FRAC_PI_2;

use glam::DVec3;
use rand::{SeedableRng, rngs::SmallRng};
use standoff::guard::{BadPose, Segment, Verdict};
use standoff::model::PartId;
use standoff_host::bake::blueprint::Blueprint;
use standoff_tests::guard::case::between;
use standoff_tests::guard::oracle::least_gap;
use standoff_tests::guard::robots::{
    Build, MARGIN, along, arm, at, ball, gantry, guard, random_position, random_start, table,
};
use standoff_tests::guard::seeds;

#[test]
fn poses_agree_with_the_oracle() {
    let mut verdicts = [0; 2];
    for seed in seeds(40) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (robot, start) = random_start(random);
        let mut guard = guard(&robot, &start);
        for _ in 0..30 {
            let pose = random_position(random, &robot, 1.5);
            let (truth, found) =
                (least_gap(&robot, &pose, 10.0), f64::from(guard.nearest(&pose).unwrap().unwrap().gap));
            assert!(found <= truth && (truth < 0.0 || found > truth - 2e-4), "seed {seed}: {found} for {truth}");
            let is_clear = guard.check_pose(&pose).unwrap() == Verdict::Clear;
            let slack = truth - f64::from(MARGIN);
            assert!(if is_clear { slack >= 0.0 } else { slack < 2e-4 }, "seed {seed}: {truth}");
            verdicts[usize::from(is_clear)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn a_segment_is_clear_as_far_as_it_says_and_no_farther() {
    let mut blocked = 0;
    for seed in seeds(60) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (robot, from) = random_start(random);
        let to = random_position(random, &robot, 1.0);
        let slack_at = |share: f32| {
            let pose: Vec<_> = from.iter().zip(&to).map(|(a, b)| a + (b - a) * share).collect();
            least_gap(&robot, &pose, 0.01) - f64::from(MARGIN)
        };
        let end = match guard(&robot, &from).check_segment(&from, &to).unwrap() {
            Segment::Clear => 1.0,
            Segment::Blocked { fraction, .. } => {
                blocked += 1;
                assert!(slack_at(fraction) < 3e-4, "seed {seed}");
                fraction
            }
            undecided @ Segment::Undecided { .. } => panic!("seed {seed}: {undecided:?}"),
        };
        assert!((0..=100).all(|sample| slack_at(end * sample as f32 / 100.0) >= 0.0), "seed {seed}");
    }
    assert!(blocked > 15, "{blocked}");
}

#[test]
fn queries_leave_the_guard_alone_and_refuse_what_is_no_pose() {
    let (robot, random) = (arm(), &mut SmallRng::seed_from_u64(5));
    let (mut asked, mut quiet) = (guard(&robot, &[0.0; 4]), guard(&robot, &[0.0; 4]));
    for _ in 0..400 {
        let (from, to) = (random_position(random, &robot, 1.0), random_position(random, &robot, 1.0));
        assert!(asked.nearest(&from).is_ok() && asked.check_segment(&from, &to).is_ok());
        let [asked, quiet] = [&mut asked, &mut quiet].map(|guard| guard.step(&[0.3, 0.8, 0.2, 0.1], 0.002));
        assert_eq!((asked.position(), asked.work()), (quiet.position(), quiet.work()));
    }
    assert_eq!(asked.check_pose(&[0.0, f32::NAN, 0.0, 0.0]), Err(BadPose));
    assert_eq!(asked.check_segment(&[0.0; 4], &[0.0; 3]), Err(BadPose));
    assert_eq!(asked.nearest(&[90.0; 4]), Err(BadPose));
}

#[test]
fn batches_answer_as_single_queries_do_whatever_came_before() {
    let mut obstructed = [0; 2];
    for seed in seeds(20) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (robot, start) = random_start(random);
        let mut way = vec![start.clone()];
        for _ in 0..8 {
            way.push(between(way.last().unwrap(), &random_position(random, &robot, 1.0), 0.15));
        }
        let (mut used, mut verdicts) = (guard(&robot, &start), [Verdict::Clear; 9]);
        used.check_poses(&way.concat(), &mut verdicts).unwrap();
        assert!(way.iter().zip(verdicts).all(|(pose, it)| guard(&robot, &start).check_pose(pose) == Ok(it)));
        let segments = way.windows(2).map(|ends| guard(&robot, &start).check_segment(&ends[0], &ends[1]).unwrap());
        let first = segments.enumerate().find(|&(_, segment)| segment != Segment::Clear);
        assert_eq!(used.check_trajectory(&way.concat()).unwrap().map(|it| (it.waypoint, it.segment)), first);
        obstructed[usize::from(first.is_some())] += 1;
    }
    assert!(obstructed.iter().all(|&count| count > 2), "{obstructed:?}");
}

#[test]
fn a_batch_with_a_bad_pose_gets_no_answer() {
    let mut robot = gantry(MARGIN, 0.01);
    robot.obstacle("table", table());
    let (mut guard, unwritten) = (guard(&robot, &[0.0, 0.1]), Verdict::TooClose(PartId(7), PartId(7)));
    for poses in [&[0.0, 0.1, 0.0, f32::NAN][..], &[0.0, 0.1, 0.0], &[0.0, 0.1], &[0.1; 6]] {
        let mut verdicts = [unwritten; 2];
        assert_eq!((guard.check_poses(poses, &mut verdicts), verdicts), (Err(BadPose), [unwritten; 2]));
    }
    for waypoints in [&[0.0, 0.1, 0.0, -0.1, f32::NAN, 0.0][..], &[0.0, 0.1, 0.0], &[]] {
        assert_eq!(guard.check_trajectory(waypoints), Err(BadPose));
    }
    assert_eq!(guard.check_trajectory(&[0.0, 0.1]), Ok(None));
    assert_eq!(guard.check_trajectory(&[0.0, 0.0]).unwrap().map(|found| found.waypoint), Some(0));
}

#[test]
fn a_query_far_outside_a_slide_leaves_no_trace() {
    let mut robot = gantry(MARGIN, 0.01).with_joints(|joint| (joint.lower, joint.upper) = (-0.02, 0.02));
    robot.obstacle("table", table());
    let (mut asked, mut quiet) = (guard(&robot, &[0.0, 0.013]), guard(&robot, &[0.0, 0.013]));
    assert!(asked.check_segment(&[7.0, 7.0], &[-7.0, 7.0]).is_ok());
    for command in [[0.01, 0.0], [0.0, 0.02]] {
        let (a, b) = (asked.step(&command, 0.01), quiet.step(&command, 0.01));
        assert_eq!((a.position(), a.clearance()), (b.position(), b.clearance()));
    }
}

#[test]
fn a_turn_is_blocked_with_a_slide_far_past_its_limits() {
    let mut robot = Blueprint::empty(MARGIN);
    let turret = robot.limb(0, at(0.0, 0.0, 0.0), false, 3.0, vec![]);
    robot.limb(turret, along(DVec3::X, DVec3::ZERO), true, 0.02, vec![ball(at(0.0, 0.0, 0.0), 0.01)]);
    robot.obstacle("post", ball(at(0.0, 5.0, 0.0), 0.01));
    let found = guard(&robot, &[0.0; 2]).check_segment(&[0.0, 5.0], &[3.0, 5.0]).unwrap();
    let Segment::Blocked { fraction, .. } = found else { panic!("{found:?}") };
    assert!((1.56..FRAC_PI_2).contains(&(3.0 * fraction)), "{fraction}");
}
