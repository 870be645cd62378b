//! What to change in a scene: the SRDF's pairs to check after all, and the least that frees each pinned joint.

use std::collections::BTreeMap;

use anyhow::Result;

use super::form::Forms;
use super::pins::{How, MOST_PINS, Pair, Pin, Trial};
use super::text::percent;
use super::{Census, PairCount};
use crate::bake::{Setup, Standing};

/// Metres that a new margin leaves under the gap, for the guard's steps. A small gap is halved instead.
const ROOM: f32 = 0.001;
/// Margins are whole tenths of a millimetre.
const TENTHS: f64 = 1e4;
/// Metres: the least margin for links that never touch, and for those that can.
const LEAST_MARGINS: [f64; 2] = [0.000_1, 0.000_5];
/// Links that can touch get a margin that frees one of these shares of the poses, if that is this much more than now.
const FREED_SHARES: [f32; 2] = [0.75, 0.5];
const LEAST_GAIN: f32 = 0.25;
/// Links that truly touch in this share of the poses overlap by design.
const BY_DESIGN: f64 = 0.95;
/// A pair of the SRDF is turned on if it is clear in this share of the poses.
const CLEAR_ENOUGH: f32 = 0.5;

#[derive(Default)]
pub struct Advice {
    pub entries: BTreeMap<[usize; 2], Entry>,
    /// The pairs that still pin a joint once the entries are applied.
    pub left: Vec<Left>,
    /// Whether there were too many of those to find them all.
    pub is_cut_short: bool,
}

pub struct Entry {
    pub parts: [usize; 2],
    pub remedy: Remedy,
    pub why: String,
}

pub struct Left {
    pub parts: [usize; 2],
    pub why: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    Check,
    /// In metres.
    Margin(f64),
    Skip,
}

/// Whether to do something about a pin, and a sentence on why or why not.
type Decision = (Option<Remedy>, String);

struct Adviser<'a> {
    setup: &'a Setup,
    census: &'a Census,
    forms: &'a Forms<'a>,
    trial: Trial<'a>,
    advice: Advice,
}

impl Advice {
    /// It ends with a trial of the changed model that brings no more advice. An audit of the changed scene starts with
    /// that same trial, and so changes nothing.
    pub(super) fn find(setup: &Setup, blob: &[u8], census: &Census, forms: &Forms) -> Result<Self> {
        let mut adviser = Adviser { setup, census, forms, trial: Trial::new(setup, blob)?, advice: Self::default() };
        census.unguarded().try_for_each(|pair| adviser.turn_on(pair))?;
        loop {
            let (pins, mut left) = (adviser.trial.pins()?, Vec::new());
            for pin in &pins {
                let (remedy, reason) = adviser.decide(pin)?;
                let always_touch = census.pair(pin.parts).is_some_and(|pair| pair.touching == census.poses());
                let why = format!("They {}. {reason}", pin.describe(setup, always_touch));
                match remedy {
                    Some(remedy) => adviser.apply(Entry { parts: pin.parts, remedy, why }),
                    None => left.push(Left { parts: pin.parts, why }),
                }
            }
            if left.len() == pins.len() {
                return Ok(Self { is_cut_short: left.len() >= MOST_PINS, left, ..adviser.advice });
            }
        }
    }
}

