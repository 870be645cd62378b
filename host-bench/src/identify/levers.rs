//! How far each joint moves the links, which is what its error costs.

use glam::DVec3;

use super::samples::Samples;
use crate::audit::bounds;
use crate::cover::geometry::{box_corners, widen};
use crate::robot::Robot;

const POSES: usize = 32;
/// Radians or metres.
const NUDGE: f64 = 1e-4;
/// Metres. A joint that moves no shape still counts a little.
const SHORTEST: f64 = 1e-3;

/// Metres that the farthest point moves for a unit of each joint, on average over the log.
pub fn of(robot: &Robot, samples: &Samples) -> Vec<f64> {
    let mut corners: Vec<(usize, DVec3)> = Vec::new();
    for (index, link) in robot.links.iter().enumerate().filter(|(_, link)| !link.solids.is_empty()) {
        let bounds = bounds(&link.solids);
        corners.extend(box_corners(widen(bounds.half)).map(|corner| (index, corner + widen(bounds.pose.translation))));
    }
    let lever = |row: usize, joint: usize| {
        let mut pose = samples.goal(row);
        let before = robot.link_poses(&pose);
        pose[joint] += NUDGE;
        let after = robot.link_poses(&pose);
        let moved = |&(link, at): &(usize, DVec3)| before[link].transform_point3(at) - after[link].transform_point3(at);
        corners.iter().map(|corner| moved(corner).length() / NUDGE).fold(SHORTEST, f64::max)
    };
    let mean = |joint| (0..POSES).map(|pose| lever(pose * samples.rows() / POSES, joint)).sum::<f64>() / POSES as f64;
    (0..robot.joints.len()).map(mean).collect()
}
