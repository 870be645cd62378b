//! Which starts are refused, and those that are clear but tight: what many steps leave, and what untangling does.

use glam::DVec3;
use standoff::math::Vec3;
use standoff::mesh::{MeshError, Topology};
use standoff::response::{Body, Outcome, Scene};
use standoff::unstable::response::Start;
use standoff::untangle::{self, Untangler};
use standoff_host::mesh_file::MeshFile;
use standoff_host::{mesh_tables, respond};
use standoff_tests::exact::{narrow, widen};
use standoff_tests::tangles::{Kind, Tangle};

use crate::cases::{Case, METHODS, settings};
use crate::safe::{is_safe, least_gap};

fn start_of(mesh: &MeshFile, scene: &Scene) -> Result<Start, MeshError> {
    respond::check_start(mesh_tables::topology(mesh, &mut vec![])?, &mesh.vertices, scene)
}

#[test]
fn a_start_is_refused_only_for_parts_that_meet_and_are_not_both_pinned() {
    // The segment from vertex 3 to vertex 4 passes through the middle of the side from 0 to 1.
    let vertices = vec![-Vec3::X, Vec3::X, Vec3::Y, -Vec3::Z, Vec3::Z];
    let pierced = MeshFile { vertices: vertices.clone(), triangles: vec![[0, 1, 2]], edges: vec![[4, 3]] };
    let cables = MeshFile { vertices, triangles: vec![], edges: vec![[2, 1], [1, 0], [4, 3]] };
    let mut bodies = [Body::new(0.0, 0.0); 3];
    (bodies[1].group, bodies[2].mask) = (2, 1);
    let one_free = Scene::new(&[0.0, 0.0, 0.0, 0.0, 1.0], &bodies);

    let Ok(Start::Crossed { first, count }) = start_of(&pierced, &one_free) else { panic!("it is pierced") };
    assert_eq!((first.edge, first.face, count), ([3, 4], 0, 1));
    let Ok(Start::CablesTouch(pair)) = start_of(&cables, &one_free) else { panic!("they touch") };
    assert_eq!(pair.vertices, [0, 1, 3, 4]);
    for mesh in [&pierced, &cables] {
        assert_eq!(start_of(mesh, &Scene::new(&[0.0; 5], &bodies)), Ok(Start::Clear));
        assert_eq!(start_of(mesh, &Scene::new(&[0.0; 4], &bodies)), Err(MeshError::Mismatch));
        for (body_of, is_clear) in [([1, 1, 1, 0, 0], false), ([1, 1, 1, 0, 2], true), ([2, 2, 2, 1, 1], true)] {
            let mut scene = one_free;
            scene.body_of = &body_of;
            assert_eq!(start_of(mesh, &scene).unwrap() == Start::Clear, is_clear, "{body_of:?}");
        }
    }
}

#[test]
fn a_cable_along_a_face_or_of_no_length_is_a_cable_but_a_lone_vertex_is_not() {
    // Vertex 3 lies on the side from 0 to 1. A cable to it from the third corner is not tested against the face.
    let (vertices, bodies) = (vec![-Vec3::X, Vec3::X, Vec3::Y, Vec3::ZERO], [Body::new(0.0, 0.0)]);
    for (triangles, edges, touch) in [
        (vec![[0, 1, 2]], vec![[0, 1], [2, 3]], true),
        (vec![[0, 1, 2]], vec![[0, 2], [1, 2], [2, 3]], false),
        (vec![], vec![[0, 1], [3, 3]], true),
        (vec![], vec![[0, 1], [0, 1]], false),
    ] {
        let mesh = MeshFile { vertices: vertices.clone(), triangles, edges };
        let start = start_of(&mesh, &Scene::new(&[1.0; 4], &bodies)).unwrap();
        assert!(if touch { matches!(start, Start::CablesTouch(_)) } else { start == Start::Clear }, "{mesh:?}");
    }
}

#[test]
fn a_slow_press_does_not_creep_into_the_thickness() {
    // Each push is well under the rounding bound of a 4 m floor, and all of them together would reach the floor.
    let (push, steps) = (Vec3::Z * -1e-5, 150);
    for method in METHODS {
        let mut case = Case::new(0.001);
        case.sheet(2, 0.0, |point| (point * 4.0, point * 4.0));
        case.sheet(3, 1.0, |point| (point + DVec3::Z * 0.0011, point));
        for _ in 0..steps {
            (4..13).for_each(|vertex| case.wanted[vertex] = case.mesh.vertices[vertex] + push);
            case.mesh.vertices = case.solve(&settings(method, 0.0)).0;
        }
        let gap = least_gap(&case, &case.mesh.vertices, 1.0);
        assert!(gap >= case.thickness, "{method:?}: {gap}");
    }
}

#[test]
fn sheets_that_start_all_but_touching_still_fly_together() {
    let flight = DVec3::new(3.0, 1.0, -2.0);
    let mut case = Case::new(0.001);
    for lift in [DVec3::ZERO, DVec3::new(0.03, 0.02, 2e-5)] {
        case.sheet(4, 1.0, |point| (point + lift, point + lift + flight));
    }
    let case = case.placed(3, 1.0, 0.0);
    for method in METHODS {
        let (result, report) = case.solve(&settings(method, 0.0));
        assert!(report.outcome == Outcome::Resolved && is_safe(&case.mesh, &result), "{method:?} {report:?}");
        assert!(case.loss(&result) < 1e-6, "{method:?}: {}", case.loss(&result));
    }
}

fn untangled(mesh: &MeshFile) -> MeshFile {
    let count = mesh.vertices.len();
    let mut joins = vec![0; Topology::words(count, mesh.triangles.len(), mesh.edges.len())];
    let topology = Topology::new(count, &mesh.triangles, &mesh.edges, &mut joins).unwrap();
    let mut memory = vec![0; Untangler::words(count, topology.element_count(), 4000)];
    let mut untangler = Untangler::new(topology, &mesh.vertices, &mut memory).unwrap();
    assert_eq!(untangler.run(untangle::Method::Auto, 300), Ok(untangle::Outcome::Clear));
    MeshFile { vertices: untangler.positions().to_vec(), ..mesh.clone() }
}

#[test]
fn an_untangled_mesh_is_a_valid_start() {
    use Kind::*;
    let mut failures = Vec::new();
    for (kind, seed) in [Spheres, Cubes, SheetInBall, Poke, FoldedPoke, Slit, Hem, Ridge, Cable].into_iter().zip(0..) {
        let Tangle { mesh: tangled, depth } = Tangle::new(kind, seed);
        let mesh = untangled(&tangled);
        // Back into the tangle, while the whole of it travels far.
        let travel = DVec3::new(6.0, -3.0, 2.0) * f64::from(depth);
        let wanted = tangled.vertices.iter().map(|&vertex| narrow(widen(vertex) + travel)).collect();
        let (inverse_masses, thickness) = (vec![1.0; mesh.vertices.len()], respond::default_thickness(&mesh));
        let case = Case { mesh, wanted, inverse_masses, thickness };
        for method in METHODS {
            let (result, report) = case.solve(&settings(method, 0.0));
            assert!(is_safe(&case.mesh, &result), "{kind:?} {method:?}");
            if report.outcome != Outcome::Resolved || case.loss(&result) > 0.02 {
                failures.push((kind, method, report, case.loss(&result)));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
