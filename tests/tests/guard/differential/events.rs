//! Changes of the world, drawn at random and made to both the guard and the oracle.

use glam::DAffine3;
use rand::{Rng, rngs::SmallRng, seq::IndexedRandom};
use standoff::guard::{Guard, Step};
use standoff::math::{Pose, Vec3};
use standoff::model::{Model, PartId};
use standoff::shape::Convex;
use standoff_host::bake::blueprint::Piece;
use standoff_host::bake::rounded;
use standoff_tests::guard::case::{Case, beside};
use standoff_tests::guard::oracle::{affine, frames};
use standoff_tests::guard::robots::{ball, block, random_pose};
use standoff_tests::guard::scene::{Part, Role, Scene};

use super::setup::{Setup, one_of};
use super::tally::Seen;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Ball(f32),
    Block([f32; 3]),
}

impl Shape {
    fn random(random: &mut SmallRng) -> Self {
        let sizes = [(); 3].map(|()| random.random_range(0.005..0.12));
        if random.random() { Self::Ball(0.5 * sizes[0]) } else { Self::Block(sizes) }
    }

    fn piece(self, pose: Pose) -> Piece {
        match self {
            Self::Ball(radius) => ball(pose, radius),
            Self::Block(sizes) => block(pose, sizes),
        }
    }

    fn convex(self) -> Convex<'static> {
        match self {
            Self::Ball(radius) => Convex::sphere(radius),
            Self::Block(sizes) => Convex::cuboid(Vec3::from(sizes)),
        }
    }
}

/// Parts have the oracle's numbers.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Add(Shape, Pose),
    Move(usize, Pose),
    Remove(usize),
    PickUp { object: usize, link: usize },
    PutDown(usize),
    SetMargin(usize, f32),
}

/// An obstacle that stands near the arm, or else any.
pub fn some_obstacle(random: &mut SmallRng, scene: &Scene, pose: &[f32]) -> Option<usize> {
    let stands = |part: &usize| scene.parts()[*part].role == Role::Obstacle;
    let near: Vec<_> = scene.at(pose).near(0.005).iter().flat_map(|(pair, _)| pair.parts).filter(stands).collect();
    let all: Vec<_> = (0..scene.parts().len()).filter(stands).collect();
    near.choose(random).or(all.choose(random)).copied()
}

impl Event {
    /// One that the guard has no reason to refuse.
    pub fn random(random: &mut SmallRng, scene: &Scene, pose: &[f32]) -> Option<Self> {
        let (parts, robot) = (scene.parts(), &scene.robot);
        let (obstacle, link) = (some_obstacle(random, scene, pose)?, random.random_range(0..robot.bodies.len()));
        let held = parts.iter().position(|part| part.role == Role::Held);
        let added = parts[robot.parts.len()..].iter().filter(|part| part.role != Role::Removed).count();
        let (turn, gap) = (random_pose(random, 1e-3), random.random_range(-0.006..0.02));
        let place =
            |random: &mut SmallRng, piece| rounded(beside(random, &scene.at(pose), &piece, gap) * affine(&turn));
        Some(match random.random_range(0..7) {
            0 | 1 if added < robot.room.obstacles => {
                let shape = Shape::random(random);
                Self::Add(shape, place(random, shape.piece(turn)))
            }
            2 | 3 => {
                let piece = robot.parts.get(obstacle)?.pieces[0].clone();
                Self::Move(obstacle, place(random, Piece { pose: turn, ..piece }))
            }
            4 => held.map_or(Self::PickUp { object: obstacle, link }, Self::PutDown),
            5 => Self::SetMargin(one_of(random, &[obstacle, link]), random.random_range(0.0..0.015)),
            _ => Self::Remove(held.filter(|_| random.random_bool(0.3)).unwrap_or(obstacle)),
        })
    }

    pub fn kind(self) -> Seen {
        match self {
            Self::Add(..) => Seen::Added,
            Self::Move(..) => Seen::Moved,
            Self::Remove(_) => Seen::Removed,
            Self::PickUp { .. } => Seen::PickedUp,
            Self::PutDown(_) => Seen::PutDown,
            Self::SetMargin(..) => Seen::MarginSet,
        }
    }

    /// Changes the oracle's world, with the arm at `pose`. Gives the part that changed.
    pub fn change_scene(self, scene: &mut Scene, pose: &[f32]) -> usize {
        let (bodies, parts) = (frames(&scene.robot, pose), scene.parts());
        let carried = |index: usize, role, body: usize| {
            let placed: DAffine3 = bodies[parts[index].body] * parts[index].pose;
            (index, Part { role, body, pose: bodies[body].inverse() * placed, ..parts[index] })
        };
        let (index, part) = match self {
            Self::Add(shape, pose) => return scene.add(&shape.piece(Pose::IDENTITY), affine(&pose)),
            Self::Move(index, pose) => (index, Part { pose: affine(&pose), ..parts[index] }),
            Self::Remove(index) => (index, Part { role: Role::Removed, ..parts[index] }),
            Self::PickUp { object, link } => carried(object, Role::Held, parts[link].body),
            Self::PutDown(index) => carried(index, Role::Obstacle, 0),
            Self::SetMargin(index, margin) => (index, Part { margin: margin.into(), ..parts[index] }),
        };
        scene.replace(index, part);
        index
    }
}

/// A guard, with its number for each of the oracle's parts.
pub struct Subject<'a> {
    pub guard: Guard<'a>,
    ids: Vec<PartId>,
}

impl<'a> Subject<'a> {
    pub fn new(case: &'a Case, setup: &Setup, memory: &'a mut Vec<u32>) -> Self {
        let model = Model::from_bytes(&case.bytes).unwrap();
        memory.resize(Guard::words(&model), u32::MAX);
        let mut guard = Guard::new(model, memory, &case.start).unwrap();
        if let Some(units) = setup.budget {
            guard.set_budget(units);
        }
        Self { guard, ids: (0..case.scene.parts().len()).map(|part| PartId(part as u16)).collect() }
    }

    pub fn tick(&mut self, command: Option<&[f32]>, reading: Option<&[f32]>, period: f32) -> Step<'_> {
        match (command, reading) {
            (Some(command), Some(reading)) => self.guard.step_measured(command, reading, period),
            (Some(command), None) => self.guard.step(command, period),
            (None, _) => self.guard.stop(period),
        }
    }

    pub fn change(&mut self, event: Event) {
        let Self { guard, ids } = self;
        let done = match event {
            Event::Add(shape, pose) => guard.add_obstacle(shape.convex(), &pose).map(|id| ids.push(id)),
            Event::Move(part, pose) => guard.move_obstacle(ids[part], &pose),
            Event::Remove(part) => guard.remove_obstacle(ids[part]),
            Event::PickUp { object, link } => guard.pick_up(ids[object], ids[link]),
            Event::PutDown(part) => guard.put_down(ids[part]),
            Event::SetMargin(part, margin) => guard.set_margin(ids[part], margin),
        };
        assert_eq!(done, Ok(()), "{event:?}");
    }
}

/// A change, or a tick with its command and its reading.
pub enum Call {
    Change(Event),
    Tick(Option<Vec<f32>>, Option<Vec<f32>>),
}
