//! `standoff audit`: what the guard checks and what it leaves out, against the robot's true geometry.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::Verdict;
use super::bake::{print_notes, write};
use crate::audit::text::Text;
use crate::audit::{self, Poses};
use crate::bake::{Setup, Sources};
use crate::output::check_is_no_input;

#[derive(clap::Args)]
pub struct Audit {
    #[arg(value_name = "ROBOT.urdf")]
    urdf: PathBuf,
    #[command(flatten)]
    sources: Sources,
    /// Write the scene again, with the advice applied and its comments kept
    #[arg(short, long, value_name = "FIXED.toml")]
    output: Option<PathBuf>,
    /// How many random poses to try, from 100 to 1,000,000
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
    poses: u32,
    /// The same seed gives the same poses
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

impl Audit {
    pub fn run(self) -> Result<Verdict> {
        let setup = Setup::read(&self.urdf, &self.sources)?;
        self.output.iter().try_for_each(|output| check_is_no_input(output, &setup.files))?;
        print_notes(&setup.notes);
        let poses = Poses::new(&setup.robot, self.poses as usize, self.seed);
        let style = ProgressStyle::with_template("{human_pos} of {human_len} poses tried")?;
        let progress = ProgressBar::new(self.poses.into()).with_style(style);
        let audit = audit::audit(&setup, &poses, || progress.inc(1));
        progress.finish_and_clear();
        let audit = audit?;
        if let Some(output) = &self.output {
            write(output, audit.advice.scene(&setup, output)?)?;
        }
        let text = Text { setup: &setup, poses: &poses, audit: &audit, output: self.output.as_deref() };
        text.write(&mut crate::console::Stdout)?;
        Ok(Verdict::Done)
    }
}
