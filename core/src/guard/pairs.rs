//! The checked pairs that are near at one pose, found through the hierarchy and without the gap cache.

use bytemuck::Zeroable;

use super::cost;
use super::proof::{BodyPair, Frames, Geometry, Path, Probe, Rule, Tables};
use super::search::Demand;
use crate::budget::Budget;
use crate::distance::Hint;
use crate::math::min;

/// A bound on the gap of two pieces, or of two enclosing hulls.
#[inline(never)]
pub fn bound_of(
    (geometry, frames): (&Geometry, &mut Frames),
    (pieces, path): ([u16; 2], Path),
    mut hint: Hint,
    demand: &Demand,
    budget: &mut Budget,
) -> Option<f32> {
    budget.afford(cost::GAP_REFRESH)?;
    let placement = geometry.place(&geometry.pair(pieces, path)?, frames, budget)?;
    Probe::at_pose(&placement, budget, |probe| demand.meet(probe, &mut hint))
}

/// A bound on the gap of two leaves. It is as tight as can be under `tight`, and no more work is spent on it at `enough`.
pub fn gap_of(
    (geometry, frames): (&Geometry, &mut Frames),
    (leaves, rule, path): ([u16; 2], &Rule, Path),
    [tight, enough]: [f32; 2],
    budget: &mut Budget,
) -> Option<f32> {
    let mut bound = |pieces, demand| bound_of((geometry, frames), (pieces, path), Hint::zeroed(), &demand, budget);
    if rule.count() > 1 {
        let enclosed = bound(leaves, Demand { is_all_or_nothing: true, ..Demand::at_pose(enough, enough) })?;
        if enclosed >= enough {
            return Some(enclosed);
        }
    }
    let mut least = f32::INFINITY;
    for index in 0..rule.count() {
        least = min(least, bound(rule.pieces(index)?, Demand::at_pose(min(least, tight), min(least, enough)))?);
    }
    Some(least)
}

/// Shows `visit` each two checked leaves of a body pair that their boxes do not prove `enough` apart. It gives what is
/// enough from then on.
pub fn each_near(
    (Tables { geometry, world, .. }, frames): (&Tables, &mut Frames),
    pair: &BodyPair,
    mut enough: f32,
    budget: &mut Budget,
    mut visit: impl FnMut(([u16; 2], &Rule, Path), &mut Frames, &mut Budget) -> Option<f32>,
) -> Option<()> {
    let [own, other] = pair.carriers;
    for &a in geometry.leaves_of(own)? {
        let piece = geometry.pieces.get(usize::from(a))?;
        if piece.is_leaf == 0 {
            continue;
        }
        let (pose, mut positions) = (geometry.pose_of(piece, frames, budget)?, 0..geometry.leaves_of(other)?.len());
        while !positions.is_empty() {
            budget.afford(cost::NEAR_LEAF)?;
            let found = geometry.next_near(
                (other, &mut positions),
                (&piece.bounds(&pose), frames),
                (enough, &mut 0.0),
                budget,
            )?;
            if let Some((b, rule)) = found.and_then(|(b, _)| Some((b, world.rule(geometry, [a, b], budget)?))) {
                enough = visit(([a, b], &rule, pair.path), frames, budget)?;
            }
        }
    }
    Some(())
}
