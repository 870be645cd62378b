//! What is asked of the guard in a run, and the laws that take many ticks to judge.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff_host::bake::blueprint::Joint;
use standoff_tests::guard::case::{Case, between};

use super::events::{Event, some_obstacle};
use super::motion::{distance, sum};
use super::run::{Run, Tracked};
use super::servos::scale;
use super::setup::{Setup, one_of};
use super::tally::{Law, Seen, Tally};
use super::{twin, ways};

const EPISODES: usize = 10;

pub fn play(seed: u64) -> Tally {
    let (mut random, tally, memory) = (SmallRng::seed_from_u64(!seed), Tally::new(seed), &mut vec![]);
    let setup = Setup::random(&mut random);
    let case = Case::random(seed, setup.options);
    let mut run = Run::new(&case, setup, random, tally, memory);
    run.tally.trace(|| format!("{setup:?}\n{:?}\n{:?}\nsag {:?}", case.joints, case.rests, run.servos.sag));
    for episode in 0..EPISODES {
        // Only a way out and a wander can make use of a bad start.
        let kind = if episode == 0 { one_of(&mut run.random, &[0, 9]) } else { run.random.random_range(0..10) };
        match kind {
            0 | 1 if setup.budget.is_none() => take_a_way_out(&mut run),
            2 | 3 if setup.budget.is_none() => take_a_free_way(&mut run),
            4 => keep_one_command(&mut run),
            5 | 6 if setup.has_readings && setup.budget.is_none() => {
                run.tally.trace(|| "episode: a burst, and then a twin".into());
                let command = nearby_command(&mut run);
                twin::compare_after_a_burst(&mut run, &command);
            }
            _ => wander(&mut run),
        }
        (run.tracked, run.servos.stopped) = (None, None);
        run.settle();
    }
    run.tally
}

/// Some of the joints, moved within their limits by no more than a hundred ticks allow.
fn nearby_command(run: &mut Run) -> Vec<f32> {
    let size = one_of(&mut run.random, &[0.02f32, 0.1, 0.5]).min(150.0 * run.setup.period);
    let (mut command, surely) = (run.position(), run.random.random_range(0..run.case.joints.len()));
    for (index, joint) in run.case.joints.iter().enumerate() {
        if index == surely || run.random.random_bool(0.7) {
            let change = size * scale(joint) * run.random.random_range(-1.0..1.0);
            command[index] = (command[index] + change).clamp(joint.lower, joint.upper);
        }
    }
    command
}

/// A command that is likely to be blocked: through a rest pose, or far away and perhaps past the limits.
fn hostile_command(run: &mut Run) -> Vec<f32> {
    let here = run.position();
    if let Some(rest) = run.case.rests.first().filter(|_| run.random.random()) {
        return between(&here, &rest.pose, one_of(&mut run.random, &[1.0, 1.2, 3.0]));
    }
    let (size, random) = (one_of(&mut run.random, &[0.01, 0.1, 0.5, 3.0]), &mut run.random);
    let mut draw = || {
        let changes = run.case.joints.iter().map(|joint| size * scale(joint) * random.random_range(-1.0..1.0));
        sum(&here, &changes.collect::<Vec<_>>())
    };
    let depth = |command: &[f32]| run.scene.at(command).least_gap(0.1);
    (0..3).map(|_| draw()).min_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap()
}

fn track_an_obstacle(run: &mut Run, jitter: f64) {
    let part = some_obstacle(&mut run.random, &run.scene, run.motion.now());
    run.tracked = part.map(|part| Tracked { part, home: run.scene.parts()[part].pose, jitter });
    run.tally.trace(|| format!("tracking part {part:?}, with a jitter of {jitter}"));
}

/// Hostile commands, wild readings and changes of the world, all at any speed.
fn wander(run: &mut Run) {
    run.tally.trace(|| "episode: wander".into());
    if run.setup.has_events && run.random.random_bool(0.35) {
        let jitter = one_of(&mut run.random, &[0.0, 2e-5, 3e-4]);
        track_an_obstacle(run, jitter);
    }
    let (dwell, mut command) = (one_of(&mut run.random, &[1, 10, 40, 120]), vec![]);
    for tick in 0..120 {
        if tick % dwell == 0 {
            command = hostile_command(run);
        }
        if run.setup.has_readings && !run.servos.is_wild() && run.random.random_bool(0.01) {
            run.servos.start_burst(&mut run.random, &run.case.joints);
        }
        if run.setup.has_events && run.tracked.is_none() && run.random.random_bool(0.03) {
            Event::random(&mut run.random, &run.scene, run.motion.now())
                .into_iter()
                .for_each(|event| run.change(event));
        }
        run.tick(Some(&command));
    }
}

