//! A guard with a servo model, in closed loop with an arm that follows that model by an `f64` integration of its own.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Cause, Guard, Status};
use standoff::math::Vec3;
use standoff::model::PartId;
use standoff_host::bake::blueprint::{Blueprint, Response};
use standoff_tests::guard::oracle::{frames, least_gap, wide};
use standoff_tests::guard::robots::{Build, MARGIN, arm, guard, random_position, random_start};
use standoff_tests::guard::seeds;

const PERIOD: f32 = 0.02;
/// Seconds between two looks at the arm, and the integration's steps in them.
const LOOK: f32 = 0.01;
const SUBSTEPS: usize = 40;
const ERROR: f32 = 0.001;

fn fitted(robot: Blueprint, response: [f32; 3], gain: f32) -> Blueprint {
    robot.with_servos(response, [ERROR, gain, 0.05])
}

fn soft_arm() -> Blueprint {
    fitted(arm().with_joints(|joint| joint.acceleration = 30.0), [0.005, 20.0, 0.4], 0.002)
}

/// The arm, lowered to this gap at its zero pose.
fn over_its_table(mut robot: Blueprint, gap: f32) -> Blueprint {
    robot.bodies[0].origin.translation.z -= least_gap(&robot, &[0.0; 4], 1.0) as f32 - gap;
    robot
}

struct Servos<'a> {
    robot: &'a Blueprint,
    /// Each joint's delayed target, position and velocity.
    states: Vec<[f64; 3]>,
    /// What each joint is off by.
    errors: Vec<f32>,
    held: Option<usize>,
    least_gap: f64,
}

impl<'a> Servos<'a> {
    fn new(robot: &'a Blueprint, start: &[f32]) -> Self {
        let states = start.iter().map(|&x| [x.into(), x.into(), 0.0]).collect();
        Self { robot, states, errors: vec![0.0; start.len()], held: None, least_gap: 1.0 }
    }

    fn pose(&self) -> Vec<f32> {
        self.states.iter().zip(&self.errors).map(|(state, error)| state[1] as f32 + error).collect()
    }

    /// From the slope of the potential energy.
    fn sag(&self, goal: &[f32], joint: usize) -> f64 {
        let model = self.robot.servo_model.as_ref().unwrap();
        let height = |change: f32| {
            let mut pose = goal.to_vec();
            pose[joint] += change;
            let frames = frames(self.robot, &pose);
            model
                .moments
                .iter()
                .zip(&frames[1..])
                .map(|(&moment, it)| it.transform_vector3(wide(moment)).z)
                .sum::<f64>()
        };
        f64::from(model.joints[joint].compliance) * (height(-0.01) - height(0.01)) / 0.02
    }

    fn follow(&mut self, goal: &[f32], period: f32) {
        let Response { delay, frequency, damping, .. } = self.robot.servo_model.as_ref().unwrap().response;
        let [delay, frequency, damping] = [delay, frequency, damping].map(f64::from);
        let targets: Vec<_> = (0..goal.len()).map(|joint| f64::from(goal[joint]) + self.sag(goal, joint)).collect();
        let step = f64::from(LOOK) / SUBSTEPS as f64;
        for _ in 0..(period / LOOK).round() as usize {
            for (joint, ([delayed, position, velocity], target)) in self.states.iter_mut().zip(&targets).enumerate() {
                let pull = |delayed: f64, x: f64, v: f64| frequency * (frequency * (delayed - x) - 2.0 * damping * v);
                for _ in (0..SUBSTEPS).filter(|_| self.held != Some(joint)) {
                    let halfway = target + (*delayed - target) * (-0.5 * step / delay).exp();
                    let speed = *velocity + 0.5 * step * pull(halfway, *position, *velocity);
                    *velocity += step * pull(halfway, *position + 0.5 * step * *velocity, speed);
                    (*position, *delayed) =
                        (*position + step * speed, target + (*delayed - target) * (-step / delay).exp());
                }
            }
            self.least_gap = self.least_gap.min(least_gap(self.robot, &self.pose(), 0.02));
        }
    }

    /// Ticks with readings. Gives the last one's cause and the joint that was astray.
    fn run(&mut self, guard: &mut Guard, command: &[f32], ticks: usize) -> (Option<Cause>, Option<usize>) {
        let tick = |_| {
            let step = guard.step_measured(command, &self.pose(), PERIOD);
            self.follow(step.position(), PERIOD);
            (step.blocked_by(), step.astray())
        };
        (0..ticks).map(tick).fold((None, None), |_, last| last)
    }
}

