//! The law of the margin: the oracle's own account of the gap that each two pieces must keep.

use std::collections::BTreeMap;

use rand::{Rng, rngs::SmallRng};
use standoff_tests::guard::scene::{PiecePair, Posed, Scene};

use super::TOLERANCE;
use super::motion::Motion;
use super::setup::Setup;
use super::tally::{Law, Seen, Tally};

/// Metres beyond the margin that no run's resolution reaches across.
const NEAR: f64 = 0.015;

/// Metres that the guard takes off a gap for its own rounding.
const ROUNDING: f64 = 3e-5;

/// Two pieces that were found inside their margin, or within the resolution and the tolerance of it.
#[derive(Clone, Copy)]
struct Inside {
    pair: PiecePair,
    found: f64,
    /// The widest gap at an output since.
    best: f64,
    /// How much more a pose of the box may feel a jitter than the output does.
    jitter: f64,
    ticks_outside: usize,
}

impl Inside {
    fn new(pair: PiecePair, gap: f64) -> Self {
        Self { pair, found: gap, best: gap, jitter: 0.0, ticks_outside: 0 }
    }
}

/// A stop that was proven before the world changed.
#[derive(Clone, Copy)]
struct Overtaken {
    last_tick: usize,
    /// Set if the obstacle only jittered, by so many metres.
    jitter: Option<f64>,
}

pub struct Margins {
    inside: BTreeMap<[usize; 2], Inside>,
    overtaken: BTreeMap<[usize; 2], Overtaken>,
    /// For a part, the last tick whose output was not proven against it as it is now.
    changed: BTreeMap<usize, usize>,
    last_tick_in_zone: Option<usize>,
    /// The last tick of the stop that was accepted then.
    end_of_zone_stop: Option<usize>,
    resolution: Vec<f32>,
    period: f32,
    /// The outputs before the newest that are surely within the lag, and at least the last.
    window: usize,
}

pub fn name(pair: &PiecePair) -> String {
    format!("pieces {:?} of parts {:?} (margin {:.3} mm)", pair.pieces, pair.parts, 1e3 * pair.margin)
}

pub fn shortfall(pair: &PiecePair, gap: f64, required: f64) -> String {
    format!("{} are at {:.4} mm, under {:.4}", name(pair), 1e3 * gap, 1e3 * required)
}

/// Whether the last two outputs are in the rest pose's zone.
pub fn is_in_zone(scene: &Scene, motion: &Motion) -> bool {
    scene.robot.rests.first().is_some_and(|rest| {
        let holds = |pose: &[f32]| (0..pose.len()).all(|j| (pose[j] - rest.pose[j]).abs() <= rest.within[j]);
        holds(motion.ago(0)) && holds(motion.ago(1))
    })
}

/// The gap at the rest pose in the present world, if that pose lists the pair.
pub fn rest_gap(scene: &Scene, pair: &PiecePair) -> Option<f64> {
    let rest = scene.robot.rests.first().filter(|rest| rest.pairs.contains(&pair.parts))?;
    Some(scene.at(&rest.pose).gap(pair))
}

impl Margins {
    pub fn new(scene: &Scene, start: &[f32], setup: &Setup) -> Self {
        let mut margins = Self {
            inside: BTreeMap::new(),
            overtaken: BTreeMap::new(),
            changed: BTreeMap::new(),
            last_tick_in_zone: None,
            end_of_zone_stop: None,
            resolution: scene.robot.joints.iter().map(|joint| joint.resolution).collect(),
            period: setup.period,
            window: ((setup.lag_ticks() - 1e-3) as usize).max(1),
        };
        let posed = scene.at(start);
        for (pair, gap) in posed.near(NEAR) {
            if gap < margins.clear_gap(&posed, &pair) {
                margins.inside.insert(pair.pieces, Inside::new(pair, gap));
            }
        }
        margins
    }

    /// The gap from which two pieces are surely outside their margin.
    fn clear_gap(&self, posed: &Posed, pair: &PiecePair) -> f64 {
        pair.margin + TOLERANCE + ROUNDING + posed.motion_bound(pair, &self.resolution)
    }

