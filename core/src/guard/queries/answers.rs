//! What the plain queries answer.

use core::fmt;

use crate::math::WRONG_FLOAT_MODE;
use crate::model::PartId;

/// A pose has the wrong length, or holds a NaN or a value over 7 rad or m outside a joint's limits. A query also
/// gives this while the floating-point mode is not [the default](crate::math::is_float_mode_default).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BadPose;

impl fmt::Display for BadPose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a pose is not a finite position for each joint, near its limits; or {WRONG_FLOAT_MODE}")
    }
}

impl core::error::Error for BadPose {}

/// The checked pair with the least gap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Nearest {
    /// A link or a held object, and what it is nearest to.
    pub parts: [PartId; 2],
    /// A proven, tight lower bound on the gap between their covers, in metres. Negative where they overlap.
    pub gap: f32,
}

/// Whether a pose keeps every margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Verdict {
    /// It is proven to.
    Clear,
    /// The covers of these two, and perhaps others, are inside their margin.
    TooClose(PartId, PartId),
}

/// Whether a straight line in joint space keeps every margin. Poses before `fraction` of the way are proven to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Segment {
    /// All of it is proven to.
    Clear,
    /// Two covers come within 0.02 mm of their margin.
    Blocked {
        /// From 0 to 1.
        fraction: f32,
        /// A link or a held object, and what it meets.
        parts: [PartId; 2],
    },
    /// The line runs so far just outside a margin that the steps ran out. Ask again from here.
    Undecided {
        /// From 0 to 1.
        fraction: f32,
    },
}

/// Where a trajectory is first not proven to keep every margin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Obstruction {
    /// The waypoint, counted from 0, that starts the segment. All before it is proven clear.
    pub waypoint: usize,
    /// The answer for the segment from there to the next waypoint. It is never [`Segment::Clear`].
    pub segment: Segment,
}
