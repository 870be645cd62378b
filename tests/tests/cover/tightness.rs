//! Covers leave room where a robot needs it, use few pieces, and report their bulge truly.

use glam::{DAffine3, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff_host::bake::blueprint::Core;
use standoff_host::cover::polytope::Polytope;
use standoff_host::cover::{Fill, Role, fit};

use crate::oracle::{Placed, local_corners};
use crate::shapes::{Blocks, OBSTACLE, direction, mesh, point_on, revolved, rigid};

#[test]
fn an_arm_can_reach_into_a_bin() {
    let random = &mut SmallRng::seed_from_u64(1);
    let solid = Blocks::bin().faces();
    let mut sheet = Blocks::new([&[-0.2, 0.2], &[-0.15, 0.15], &[0.0, 0.2]], |_| true).faces();
    sheet.retain(|face| face.iter().any(|corner| corner.z == 0.0));
    for (faces, placement) in [(&solid, DAffine3::IDENTITY), (&solid, rigid(random)), (&sheet, rigid(random))] {
        let fill = Fill::Sheets { up: placement.transform_vector3(DVec3::Z) };
        let cover = fit(&[mesh(faces, placement)], Role::Obstacle { fill, most_pieces: 512 }).unwrap();
        assert!(cover.pieces.len() <= 8 && cover.bulge < 1e-3, "{} pieces, {} m", cover.pieces.len(), cover.bulge);
        let corner = placement.transform_point3(DVec3::new(0.191, -0.141, 0.009));
        assert!(Placed::new(&cover).gap(corner) > 0.004);
    }
}

#[test]
fn an_arm_can_reach_into_a_round_bucket() {
    let outline = [(0.0, 0.0), (0.12, 0.0), (0.15, 0.25), (0.147, 0.25), (0.117, 0.003), (0.0, 0.003)];
    let cover = fit(&[mesh(&revolved(&outline, 96), DAffine3::IDENTITY)], OBSTACLE).unwrap();
    assert!(cover.pieces.len() <= 32 && cover.bulge < 0.005, "{} pieces, {} m", cover.pieces.len(), cover.bulge);
    assert!(Placed::new(&cover).gap(DVec3::new(0.0, 0.0, 0.1)) > 0.09);
}

#[test]
fn thin_jaws_on_a_large_body_stay_open() {
    let lines: [&[f64]; 3] =
        [&[-0.05, -0.02, -0.015, 0.015, 0.02, 0.05], &[-0.05, -0.005, 0.005, 0.05], &[-0.1, 0.0, 0.04]];
    let gripper = Blocks::new(lines, |[x, y, z]| z == 0 || (y == 1 && x % 2 == 1));
    let placement = rigid(&mut SmallRng::seed_from_u64(2));
    let cover = fit(&[mesh(&gripper.faces(), placement)], Role::Link).unwrap();
    assert_eq!(cover.pieces.len(), 3);
    assert!(Placed::new(&cover).gap(placement.transform_point3(DVec3::new(0.0, 0.0, 0.03))) > 0.014);
}

#[test]
fn a_small_convex_mesh_is_one_exact_piece_in_a_tight_box() {
    let random = &mut SmallRng::seed_from_u64(3);
    let half = DVec3::new(0.2, 0.05, 0.02);
    let points: Vec<_> = (0..150).map(|_| direction(random) * half).collect();
    let faces: Vec<_> = Polytope::around(&points, 0.0).faces().collect();
    let cover = fit(&[mesh(&faces, rigid(random))], Role::Link).unwrap();
    assert!(cover.pieces.len() == 1 && cover.bulge < 30e-6, "{} pieces, {} m", cover.pieces.len(), cover.bulge);
    let found = local_corners(&cover.pieces[0]).iter().fold(DVec3::ZERO, |half, corner| half.max(corner.abs()));
    assert!(found.element_product() < 1.05 * half.element_product(), "{found}");
}

#[test]
fn a_mesh_of_a_box_becomes_a_box() {
    let faces = Blocks::new([&[0.0, 0.3], &[0.0, 0.1], &[0.0, 0.02]], |_| true).faces();
    let cover = fit(&[mesh(&faces, rigid(&mut SmallRng::seed_from_u64(4)))], Role::Link).unwrap();
    assert!(matches!(cover.pieces[..], [ref piece] if matches!(piece.core, Core::Box(_))) && cover.bulge < 10e-6);
}

#[test]
fn the_reported_bulge_is_the_true_one_and_the_cover_repeats() {
    for seed in 0..6 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let lines: &[f64] = &[0.0, 0.02, 0.05, 0.09, 0.1];
        let blocks = Blocks::new([lines; 3], |_| random.random_bool(0.4));
        let solids = [mesh(&blocks.faces(), DAffine3::IDENTITY)];
        let cover = fit(&solids, Role::Link).unwrap();
        let mut sampled = 0f64;
        for (corners, radius) in Placed::new(&cover).0 {
            for face in Polytope::around(&corners, 0.0).faces() {
                sampled = (0..300).map(|_| blocks.distance(point_on(face, random)) + radius).fold(sampled, f64::max);
            }
        }
        assert!(
            sampled <= cover.bulge && cover.bulge <= 1.15 * sampled,
            "seed {seed}: {} against {sampled}",
            cover.bulge
        );
        assert_eq!(format!("{cover:?}"), format!("{:?}", fit(&solids, Role::Link).unwrap()));
    }
}

#[test]
fn the_cover_of_an_open_shell_stays_within_its_hull() {
    let random = &mut SmallRng::seed_from_u64(5);
    for _ in 0..6 {
        let mut faces = revolved(&[(0.05, 0.0), (0.08, 0.05), (0.04, 0.1), (0.1, 0.15)], 12);
        faces.retain(|face| face.iter().all(|corner| corner.y >= 0.0) && random.random_bool(0.7));
        let placement = rigid(random);
        let placed = Placed::new(&fit(&[mesh(&faces, placement)], Role::Link).unwrap());
        let hull = Placed(vec![(faces.as_flattened().iter().map(|&p| placement.transform_point3(p)).collect(), 0.0)]);
        assert!(placed.0.iter().flat_map(|(corners, _)| corners).all(|&corner| hull.gap(corner) < 0.5e-3));
    }
}
