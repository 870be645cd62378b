//! The least gap at the last output alone. The cached gaps hold for a whole box, so they are loose at any one pose.

use super::cost;
use super::proof::{Gap, Group, PiecePair, Placement, Probe, Prover, Tables};
use super::search::Demand;
use crate::budget::Budget;
use crate::math::{max, min};

/// Metres by which a blocked tick's clearance may fall short of the covers' least gap.
const SHORTFALL: f32 = 0.000_3;

/// A bound on one of a group's gaps, or on that of its enclosing hulls, at the pose where `place` puts them. It is as
/// tight as can be under `tight`, and no more work is spent on it at `enough`.
#[inline(always)]
pub fn bound_of<'p>(
    Tables { geometry, cache, .. }: &Tables,
    group: &Group,
    number: usize,
    [tight, enough]: [f32; 2],
    place: impl FnOnce(&PiecePair, &mut Budget) -> Option<Placement<'p>>,
    budget: &mut Budget,
) -> Option<f32> {
    let own = group.pieces(number);
    let pair =
        geometry.pair(own.unwrap_or(group.first_pieces), cache.body_pairs.get(usize::from(group.body_pair))?.path)?;
    let demand = Demand { is_all_or_nothing: own.is_none(), ..Demand::at_pose(tight, enough) };
    let (placement, hint) = (place(&pair, budget)?, &mut { cache.gaps.get(number)?.hint });
    Probe::at_pose(&placement, budget, |probe| demand.meet(probe, hint))
}

/// `None` if the budget ends first. The next tick uses the close pairs' new planes.
#[inline(never)]
pub fn tight(prover: &mut Prover, budget: &mut Budget) -> Option<f32> {
    let (proven, mut nearest) = (prover.clearance(), f32::INFINITY);
    for index in 0..prover.close_pairs().len() {
        let known = prover.close_pairs().get(index)?.clearance;
        if known < nearest - SHORTFALL {
            prover.measure(index, budget).ok()?;
            nearest = min(nearest, max(known, prover.close_pairs().get(index)?.gap));
        } else {
            nearest = min(nearest, known);
        }
        if nearest <= proven + SHORTFALL && nearest > known {
            return Some(proven);
        }
    }
    if nearest <= proven + SHORTFALL {
        return Some(proven);
    }
    if !prover.tables().courses.is_empty() {
        // A tube that was refused need not hold the output. This carries the cached gaps back to the accepted one.
        prover.next_expired(budget).ok()?;
    }
    let (tables @ Tables { geometry, cache, .. }, mut frames, _) = prover.view();
    budget.afford(cost::BODY_PAIR * cache.body_pairs.len())?;
    let (mut least, mut enough) = (Gap::below(nearest), Gap::above(nearest - SHORTFALL));
    for pair in cache.body_pairs.iter() {
        let now = geometry.tree.motion_so_far(pair.path)?;
        if pair.expiry.least_gap(now) >= enough {
            least = least.min(pair.expiry.least_gap(now));
            continue;
        }
        for group in cache.groups.get(pair.groups())? {
            budget.afford(cost::GROUP)?;
            let mut whole = group.expiry.least_gap(now);
            let mut bound = |number: usize, enough: Gap, budget: &mut Budget| {
                budget.afford(cost::GAP_REFRESH)?;
                let frames = &mut frames;
                let place = |pair: &_, budget: &mut _| { frames }.place(geometry, pair, budget);
                bound_of(tables, group, number, [enough.metres(); 2], place, budget).map(Gap::below)
            };
            let served = group
                .enclosing_gap()
                .filter(|&gap| cache.gaps.get(gap).is_some_and(|gap| gap.bound.metres() > group.margin));
            if let Some(number) = served.filter(|_| whole < enough) {
                whole = whole.max(bound(number, enough, budget)?);
            }
            if whole >= enough {
                least = least.min(whole);
                continue;
            }
            budget.spend(cost::GAP * group.gaps().len());
            let drawn = now.minus(group.visited).gap_above();
            for (number, cached) in group.gaps().zip(cache.gaps.get(group.gaps())?).filter(|(_, gap)| gap.is_close == 0)
            {
                let mut gap = cached.bound.less(drawn).max(whole);
                if gap < enough {
                    gap = gap.max(bound(number, enough, budget)?);
                    enough = enough.min(if gap < enough { Gap::above(gap.metres() - SHORTFALL) } else { enough });
                }
                least = least.min(gap);
            }
        }
    }
    (!budget.is_spent()).then(|| max(least.metres(), proven))
}
