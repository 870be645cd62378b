//! `standoff table`: poses in which the gripper touches the table in, the scene with that table out.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::Verdict;
use super::bake::print_notes;
use crate::bake::{Setup, Sources};
use crate::log;
use crate::table::Job;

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
        print_notes(&setup.notes);
        let down = self.down.as_deref().map(<[f64; 3]>::try_from).transpose();
        let down = down.map_err(|_| anyhow!("--down takes a direction, such as 0,0,-1"))?;
        let Self { poses, options, name, links, output, .. } = &self;
        let outcome = Job { setup, poses, options, name, links, down, output }.run()?;
        print_notes(&outcome.notes);
        crate::console::Stdout.write_all(outcome.summary.as_bytes())?;
        outcome.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(Verdict::Done)
    }
}
