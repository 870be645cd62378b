//! The plain queries at the very edge of "clear", in crowded worlds that change between them.

use glam::{DAffine3, DVec3};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Guard, Segment, Verdict};
use standoff::math::{Pose, Vec3};
use standoff::model::PartId;
use standoff_host::bake::blueprint::{Blueprint, PairRule, Room};
use standoff_tests::guard::case::between;
use standoff_tests::guard::oracle::{affine, frames, wide};
use standoff_tests::guard::robots::{
    Build, MARGIN, at, ball, block, gantry, guard, random_piece, random_pose, random_position, random_robot,
    random_vector,
};
use standoff_tests::guard::scene::{Part, Role, Scene};
use standoff_tests::guard::seeds;

const CELL: f64 = 1.0 / 64.0;

/// A guard, and the oracle's copy of its world.
struct World {
    guard: Guard<'static>,
    scene: Scene,
    random: SmallRng,
    /// Metres of slack under which "too close" is no false alarm.
    band: f64,
}

/// Over 32 leaves, on three limbs and the base.
fn centipede(random: &mut SmallRng) -> Blueprint {
    let mut robot = Blueprint::empty(MARGIN);
    for body in 0..36 {
        let pieces = (0..if body == 35 { 9 } else { 1 }).map(|_| random_piece(random, 0.02, 0.04)).collect();
        let origin = Pose { translation: Vec3::new(0.12, 0.0, 0.1), ..random_pose(random, 1.0) };
        robot.limb(if body % 12 == 0 { 0 } else { body }, origin, false, 3.0, pieces);
    }
    robot.parts[0].body = 0;
    robot
}

impl World {
    fn random(seed: u64) -> Self {
        let mut random = SmallRng::seed_from_u64(seed);
        let is_large = seed.is_multiple_of(5);
        let mut robot = if is_large { centipede(&mut random) } else { random_robot(&mut random) };
        robot.rules.push(PairRule { parts: [0, 2], margin: random.random_bool(0.5).then_some(0.012) });
        for index in 0..40 {
            robot.obstacle(&format!("small{index}"), random_piece(&mut random, 0.9, 0.08));
            if index % 8 == 7 {
                let more = [(); 2].map(|()| random_piece(&mut random, 0.04, 0.05));
                robot.parts.last_mut().unwrap().pieces.extend(more);
            }
        }
        robot.room = Room { obstacles: 0, held: 2, held_pieces: 4, point_boxes: 64, contacts: 0 };
        let guard = guard(&robot, &vec![0.0; robot.joints.len()]);
        let mut world = Self { guard, scene: Scene::new(&robot), random, band: if is_large { 5e-4 } else { 3e-4 } };
        if seed % 2 == 1 {
            world.add_points();
        }
        if seed % 3 == 1 {
            world.add_walls();
        }
        world
    }

    fn add_points(&mut self) {
        let mut centre = || ((random_vector(&mut self.random, 0.7) / CELL).floor() + 0.5) * CELL;
        let points: Vec<_> = (0..30).map(|_| Vec3::from(centre().as_vec3().to_array())).collect();
        assert_eq!(self.guard.set_points(&points, CELL as f32, &mut []), Ok(1));
        for &point in &points {
            self.scene.add(&block(Pose::IDENTITY, [CELL as f32; 3]), DAffine3::from_translation(wide(point)));
        }
    }

