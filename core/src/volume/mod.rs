//! Bounding volumes. Each encloses what it was made from despite rounding, and each test errs towards "they meet",
//! also on NaN. Coordinates are in metres, and must stay under 1e15.

mod aabb;
mod moving_box;
mod obb;
mod sphere;

pub use aabb::Aabb;
use bytemuck::Pod;
pub use moving_box::MovingBox;
pub use obb::Obb;
pub(crate) use sealed::Sealed;
pub use sphere::Sphere;

use crate::math::{Pose, ROUNDOFF, Vec3};

/// Covers the rounding of a short computation, as a share of the sum of the sizes that went into it. The longest,
/// placing an oriented box, has under 32 roundings with its axes' departure from square.
const SLOP: f32 = 64.0 * ROUNDOFF;
/// Covers underflow in a squared length, in metres.
const SHORTEST: f32 = 1e-18;

/// The sum of the coordinates' sizes, which is at least the length.
#[inline(always)]
fn size(v: Vec3) -> f32 {
    v.x.abs() + v.y.abs() + v.z.abs()
}

/// A triangle with a radius, whose corners move in straight lines. With corners repeated it is a capsule or a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Primitive {
    /// The corners at time 0.
    pub start: [Vec3; 3],
    /// The corners at time 1.
    pub end: [Vec3; 3],
    /// How far it reaches beyond the triangle, in metres.
    pub radius: f32,
}

impl Primitive {
    /// A triangle that stands still.
    pub fn triangle(corners: [Vec3; 3]) -> Self {
        Self { start: corners, end: corners, radius: 0.0 }
    }

    /// A sphere that stands still.
    pub fn ball(centre: Vec3, radius: f32) -> Self {
        Self { start: [centre; 3], end: [centre; 3], radius }
    }

    #[inline(always)]
    fn points(&self) -> [Vec3; 6] {
        let ([a, b, c], [d, e, f]) = (self.start, self.end);
        [a, b, c, d, e, f]
    }
}

/// A kind of bounding volume. Every method but [`around`](Self::around) does a fixed amount of work.
pub trait Volume: Pod + sealed::Sealed {
    /// Whether merging two volumes is as tight as fitting one around their contents.
    const MERGES_TIGHTLY: bool;

    /// A volume around the primitives over their whole motion, in at most five passes over them. Its
    /// [`bounds`](Self::bounds) are not finite if there are none, or if a number is not.
    fn around(primitives: impl Iterator<Item = Primitive> + Clone) -> Self;

    /// A volume around both.
    fn merged(&self, other: &Self) -> Self;

    /// A volume around this one, taken out of the frame that has this pose.
    fn placed(&self, pose: &Pose) -> Self;

    /// A box around the volume.
    fn bounds(&self) -> Aabb;

    /// False only if the two share no point.
    fn overlaps(&self, other: &Self) -> bool;

    /// A lower bound on the distance from a point to the volume.
    fn distance(&self, point: Vec3) -> f32;

    /// A lower bound on the least `t >= 0` at which `origin + t direction` is in the volume; infinite only if there
    /// is none.
    fn entry(&self, origin: Vec3, direction: Vec3) -> f32;

    /// A volume around one primitive.
    #[inline(always)]
    fn of(primitive: Primitive) -> Self {
        Self::around(core::iter::once(primitive))
    }
}

mod sealed {
    use super::{Aabb, MovingBox, Obb, Sphere, Vec3, Volume};

    pub trait Sealed {
        /// Whether its [`path`](Self::path) may differ between the two times.
        const MOVES: bool = false;

        /// A box around it at time 0 and at time 1.
        #[inline(always)]
        fn path(&self) -> MovingBox
        where
            Self: Volume,
        {
            let bounds = self.bounds();
            MovingBox { start: bounds, end: bounds }
        }

        /// Whether every number is finite and no size is negative. Merging any other volume can lose its neighbours.
        fn is_sound(&self) -> bool;
    }

    #[inline(always)]
    fn are_sizes(sizes: Vec3) -> bool {
        let is_size = |size: f32| (0.0..=f32::MAX).contains(&size);
        is_size(sizes.x) & is_size(sizes.y) & is_size(sizes.z)
    }

    impl Sealed for Aabb {
        #[inline(always)]
        fn is_sound(&self) -> bool {
            are_sizes(self.max - self.min)
        }
    }

    impl Sealed for MovingBox {
        const MOVES: bool = true;

        #[inline(always)]
        fn path(&self) -> MovingBox {
            *self
        }

        #[inline(always)]
        fn is_sound(&self) -> bool {
            self.start.is_sound() & self.end.is_sound()
        }
    }

    impl Sealed for Obb {
        fn is_sound(&self) -> bool {
            are_sizes(self.half) && self.bounds().is_finite()
        }
    }

    impl Sealed for Sphere {
        fn is_sound(&self) -> bool {
            self.radius >= 0.0 && self.bounds().is_finite()
        }
    }
}
