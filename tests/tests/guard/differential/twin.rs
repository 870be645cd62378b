//! The law of no grudge: after wild readings and then good ones, the guard does what a restarted one does.

use standoff_tests::guard::case::between;
use standoff_tests::guard::scene::Scene;

use super::TOLERANCE;
use super::events::Subject;
use super::motion::sum;
use super::run::Run;
use super::tally::{Law, Seen};

/// Metres beyond the margin from which the arm is in free space.
const FREE_SPACE: f64 = 0.02;
const TICKS: usize = 40;
/// Near contact, the two may be this many ticks out of step.
const FEW_TICKS: usize = 4;

pub fn compare_after_a_burst(run: &mut Run, command: &[f32]) {
    run.servos.start_burst(&mut run.random, &run.case.joints);
    run.settle();
    let memory = &mut vec![];
    let mut twin = Subject::new(run.case, &run.setup, memory);
    for (event, pose) in &run.events {
        twin.guard.restart(pose).unwrap();
        twin.change(*event);
    }
    twin.guard.restart(run.motion.now()).unwrap();
    let (mut ours, mut theirs) = (vec![run.position()], vec![run.position()]);
    for _ in 0..TICKS + FEW_TICKS {
        let error = run.tick(Some(command)).expect("the servos report");
        let reading = sum(twin.guard.position(), &error);
        let step = twin.guard.step_measured(command, &reading, run.setup.period);
        run.tally.trace(|| format!("twin: {step:?}"));
        theirs.push(step.position().to_vec());
        ours.push(run.position());
    }
    let parting = ours.iter().zip(&theirs).position(|(ours, theirs)| ours != theirs);
    if ours.iter().chain(&theirs).all(|pose| is_in_free_space(run, pose)) {
        run.tally.check(Law::NoGrudgeInFreeSpace, parting.is_none(), || format!("they part after {parting:?} ticks"));
    } else {
        let apart = if parting.is_some() { farthest_apart(&run.scene, &ours, &theirs) } else { 0.0 };
        run.tally.count(Seen::ExactTwinsNearContact, parting.is_none());
        run.tally.twin_distance = run.tally.twin_distance.max(apart);
        let describe = || format!("they part after {parting:?} ticks, by up to {:.3} mm", 1e3 * apart);
        run.tally.check(Law::NoGrudgeNearContact, apart <= TOLERANCE, describe);
    }
}

fn is_in_free_space(run: &Run, pose: &[f32]) -> bool {
    [pose, &sum(pose, &run.servos.sag)].iter().all(|pose| run.scene.at(pose).near(FREE_SPACE).is_empty())
}

/// The farthest that one of our outputs is from the twin's path within a few ticks of it, in metres.
fn farthest_apart(scene: &Scene, ours: &[Vec<f32>], theirs: &[Vec<f32>]) -> f64 {
    let from_path = |tick: usize| {
        let steps = theirs[tick.saturating_sub(FEW_TICKS)..=tick + FEW_TICKS].windows(2);
        let (posed, nearest) = (scene.at(&ours[tick]), steps.map(|step| nearest_on(&step[0], &step[1], &ours[tick])));
        nearest.map(|pose| posed.displacement(&scene.at(&pose))).fold(f64::INFINITY, f64::min)
    };
    (0..=TICKS).map(from_path).fold(0.0, f64::max)
}

fn nearest_on(from: &[f32], to: &[f32], pose: &[f32]) -> Vec<f32> {
    let along = |end: &[f32]| (0..from.len()).map(|j| (end[j] - from[j]) * (to[j] - from[j])).sum::<f32>();
    between(from, to, (along(pose) / along(to).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0))
}
