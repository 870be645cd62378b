//! Reads MoveIt's `joint_limits.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::Tagged;

use super::Robot;
use super::limits::on_leader;
use crate::input::names::{self, quoted};
use crate::input::{MIB, TextFile};
use crate::scene::servo::{POSITIONS, RATES, Servo};

const LARGEST_FILE: u64 = MIB;

/// The keys of MoveIt, Pilz and ros2_control.
const KEYS: [&str; 21] = [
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
    "k_velocity",
    "angle_wraparound",
];

/// The library has already turned a value in `!degrees` into radians.
type Entry = BTreeMap<String, Tagged<Value>>;

#[derive(Deserialize)]
struct File {
    joint_limits: BTreeMap<String, Entry>,
}

/// Tightens the robot's limits to those in the file.
pub fn apply(path: &Path, robot: &mut Robot) -> Result<()> {
    let text = TextFile::read(path, LARGEST_FILE)?.text;
    let outermost: BTreeMap<String, serde::de::IgnoredAny> = parse(path, &text)?;
    if let Some(link) = robot.links.iter().skip(1).find(|link| outermost.contains_key(&link.joint_name)) {
        bail!("{}: {} is not under `joint_limits`; indent it", path.display(), quoted(&link.joint_name));
    }
    for (name, entry) in &parse::<File>(path, &text)?.joint_limits {
        let place = || format!("{}: joint_limits: {}", path.display(), quoted(name));
        let Some(link) = robot.links.iter().skip(1).find(|link| link.joint_name == *name) else {
            bail!("{}: {}", path.display(), names::unknown("joint", name, robot.joint_names()));
        };
        check_entry(entry, link.motion.is_some_and(|motion| motion.slides)).with_context(place)?;
        let servo = read_entry(entry).with_context(place)?;
        if let Some(motion) = link.motion {
            on_leader(servo, motion).tighten(&mut robot.joints[motion.joint]).with_context(place)?;
        }
    }
    Ok(())
}

fn parse<T: serde::de::DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    let options = serde_saphyr::options! { angle_conversions: true, reject_unsupported_tags: true };
    serde_saphyr::from_str_with_options(text, options)
        .map_err(|error| anyhow::anyhow!("{}", error.without_snippet()))
        .with_context(|| format!("{}: not a joint_limits.yaml as MoveIt writes it", path.display()))
}

fn check_entry(entry: &Entry, slides: bool) -> Result<()> {
    for (key, Tagged(_, tag)) in entry {
        names::find("key", key, KEYS)?;
        if let Some(tag) = tag.as_deref().filter(|tag| tag.starts_with('!')) {
            names::find("tag", tag, ["!degrees", "!radians"]).with_context(|| format!("`{key}`"))?;
            ensure!(!slides, "`{key}` is in `{tag}`, but the joint slides; give it in metres");
        }
    }
    Ok(())
}

fn read_entry(entry: &Entry) -> Result<Servo> {
    let positions = |flag, keys| {
        let ends = limits(entry, flag, keys)?;
        for (key, end) in keys.into_iter().zip(ends) {
            ensure!(end.is_none_or(|end| POSITIONS.contains(&end)), "`{key}` is out of range");
        }
        Ok(ends)
    };
    let [lower, upper] = positions("has_position_limits", ["min_position", "max_position"])?;
    let [soft_lower, soft_upper] = positions("has_soft_limits", ["soft_lower_limit", "soft_upper_limit"])?;
    let speeding = rate(entry, "has_acceleration_limits", ["max_acceleration", "min_acceleration"])?;
    let slowing = rate(entry, "has_deceleration_limits", ["max_deceleration"])?;
    Ok(Servo {
        lower: lower.into_iter().chain(soft_lower).reduce(f64::max),
        upper: upper.into_iter().chain(soft_upper).reduce(f64::min),
        velocity: rate(entry, "has_velocity_limits", ["max_velocity", "min_velocity"])?,
        acceleration: speeding.into_iter().chain(slowing).reduce(f64::min),
        jerk: rate(entry, "has_jerk_limits", ["max_jerk"])?,
        ..Servo::default()
    })
}

/// The least in size of a rate's limits, of which the first is its maximum. The guard has one limit for both ways.
fn rate<const N: usize>(entry: &Entry, flag: &str, keys: [&str; N]) -> Result<Option<f64>> {
    let mut least: Option<f64> = None;
    for (key, limit) in keys.into_iter().zip(limits(entry, flag, keys)?) {
        // Templates hold a 0 for a rate that nobody has set. Pilz writes a deceleration as a negative number.
        let is_meant = key == keys[0] && entry.contains_key(flag);
        let Some(rate) = limit.filter(|&rate| rate != 0.0 || is_meant).map(f64::abs) else { continue };
        ensure!(RATES.contains(&rate), "`{key}` is {rate}; give a limit above 0, or turn `{flag}` off");
        least = Some(least.map_or(rate, |least| least.min(rate)));
    }
    Ok(least)
}

/// The values of the keys that one flag governs. They count unless the flag is off.
fn limits<const N: usize>(entry: &Entry, flag: &str, keys: [&str; N]) -> Result<[Option<f64>; N]> {
    let is_on = entry.get(flag).map(|on| on.0.as_bool().with_context(|| format!("`{flag}` must be true or false")));
    let (is_on, mut values) = (is_on.transpose()?, [None; N]);
    if is_on != Some(false) {
        for (key, value) in keys.into_iter().zip(&mut values) {
            let number =
                entry.get(key).map(|given| given.0.as_f64().with_context(|| format!("`{key}` must be a number")));
            *value = number.transpose()?;
        }
    }
    ensure!(is_on != Some(true) || values != [None; N], "`{flag}` is on, so `{}` must be a number", keys[0]);
    Ok(values)
}
