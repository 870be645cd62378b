//! The collision response: one step, or many with what is kept between them.

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use self_cell::MutBorrow;
use standoff::math::Vec3;
use standoff::mesh::{Motion, Topology};
use standoff::response::{self, Body, Method, Outcome, Report, ResolveError, Scene, Settings, Touch};
use standoff_host::mesh_tables::topology;
use standoff_host::respond::memory_for;

use super::collider::{Solid, body};
use super::{Mesh, check_float_mode, chosen, count, positions, rows, start};
use crate::numbers::{self, Given};
use crate::refused;

/// The method, the rounds, the sweeps and the stiffness.
pub type GivenSettings = (String, i64, i64, Option<f32>);

fn settings((method, rounds, sweeps, stiffness): GivenSettings) -> PyResult<Settings> {
    let methods =
        [("auto", Method::Auto), ("barrier", Method::Barrier), ("zones", Method::Zones), ("rigid", Method::Rigid)];
    let mut settings = Settings::DEFAULT;
    (settings.method, settings.stiffness) = (chosen(&method, &methods)?, stiffness);
    (settings.rounds, settings.sweeps) = (count("rounds", rounds)?, count("sweeps", sweeps)?);
    Ok(settings)
}

pub fn resolve<'py>(
    Mesh(mesh): &Mesh,
    wanted: &Given<'py>,
    (thickness, friction): (f32, f32),
    inverse_masses: &[f32],
    given: GivenSettings,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, wanted) = (wanted.py(), numbers::vertices("wanted", Some(mesh.vertices.len()), wanted)?);
    let (mut settings, mut result) = (settings(given)?, vec![Vec3::ZERO; wanted.len()]);
    settings.friction = friction;
    let report = py.detach(|| -> Result<Report> {
        let (mut joins, bodies) = (Vec::new(), [Body::new(thickness, friction)]);
        let topology = topology(mesh, &mut joins)?;
        start::check(topology, &mesh.vertices, &Scene::new(inverse_masses, &bodies))?;
        let motion = Motion::new(topology, &mesh.vertices, &wanted, thickness)?;
        Ok(response::resolve(&motion, inverse_masses, &settings, &mut memory_for(&topology), &mut result)?)
    });
    fields(py, &result, &report.map_err(refused)?)
}

/// Those of a `standoff.mesh.Result`.
fn fields<'py>(py: Python<'py>, result: &[Vec3], report: &Report) -> PyResult<Bound<'py, PyDict>> {
    let (outcome, forced) = match report.outcome {
        Outcome::Resolved => ("resolved", None),
        Outcome::Unconverged => ("not converged", None),
        Outcome::Forced(pair) => ("forced", Some(pair.vertices)),
        Outcome::Blocked(_) => ("blocked", None),
        _ => ("budget spent", None),
    };
    let fields = PyDict::new(py);
    fields.set_item("positions", positions(py, result)?)?;
    fields.set_item("outcome", outcome)?;
    fields.set_item("forced", forced)?;
    fields.set_item("stage", format!("{:?}", report.stage).to_lowercase())?;
    fields.set_item("thickness", report.thickness)?;
    fields.set_item("passes", report.passes)?;
    fields.set_item("crowded", report.crowded)?;
    fields.set_item("contact_count", report.contacts)?;
    fields.set_item("residual", report.residual)?;
    Ok(fields)
}

struct Store {
    mesh: Py<Mesh>,
    joins: MutBorrow<Vec<u32>>,
    memory: MutBorrow<Vec<u32>>,
}

struct State<'a> {
    topology: Topology<'a>,
    core: response::Resolver<'a>,
    /// The last result and its inverse masses. A step from there needs no check of its start.
    proven: (Vec<Vec3>, Vec<f32>),
}

self_cell::self_cell!(
    struct Kept {
        owner: Store,
        #[not_covariant]
        dependent: State,
    }
);

impl<'a> State<'a> {
    fn new(store: &'a Store) -> Result<Self> {
        let (mesh, memory) = (&store.mesh.get().0, store.memory.borrow_mut());
        let topology = topology(mesh, store.joins.borrow_mut())?;
        *memory = memory_for(&topology);
        Ok(Self {
            topology,
            core: response::Resolver::new(topology, &mesh.vertices, memory)?,
            proven: (vec![], vec![]),
        })
    }

    fn step(
        &mut self,
        [safe, wanted]: [&[Vec3]; 2],
        scene: &Scene,
        settings: &Settings,
    ) -> Result<(Vec<Vec3>, Report, Vec<Touch>)> {
        if self.proven.0 != safe || self.proven.1 != scene.inverse_masses {
            start::check(self.topology, safe, scene)?;
        }
        let mut result = vec![Vec3::ZERO; safe.len()];
        let report = self.core.resolve(safe, wanted, scene, settings, &mut result)?;
        self.proven = (result.clone(), scene.inverse_masses.to_vec());
        Ok((result, report, self.core.contacts().collect()))
    }
}

#[pyclass(frozen, name = "_Resolver", module = "standoff.standoff")]
pub struct Resolver {
    mesh: Py<Mesh>,
    bodies: Vec<Body>,
    body_of: Vec<u32>,
    settings: Settings,
    /// It is only locked without the GIL, so the two cannot deadlock.
    kept: Mutex<Kept>,
}

