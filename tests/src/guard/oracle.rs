//! Kinematics and the least gap of a robot in `f64`.

use glam::{DAffine3, DMat3, DVec3};
use standoff::math::Pose;
use standoff_host::bake::blueprint::Blueprint;

use super::scene::Scene;
pub use super::solid::{Solid, gap};

/// It names no type of the core, whose own unit tests see another copy of that.
pub fn wide(v: impl Into<[f32; 3]>) -> DVec3 {
    DVec3::from(v.into().map(f64::from))
}

pub fn affine(pose: &Pose) -> DAffine3 {
    let axes = pose.rotation;
    DAffine3::from_mat3_translation(DMat3::from_cols(wide(axes.x), wide(axes.y), wide(axes.z)), wide(pose.translation))
}

/// The frame of each body, the base first.
pub fn frames(robot: &Blueprint, pose: &[f32]) -> Vec<DAffine3> {
    let mut frames = vec![DAffine3::IDENTITY];
    for body in &robot.bodies {
        let amount = f64::from(body.gain) * f64::from(pose[body.joint]) + f64::from(body.offset);
        let motion =
            if body.slides { DAffine3::from_translation(DVec3::Z * amount) } else { DAffine3::from_rotation_z(amount) };
        frames.push(frames[body.parent] * affine(&body.origin) * motion);
    }
    frames
}

/// The least gap of the checked pairs, or `within` if none is nearer. For many poses, keep a [`Scene`].
pub fn least_gap(robot: &Blueprint, pose: &[f32], within: f64) -> f64 {
    Scene::new(robot).at(pose).least_gap(within)
}
