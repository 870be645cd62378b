//! The bake's quick trial of a model's budget on smooth motion that is clear of everything.

use std::f32::consts::PI;

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::guard::{Cause, Guard, Segment};
use standoff::model::{Joint, Model};
use standoff::unstable::model::Sections;

use super::{Budget, Load, enough};

/// Ticks a second.
const RATES: [f32; 3] = [30.0, 200.0, 1000.0];
/// The swings that are drawn, and the most of them that are tried.
const DRAWN: usize = 24;
const TRIED: usize = 2;
/// Seconds from rest to rest.
const DURATION: f32 = 1.0;
/// The top speed of a joint that turns, in radians a second, and of one that slides, in metres a second.
const SPEEDS: [f32; 2] = [1.0, 0.25];
/// The most of each of a joint's limits that a swing uses.
const SHARE_OF_LIMITS: f32 = 0.5;
/// The share of ticks that the budget may bind without a warning.
const TOLERATED: f64 = 0.01;
/// The advice has this much in hand for motion that the trial does not see.
const SAFETY_FACTOR: f64 = 2.0;

/// A straight way in joint space, from rest to rest.
struct Swing {
    from: Vec<f32>,
    to: Vec<f32>,
}

impl Swing {
    /// `spread` is the share of each joint's range, about its middle, in which the swing may lie.
    fn draw(model: &Model, spread: f32, random: &mut SmallRng) -> Self {
        let ends = model.joints().map(|joint| {
            let (middle, range) = ((joint.lower + joint.upper) / 2.0, (joint.upper - joint.lower).min(2.0 * PI));
            let half = longest_way(&joint).min(SHARE_OF_LIMITS * range) / 2.0;
            let centre = middle + spread * (0.45 * range - half) * random.random_range(-1.0..=1.0);
            if random.random() { (centre - half, centre + half) } else { (centre + half, centre - half) }
        });
        let (from, to) = ends.unzip();
        Self { from, to }
    }

    /// A cycloid, whose acceleration does not jump.
    fn at(&self, time: f32) -> Vec<f32> {
        let phase = (time / DURATION).min(1.0);
        let share = phase - libm::sinf(2.0 * PI * phase) / (2.0 * PI);
        self.from.iter().zip(&self.to).map(|(from, to)| from + share * (to - from)).collect()
    }
}

/// From the peaks of a cycloid's velocity, acceleration and jerk.
fn longest_way(joint: &Joint) -> f32 {
    let speed = SPEEDS[usize::from(joint.slides)].min(SHARE_OF_LIMITS * joint.velocity);
    let by_acceleration = SHARE_OF_LIMITS * joint.acceleration * DURATION.powi(2) / (2.0 * PI);
    let by_jerk = SHARE_OF_LIMITS * joint.jerk * DURATION.powi(3) / (4.0 * PI * PI);
    (speed * DURATION / 2.0).min(by_acceleration).min(by_jerk)
}

/// What to say if the model's budget would bind clear motion. A robot with no room for a swing gets no warning.
pub fn warning(blob: &[u8]) -> Result<Option<String>> {
    let (model, baked) = (Model::from_bytes(blob)?, Budget::of(blob)?);
    if baked == Budget::Unlimited {
        return Ok(None);
    }
    let middle: Vec<_> = model.joints().map(|joint| (joint.lower + joint.upper) / 2.0).collect();
    let mut memory = vec![0; Guard::words(&model)];
    let Ok(guard) = &mut Guard::new(model, &mut memory, &middle) else { return Ok(None) };
    let (swings, rates) = (clear_swings(guard)?, rates(blob)?);

    let mut bound = Vec::new();
    for &rate in &rates {
        let load = run(guard, &swings, &[rate])?;
        if load.bound as f64 > TOLERATED * load.ticks as f64 {
            bound.push((rate, load));
        }
    }
    if bound.is_empty() {
        return Ok(None);
    }
    let (advised, _) = enough(SAFETY_FACTOR, |budget| {
        guard.set_budget(budget.stored());
        run(guard, &swings, &rates)
    })?;
    let share = |(rate, load): &(f32, Load)| format!("{}% at {rate} Hz", 100 * load.bound / load.ticks);
    Ok(Some(format!(
        "the budget would bind clear motion. Of the ticks of a trial at up to {} rad/s, it slowed {}. Set `{}` in \
         the scene, or let `standoff guard` measure what a log of your own needs",
        SPEEDS[0],
        bound.iter().map(share).collect::<Vec<_>>().join(", "),
        advised.as_key(),
    )))
}

/// A servo model does not hold for a loop that is slower than the one that it was fitted to.
fn rates(blob: &[u8]) -> Result<Vec<f32>> {
    let slowest = Sections::read(blob)?.responses.first().map_or(0.0, |response| (1.0 / response.period).ceil());
    let mut rates = RATES.map(|rate| rate.max(slowest)).to_vec();
    rates.dedup();
    Ok(rates)
}

/// Those with the widest gaps, of the swings that are proven clear.
fn clear_swings(guard: &mut Guard) -> Result<Vec<Swing>> {
    let (model, random) = (*guard.model(), &mut SmallRng::seed_from_u64(0));
    let mut drawn = Vec::new();
    for number in 0..DRAWN {
        // A robot with many limbs is seldom clear of itself far from its middle pose.
        let swing = Swing::draw(&model, number as f32 / DRAWN as f32, random);
        let mut gap = f32::INFINITY;
        for pose in [&swing.from, &swing.to] {
            gap = guard.nearest(pose)?.map_or(gap, |nearest| nearest.gap.min(gap));
        }
        drawn.push((gap, swing));
    }
    drawn.sort_by(|a, b| b.0.total_cmp(&a.0));
    let is_clear = |swing: &Swing| guard.check_segment(&swing.from, &swing.to) == Ok(Segment::Clear);
    Ok(drawn.into_iter().map(|(_, swing)| swing).filter(is_clear).take(TRIED).collect())
}

fn run(guard: &mut Guard, swings: &[Swing], rates: &[f32]) -> Result<Load> {
    let mut load = Load::default();
    for (swing, rate) in swings.iter().flat_map(|swing| rates.iter().map(move |rate| (swing, rate))) {
        guard.restart(&swing.from)?;
        for tick in 1..=(DURATION * rate) as u32 {
            let step = guard.step(&swing.at(tick as f32 / rate), 1.0 / rate);
            // With the servos' lag or error, the motion is not clear after all.
            if matches!(step.blocked_by(), Some(Cause::Pair(..))) {
                break;
            }
            load.add(step.blocked_by(), step.work());
        }
    }
    Ok(load)
}
