//! One row of a guarded log, as the page shows it.

use serde_json::{Value, json};
use standoff::guard::{Cause, Status};

use super::short;
use crate::guarded::Outcome;
use crate::guarded::table::status_word;

/// Why a row is listed. Of an intervention's kinds, the last is the gravest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Event,
    /// A limit on velocity, acceleration or jerk.
    Speed,
    Other,
    /// A limit on position.
    Limit,
    Collision,
    Fault,
}

impl Kind {
    fn of(cause: Option<Cause>) -> Self {
        match cause {
            Some(cause) if cause.is_fault() => Self::Fault,
            Some(Cause::Pair(..)) => Self::Collision,
            Some(Cause::PositionLimit(_)) => Self::Limit,
            Some(Cause::VelocityLimit(_) | Cause::AccelerationLimit(_) | Cause::JerkLimit(_)) => Self::Speed,
            _ => Self::Other,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Event => "event",
            Self::Speed => "speed",
            Self::Other => "other",
            Self::Limit => "limit",
            Self::Collision => "collision",
            Self::Fault => "fault",
        }
    }
}

pub struct Sample {
    /// Counted from 0, which is the start.
    pub row: u64,
    /// As the log writes it.
    pub time: String,
    /// `None` when free.
    pub kind: Option<Kind>,
    pub position: Vec<f32>,
    pub clearance: f32,
    pub instructions: u32,
    command: Vec<f32>,
    measured: Option<Vec<f32>>,
    status: Status,
    blocked_by: String,
    pair: Option<[String; 2]>,
    astray: Option<String>,
}

impl Sample {
    pub fn new(row: u64, outcome: &Outcome) -> Self {
        let tick = outcome.tick;
        Self {
            row,
            time: outcome.time.to_owned(),
            kind: (tick.status != Status::Free).then(|| Kind::of(tick.blocked_by)),
            position: tick.position.to_vec(),
            clearance: tick.clearance,
            instructions: tick.instructions,
            command: tick.command.to_vec(),
            measured: outcome.measured.map(<[f32]>::to_vec),
            status: tick.status,
            blocked_by: outcome.blocked_by.to_owned(),
            pair: outcome.pair.map(|names| names.map(str::to_owned)),
            astray: outcome.astray.map(str::to_owned),
        }
    }

    /// A fault beats a joint astray, then come the other kinds. Among equals, the least clearance wins.
    pub fn rank(&self) -> impl PartialOrd + use<> {
        (self.kind == Some(Kind::Fault), self.astray.is_some(), self.kind, -self.clearance)
    }

    /// The square of the distance from the output to the command.
    pub fn shortfall(&self) -> f32 {
        self.command.iter().zip(&self.position).map(|(command, position)| (command - position).powi(2)).sum()
    }

    /// `least` and `instructions` are the extremes of the rows that it stands for. What it lacks is left out.
    pub fn to_json(&self, least: f32, instructions: u32) -> Value {
        let is_blocked = self.kind.is_some();
        let mut fields = json!({
            "row": self.row, "time": self.time, "status": status_word(self.status), "position": pose(&self.position),
            "command": is_blocked.then(|| pose(&self.command)), "measured": self.measured.as_deref().map(pose),
            "clearance": short(self.clearance), "least": (least < self.clearance).then(|| short(least)),
            "instructions": (instructions > 0).then_some(instructions), "kind": self.kind.map(Kind::word),
            "blockedBy": is_blocked.then_some(&self.blocked_by), "pair": self.pair, "astray": self.astray,
        });
        fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        fields
    }
}

/// JSON has no NaN or infinity, so those go as text.
fn pose(values: &[f32]) -> Value {
    values.iter().map(|&value| if value.is_finite() { json!(short(value)) } else { json!(value.to_string()) }).collect()
}
