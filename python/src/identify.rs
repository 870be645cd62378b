//! Fitting a model of the servos.

#![allow(clippy::too_many_arguments, reason = "they are Python's keywords")]

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use standoff_host::bake::Sources;
use standoff_host::identify::{Job, Outcome, motion};
use standoff_host::log::{Options, RATES};

use crate::model::{self, setup};
use crate::numbers::{self, Given};
use crate::{on_own_threads, refused, warn};

fn summary(py: Python<'_>, work: impl FnOnce() -> anyhow::Result<Outcome> + Send) -> PyResult<String> {
    let Outcome { summary, notes, warnings } = on_own_threads(py, work)?;
    warn(py, notes.iter().chain(&warnings))?;
    Ok(summary)
}

fn pairs<T>(by_name: Option<BTreeMap<String, T>>) -> Vec<(String, T)> {
    by_name.into_iter().flatten().collect()
}

/// Fits a model of the servos to a log, and writes the scene with it to `output`, as `standoff identify` does. Gives
/// that command's summary; its notes and warnings come as warnings.
#[pyfunction]
#[pyo3(signature = (
    urdf, log, *, output, scene=None, srdf=None, joint_limits=None, packages=None, down=None, rate=None,
    degrees=false, radians=false, columns=None, scales=None, offsets=None, ignore_columns=None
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
    down: Option<Given>,
    rate: Option<f64>,
    degrees: bool,
    radians: bool,
    columns: Option<BTreeMap<String, String>>,
    scales: Option<BTreeMap<String, f64>>,
    offsets: Option<BTreeMap<String, f64>>,
    ignore_columns: Option<Vec<String>>,
) -> PyResult<String> {
    if rate.is_some_and(|rate| !RATES.contains(&rate)) {
        return Err(refused("`rate` is the log's rows a second, such as 200"));
    }
    if degrees && radians {
        return Err(refused("a log is in `degrees` or in `radians`, not in both"));
    }
    let down = down.map(|down| numbers::triple("down", &down)).transpose()?;
    let setup = &setup(py, &urdf, Sources { scene, srdf, joint_limits, packages: model::packages(packages) })?;
    let (columns, scales, offsets) = (pairs(columns), pairs(scales), pairs(offsets));
    let ignored = ignore_columns.unwrap_or_default();
    let options = &Options { columns, scales, offsets, rate, degrees, radians, ignored, ..Options::default() };
    summary(py, || Job { setup, log: &log, options, down, output: &output, plot: None }.run())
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
    start: Option<Given>,
) -> PyResult<String> {
    let setup = setup(py, &urdf, Sources { scene, srdf, joint_limits, packages: model::packages(packages) })?;
    let joints: Vec<_> = setup.robot.joint_names().collect();
    let start = start.map(|start| numbers::list("start", &joints, &start)).transpose()?;
    summary(py, || motion::write(&setup, start, rate, &output))
}
