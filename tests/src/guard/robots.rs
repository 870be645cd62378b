//! Small robots and scenes, written and drawn at random.

use glam::{DAffine3, DQuat, DVec3};
use rand::Rng;
use rand::rngs::SmallRng;
use standoff::guard::Guard;
use standoff::math::{Pose, Vec3};
use standoff::model::Model;
use standoff_host::bake::blueprint::{
    Blueprint, Body, Core, Joint, Part, Piece, Response, Room, ServoJoint, ServoModel,
};
use standoff_host::bake::{encode, rounded};
use standoff_host::cover::{piece, polytope::Polytope};

pub const MARGIN: f32 = 0.005;

/// A guard that lives as long as the test.
pub fn guard(robot: &Blueprint, start: &[f32]) -> Guard<'static> {
    let model = Model::from_bytes(encode(robot).unwrap().leak()).unwrap();
    Guard::new(model, vec![u32::MAX; Guard::words(&model)].leak(), start).unwrap()
}

pub fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::at(Vec3::new(x, y, z))
}

/// The frame at `origin` whose z axis is `axis`.
pub fn along(axis: DVec3, origin: DVec3) -> Pose {
    rounded(DAffine3::from_rotation_translation(DQuat::from_rotation_arc(DVec3::Z, axis), origin))
}

pub fn ball(pose: Pose, radius: f32) -> Piece {
    Piece { pose, core: Core::Box(Vec3::ZERO), radius }
}

pub fn block(pose: Pose, size: [f32; 3]) -> Piece {
    Piece { pose, core: Core::Box(Vec3::from(size) * 0.5), radius: 0.0 }
}

pub trait Build {
    fn empty(margin: f32) -> Self;
    /// A joint within ±`range` with its body and link. Gives the body.
    fn limb(&mut self, parent: usize, origin: Pose, slides: bool, range: f32, pieces: Vec<Piece>) -> usize;
    fn obstacle(&mut self, name: &str, piece: Piece);
    fn with_joints(self, change: impl Fn(&mut Joint)) -> Self;
    /// A servo model for 50 Hz, from its delay, frequency and damping; and the error at rest, the gain and the compliance
    /// of a joint whose limit is 3 rad/s.
    fn with_servos(self, response: [f32; 3], joints: [f32; 3]) -> Self;
}

impl Build for Blueprint {
    fn empty(margin: f32) -> Self {
        Self {
            margin,
            room: Room { obstacles: 2, held: 1, held_pieces: 2, point_boxes: 16, contacts: 0 },
            ..Self::default()
        }
    }

    fn limb(&mut self, parent: usize, origin: Pose, slides: bool, range: f32, pieces: Vec<Piece>) -> usize {
        let (joint, body, none) = (self.joints.len(), self.bodies.len() + 1, f32::INFINITY);
        let name = format!("joint{joint}");
        self.joints.push(Joint {
            name,
            lower: -range,
            upper: range,
            velocity: none,
            acceleration: none,
            jerk: none,
            resolution: 0.0,
            tracking: none,
            wraps: false,
        });
        self.bodies.push(Body { parent, origin, slides, joint, gain: 1.0, offset: 0.0 });
        self.parts.push(Part {
            name: format!("link{body}"),
            is_obstacle: false,
            body,
            pose: Pose::IDENTITY,
            margin: self.margin,
            pieces,
        });
        body
    }

    fn obstacle(&mut self, name: &str, piece: Piece) {
        let (pose, pieces) = (piece.pose, vec![Piece { pose: Pose::IDENTITY, ..piece }]);
        self.parts.push(Part { name: name.into(), is_obstacle: true, body: 0, pose, margin: self.margin, pieces });
    }

    fn with_joints(mut self, change: impl Fn(&mut Joint)) -> Self {
        self.joints.iter_mut().for_each(change);
        self
    }

    fn with_servos(self, [delay, frequency, damping]: [f32; 3], [error, gain, compliance]: [f32; 3]) -> Self {
        let response =
            Response { delay, frequency, damping, period: 0.025, fade: 0.3, saturation: 3.0, down: -Vec3::Z };
        let joint = |joint: &Joint| {
            let scale = joint.velocity / 3.0;
            let error_gains = self.joints.iter().map(|other| gain * joint.velocity / other.velocity).collect();
            ServoJoint { error: error * scale, error_gains, compliance: compliance * scale }
        };
        let (joints, moments) = (self.joints.iter().map(joint).collect(), vec![Vec3::X * 0.1; self.bodies.len()]);
        Self { servo_model: Some(ServoModel { response, joints, moments }), ..self }
    }
}

