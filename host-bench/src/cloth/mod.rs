//! The cloth demos' scenes, and the runs of a drop on any target. The integrator is the job `cloth`.

mod fabric;
pub mod handling;
pub mod picture;
pub mod solids;

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DAffine3, DQuat, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::math::Vec3;
use standoff::response::Method;

use crate::cover::geometry::narrow;
use crate::cover::{Shape, Solid};
use crate::mesh_file::MeshFile;
use crate::target::jobs::cloth::{JOB, METHODS, Setup, Stepped};
use crate::target::{Target, Usage};
use fabric::{Fabric, Weave};

pub const PERIOD: f32 = 0.004;
const FRICTION: f32 = 0.3;
/// In metres, as are all lengths here.
const SHEET_SIDE: f64 = 1.0;
const CABLE_LENGTH: f64 = 1.6;
const BALL_RADIUS: f64 = 0.18;
const BALL_CENTRE: DVec3 = DVec3::new(0.0, 0.0, 0.2);
const FLOOR_REACH: f64 = 1.5;
/// The thickness, as a share of the spacing of the vertices, and at most.
const THICKNESS_OF_SPACING: f64 = 0.1;
const GREATEST_THICKNESS: f64 = 0.005;
const WEAVE: Weave = Weave { diagonals: [0.3; 2], bending: 0.02 };

/// Something loose above a ball and a floor.
pub struct Fall {
    /// What is loose, and then triangles within the ball and on the floor, for the frames.
    pub mesh: MeshFile,
    /// How many vertices are loose.
    pub loose: usize,
    pub thickness: f32,
    fabric: Fabric,
    contacts: usize,
}

impl Fall {
    /// A sheet of `side` by `side` vertices. It falls steeply and off centre, so it folds on itself.
    pub fn sheet(side: u32, seed: u64) -> Self {
        let spacing = SHEET_SIDE / f64::from(side - 1);
        let flat = |index: u32| DVec3::new(f64::from(index % side), f64::from(index / side), 0.0) * spacing;
        let mut fabric = Fabric::default();
        fabric.add_sheet(&hung((0..side * side).map(flat).collect(), seed), side, &WEAVE);
        Self::of(fabric, spacing, if side <= 8 { 2 } else { 8 })
    }

    /// A cable of this many segments, in a loose coil, so it lands on itself.
    pub fn cable(segments: u32, seed: u64) -> Self {
        const TURNS: f64 = 2.0;
        let coiled = |index: u32| {
            let along = f64::from(index) / f64::from(segments);
            let (radius, (sin, cos)) = (CABLE_LENGTH / (TURNS * TAU), libm::sincos(along * TURNS * TAU));
            DVec3::new(radius * cos + 0.1 * along, radius * sin, 0.1 * along)
        };
        let mut fabric = Fabric::default();
        fabric.add_cable(&hung((0..=segments).map(coiled).collect(), seed));
        Self::of(fabric, CABLE_LENGTH / f64::from(segments), 4)
    }

    fn of(fabric: Fabric, spacing: f64, contacts_a_vertex: usize) -> Self {
        let (mut mesh, loose) = (fabric.mesh.clone(), fabric.mesh.vertices.len());
        let ball =
            Solid { placement: DAffine3::from_translation(BALL_CENTRE), shape: Shape::Sphere { radius: BALL_RADIUS } };
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let vertices = corners.map(|(x, y)| DVec3::new(x, y, 0.0) * FLOOR_REACH).to_vec();
        let floor = Solid {
            placement: DAffine3::IDENTITY,
            shape: Shape::Mesh { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] },
        };
        solids::append(&mut mesh, &ball);
        solids::append(&mut mesh, &floor);
        let thickness = (spacing * THICKNESS_OF_SPACING).min(GREATEST_THICKNESS) as f32;
        Self { mesh, loose, thickness, fabric, contacts: contacts_a_vertex * loose }
    }

    /// Runs this many steps, and hands each one's positions to `each`.
    pub fn run(
        &self,
        on: Target,
        method: Method,
        steps: u32,
        mut each: impl FnMut(&Stepped, &[Vec3]) -> Result<()>,
    ) -> Result<Option<Usage>> {
        let MeshFile { vertices, triangles, edges } = &self.fabric.mesh;
        let setup = Setup {
            vertices: vertices.len() as u32,
            faces: triangles.len() as u32,
            cables: edges.len() as u32,
            links: self.fabric.links.len() as u32,
            contacts: self.contacts as u32,
            steps,
            method: METHODS.iter().position(|&known| known == method).map_or(u32::MAX, |place| place as u32),
            period: PERIOD,
            thickness: self.thickness,
            friction: FRICTION,
            ball_centre: narrow(BALL_CENTRE),
            ball_radius: BALL_RADIUS as f32,
        };
        let mut positions = self.mesh.vertices.clone();
        let ((), usage) = on.run(
            JOB,
            &[],
            |to| {
                to.write(setup)?;
                to.write_all(vertices)?;
                to.write_all(&vec![1f32; self.loose])?;
                to.write_all(triangles)?;
                to.write_all(edges)?;
                to.write_all(&self.fabric.links)
            },
            |from| {
                while let Some(stepped) = from.try_read()? {
                    from.read_into(&mut positions[..self.loose])?;
                    each(&stepped, &positions)?;
                }
                Ok(())
            },
        )?;
        Ok(usage)
    }
}

/// Tilts the points, and hangs them above the ball.
fn hung(points: Vec<DVec3>, seed: u64) -> Vec<Vec3> {
    let mut random = SmallRng::seed_from_u64(seed);
    let turn =
        DQuat::from_rotation_y(random.random_range(0.9..1.2)) * DQuat::from_rotation_z(random.random_range(0.1..0.5));
    let centre = points.iter().sum::<DVec3>() / points.len() as f64;
    let turned: Vec<DVec3> = points.iter().map(|&point| turn * (point - centre)).collect();
    let lowest = turned.iter().map(|point| point.z).fold(0.0, f64::min);
    let aside = DVec3::new(random.random_range(-0.1..0.0), random.random_range(-0.05..0.05), 0.0);
    let lift = BALL_CENTRE + DVec3::Z * (1.2 * BALL_RADIUS - lowest) + aside;
    turned.iter().map(|&point| narrow(point + lift)).collect()
}
