//! Reads a command log a row at a time. See `docs/logs.md`.
//!
//! `records` splits the file into cells, `header` and `units` say what they hold, and `message` reads a row of them.
//! Here those rows become ticks, in which every joint has a value.

mod degrees;
pub mod event;
mod header;
mod joint_state;
mod message;
mod number;
mod options;
mod records;
mod titles;
mod units;

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use standoff::model::Model;

use self::degrees::Evidence;
use self::event::Event;
use self::header::Header;
use self::message::{Message, Messages};
use self::number::Stamp;
pub use self::options::{Options, RATES};
use self::records::{Head, Text};
use self::titles::{Column, Titles};
use self::units::Units;
use crate::input::names::{listed, quoted};
use crate::robot::Robot;

/// The robot that a log commands.
#[derive(Clone, Debug)]
pub struct Subject {
    pub joints: Vec<JointRange>,
    /// Fixed and mimic joints, whose columns are not read.
    pub passive: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct JointRange {
    pub name: String,
    pub slides: bool,
    pub lower: f32,
    pub upper: f32,
}

impl Subject {
    pub fn of_robot(robot: &Robot) -> Self {
        let joints = robot.joints.iter().map(|joint| JointRange {
            name: joint.name.clone(),
            slides: joint.slides,
            lower: joint.lower as f32,
            upper: joint.upper as f32,
        });
        Self { joints: joints.collect(), passive: robot.passive_joint_names().map(str::to_owned).collect() }
    }

    /// A model does not know the names of its passive joints.
    pub fn of_model(model: &Model) -> Self {
        let joints = model.joints().map(|joint| JointRange {
            name: joint.name.to_owned(),
            slides: joint.slides,
            lower: joint.lower,
            upper: joint.upper,
        });
        Self { joints: joints.collect(), passive: Vec::new() }
    }

    fn joint_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.joints.iter().map(|joint| joint.name.as_str())
    }
}

/// In radians, metres and seconds, and in the model's order of joints.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line of the file, from 1.
    pub line: u64,
    /// The time, with the digits that the log gives it.
    pub time: String,
    /// Since the first row.
    pub elapsed: f64,
    /// Since the row before; 0 for the first.
    pub period: f32,
    pub command: Vec<f32>,
    pub measured: Option<Vec<f32>>,
    pub events: Vec<Event>,
}

pub struct Log {
    path: PathBuf,
    messages: Messages,
    message: Message,
    /// Whether `message` was read ahead, and belongs to the next tick.
    is_ahead: bool,
    /// For each command and then each reading: whether it has had a value, and whether it had one at this time.
    is_known: Vec<bool>,
    is_fresh: Vec<bool>,
    evidence: Evidence,
    row: Row,
    rows: u64,
    /// Ticks that kept a command from an earlier one.
    partial_rows: u64,
    /// The lines of the first command and of the first tick, if commands before that were left out.
    late_start: Option<(u64, u64)>,
    /// The times of the first tick, of the last, and of the last message.
    first: Stamp,
    last: Stamp,
    latest: Option<Stamp>,
}