impl Adviser<'_> {
    fn apply(&mut self, entry: Entry) {
        let margin = match entry.remedy {
            Remedy::Check => Some(self.setup.margin_of(entry.parts) as f32),
            Remedy::Margin(margin) => Some(margin as f32),
            Remedy::Skip => None,
        };
        self.trial.rules.insert(entry.parts, margin);
        self.advice.entries.insert(entry.parts, entry);
    }

    /// Checks a pair that the SRDF disables and that collides, unless it would then be in the way.
    fn turn_on(&mut self, &PairCount { parts, ref standing, touching, .. }: &PairCount) -> Result<()> {
        if !matches!(standing, Standing::Srdf(_)) || self.setup.sole_joint(parts).is_some() || !self.has_names(parts) {
            return Ok(());
        }
        let can_keep_margin = |pair: &mut Pair| {
            let at_usual_start = pair.gap(&self.trial.home)?.max(pair.gap(&self.trial.middle())?);
            Ok(at_usual_start >= pair.margin && pair.gaps()?.share_over(pair.margin) >= CLEAR_ENOUGH)
        };
        if self.trial.study(parts, can_keep_margin)? {
            let share = percent(touching, self.census.poses());
            let why = format!("The SRDF disables them, but they collide in {share} of the poses tried.");
            self.apply(Entry { parts, remedy: Remedy::Check, why });
        }
        Ok(())
    }

    fn decide(&self, pin: &Pin) -> Result<Decision> {
        let leave = |reason: &str| Ok((None, reason.to_owned()));
        let Some(count) = self.census.pair(pin.parts) else { return leave("Widen the keep-in box.") };
        if pin.how == How::Behind {
            return leave("Freeing them alone would gain nothing.");
        }
        if !self.has_names(pin.parts) {
            return leave("Several parts share one of these names, so no entry can name the pair; rename them.");
        }
        if let Some(margin) = self.trial.study(pin.parts, |pair| self.smaller_margin(pin, pair))? {
            let [new, old] = [margin as f32, self.trial.margin(pin.parts)].map(|margin| (1e6 * margin).round() / 1e3);
            return Ok((Some(Remedy::Margin(margin)), format!("A margin of {new} mm, not {old}, lets them pass.")));
        }
        let decision =
            if self.trial.are_links(pin.parts) { self.skip_links(pin, count) } else { self.skip_obstacle(count) };
        if decision.0.is_some() && self.is_asked_for(pin.parts) {
            return leave(
                "The scene asks for them by name, in `check`, a [[pair]] or a [[rest]]; drop that to skip them.",
            );
        }
        Ok(decision)
    }

    fn smaller_margin(&self, pin: &Pin, pair: &mut Pair) -> Result<Option<f64>> {
        let (gaps, now) = (pair.gaps()?, pair.margin);
        let under = |gap: f32, least: f64| {
            let margin = (f64::from((gap - ROOM).max(gap / 2.0)) * TENTHS).floor() / TENTHS;
            (margin >= least && (margin as f32) < now).then_some(margin)
        };
        Ok(match pair.least_gap(&gaps, &pin.near)?.and_then(|least| under(least, LEAST_MARGINS[0])) {
            // An obstacle that can be hit keeps the margin that it was given.
            None if self.trial.are_links(pin.parts) => {
                let gains = FREED_SHARES.into_iter().filter(|share| *share >= gaps.share_over(now) + LEAST_GAIN);
                gains.filter_map(|share| under(gaps.kept_by(share), LEAST_MARGINS[1])).next()
            }
            margin => margin,
        })
    }

    fn skip_links(&self, pin: &Pin, count: &PairCount) -> Decision {
        let (poses, is_seldom_clear) = (self.census.poses(), matches!(pin.how, How::Always | How::Mostly(_)));
        let share = percent(count.touching, poses);
        if is_seldom_clear && count.touching as f64 >= BY_DESIGN * poses as f64 {
            (Some(Remedy::Skip), format!("Their shapes overlap in {share} of {poses} poses, so no margin frees them."))
        } else if is_seldom_clear && count.touching == 0 {
            let reason =
                format!("Their shapes touch in none of {poses} poses, but their covers leave no room for a margin.");
            (Some(Remedy::Skip), reason)
        } else {
            let advice = "If the real links cannot collide, give them truer shapes, or `skip` them.";
            (None, format!("Their shapes touch in {share} of poses, so they stay checked. {advice}"))
        }
    }

    /// Only a link next to the base can be meant to stand in an obstacle.
    fn skip_obstacle(&self, count: &PairCount) -> Decision {
        let home: Vec<_> = self.trial.home.iter().copied().map(f64::from).collect();
        let is_mounted = count.touching == self.census.poses()
            && self.setup.bodies.are_adjacent(0, self.setup.body(count.parts[0]))
            && self.forms.cross(count.parts, &self.setup.part_poses(&home));
        if is_mounted {
            (
                Some(Remedy::Skip),
                "The link is next to the base and stands in the obstacle, so no margin frees it.".into(),
            )
        } else {
            (None, "Check the obstacle's place and size; if the link may touch it, list it in `touches`.".into())
        }
    }

    fn has_names(&self, parts: [usize; 2]) -> bool {
        let namesakes = |part| self.setup.part_names().filter(|name| *name == self.setup.part_name(part)).count();
        parts.map(namesakes) == [1, 1]
    }

    /// Whether the scene, with the advice so far, has an entry that a `skip` would contradict.
    fn is_asked_for(&self, parts: [usize; 2]) -> bool {
        self.setup.is_exception(parts)
            || self.advice.entries.contains_key(&parts)
            || self.setup.rests.iter().any(|rest| rest.pairs.contains(&parts))
    }
}
