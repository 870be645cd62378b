//! Meshes whose inside is known without looking at their triangles.

use std::f64::consts::TAU;

use glam::{DAffine3, DQuat, DVec3};
use rand::Rng;
use rand::rngs::SmallRng;
use standoff_host::cover::{Fill, Role, Shape, Solid};

pub type Faces = Vec<[DVec3; 3]>;

pub const OBSTACLE: Role = Role::Obstacle { fill: Fill::Solid, most_pieces: 512 };

/// A solid that is a union of cells of an uneven grid.
pub struct Blocks {
    lines: [Vec<f64>; 3],
    cells: Vec<[usize; 3]>,
}

impl Blocks {
    pub fn new(lines: [&[f64]; 3], mut is_filled: impl FnMut([usize; 3]) -> bool) -> Self {
        let [nx, ny, nz] = lines.map(|lines| lines.len() - 1);
        let cells = (0..nx * ny * nz).map(|i| [i % nx, i / nx % ny, i / nx / ny]).filter(|&cell| is_filled(cell));
        Self { lines: lines.map(<[f64]>::to_vec), cells: cells.collect() }
    }

    /// 0.4 by 0.3 by 0.2, open at the top, with walls of 4 mm.
    pub fn bin() -> Self {
        Self::new([&[-0.2, -0.196, 0.196, 0.2], &[-0.15, -0.146, 0.146, 0.15], &[0.0, 0.004, 0.2]], |cell| {
            cell != [1, 1, 1]
        })
    }

    fn corner(&self, index: [usize; 3]) -> DVec3 {
        DVec3::from([0, 1, 2].map(|axis| self.lines[axis][index[axis]]))
    }

    fn boxes(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        self.cells.iter().map(|&cell| (self.corner(cell), self.corner(cell.map(|i| i + 1))))
    }

    pub fn distance(&self, point: DVec3) -> f64 {
        self.boxes().map(|(low, high)| point.distance(point.clamp(low, high))).fold(f64::INFINITY, f64::min)
    }

    pub fn inner_points(&self, random: &mut SmallRng, each: usize) -> Vec<DVec3> {
        let boxes = self.boxes().flat_map(|bounds| std::iter::repeat_n(bounds, each));
        boxes.map(|(low, high)| low + (high - low) * DVec3::from(random.random::<[f64; 3]>())).collect()
    }

    pub fn faces(&self) -> Faces {
        let mut faces = Vec::new();
        for &cell in &self.cells {
            for (axis, side) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
                let mut beyond = cell;
                beyond[axis] = (cell[axis] + 2 * side).wrapping_sub(1);
                if self.cells.contains(&beyond) {
                    continue;
                }
                let [a, b, c, d] = [(0, 0), (side, 1 - side), (1, 1), (1 - side, side)].map(|(u, v)| {
                    let mut index = cell;
                    index[axis] += side;
                    index[(axis + 1) % 3] += u;
                    index[(axis + 2) % 3] += v;
                    self.corner(index)
                });
                faces.extend([[a, b, c], [a, c, d]]);
            }
        }
        faces
    }
}

/// A closed outline of (radius, height), turned about z.
pub fn revolved(outline: &[(f64, f64)], steps: usize) -> Faces {
    let point = |i: usize, step: usize| {
        let ((radius, height), angle) = (outline[i % outline.len()], TAU * (step % steps) as f64 / steps as f64);
        DVec3::new(radius * angle.cos(), radius * angle.sin(), height)
    };
    let quad = |i, s| {
        [[point(i, s), point(i, s + 1), point(i + 1, s + 1)], [point(i, s), point(i + 1, s + 1), point(i + 1, s)]]
    };
    (0..outline.len()).flat_map(|i| (0..steps).flat_map(move |step| quad(i, step))).collect()
}

pub fn mesh(faces: &[[DVec3; 3]], placement: DAffine3) -> Solid {
    let triangles = (0..faces.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Solid { placement, shape: Shape::Mesh { vertices: faces.as_flattened().to_vec(), triangles } }
}

pub fn direction(random: &mut SmallRng) -> DVec3 {
    (DVec3::from(random.random::<[f64; 3]>()) - 0.5).normalize()
}

pub fn rigid(random: &mut SmallRng) -> DAffine3 {
    let turn = DQuat::from_axis_angle(direction(random), random.random_range(0.0..TAU));
    DAffine3::from_rotation_translation(turn, direction(random) * random.random::<f64>())
}

pub fn point_on([a, b, c]: [DVec3; 3], random: &mut SmallRng) -> DVec3 {
    a.lerp(b.lerp(c, random.random()), random.random::<f64>().sqrt())
}
