//! Proves again the cached gaps that have expired, each by the cheapest means that will last.

use core::cell::Cell;

use super::{Search, pool};
use crate::budget::Budget;
use crate::cost;
use crate::distance::{self, Hint};
use crate::guard::proof::{CLOSE, NO_GROUP};
use crate::guard::proof::{Checked, Expired, Gap, Means, Probe, Prover, Refusal, Walked, afford, sound};
use crate::math::{clamp, max, min};

/// A gap that would expire within this many ticks at the present pace is measured along with those that have.
const SOON: f32 = 2.0;
/// A rough gap will do if it lasts this many ticks: about what a tight one costs more, over a box and over a tube.
const ROOMY: [f32; 2] = [6.0, 2.0];
/// Metres of slack that always make a rough gap good enough: a tight one would seldom last so much longer.
const TIGHTER: f32 = 0.004;
/// The same after a change of the world, which has the time.
const FAR: f32 = 0.01;
/// A box is wide if it reaches this many ticks' growth from the output.
const WIDE: f32 = 3.0;
/// Metres of slack under which two pieces become a close pair, so that the search sees them before none is left.
const NEAR: f32 = 0.000_05;
/// Leaves get a group if their slack would not last so many ticks, within these metres. The rest need last no longer than the second.
const LASTING: [f32; 2] = [8.0, 60.0];
const GROUPED: [f32; 2] = [0.01, 0.06];
/// The metres that are worth proving at any pace.
const LEAST_FAR: f32 = 0.2;
/// The units after which a walk aims ever lower, so that it soon ends even in a crowd.
const LONG_WALK: f32 = 2_500.0;
/// A group goes back to the rest once its boxes alone give it this many times that slack.
const UNGROUPED: f32 = 2.0;
/// The metres, by the levers, and the steps by which a region may reach ahead.
const AHEAD: f32 = 0.03;
const MOST_AHEAD: u8 = 12;
/// The units up to which a refresh is light work.
const LIGHT: f32 = 20_000.0;
/// After this many piece pairs have failed their margin, the step is looked at before any more gaps are.
const MOST_FAILURES: usize = 4;

/// What is asked of a bound, in metres.
#[derive(Clone, Copy)]
pub struct Demand {
    /// Under this, it is as tight as can be.
    pub tight: f32,
    /// At this, no more work is spent on it.
    pub enough: f32,
    /// The most that the region closes the gap, by the levers. Zero asks about the pose alone.
    pub motion: f32,
    /// Whether the levers are so loose over this box that the certificate pays even far from contact.
    pub is_wide: bool,
    /// Whether a bound under `tight` is of no use.
    pub is_all_or_nothing: bool,
    /// No plane is started with only so many units left. A first climb, or a servo model's tube, would run far over the budget.
    pub least_units: usize,
}

impl Demand {
    pub fn at_pose(tight: f32, enough: f32) -> Self {
        Self { tight, enough, motion: 0.0, is_wide: false, is_all_or_nothing: false, least_units: 0 }
    }

    #[inline(always)]
    pub fn meet(&self, probe: &mut Probe, hint: &mut Hint) -> Option<()> {
        self.meet_after(probe.by_boxes(self.enough), probe, hint)
    }

    #[inline(always)]
    fn meet_after(&self, rough: distance::Separation, probe: &mut Probe, hint: &mut Hint) -> Option<()> {
        if probe.bound() >= self.enough { Some(()) } else { self.meet_by_planes(probe, hint, rough) }
    }

    #[inline(never)]
    fn meet_by_planes(&self, probe: &mut Probe, hint: &mut Hint, rough: distance::Separation) -> Option<()> {
        let &Self { tight, enough, motion, is_wide, is_all_or_nothing, least_units } = self;
        for is_rough in [true, false].into_iter().skip(usize::from(!(is_wide && rough.gap > enough))) {
            probe.by_plane(|encounter, budget| {
                let (a, b) = (&encounter.mover, &encounter.fixed);
                if budget.left() as usize <= least_units {
                    budget.spend(least_units);
                    return None;
                } else if is_rough {
                    return Some((rough.normal, *hint, Means::Certificate));
                }
                let found = match is_all_or_nothing {
                    true => distance::measure_above(a, b, hint, [tight, tight + 0.5 * motion], budget)?,
                    false if motion > 0.0 => distance::measure_above(a, b, hint, [f32::MIN, tight + motion], budget)?,
                    false => distance::measure(a, b, hint, None, tight, budget),
                };
                let sweeps = motion > 0.0
                    && !budget.is_spent()
                    && found.plane.gap - motion < if is_wide { enough } else { tight };
                Some((found.plane.normal, *hint, if sweeps { Means::Certificate } else { Means::Levers }))
            })?;
            if probe.bound() >= enough {
                break;
            }
        }
        Some(())
    }
}

