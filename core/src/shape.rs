//! The one rigid shape: a convex core, grown by a radius.

use bytemuck::{Pod, Zeroable};

use crate::budget::Budget;
use crate::cost;
use crate::math::{Pose, Vec3, max, sqrt};

/// A box, a sphere, a capsule or a baked hull, centred on its own origin. Lengths are metres.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Convex<'a> {
    /// Half the sizes of a box that holds the core. Without a hull, that box is the core.
    pub(crate) half: Vec3,
    pub(crate) radius: f32,
    pub(crate) hull: Option<Hull<'a>>,
}

/// A convex polytope on an integer grid, read in place from a model.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull<'a> {
    pub(crate) step: f32,
    pub(crate) corners: &'a [Corner],
    pub(crate) neighbours: &'a [u8],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Corner {
    pub(crate) x: i16,
    pub(crate) y: i16,
    pub(crate) z: i16,
    /// Where its list starts in `neighbours`: a count, then that many corners.
    pub(crate) list: u16,
}

#[cfg(feature = "defmt")]
impl defmt::Format for Hull<'_> {
    fn format(&self, formatter: defmt::Formatter) {
        defmt::write!(formatter, "hull of {} corners", self.corners.len());
    }
}

/// A unit direction times this, cut to integers, has a product with any corner that fits in an `i32`.
const DIRECTION_SCALE: f32 = 32_768.0;

impl Convex<'static> {
    /// A box with these full sizes.
    pub fn cuboid(size: Vec3) -> Self {
        Self { half: size * 0.5, radius: 0.0, hull: None }
    }

    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self { half: Vec3::ZERO, radius, hull: None }
    }

    /// All points within `radius` of a segment of this `length` along z.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self { half: Vec3::Z * (0.5 * length), radius, hull: None }
    }
}

impl Convex<'_> {
    /// Whether every size is a number from zero to `most`.
    pub(crate) fn is_within(&self, most: f32) -> bool {
        [self.half.x, self.half.y, self.half.z, self.radius].iter().all(|size| (0.0..=most).contains(size))
    }

    /// How far the core's farthest corner is from its origin. At most 255 corners.
    pub(crate) fn reach(&self) -> f32 {
        let corners = 0..self.hull.map_or(1, |hull| hull.corners.len() as u8);
        sqrt(corners.fold(0.0, |most, index| max(most, self.corner(index).length_squared())))
    }

    /// The most that a climb's result falls short of the true extreme: the direction is cut by under 2^-15 on each
    /// axis, and two corners differ by at most twice `half`.
    pub(crate) fn climb_error(&self) -> f32 {
        if self.hull.is_some() { (self.half.x + self.half.y + self.half.z) * (2.0 / DIRECTION_SCALE) } else { 0.0 }
    }

    pub(crate) fn has_corner(&self, index: u8) -> bool {
        self.hull.is_none_or(|hull| usize::from(index) < hull.corners.len())
    }

    /// A corner of the core. A box's corners are numbered by their three signs. An unknown number gives the origin,
    /// which only a search may see: [`Self::farthest`] never returns one.
    #[inline(always)]
    pub(crate) fn corner(&self, index: u8) -> Vec3 {
        match &self.hull {
            Some(hull) => hull.corners.get(usize::from(index)).map_or(Vec3::ZERO, |corner| {
                Vec3::new(f32::from(corner.x), f32::from(corner.y), f32::from(corner.z)) * hull.step
            }),
            None => {
                let side = |bit: u8, half: f32| if index & bit == 0 { half } else { -half };
                Vec3::new(side(1, self.half.x), side(2, self.half.y), side(4, self.half.z))
            }
        }
    }

    /// [`Self::corner`], for code that seldom runs: one copy in flash.
    #[inline(never)]
    pub(crate) fn corner_by_call(&self, index: u8) -> Vec3 {
        self.corner(index)
    }

    /// The corner farthest along a unit `direction`, searching from the corner `from`.
    #[inline(always)]
    pub(crate) fn farthest(&self, direction: Vec3, from: u8, budget: &mut Budget) -> u8 {
        match &self.hull {
            Some(hull) => hull.climb(direction, from, budget),
            None => {
                // An axis of no length has no sign, so that the end of a capsule has one number.
                let sign = |along: f32, half: f32| ((along.to_bits() & half.to_bits().wrapping_neg()) >> 31) as u8;
                sign(direction.x, self.half.x)
                    | sign(direction.y, self.half.y) << 1
                    | sign(direction.z, self.half.z) << 2
            }
        }
    }
}

impl Hull<'_> {
    /// Heights are exact integers and the edges are those of the exact hull, so a corner with no higher neighbour is
    /// the highest of all. Each step rises, so there are fewer steps than corners.
    #[inline(always)]
    fn climb(&self, direction: Vec3, from: u8, budget: &mut Budget) -> u8 {
        let [x, y, z] = <[f32; 3]>::from(direction * DIRECTION_SCALE).map(|component| component as i32);
        let height = |corner: &Corner| {
            let term = |coordinate: i16, factor: i32| i32::from(coordinate).wrapping_mul(factor);
            term(corner.x, x).wrapping_add(term(corner.y, y)).wrapping_add(term(corner.z, z))
        };
        let mut at = if usize::from(from) < self.corners.len() { from } else { 0 };
        let mut best = self.corners.get(usize::from(at)).map_or(0, height);
        loop {
            let (start, Some(around)) = (at, self.around(at)) else { return at };
            budget.spend(cost::CLIMB_STEP + cost::NEIGHBOUR * around.len());
            for &next in around {
                if let Some(higher) = self.corners.get(usize::from(next)).map(height).filter(|&height| height > best) {
                    (at, best) = (next, higher);
                }
            }
            if at == start {
                return at;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn around(&self, index: u8) -> Option<&[u8]> {
        let start = self.corners.get(usize::from(index))?.list;
        let (&count, rest) = self.neighbours.get(usize::from(start)..)?.split_first()?;
        rest.get(..usize::from(count))
    }
}

/// A shape somewhere in space.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) shape: Convex<'a>,
    pub(crate) pose: &'a Pose,
    /// The most that any height of the core along a unit direction is off, by rounding and by climbing.
    pub(crate) error: f32,
}

impl Placed<'_> {
    #[inline(always)]
    pub(crate) fn corner(&self, index: u8) -> Vec3 {
        self.pose.apply(self.shape.corner(index))
    }

    /// The unit direction from one corner to another.
    #[inline(never)]
    pub(crate) fn edge(&self, [from, to]: [u8; 2]) -> Option<Vec3> {
        self.pose.rotation.apply(self.shape.corner_by_call(to) - self.shape.corner_by_call(from)).normalized_by_call()
    }

    /// The core's farthest point along a unit `direction`. `corner` is where the search starts, and where it ended.
    #[inline(never)]
    pub(crate) fn support(&self, direction: Vec3, corner: &mut u8, budget: &mut Budget) -> Vec3 {
        budget.spend(cost::SUPPORT);
        *corner = self.shape.farthest(self.pose.rotation.undo(direction), *corner, budget);
        self.corner(*corner)
    }

    /// What a gap between cores loses to this shape's radius and errors.
    #[inline(always)]
    pub(crate) fn padding(&self) -> f32 {
        self.shape.radius + self.error
    }
}
