//! A sheet of 1 mm between jaws 2.2 mm apart, which are pinned triangles or colliders.

use glam::DVec3;
use standoff::math::{Pose, Vec3};
use standoff::response::{Body, Collider, Outcome};
use standoff::shape::Convex;
use standoff_tests::exact::narrow;

use crate::cases::{Case, METHODS, settings};
use crate::safe::is_safe;
use crate::world::{World, farthest};

const THICKNESS: f32 = 0.001;
const JAW: DVec3 = DVec3::new(0.03, 0.03, 0.01);
/// The height of the upper jaw's centre.
const CLOSED: f64 = 0.0061;

fn sheet(side: u32, size: f64) -> Case {
    let mut case = Case::new(THICKNESS);
    case.still_sheet(side, 1.0, |point| point * size + DVec3::new(0.001, 0.002, 0.0));
    case
}

fn with_pinned_jaws(mut case: Case, step: DVec3) -> Case {
    [-CLOSED, CLOSED].into_iter().for_each(|height| case.block(JAW, DVec3::Z * height, step, 0.0));
    case
}

/// Each end is the middle between the jaws, and the height of the upper one over that.
fn jaws(ends: [(DVec3, f64); 2], friction: f32) -> [Collider<'static>; 2] {
    [-1.0, 1.0].map(|side| {
        let [from, to] = ends.map(|(middle, height)| Pose::at(narrow(middle + DVec3::Z * side * height)));
        Collider::shape(Convex::cuboid(narrow(JAW)), &from, &to, Body::new(THICKNESS, friction)).unwrap()
    })
}

#[test]
fn a_pinched_sheet_stays_while_its_rim_sags() {
    let mut case = with_pinned_jaws(sheet(12, 0.11), DVec3::ZERO);
    case.wanted[..144].iter_mut().for_each(|wanted| wanted.z -= 0.00017);
    for method in METHODS {
        let (result, report) = case.solve(&settings(method, 0.0));
        assert!(report.outcome == Outcome::Resolved && is_safe(&case.mesh, &result), "{method:?} {report:?}");
        assert!(farthest(&result, &case.wanted) < 0.0005 && case.loss(&result) <= 1.0, "{method:?}");
        for ((start, got), wanted) in case.mesh.vertices.iter().zip(&result).zip(&case.wanted).take(144) {
            let out = start.x.abs().max(start.y.abs());
            assert!((out > 0.015 || got.z.abs() < 0.0001) && (out < 0.05 || got == wanted), "{method:?} {start:?}");
        }
    }
}

#[test]
fn pinned_jaws_carry_a_sheet_only_with_friction() {
    let case = with_pinned_jaws(sheet(3, 0.02), DVec3::X * 0.003);
    for (method, (friction, carried)) in METHODS.into_iter().flat_map(|it| [(it, (0.0, 0.0)), (it, (0.5, 0.003))]) {
        let (result, report) = case.solve(&settings(method, friction));
        let expected: Vec<_> = case.mesh.vertices[..9].iter().map(|&start| start + Vec3::X * carried).collect();
        assert!(report.outcome == Outcome::Resolved && farthest(&result, &expected) < 5e-5, "{method:?} {friction}");
    }
}

#[test]
fn a_grip_slips_at_the_load_that_coulomb_gives() {
    // Each of 9 vertices of unit mass has two contacts, which lack 0.15 mm of their resting gap.
    let (friction, stiffness) = (0.5, 20.0);
    let limit = f64::from(2.0 * friction * stiffness * 0.00015);
    for (method, load) in METHODS.into_iter().flat_map(|method| [0.9, 1.1, 2.0].map(|load| (method, load))) {
        let mut world = World::new(sheet(3, 0.01), friction);
        (world.settings.method, world.settings.stiffness) = (method, Some(stiffness));
        let report = world.fall(DVec3::X * load * limit, &jaws([(DVec3::ZERO, CLOSED); 2], friction));
        let slipped = (load - 1.0).max(0.0) * limit;
        assert!(world.steps.iter().all(|step| (f64::from(step.x) - slipped).abs() < 0.02 * limit), "{:?}", world.steps);

        let contacts = world.contacts();
        assert!(report.outcome == Outcome::Resolved && report.contacts == 18 && contacts.len() == 18, "{report:?}");
        let pressed: f32 = contacts.iter().map(|touch| touch.normal_impulse + touch.squeeze_impulse).sum();
        let held: f32 = contacts.iter().map(|touch| -touch.friction_impulse.x).sum();
        assert!((f64::from(friction * pressed) / (9.0 * limit) - 1.0).abs() < 0.02, "{method:?} {pressed}");
        assert!((f64::from(held) / (9.0 * limit) - load.min(1.0)).abs() < 0.02, "{method:?} {held}");
    }
}

#[test]
fn jaws_close_on_a_sheet_carry_it_and_let_it_go() {
    // In the coarse sheet, the jaws hold only parts of two triangles.
    for (side, size) in [(3, 0.02), (2, 0.1)] {
        let (mut world, mut last) = (World::new(sheet(side, size), 0.5), (DVec3::ZERO, 0.008));
        let start = world.positions().to_vec();
        let mut go = |world: &mut World, next: (DVec3, f64), pull: f64| {
            let report = world.fall(DVec3::X * pull, &jaws([std::mem::replace(&mut last, next), next], 0.5));
            assert_eq!(report.outcome, Outcome::Resolved, "{side} {next:?}");
        };
        (1..=19).for_each(|step| go(&mut world, (DVec3::ZERO, 0.008 - 0.0001 * f64::from(step)), 0.0));
        let path = |step: i32| DVec3::new(0.05, 0.02, 0.01) * (1.0 - (f64::from(step) / 16.0).cos());
        (1..=100).for_each(|step| go(&mut world, (path(step), CLOSED), -0.00016));
        let middle =
            |points: &[Vec3]| points.iter().fold(Vec3::ZERO, |sum, &it| sum + it) * (1.0 / points.len() as f32);
        let slip = middle(world.positions()) - middle(&start) - narrow(path(100));
        assert!(side == 2 || slip.length() < 0.0003, "{side}: {slip:?}");
        assert!(world.contacts().iter().any(|touch| touch.squeeze_impulse > 0.0), "{side}");
        go(&mut world, (path(100), 0.008), -0.00016);
        assert!(side == 2 || world.contacts().is_empty());
    }
}

#[test]
fn jaws_that_would_crush_a_sheet_are_stopped_short() {
    for method in METHODS {
        let mut world = World::new(sheet(3, 0.02), 0.5);
        world.settings.method = method;
        let jaws = jaws([(DVec3::ZERO, 0.009), (DVec3::ZERO, 0.005)], 0.5);
        let report = world.try_step(&jaws).unwrap();
        let opening = jaws[1].pose_at(report.progress).translation.z - 0.005;
        assert!(matches!(report.outcome, Outcome::Blocked(_)), "{method:?} {report:?}");
        assert!(world.positions().iter().all(|point| opening - point.z.abs() > THICKNESS), "{method:?} {opening}");
    }
}
