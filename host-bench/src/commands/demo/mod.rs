//! `standoff demo`: shows the library at work, with no file of the user's.

mod arm;
mod chart;
mod cloth;
mod files;
mod film;
mod grip;
mod script;

use anyhow::Result;

use super::Verdict;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Demo {
    #[command(flatten)]
    arm: arm::Arm,
    #[command(subcommand)]
    other: Option<Other>,
}

#[derive(clap::Subcommand)]
enum Other {
    /// Drop a sheet on a ball and a floor, and write its frames and a picture
    Cloth(cloth::Cloth),
    /// Have the guarded arm pick up a cloth and drag a cable, and write the frames and a picture
    Grip(grip::Grip),
}

impl Demo {
    pub fn run(self) -> Result<Verdict> {
        match self.other {
            Some(Other::Cloth(cloth)) => cloth.run(),
            Some(Other::Grip(grip)) => grip.run(),
            None => self.arm.run(),
        }
    }
}
