//! What the oracle says of a straight way through joint space.

use standoff_host::bake::blueprint::Joint;
use standoff_tests::guard::case::between;
use standoff_tests::guard::scene::Scene;

use super::motion::{difference, sum};
use super::setup::Setup;

/// Metres beyond the margin under which a way out closes no gap.
const NEAR: f64 = 0.01;
/// Metres by which a constant gap seems to change, since poses are rounded to `f32`.
const ROUNDING: f64 = 2e-7;
/// Metres beyond the margin that a free way keeps.
const FREE: f64 = 3e-4;
/// Metres beyond that which it keeps at the samples, so that they need not be endlessly close.
const BETWEEN_SAMPLES: f64 = 5e-5;
const SAMPLES: usize = 48;

pub fn closes_no_near_gap(scene: &Scene, from: &[f32], to: &[f32]) -> bool {
    let mut last = scene.at(from);
    // Densest at the start, where a gap may dip before it widens.
    (1..=SAMPLES).all(|sample| {
        let next = scene.at(&between(from, to, (sample as f32 / SAMPLES as f32).powi(2)));
        let holds = next.near(NEAR).iter().all(|(pair, gap)| *gap >= last.gap(pair) - ROUNDING);
        last = next;
        holds
    })
}

/// The share of the way that is surely free, for an arm that is off by `sag` and by up to `uncertainty` more.
pub fn free_share(scene: &Scene, from: &[f32], to: &[f32], sag: &[f32], uncertainty: &[f32]) -> f32 {
    let (travel, mut free, mut share) = (difference(to, from), 0.0, 0.0f32);
    for _ in 0..4 * SAMPLES {
        let (posed, mut advance) = (scene.at(&sum(&between(from, to, share), sag)), 1.0 / SAMPLES as f64);
        for (pair, gap) in posed.near(4.0 * NEAR) {
            let spare = gap - pair.margin - FREE - posed.motion_bound(&pair, uncertainty);
            if spare < BETWEEN_SAMPLES {
                return free;
            }
            advance = advance.min(0.9 * spare / posed.motion_bound(&pair, &travel));
        }
        if share == 1.0 {
            return share;
        }
        (free, share) = (share, (share + advance as f32).min(1.0));
    }
    free
}

/// The ticks that a way out may take: twice what the limits need from rest to rest, the lag, and two for rounding.
pub fn deadline(joints: &[Joint], from: &[f32], to: &[f32], setup: &Setup) -> usize {
    let travel = difference(to, from);
    let longest = |limit: fn(&Joint) -> f32| {
        joints.iter().zip(&travel).map(|(joint, travel)| travel.abs() / limit(joint)).fold(0.0, f32::max)
    };
    let (cruise, ramp) = (longest(|joint| joint.velocity), longest(|joint| joint.acceleration));
    let seconds = if cruise * cruise > ramp { cruise + ramp / cruise } else { 2.0 * ramp.sqrt() };
    (2.0 * seconds / setup.period + setup.lag_ticks()).ceil() as usize + 2
}
