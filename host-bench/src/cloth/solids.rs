//! Solids as triangles, for frames and pictures. Those of a round solid lie within it.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;

use crate::cover::geometry::narrow;
use crate::cover::{Shape, Solid};
use crate::mesh_file::MeshFile;

/// The steps around a round solid. A quarter of them go from its equator to a pole.
const AROUND: u32 = 16;

type Surface = (Vec<DVec3>, Vec<[u32; 3]>);

pub fn append(mesh: &mut MeshFile, solid: &Solid) {
    let (vertices, triangles) = match solid.shape {
        Shape::Mesh { ref vertices, ref triangles } => (vertices.clone(), triangles.clone()),
        Shape::Box { size } => {
            let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
            let ring = |z: f64| corners.map(|(x, y)| DVec3::new(x, y, z) * size / 2.0).to_vec();
            capped(&[ring(1.0), ring(-1.0)], size.z / 2.0)
        }
        Shape::Cylinder { radius, length } => {
            capped(&[circle(radius, length / 2.0), circle(radius, -length / 2.0)], length / 2.0)
        }
        Shape::Sphere { radius } => capsule(radius, 0.0),
        Shape::Capsule { radius, length } => capsule(radius, length / 2.0),
    };
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(vertices.into_iter().map(|vertex| narrow(solid.placement.transform_point3(vertex))));
    mesh.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|corner| first + corner)));
}

fn circle(radius: f64, height: f64) -> Vec<DVec3> {
    let turns = (0..AROUND).map(|step| libm::sincos(TAU * f64::from(step) / f64::from(AROUND)));
    turns.map(|(y, x)| DVec3::new(radius * x, radius * y, height)).collect()
}

fn capsule(radius: f64, half_length: f64) -> Surface {
    let ring = |band: u32, side: f64| {
        let (up, out) = libm::sincos(FRAC_PI_2 * f64::from(band) / f64::from(AROUND / 4));
        circle(radius * out, side * (half_length + radius * up))
    };
    let (upper, lower) = ((0..AROUND / 4).rev(), u32::from(half_length == 0.0)..AROUND / 4);
    let rings: Vec<_> = upper.map(|band| ring(band, 1.0)).chain(lower.map(|band| ring(band, -1.0))).collect();
    capped(&rings, half_length + radius)
}

/// Joins rings of equal length, from the highest down, and closes them with a pole at this height and its opposite.
fn capped(rings: &[Vec<DVec3>], pole: f64) -> Surface {
    let (bands, around) = (rings.len() as u32 + 1, rings[0].len() as u32);
    let vertices = [&[DVec3::Z * pole][..], &rings.concat(), &[DVec3::Z * -pole]].concat();
    let at = |band: u32, step: u32| match band {
        0 => 0,
        _ if band == bands => vertices.len() as u32 - 1,
        _ => 1 + (band - 1) * around + step % around,
    };
    let quad = |(band, step)| {
        let [a, b, c, d] = [at(band, step), at(band + 1, step), at(band + 1, step + 1), at(band, step + 1)];
        [(b != c).then_some([a, b, c]), (a != d).then_some([a, c, d])].into_iter().flatten()
    };
    let triangles = (0..bands).flat_map(|band| (0..around).map(move |step| (band, step))).flat_map(quad).collect();
    (vertices, triangles)
}
