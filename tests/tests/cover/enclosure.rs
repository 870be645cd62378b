//! Every point of a solid lies in some piece, whatever state its mesh is in.

use glam::{DAffine3, DVec3, I64Vec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff_host::bake::blueprint::Core;
use standoff_host::cover::{Cover, Role, Shape, Solid, fit};

use crate::oracle::Placed;
use crate::shapes::{Blocks, Faces, OBSTACLE, direction, mesh, point_on, revolved, rigid};

/// Metres: the oracle's own rounding.
const NOISE: f64 = 1e-10;

pub fn assert_holds(cover: &Cover, placement: DAffine3, points: impl IntoIterator<Item = DVec3>, case: &str) {
    let placed = Placed::new(cover);
    for point in points {
        let gap = placed.gap(placement.transform_point3(point));
        assert!(gap <= NOISE, "{case}: {point} is {gap} m outside the {} pieces", cover.pieces.len());
    }
    for piece in &cover.pieces {
        let Core::Hull(hull) = &piece.core else { continue };
        assert!(hull.vertices.len() <= 255 && hull.step.log2().fract() == 0.0, "{case}");
        let corners: Vec<_> = hull.vertices.iter().map(|v| I64Vec3::from(v.map(i64::from))).collect();
        for direction in corners.windows(3).map(|p| (p[1] - p[0]).cross(p[2] - p[0])).chain(I64Vec3::AXES) {
            let heights: Vec<_> = corners.iter().map(|corner| corner.dot(direction)).collect();
            let highest = heights.iter().max().unwrap();
            for (height, joined) in heights.iter().zip(&hull.neighbours) {
                assert!(height == highest || joined.iter().any(|&i| heights[usize::from(i)] > *height), "{case}");
            }
        }
    }
}

/// Many filled cells with a few notches, so that cuts meet deep inside the solid.
fn random_blocks(random: &mut SmallRng) -> Blocks {
    let lines =
        [(); 3].map(|()| (0..5).map(|i| 0.03 * f64::from(i) + random.random_range(0.0..0.028)).collect::<Vec<_>>());
    let share = random.random_range(0.3..0.9);
    Blocks::new([&lines[0], &lines[1], &lines[2]], |cell| cell == [1, 1, 1] || random.random_bool(share))
}

fn damage(faces: Faces, kind: &str, random: &mut SmallRng) -> Faces {
    let mut each = |[a, b, c]: [DVec3; 3]| match kind {
        "inside out" => vec![[a, c, b]],
        "faces turned at random" if random.random() => vec![[a, c, b]],
        "two-sided" => vec![[a, b, c], [a, c, b]],
        "zero-area faces" => vec![[a, b, c], [a, a, b], [c, c, c], [a, a.midpoint(b), b]],
        "cracked" => vec![[a, b, c].map(|corner| corner + direction(random) * 1e-7)],
        "T-junctions" if random.random() => vec![[a, a.midpoint(b), c], [a.midpoint(b), b, c]],
        "holes" if random.random_bool(0.1) => {
            let [p, q, r] = [a, b, c].map(|corner| corner.lerp((a + b + c) / 3.0, 0.7));
            vec![[a, b, p], [b, q, p], [b, c, q], [c, r, q], [c, a, r], [a, p, r]]
        }
        _ => vec![[a, b, c]],
    };
    faces.into_iter().flat_map(&mut each).collect()
}

#[test]
fn the_whole_solid_is_held_however_its_mesh_is_damaged() {
    let kinds = [
        "sound",
        "inside out",
        "faces turned at random",
        "two-sided",
        "zero-area faces",
        "cracked",
        "T-junctions",
        "holes",
    ];
    for (seed, kind) in (0..24).zip(kinds.iter().cycle()) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let blocks = random_blocks(random);
        let faces = damage(blocks.faces(), kind, random);
        let scale = [DVec3::ONE, DVec3::new(-1.0, 2.0, 0.5), DVec3::splat(0.001)][seed as usize % 3];
        let placement = if seed < 4 { DAffine3::IDENTITY } else { rigid(random) } * DAffine3::from_scale(scale);
        let cover = fit(&[mesh(&faces, placement)], if seed < 16 { Role::Link } else { OBSTACLE }).unwrap();
        let mut points = blocks.inner_points(random, 6);
        points.extend(faces.iter().flat_map(|&face| [face[0], point_on(face, random)]));
        assert_holds(&cover, placement, points, &format!("{kind}, seed {seed}"));
    }
}

