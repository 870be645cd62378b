//! A robot as its files describe it, in f64 and with its true geometry. Units are metres, radians and seconds.

mod geometry;
mod joint;
pub mod joint_limits;
mod limits;
pub mod meshes;
mod mjcf;
mod packages;
pub mod srdf;
pub mod urdf;
mod version;

use std::f64::consts::{PI, TAU};
use std::path::Path;

use anyhow::Result;
use glam::{DAffine3, DMat3, DVec3};

use crate::cover::Solid;
use meshes::Meshes;

const MOST_LINKS: usize = 1024;
const MOST_SHAPES: usize = 16_384;
/// In all the meshes of a robot and its scene, each counted as often as it is used.
const MOST_TRIANGLES: usize = 20_000_000;
/// The most moving joints, and the largest gain or offset of a mimic joint, that a model can hold.
const MOST_MOVING: usize = 128;
const LARGEST_GAIN: f64 = 1000.0;
/// Kilograms.
const HEAVIEST: f64 = 1e6;

/// Reads a URDF or an MJCF, as its root element says, and its meshes. `chosen` says, by a link's name, which of its
/// shapes to take. What the user should know is added to `notes`.
pub fn read(
    path: &Path,
    meshes: &mut Meshes,
    chosen: impl Fn(&str) -> Option<Geometry>,
    notes: &mut Vec<String>,
) -> Result<Robot> {
    let robot = if mjcf::is_mjcf(path) {
        mjcf::read(path, meshes, &chosen, notes)
    } else {
        urdf::read(path, meshes, chosen, notes)
    };
    notes.extend(meshes.take_notes());
    robot
}

#[derive(Clone, Debug)]
pub struct Robot {
    pub name: String,
    /// Depth first from the root, with children in the file's order.
    pub links: Vec<Link>,
    /// The independent joints, in the order of the links that they move.
    pub joints: Vec<Joint>,
    /// The pairs of links that the robot's own file leaves unchecked, the lower index first.
    pub excluded: Vec<[usize; 2]>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub name: String,
    /// `None` for the root.
    pub parent: Option<usize>,
    /// The name of the joint to the parent, fixed or not.
    pub joint_name: String,
    /// In the parent's frame, with the joint at zero.
    pub origin: DAffine3,
    /// `None` where the link is fixed to its parent.
    pub motion: Option<Motion>,
    /// In the link's frame.
    pub solids: Vec<Solid>,
    pub geometry: Geometry,
    /// `None` without an `<inertial>` that can be read.
    pub mass: Option<Mass>,
    /// Whether it only stands around the robot in the same file, as a floor or a table does.
    pub is_scenery: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Mass {
    pub kilograms: f64,
    /// In the link's frame.
    pub centre: DVec3,
}

/// Which of a link's tags its solids come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    Collision,
    Visual,
    None,
}

/// A turn about, or a slide along, a unit `axis` by `gain * pose[joint] + offset`.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub axis: DVec3,
    pub slides: bool,
    pub joint: usize,
    pub gain: f64,
    pub offset: f64,
}

/// An independent joint. A limit that does not exist is infinite.
#[derive(Clone, Debug)]
pub struct Joint {
    pub name: String,
    pub slides: bool,
    pub lower: f64,
    pub upper: f64,
    pub velocity: f64,
    pub acceleration: f64,
    pub jerk: f64,
    pub resolution: f64,
    pub tracking: f64,
    pub wraps: bool,
}

impl Robot {
    /// Every link's frame in the root's frame, for one position of each independent joint.
    pub fn link_poses(&self, pose: &[f64]) -> Vec<DAffine3> {
        let mut poses: Vec<DAffine3> = Vec::with_capacity(self.links.len());
        for link in &self.links {
            let at_zero = link.parent.map_or(link.origin, |parent| poses[parent] * link.origin);
            poses.push(link.motion.map_or(at_zero, |motion| at_zero * motion.at(pose)));
        }
        poses
    }

    /// What an SRDF disables, if there is one, and the excluded pairs.
    pub fn with_excluded(&self, disabled: Option<srdf::Disabled>) -> srdf::Disabled {
        let excluded = self.excluded.iter().map(|&pair| (pair, "excluded by the MJCF".to_owned()));
        excluded.chain(disabled.unwrap_or_default()).collect()
    }

    pub fn link_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.links.iter().map(|link| link.name.as_str())
    }

    pub fn joint_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.joints.iter().map(|joint| joint.name.as_str())
    }

    /// The joints that take no command: fixed ones, and those that mimic another.
    pub fn passive_joint_names(&self) -> impl Iterator<Item = &str> {
        let independent =
            |link: &Link| link.motion.is_some_and(|motion| self.joints[motion.joint].name == link.joint_name);
        self.links.iter().skip(1).filter(move |link| !independent(link)).map(|link| link.joint_name.as_str())
    }
}

impl Joint {
    /// Its limits, or one turn where it lacks either.
    pub fn range_to_sample(&self) -> [f64; 2] {
        match [self.lower, self.upper].map(f64::is_finite) {
            [true, true] => [self.lower, self.upper],
            [true, false] => [self.lower, self.lower + TAU],
            [false, true] => [self.upper - TAU, self.upper],
            [false, false] => [-PI, PI],
        }
    }
}

impl Motion {
    fn at(&self, pose: &[f64]) -> DAffine3 {
        let amount = self.gain * pose[self.joint] + self.offset;
        if self.slides {
            DAffine3::from_translation(self.axis * amount)
        } else {
            DAffine3::from_axis_angle(self.axis, amount)
        }
    }
}

/// A frame as URDF writes it: roll, pitch and yaw about the fixed x, y and z axes, then a shift.
pub fn frame(xyz: [f64; 3], [roll, pitch, yaw]: [f64; 3]) -> DAffine3 {
    let turn = DMat3::from_rotation_z(yaw) * DMat3::from_rotation_y(pitch) * DMat3::from_rotation_x(roll);
    DAffine3::from_mat3_translation(turn, xyz.into())
}
