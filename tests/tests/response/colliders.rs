//! Shapes in motion, judged by their distances in `f64` at many times along the step.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::math::{Pose, Rotation, Vec3};
use standoff::response::{Body, Collider, Outcome, ResolveError, Stage};
use standoff::shape::Convex;
use standoff_tests::exact::{narrow, widen};

use crate::cases::{Case, METHODS, noise};
use crate::world::{World, floor};

const THICKNESS: f32 = 0.004;
const BARE: Body = Body::new(0.0, 0.0);

/// The least of a convex function from 0 to 1.
fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..18 {
        let (middle, step) = (0.5 * (low + high), 0.01 * (high - low));
        if function(middle - step) < function(middle + step) { high = middle + step } else { low = middle - step }
    }
    function(low).min(function(high))
}

/// The least distance of the case's triangles and segments, at these positions, from a box with a pose.
pub fn distance_from_box(case: &Case, positions: &[DVec3], pose: DAffine3, half: DVec3) -> f64 {
    let inverse = pose.inverse();
    let at = |vertex: u32| inverse.transform_point3(positions[vertex as usize]);
    let distance = |point: DVec3| (point.abs() - half).max(DVec3::ZERO).length();
    let along = |a: DVec3, b: DVec3| least(|share| distance(a.lerp(b, share)));
    let segments = case.mesh.edges.iter().map(|&[a, b]| along(at(a), at(b)));
    let faces = case.mesh.triangles.iter().map(|face| face.map(at));
    let faces = faces.map(|[a, b, c]| least(|share| along(a.lerp(c, share), b.lerp(c, share))));
    segments.chain(faces).fold(f64::INFINITY, f64::min)
}

pub fn between(from: &[Vec3], to: &[Vec3], time: f64) -> Vec<DVec3> {
    from.iter().zip(to).map(|(&from, &to)| widen(from).lerp(widen(to), time)).collect()
}

fn pose(turn: DQuat, at: DVec3) -> Pose {
    let DMat3 { x_axis, y_axis, z_axis } = DMat3::from_quat(turn);
    Pose { rotation: Rotation { x: narrow(x_axis), y: narrow(y_axis), z: narrow(z_axis) }, translation: narrow(at) }
}

#[test]
fn a_shape_that_flies_and_spins_keeps_its_gap_all_the_way() {
    let (mut struck, mut resolved) = (0, 0);
    for seed in 0..160 {
        let mut random = SmallRng::seed_from_u64(seed);
        let size = noise(&mut random).abs() * 0.2 + 0.002;
        // A half-space is judged as a box that is large and below its plane.
        let (shape, half, radius, sunk) = match seed % 4 {
            0 => (Some(Convex::cuboid(narrow(size))), size / 2.0, 0.0, 0.0),
            1 => (Some(Convex::capsule(0.01, size.z as f32)), DVec3::Z * size / 2.0, 0.01, 0.0),
            2 => (Some(Convex::sphere(0.05)), DVec3::ZERO, 0.05, 0.0),
            _ => (None, DVec3::splat(10.0), 0.0, 10.0),
        };
        let (away, pace) = (noise(&mut random) * 3.0, 10f64.powf(random.random_range(-1.5..0.0)));
        let (turn, spin) = (DQuat::from_scaled_axis(noise(&mut random) * 3.0), noise(&mut random) * pace);
        let shift = noise(&mut random) * 0.2 * pace;
        let placed = |time: f64| (DQuat::from_scaled_axis(spin * time) * turn, away + shift * time);
        let gap = |case: &Case, positions: &[DVec3], time: f64| {
            let (turn, at) = placed(time);
            let frame = DAffine3::from_rotation_translation(turn, at) * DAffine3::from_translation(DVec3::Z * -sunk);
            distance_from_box(case, positions, frame, half) - radius
        };
        let mut starts = std::iter::repeat_with(|| {
            let (mut case, centre) = (Case::new(THICKNESS), noise(&mut random) * 0.15);
            let [a, b, c, d, e] = [(); 5].map(|()| {
                let from = away + centre + noise(&mut random) * 0.08;
                case.vertex(from, from + noise(&mut random) * 0.05 * pace - centre * 2.0 * pace, 1.0)
            });
            (case.mesh.triangles, case.mesh.edges) = (vec![[a, b, c]], vec![[d, e]]);
            let first = gap(&case, &between(&case.mesh.vertices, &case.wanted, 0.0), 0.0);
            (0.0003..0.05 * pace + 0.002).contains(&first).then_some((case, first))
        });
        let (case, first) = starts.find_map(|start| start).unwrap();
        let [from, to] = [0.0, 1.0].map(|time| pose(placed(time).0, placed(time).1));
        let body = Body::new(0.0, 0.3 * (seed % 3) as f32);
        let collider =
            shape.map_or_else(|| Collider::half_space(&from, &to, body), |it| Collider::shape(it, &from, &to, body));
        let mut world = World::new(case.clone(), 0.3);
        world.settings.method = METHODS[(seed / 4 % 4) as usize];
        let report = world.try_step(&[collider.unwrap()]).unwrap();

        let kept = f64::from(THICKNESS) / 2.0;
        for time in (0..=48).map(|sample| f64::from(sample) / 48.0) {
            let positions = between(&case.mesh.vertices, world.positions(), time);
            let allowed = kept.min(if time == 1.0 { first } else { first * 7.0 / 8.0 } - 1e-4);
            let got = gap(&case, &positions, time * f64::from(report.progress));
            assert!(got > allowed, "{seed} at {time}: {got} for {allowed}, {report:?}");
        }
        struck += u32::from(report.stage > Stage::None);
        resolved += u32::from(report.outcome == Outcome::Resolved);
    }
    assert!(struck > 100 && resolved > 145, "{struck} struck, {resolved} resolved");
}

