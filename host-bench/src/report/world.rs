//! How a log's events change the baked scene, row by row.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3};
use serde_json::{Value, json};

use super::cloud::Cloud;
use super::stored::Geometry;
use super::{matrix, outline};
use crate::cover::geometry::exact_pose;
use crate::log::event::Event;

/// The points that are shown of one cloud: at first, and when a log has very many clouds.
const MOST_POINTS: usize = 20_000;
const FEWEST_POINTS: usize = 500;

/// Any change takes about as much of the page as this many points.
const POINTS_PER_CHANGE: usize = 12;

pub struct World {
    geometry: Geometry,
    /// By name, those that an event has touched. `None` once removed.
    obstacles: BTreeMap<String, Track<Option<Obstacle>>>,
    keep_in: Track<Option<(DAffine3, DVec3)>>,
    clouds: Track<Cloud>,
    most_points: usize,
    weight: usize,
}

/// The states of one thing, each with the row from which it holds.
type Track<T> = Vec<(u64, T)>;

#[derive(Clone, Copy)]
struct Obstacle {
    /// The full sizes and the radius; `None` for the baked shape.
    shape: Option<(DVec3, f64)>,
    /// The body that carries it, and where in that body's frame.
    body: usize,
    pose: DAffine3,
}

impl World {
    pub fn new(geometry: Geometry) -> Self {
        let (obstacles, keep_in, clouds) = Default::default();
        Self { geometry, obstacles, keep_in, clouds, most_points: MOST_POINTS, weight: 0 }
    }

    /// How much of the page it takes, in points.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// `position` is the robot's when the event happens.
    pub fn apply(&mut self, row: u64, event: &Event, position: &[f32]) {
        let carried = |name: &str, body: usize| {
            let (obstacle, frame) = (self.obstacle(name)?, |body| self.geometry.body_pose(body, position));
            Some(Obstacle { body, pose: frame(body).inverse() * frame(obstacle.body) * obstacle.pose, ..obstacle })
        };
        let (name, state) = match *event {
            Event::Add { ref name, size, radius, pose } => {
                (name, Some(Obstacle { shape: Some((size, radius)), body: 0, pose }))
            }
            Event::Move { ref name, pose } => (name, self.obstacle(name).map(|old| Obstacle { pose, ..old })),
            Event::PickUp { ref name, ref link } => {
                (name, carried(name, self.geometry.part(link).map_or(0, |link| link.body)))
            }
            Event::PutDown { ref name } => (name, carried(name, 0)),
            Event::Remove { ref name } => (name, None),
            Event::KeepIn(walls) => {
                self.weight += POINTS_PER_CHANGE;
                return self.keep_in.push((row, walls));
            }
            Event::Points { cell, ref points, .. } => {
                let cloud = Cloud::new(points, cell, self.most_points);
                self.weight += POINTS_PER_CHANGE + cloud.len();
                return self.clouds.push((row, cloud));
            }
            Event::Check { .. } | Event::Margin { .. } | Event::PairMargin { .. } | Event::Stop => return,
        };
        self.weight += POINTS_PER_CHANGE;
        self.obstacles.entry(name.clone()).or_default().push((row, state));
    }

    fn obstacle(&self, name: &str) -> Option<Obstacle> {
        if let Some((_, state)) = self.obstacles.get(name).and_then(|track| track.last()) {
            return *state;
        }
        self.geometry.part(name).map(|part| Obstacle { shape: None, body: part.body, pose: exact_pose(&part.pose) })
    }

    /// Forgets the past states that hold at none of these rows, which are in order.
    pub fn keep_for(&mut self, rows: &[u64]) {
        self.obstacles.retain(|name, track| {
            keep_for(track, rows);
            track.iter().any(|(_, state)| state.is_some()) || self.geometry.part(name).is_some()
        });
        keep_for(&mut self.keep_in, rows);
        keep_for(&mut self.clouds, rows);
        let changes = self.obstacles.values().map(Vec::len).sum::<usize>() + self.keep_in.len() + self.clouds.len();
        self.weight = changes * POINTS_PER_CHANGE + self.clouds.iter().map(|(_, cloud)| cloud.len()).sum::<usize>();
    }

    /// Halves the points of the largest clouds. Returns false if they are as thin as they may be.
    pub fn thin_clouds(&mut self) -> bool {
        let largest = self.clouds.iter().map(|(_, cloud)| cloud.len()).max().unwrap_or(0);
        if largest > FEWEST_POINTS {
            self.most_points = FEWEST_POINTS.max(largest / 2);
            self.clouds.iter_mut().for_each(|(_, cloud)| cloud.thin(self.most_points));
        }
        largest > FEWEST_POINTS
    }

    pub fn to_json(&self) -> Value {
        let obstacle = |state: &Option<Obstacle>| {
            state.map_or(Value::Null, |Obstacle { shape, body, pose }| {
                let shape = shape.map(|(size, radius)| outline::rounded_box(DAffine3::IDENTITY, size / 2.0, radius));
                json!({ "body": body, "pose": matrix(pose), "shape": shape })
            })
        };
        let obstacles =
            self.obstacles.iter().map(|(name, track)| json!({ "name": name, "track": track_to_json(track, obstacle) }));
        let keep_in = |walls: &Option<_>| walls.map_or(Value::Null, |(pose, size)| outline::keep_in(pose, size));
        json!({
            "obstacles": obstacles.collect::<Value>(), "keepIn": track_to_json(&self.keep_in, keep_in),
            "clouds": track_to_json(&self.clouds, Cloud::to_json),
        })
    }
}

fn keep_for<T>(track: &mut Track<T>, rows: &[u64]) {
    let rows_before: Vec<_> = track.iter().map(|(from, _)| rows.partition_point(|row| row < from)).collect();
    let mut is_seen = rows_before.windows(2).map(|pair| pair[0] < pair[1]);
    track.retain(|_| is_seen.next().unwrap_or(true));
}

fn track_to_json<T>(track: &Track<T>, describe: impl Fn(&T) -> Value) -> Value {
    track.iter().map(|(row, state)| json!({ "row": row, "state": describe(state) })).collect()
}
