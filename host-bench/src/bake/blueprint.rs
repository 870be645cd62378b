//! What a baked model holds, as plain data. Units are metres, radians and seconds.

use standoff::math::{Pose, Vec3};

use crate::budget::Budget;

#[derive(Clone, Debug, Default)]
pub struct Blueprint {
    /// The independent joints, in the order of the guard's commands.
    pub joints: Vec<Joint>,
    /// The first joint of each further robot that has any.
    pub first_joints: Vec<usize>,
    /// The moving bodies, parents first. Body 0 is the fixed base, so `bodies[i]` is body `i + 1`.
    pub bodies: Vec<Body>,
    /// The links, with or without geometry, then the obstacles.
    pub parts: Vec<Part>,
    /// Exceptions to the default: two parts are checked, at the larger of their margins, unless they are on one body
    /// or are links of a body and its parent.
    pub rules: Vec<PairRule>,
    pub rests: Vec<Rest>,
    /// The margin of obstacles that are added at run time.
    pub margin: f32,
    /// How long a servo may take to follow an output.
    pub lag: f32,
    pub servo_model: Option<ServoModel>,
    /// Whether the guard only slows along the commanded path.
    pub only_slows: bool,
    /// The centre's pose and the full sizes of a box that the moving links stay inside.
    pub keep_in: Option<(Pose, Vec3)>,
    pub room: Room,
    /// The obstacles' pieces for which no close pair is set aside.
    pub far_pieces: usize,
    pub budget: Budget,
}

#[derive(Clone, Debug)]
pub struct Joint {
    pub name: String,
    /// Infinite for a continuous joint, as is `upper`.
    pub lower: f32,
    pub upper: f32,
    /// Infinite where there is no limit, as are `acceleration`, `jerk` and `tracking`.
    pub velocity: f32,
    pub acceleration: f32,
    /// Only with an acceleration limit.
    pub jerk: f32,
    /// The most that a reading may differ from the true position.
    pub resolution: f32,
    /// The most that a reading may lie outside the outputs sent within the lag.
    pub tracking: f32,
    /// Whether its commands and readings count modulo a turn.
    pub wraps: bool,
}

/// How the servos follow their goals, and how far they may be from that. `docs/servos.md` has the equations.
#[derive(Clone, Debug)]
pub struct ServoModel {
    pub response: Response,
    pub joints: Vec<ServoJoint>,
    /// For each moving body, its first moment of mass in its own frame, with all that it carries put at its children's
    /// origins.
    pub moments: Vec<Vec3>,
}

/// What all the servos share. See `ResponseRecord`.
#[derive(Clone, Copy, Debug)]
pub struct Response {
    pub delay: f32,
    pub frequency: f32,
    pub damping: f32,
    pub period: f32,
    pub fade: f32,
    pub saturation: f32,
    pub down: Vec3,
}

#[derive(Clone, Debug)]
pub struct ServoJoint {
    /// The bound on the error at rest, and what a unit of each joint's activity adds to it.
    pub error: f32,
    pub error_gains: Vec<f32>,
    /// The sag for each unit of the moments' torque.
    pub compliance: f32,
}

/// A body turns about, or slides along, the z axis of `origin` by `gain * joint + offset`.
#[derive(Clone, Debug)]
pub struct Body {
    pub parent: usize,
    /// In the parent's frame.
    pub origin: Pose,
    pub slides: bool,
    pub joint: usize,
    pub gain: f32,
    pub offset: f32,
}

/// A link or an obstacle.
#[derive(Clone, Debug)]
pub struct Part {
    pub name: String,
    pub is_obstacle: bool,
    /// 0 for an obstacle.
    pub body: usize,
    /// The link's or the obstacle's own frame, in its body's frame.
    pub pose: Pose,
    pub margin: f32,
    pub pieces: Vec<Piece>,
}

/// A convex core, grown by `radius`.
#[derive(Clone, Debug)]
pub struct Piece {
    /// In its part's frame. The core is centred on it, and is tightest as a box along its axes.
    pub pose: Pose,
    pub core: Core,
    pub radius: f32,
}

#[derive(Clone, Debug)]
pub enum Core {
    /// Half sizes. Zeros make it a plate, a segment or a point.
    Box(Vec3),
    Hull(Hull),
}

/// A convex polytope on an integer grid, so that climbing its edges is exact.
#[derive(Clone, Debug)]
pub struct Hull {
    /// The grid's spacing, a power of two.
    pub step: f32,
    /// At most 255, each a true corner of their hull, with coordinates within ±32,767.
    pub vertices: Vec<[i16; 3]>,
    /// For each vertex, at least every vertex that an edge of the exact hull joins it to.
    pub neighbours: Vec<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct PairRule {
    pub parts: [usize; 2],
    /// `None` leaves the pair unchecked; a margin has it checked, even between a body and its parent.
    pub margin: Option<f32>,
}

/// A pose near which some pairs may close to the gap that their covers have there.
#[derive(Clone, Debug)]
pub struct Rest {
    pub name: String,
    pub pose: Vec<f32>,
    /// How far each joint may be from `pose`.
    pub within: Vec<f32>,
    pub pairs: Vec<[usize; 2]>,
}

/// Capacity for changes at run time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    /// Obstacles that can be added.
    pub obstacles: usize,
    /// Objects that can be held at once.
    pub held: usize,
    /// The most pieces of a held object.
    pub held_pieces: usize,
    /// Boxes that stand for depth or range points.
    pub point_boxes: usize,
    /// Close pairs at once; 0 leaves their number to the guard.
    pub contacts: usize,
}
