//! Covers: a few convex pieces that hold all of a link or an obstacle, and little else. See `docs/covers.md`.

mod bulge;
mod chunk;
mod cut;
mod fill;
mod fine;
mod flats;
mod frame;
pub mod geometry;
pub mod hull;
mod meshes;
mod noise;
mod order;
pub mod piece;
pub mod polytope;
pub(crate) mod shells;
mod split;
pub(crate) mod surface;
mod verify;

use std::f64::consts::{PI, TAU};

use anyhow::{Result, ensure};
use glam::{DAffine3, DVec2, DVec3};

use crate::bake::blueprint::Piece;
pub use fill::Fill;
pub(crate) use fill::upright;
use piece::Stored;
use polytope::Polytope;
use shells::Mesh;
use surface::Surface;

/// One shape of a link or an obstacle.
#[derive(Clone, Debug)]
pub struct Solid {
    /// Into the part's frame. A mesh's may hold any scale; the others must be rigid.
    pub placement: DAffine3,
    pub shape: Shape,
}

impl Solid {
    /// A mesh's triangles in the part's frame.
    pub fn faces(&self) -> Option<impl Iterator<Item = [DVec3; 3]>> {
        let Shape::Mesh { vertices, triangles } = &self.shape else { return None };
        let place = move |corner: u32| self.placement.transform_point3(vertices[corner as usize]);
        Some(triangles.iter().map(move |triangle| triangle.map(place)))
    }

    pub(crate) fn welded(&self) -> Option<Mesh> {
        self.faces().map(Mesh::welded)
    }
}

/// In metres. All but meshes are centred on the origin, and lie along z.
#[derive(Clone, Debug)]
pub enum Shape {
    Mesh { vertices: Vec<DVec3>, triangles: Vec<[u32; 3]> },
    Box { size: DVec3 },
    Sphere { radius: f64 },
    Cylinder { radius: f64, length: f64 },
    Capsule { radius: f64, length: f64 },
}

/// An obstacle may take more pieces than a link, since an arm may have to reach into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Link,
    /// A `most_pieces` under 32 counts as 32.
    Obstacle {
        fill: Fill,
        most_pieces: usize,
    },
}

