//! Depth points, taken in over calls of bounded work while the last cloud still guards.

use super::ChangeError;
use super::blocks::{Block, Blocks};
use super::changes::check_float_mode;
use super::order::{heap_step, heap_steps};
use super::own_points::is_on_robot;
use crate::budget::Budget;
use crate::guard::proof::{BUCKET, Checked, Geometry, NO_PIECE, Refusal, Touched};
use crate::guard::search::measure_close_pairs;
use crate::guard::{Guard, cost};
use crate::hash::{NEAR_CELLS, bounds_of, is_cell_size, place_near, place_of};
use crate::math::{Pose, Vec3, min};
use crate::memory::{take, words_of};
use crate::model::MOST_LENGTH;

/// The units after which a call starts nothing more, and those that are left for measuring once the clouds have changed places.
const CALL: u32 = 36_000;
const AFTER_SWAP: u32 = 24_000;
/// After so many calls, the ticks are left to measure a cloud. One that overfills the close pairs would never be done.
const MOST_MEASURING_CALLS: u8 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Closed,
    Adding,
    /// With the steps that are done: a key for each block, the sort, and a box for each block.
    Building(usize),
    /// It is in place, and so many close pairs have been measured.
    Measuring(usize),
}

/// The next cloud, as far as it has come.
pub struct Cloud<'a> {
    stage: Stage,
    cell: f32,
    blocks: Blocks<'a>,
    keys: &'a mut [u32],
    /// The pose of the capture, and the metres from the robot within which points are dropped.
    capture: &'a mut [f32],
    dropped_within: Option<f32>,
    /// The calls that are left for the groups of the cloud that is in place; none once they are measured.
    measuring_calls: u8,
}

crate::memory::copy_by_fields! { Cloud { blocks, keys, capture; stage, cell, dropped_within, measuring_calls } }

impl<'a> Cloud<'a> {
    pub fn words(boxes: usize, joints: usize) -> usize {
        words_of::<Block>(boxes) + boxes + joints
    }

    pub fn new(boxes: usize, joints: usize, memory: &mut &'a mut [u32]) -> Option<Self> {
        let (blocks, keys, capture) = (Blocks::new(take(memory, boxes)?), take(memory, boxes)?, take(memory, joints)?);
        Some(Self { stage: Stage::Closed, cell: 0.0, blocks, keys, capture, dropped_within: None, measuring_calls: 0 })
    }

    /// Goes on with the boxes of the spare cloud. Gives how many there are, once they are whole.
    fn build(&mut self, mut step: usize, geometry: &mut Geometry, budget: &mut Budget) -> Option<Option<u16>> {
        let (count, spare) = (self.blocks.all().len(), geometry.bvh.carriers.len().checked_sub(1)?);
        let (keys, sorted) = (self.keys.get_mut(..count)?, count + heap_steps(count));
        let levels = count.checked_ilog2().unwrap_or(0) as usize;
        while step < sorted + count {
            if budget.is_spent() {
                self.stage = Stage::Building(step);
                return Some(None);
            }
            if step < count {
                budget.spend(cost::KEY);
                *keys.get_mut(step)? = self.blocks.key(step)?;
            } else if step < sorted {
                budget.spend(cost::SORT_LEVEL * (levels + 2));
                heap_step(keys, step - count, |&key| key)?;
            } else {
                budget.spend(cost::POINT_BOX);
                let (position, leaves) = (step - sorted, geometry.bvh.carriers.get_mut(spare)?);
                leaves.count = position as u16 + 1;
                let number = usize::from(*geometry.bvh.order.get(usize::from(leaves.first) + position)?);
                let bounds = bounds_of(self.blocks.by_key(*keys.get(position)?)?.cells, self.cell);
                let shape = ((bounds.max - bounds.min) * 0.5, 0.0, NO_PIECE);
                geometry.set_piece(number, shape, [&Pose::IDENTITY, &Pose::at(bounds.centre())])?;
                geometry.pieces.get_mut(number)?.is_leaf = 1;
                if (position + 1).is_multiple_of(BUCKET) || position + 1 == count {
                    budget.spend(cost::REFIT + cost::REFIT_LEVEL * levels);
                    geometry.refit(spare, position)?;
                }
            }
            step += 1;
        }
        self.stage = Stage::Building(step);
        geometry.bvh.carriers.get_mut(spare)?.count = count as u16;
        Some(Some(count as u16))
    }
}

