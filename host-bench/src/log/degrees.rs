//! Tells a log in degrees, or in some other unit, from one in radians that merely asks for too much.

use std::f32::consts::{PI, TAU};

use anyhow::{Result, bail};

use super::JointRange;
use super::titles::Titles;
use super::units::{Units, as_percent};
use crate::input::names::quoted;

/// Radians that a log in degrees may overshoot a limit by.
const OVERSHOOT: f32 = 0.5;

/// A log that starts in range is only refused if it goes past this: two turns, or 13 degrees.
const LEAST_PEAK: f32 = 2.0 * TAU;

/// A slide that is sent past a limit by this many times its range is in another unit.
const FAR_RANGES: f32 = 10.0;

/// A row is wild if, in radians, it puts a joint more than half a turn past a limit.
#[derive(Default)]
pub struct Evidence {
    /// Those whose unit no `--scale` gives, each with its place in a command.
    joints: Vec<(usize, JointRange)>,
    /// The least and the greatest finite command of each.
    spans: Vec<(f32, f32)>,
    in_degrees: bool,
    in_radians: bool,
    rows: u64,
    wild: u64,
    /// Wild rows that are in range if read as degrees.
    fitting: u64,
    /// How often the wildest value changed. A test of the limits holds one value; motion changes it.
    changes: u64,
    last: f32,
    /// The wildest value of all, and its joint.
    peak: (f32, usize),
}

impl Evidence {
    pub fn new(known: &Titles, units: &Units) -> Self {
        let joints = known.subject.joints.iter().cloned().enumerate();
        let joints: Vec<_> = joints.filter(|(joint, _)| units.positions[*joint].own_scale.is_none()).collect();
        let spans = vec![(f32::INFINITY, f32::NEG_INFINITY); joints.len()];
        Self { joints, spans, in_degrees: known.options.degrees, in_radians: known.options.radians, ..Self::default() }
    }

    pub fn add(&mut self, command: &[f32]) {
        self.rows += 1;
        let finite = || {
            let joints = self.joints.iter().map(|(place, joint)| (&command[*place], joint));
            joints.enumerate().filter(|(_, (at, _))| at.is_finite())
        };
        for (joint, (at, _)) in finite() {
            self.spans[joint] = (at.min(self.spans[joint].0), at.max(self.spans[joint].1));
        }
        if self.in_degrees || self.in_radians {
            return;
        }
        let turning = || finite().filter(|(_, (_, joint))| !joint.slides);
        let beyond = |at: f32, joint: &JointRange| (joint.lower - at).max(at - joint.upper);
        let wild = turning().filter(|(_, (at, joint))| beyond(**at, joint) > PI);
        let Some((joint, (&at, _))) = wild.max_by(|(_, (a, _)), (_, (b, _))| a.abs().total_cmp(&b.abs())) else {
            return;
        };
        self.wild += 1;
        if turning().all(|(_, (at, joint))| beyond(at.to_radians(), joint) <= OVERSHOOT) {
            self.fitting += 1;
            self.changes += u64::from(std::mem::replace(&mut self.last, at) != at);
            if at.abs() > self.peak.0.abs() {
                self.peak = (at, joint);
            }
        }
    }

    /// No arm starts half a turn past a limit, so one row is enough there.
    pub fn check_start(&self) -> Result<()> {
        if self.fitting > 0 { self.refuse() } else { Ok(()) }
    }

    /// A quarter of the rows must be wild, nine in ten of those must fit, and they must move.
    pub fn check_whole(&self) -> Result<()> {
        let mostly = 4 * self.wild >= self.rows && 10 * self.fitting >= 9 * self.wild;
        if mostly && self.changes >= 3 && self.peak.0.abs() > LEAST_PEAK { self.refuse() } else { Ok(()) }
    }

    /// Signs of a wrong unit that are too weak to refuse the log for.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let wild = self.wild;
        let wild = (wild > 0).then(|| {
            format!("{wild} rows are over half a turn past a joint limit; if they are degrees, add --degrees")
        });
        let doubt = |((_, joint), &(least, most)): (&(usize, JointRange), &(f32, f32))| {
            let (name, far) = (quoted(&joint.name), FAR_RANGES * (joint.upper - joint.lower));
            if joint.slides {
                let is_far = far > 0.0 && (joint.lower - least).max(most - joint.upper) > far;
                is_far.then(|| format!("{name} goes from {least} to {most} m; if that is another unit, add a --scale"))
            } else {
                let fits = least >= 0.0 && most > 0.0 && most <= 100_f64.to_radians() as f32;
                (self.in_degrees && fits && name.to_lowercase().contains("gripper")).then(|| {
                    format!(
                        "{name} is read as degrees, but LeRobot's gripper runs from 0 to 100; {}",
                        as_percent(joint)
                    )
                })
            }
        };
        wild.into_iter().chain(self.joints.iter().zip(&self.spans).filter_map(doubt))
    }

    fn refuse(&self) -> Result<()> {
        let (at, JointRange { name, lower, upper, .. }) = (self.peak.0, &self.joints[self.peak.1].1);
        bail!(
            "the log looks like degrees: {} goes to {at}, and its range is {lower} to {upper} radians; add --degrees, \
             or a --scale for another unit, or --radians if that is meant",
            quoted(name)
        )
    }
}
