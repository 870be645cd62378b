//! A part's true geometry, and whether two parts come within a distance of each other.

use std::cell::Cell;
use std::collections::HashSet;
use std::f64::consts::{PI, TAU};

use anyhow::{Context, Result};
use glam::{DAffine3, DVec2, DVec3};
use rayon::prelude::*;
use standoff::bvh::Bvh;
use standoff::distance::{edge_edge, point_triangle};
use standoff::intersect::edge_triangle;
use standoff::math::{Pose, Vec3};
use standoff::volume::{Aabb, Obb, Primitive, Volume};

use crate::bake::{Setup, rounded};
use crate::cover::geometry::{box_corners, narrow};
use crate::cover::shells::{Mesh, shells};
use crate::cover::surface::Surface;
use crate::cover::{Role, Shape, Solid};

/// Metres by which the prism that stands for a cylinder may lie inside it: a two-hundredth of the audit's allowance.
const SAG: f64 = 1e-5;
/// The same for a first look, which has a seventh of the sides.
const ROUGH_SAG: f64 = 5e-4;
/// Enough to keep `SAG` up to a radius of 2 m.
const MOST_SIDES: f64 = 1024.0;

/// The memory of a part's trees: two for each of its two forms.
pub type Memory = [[Vec<u32>; 2]; 2];

/// The forms of a setup's parts.
pub struct Forms<'a>(Vec<Option<Part<'a>>>);

struct Part<'a> {
    fine: Form<'a>,
    /// With far fewer sides to its cylinders, if it has any. It settles nearly every question.
    rough: Option<Form<'a>>,
}

struct Form<'a> {
    /// A ball or a capsule is one triangle without area, with a radius.
    faces: Vec<Primitive>,
    tree: Bvh<'a, Obb>,
    bounds: Obb,
    /// Knows the inside of all but balls and capsules.
    surface: Option<Surface<'a>>,
    /// One point of each separate piece. If no surfaces meet, a piece is inside another form just if this point is.
    seeds: Vec<DVec3>,
}

impl<'a> Forms<'a> {
    /// Builds those of the `wanted` parts. The solids must have passed the bake's checks.
    pub fn new(setup: &Setup, wanted: impl Fn(usize) -> bool + Sync, memory: &'a mut Vec<Memory>) -> Result<Self> {
        memory.resize_with(setup.margins.len(), Memory::default);
        let forms = memory.par_iter_mut().enumerate().map(|(part, [fine, rough])| {
            let role = setup.role(part);
            let solids = setup.solids(part);
            let has_cylinder = solids.iter().any(|solid| matches!(solid.shape, Shape::Cylinder { .. }));
            let form = (wanted(part) && !solids.is_empty()).then(|| {
                let rough = has_cylinder.then(|| Form::new(solids, role, ROUGH_SAG, rough)).transpose()?;
                anyhow::Ok(Part { fine: Form::new(solids, role, SAG, fine)?, rough })
            });
            form.transpose().with_context(|| format!("cannot measure {}", setup.part_name(part)))
        });
        forms.collect::<Result<_>>().map(Self)
    }

    /// Whether two parts are at most `reach` metres apart, given every part's frame. A part without a form is far.
    pub fn are_within(&self, [a, b]: [usize; 2], frames: &[DAffine3], reach: f64) -> bool {
        let (Some(first), Some(second)) = (&self.0[a], &self.0[b]) else { return false };
        let pose = frames[b].inverse() * frames[a];
        let finely = || first.fine.is_within(&second.fine, pose, reach);
        let slack = ROUGH_SAG * [first, second].iter().flat_map(|part| &part.rough).count() as f64;
        let [first, second] = [first, second].map(|part| part.rough.as_ref().unwrap_or(&part.fine));
        first.is_within(second, pose, reach + slack)
            && (slack == 0.0 || first.is_within(second, pose, reach) || finely())
    }

    /// Whether the surfaces of two parts meet, as they do not where one lies wholly inside the other.
    pub fn cross(&self, [a, b]: [usize; 2], frames: &[DAffine3]) -> bool {
        let (Some(first), Some(second)) = (&self.0[a], &self.0[b]) else { return false };
        first.fine.surface_is_within(&second.fine, &rounded(frames[b].inverse() * frames[a]), 0.0)
    }
}

impl<'a> Form<'a> {
    fn new(
        solids: &[Solid],
        role: Role,
        sag: f64,
        [tree_memory, surface_memory]: &'a mut [Vec<u32>; 2],
    ) -> Result<Self> {
        let (mut faces, mut meshes, mut seeds) = (Vec::new(), Vec::new(), Vec::new());
        for solid in solids {
            let (triangles, radius) = triangles(solid, sag);
            let face = |corners: [DVec3; 3]| Primitive { radius, ..Primitive::triangle(corners.map(narrow)) };
            faces.extend(triangles.iter().copied().map(face));
            if matches!(solid.shape, Shape::Sphere { .. } | Shape::Capsule { .. }) {
                seeds.push(solid.placement.translation);
            } else {
                let (mesh, mut seen) = (Mesh::welded(triangles.into_iter()), HashSet::new());
                let firsts = mesh.faces().zip(shells(&mesh, role.fill()).0).filter(|&(_, shell)| seen.insert(shell));
                seeds.extend(firsts.map(|(face, _)| face[0]));
                meshes.push(mesh);
            }
        }
        tree_memory.resize(Bvh::<Obb>::words(faces.len()), 0);
        let mut tree = Bvh::build(tree_memory, faces.len(), |face| Obb::of(faces[face as usize]))?;
        tree.refit_around(|face| faces[face as usize])?;
        let surface = (!meshes.is_empty()).then(|| Surface::new(&meshes, role, surface_memory)).transpose()?;
        Ok(Self { faces, tree, bounds: bounds(solids), surface, seeds })
    }

