//! `standoff table`: poses in which the gripper touches the table in, the scene with that table out.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::DVec3;

use super::Verdict;
use super::bake::{print_notes, write};
use crate::bake::{Setup, Sources};
use crate::log::{self, Log, Subject};
use crate::output::check_is_no_input;
use crate::table::{self, Shapes, Survey};

#[derive(clap::Args)]
pub struct Table {
    #[arg(value_name = "ROBOT.urdf")]
    urdf: PathBuf,
    /// A column for each joint, and a row for each pose in which the gripper touches the table
    #[arg(value_name = "POSES.csv")]
    poses: PathBuf,
    /// The scene to write, with the table in it
    #[arg(short, long, value_name = "MEASURED.toml")]
    output: PathBuf,
    /// The obstacle's name. It replaces one of that name
    #[arg(long, value_name = "NAME", default_value = "table")]
    name: String,
    /// A link that may be the one that touches, if not those of the last two bodies of each chain
    #[arg(long = "link", value_name = "NAME")]
    links: Vec<String>,
    /// Roughly the direction into the table, in the root link's frame, if not 0,0,-1
    #[arg(long, value_name = "X,Y,Z", value_delimiter = ',', allow_hyphen_values = true)]
    down: Option<Vec<f64>>,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten, next_help_heading = "Reading the poses")]
    options: log::Options,
}

impl Table {
    pub fn run(self) -> Result<Verdict> {
        let setup = &Setup::read(&self.urdf, &self.sources)?;
        check_is_no_input(&self.output, setup.files.iter().chain([&self.poses]))?;
        print_notes(&setup.notes);
        let down =
            self.down.map_or(Some(DVec3::NEG_Z), |down| DVec3::from_array(down.try_into().ok()?).try_normalize());
        let down = down.context("--down takes a direction, such as 0,0,-1")?;
        let gripper = Shapes::of_gripper(setup, &self.links)?;

        let options = log::Options { untimed: true, ..self.options };
        let mut log = Log::open(&self.poses, Subject::of_robot(&setup.robot), &options)?;
        let poses = table::read_poses(&mut log, &setup.robot)?;
        print_notes(&log.notes());
        let survey = Survey::of(setup, &gripper, poses, -down).with_context(|| self.poses.display().to_string())?;

        write(&self.output, survey.scene(&self.name, &self.output)?)?;
        crate::console::Stdout.write_all(survey.summary(&self.name)?.as_bytes())?;
        survey.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(Verdict::Done)
    }
}
