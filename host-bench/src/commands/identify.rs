//! `standoff identify`: a log of goals and readings in, the scene with a model of the servos out.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::Verdict;
use super::bake::print_notes;
use crate::bake::{Setup, Sources};
use crate::identify::{Job, Plot, motion};
use crate::log;

#[derive(clap::Args)]
pub struct Identify {
    #[arg(value_name = "ROBOT.urdf")]
    urdf: PathBuf,
    /// A `time` column, and for each joint the goal sent and NAME.measured, the reading just before
    #[arg(value_name = "LOG.csv", required_unless_present = "motion")]
    log: Option<PathBuf>,
    /// The scene to write, with the fit added; or with --motion, the command log
    #[arg(short, long, value_name = "FITTED.toml")]
    output: PathBuf,
    /// Also plot each joint's errors within its bound
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// The direction of gravity in the root link's frame, if not 0,0,-1
    #[arg(long, value_name = "X,Y,Z", value_delimiter = ',', allow_hyphen_values = true)]
    down: Option<Vec<f64>>,
    /// Fit nothing, but write two minutes of motion to record, at --rate and far from any collision
    #[arg(long, requires = "rate", conflicts_with_all = ["log", "plot", "down", "degrees", "columns", "scales", "offsets"])]
    motion: bool,
    /// The pose that the motion starts from, if not the middle of each joint's range
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true, conflicts_with = "log")]
    start: Option<Vec<f64>>,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten, next_help_heading = "Reading the log")]
    options: log::Options,
}

impl Identify {
    pub fn run(self) -> Result<Verdict> {
        let setup = Setup::read(&self.urdf, &self.sources)?;
        print_notes(&setup.notes);
        let (setup, options, output, plot) = (&setup, &self.options, &self.output, self.plot.as_deref().map(Plot::to));
        let down = self.down.map(<[f64; 3]>::try_from).transpose();
        let down = down.map_err(|_| anyhow!("--down takes three numbers, such as 0,0,-1"))?;
        let outcome = match &self.log {
            Some(log) => Job { setup, log, options, down, output, plot }.run()?,
            None => motion::write(setup, self.start, options.rate.unwrap_or_default(), output)?,
        };
        print_notes(&outcome.notes);
        crate::console::Stdout.write_all(outcome.summary.as_bytes())?;
        outcome.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(Verdict::Done)
    }
}