impl Search<'_> {
    /// Refreshes the gap cache for the proposed step. While nothing is close and that is light work, each region reaches
    /// farther ahead than the last. `None` if one reached too far, so that the step must be proposed again.
    #[inline(always)]
    pub(super) fn refresh(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<Option<bool>> {
        let (mut ahead, units) = (0, budget.left());
        if prover.close_pairs().is_empty() && self.most_ahead > 0 {
            let motion: f32 = self.intents.iter().map(|intent| intent.lever * intent.step.abs()).sum();
            ahead = min(AHEAD / motion, self.most_ahead.into()) as u8;
        }
        let refreshed = refresh(prover, Some(self.reserve), ahead, budget);
        let is_light = refreshed.is_ok() && units - budget.left() < min(LIGHT, self.reserve as f32) as u32;
        self.most_ahead = if is_light { MOST_AHEAD.min(self.most_ahead + 1) } else { 0 };
        match refreshed {
            Err(Refusal::Expired(_) | Refusal::Crowded(_)) if ahead > 0 => Ok(None),
            _ => refreshed.map(Some),
        }
    }
}

/// Between ticks, measures every group that has expired.
pub fn measure_groups(prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
    prover.rescan();
    refresh(prover, None, 0, budget).map(drop)
}

/// On a tick, measures those that the proposed step needs, and none early.
pub fn measure_expired(prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
    refresh(prover, Some(u32::MAX), 0, budget).map(drop)
}

/// Measures the close pairs from number `next` on.
pub fn measure_close_pairs(prover: &mut Prover, next: &mut usize, budget: &mut Budget) -> Checked<()> {
    while *next < prover.close_pairs().len() {
        afford(budget, 0)?;
        // The depth of an overlap is only witnessed by a search that runs to its end.
        let whole = &mut Budget::ample();
        prover.measure(*next, whole)?;
        budget.spend(whole.spent_of(u32::MAX) as usize);
        *next += 1;
    }
    Ok(())
}

