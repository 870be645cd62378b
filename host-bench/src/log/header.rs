//! Finds a log's header, and what each column holds.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::records::{HEAD_LINES, SEPARATORS, split_header};
use super::{Options, Subject};
use crate::input::names::{self, listed, quoted};

const TIME_NAMES: [&str; 6] = ["time", "t", "timestamp", "time_stamp", "time stamp", "stamp"];
const EVENT_NAMES: [&str; 2] = ["event", "events"];
const MOST_COLUMNS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Time,
    Command(usize),
    Measured(usize),
    Event,
    Other,
}

pub struct Header {
    /// Which line it is, from 0.
    pub line: usize,
    pub separator: u8,
    pub titles: Vec<String>,
    pub columns: Vec<Column>,
    /// The time column's unit is ten to this power, in seconds.
    pub time_exponent: i32,
}

impl Header {
    /// The header is the line, split at the separator, that names the most columns.
    pub fn find(lines: &[Vec<u8>], subject: &Subject, options: &Options) -> Result<Self> {
        let known = Known::new(subject, options);
        let mut best: Option<(usize, Self)> = None;
        for (line, text) in lines.iter().enumerate().filter(|(_, text)| text.iter().any(|byte| *byte > b'9')) {
            for separator in SEPARATORS {
                let titles = split_header(text, separator);
                let columns: Vec<_> = titles.iter().take(MOST_COLUMNS).map(|title| known.column(title)).collect();
                let named = columns.iter().filter(|column| **column != Column::Other).count();
                // A comment above the header may list the columns too, and a log that was joined on repeats them.
                let to_beat = best.as_ref().map_or(1, |(most, header)| {
                    most + usize::from(header.line == line || !lines[header.line].starts_with(b"#"))
                });
                if named >= to_beat {
                    best = Some((named, Self { line, separator, titles, columns, time_exponent: 0 }));
                }
            }
        }
        best.map(|(_, header)| header).with_context(|| {
            let columns = listed(["time"].into_iter().chain(subject.joint_names()));
            format!("no header in the first {HEAD_LINES} lines; a log starts with a row of the names {columns}")
        })
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains(&column)
    }

    /// The fewest cells that a row may have: events and unnamed columns at its end can be left off.
    pub fn needed_cells(&self) -> usize {
        let is_needed = |(column, title): (&Column, &String)| *column != Column::Event && !title.is_empty();
        self.columns.iter().zip(&self.titles).rposition(is_needed).map_or(0, |last| last + 1)
    }

    /// The named columns that are not read.
    pub fn ignored(&self) -> impl Iterator<Item = &str> + Clone {
        let titles = self.titles.iter().zip(&self.columns);
        titles.filter(|(title, column)| **column == Column::Other && !title.is_empty()).map(|(title, _)| title.as_str())
    }

    /// Refuses a header that lacks a column, repeats one, misspells one or gives it the wrong unit.
    pub fn check(&mut self, subject: &Subject, options: &Options) -> Result<()> {
        ensure!(self.titles.len() <= MOST_COLUMNS, "over {MOST_COLUMNS} columns, the limit");
        if self.titles.iter().zip(&self.columns).any(|(title, column)| *column == Column::Time && is_time(title)) {
            let others = self.titles.iter().zip(&mut self.columns).filter(|(title, _)| !is_time(title));
            others.filter(|(_, column)| **column == Column::Time).for_each(|(_, column)| *column = Column::Other);
        }
        self.check_complete(subject, options)?;
        let mut seen = HashMap::new();
        for (title, &column) in self.titles.iter().zip(&self.columns).filter(|(_, column)| **column != Column::Other) {
            if let Some(first) = seen.insert(column, title) {
                let (first, second) = (quoted(first), quoted(title));
                bail!("the columns {first} and {second} hold the same thing; rename one, or use --ignore-column");
            }
            let is_bare = subject.joint_names().any(|name| name.eq_ignore_ascii_case(title));
            match (column, split_unit(title).1.filter(|_| !is_bare)) {
                (Column::Time, Some(unit)) => self.time_exponent = time_exponent(&unit)?,
                (Column::Command(joint) | Column::Measured(joint), Some(unit)) => {
                    check_unit(title, &unit, subject.joints[joint].slides, options)?;
                }
                _ => {}
            }
        }
        for title in self.ignored().filter(|title| !options.ignores(title)) {
            if let Some(meant) = mistaken_for(title, subject) {
                let title = quoted(title);
                bail!("unknown column {title}{meant}; rename it, or leave it unread with --ignore-column {title}");
            }
        }
        Ok(())
    }

    fn check_complete(&self, subject: &Subject, options: &Options) -> Result<()> {
        let hint = |wanted: &str| match names::nearest(wanted, self.ignored()) {
            Some(title) => format!("is the unknown column {} meant to be {}?", quoted(title), quoted(wanted)),
            None => format!("the header has {}", listed(self.titles.iter().filter(|title| !title.is_empty()))),
        };
        let lacking = |kind: fn(usize) -> Column| -> Vec<&str> {
            subject
                .joint_names()
                .enumerate()
                .filter(|&(joint, _)| !self.has(kind(joint)))
                .map(|(_, name)| name)
                .collect()
        };
        if let joints @ [first, ..] = &lacking(Column::Command)[..] {
            bail!("no column for the joint {}; {}", listed(joints), hint(first));
        }
        let unmeasured = lacking(Column::Measured);
        if !unmeasured.is_empty() && unmeasured.len() < subject.joints.len() {
            let columns = listed(unmeasured.iter().map(|name| format!("{name}.measured")));
            bail!("some joints have measured columns, so all need them; add {columns}");
        }
        match (self.has(Column::Time), options.rate) {
            (false, None) if options.untimed => Ok(()),
            (false, None) => bail!("no `time` column; add one, in seconds, or give --rate HZ; {}", hint("time")),
            (true, Some(_)) => bail!("the log has a time column; drop --rate, or leave it unread with --ignore-column"),
            _ => Ok(()),
        }
    }
}

