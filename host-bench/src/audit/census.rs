//! Counts the poses in which each pair truly touches, and those that the covers refuse.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::DAffine3;
use rayon::prelude::*;
use standoff::guard::{Guard, Verdict};
use standoff::model::Model;

use super::Poses;
use super::form::Forms;
use crate::bake::{Setup, Standing};

/// Metres beyond its margin from which a pair is truly free: covers that refuse it then are too coarse.
pub const ALLOWANCE: f64 = 0.002;

/// How near two parts truly are, the nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Touching,
    InMargin,
    InAllowance,
    Free,
}

/// One pair over all the poses.
pub struct PairCount {
    pub parts: [usize; 2],
    pub standing: Standing,
    pub touching: usize,
    /// Those that touch too.
    pub in_margin: usize,
    /// The number of the first pose in which it touches.
    pub first_touch: Option<usize>,
    /// The margin that it has, or would have if it were checked.
    margin: f64,
}

pub struct Census {
    /// Every pair with shapes; those that are not sampled count nothing.
    pub pairs: Vec<PairCount>,
    /// For each pose, the pairs that are not free.
    near: Vec<Vec<(u32, Nearness)>>,
}

/// What the covers make of the poses.
#[derive(Default)]
pub struct Covers {
    /// Poses with every checked pair beyond its margin and the allowance.
    pub free: usize,
    /// How many of them are refused, by the first pair that the guard names.
    pub refused: BTreeMap<[usize; 2], usize>,
    /// Poses with a checked pair inside its margin.
    pub too_close: usize,
    /// How many of those are passed. Any is a fault of the covers.
    pub passed: usize,
}

impl PairCount {
    pub fn is_checked(&self) -> bool {
        matches!(self.standing, Standing::Checked(_))
    }

    /// Parts that are joined touch by design.
    pub fn is_sampled(&self) -> bool {
        !matches!(self.standing, Standing::SameBody | Standing::Adjacent)
    }

    fn nearness(&self, forms: &Forms, frames: &[DAffine3]) -> Nearness {
        let is_within = |reach| forms.are_within(self.parts, frames, reach);
        match () {
            () if !is_within(self.margin + ALLOWANCE) => Nearness::Free,
            () if !is_within(self.margin) => Nearness::InAllowance,
            () if !is_within(0.0) => Nearness::InMargin,
            () => Nearness::Touching,
        }
    }
}

impl Census {
    pub(super) fn take(setup: &Setup, forms: &Forms, poses: &Poses, sampled: impl Fn() + Sync) -> Self {
        let uncounted = |([a, b], standing): ([usize; 2], Standing)| {
            let margin = if let Standing::Checked(own) = standing { own } else { setup.margin_of([a, b]) };
            PairCount { parts: [a, b], standing, touching: 0, in_margin: 0, first_touch: None, margin }
        };
        let mut pairs: Vec<_> = setup.pairs().map(uncounted).collect();
        let near_at = |number| {
            let frames = setup.part_poses(&poses.get(number));
            let all = (0..).zip(&pairs).filter(|(_, pair)| pair.is_sampled());
            let all = all.map(|(index, pair)| (index, pair.nearness(forms, &frames)));
            all.filter(|&(_, nearness)| nearness != Nearness::Free).collect()
        };
        let near: Vec<Vec<_>> = (0..poses.count).into_par_iter().map(near_at).inspect(|_| sampled()).collect();
        for (number, near) in near.iter().enumerate() {
            for &(index, nearness) in near {
                let pair = &mut pairs[index as usize];
                pair.in_margin += usize::from(nearness <= Nearness::InMargin);
                if nearness == Nearness::Touching {
                    pair.touching += 1;
                    pair.first_touch.get_or_insert(number);
                }
            }
        }
        Self { pairs, near }
    }

    pub fn poses(&self) -> usize {
        self.near.len()
    }

    pub fn pair(&self, parts: [usize; 2]) -> Option<&PairCount> {
        self.pairs.binary_search_by_key(&parts, |pair| pair.parts).ok().map(|index| &self.pairs[index])
    }

    /// The checked pairs that are inside their margin in every pose.
    pub fn stuck(&self) -> impl Iterator<Item = &PairCount> {
        self.pairs.iter().filter(|pair| self.is_stuck(pair))
    }

    /// The pairs that are not checked, and touch in some poses but not all.
    pub fn unguarded(&self) -> impl Iterator<Item = &PairCount> {
        self.pairs.iter().filter(|pair| !pair.is_checked() && (1..self.near.len()).contains(&pair.touching))
    }

    fn is_stuck(&self, pair: &PairCount) -> bool {
        pair.is_checked() && pair.in_margin == self.near.len()
    }

    /// That of the nearest checked pair that is not stuck.
    fn nearness(&self, pose: usize) -> Nearness {
        let counts = |pair: &PairCount| pair.is_checked() && !self.is_stuck(pair);
        let near = self.near[pose].iter().filter(|(index, _)| counts(&self.pairs[*index as usize]));
        near.map(|&(_, nearness)| nearness).min().unwrap_or(Nearness::Free)
    }
}

impl Covers {
    pub(super) fn judge(blob: &[u8], census: &Census, poses: &Poses) -> Result<Self> {
        let model = Model::from_bytes(blob)?;
        let mut memory = vec![0; Guard::words(&model)];
        let mut guard = Guard::new(model, &mut memory, &poses.rounded(0))?;
        let mut covers = Self::default();
        for number in 0..poses.count {
            match (census.nearness(number), guard.check_pose(&poses.rounded(number))?) {
                (Nearness::InAllowance, _) => {}
                (Nearness::Free, verdict) => {
                    covers.free += 1;
                    if let Verdict::TooClose(a, b) = verdict {
                        *covers.refused.entry([a.0.min(b.0), a.0.max(b.0)].map(usize::from)).or_default() += 1;
                    }
                }
                (Nearness::Touching | Nearness::InMargin, verdict) => {
                    covers.too_close += 1;
                    covers.passed += usize::from(verdict == Verdict::Clear);
                }
            }
        }
        Ok(covers)
    }
}
