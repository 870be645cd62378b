//! From the file of poses to the scene with the table in it.

use std::path::Path;

use anyhow::{Context, Result};
use glam::DVec3;

use super::{Shapes, Survey, read_poses};
use crate::bake::Setup;
use crate::identify::Outcome;
use crate::log::{self, Log, Subject};
use crate::output::{check_is_no_input, write_whole};

/// What to measure, and where to write it.
pub struct Job<'a> {
    pub setup: &'a Setup,
    pub poses: &'a Path,
    pub options: &'a log::Options,
    /// The obstacle's.
    pub name: &'a str,
    /// Those that may touch; empty for the gripper's.
    pub links: &'a [String],
    /// The direction into the table, if not -z.
    pub down: Option<[f64; 3]>,
    pub output: &'a Path,
}

impl Job<'_> {
    pub fn run(&self) -> Result<Outcome> {
        let Self { setup, name, output, .. } = *self;
        check_is_no_input(output, setup.files.iter().map(AsRef::as_ref).chain([self.poses]))?;
        let down = self.down.map_or(DVec3::NEG_Z, DVec3::from).try_normalize();
        let down = down.context("--down takes a direction, such as 0,0,-1")?;
        let gripper = Shapes::of_gripper(setup, self.links)?;

        let options = log::Options { untimed: true, ..self.options.clone() };
        let mut log = Log::open(self.poses, Subject::of_robot(&setup.robot), &options)?;
        let poses = read_poses(&mut log, &setup.robot)?;
        let survey = Survey::of(setup, &gripper, poses, -down).with_context(|| self.poses.display().to_string())?;

        let (scene, failed) = (survey.scene(name, output)?, || format!("{}: cannot write this file", output.display()));
        write_whole(output, |out| out.write_all(scene.as_bytes()).with_context(failed))?;
        Ok(Outcome { summary: survey.summary(name)?, notes: log.notes(), warnings: survey.warnings() })
    }
}
