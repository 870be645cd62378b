//! Why the bridge keeps a packet from the servos, in words that the PC can read.

use core::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Refusal {
    /// The maker's protocol does not say what a servo does with it.
    Undefined,
    /// It changes a servo's setup while torque is on.
    Armed,
    /// It drives the servo with this ID, which is not in the calibration.
    UnknownServo(u8),
    /// The registers of the servo with this ID differ from the calibration.
    NotAsCalibrated(u8),
    /// The servo with this ID does not answer.
    Silent(u8),
    /// The servo with this ID rests where no goal may be.
    OutOfRange(u8),
    /// The control loop cannot start for another reason.
    CannotStart,
    /// The watchdog has restarted the bridge, and the PC has not switched torque off since.
    Restarted,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Undefined => out.write_str("the servos' protocol does not define what a packet would do"),
            Self::Armed => out.write_str("a servo's setup may not change while torque is on; switch it off first"),
            Self::UnknownServo(id) => {
                write!(out, "servo {id} is not in the calibration that the bridge was built with")
            }
            Self::NotAsCalibrated(id) => {
                write!(out, "servo {id} differs from the calibration that the bridge was built with; build it again")
            }
            Self::Silent(id) => write!(out, "servo {id} does not answer; check its cable and its supply"),
            Self::OutOfRange(id) => {
                write!(out, "servo {id} is outside its calibrated range or at its encoder's wrap; move it by hand")
            }
            Self::CannotStart => out.write_str("the guard cannot start: a reading or a goal was lost, or is not valid"),
            Self::Restarted => out.write_str("the watchdog has restarted the bridge; switch torque off, and on again"),
        }
    }
}
