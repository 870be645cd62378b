//! Seeded random poses, each of which can be drawn again from its number.

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::robot::{Joint, Robot};

/// Positions are whole multiples of one over this, so that a pose is printed in few digits and yet exactly.
const STEPS_PER_UNIT: f64 = 1e5;

/// Poses that are uniform within the joints' limits.
pub struct Poses {
    pub count: usize,
    pub seed: u32,
    ranges: Vec<[f64; 2]>,
}

impl Poses {
    pub fn new(robot: &Robot, count: usize, seed: u32) -> Self {
        Self { count, seed, ranges: robot.joints.iter().map(Joint::range_to_sample).collect() }
    }

    pub fn get(&self, number: usize) -> Vec<f64> {
        let mut random = SmallRng::seed_from_u64(u64::from(self.seed) << 32 | number as u64);
        let draw = |&[lower, upper]: &[f64; 2]| {
            let position = lower + (upper - lower) * random.random::<f64>();
            ((position * STEPS_PER_UNIT).round() / STEPS_PER_UNIT).clamp(lower, upper)
        };
        self.ranges.iter().map(draw).collect()
    }

    /// As the guard takes it.
    pub fn rounded(&self, number: usize) -> Vec<f32> {
        self.get(number).into_iter().map(|position| position as f32).collect()
    }
}
