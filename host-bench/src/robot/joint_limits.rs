//! Reads MoveIt's `joint_limits.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::Robot;
use crate::input::names::{self, quoted};
use crate::input::{MIB, TextFile};
use crate::scene::servo::{POSITIONS, RATES, Servo};

const LARGEST_FILE: u64 = MIB;

/// The keys of MoveIt, Pilz and ros2_control.
const KEYS: [&str; 20] = [
    "has_position_limits",
    "min_position",
    "max_position",
    "has_velocity_limits",
    "min_velocity",
    "max_velocity",
    "has_acceleration_limits",
    "min_acceleration",
    "max_acceleration",
    "has_deceleration_limits",
    "max_deceleration",
    "has_jerk_limits",
    "max_jerk",
    "has_effort_limits",
    "max_effort",
    "has_soft_limits",
    "soft_lower_limit",
    "soft_upper_limit",
    "k_position",
    "angle_wraparound",
];

type Entry = BTreeMap<String, Value>;

#[derive(Deserialize)]
struct File {
    joint_limits: BTreeMap<String, Entry>,
}

/// Tightens the robot's limits to those in the file.
pub fn apply(path: &Path, robot: &mut Robot) -> Result<()> {
    let text = TextFile::read(path, LARGEST_FILE)?.text;
    let file: File = serde_saphyr::from_str(&text)
        .map_err(|error| anyhow::anyhow!("{}", error.without_snippet()))
        .with_context(|| format!("{}: not a joint_limits.yaml as MoveIt writes it", path.display()))?;
    for (name, entry) in &file.joint_limits {
        let place = || format!("{}: joint_limits: {}", path.display(), quoted(name));
        let servo = read_entry(entry).with_context(place)?;
        // MoveIt lists mimic joints too, which move as their leader does.
        if robot.passive_joint_names().all(|passive| passive != name) {
            let joint = names::find("joint", name, robot.joint_names()).with_context(|| path.display().to_string())?;
            servo.tighten(&mut robot.joints[joint]).with_context(place)?;
        }
    }
    Ok(())
}

fn read_entry(entry: &Entry) -> Result<Servo> {
    for key in entry.keys().filter(|key| *key != "k_velocity") {
        names::find("key", key, KEYS)?;
    }
    let number = |flag, key: &str| {
        if !is_on(entry, flag, key)? {
            return Ok(None);
        }
        let value = entry.get(key).and_then(Value::as_f64);
        value.map(Some).with_context(|| format!("`{flag}` is on, so `{key}` must be a number"))
    };
    // Pilz writes a deceleration as a negative number.
    let rate = |flag, key| match number(flag, key)?.map(f64::abs) {
        Some(rate) if !RATES.contains(&rate) => bail!("`{key}` is {rate}; give a limit above 0, or turn `{flag}` off"),
        rate => Ok(rate),
    };
    let position = |key| {
        let position = number("has_position_limits", key)?;
        ensure!(position.is_none_or(|position| POSITIONS.contains(&position)), "`{key}` is out of range");
        Ok(position)
    };
    let speeding = rate("has_acceleration_limits", "max_acceleration")?;
    let slowing = rate("has_deceleration_limits", "max_deceleration")?;
    Ok(Servo {
        lower: position("min_position")?,
        upper: position("max_position")?,
        velocity: rate("has_velocity_limits", "max_velocity")?,
        acceleration: speeding.into_iter().chain(slowing).reduce(f64::min),
        jerk: rate("has_jerk_limits", "max_jerk")?,
        ..Servo::default()
    })
}

/// A limit counts if its flag is on, or if it is given without one.
fn is_on(entry: &Entry, flag: &str, key: &str) -> Result<bool> {
    match entry.get(flag) {
        Some(value) => value.as_bool().with_context(|| format!("`{flag}` must be true or false")),
        None => Ok(entry.get(key).is_some_and(|value| value.as_f64() != Some(0.0))),
    }
}
