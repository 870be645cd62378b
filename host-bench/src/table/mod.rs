//! Measures the table from poses in which the gripper touches it. See `docs/table.md`.

mod fit;
mod job;
mod poses;
mod scene_file;
mod shapes;
mod summary;
mod zeros;

use anyhow::{Result, ensure};
use glam::DVec3;

use self::fit::Plane;
pub use self::job::Job;
pub use self::poses::{Poses, read_poses};
pub use self::shapes::Shapes;
use self::zeros::Zero;
use crate::bake::Setup;
use crate::bake::reach::Reach;

/// The touching points must lie this far from any one line, as a root mean square: a share of the robot's reach, or
/// metres, whichever is less.
const WIDTH_SHARE: f64 = 0.03;
const AMPLE_WIDTH: f64 = 0.03;
/// Degrees from the expected direction. Beyond that, another side of the gripper may fit as well.
const STEEPEST: f64 = 20.0;

pub struct Survey<'a> {
    setup: &'a Setup,
    poses: Poses,
    /// The expected normal.
    up: DVec3,
    plane: Plane,
    /// For each joint.
    zeros: Vec<Zero>,
    reach: Reach,
}

impl<'a> Survey<'a> {
    /// Refuses poses that do not determine a plane that faces about `up`.
    pub fn of(setup: &'a Setup, gripper: &Shapes, poses: Poses, up: DVec3) -> Result<Self> {
        let count = poses.positions.len();
        ensure!(count >= 3, "a plane takes three poses, and the file has {count}; record eight or so, far apart");
        let (robot, reach) = (&setup.robot, Reach::of(&setup.robot, &setup.bodies));
        let plane = Plane::fit(robot, gripper, &poses.positions, up);
        let (width, needed) = (plane.width(), AMPLE_WIDTH.min(WIDTH_SHARE * reach.radius));
        ensure!(
            width >= needed,
            "these poses do not determine a plane: they touch about {:.1} mm from one line, and {:.0} mm are needed. \
             Touch near and far, and to the left and the right; if the surface is not level, give --down",
            1e3 * width,
            1e3 * needed
        );
        let tilt = plane.normal.angle_between(up).to_degrees();
        ensure!(
            tilt <= STEEPEST,
            "the plane that fits is {tilt:.0} degrees from level, and over {STEEPEST} is refused. Check the joints' \
             units and signs; if the surface is that steep, give the direction into it with --down"
        );
        let zeros = (0..robot.joints.len()).map(|joint| Zero::of(robot, gripper, &poses.positions, &plane, joint));
        Ok(Self { setup, zeros: zeros.collect(), poses, up, plane, reach })
    }
}
