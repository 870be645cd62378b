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
            all = if is_leaf == 0 {
                all
            } else {
                all.merged(&Aabb { min: translation - reach, max: translation + reach })
            };
        }
        for level in 0..=nodes.len().checked_ilog2()? {
            let size = 1 << (level % 32);
            nodes.get_mut(2 * bucket + size - 1).into_iter().for_each(|node| *node = all);
            all = node_at(nodes, bucket ^ size, level).map_or(all, |(other, _)| all.merged(other));
            bucket &= !size;
        }
        Some(())
    }

    /// Moves `position` past the nodes that are at least `enough` from a box. Gives the least gap to those.
    #[inline(always)]
    pub fn skip(&self, leaves: &Leaves, position: &mut usize, from: &Bounds, enough: f32, budget: &mut Budget) -> f32 {
        let nodes = self.bvh.nodes.get(leaves.nodes()).filter(|_| position.is_multiple_of(BUCKET)).unwrap_or_default();
        let (mut bucket, mut least, centre) = (*position / BUCKET, f32::INFINITY, from.pose.translation);
        let mut highest = bucket.trailing_zeros();
        // Each turn goes down a level, or on by a bucket at least.
        while let Some((node, level)) = node_at(nodes, bucket, highest) {
            budget.spend(cost::NODE);
            let outside = centre - centre.min(node.max).max(node.min);
            let distance = outside.length();
            let mut gap = distance - from.padding - from.reach;
            if gap < enough && distance - from.padding >= enough {
                budget.spend(cost::NODE);
                gap = distance - from.padding - from.pose.rotation.undo(outside).abs().dot(from.half) / distance;
            }
            if gap >= enough && distance > from.padding {
                (bucket, least) = (bucket + (1 << (level % 32)), min(least, gap));
                (*position, highest) = (bucket * BUCKET, bucket.trailing_zeros());
            } else if level == 0 || budget.is_spent() {
                break;
            } else {
                highest = level - 1;
            }
        }
        least
    }

    /// A quick gap between a box and a leaf. It is no tighter than `enough` needs.
    #[inline(always)]
    pub fn rough(&self, from: &Bounds, leaf: &Piece, at: &mut Frames, enough: f32, budget: &mut Budget) -> Option<f32> {
        let placed;
        let pose = if leaf.body == 0 {
            &leaf.local
        } else {
            placed = self.pose_of(leaf, at, budget)?;
            &placed
        };
        let other = &leaf.bounds(pose);
        let (smaller, larger) = if from.reach <= other.reach { (from, other) } else { (other, from) };
        Some(distance::rough(smaller, larger, enough, budget).gap)
    }
}
