//! The outputs so far, and what they say of the arm's speed.

use standoff_host::bake::blueprint::Joint;
use standoff_tests::guard::scene::{PiecePair, Scene};

pub struct Motion {
    /// It starts with the start, three times: the arm was at rest.
    outputs: Vec<Vec<f32>>,
}

pub fn sum(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

pub fn difference(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

pub fn distance(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| (f64::from(a) - f64::from(b)).powi(2)).sum::<f64>().sqrt()
}

/// Radians or metres by which rounding a few outputs near this value can change their differences.
pub fn rounding(value: f32) -> f32 {
    4.0 * f32::EPSILON * value.abs().max(0.25)
}

impl Motion {
    pub fn new(start: &[f32]) -> Self {
        Self { outputs: vec![start.to_vec(); 3] }
    }

    pub fn push(&mut self, output: Vec<f32>) {
        self.outputs.push(output);
    }

    /// The output this many ticks before the newest.
    pub fn ago(&self, ticks: usize) -> &[f32] {
        &self.outputs[(self.outputs.len() - 1).saturating_sub(ticks)]
    }

    pub fn now(&self) -> &[f32] {
        self.ago(0)
    }

    /// The step that led to the output `ticks` ago.
    pub fn step(&self, ticks: usize) -> Vec<f32> {
        difference(self.ago(ticks), self.ago(ticks + 1))
    }

    pub fn has_rested(&self, ticks: usize) -> bool {
        (1..=ticks).all(|back| self.ago(back) == self.now())
    }

    /// The lowest and the highest corner of the box around the newest output and `ticks` before it.
    pub fn joint_box(&self, ticks: usize) -> [Vec<f32>; 2] {
        let extreme = |pick: fn(f32, f32) -> f32, joint: usize| {
            (1..=ticks).fold(self.now()[joint], |extreme, back| pick(extreme, self.ago(back)[joint]))
        };
        [f32::min, f32::max].map(|pick| (0..self.now().len()).map(|joint| extreme(pick, joint)).collect())
    }

    /// Whether, for two pieces, the newest step may be part of a stop under acceleration limits: a joint between them
    /// slowed, and none sped up.
    pub fn is_braking(&self, scene: &Scene, pair: &PiecePair) -> bool {
        let joints = &scene.robot.joints;
        if joints.iter().all(|joint| joint.acceleration.is_infinite()) {
            return false;
        }
        let posed = scene.at(self.now());
        let is_between = |joint: usize| {
            posed.motion_bound(pair, &(0..joints.len()).map(|other| f32::from(other == joint)).collect::<Vec<_>>())
                > 0.0
        };
        let (new, old) = (self.step(0), self.step(1));
        let gains: Vec<_> =
            (0..new.len()).map(|j| if is_between(j) { new[j].abs() - old[j].abs() } else { 0.0 }).collect();
        gains.iter().zip(self.now()).all(|(&gain, &position)| gain <= rounding(position))
            && gains.iter().any(|&gain| gain < 0.0)
    }

    /// The ticks that a stop from the newest step takes: zero at rest, or without acceleration limits.
    pub fn stopping_ticks(&self, joints: &[Joint], period: f32) -> usize {
        let ticks = self.step(0).into_iter().zip(joints).map(|(step, joint)| step.abs() / joint.acceleration);
        (ticks.fold(0.0, f32::max) / (period * period)).ceil() as usize
    }
}
