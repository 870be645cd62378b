//! Finds the rows that say nothing of a free servo: a joint that touched something, and readings that cannot be.

use std::ops::Range;

use super::figures::quantile;
use super::samples::{Samples, Trace};
use crate::input::names::quoted;
use crate::robot::Robot;

/// A joint is blocked if its reading has stood far from the model for this many seconds.
const STALL: f64 = 0.2;
/// Far is this many times the error that nine in ten of such standing rows are within, and this many counts.
const FAR: f32 = 4.0;
const FAR_COUNTS: f32 = 12.0;
/// Seconds before and after a touch that are left out with it, for the impact and the release.
const AROUND_TOUCH: f64 = 1.0;
/// A reading is wild if it is this many times farther from the model than both its neighbours and the usual error.
const WILD: f32 = 8.0;
const SHOWN_TIMES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Touch,
    Wild,
}

pub struct Outlier {
    pub kind: Kind,
    pub joint: usize,
    /// Where it was first seen, and all that is left out for it.
    pub row: usize,
    pub rows: Range<usize>,
}

/// `errors` are by joint and row.
pub fn find(samples: &Samples, errors: &[Vec<f32>]) -> Vec<Outlier> {
    let joints = samples.joints.iter().zip(errors).enumerate();
    joints.flat_map(|(joint, (trace, errors))| of_joint(samples, joint, trace, errors)).collect()
}

fn of_joint(samples: &Samples, joint: usize, trace: &Trace, errors: &[f32]) -> Vec<Outlier> {
    let (stall, around, rows) = (samples.rows_in(STALL).max(2), samples.rows_in(AROUND_TOUCH), samples.rows());
    let standing: Vec<_> = (stall..rows).filter(|&row| trace.is_steady(&trace.readings[row - stall..=row])).collect();
    let sizes = || errors.iter().map(|error| error.abs()).filter(|size| size.is_finite());
    // A long touch is much of the standing rows, but less of them all.
    let usual = quantile(standing.iter().map(|&row| errors[row].abs()), 0.9).min(2.0 * quantile(sizes(), 0.7));
    let far = (FAR * usual).max(FAR_COUNTS * trace.count);
    let mut found: Vec<Outlier> = Vec::new();
    // A neighbour's hard start also stalls a joint, but for less time.
    let stays_far = |&row: &usize| errors[row - stall..=row].iter().all(|error| error * errors[row].signum() > far);
    for row in standing.into_iter().filter(stays_far) {
        let left_out = row.saturating_sub(stall + around)..rows.min(row + around);
        match found.last_mut() {
            Some(last) if last.rows.end >= left_out.start => last.rows.end = left_out.end,
            _ => found.push(Outlier { kind: Kind::Touch, joint, row: row - stall, rows: left_out }),
        }
    }
    let usual = quantile(sizes(), 0.99).max(trace.count);
    let is_wild = |&row: &usize| errors[row].abs() > WILD * usual.max(errors[row - 1].abs()).max(errors[row + 1].abs());
    found.extend((1..rows - 1).filter(is_wild).map(|row| Outlier { kind: Kind::Wild, joint, row, rows: row..row + 1 }));
    found
}

pub fn warnings(robot: &Robot, samples: &Samples, outliers: &[Outlier]) -> Vec<String> {
    let warning = |alike: &[Outlier]| {
        let shown = alike.iter().take(SHOWN_TIMES).map(|outlier| format!("{:.1} s", samples.times[outlier.row]));
        let more = (alike.len() > SHOWN_TIMES).then(|| format!("{} more times", alike.len() - SHOWN_TIMES));
        let (times, name) = (shown.chain(more).collect::<Vec<_>>().join(", "), &robot.joints[alike[0].joint].name);
        let (seen, remedy) = match alike[0].kind {
            Kind::Touch => ("touched something or was held", "if it was free, it sticks, and the bound is too small"),
            Kind::Wild => ("has a wild reading", "check the bus"),
        };
        format!("joint {} {seen} at {times}, which is left out of the fit; {remedy}", quoted(name))
    };
    outliers.chunk_by(|a, b| (a.joint, a.kind) == (b.joint, b.kind)).map(warning).collect()
}
