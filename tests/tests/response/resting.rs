//! What rests stays at rest, at any rate and under any weight, or the report says why not.

use glam::DVec3;
use standoff::math::{Pose, Vec3};
use standoff::response::{Body, Collider, Outcome, Settings};
use standoff::shape::Convex;
use standoff_tests::exact::narrow;

use crate::cases::{Case, METHODS, settings};
use crate::world::{GRAVITY, World, farthest, floor};

/// What gravity adds to a step at 240 Hz, in metres.
const FALL: f64 = GRAVITY / 240.0 / 240.0;

#[test]
fn friction_holds_on_a_slope_of_ten_degrees_under_each_method() {
    let pull = DVec3::new(10f64.to_radians().sin(), 0.0, -10f64.to_radians().cos()) * FALL;
    for (method, is_pinned) in METHODS.into_iter().flat_map(|method| [(method, true), (method, false)]) {
        let mut case = Case::new(0.001);
        case.still_sheet(4, 1.0, |point| {
            point * 0.3 + DVec3::new(0.01, 0.03, if is_pinned { 0.00125 } else { 0.0006 })
        });
        if is_pinned {
            case.still_sheet(5, 0.0, |point| point * 2.0);
        }
        let mut world = World::new(case, 0.5);
        let (start, colliders) = (world.positions().to_vec(), [floor(0.5)]);
        world.settings.method = method;
        for _ in 0..120 {
            assert_eq!(world.fall(pull, &colliders[usize::from(is_pinned)..]).outcome, Outcome::Resolved);
        }
        assert!(farthest(world.positions(), &start) < 5e-5, "{method:?}: {}", farthest(world.positions(), &start));
    }
}

/// The underside of a block of 1 kg on a cloth of 10 g on a floor, each at its resting gap.
fn block_on_cloth() -> Case {
    let mut case = Case::new(0.001);
    case.still_sheet(2, 4.0, |point| point * 0.1 + DVec3::new(0.003, 0.007, 0.0025));
    case.still_sheet(12, 14_400.0, |point| point * 0.3 + DVec3::Z * 0.00125);
    case.still_sheet(2, 0.0, |point| point * 2.0);
    case
}

#[test]
fn a_heavy_block_rests_on_a_light_cloth() {
    for (method, friction, is_kept) in
        [(0, 0.3, true), (0, 0.0, false), (0, 0.3, false), (1, 0.3, true), (2, 0.0, true)]
    {
        let mut world = World::new(block_on_cloth(), friction);
        let start = world.positions().to_vec();
        for step in 0..40 {
            if !is_kept {
                world = World { steps: world.steps.clone(), ..World::new(world.case.clone(), friction) };
            }
            world.settings.method = METHODS[method];
            let report = world.fall(DVec3::Z * -FALL, &[]);
            let moved = farthest(world.positions(), &start);
            assert!(report.outcome == Outcome::Resolved && moved < 0.0005, "{method} {step}: {moved} {report:?}");
        }
        let on_floor = |touch: &standoff::response::Touch| {
            let weights = touch.vertices.iter().zip(touch.weights).filter(|(vertex, _)| **vertex < 148);
            weights.map(|(_, weight)| weight).sum::<f32>() * touch.normal.z * touch.normal_impulse
        };
        let borne = f64::from(world.contacts().iter().map(on_floor).sum::<f32>()) / FALL;
        assert!(friction == 0.0 || (borne - 1.01).abs() < 0.1, "{method} {is_kept}: the floor bears {borne} kg");
    }
}

#[test]
fn a_solve_that_is_cut_short_says_so_and_a_warm_start_mends_it() {
    let mut world = World::new(block_on_cloth(), 0.3);
    let mut few = Settings::DEFAULT;
    few.sweeps = 1;
    world.settings = few;
    let cold = world.fall(DVec3::Z * -FALL, &[]);
    assert!(cold.outcome == Outcome::Unconverged && cold.residual > 6e-5, "{cold:?}");
    world.settings = Settings::DEFAULT;
    (0..10).for_each(|_| _ = world.fall(DVec3::Z * -FALL, &[]));
    world.settings = few;
    let warm = world.fall(DVec3::Z * -FALL, &[]);
    assert!(warm.outcome == Outcome::Resolved && warm.residual < 1e-5, "{warm:?}");
}

#[test]
fn a_start_inside_the_thickness_rises_gently_at_any_rate() {
    for (method, rate) in METHODS.into_iter().flat_map(|method| [100.0, 1000.0, 10_000.0].map(|rate| (method, rate))) {
        let mut case = Case::new(0.002);
        case.still_sheet(2, 1.0, |point| point * 0.1 + DVec3::new(0.2, 0.0, 0.0005));
        case.still_sheet(2, 0.0, |point| point * 2.0);
        let (mut before, mut highest) = (case.mesh.vertices.clone(), 0f32);
        for _ in 0..(0.2 * rate) as u32 {
            for (vertex, &before) in before.iter().enumerate().take(4) {
                let now = case.mesh.vertices[vertex];
                case.wanted[vertex] = now + (now - before) - narrow(DVec3::Z * GRAVITY / rate / rate);
            }
            let next = case.solve(&settings(method, 0.0)).0;
            before = std::mem::replace(&mut case.mesh.vertices, next);
            highest = highest.max(case.mesh.vertices[0].z);
        }
        let last = case.mesh.vertices[0].z;
        assert!(
            highest < 0.003 && last > 0.00055 && (rate > 100.0 || last > 0.0019),
            "{method:?} {rate}: {highest} {last}"
        );
    }
}

#[test]
fn a_floor_of_a_hundred_metres_leaves_the_resting_gap_alone() {
    let top = Pose::at(Vec3::Z * -0.05);
    let slab = Collider::shape(Convex::cuboid(Vec3::new(100.0, 100.0, 0.1)), &top, &top, Body::new(0.0, 0.3)).unwrap();
    for collider in [slab, floor(0.3)] {
        let mut case = Case::new(0.001);
        case.cable(8, |index| (DVec3::new(0.03 * index, 0.1, 0.02 + 0.002 * index), DVec3::ZERO));
        let mut world = World::new(case, 0.3);
        (0..60).for_each(|_| assert_eq!(world.fall(DVec3::Z * -FALL, &[collider]).outcome, Outcome::Resolved));
        assert!(world.positions().iter().all(|point| (0.0005..0.00064).contains(&point.z)), "{:?}", world.positions());
    }
}

#[test]
fn a_light_thing_falls_beside_a_heavy_one_that_stands_still() {
    let mut case = block_on_cloth();
    let crumb = case.vertex(DVec3::Z, DVec3::Z, 1e6) as usize;
    let mut world = World::new(case, 0.3);
    assert_eq!(world.fall(DVec3::Z * -FALL, &[]).outcome, Outcome::Resolved);
    assert_eq!(world.positions()[crumb], world.case.wanted[crumb]);
    assert!(world.case.wanted[crumb].z < 1.0);
}
