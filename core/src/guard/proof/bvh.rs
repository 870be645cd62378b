//! Each carrier's leaves, and a bounding volume hierarchy over those that stand still.
//!
//! A *leaf* is a lone piece, or a hull with the pieces that it encloses. Node `first / 4 + 2^level - 1` holds the
//! `8 * 2^level` leaves from position `first` on, so the nodes need no links, and any order of the leaves is sound.

use core::ops::Range;

use super::*;
use crate::distance::Bounds;
use crate::volume::{Aabb, Volume};

/// The leaves of a lowest node.
pub const BUCKET: usize = 8;

/// Where a carrier's leaves and nodes lie.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Leaves {
    pub first: u16,
    pub count: u16,
    /// [`NO_NODES`] for a carrier that moves.
    pub first_node: u32,
}

pub const NO_NODES: u32 = 1 << 16;

impl Leaves {
    pub fn range(&self) -> Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.count)
    }

    pub fn nodes(&self) -> Range<usize> {
        self.first_node as usize..self.first_node as usize + nodes_over(self.count.into())
    }
}

pub fn nodes_over(leaves: usize) -> usize {
    (2 * leaves.div_ceil(BUCKET)).saturating_sub(1)
}

pub struct Bvh<'a> {
    /// By carrier; then those of the next cloud of points, which nothing checks yet.
    pub carriers: &'a mut [Leaves],
    /// The leaves' pieces.
    pub order: &'a mut [u16],
    pub nodes: &'a mut [Aabb],
}

/// The highest node, up to `level`, that starts at a bucket; and its level. One with no second half is left out.
#[inline(always)]
pub fn node_at(nodes: &[Aabb], bucket: usize, level: u32) -> Option<(&Aabb, u32)> {
    let level = level.min(nodes.len().checked_sub(2 * bucket)?.checked_ilog2()?);
    Some((nodes.get(2 * bucket + (1 << (level % 32)) - 1)?, level))
}

impl Geometry<'_> {
    /// Fits the nodes above one of a carrier's leaves to the pieces.
    #[inline(never)]
    pub fn refit(&mut self, carrier: usize, position: usize) -> Option<()> {
        let (leaves, mut bucket, mut all) = (*self.bvh.carriers.get(carrier)?, position / BUCKET, Aabb::EMPTY);
        let Some(nodes) = self.bvh.nodes.get_mut(leaves.nodes()) else { return Some(()) };
        for &number in self.bvh.order.get(leaves.range())?.iter().skip(bucket * BUCKET).take(BUCKET) {
            let Piece { local: Pose { rotation, translation }, half, radius, error, is_leaf, .. } =
                *self.pieces.get(usize::from(number))?;
            let turned = rotation.x.abs() * half.x + rotation.y.abs() * half.y + rotation.z.abs() * half.z;
            let reach = turned + Vec3::splat(radius + 2.0 * error);
            let own = Aabb { min: translation - reach, max: translation + reach };
            all = if is_leaf == 0 { all } else { all.merged(&own) };
        }
        for level in 0..=nodes.len().checked_ilog2()? {
            let size = 1 << (level % 32);
            nodes.get_mut(2 * bucket + size - 1).into_iter().for_each(|node| *node = all);
            all = node_at(nodes, bucket ^ size, level).map_or(all, |(other, _)| all.merged(other));
            bucket &= !size;
        }
        Some(())
    }

    /// Goes through a carrier's leaves at these `positions`, to the end of a bucket at most. Gives the first that its box
    /// does not prove `enough` from another, and that bound; and lowers `least` to the gaps of those that it has passed.
    #[inline(never)]
    pub fn next_near(
        &self,
        (carrier, positions): (u8, &mut Range<usize>),
        (from, at): (&Bounds, &mut Frames),
        (enough, least): (f32, &mut f32),
        budget: &mut Budget,
    ) -> Option<Option<(u16, f32)>> {
        let leaves = self.bvh.carriers.get(usize::from(carrier))?;
        let nodes = self.bvh.nodes.get(leaves.nodes()).filter(|_| positions.start.is_multiple_of(BUCKET));
        let (mut bucket, centre) = (positions.start / BUCKET, from.pose.translation);
        let mut highest = bucket.trailing_zeros();
        budget.spend(cost::BUCKET);
        // Each turn goes down a level, or on by a bucket at least.
        while let Some((node, level)) = node_at(nodes.unwrap_or_default(), bucket, highest) {
            budget.spend(cost::NODE);
            let outside = centre - centre.min(node.max).max(node.min);
            let distance = outside.length();
            let mut gap = distance - from.padding - from.reach;
            if gap < enough && distance - from.padding >= enough {
                budget.spend(cost::NODE);
                gap = distance - from.padding - from.pose.rotation.undo(outside).abs().dot(from.half) / distance;
            }
            if gap >= enough && distance > from.padding {
                (bucket, *least) = (bucket + (1 << (level % 32)), min(*least, gap));
                (positions.start, highest) = (bucket * BUCKET, bucket.trailing_zeros());
            } else if level == 0 || budget.is_spent() {
                break;
            } else {
                highest = level - 1;
            }
        }
        let order = self.bvh.order.get(leaves.range())?;
        for &number in order.get(positions.start..positions.end.min((bucket + 1) * BUCKET)).unwrap_or_default() {
            let leaf = self.pieces.get(usize::from(number))?;
            positions.start += 1;
            budget.spend(cost::LEAF);
            if leaf.is_leaf != 0 {
                let placed = if leaf.body == 0 { None } else { Some(self.pose_of(leaf, at, budget)?) };
                let other = &leaf.bounds(placed.as_ref().unwrap_or(&leaf.local));
                let (smaller, larger) = if from.reach <= other.reach { (from, other) } else { (other, from) };
                match distance::rough(smaller, larger, enough, budget).gap {
                    gap if gap >= enough => *least = min(*least, gap),
                    gap => return Some(Some((number, max(gap, f32::NEG_INFINITY)))),
                }
            }
        }
        Some(None)
    }

    pub fn leaves_of(&self, carrier: u8) -> Option<&[u16]> {
        self.bvh.order.get(self.bvh.carriers.get(usize::from(carrier))?.range())
    }
}
