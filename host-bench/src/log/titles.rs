//! What a column's title means, by itself or by `--column`.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};

use super::{Options, Subject};
use crate::input::names::{self, quoted};

const TIME_NAMES: [&str; 6] = ["time", "t", "timestamp", "time_stamp", "time stamp", "stamp"];
const EVENT_NAMES: [&str; 2] = ["event", "events"];

pub const ROSTOPIC_TIME: &str = "%time";
pub const PLOTJUGGLER_TIME: &str = "__time";

/// The joints of Universal Robots' descriptions, in the order that RTDE numbers them.
const UR_JOINTS: [&str; 6] =
    ["shoulder_pan_joint", "shoulder_lift_joint", "elbow_joint", "wrist_1_joint", "wrist_2_joint", "wrist_3_joint"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Column {
    Time,
    Command(usize),
    Measured(usize),
    Event,
    Other,
}

/// Of two titles for one thing, the one with the better claim is read. The best is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Flag,
    /// The very word `time`, beside a logger's own `timestamp`.
    Time,
    Name,
    /// As a recording tool titles it.
    Tool,
}

/// The two sides of a `--column`.
pub struct Assigned {
    pub key: String,
    pub title: String,
}

/// The titles that columns may have.
pub struct Titles {
    pub subject: Subject,
    pub options: Options,
    pub assigned: BTreeMap<Column, Assigned>,
    exact: HashMap<String, (Column, Claim)>,
    lower_case: HashMap<String, (Column, Claim)>,
}

impl Titles {
    pub fn new(subject: Subject, options: &Options) -> Result<Self> {
        let exact = subject.joint_names().enumerate();
        let exact = exact.map(|(joint, name)| (name.to_owned(), (Column::Command(joint), Claim::Name))).collect();
        let lower_case = usual_titles(&subject);
        let mut titles = Self { subject, options: options.clone(), assigned: BTreeMap::new(), exact, lower_case };
        for (column, (key, title)) in titles.settings("--column", &options.columns)? {
            let title = match column {
                Column::Command(joint) | Column::Measured(joint) if key.starts_with('*') => {
                    title.replace('#', &joint.to_string()).replace('*', &titles.subject.joints[joint].name)
                }
                _ => title.clone(),
            };
            let earlier = titles.exact.insert(title.clone(), (column, Claim::Flag));
            ensure!(!matches!(earlier, Some((_, Claim::Flag))), "--column gives {} two meanings", quoted(&title));
            titles.lower_case.insert(title.to_lowercase(), (column, Claim::Flag));
            titles.assigned.insert(column, Assigned { key: key.clone(), title });
        }
        Ok(titles)
    }

    /// The setting of a `flag` for each column that has one. A name overrides `*`.
    pub fn settings<'a, T>(&self, flag: &str, all: &'a [(String, T)]) -> Result<BTreeMap<Column, &'a (String, T)>> {
        let (mut general, mut named) = (BTreeMap::new(), BTreeMap::new());
        // What `--column` renames keeps its own name on the left of every flag.
        let usual = usual_titles(&self.subject);
        for setting @ (key, _) in all {
            let joints = 0..self.subject.joints.len();
            let (settings, columns) = match key.as_str() {
                "*" => (&mut general, joints.map(Column::Command).collect()),
                "*.measured" => (&mut general, joints.map(Column::Measured).collect()),
                _ => (&mut named, vec![self.key(key, &usual).with_context(|| flag.to_owned())?]),
            };
            for column in columns {
                ensure!(settings.insert(column, setting).is_none(), "{flag} is given twice for {}", quoted(key));
            }
        }
        general.extend(named);
        Ok(general)
    }

    fn key(&self, key: &str, usual: &HashMap<String, (Column, Claim)>) -> Result<Column> {
        let name = key.strip_suffix(".measured");
        let exact = |name| self.subject.joint_names().position(|joint| joint == name);
        let exact = exact(key).map(Column::Command).or_else(|| name.and_then(exact).map(Column::Measured));
        match exact.or_else(|| loosely(key, usual).map(|(column, _)| column)) {
            None | Some(Column::Other) => {
                bail!(names::unknown("joint", name.unwrap_or(key), self.subject.joint_names()))
            }
            Some(column) => Ok(column),
        }
    }

    pub fn meaning(&self, title: &str) -> Option<(Column, Claim)> {
        if self.options.ignores(title) {
            return None;
        }
        let meaning = self.exact.get(title).copied().or_else(|| loosely(title, &self.lower_case));
        meaning.or_else(|| self.series(title)).filter(|(column, _)| *column != Column::Other)
    }

    /// What a name in a cell stands for.
    pub fn of_name(&self, name: &str) -> Column {
        match self.meaning(name) {
            Some((column @ (Column::Command(_) | Column::Measured(_)), claim))
                if claim == Claim::Flag || !self.assigned.contains_key(&column) =>
            {
                column
            }
            _ => Column::Other,
        }
    }

    /// PlotJuggler's `/TOPIC/JOINT/position`. A joint's name may have slashes too, so the longest counts.
    fn series(&self, title: &str) -> Option<(Column, Claim)> {
        let path = series_path(title)?;
        let ends_path = |name: &str| {
            path.strip_suffix(&name.to_lowercase()).is_some_and(|topic| topic.is_empty() || topic.ends_with('/'))
        };
        let names = self.subject.joint_names().chain(self.subject.passive.iter().map(String::as_str)).enumerate();
        let (joint, _) =
            names.filter(|(_, name)| ends_path(name)).max_by_key(|(_, name)| (name.len(), title.contains(name)))?;
        (joint < self.subject.joints.len()).then_some((Column::Command(joint), Claim::Tool))
    }
}

