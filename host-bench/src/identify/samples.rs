//! A whole log of goals and readings, by joint.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use super::figures::{quantile, width};
use crate::input::names::{listed, quoted};
use crate::log::Log;
use crate::robot::{Joint, Robot};
use crate::scene::servo::POSITIONS;

/// Rows times joints: eight minutes of eight joints at 1 kHz.
const MOST_READINGS: usize = 4_000_000;
const FEWEST_ROWS: usize = 100;
const FEWEST_SECONDS: f64 = 10.0;
/// Seconds. Outside this, the time column has another unit.
const PERIODS: RangeInclusive<f32> = 1e-4..=0.5;

/// Radians or metres. No servo is taken to hold its place more finely.
const FINEST_COUNT: f32 = 1e-5;
/// A joint has moved once it spans this many counts.
const MOVE_COUNTS: f32 = 10.0;

pub struct Samples {
    /// Seconds since the first row.
    pub times: Vec<f64>,
    /// The periods that occur, and which of them led to each row.
    pub periods: Vec<f32>,
    pub period_of: Vec<usize>,
    /// The median period.
    pub period: f32,
    pub joints: Vec<Trace>,
}

pub struct Trace {
    pub goals: Vec<f32>,
    /// Each was taken just before the goal of its row was sent. NaN where there is none.
    pub readings: Vec<f32>,
    /// The least change of position that means anything.
    pub count: f32,
}

impl Trace {
    fn of(joint: &Joint) -> Self {
        Self { goals: Vec::new(), readings: Vec::new(), count: (joint.resolution as f32).max(FINEST_COUNT) }
    }

    pub fn has_moved(&self) -> bool {
        width(&self.goals).min(width(&self.readings)) > MOVE_COUNTS * self.count
    }

    /// Whether these positions are all within a count of the first.
    pub fn is_steady(&self, positions: &[f32]) -> bool {
        let near = |at: &f32| (at - positions[0]).abs() <= 1.01 * self.count;
        positions.iter().rev().all(near)
    }
}

impl Samples {
    pub fn read(log: &mut Log, robot: &Robot) -> Result<Self> {
        let path = log.path().display().to_string();
        let columns = listed(robot.joint_names().map(|name| format!("{name}.measured")));
        ensure!(log.has_readings(), "{path}: the log has no readings to fit; add the columns {columns}");
        let joints = robot.joints.iter().map(Trace::of).collect();
        let mut samples = Self { times: Vec::new(), periods: Vec::new(), period_of: Vec::new(), period: 0.0, joints };
        let (most_rows, mut seen) = (MOST_READINGS / robot.joints.len(), HashMap::new());
        while let Some(row) = log.next_row()? {
            let line = row.line;
            ensure!(samples.rows() < most_rows, "{path}:{line}: over {most_rows} rows, the limit; cut the log here");
            let is_position = |at: &f32| POSITIONS.contains(&f64::from(*at));
            let cells = row.command.iter().zip(row.measured.iter().flatten());
            for ((trace, joint), (goal, reading)) in samples.joints.iter_mut().zip(&robot.joints).zip(cells) {
                let name = &joint.name;
                ensure!(is_position(goal), "{path}:{line}: column {}: {goal} is no goal for a servo", quoted(name));
                let last = trace.goals.last().copied().unwrap_or(*goal);
                let unwrapped = |at: f32| if joint.wraps { at + ((last - at) / TAU).round() * TAU } else { at };
                trace.goals.push(unwrapped(*goal));
                trace.readings.push(if is_position(reading) { unwrapped(*reading) } else { f32::NAN });
            }
            samples.times.push(row.elapsed);
            samples.period_of.push(*seen.entry(row.period.to_bits()).or_insert_with(|| {
                samples.periods.push(row.period);
                samples.periods.len() - 1
            }));
        }
        samples.period = quantile(samples.period_of.iter().map(|&index| samples.periods[index]), 0.5);
        samples.check().context(path)?;
        Ok(samples)
    }

    fn check(&self) -> Result<()> {
        let (rows, seconds, period) = (self.rows(), self.seconds(), self.period);
        ensure!(
            rows >= FEWEST_ROWS && seconds >= FEWEST_SECONDS,
            "the log is too short to fit, with {rows} rows in {seconds:.1} s; record two minutes of motion"
        );
        ensure!(
            PERIODS.contains(&period),
            "its rows are {period} s apart, and a fit needs {} to {} s; if the time is in ms, title it `time (ms)`",
            PERIODS.start(),
            PERIODS.end()
        );
        ensure!(
            self.joints.iter().any(Trace::has_moved),
            "no joint ever moved, so there is nothing to fit; `standoff identify --motion` writes a motion to record"
        );
        let is_echo = self.joints.iter().all(|trace| trace.readings == trace.goals);
        ensure!(!is_echo, "every reading equals the goal in its row; record what the servos read, before the goal");
        Ok(())
    }

    pub fn rows(&self) -> usize {
        self.times.len()
    }

    pub fn seconds(&self) -> f64 {
        self.times.last().copied().unwrap_or(0.0)
    }

    /// The rows that usually pass in this many seconds, and at least one.
    pub fn rows_in(&self, seconds: f64) -> usize {
        ((seconds / f64::from(self.period)).round() as usize).max(1)
    }

    pub fn goal(&self, row: usize) -> Vec<f64> {
        self.joints.iter().map(|trace| trace.goals[row].into()).collect()
    }
}