/// The ticks until the output is the command, if that is within `patience`.
fn ticks_to_reach(run: &mut Run, command: &[f32], patience: usize) -> Option<usize> {
    (1..=patience).find(|_| {
        run.tick(Some(command));
        run.motion.now() == command
    })
}

/// Whether neither the outputs nor the arm itself close a near gap, wherever a stopped joint lets go.
fn is_a_way_out(run: &Run, command: &[f32], stopped: Option<usize>) -> bool {
    let (from, to) = (sum(run.motion.now(), &run.servos.sag), sum(command, &run.servos.sag));
    let opens = |from: &[f32], to: &[f32]| ways::closes_no_near_gap(&run.scene, from, to);
    let opens_around = |joint: usize| {
        let (mut released, mut held) = (from.clone(), to.clone());
        (released[joint], held[joint]) = (to[joint], from[joint]);
        [released, held].iter().all(|corner| opens(&from, corner) && opens(corner, &to))
    };
    command != run.motion.now()
        && opens(run.motion.now(), command)
        && (run.setup.sag == 0.0 || opens(&from, &to))
        && stopped.is_none_or(opens_around)
}

fn take_a_way_out(run: &mut Run) {
    let (start, joints) = (run.position(), &run.case.joints);
    let stopped = Some(run.random.random_range(0..joints.len()));
    let stopped = stopped.filter(|_| run.setup.has_readings && run.random.random_bool(0.3));
    let found = (0..40).find_map(|_| Some(nearby_command(run)).filter(|command| is_a_way_out(run, command, stopped)));
    let Some(command) = found else { return };
    run.tally.trace(|| format!("episode: a way out to {command:?}, with joint {stopped:?} stopped"));
    run.servos.stopped = stopped.map(|joint| (joint, start[joint] + run.servos.sag[joint]));
    if run.random.random_bool(0.3) {
        track_an_obstacle(run, 0.0);
    }
    let is_past_limit = joints.iter().zip(&start).any(|(joint, at)| !(joint.lower..=joint.upper).contains(at));
    let gap = run.scene.at(&start).least_gap(1.0);
    let mut circumstances = vec![];
    for (kind, is_so) in [
        (Seen::WayFromOverlap, gap < 0.0),
        (Seen::WayFromPastLimit, is_past_limit),
        (Seen::WayWithSag, run.setup.sag > 0.0),
        (Seen::WayWithStoppedJoint, stopped.is_some_and(|joint| command[joint] != start[joint])),
        (Seen::WayWithTrackedObstacle, run.tracked.is_some()),
    ] {
        run.tally.count(kind, is_so);
        circumstances.extend(is_so.then_some(kind));
    }
    let deadline = ways::deadline(joints, &start, &command, &run.setup);
    let ticks = ticks_to_reach(run, &command, 4 * deadline + 100);
    let (left, whole) = (distance(run.motion.now(), &command), distance(&start, &command));
    let case = format!("from a gap of {:.3} mm, {circumstances:?}", 1e3 * gap);
    // Gap that is gained inside the margin cannot be given back, so such a way has no room to make, and can be slow.
    let ends_inside =
        [&command, &sum(&command, &run.servos.sag)].iter().any(|pose| !run.scene.at(pose).near(0.0).is_empty());
    let is_on_its_way = ends_inside && left < distance(run.motion.ago(50), &command);
    run.tally.count(Seen::WaysStillGoing, ticks.is_none() && is_on_its_way);
    run.tally.check(Law::WayOutArrives, ticks.is_some() || is_on_its_way, || {
        format!("{left:.6} of {whole:.6} is left, {case}")
    });
    let is_in_time = ticks.is_some_and(|ticks| ticks <= deadline);
    let is_cramped = !is_in_time && is_cramped(run, &start, &command, deadline);
    run.tally.count(Seen::CrampedLateWays, is_cramped);
    if !is_cramped {
        run.tally.check(Law::WayOutInTime, is_in_time, || format!("{ticks:?} ticks for {deadline}, {case}"));
    }
}

