//! The cells that a cloud of points occupies.

use super::morton::{self, BITS};
use crate::math::{ROUNDOFF, Vec3};
use crate::memory::{Full, take};
use crate::mesh::{MAX_COORDINATE, MAX_PRIMITIVES, MeshError};
use crate::volume::Aabb;

/// The cells on each side of the origin, along an axis.
const HALF_RANGE: i32 = 1 << (BITS - 1);
/// The smallest cell, in metres.
const SMALLEST_CELL: f32 = 1e-15;
/// Covers finding a point's cell and then that cell's faces, as a share of the coordinate.
const FACE_ROUNDING: f32 = 8.0 * ROUNDOFF;

/// The occupied cells of a grid that has a corner at the origin, each once, in Morton order.
///
/// ```
/// use standoff::{hash::Cells, math::Vec3};
/// let points = [Vec3::splat(0.75), Vec3::splat(0.1), Vec3::splat(0.2)];
/// let mut memory = [0; Cells::words(2)];
/// let cells = Cells::new(points, 0.5, &mut memory)?;
/// assert!(cells.iter().map(|cell| cell.index).eq([[0; 3], [1; 3]]));
/// # Ok::<(), standoff::mesh::MeshError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    codes: &'a [[u32; 2]],
    size: f32,
}

/// One occupied cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Cell {
    /// Its place in the grid: its lowest corner, in cells.
    pub index: [i32; 3],
    /// The cell, grown by rounding so that it holds every point that was put in it.
    pub bounds: Aabb,
}

impl<'a> Cells<'a> {
    /// The words of memory that are enough for this many occupied cells, however many points fall in them.
    pub const fn words(cells: usize) -> usize {
        cells.saturating_add(cells / 3 + 2).saturating_mul(4)
    }

    /// Finds the cells, `size` metres wide, that hold the points. The work is linear in the points: the memory is
    /// sorted when it fills, which frees a quarter of it or fails.
    ///
    /// # Errors
    /// [`MeshError::BadVertex`] for a point that is NaN or over 262,000 cells from the origin,
    /// [`MeshError::BadLength`] for the size, or [`MeshError::Full`] with words that are enough for these points.
    pub fn new(
        points: impl IntoIterator<Item = Vec3>,
        size: f32,
        mut memory: &'a mut [u32],
    ) -> Result<Self, MeshError> {
        if !is_cell_size(size) {
            return Err(MeshError::BadLength);
        }
        let (room, per_metre) = ((memory.len() / 4).min(MAX_PRIMITIVES), 1.0 / size);
        let codes: &mut [[u32; 2]] = take(&mut memory, room).unwrap_or_default();
        let spare = take(&mut memory, room).unwrap_or_default();
        let (mut count, mut last) = (0usize, None);
        for (index, point) in points.into_iter().enumerate() {
            let code = place_of(point * per_metre).map(morton::encode).ok_or(MeshError::BadVertex(index as u32))?;
            if last.replace(code) == Some(code) {
                continue;
            }
            if count == room {
                let distinct = compact(codes, spare);
                // Otherwise the count runs on past the room, to say how much is needed.
                if distinct <= room - room.div_ceil(4) {
                    count = distinct;
                }
            }
            if let Some(slot) = codes.get_mut(count) {
                *slot = morton::split(code);
            }
            count = count.saturating_add(1);
        }
        let codes = codes.get_mut(..count).ok_or(Full { needed: Self::words(count) })?;
        let count = compact(codes, spare);
        Ok(Self { codes: codes.get(..count).unwrap_or_default(), size })
    }

    /// The cells, in Morton order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<'a> {
        let size = self.size;
        self.codes.iter().map(move |&code| {
            let place = morton::decode(morton::join(code));
            Cell { index: place.map(|place| place as i32 - HALF_RANGE), bounds: bounds_of([place; 2], size) }
        })
    }
}

/// A cell, counted from the lowest corner of the grid.
pub(crate) type Place = [u32; 3];

pub(crate) fn is_cell_size(metres: f32) -> bool {
    (SMALLEST_CELL..=MAX_COORDINATE).contains(&metres)
}

#[inline(always)]
pub(crate) fn place_of(in_cells: Vec3) -> Option<Place> {
    let is_in_range = |x: f32| x.abs() < HALF_RANGE as f32;
    (is_in_range(in_cells.x) && is_in_range(in_cells.y) && is_in_range(in_cells.z)).then(|| place_near(in_cells))
}

/// Cells from the origin within which every point has a place, whatever the rounding.
pub(crate) const NEAR_CELLS: f32 = 0.5 * HALF_RANGE as f32;

/// [`place_of`], for a point that is known to have one.
#[inline(always)]
pub(crate) fn place_near(Vec3 { x, y, z }: Vec3) -> Place {
    let place = |x: f32| (micromath::F32(x).floor().0 as i32).wrapping_add(HALF_RANGE) as u32;
    [place(x), place(y), place(z)]
}

/// A box that holds every point that was put in the cells from the lowest to the highest.
pub(crate) fn bounds_of(places: [Place; 2], size: f32) -> Aabb {
    let [low, high] = places.map(|place| Vec3::from(place.map(|place| (place as i32 - HALF_RANGE) as f32)));
    let slop = |corner: Vec3| (corner.abs() + Vec3::splat(1.0)) * (size * FACE_ROUNDING);
    Aabb { min: low * size - slop(low), max: (high + Vec3::splat(1.0)) * size + slop(high) }
}

/// Sorts the codes, moves one of each to the front, and counts those.
fn compact(codes: &mut [[u32; 2]], spare: &mut [[u32; 2]]) -> usize {
    morton::sort(codes, spare, |&code| morton::join(code));
    let codes = core::cell::Cell::from_mut(codes).as_slice_of_cells();
    let mut last = None;
    let distinct = codes.iter().map(core::cell::Cell::get).filter(|&code| last.replace(code) != Some(code));
    distinct.zip(codes).fold(0, |count, (code, slot)| {
        slot.set(code);
        count + 1
    })
}
