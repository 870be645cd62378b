//! A scene's `[servo_model]`, as `standoff identify` writes it. See `docs/servos.md`.

use std::ops::RangeInclusive;

use anyhow::Result;
use glam::DVec3;

use super::value::{Name, Value};
use crate::bake::blueprint::Response;
use crate::bake::vector;

pub const KEY: &str = "servo_model";

pub const LONGEST_DELAY: f64 = 2.0;
pub const PERIODS: RangeInclusive<f64> = 1e-4..=2.0;
pub const FREQUENCIES: RangeInclusive<f64> = 0.1..=1e4;
pub const SATURATIONS: RangeInclusive<f64> = 1e-3..=1e3;
/// The largest gain, compliance or moment that a model holds.
pub const LARGEST: f64 = 5e3;
/// The widest error at rest, in radians or metres. More is a value in degrees or millimetres.
pub const WIDEST_ERROR: f64 = 1.0;

pub struct Entry {
    /// The table's own name and place.
    pub name: Name,
    pub response: Response,
    pub joints: Vec<JointEntry>,
    /// By link, in its frame.
    pub moments: Vec<(Name, DVec3)>,
}

pub struct JointEntry {
    pub name: Name,
    pub error: f64,
    pub gains: Vec<(Name, f64)>,
    pub compliance: f64,
}

pub(super) fn read(value: Value) -> Result<Entry> {
    let table =
        value.table(&["delay", "frequency", "damping", "period", "fade", "saturation", "down", "joints", "moments"])?;
    let number = |key, range, unit| anyhow::Ok(table.required(key)?.number(range, unit)? as f32);
    let response = Response {
        delay: number("delay", 0.0..=LONGEST_DELAY, "seconds")?,
        frequency: number("frequency", FREQUENCIES, "radians a second")?,
        damping: number("damping", 0.01..=100.0, "units of critical damping")?,
        period: number("period", PERIODS, "seconds")?,
        fade: number("fade", 1e-3..=10.0, "seconds")?,
        saturation: number("saturation", SATURATIONS, "radians or metres a second")?,
        down: vector(table.optional("down", direction)?.unwrap_or(DVec3::NEG_Z)),
    };
    let moment = |(name, value): (Name, Value)| {
        Ok((name, value.numbers("[X, Y, Z]", -LARGEST..=LARGEST, "kilogram metres")?.into()))
    };
    Ok(Entry {
        name: Name { text: KEY.to_owned(), offset: value.offset() },
        response,
        joints: table.required("joints")?.entries()?.map(|(name, value)| joint(name, value)).collect::<Result<_>>()?,
        moments: table.required("moments")?.entries()?.map(moment).collect::<Result<_>>()?,
    })
}

fn direction(value: Value) -> Result<DVec3> {
    let wanted = "the direction of gravity, such as [0, 0, -1]";
    DVec3::from(value.numbers(wanted, -LARGEST..=LARGEST, "any unit")?)
        .try_normalize()
        .ok_or_else(|| value.must_be(wanted))
}

fn joint(name: Name, value: Value) -> Result<JointEntry> {
    let table = value.table(&["error", "gains", "compliance"])?;
    let gain = |(name, value): (Name, Value)| Ok((name, value.number(0.0..=LARGEST, "seconds")?));
    Ok(JointEntry {
        name,
        error: table.required("error")?.number(0.0..=WIDEST_ERROR, "radians or metres")?,
        gains: table.required("gains")?.entries()?.map(gain).collect::<Result<_>>()?,
        compliance: table.required("compliance")?.number(0.0..=LARGEST, "radians a kilogram metre")?,
    })
}