#[test]
fn overlapping_shells_do_not_cancel() {
    let random = &mut SmallRng::seed_from_u64(1);
    let (first, second) = (random_blocks(random), random_blocks(random));
    let faces = [first.faces(), damage(second.faces(), "inside out", random)].concat();
    let cover = fit(&[mesh(&faces, DAffine3::IDENTITY)], OBSTACLE).unwrap();
    let points = [first.inner_points(random, 10), second.inner_points(random, 10)].concat();
    assert_holds(&cover, DAffine3::IDENTITY, points, "two shells");
}

#[test]
fn a_smooth_ring_is_held() {
    let random = &mut SmallRng::seed_from_u64(2);
    let outline: Vec<_> =
        (0..40).map(|i| (f64::from(i) * 0.157).sin_cos()).map(|(s, c)| (0.05 + 0.03 * c, 0.03 * s)).collect();
    let (faces, placement) = (revolved(&outline, 60), rigid(random));
    let cover = fit(&[mesh(&faces, placement)], Role::Link).unwrap();
    let inward = |point: DVec3, share| point.lerp(point.with_z(0.0).normalize() * 0.05, share);
    let points = faces.iter().step_by(2).flat_map(|face| [face[0], inward(face[0], random.random())]);
    assert_holds(&cover, placement, points, "ring");
}

#[test]
fn flat_needle_like_and_point_like_meshes_are_held() {
    let random = &mut SmallRng::seed_from_u64(3);
    for (y, z) in [(1.0, 0.0), (1.0, 1e-9), (1.0, 1e-4), (1e-4, 1e-4), (1e-7, 1e-7), (0.0, 0.0)] {
        for (x, turned) in [(1.0, false), (1.0, true), (0.0, true), (1e3, true)] {
            let faces = random_blocks(random).faces();
            let placement =
                if turned { rigid(random) } else { DAffine3::IDENTITY } * DAffine3::from_scale(DVec3::new(x, y, z));
            let cover = fit(&[mesh(&faces, placement)], Role::Link).unwrap();
            let points = faces.iter().flat_map(|&face| [face[0], point_on(face, random)]);
            assert_holds(&cover, placement, points, &format!("scale {x} {y} {z}"));
        }
    }
}

#[test]
fn primitives_are_held_with_little_to_spare() {
    let random = &mut SmallRng::seed_from_u64(4);
    for _ in 0..30 {
        let (radius, length) = (0.3 * random.random::<f64>().powi(3), random.random::<f64>().powi(3));
        let size = DVec3::new(radius, length, 0.1);
        let end = |d: DVec3| DVec3::Z * d.z.signum() * length / 2.0;
        let shapes: [(Shape, &dyn Fn(DVec3) -> DVec3); 4] = [
            (Shape::Box { size }, &|d| d.signum() * size / 2.0),
            (Shape::Sphere { radius }, &|d| d * radius),
            (Shape::Capsule { radius, length }, &|d| end(d) + d * radius),
            (Shape::Cylinder { radius, length }, &|d| end(d) + d.with_z(0.0).normalize() * radius),
        ];
        for (shape, extreme) in shapes {
            let (placement, case) = (rigid(random), format!("{shape:?}"));
            let cover = fit(&[Solid { placement, shape }], Role::Link).unwrap();
            let directions: Vec<_> = (0..40).map(|_| direction(random)).collect();
            assert_holds(&cover, placement, directions.iter().map(|&d| extreme(d)), &case);
            assert!(cover.pieces.len() == 1 && cover.bulge < 0.5e-3, "{case}: {}", cover.bulge);
            let placed = Placed::new(&cover);
            for d in directions {
                assert!(placed.gap(placement.transform_point3(extreme(d) + d * (cover.bulge + 1e-6))) > 0.0, "{case}");
            }
        }
    }
}

#[test]
fn impossible_shapes_are_refused() {
    let refusal = |solid: Solid| fit(&[solid], Role::Link).unwrap_err().to_string();
    let placement = DAffine3::IDENTITY;
    assert!(refusal(mesh(&[], placement)).contains("no faces"));
    assert!(refusal(mesh(&[[DVec3::X, DVec3::Y, DVec3::NAN]], placement)).contains("NaN"));
    assert!(refusal(mesh(&[[DVec3::X, DVec3::Y, DVec3::Z * 1e30]], placement)).contains("unit and scale"));
    assert!(refusal(Solid { placement, shape: Shape::Sphere { radius: -1.0 } }).contains("size of -1"));
    let shape = Shape::Mesh { vertices: vec![DVec3::X], triangles: vec![[0, 0, 1]] };
    assert!(refusal(Solid { placement, shape }).contains("vertex 1"));
    let placement = DAffine3::from_scale(DVec3::splat(2.0));
    assert!(refusal(Solid { placement, shape: Shape::Sphere { radius: 1.0 } }).contains("scaled"));
}
