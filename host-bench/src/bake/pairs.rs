//! Which pairs of parts are checked, and why the others are not.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Setup;
use crate::input::names::quoted;
use crate::robot::srdf::Disabled;
use crate::scene::{Name, Scene};

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    /// At this margin, unless the bake proves that the pair can never come within it.
    Checked(f64),
    /// One of the two has no shape.
    NoGeometry,
    /// Fixed joints join them, or they are obstacles or links of the fixed base.
    SameBody,
    /// They are links of a body and its parent.
    Adjacent,
    /// They are links that this independent joint alone moves against each other, through its mimics.
    OneJoint(usize),
    /// With the SRDF's reason.
    Srdf(String),
    Skip,
    Touches,
}

/// What the files say about single pairs, the lower index first.
pub type Exceptions = BTreeMap<[usize; 2], Standing>;

impl Setup {
    /// Whether two parts are checked against each other.
    pub fn standing(&self, a: usize, b: usize) -> Standing {
        let pair = [a.min(b), a.max(b)];
        match (self.exceptions.get(&pair), self.joined(pair)) {
            _ if self.solids(a).is_empty() || self.solids(b).is_empty() => Standing::NoGeometry,
            _ if self.body(a) == self.body(b) => Standing::SameBody,
            (Some(Standing::Checked(margin)), _) => Standing::Checked(*margin),
            (Some(_), Some(Standing::Adjacent)) => Standing::Adjacent,
            (Some(exception), _) => exception.clone(),
            (None, Some(joined)) if !self.are_strangers(pair) => joined,
            (None, _) => Standing::Checked(self.margin_of(pair)),
        }
    }

    /// Why the tree of bodies alone would leave a pair out. The lower index comes first.
    pub(super) fn joined(&self, pair @ [a, b]: [usize; 2]) -> Option<Standing> {
        let are_adjacent = b < self.robot.links.len() && self.bodies.are_adjacent(self.body(a), self.body(b));
        if are_adjacent { Some(Standing::Adjacent) } else { self.sole_joint(pair).map(Standing::OneJoint) }
    }

    /// All the bases and the scenery are one body, the parent of each robot's first moving links. Yet such a link is
    /// not joined to another robot's base, nor to scenery that it is not mounted on.
    fn are_strangers(&self, pair: [usize; 2]) -> bool {
        let [first, second] = pair.map(|link| self.roots.partition_point(|&root| root <= link));
        first != second || (self.has_scenery(pair) && !self.mounted.contains(&pair))
    }

    /// Whether the files, and not the tree of bodies alone, decide on a pair. The lower index comes first.
    pub fn is_exception(&self, pair: [usize; 2]) -> bool {
        self.exceptions.contains_key(&pair) || (self.joined(pair).is_some() && self.are_strangers(pair))
    }

    /// The independent joint that alone moves two links against each other. An obstacle has none.
    pub fn sole_joint(&self, [a, b]: [usize; 2]) -> Option<usize> {
        self.bodies.sole_joint(self.body(a), self.body(b)).filter(|_| a.max(b) < self.robot.links.len())
    }

    /// The margin of a pair that has none of its own.
    pub fn margin_of(&self, [a, b]: [usize; 2]) -> f64 {
        self.margins[a].max(self.margins[b])
    }

    /// Every pair of parts that both have a shape, the lower index first. Pairs of two obstacles are left out.
    pub fn pairs(&self) -> impl Iterator<Item = ([usize; 2], Standing)> {
        let pairs = (0..self.robot.links.len()).flat_map(|a| (a + 1..self.margins.len()).map(move |b| [a, b]));
        pairs.map(|[a, b]| ([a, b], self.standing(a, b))).filter(|(_, standing)| *standing != Standing::NoGeometry)
    }

    pub(super) fn find_pair(&self, scene: &Scene, [first, second]: &[Name; 2]) -> Result<[usize; 2]> {
        let find = |name: &Name| {
            if self.part_names().filter(|part| *part == name.text).count() > 1 {
                return Err(scene.error(name, format!("several parts are called {}; rename one", quoted(&name.text))));
            }
            scene.find("link or obstacle", name, self.part_names())
        };
        let (a, b) = (find(first)?, find(second)?);
        if a == b {
            return Err(scene.error(first, format!("{} is paired with itself", quoted(&first.text))));
        }
        Ok([a.min(b), a.max(b)])
    }

    /// The scene overrules the SRDF, but may not contradict itself.
    pub(super) fn find_exceptions(&self, scene: &Scene, disabled: Disabled) -> Result<Exceptions> {
        let mut exceptions: Exceptions = disabled.into_iter().map(|(pair, why)| (pair, Standing::Srdf(why))).collect();
        for (entry, obstacle) in scene.obstacles.iter().zip(self.robot.links.len()..) {
            for link in &entry.touches {
                exceptions.insert([scene.find("link", link, self.robot.link_names())?, obstacle], Standing::Touches);
            }
        }
        for names in &scene.skip {
            exceptions.insert(self.find_pair(scene, names)?, Standing::Skip);
        }
        let with_margins = scene.pair_margins.iter().map(|(names, margin)| (names, Some(*margin)));
        for (names, margin) in with_margins.chain(scene.check.iter().map(|names| (names, None))) {
            let [a, b] = self.find_pair(scene, names)?;
            let cause = match (self.standing(a, b), exceptions.get(&[a, b])) {
                (Standing::NoGeometry, _) => "one of them has no shape; name a link that has one",
                (Standing::SameBody, _) => "no joint moves one against the other",
                (_, Some(Standing::Skip | Standing::Touches)) => "`skip` or `touches` also lists them; keep one entry",
                (_, Some(Standing::Checked(_))) if margin.is_some() => "they have two margins; keep one",
                (_, Some(Standing::Checked(_))) => continue,
                _ => {
                    let margin = margin.unwrap_or(self.margin_of([a, b]));
                    exceptions.insert([a, b], Standing::Checked(margin));
                    continue;
                }
            };
            let (first, second) = (quoted(&names[0].text), quoted(&names[1].text));
            return Err(scene.error(&names[0], format!("cannot check {first} against {second}: {cause}")));
        }
        // A rest pose for a pair asks for it to be checked elsewhere.
        for names in scene.rests.iter().flat_map(|rest| &rest.pairs) {
            let pair = self.find_pair(scene, names)?;
            if matches!(self.joined(pair), Some(Standing::OneJoint(_))) {
                exceptions.entry(pair).or_insert(Standing::Checked(self.margin_of(pair)));
            }
        }
        Ok(exceptions)
    }
}
