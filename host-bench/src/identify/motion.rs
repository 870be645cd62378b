//! Writes the motion to record for a fit, proven clear with margins far wider than the scene's.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use standoff::guard::{Guard, Segment, Verdict};
use standoff::model::Model;

use super::{Outcome, moves};
use crate::bake::blueprint::{Blueprint, PairRule};
use crate::bake::reach::Reach;
use crate::bake::{self, Setup, Standing};
use crate::guarded::table::as_text;
use crate::input::names::{listed, quoted};
use crate::output::{check_is_no_input, write_whole};
use crate::robot::{Joint, Robot};

/// Rows a second.
const RATES: RangeInclusive<f64> = 5.0..=2000.0;
/// The room that is kept beyond each margin, as a share of the robot's reach.
const ROOM_SHARE: f64 = 0.08;
/// The start must have this many times a pair's room, or few moves would lead away from it.
const START_ROOM: f32 = 1.5;
/// A pair with less at the start has its room halved, and below this share of it keeps its margin alone.
const LEAST_SHARE: f32 = 1.0 / 16.0;
/// With an obstacle, less than this share of the room is worth a warning.
const TIGHT_SHARE: f32 = 0.25;

/// The pairs that keep only a share of the room.
type Shares = BTreeMap<[usize; 2], f32>;

/// Writes a command log that starts at `start`, or else in the middle of each range.
pub fn write(setup: &Setup, start: Option<Vec<f64>>, rate: f64, output: &Path) -> Result<Outcome> {
    check_is_no_input(output, &setup.files)?;
    super::check_velocity_limits(setup)?;
    ensure!(RATES.contains(&rate), "the rate must be from {} to {} rows a second", RATES.start(), RATES.end());
    let start = start.unwrap_or_else(|| setup.robot.joints.iter().map(moves::middle).collect());
    check_start(&setup.robot, &start)?;

    let room = (ROOM_SHARE * Reach::of(&setup.robot, &setup.bodies).radius) as f32;
    let widened = Widened { setup, blueprint: bake::bake(setup)?.blueprint, start: narrowed(&start) };
    let shares = widened.shares(START_ROOM * room)?;
    let goals = widened.ask(room, &shares, |mut guard| {
        let is_clear =
            |from: &[f64], to: &[f64]| guard.check_segment(&narrowed(from), &narrowed(to)) == Ok(Segment::Clear);
        moves::plan(&setup.robot.joints, &start, rate, is_clear)
    })?;
    write_whole(output, |out| {
        let mut table = csv::Writer::from_writer(out);
        table.write_record(
            ["time"].into_iter().chain(setup.robot.joint_names()).map(|name| as_text(name).into_owned()),
        )?;
        for (row, goal) in goals.iter().enumerate() {
            let time = format!("{:.6}", row as f64 / rate);
            table.write_record([time].into_iter().chain(goal.iter().map(f64::to_string)))?;
        }
        Ok(table.flush()?)
    })?;
    outcome(setup, &goals, rate, room, &shares)
}

fn outcome(setup: &Setup, goals: &[Vec<f64>], rate: f64, room: f32, shares: &Shares) -> Result<Outcome> {
    let (rows, start) = (goals.len(), goals[0].iter().map(|at| format!("{at:.4}")).collect::<Vec<_>>().join(","));
    let mut summary = format!("{rows} rows in {:.0} s; put the arm at {start} first\n", rows as f64 / rate);
    writeln!(summary, "the goals are proven to stay {:.0} mm outside every margin", 1e3 * room)?;
    let mut warnings = Vec::new();
    for (&[a, b], &share) in shares {
        let pair = format!("{} / {}", setup.part_name(a), setup.part_name(b));
        writeln!(summary, "  except {pair}, which has less room at the start: {:.0} mm", 1e3 * room * share)?;
        if b >= setup.robot.links.len() && share < TIGHT_SHARE {
            warnings.push(format!("{pair} has little room for the servos' errors; start from a more open pose"));
        }
    }
    let is_still = |&(index, joint): &(usize, &Joint)| {
        joint.lower < joint.upper && goals.iter().all(|goal| goal[index] == goals[0][index])
    };
    let still = listed(setup.robot.joints.iter().enumerate().filter(is_still).map(|(_, joint)| &joint.name));
    warnings
        .extend((!still.is_empty()).then(|| format!("no clear move was found for {still}; start from another pose")));
    Ok(Outcome { summary, notes: Vec::new(), warnings })
}

fn narrowed(pose: &[f64]) -> Vec<f32> {
    pose.iter().map(|&at| at as f32).collect()
}

fn check_start(robot: &Robot, start: &[f64]) -> Result<()> {
    ensure!(
        start.len() == robot.joints.len(),
        "the start needs a position for each of {}",
        listed(robot.joint_names())
    );
    for (Joint { name, lower, upper, .. }, at) in robot.joints.iter().zip(start) {
        let is_within = at.is_finite() && (lower..=upper).contains(&at);
        ensure!(is_within, "the start puts {} at {at}, outside its range of {lower} to {upper}", quoted(name));
    }
    Ok(())
}

/// The baked robot, to be asked with wider margins.
struct Widened<'a> {
    setup: &'a Setup,
    blueprint: Blueprint,
    start: Vec<f32>,
}

impl Widened<'_> {
    fn ask<T>(&self, room: f32, shares: &Shares, question: impl FnOnce(Guard) -> Result<T>) -> Result<T> {
        let mut blueprint = self.blueprint.clone();
        let rules = blueprint.rules.iter_mut().filter_map(|rule| rule.margin.as_mut());
        blueprint.parts.iter_mut().map(|part| &mut part.margin).chain(rules).for_each(|margin| *margin += room);
        for (&[a, b], share) in shares {
            if let Standing::Checked(margin) = self.setup.standing(a, b) {
                blueprint.rules.push(PairRule { parts: [a, b], margin: Some(margin as f32 + share * room) });
            }
        }
        let blob = bake::encode(&blueprint)?;
        let model = Model::from_bytes(&blob)?;
        question(Guard::new(model, &mut vec![0; Guard::words(&model)], &self.start).context("the start")?)
    }

    /// The shares of `room` with which the start is clear.
    fn shares(&self, room: f32) -> Result<Shares> {
        let mut shares = Shares::new();
        while let Verdict::TooClose(a, b) = self.ask(room, &shares, |mut guard| Ok(guard.check_pose(&self.start)?))? {
            let pair = [a.min(b), a.max(b)].map(|part| usize::from(part.0));
            let share = shares.entry(pair).or_insert(1.0);
            if *share == 0.0 || pair[1] >= self.blueprint.parts.len() {
                let name = |part: usize| quoted(self.blueprint.parts.get(part).map_or("keep-in", |part| &part.name));
                bail!("at the start, {} is too near {}; give an open pose as the start", name(pair[0]), name(pair[1]));
            }
            *share = if *share > LEAST_SHARE { *share / 2.0 } else { 0.0 };
        }
        Ok(shares)
    }
}
