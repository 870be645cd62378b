//! Seeded robots with a start, in types that name nothing of the core: its own unit tests see another copy of it.

use glam::{DAffine3, DVec3};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff_host::bake::blueprint::{Joint, Piece, Rest};
use standoff_host::bake::{encode, rounded};

use super::oracle::affine;
use super::robots::{Build, MARGIN, random_piece, random_position, random_start, random_vector};
use super::scene::{PiecePair, Posed, Scene};
use super::solid::{Solid, gap_under};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// Every pair is at least 1 mm outside its margin.
    #[default]
    Clear,
    InsideMargin,
    Overlapping,
    /// One joint is outside its limits.
    PastLimit,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub start: Start,
    /// Small obstacles near the start; some are inside the margin if the start is.
    pub crowd: usize,
    /// Whether there is a rest pose inside the margin, as a rule one whose zone holds the start.
    pub has_rest: bool,
    pub has_acceleration_limits: bool,
    /// Only with acceleration limits.
    pub has_jerk_limits: bool,
    /// Seconds.
    pub lag: f32,
    /// Radians. A sliding joint has a tenth as many metres.
    pub resolution: f32,
    /// Likewise, the error at rest of a servo model that does not sag. Zero for none.
    pub servo_error: f32,
}

pub struct Case {
    /// The baked model.
    pub bytes: Vec<u8>,
    pub start: Vec<f32>,
    /// With their limits.
    pub joints: Vec<Joint>,
    pub rests: Vec<Rest>,
    pub scene: Scene,
}

impl Case {
    pub fn random(seed: u64, options: Options) -> Self {
        let (random, margin) = (&mut SmallRng::seed_from_u64(seed), f64::from(MARGIN));
        let (mut robot, start, rest) = loop {
            let (robot, clear) = random_start(random);
            let (scene, far) = (Scene::new(&robot), random_position(random, &robot, 1.0));
            let start = match options.start {
                Start::InsideMargin => approach(&scene, &clear, &far, random.random_range(0.0..margin)),
                Start::Overlapping => approach(&scene, &clear, &far, random.random_range(-0.015..0.0)),
                _ if options.has_rest => approach(&scene, &clear, &far, margin + random.random_range(0.002..0.01)),
                _ => Some(clear.clone()),
            };
            let rest = match options.has_rest {
                true => approach(&scene, &clear, &far, random.random_range(-0.003..0.004)).map(Some),
                false => Some(None),
            };
            if let (Some(start), Some(rest)) = (start, rest) {
                break (robot, start, rest);
            }
        };
        if let Some(pose) = rest {
            let mut pairs: Vec<_> = Scene::new(&robot).at(&pose).near(0.0).iter().map(|(pair, _)| pair.parts).collect();
            pairs.sort_unstable();
            pairs.dedup();
            let within = robot.joints.iter().map(|joint| joint.upper * random.random_range(0.02..0.08)).collect();
            robot.rests.push(Rest { name: "parked".into(), pose, within, pairs });
        }
        let scene = Scene::new(&robot);
        let (posed, is_inside) = (scene.at(&start), matches!(options.start, Start::InsideMargin | Start::Overlapping));
        for index in 0..options.crowd {
            let (piece, least) = (random_piece(random, 1e-3, 0.03), if is_inside { 0.001 } else { margin + 0.001 });
            let gap = random.random_range(least..margin + 0.01);
            let pose = rounded(beside(random, &posed, &piece, gap) * affine(&piece.pose));
            robot.obstacle(&format!("crowd{index}"), Piece { pose, ..piece });
        }
        (robot.lag, robot.room.obstacles) = (options.lag, 4);
        for joint in &mut robot.joints {
            joint.resolution = options.resolution * joint.upper / 3.0;
            if options.has_acceleration_limits {
                joint.acceleration = joint.velocity * random.random_range(4.0..20.0);
                if options.has_jerk_limits {
                    joint.jerk = joint.acceleration * random.random_range(30.0..500.0);
                }
            }
        }
        if options.servo_error > 0.0 {
            robot = robot.with_servos([0.005, 40.0, 0.5], [options.servo_error, 0.01, 0.0]);
        }
        if options.start == Start::PastLimit {
            // The limit moves rather than the joint, so that the gaps stay as they were drawn.
            let index = random.random_range(0..start.len());
            let joint = &mut robot.joints[index];
            let excess = joint.velocity * random.random_range(0.001..0.05);
            match start[index] > 0.0 {
                true => joint.upper = start[index] - excess,
                false => joint.lower = start[index] + excess,
            }
            for rest in &mut robot.rests {
                rest.pose[index] = rest.pose[index].clamp(joint.lower, joint.upper);
            }
        }
        let (bytes, scene) = (encode(&robot).unwrap(), Scene::new(&robot));
        Self { bytes, start, joints: robot.joints, rests: robot.rests, scene }
    }

    /// Every two checked pieces with their signed gap, always in the same order.
    pub fn gaps(&self, pose: &[f32]) -> Vec<(PiecePair, f64)> {
        self.near(pose, f64::INFINITY)
    }

    /// Those whose gap is under their margin plus `beyond`. Much quicker.
    pub fn near(&self, pose: &[f32], beyond: f64) -> Vec<(PiecePair, f64)> {
        self.scene.at(pose).near(beyond)
    }
}

/// The pose that is this share of the way from one to the other.
pub fn between(from: &[f32], to: &[f32], share: f32) -> Vec<f32> {
    from.iter().zip(to).map(|(a, b)| a + (b - a) * share).collect()
}

/// A pose on the straight way whose least gap is `gap`, if the way goes that deep.
fn approach(scene: &Scene, clear: &[f32], far: &[f32], gap: f64) -> Option<Vec<f32>> {
    let is_deeper = |share: f32| scene.at(&between(clear, far, share)).least_gap(gap) < gap;
    let deep = (1..=20).map(|step| step as f32 / 20.0).find(|&share| is_deeper(share))?;
    let mut range = [deep - 0.05, deep];
    for _ in 0..16 {
        let middle = 0.5 * (range[0] + range[1]);
        range[usize::from(is_deeper(middle))] = middle;
    }
    Some(between(clear, far, range[0]))
}

/// A translation that leaves a piece about `gap` from the moving pieces, and no nearer.
pub fn beside(random: &mut SmallRng, posed: &Posed, piece: &Piece, gap: f64) -> DAffine3 {
    let (solid, moving) = (Solid::new(piece, DAffine3::IDENTITY), posed.moving_solids());
    let target = moving[random.random_range(0..moving.len())].centre - solid.centre;
    let (outward, mut distance) = (random_vector(random, 1.0).normalize_or(DVec3::X), 2.0);
    for _ in 0..25 {
        let placed = solid.moved(DAffine3::from_translation(target + outward * distance));
        let least = moving.iter().fold(distance + gap, |least: f64, link| least.min(gap_under(&placed, link, least)));
        distance -= least - gap;
        if least - gap < 1e-6 {
            break;
        }
    }
    DAffine3::from_translation(target + outward * distance)
}
