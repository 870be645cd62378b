//! What each row of a file says. In a recording of ROS messages, that may be only some of the joints.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::event::{self, Event};
use super::header::Header;
use super::joint_state;
use super::number::{DecimalMark, Stamp};
use super::records::Records;
use super::titles::{Column, Titles};
use super::units::Units;
use crate::input::names::quoted;

/// How many names of other joints are kept for a message to the user.
const MOST_STRANGERS: usize = 64;

#[derive(Default)]
pub struct Message {
    pub line: u64,
    pub stamp: Stamp,
    /// In seconds, with the digits that the log gives it.
    pub time: String,
    /// Each joint's command, and then each joint's reading.
    pub positions: Vec<Option<f32>>,
    pub events: Vec<Event>,
}

pub struct Messages {
    pub known: Titles,
    pub header: Header,
    pub units: Units,
    /// Names in cells that the robot does not have.
    pub strangers: BTreeSet<String>,
    pub rows: u64,
    records: Records,
    mark: DecimalMark,
    is_sparse: bool,
    /// Where `--column` picks rostopic's positions by place: the cells that name them, and what the first row had.
    names: Vec<(usize, Vec<u8>)>,
}

impl Messages {
    pub fn new(known: Titles, header: Header, units: Units, records: Records) -> Self {
        let is_by_place = header.joint_state.is_none();
        let names = header.titles.iter().enumerate().filter(|(_, title)| is_by_place && joint_state::is_name(title));
        let names = names.filter(|(_, title)| !known.options.ignores(title)).map(|(cell, _)| (cell, Vec::new()));
        let (names, is_sparse, mark) = (names.collect(), header.is_sparse(), DecimalMark::default());
        Self { known, header, units, strangers: BTreeSet::new(), rows: 0, records, mark, is_sparse, names }
    }

    /// The line of the last row that was read.
    pub fn line(&self) -> u64 {
        self.records.line()
    }

    /// Reads the next row that says anything of this robot. `false` at the end.
    pub fn read(&mut self, message: &mut Message) -> Result<bool> {
        let starts_with_text = self.header.columns[0] == Column::Other;
        while self.records.advance(starts_with_text.then(|| self.header.needed_cells()))? {
            let has_digit = || self.records.cells().any(|cell| cell.iter().any(u8::is_ascii_digit));
            ensure!(
                self.rows > 0 || has_digit(),
                "the row below the header has no numbers; if it gives units, delete it"
            );
            message.line = self.line();
            message.events.clear();
            message.positions.clear();
            message.positions.resize(self.units.positions.len(), None);
            self.read_named(message)?;
            self.read_titled(message)?;
            self.rows += 1;
            if message.positions.iter().any(Option::is_some) || !message.events.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_titled(&mut self, message: &mut Message) -> Result<()> {
        let (joints, units) = (self.known.subject.joints.len(), &self.units);
        for ((cell, column), title) in self.records.cells().zip(&self.header.columns).zip(&self.header.titles) {
            let mut position = |slot: usize| {
                if !(cell.is_empty() && self.is_sparse) {
                    message.positions[slot] = Some(units.positions[slot].read(&self.mark.normalise(cell)?)?);
                }
                Ok(())
            };
            let read = match *column {
                Column::Command(joint) => position(joint),
                Column::Measured(joint) => position(joints + joint),
                Column::Event => event::parse(&String::from_utf8_lossy(cell)).map(|all| message.events = all),
                Column::Time => self.mark.normalise(cell).and_then(|text| message.set_time(&text, units)),
                Column::Other => Ok(()),
            };
            read.with_context(|| format!("column {}", quoted(title)))?;
        }
        Ok(())
    }

    /// Checks the row's shape, and reads the positions whose joints it names itself.
    fn read_named(&mut self, message: &mut Message) -> Result<()> {
        let Some(state) = &self.header.joint_state else {
            return self.check_length().and_then(|()| self.check_names());
        };
        let (known, row) = (&self.known, self.records.cells().collect::<Vec<_>>());
        let is_passive = |name: &str| known.subject.passive.iter().any(|passive| passive == name);
        let is_joint = |name: &[u8]| {
            let name = String::from_utf8_lossy(name);
            known.of_name(&name) != Column::Other || is_passive(&name)
        };
        let last_titled =
            self.header.columns.iter().rposition(|column| !matches!(column, Column::Other | Column::Event));
        ensure!(last_titled < Some(row.len()), "the row has only {} cells; is it cut short?", row.len());
        for [name, cell] in state.positions(&row, is_joint)? {
            let name = String::from_utf8_lossy(name);
            let name = name.trim().trim_matches('"');
            let slot = match known.of_name(name) {
                Column::Command(joint) => joint,
                Column::Measured(joint) => known.subject.joints.len() + joint,
                _ => {
                    if self.strangers.len() < MOST_STRANGERS && !is_passive(name) && !known.options.ignores(name) {
                        self.strangers.insert(name.chars().take(256).collect());
                    }
                    continue;
                }
            };
            let position = self.mark.normalise(cell).and_then(|text| self.units.positions[slot].read(&text));
            let position = position.with_context(|| format!("the position of {}", quoted(name)))?;
            ensure!(message.positions[slot].replace(position).is_none(), "the row names {} twice", quoted(name));
        }
        Ok(())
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

    fn check_names(&mut self) -> Result<()> {
        let mut names = self.names.iter_mut().peekable();
        for (index, cell) in self.records.cells().enumerate() {
            match names.next_if(|(at, _)| *at == index) {
                Some((_, first)) if self.rows == 0 => cell.clone_into(first),
                Some((_, first)) if first != cell => bail!(
                    "column {}: the joints change places, from {} to {}, so a column does not keep to one joint; in \
                     --column, give the name that the cells have",
                    quoted(&self.header.titles[index]),
                    quoted(&String::from_utf8_lossy(first)),
                    quoted(&String::from_utf8_lossy(cell))
                ),
                None if names.peek().is_none() => break,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Message {
    fn set_time(&mut self, text: &str, units: &Units) -> Result<()> {
        self.stamp = Stamp::parse(text, units.time_exponent)?;
        ensure!(
            !units.is_ros_time || self.stamp.is_whole_nanoseconds(),
            "{} is not in whole nanoseconds, as rostopic writes times; for seconds, add --column time_s=HEADER",
            quoted(text)
        );
        if units.time_exponent == 0 {
            text.clone_into(&mut self.time);
        } else {
            self.time = self.stamp.text();
        }
        Ok(())
    }
}
