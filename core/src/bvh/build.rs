//! Gives a tree its shape.

use bytemuck::{Pod, Zeroable};

use super::{LEAF, MAX_DEPTH, Stack};
use crate::math::{Lanes, Vec3, max, min};

/// A primitive's centre, with the bits of its index in the last lane.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Item(Lanes);

impl Item {
    #[inline(always)]
    pub fn new(Vec3 { x, y, z }: Vec3, primitive: u32) -> Self {
        Self(Lanes([x, y, z, f32::from_bits(ORDINARY | primitive)]))
    }

    #[inline(always)]
    fn link(self) -> u32 {
        LEAF | self.0.0[3].to_bits() & !ORDINARY
    }
}

/// With this bit, which is above every index, an index reads as a normal number: no NaN, and no slow subnormal.
const ORDINARY: u32 = 1 << 30;

/// Splits the items from the top down, each run across the middle of its longest side.
///
/// A run of `n` items at depth `d` always has `d + ceil(log2 n) <= MAX_DEPTH`. Halving it by count keeps that so, and
/// is the only split allowed once there is no depth to spare.
pub(super) fn arrange(items: &mut [Item], links: &mut [u32]) {
    let mut stack = Stack::<(&mut [Item], u32, u32), { MAX_DEPTH + 1 }>::with((items, 0, 0));
    // The runs that are put off are shorter than the one that they came from.
    while let Some((run, node, depth)) = stack.pop() {
        match (&*run, links.get_mut(node as usize..)) {
            ([only], Some([link, ..])) => *link = only.link(),
            ([first, second], Some([link, a, b, ..])) => (*link, *a, *b) = (node + 2, first.link(), second.link()),
            ([_, _, _, ..], Some([link, ..])) => {
                let halvings = usize::BITS - (run.len() - 1).leading_zeros();
                let below = if ((depth + halvings) as usize) < MAX_DEPTH { partition(run) } else { 0 };
                let split = if below == 0 || below == run.len() { run.len() / 2 } else { below };
                *link = node + 2 * split as u32;
                let Some((first, second)) = run.split_at_mut_checked(split) else { return };
                stack.push((second, *link, depth + 1));
                stack.push((first, node + 1, depth + 1));
            }
            _ => return,
        }
    }
}

/// Moves the items below the middle to the front, and counts them.
#[inline(always)]
fn partition(run: &mut [Item]) -> usize {
    let [low, high] = bounds(run);
    let (Lanes([x, y, z, _]), middle) = (high - low, low * 0.5 + high * 0.5);
    let axis = if z > max(x, y) { 2 } else { usize::from(y > x) };
    let along = |lanes: &Lanes| lanes.0.get(axis).copied().unwrap_or(0.0);
    let (mut count, middle) = (0, along(&middle));
    // Every item is swapped, wanted or not, since a branch here could not be predicted.
    for index in 0..run.len() {
        let is_below = run.get(index).is_some_and(|item| along(&item.0) < middle);
        let cells = core::cell::Cell::from_mut(&mut *run).as_slice_of_cells();
        if let (Some(slot), Some(front)) = (cells.get(index), cells.get(count)) {
            slot.set(front.replace(slot.get()));
        }
        count += usize::from(is_below);
    }
    count
}

/// The least and the greatest of each lane. As a function of its own, it gets vector instructions.
#[inline(never)]
fn bounds(run: &[Item]) -> [Lanes; 2] {
    let empty = [Lanes::splat(f32::INFINITY), Lanes::splat(f32::NEG_INFINITY)];
    run.iter().fold(empty, |[low, high], item| [low.zip(item.0, min), high.zip(item.0, max)])
}