/// Goes through the expired body pairs. Gives whether it came to their end. During a tick, nothing is measured before it
/// must be once fewer than `reserve` units are left.
#[inline(always)]
fn refresh(prover: &mut Prover, reserve: Option<u32>, ahead: u8, budget: &mut Budget) -> Checked<bool> {
    let mut failures = 0;
    while let Some(expired) = prover.next_expired(ahead, budget)? {
        if !refresh_body_pair(prover, &expired, reserve, &mut failures, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

#[inline(never)]
fn refresh_body_pair(
    prover: &mut Prover,
    expired: &Expired,
    reserve: Option<u32>,
    failures: &mut usize,
    budget: &mut Budget,
) -> Checked<bool> {
    let (pair, now) = (*sound(prover.tables().cache.body_pairs.get(expired.index))?, expired.now);
    let growth = |joint: usize| prover.tables().joints.get(joint).map(|it| it.growth.amount());
    let pace = sound(prover.tables().geometry.tree.motion(pair.path, growth, budget))?;
    let is_wide = expired.motion > WIDE * pace;
    let roomy = if reserve.is_none() {
        FAR
    } else if is_wide {
        pace * if prover.tables().courses.is_empty() { ROOMY[0] } else { ROOMY[1] }
    } else {
        min(ROOMY[0] * pace, TIGHTER)
    };
    let near = clamp(LASTING[0] * pace, GROUPED[0], GROUPED[1]);
    let (far, units) = (max(LASTING[1] * pace, LEAST_FAR), budget.left());
    let aim = |left: u32| {
        let share = LONG_WALK / max(LONG_WALK, units.wrapping_sub(left) as f32);
        [max(near * share, min(near, pace + NEAR)), far * share * share]
    };
    let fitted = prover.tables().courses.iter().filter(|course| course.is_fitted != 0);
    let least_units = cost::LEFT_FOR_TUBE_JOINT * fitted.count();
    let (mut next, mut has_walked) = (pair.first_group, false);
    // First the groups that there are, then each that the walk opens.
    loop {
        let is_listed = next != NO_GROUP;
        let index = if is_listed {
            usize::from(next)
        } else {
            let pair = sound(prover.tables().cache.body_pairs.get(expired.index))?;
            if !pair.is_walking() && (has_walked || !pair.rest.has_come(now)) {
                return Ok(true);
            }
            has_walked |= !pair.is_walking();
            match prover.walk(aim, budget)? {
                Walked::Opened(index) => index,
                Walked::Done => continue,
                Walked::Full if pool::give_up_a_group(prover, None, budget)? => continue,
                Walked::Full => return Ok(true),
            }
        };
        budget.spend(cost::GROUP);
        let (group, mut is_far) = (sound(prover.tables().cache.groups.get(index))?, false);
        let (least, motion) = (group.rule.margin + NEAR, expired.motion);
        if group.expiry.has_come(now) {
            let demand = Demand { motion, is_wide, least_units, ..Demand::at_pose(least + pace, least + roomy) };
            let early = if reserve.is_some_and(|reserve| budget.left() >= reserve) { SOON * pace } else { 0.0 };
            let by_boxes = Cell::new(f32::NEG_INFINITY);
            *failures += refresh_group(prover, index, (&demand, &by_boxes), early, budget)?;
            is_far = by_boxes.get() > least + UNGROUPED * near;
        }
        next = if is_listed { sound(prover.tables().cache.groups.get(index))?.next } else { next };
        if is_far {
            pool::give_up(prover, index, budget)?;
        }
        if reserve.is_some() && *failures >= MOST_FAILURES {
            prover.rescan();
            return Ok(false);
        }
    }
}

/// Gives how many of its gaps failed their margin and became close pairs. `by_boxes` gets what the leaves' boxes gave.
#[inline(never)]
fn refresh_group(
    prover: &mut Prover,
    index: usize,
    (demand, by_boxes): (&Demand, &Cell<f32>),
    early: f32,
    budget: &mut Budget,
) -> Checked<usize> {
    afford(budget, cost::GROUP_VISIT)?;
    let cache = &prover.tables().cache;
    let (group, own) = (sound(cache.groups.get(index))?, sound(cache.gaps.get(index))?);
    let (margin, is_lone, is_split) = (group.rule.margin, group.rule.count() == 1, !group.gaps().is_empty());
    let probe = |prover: &mut Prover, number: usize, budget: &mut Budget| {
        afford(budget, cost::GAP_REFRESH)?;
        // Hulls that will not last the next tick are still cheaper than all their pieces, which would not either.
        let (is_hulls, brief) = (number == index && !is_lone, min(demand.tight, margin + TIGHTER));
        let demand =
            Demand { is_all_or_nothing: is_hulls, tight: if is_hulls { brief } else { demand.tight }, ..*demand };
        prover.probe([index, number], NEAR, budget, |probe, hint| {
            let rough = probe.by_boxes(demand.enough);
            by_boxes.set(if number == index { probe.bound() } else { by_boxes.get() });
            demand.meet_after(rough, probe, hint)
        })
    };
    // Enclosing hulls that served last time go first, as does a lone gap. Otherwise hulls are tried only in place of several gaps.
    let goes_first = if is_lone { own.state != CLOSE } else { !is_split || own.bound.metres() > margin + NEAR };
    if goes_first && probe(prover, index, budget)? > margin + NEAR {
        return Ok(0);
    }
    if is_lone && goes_first {
        return admit(prover, [index; 2], budget)
            .and_then(|failed| prover.settle(index, NEAR, Gap::UNKNOWN, budget).map(|_| failed));
    }
    if !(is_split || pool::split(prover, index, budget)?) {
        return Ok(0);
    }
    let (mut low, has_close) = prover.settle(index, NEAR, Gap::above(margin + NEAR + early), budget)?;
    let is_worth_hulls = !goes_first && !has_close && low & low.wrapping_sub(1) != 0;
    if low == 0 || is_worth_hulls && probe(prover, index, budget)? > margin + NEAR {
        return Ok(0);
    }
    let (first, mut failures) = (sound(prover.tables().cache.groups.get(index))?.gaps().start, 0);
    while low != 0 {
        let number = first + low.trailing_zeros() as usize;
        probe(prover, number, budget)?;
        failures += admit(prover, [index, number], budget)?;
        low &= low - 1;
    }
    prover.settle(index, NEAR, Gap::UNKNOWN, budget).map(|_| failures)
}

/// Makes a gap a close pair if it is near its margin. Gives 1 if it became one by failing that.
fn admit(prover: &mut Prover, [index, number]: [usize; 2], budget: &mut Budget) -> Checked<usize> {
    let cache = &prover.tables().cache;
    let slack = sound(cache.gaps.get(number))?.bound.metres() - sound(cache.groups.get(index))?.rule.margin;
    if slack > NEAR {
        return Ok(0);
    }
    budget.spend(cost::ADMIT);
    Ok(usize::from(prover.admit([index, number])? && slack < 0.0))
}
