//! What turns a log's numbers into seconds, radians and metres.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::header::Header;
use super::number;
use super::options::DEGREE;
use super::titles::{Column, ROSTOPIC_TIME, Titles, split_unit, time_exponent};
use super::{JointRange, Options};
use crate::input::names::quoted;

/// Brackets in a title that `--column` names may hold anything, such as an index. These are taken as units.
const UNITS: [&str; 10] = ["rad", "radians", "deg", "degrees", "\u{b0}", "m", "cm", "mm", "%", "counts"];

/// How the cells of one column become a position.
#[derive(Clone, Copy)]
pub struct Conversion {
    /// From `--scale`.
    pub own_scale: Option<f64>,
    in_degrees: bool,
    offset: Option<f64>,
}

impl Conversion {
    pub fn read(self, text: &str) -> Result<f32> {
        let scale = self.own_scale.or(self.in_degrees.then_some(DEGREE));
        if scale.is_none() && self.offset.is_none() {
            return number::parse(text);
        }
        let scaled = number::parse::<f64>(text)? * scale.unwrap_or(1.0);
        Ok(self.offset.map_or(scaled, |offset| scaled + offset) as f32)
    }
}

pub struct Units {
    /// The time column's unit is ten to this power, in seconds.
    pub time_exponent: i32,
    /// Whether it is only rostopic's habit that says so.
    pub is_ros_time: bool,
    /// For each joint's commands, and then for each joint's readings.
    pub positions: Vec<Conversion>,
}

impl Units {
    /// Takes the flags, and refuses a title that gives another unit.
    pub fn new(header: &Header, known: &Titles) -> Result<Self> {
        let mut units = Self { time_exponent: 0, is_ros_time: false, positions: conversions(known)? };
        let (joints, options) = (&known.subject.joints, &known.options);
        for (title, column) in header.read() {
            let key = known.assigned.get(&column).map(|assigned| assigned.key.as_str());
            let unit_of = |title: &str| {
                let is_bare = joints.iter().any(|joint| joint.name.eq_ignore_ascii_case(title));
                split_unit(title).1.filter(|_| !is_bare)
            };
            let (joint, slot) = match column {
                Column::Command(joint) => (&joints[joint], joint),
                Column::Measured(joint) => (&joints[joint], joints.len() + joint),
                Column::Time => {
                    units.set_time(key.and_then(unit_of).or_else(|| unit_of(title)), title, header)?;
                    continue;
                }
                _ => continue,
            };
            if units.positions[slot].own_scale.is_none() {
                let stated = unit_of(title).filter(|unit| key.is_none() || UNITS.contains(&unit.as_str()));
                match key.and_then(unit_of).or(stated) {
                    Some(unit) => check_unit(title, &unit, joint, options)?,
                    None if options.degrees && is_lerobot_gripper(title) => {
                        bail!("{} is LeRobot's gripper, which runs from 0 to 100; {}", quoted(title), as_percent(joint))
                    }
                    None => {}
                }
            }
        }
        Ok(units)
    }

    fn set_time(&mut self, unit: Option<String>, title: &str, header: &Header) -> Result<()> {
        let title = title.to_lowercase();
        if let Some(unit) = unit {
            let exponent = time_exponent(&unit);
            self.time_exponent =
                exponent.with_context(|| format!("the time is in {}; give it in s, ms, us or ns", quoted(&unit)))?;
        } else if title == ROSTOPIC_TIME || header.is_from_rostopic() && title.ends_with(".stamp") {
            (self.time_exponent, self.is_ros_time) = (-9, true);
        } else {
            self.time_exponent = title.rsplit_once('_').and_then(|(_, unit)| time_exponent(unit)).unwrap_or(0);
        }
        Ok(())
    }
}

fn conversions(known: &Titles) -> Result<Vec<Conversion>> {
    let Options { scales, offsets, degrees, .. } = &known.options;
    let settings = |flag, given, zero_is_allowed| {
        let settings = known.settings(flag, given)?;
        for (column, &(key, number)) in &settings {
            let (key, number): (_, f64) = (quoted(key), *number);
            let is_position = matches!(column, Column::Command(_) | Column::Measured(_));
            ensure!(is_position, "{flag} is for joints, not {key}; give a time's unit as in --column time_ms=HEADER");
            ensure!(number.is_finite() && (zero_is_allowed || number != 0.0), "{flag} {key}: it cannot be {number}");
        }
        Ok(settings)
    };
    let (scales, offsets) = (settings("--scale", scales, false)?, settings("--offset", offsets, true)?);
    let conversion = |column, joint| {
        // A reading is in its command's units, unless it has its own.
        let find = |settings: &BTreeMap<_, &(String, f64)>| {
            settings.get(&column).or(settings.get(&Column::Command(joint))).map(|(_, number)| *number)
        };
        let in_degrees = *degrees && !known.subject.joints[joint].slides;
        Conversion { own_scale: find(&scales), in_degrees, offset: find(&offsets) }
    };
    let joints = 0..known.subject.joints.len();
    let commands = joints.clone().map(|joint| conversion(Column::Command(joint), joint));
    Ok(commands.chain(joints.map(|joint| conversion(Column::Measured(joint), joint))).collect())
}

fn check_unit(title: &str, unit: &str, joint: &JointRange, options: &Options) -> Result<()> {
    let title = quoted(title);
    match (unit, joint.slides) {
        ("m", true) => {}
        ("rad" | "radians", false) => ensure!(!options.degrees, "the column {title} is in radians; drop --degrees"),
        ("deg" | "degrees" | "\u{b0}", false) => ensure!(options.degrees, "{title} is in degrees; add --degrees"),
        (_, true) => bail!("the column {title} must be in metres, or have a --scale"),
        (_, false) => bail!("the column {title} must be in radians, or in degrees with --degrees, or have a --scale"),
    }
    Ok(())
}

fn is_lerobot_gripper(title: &str) -> bool {
    let title = title.to_lowercase();
    title.contains("gripper") && title.ends_with(".pos")
}

/// The flags for a column that may be in percent.
pub fn as_percent(JointRange { name, slides, lower, upper }: &JointRange) -> String {
    let (percent, (unit, scale)) =
        ((upper - lower) / 100.0, if *slides { ("metres", "1") } else { ("degrees", "deg") });
    format!(
        "if 0 to 100 is its whole range, add --scale {name}={percent} --offset {name}={lower}, and if it is in {unit}, \
         --scale {name}={scale}"
    )
}
