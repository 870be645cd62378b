//! Ticks, poses and segments on the host, beside parry3d and Coal, all judged by the robot's true geometry.

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;
use standoff::guard::{Segment, Verdict};

use super::clock::fastest;
use super::export::{Export, STARTS};
use super::results::{Bound, Errors, Section, US, Unit, number};
use super::workload::Workload;
use super::{Bench, Peer};
use crate::audit::{Poses, Truth};

/// A segment's longest move of any joint, in radians.
const SEGMENT: f32 = 0.5;
/// The peers have no check of a segment, so they try a pose every 0.02 rad of it; the judge, every 0.004.
const PEER_STEPS: u16 = 25;
const JUDGE_STEPS: u16 = 125;
/// So many ticks, evenly spread, are judged.
const JUDGED_TICKS: usize = 500;
/// The goal for parry3d's best time over ours, for a pose and for a segment.
const QUERY_LEAD: f64 = 2.5;

/// One kind of work: groups of poses, of each of which a side says whether some pose is too close.
struct Checks {
    title: String,
    poses: Vec<f32>,
    group: usize,
    /// Our set-ups, each with its seconds and answers. The goals are for the first.
    ours: Vec<(&'static str, f64, Vec<bool>)>,
    /// Some groups' numbers, and their true answers.
    truth: Vec<(usize, bool)>,
}

pub fn measure(bench: &Bench, work: &Workload, section: &mut Section) -> Result<()> {
    let mut memory = Vec::new();
    let truth = Truth::new(&work.setup, &mut memory)?;
    let all = [ticks(bench, work, &truth)?, poses(bench, work, &truth)?, segments(bench, work, &truth)?];
    let (robot, passes) = (Export::of(work), bench.passes());
    let mut coal: Vec<Vec<(String, f64, Vec<bool>)>> = vec![Vec::new(); all.len()];
    if bench.peers.has(Peer::Coal) {
        let checks: Vec<_> = all.iter().map(|checks| json!({ "poses": checks.poses, "group": checks.group })).collect();
        coal = bench.peers.script("coal_checks.py", &json!({ "robot": robot, "checks": checks, "passes": passes }))?;
    }
    for (checks, coal) in all.iter().zip(coal) {
        let mut add = |side: [&str; 2], seconds: f64, answers: &[bool]| {
            let row = section.row(&checks.title, side, seconds / answers.len() as f64, Unit::Seconds);
            row.errors = Some(Errors::of(checks.truth.iter().map(|&(group, truth)| (answers[group], truth))));
            if side[0] == US {
                let close = checks.truth.iter().filter(|(_, truth)| *truth).count();
                let [all, judged, close] = [answers.len(), checks.truth.len(), close].map(|count| number(count as f64));
                row.note = format!("{all} timed, {judged} judged, {close} too close");
            }
        };
        for (setup, seconds, answers) in &checks.ours {
            add([US, setup], *seconds, answers);
        }
        for (side, start) in STARTS.into_iter().filter(|_| bench.peers.has(Peer::Parry3d)) {
            let options = [start, checks.group as u32, passes].map(|option| option.to_string());
            let (seconds, answers) =
                bench.peers.parry("checks", [&robot.bytes(), bytemuck::cast_slice(&checks.poses)], &options)?;
            add(side, seconds[0], &answers.iter().map(|&answer| answer != 0).collect::<Vec<_>>());
        }
        if let Some((setup, seconds, answers)) = coal.iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
            add(["Coal", setup], *seconds, answers);
        }
    }
    section.goal_to_lead(&all[0].title, "Coal", 10.0);
    for Checks { title, .. } in &all[1..] {
        section.goal_to_lead_all(title, &STARTS.map(|([library, _], _)| library), QUERY_LEAD);
        let ours = section.rows.iter().filter(|row| row.work == *title && row.library == US);
        let misses: usize = ours.filter_map(|row| row.errors).map(|errors| errors.misses).sum();
        section.goal(format!("{title}: misses"), Bound::AtMost(0.0), misses as f64);
    }
    Ok(())
}