/// A ball of this radius at (joint 0, 0, joint 1), as `link2`.
pub fn gantry(margin: f32, radius: f32) -> Blueprint {
    let mut robot = Blueprint::empty(margin);
    let across = along(DVec3::X, DVec3::ZERO);
    let carriage = robot.limb(0, across, true, 2.0, vec![]);
    robot.limb(carriage, across.relative(&Pose::IDENTITY), true, 2.0, vec![ball(Pose::IDENTITY, radius)]);
    robot
}

/// A table whose top is at z = 0.
pub fn table() -> Piece {
    block(at(0.0, 0.0, -0.05), [3.0, 3.0, 0.1])
}

/// A turret, an upper arm and a forearm of 0.3 m each, and a box for a hand, as `link4`, over a table. At zero it
/// points along x at a height of 0.2 m; positive pitches lower it.
pub fn arm() -> Blueprint {
    let mut robot = Blueprint::empty(MARGIN);
    let bar = || Piece { radius: 0.02, ..block(at(0.15, 0.0, 0.0), [0.2, 0.0, 0.0]) };
    let turret = robot.limb(0, at(0.0, 0.0, 0.2), false, 3.0, vec![]);
    let upper = robot.limb(turret, along(DVec3::Y, DVec3::ZERO), false, 2.0, vec![bar()]);
    let fore = robot.limb(upper, at(0.3, 0.0, 0.0), false, 2.5, vec![bar()]);
    robot.limb(fore, at(0.3, 0.0, 0.0), false, 2.0, vec![block(at(0.04, 0.0, 0.0), [0.08, 0.04, 0.06])]);
    robot.obstacle("table", table());
    robot.with_joints(|joint| joint.velocity = 3.0)
}

pub fn random_vector(random: &mut SmallRng, reach: f64) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| random.random_range(-reach..reach)))
}

/// Half are square to the axes, as real parts are, which makes faces and edges parallel.
pub fn random_pose(random: &mut SmallRng, reach: f64) -> Pose {
    let turn = if random.random() { DQuat::from_scaled_axis(random_vector(random, 3.0)) } else { DQuat::IDENTITY };
    rounded(DAffine3::from_rotation_translation(turn, random_vector(random, reach)))
}

/// A ball, a capsule, a plate, a box or a hull.
pub fn random_piece(random: &mut SmallRng, reach: f64, size: f64) -> Piece {
    let (pose, kind) = (random_pose(random, reach), random.random_range(0..5));
    if kind == 4 {
        let points: Vec<_> =
            (0..9).map(|_| super::oracle::wide(pose.translation) + random_vector(random, 0.5 * size)).collect();
        return piece::around(&Polytope::around(&points, 0.0), 0.0);
    }
    let mut length = || (random.random_range(0.1..1.0) * size) as f32;
    let sizes = [0, 1, 2].map(|axis| if axis < kind { length() } else { 0.0 });
    Piece { radius: if kind < 2 { 0.3 * length() } else { 0.0 }, ..block(pose, sizes) }
}

/// A tree of up to six bodies with sliding and mimic joints and several pieces a link, among obstacles.
pub fn random_robot(random: &mut SmallRng) -> Blueprint {
    let mut robot = Blueprint::empty(MARGIN);
    for body in 0..random.random_range(3..=6) {
        let parent = if random.random_bool(0.75) { body } else { random.random_range(0..=body) };
        let (origin, slides) = (random_pose(random, 0.25), random.random_bool(0.2));
        let pieces = (0..random.random_range(1..=3)).map(|_| random_piece(random, 0.08, 0.12)).collect();
        robot.limb(parent, origin, slides, if slides { 0.3 } else { 3.0 }, pieces);
        if body > 0 && random.random_bool(0.2) {
            robot.joints.pop();
            let scale = if slides { 0.1 } else { 2.0 };
            let (gain, offset) = (random.random_range(-scale..scale), random.random_range(-0.2..0.2));
            robot.bodies[body] =
                Body { joint: random.random_range(0..robot.joints.len()), gain, offset, ..robot.bodies[body].clone() };
        }
    }
    for index in 0..5 {
        robot.obstacle(&format!("obstacle{index}"), random_piece(random, 0.45, 0.5));
    }
    robot.with_joints(|joint| joint.velocity = joint.upper)
}

pub fn random_position(random: &mut SmallRng, robot: &Blueprint, stretch: f32) -> Vec<f32> {
    robot.joints.iter().map(|joint| stretch * random.random_range(joint.lower..joint.upper)).collect()
}

/// A random robot, and a pose well outside its margin.
pub fn random_start(random: &mut SmallRng) -> (Blueprint, Vec<f32>) {
    loop {
        let robot = random_robot(random);
        let mut poses = (0..10).map(|_| random_position(random, &robot, 1.0));
        if let Some(start) = poses.find(|pose| super::oracle::least_gap(&robot, pose, 0.02) >= 0.02) {
            return (robot, start);
        }
    }
}
