//! How a log's events have changed the baked scene so far.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3};
use serde_json::{Value, json};

use super::stored::Geometry;
use super::{matrix, outline, short};
use crate::cover::geometry::exact_pose;
use crate::log::event::Event;

/// Of a larger cloud, evenly spaced points are shown.
const MOST_POINTS: usize = 500;

/// An obstacle takes about as much of the page as this many points.
const POINTS_PER_OBSTACLE: usize = 6;

#[derive(Clone, Default)]
pub struct World {
    /// By name, those that an event has touched. `None` is a baked obstacle that was removed.
    obstacles: BTreeMap<String, Option<Obstacle>>,
    /// `None` while it is as baked.
    keep_in: Option<Option<(DAffine3, DVec3)>>,
    points: Vec<DVec3>,
    cell: f64,
}

#[derive(Clone)]
struct Obstacle {
    /// The full sizes and the radius; `None` for the baked shape.
    shape: Option<(DVec3, f64)>,
    /// The body that carries it, and where in that body's frame.
    body: usize,
    pose: DAffine3,
}

impl World {
    /// `position` is the robot's when the event happens.
    pub fn apply(&mut self, event: &Event, geometry: &Geometry, position: &[f32]) {
        let baked = |name: &str| geometry.parts.iter().find(|part| part.name == name);
        let mut place = |name: &str, body: usize, pose: Option<DAffine3>| {
            let as_baked = || baked(name).map(|part| Obstacle { shape: None, body: 0, pose: exact_pose(&part.pose) });
            if let Some(obstacle) = self.obstacles.entry(name.to_owned()).or_insert_with(as_baked) {
                let in_base = pose.unwrap_or_else(|| geometry.body_pose(obstacle.body, position) * obstacle.pose);
                (obstacle.body, obstacle.pose) = (body, geometry.body_pose(body, position).inverse() * in_base);
            }
        };
        match event {
            Event::Move { name, pose } => place(name, 0, Some(*pose)),
            Event::PickUp { name, link } => place(name, baked(link).map_or(0, |link| link.body), None),
            Event::PutDown { name } => place(name, 0, None),
            Event::Add { name, size, radius, pose } => {
                self.obstacles
                    .insert(name.clone(), Some(Obstacle { shape: Some((*size, *radius)), body: 0, pose: *pose }));
            }
            Event::Remove { name } if baked(name).is_some() => drop(self.obstacles.insert(name.clone(), None)),
            Event::Remove { name } => drop(self.obstacles.remove(name)),
            Event::KeepIn(walls) => self.keep_in = Some(*walls),
            Event::Points { cell, points, .. } => {
                self.points = points.iter().step_by(1 + points.len() / MOST_POINTS).copied().collect();
                self.cell = *cell;
            }
            Event::Check { .. } | Event::Margin { .. } | Event::PairMargin { .. } | Event::Stop => {}
        }
    }

    /// How much of the page it takes, in points.
    pub fn weight(&self) -> usize {
        self.obstacles.len() * POINTS_PER_OBSTACLE + self.points.len()
    }

    pub fn to_json(&self) -> Value {
        let obstacles = self.obstacles.iter().map(|(name, obstacle)| match obstacle {
            None => json!({ "name": name }),
            Some(Obstacle { shape, body, pose }) => {
                let shape = shape.map(|(size, radius)| outline::rounded_box(DAffine3::IDENTITY, size / 2.0, radius));
                json!({ "name": name, "body": body, "pose": matrix(*pose), "shape": shape })
            }
        });
        let points: Vec<f64> = self.points.iter().flat_map(|point| point.to_array().map(short)).collect();
        let mut world = json!({ "obstacles": obstacles.collect::<Value>(), "points": points, "cell": self.cell });
        if let Some(walls) = self.keep_in {
            world["keepIn"] = walls.map_or(Value::Null, |(pose, size)| outline::keep_in(pose, size));
        }
        world
    }
}
