//! The compiled part of `standoff.mesh`, which has its documentation and gives its answers their classes.

mod collider;
mod resolver;
mod start;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use standoff::ccd::Kind;
use standoff::math::{Vec3, is_float_mode_default};
use standoff::mesh::Motion;
use standoff::sweep::{Contact, Crossing};
use standoff::untangle::Method;
use standoff::volume::MovingBox;
use standoff_host::mesh_file::MeshFile;
use standoff_host::mesh_tables::{crossings, flat_fans, topology, tree};
use standoff_host::untangle::{End, Untangled, untangle};

pub use resolver::Resolver;

use crate::numbers::{self, Given};
use crate::refused;

type Rows<'py, T> = Bound<'py, PyArray2<T>>;
/// Whether a contact is decided, its time, whether it is of a vertex and a face, and its vertices.
type Hit = (bool, f32, bool, [u32; 4]);

/// Faces and cables whose indices are checked, and where their vertices are at first.
#[pyclass(frozen, name = "_Mesh", module = "standoff.standoff")]
pub struct Mesh(MeshFile);

#[pymethods]
impl Mesh {
    #[new]
    fn new(name: &str, vertices: Given, faces: Given, cables: Given) -> PyResult<Self> {
        check_float_mode()?;
        let vertices = numbers::vertices(name, None, &vertices)?;
        let faces = numbers::index_rows("faces", vertices.len(), &faces)?;
        let cables = numbers::index_rows("cables", vertices.len(), &cables)?;
        if faces.is_empty() && cables.is_empty() {
            return Err(refused("the mesh has no `faces` and no `cables`, so nothing would be tested"));
        }
        Ok(Self(MeshFile { vertices, triangles: faces, edges: cables }))
    }

    /// Each crossing's edge and face.
    fn check<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py, i64>> {
        let mut found = Vec::new();
        let mut add = |Crossing { edge: [a, b], face, .. }| found.push([a, b, face].map(i64::from));
        py.detach(|| crossings(&Motion::still(topology(&self.0, &mut vec![])?, &self.0.vertices, 0.0)?, &mut add))
            .map_err(refused)?;
        found.sort_unstable();
        rows(py, found)
    }

    /// The earliest contact, if there is one.
    fn sweep(&self, py: Python<'_>, end: Given, thickness: f32) -> PyResult<Option<Hit>> {
        let end = numbers::vertices("end", Some(self.0.vertices.len()), &end)?;
        let earliest = py.detach(|| {
            let mut joins = Vec::new();
            let motion = Motion::new(topology(&self.0, &mut joins)?, &self.0.vertices, &end, thickness)?;
            motion.earliest(&flat_fans(&motion, &mut vec![])?.cull(&tree::<MovingBox>(&motion, &mut vec![])?))
        });
        let fields = |it: Contact| (it.is_decided, it.time, it.pair.kind == Kind::VertexFace, it.pair.vertices);
        Ok(earliest.map_err(refused)?.map(fields))
    }

    /// The positions, the outcome, and the counts of crossings, of those among pins, and of rounds.
    fn untangle<'py>(
        &self,
        py: Python<'py>,
        pins: Given,
        method: &str,
        rounds: Option<i64>,
    ) -> PyResult<(Rows<'py, f32>, &'static str, [usize; 3])> {
        let methods = [
            ("auto", Method::Auto),
            ("sdf", Method::Sdf),
            ("flood", Method::Flood),
            ("contour", Method::Contour),
            ("local-contour", Method::LocalContour),
        ];
        let (method, rounds) = (chosen(method, &methods)?, rounds.map(|it| count("rounds", it)).transpose()?);
        let is_pinned = self.pinned(&pins)?;
        let Untangled { positions: result, end, tally } =
            py.detach(|| untangle(&self.0, &is_pinned, method, rounds, |_| true)).map_err(refused)?;
        let outcome = match end {
            End::Clear => "clear",
            End::Pinned => "pinned",
            End::Stuck => "stuck",
            End::RoundsSpent | End::Stopped => "budget spent",
        };
        Ok((positions(py, &result)?, outcome, [tally.left, tally.among_pins, tally.rounds as usize]))
    }

    /// One step of one material, as `standoff resolve` takes it.
    fn resolve<'py>(
        &self,
        wanted: Given<'py>,
        material: (f32, f32),
        masses: Given,
        pins: Given,
        settings: resolver::GivenSettings,
    ) -> PyResult<Bound<'py, PyDict>> {
        resolver::resolve(self, &wanted, material, &self.inverse_masses(&masses, &pins)?, settings)
    }
}

impl Mesh {
    fn pinned(&self, pins: &Given) -> PyResult<Vec<bool>> {
        let mut is_pinned = vec![false; self.0.vertices.len()];
        for vertex in numbers::indices("pins", None, is_pinned.len(), pins)? {
            is_pinned[vertex as usize] = true;
        }
        Ok(is_pinned)
    }

    fn inverse_masses(&self, masses: &Given, pins: &Given) -> PyResult<Vec<f32>> {
        let masses = numbers::one_or_column("masses", self.0.vertices.len(), masses)?;
        let inverse = |(vertex, (mass, is_pinned)): (usize, (f64, bool))| match mass.recip() as f32 {
            _ if is_pinned => Ok(0.0),
            inverse if inverse > 0.0 && inverse.is_normal() => Ok(inverse),
            _ => Err(refused(format!("the mass of vertex {vertex} is {mass}; give a positive one, or pin the vertex"))),
        };
        masses.into_iter().zip(self.pinned(pins)?).enumerate().map(inverse).collect()
    }
}

fn check_float_mode() -> PyResult<()> {
    let wrong = || refused("this thread's floating-point mode flushes to zero or does not round to nearest");
    is_float_mode_default().then_some(()).ok_or_else(wrong)
}

fn chosen<T: Copy>(method: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>();
    let found = choices.iter().find(|(name, _)| *name == method).map(|(_, choice)| *choice);
    found.ok_or_else(|| refused(format!("`method` is one of {:?}, but this is {method:?}", names())))
}

fn count(name: &str, given: i64) -> PyResult<u32> {
    given.try_into().map_err(|_| refused(format!("`{name}` is from 0 to {}, but this is {given}", u32::MAX)))
}

fn rows<T: numpy::Element, const N: usize>(py: Python<'_>, rows: Vec<[T; N]>) -> PyResult<Rows<'_, T>> {
    let shape = [rows.len(), N];
    PyArray1::from_vec(py, rows.into_flattened()).reshape(shape)
}

fn positions<'py>(py: Python<'py>, points: &[Vec3]) -> PyResult<Rows<'py, f32>> {
    rows(py, points.iter().map(|&point| <[f32; 3]>::from(point)).collect())
}
