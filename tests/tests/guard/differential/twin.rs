//! The law of no grudge: after wild readings and then good ones, the guard does what it would have done without them.

use standoff::guard::Cause;

use super::events::{Call, Subject};
use super::motion::sum;
use super::run::Run;
use super::tally::{Law, Seen};

/// Metres beyond the margin from which the arm is in free space.
const FREE_SPACE: f64 = 0.02;
/// Metres beyond the margin that the resolution can reach across.
const NEAR: f64 = 0.003;
const TICKS: usize = 40;

/// One twin has had the same calls, with good readings for the wild ones. The other is restarted. That one is only
/// compared in free space: near contact, a step also depends on the directions and the gaps that earlier ticks left.
pub fn compare_after_a_burst(run: &mut Run, command: &[f32]) {
    let (first, period) = (run.calls.len(), run.setup.period);
    let wild = first..first + run.servos.start_burst(&mut run.random, &run.case.joints);
    run.settle();
    let [own_memory, restarted_memory] = &mut [vec![], vec![]];
    let mut spared = Subject::new(run.case, &run.setup, own_memory);
    for (index, call) in run.calls.iter().enumerate() {
        match call {
            Call::Change(event) => spared.change(*event),
            Call::Tick(command, reading) => {
                let good = wild.contains(&index).then(|| sum(spared.guard.position(), &run.servos.sag));
                let _ = spared.tick(command.as_deref(), good.as_deref().or(reading.as_deref()), period);
            }
        }
    }
    let mut restarted = Subject::new(run.case, &run.setup, restarted_memory);
    for (event, pose) in &run.events {
        restarted.guard.restart(pose).unwrap();
        restarted.change(*event);
    }
    restarted.guard.restart(run.motion.now()).unwrap();

    let (mut partings, mut is_free) = ([None; 2], keeps(run, FREE_SPACE));
    let sags = run.servos.sag.iter().any(|&sag| sag != 0.0);
    let is_read_inside = (run.setup.is_noisy || sags) && !keeps(run, NEAR);
    for tick in 0..TICKS {
        run.tick(Some(command));
        let Some(Call::Tick(_, reading)) = run.calls.last() else { panic!("a tick was the last call") };
        for (twin, parting) in [&mut spared, &mut restarted].into_iter().zip(&mut partings) {
            let step = twin.tick(Some(command), reading.as_deref(), period);
            run.tally.trace(|| format!("twin: {step:?}"));
            // A fast arm is blocked from far away, since its stop is long.
            is_free &= !matches!(step.blocked_by(), Some(Cause::Pair(..)));
            *parting = parting.or((step.position() != run.motion.now()).then_some(tick));
        }
        is_free &= keeps(run, FREE_SPACE);
    }
    let [from_spared, from_restarted] = partings;
    // At the margin or inside it, the measured arm is kept where one reading had it, and the twins may have taken different ones.
    if !is_read_inside {
        run.tally.check(Law::NoGrudge, from_spared.is_none(), || format!("they part after {from_spared:?} ticks"));
    }
    if is_free {
        run.tally.check(Law::AsIfRestarted, from_restarted.is_none(), || {
            format!("they part after {from_restarted:?} ticks")
        });
    } else {
        run.tally.count(Seen::TwinsNearContact, true);
        run.tally.count(Seen::ExactTwinsNearContact, from_restarted.is_none());
    }
}

/// Whether every corner of the box between the output and the arm is this far outside every margin.
fn keeps(run: &Run, beyond: f64) -> bool {
    let (output, sag) = (run.motion.now(), &run.servos.sag);
    let sagging = if sag.iter().any(|&sag| sag != 0.0) { sag.len() } else { 0 };
    (0..1usize << sagging).all(|corner| {
        let part: Vec<_> = sag.iter().enumerate().map(|(joint, sag)| sag * (corner >> joint & 1) as f32).collect();
        run.scene.at(&sum(output, &part)).near(beyond).is_empty()
    })
}
