//! What `standoff identify` prints.

use std::fmt::{self, Write};

use super::fit::{Fit, SAFETY, Use};
use super::samples::Samples;
use crate::robot::Robot;

pub fn text(robot: &Robot, samples: &Samples, fit: &Fit) -> Result<String, fmt::Error> {
    let mut out = String::new();
    let count = |wanted| fit.uses.iter().filter(|&&found| found == wanted).count();
    let (rows, seconds, rate) = (samples.rows(), samples.seconds(), 1.0 / samples.period);
    writeln!(out, "{}: {rows} rows in {seconds:.0} s at {rate:.0} Hz, {} left out", robot.name, count(Use::LeftOut))?;
    writeln!(out, "servo model: {}", fit.model.response)?;

    let width = robot.joint_names().map(|name| name.chars().count()).fold("joint".len(), usize::max);
    writeln!(out, "\n{:width$}  rms error  worst error  bound at rest  widest bound        check", "joint")?;
    let used = || (0..rows).filter(|&row| fit.uses[row] != Use::LeftOut);
    for ((joint, found), servo) in robot.joints.iter().zip(&fit.joints).zip(&fit.model.joints) {
        let squares: f64 = used().map(|row| f64::from(found.errors[row]).powi(2)).sum();
        let rms = 1e3 * (squares / used().count() as f64).sqrt();
        let [worst, widest] =
            [&found.errors, &found.bounds].map(|values| used().map(|row| 1e3 * values[row].abs()).fold(0.0, f32::max));
        let (name, rest, unit) = (&joint.name, 1e3 * servo.error, if joint.slides { "mm" } else { "mrad" });
        let check = 1e2 * found.check.worst;
        writeln!(
            out,
            "{name:width$}  {rms:>9.2}  {worst:>11.2}  {rest:>13.2}  {widest:>12.2}  {unit:4}  {check:>4.0}%"
        )?;
    }

    let readings = count(Use::HeldOut) * fit.joints.len();
    let outside: usize = fit.joints.iter().map(|joint| joint.check.rows_outside).sum();
    let worst = 1e2 * fit.joints.iter().map(|joint| joint.check.worst).fold(0.0, f64::max);
    writeln!(
        out,
        "\ncheck: a bound fitted without a quarter of the log held for {} of that quarter's {readings} readings; the \
         worst took {worst:.0}% of it",
        readings - outside
    )?;
    writeln!(
        out,
        "The written bound is fitted to the whole log, and is {SAFETY} times as wide. It is measured, not proven."
    )?;
    Ok(out)
}
