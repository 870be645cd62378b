//! `standoff profile`: what the guard costs on a Cortex-M4 for a robot and a log, and where that goes.

use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::Verdict;
use super::bake::print_notes;
use super::guard::Terminal;
use crate::guarded;
use crate::guarded::job::Inputs;
use crate::profile::{Grouping, Profile, Selection, Share, flash_size};
use crate::target::{CORTEX_M4, Place, Program, Target, Usage, build_image, jobs};

#[derive(clap::Args)]
pub struct ProfileCommand {
    /// What the tables list
    #[arg(long, value_enum, default_value_t = Grouping::Function)]
    by: Grouping,
    /// Rows in each table; 0 for the figures alone
    #[arg(long, value_name = "COUNT", default_value_t = 40)]
    rows: usize,
    /// About how many ticks to trace, evenly spread over the log
    #[arg(long, value_name = "TICKS", default_value_t = 400)]
    sample: u32,
    #[command(flatten)]
    inputs: Inputs,
}

/// The instructions of the ticks so far.
#[derive(Default)]
struct Counts {
    ticks: u32,
    sum: u64,
    worst: u32,
    /// Counted from 1.
    worst_tick: u32,
}

impl Counts {
    fn add(&mut self, instructions: u32) {
        // The start is no tick, and has no count.
        if instructions > 0 {
            self.ticks += 1;
            self.sum += u64::from(instructions);
        }
        if instructions > self.worst {
            (self.worst, self.worst_tick) = (instructions, self.ticks);
        }
    }
}

impl ProfileCommand {
    pub fn run(self) -> Result<Verdict> {
        let (blob, mut log, _) = self.inputs.open(&mut Terminal::new()?, |_| Ok(()))?;
        let (mut again, budget) = (log.reopen()?, self.inputs.budget(&blob)?);
        let mut counts = Counts::default();
        let usage = guarded::run(Target::CortexM4, &blob, budget, &mut log, |outcome| {
            counts.add(outcome.tick.instructions);
            Ok(())
        })?;
        let usage = usage.context("the board did not report its memory")?;
        print_notes(&log.notes());
        ensure!(counts.ticks > 0, "the log has only its start; add rows for the ticks to measure");
        let trace = |place: Place| guarded::run(place, &blob, budget, &mut again, |_| Ok(())).map(drop);
        let profile = Profile::record(counts.ticks, self.sample, counts.worst_tick, trace)?;

        let out = &mut crate::console::Stdout;
        write_figures(out, &counts, &profile, usage, &blob)?;
        if self.rows > 0 {
            let sources = profile.sources(jobs::replay::JOB)?;
            for (title, ticks) in [
                (format!("mean of {} traced ticks", profile.sample().count()), profile.sample()),
                (format!("worst tick, number {}", counts.worst_tick), profile.chosen()),
            ] {
                let shares = ticks.shares(&sources, self.by);
                write_table(out, &title, ticks, &shares[..self.rows.min(shares.len())])?;
            }
        }
        Ok(Verdict::Done)
    }
}

fn write_figures(out: &mut impl Write, counts: &Counts, profile: &Profile, usage: Usage, blob: &[u8]) -> Result<()> {
    let mean = counts.sum as f64 / f64::from(counts.ticks);
    let (guard_alone, model) = (build_image(&CORTEX_M4, Program::guarding(blob)?)?, blob.len() as u64);
    let (sample, code) = (profile.sample().cost(), flash_size(&guard_alone)?);
    let ratio = sample.cycles / sample.instructions;
    writeln!(out, "Cortex-M4F under QEMU, {} ticks. Instructions are counted; cycles are estimated.", counts.ticks)?;
    writeln!(out, "mean instructions: {mean:.0}")?;
    writeln!(out, "worst instructions: {}", counts.worst)?;
    writeln!(out, "estimated cycles an instruction: {ratio:.2}")?;
    writeln!(out, "estimated mean cycles: {:.0}", mean * ratio)?;
    writeln!(out, "estimated cycles of the worst tick: {:.0}", profile.chosen().cost().cycles)?;
    writeln!(out, "flash: {} bytes", code + model)?;
    writeln!(out, "flash for code: {code} bytes")?;
    writeln!(out, "flash for the model: {model} bytes")?;
    writeln!(out, "RAM: {} bytes", usage.ram())?;
    writeln!(out, "RAM for the stack: {} bytes", usage.stack)?;
    writeln!(out, "image with only the guard: {}", guard_alone.display())?;
    Ok(())
}

fn write_table(out: &mut impl Write, title: &str, ticks: Selection, shares: &[(&str, Share)]) -> Result<()> {
    let all = ticks.cost();
    writeln!(out, "\n{title}: {:.0} instructions, {:.0} estimated cycles", all.instructions, all.cycles)?;
    writeln!(out, "{:>6} {:>10} {:>8} {:>10}", "share", "with calls", "own", "own cycles")?;
    for (name, Share { total, own }) in shares {
        let percent = 100.0 * total.instructions / all.instructions;
        writeln!(
            out,
            "{percent:5.1}% {:10.0} {:8.0} {:10.0}  {name}",
            total.instructions, own.instructions, own.cycles
        )?;
    }
    Ok(())
}
