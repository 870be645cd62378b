//! A cloth or a cable that falls on a ball and a floor: position-based dynamics propose each step, and the core's
//! response guards it.

use bytemuck::{Pod, Zeroable};
use standoff::math::{Pose, Vec3};
use standoff::mesh::Topology;
use standoff::response::{self, Body, Collider, Method, Outcome, Resolver, Scene, Settings, Stage};
use standoff::shape::Convex;

use super::{Fault, Job, Memory, Port};

pub const JOB: Job = Job { name: "cloth", run };

/// [`Setup::method`] and [`Stepped::stage`] are places in these lists.
pub const METHODS: [Method; 4] = [Method::Auto, Method::Barrier, Method::Zones, Method::Rigid];
pub const STAGES: [Stage; 5] = [Stage::None, Stage::Repulsion, Stage::Zones, Stage::Barrier, Stage::Rigid];

const GRAVITY: Vec3 = Vec3::new(0.0, 0.0, -9.81);
/// The share of its speed that a vertex loses to the air each second.
const DRAG: f32 = 0.5;
const LINK_SWEEPS: usize = 8;

/// The input starts with this. The positions, inverse masses, faces, cable segments and links follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Setup {
    pub vertices: u32,
    pub faces: u32,
    pub cables: u32,
    pub links: u32,
    pub contacts: u32,
    pub steps: u32,
    pub method: u32,
    /// Seconds a step.
    pub period: f32,
    pub thickness: f32,
    pub friction: f32,
    /// The floor is at height 0.
    pub ball_centre: Vec3,
    pub ball_radius: f32,
}

/// Keeps two vertices `length` metres apart. Each sweep removes the share `stiffness` of the error.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Link {
    pub ends: [u32; 2],
    pub length: f32,
    pub stiffness: f32,
}

/// Each step's output starts with this. The positions follow.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Stepped {
    pub stage: u32,
    pub is_resolved: u32,
    /// What the response took, without the integrator.
    pub instructions: u32,
}

fn run(port: &mut Port, memory: &mut Memory) -> Result<(), Fault> {
    const REFUSED: Fault = Fault("the cloth's mesh or settings were refused");
    let setup: Setup = port.read()?;
    let count = setup.vertices as usize;
    let mut now: &mut [Vec3] = read(port, memory, setup.vertices)?;
    let inverse_masses = read(port, memory, setup.vertices)?;
    let (faces, cables) = (read(port, memory, setup.faces)?, read(port, memory, setup.cables)?);
    let links = read(port, memory, setup.links)?;
    let topology_memory = memory.take(Topology::words(count, faces.len(), cables.len()), 0)?;
    let topology = Topology::new(count, faces, cables, topology_memory).map_err(|_| REFUSED)?;
    let scratch = memory.take(response::words(count, topology.element_count(), setup.contacts as usize), 0)?;
    let (mut before, wanted) = (memory.take(count, Vec3::ZERO)?, memory.take(count, Vec3::ZERO)?);
    before.copy_from_slice(now);
    let mut settings = Settings::DEFAULT;
    settings.method = *METHODS.get(setup.method as usize).ok_or(REFUSED)?;
    let (bodies, ball) = ([Body::new(setup.thickness, setup.friction)], Pose::at(setup.ball_centre));
    let colliders = [
        Collider::shape(Convex::sphere(setup.ball_radius), &ball, &ball, bodies[0]).map_err(|_| REFUSED)?,
        Collider::half_space(&Pose::IDENTITY, &Pose::IDENTITY, bodies[0]).map_err(|_| REFUSED)?,
    ];
    let mut scene = Scene::new(inverse_masses, &bodies);
    scene.colliders = &colliders;
    let mut resolver = Resolver::new(topology, now, scratch).map_err(|_| REFUSED)?;

    for _ in 0..setup.steps {
        predict(before, now, inverse_masses, setup.period, wanted);
        (0..LINK_SWEEPS).for_each(|_| pull_links(links, inverse_masses, wanted));
        let (report, instructions) = port.measure(|| resolver.resolve(now, wanted, &scene, &settings, before));
        let report = report.map_err(|_| REFUSED)?;
        core::mem::swap(&mut before, &mut now);
        let stage = STAGES.iter().position(|&stage| stage == report.stage).ok_or(REFUSED)? as u32;
        port.write(Stepped { stage, is_resolved: (report.outcome == Outcome::Resolved).into(), instructions })?;
        port.write_all(now)?;
    }
    Ok(())
}

fn read<'a, T: Pod>(port: &mut Port, memory: &mut Memory<'a>, count: u32) -> Result<&'a mut [T], Fault> {
    let values = memory.take(count as usize, T::zeroed())?;
    port.read_into(values)?;
    Ok(values)
}

/// Verlet's step: a free vertex repeats its last one, and falls.
pub fn predict(before: &[Vec3], now: &[Vec3], inverse_masses: &[f32], period: f32, wanted: &mut [Vec3]) {
    for (vertex, wanted) in wanted.iter_mut().enumerate() {
        let step = (now[vertex] - before[vertex]) * (1.0 - DRAG * period) + GRAVITY * (period * period);
        *wanted = if inverse_masses[vertex] > 0.0 { now[vertex] + step } else { now[vertex] };
    }
}

/// One sweep of position-based dynamics.
pub fn pull_links(links: &[Link], inverse_masses: &[f32], positions: &mut [Vec3]) {
    for link in links {
        let [a, b] = link.ends.map(|end| end as usize);
        let span = positions[b] - positions[a];
        let Some(direction) = span.normalized() else { continue };
        let pull = (span - direction * link.length) * (link.stiffness / (inverse_masses[a] + inverse_masses[b]));
        positions[a] += pull * inverse_masses[a];
        positions[b] -= pull * inverse_masses[b];
    }
}
