//! What a seed fixes for a whole run.

use rand::{Rng, rngs::SmallRng, seq::IndexedRandom};
use standoff_tests::guard::case::{Options, Start};

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub options: Options,
    pub period: f32,
    /// `None` is the default budget.
    pub budget: Option<u32>,
    pub has_readings: bool,
    /// The most that a joint sags, in radians.
    pub sag: f32,
    /// Whether readings are off by up to the resolution.
    pub is_noisy: bool,
    /// Ticks by which the servos follow late.
    pub delay: usize,
    pub has_events: bool,
}

pub fn one_of<T: Copy>(random: &mut SmallRng, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

impl Setup {
    pub fn random(random: &mut SmallRng) -> Self {
        let period = one_of(random, &[0.001, 0.004, 0.005, 0.01, 0.01, 0.02, 0.033]);
        let starts = [Start::Clear, Start::Clear, Start::InsideMargin, Start::Overlapping, Start::PastLimit];
        let options = Options {
            start: one_of(random, &starts),
            crowd: one_of(random, &[0, 0, 0, 0, 12, 40]),
            has_rest: random.random_bool(0.25),
            has_acceleration_limits: random.random_bool(0.4),
            has_jerk_limits: false,
            lag: one_of(random, &[0.0, 0.0, 0.0, 0.02, 0.05]),
            resolution: one_of(random, &[0.0, 0.0, 0.0, 0.0003, 0.0016]),
            servo_error: 0.0,
        };
        let has_readings = random.random_bool(0.65);
        Self {
            options,
            period,
            budget: random.random_bool(0.15).then(|| random.random_range(2_000..20_000)),
            has_readings,
            sag: if has_readings { one_of(random, &[0.0, 0.0, 0.005, 0.03]) } else { 0.0 },
            is_noisy: has_readings && options.resolution > 0.0 && random.random(),
            delay: if random.random_bool(0.3) { (0.7 * options.lag / period) as usize } else { 0 },
            has_events: random.random_bool(0.6),
        }
    }

    /// The ticks in the lag, which is seldom a whole number.
    pub fn lag_ticks(&self) -> f32 {
        self.options.lag / self.period
    }
}
