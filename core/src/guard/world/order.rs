//! Puts the base's leaves in an order in which each node holds neighbours. It only swaps, so no order is wrong.

use super::World;
use crate::guard::proof::{BUCKET, Geometry, Piece};
use crate::math::Vec3;
use crate::volume::{Aabb, Volume};

/// A leaf is large if its radius is this share of the robot's reach. Large ones go first, so that they swell few nodes.
const LARGE: f32 = 0.25;
/// Metres: beyond every leaf.
const BEYOND: f32 = 1e4;

/// What puts a piece that is no leaf last, and one that is `large` first.
fn shift(piece: &Piece, large: f32) -> f32 {
    match piece.is_leaf {
        0 => BEYOND,
        _ if piece.reach + piece.radius > large => -BEYOND,
        _ => 0.0,
    }
}

#[inline(never)]
fn height(pieces: &[Piece], leaf: u16, axis: &Vec3, large: f32) -> f32 {
    pieces.get(usize::from(leaf)).map_or(BEYOND, |piece| piece.local.translation.dot(*axis) + shift(piece, large))
}

impl World<'_> {
    /// Halves each node's leaves along its longest side. The work is the leaves times the square of their logarithm.
    #[inline(never)]
    pub(super) fn sort(&mut self, geometry: &mut Geometry) -> Option<()> {
        let leaves = *geometry.bvh.carriers.first()?;
        let (order, pieces) = (geometry.bvh.order.get_mut(leaves.range())?, &*geometry.pieces);
        let large = LARGE * self.reach;
        let mut size = order.len().next_power_of_two();
        while size > BUCKET {
            for node in order.chunks_mut(size) {
                let own = node.iter().filter_map(|&leaf| pieces.get(usize::from(leaf)));
                let small = own.filter(|piece| shift(piece, large) == 0.0);
                let all = small.fold(Aabb::EMPTY, |all, piece| all.merged(&Aabb::at(piece.local.translation)));
                let Vec3 { x, y, z } = all.max - all.min;
                let axis = if x >= y && x >= z {
                    Vec3::X
                } else if y >= z {
                    Vec3::Y
                } else {
                    Vec3::Z
                };
                let key = |&leaf: &u16| height(pieces, leaf, &axis, large);
                (0..heap_steps(node.len())).try_for_each(|step| heap_step(node, step, key))?;
            }
            size /= 2;
        }
        for (position, &leaf) in order.iter().enumerate() {
            geometry.pieces.get_mut(usize::from(leaf))?.position = position as u16;
        }
        self.unsorted = 0;
        (0..leaves.count.into()).step_by(BUCKET).try_for_each(|position| geometry.refit(0, position))
    }
}

/// The steps that sort so many items.
pub fn heap_steps(items: usize) -> usize {
    items / 2 + items
}

/// One step of a heapsort, which sinks one item. The sorts in `core` recurse, and cannot be paused.
#[inline(always)]
pub fn heap_step<T: Copy, K: PartialOrd>(items: &mut [T], step: usize, key: impl Fn(&T) -> K) -> Option<()> {
    let left = heap_steps(items.len()).saturating_sub(step + 1);
    let (mut hole, end) = (left.saturating_sub(items.len()), left.min(items.len()));
    let top = *items.get(hole)?;
    // Once the heap is built, its top goes to its end, and what was there sinks.
    let sinking = items.get_mut(left).map_or(top, |last| core::mem::replace(last, top));
    let (heap, own) = (items.get_mut(..end.max(1))?, key(&sinking));
    while let Some(&first) = heap.get(2 * hole + 1) {
        let second = heap.get(2 * hole + 2).filter(|&second| key(second) > key(&first));
        let (child, larger) = second.map_or((2 * hole + 1, first), |&second| (2 * hole + 2, second));
        if key(&larger) <= own {
            break;
        }
        (*heap.get_mut(hole)?, hole) = (larger, child);
    }
    *heap.get_mut(hole)? = sinking;
    Some(())
}
