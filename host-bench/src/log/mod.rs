//! Reads a command log a row at a time. See `docs/logs.md`.

mod degrees;
pub mod event;
mod header;
mod number;
mod records;

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use standoff::model::Model;

use self::degrees::Evidence;
use self::event::Event;
use self::header::{Column, Header};
use self::number::{DecimalMark, Stamp};
use self::records::{Head, Records, Text};
use crate::input::names::{listed, quoted};
use crate::robot::Robot;

/// Rows a second.
pub const RATES: std::ops::RangeInclusive<f64> = 1e-3..=1e9;

/// How a log is to be read.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Rows a second, for a log without a time column
    #[arg(long, value_name = "HZ", value_parser = rate)]
    pub rate: Option<f64>,
    /// The log gives turning joints in degrees. The output is in radians
    #[arg(long)]
    pub degrees: bool,
    /// The log is in radians, even if it looks like degrees
    #[arg(long, conflicts_with = "degrees")]
    pub radians: bool,
    /// A column not to read, whatever its name
    #[arg(long = "ignore-column", value_name = "NAME")]
    pub ignored: Vec<String>,
    /// The rows are separate poses, which need no time.
    #[arg(skip)]
    pub untimed: bool,
}

impl Options {
    fn ignores(&self, title: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored.eq_ignore_ascii_case(title))
    }
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| RATES.contains(rate)).ok_or("give the rows a second, such as 200")
}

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
    subject: Subject,
    options: Options,
    header: Header,
    records: Records,
    mark: DecimalMark,
    evidence: Evidence,
    row: Row,
    rows: u64,
    first: Stamp,
    last: Stamp,
}

