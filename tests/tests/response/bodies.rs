//! What is tested against what, and for which gap.

use glam::DVec3;
use standoff::math::Vec3;
use standoff::response::{Body, Method, Outcome, ResolveError};
use standoff_tests::exact::{self, widen};

use crate::cases::{Case, METHODS, settings};
use crate::safe::is_safe;
use crate::world::{World, farthest};

#[test]
fn pinned_links_may_overlap_while_one_lifts_a_sheet() {
    let mut case = Case::new(0.002);
    case.block(DVec3::new(0.06, 0.06, 0.34), DVec3::Z * 0.15, DVec3::ZERO, 0.0);
    case.block(DVec3::new(0.34, 0.05, 0.05), DVec3::new(0.14, 0.003, 0.28), DVec3::Z * 0.01, 0.0);
    case.still_sheet(6, 1.0, |point| point * 0.1 + DVec3::new(0.2, 0.0, 0.31));
    assert!(!exact::crossings(&case.mesh.vertices, &case.mesh.triangles, &[]).is_empty());
    let mut without_the_first = case.mesh.clone();
    without_the_first.triangles.drain(..12);
    without_the_first.vertices[..8].fill(Vec3::ZERO);
    for method in METHODS {
        let (mut result, report) = case.solve(&settings(method, 0.0));
        assert_eq!((report.outcome, &result[..16]), (Outcome::Resolved, &case.wanted[..16]), "{method:?}");
        assert!(farthest(&result, &case.wanted) < 0.02, "{method:?}");
        result[..8].fill(Vec3::ZERO);
        assert!(is_safe(&without_the_first, &result), "{method:?}");
    }
}

#[test]
fn a_pinned_end_cannot_drag_its_cable_through_a_pinned_floor() {
    let mut case = Case::new(0.001);
    case.still_sheet(2, 0.0, |point| point * 4.0);
    let end = case.vertex(DVec3::new(0.3, 0.1, 0.1), DVec3::new(0.3, 0.1, -0.1), 0.0);
    let free = case.vertex(DVec3::new(0.3, 0.1, 0.5), DVec3::new(0.3, 0.1, 0.5), 1.0);
    case.mesh.edges.push([end, free]);
    for method in METHODS {
        let (result, report) = case.solve(&settings(method, 0.0));
        assert!(matches!(report.outcome, Outcome::Forced(_)) && is_safe(&case.mesh, &result), "{method:?} {report:?}");
    }
}

#[test]
fn a_thick_cable_bends_freely_but_its_turns_keep_apart() {
    let thickness = 0.012;
    for method in METHODS {
        let mut bent = Case::new(thickness);
        bent.cable(50, |index| {
            let from = DVec3::new(0.01 * index, 1e-4 * (index * index).sin(), 1e-4 * (3.0 * index).cos());
            (from, from * DVec3::new(0.998, 1.0, 1.0) - DVec3::Z * 0.02 * (index / 49.0).powi(2))
        });
        assert_eq!(bent.solve(&settings(method, 0.3)).0, bent.wanted, "{method:?}");

        let mut coil = Case::new(thickness);
        coil.cable(50, |index| {
            let from = DVec3::new(0.05 * (index / 5.0).cos(), 0.05 * (index / 5.0).sin(), 0.00127 * index);
            (from, from * DVec3::new(1.0, 1.0, 0.05))
        });
        let (result, report) = coil.solve(&settings(method, 0.0));
        let within = |gap: f32| {
            let (cables, thickness) = (&coil.mesh.edges, gap);
            let pairs = exact::Step { from: &result, to: &result, faces: &[], cables, thickness }.contacts();
            pairs.iter().any(|pair| pair.vertices[2] - pair.vertices[0] >= 5)
        };
        assert!(report.outcome == Outcome::Resolved && !within(thickness), "{method:?} {report:?}");
        assert!(within(2.0 * thickness) || method == Method::Rigid, "{method:?}");
    }
}

#[test]
fn neighbours_along_a_cable_still_cannot_cross() {
    // The first segment swings through the third, all within one thickness.
    let points = [(-1.0, 0.0, 0.3), (1.0, 0.0, 0.3), (0.0, 1.0, 0.0), (0.0, -1.0, 0.0)];
    let mut case = Case::new(0.01);
    case.cable(4, |index| {
        let from = DVec3::from(points[index as usize]) * 0.003;
        (from, from * DVec3::new(1.0, 1.0, -1.0))
    });
    assert!(!is_safe(&case.mesh, &case.wanted));
    for method in METHODS {
        let (result, _) = case.solve(&settings(method, 0.0));
        assert!(is_safe(&case.mesh, &result) && farthest(&result, &case.wanted) < 0.002, "{method:?}");
    }
}

/// Cables along x at y = -0.2, 0 and 0.2, of bodies 1 to 3, are thrown through a pinned sheet of body 0.
fn three_cables() -> World {
    let mut case = Case::new(0.0);
    case.still_sheet(2, 0.0, |point| point);
    for y in [-0.2, 0.0, 0.2] {
        case.cable(2, |index| (DVec3::new(0.1 * index, y, 0.1), DVec3::new(0.1 * index + 0.05, y, -0.1)));
    }
    let mut world = World::new(case, 0.0);
    world.body_of = vec![0, 0, 0, 0, 1, 1, 2, 2, 3, 3];
    world.bodies = vec![Body::new(0.002, 0.16), Body::new(0.002, 0.0), Body::new(0.014, 0.25), Body::new(0.002, 0.0)];
    world
}

#[test]
fn each_body_has_its_own_thickness_friction_and_mask() {
    let mut world = three_cables();
    (world.bodies[3].group, world.bodies[0].mask) = (2, 1);
    let start = world.positions().to_vec();
    assert_eq!(world.try_step(&[]).unwrap().outcome, Outcome::Resolved);
    // Each rests at 1.25 times the mean thickness. The thick one loses the root of 0.16 × 0.25 of its push of 0.11.
    for (vertex, slid, height) in [(4, 0.05, 0.0025), (6, 0.05 - 0.2 * 0.11, 0.01), (8, 0.05, -0.1)] {
        let got = widen(world.positions()[vertex]);
        assert!((got.x - f64::from(start[vertex].x) - slid).abs() < 1e-4 && (got.z - height).abs() < 1e-5, "{got}");
    }
}

#[test]
fn a_bad_body_is_refused_by_name() {
    let refusal = |spoil: fn(&mut World)| {
        let mut world = three_cables();
        spoil(&mut world);
        world.try_step(&[]).unwrap_err()
    };
    assert_eq!(refusal(|world| world.body_of[7] = 4), ResolveError::BadBody(7));
    assert_eq!(refusal(|world| world.bodies.clear()), ResolveError::BadBody(0));
    assert_eq!(refusal(|world| world.bodies[2].friction = f32::NAN), ResolveError::BadFriction);
    assert_eq!(refusal(|world| world.settings.stiffness = Some(-1.0)), ResolveError::BadStiffness);
    assert!(matches!(refusal(|world| world.bodies[1].thickness = f32::NAN), ResolveError::Mesh(_)));
    assert!(matches!(refusal(|world| world.body_of.truncate(3)), ResolveError::Mesh(_)));
}