    /// Takes in a change to one part. A `jitter` of so many metres forgives nothing that the arm has lost.
    pub fn change(
        &mut self,
        scenes: [&Scene; 2],
        part: usize,
        jitter: Option<f64>,
        motion: &Motion,
        tally: &mut Tally,
    ) {
        let [before, after] = scenes.map(|scene| scene.at(motion.now()));
        let stopping = motion.stopping_ticks(&scenes[1].robot.joints, self.period);
        let stop: Vec<_> = motion.step(0).iter().map(|step| step * (0.5 * stopping as f32 + 1.0)).collect();
        // The guard keeps the outputs of a lag and a quarter, and a tick.
        let [low, high] = motion.joint_box(self.window + self.window / 4 + 2);
        let lagging: Vec<_> = low.iter().zip(&high).map(|(low, high)| high - low).collect();
        let old: BTreeMap<_, _> = self.inside.clone();
        self.inside.retain(|_, inside| !inside.pair.parts.contains(&part));
        self.changed.insert(part, tally.tick);
        for &pair in scenes[1].pairs().iter().filter(|pair| pair.parts.contains(&part)) {
            let (gap, clear) = (after.gap(&pair), self.clear_gap(&after, &pair));
            if stopping > 0 && gap < clear + after.motion_bound(&pair, &stop) {
                let earlier = self.overtaken.get(&pair.pieces).filter(|earlier| earlier.last_tick > tally.tick);
                if jitter.is_none() || earlier.is_none_or(|earlier| earlier.jitter.is_some()) {
                    self.overtaken.insert(pair.pieces, Overtaken { last_tick: tally.tick + stopping + 2, jitter });
                }
                tally.count(Seen::OvertakenStops, jitter.is_none());
            }
            let inside = match (old.get(&pair.pieces), jitter) {
                (Some(old), Some(jitter)) => {
                    let was = before.gap(&pair);
                    let lost = (old.best.min(pair.margin) - was).max(0.0);
                    Inside { found: old.found + gap - was, best: gap + lost, jitter: jitter.max(old.jitter), ..*old }
                }
                (Some(old), None) if old.pair.margin == pair.margin && (gap - before.gap(&pair)).abs() < TOLERANCE => {
                    let shift = gap - before.gap(&pair);
                    Inside { found: old.found + shift, best: old.best + shift, ..*old }
                }
                // Pieces that were inside keep the room that they had, as far as the outputs within the lag may need it.
                (Some(old), None) if gap < clear || old.pair.margin == pair.margin => {
                    let found = (old.found + gap - before.gap(&pair)).max(gap - after.motion_bound(&pair, &lagging));
                    Inside { found: found.min(gap), ..Inside::new(pair, gap) }
                }
                _ if gap < clear => Inside::new(pair, gap),
                _ => continue,
            };
            self.inside.insert(pair.pieces, inside);
        }
    }

    /// How far a stop that a change overtook may take two pieces under their required gap on this tick.
    fn overrun(&self, pair: &PiecePair, is_braking: bool, tick: usize) -> f64 {
        match self.overtaken.get(&pair.pieces).filter(|stop| tick <= stop.last_tick) {
            Some(Overtaken { jitter: None, .. }) => f64::INFINITY,
            Some(Overtaken { jitter: Some(jitter), .. }) if is_braking => *jitter,
            _ => 0.0,
        }
    }

    pub fn check(&mut self, scene: &Scene, motion: &Motion, random: &mut SmallRng, tally: &mut Tally) {
        let (posed, in_zone) = (scene.at(motion.now()), is_in_zone(scene, motion));
        let near = posed.near(NEAR);
        tally.count(Seen::TicksInsideMargin, near.iter().any(|(pair, gap)| *gap < pair.margin));
        if in_zone {
            self.last_tick_in_zone = Some(tally.tick);
            self.end_of_zone_stop = Some(tally.tick + motion.stopping_ticks(&scene.robot.joints, self.period) + 2);
        }
        self.inside.values_mut().for_each(|inside| inside.ticks_outside += 1);
        for &(pair, gap) in &near {
            self.check_output(scene, motion, (pair, gap), self.clear_gap(&posed, &pair), tally);
        }
        let mut windows = vec![1, self.window];
        windows.dedup();
        for window in windows.into_iter().filter(|&window| !motion.has_rested(window)) {
            for pose in probes(scene, motion.joint_box(window), &near, random) {
                self.check_in_box(scene, motion, &pose, window, tally);
            }
        }
        // The box still holds outputs from inside for the lag and a quarter, a box from then is within the lag for as
        // long again, and a stop may still lead back there.
        let remembered =
            2 * self.window + self.window / 4 + 3 + motion.stopping_ticks(&scene.robot.joints, self.period);
        self.inside.retain(|_, inside| inside.ticks_outside < remembered);
    }

