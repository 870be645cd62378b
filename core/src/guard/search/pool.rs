//! Makes room in the gap cache's pools, at the cost of the groups that would have lasted longest.

use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{CLOSE, Cache, Checked, Group, MotionBound, Prover, VACANT, afford, sound};

fn has_close_pair(cache: &Cache, group: &Group) -> bool {
    cache.gaps.get(group.gaps()).is_none_or(|gaps| gaps.iter().any(|gap| gap.state == CLOSE))
}

/// Hands a group back to the rest, unless it has a close pair.
#[inline(never)]
pub fn give_up(prover: &mut Prover, index: usize, budget: &mut Budget) -> Checked<()> {
    let cache = &prover.tables().cache;
    let group = sound(cache.groups.get(index))?;
    budget.spend(cost::MERGE + 2 * cost::GAP_LOOK * group.gaps().len());
    if has_close_pair(cache, group) { Ok(()) } else { prover.merge(index) }
}

/// Gives up any group or, for one that is `to_split`, another that is split. Gives whether there was one.
#[inline(never)]
pub fn give_up_a_group(prover: &mut Prover, to_split: Option<usize>, budget: &mut Budget) -> Checked<bool> {
    let (cache, tree) = (&prover.tables().cache, &prover.tables().geometry.tree);
    afford(budget, cost::BODY_PAIR * cache.groups.len())?;
    let mut best: Option<(usize, MotionBound)> = None;
    for (index, group) in cache.groups.iter().enumerate() {
        let Some(pair) = cache.body_pairs.get(usize::from(group.body_pair)) else { continue };
        let left = group.expiry.check.minus(sound(tree.motion_so_far(pair.path))?);
        let is_better = best.is_none_or(|(_, most)| most.is_before(left));
        if is_better && to_split.is_none_or(|_| group.gaps().len() > 1) && !has_close_pair(cache, group) {
            best = Some((index, left));
        }
    }
    best.map_or(Ok(false), |(index, _)| give_up(prover, index, budget).map(|()| true))
}

/// Gives a group the first run of vacant gaps that is long enough. Gives whether one could be made.
#[inline(never)]
pub fn split(prover: &mut Prover, index: usize, budget: &mut Budget) -> Checked<bool> {
    // Each turn but the last gives up a group.
    loop {
        let cache = &prover.tables().cache;
        let (count, mut first) = (sound(cache.groups.get(index))?.rule.count(), cache.groups.len());
        // Looking from a run's end skips most of those that are taken.
        while let Some(run) = cache.gaps.get(first..first + count) {
            let taken = run.iter().rposition(|gap| gap.state != VACANT);
            budget.spend(cost::GAP_LOOK * (2 + count - taken.unwrap_or(0)));
            match taken {
                Some(taken) => first += taken + 1,
                None => return prover.split(index, first).map(|()| true),
            }
        }
        if !give_up_a_group(prover, Some(index), budget)? {
            return Ok(false);
        }
    }
}
