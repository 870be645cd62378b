//! The bodies' moments of mass, and gravity's pull on each joint along a log.

use anyhow::{Context, Result};
use glam::DVec3;
use rayon::prelude::*;
use standoff::math::Pose;
use standoff::model::Model;
use standoff::unstable::servo::sag;

use super::figures::short;
use super::samples::Samples;
use crate::audit::bounds;
use crate::bake::blueprint::{Blueprint, Response, ServoJoint, ServoModel};
use crate::bake::bodies::Bodies;
use crate::bake::{self, Setup, rounded, vector};
use crate::cover::geometry::widen;
use crate::robot::{Link, Mass, Robot};
use crate::scene::servo_model::LARGEST;

/// Kilograms a cubic metre of a link's bounding box. The fitted compliances make up for a wrong scale.
const DENSITY: f64 = 500.0;
/// Kilogram metres. A moment is written to this.
const FINEST_MOMENT: f64 = 1e-7;

fn has_masses(robot: &Robot) -> bool {
    let first_moving = Bodies::lead_links(robot).next().unwrap_or(0);
    robot.links[first_moving..].iter().any(|link| link.mass.is_some_and(|mass| mass.kilograms > 0.0))
}

pub fn note(robot: &Robot) -> Option<String> {
    let text = "the URDF gives no masses, so the sag is fitted to a guess from the links' sizes; <inertial> tags may \
                tighten the bound";
    (!has_masses(robot)).then(|| text.to_owned())
}

fn guessed_mass(link: &Link) -> Option<Mass> {
    let bounds = (!link.solids.is_empty()).then(|| bounds(&link.solids))?;
    let volume = (2.0 * widen(bounds.half)).element_product();
    Some(Mass { kilograms: DENSITY * volume, centre: widen(bounds.pose.translation) })
}

/// For each moving body, in the frame of the link that its joint moves, and as short as a scene has it.
pub fn moments(setup: &Setup) -> Vec<DVec3> {
    let (Setup { robot, bodies, .. }, is_given) = (setup, has_masses(&setup.robot));
    let mut carried = vec![(0.0, DVec3::ZERO); bodies.moving.len() + 1];
    let mut add = |body: usize, kilograms: f64, centre: DVec3| {
        carried[body] = (carried[body].0 + kilograms, carried[body].1 + centre * kilograms);
        carried[body].0
    };
    for (link, &(body, frame)) in robot.links.iter().zip(&bodies.links) {
        if let Some(mass) = if is_given { link.mass } else { guessed_mass(link) } {
            add(body, mass.kilograms, frame.transform_point3(mass.centre));
        }
    }
    for (index, body) in bodies.moving.iter().enumerate().rev() {
        let kilograms = add(index + 1, 0.0, DVec3::ZERO);
        add(body.parent, kilograms, body.origin.translation);
    }
    let moments = Bodies::lead_links(robot).zip(&carried[1..]);
    let moments: Vec<_> = moments.map(|(link, all)| bodies.links[link].1.inverse().transform_vector3(all.1)).collect();
    let scale = (LARGEST / 2.0 / moments.iter().map(|moment| moment.length()).fold(0.0, f64::max)).min(1.0);
    let written = |part: f64| f64::from(short((scale * part / FINEST_MOMENT).round() * FINEST_MOMENT)) + 0.0;
    moments.into_iter().map(|moment| moment.map(written)).collect()
}

/// Such moments in their bodies' frames.
pub fn in_bodies(setup: &Setup, moments: &[DVec3]) -> Vec<standoff::math::Vec3> {
    let leads = Bodies::lead_links(&setup.robot).zip(moments);
    leads.map(|(link, moment)| vector(setup.bodies.links[link].1.transform_vector3(*moment))).collect()
}

/// A model of the joints and their servos, without a shape, for the core's own functions to read.
pub fn skeleton(setup: &Setup, servo_model: ServoModel) -> Result<Vec<u8>> {
    bake::encode(&Blueprint { servo_model: Some(servo_model), ..bake::kinematics(setup) })
}

/// By joint and row, the sag at the goal for a compliance of 1.
pub fn pulls(setup: &Setup, samples: &Samples, response: Response, moments: &[DVec3]) -> Result<Vec<Vec<f32>>> {
    let count = samples.joints.len();
    let joints = vec![ServoJoint { error: 0.0, error_gains: vec![0.0; count], compliance: 1.0 }; count];
    let blob = skeleton(setup, ServoModel { response, joints, moments: in_bodies(setup, moments) })?;
    let model = Model::from_bytes(&blob)?;
    let pull_at = |row| {
        let links = setup.robot.link_poses(&samples.goal(row));
        let bodies = Bodies::lead_links(&setup.robot).map(|link| links[link] * setup.bodies.links[link].1.inverse());
        let frames: Vec<_> = [Pose::IDENTITY].into_iter().chain(bodies.map(rounded)).collect();
        let mut pull = vec![0.0; count];
        sag(&model, &frames, |joint, part| pull[joint] += part).map(|()| pull)
    };
    let rows: Option<Vec<_>> = (0..samples.rows()).into_par_iter().map(pull_at).collect();
    let rows = rows.context("the core refused the robot's frames")?;
    Ok((0..count).map(|joint| rows.iter().map(|row| row[joint]).collect()).collect())
}
