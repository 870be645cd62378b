//! Whether a log asks of the servos all that the scene's limits let the guard ask.

use super::samples::{Samples, Trace};
use crate::input::names::{listed, quoted};
use crate::robot::{Joint, Robot};

const ENOUGH_SECONDS: f64 = 60.0;
/// The shares of its velocity and acceleration limits that a joint's goal must reach.
const ENOUGH_SPEED: f64 = 0.75;
const ENOUGH_ACCELERATION: f64 = 0.5;
/// Seconds over which rates are measured, so that a goal's rounding does not count as one.
const WINDOW: f64 = 0.03;

/// The greatest speed and acceleration of a joint's goal.
pub fn top_rates(samples: &Samples, trace: &Trace) -> [f64; 2] {
    let rows = samples.rows_in(WINDOW);
    let seconds =
        |row: usize| (samples.times[row] - samples.times[row - rows]).max(rows as f64 * f64::from(samples.period));
    let speed = |row: usize| f64::from(trace.goals[row] - trace.goals[row - rows]) / seconds(row);
    let rates = (2 * rows..samples.rows()).map(|row| [speed(row), (speed(row) - speed(row - rows)) / seconds(row)]);
    rates.fold([0.0; 2], |most, rates| [0, 1].map(|order| rates[order].abs().max(most[order])))
}

pub fn warnings(robot: &Robot, samples: &Samples) -> Vec<String> {
    let (mut warnings, seconds) = (Vec::new(), samples.seconds());
    if seconds < ENOUGH_SECONDS {
        warnings.push(format!("{seconds:.0} s is too short to show the servos' worst; record two minutes"));
    }
    let joints = || robot.joints.iter().zip(&samples.joints);
    let still = joints().filter(|(joint, trace)| joint.lower < joint.upper && !trace.has_moved());
    let still = listed(still.map(|(joint, _)| &joint.name));
    if !still.is_empty() {
        warnings.push(format!("{still} never moved, so the bound in motion is a guess from the other joints"));
    }
    let gentle = joints().filter(|(_, trace)| trace.has_moved());
    let gentle: Vec<_> = gentle.filter_map(|(joint, trace)| shortfall(samples, joint, trace)).collect();
    if !gentle.is_empty() {
        warnings.push(format!(
            "the motion is too gentle for the scene's limits, so the bound may not hold at them: {}; record a harder \
             one, or lower `velocity` and `acceleration`",
            gentle.join(", ")
        ));
    }
    warnings
}

fn shortfall(samples: &Samples, joint: &Joint, trace: &Trace) -> Option<String> {
    let [speed, acceleration] = top_rates(samples, trace);
    // What the limits let a joint reach within its range, as the window shows it.
    let window = samples.rows_in(WINDOW) as f64 * f64::from(samples.period);
    let range = joint.upper - joint.lower;
    let velocity = joint.velocity.min((range * joint.acceleration).sqrt()).min(range / window);
    let hardest = joint.acceleration.min((velocity * joint.jerk).sqrt()).min(velocity / window);
    let (name, unit) = (quoted(&joint.name), if joint.slides { "m" } else { "rad" });
    if speed < ENOUGH_SPEED * velocity {
        return Some(format!("{name} reached {speed:.2} of {velocity:.2} {unit}/s"));
    }
    (acceleration < ENOUGH_ACCELERATION * hardest)
        .then(|| format!("{name} reached {acceleration:.1} of {hardest:.1} {unit}/s²"))
}