/// Gives the arm's least gap, how far the outputs went, and the ticks on which a joint was astray.
fn wander(robot: &Blueprint, guarded: &Blueprint, start: &[f32], seed: u64) -> (f64, f32, usize) {
    let (random, mut guard, mut servos) =
        (&mut SmallRng::seed_from_u64(seed), guard(guarded, start), Servos::new(robot, start));
    servos.errors =
        robot.joints.iter().map(|joint| joint.velocity / 3.0 * ERROR * random.random_range(-0.7..0.7)).collect();
    let (mut command, mut period, mut travel, mut astray) = (start.to_vec(), PERIOD, 0.0, 0);
    for tick in 0..360 {
        if tick % 60 == 20 {
            command = random_position(random, robot, 1.0);
        }
        let before = guard.position().to_vec();
        let step = match tick % 100 {
            90.. => guard.stop(period),
            _ if seed.is_multiple_of(2) && guarded.servo_model.is_some() => {
                guard.step_measured(&command, &servos.pose(), period)
            }
            _ => guard.step(&command, period),
        };
        assert_ne!(step.blocked_by(), Some(Cause::Internal), "seed {seed}, tick {tick}");
        astray += usize::from(step.astray().is_some());
        travel += step.position().iter().zip(before).map(|(a, b)| (a - b).abs()).sum::<f32>();
        // Some ticks come early or late, and after some the arm has the time to come to rest.
        period = PERIOD * [0.5, 2.0, 6.0, 25.0].get(random.random_range(0..40)).unwrap_or(&1.0);
        servos.follow(step.position(), period);
    }
    (servos.least_gap, travel, astray)
}

#[test]
fn an_arm_that_follows_its_model_keeps_the_margin_only_if_the_guard_has_that_model() {
    let (mut naive_faults, mut near, mut travels) = (0, 0, [0.0; 2]);
    let count = seeds(24).end as usize;
    for seed in seeds(24) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (bare, start) = random_start(random);
        let bare = bare
            .with_joints(|joint| joint.acceleration = [10.0, 30.0, f32::INFINITY][seed as usize % 3] * joint.velocity);
        let response =
            [random.random_range(0.001..0.03), random.random_range(15.0..60.0), random.random_range(0.3..1.3)];
        let robot = fitted(bare.clone(), response, if seed % 4 < 2 { 0.0 } else { 0.002 });
        let (least, travel, astray) = wander(&robot, &robot, &start, seed);
        assert!(least >= f64::from(MARGIN), "seed {seed}: {least}");
        assert_eq!(astray, 0, "seed {seed}");
        let (naive, naive_travel, _) = wander(&robot, &bare, &start, seed);
        (naive_faults, near) =
            (naive_faults + usize::from(naive < f64::from(MARGIN)), near + usize::from(least < 0.01));
        travels = [travels[0] + naive_travel, travels[1] + travel];
    }
    assert!(naive_faults > count / 6 && near > count / 3, "{naive_faults} faults, {near} near");
    assert!(travels[1] > 0.7 * travels[0], "{travels:?}");
}

#[test]
fn a_blocked_arm_comes_to_rest_near_the_table_and_leaves_it() {
    let (robot, start) = (soft_arm(), [0.0, -0.3, 0.0, 0.0]);
    let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
    let (cause, _) = servos.run(&mut guard, &[0.0, 0.4, 0.2, 0.0], 400);
    let (rested, gap) = (guard.position().to_vec(), least_gap(&robot, &servos.pose(), 0.1));
    assert!(matches!(cause, Some(Cause::Pair(..))) && gap < f64::from(MARGIN) + 0.006, "{cause:?} at {gap}");
    servos.run(&mut guard, &[0.0, 0.4, 0.2, 0.0], 50);
    assert_eq!(guard.position(), rested);
    assert_eq!(servos.run(&mut guard, &start, 25), (None, None));
    assert!(servos.least_gap >= f64::from(MARGIN), "{}", servos.least_gap);
}

