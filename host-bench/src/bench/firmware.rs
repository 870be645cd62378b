//! The guard's whole tick beside parry3d's check of the tick's end pose, on the Cortex-M4.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::export::{Export, STARTS, Start};
use super::results::{Bound, Errors, Section, US, Unit};
use super::workload::Counts;
use super::{Bench, Peer};
use crate::profile::flash_size;
use crate::target::{self, CORTEX_M4, Program, Receiver, Sender, build_image};

/// The most instructions a tick on average, for each workload in turn; and at worst, for any.
const MEAN_GOALS: [f64; 2] = [7_000.0, 8_500.0];
const WORST_GOAL: f64 = 50_000.0;
/// Bytes of flash for the code of a plain guard.
const CODE_GOAL: f64 = 65_536.0;

/// One of parry3d's set-ups over a workload.
struct Run {
    side: [&'static str; 2],
    counts: Counts,
    /// How many poses it found too close.
    alarms: usize,
}

pub fn measure(bench: &Bench, section: &mut Section) -> Result<()> {
    for (work, mean_goal) in bench.workloads()?.iter().zip(MEAN_GOALS) {
        let (blob, robot) = (&work.baked.blob, Export::of(work).bytes());
        let (mut runs, mut peer_code) = (Vec::new(), 0);
        if bench.peers.has(Peer::Parry3d) {
            let (image, poses) =
                (bench.peers.parry_image("parry-m4")?, work.with_guard(blob, |guard| work.replay(guard))?);
            // Counts do not depend on the load, so the set-ups can run at once. Ticks have no use for a cold start.
            runs =
                STARTS[1..].par_iter().map(|&start| run_parry(&image, &robot, start, &poses)).collect::<Result<_>>()?;
            peer_code = flash_size(&bench.peers.parry_image("parry-m4-alone")?)?;
        }
        let ours = work.count_on_m4(blob)?;
        let title = |figure| format!("{} on the M4F, {figure}", work.title);
        let mut compare = |figure, unit, of: &dyn Fn(&Counts) -> f64, runs: &[Run]| {
            section.row(&title(figure), [US, "the whole guard"], of(&ours), unit).is_elsewhere = true;
            for run in runs {
                let row = section.row(&title(figure), run.side, of(&run.counts), unit);
                // The guard has proven every one of these poses clear.
                row.errors = (figure == "mean tick").then_some(Errors { misses: 0, false_alarms: run.alarms });
            }
        };
        compare("mean tick", Unit::Instructions, &Counts::mean, &runs);
        compare("worst tick", Unit::Instructions, &Counts::worst, &runs);
        compare("RAM", Unit::Bytes, &|counts| counts.usage.ram() as f64, runs.get(..1).unwrap_or_default());
        let flash = (flash_size(&build_image(&CORTEX_M4, Program::guarding(blob)?)?)? + blob.len() as u64) as f64;
        section.row(&title("flash"), [US, "the whole guard"], flash, Unit::Bytes).is_elsewhere = true;
        if !runs.is_empty() {
            section.row(&title("flash"), ["parry3d", ""], (peer_code + robot.len() as u64) as f64, Unit::Bytes);
        }

        section.goal(title("mean tick: instructions"), Bound::AtMost(mean_goal), ours.mean());
        section.goal(title("worst tick: instructions"), Bound::AtMost(WORST_GOAL), ours.worst());
        section.goal_to_lead(&title("mean tick"), "parry3d", 2.5);
        section.goal_to_lead(&title("worst tick"), "parry3d", 4.0);
    }
    let code = flash_size(&build_image(&CORTEX_M4, Program::GuardAlone { is_plain: true })?)? as f64;
    section.goal("a plain guard's code on the M4F: bytes", Bound::AtMost(CODE_GOAL), code);
    Ok(())
}

fn run_parry(image: &Path, robot: &[u8], (side, start): Start, poses: &[f32]) -> Result<Run> {
    let feed = |to: &mut Sender| to.write(start).and_then(|()| to.write_all(poses));
    let collect = |from: &mut Receiver| {
        let (mut instructions, mut alarms) = (Vec::new(), 0);
        while let Some([count, is_too_close]) = from.try_read::<[u32; 2]>()? {
            instructions.push(count);
            alarms += is_too_close as usize;
        }
        Ok((instructions, alarms))
    };
    let ((instructions, alarms), usage) = target::run_image(image, robot, feed, collect)?;
    Ok(Run { side, counts: Counts { instructions, usage }, alarms })
}
