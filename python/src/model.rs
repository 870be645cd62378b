//! Baking, and the baked model.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyMemoryView};
use standoff::model::Model as Baked;
use standoff_host::bake::blueprint::Part;
use standoff_host::bake::{Setup, Sources};
use standoff_host::budget::trial;
use standoff_host::cover::geometry::exact_pose;
use standoff_host::output::write_whole;
use standoff_host::report::Geometry;
use standoff_host::robot::meshes::Package;

use crate::numbers::{self, Given};
use crate::pickle::picklable;
use crate::{on_own_threads, refused, warn};

self_cell::self_cell!(
    struct Checked {
        owner: Vec<u8>,
        #[covariant]
        dependent: Baked,
    }
);

/// A baked robot and scene: the same bytes that `standoff bake` writes and that firmware reads.
#[pyclass(frozen, module = "standoff")]
pub struct Model {
    checked: Checked,
    /// Read when the first link pose is asked for.
    geometry: OnceLock<anyhow::Result<Geometry>>,
}

/// An independent joint. A limit that it does not have is infinite.
#[pyclass(frozen, get_all, module = "standoff")]
#[derive(Debug)]
pub struct Joint {
    name: String,
    lower: f32,
    upper: f32,
    velocity: f32,
    acceleration: f32,
    jerk: f32,
    resolution: f32,
}

picklable! {
    Joint { name, lower, upper, velocity, acceleration, jerk, resolution }

    fn __repr__(&self) -> String {
        format!("{self:?}")
    }
}

impl Model {
    fn of(blob: Vec<u8>) -> PyResult<Self> {
        let checked = Checked::try_new(blob, |bytes| Baked::from_bytes(bytes)).map_err(refused)?;
        Ok(Self { checked, geometry: OnceLock::new() })
    }

    pub fn baked(&self) -> Baked<'_> {
        *self.checked.borrow_dependent()
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::of(PyMemoryView::from(data)?.call_method0("tobytes")?.extract::<&[u8]>()?.to_vec())
    }

    /// Writes the model to a file, whole or not at all.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        write_whole(&path, |out| Ok(out.write_all(self.checked.borrow_owner())?))
            .map_err(|error| pyo3::exceptions::PyOSError::new_err(format!("{error:#}")))
    }

    /// The independent joints, in the order of every pose.
    #[getter]
    fn joints(&self) -> Vec<Joint> {
        let joint = |joint| {
            let standoff::model::Joint { name, lower, upper, velocity, acceleration, jerk, resolution, .. } = joint;
            Joint { name: name.to_owned(), lower, upper, velocity, acceleration, jerk, resolution }
        };
        self.baked().joints().map(joint).collect()
    }

    /// The scene's margin.
    #[getter]
    fn margin(&self) -> f32 {
        self.baked().margin()
    }

    /// Whether it has a model of its servos, as `identify` fits one.
    #[getter]
    fn has_servo_model(&self) -> bool {
        self.baked().has_servo_model()
    }

    /// Whether the guard only slows along the commanded path, and never bends it.
    #[getter]
    fn only_slows(&self) -> bool {
        self.baked().only_slows()
    }

    /// Each link's frame in the root link's, by name, as a 4 by 4 matrix. For rows of poses, each link has a matrix for
    /// every row. Other threads run meanwhile.
    fn link_poses<'py>(&self, py: Python<'py>, pose: Given) -> PyResult<Bound<'py, PyDict>> {
        let (shape, poses) = numbers::any_poses(self.baked(), &pose)?;
        let geometry = self.geometry.get_or_init(|| Geometry::read(self.checked.borrow_owner()));
        let (geometry, joints) = (geometry.as_ref().map_err(refused)?, self.baked().joints().len());
        let links = || geometry.parts.iter().filter(|part| !part.is_obstacle);
        let matrices = |link: &Part| {
            let frames = (0..shape.iter().product()).map(|row: usize| {
                geometry.body_pose(link.body, &poses[row * joints..][..joints]) * exact_pose(&link.pose)
            });
            let mut numbers = Vec::with_capacity(16 * frames.len());
            for columns in frames.map(|frame| frame.to_cols_array_2d()) {
                (0..3).for_each(|row| numbers.extend(columns.map(|column| column[row])));
                numbers.extend([0.0, 0.0, 0.0, 1.0]);
            }
            numbers
        };
        let (all, by_name): (Vec<_>, _) = (py.detach(|| links().map(matrices).collect()), PyDict::new(py));
        for (link, numbers) in links().zip(all) {
            by_name.set_item(&link.name, PyArray1::from_vec(py, numbers).reshape([&shape[..], &[4, 4]].concat())?)?;
        }
        Ok(by_name)
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.checked.borrow_owner())
    }

    /// Lets a model be pickled, and so be sent to other processes.
    fn __getnewargs__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyBytes>,) {
        (self.__bytes__(py),)
    }
}

/// Bakes a URDF, as `standoff bake` does. What that command prints as notes comes as warnings.
#[pyfunction]
#[pyo3(signature = (urdf, *, scene=None, srdf=None, joint_limits=None, packages=None))]
pub fn bake(
    py: Python<'_>,
    urdf: PathBuf,
    scene: Option<PathBuf>,
    srdf: Option<PathBuf>,
    joint_limits: Option<PathBuf>,
    packages: Option<BTreeMap<String, PathBuf>>,
) -> PyResult<Model> {
    let setup = setup(py, &urdf, Sources { scene, srdf, joint_limits, packages: self::packages(packages) })?;
    let blob = on_own_threads(py, || standoff_host::bake::bake(&setup))?.blob;
    warn(py, on_own_threads(py, || trial::warning(&blob))?)?;
    Model::of(blob)
}

pub fn packages(folders: Option<BTreeMap<String, PathBuf>>) -> Vec<Package> {
    folders.into_iter().flatten().map(|(name, folder)| Package { name, folder }).collect()
}

/// Reads a robot's files, and warns of their notes.
pub fn setup(py: Python<'_>, urdf: &Path, sources: Sources) -> PyResult<Setup> {
    let setup = on_own_threads(py, || Setup::read(urdf, &sources))?;
    warn(py, &setup.notes)?;
    Ok(setup)
}