#[test]
fn a_held_joint_is_named_and_not_led_far_and_its_release_keeps_the_margin() {
    for held_ticks in [5, 12, 40] {
        let (robot, start, command) = (soft_arm(), [0.0, -0.1, 0.0, 0.0], [0.0, 0.9, 0.0, 0.0]);
        let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
        servos.run(&mut guard, &start, 30);
        servos.held = Some(1);
        let (cause, astray) = servos.run(&mut guard, &command, held_ticks);
        assert_eq!(astray, Some(1));
        assert!(
            guard.position()[1] < start[1] + 0.45 && !cause.unwrap().is_fault(),
            "{cause:?} at {:?}",
            guard.position()
        );
        servos.held = None;
        assert_eq!(servos.run(&mut guard, &command, 300).1, None);
        let gap = least_gap(&robot, &servos.pose(), 0.1);
        assert!(servos.least_gap >= f64::from(MARGIN) && gap < 0.011, "{}, then {gap}", servos.least_gap);
    }
}

#[test]
fn a_joint_that_is_stopped_in_free_air_keeps_its_push_and_the_others_go_on() {
    let (robot, start, command) = (soft_arm(), [0.0, -0.8, 0.0, 0.0], [1.0, -0.8, 0.0, -1.5]);
    let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
    servos.held = Some(3);
    assert_eq!(servos.run(&mut guard, &command, 60), (Some(Cause::Astray(3)), Some(3)));
    assert!(guard.position()[0] == 1.0 && (-0.5..-0.15).contains(&guard.position()[3]), "{:?}", guard.position());
    servos.held = None;
    assert_eq!(servos.run(&mut guard, &command, 100), (None, None));
}

#[test]
fn a_late_tick_allows_no_longer_a_step_than_was_fitted() {
    let robot = fitted(arm(), [0.005, 20.0, 0.4], 0.002);
    let mut guard = guard(&robot, &[0.0, -0.8, 0.0, 0.0]);
    let step = guard.step(&[2.0, -0.8, 0.0, 0.0], 1.0);
    assert!(step.status() == Status::Limited && step.position()[0] <= 3.0 * 1.25 * PERIOD, "{step:?}");
}

#[test]
fn under_a_constant_command_the_output_comes_to_rest_no_farther_from_it() {
    let mut blocked = 0;
    for seed in seeds(30) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let (bare, start) = random_start(random);
        let robot =
            fitted(bare.with_joints(|joint| joint.acceleration = 10.0 * joint.velocity), [0.005, 25.0, 0.5], 0.003);
        let (mut guard, command) = (guard(&robot, &start), random_position(random, &robot, 1.0));
        let outputs: Vec<_> = (0..2_000).map(|_| guard.step(&command, PERIOD).position().to_vec()).collect();
        let distance = |pose: &[f32]| pose.iter().zip(&command).map(|(a, b)| (a - b) * (a - b)).sum::<f32>();
        assert!(outputs[1_900..].iter().all(|output| output == guard.position()), "seed {seed}");
        assert!(distance(guard.position()) <= distance(&start), "seed {seed}");
        blocked += usize::from(guard.position() != command);
    }
    assert!(blocked > 10, "{blocked}");
}

/// The last gap is outside the margin, but not by the servos' sag and error.
#[test]
fn an_arm_that_starts_near_the_table_or_in_it_can_leave_and_goes_no_deeper() {
    for gap in [-0.004, 0.002, 0.006] {
        let (robot, start) = (over_its_table(soft_arm(), gap), [0.0; 4]);
        let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
        servos.run(&mut guard, &[0.0, 0.3, 0.0, 0.0], 100);
        assert!(least_gap(&robot, guard.position(), 1.0) > f64::from(gap.min(MARGIN)) - 1e-4, "from {gap}");
        assert_eq!(servos.run(&mut guard, &[0.5, -0.5, 0.0, 0.0], 50), (None, None), "from {gap}");
    }
}

#[test]
fn putting_the_table_in_place_on_every_tick_does_not_walk_the_arm_into_it() {
    let (robot, start) = (over_its_table(soft_arm(), 0.012), [0.0; 4]);
    let (mut guard, mut servos, table) = (guard(&robot, &start), Servos::new(&robot, &start), robot.parts.len() - 1);
    servos.run(&mut guard, &start, 100);
    let settled = least_gap(&robot, &servos.pose(), 1.0);
    assert!(settled < f64::from(MARGIN), "only the sag is to be inside the margin: {settled}");
    for tick in 0..1_500 {
        guard.move_obstacle(PartId(table as u16), &robot.parts[table].pose).unwrap();
        servos.run(&mut guard, &[0.0, 1e-4 * tick as f32, 0.0, 0.0], 1);
    }
    let gap = least_gap(&robot, &servos.pose(), 1.0);
    assert!(gap > settled - 2e-4, "from {settled} to {gap}");
}

