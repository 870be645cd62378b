//! The summary that `standoff guard` prints.

use std::collections::BTreeMap;
use std::fmt;

use standoff::guard::Status;

use super::Outcome;
use crate::budget::Load;

/// How many causes the summary lists.
const LISTED: usize = 5;

/// How many causes are counted apart. A log can name new obstacles without end.
const COUNTED: usize = 4096;

/// The first row is the start and no tick, so only its clearance counts.
#[derive(Debug, Default)]
pub struct Tally {
    free: u64,
    limited: u64,
    held: u64,
    /// With its time, as are the worst instructions and the first fault.
    least_clearance: Option<(f32, String)>,
    load: Load,
    instructions: u64,
    worst_instructions: (u32, String),
    longest_change: (u32, String),
    causes: BTreeMap<String, u64>,
    /// By joint: the ticks outside the servo model, and the time of the first.
    astray: BTreeMap<String, (u64, String)>,
    faults: u64,
    first_fault: Option<(String, String)>,
}

impl Tally {
    pub fn load(&self) -> Load {
        self.load
    }

    pub fn add(&mut self, outcome: &Outcome) {
        let (tick, time) = (outcome.tick, outcome.time);
        let is_start = self.least_clearance.is_none();
        if self.least_clearance.as_ref().is_none_or(|(least, _)| tick.clearance < *least) {
            self.least_clearance = Some((tick.clearance, time.to_owned()));
        }
        if is_start {
            return;
        }
        match tick.status {
            Status::Free => self.free += 1,
            Status::Limited => self.limited += 1,
            Status::Held => self.held += 1,
        }
        self.load.add(tick.blocked_by, tick.work);
        self.instructions += u64::from(tick.instructions);
        if tick.instructions > self.worst_instructions.0 {
            self.worst_instructions = (tick.instructions, time.to_owned());
        }
        if tick.changes.longest_call > self.longest_change.0 {
            self.longest_change = (tick.changes.longest_call, time.to_owned());
        }
        if let Some(joint) = outcome.astray {
            self.astray.entry(joint.to_owned()).or_insert_with(|| (0, time.to_owned())).0 += 1;
        }
        let Some(cause) = tick.blocked_by else { return };
        if let Some(count) = self.causes.get_mut(outcome.blocked_by) {
            *count += 1;
        } else if self.causes.len() < COUNTED {
            self.causes.insert(outcome.blocked_by.to_owned(), 1);
        }
        if cause.is_fault() {
            self.faults += 1;
            self.first_fault.get_or_insert_with(|| (outcome.blocked_by.to_owned(), time.to_owned()));
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { free, limited, held, faults, .. } = self;
        let ticks = free + limited + held;
        writeln!(out, "ticks: {ticks} ({free} free, {limited} limited, {held} held)")?;
        match &self.least_clearance {
            Some((least, time)) if least.is_finite() => {
                writeln!(out, "least clearance: {:.3} mm, at time {time}", least * 1e3)?;
            }
            _ => writeln!(out, "least clearance: none, since no pair is checked")?,
        }
        if ticks > 0 {
            writeln!(out, "work of the worst tick: {} units", self.load.worst_work)?;
        }
        if let (worst @ 1.., time) = &self.worst_instructions {
            writeln!(out, "instructions a tick: mean {}, worst {worst}, at time {time}", self.instructions / ticks)?;
        }
        if let (longest @ 1.., time) = &self.longest_change {
            writeln!(out, "longest call that changed the world: {longest} instructions, at time {time}")?;
        }
        if let Some((cause, time)) = &self.first_fault {
            writeln!(out, "faults: {faults} ticks; the first at time {time}: {cause}")?;
        }
        for (joint, (ticks, time)) in &self.astray {
            writeln!(out, "astray: {joint} left its servo model on {ticks} ticks; the first at time {time}")?;
        }
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        if !causes.is_empty() {
            writeln!(out, "blocked most by:")?;
        }
        causes.iter().take(LISTED).try_for_each(|(cause, count)| writeln!(out, "{count:>9}  {cause}"))
    }
}