    fn check_output(&mut self, scene: &Scene, motion: &Motion, near: (PiecePair, f64), clear: f64, tally: &mut Tally) {
        let ((pair, gap), is_braking) = (near, near.1 < clear && motion.is_braking(scene, &near.0));
        let known = self.inside.get(&pair.pieces).copied();
        let (mut law, mut required) = match known {
            Some(inside) if is_braking => (Law::NoCloser, inside.found.min(inside.best) - TOLERANCE - inside.jitter),
            Some(inside) => (Law::NoCloser, inside.best - TOLERANCE),
            None => (Law::MarginAtOutputs, pair.margin),
        };
        required = required.min(pair.margin);
        let strict = known.map_or(pair.margin, |inside| (inside.best - TOLERANCE).min(pair.margin));
        // Other joints may leave the zone while these pieces follow a stop that was accepted in it.
        let was_in_zone = self.end_of_zone_stop.is_some_and(|end| tally.tick <= end);
        let at_rest_pose = (gap < clear && (is_in_zone(scene, motion) || is_braking && was_in_zone))
            .then(|| rest_gap(scene, &pair))
            .flatten();
        if let Some(allowed) = at_rest_pose.map(|gap| gap - TOLERANCE).filter(|&allowed| allowed < required) {
            (law, required) = (Law::RestGap, allowed);
        }
        let overrun = self.overrun(&pair, is_braking, tally.tick);
        let holds =
            overrun.is_infinite() || tally.check(law, gap >= required - overrun, || shortfall(&pair, gap, required));
        let is_found_anew = gap < clear && (overrun.is_infinite() || gap < required);
        if known.is_none() && !is_found_anew && at_rest_pose.is_none() {
            return;
        }
        let inside = self.inside.entry(pair.pieces).or_insert(Inside::new(pair, gap));
        // A loss that was allowed, or already reported, is not charged again.
        let is_allowed = is_found_anew || is_braking || law == Law::RestGap;
        inside.best = if gap < strict || is_allowed { gap } else { inside.best.max(gap) };
        inside.found = inside.found.min(at_rest_pose.unwrap_or(f64::INFINITY));
        if is_found_anew || !holds {
            inside.found = inside.found.min(gap);
            self.changed.insert(pair.parts[1], tally.tick);
        }
        if gap < clear {
            inside.ticks_outside = 0;
        }
    }

    fn check_in_box(&self, scene: &Scene, motion: &Motion, pose: &[f32], window: usize, tally: &mut Tally) {
        let tick = tally.tick;
        let is_recent = |then: usize| then + window > tick;
        // What was found is the box of the resolution around the output.
        let widening = |pair: &PiecePair| scene.at(pose).motion_bound(pair, &self.resolution);
        let mut broken = None;
        for (pair, gap) in scene.at(pose).near(0.0) {
            // Outputs from before a change were never proven against it.
            if pair.parts.iter().any(|part| self.changed.get(part).is_some_and(|&then| is_recent(then))) {
                continue;
            }
            let found = self
                .inside
                .get(&pair.pieces)
                .map(|inside| (Law::NoDeeperInBox, inside.found - inside.jitter - widening(&pair)));
            let rest = self.last_tick_in_zone.filter(|&then| is_recent(then)).and_then(|_| rest_gap(scene, &pair));
            let lowest =
                found.into_iter().chain(rest.map(|gap| (Law::RestGap, gap))).min_by(|a, b| a.1.total_cmp(&b.1));
            let overrun = self.overrun(&pair, motion.is_braking(scene, &pair), (tick + 1).saturating_sub(window));
            let describe = |required| format!("{} at {pose:?}, over {window} ticks", shortfall(&pair, gap, required));
            match lowest {
                _ if overrun.is_infinite() => {}
                Some((law, lowest)) => {
                    tally.check(law, gap >= lowest - TOLERANCE - overrun, || describe(lowest - TOLERANCE));
                }
                None if gap < pair.margin - overrun => broken = Some(describe(pair.margin)),
                None => {}
            }
        }
        tally.check(Law::MarginInBox, broken.is_none(), || broken.unwrap_or_default());
    }
}

/// Poses of a joint box: any corner, an inner point, and the corner that is worst for one of the nearest pairs.
fn probes(scene: &Scene, ends: [Vec<f32>; 2], near: &[(PiecePair, f64)], random: &mut SmallRng) -> Vec<Vec<f32>> {
    let [low, high] = &ends;
    let mut corner: Vec<_> = (0..low.len()).map(|joint| ends[random.random_range(0..2)][joint]).collect();
    let inner = low.iter().zip(high).map(|(&low, &high)| (low + (high - low) * random.random::<f32>()).min(high));
    let mut poses = vec![corner.clone(), inner.collect()];
    let blurred = near.iter().map(|(pair, gap)| (pair, (gap - pair.margin).max(0.0) + random.random_range(0.0..1e-3)));
    if let Some((pair, _)) = blurred.min_by(|a, b| a.1.total_cmp(&b.1)) {
        let mut least = scene.at(&corner).gap(pair);
        for joint in (0..low.len()).filter(|&joint| low[joint] != high[joint]) {
            let mut flipped = corner.clone();
            flipped[joint] = if corner[joint] == low[joint] { high[joint] } else { low[joint] };
            let gap = scene.at(&flipped).gap(pair);
            if gap < least {
                (least, corner) = (gap, flipped);
            }
        }
        poses.push(corner);
    }
    poses
}
