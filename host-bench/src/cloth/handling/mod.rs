//! The demo's arm handles a cloth and a cable. The guard gives each pose, its links are the colliders, and only friction
//! holds what the fingers pinch.

mod hold;
mod script;

pub use script::{pictured, start, steps};

use std::f64::consts::FRAC_PI_2;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use standoff::guard::{Guard, Status};
use standoff::math::Vec3;
use standoff::mesh::Topology;
use standoff::model::Model;
use standoff::response::{self, Body, Collider, Outcome, Resolver, Scene, Settings};

use self::hold::Hold;
use super::PERIOD;
use super::fabric::{Fabric, Weave};
use crate::cover::geometry::narrow;
use crate::mesh_file::MeshFile;
use crate::target::jobs::cloth::{predict, pull_links};

pub const SCENE: &str = include_str!("scene.toml");

const CLOTH: Body = Body::new(0.003, 0.4);
const CABLE: Body = Body::new(0.008, 0.4);
const HARD: Body = Body::new(0.0, 0.3);
/// Each finger has a rubber pad, half as thick as this.
const PADDED: Body = Body::new(0.006, 1.0);
const FINGERS: [&str; 2] = ["left finger", "right finger"];

/// The cloth's vertices along the rail and across it, and the metres between them.
const COLUMNS: u32 = 7;
const ROWS: u32 = 13;
const SPACING: f64 = 0.02;
/// Links on both diagonals would keep each square flat, and the cloth stiff.
const WEAVE: Weave = Weave { diagonals: [1.0, 0.0], bending: 0.001 };
/// Where the cloth's near edge crosses the rail's axis, and how far it starts from that axis.
const OVER_RAIL: DVec3 = DVec3::new(0.385, 0.017, 0.24);
const AROUND_RAIL: f64 = 0.0205;
const CABLE_SEGMENTS: u32 = 18;
/// How far from the arm's axis the cable starts, and how high.
const CABLE_REACH: f64 = 0.21;
const CABLE_HEIGHT: f64 = 0.005;

const LINK_SWEEPS: usize = 64;
/// A step that ends with more strain is mended, up to so many times, against the contacts that it has found.
const REPEATED_STRAIN: f32 = 0.04;
const REPEATS: usize = 4;
const CONTACTS_A_VERTEX: usize = 8;

/// A cloth over a rail, and after it a cable on the table.
pub struct Handling {
    fabric: Fabric,
    body_of: Vec<u32>,
}

/// The state after a step.
pub struct Moment<'a> {
    pub joints: &'a [f32],
    pub positions: &'a [Vec3],
    pub outcome: Outcome,
    /// Whether the guard changed the command, and whether anything is in a pinch.
    pub is_limited: bool,
    pub is_pinched: bool,
    /// The largest share by which an edge differs from its first length.
    pub strain: f32,
}

impl Default for Handling {
    fn default() -> Self {
        let draped = |index: u32| {
            let across = (f64::from(index / COLUMNS) - f64::from(ROWS - 1) / 2.0) * SPACING;
            let angle = (across / AROUND_RAIL).clamp(-FRAC_PI_2, FRAC_PI_2);
            let ((sin, cos), hanging) = (libm::sincos(angle), (across - angle * AROUND_RAIL).abs());
            let along = f64::from(index % COLUMNS) * SPACING;
            narrow(OVER_RAIL + DVec3::new(along, AROUND_RAIL * sin, AROUND_RAIL * cos - hanging))
        };
        let (sin, cos) = libm::sincos(script::CABLE_TURN);
        let lying = |index: u32| {
            narrow(DVec3::new(cos, sin, 0.0) * (CABLE_REACH + f64::from(index) * SPACING) + DVec3::Z * CABLE_HEIGHT)
        };
        let mut fabric = Fabric::default();
        fabric.add_sheet(&(0..COLUMNS * ROWS).map(draped).collect::<Vec<_>>(), COLUMNS, &WEAVE);
        fabric.add_cable(&(0..=CABLE_SEGMENTS).map(lying).collect::<Vec<_>>());
        let body_of =
            (0..fabric.mesh.vertices.len() as u32).map(|vertex| u32::from(vertex >= COLUMNS * ROWS)).collect();
        Self { fabric, body_of }
    }
}

impl Handling {
    pub fn mesh(&self) -> &MeshFile {
        &self.fabric.mesh
    }

    /// Runs the script with the demo's arm, baked in [`SCENE`].
    pub fn run(&self, model: Model<'_>, mut each: impl FnMut(&Moment<'_>) -> Result<()>) -> Result<()> {
        let MeshFile { vertices, triangles, edges } = self.mesh();
        let (count, mut joints) = (vertices.len(), start());
        let mut guard_memory = vec![0; Guard::words(&model)];
        let mut guard = Guard::new(model, &mut guard_memory, &joints)?;
        let mut mesh_memory = vec![0; Topology::words(count, triangles.len(), edges.len())];
        let topology = Topology::new(count, triangles, edges, &mut mesh_memory)?;
        let mut memory = vec![0; response::words(count, topology.element_count(), CONTACTS_A_VERTEX * count)];
        let mut resolver = Resolver::new(topology, vertices, &mut memory)?;

        let inverse_masses = vec![1.0; count];
        let [mut before, mut now, mut wanted] = [(); 3].map(|()| vertices.clone());
        for command in script::commands() {
            let step = guard.step(&command, PERIOD);
            let (last, is_limited) = (joints, step.status() != Status::Free);
            joints.copy_from_slice(step.position());
            let mut colliders = Collider::parts(&model, &last, &joints, HARD).collect::<Result<Vec<_>, _>>()?;
            for name in FINGERS {
                let part = model.part(name).context("the arm lacks a finger")?;
                colliders[usize::from(part.0)] = Collider::part(&model, part, &last, &joints, PADDED)?;
            }
            let mut scene = Scene::new(&inverse_masses, &[CLOTH, CABLE]);
            (scene.body_of, scene.colliders) = (&self.body_of, &colliders);

            predict(&before, &now, &inverse_masses, PERIOD, &mut wanted);
            let mut attempt = |is_repeat: bool| {
                if is_repeat {
                    wanted.copy_from_slice(&before);
                }
                let hold = |touch| Hold::new(touch, &colliders, &now, is_repeat.then_some(&before));
                self.pull(resolver.contacts().map(hold).collect(), &inverse_masses, &mut wanted);
                let report = resolver.resolve(&now, &wanted, &scene, &Settings::DEFAULT, &mut before)?;
                anyhow::Ok((report, self.fabric.strain(&before)))
            };
            let (mut report, mut strain) = attempt(false)?;
            for _ in 0..REPEATS {
                if strain > REPEATED_STRAIN {
                    (report, strain) = attempt(true)?;
                }
            }
            ensure!(report.progress == 1.0, "the arm is held up by what it handles: {:?}", report.outcome);
            std::mem::swap(&mut before, &mut now);
            let is_pinched = resolver.contacts().any(|touch| touch.squeeze_impulse > 0.0);
            each(&Moment {
                joints: &joints,
                positions: &now,
                outcome: report.outcome,
                is_limited,
                is_pinched,
                strain,
            })?;
        }
        Ok(())
    }

    fn pull(&self, mut holds: Vec<Hold>, inverse_masses: &[f32], positions: &mut [Vec3]) {
        for _ in 0..LINK_SWEEPS {
            pull_links(&self.fabric.links, inverse_masses, positions);
            holds.iter_mut().for_each(|hold| hold.resist(positions));
        }
        holds.iter().for_each(|hold| hold.ease(positions));
    }
}
