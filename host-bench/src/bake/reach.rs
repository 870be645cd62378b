//! A ball that the robot never leaves, and the box that stands for a half-space within it.

use glam::{DAffine3, DVec3};

use super::blueprint::{Part, Piece};
use super::bodies::{Bodies, turn_z_to};
use crate::cover::geometry::exact_pose;
use crate::cover::piece::Stored;
use crate::cover::{Shape, Solid};
use crate::robot::Robot;

/// A share of the reach.
const OUTSTRETCHED: f64 = 0.75;

/// In the root link's frame.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub centre: DVec3,
    pub radius: f64,
}

impl Reach {
    /// Holds every moving link in every pose within the limits.
    pub fn of(robot: &Robot, bodies: &Bodies) -> Self {
        let first_joints = || bodies.moving.iter().filter(|body| body.parent == 0).map(|body| body.origin.translation);
        let centre = first_joints().sum::<DVec3>() / first_joints().count().max(1) as f64;
        // How far each body's origin can be from the centre.
        let mut farthest = vec![0.0];
        for body in &bodies.moving {
            let (motion, joint) = (body.motion, &robot.joints[body.motion.joint]);
            let slid = |position: f64| (motion.gain * position + motion.offset).abs();
            let travel = if motion.slides { slid(0.0).max(slid(joint.lower)).max(slid(joint.upper)) } else { 0.0 };
            let from = if body.parent == 0 { centre } else { DVec3::ZERO };
            farthest.push(farthest[body.parent] + body.origin.translation.distance(from) + travel);
        }
        let mut radius = 0.0_f64;
        for (link, &(body, frame)) in robot.links.iter().zip(&bodies.links).filter(|(_, (body, _))| *body != 0) {
            let extent =
                link.solids.iter().map(|solid| extent(solid, frame)).fold(frame.translation.length(), f64::max);
            radius = radius.max(farthest[body] + extent);
        }
        Self { centre, radius }
    }

    /// How many of the obstacles' pieces lie where only an outstretched arm can come, if it can at all. Few of those can
    /// be near it at once.
    pub fn far_pieces(&self, parts: &[Part]) -> usize {
        let is_far = |part: &Part, piece: &Piece| {
            let centre = exact_pose(&part.pose).inverse().transform_point3(self.centre);
            Stored::new(piece).distance(centre) > OUTSTRETCHED * self.radius
        };
        let obstacles = parts.iter().filter(|part| part.is_obstacle);
        obstacles.map(|part| part.pieces.iter().filter(|piece| is_far(part, piece)).count()).sum()
    }

    /// A box that holds all of the ball that is behind a plane, and has a face in that plane under all of the ball.
    /// The plane passes through the origin of `pose` and faces `normal`. Both that and the box are in `pose`'s frame.
    /// `None` if the whole ball is behind the plane.
    pub fn half_space(&self, pose: DAffine3, normal: DVec3) -> Option<Solid> {
        let centre = pose.inverse().transform_point3(self.centre);
        let height = centre.dot(normal);
        // A plane that is nearly out of reach still gets some body, so that a link on it is pushed the right way.
        let depth = (self.radius - height).max(self.radius / 2.0);
        (height >= -self.radius).then(|| Solid {
            placement: DAffine3::from_mat3_translation(turn_z_to(normal), centre - normal * (height + depth / 2.0)),
            shape: Shape::Box { size: DVec3::new(2.0 * self.radius, 2.0 * self.radius, depth) },
        })
    }
}

/// A bound on how far a solid is from the origin, once moved by `frame`.
fn extent(solid: &Solid, frame: DAffine3) -> f64 {
    let placement = frame * solid.placement;
    let around_centre = match &solid.shape {
        Shape::Mesh { vertices, triangles } => {
            let corners = triangles.iter().flatten().map(|&corner| vertices[corner as usize]);
            return corners.map(|corner| placement.transform_point3(corner).length()).fold(0.0, f64::max);
        }
        Shape::Box { size } => size.length() / 2.0,
        Shape::Sphere { radius } => *radius,
        Shape::Cylinder { radius, length } => DVec3::new(*radius, 0.0, length / 2.0).length(),
        Shape::Capsule { radius, length } => radius + length / 2.0,
    };
    placement.translation.length() + around_centre
}
