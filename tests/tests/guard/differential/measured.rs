//! The law that the measured arm is not steered inside the margin, or deeper.

use std::collections::BTreeMap;

use standoff_tests::guard::scene::{PiecePair, Scene};

use super::TOLERANCE;
use super::margin::{is_in_zone, rest_gap, shortfall};
use super::motion::{Motion, sum};
use super::servos::Servos;
use super::tally::{Law, Tally};

/// Whether a rest pose lets the pair close. The outputs answer for how far, since the sag is no part of its gap.
fn is_parking(scene: &Scene, motion: &Motion, pair: &PiecePair) -> bool {
    is_in_zone(scene, motion) && rest_gap(scene, pair).is_some_and(|gap| gap < pair.margin + TOLERANCE)
}

/// Checks the newest step, taken from where the reading put the arm.
pub fn check_step(scene: &Scene, motion: &Motion, reading: &[f32], tally: &mut Tally) {
    if motion.has_rested(1) {
        return;
    }
    let before = scene.at(reading);
    let broken = scene.at(&sum(reading, &motion.step(0))).near(-TOLERANCE).into_iter().find_map(|(pair, gap)| {
        let required = before.gap(&pair).min(pair.margin) - TOLERANCE;
        // No reading can stop an arm that has an acceleration limit any sooner.
        (gap < required && !is_parking(scene, motion, &pair) && !motion.is_braking(scene, &pair))
            .then(|| shortfall(&pair, gap, required))
    });
    tally.check(Law::MeasuredStep, broken.is_none(), || broken.unwrap_or_default());
}

/// The sagging arm's gaps over an unbroken stretch of good readings in one world.
#[derive(Default)]
pub struct SaggingArm {
    /// The widest gap so far, of pieces that have been inside the margin all along. `None` between stretches.
    best: Option<BTreeMap<[usize; 2], f64>>,
}

impl SaggingArm {
    pub fn interrupt(&mut self) {
        self.best = None;
    }

    pub fn check(&mut self, scene: &Scene, motion: &Motion, servos: &Servos, tally: &mut Tally) {
        if self.best.is_some() && motion.has_rested(1) {
            return;
        }
        let (posed, earlier) = (scene.at(&sum(motion.now(), &servos.sag)), self.best.take());
        let (mut bests, mut broken) = (BTreeMap::new(), None);
        for (pair, gap) in posed.near(0.0) {
            let mut best = earlier.as_ref().map_or(gap, |best| best.get(&pair.pieces).copied().unwrap_or(pair.margin));
            // The noise can hide as much at the best gap as it does now.
            let required = best - TOLERANCE - 2.0 * posed.motion_bound(&pair, &servos.noise);
            if motion.is_braking(scene, &pair) || is_parking(scene, motion, &pair) {
                best = gap;
            } else if gap < required {
                (best, broken) = (gap, Some(shortfall(&pair, gap, required)));
            }
            bests.insert(pair.pieces, best.max(gap));
        }
        if earlier.is_some() {
            tally.check(Law::MeasuredRun, broken.is_none(), || broken.unwrap_or_default());
        }
        self.best = Some(bests);
    }
}
