//! Fitting a model of the servos.

#![allow(clippy::too_many_arguments, reason = "they are Python's keywords")]

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use standoff_host::bake::Sources;
use standoff_host::identify::{Job, Outcome, motion};
use standoff_host::log::{Options, RATES};

use crate::model::{self, setup};
use crate::{refused, warn};

fn summary(py: Python<'_>, work: impl FnOnce() -> anyhow::Result<Outcome> + Send) -> PyResult<String> {
    let Outcome { summary, notes, warnings } = py.detach(work).map_err(refused)?;
    warn(py, notes.iter().chain(&warnings))?;
    Ok(summary)
}

/// Fits a model of the servos to a log, and writes the scene with it to `output`, as `standoff identify` does. Gives
/// that command's summary; its notes and warnings come as warnings.
#[pyfunction]
#[pyo3(signature = (
    urdf, log, *, output, scene=None, srdf=None, joint_limits=None, packages=None, plot=None, down=None, rate=None,
    degrees=false
))]
pub fn identify(
    py: Python<'_>,
    urdf: PathBuf,
    log: PathBuf,
    output: PathBuf,
    scene: Option<PathBuf>,
    srdf: Option<PathBuf>,
    joint_limits: Option<PathBuf>,
    packages: Option<BTreeMap<String, PathBuf>>,
    plot: Option<PathBuf>,
    down: Option<[f64; 3]>,
    rate: Option<f64>,
    degrees: bool,
) -> PyResult<String> {
    if rate.is_some_and(|rate| !RATES.contains(&rate)) {
        return Err(refused("`rate` is the log's rows a second, such as 200"));
    }
    let setup = &setup(py, &urdf, Sources { scene, srdf, joint_limits, packages: model::packages(packages) })?;
    let options = &Options { rate, degrees, ..Options::default() };
    summary(py, || Job { setup, log: &log, options, down, output: &output, plot: plot.as_deref() }.run())
}

/// Writes two minutes of goals to record for `identify`, at `rate` rows a second and far from any collision, as
/// `standoff identify --motion` does. Gives that command's summary.
#[pyfunction]
#[pyo3(signature = (urdf, *, output, rate, scene=None, srdf=None, joint_limits=None, packages=None, start=None))]
pub fn motion_to_record(
    py: Python<'_>,
    urdf: PathBuf,
    output: PathBuf,
    rate: f64,
    scene: Option<PathBuf>,
    srdf: Option<PathBuf>,
    joint_limits: Option<PathBuf>,
    packages: Option<BTreeMap<String, PathBuf>>,
    start: Option<Vec<f64>>,
) -> PyResult<String> {
    let setup = setup(py, &urdf, Sources { scene, srdf, joint_limits, packages: model::packages(packages) })?;
    summary(py, || motion::write(&setup, start, rate, &output))
}