#[test]
fn a_paddle_that_is_clear_at_both_ends_of_its_swing_still_strikes() {
    let mut case = Case::new(THICKNESS);
    case.cable(2, |index| (DVec3::new(0.45, 0.0, index * 0.1 - 0.05), DVec3::new(0.45, 0.0, index * 0.1 - 0.05)));
    // The chord of its tip passes 0.1 m short of the cable.
    let [from, to] = [-0.8, 0.8].map(|angle| pose(DQuat::from_rotation_z(angle), DVec3::ZERO));
    let paddle = Collider::shape(Convex::cuboid(Vec3::new(1.0, 0.002, 0.3)), &from, &to, BARE).unwrap();
    let mut world = World::new(case, 0.0);
    let report = world.try_step(&[paddle]).unwrap();
    assert!(report.outcome == Outcome::Resolved && world.positions()[0].y > 0.1, "{report:?} {:?}", world.positions());
}

#[test]
fn a_sheet_lands_on_a_spike_between_its_vertices() {
    let spike = Collider::shape(Convex::capsule(0.001, 0.2), &Pose::IDENTITY, &Pose::IDENTITY, BARE).unwrap();
    for method in METHODS {
        let mut case = Case::new(THICKNESS);
        case.sheet(2, 1.0, |point| (point + DVec3::new(0.1, 0.0, 0.2), point + DVec3::new(0.1, 0.0, 0.05)));
        let mut world = World::new(case.clone(), 0.0);
        world.settings.method = method;
        assert_eq!(world.try_step(&[spike]).unwrap().outcome, Outcome::Resolved);
        let ended = between(world.positions(), world.positions(), 0.0);
        assert!(distance_from_box(&case, &ended, DAffine3::IDENTITY, DVec3::Z * 0.1) > 0.003, "{method:?}");
    }
}

#[test]
fn a_start_inside_a_collider_is_refused_unless_they_are_masked() {
    let mut case = Case::new(THICKNESS);
    case.cable(2, |index| (DVec3::X * (index - 0.5), DVec3::X * (index - 0.5) + DVec3::Z));
    let block =
        |body| Collider::shape(Convex::cuboid(Vec3::splat(0.1)), &Pose::IDENTITY, &Pose::IDENTITY, body).unwrap();
    let (mut world, mut ghost) = (World::new(case, 0.0), BARE);
    ghost.mask = 0;
    assert_eq!(
        world.try_step(&[block(ghost), block(BARE)]),
        Err(ResolveError::StartsInside { vertex: 0, collider: 1 })
    );
    assert!(matches!(world.try_step(&[floor(0.0)]), Err(ResolveError::StartsInside { .. })));
    assert_eq!(world.try_step(&[block(ghost)]).unwrap().stage, Stage::None);
}

#[test]
fn a_bad_collider_is_refused() {
    let (ball, still) = (Convex::sphere(0.1), Pose::IDENTITY);
    let stretched = Pose { rotation: Rotation { x: Vec3::X * 1.01, ..Rotation::IDENTITY }, ..still };
    let half_turn = Pose { rotation: Rotation { x: -Vec3::X, y: -Vec3::Y, z: Vec3::Z }, ..still };
    for (shape, to) in [
        (Convex::sphere(-0.1), still),
        (Convex::cuboid(Vec3::splat(f32::NAN)), still),
        (ball, Pose::at(Vec3::X * f32::NAN)),
        (ball, stretched),
        (ball, half_turn),
    ] {
        assert_eq!(Collider::shape(shape, &still, &to, BARE).unwrap_err(), ResolveError::BadCollider);
    }
    assert_eq!(Collider::half_space(&still, &still, Body::new(0.0, -1.0)).unwrap_err(), ResolveError::BadFriction);
}
