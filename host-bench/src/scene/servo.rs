//! What a scene says about the joints: limits, and how well the servos follow.

use anyhow::{Result, ensure};

use super::value::{Table, Value};
use crate::robot::Joint;

/// Rates, in radians or metres a second, squared or cubed. Below the range a step rounds to nothing in f32.
pub const RATES: std::ops::RangeInclusive<f64> = 1e-6..=1e9;

/// Positions, in radians or metres.
pub const POSITIONS: std::ops::RangeInclusive<f64> = -1e3..=1e3;

/// The longest lag, in seconds. More is a value in milliseconds.
const LONGEST_LAG: f64 = 2.0;

/// Radians. A reading of a joint that wraps must stay within half a turn of its output. So neither its tracking bound nor
/// its motion within the lag is over this.
pub const WRAPPING_LEAD: f64 = 1.0;

const UNIT: &str = "radians or metres";
const SHARED_KEYS: [&str; 5] = ["velocity", "acceleration", "jerk", "resolution", "tracking"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Servo {
    pub lower: Option<f64>,
    pub upper: Option<f64>,
    pub velocity: Option<f64>,
    pub acceleration: Option<f64>,
    pub jerk: Option<f64>,
    pub resolution: Option<f64>,
    pub tracking: Option<f64>,
    pub wraps: bool,
}

impl Servo {
    /// `[servos]`: the lag, and the defaults of every joint.
    pub(super) fn read_defaults(value: Value) -> Result<(f64, Self)> {
        let table = value.table(&[&["lag"][..], &SHARED_KEYS].concat())?;
        let lag = table.optional("lag", |lag| lag.number(0.0..=LONGEST_LAG, "seconds"))?;
        Ok((lag.unwrap_or(0.0), Self::read(table)?))
    }

    /// `[joint.NAME]`.
    pub(super) fn read_joint(value: Value) -> Result<Self> {
        Self::read(value.table(&[&["lower", "upper", "wraps"][..], &SHARED_KEYS].concat())?)
    }

    fn read(table: Table) -> Result<Self> {
        let number = |key, range, unit| table.optional(key, |value| value.number(range, unit));
        Ok(Self {
            lower: number("lower", POSITIONS, UNIT)?,
            upper: number("upper", POSITIONS, UNIT)?,
            velocity: number("velocity", RATES, "radians or metres a second")?,
            acceleration: number("acceleration", RATES, "radians or metres a second squared")?,
            jerk: number("jerk", RATES, "radians or metres a second cubed")?,
            resolution: number("resolution", 0.0..=0.5, UNIT)?,
            tracking: number("tracking", 0.0..=10.0, UNIT)?,
            wraps: table.optional("wraps", Value::flag)?.unwrap_or(false),
        })
    }

    /// These settings, with `defaults` for those that they leave out.
    pub fn or(self, defaults: Self) -> Self {
        Self {
            velocity: self.velocity.or(defaults.velocity),
            acceleration: self.acceleration.or(defaults.acceleration),
            jerk: self.jerk.or(defaults.jerk),
            resolution: self.resolution.or(defaults.resolution),
            tracking: self.tracking.or(defaults.tracking),
            ..self
        }
    }

    /// Keeps the tighter of each limit. A range of no width, which is how a URDF leaves one out, is replaced.
    pub fn tighten(&self, joint: &mut Joint) -> Result<()> {
        let (lower, upper) = if joint.lower == joint.upper && self.lower.is_some() && self.upper.is_some() {
            (f64::NEG_INFINITY, f64::INFINITY)
        } else {
            (joint.lower, joint.upper)
        };
        joint.lower = lower.max(self.lower.unwrap_or(lower));
        joint.upper = upper.min(self.upper.unwrap_or(upper));
        ensure!(joint.lower <= joint.upper, "these limits leave nothing of its range, {lower} to {upper}");
        ensure!(joint.lower.is_finite() == joint.upper.is_finite(), "a continuous joint needs both limits or neither");
        joint.wraps = self.wraps;
        ensure!(
            !joint.wraps || !joint.slides && joint.lower.is_infinite(),
            "`wraps` is for a continuous joint, which turns without limits"
        );
        joint.velocity = joint.velocity.min(self.velocity.unwrap_or(f64::INFINITY));
        joint.acceleration = joint.acceleration.min(self.acceleration.unwrap_or(f64::INFINITY));
        joint.jerk = joint.jerk.min(self.jerk.unwrap_or(f64::INFINITY));
        joint.resolution = self.resolution.unwrap_or(joint.resolution);
        joint.tracking = self.tracking.unwrap_or(joint.tracking);
        if joint.wraps {
            joint.tracking = joint.tracking.min(WRAPPING_LEAD);
        }
        Ok(())
    }
}
