//! Guards a small arm of our own against careless commands, by the same path as `standoff guard`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use standoff::guard::Guard;
use standoff::model::Model;

use super::chart::{self, Sample};
use super::{files, script};
use crate::bake;
use crate::commands::Verdict;
use crate::guarded::{self, tally::Tally};
use crate::log::{self, Log};
use crate::output::write_whole;
use crate::report;
use crate::target::Target;

#[derive(clap::Args)]
pub struct Arm {
    /// The chart to write
    #[arg(short, long, value_name = "CHART.svg", default_value = "standoff-demo.svg")]
    output: PathBuf,
    /// Where the guard runs
    #[arg(long, value_enum, default_value_t, value_name = "TARGET")]
    on: Target,
    #[command(flatten)]
    page: report::Flag,
}

impl Arm {
    pub fn run(self) -> Result<Verdict> {
        self.page.check(&self.output, None::<PathBuf>)?;
        let (folder, setup) = files::read(include_str!("../../../demo/scene.toml"))?;
        let file = |name| folder.path().join(name);
        write_whole(&file("commands.csv"), |out| Ok(script::write(out)?))?;
        let baked = bake::bake(&setup)?;
        let mut log = Log::open(&file("commands.csv"), log::Subject::of_robot(&setup.robot), &log::Options::default())?;

        // A tick's own clearance is loose far from contact, so both lines of the chart are measured afresh.
        let model = Model::from_bytes(&baked.blob)?;
        let mut memory = vec![0; Guard::words(&model)];
        let mut gauge = Guard::new(model, &mut memory, &vec![0.0; model.joints().len()])?;
        let mut gap = |pose: &[f32]| anyhow::Ok(f64::from(gauge.nearest(pose)?.context("no pair is checked")?.gap));

        let (mut samples, mut tally, mut recording) = (Vec::new(), Tally::default(), self.page.recording(&baked.blob)?);
        guarded::run(self.on, &baked.blob, setup.budget, &mut log, |outcome| {
            let tick = outcome.tick;
            samples.push(Sample { time: tick.time, commanded: gap(tick.command)?, guarded: gap(tick.position)? });
            tally.add(outcome);
            recording.iter_mut().for_each(|recording| recording.add(outcome));
            Ok(())
        })?;
        write_whole(&self.output, |out| Ok(chart::write(out, &samples, setup.margin, script::acts())?))?;
        self.page.write(report::Subject::baked(&setup, &baked), recording.as_ref())?;

        let out = &mut crate::console::Stdout;
        let least = |gap: fn(&Sample) -> f64| samples.iter().map(gap).fold(f64::INFINITY, f64::min) * 1e3;
        writeln!(out, "A small arm is commanded into a table, a post, the wall of a bin and itself.\n\n{tally}")?;
        writeln!(out, "least gap as commanded: {:6.2} mm", least(|sample| sample.commanded))?;
        writeln!(
            out,
            "least gap as guarded:   {:6.2} mm, with a margin of {} mm",
            least(|sample| sample.guarded),
            setup.margin * 1e3
        )?;
        writeln!(out, "\nwrote {}", self.output.display())?;
        match self.page.path() {
            Some(path) => writeln!(out, "wrote {}", path.display())?,
            None => writeln!(out, "to watch it in 3D, add --report demo.html")?,
        }
        Ok(Verdict::Done)
    }
}
