//! Spatial hashes that store only occupied cells, sorted in Morton order, in the caller's memory: [`SpatialHash`] for
//! pairs among moving boxes, and [`Cells`] for points.

mod cells;
mod grid;
mod morton;

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use cells::{Cell, Cells};
pub(crate) use cells::{NEAR_CELLS, Place, bounds_of, is_cell_size, place_near, place_of};
use grid::{Grid, Leg};

use crate::memory::{Full, take, words_of};
use crate::mesh::{MAX_PRIMITIVES, MeshError};
use crate::volume::{MovingBox, Sealed, Volume};

/// The low bits of a key, which hold the level, counted down so that a cell sorts before the finer ones inside it.
const LEVEL_BITS: u32 = 5;
const LEVEL_MASK: u32 = (1 << LEVEL_BITS) - 1;
const ALL_AXES: u32 = 7;

/// One leg of one primitive's path, in one cell.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// The Morton code of the cell's lowest corner on the finest grid, and its level.
    key: [u32; 2],
    primitive: u32,
    /// A bit for each axis along which this is the leg's first cell.
    first_along: u8,
    cuts: u8,
    leg: u16,
}

impl Entry {
    #[inline(always)]
    fn code(&self) -> u64 {
        morton::join(self.key) >> LEVEL_BITS
    }

    /// The bits in which the codes of the finest cells inside this one differ.
    #[inline(always)]
    fn inside(&self) -> u64 {
        (1 << (3 * (!self.key[0] & LEVEL_MASK).min(morton::BITS))) - 1
    }

    #[inline(always)]
    fn leg(&self) -> Leg {
        Leg { cuts: u32::from(self.cuts), index: u32::from(self.leg) }
    }
}

/// Finds the pairs among moving boxes that overlap at the same time.
///
/// The grids are nested, and each box goes to the one whose cells fit it, so there is no cell size to choose, and a
/// huge box takes no more room than a small one. A box that travels far enters the cells along its path.
#[derive(Clone, Copy, Debug)]
pub struct SpatialHash<'a> {
    boxes: &'a [MovingBox],
    entries: &'a [Entry],
}

impl<'a> SpatialHash<'a> {
    /// The words of memory for `count` boxes that enter `entries` cells in all. A box enters at most 8 if it travels
    /// less than its own width relative to the typical box, about 5 on average, and never more than 128.
    pub const fn words(count: usize, entries: usize) -> usize {
        // Half as many entries again, rounded up, for sorting.
        words_of::<MovingBox>(count).saturating_add(words_of::<Entry>(entries.saturating_add(entries.div_ceil(2))))
    }

    /// Enters boxes `0..count`, in time linear in the entries.
    ///
    /// # Errors
    /// [`MeshError::BadVolume`], [`MeshError::TooLarge`], or [`MeshError::Full`] with the words that these boxes need.
    pub fn build(mut memory: &'a mut [u32], count: usize, path: impl Fn(u32) -> MovingBox) -> Result<Self, MeshError> {
        if count > MAX_PRIMITIVES {
            return Err(MeshError::TooLarge);
        }
        let grid = Grid::for_boxes(count as u32, &path);
        let boxes = take::<MovingBox>(&mut memory, count);
        let room = (memory.len() / words_of::<Entry>(1) * 2 / 3).min(u32::MAX as usize);
        let entries: &mut [Entry] = take(&mut memory, room).unwrap_or_default();
        let (has_boxes, boxes) = (boxes.is_some(), boxes.unwrap_or_default());
        let mut used = 0usize;
        for primitive in 0..count as u32 {
            let path = Some(path(primitive)).filter(MovingBox::is_sound).ok_or(MeshError::BadVolume(primitive))?;
            let path = grid.relative(path);
            if let Some(slot) = boxes.get_mut(primitive as usize) {
                *slot = path;
            }
            enter(&grid, primitive, &path, |entry| {
                if let Some(slot) = entries.get_mut(used) {
                    *slot = entry;
                }
                used = used.saturating_add(1);
            });
        }
        if used > u32::MAX as usize / 2 {
            return Err(MeshError::TooLarge);
        }
        let full = Full { needed: Self::words(count, used) };
        let entries = entries.get_mut(..used).filter(|_| has_boxes).ok_or(full)?;
        morton::sort_by_halves(entries, take(&mut memory, used.div_ceil(2)).ok_or(full)?, |entry| {
            morton::join(entry.key)
        });
        Ok(Self { boxes, entries })
    }