    fn add_walls(&mut self) {
        self.guard.keep_in(Some((Pose::IDENTITY, Vec3::splat(1.1)))).unwrap();
        for out in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            self.scene.add(&block(Pose::IDENTITY, [10.0; 3]), DAffine3::from_translation(out * 5.55));
        }
    }

    /// Moves, removes, picks up or widens the margin of one of the last obstacles.
    fn change(&mut self) {
        let (robot, random) = (&self.scene.robot, &mut self.random);
        let index = robot.parts.len() - 1 - 4 * random.random_range(0..5);
        let (id, mut part) = (PartId(index as u16), self.scene.parts()[index].clone());
        if part.role != Role::Obstacle {
            return;
        }
        match random.random_range(0..5) {
            0 => {
                let pose = random_pose(random, 0.5);
                self.guard.move_obstacle(id, &pose).unwrap();
                part.pose = affine(&pose);
            }
            1 => {
                self.guard.remove_obstacle(id).unwrap();
                part.role = Role::Removed;
            }
            2 => {
                self.guard.set_margin(id, 0.04).unwrap();
                part.margin = 0.04;
            }
            _ => {
                let body = random.random_range(2..=robot.bodies.len());
                if self.guard.pick_up(id, PartId(body as u16 - 1)).is_ok() {
                    let pose = frames(robot, self.guard.position())[body].inverse() * part.pose;
                    part = Part { role: Role::Held, body, pose, ..part };
                }
            }
        }
        self.scene.replace(index, part);
    }

    /// A clear pose, past the joints' limits now and then.
    fn clear_pose(&mut self) -> Option<Vec<f32>> {
        let mut poses = (0..300).map(|_| random_position(&mut self.random, &self.scene.robot, 1.4));
        poses.find(|pose| self.guard.check_pose(pose) == Ok(Verdict::Clear))
    }

    fn pose_toward_any(&mut self, from: &[f32], share: f32) -> Vec<f32> {
        between(from, &random_position(&mut self.random, &self.scene.robot, 1.4), share)
    }

    /// The least that a gap has over its margin, up to a centimetre.
    fn slack(&self, pose: &[f32]) -> f64 {
        self.scene.at(pose).near(0.01).iter().fold(0.01, |least, (pair, gap)| least.min(gap - pair.margin))
    }

    fn assert_is_close(&self, pose: &[f32], named: [PartId; 2], seed: u64) {
        // The oracle numbers each wall and each point by itself.
        let baked = self.scene.robot.parts.len();
        let mut named = named.map(|part| usize::from(part.0).min(baked));
        named.sort_unstable();
        let near = self.scene.at(pose).near(self.band);
        assert!(near.iter().any(|(pair, _)| pair.parts.map(|it| it.min(baked)) == named), "seed {seed}: {named:?}");
    }

    /// Samples a line, and then closes in on its narrowest place.
    fn least_slack(&self, from: &[f32], to: &[f32], end: f32) -> f64 {
        let (mut centre, mut reach, mut least) = (0.5 * end, 0.5 * end, f64::INFINITY);
        for samples in [12, 2, 2, 2, 2, 2] {
            reach /= samples as f32;
            let around = centre;
            for share in (-samples..=samples).map(|step| (around + reach * step as f32).clamp(0.0, end)) {
                let slack = self.slack(&between(from, to, share));
                if slack < least {
                    (centre, least) = (share, slack);
                }
            }
        }
        least
    }
}

/// The two poses on a line between which `is_clear` turns false.
fn edge(clear: &[f32], blocked: &[f32], mut is_clear: impl FnMut(&[f32]) -> bool) -> [Vec<f32>; 2] {
    let mut shares = [0.0, 1.0];
    for _ in 0..22 {
        let middle = 0.5 * (shares[0] + shares[1]);
        shares[usize::from(!is_clear(&between(clear, blocked, middle)))] = middle;
    }
    shares.map(|share| between(clear, blocked, share))
}

#[test]
fn the_last_clear_pose_keeps_its_margin_and_the_next_is_close() {
    let mut edges = 0;
    for seed in seeds(30) {
        let mut world = World::random(seed);
        for _ in 0..8 {
            world.change();
            let Some(clear) = world.clear_pose() else { break };
            for _ in 0..6 {
                let other = world.pose_toward_any(&clear, 1.0);
                let [last, next] = edge(&clear, &other, |pose| world.guard.check_pose(pose) == Ok(Verdict::Clear));
                assert!(world.slack(&last) >= 0.0, "seed {seed}: {last:?}");
                if let Verdict::TooClose(a, b) = world.guard.check_pose(&next).unwrap() {
                    world.assert_is_close(&next, [a, b], seed);
                    edges += 1;
                }
            }
        }
    }
    assert!(edges > 400, "{edges}");
}

