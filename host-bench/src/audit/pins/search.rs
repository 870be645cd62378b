//! Finds free poses of the whole robot, tries each joint from them, and sets aside each pair that pins one.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use standoff::guard::{Guard, Verdict};

use super::travel::{Confined, ordered};
use super::{How, Pin, Trial, excerpt};

/// The poses from which a free one is sought, and the most joints that are drawn again on the way from each.
const STARTS: usize = 32;
const REPAIRS: usize = 100;

/// Each pin costs a new guard. A scene with so many is wrong as a whole.
pub const MOST_PINS: usize = 128;

struct Search<'t> {
    trial: &'t Trial<'t>,
    pins: BTreeMap<[usize; 2], Pin>,
    /// The pairs that were looked at by themselves.
    judged: BTreeSet<[usize; 2]>,
    /// The starts that are done with, and what came of them: free poses, or pairs that were not got rid of.
    starts: usize,
    free: Vec<Vec<f32>>,
    obstinate: Vec<([usize; 2], Vec<f32>)>,
    /// The joints that have not yet been seen to have room.
    doubtful: Vec<usize>,
}

/// In the order of their parts. The same model gives the same pins.
pub fn pins(trial: &Trial) -> Result<Vec<Pin>> {
    let mut search = Search {
        trial,
        pins: BTreeMap::new(),
        judged: BTreeSet::new(),
        starts: 0,
        free: Vec::new(),
        obstinate: Vec::new(),
        doubtful: (0..trial.ranges.len()).filter(|&joint| trial.ranges[joint].width() > 0.0).collect(),
    };
    while search.pins.len() < MOST_PINS {
        let (known, mut rules) = (search.pins.len(), trial.rules.clone());
        rules.extend(search.pins.keys().map(|&parts| (parts, None)));
        excerpt::ask(&excerpt::with_rules(&trial.whole, &rules)?, &trial.home, |guard| search.go_on(guard))?;
        if search.pins.len() == known {
            break;
        }
    }
    Ok(search.pins.into_values().filter(|pin| !pin.joints.is_empty()).collect())
}

impl Search<'_> {
    /// Until it is done, or has found a pin, which the guard must then leave out.
    fn go_on(&mut self, guard: &mut Guard) -> Result<()> {
        let known = self.pins.len();
        while self.starts < STARTS {
            self.repair(guard)?;
            if self.pins.len() > known {
                return Ok(());
            }
            self.starts += 1;
        }
        if self.free.is_empty() {
            self.blame_the_most_obstinate();
            return Ok(());
        }
        let how = if self.pins.values().any(|pin| pin.how == How::Stopping) { How::Behind } else { How::Stopping };
        for joint in std::mem::take(&mut self.doubtful) {
            let Some(Confined { stops, .. }) = self.widest_confinement(guard, joint)? else { continue };
            // More pairs may stand behind these.
            self.doubtful.push(joint);
            for (parts, near) in stops {
                let pin = self.pins.entry(parts).or_insert(Pin { parts, how, joints: Vec::new(), near });
                pin.joints.push(joint);
                pin.joints.dedup();
            }
        }
        Ok(())
    }

    /// While a pair is too close, draws one of its joints again. That frees a robot whose random poses seldom are.
    fn repair(&mut self, guard: &mut Guard) -> Result<()> {
        let (trial, random) = (self.trial, &mut SmallRng::seed_from_u64(self.starts as u64));
        let mut pose = match self.starts {
            0 => trial.home.clone(),
            1 => trial.middle(),
            _ => trial.ranges.iter().map(|range| range.draw(random)).collect(),
        };
        for left in (0..REPAIRS).rev() {
            let Verdict::TooClose(a, b) = guard.check_pose(&pose)? else {
                self.free.push(pose);
                break;
            };
            let parts = ordered([a, b]);
            if self.judged.insert(parts)
                && let Some((how, joints)) = trial.study(parts, |pair| pair.judge(&pose))?
            {
                self.pins.insert(parts, Pin { parts, how, joints, near: pose });
                break;
            }
            if left == 0 {
                self.obstinate.push((parts, pose.clone()));
            } else if let Some(&joint) = trial.joints_of(parts).choose(random) {
                pose[joint] = trial.ranges[joint].draw(random);
            }
        }
        Ok(())
    }

    /// No pair is always too close, but no pose is free of them all.
    fn blame_the_most_obstinate(&mut self) {
        let obstinate = std::mem::take(&mut self.obstinate);
        let count = |parts| obstinate.iter().filter(|other| other.0 == parts).count();
        if let Some((parts, near)) = obstinate.iter().max_by_key(|it| count(it.0)).cloned() {
            self.pins.insert(parts, Pin { parts, how: How::Crowding, joints: self.trial.joints_of(parts), near });
        }
        self.starts = 0;
    }

    /// `None` if the joint has room from some free pose.
    fn widest_confinement(&self, guard: &mut Guard, joint: usize) -> Result<Option<Confined>> {
        let mut all = Vec::new();
        for pose in &self.free {
            let Some(confined) = self.trial.ranges[joint].confinement(guard, pose, joint)? else { return Ok(None) };
            all.push(confined);
        }
        Ok(all.into_iter().max_by(|a, b| a.share.total_cmp(&b.share)))
    }
}
