//! Two robots in one model.

use glam::DVec3;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use standoff::guard::{Cause, Guard};
use standoff::math::Pose;
use standoff_host::bake::blueprint::{Blueprint, Body, Part};
use standoff_host::bake::encode;
use standoff_tests::guard::oracle::least_gap;
use standoff_tests::guard::robots::{Build, MARGIN, along, arm, at, ball, block, guard, random_position};

const PERIOD: f32 = 0.005;
const JOINTS: usize = 4;
const SETTINGS: [fn(&mut Blueprint); 4] = [
    |_| {},
    |both| both.lag = 0.03,
    |both| both.only_slows = true,
    |both| both.joints.iter_mut().for_each(|joint| joint.acceleration = 30.0),
];

/// The arm among its obstacles, and far above it a carriage on two slides.
fn arm_and_carriage(change: impl Fn(&mut Blueprint)) -> Blueprint {
    let mut both = arm();
    let obstacles = both.parts.split_off(both.parts.iter().position(|part| part.is_obstacle).unwrap());
    let first = along(DVec3::X, DVec3::Z * 5.0);
    let rail = both.limb(0, first, true, 1.0, vec![]);
    both.limb(rail, along(DVec3::X, DVec3::ZERO), true, 1.0, vec![ball(Pose::IDENTITY, 0.02)]);
    both.parts.extend(obstacles);
    both.joints[JOINTS..].iter_mut().for_each(|joint| joint.velocity = 2.0);
    both.first_joints = vec![JOINTS];
    change(&mut both);
    both
}

/// The carriage's outputs under commands that glide and jump, and the ticks on which a pair blocked the arm.
fn carriage_beside(guard: &mut Guard, goals: &[Vec<f32>]) -> (Vec<Vec<f32>>, usize) {
    let (mut outputs, mut blocked) = (Vec::new(), 0);
    for (tick, goal) in goals.iter().flat_map(|goal| [goal; 200]).enumerate() {
        let glide = 0.3 * (0.01 * tick as f32).sin().powi(3);
        let command = [&goal[..JOINTS], &[glide, 0.1 * (tick / 170 % 2) as f32]].concat();
        let step = guard.step(&command, PERIOD);
        blocked += usize::from(matches!(step.blocked_by(), Some(Cause::Pair(..))));
        outputs.push(step.position()[JOINTS..].to_vec());
    }
    (outputs, blocked)
}

