//! A spatial hash of fixed size. A *block* is `2^merges` cells a side, and doubles whenever the points need too many.

use bytemuck::{Pod, Zeroable};

use crate::budget::Budget;
use crate::cost;
use crate::hash::Place;

/// Cells are at most 2^18 from the origin, so merging them this far leaves a block an octant.
const MOST_MERGES: u32 = 18;
const END: u16 = u16::MAX;
/// The bits of a key for each axis, and for the block's number.
const KEY_BITS: u32 = 6;
const NUMBER_BITS: u32 = 14;
/// Each number of so many bits, with two zeros between any two of them.
const SPREAD: [u16; 1 << KEY_BITS] = {
    let (mut all, mut number) = ([0; 1 << KEY_BITS], 1);
    #[allow(clippy::indexing_slicing, reason = "it runs at compile time")]
    while number < all.len() {
        all[number] = all[number / 2] << 3 | number as u16 & 1;
        number += 1;
    }
    all
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// The lowest and the highest of its occupied cells, along each axis.
    pub cells: [Place; 2],
    /// The next block with its hash, and the first block whose hash is this one's number.
    next: u16,
    first: u16,
}

pub struct Blocks<'a> {
    list: &'a mut [Block],
    count: usize,
    pub merges: u32,
    /// A range of cells that holds every block.
    whole: [Place; 2],
    /// The blocks that are yet to be put in again after a merge.
    waiting: core::ops::Range<usize>,
}

crate::memory::copy_by_fields! { Blocks { list; count, merges, whole, waiting } }

impl<'a> Blocks<'a> {
    pub fn new(list: &'a mut [Block]) -> Self {
        Self { list, count: 0, merges: 0, whole: [[0; 3]; 2], waiting: 0..0 }
    }

    pub fn clear(&mut self) {
        (self.merges, self.count, self.whole) = (0, 0, [[u32::MAX; 3], [0; 3]]);
        self.empty(&mut Budget::ample());
    }

    fn empty(&mut self, budget: &mut Budget) {
        budget.spend(cost::CLEAR_BLOCK * self.list.len());
        self.list.iter_mut().for_each(|block| block.first = END);
        self.waiting = 0..core::mem::take(&mut self.count);
    }

    pub fn all(&self) -> &[Block] {
        self.list.get(..self.count).unwrap_or_default()
    }

    /// Goes on with a merge. Gives whether it is over.
    #[inline(always)]
    pub fn settle(&mut self, budget: &mut Budget) -> bool {
        self.waiting.is_empty() || self.put_waiting(budget)
    }

    #[inline(never)]
    fn put_waiting(&mut self, budget: &mut Budget) -> bool {
        // Blocks only join, so none is written over before its turn.
        while !self.waiting.is_empty() && !budget.is_spent() {
            if let Some(&Block { cells, .. }) = self.waiting.next().and_then(|index| self.list.get(index)) {
                self.put(cells, budget);
            }
        }
        self.waiting.is_empty()
    }

    /// Takes in a cell. Gives whether it did before the budget ran out; `None` if no merge makes room.
    #[inline(always)]
    pub fn add(&mut self, cell: Place, budget: &mut Budget) -> Option<bool> {
        while self.settle(budget) {
            if self.put([cell; 2], budget).is_some() {
                return Some(true);
            }
            self.merges = Some(self.merges + 1).filter(|&merges| merges <= MOST_MERGES)?;
            self.empty(budget);
        }
        Some(false)
    }

    /// A number that sorts the blocks in Morton order, to a 64th of the cloud's size, and that names its block.
    pub fn key(&self, number: usize) -> Option<u32> {
        let ([x, y, z], [low, high]) = (self.list.get(number)?.cells[0], self.whole);
        let size = high.iter().zip(low).fold(0, |all, (high, low)| all | high.wrapping_sub(low));
        let shift = (32 - size.leading_zeros()).saturating_sub(KEY_BITS) % 32;
        let places = [x.wrapping_sub(low[0]), y.wrapping_sub(low[1]), z.wrapping_sub(low[2])];
        let [x, y, z] = places.map(|place| SPREAD.get((place >> shift) as usize).map_or(0, |&bits| u32::from(bits)));
        Some((x | y << 1 | z << 2) << NUMBER_BITS | number as u32)
    }

    pub fn by_key(&self, key: u32) -> Option<&Block> {
        self.list.get((key % (1 << NUMBER_BITS)) as usize)
    }

    /// `None` if they need a new block, and there is no room.
    #[inline(always)]
    fn put(&mut self, cells: [Place; 2], budget: &mut Budget) -> Option<()> {
        budget.spend(cost::PUT_BLOCK);
        let (merges, [x, y, z]) = (self.merges % 32, cells[0]);
        let mixed =
            [(x, 0x9e37_79b1), (y, 0x85eb_ca77), (z, 0xc2b2_ae3d)].map(|(it, by)| (it >> merges).wrapping_mul(by));
        let hash = ((u64::from(mixed[0] ^ mixed[1] ^ mixed[2]) * self.list.len() as u64) >> 32) as usize;
        let first = self.list.get(hash)?.first;
        // A block's `next` was put in before it, so the chain ends.
        let mut next = first;
        while let Some(block) = self.list.get_mut(usize::from(next)) {
            budget.spend(cost::LOOK_AT_BLOCK);
            let [[a, b, c], _] = block.cells;
            if ((a ^ x) | (b ^ y) | (c ^ z)) >> merges == 0 {
                grow(&mut block.cells, cells);
                return Some(());
            }
            next = block.next;
        }
        let block = self.list.get_mut(self.count)?;
        (block.cells, block.next) = (cells, first);
        self.list.get_mut(hash)?.first = self.count as u16;
        self.count += 1;
        let (lowest, block) = (cells[0].map(|place| place >> merges << merges), (1 << merges) - 1);
        grow(&mut self.whole, [lowest, lowest.map(|place| place + block)]);
        Some(())
    }
}

#[inline(always)]
fn grow([low, high]: &mut [Place; 2], [other_low, other_high]: [Place; 2]) {
    low.iter_mut().zip(other_low).for_each(|(own, given)| *own = given.min(*own));
    high.iter_mut().zip(other_high).for_each(|(own, given)| *own = given.max(*own));
}
