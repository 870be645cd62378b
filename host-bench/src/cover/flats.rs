//! Finds the large flat regions of a mesh, also where noise turns each of their triangles another way.

use glam::{DMat3, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::chunk::Plane;
use super::geometry::area_vector;
use super::shells::Mesh;

/// Points spread over the area, which vote for planes.
const SAMPLES: usize = 400;

/// Planes that are tried for each flat.
const GUESSES: usize = 48;

/// The fewest samples of a flat.
const FEWEST: usize = 12;

/// The cosine of the angle by which noise may turn a flat's triangles.
const ALIGNED: f64 = 0.7;

/// Metres. A sample this near a plane is on it, even in a mesh without noise.
const LEAST_BAND: f64 = 1e-3;

/// Standard deviations of the noise within which a sample is on a plane.
const BAND: f64 = 3.0;

/// Standard deviations of the samples' heights that no corner of a flat exceeds. Corners scatter more than samples.
const PEAKS: f64 = 7.0;

/// As a share of a flat's size: the rounding of an f32 mesh, with room to spare.
const ROUNDING: f64 = 2e-5;

pub struct Flat {
    /// The flat lies below both.
    pub sides: [Plane; 2],
    /// One of its points.
    pub point: DVec3,
    pub area: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    point: DVec3,
    normal: DVec3,
}

impl Sample {
    fn is_on(&self, plane: Plane, band: f64) -> bool {
        plane.height(self.point).abs() <= band && plane.normal.dot(self.normal).abs() >= ALIGNED
    }
}

/// At most `count` flats, about the largest first, by random sample consensus. `noise` is a standard deviation.
pub fn find(mesh: &Mesh, noise: f64, count: usize) -> Vec<Flat> {
    let (random, area) = (&mut SmallRng::seed_from_u64(0), mesh.area());
    let (mut samples, band) = (spread(mesh, area / SAMPLES as f64, random), LEAST_BAND.max(BAND * noise));
    let mut flats = Vec::new();
    while flats.len() < count && samples.len() >= FEWEST {
        // Near samples count for more, so that an exact plane beats one that only grazes the same samples.
        let votes = |plane: Plane| {
            let voters = samples.iter().filter(|sample| sample.is_on(plane, band));
            voters.map(|sample| 2.0 - plane.height(sample.point).abs() / band).sum::<f64>()
        };
        let guesses = (0..GUESSES).map(|number| guess(&samples, number % 3 == 0, random));
        let Some((_, rough)) = guesses.map(|plane| (votes(plane), plane)).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        let plane = (0..2).fold(rough, |plane, _| refit(plane, &samples, band));
        let members: Vec<_> = samples.extract_if(.., |sample| sample.is_on(plane, band)).collect();
        if members.len() < FEWEST {
            break;
        }
        let area = area * members.len() as f64 / SAMPLES as f64;
        let squares: f64 = members.iter().map(|sample| plane.height(sample.point).powi(2)).sum();
        let slack = ROUNDING * area.sqrt();
        let reach = (PEAKS * (squares / members.len() as f64).sqrt()).min(2.0 * band) + slack;
        let sides = [plane, plane.flipped()]
            .map(|side| Plane { offset: side.offset + highest_corner(mesh, side, reach) + slack, ..side });
        flats.push(Flat { sides, point: members[members.len() / 2].point, area });
    }
    flats
}

/// One sample for each `share` of area.
fn spread(mesh: &Mesh, share: f64, random: &mut SmallRng) -> Vec<Sample> {
    let (mut samples, mut passed) = (Vec::new(), share / 2.0);
    for face @ [a, b, c] in mesh.faces() {
        let Some(normal) = area_vector(face).try_normalize() else { continue };
        passed += area_vector(face).length();
        while passed >= share && samples.len() < SAMPLES {
            passed -= share;
            samples.push(Sample { point: a.lerp(b.lerp(c, random.random()), random.random::<f64>().sqrt()), normal });
        }
    }
    samples
}

/// The plane of a sample's own triangle, which suits a drawn mesh, or else through two more, which suits a scan.
fn guess(samples: &[Sample], is_own: bool, random: &mut SmallRng) -> Plane {
    /// Draws in which to find two samples that face as the first does.
    const DRAWS: usize = 20;
    let mut draw = || samples[random.random_range(0..samples.len() as u32) as usize];
    let first = draw();
    let mut alike = (0..DRAWS).map(|_| draw()).filter(|other| other.normal.dot(first.normal).abs() >= ALIGNED);
    let normal = match (is_own, alike.next(), alike.next()) {
        (false, Some(b), Some(c)) => area_vector([first.point, b.point, c.point]).normalize_or(first.normal),
        _ => first.normal,
    };
    Plane { normal, offset: normal.dot(first.point) }
}

/// The least-squares plane of the samples on `plane`.
fn refit(plane: Plane, samples: &[Sample], band: f64) -> Plane {
    let points: Vec<_> = samples.iter().filter(|sample| sample.is_on(plane, band)).map(|sample| sample.point).collect();
    let centre = points.iter().sum::<DVec3>() / points.len() as f64;
    let outer = |arm: DVec3| DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = points.iter().map(|&point| outer(point - centre)).sum();
    // The adjugate of the scatter turns any direction towards that of least scatter.
    let adjugate = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    match (adjugate * plane.normal).try_normalize() {
        Some(normal) if points.len() >= FEWEST => Plane { normal, offset: normal.dot(centre) },
        _ => plane,
    }
}

/// How far the triangles that lie within `reach` of the plane rise above it.
fn highest_corner(mesh: &Mesh, plane: Plane, reach: f64) -> f64 {
    let heights = mesh.faces().map(|face| face.map(|corner| plane.height(corner)));
    heights.filter(|heights| heights.iter().all(|height| height.abs() <= reach)).flatten().fold(0.0, f64::max)
}
