//! Fits the core's servo model to a log of goals and readings. See `docs/servos.md`.

mod coverage;
mod envelope;
mod figures;
mod fit;
mod follow;
mod levers;
mod masses;
pub mod motion;
mod moves;
mod outliers;
#[cfg(feature = "command")]
mod plot;
mod response;
mod samples;
mod scene_file;
mod summary;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use self::fit::Fit;
use self::samples::Samples;
use crate::bake::Setup;
use crate::input::names::listed;
use crate::log::{self, Log, Subject};
use crate::output::{check_is_no_input, check_second_output, write_whole};
use crate::robot::Robot;

/// What to fit, and where to write it.
pub struct Job<'a> {
    pub setup: &'a Setup,
    pub log: &'a Path,
    pub options: &'a log::Options,
    /// The direction of gravity, if not the scene's or else -z.
    pub down: Option<[f64; 3]>,
    pub output: &'a Path,
    pub plot: Option<Plot<'a>>,
}

/// Where to write a plot of the fit. Only the command can make one, which keeps the code that draws out of the wheel.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    path: &'a Path,
    draw: fn(&Robot, &Samples, &Fit) -> Result<String>,
}

pub struct Outcome {
    /// What was found or written, as text.
    pub summary: String,
    /// How the files were read.
    pub notes: Vec<String>,
    /// Reasons to record the log again.
    pub warnings: Vec<String>,
}

impl Job<'_> {
    pub fn run(&self) -> Result<Outcome> {
        let Self { setup, output, .. } = *self;
        let inputs = || setup.files.iter().map(AsRef::as_ref).chain([self.log]);
        check_is_no_input(output, inputs())?;
        self.plot.map_or(Ok(()), |plot| check_second_output("plot", plot.path, output, inputs()))?;
        check_velocity_limits(setup)?;

        let mut log = Log::open(self.log, Subject::of_robot(&setup.robot), self.options)?;
        let samples = Samples::read(&mut log, &setup.robot)?;
        let name = self.log.display();
        let fit = Fit::to(setup, &samples, self.down()?).with_context(|| name.to_string())?;
        let scene = scene_file::with_model(setup, &fit.model, output)?;
        let plot = self.plot.map(|plot| (plot.draw)(&setup.robot, &samples, &fit)).transpose()?;
        write_whole(output, |out| Ok(out.write_all(scene.as_bytes())?))?;
        if let Some((Plot { path, .. }, plot)) = self.plot.zip(plot) {
            write_whole(path, |out| Ok(out.write_all(plot.as_bytes())?))?;
        }

        let mut notes = log.notes();
        notes.extend(masses::note(&setup.robot));
        if setup.lag > 0.0 {
            notes.push("the scene's `lag` is kept, and costs room; the fitted model covers the lag without it".into());
        }
        let warnings = coverage::warnings(&setup.robot, &samples).into_iter().chain(fit.warnings(setup, &samples));
        let warnings = warnings.map(|warning| format!("{name}: {warning}")).collect();
        Ok(Outcome { summary: summary::text(&setup.robot, &samples, &fit)?, notes, warnings })
    }

    fn down(&self) -> Result<DVec3> {
        let scenes = self.setup.servo_model.as_ref().map(|model| crate::cover::geometry::widen(model.response.down));
        let down = self.down.map(DVec3::from).or(scenes).unwrap_or(DVec3::NEG_Z);
        down.try_normalize().context("`down` must be the direction of gravity, such as 0,0,-1")
    }
}

fn check_velocity_limits(setup: &Setup) -> Result<()> {
    let unlimited = setup.robot.joints.iter().filter(|joint| joint.velocity.is_infinite());
    let (unlimited, urdf) = (listed(unlimited.map(|joint| &joint.name)), setup.files[0].display());
    ensure!(
        unlimited.is_empty(),
        "{urdf}: a servo model needs a velocity limit for {unlimited}; set `velocity` under [servos] in the scene"
    );
    Ok(())
}