impl Log {
    /// Reads as far as the header.
    pub fn open(path: &Path, subject: Subject, options: &Options) -> Result<Self> {
        let name = path.display();
        let head = File::open(path).and_then(|file| Head::read(Text::new(file)));
        let head = head.with_context(|| format!("{name}: cannot read this file"))?;
        ensure!(!head.lines.is_empty(), "{name}: the file is empty");
        let mut header = Header::find(&head.lines, &subject, options).with_context(|| name.to_string())?;
        let line = header.line + 1;
        header.check(&subject, options).with_context(|| format!("{name}:{line}"))?;
        // A title is skipped, but rows of numbers would be lost.
        let is_data = |line: &Vec<u8>| {
            let cells = records::split_header(line, header.separator);
            cells.iter().filter(|cell| cell.parse::<f64>().is_ok()).count() > subject.joints.len()
        };
        if let Some(above) = head.lines[..header.line].iter().position(|line| !line.starts_with(b"#") && is_data(line))
        {
            bail!("{name}:{}: a row of numbers stands above the header, which is on line {line}", above + 1);
        }
        let zeros = vec![0.0; subject.joints.len()];
        let measured = header.has(Column::Measured(0)).then(|| zeros.clone());
        Ok(Self {
            path: path.to_owned(),
            records: head.rows_below(header.line, header.separator),
            subject,
            options: options.clone(),
            header,
            mark: DecimalMark::default(),
            evidence: Evidence::default(),
            row: Row { command: zeros, measured, ..Row::default() },
            rows: 0,
            first: Stamp::default(),
            last: Stamp::default(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same log, from its start.
    pub fn reopen(&self) -> Result<Self> {
        ensure!(self.path.is_file(), "{}: it must be read twice, so give a file and not a pipe", self.path.display());
        Self::open(&self.path, self.subject.clone(), &self.options)
    }

    pub fn has_readings(&self) -> bool {
        self.row.measured.is_some()
    }

    pub fn has_events(&self) -> bool {
        self.header.has(Column::Event)
    }

    /// What the user should know about how the rows so far were read.
    pub fn notes(&self) -> Vec<String> {
        let path = self.path.display();
        let ignored = listed(self.header.ignored().filter(|title| !self.options.ignores(title)));
        let ignored = (!ignored.is_empty()).then(|| format!("{path}: these columns are not read: {ignored}"));
        let wild = self.evidence.wild_rows();
        let wild = (wild > 0).then(|| {
            format!("{path}: {wild} rows are over half a turn past a joint limit; if they are degrees, add --degrees")
        });
        ignored.into_iter().chain(wild).collect()
    }

    /// The next row, or `None` at the end. A log has at least one, whose command is finite.
    pub fn next_row(&mut self) -> Result<Option<&Row>> {
        let text_row = (self.header.columns[0] == Column::Other).then(|| self.header.needed_cells());
        let found = self
            .records
            .advance(text_row)
            .and_then(|found| if found { self.read_row().map(|()| true) } else { Ok(false) });
        if found.with_context(|| format!("{}:{}", self.path.display(), self.records.line()))? {
            return Ok(Some(&self.row));
        }
        let path = self.path.display();
        ensure!(self.rows > 0, "{path}: no rows below the header; the first is the pose at the start");
        self.evidence.check_whole(&self.subject.joints).with_context(|| path.to_string())?;
        Ok(None)
    }

    fn read_row(&mut self) -> Result<()> {
        let has_digit = self.records.cells().any(|cell| cell.iter().any(u8::is_ascii_digit));
        ensure!(self.rows > 0 || has_digit, "the row below the header has no numbers; if it gives units, delete it");
        self.check_length()?;
        self.row.line = self.records.line();
        self.row.events.clear();
        let mut stamp = Stamp::default();
        for ((cell, column), title) in self.records.cells().zip(&self.header.columns).zip(&self.header.titles) {
            let mut position = |joint: usize| {
                let text = self.mark.normalise(cell)?;
                if self.options.degrees && !self.subject.joints[joint].slides {
                    return number::parse(&text).map(|degrees: f64| degrees.to_radians() as f32);
                }
                number::parse(&text)
            };
            let read = match (*column, &mut self.row.measured) {
                (Column::Command(joint), _) => position(joint).map(|at| self.row.command[joint] = at),
                (Column::Measured(joint), Some(measured)) => position(joint).map(|at| measured[joint] = at),
                (Column::Event, _) => event::parse(&String::from_utf8_lossy(cell)).map(|all| self.row.events = all),
                (Column::Time, _) => self.mark.normalise(cell).and_then(|text| {
                    stamp = Stamp::parse(&text, self.header.time_exponent)?;
                    let text = if self.header.time_exponent == 0 { text } else { stamp.text().into() };
                    ensure!(
                        self.rows == 0 || stamp >= self.last,
                        "time runs backwards, from {} to {text}; sort the rows, or split the log there",
                        self.row.time
                    );
                    text.as_ref().clone_into(&mut self.row.time);
                    Ok(())
                }),
                (Column::Measured(_) | Column::Other, _) => Ok(()),
            };
            read.with_context(|| format!("column {}", quoted(title)))?;
        }
        self.set_time(stamp)?;
        if !self.options.degrees && !self.options.radians {
            self.evidence.add(&self.row.command, &self.subject.joints);
        }
        self.rows += 1;
        if self.rows == 1 { self.check_start() } else { Ok(()) }
    }

    /// A row of another length has its cells under the wrong titles. Only empty cells at its end may come and go.
    fn check_length(&self) -> Result<()> {
        let (Header { titles, separator, .. }, needed) = (&self.header, self.header.needed_cells());
        let named = titles.iter().rposition(|title| !title.is_empty()).map_or(0, |last| last + 1);
        let cells = self.records.cells().count();
        if cells >= needed && self.records.cells().skip(named).all(<[u8]>::is_empty) {
            return Ok(());
        }
        let hint = match separator {
            _ if cells < needed => "is it cut short?",
            b',' => "with decimal commas, separate the cells by semicolons",
            _ => "put a cell that holds the separator in double quotes",
        };
        Err(anyhow!("the row has {cells} cells, and the header has {named}; {hint}"))
    }

    fn set_time(&mut self, stamp: Stamp) -> Result<()> {
        if self.rows == 0 {
            (self.first, self.last) = (stamp, stamp);
        }
        let row = &mut self.row;
        if let Some(rate) = self.options.rate {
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
        if let Some((_, name)) = self.row.command.iter().zip(self.subject.joint_names()).find(|(at, _)| !at.is_finite())
        {
            bail!("column {}: the first row is the pose at the start, so it must be finite", quoted(name));
        }
        self.evidence.check_start(&self.subject.joints)
    }
}
