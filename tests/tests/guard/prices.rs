//! The budget's prices, against the instructions that QEMU counts on a Cortex-M4F.

use rand::{SeedableRng, rngs::SmallRng};
use standoff_host::bake::blueprint::Blueprint;
use standoff_host::bake::encode;
use standoff_host::bench::workload::Workload;
use standoff_host::target::Target;
use standoff_host::target::replay::{self, Feeder};
use standoff_tests::guard::robots::{Build, arm, random_piece, random_position, random_start};
use standoff_tests::shared;

/// No tick takes more instructions than this share of its units, and a few besides. All together take at least that.
const MOST: (f64, f64) = (1.2, 1_000.0);
const LEAST: f64 = 0.7;

fn check(name: &str, model: &[u8], start: &[f32], ticks: &[(f32, Vec<f32>)], is_read: bool) {
    let feed = |to: &mut Feeder| {
        ticks.iter().try_for_each(|(period, command)| to.tick(0.0, *period, command, is_read.then_some(start)))
    };
    let (mut instructions, mut units, mut worst) = (0.0, 0.0, 0f64);
    replay::run(Target::CortexM4, model, 0.0, start, feed, |tick| {
        let (counted, priced) = (f64::from(tick.instructions), f64::from(tick.work));
        (instructions, units) = (instructions + counted, units + priced);
        worst = worst.max((counted - MOST.1) / priced);
        Ok(())
    })
    .unwrap();
    println!("{name}: {:.2} instructions a unit, and {worst:.2} at worst", instructions / units);
    assert!(worst <= MOST.0 && instructions >= LEAST * units, "{name}");
}

fn check_jumps(name: &str, robot: &Blueprint, start: &[f32], is_read: bool, random: &mut SmallRng) {
    let goals = (0..6).map(|_| (0.01, random_position(random, robot, 0.7)));
    let ticks: Vec<_> = goals.flat_map(|tick| vec![tick; 60]).collect();
    check(name, &encode(robot).unwrap(), start, &ticks, is_read);
}

#[test]
fn a_unit_is_about_an_instruction_on_every_kind_of_model() {
    let random = &mut SmallRng::seed_from_u64(1);
    let (tree, start) = random_start(random);
    check_jumps("a random tree", &tree, &start, false, random);
    let mut cluttered = arm();
    (0..300).for_each(|_| cluttered.obstacle("thing", random_piece(random, 0.9, 0.05)));
    let braking = arm().with_joints(|joint| (joint.acceleration, joint.jerk) = (20.0, 2_000.0));
    for (name, robot, is_read) in [
        ("clutter", cluttered, false),
        ("a lag, and servos that are stuck", Blueprint { lag: 0.03, ..arm() }, true),
        ("jerk limits", braking, false),
        ("a servo model", arm().with_servos([0.01, 30.0, 0.6], [0.003, 0.005, 0.01]), false),
    ] {
        check_jumps(name, &robot, &[0.0; 4], is_read, random);
    }
}

#[test]
fn a_unit_is_about_an_instruction_on_both_workloads() {
    let Some(folder) = shared("") else { return };
    for work in [Workload::panda(&folder, 8_000).unwrap(), Workload::so101(&folder).unwrap()] {
        check(work.title, &work.baked.blob, &work.start, &work.ticks, false);
    }
}
