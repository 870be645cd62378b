//! Obstacles that take many pieces: all is held, and a table stays flat beside the things on it.

use glam::{DAffine3, DVec2, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff_host::cover::{Fill, Role, fit};

use crate::enclosure::assert_holds;
use crate::oracle::Placed;
use crate::shapes::{Blocks, Faces, OBSTACLE, mesh, point_on, rigid};

/// Metres: the things' radius, and the most that noise moves a corner.
const RADIUS: f64 = 0.06;
const NOISE: f64 = 1e-3;

/// A square metre of table at height 0 with a wall behind it, and cans whose tops have these centres.
fn scan(tops: &[DVec3], cells: u32, random: &mut SmallRng) -> Faces {
    let mut corner = |i: u32, j: u32| {
        let at = DVec2::new(i.into(), j.into()) / f64::from(cells);
        let under = tops.iter().filter(|top| top.truncate().distance(at) < RADIUS).map(|top| top.z);
        at.extend(under.fold(if i == cells { 0.7 } else { 0.0 }, f64::max) + random.random_range(-NOISE..NOISE))
    };
    let grid: Vec<Vec<_>> = (0..=cells).map(|i| (0..=cells).map(|j| corner(i, j)).collect()).collect();
    let cell = |near: &[DVec3], far: &[DVec3]| [[near[0], far[0], far[1]], [near[0], far[1], near[1]]];
    grid.windows(2).flat_map(|rows| rows[0].windows(2).zip(rows[1].windows(2)).flat_map(|(a, b)| cell(a, b))).collect()
}

#[test]
fn a_scanned_table_stays_flat_beside_the_things_on_it() {
    for (seed, things, cells, is_hollow) in [(0, 7, 36, false), (1, 3, 24, true)] {
        let random = &mut SmallRng::seed_from_u64(seed);
        let top =
            |_| DVec3::new(0.15, 0.15, 0.03) + DVec3::new(0.7, 0.7, 0.2) * DVec3::from(random.random::<[f64; 3]>());
        let tops: Vec<_> = (0..things).map(top).collect();
        let (faces, placement) = (scan(&tops, cells, random), rigid(random));
        let fill = if is_hollow { Fill::Surface } else { Fill::Sheets { up: placement.transform_vector3(DVec3::Z) } };
        let cover = fit(&[mesh(&faces, placement)], Role::Obstacle { fill, most_pieces: 512 }).unwrap();
        assert_holds(&cover, placement, faces.iter().step_by(3).map(|&face| point_on(face, random)), "scan");

        let (placed, clear) = (Placed::new(&cover), RADIUS + 1.5 / f64::from(cells) + 0.01);
        let gap = |point| placed.gap(placement.transform_point3(point));
        let spots = (0..150).map(|_| DVec2::from(random.random::<[f64; 2]>()) * DVec2::new(0.94, 1.0));
        for spot in spots.filter(|&spot| tops.iter().all(|top| top.truncate().distance(spot) > clear)) {
            assert!(gap(spot.extend(0.008)) > 0.005, "seed {seed}: the table is raised at {spot}");
        }
        for top in tops {
            assert_eq!(gap(top.with_z(0.015)) > 0.0, is_hollow, "seed {seed}: within the can under {top}");
        }
    }
}

#[test]
fn a_large_solid_is_held_in_as_many_pieces_as_it_needs_or_may_have() {
    let random = &mut SmallRng::seed_from_u64(2);
    let lines: &[f64] = &[0.0, 0.1, 0.25, 0.4, 0.5, 0.7, 0.8];
    let (blocks, placement) = (Blocks::new([lines; 3], |_| random.random_bool(0.45)), rigid(random));
    let solids = [mesh(&blocks.faces(), placement)];
    let ample = fit(&solids, OBSTACLE).unwrap();
    let scant = fit(&solids, Role::Obstacle { fill: Fill::Solid, most_pieces: 40 }).unwrap();
    assert!(ample.pieces.len() > 40 && scant.pieces.len() <= 40, "{} and {}", ample.pieces.len(), scant.pieces.len());
    for cover in [&ample, &scant] {
        assert_holds(cover, placement, blocks.inner_points(random, 2), "blocks");
    }
    let placed = Placed::new(&ample);
    for point in (0..80).map(|_| 0.8 * DVec3::from(random.random::<[f64; 3]>())) {
        assert!(placed.gap(placement.transform_point3(point)) > blocks.distance(point) - 0.004, "{point}");
    }
}

#[test]
fn the_pieces_under_one_wrap_are_neighbours() {
    let random = &mut SmallRng::seed_from_u64(3);
    let cube = Blocks::new([&[0.0, 0.02]; 3], |_| true).faces();
    let mut faces = Faces::new();
    // Six heaps of seven cubes, a metre apart, with the heaps taking turns in the mesh.
    for number in 0..42 {
        let heap = DVec3::new((number % 2).into(), (number % 3).into(), 0.0);
        let at = heap + DVec3::new(random.random_range(0.0..0.1), 0.0, f64::from(number / 6) * 0.04);
        faces.extend(cube.iter().map(|face| face.map(|corner| corner + at)));
    }
    let placed = Placed::new(&fit(&[mesh(&faces, DAffine3::IDENTITY)], OBSTACLE).unwrap());
    assert_eq!(placed.0.len(), 42);
    for wrap in placed.0.chunks(7) {
        assert!(wrap.iter().all(|(corners, _)| corners[0].distance(wrap[0].0[0]) < 0.5));
    }
}
