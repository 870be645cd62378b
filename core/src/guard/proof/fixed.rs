//! Fixed-point lengths, in which drawing a gap down is exact. In `f32`, taking 1e-8 from 0.3 changes nothing.

use super::*;

/// Grains to a metre or a radian. A grain is just under a micrometre.
const GRAINS: f32 = 1_048_576.0;
/// A lever's unit is 2^-12 m, and so a motion bound's is 2^-32 m.
const LEVER_BITS: u32 = 12;

/// A lower bound on a gap, in grains. The ends of the range stand for "unknown" and "nothing there".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Gap(i32);

impl Gap {
    pub const UNKNOWN: Self = Self(i32::MIN);
    pub const NONE: Self = Self(i32::MAX);

    /// Rounds down. NaN is unknown.
    pub fn below(metres: f32) -> Self {
        if metres.is_nan() { Self::UNKNOWN } else { Self(((metres * GRAINS) as i32).saturating_sub(1)) }
    }

    /// Rounds up.
    pub fn above(metres: f32) -> Self {
        Self(((metres * GRAINS) as i32).saturating_add(1))
    }

    /// Exact up to 16 m; beyond, the rounding is far inside the error that every gap has already lost.
    pub fn metres(self) -> f32 {
        match self {
            Self::NONE => f32::INFINITY,
            Self::UNKNOWN => f32::NEG_INFINITY,
            _ => self.0 as f32 * (1.0 / GRAINS),
        }
    }

    pub fn less(self, drawn: Self) -> Self {
        Self(self.0.saturating_sub(drawn.0))
    }
}

/// How far a joint's motion can carry a point, in 2^-12 m for each radian or metre. Rounded up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Lever(u32);

impl Lever {
    pub fn above(metres: f32) -> Self {
        Self(((metres * (1 << LEVER_BITS) as f32) as u32).saturating_add(1))
    }

    pub fn metres(self) -> f32 {
        self.0 as f32 * (1.0 / (1 << LEVER_BITS) as f32)
    }
}

/// A joint's motion in grains. Rounded up, by more than the subtraction that gave it can have lost.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Travel(u32);

impl Travel {
    pub fn above(motion: f32) -> Self {
        Self(if motion > 0.0 { ((motion * (GRAINS + 1.0)) as u32).saturating_add(1) } else { 0 })
    }

    pub fn amount(self) -> f32 {
        self.0 as f32 * (1.0 / GRAINS)
    }
}

/// A running total of how far gaps can have closed, or a difference of two. It wraps after 2^32 m, and only
/// differences are compared.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct MotionBound(i64);

impl MotionBound {
    /// Farther than any gap, and than any total grows before it is looked at again.
    pub const FAR: Self = Self(1 << 61);

    pub fn of(gap: Gap) -> Self {
        if gap == Gap::NONE { Self::FAR } else { Self(i64::from(gap.0) << LEVER_BITS) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    pub fn plus_sweep(self, lever: Lever, travel: Travel) -> Self {
        Self(self.0.wrapping_add((u64::from(lever.0) * u64::from(travel.0)) as i64))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    pub fn is_before(self, other: Self) -> bool {
        self.minus(other).0 < 0
    }

    pub fn earlier(self, other: Self) -> Self {
        if self.is_before(other) { self } else { other }
    }

    /// A difference as a gap, rounded down.
    #[inline(never)]
    pub fn gap_below(self) -> Gap {
        let grains = self.0 >> LEVER_BITS;
        Gap(i32::try_from(grains).unwrap_or(if grains < 0 { i32::MIN } else { i32::MAX }))
    }

    /// A difference as a gap, rounded up.
    pub fn gap_above(self) -> Gap {
        self.plus(Self((1 << LEVER_BITS) - 1)).gap_below()
    }
}
