//! Decides whether an obstacle's mesh is a solid or a surface, where the scene does not say.

use anyhow::Result;
use glam::{DAffine3, DVec3};

use super::bodies::Bodies;
use crate::audit::Poses;
use crate::cover::geometry::{bounds, spread_through};
use crate::cover::shells::{Mesh, Openness};
use crate::cover::surface::Surface;
use crate::cover::{Fill, Role, Solid, upright};
use crate::input::names::listed;
use crate::robot::Robot;

/// Cubic metres. A mesh that surrounds this much, and the robot too, is an enclosure however far the robot reaches.
const ROOMY: f64 = 0.5;

/// Metres by which the robot's points are raised, since a link may lie on a floor.
const LIFT: f64 = 0.02;

/// Random poses in which the links are looked for, and points by which a volume is measured.
const POSES: usize = 32;
const PROBES: u32 = 200;

/// Why a mesh was taken as it was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    SmallOpenings,
    WideOpening,
    OpenAroundRobot,
    ClosedAroundRobot,
}

const NOTES: [(Reason, &str); 4] = [
    (
        Reason::SmallOpenings,
        "the mesh is open, and is taken for a solid with holes in it; if the arm works inside it, give the obstacle \
         `treat_as = \"surface\"`",
    ),
    (
        Reason::WideOpening,
        "the mesh is wide open, and is taken for a surface, such as a bin or a scan; if all that it surrounds is \
         solid, give the obstacle `treat_as = \"solid\"`",
    ),
    (
        Reason::OpenAroundRobot,
        "the mesh is open and the robot stands in it, so it is taken for a surface, such as a room's walls; if all \
         that it surrounds is solid, give the obstacle `treat_as = \"solid\"`",
    ),
    (
        Reason::ClosedAroundRobot,
        "the mesh is closed, so it is solid, and the robot stands in it; if it is a room, give the obstacle \
         `treat_as = \"surface\"`",
    ),
];

/// Chooses for one obstacle after another, and remembers why.
pub struct Chooser<'a> {
    /// The centres of the moving links' shapes with each joint as near zero as it goes, in the root link's frame.
    at_zero: Vec<DVec3>,
    /// The same in many poses.
    anywhere: Vec<DVec3>,
    reasons: Vec<(&'a str, Reason)>,
}

impl<'a> Chooser<'a> {
    pub fn new(robot: &Robot, bodies: &Bodies) -> Self {
        let moving = robot.links.iter().enumerate().filter(|&(link, _)| bodies.links[link].0 != 0);
        let centres: Vec<_> =
            moving.flat_map(|(index, link)| link.solids.iter().map(move |solid| (index, centre(solid)))).collect();
        let placed = |pose: Vec<f64>| {
            let frames = robot.link_poses(&pose);
            centres.iter().map(move |&(link, centre)| frames[link].transform_point3(centre))
        };
        let zero = robot.joints.iter().map(|joint| joint.lower.max(0.0).min(joint.upper)).collect();
        let poses = Poses::new(robot, POSES, 0);
        Self {
            at_zero: placed(zero).map(|point| point + LIFT * DVec3::Z).collect(),
            anywhere: (0..POSES).flat_map(|number| placed(poses.get(number))).collect(),
            reasons: Vec::new(),
        }
    }

    /// `pose` is the obstacle's.
    pub fn choose(&mut self, name: &'a str, solid: &Solid, pose: DAffine3) -> Result<Fill> {
        let Some(mesh) = solid.welded() else { return Ok(Fill::Solid) };
        let (openness, into_mesh) = (Openness::of(&mesh), pose.inverse());
        let (fill, reason) = match (openness, self.point_within(&mesh, into_mesh)?) {
            (Openness::Closed, None) => return Ok(Fill::Solid),
            (Openness::Closed, Some(_)) => (Fill::Solid, Reason::ClosedAroundRobot),
            (_, Some(robot)) => (Fill::Room { robot }, Reason::OpenAroundRobot),
            (Openness::Slight, None) => (Fill::Solid, Reason::SmallOpenings),
            (Openness::Wide, None) => {
                (Fill::Sheets { up: upright(&mesh, into_mesh.transform_vector3(DVec3::Z)) }, Reason::WideOpening)
            }
        };
        self.reasons.push((name, reason));
        Ok(fill)
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        NOTES.iter().filter_map(|(reason, note)| {
            let names = listed(self.reasons.iter().filter(|(_, own)| own == reason).map(|(name, _)| name));
            (!names.is_empty()).then(|| format!("{names}: {note}"))
        })
    }

    /// A point of the robot, if it stands in the mesh. An arm that merely passes through a thing at zero does not.
    fn point_within(&self, mesh: &Mesh, into_mesh: DAffine3) -> Result<Option<DVec3>> {
        let local = |points: &[DVec3]| points.iter().map(|&point| into_mesh.transform_point3(point)).collect();
        let (at_zero, (low, high)): (Vec<_>, _) = (local(&self.at_zero), bounds(mesh.vertices.iter().copied()));
        // Most obstacles are beside the robot, and need no tree.
        if at_zero.iter().all(|&point| point.clamp(low, high) != point) {
            return Ok(None);
        }
        let mut memory = Vec::new();
        // A link is always solid.
        let solid = Surface::new(std::slice::from_ref(mesh), Role::Link, &mut memory)?;
        let share_inside = |points: &[DVec3]| {
            points.iter().filter(|&&point| solid.contains(point)).count() as f64 / points.len() as f64
        };
        let probes: Vec<_> = spread_through(low, high, PROBES).collect();
        let stands_in = share_inside(&at_zero) >= 0.5
            && (share_inside(&probes) * (high - low).element_product() >= ROOMY
                || share_inside(&local(&self.anywhere)) >= 0.5);
        Ok(at_zero.into_iter().find(|&point| stands_in && solid.contains(point)))
    }
}

/// Of the solid's box, in its link's frame.
fn centre(solid: &Solid) -> DVec3 {
    let Some(faces) = solid.faces() else { return solid.placement.translation };
    let (low, high) = bounds(faces.flatten());
    low.midpoint(high)
}
