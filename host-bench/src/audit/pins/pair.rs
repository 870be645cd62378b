//! One pair by itself: the gaps of its covers over its joints' ranges, and whether it pins them.

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::guard::Guard;

use super::travel::LEAST_TRAVEL;
use super::{How, POSES, Trial};

/// A first look at so many poses settles most pairs.
const FIRST_POSES: usize = 16;
/// The least gap is sought from this many of the nearest poses, in so many steps from each.
const DESCENTS: usize = 4;
const STEPS: i32 = 150;
/// The share of a joint's range that a first step may take, and what each step keeps of the last one's.
const FIRST_STEP: f32 = 0.25;
const SHRINKING: f32 = 0.97;
/// Links that never touch are in a joint's way if they confine it from one of this many clear poses.
const CONFINED_ONE_IN: usize = 20;

pub struct Pair<'t, 'g> {
    pub(super) trial: &'t Trial<'t>,
    /// Of a model with no other pair.
    pub(super) guard: &'t mut Guard<'g>,
    pub(super) parts: [usize; 2],
    pub margin: f32,
    /// Those with a range that move one part against the other.
    pub joints: Vec<usize>,
}

/// Random poses with the pair's gap in each, the least first.
pub struct Gaps(Vec<(f32, Vec<f32>)>);

impl Gaps {
    pub fn share_over(&self, gap: f32) -> f32 {
        self.0.iter().filter(|sample| sample.0 >= gap).count() as f32 / self.0.len() as f32
    }

    /// The gap that this share of the poses keep.
    pub fn kept_by(&self, share: f32) -> f32 {
        self.0[((1.0 - share) * self.0.len() as f32) as usize].0
    }
}

impl Pair<'_, '_> {
    pub fn gap(&mut self, pose: &[f32]) -> Result<f32> {
        Ok(self.guard.nearest(pose)?.map_or(f32::INFINITY, |nearest| nearest.gap))
    }

    pub fn gaps(&mut self) -> Result<Gaps> {
        self.sample(POSES)
    }

    /// The least gap that is found, also from a pose `near` the margin. `None` if the covers touch.
    pub fn least_gap(&mut self, gaps: &Gaps, near: &[f32]) -> Result<Option<f32>> {
        let mut least = f32::INFINITY;
        for start in gaps.0.iter().take(DESCENTS).map(|(_, pose)| pose.as_slice()).chain([near]) {
            let Some(gap) = self.descend(start)? else { return Ok(None) };
            least = least.min(gap);
        }
        Ok(Some(least))
    }

    /// How it pins which joints, whatever the other pairs do. It is inside its margin at `near`.
    pub(super) fn judge(&mut self, near: &[f32]) -> Result<Option<(How, Vec<usize>)>> {
        let are_links = self.trial.are_links(self.parts);
        // An obstacle may well take up most of an arm's reach.
        let (first_look, least_clear) = if are_links { (0.6, LEAST_TRAVEL) } else { (0.0, 0.0) };
        if self.sample(FIRST_POSES)?.share_over(self.margin) <= first_look {
            match self.gaps()?.share_over(self.margin) {
                0.0 => return Ok(Some((How::Always, self.joints.clone()))),
                clear if clear < least_clear => return Ok(Some((How::Mostly(1.0 - clear), self.joints.clone()))),
                _ => {}
            }
        }
        if !are_links || self.descend(near)?.is_none() {
            return Ok(None);
        }
        let gaps = self.gaps()?;
        let Some(least) = self.least_gap(&gaps, near)? else { return Ok(None) };
        let joints = self.often_confined(&gaps)?;
        Ok((!joints.is_empty()).then_some((How::Passing(least), joints)))
    }

    fn sample(&mut self, count: usize) -> Result<Gaps> {
        let (random, mut gaps) = (&mut SmallRng::seed_from_u64(0), Vec::new());
        for _ in 0..count {
            let mut pose = self.trial.home.clone();
            self.joints.iter().for_each(|&joint| pose[joint] = self.trial.ranges[joint].draw(random));
            gaps.push((self.gap(&pose)?, pose));
        }
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Gaps(gaps))
    }

    /// The least gap that ever shorter random steps reach. `None` once the covers touch.
    fn descend(&mut self, start: &[f32]) -> Result<Option<f32>> {
        let random = &mut SmallRng::seed_from_u64(0);
        let (mut least, mut best, mut share) = (self.gap(start)?, start.to_vec(), FIRST_STEP);
        for _ in 0..STEPS {
            if least <= 0.0 {
                break;
            }
            let mut pose = best.clone();
            for &joint in &self.joints {
                let range = self.trial.ranges[joint];
                pose[joint] = range.clamp(pose[joint] + share * range.width() * random.random_range(-1.0..=1.0));
            }
            let gap = self.gap(&pose)?;
            if gap < least { (least, best) = (gap, pose) } else { share *= SHRINKING }
        }
        Ok((least > 0.0).then_some(least))
    }

    /// The joints that are confined from some clear poses, if there are enough such poses.
    fn often_confined(&mut self, gaps: &Gaps) -> Result<Vec<usize>> {
        let clear: Vec<_> = gaps.0.iter().filter(|sample| sample.0 >= self.margin).collect();
        let (mut joints, mut poses) = (Vec::new(), 0);
        for (_, pose) in &clear {
            let before = joints.len();
            for &joint in &self.joints {
                joints.extend(self.trial.ranges[joint].confinement(self.guard, pose, joint)?.map(|_| joint));
            }
            poses += usize::from(joints.len() > before);
        }
        joints.sort_unstable();
        joints.dedup();
        Ok(if poses * CONFINED_ONE_IN >= clear.len() { joints } else { Vec::new() })
    }
}