impl Guard<'_> {
    /// Makes obstacles of depth or range points in the base's frame, in place of the last ones, in one call. See
    /// [`Self::begin_points`], which does it in several. Gives the most cells that a box spans along an axis.
    ///
    /// `scratch` is not used, and may be empty.
    ///
    /// # Errors
    /// As [`Self::begin_points`] and [`Self::add_points`].
    pub fn set_points(&mut self, mut points: &[Vec3], cell: f32, scratch: &mut [u32]) -> Result<u32, ChangeError> {
        let _ = scratch;
        self.begin_points(cell, None)?;
        // Each call takes a point, or does some of the bounded work for one.
        while !points.is_empty() {
            points = points.get(self.add_points(points)?..).unwrap_or_default();
        }
        let ample = [Budget::ample(); 2];
        // The first call builds, and the second puts in place.
        self.finish_within(ample)?.map_or_else(|| self.finish_within(ample)?.ok_or(ChangeError::BadValue), Ok)
    }

    /// Starts on a new cloud of depth or range points, and drops one that is not finished. The last cloud guards until
    /// [`Self::finish_points`] puts this one in its place, and ticks may come between any two calls. Its part is named
    /// `points`.
    ///
    /// The points go into cells that are `cell` metres wide. Neighbouring cells are merged until they fit in the model's
    /// point boxes, and every point ends up in a box. With `own`, which is the pose at the capture and a distance in
    /// metres, points within that distance of the cover of a link or a held object are dropped.
    ///
    /// # Errors
    /// [`ChangeError::BadValue`] for the cell size, the pose or the distance.
    pub fn begin_points(&mut self, cell: f32, own: Option<(&[f32], f32)>) -> Result<(), ChangeError> {
        check_float_mode()?;
        let is_good =
            |(pose, within): (&[f32], f32)| self.prover.is_pose(pose) && (0.0..=MOST_LENGTH).contains(&within);
        self.cloud.stage = Stage::Closed;
        if !(is_cell_size(cell) && cell <= MOST_LENGTH && own.is_none_or(is_good)) {
            return Err(ChangeError::BadValue);
        }
        let cloud = &mut self.cloud;
        cloud.capture.iter_mut().zip(own.map_or(&[][..], |(pose, _)| pose)).for_each(|(kept, &given)| *kept = given);
        (cloud.stage, cloud.cell, cloud.dropped_within) = (Stage::Adding, cell, own.map(|(_, within)| within));
        cloud.blocks.clear();
        Ok(())
    }

    /// Takes in points in the base's frame, as many as it has the work for. Gives how many: call again with the others.
    /// That can be none, while cells are merged.
    ///
    /// # Errors
    /// Any but [`ChangeError::FloatMode`] drops the new cloud.
    /// [`ChangeError::BadValue`] for a point that is NaN or over 262,000 cells or 1,000 m away.
    /// [`ChangeError::Full`] if the model has under 8 point boxes and they do not do. [`ChangeError::NoCloud`].
    pub fn add_points(&mut self, points: &[Vec3]) -> Result<usize, ChangeError> {
        check_float_mode()?;
        let (cloud, budget) = (&mut self.cloud, &mut Budget::new(CALL));
        if core::mem::replace(&mut cloud.stage, Stage::Closed) != Stage::Adding {
            return Err(ChangeError::NoCloud);
        }
        let (tables, frames) = self.prover.view(&self.key);
        let mut robot = cloud.dropped_within.map(|within| {
            frames.set_pose(cloud.capture.iter().copied());
            is_on_robot(tables, frames, within)
        });
        let (per_metre, mut taken) = (1.0 / cloud.cell, 0);
        let near = min(MOST_LENGTH, NEAR_CELLS * cloud.cell);
        for &point in points {
            let (in_cells, squared) = (point * per_metre, point.length_squared());
            // One test serves for nearly all points.
            let is_near = squared < near * near;
            if !(is_near || squared <= MOST_LENGTH * MOST_LENGTH && place_of(in_cells).is_some()) {
                return Err(ChangeError::BadValue);
            }
            let cell = place_near(in_cells);
            let is_dropped = match (budget.afford(cost::POINT), &mut robot) {
                (Some(()), None) => false,
                (Some(()), Some(is_on_robot)) if cloud.blocks.settle(budget) => is_on_robot(point, budget),
                _ => break,
            };
            if !(is_dropped || cloud.blocks.add(cell, budget).ok_or(ChangeError::Full)?) {
                break;
            }
            taken += 1;
        }
        cloud.stage = Stage::Adding;
        Ok(taken)
    }

    /// Goes on with making the new cloud's boxes, putting them in place of the last ones, and measuring them. Call it
    /// until it gives the most cells that a box spans along an axis. Ticks that come among the last calls help with the
    /// measuring, within their budget.
    ///
    /// # Errors
    /// [`ChangeError::NoCloud`].
    pub fn finish_points(&mut self) -> Result<Option<u32>, ChangeError> {
        self.finish_within([CALL, AFTER_SWAP].map(Budget::new))
    }

    #[inline(never)]
    fn finish_within(&mut self, [mut budget, after_swap]: [Budget; 2]) -> Result<Option<u32>, ChangeError> {
        check_float_mode()?;
        let (cloud, units) = (&mut self.cloud, budget.left());
        let step = match cloud.stage {
            Stage::Closed => return Err(ChangeError::NoCloud),
            Stage::Adding if !cloud.blocks.settle(&mut budget) => return Ok(None),
            Stage::Adding => Some(0),
            Stage::Building(step) => Some(step),
            Stage::Measuring(_) => None,
        };
        if let Some(step) = step {
            let built = cloud.build(step, self.prover.stage(&self.key).1, &mut budget).ok_or(ChangeError::BadValue)?;
            let Some(count) = built.filter(|_| budget.left() == units) else { return Ok(None) };
            self.swap_clouds(count).ok_or(ChangeError::BadValue)?;
            (self.cloud.stage, self.cloud.measuring_calls) = (Stage::Measuring(0), MOST_MEASURING_CALLS);
            (self.tight_clearance, budget) = (None, after_swap);
        }
        let measured = self.measure_cloud(&mut budget).and_then(|()| match &mut self.cloud.stage {
            Stage::Measuring(next) => measure_close_pairs(&mut self.prover, next, &mut budget),
            _ => Err(Refusal::Fault),
        });
        if measured == Err(Refusal::Budget) {
            return Ok(None);
        }
        self.cloud.stage = Stage::Closed;
        measured.map(|()| Some(1 << (self.cloud.blocks.merges % 32))).or(Err(ChangeError::BadValue))
    }

    /// Goes on with the groups of the cloud that is in place, if any are left to measure.
    pub(in crate::guard) fn measure_cloud(&mut self, budget: &mut Budget) -> Checked<()> {
        let Some(left) = self.cloud.measuring_calls.checked_sub(1) else { return Ok(()) };
        let measured = self.search.take_in_change(&mut self.prover, budget);
        self.cloud.measuring_calls = if measured == Err(Refusal::Budget) { left } else { 0 };
        measured
    }

    fn swap_clouds(&mut self, count: u16) -> Option<()> {
        let part = self.model().points_part();
        self.prover.change(&self.key, &[Touched([part.0, Touched::ANY])], |world, geometry| {
            let spare = geometry.bvh.carriers.len().checked_sub(1)?;
            let [own, next] = geometry.bvh.carriers.get_disjoint_mut([world.cloud.into(), spare]).ok()?;
            core::mem::swap(own, next);
            let slot = world.slots.get_mut(usize::from(part.0))?;
            (slot.first_piece, slot.count) = (geometry.bvh.order.get(own.range())?.first().map_or(0, |&it| it), count);
            Some(())
        })
    }
}
