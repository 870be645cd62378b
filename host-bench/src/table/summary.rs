//! What `standoff table` prints.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;

use super::zeros::{Correction, PROBES};
use super::{Shapes, Survey};
use crate::input::names::{listed, quoted};

/// Metres. A larger residual is more than a hand's unsteadiness.
const TOLERATED: f64 = 0.001;
/// A plane and one zero take four poses. With fewer than this, almost any joint seems to explain the residuals.
const POSES_FOR_ZEROS: usize = 6;
/// A zero explains the residuals if it leaves under this share of them.
const EXPLAINED: f64 = 0.5;
/// A joint is as likely as the best if it leaves under this many times as much, and these metres more.
const AS_LIKELY: (f64, f64) = (2.0, 5e-5);
/// The standard errors that the margin should cover.
const ERRORS: f64 = 2.0;

impl Survey<'_> {
    pub fn summary(&self, name: &str) -> Result<String> {
        let (Self { setup, plane, .. }, mut out) = (self, String::new());
        let names = plane.touches.iter().map(|touch| setup.part_name(touch.link)).chain(setup.robot.joint_names());
        let width = names.map(|name| name.chars().count()).fold("touches".len(), usize::max);
        writeln!(out, "line  {:width$}        x        y        z   residual", "touches")?;
        for ((line, touch), residual) in self.poses.lines.iter().zip(&plane.touches).zip(plane.residuals()) {
            let (link, [x, y, z]) = (setup.part_name(touch.link), touch.point.to_array());
            writeln!(out, "{line:>4}  {link:width$}  {x:>7.4}  {y:>7.4}  {z:>7.4}  {:>+6.2} mm", 1e3 * residual)?;
        }
        writeln!(
            out,
            "\nresidual: {:.2} mm root mean square, {:.2} mm at most",
            1e3 * plane.scatter(),
            1e3 * self.worst()
        )?;
        writeln!(out, "tilt: {:.2} degrees", plane.normal.angle_between(self.up).to_degrees())?;
        let frames = setup.robot.link_poses(&self.poses.positions[0]);
        if let Some(foot) = Shapes::of(setup, |link| setup.body(link) == 0).lowest(&frames, plane.normal) {
            writeln!(out, "the base's lowest point: {:+.2} mm over the plane", 1e3 * plane.height(foot.point))?;
        }
        if self.shows_zeros() {
            self.write_zeros(&mut out, width)?;
        }
        let is_new = setup.obstacles.iter().all(|obstacle| obstacle.name != name);
        let (done, raise) = (if is_new { "added as" } else { "replaced by" }, 1e3 * self.raise());
        writeln!(out, "\n{} is {done} a half-space, {raise:.2} mm over the plane, at the highest touch", quoted(name))?;
        Ok(out)
    }

    pub fn warnings(&self) -> Vec<String> {
        let few = (!self.shows_zeros()).then(|| {
            let count = self.plane.touches.len();
            format!("a plane fits {count} poses well even if a joint's zero is wrong; record {POSES_FOR_ZEROS} or more")
        });
        [few, self.misfit(), self.uncertainty(), self.sunken_links()].into_iter().flatten().collect()
    }

    fn write_zeros(&self, out: &mut String, width: usize) -> Result<()> {
        writeln!(out, "\n{:width$}  a wrong zero shows as   best correction  leaves", "joint")?;
        for (joint, zero) in self.setup.robot.joints.iter().zip(&self.zeros) {
            let (name, unit, probe) = (&joint.name, unit(joint.slides), PROBES[usize::from(joint.slides)]);
            let Some(Correction { amount, scatter }) = zero.correction else {
                writeln!(out, "{name:width$}  nothing, in these poses")?;
                continue;
            };
            let effect = format!("{:.2} mm for {probe} {unit}", 1e3 * zero.effect);
            writeln!(out, "{name:width$}  {effect:22}  {amount:>+11.4} {unit:3}  {:.2} mm", 1e3 * scatter)?;
        }
        Ok(())
    }

    fn shows_zeros(&self) -> bool {
        self.plane.touches.len() >= POSES_FOR_ZEROS
    }

    fn worst(&self) -> f64 {
        self.plane.residuals().map(f64::abs).fold(0.0, f64::max)
    }

    fn misfit(&self) -> Option<String> {
        let corrections = self.setup.robot.joints.iter().zip(&self.zeros);
        let mut corrections: Vec<_> = corrections.filter_map(|(joint, zero)| Some((joint, zero.correction?))).collect();
        corrections.sort_by(|a, b| a.1.scatter.total_cmp(&b.1.scatter));
        let least = corrections.first().map_or(0.0, |best| best.1.scatter);
        let most = (AS_LIKELY.0 * least + AS_LIKELY.1).min(EXPLAINED * self.plane.scatter());
        let likely = corrections.iter().filter(|(_, correction)| self.shows_zeros() && correction.scatter < most);
        let likely =
            likely.map(|(joint, it)| format!("{:+.4} {} to {}", it.amount, unit(joint.slides), quoted(&joint.name)));
        let cause = match likely.collect::<Vec<_>>().join(", or ") {
            none if none.is_empty() => "A pose may not touch, a link may bend, or zeros may be wrong".to_owned(),
            some => format!("A wrong zero would explain it: add {some}"),
        };
        let worst = self.worst();
        (worst > TOLERATED).then(|| {
            format!(
                "a touch is {:.1} mm off the plane, and elsewhere the guard may be off by more. {cause}. Correct that, \
                 and measure again",
                1e3 * worst
            )
        })
    }

    fn uncertainty(&self) -> Option<String> {
        let farthest =
            self.reach.radius + (self.reach.centre - self.plane.centre).reject_from(self.plane.normal).length();
        let error = ERRORS * self.plane.standard_error(farthest)?;
        (error > self.setup.margin.max(TOLERATED)).then(|| {
            format!(
                "at the edge of the robot's reach the plane may be off by {:.1} mm, more than the scene's margin; \
                 touch at more places, and farther apart",
                1e3 * error
            )
        })
    }

    /// Links that the poses put beneath the table, which no true pose can.
    fn sunken_links(&self) -> Option<String> {
        let Self { setup, plane, .. } = self;
        let moving = Shapes::of(setup, |link| setup.body(link) != 0);
        let lowest =
            self.poses.positions.iter().filter_map(|pose| moving.lowest(&setup.robot.link_poses(pose), plane.normal));
        let sunken = lowest.filter(|touch| plane.height(touch.point) < -self.worst() - TOLERATED);
        let sunken: BTreeSet<_> = sunken.map(|touch| setup.part_name(touch.link)).collect();
        (!sunken.is_empty()).then(|| {
            format!(
                "{}: beneath the plane in some poses. If such a link is what touched, name it with --link; if the \
                 surface ends before it, make the obstacle a box",
                listed(sunken)
            )
        })
    }
}

fn unit(slides: bool) -> &'static str {
    if slides { "m" } else { "rad" }
}