/// The titles that columns may have.
struct Known<'a> {
    subject: &'a Subject,
    options: &'a Options,
    lower_case: HashMap<String, Column>,
}

impl<'a> Known<'a> {
    fn new(subject: &'a Subject, options: &'a Options) -> Self {
        let mut lower_case = HashMap::new();
        lower_case.extend(TIME_NAMES.map(|name| (name.to_owned(), Column::Time)));
        lower_case.extend(EVENT_NAMES.map(|name| (name.to_owned(), Column::Event)));
        let joints = || subject.joint_names().map(str::to_lowercase).enumerate();
        for (joint, name) in joints() {
            for mark in ['.', '_', ' '] {
                lower_case.insert(format!("{name}{mark}measured"), Column::Measured(joint));
                lower_case.insert(format!("measured{mark}{name}"), Column::Measured(joint));
            }
            lower_case.insert(format!("{name}.pos"), Column::Command(joint));
        }
        for (joint, name) in joints() {
            // Of two joints whose names differ in letter case alone, each must be written exactly.
            let is_ambiguous = joints().any(|(other, other_name)| other != joint && other_name == name);
            lower_case.insert(name, if is_ambiguous { Column::Other } else { Column::Command(joint) });
        }
        Self { subject, options, lower_case }
    }

    fn column(&self, title: &str) -> Column {
        if self.options.ignores(title) {
            return Column::Other;
        }
        let exact = self.subject.joint_names().position(|name| name == title).map(Column::Command);
        let loose = || {
            let whole = self.lower_case.get(&title.to_lowercase());
            whole.or_else(|| self.lower_case.get(&split_unit(title).0)).copied()
        };
        exact.or_else(loose).unwrap_or(Column::Other)
    }
}

/// The column of this name wins over other times, such as a logger's own `timestamp`.
fn is_time(title: &str) -> bool {
    title.eq_ignore_ascii_case("time")
}

/// `Time (ms)`, `time [ms]` and `time_ms` are `time` and `ms`.
fn split_unit(title: &str) -> (String, Option<String>) {
    let title = title.to_lowercase();
    let bracketed = title.strip_suffix([')', ']']).and_then(|title| title.rsplit_once(['(', '[']));
    let is_unit = |&(name, unit): &(&str, &str)| {
        if TIME_NAMES.contains(&name) { time_exponent(unit).is_ok() } else { matches!(unit, "rad" | "deg") }
    };
    match bracketed.or_else(|| title.rsplit_once('_').filter(is_unit)) {
        Some((name, "measured")) => (format!("{}.measured", name.trim()), None),
        Some((name, unit)) => (name.trim().to_owned(), Some(unit.trim().to_owned())),
        None => (title, None),
    }
}

fn time_exponent(unit: &str) -> Result<i32> {
    Ok(match unit {
        "s" | "sec" | "seconds" => 0,
        "ms" => -3,
        "us" | "\u{b5}s" => -6,
        "ns" => -9,
        _ => bail!("the time is in {}; give it in s, ms, us or ns", quoted(unit)),
    })
}

fn check_unit(title: &str, unit: &str, slides: bool, options: &Options) -> Result<()> {
    let title = quoted(title);
    match (unit, slides) {
        ("m", true) => {}
        ("rad" | "radians", false) => ensure!(!options.degrees, "the column {title} is in radians; drop --degrees"),
        ("deg" | "degrees" | "\u{b0}", false) => ensure!(options.degrees, "{title} is in degrees; add --degrees"),
        (_, true) => bail!("the column {title} must be in metres"),
        (_, false) => bail!("the column {title} must be in radians, or in degrees with --degrees"),
    }
    Ok(())
}

/// Why an unread column looks as if it was meant to be read. Such as `elbow_velocity` and `note` do not.
fn mistaken_for(title: &str, subject: &Subject) -> Option<String> {
    let name = split_unit(title).0;
    if subject.passive.iter().any(|passive| name.contains(&passive.to_lowercase())) {
        return None;
    }
    let resembles = |word: &str, meant| names::nearest(word, [meant]).is_some();
    if strsim::osa_distance(&name, "event") == 1 {
        return Some(": did you mean `event`?".to_owned());
    }
    let joint =
        subject.joint_names().filter(|joint| name.contains(&joint.to_lowercase())).max_by_key(|name| name.len());
    if let Some(joint) = joint {
        let rest = name.replacen(&joint.to_lowercase(), "", 1);
        let rest = rest.trim_matches(|mark: char| !mark.is_alphanumeric());
        if rest == "meas" || resembles(rest, "measured") {
            return Some(format!(": did you mean {}?", quoted(&format!("{joint}.measured"))));
        } else if !rest.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
    }
    let like_a_joint = names::nearest(&name, subject.joint_names()).is_some()
        || name.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == '_').ends_with("joint");
    like_a_joint.then(|| format!(": the joints that take commands are {}", listed(subject.joint_names())))
}
