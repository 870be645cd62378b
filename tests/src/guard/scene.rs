//! The oracle's copy of a world that can change: which pieces are checked, at what margin, and their gaps.

use std::cell::OnceCell;

use glam::{DAffine3, DVec3};
use standoff_host::bake::blueprint::{Blueprint, Piece};

use super::oracle::{affine, frames};
use super::solid::{Solid, gap_under};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Link,
    Obstacle,
    Held,
    Removed,
}

#[derive(Clone)]
pub struct Part {
    pub role: Role,
    pub body: usize,
    /// In its body's frame.
    pub pose: DAffine3,
    pub margin: f64,
}

/// Two convex pieces that are checked against each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PiecePair {
    /// Numbered as in the blueprint, and then in the order of adding. The lower comes first.
    pub parts: [usize; 2],
    /// Numbered through all the parts. A change of the world keeps the numbers.
    pub pieces: [usize; 2],
    pub margin: f64,
}

#[derive(Clone)]
pub struct Scene {
    /// As it was baked.
    pub robot: Blueprint,
    parts: Vec<Part>,
    /// Each with its part, and in that part's frame.
    pieces: Vec<(usize, Solid)>,
    pairs: Vec<PiecePair>,
}

impl Scene {
    pub fn new(robot: &Blueprint) -> Self {
        let mut scene = Self { robot: robot.clone(), parts: vec![], pieces: vec![], pairs: vec![] };
        for part in &robot.parts {
            let role = if part.is_obstacle { Role::Obstacle } else { Role::Link };
            scene.push(
                Part { role, body: part.body, pose: affine(&part.pose), margin: part.margin.into() },
                &part.pieces,
            );
        }
        scene.pair_up();
        scene
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn pairs(&self) -> &[PiecePair] {
        &self.pairs
    }

    /// Adds an obstacle with the scene's margin, and gives its number.
    pub fn add(&mut self, piece: &Piece, pose: DAffine3) -> usize {
        let part = Part { role: Role::Obstacle, body: 0, pose, margin: self.robot.margin.into() };
        self.push(part, std::slice::from_ref(piece));
        self.pair_up();
        self.parts.len() - 1
    }

    pub fn replace(&mut self, index: usize, part: Part) {
        let old = std::mem::replace(&mut self.parts[index], part.clone());
        if (old.role, old.body, old.margin) != (part.role, part.body, part.margin) {
            self.pair_up();
        }
    }

    pub fn at(&self, pose: &[f32]) -> Posed<'_> {
        let bodies = frames(&self.robot, pose);
        let frames: Vec<_> = self.parts.iter().map(|part| bodies[part.body] * part.pose).collect();
        let centres = self.pieces.iter().map(|(part, solid)| frames[*part].transform_point3(solid.centre)).collect();
        Posed { scene: self, bodies, frames, centres, solids: vec![OnceCell::new(); self.pieces.len()] }
    }

    fn push(&mut self, part: Part, pieces: &[Piece]) {
        self.pieces.extend(pieces.iter().map(|piece| (self.parts.len(), Solid::new(piece, DAffine3::IDENTITY))));
        self.parts.push(part);
    }

    fn pair_up(&mut self) {
        let all = (0..self.pieces.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        let pairs = all.filter_map(|pieces| {
            let parts = pieces.map(|piece| self.pieces[piece].0);
            Some(PiecePair { parts, pieces, margin: self.margin_between(parts)? })
        });
        self.pairs = pairs.collect();
    }

    fn margin_between(&self, parts: [usize; 2]) -> Option<f64> {
        let [a, b] = parts.map(|part| &self.parts[part]);
        if a.body == b.body || a.role == Role::Removed || b.role == Role::Removed {
            return None;
        }
        if let Some(rule) = self.robot.rules.iter().find(|rule| parts.iter().all(|part| rule.parts.contains(part))) {
            return rule.margin.map(f64::from);
        }
        let parent = |body: &usize| body.checked_sub(1).map(|index| self.robot.bodies[index].parent);
        let is_exempt = |part: &Part, link: &Part| match (part.role, link.role) {
            (Role::Link, Role::Link) => parent(&link.body) == Some(part.body),
            (Role::Held, Role::Link) => std::iter::successors(Some(link.body), parent).any(|body| body == part.body),
            _ => false,
        };
        (!is_exempt(a, b) && !is_exempt(b, a)).then(|| a.margin.max(b.margin))
    }
}

/// A scene at one pose.
pub struct Posed<'a> {
    scene: &'a Scene,
    bodies: Vec<DAffine3>,
    /// Of the parts.
    frames: Vec<DAffine3>,
    centres: Vec<DVec3>,
    solids: Vec<OnceCell<Solid>>,
}

impl Posed<'_> {
    pub fn gap(&self, pair: &PiecePair) -> f64 {
        self.gap_under(pair, f64::INFINITY).unwrap_or(f64::INFINITY)
    }

    /// The signed gap, if it is under `limit`.
    pub fn gap_under(&self, pair: &PiecePair, limit: f64) -> Option<f64> {
        let [a, b] = pair.pieces;
        let reach = (self.scene.pieces[a].1.reach + self.scene.pieces[b].1.reach + limit).max(0.0);
        if self.centres[a].distance_squared(self.centres[b]) > reach * reach {
            return None;
        }
        Some(gap_under(self.solid(a), self.solid(b), limit)).filter(|&gap| gap < limit)
    }

    /// The pairs whose gap is under their margin plus `beyond`, with that gap.
    pub fn near(&self, beyond: f64) -> Vec<(PiecePair, f64)> {
        self.scene.pairs.iter().filter_map(|pair| Some((*pair, self.gap_under(pair, pair.margin + beyond)?))).collect()
    }

    /// The least gap, or `within` if none is nearer.
    pub fn least_gap(&self, within: f64) -> f64 {
        self.scene.pairs.iter().fold(within, |least, pair| self.gap_under(pair, least).unwrap_or(least))
    }

    /// To first order, the most that a gap changes if each joint moves by up to its `travel`.
    pub fn motion_bound(&self, pair: &PiecePair, travel: &[f32]) -> f64 {
        let Scene { robot, parts, pieces, .. } = self.scene;
        let (mut ends, mut bound) = (pair.parts.map(|part| parts[part].body), 0.0);
        while ends[0] != ends[1] {
            let side = usize::from(ends[1] > ends[0]);
            let (body, piece) = (&robot.bodies[ends[side] - 1], pair.pieces[side]);
            let lever = match body.slides {
                true => 1.0,
                false => self.centres[piece].distance(self.bodies[ends[side]].translation) + pieces[piece].1.reach,
            };
            bound += lever * f64::from((body.gain * travel[body.joint]).abs());
            ends[side] = body.parent;
        }
        bound
    }

    /// The pieces that move with the robot.
    pub fn moving_solids(&self) -> Vec<&Solid> {
        let moves = |part: &Part| part.body != 0 && part.role != Role::Removed;
        let pieces = self.scene.pieces.iter().enumerate().filter(|(_, (part, _))| moves(&self.scene.parts[*part]));
        pieces.map(|(index, _)| self.solid(index)).collect()
    }

    fn solid(&self, piece: usize) -> &Solid {
        let (part, solid) = &self.scene.pieces[piece];
        self.solids[piece].get_or_init(|| solid.moved(self.frames[*part]))
    }
}
