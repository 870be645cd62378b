//! The CSV that `standoff guard` writes.

use std::borrow::Cow;
use std::fmt::{Display, Write as _};
use std::io::Write;

use anyhow::Result;
use standoff::guard::Status;
use standoff::model::Model;

use super::Outcome;

pub struct Table<W: Write> {
    writer: csv::Writer<W>,
    counts_instructions: bool,
    names_astray: bool,
    cell: String,
}

impl<W: Write> Table<W> {
    /// Writes the header.
    pub fn new(out: W, model: &Model, counts_instructions: bool) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        let titles = ["time"].into_iter().chain(model.joints().map(|joint| joint.name));
        let titles = titles.chain(["status", "clearance", "blocked_by"]);
        let titles = titles.chain(counts_instructions.then_some("instructions"));
        let titles = titles.chain(model.has_servo_model().then_some("astray"));
        writer.write_record(titles.map(|title| as_text(title).into_owned()))?;
        Ok(Self { writer, counts_instructions, names_astray: model.has_servo_model(), cell: String::new() })
    }

    pub fn add(&mut self, outcome: &Outcome) -> Result<()> {
        let tick = outcome.tick;
        self.writer.write_field(outcome.time)?;
        tick.position.iter().try_for_each(|position| self.number(position))?;
        self.writer.write_field(status_word(tick.status))?;
        self.number(tick.clearance)?;
        self.writer.write_field(&*as_text(outcome.blocked_by))?;
        if self.counts_instructions {
            self.number(tick.instructions)?;
        }
        if self.names_astray {
            self.writer.write_field(&*as_text(outcome.astray.unwrap_or_default()))?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }

    /// An f32 gets the fewest digits that read back as the same bits.
    fn number(&mut self, number: impl Display) -> Result<()> {
        self.cell.clear();
        write!(self.cell, "{number}")?;
        Ok(self.writer.write_field(&self.cell)?)
    }
}

pub fn status_word(status: Status) -> &'static str {
    match status {
        Status::Free => "free",
        Status::Limited => "limited",
        Status::Held => "held",
    }
}

/// A spreadsheet would run a name that starts as a formula does.
pub fn as_text(name: &str) -> Cow<'_, str> {
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}").into() } else { name.into() }
}
