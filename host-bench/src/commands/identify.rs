//! `standoff identify`: a log of goals and readings in, the scene with a model of the servos out.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::Verdict;
use super::bake::print_notes;
use crate::bake::{Setup, Sources};
use crate::identify::Job;
use crate::log;

#[derive(clap::Args)]
pub struct Identify {
    #[arg(value_name = "ROBOT.urdf")]
    urdf: PathBuf,
    /// A `time` column, and for each joint the goal sent and NAME.measured, the reading just before
    #[arg(value_name = "LOG.csv")]
    log: PathBuf,
    /// The scene to write, with the fit added
    #[arg(short, long, value_name = "FITTED.toml")]
    output: PathBuf,
    /// Also plot each joint's errors within its bound
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// The direction of gravity in the root link's frame, if not 0,0,-1
    #[arg(long, value_name = "X,Y,Z", value_delimiter = ',', allow_hyphen_values = true)]
    down: Option<Vec<f64>>,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten, next_help_heading = "Reading the log")]
    options: log::Options,
}

impl Identify {
    pub fn run(self) -> Result<Verdict> {
        let setup = Setup::read(&self.urdf, &self.sources)?;
        print_notes(&setup.notes);
        let down = self.down.map(<[f64; 3]>::try_from).transpose();
        let down = down.map_err(|_| anyhow!("--down takes three numbers, such as 0,0,-1"))?;
        let (options, output, plot) = (&self.options, &self.output, self.plot.as_deref());
        let outcome = Job { setup: &setup, log: &self.log, options, down, output, plot }.run()?;
        print_notes(&outcome.notes);
        std::io::stdout().write_all(outcome.summary.as_bytes())?;
        outcome.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(Verdict::Done)
    }
}
