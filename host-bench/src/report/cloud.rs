//! A cloud of points, thinned for display.

use std::collections::HashSet;

use glam::DVec3;
use serde_json::{Value, json};

/// The page gets coordinates as whole numbers of this many metres.
const UNIT: f64 = 1e-4;

/// By how much each try at thinning widens the grid. It halves the points of a surface.
const COARSENING: f64 = std::f64::consts::SQRT_2;

pub struct Cloud {
    points: Vec<DVec3>,
    cell: f64,
    /// Of the grid that has one point left in each cube. So a lone point is never dropped.
    spacing: f64,
}

impl Cloud {
    pub fn new(points: &[DVec3], cell: f64, most: usize) -> Self {
        let mut cloud = Self { points: points.to_vec(), cell, spacing: cell.max(UNIT) };
        cloud.thin(most);
        cloud
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// `most` is at least 8, the cubes that meet at the origin.
    pub fn thin(&mut self, most: usize) {
        while self.points.len() > most {
            let mut cubes = HashSet::new();
            self.points.retain(|point| cubes.insert((point / self.spacing).floor().as_i64vec3()));
            if self.points.len() > most {
                self.spacing *= COARSENING;
            }
        }
        self.points.shrink_to_fit();
    }

    pub fn to_json(&self) -> Value {
        let coordinates = self.points.iter().flat_map(|point| (point / UNIT).round().as_i64vec3().to_array());
        json!({ "points": coordinates.collect::<Value>(), "unit": UNIT, "size": self.cell.max(self.spacing / 2.0) })
    }
}
