//! What a tick gives back.

use core::fmt;

use crate::math::WRONG_FLOAT_MODE;
use crate::model::PartId;

/// The result of one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Step<'a> {
    pub(super) position: &'a [f32],
    pub(super) status: Status,
    pub(super) clearance: f32,
    pub(super) cause: Option<Cause>,
    pub(super) work: u32,
    pub(super) astray: Option<usize>,
}

impl<'a> Step<'a> {
    /// What to send to the servos, in the order of [`Model::joints`](crate::model::Model::joints).
    pub fn position(&self) -> &'a [f32] {
        self.position
    }

    /// How the position relates to the command.
    pub fn status(&self) -> Status {
        self.status
    }

    /// A proven lower bound on the least gap at the position, in metres: negative where covers overlap, infinite if no
    /// pair is checked. Loose far from contact; when a pair blocks and budget is left, within 0.4 mm of the covers' gap.
    pub fn clearance(&self) -> f32 {
        self.clearance
    }

    /// The units of work that the tick took: see [`Guard::set_budget`](super::Guard::set_budget).
    pub fn work(&self) -> u32 {
        self.work
    }

    /// A joint whose reading is outside the bound of the [servo model](crate::model::Model::has_servo_model), as that of
    /// a jaw on an object is; of several, the farthest out. It is no fault: the proof has been widened for it.
    pub fn astray(&self) -> Option<usize> {
        self.astray
    }

    /// Why the position is not the command. `None` exactly when the status is [`Status::Free`].
    pub fn blocked_by(&self) -> Option<Cause> {
        self.cause
    }
}

/// How a tick's position relates to its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// It is the command, bit for bit.
    Free,
    /// It moved, but not to the command. An arm that is still braking after a fault is limited.
    Limited,
    /// It is the last position.
    Held,
}

/// What kept a tick from its command. Joints are numbered as in [`Model::joints`](crate::model::Model::joints).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// These two would have come inside their margin. The first is a link or a held object.
    Pair(PartId, PartId),
    /// The command, or the stop after it, lies past this joint's limit.
    PositionLimit(usize),
    /// The command is farther than this joint moves in the period.
    VelocityLimit(usize),
    /// This joint cannot change its speed so fast.
    AccelerationLimit(usize),
    /// The work ran out on this tick, or just before and the steps are still short. Later ticks go on from here.
    Budget,
    /// The command has the wrong length, or holds a NaN or an infinity.
    BadCommand,
    /// The period is not a positive, finite number, nor 0 on the first tick.
    BadPeriod,
    /// The measured pose has the wrong length, or holds a NaN or a value over 7 rad or m outside a joint's limits.
    BadReading,
    /// This joint's reading is farther from the outputs sent within the lag than its tracking bound, or the joint
    /// slides and is read far outside its limits.
    Tracking(usize),
    /// A stop was asked for.
    Stop,
    /// The guard found its own tables or its own proposal wrong. This is a fault in standoff, or in the memory.
    Internal,
    /// This joint cannot change its acceleration so fast.
    JerkLimit(usize),
    /// This joint is not following its servo model, and its output leads its reading by as much as it may.
    Astray(usize),
    /// The readings have put the arm where its stop is no longer proven. It follows that stop all the same.
    Unproven,
    /// The floating-point mode is not [the default](crate::math::is_float_mode_default), so no step can be proven.
    FloatMode,
}

impl Cause {
    /// Whether something is wrong: the command, the period, a reading, a servo, the FPU or the guard itself.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::BadCommand | Self::BadPeriod | Self::BadReading | Self::Tracking(_) | Self::Internal)
            || self == Self::FloatMode
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pair(a, b) => write!(f, "parts {} and {}", a.0, b.0),
            Self::PositionLimit(joint) => write!(f, "the position limit of joint {joint}"),
            Self::VelocityLimit(joint) => write!(f, "the velocity limit of joint {joint}"),
            Self::AccelerationLimit(joint) => write!(f, "the acceleration limit of joint {joint}"),
            Self::JerkLimit(joint) => write!(f, "the jerk limit of joint {joint}"),
            Self::Astray(joint) => write!(f, "joint {joint} is not following its output"),
            Self::Unproven => f.write_str("the readings have left the stop unproven"),
            Self::FloatMode => f.write_str(WRONG_FLOAT_MODE),
            Self::Budget => f.write_str("the budget is spent"),
            Self::BadCommand => f.write_str("the command is not a finite pose"),
            Self::BadPeriod => f.write_str("the period is not positive and finite"),
            Self::BadReading => f.write_str("the reading is not a possible pose"),
            Self::Tracking(joint) => write!(f, "the tracking error of joint {joint}"),
            Self::Stop => f.write_str("a stop was asked for"),
            Self::Internal => f.write_str("an internal fault of the guard"),
        }
    }
}
