//! Whether the Cortex-M4's work and RAM follow what is near, among thousands of obstacles and points.

use anyhow::{Context, Result};
use bytemuck::Zeroable;
use glam::{DAffine3, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::guard::Guard;
use standoff::math::{Pose, Vec3};
use standoff::model::Model;

use super::Bench;
use super::results::{Bound, Section, US, Unit, number};
use super::workload::Workload;
use crate::bake::blueprint::{Blueprint, Part};
use crate::bake::reach::Reach;
use crate::bake::{encode, rounded};
use crate::cover::piece::rounded_box;
use crate::target::Target;
use crate::target::jobs::change::Change;
use crate::target::jobs::replay::Changes;
use crate::target::replay::{self, Feeder};

const FAR_BOXES: usize = 3_000;
const MANY_OBSTACLES: usize = 300;
const POINTS: usize = 5_000;
const POINT_BOXES: [usize; 3] = [64, 256, 1_024];
/// Metres: a cell of the points, and the distance within which they are the robot's own.
const CELL: f32 = 0.02;

pub fn measure(bench: &Bench, section: &mut Section) -> Result<()> {
    let work = &bench.workloads()?[0];
    far_boxes(work, section)?;
    moves(work, section)?;
    points(work, section)
}

/// The workload's scene, inside a ring of 4 cm boxes that is 1 to 1.2 m out and 1.3 m high.
fn in_a_ring(work: &Workload, boxes: usize) -> Blueprint {
    let (mut blueprint, mut random) = (work.baked.blueprint.clone(), SmallRng::seed_from_u64(0));
    blueprint.parts.extend((0..boxes).map(|index| {
        let [turn, out, up] = random.random::<[f64; 3]>();
        let at = DAffine3::from_rotation_z(turn * std::f64::consts::TAU)
            * DAffine3::from_translation(DVec3::new(1.0 + 0.2 * out, 0.0, 1.3 * up));
        let (name, pieces) = (format!("box {index}"), vec![rounded_box(DAffine3::IDENTITY, DVec3::splat(0.02), 0.0)]);
        Part { name, is_obstacle: true, body: 0, pose: rounded(at), margin: blueprint.margin, pieces }
    }));
    blueprint.far_pieces = Reach::of(&work.setup.robot, &work.setup.bodies).far_pieces(&blueprint.parts);
    blueprint
}

fn far_boxes(work: &Workload, section: &mut Section) -> Result<()> {
    let (few, many) = (&work.baked.blob, &encode(&in_a_ring(work, FAR_BOXES))?);
    let (title, setup) = ("Panda in clutter, M4F", format!("{} far boxes more", number(FAR_BOXES as f64)));
    let (base, own) = (work.count_on_m4(few)?.mean(), work.count_on_m4(many)?.mean());
    section.row(title, [US, "its own scene"], base, Unit::Instructions).is_elsewhere = true;
    section.row(title, [US, &setup], own, Unit::Instructions);
    section.goal(format!("clutter, {setup}: growth of the mean tick"), Bound::AtMost(1.5), own / base);
    let ram = |blob| anyhow::Ok((size_of::<u32>() * Guard::words(&Model::from_bytes(blob)?)) as f64);
    let each = (ram(many)? - ram(few)?) / FAR_BOXES as f64;
    section.goal("clutter, RAM for a far obstacle: bytes", Bound::AtMost(128.0), each);
    Ok(())
}

/// Makes each change before a tick of the workload, and gives what it took.
fn count(work: &Workload, blueprint: &Blueprint, changes: &[(Change, Vec<Vec3>)]) -> Result<Vec<Changes>> {
    let feed = |to: &mut Feeder| {
        changes.iter().zip(&work.ticks).try_for_each(|((change, points), (period, command))| {
            to.change(change, points)?;
            to.tick(0.0, *period, command, None)
        })
    };
    let mut counts = Vec::new();
    replay::run(Target::CortexM4, &encode(blueprint)?, 0.0, &work.start, feed, |tick| {
        counts.push(tick.changes);
        Ok(())
    })?;
    Ok(counts.split_off(1))
}

/// The last obstacle of the workload's scene goes half way round the arm.
fn moves(work: &Workload, section: &mut Section) -> Result<()> {
    let (few, part) = (work.setup.obstacles.len(), work.baked.blueprint.parts.len() as u16 - 1);
    let moved = |step: u8| {
        let (sin, cos) = (0.03 * f32::from(step) - 1.5).sin_cos();
        let pose = Pose::at(Vec3::new(0.6 * cos, 0.6 * sin, 0.9));
        (Change { kind: Change::MOVE, parts: [part; 2], pose, ..Change::zeroed() }, Vec::new())
    };
    let (changes, mut means): (Vec<_>, _) = ((0..100).map(moved).collect(), Vec::new());
    for obstacles in [few, MANY_OBSTACLES] {
        let counts = count(work, &in_a_ring(work, obstacles - few), &changes)?;
        let mean = counts.iter().map(|it| f64::from(it.in_all)).sum::<f64>() / counts.len() as f64;
        section.row("moving an obstacle, M4F", [US, &format!("among {obstacles}")], mean, Unit::Instructions);
        means.push(mean);
    }
    let title = format!("clutter, moving an obstacle: among {MANY_OBSTACLES} over among {few}");
    section.goal(title, Bound::AtMost(1.1), means[1] / means[0]);
    Ok(())
}

/// What a depth camera sees of a table with things on it, row by row, three times over.
fn points(work: &Workload, section: &mut Section) -> Result<()> {
    let mut random = SmallRng::seed_from_u64(0);
    let mut cloud = || {
        let seen = |index: usize| {
            let (x, y) = (0.2 + 0.014 * (index / 100) as f32, 0.012 * (index % 100) as f32 - 0.6);
            let height = if (20.0 * x).sin() * (15.0 * y).sin() > 0.6 { 0.15 } else { 0.0 };
            Vec3::new(x, y, height + random.random_range(-0.003..0.003))
        };
        (0..POINTS).map(seen).collect::<Vec<_>>()
    };
    let (mut longest, mut in_all, mut longest_dropping) = (0, 0, 0);
    for (boxes, drops) in POINT_BOXES.map(|boxes| (boxes, false)).into_iter().chain([(POINT_BOXES[1], true)]) {
        let mut blueprint = work.baked.blueprint.clone();
        blueprint.room.point_boxes = boxes;
        let kind = if drops { Change::POINTS_OFF_THE_ROBOT } else { Change::POINTS };
        let change = Change { kind, length: CELL, size: Vec3::splat(CELL), ..Change::zeroed() };
        let counts = count(work, &blueprint, &[(); 3].map(|()| (change, cloud())))?;
        let most = |of: fn(&Changes) -> u32| counts.iter().map(of).max().context("no cloud was counted");
        let (own_longest, own_all) = (most(|it| it.longest_call)?, most(|it| it.in_all)?);
        let setup = format!("{} boxes{}", number(boxes as f64), if drops { ", dropping the robot's own" } else { "" });
        let title = format!("taking in {} points, M4F", number(POINTS as f64));
        section.row(&title, [US, &setup], own_all.into(), Unit::Instructions).note =
            format!("longest call {}", number(own_longest.into()));
        if drops {
            longest_dropping = own_longest;
        } else {
            (longest, in_all) = (longest.max(own_longest), in_all.max(own_all));
        }
    }
    for (figure, most, measured) in [
        ("the longest call", 50_000.0, longest),
        ("the same, dropping the robot's own", 50_000.0, longest_dropping),
        ("in all", 1_500_000.0, in_all),
    ] {
        section.goal(format!("clutter, points: {figure}"), Bound::AtMost(most), measured.into());
    }
    Ok(())
}
