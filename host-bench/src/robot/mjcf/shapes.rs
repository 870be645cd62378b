//! A geom's solid, and its mass.

use std::f64::consts::PI;
use std::sync::LazyLock;

use anyhow::Result;
use glam::{DAffine3, DVec2, DVec3};

use super::assets::Assets;
use super::geom::{Kind, Placed};
use crate::cover::geometry::area_vector;
use crate::cover::polytope::Polytope;
use crate::cover::{Shape, Solid};
use crate::robot::Mass;

/// With so many corners, a polytope around a ball stands out by under 0.5% of the radius.
const BALL_CORNERS: u32 = 800;

/// A polytope that holds the unit ball: points on a golden spiral, moved out until no face cuts the ball.
static AROUND_BALL: LazyLock<Polytope> = LazyLock::new(|| {
    let point = |index: u32| {
        let height = 1.0 - f64::from(2 * index + 1) / f64::from(BALL_CORNERS);
        let around = DVec2::from_angle(f64::from(index) * PI * (3.0 - 5_f64.sqrt()));
        (around * (1.0 - height * height).sqrt()).extend(height)
    };
    let mut polytope = Polytope::around(&(0..BALL_CORNERS).map(point).collect::<Vec<_>>(), 0.0);
    let nearest = polytope.faces().map(|face| area_vector(face).normalize().dot(face[0])).fold(1.0, f64::min);
    polytope.corners.iter_mut().for_each(|corner| *corner /= nearest);
    polytope
});

/// In the body's frame. A plane has none here, since its size depends on the whole robot.
pub fn solid(geom: &Placed, assets: &mut Assets) -> Result<Option<Solid>> {
    let (radius, length, kind) = (geom.size.x, 2.0 * geom.size.y, geom.kind.word());
    let mut placement = geom.placement;
    let shape = match geom.kind {
        Kind::Plane => return Ok(None),
        Kind::HeightField | Kind::DistanceField => {
            return Err(geom.error(format!("the `type` {kind} is not supported; give it as a mesh in the scene")));
        }
        Kind::Mesh => {
            let mesh = assets.mesh(geom)?;
            surface_of(if geom.collides { &mesh.hull } else { &mesh.surface })
        }
        _ if geom.mesh.is_some() => {
            return Err(geom.error(format!(
                "a {kind} that is fitted to a mesh is not supported; write `type=\"mesh\"`, or a `size` and no `mesh`"
            )));
        }
        Kind::Sphere => Shape::Sphere { radius },
        Kind::Capsule => Shape::Capsule { radius, length },
        Kind::Cylinder => Shape::Cylinder { radius, length },
        Kind::Box => Shape::Box { size: 2.0 * geom.size },
        Kind::Ellipsoid if geom.size == DVec3::splat(radius) => Shape::Sphere { radius },
        Kind::Ellipsoid => {
            placement *= DAffine3::from_scale(geom.size);
            surface_of(&AROUND_BALL)
        }
    };
    Ok(Some(Solid { placement, shape }))
}

fn surface_of(polytope: &Polytope) -> Shape {
    let triangles = polytope.triangles.iter().map(|face| face.map(|corner| corner as u32));
    Shape::Mesh { vertices: polytope.corners.clone(), triangles: triangles.collect() }
}

/// Of a body's geoms together. Masses are only a first guess, so a mesh that cannot be read weighs nothing.
pub fn mass(geoms: &[Placed], assets: &mut Assets) -> Mass {
    let (mut kilograms, mut moment) = (0.0, DVec3::ZERO);
    for geom in geoms.iter().filter(|geom| geom.mass.unwrap_or(geom.density) > 0.0) {
        let (DVec3 { x: radius, y: half, .. }, mut centre) = (geom.size, DVec3::ZERO);
        let (ball, rod) = (4.0 / 3.0 * PI, 2.0 * PI * radius * radius * half);
        let volume = match geom.kind {
            _ if assets.has(geom) => {
                let Ok(mesh) = assets.mesh(geom) else { continue };
                centre = mesh.centre;
                mesh.volume
            }
            Kind::Sphere => ball * radius * radius * radius,
            Kind::Capsule => ball * radius * radius * radius + rod,
            Kind::Cylinder => rod,
            Kind::Ellipsoid => ball * geom.size.element_product(),
            Kind::Box => 8.0 * geom.size.element_product(),
            Kind::Plane | Kind::HeightField | Kind::Mesh | Kind::DistanceField => continue,
        };
        let own = geom.mass.unwrap_or(geom.density * volume);
        kilograms += own;
        moment += own * geom.placement.transform_point3(centre);
    }
    Mass { kilograms, centre: if kilograms > 0.0 { moment / kilograms } else { DVec3::ZERO } }
}
