//! The compiled part of `standoff.mesh`, which has its documentation and gives its answers their classes.

mod collider;
mod resolver;
mod start;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use standoff::bvh::Bvh;
use standoff::ccd::Kind;
use standoff::math::{Vec3, is_float_mode_default};
use standoff::mesh::{MeshError, Motion, Topology};
use standoff::sweep::{Contact, Crossing, FlatFans};
use standoff::untangle::{Method, Outcome, Untangler};
use standoff::volume::{Aabb, MovingBox};

pub use resolver::Resolver;

use crate::numbers::{self, Given};
use crate::refused;

/// The room and the default budget of `standoff untangle`, so that both give the same bits.
const CROSSINGS_AN_ELEMENT: usize = 4;
const CROSSINGS: [usize; 2] = [1 << 16, 1 << 22];
const WORK: usize = 20_000_000;
const ROUNDS: [usize; 2] = [32, 1000];

type Rows<'py, T> = Bound<'py, PyArray2<T>>;
/// Whether a contact is decided, its time, whether it is of a vertex and a face, and its vertices.
type Hit = (bool, f32, bool, [u32; 4]);

/// Faces and cables whose indices are checked, and where their vertices are at first.
#[pyclass(frozen, name = "_Mesh", module = "standoff.standoff")]
pub struct Mesh {
    vertices: Vec<Vec3>,
    faces: Vec<[u32; 3]>,
    cables: Vec<[u32; 2]>,
}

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
        Ok(Self { vertices, faces, cables })
    }

    /// Each crossing's edge and face.
    fn check<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py, i64>> {
        let mut found = Vec::new();
        let add = |Crossing { edge: [a, b], face, .. }| found.push([a, b, face].map(i64::from));
        py.detach(|| self.crossings(add)).map_err(refused)?;
        found.sort_unstable();
        rows(py, found)
    }

    /// The earliest contact, if there is one.
    fn sweep(&self, py: Python<'_>, end: Given, thickness: f32) -> PyResult<Option<Hit>> {
        let end = numbers::vertices("end", Some(self.vertices.len()), &end)?;
        let earliest = py.detach(|| {
            let mut joins = Vec::new();
            let motion = Motion::new(self.topology(&mut joins)?, &self.vertices, &end, thickness)?;
            let mut tree = vec![0; Bvh::<MovingBox>::words(motion.topology().element_count())];
            let mut fans = vec![0; FlatFans::words(end.len(), self.faces.len())];
            motion.earliest(&FlatFans::new(&motion, &mut fans)?.cull(&motion.tree::<MovingBox>(&mut tree)?))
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
        let (result, outcome, counts) = py.detach(|| self.untangled(&is_pinned, method, rounds)).map_err(refused)?;
        Ok((positions(py, &result)?, outcome, counts))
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
    fn topology<'a>(&'a self, memory: &'a mut Vec<u32>) -> Result<Topology<'a>, MeshError> {
        *memory = vec![0; Topology::words(self.vertices.len(), self.faces.len(), self.cables.len())];
        Topology::new(self.vertices.len(), &self.faces, &self.cables, memory)
    }

    fn crossings(&self, mut visit: impl FnMut(Crossing)) -> Result<(), MeshError> {
        let mut joins = Vec::new();
        let still = Motion::still(self.topology(&mut joins)?, &self.vertices, 0.0)?;
        crossings(&still, &mut visit)
    }

    fn pinned(&self, pins: &Given) -> PyResult<Vec<bool>> {
        let mut is_pinned = vec![false; self.vertices.len()];
        for vertex in numbers::indices("pins", None, is_pinned.len(), pins)? {
            is_pinned[vertex as usize] = true;
        }
        Ok(is_pinned)
    }

    fn inverse_masses(&self, masses: &Given, pins: &Given) -> PyResult<Vec<f32>> {
        let masses = numbers::one_or_column("masses", self.vertices.len(), masses)?;
        let inverse = |(vertex, (mass, is_pinned)): (usize, (f64, bool))| match mass.recip() as f32 {
            _ if is_pinned => Ok(0.0),
            inverse if inverse > 0.0 && inverse.is_normal() => Ok(inverse),
            _ => Err(refused(format!("the mass of vertex {vertex} is {mass}; give a positive one, or pin the vertex"))),
        };
        masses.into_iter().zip(self.pinned(pins)?).enumerate().map(inverse).collect()
    }

    fn untangled(
        &self,
        is_pinned: &[bool],
        method: Method,
        rounds: Option<u32>,
    ) -> Result<(Vec<Vec3>, &'static str, [usize; 3]), MeshError> {
        let (mut joins, mut held) = (Vec::new(), 0);
        let topology = self.topology(&mut joins)?;
        let elements = topology.element_count();
        let room = (CROSSINGS_AN_ELEMENT * elements).clamp(CROSSINGS[0], CROSSINGS[1]);
        let mut memory = vec![0; Untangler::words(self.vertices.len(), elements, room)];
        let mut untangler = Untangler::new(topology, &self.vertices, &mut memory)?;
        if is_pinned.contains(&true) {
            (0..).zip(is_pinned).filter(|(_, is)| **is).try_for_each(|(vertex, _)| untangler.pin(vertex))?;
            self.crossings(|Crossing { edge, face, .. }| {
                held += usize::from(edge.iter().chain(&self.faces[face as usize]).all(|&at| is_pinned[at as usize]));
            })?;
        }
        let affordable = (WORK / (elements + untangler.crossings())).clamp(ROUNDS[0], ROUNDS[1]) as u32;
        let mut outcome = Outcome::Spent;
        while outcome == Outcome::Spent
            && untangler.crossings() > held
            && untangler.rounds() < rounds.unwrap_or(affordable)
        {
            outcome = untangler.run(method, 1)?;
        }
        let name = match untangler.crossings() {
            0 => "clear",
            left if left == held => "pinned",
            _ if outcome == Outcome::Spent => "budget spent",
            _ => "stuck",
        };
        Ok((untangler.positions().to_vec(), name, [untangler.crossings(), held, untangler.rounds() as usize]))
    }
}

fn crossings(still: &Motion, visit: &mut dyn FnMut(Crossing)) -> Result<(), MeshError> {
    let topology = still.topology();
    let mut tree = vec![0; Bvh::<Aabb>::words(topology.element_count())];
    let mut fans = vec![0; FlatFans::words(topology.vertex_count(), topology.faces().len())];
    still.crossings(&FlatFans::new(still, &mut fans)?.cull(&still.tree::<Aabb>(&mut tree)?), visit)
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
