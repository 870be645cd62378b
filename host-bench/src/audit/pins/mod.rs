//! Finds the checked pairs that pin a joint. It asks the guard's own queries, so it goes by the covers.

mod excerpt;
mod pair;
mod search;
mod travel;

use anyhow::Result;
pub use excerpt::Rules;
pub use pair::Pair;
pub use search::MOST_PINS;
use standoff::model::Model;
use standoff::unstable::model::Sections;
use travel::Range;

use crate::bake::{Setup, Standing};
use crate::input::names::listed;

/// A pair that is free in one pose of fifty is all but sure to show it in so many.
pub const POSES: usize = 300;

/// A pair that keeps some joints from travelling a quarter of their range.
pub struct Pin {
    pub parts: [usize; 2],
    pub how: How,
    pub joints: Vec<usize>,
    /// A pose in which it is at or inside its margin.
    pub near: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum How {
    /// It is inside its margin in every pose.
    Always,
    /// Two links are inside their margin in this share of the poses.
    Mostly(f32),
    /// Two links come no nearer than this, in metres, and yet their margin cuts a joint's range in two.
    Passing(f32),
    /// It stops a joint early from every free pose.
    Stopping,
    /// It would, if the pairs that stop the joint first did not.
    Behind,
    /// With it, the other pairs leave no free pose.
    Crowding,
}

/// A baked model, and changes to its rules.
pub struct Trial<'a> {
    setup: &'a Setup,
    whole: Sections<'a>,
    ranges: Vec<Range>,
    /// Each joint as near zero as it goes.
    pub home: Vec<f32>,
    pub rules: Rules,
}

impl<'a> Trial<'a> {
    pub fn new(setup: &'a Setup, blob: &'a [u8]) -> Result<Self> {
        let ranges: Vec<_> = Model::from_bytes(blob)?.joints().map(Range::of).collect();
        let home = ranges.iter().map(|range| range.clamp(0.0)).collect();
        Ok(Self { setup, whole: Sections::read(blob)?, ranges, home, rules: Rules::new() })
    }

    pub fn pins(&self) -> Result<Vec<Pin>> {
        search::pins(self)
    }

    /// Puts questions about one pair, checked or not.
    pub fn study<T>(&self, parts: [usize; 2], questions: impl FnOnce(&mut Pair) -> Result<T>) -> Result<T> {
        let (margin, joints) = (self.margin(parts), self.joints_of(parts));
        excerpt::ask(&excerpt::of_pair(&self.whole, parts, margin)?, &self.home, |guard| {
            questions(&mut Pair { trial: self, guard, parts, margin, joints })
        })
    }

    pub fn middle(&self) -> Vec<f32> {
        self.ranges.iter().map(|range| range.middle()).collect()
    }

    pub fn are_links(&self, parts: [usize; 2]) -> bool {
        parts[1] < self.setup.robot.links.len()
    }

    pub fn margin(&self, parts @ [a, b]: [usize; 2]) -> f32 {
        match (self.rules.get(&parts), self.setup.exceptions.get(&parts)) {
            (Some(&Some(margin)), _) => margin,
            (_, Some(&Standing::Checked(margin))) => margin as f32,
            _ => self.setup.margin_of([a, if b < self.whole.parts.len() { b } else { a }]) as f32,
        }
    }

    /// Those with a range that move one part against the other.
    fn joints_of(&self, [a, b]: [usize; 2]) -> Vec<usize> {
        let joints = self.setup.bodies.joints_between(self.setup.body(a), self.setup.body(b));
        let mut joints: Vec<_> = joints.filter(|&joint| self.ranges[joint].width() > 0.0).collect();
        joints.sort_unstable();
        joints.dedup();
        joints
    }
}

impl Pin {
    /// What the two parts do, as a sentence without its subject. `always_touch` is about their true geometry.
    pub fn describe(&self, setup: &Setup, always_touch: bool) -> String {
        let joints = listed(self.joints.iter().map(|&joint| &setup.robot.joints[joint].name));
        let what = match self.how {
            How::Always if always_touch => "touch in every pose tried".to_owned(),
            How::Always => "are inside their margin in every pose tried".to_owned(),
            How::Mostly(share) => format!("are inside their margin in {}% of the poses tried", (100.0 * share) as u8),
            How::Passing(gap) => format!("pass each other at {:.1} mm, inside their margin", 1e3 * gap),
            How::Stopping => "leave under a quarter of the range from every free pose tried".to_owned(),
            How::Behind => "are next in the way, beyond another pair".to_owned(),
            How::Crowding => "are too close in the poses that other pairs leave free".to_owned(),
        };
        format!("{what}, which pins {joints}")
    }
}

/// The number after the setup's parts is the keep-in box.
pub fn part_name(setup: &Setup, part: usize) -> &str {
    if part < setup.margins.len() { setup.part_name(part) } else { "keep-in" }
}