impl Role {
    pub fn fill(self) -> Fill {
        match self {
            Self::Link => Fill::Solid,
            Self::Obstacle { fill, .. } => fill,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cover {
    pub pieces: Vec<Piece>,
    /// The farthest that the cover's surface was found to stand out from the solids, in metres.
    pub bulge: f64,
}

/// Metres. Nothing that a robot meets is this far away, and f32 still resolves a millimetre there.
const FARTHEST: f64 = 1e4;

/// The share of its size by which a wrap may stand out to save corners.
const WRAP_TOLERANCE: f64 = 0.004;

/// Metres: the most that a piece of an ordinary part stands out to save corners.
const USUAL_TOLERANCE: f64 = 0.3e-3;

/// Covers the union of `solids`. The same input always gives the same cover.
///
/// Each primitive is one piece, and these come first. The meshes are covered together.
pub fn fit(solids: &[Solid], role: Role) -> Result<Cover> {
    let (mut cover, mut meshes) = (Cover::default(), Vec::new());
    for solid in solids {
        check(solid)?;
        let rounded_box = |half, radius| (piece::rounded_box(solid.placement, half, radius), 0.0);
        let (piece, bulge) = match solid.shape {
            Shape::Mesh { .. } => {
                meshes.extend(solid.welded());
                continue;
            }
            Shape::Box { size } => rounded_box(size / 2.0, 0.0),
            Shape::Sphere { radius } => rounded_box(DVec3::ZERO, radius),
            Shape::Capsule { radius, length } => rounded_box(DVec3::Z * length / 2.0, radius),
            Shape::Cylinder { radius, length } => prism(solid.placement, radius, length),
        };
        cover.pieces.push(piece);
        cover.bulge = cover.bulge.max(bulge);
    }
    if !meshes.is_empty() {
        let mut memory = Vec::new();
        let Cover { pieces, bulge } = meshes::fit(&Surface::new(&meshes, role, &mut memory)?, role)?;
        cover.pieces.extend(pieces);
        cover.bulge = cover.bulge.max(bulge);
    }
    Ok(cover)
}

/// One rough piece that holds all of these.
pub fn wrap(pieces: &[Piece]) -> Piece {
    let corners: Vec<_> = pieces.iter().flat_map(|piece| Stored::new(piece).polytope().corners).collect();
    let size = geometry::diagonal(&corners);
    let core = piece::around(&Polytope::around(&corners, 0.0), WRAP_TOLERANCE * size);
    let grown = pieces.iter().map(|piece| piece.radius).fold(0.0, f32::max) + Polytope::slop(size) as f32 * 2.0;
    // Measured from the stored numbers, so that the wrap holds the pieces however it was fitted.
    let stored = Stored::new(&core);
    let left_out = corners.iter().map(|&corner| stored.distance(corner)).fold(0.0, f64::max) as f32;
    Piece { radius: (core.radius.max(left_out.next_up()) + grown).next_up(), ..core }
}

/// How far a piece may stand out to save corners, in metres, on a part of this size. It grows from 0.1 to 0.3 mm, which
/// is small beside any margin, and leaves that range only on parts under 3 cm or over 90 cm.
fn tolerance(size: f64) -> f64 {
    (size / 1200.0).clamp(0.1e-3, USUAL_TOLERANCE).clamp(size / 3000.0, size / 300.0)
}

/// A prism around a cylinder, and its bulge.
fn prism(placement: DAffine3, radius: f64, length: f64) -> (Piece, f64) {
    let reach = |sides: usize| radius / DVec2::from_angle(PI / sides as f64).x;
    let (most, allowed) = (piece::MOST_CORNERS / 2, tolerance(DVec2::new(2.0 * radius, length).length()));
    // With a multiple of four sides, and a side across each axis, the prism's box is the cylinder's.
    let sides = (8..most).step_by(4).find(|&sides| reach(sides) - radius <= allowed).unwrap_or(most);
    let ring = (0..sides).map(|i| DVec2::from_angle(TAU * (i as f64 + 0.5) / sides as f64) * reach(sides));
    let ends = |p: DVec2| [-0.5, 0.5].map(|end| placement.transform_point3(p.extend(end * length)));
    let corners: Vec<_> = ring.flat_map(ends).collect();
    let piece = piece::around(&Polytope::around(&corners, 0.0), 0.0);
    // Rounding to the grid may move a corner outward by as much as the radius makes up for inward.
    let bulge = reach(sides) - radius + 2.0 * f64::from(piece.radius);
    (piece, bulge)
}

fn check(solid: &Solid) -> Result<()> {
    let sizes = match solid.shape {
        Shape::Mesh { ref vertices, ref triangles } => {
            ensure!(!triangles.is_empty(), "a mesh has no faces; export it as a surface, not as points or lines");
            for &index in triangles.as_flattened() {
                ensure!((index as usize) < vertices.len(), "a face uses vertex {index}, which its mesh does not have");
                check_position(solid.placement.transform_point3(vertices[index as usize]))?;
            }
            return Ok(());
        }
        Shape::Box { size } => size,
        Shape::Sphere { radius } => DVec3::splat(radius),
        Shape::Cylinder { radius, length } | Shape::Capsule { radius, length } => DVec3::new(radius, radius, length),
    };
    for size in sizes.to_array() {
        ensure!((0.0..=FARTHEST).contains(&size), "a shape has a size of {size} m; give one from 0 to {FARTHEST} m");
    }
    let axes = solid.placement.matrix3;
    let rigid = (axes.transpose() * axes).abs_diff_eq(glam::DMat3::IDENTITY, f64::from(f32::EPSILON));
    ensure!(rigid, "only a mesh can be scaled; give the shape its true size");
    check_position(solid.placement.translation)
}

fn check_position(point: DVec3) -> Result<()> {
    ensure!(
        point.length() <= FARTHEST,
        "a shape reaches {point}, which is not within {FARTHEST} m; check its position, unit and scale"
    );
    Ok(())
}