#[test]
fn a_point_cloud_that_changes_on_every_tick_does_not_walk_the_arm_into_it() {
    let (robot, start, scratch) = (soft_arm(), [0.0; 4], &mut [0; 256]);
    let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
    // The first lies 12 mm under the hand, which the sag takes inside the margin.
    let points = [Vec3::new(0.66, 0.0, 0.158), Vec3::new(-1.0, 1.0, 1.0), Vec3::new(-1.0, -1.0, 1.0)];
    for tick in 0..600 {
        guard.set_points(&points[..1 + tick % 3], 0.01, scratch).unwrap();
        servos.run(&mut guard, &[0.0, 1e-4 * tick as f32, 0.0, 0.0], 1);
    }
    let hand = frames(&robot, guard.position())[4].transform_point3([0.06, 0.0, 0.0].into());
    assert!(hand.z > 0.2 - 2e-4, "the hand is {} mm lower", 1e3 * (0.2 - hand.z));
}

#[test]
fn a_held_joint_whose_output_creeps_on_keeps_the_margin_when_it_is_let_go() {
    for (only_slows, creep) in [(true, 3e-4), (false, 3e-4), (true, 8e-4)] {
        let (robot, start) = (Blueprint { only_slows, ..soft_arm() }, [0.0, 0.1, 0.0, 0.0]);
        let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
        servos.run(&mut guard, &start, 30);
        servos.held = Some(1);
        for tick in 0..(0.2 / creep) as usize {
            servos.run(&mut guard, &[0.0, 0.1 + creep * tick as f32, 0.0, 0.0], 1);
        }
        servos.held = None;
        let output = guard.position().to_vec();
        servos.run(&mut guard, &output, 30);
        assert!(servos.least_gap > f64::from(MARGIN) - 2e-4, "{} at {creep} a tick", servos.least_gap);
    }
}

#[test]
fn an_arm_under_a_load_is_not_steered_inside_the_margin() {
    for (load, speed) in [(0.03, 0.01), (0.06, 0.03)] {
        let (robot, start) = (soft_arm(), [0.0, 0.15, 0.0, 0.0]);
        let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
        servos.errors[1] = load;
        for tick in 0..(0.2 / (speed * PERIOD)) as usize {
            servos.run(&mut guard, &[0.0, 0.15 + speed * PERIOD * tick as f32, 0.0, 0.0], 1);
        }
        // A widening that grows renews the allowance of the measured box.
        assert!((f64::from(MARGIN) - 2e-4..0.015).contains(&servos.least_gap), "{} under {load}", servos.least_gap);
    }
}

/// The joint is let go on each tick of a settling time in turn, while the command lies beyond the table.
#[test]
fn a_release_after_a_long_hold_keeps_the_margin_whenever_it_comes() {
    for held_ticks in 200..222 {
        let robot = Blueprint { only_slows: held_ticks % 2 == 0, ..soft_arm() };
        let (start, command) = ([0.0, 0.05, 0.0, 0.0], [0.0, 0.9, 0.0, 0.0]);
        let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
        servos.run(&mut guard, &start, 30);
        servos.held = Some(1);
        servos.run(&mut guard, &command, held_ticks);
        servos.held = None;
        let waiting = guard.position()[1];
        servos.run(&mut guard, &command, 15);
        assert!(
            !robot.only_slows || guard.position()[1] < waiting + 0.005,
            "the widening ended within a swing, after {held_ticks} ticks"
        );
        servos.run(&mut guard, &command, 60);
        assert!(servos.least_gap >= f64::from(MARGIN), "{} after {held_ticks} ticks", servos.least_gap);
    }
}

/// The shoulder's output rises and the elbow's falls, which would keep the hand level.
fn opposed(creep: f32) -> impl Iterator<Item = [f32; 4]> {
    let shares = (0..(0.14 / creep) as usize + 100).map(move |tick| (creep * tick as f32).min(0.14));
    shares.map(|share| [0.0, 0.2 - share, 1.7 * share, 0.0])
}

#[test]
fn a_held_joints_step_does_not_pay_for_anothers() {
    for (only_slows, creep) in [(true, 5e-5), (false, 5e-5), (false, 2e-4), (false, 1e-3)] {
        let (robot, start) = (Blueprint { only_slows, ..soft_arm() }, [0.0, 0.2, 0.0, 0.0]);
        let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
        servos.run(&mut guard, &start, 60);
        servos.held = Some(1);
        opposed(creep).for_each(|command| _ = servos.run(&mut guard, &command, 1));
        assert!((f64::from(MARGIN)..0.008).contains(&servos.least_gap), "{} at {creep} a tick", servos.least_gap);
    }
}

