//! Random straight moves that show what servos do: of one joint or all, short and long, up to the limits.

use std::f64::consts::PI;

use anyhow::{Context, Result};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::robot::Joint;

const SECONDS: f64 = 120.0;
/// Seconds of rest after a move, and that a move may take.
const PAUSE: f64 = 0.5;
const LONGEST_MOVE: f64 = 4.0;
/// The share of a joint's range that is left free at each end, for its overshoot.
const END_SHARE: f64 = 0.1;
/// Shares of the way to a random pose; and of the limits, which the rounded goals must keep too.
const LENGTH_SHARES: [f64; 4] = [0.1, 0.3, 1.0, 1.0];
const EFFORT_SHARES: [f64; 4] = [0.3, 0.98, 0.98, 0.98];
/// The shares of the moves that are of one joint, and that the next follows without a pause.
const SINGLE_SHARE: f64 = 0.6;
const HURRIED_SHARE: f64 = 0.25;
const MOST_TRIES: usize = 500;

pub fn middle(joint: &Joint) -> f64 {
    if joint.lower.is_finite() { joint.lower.midpoint(joint.upper) } else { 0.0 }
}

/// A goal for each row. `is_clear` judges the straight line between two poses.
pub fn plan(
    joints: &[Joint],
    start: &[f64],
    rate: f64,
    mut is_clear: impl FnMut(&[f64], &[f64]) -> bool,
) -> Result<Vec<Vec<f64>>> {
    let (mut random, pause) = (SmallRng::seed_from_u64(0), (PAUSE * rate).ceil() as usize);
    let (mut goals, mut from, mut singles) = (vec![start.to_vec(); 2 * pause], start.to_vec(), 0);
    while (goals.len() as f64) < SECONDS * rate {
        let is_single = random.random_bool(SINGLE_SHARE);
        singles += usize::from(is_single);
        // The joints take turns, but one that has no room gives up its own.
        let mut tries = (0..MOST_TRIES).filter_map(|tried| {
            let only = (is_single && 2 * tried < MOST_TRIES).then_some(singles % joints.len());
            let drawn = Move::draw(joints, [start, &from], only, &mut random)?;
            is_clear(&from, &drawn.at(&from, 1.0)).then_some(drawn)
        });
        let found = tries.next().context("no move is clear by a wide margin; give a more open pose as the start")?;
        goals.extend(found.shares(rate).into_iter().map(|share| found.at(&from, share)));
        from = found.at(&from, 1.0);
        // Two rows of rest keep the jerks of two moves from adding up.
        let rest = if random.random_bool(HURRIED_SHARE) { 2 } else { pause };
        goals.extend(std::iter::repeat_n(from.clone(), rest));
    }
    Ok(goals)
}

struct Move {
    way: Vec<f64>,
    /// The speed is a pulse of the first length, averaged over each of the others in turn. In seconds.
    spans: [f64; 3],
}

impl Move {
    fn draw(joints: &[Joint], [start, from]: [&[f64]; 2], only: Option<usize>, random: &mut SmallRng) -> Option<Self> {
        let mut pick = |shares: [f64; 4]| shares[random.random_range(0..shares.len())];
        let (length, effort) = (pick(LENGTH_SHARES), pick(EFFORT_SHARES));
        let towards = |(index, joint): (usize, &Joint)| {
            let (centre, range) = if joint.lower.is_finite() {
                (middle(joint), joint.upper - joint.lower)
            } else {
                (start[index], 2.0 * PI)
            };
            let to = centre + (0.5 - END_SHARE) * range * random.random_range(-1.0..=1.0);
            if only.is_none_or(|only| only == index) { length * (to - from[index]) } else { 0.0 }
        };
        let mut way: Vec<_> = joints.iter().enumerate().map(towards).collect();
        loop {
            let need = |limit: fn(&Joint) -> f64| {
                joints.iter().zip(&way).map(|(joint, part)| part.abs() / (effort * limit(joint))).fold(0.0, f64::max)
            };
            // The first span, the product of the first two, and that of all three must be at least these.
            let [one, two, three] = [need(|it| it.velocity), need(|it| it.acceleration), need(|it| it.jerk)];
            let pulse = Some(one.max(two.sqrt()).max((4.0 * three).cbrt())).filter(|&pulse| pulse > 0.0)?;
            let ramp = (two / pulse).max((three / pulse).sqrt());
            let spans = [pulse, ramp, if three > 0.0 { three / (pulse * ramp) } else { 0.0 }];
            if spans.iter().sum::<f64>() <= LONGEST_MOVE {
                return Some(Self { way, spans });
            }
            way.iter_mut().for_each(|part| *part /= 2.0);
        }
    }

    fn at(&self, from: &[f64], share: f64) -> Vec<f64> {
        from.iter().zip(&self.way).map(|(from, way)| from + way * share).collect()
    }

    /// The share of the way at each row.
    fn shares(&self, rate: f64) -> Vec<f64> {
        let [pulse, ramp, easing] = self.spans.map(|seconds| ((seconds * rate).ceil() as usize).max(1));
        // The ramps up and down must not overlap.
        let pulse = pulse.max(ramp + easing);
        let mut shares: Vec<_> = (1..=pulse).map(|row| row as f64 / pulse as f64).collect();
        for span in [ramp, easing] {
            let padded = [vec![0.0; span - 1], shares, vec![1.0; span - 1]].concat();
            shares = padded.windows(span).map(|window| window.iter().sum::<f64>() / span as f64).collect();
        }
        shares
    }
}
