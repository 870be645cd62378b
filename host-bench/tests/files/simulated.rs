//! Servos of known figures on the small robot, integrated in small steps. It shares no code with the core's follower.

use std::fmt::Write;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

/// Pan, tilt and grip.
pub type Pose = [f64; 3];

pub const RATE: f64 = 50.0;
pub const COUNTS: Pose = [0.0015, 0.0015, 0.00002];
const SUBSTEPS: usize = 40;

#[derive(Clone, Copy)]
pub struct Servos {
    pub delay: f64,
    pub frequencies: Pose,
    pub damping: f64,
    /// Radians that the level boom hangs below its goal.
    pub sag: f64,
}

pub const SPRINGY: Servos = Servos { delay: 0.0, frequencies: [20.0; 3], damping: 0.4, sag: 0.02 };

impl Servos {
    /// The pose and the velocities just before each goal is sent.
    pub fn follow(&self, goals: &[Pose]) -> Vec<[Pose; 2]> {
        let target = |[pan, tilt, grip]: Pose| [pan, tilt + self.sag * tilt.cos(), grip];
        let (mut delayed, mut pose, mut velocity) = (target(goals[0]), target(goals[0]), [0.0; 3]);
        let step = 1.0 / RATE / SUBSTEPS as f64;
        let tick = |goal: &Pose| {
            let (before, target) = ([pose, velocity], target(*goal));
            for joint in (0..3).cycle().take(3 * SUBSTEPS) {
                let frequency = self.frequencies[joint];
                delayed[joint] += (target[joint] - delayed[joint]) * step / (self.delay + step);
                let spring = frequency * (delayed[joint] - pose[joint]) - 2.0 * self.damping * velocity[joint];
                velocity[joint] += step * frequency * spring;
                pose[joint] += step * velocity[joint];
            }
            before
        };
        goals.iter().map(tick).collect()
    }

    pub fn read(&self, goals: &[Pose]) -> Vec<Pose> {
        let counted =
            |[pose, _]: [Pose; 2]| [0, 1, 2].map(|joint| (pose[joint] / COUNTS[joint]).round() * COUNTS[joint]);
        self.follow(goals).into_iter().map(counted).collect()
    }
}

/// Moves of each joint or all, at this share of their velocity limits, with pauses.
pub fn goals(seed: u64, seconds: f64, effort: f64) -> Vec<Pose> {
    let (mut random, mut goals) = (SmallRng::seed_from_u64(seed), vec![[0.0, 0.0, 0.02]; 30]);
    while (goals.len() as f64) < seconds * RATE {
        let (from, only) = (goals[goals.len() - 1], random.random_range(0..5));
        let to: Pose = [-1.0..1.0, -1.2..0.3, 0.0..0.04].map(|range| random.random_range(range));
        let way: Pose = [0, 1, 2].map(|joint| if only > 2 || only == joint { to[joint] - from[joint] } else { 0.0 });
        let seconds = way.iter().zip([2.0, 2.0, 0.2]).map(|(way, limit)| way.abs() / limit).fold(0.0, f64::max);
        let rows = (seconds * RATE / effort).ceil();
        let share = |row: usize| (row as f64 / rows).min(1.0);
        goals.extend((1..rows as usize + 25).map(|row| [0, 1, 2].map(|joint| from[joint] + share(row) * way[joint])));
    }
    goals
}

pub fn log(goals: &[Pose], readings: &[Pose]) -> String {
    let mut log = "time,pan,tilt,grip,pan.measured,tilt.measured,grip.measured\n".to_owned();
    for (row, ([a, b, c], [x, y, z])) in goals.iter().zip(readings).enumerate() {
        writeln!(log, "{:.2},{a:.6},{b:.6},{c:.6},{x:.6},{y:.6},{z:.6}", row as f64 / RATE).unwrap();
    }
    log
}