/// The guard does its whole tick, and so vouches for each end pose. The peers check only that pose.
fn ticks(bench: &Bench, work: &Workload, truth: &Truth) -> Result<Checks> {
    let (seconds, poses) =
        work.with_guard(&work.baked.blob, |guard| Ok(fastest(bench.passes(), || work.replay(guard))))?;
    let (poses, count) = (poses?, work.ticks.len());
    let judged = poses.par_chunks(work.start.len()).enumerate().step_by(count.div_ceil(JUDGED_TICKS));
    let truth = judged.map(|(tick, pose)| (tick, truth.is_too_close(pose))).collect();
    let ours = vec![("the whole guard", seconds, vec![false; count])];
    Ok(Checks { title: format!("{}, a tick", work.title), poses, group: 1, ours, truth })
}

fn poses(bench: &Bench, work: &Workload, truth: &Truth) -> Result<Checks> {
    let random = Poses::new(&work.setup.robot, bench.share(2000, 200), 1);
    let poses: Vec<_> = (0..random.count).map(|number| random.rounded(number)).collect();
    let (seconds, answers) = work.with_guard(&work.baked.blob, |guard| {
        let mut check = |pose: &Vec<f32>| guard.check_pose(pose).map(|verdict| verdict != Verdict::Clear);
        Ok(fastest(bench.passes(), || poses.iter().map(&mut check).collect::<Result<_, _>>()))
    })?;
    let truth = poses.par_iter().map(|pose| truth.is_too_close(pose)).enumerate().collect();
    let (poses, mut verdicts) = (poses.concat(), vec![Verdict::Clear; poses.len()]);
    let (batch_seconds, done) = work.with_guard(&work.baked.blob, |guard| {
        Ok(fastest(bench.passes(), || guard.check_poses(&poses, &mut verdicts)))
    })?;
    let batch = done.map(|()| verdicts.iter().map(|&verdict| verdict != Verdict::Clear).collect())?;
    let ours = vec![("check_pose", seconds, answers?), ("check_poses, all in one call", batch_seconds, batch)];
    Ok(Checks { title: format!("{}, a random pose", work.title), poses, group: 1, ours, truth })
}

/// Each starts at a free pose, and heads for a random one.
fn segments(bench: &Bench, work: &Workload, truth: &Truth) -> Result<Checks> {
    let random = Poses::new(&work.setup.robot, usize::MAX, 2);
    let ends = (0..).step_by(2).map(|number| [random.rounded(number), random.rounded(number + 1)]);
    let shortened = ends.filter(|[from, _]| !truth.is_too_close(from)).map(|[from, to]| {
        let longest = from.iter().zip(&to).map(|(from, to)| (to - from).abs()).fold(SEGMENT, f32::max);
        let to = between(&from, &to, SEGMENT / longest);
        [from, to]
    });
    let segments: Vec<_> = shortened.take(bench.share(200, 20)).collect();
    let (seconds, answers) = work.with_guard(&work.baked.blob, |guard| {
        let mut check = |[from, to]: &[Vec<f32>; 2]| guard.check_segment(from, to).map(|found| found != Segment::Clear);
        Ok(fastest(bench.passes(), || segments.iter().map(&mut check).collect::<Result<_, _>>()))
    })?;
    let ways: Vec<_> = segments.iter().map(|segment| segment.concat()).collect();
    let (batch_seconds, batch) = work.with_guard(&work.baked.blob, |guard| {
        let mut check = |way: &Vec<f32>| guard.check_trajectory(way).map(|found| found.is_some());
        Ok(fastest(bench.passes(), || ways.iter().map(&mut check).collect::<Result<_, _>>()))
    })?;
    let is_blocked = |segment| samples(segment, JUDGE_STEPS).any(|pose| truth.is_too_close(&pose));
    Ok(Checks {
        title: format!("{}, a segment", work.title),
        poses: segments.iter().flat_map(|segment| samples(segment, PEER_STEPS)).flatten().collect(),
        group: PEER_STEPS.into(),
        ours: vec![
            ("check_segment, proven", seconds, answers?),
            ("check_trajectory, of two waypoints", batch_seconds, batch?),
        ],
        truth: segments.par_iter().map(is_blocked).enumerate().collect(),
    })
}

/// From the far end back, since the start is known to be free.
fn samples([from, to]: &[Vec<f32>; 2], steps: u16) -> impl Iterator<Item = Vec<f32>> {
    (1..=steps).rev().map(move |step| between(from, to, f32::from(step) / f32::from(steps)))
}

fn between(from: &[f32], to: &[f32], fraction: f32) -> Vec<f32> {
    from.iter().zip(to).map(|(from, to)| from + (to - from) * fraction).collect()
}
