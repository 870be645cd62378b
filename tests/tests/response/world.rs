//! A case that goes on from step to step under gravity, with bodies and colliders.

use glam::DVec3;
use standoff::math::{Pose, Vec3};
use standoff::mesh::Topology;
use standoff::response::{self, Body, Collider, Report, ResolveError, Resolver, Scene, Settings, Touch};
use standoff_tests::exact::narrow;

use crate::cases::Case;

pub const GRAVITY: f64 = 9.81;

pub struct World {
    pub case: Case,
    pub bodies: Vec<Body>,
    pub body_of: Vec<u32>,
    pub settings: Settings,
    /// The last step of each vertex.
    pub steps: Vec<Vec3>,
    pub resolver: Resolver<'static>,
}

impl World {
    pub fn new(case: Case, friction: f32) -> Self {
        let (mesh, count) = (&case.mesh, case.wanted.len());
        let memory = vec![0; Topology::words(count, mesh.triangles.len(), mesh.edges.len())].leak();
        let topology = Topology::new(count, mesh.triangles.clone().leak(), &mesh.edges, memory).unwrap();
        let memory = vec![u32::MAX; response::words(count, topology.element_count(), 16 * count)].leak();
        let resolver = Resolver::new(topology, &mesh.vertices, memory).unwrap();
        let (bodies, steps) = (vec![Body::new(case.thickness, friction)], vec![Vec3::ZERO; count]);
        Self { case, bodies, body_of: Vec::new(), settings: Settings::DEFAULT, steps, resolver }
    }

    pub fn positions(&self) -> &[Vec3] {
        &self.case.mesh.vertices
    }

    pub fn contacts(&self) -> Vec<Touch> {
        self.resolver.contacts().collect()
    }

    /// Steps toward the case's wanted state.
    pub fn try_step(&mut self, colliders: &[Collider<'_>]) -> Result<Report, ResolveError> {
        let mut scene = Scene::new(&self.case.inverse_masses, &self.bodies);
        (scene.body_of, scene.colliders) = (&self.body_of, colliders);
        let (now, mut next) = (&mut self.case.mesh.vertices, self.case.wanted.clone());
        let report = self.resolver.resolve(now, &self.case.wanted, &scene, &self.settings, &mut next)?;
        self.steps = next.iter().zip(now.iter()).map(|(&next, &now)| next - now).collect();
        *now = next;
        Ok(report)
    }

    /// Each free vertex repeats its last step, and adds `pull` to it. The pinned ones keep their wanted positions.
    pub fn fall(&mut self, pull: DVec3, colliders: &[Collider<'_>]) -> Report {
        for vertex in (0..self.steps.len()).filter(|&vertex| self.case.inverse_masses[vertex] > 0.0) {
            self.case.wanted[vertex] = self.case.mesh.vertices[vertex] + (self.steps[vertex] + narrow(pull));
        }
        self.try_step(colliders).unwrap()
    }
}

pub fn floor(friction: f32) -> Collider<'static> {
    Collider::half_space(&Pose::IDENTITY, &Pose::IDENTITY, Body::new(0.0, friction)).unwrap()
}

pub fn farthest(a: &[Vec3], b: &[Vec3]) -> f32 {
    a.iter().zip(b).map(|(&a, &b)| (a - b).length()).fold(0.0, f32::max)
}
