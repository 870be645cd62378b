//! Morton codes, and sorting by them.

use core::cell::Cell;
use core::mem::swap;

/// The bits of each cell coordinate.
pub(super) const BITS: u32 = 19;
/// The bits of a code that come from the x coordinate.
pub(super) const X_BITS: u64 = 0x1249_2492_4924_9249;

/// Masks that hold a coordinate's bits ever further apart, each with the shift that leads to it.
const STEPS: [(u32, u64); 5] = [
    (32, 0x001f_0000_0000_ffff),
    (16, 0x001f_0000_ff00_00ff),
    (8, 0x100f_00f0_0f00_f00f),
    (4, 0x10c3_0c30_c30c_30c3),
    (2, X_BITS),
];

/// Interleaves the coordinates' bits, x lowest.
#[inline]
pub(super) fn encode([x, y, z]: [u32; 3]) -> u64 {
    let spread = |value: u32| STEPS.iter().fold(u64::from(value), |bits, (shift, mask)| (bits | bits << shift) & mask);
    spread(x) | spread(y) << 1 | spread(z) << 2
}

/// Undoes [`encode`].
pub(super) fn decode(code: u64) -> [u32; 3] {
    let gather =
        |bits: u64| STEPS.iter().rev().fold(bits, |bits, (shift, mask)| bits & mask | (bits & mask) >> shift) as u32;
    [0, 1, 2].map(|axis| gather(code >> axis) & ((1 << BITS) - 1))
}

/// A key as it is stored, since the caller's memory is only aligned for words.
#[inline(always)]
pub(super) fn split(key: u64) -> [u32; 2] {
    [key as u32, (key >> 32) as u32]
}

/// Undoes [`split`].
#[inline(always)]
pub(super) fn join([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// A stable radix sort: two passes for each byte in which the keys differ. `spare` is at least as long as `items`.
pub(super) fn sort<T: Copy>(items: &mut [T], spare: &mut [T], key: impl Fn(&T) -> u64) {
    let Some(spare) = spare.get_mut(..items.len()) else { return };
    let first = items.first().map_or(0, &key);
    let differing = items.iter().fold(0, |bits, item| bits | (key(item) ^ first));
    let (mut source, mut target, mut is_in_spare) = (items, spare, false);
    for shift in (0..8).map(|byte| 8 * byte).filter(|shift| (differing >> shift) as u8 != 0) {
        let digit = |item: &T| usize::from((key(item) >> shift) as u8);
        let mut places = [0u32; 256];
        for item in source.iter() {
            if let Some(count) = places.get_mut(digit(item)) {
                *count += 1;
            }
        }
        places.iter_mut().fold(0, |start, place| start + core::mem::replace(place, start));
        for item in source.iter() {
            let Some(place) = places.get_mut(digit(item)) else { continue };
            if let Some(slot) = target.get_mut(*place as usize) {
                *slot = *item;
            }
            *place += 1;
        }
        swap(&mut source, &mut target);
        is_in_spare = !is_in_spare;
    }
    if is_in_spare {
        target.iter_mut().zip(source).for_each(|(slot, item)| *slot = *item);
    }
}

/// Sorts each half and merges them, so that `spare` need only be half as long as `items`, rounded up.
pub(super) fn sort_by_halves<T: Copy>(items: &mut [T], spare: &mut [T], key: impl Fn(&T) -> u64) {
    let half = items.len() / 2;
    let Some((front, back)) = items.split_at_mut_checked(half) else { return };
    sort(front, spare, &key);
    sort(back, spare, &key);
    spare.iter_mut().zip(front).for_each(|(slot, item)| *slot = *item);
    let items = Cell::from_mut(items).as_slice_of_cells();
    let (mut front, mut back) = (spare.iter().take(half).peekable(), items.iter().skip(half).map(Cell::get).peekable());
    // Writing never overtakes the back half, whose rest is in place once the front is used up.
    for slot in items {
        let Some(&&first) = front.peek() else { return };
        slot.set(back.next_if(|second| key(second) < key(&first)).or_else(|| front.next().copied()).unwrap_or(first));
    }
}
