//! Tests of the kernel alone, against `f64` oracles. `STANDOFF_SEEDS=N` runs N seeds of each seeded test.

mod cache;
mod certificate;
mod fixed;
mod hinge;
mod hostile;
mod levers;
mod required;
mod size;
mod specimen;
mod stop;
mod stuck;
mod tube;
mod witness;

use std::{string::String, vec, vec::Vec};

use glam::DVec3;
use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff_tests::guard::case::{Case, Options, Start};
use standoff_tests::guard::oracle::wide;
use standoff_tests::guard::seeds;

use super::*;
use crate::guard::Guard;

/// A guard that lives as long as the test.
fn guard_of(case: &Case) -> Guard<'static> {
    guard_at(case.bytes.clone(), &case.start)
}

fn guard_at(bytes: Vec<u8>, start: &[f32]) -> Guard<'static> {
    let model = Model::from_bytes(bytes.leak()).unwrap();
    Guard::new(model, vec![0; Guard::words(&model)].leak(), start).unwrap()
}

fn narrow(v: DVec3) -> Vec3 {
    v.as_vec3().to_array().into()
}

/// A number between two powers of ten, with every order of magnitude as likely.
fn magnitude(random: &mut SmallRng, powers: core::ops::Range<f32>) -> f32 {
    10f32.powf(random.random_range(powers))
}

fn random_direction(random: &mut SmallRng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.random_range(-1.0..1.0))).normalized().unwrap()
}

fn random_hint(random: &mut SmallRng) -> Hint {
    let (mut hint, most) = (Hint::zeroed(), if random.random() { 7 } else { u8::MAX });
    bytemuck::bytes_of_mut(&mut hint).fill_with(|| random.random_range(0..=most));
    hint
}

/// A corner of a joint box.
fn random_corner(random: &mut SmallRng, ranges: &[[f32; 2]]) -> Vec<f32> {
    ranges.iter().map(|range| range[random.random_range(0..2)]).collect()
}

fn random_inner_pose(random: &mut SmallRng, ranges: &[[f32; 2]]) -> Vec<f32> {
    ranges.iter().map(|&[low, high]| random.random_range(low..=high)).collect()
}
