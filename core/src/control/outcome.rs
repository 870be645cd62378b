//! What the control loop reports.

use core::fmt;

use crate::guard::{Cause, StartError, Status};

/// What one tick did. `E` is the error of the [`Servos`](super::Servos).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Tick<E> {
    /// Whether the output is the command, has moved short of it, or has not moved.
    pub status: Status,
    /// A proven lower bound on the least gap at the output, in metres. Minus infinity before the loop has started.
    pub clearance: f32,
    /// What kept the output from the command.
    pub blocked_by: Option<Cause>,
    /// Whether the stop input was high.
    pub stopped: bool,
    /// Why the fault output is high.
    pub fault: Option<Fault<E>>,
}

/// Why the loop holds the arm and raises the fault output. A `usize` is a joint's place in the model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Fault<E> {
    /// The positions could not be read.
    Read(E),
    /// The goals could not be written. The arm is held until a write succeeds.
    Write(E),
    /// The reading was older than the tick's period.
    Stale,
    /// The stop input could not be read, or the fault output could not be set.
    Pin,
    /// The joint is outside its calibration's goals, and no allowed goal is proven.
    OutOfRange(usize),
    /// The guard cannot start at the measured pose.
    Start(StartError),
    /// The guard named a fault, such as a bad command or a tracking error.
    Guard(Cause),
}

impl<E> Fault<E> {
    /// The same without the servos' error, which can be neither compared nor logged.
    pub(super) fn kind(&self) -> Fault<()> {
        match *self {
            Self::Read(_) => Fault::Read(()),
            Self::Write(_) => Fault::Write(()),
            Self::Stale => Fault::Stale,
            Self::Pin => Fault::Pin,
            Self::OutOfRange(joint) => Fault::OutOfRange(joint),
            Self::Start(error) => Fault::Start(error),
            Self::Guard(cause) => Fault::Guard(cause),
        }
    }
}

/// Why a control loop cannot be made. A `usize` is a joint's place in the model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SetupError {
    /// The number of calibrations is not the model's number of joints.
    JointCount,
    /// The calibration is not finite, has no scale, or has no goal within the joint's limits; or the joint wraps, and
    /// the goals do not span its whole range.
    Calibration(usize),
    /// The joint's `resolution` in the model is less than rounding to a count can move it, a little over half a count.
    Resolution(usize),
    /// The guard cannot be made.
    Guard(StartError),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::JointCount => f.write_str("give one calibration for each joint of the model"),
            Self::Calibration(joint) => write!(f, "joint {joint}: its calibration lacks goals within its limits"),
            Self::Resolution(joint) => {
                write!(f, "joint {joint}: its resolution is too fine for its servo; bake it with at least one count")
            }
            Self::Guard(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SetupError {}