#[test]
fn one_robots_contacts_leave_the_others_motion_as_it_was() {
    for (number, both) in SETTINGS.map(arm_and_carriage).iter().enumerate() {
        let (random, start) = (&mut SmallRng::seed_from_u64(number as u64), [0.0; JOINTS + 2]);
        let goals: Vec<_> = (0..12).map(|_| random_position(random, both, 1.0)).collect();
        let (alone, _) = carriage_beside(&mut guard(both, &start), &vec![start.to_vec(); goals.len()]);
        let (beside, blocked) = carriage_beside(&mut guard(both, &start), &goals);
        let off = alone.concat().iter().zip(beside.concat()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(blocked > 100 && off < 1e-5, "setting {number}: {blocked} ticks blocked, and {off} off");
    }
}

/// The arm, and a second one at this place.
fn two_arms(place: Pose) -> Blueprint {
    let (own, mut both) = (arm(), arm());
    let obstacles = both.parts.split_off(own.parts.iter().position(|part| part.is_obstacle).unwrap());
    let further = |body: usize| if body == 0 { 0 } else { body + own.bodies.len() };
    both.bodies.extend(own.bodies.iter().map(|body| {
        let origin = if body.parent == 0 { place.relative(&body.origin) } else { body.origin };
        Body { parent: further(body.parent), joint: body.joint + JOINTS, origin, ..body.clone() }
    }));
    let moving = own.parts.iter().filter(|part| part.body != 0);
    both.parts.extend(moving.map(|part| Part { body: further(part.body), ..part.clone() }).chain(obstacles));
    both.joints.extend(own.joints.clone());
    both.first_joints = vec![JOINTS];
    both
}

/// Two carriages, each over its own table.
fn two_carriages(change: impl Fn(&mut Blueprint)) -> Blueprint {
    let mut both = Blueprint::empty(MARGIN);
    for y in [0.0, 3.0] {
        let rail = along(DVec3::X, DVec3::Y * y);
        let body = both.limb(0, rail, true, 1.0, vec![]);
        let lift = rail.relative(&along(DVec3::Z, DVec3::Y * y));
        both.limb(body, lift, true, 1.0, vec![ball(Pose::IDENTITY, 0.02)]);
    }
    [0.0, 3.0].into_iter().for_each(|y| both.obstacle("table", block(at(0.0, y, -0.2), [3.0, 1.0, 0.2])));
    both.first_joints = vec![2];
    change(&mut both);
    both.with_joints(|joint| joint.velocity = 1.0)
}

#[test]
fn a_robot_at_its_own_contact_rests_and_leaves_whatever_the_other_presses_on() {
    for (number, both) in SETTINGS.map(two_carriages).iter().enumerate() {
        let mut guard = guard(both, &[0.0; 4]);
        let mut second = |ticks: u16, goal: [f32; 2]| {
            let first = |tick: u16| [0.2 * (0.02 * f32::from(tick)).sin(), -0.2];
            let outputs = (0..ticks).map(|tick| guard.step(&[first(tick), goal].concat(), PERIOD).position().to_vec());
            outputs.last().map(|pose| [pose[2], pose[3]]).unwrap()
        };
        let resting = second(600, [0.1, -0.2]);
        assert!((-0.075..-0.07).contains(&resting[1]), "setting {number}: {resting:?}");
        assert_eq!(second(300, [0.1, -0.2]), resting, "setting {number}");
        assert_eq!(second(100, [0.0, 0.0]), [0.0, 0.0], "setting {number}");
    }
}

#[test]
fn robots_take_turns_at_a_budget_that_is_only_enough_for_one() {
    let both = two_carriages(SETTINGS[3]);
    for units in (20_000..60_000).step_by(4_000) {
        let (mut guard, goal) = (guard(&both, &[0.0; 4]), [0.2, 0.1, -0.2, 0.1]);
        guard.set_budget(units);
        assert!((0..5_000).any(|_| guard.step(&goal, PERIOD).position() == goal), "{units}: {:?}", guard.position());
    }
}

#[test]
fn a_robot_that_never_has_enough_budget_does_not_hold_the_other() {
    let both = two_carriages(|both| {
        both.joints.iter_mut().for_each(|joint| joint.acceleration = 10.0);
        // The first ball starts deep in a heap, and each of those depths is dear.
        (0..12u8).for_each(|it| both.obstacle("heap", block(at(0.001 * f32::from(it), 0.0, -0.01), [0.05; 3])));
    });
    for units in [24_000, 32_000, 64_000] {
        let (mut guard, goal) = (guard(&both, &[0.0; 4]), [0.0, 0.1, 0.3, 0.0]);
        guard.set_budget(units);
        let has_arrived = (0..800).any(|_| guard.step(&goal, PERIOD).position()[2..] == goal[2..]);
        assert!(has_arrived && guard.position()[1] < 0.01, "{units}: {:?}", guard.position());
    }
}

#[test]
fn two_arms_that_share_their_space_keep_the_margin_on_any_budget() {
    let both = two_arms(at(0.0, -0.3, 0.0));
    let (random, mut least) = (&mut SmallRng::seed_from_u64(3), f64::INFINITY);
    assert!(least_gap(&both, &[0.0; 2 * JOINTS], 1.0) > MARGIN.into());
    for units in [20_000, 60_000, u32::MAX] {
        let mut guard = guard(&both, &[0.0; 2 * JOINTS]);
        guard.set_budget(units);
        for goal in (0..8).map(|_| random_position(random, &both, 1.0)) {
            for _ in 0..150 {
                least = least.min(least_gap(&both, guard.step(&goal, PERIOD).position(), 0.01));
            }
        }
    }
    assert!((f64::from(MARGIN)..0.0055).contains(&least), "{least}");
}

#[test]
fn a_model_is_refused_if_its_robots_do_not_share_out_the_joints() {
    for first_joints in [vec![0], vec![JOINTS + 2], vec![3, 2], vec![2, 2]] {
        assert!(encode(&arm_and_carriage(|both| both.first_joints = first_joints.clone())).is_err());
    }
}
