//! Finds which links are mounted on what stands around a robot in its own file, such as a floor.

use anyhow::Result;

use super::Setup;
use crate::audit::Forms;
use crate::input::names::listed;
use crate::robot::Joint;

/// Steps across the joints' ranges.
const STEPS: u32 = 16;

impl Setup {
    pub(super) fn has_scenery(&self, pair: [usize; 2]) -> bool {
        pair.iter().any(|&part| self.robot.links.get(part).is_some_and(|link| link.is_scenery))
    }

    /// A first moving link is mounted on scenery where the two are within their margin all across the joint's range.
    pub(super) fn find_mounted(&mut self) -> Result<()> {
        if !self.robot.links.iter().any(|link| link.is_scenery) {
            return Ok(());
        }
        let is_open = |&pair: &[usize; 2]| {
            self.has_scenery(pair) && self.joined(pair).is_some() && !self.exceptions.contains_key(&pair)
        };
        let mut pairs: Vec<_> = self.pairs().map(|(pair, _)| pair).filter(is_open).collect();
        let mut is_paired = vec![false; self.margins.len()];
        pairs.as_flattened().iter().for_each(|&part| is_paired[part] = true);
        let mut memory = Vec::new();
        let forms = Forms::new(self, |part| is_paired[part], &mut memory)?;

        let pose = |step| self.robot.joints.iter().map(|joint| across(joint, step)).collect::<Vec<_>>();
        let frames: Vec<_> = (0..=STEPS).map(|step| self.part_poses(&pose(step))).collect();
        pairs.retain(|&pair| frames.iter().all(|frames| forms.are_within(pair, frames, self.margin_of(pair))));
        let names = listed(pairs.iter().map(|pair| pair.map(|part| self.part_name(part)).join(" with ")));
        if !names.is_empty() {
            self.notes.push(format!(
                "{names}: within the margin all across the joint's range, so left out like a body and its parent; \
                 `check` in the scene turns a pair on"
            ));
        }
        self.mounted.extend(pairs);
        Ok(())
    }
}

fn across(joint: &Joint, step: u32) -> f64 {
    let [lower, upper] = joint.range_to_sample();
    lower + (upper - lower) * f64::from(step) / f64::from(STEPS)
}
