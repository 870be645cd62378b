//! What the servos report.

use rand::{Rng, rngs::SmallRng};
use standoff_host::bake::blueprint::Joint;

use super::motion::{Motion, sum};
use super::setup::{Setup, one_of};

pub struct Servos {
    /// How far each joint steadily is from its output.
    pub sag: Vec<f32>,
    /// The most that each reading is off.
    pub noise: Vec<f32>,
    /// A joint that an object holds, and where.
    pub stopped: Option<(usize, f32)>,
    /// The errors of the next readings, last first.
    burst: Vec<Vec<f32>>,
    delay: usize,
}

/// What turns an angle into a like motion of this joint: 1 if it turns, and a tenth if it slides.
pub fn scale(joint: &Joint) -> f32 {
    joint.velocity / 3.0
}

impl Servos {
    pub fn new(random: &mut SmallRng, setup: &Setup, joints: &[Joint]) -> Self {
        Self {
            sag: joints.iter().map(|joint| setup.sag * scale(joint) * random.random_range(-1.0..1.0)).collect(),
            noise: joints.iter().map(|joint| if setup.is_noisy { joint.resolution } else { 0.0 }).collect(),
            stopped: None,
            burst: vec![],
            delay: setup.delay,
        }
    }

    /// Makes the next few readings wild, on one joint or on all. Gives how many.
    pub fn start_burst(&mut self, random: &mut SmallRng, joints: &[Joint]) -> usize {
        let (size, only) = (one_of(random, &[0.03, 0.3, 3.1]), random.random_range(0..joints.len() * 3 / 2));
        let mut errors: Vec<f32> = vec![];
        for tick in 0..one_of(random, &[1, 2, 2, 4, 12]) {
            // A fault tends to repeat, and a repeated reading is the easiest to believe.
            if tick == 0 || random.random_bool(0.3) {
                let is_hit = |index: usize| f32::from(index == only || only >= joints.len());
                let sizes = joints.iter().enumerate().map(|(index, joint)| is_hit(index) * size * scale(joint));
                errors = sizes.map(|size| size * random.random_range(-1.0..1.0)).collect();
            }
            self.burst.push(errors.clone());
        }
        self.burst.len()
    }

    pub fn is_wild(&self) -> bool {
        !self.burst.is_empty()
    }

    /// Whether the arm is at the last output plus the sag, and the next reading says so.
    pub fn is_steady(&self) -> bool {
        !self.is_wild() && self.stopped.is_none() && self.delay == 0
    }

    pub fn read(&mut self, random: &mut SmallRng, motion: &Motion) -> Vec<f32> {
        let mut truth = sum(motion.ago(self.delay), &self.sag);
        if let Some((joint, position)) = self.stopped {
            truth[joint] = position;
        }
        let noise = || self.noise.iter().map(|most| most * random.random_range(-0.99..0.99)).collect();
        sum(&truth, &self.burst.pop().unwrap_or_else(noise))
    }
}
