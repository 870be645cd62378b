//! Checks what stands around a robot in its own file, such as a floor, against the robot's first moving links too.

use std::f64::consts::PI;

use anyhow::Result;

use super::{Setup, Standing};
use crate::audit::Forms;
use crate::input::names::listed;
use crate::robot::Joint;

/// Steps across the joints' ranges.
const STEPS: u32 = 16;

impl Setup {
    /// Scenery is fixed to the base, so it would be left out as the parent of the first moving links. That stays so
    /// only where the link is mounted on it: where the two are within their margin all across the joint's range.
    pub(super) fn check_scenery(&mut self) -> Result<()> {
        let is_scenery = |part: usize| self.robot.links.get(part).is_some_and(|link| link.is_scenery);
        let is_open = |(parts, standing): &([usize; 2], Standing)| {
            !matches!(standing, Standing::Checked(_) | Standing::SameBody)
                && parts.iter().copied().any(is_scenery)
                && !self.exceptions.contains_key(parts)
        };
        if !self.robot.links.iter().any(|link| link.is_scenery) {
            return Ok(());
        }
        let pairs: Vec<_> = self.pairs().filter(is_open).map(|(parts, _)| parts).collect();
        let mut is_paired = vec![false; self.margins.len()];
        pairs.as_flattened().iter().for_each(|&part| is_paired[part] = true);
        let mut memory = Vec::new();
        let forms = Forms::new(self, |part| is_paired[part], &mut memory)?;

        let pose = |step| self.robot.joints.iter().map(|joint| across(joint, step)).collect::<Vec<_>>();
        let frames: Vec<_> = (0..=STEPS).map(|step| self.part_poses(&pose(step))).collect();
        let mut mounted = Vec::new();
        for [a, b] in pairs {
            let margin = self.margins[a].max(self.margins[b]);
            if frames.iter().all(|frames| forms.are_within([a, b], frames, margin)) {
                mounted.push(format!("{} with {}", self.part_name(a), self.part_name(b)));
            } else {
                self.exceptions.insert([a, b], Standing::Checked(margin));
            }
        }
        if !mounted.is_empty() {
            self.notes.push(format!(
                "{}: within the margin all across the joint's range, so left out like a body and its parent; `check` \
                 in the scene turns a pair on",
                listed(mounted)
            ));
        }
        Ok(())
    }
}

fn across(joint: &Joint, step: u32) -> f64 {
    let lower = if joint.lower.is_finite() { joint.lower } else { joint.upper.min(PI) - 2.0 * PI };
    let upper = if joint.upper.is_finite() { joint.upper } else { lower + 2.0 * PI };
    lower + (upper - lower) * f64::from(step) / f64::from(STEPS)
}
