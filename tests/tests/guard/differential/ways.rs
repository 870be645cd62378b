//! What the oracle says of a straight way through joint space.

use std::collections::BTreeMap;

use standoff_host::bake::blueprint::Joint;
use standoff_tests::guard::case::between;
use standoff_tests::guard::scene::Scene;

use super::TOLERANCE;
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
const BOXES: usize = 8;

pub fn closes_no_near_gap(scene: &Scene, from: &[f32], to: &[f32]) -> bool {
    // Each gap is held against its widest so far, or a slow closing would pass for rounding at every sample.
    let (mut last, mut widest) = (scene.at(from), BTreeMap::new());
    // Densest at the start, where a gap may dip before it widens.
    (1..=SAMPLES).all(|sample| {
        let next = scene.at(&between(from, to, (sample as f32 / SAMPLES as f32).powi(2)));
        let holds = next.near(NEAR).iter().all(|(pair, gap)| {
            let widest = widest.entry(pair.pieces).or_insert_with(|| last.gap(pair));
            *widest = gap.max(*widest);
            *gap >= *widest - ROUNDING
        });
        last = next;
        holds
    })
}

/// Whether the joint boxes of a way that is taken in `ticks` would break the law of the margin, by their true gaps.
/// Each joint may be anywhere among its outputs of the last `window` ticks, and off by any part of `errors`.
pub fn is_cramped(scene: &Scene, [from, to]: [&[f32]; 2], errors: &[[f32; 2]], [window, ticks]: [f32; 2]) -> bool {
    let gaps_over = |old: &[f32], new: &[f32]| {
        let mut least = BTreeMap::new();
        for corner in 0..1 << from.len() {
            let end = |(joint, [low, high]): (usize, &[f32; 2])| match corner >> joint & 1 {
                0 => old[joint].min(new[joint]) + low,
                _ => old[joint].max(new[joint]) + high,
            };
            for (pair, gap) in scene.at(&errors.iter().enumerate().map(end).collect::<Vec<_>>()).near(0.0) {
                let (lowest, _) = least.entry(pair.pieces).or_insert((gap, pair.margin));
                *lowest = gap.min(*lowest);
            }
        }
        least
    };
    let standing = gaps_over(from, from);
    (0..BOXES).any(|sample| {
        let share = sample as f32 / BOXES as f32;
        let moving = gaps_over(&between(from, to, share), &between(from, to, (share + window / ticks).min(1.0)));
        moving.iter().any(|(pieces, &(gap, margin))| gap < standing.get(pieces).map_or(margin, |it| it.0 - TOLERANCE))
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
