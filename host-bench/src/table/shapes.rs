//! The lowest point of some links' true geometry.

use anyhow::{Result, ensure};
use glam::{DAffine3, DVec3};

use crate::bake::Setup;
use crate::cover::geometry::box_corners;
use crate::cover::polytope::Polytope;
use crate::cover::{Shape, Solid};
use crate::input::names::{self, quoted};

/// The solids of some links, each with its link.
pub struct Shapes(Vec<(usize, Outline)>);

/// The convex hull of a solid: of a ball around each corner, or of a disc across `axis`. In its link's frame.
struct Outline {
    corners: Vec<DVec3>,
    radius: f64,
    axis: Option<DVec3>,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub link: usize,
    /// In the root link's frame.
    pub point: DVec3,
}

impl Shapes {
    /// The named links. Without any, those of the last two bodies with a shape in each chain: a hand and its fingers.
    pub fn of_gripper(setup: &Setup, names: &[String]) -> Result<Self> {
        let can_touch = |link: usize| setup.body(link) != 0 && !setup.solids(link).is_empty();
        let mut named = Vec::new();
        for name in names {
            let link = names::find("link", name, setup.robot.link_names())?;
            ensure!(can_touch(link), "--link {}: name a link that moves and has a shape", quoted(name));
            named.push(link);
        }
        let shapes = if named.is_empty() {
            let heights = heights(setup);
            Self::of(setup, |link| can_touch(link) && heights[setup.body(link)] <= 2)
        } else {
            Self::of(setup, |link| named.contains(&link))
        };
        ensure!(!shapes.0.is_empty(), "{}: no link that moves has a shape to touch with", setup.files[0].display());
        Ok(shapes)
    }

    pub fn of(setup: &Setup, wanted: impl Fn(usize) -> bool) -> Self {
        let links = (0..setup.robot.links.len()).filter(|&link| wanted(link));
        let outlines = |link| setup.solids(link).iter().filter_map(move |solid| Some((link, Outline::of(solid)?)));
        Self(links.flat_map(outlines).collect())
    }

    /// Given every link's frame. `None` if there are no shapes.
    pub fn lowest(&self, frames: &[DAffine3], up: DVec3) -> Option<Touch> {
        let each = self.0.iter().map(|&(link, ref outline)| {
            let point = outline.lowest(frames[link].matrix3.transpose() * up);
            Touch { link, point: frames[link].transform_point3(point) }
        });
        each.min_by(|a, b| a.point.dot(up).total_cmp(&b.point.dot(up)))
    }
}

/// For each body, the most bodies with a shape on a way from it to the end of a chain.
fn heights(setup: &Setup) -> Vec<usize> {
    let mut own = vec![0; setup.bodies.moving.len() + 1];
    for link in (0..setup.robot.links.len()).filter(|&link| !setup.solids(link).is_empty()) {
        own[setup.body(link)] = 1;
    }
    let mut heights = own.clone();
    for (index, body) in setup.bodies.moving.iter().enumerate().rev() {
        heights[body.parent] = heights[body.parent].max(own[body.parent] + heights[index + 1]);
    }
    heights
}

impl Outline {
    /// `None` for a mesh without faces.
    fn of(solid: &Solid) -> Option<Self> {
        let placed = |corners: &[DVec3]| corners.iter().map(|&at| solid.placement.transform_point3(at)).collect();
        let ends = |length: f64| placed(&[DVec3::Z * length / 2.0, DVec3::Z * -length / 2.0]);
        let (corners, radius, axis) = match solid.shape {
            Shape::Mesh { .. } => {
                let corners: Vec<_> = solid.faces()?.flatten().collect();
                ((!corners.is_empty()).then(|| Polytope::around(&corners, 0.0).corners)?, 0.0, None)
            }
            Shape::Box { size } => (placed(&box_corners(size / 2.0)), 0.0, None),
            Shape::Sphere { radius } => (ends(0.0), radius, None),
            Shape::Capsule { radius, length } => (ends(length), radius, None),
            Shape::Cylinder { radius, length } => (ends(length), radius, Some(solid.placement.matrix3.z_axis)),
        };
        Some(Self { corners, radius, axis })
    }

    fn lowest(&self, up: DVec3) -> DVec3 {
        let corner = self.corners.iter().copied().min_by(|a, b| a.dot(up).total_cmp(&b.dot(up))).unwrap_or_default();
        // By two cross products, the direction stays across the axis however nearly upright that is.
        corner - self.radius * self.axis.map_or(up, |axis| axis.cross(up).cross(axis).normalize_or_zero())
    }
}