#[pymethods]
impl Resolver {
    #[new]
    fn new(
        py: Python<'_>,
        mesh: Py<Mesh>,
        bodies: Vec<Given>,
        body_of: Option<Given>,
        settings: GivenSettings,
    ) -> PyResult<Self> {
        let (bodies, settings) = (bodies.iter().map(body).collect::<PyResult<Vec<_>>>()?, self::settings(settings)?);
        let body_of = match body_of {
            Some(given) => numbers::indices("body_of", Some(mesh.get().0.vertices.len()), bodies.len(), &given)?,
            None if bodies.len() == 1 => Vec::new(),
            None => return Err(refused("give one body, or several and `body_of` with each vertex's place among them")),
        };
        let empty = || MutBorrow::new(Vec::new());
        let store = Store { mesh: mesh.clone_ref(py), joins: empty(), memory: empty() };
        let kept = py.detach(|| Kept::try_new(store, |store| State::new(store))).map_err(refused)?;
        Ok(Self { mesh, bodies, body_of, settings, kept: Mutex::new(kept) })
    }

    /// The fields of a `standoff.mesh.Step`, with those of its `Contacts` in place of them.
    fn step<'py>(
        &self,
        safe: Given<'py>,
        wanted: Given,
        masses: Given,
        pins: Given,
        colliders: Vec<Given>,
    ) -> PyResult<Bound<'py, PyDict>> {
        check_float_mode()?;
        let (py, mesh) = (safe.py(), self.mesh.get());
        let read = |name, given| numbers::vertices(name, Some(mesh.0.vertices.len()), given);
        let (safe, wanted) = (read("safe", &safe)?, read("wanted", &wanted)?);
        let inverse_masses = mesh.inverse_masses(&masses, &pins)?;

        let solid = |(place, given)| Solid::of(given).map_err(|error| of_collider(py, place, error));
        let solids = colliders.iter().enumerate().map(solid).collect::<PyResult<Vec<_>>>()?;
        let models: Vec<_> = solids.iter().map(Solid::model).collect();
        let (mut all, mut origins) = (Vec::new(), Vec::new());
        for (place, (solid, model)) in solids.iter().zip(&models).enumerate() {
            for (collider, part) in solid.colliders(model.as_ref()).map_err(|error| of_collider(py, place, error))? {
                all.push(collider);
                origins.push((place, part));
            }
        }
        let mut scene = Scene::new(&inverse_masses, &self.bodies);
        (scene.body_of, scene.colliders) = (&self.body_of, &all);
        let stepped = py.detach(|| {
            let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.with_dependent_mut(|_, state| state.step([&safe, &wanted], &scene, &self.settings))
        });
        let (result, report, touches) = stepped.map_err(|error| refused(renumbered(error, &origins)))?;

        let fields = fields(py, &result, &report)?;
        let blocked_by = if let Outcome::Blocked(at) = report.outcome { Some(origins[at as usize]) } else { None };
        fields.set_item("blocked_by", blocked_by)?;
        fields.set_item("progress", report.progress)?;
        let reached = solids.iter().map(|solid| solid.reached(py, report.progress));
        fields.set_item("reached", reached.collect::<PyResult<Vec<_>>>()?)?;
        fields.set_item("contacts", contacts(py, &touches, &origins)?)?;
        Ok(fields)
    }
}

/// For each of the core's colliders, its place in the caller's list, and its name if it is a part.
type Origins<'a> = [(usize, Option<&'a str>)];

fn of_collider(py: Python<'_>, place: usize, error: PyErr) -> PyErr {
    if error.is_instance_of::<PyValueError>(py) {
        refused(format!("collider {place}: {}", error.value(py)))
    } else {
        error
    }
}

fn renumbered(error: anyhow::Error, origins: &Origins) -> anyhow::Error {
    let Some(&ResolveError::StartsInside { vertex, collider }) = error.downcast_ref() else { return error };
    let (place, part) = origins[collider as usize];
    let part = part.map(|name| format!(" ({name})")).unwrap_or_default();
    anyhow!(
        "the mesh starts inside collider {place}{part} at vertex {vertex}; move it out, or mask the two from each other"
    )
}

fn contacts<'py>(py: Python<'py>, touches: &[Touch], origins: &Origins) -> PyResult<Bound<'py, PyDict>> {
    let origin = |touch: &Touch| touch.collider.map(|at| origins[at as usize]);
    let scalars = |of: fn(&Touch) -> f32| PyArray1::from_vec(py, touches.iter().map(of).collect());
    let vectors = |of: fn(&Touch) -> Vec3| positions(py, &touches.iter().map(of).collect::<Vec<_>>());
    let colliders = touches.iter().map(|touch| origin(touch).map_or(-1, |(place, _)| place as i64));
    let fields = PyDict::new(py);
    fields.set_item("vertices", rows(py, touches.iter().map(|touch| touch.vertices.map(i64::from)).collect())?)?;
    fields.set_item("weights", rows(py, touches.iter().map(|touch| touch.weights).collect())?)?;
    fields.set_item("collider", PyArray1::from_vec(py, colliders.collect()))?;
    fields.set_item("part", touches.iter().map(|touch| origin(touch)?.1).collect::<Vec<_>>())?;
    fields.set_item("normal", vectors(|touch| touch.normal)?)?;
    fields.set_item("normal_impulse", scalars(|touch| touch.normal_impulse))?;
    fields.set_item("squeeze_impulse", scalars(|touch| touch.squeeze_impulse))?;
    fields.set_item("friction_impulse", vectors(|touch| touch.friction_impulse)?)?;
    fields.set_item("friction", scalars(|touch| touch.friction))?;
    Ok(fields)
}
