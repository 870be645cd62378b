//! Ticks, one or many, and what they answer.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use standoff::guard::{Cause, Status};
use standoff_host::guarded::table::status_word;

use crate::answers::{Step, Steps};
use crate::named::Named;

/// A [`Step`] but for its position, which can be made without the GIL.
pub struct Tick {
    status: Status,
    clearance: f32,
    cause: Option<&'static str>,
    blocked_by: Vec<String>,
    fault: bool,
    astray: Option<String>,
    work: u32,
}

/// When the rows of a chunk come, in seconds.
pub enum Timing {
    Periods(Vec<f64>),
    Times(Vec<f64>),
}

impl Named<'_> {
    /// Without a command, it follows the last proven stop.
    pub fn tick(&mut self, command: Option<&[f32]>, measured: Option<&[f32]>, period: f32) -> Tick {
        self.notes.time = None;
        let step = match (command, measured) {
            (Some(command), Some(measured)) => self.core.step_measured(command, measured, period),
            (Some(command), None) => self.core.step(command, period),
            (None, _) => self.core.stop(period),
        };
        let (status, cause, astray, work) = (step.status(), step.blocked_by(), step.astray(), step.work());
        self.named(status, cause, astray, work)
    }

    /// A tick for each row. Gives the positions too, one after another.
    pub fn ticks(&mut self, commands: &[f32], measured: Option<&[f32]>, timing: &Timing) -> (Vec<Tick>, Vec<f32>) {
        let (joints, mut positions) = (self.core.position().len(), Vec::with_capacity(commands.len()));
        let (Timing::Periods(seconds) | Timing::Times(seconds)) = timing;
        let ticks = seconds.iter().enumerate().map(|(row, &seconds)| {
            let row = row * joints..(row + 1) * joints;
            let (command, measured) = (&commands[row.clone()], measured.map(|measured| &measured[row]));
            let tick = match (timing, self.notes.time) {
                (Timing::Periods(_), _) => self.tick(Some(command), measured, seconds as f32),
                (Timing::Times(_), Some(last)) => self.tick(Some(command), measured, (seconds - last) as f32),
                (Timing::Times(_), None) => self.instant(command),
            };
            self.notes.time = matches!(timing, Timing::Times(_)).then_some(seconds);
            positions.extend_from_slice(self.core.position());
            tick
        });
        (ticks.collect(), positions)
    }

    /// The row that starts the clock. No time has passed, so it is no tick, just as the first row of a log is none.
    fn instant(&self, command: &[f32]) -> Tick {
        let cause = command.iter().zip(self.core.position()).position(|(a, b)| a != b).map(Cause::VelocityLimit);
        let cause = if command.iter().all(|number| number.is_finite()) { cause } else { Some(Cause::BadCommand) };
        let status = if cause.is_some() { Status::Held } else { Status::Free };
        self.named(status, cause, None, 0)
    }

    fn named(&self, status: Status, cause: Option<Cause>, astray: Option<usize>, work: u32) -> Tick {
        let (fault, astray) = (cause.is_some_and(Cause::is_fault), astray.and_then(|joint| self.joint_name(joint)));
        let (cause, blocked_by) = cause.map(|cause| self.describe(cause)).unzip();
        let (clearance, blocked_by) = (self.core.clearance(), blocked_by.unwrap_or_default());
        Tick { status, clearance, cause, blocked_by, fault, astray, work }
    }

    fn joint_name(&self, index: usize) -> Option<String> {
        self.core.model().joints().nth(index).map(|joint| joint.name.to_owned())
    }

    fn describe(&self, cause: Cause) -> (&'static str, Vec<String>) {
        let joint = |index| self.joint_name(index).into_iter().collect();
        match cause {
            Cause::Pair(a, b) => ("pair", <[_; 2]>::from(self.pair([a, b])).into()),
            Cause::PositionLimit(index) => ("position limit", joint(index)),
            Cause::VelocityLimit(index) => ("velocity limit", joint(index)),
            Cause::AccelerationLimit(index) => ("acceleration limit", joint(index)),
            Cause::JerkLimit(index) => ("jerk limit", joint(index)),
            Cause::Astray(index) => ("astray", joint(index)),
            Cause::Unproven => ("unproven", Vec::new()),
            Cause::FloatMode => ("float mode", Vec::new()),
            Cause::Tracking(index) => ("tracking", joint(index)),
            Cause::Budget => ("budget", Vec::new()),
            Cause::Stop => ("stop", Vec::new()),
            Cause::BadCommand => ("bad command", Vec::new()),
            Cause::BadPeriod => ("bad period", Vec::new()),
            Cause::BadReading => ("bad reading", Vec::new()),
            Cause::Internal => ("internal", Vec::new()),
            _ => ("other", Vec::new()),
        }
    }
}

pub fn step(py: Python<'_>, tick: Tick, position: Vec<f32>) -> Step {
    let Tick { status, clearance, cause, blocked_by, fault, astray, work } = tick;
    let (position, status) = (PyArray1::from_slice(py, &position).unbind(), status_word(status).into());
    Step { position, status, clearance, cause: cause.map(String::from), blocked_by, fault, astray, work }
}

pub fn steps(py: Python<'_>, ticks: &[Tick], positions: Vec<f32>, joints: usize) -> PyResult<Steps> {
    let array = py.import("numpy")?.getattr("array")?;
    let words = |list: Bound<'_, PyList>, dtype: &str| array.call1((list, dtype)).map(Bound::unbind);
    Ok(Steps {
        position: PyArray1::from_vec(py, positions).reshape([ticks.len(), joints])?.unbind(),
        status: words(PyList::new(py, ticks.iter().map(|tick| status_word(tick.status)))?, "U7")?,
        clearance: PyArray1::from_iter(py, ticks.iter().map(|tick| tick.clearance)).unbind(),
        cause: words(PyList::new(py, ticks.iter().map(|tick| tick.cause))?, "O")?,
        blocked_by: PyList::new(py, ticks.iter().map(|tick| &tick.blocked_by))?.unbind(),
        fault: PyArray1::from_iter(py, ticks.iter().map(|tick| tick.fault)).unbind(),
        astray: words(PyList::new(py, ticks.iter().map(|tick| &tick.astray))?, "O")?,
        work: PyArray1::from_iter(py, ticks.iter().map(|tick| tick.work)).unbind(),
    })
}