    /// How many boxes it holds.
    pub fn count(&self) -> usize {
        self.boxes.len()
    }

    /// How many cells the boxes entered, all together.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// Visits each pair that overlaps at some time, and perhaps some that only come near, once, in either order. The
    /// work is one test for each two entries of which one's cell holds the other's.
    pub fn self_pairs(&self, visit: impl FnMut(u32, u32)) {
        self.pairs_from(0..u32::MAX, visit);
    }

    /// The pairs whose earlier entry is one of these.
    #[inline]
    pub(crate) fn pairs_from(&self, firsts: Range<u32>, mut visit: impl FnMut(u32, u32)) {
        let mut rest = self.entries.get(firsts.start as usize..).unwrap_or_default().iter();
        for _ in firsts {
            let Some(outer) = rest.next() else { return };
            let Some(outer_path) = self.boxes.get(outer.primitive as usize) else { continue };
            let (inside, first_along) = (outer.inside(), u32::from(outer.first_along));
            let last_code = outer.code() | inside;
            // In Morton order, all that lies in a cell follows it.
            for inner in rest.clone().take_while(|inner| inner.code() <= last_code) {
                // Two legs may share several cells. Only the lowest counts: along each axis, it is the inner leg's
                // first, or else lies against the low face of the outer leg's first.
                let offset = inner.code() & inside;
                let at_face = |axis: u32| u32::from(offset & morton::X_BITS << axis == 0) << axis;
                if u32::from(inner.first_along) | first_along & (at_face(0) | at_face(1) | at_face(2)) != ALL_AXES {
                    continue;
                }
                let Some(inner_path) = self.boxes.get(inner.primitive as usize) else { continue };
                if outer_path.overlaps(inner_path)
                    && outer.primitive != inner.primitive
                    && (outer.cuts | inner.cuts == 0
                        || first_meet((outer_path, outer.leg()), (inner_path, inner.leg())))
                {
                    visit(outer.primitive, inner.primitive);
                }
            }
        }
    }
}

/// Gives an entry for each cell that each leg of the path meets.
fn enter(grid: &Grid, primitive: u32, path: &MovingBox, mut add: impl FnMut(Entry)) {
    for leg in grid.legs(path) {
        let grid::Block { level, first: [x, y, z], doubled } = grid.block(&leg.of(path));
        for step in (0..=ALL_AXES).filter(|step| step & !doubled == 0) {
            let code = morton::encode([x + (step & 1), y + (step >> 1 & 1), z + (step >> 2)]) << (3 * level);
            let key = morton::split(code << LEVEL_BITS | u64::from(!level & LEVEL_MASK));
            add(Entry {
                key,
                primitive,
                first_along: (!step & ALL_AXES) as u8,
                cuts: leg.cuts as u8,
                leg: leg.index as u16,
            });
        }
    }
}

/// Whether these are the first legs of the two paths that share a time and overlap.
fn first_meet(a: (&MovingBox, Leg), b: (&MovingBox, Leg)) -> bool {
    let ((fine_path, fine), (coarse_path, coarse)) = if a.1.cuts >= b.1.cuts { (a, b) } else { (b, a) };
    let meet = |index: u32| {
        let leg = Leg { index, ..fine };
        leg.of(fine_path).overlaps(&leg.within(coarse.cuts).of(coarse_path))
    };
    fine.within(coarse.cuts).index == coarse.index && meet(fine.index) && !(0..fine.index).rev().any(meet)
}
