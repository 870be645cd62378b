//! `standoff demo cloth`: drops a sheet on a ball and a floor, and writes its frames and a picture.

use std::path::PathBuf;

use anyhow::Result;

use super::film::Film;
use crate::cloth::picture::View;
use crate::cloth::{Fall, PERIOD};
use crate::commands::Verdict;
use crate::commands::resolve::{Method, stage_name};
use crate::target::Target;
use crate::target::jobs::cloth::STAGES;

/// The moments that the picture shows, in hundredths of the run.
const PICTURED: [u32; 4] = [0, 9, 14, 100];

#[derive(clap::Args)]
pub struct Cloth {
    /// The folder for the frames and the picture
    #[arg(short, long, value_name = "FOLDER", default_value = "cloth-demo")]
    output: PathBuf,
    /// The sheet's vertices along each side, or the cable's segments
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u32).range(2..=256))]
    size: u32,
    /// Drop a cable in place of the sheet
    #[arg(long)]
    cable: bool,
    /// Steps of 4 ms
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=99_999))]
    steps: u32,
    /// Write only every Nth frame. Only the path from one step to the next is proven
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// Picks the tilt and the place of the drop
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Where to run it
    #[arg(long, value_enum, default_value_t)]
    on: Target,
}

impl Cloth {
    pub fn run(self) -> Result<Verdict> {
        let fall = if self.cable { Fall::cable(self.size, self.seed) } else { Fall::sheet(self.size, self.seed) };
        let pictured = PICTURED.map(|share| self.steps * share / 100);
        let mut film = Film::start(&self.output, &fall.mesh, [self.steps, self.every], &pictured)?;
        let mut history = Vec::new();
        let usage = fall.run(self.on, self.method.into(), self.steps, |stepped, positions| {
            history.push(*stepped);
            film.add(positions)
        })?;
        film.draw("cloth.png", fall.loose, &View::OF_A_FALL)?;

        println!("steps: {} of {} s, with a thickness of {} m", self.steps, PERIOD, fall.thickness);
        for (stage, place) in STAGES.into_iter().zip(0..) {
            println!("stage {}: {}", stage_name(stage), history.iter().filter(|step| step.stage == place).count());
        }
        println!("budget spent: {}", history.iter().filter(|step| step.is_resolved == 0).count());
        if let Some(usage) = usage {
            let counts = history.iter().map(|step| u64::from(step.instructions));
            let (mean, worst) = (counts.clone().sum::<u64>() / u64::from(self.steps), counts.max().unwrap_or(0));
            println!("instructions a step (not cycles): mean {mean}, worst {worst}");
            println!("bytes: {} of RAM, {} of flash", usage.ram(), usage.code);
        }
        film.announce("cloth.png");
        Ok(Verdict::Done)
    }
}
