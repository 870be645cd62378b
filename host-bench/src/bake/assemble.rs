//! Fits the covers, and rounds a setup to the blueprint's f32.

use anyhow::{Context, Result};
use glam::{DAffine3, DVec3};
use rayon::prelude::*;
use standoff::math::{Pose, Rotation, Vec3};

use super::blueprint::{Blueprint, Body, Joint, PairRule, Part};
use super::reach::Reach;
use super::{Setup, Standing, encode};
use crate::cover::{self, Role};
use crate::input::names::quoted;

pub struct Baked {
    pub blueprint: Blueprint,
    /// How far each part's cover may stand out from its true geometry, in metres.
    pub bulges: Vec<f64>,
    /// What `Model::from_bytes` reads.
    pub blob: Vec<u8>,
}

pub fn bake(setup: &Setup) -> Result<Baked> {
    let urdf = setup.files[0].display();
    // Collected in order first, so that the error reported does not depend on the threads.
    let parts: Vec<_> = (0..setup.margins.len()).into_par_iter().map(|index| part(setup, index)).collect();
    let (parts, bulges): (Vec<_>, _) = parts.into_iter().collect::<Result<_>>().with_context(|| urdf.to_string())?;
    let blueprint = Blueprint {
        far_pieces: Reach::of(&setup.robot, &setup.bodies).far_pieces(&parts),
        parts,
        rules: rules(setup),
        rests: setup.rests.clone(),
        first_joints: setup.first_joints.clone(),
        margin: setup.margin as f32,
        lag: setup.lag as f32,
        servo_model: setup.servo_model.clone(),
        only_slows: setup.only_slows,
        keep_in: setup.keep_in.map(|(pose, size)| (rounded(pose), vector(size))),
        room: setup.room,
        budget: setup.budget,
        ..kinematics(setup)
    };
    let blob = encode(&blueprint).with_context(|| urdf.to_string())?;
    Ok(Baked { blueprint, bulges, blob })
}

/// Where the setup differs from what the core checks by default.
fn rules(setup: &Setup) -> Vec<PairRule> {
    let rules = setup.pairs().filter_map(|(parts, standing)| match standing {
        Standing::Checked(margin) => {
            setup.is_exception(parts).then_some(PairRule { parts, margin: Some(margin as f32) })
        }
        Standing::OneJoint(_) | Standing::Srdf(_) | Standing::Skip | Standing::Touches => {
            Some(PairRule { parts, margin: None })
        }
        Standing::NoGeometry | Standing::SameBody | Standing::Adjacent => None,
    });
    rules.collect()
}

/// The joints and the bodies alone.
pub fn kinematics(setup: &Setup) -> Blueprint {
    let joints = setup.robot.joints.iter().map(|joint| Joint {
        name: joint.name.clone(),
        lower: joint.lower as f32,
        upper: joint.upper as f32,
        velocity: joint.velocity as f32,
        acceleration: joint.acceleration as f32,
        jerk: joint.jerk as f32,
        resolution: joint.resolution as f32,
        tracking: joint.tracking as f32,
        wraps: joint.wraps,
    });
    let bodies = setup.bodies.moving.iter().map(|body| Body {
        parent: body.parent,
        origin: rounded(body.origin),
        slides: body.motion.slides,
        joint: body.motion.joint,
        gain: body.motion.gain as f32,
        offset: body.motion.offset as f32,
    });
    Blueprint { joints: joints.collect(), bodies: bodies.collect(), ..Blueprint::default() }
}

fn part(setup: &Setup, index: usize) -> Result<(Part, f64)> {
    let name = setup.part_name(index);
    let pose = match setup.bodies.links.get(index) {
        Some(&(_, pose)) => pose,
        None => setup.obstacles[index - setup.robot.links.len()].pose,
    };
    let role = setup.role(index);
    let is_obstacle = role != Role::Link;
    let cover = cover::fit(setup.solids(index), role).with_context(|| format!("cannot cover {}", quoted(name)))?;
    let part = Part {
        name: name.to_owned(),
        is_obstacle,
        body: setup.body(index),
        pose: rounded(pose),
        margin: setup.margins[index] as f32,
        pieces: cover.pieces,
    };
    Ok((part, cover.bulge))
}

/// A rigid frame in f32.
pub fn rounded(frame: DAffine3) -> Pose {
    let turn = frame.matrix3;
    let rotation = Rotation { x: vector(turn.x_axis), y: vector(turn.y_axis), z: vector(turn.z_axis) };
    Pose { rotation, translation: vector(frame.translation) }
}

pub fn vector(v: DVec3) -> Vec3 {
    Vec3::new(v.x as f32, v.y as f32, v.z as f32)
}