#[test]
fn a_held_joints_step_does_not_pay_when_noise_keeps_moving_the_readings() {
    let random = &mut SmallRng::seed_from_u64(1);
    for acceleration in [f32::INFINITY, 30.0] {
        for (only_slows, creep) in [(true, 2e-5), (false, 2e-5), (true, 1e-4), (false, 1e-3)] {
            let robot = Blueprint { only_slows, ..arm().with_joints(|joint| joint.acceleration = acceleration) };
            let mut reading = [0.0, 0.2, 0.0, 0.0];
            let (mut guard, mut least) = (guard(&robot, &reading), 1.0f64);
            for command in opposed(creep) {
                let mut pose = guard.step_measured(&command, &reading, PERIOD).position().to_vec();
                pose[1] = reading[1];
                least = least.min(least_gap(&robot, &pose, 1.0));
                [0, 2, 3].into_iter().for_each(|joint| reading[joint] = pose[joint] + random.random_range(-1e-4..1e-4));
            }
            assert!(
                (f64::from(MARGIN) - 3e-4..0.008).contains(&least),
                "{least} at {creep} a tick, {acceleration}, {only_slows}"
            );
        }
    }
}

#[test]
fn an_arm_that_has_crept_down_to_the_table_leaves_it_under_any_load() {
    for gap in (6..26).map(|mm| 0.001 * mm as f32) {
        for (joint, load) in [(1, 0.0), (1, 0.02), (1, 0.05), (3, 0.01), (3, 0.03), (3, 0.05)] {
            let (robot, start) = (over_its_table(soft_arm(), gap), [0.0; 4]);
            let (mut guard, mut servos) = (guard(&robot, &start), Servos::new(&robot, &start));
            servos.run(&mut guard, &start, 60);
            servos.errors[joint] = load;
            for tick in 0..100 {
                servos.run(&mut guard, &[0.0, 1e-4 * tick as f32, 0.0, 0.0], 1);
            }
            let (cause, _) = servos.run(&mut guard, &[0.0, -0.5, 0.0, 0.0], 40);
            assert_eq!(cause, None, "from {gap}, with {load} on joint {joint}");
        }
    }
}

#[test]
fn a_held_joints_step_does_not_pay_when_a_point_cloud_changes_on_every_tick() {
    let (near, far) = (Vec3::new(0.66, 0.0, 0.169), [Vec3::new(-1.0, -1.0, -1.0), Vec3::new(1.5, 1.5, 1.5)]);
    // The pieces change in number, or only in their order.
    for clouds in [[vec![near], vec![near, far[0]]], [vec![near, far[0]], vec![near, far[1]]]] {
        let (mut robot, mut reading, scratch) = (arm(), [0.0; 4], &mut [0; 256]);
        // That leaves 3 mm over the near point's cell.
        robot.bodies[0].origin.translation.z -= 0.007;
        let mut guard = guard(&robot, &reading);
        for tick in 0..500 {
            guard.set_points(&clouds[tick % 2], 0.01, scratch).unwrap();
            let share = 1e-4 * tick as f32;
            reading =
                guard.step_measured(&[0.0, -share, 1.7 * share, 0.0], &reading, PERIOD).position().try_into().unwrap();
            reading[1] = 0.0;
        }
        let hand = frames(&robot, &reading)[4].transform_point3([0.06, 0.0, 0.0].into());
        assert!(hand.z > 0.193 - 3e-4, "the hand is {} mm lower", 1e3 * (0.193 - hand.z));
    }
}

#[test]
fn an_arm_that_a_load_has_sunk_leaves_while_it_turns() {
    for (acceleration, period) in [(f32::INFINITY, 0.02), (30.0, 0.02), (30.0, 0.001)] {
        for command in [[0.0, -0.3, 0.03, 0.0], [1.0, -0.05, 0.0, 0.0]] {
            let robot = over_its_table(arm().with_joints(|joint| joint.acceleration = acceleration), 0.0056);
            let mut guard = guard(&robot, &[0.0; 4]);
            for tick in 0..60 + (1.5 / period) as usize {
                let mut reading = guard.position().to_vec();
                reading[1] += 0.003 * (tick as f32 / 20.0).min(1.0);
                let _ =
                    guard.step_measured(if tick < 60 { &[0.0, 0.01, 0.0, 0.0] } else { &command }, &reading, period);
            }
            assert_eq!(guard.position(), command, "{acceleration}, {period}");
        }
    }
}
