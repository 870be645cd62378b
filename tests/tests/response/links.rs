//! A baked robot's links as colliders, judged by their true surfaces and the host's own kinematics in `f64`.

use std::path::Path;

use glam::{DAffine3, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::model::{Model, PartId};
use standoff::response::{Body, Collider, Outcome, ResolveError, Stage};
use standoff_host::bake::{self, Setup, Sources};
use standoff_host::cloth::solids;
use standoff_host::cover::geometry::triangle_distance;
use standoff_host::mesh_file::MeshFile;
use standoff_tests::exact::widen;

use crate::cases::{Case, noise};
use crate::colliders::between;
use crate::world::World;

const THICKNESS: f32 = 0.006;
/// The most triangles of a link that judge it. They are spread over all of it.
const JUDGES: usize = 400;

fn demo_arm() -> Setup {
    Setup::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../host-bench/demo/arm.urdf"), &Sources::default())
        .unwrap()
}

fn surface(setup: &Setup, link: usize) -> Vec<[DVec3; 3]> {
    let mut mesh = MeshFile::default();
    setup.solids(link).iter().for_each(|solid| solids::append(&mut mesh, solid));
    let faces = mesh.triangles.iter().step_by(mesh.triangles.len() / JUDGES + 1);
    faces.map(|face| face.map(|corner| widen(mesh.vertices[corner as usize]))).collect()
}

/// Swings each link through a short cable that lies where its surface is halfway.
fn links_sweep_a_cable_aside(setup: &Setup, swings: u64) {
    let blob = bake::bake(setup).unwrap().blob;
    let (model, mut pushed) = (Model::from_bytes(&blob).unwrap(), 0);
    let moving = (0..setup.robot.links.len()).filter(|&link| setup.robot.links[link].parent.is_some());
    let surfaces: Vec<_> = moving.map(|link| (link, surface(setup, link))).filter(|(_, it)| !it.is_empty()).collect();
    for (seed, (link, surface)) in (0..swings).zip(surfaces.iter().rev().cycle()) {
        let mut random = SmallRng::seed_from_u64(seed);
        let from: Vec<f32> = model.joints().map(|joint| random.random_range(joint.lower..=joint.upper)).collect();
        let swing = model.joints().map(|joint| random.random_range(-0.1..0.1) * (joint.upper - joint.lower));
        let to: Vec<f32> = from.iter().zip(swing).map(|(from, swing)| from + swing).collect();
        let pose_at = |time: f64| -> DAffine3 {
            let joints = from.iter().zip(&to).map(|(&a, &b)| f64::from(a) + (f64::from(b) - f64::from(a)) * time);
            setup.robot.link_poses(&joints.collect::<Vec<_>>())[*link]
        };
        let middle = pose_at(0.6).transform_point3(surface[random.random_range(0..surface.len())][0]);
        let (mut case, half) = (Case::new(THICKNESS), noise(&mut random) * 0.01);
        case.cable(2, |end| (middle + half * (2.0 * end - 1.0), middle + half * (2.0 * end - 1.0)));
        let collider = Collider::part(&model, PartId(*link as u16), &from, &to, Body::new(0.0, 0.0)).unwrap();
        let mut world = World::new(case.clone(), 0.0);
        let report = match world.try_step(&[collider]) {
            Err(ResolveError::StartsInside { .. }) => continue,
            other => other.unwrap(),
        };
        let gap_at = |time: f64| {
            let ends = between(&case.mesh.vertices, world.positions(), time);
            let into_link = pose_at(time * f64::from(report.progress)).inverse();
            let points = [0.0, 0.25, 0.5, 0.75, 1.0].map(|it| into_link.transform_point3(ends[0].lerp(ends[1], it)));
            let gaps = surface.iter().flat_map(|&face| points.map(|point| triangle_distance(point, face)));
            gaps.fold(f64::INFINITY, f64::min)
        };
        // A cable that may start within the thickness of the cover is promised less.
        let kept = if gap_at(0.0) > 0.015 { f64::from(THICKNESS) / 2.0 } else { 0.0 };
        for time in (0..=40).map(|sample| f64::from(sample) / 40.0) {
            assert!(gap_at(time) > kept, "{seed} at {time}: {} {report:?}", gap_at(time));
        }
        pushed += u64::from(report.outcome == Outcome::Resolved && report.stage > Stage::None);
    }
    assert!(pushed > swings / 3, "{pushed} of {swings}");
}

#[test]
fn the_demo_arm_sweeps_a_cable_aside() {
    links_sweep_a_cable_aside(&demo_arm(), 48);
}

#[test]
fn the_panda_and_the_so101_sweep_a_cable_aside() {
    for urdf in ["panda_description/urdf/panda.urdf", "so_arm_description/urdf/so101.urdf"] {
        let Some(urdf) = standoff_tests::shared(&format!("robots/example-robot-data/robots/{urdf}")) else { return };
        links_sweep_a_cable_aside(&Setup::read(&urdf, &Sources::default()).unwrap(), 24);
    }
}

#[test]
fn a_bad_pose_or_part_is_refused() {
    let blob = bake::bake(&demo_arm()).unwrap().blob;
    let (model, still) = (Model::from_bytes(&blob).unwrap(), [0.0; 5]);
    for (part, to) in [(7, &still[..]), (1, &still[1..]), (1, &[0.0, 0.0, 0.0, 0.0, f32::NAN]), (1, &[11.0; 5])] {
        let refusal = Collider::part(&model, PartId(part), &still, to, Body::new(0.0, 0.0)).unwrap_err();
        assert_eq!(refusal, ResolveError::BadCollider);
    }
}