impl Log {
    /// Reads as far as the header.
    pub fn open(path: &Path, subject: Subject, options: &Options) -> Result<Self> {
        let (name, joints) = (path.display(), subject.joints.len());
        let known = Titles::new(subject, options).with_context(|| name.to_string())?;
        let head = File::open(path).and_then(|file| Head::read(Text::new(file)));
        let head = head.with_context(|| format!("{name}: cannot read this file"))?;
        ensure!(!head.lines.is_empty(), "{name}: the file is empty");
        let header = Header::find(&head.lines, &known).with_context(|| name.to_string())?;
        let line = header.line + 1;
        let units = header.check(&known).and_then(|()| Units::new(&header, &known));
        let units = units.with_context(|| format!("{name}:{line}"))?;
        // A title is skipped, but rows of numbers would be lost.
        let is_data = |line: &Vec<u8>| {
            let cells = records::split_header(line, header.separator);
            cells.iter().filter(|cell| cell.parse::<f64>().is_ok()).count() > joints
        };
        if let Some(above) = head.lines[..header.line].iter().position(|line| !line.starts_with(b"#") && is_data(line))
        {
            bail!("{name}:{}: a row of numbers stands above the header, which is on line {line}", above + 1);
        }
        let measured = header.gives(Column::Measured(0), &known).then(|| vec![0.0; joints]);
        let unknown = vec![false; if measured.is_some() { 2 * joints } else { joints }];
        let records = head.rows_below(header.line, header.separator);
        Ok(Self {
            path: path.to_owned(),
            evidence: Evidence::new(&known, &units),
            messages: Messages::new(known, header, units, records),
            message: Message::default(),
            is_ahead: false,
            is_known: unknown.clone(),
            is_fresh: unknown,
            row: Row { command: vec![0.0; joints], measured, ..Row::default() },
            rows: 0,
            partial_rows: 0,
            late_start: None,
            first: Stamp::default(),
            last: Stamp::default(),
            latest: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same log, from its start.
    pub fn reopen(&self) -> Result<Self> {
        ensure!(self.path.is_file(), "{}: it must be read twice, so give a file and not a pipe", self.path.display());
        Self::open(&self.path, self.subject().clone(), self.options())
    }

    fn subject(&self) -> &Subject {
        &self.messages.known.subject
    }

    fn options(&self) -> &Options {
        &self.messages.known.options
    }

    pub fn has_readings(&self) -> bool {
        self.row.measured.is_some()
    }

    pub fn has_events(&self) -> bool {
        self.messages.header.has(Column::Event)
    }

    /// What the user should know about how the rows so far were read.
    pub fn notes(&self) -> Vec<String> {
        let ignored = listed(self.messages.header.ignored().filter(|title| !self.options().ignores(title)));
        let (strangers, partial) = (listed(&self.messages.strangers), self.partial_rows);
        let notes = [
            (!ignored.is_empty()).then(|| format!("these columns are not read: {ignored}")),
            (!strangers.is_empty()).then(|| format!("these joints are not read: {strangers}")),
            self.late_start.map(|(first, start)| {
                format!("the commands from line {first} are left out until line {start}, where every joint has a value")
            }),
            (partial > 0).then(|| format!("{partial} rows give only some joints; the others keep their last command")),
        ];
        let notes = notes.into_iter().flatten().chain(self.evidence.notes());
        notes.map(|note| format!("{}: {note}", self.path.display())).collect()
    }

    /// The next row, or `None` at the end. A log has at least one, whose command is finite.
    pub fn next_row(&mut self) -> Result<Option<&Row>> {
        if self.gather().with_context(|| format!("{}:{}", self.path.display(), self.messages.line()))? {
            self.finish_row().with_context(|| format!("{}:{}", self.path.display(), self.row.line))?;
            return Ok(Some(&self.row));
        }
        self.check_whole().with_context(|| self.path.display().to_string())?;
        Ok(None)
    }

    /// Takes messages until they make a tick: a command, with what else was sent at that very time. `false` at the end.
    fn gather(&mut self) -> Result<bool> {
        self.row.events.clear();
        self.is_fresh.fill(false);
        let (joints, mut is_due, mut first_command) = (self.row.command.len(), false, None);
        while std::mem::take(&mut self.is_ahead) || self.messages.read(&mut self.message)? {
            let repeats = self.message.positions.iter().zip(&self.is_fresh).any(|(at, fresh)| at.is_some() && *fresh);
            if repeats || self.latest != Some(self.message.stamp) {
                if is_due {
                    self.is_ahead = true;
                    break;
                }
                self.late_start = first_command.map(|line| (line, self.message.line)).or(self.late_start);
                self.is_fresh.fill(false);
            }
            let has_events = !self.message.events.is_empty();
            self.take_message()?;
            if self.is_fresh[..joints].contains(&true) || has_events {
                first_command.get_or_insert(self.message.line);
                is_due |= !self.is_known.contains(&false);
            }
            if is_due && !self.is_fresh.contains(&false) {
                break;
            }
        }
        Ok(is_due)
    }

    fn take_message(&mut self) -> Result<()> {
        let (message, row) = (&mut self.message, &mut self.row);
        ensure!(
            self.latest <= Some(message.stamp),
            "column {}: time runs backwards, from {} to {}; sort the rows, or split the log there",
            listed(self.messages.header.read().filter(|(_, column)| *column == Column::Time).map(|(title, _)| title)),
            row.time,
            message.time
        );
        (self.latest, row.line) = (Some(message.stamp), message.line);
        row.time.clone_from(&message.time);
        row.events.append(&mut message.events);
        let positions = row.command.iter_mut().chain(row.measured.iter_mut().flatten());
        for (slot, position) in positions.enumerate() {
            if let Some(at) = message.positions[slot] {
                (*position, self.is_known[slot], self.is_fresh[slot]) = (at, true, true);
            }
        }
        Ok(())
    }

    fn finish_row(&mut self) -> Result<()> {
        self.set_time(self.latest.unwrap_or_default())?;
        self.evidence.add(&self.row.command);
        self.partial_rows += u64::from(self.is_fresh[..self.row.command.len()].contains(&false));
        self.rows += 1;
        if self.rows == 1 { self.check_start() } else { Ok(()) }
    }

    fn set_time(&mut self, stamp: Stamp) -> Result<()> {
        if self.rows == 0 {
            (self.first, self.last) = (stamp, stamp);
        }
        let row = &mut self.row;
        if let Some(rate) = self.messages.known.options.rate {
            (row.elapsed, row.period) =
                (self.rows as f64 / rate, if self.rows == 0 { 0.0 } else { (1.0 / rate) as f32 });
            row.time.clear();
            write!(row.time, "{}", row.elapsed)?;
        } else {
            (row.elapsed, row.period) = (stamp.seconds_since(self.first), stamp.seconds_since(self.last) as f32);
        }
        self.last = stamp;
        Ok(())
    }

    fn check_start(&self) -> Result<()> {
        if let Some((_, name)) =
            self.row.command.iter().zip(self.subject().joint_names()).find(|(at, _)| !at.is_finite())
        {
            bail!("column {}: the first row is the pose at the start, so it must be finite", quoted(name));
        }
        self.evidence.check_start()
    }

    fn check_whole(&self) -> Result<()> {
        ensure!(self.messages.rows > 0, "no rows below the header; the first is the pose at the start");
        let names = || self.subject().joint_names();
        let slots = names().map(str::to_owned).chain(names().map(|name| format!("{name}.measured")));
        let lacking = listed(slots.zip(&self.is_known).filter(|(_, is_known)| !**is_known).map(|(name, _)| name));
        let hint = match listed(&self.messages.strangers) {
            others if others.is_empty() => "record it too".to_owned(),
            others => format!("the rows also name {others}; for one of those, add --column JOINT=NAME"),
        };
        ensure!(lacking.is_empty(), "no row has a value for {lacking}; {hint}");
        ensure!(self.rows > 0, "no command comes after the first readings, so there is no pose at the start");
        self.evidence.check_whole()
    }
}
