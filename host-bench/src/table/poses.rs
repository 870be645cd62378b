//! Reads the poses in which the gripper touches.

use anyhow::{Result, ensure};

use crate::input::names::quoted;
use crate::log::Log;
use crate::robot::Robot;

const MOST_POSES: usize = 1000;
/// How far a wrong zero may take a reading past a limit: radians for a joint that turns, metres for one that slides.
const OVERTRAVEL: [f64; 2] = [0.5, 0.05];

#[derive(Default)]
pub struct Poses {
    /// Where each is in the file.
    pub lines: Vec<u64>,
    pub positions: Vec<Vec<f64>>,
}

/// Readings count where the log has them, since a goal may lie beneath the table.
pub fn read_poses(log: &mut Log, robot: &Robot) -> Result<Poses> {
    let (path, mut poses) = (log.path().display().to_string(), Poses::default());
    while let Some(row) = log.next_row()? {
        let place = format!("{path}:{}", row.line);
        ensure!(
            poses.lines.len() < MOST_POSES,
            "{place}: over {MOST_POSES} poses, the limit; keep one row for each touch"
        );
        let pose: Vec<_> = row.measured.as_ref().unwrap_or(&row.command).iter().copied().map(f64::from).collect();
        for (joint, at) in robot.joints.iter().zip(&pose) {
            let (name, lower, upper) = (quoted(&joint.name), joint.lower, joint.upper);
            let beyond = OVERTRAVEL[usize::from(joint.slides)];
            ensure!(at.is_finite(), "{place}: {name} has no finite position");
            ensure!(
                (lower - beyond..=upper + beyond).contains(at),
                "{place}: {name} is at {}, far outside its range of {lower} to {upper}; positions are in metres and \
                 radians, or degrees with --degrees",
                *at as f32
            );
        }
        poses.lines.push(row.line);
        poses.positions.push(pose);
    }
    Ok(poses)
}