/// Whether the law of the margin forbids the straight way at the speed that the deadline asks for.
fn is_cramped(run: &Run, start: &[f32], command: &[f32], deadline: usize) -> bool {
    let errors: Vec<_> = (run.case.joints.iter().zip(&run.servos.sag))
        .map(|(joint, sag)| [sag.min(0.0) - joint.resolution, sag.max(0.0) + joint.resolution])
        .collect();
    ways::is_cramped(&run.scene, [start, command], &errors, [run.setup.lag_ticks().ceil().max(1.0), deadline as f32])
}

/// Goes as far toward an obstacle as the way is free, which ends just outside the margin.
fn take_a_free_way(run: &mut Run) {
    let (start, joints) = (run.position(), &run.case.joints);
    let resolution: Vec<_> = joints.iter().map(|joint| joint.resolution).collect();
    // The proof covers the whole joint box between the output and the reading.
    let half_sag: Vec<_> = run.servos.sag.iter().map(|sag| 0.5 * sag).collect();
    let spread: Vec<_> = half_sag.iter().map(|half| half.abs()).collect();
    let uncertainty = sum(&sum(&resolution, &run.servos.noise), &spread);
    let mut free_way = || {
        let far = nearby_command(run);
        let share = ways::free_share(&run.scene, &start, &far, &half_sag, &uncertainty);
        (share > 0.0).then(|| if share < 1.0 { (true, between(&start, &far, share)) } else { (false, far) })
    };
    let Some((_, command)) = (0..4).filter_map(|_| free_way()).max_by_key(|(is_cut_short, _)| *is_cut_short) else {
        return;
    };
    let is_allowed = |(index, joint): (usize, &Joint)| {
        command[index] == start[index] || (joint.lower..=joint.upper).contains(&command[index])
    };
    if command == start || !joints.iter().enumerate().all(is_allowed) {
        return;
    }
    run.tally.trace(|| format!("episode: a free way to {command:?}"));
    let patience = 10 * ways::deadline(joints, &start, &command, &run.setup) + 200;
    let has_arrived = ticks_to_reach(run, &command, patience).is_some();
    let (left, gap) = (distance(run.motion.now(), &command), run.scene.at(&command).least_gap(1.0));
    let describe = || format!("{left:.6} short after {patience} ticks, of a pose with a gap of {:.3} mm", 1e3 * gap);
    run.tally.check(Law::FreeIsFree, has_arrived, describe);
}

fn keep_one_command(run: &mut Run) {
    const WATCHED_TICKS: usize = 100;
    const LONGEST_SLIDE: usize = 8;
    /// Motion of which less than this share is toward the command is the guard's own.
    const LEAST_PROGRESS: f64 = 0.01;
    let (start, far) = (run.position(), hostile_command(run));
    let share = 300.0 / ways::deadline(&run.case.joints, &start, &far, &run.setup) as f32;
    let command = between(&start, &far, share.min(1.0));
    run.tally.trace(|| format!("episode: a constant command of {command:?}"));
    let patience = 2 * ways::deadline(&run.case.joints, &start, &command, &run.setup) + 3 * WATCHED_TICKS;
    let still = run.setup.lag_ticks() as usize + 20;
    // The law sets no time, and a slide that is short of budget crawls. One that buzzes never ends.
    let has_rested = (1..=LONGEST_SLIDE * patience).any(|ticks| {
        run.tick(Some(&command));
        ticks >= still && run.motion.has_rested(still)
    });
    let (motion, began) = (&run.motion, distance(&start, &command));
    let left = distance(motion.now(), &command);
    let travel: f64 = (0..WATCHED_TICKS).map(|back| distance(motion.ago(back), motion.ago(back + 1))).sum();
    let progress = distance(motion.ago(WATCHED_TICKS), &command) - left;
    let is_approaching = !has_rested && progress > LEAST_PROGRESS * travel;
    run.tally.count(Seen::StillApproaching, is_approaching);
    if !is_approaching {
        let describe = || format!("it still travels {travel:.2e} to get {progress:.2e} nearer");
        run.tally.check(Law::ComesToRest, has_rested, describe);
    }
    run.tally.check(Law::NoFarther, left <= began + 1e-6, || format!("it ends {left} away, from {began}"));
}
