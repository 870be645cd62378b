//! The least gap at the last output alone. The cached gaps hold for a whole box, so they are loose at any one pose.

use bytemuck::Zeroable;

use super::cost;
use super::pairs::{bound_of, each_near, gap_of};
use super::proof::{CLOSE, Gap, Key, Prover, Tables};
use super::search::Demand;
use crate::budget::Budget;
use crate::math::{max, min};

/// Metres by which a blocked tick's clearance may fall short of the covers' least gap.
const SHORTFALL: f32 = 0.000_3;

/// `None` if the budget ends first. The next tick uses the close pairs' new planes.
#[inline(never)]
pub fn tight(prover: &mut Prover, key: &Key, budget: &mut Budget) -> Option<f32> {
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
        // A tube that was refused need not hold the output. This carries the cached gaps back to the stop.
        prover.next_expired(0, budget).ok()?;
    }
    let (tables @ Tables { geometry, cache, joints, .. }, frames) = prover.view(key);
    frames.set_pose(joints.iter().map(|joint| joint.position()));
    budget.afford(cost::BODY_PAIR * cache.body_pairs.len())?;
    let (mut least, mut enough) = (Gap::below(nearest), Gap::above(nearest - SHORTFALL));
    // Gives what is enough from then on.
    let mut count = |gap: Gap, enough: Gap| {
        least = least.min(gap);
        if gap < enough { Gap::above(gap.metres() - SHORTFALL) } else { enough }
    };
    for pair in cache.body_pairs.iter() {
        let now = geometry.tree.motion_so_far(pair.path)?;
        if pair.expiry.least_gap(now) >= enough {
            count(pair.expiry.least_gap(now), enough);
            continue;
        }
        if pair.is_walking() || pair.rest.least_gap(now) < enough {
            each_near((tables, frames), pair, enough.metres(), budget, |leaves, frames, budget| {
                enough = count(Gap::below(gap_of((geometry, frames), leaves, [enough.metres(); 2], budget)?), enough);
                Some(enough.metres())
            })?;
            count(enough, enough);
            continue;
        }
        count(pair.rest.least_gap(now), enough);
        for (index, group) in cache.groups_of(pair) {
            budget.afford(cost::GROUP)?;
            let (mut whole, own) = (group.expiry.least_gap(now), cache.gaps.get(index)?);
            let mut bound = |pieces: Option<[u16; 2]>, hint, enough: Gap, budget: &mut Budget| {
                let demand =
                    Demand { is_all_or_nothing: pieces.is_none(), ..Demand::at_pose(enough.metres(), enough.metres()) };
                let pieces = (pieces.unwrap_or(group.leaves), pair.path);
                bound_of((geometry, frames), pieces, hint, &demand, budget).map(Gap::below)
            };
            let is_served = group.gaps().is_empty() || own.bound.metres() > group.rule.margin;
            if whole < enough && group.rule.count() > 1 && is_served {
                whole = whole.max(bound(None, own.hint, enough, budget)?);
            }
            if whole >= enough {
                count(whole, enough);
                continue;
            }
            budget.spend(cost::GAP * group.rule.count());
            let (drawn, gaps) = (now.minus(group.visited).gap_above(), cache.gaps.get(group.gaps())?);
            for number in (0..group.rule.count()).filter(|&it| gaps.get(it).is_none_or(|gap| gap.state != CLOSE)) {
                let mut gap = gaps.get(number).map_or(whole, |cached| cached.bound.less(drawn).max(whole));
                if gap < enough {
                    let hint = gaps.get(number).map_or(Zeroable::zeroed(), |cached| cached.hint);
                    gap = gap.max(bound(Some(group.rule.pieces(number)?), hint, enough, budget)?);
                }
                enough = count(gap, enough);
            }
        }
    }
    (!budget.is_spent()).then(|| max(least.metres(), proven))
}