/// In lower case, what stands before `/position`.
pub fn series_path(title: &str) -> Option<String> {
    let (path, field) = title.rsplit_once('/')?;
    ["position", "pos"].iter().any(|word| field.eq_ignore_ascii_case(word)).then(|| path.to_lowercase())
}

fn usual_titles(subject: &Subject) -> HashMap<String, (Column, Claim)> {
    let mut titles = HashMap::new();
    titles.extend([ROSTOPIC_TIME, PLOTJUGGLER_TIME].map(|name| (name.to_owned(), (Column::Time, Claim::Tool))));
    for (number, joint) in ur_joints(subject).into_iter().flatten().enumerate() {
        titles.insert(format!("target_q_{number}"), (Column::Command(joint), Claim::Tool));
    }
    titles.extend(TIME_NAMES.map(|name| (name.to_owned(), (Column::Time, Claim::Name))));
    titles.insert("time".to_owned(), (Column::Time, Claim::Time));
    let mut name = |title: String, column| titles.insert(title, (column, Claim::Name));
    for title in EVENT_NAMES {
        name(title.to_owned(), Column::Event);
    }
    let joints: Vec<_> = subject.joint_names().map(str::to_lowercase).enumerate().collect();
    for (joint, title) in &joints {
        for mark in ['.', '_', ' '] {
            name(format!("{title}{mark}measured"), Column::Measured(*joint));
            name(format!("measured{mark}{title}"), Column::Measured(*joint));
        }
        name(format!("{title}.pos"), Column::Command(*joint));
    }
    for (joint, title) in &joints {
        // Of two joints whose names differ in letter case alone, each must be written exactly.
        let is_ambiguous = joints.iter().any(|(other, other_title)| other != joint && other_title == title);
        name(title.clone(), if is_ambiguous { Column::Other } else { Column::Command(*joint) });
    }
    titles
}

/// If the robot has just one UR arm. Its names may have a prefix.
fn ur_joints(subject: &Subject) -> Option<Vec<usize>> {
    let only = |end| {
        let mut joints = subject.joint_names().enumerate().filter(|(_, name)| name.ends_with(end));
        joints.next().filter(|_| joints.next().is_none()).map(|(joint, _)| joint)
    };
    UR_JOINTS.into_iter().map(only).collect()
}

/// In any letter case, and with or without a unit.
fn loosely(title: &str, lower_case: &HashMap<String, (Column, Claim)>) -> Option<(Column, Claim)> {
    let with_unit = || lower_case.get(&split_unit(title).0).map(|&(column, claim)| (column, claim.max(Claim::Name)));
    lower_case.get(&title.to_lowercase()).copied().or_else(with_unit)
}

/// `Time (ms)`, `time [ms]` and `time_ms` are `time` and `ms`.
pub fn split_unit(title: &str) -> (String, Option<String>) {
    let title = title.to_lowercase();
    let bracketed = title.strip_suffix([')', ']']).and_then(|title| title.rsplit_once(['(', '[']));
    let is_unit = |&(name, unit): &(&str, &str)| {
        if TIME_NAMES.contains(&name) { time_exponent(unit).is_some() } else { matches!(unit, "rad" | "deg") }
    };
    match bracketed.or_else(|| title.rsplit_once('_').filter(is_unit)) {
        Some((name, "measured")) => (format!("{}.measured", name.trim()), None),
        Some((name, unit)) => (name.trim().to_owned(), Some(unit.trim().to_owned())),
        None => (title, None),
    }
}

/// The unit is ten to this power, in seconds.
pub fn time_exponent(unit: &str) -> Option<i32> {
    match unit {
        "s" | "sec" | "seconds" => Some(0),
        "ms" => Some(-3),
        "us" | "\u{b5}s" => Some(-6),
        "ns" => Some(-9),
        _ => None,
    }
}