#[test]
fn a_segment_that_barely_passes_keeps_its_margin_and_one_that_does_not_stops_at_it() {
    let mut grazes = 0;
    for seed in seeds(60) {
        let mut world = World::random(seed);
        for round in 0..6 {
            world.change();
            let Some(from) = world.clear_pose() else { break };
            let length = [0.1, 0.4, 1.0][round % 3];
            let ends: Vec<_> = (0..30).map(|_| world.pose_toward_any(&from, length)).collect();
            let mut is_clear = |to: &[f32]| world.guard.check_segment(&from, to) == Ok(Segment::Clear);
            let (clear, blocked): (Vec<_>, Vec<_>) = ends.iter().partition(|to| is_clear(to));
            let (Some(clear), Some(blocked)) = (clear.first(), blocked.first()) else { continue };
            let [last, next] = edge(clear, blocked, is_clear);
            assert!(world.least_slack(&from, &last, 1.0) >= 0.0, "seed {seed}: {from:?} to {last:?}");
            for to in [&next, *blocked] {
                let found = world.guard.check_segment(&from, to).unwrap();
                let Segment::Blocked { fraction, parts } = found else { panic!("seed {seed}: {found:?}") };
                world.assert_is_close(&between(&from, to, fraction), parts, seed);
                assert!(world.least_slack(&from, to, fraction) >= 0.0, "seed {seed}: {from:?} to {to:?}");
                grazes += usize::from(*to == next && fraction < 0.95);
            }
        }
    }
    assert!(grazes > 20, "{grazes}");
}

/// Here the bound on acceleration is tight. With a gain of -2, the tip also stands still at the segment's middle.
#[test]
fn a_tip_that_curves_into_a_wall_is_blocked() {
    for gain in [1.0f32, -2.0] {
        let (turn, mut robot) = (0.15f32, Blueprint::empty(MARGIN));
        let upper = robot.limb(0, at(0.0, 0.0, 0.0), false, 3.0, vec![]);
        robot.limb(upper, at(0.5, 0.0, 0.0), false, 3.0, vec![ball(at(0.5, 0.0, 0.0), 0.01)]);
        let face = 0.5 * (turn.cos() + (turn + gain * turn).cos()) - 0.01 - MARGIN + 1e-4;
        robot.obstacle("wall", block(at(face - 0.05, 0.0, 0.0), [0.1, 2.0, 2.0]));
        let found = guard(&robot, &[0.0; 2]).check_segment(&[-turn, -gain * turn], &[turn, gain * turn]);
        assert!(matches!(found, Ok(Segment::Blocked { fraction: 0.0, .. })), "{gain}: {found:?}");
    }
}

#[test]
fn a_bar_that_spins_on_the_spot_meets_another_limb() {
    let mut robot = Blueprint::empty(MARGIN);
    robot.limb(0, at(0.0, 0.0, 0.0), false, 3.0, vec![block(at(0.0, 0.0, 0.0), [1.0, 0.01, 0.01])]);
    robot.limb(0, at(0.45, 0.0, 0.0), false, 3.0, vec![ball(at(0.0, 0.0, 0.0), 0.01)]);
    let found = guard(&robot, &[1.0, 0.0]).check_segment(&[0.5, 0.0], &[0.0, 0.0]).unwrap();
    let Segment::Blocked { fraction, .. } = found else { panic!("{found:?}") };
    let gap = 0.45 * (0.5 - 0.5 * fraction).sin() - 0.015;
    assert!((MARGIN..MARGIN + 1e-4).contains(&gap), "{gap}");
}

/// The ball is its own bound, and the boxes touch those of their nodes.
#[test]
fn the_hierarchy_keeps_the_margin_of_every_obstacle() {
    let (mut robot, place) = (gantry(MARGIN, 0.01), |index: u8| 0.01 * f32::from(index) - 0.5);
    (0..100).for_each(|it| robot.obstacle(&format!("tile{it}"), block(at(place(it), 0.0, -0.002), [0.004; 3])));
    let mut guard = guard(&robot, &[0.0, 0.1]);
    for index in 0..100 {
        let tile = guard.model().part(&format!("tile{index}")).unwrap();
        assert_eq!(guard.check_pose(&[place(index), 0.0151]), Ok(Verdict::Clear));
        assert_eq!(guard.check_pose(&[place(index), 0.0149]), Ok(Verdict::TooClose(PartId(1), tile)));
    }
}