    /// `pose` is this form's in the other's frame.
    fn is_within(&self, other: &Self, pose: DAffine3, reach: f64) -> bool {
        let (near_pose, reach) = (rounded(pose), reach as f32);
        may_be_within(&self.bounds.placed(&near_pose), &other.bounds, reach)
            && (other.holds_a_piece_of(self, pose)
                || self.holds_a_piece_of(other, pose.inverse())
                || self.surface_is_within(other, &near_pose, reach))
    }

    /// Whether `wanted` holds of some face, among those whose volumes are all `promising`. It stops at the first.
    fn any(&self, promising: impl Fn(&Obb) -> bool, wanted: impl Fn(&Primitive) -> bool) -> bool {
        let found = Cell::new(false);
        self.tree
            .select(|volume| !found.get() && promising(volume), |face| found.set(wanted(&self.faces[face as usize])));
        found.get()
    }

    fn surface_is_within(&self, other: &Self, pose: &Pose, reach: f32) -> bool {
        let near_other = |volume: Obb, wanted: &dyn Fn(&Primitive) -> bool| {
            other.any(|theirs| may_be_within(&volume, theirs, reach), wanted)
        };
        self.any(
            |volume| near_other(volume.placed(pose), &|_| true),
            |face| {
                let corners = face.start.map(|corner| pose.apply(corner));
                let volume = Obb::of(Primitive { start: corners, end: corners, radius: face.radius });
                near_other(volume, &|theirs| {
                    faces_are_within(corners, theirs.start, reach + face.radius + theirs.radius)
                })
            },
        )
    }

    fn holds_a_piece_of(&self, other: &Self, pose: DAffine3) -> bool {
        let holds = |surface: &Surface| other.seeds.iter().any(|&seed| surface.contains(pose.transform_point3(seed)));
        self.surface.as_ref().is_some_and(holds)
    }
}

/// A box around a part's solids, in its own frame.
pub fn bounds(solids: &[Solid]) -> Obb {
    let faces = solids.iter().map(|solid| triangles(solid, SAG)).flat_map(|(triangles, radius)| {
        triangles
            .into_iter()
            .map(move |corners| Aabb::of(Primitive { radius, ..Primitive::triangle(corners.map(narrow)) }))
    });
    let all = faces.fold(Aabb::EMPTY, |all, face| all.merged(&face));
    Obb { pose: Pose::at(all.centre()), half: (all.max - all.min) * 0.5 }
}

/// False only if the boxes are over `reach` apart. The balls around them settle small boxes, and the axes long ones.
fn may_be_within(a: &Obb, b: &Obb, reach: f32) -> bool {
    let ball_is_near = |ball: &Obb, other: &Obb| other.distance(ball.pose.translation) <= reach + ball.half.length();
    ball_is_near(a, b) && ball_is_near(b, a) && Obb { half: a.half + Vec3::splat(reach), ..*a }.overlaps(b)
}

fn faces_are_within(a: [Vec3; 3], b: [Vec3; 3], reach: f32) -> bool {
    let edges = |[p, q, r]: [Vec3; 3]| [[p, q], [q, r], [r, p]];
    let pierces = |one, other| edges(one).into_iter().any(|edge| !edge_triangle(edge, other).is_apart());
    let corner_is_near = |one: [Vec3; 3], other| one.into_iter().any(|p| point_triangle(p, other).distance <= reach);
    let edges_are_near =
        || edges(a).into_iter().any(|e| edges(b).into_iter().any(|f| edge_edge(e, f).distance <= reach));
    reach > 0.0 && (corner_is_near(a, b) || corner_is_near(b, a) || edges_are_near()) || pierces(a, b) || pierces(b, a)
}

/// A solid as triangles in its part's frame, and how far it reaches beyond them.
fn triangles(solid: &Solid, sag: f64) -> (Vec<[DVec3; 3]>, f32) {
    let (triangles, radius) = match solid.shape {
        Shape::Mesh { ref vertices, ref triangles } => {
            (triangles.iter().map(|triangle| triangle.map(|corner| vertices[corner as usize])).collect(), 0.0)
        }
        Shape::Box { size } => {
            let corners = box_corners(size / 2.0);
            (prism(&[0, 1, 3, 2].map(|corner| corners[corner].truncate()), size.z), 0.0)
        }
        Shape::Cylinder { radius, length } => {
            let sides = (PI * (radius / (2.0 * sag)).sqrt()).ceil().clamp(8.0, MOST_SIDES);
            let ring = (0..sides as u32).map(|side| DVec2::from_angle(TAU * f64::from(side) / sides) * radius);
            (prism(&ring.collect::<Vec<_>>(), length), 0.0)
        }
        Shape::Sphere { radius } => (vec![[DVec3::ZERO; 3]], radius),
        Shape::Capsule { radius, length } => (vec![[-0.5, 0.5, 0.5].map(|end| DVec3::Z * end * length)], radius),
    };
    let placed = triangles.into_iter().map(|face| face.map(|corner| solid.placement.transform_point3(corner)));
    (placed.collect(), radius as f32)
}

/// The closed surface of a convex ring about the origin, drawn out along z.
fn prism(ring: &[DVec2], length: f64) -> Vec<[DVec3; 3]> {
    let (low, high) = (|p: DVec2| p.extend(-length / 2.0), |p: DVec2| p.extend(length / 2.0));
    let sector = |(&p, &q)| {
        [
            [low(p), low(q), high(q)],
            [low(p), high(q), high(p)],
            [high(DVec2::ZERO), high(p), high(q)],
            [low(DVec2::ZERO), low(q), low(p)],
        ]
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).flat_map(sector).collect()
}
