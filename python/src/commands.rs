//! The subcommands that read a log and write files, as calls.

#![allow(clippy::too_many_arguments, reason = "they are Python's keywords")]

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use standoff_host::bake::Sources;
use standoff_host::guarded::job::{self, Inputs, Listener};
use standoff_host::identify::{self as servos, Outcome, motion};
use standoff_host::log::{Options, RATES};
use standoff_host::{report, table};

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

/// How a log is to be read.
fn log_options(
    rate: Option<f64>,
    degrees: bool,
    radians: bool,
    columns: Option<BTreeMap<String, String>>,
    scales: Option<BTreeMap<String, f64>>,
    offsets: Option<BTreeMap<String, f64>>,
    ignore_columns: Option<Vec<String>>,
) -> PyResult<Options> {
    if rate.is_some_and(|rate| !RATES.contains(&rate)) {
        return Err(refused("`rate` is the log's rows a second, such as 200"));
    }
    if degrees && radians {
        return Err(refused("a log is in `degrees` or in `radians`, not in both"));
    }
    let (columns, scales, offsets) = (pairs(columns), pairs(scales), pairs(offsets));
    let ignored = ignore_columns.unwrap_or_default();
    Ok(Options { columns, scales, offsets, rate, degrees, radians, ignored, ..Options::default() })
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
    let options = &log_options(rate, degrees, radians, columns, scales, offsets, ignore_columns)?;
    let down = down.map(|down| numbers::triple("down", &down)).transpose()?;
    let setup = &setup(py, &urdf, Sources { scene, srdf, joint_limits, packages: model::packages(packages) })?;
    summary(py, || servos::Job { setup, log: &log, options, down, output: &output, plot: None }.run())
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

/// Fits the table to `poses` in which the gripper touches it, and writes the scene with it to `output`, as
/// `standoff table` does. Gives that command's summary; its notes and warnings come as warnings.
#[pyfunction]
#[pyo3(signature = (
    urdf, poses, *, output, scene=None, srdf=None, joint_limits=None, packages=None, name="table", links=None,
    down=None, degrees=false, radians=false, columns=None, scales=None, offsets=None, ignore_columns=None
))]
pub fn measure_table(
    py: Python<'_>,
    urdf: PathBuf,
    poses: PathBuf,
    output: PathBuf,
    scene: Option<PathBuf>,
    srdf: Option<PathBuf>,
    joint_limits: Option<PathBuf>,
    packages: Option<BTreeMap<String, PathBuf>>,
    name: &str,
    links: Option<Vec<String>>,
    down: Option<Given>,
    degrees: bool,
    radians: bool,
    columns: Option<BTreeMap<String, String>>,
    scales: Option<BTreeMap<String, f64>>,
    offsets: Option<BTreeMap<String, f64>>,
    ignore_columns: Option<Vec<String>>,
) -> PyResult<String> {
    let options = &log_options(None, degrees, radians, columns, scales, offsets, ignore_columns)?;
    let down = down.map(|down| numbers::triple("down", &down)).transpose()?;
    let setup = &setup(py, &urdf, Sources { scene, srdf, joint_limits, packages: model::packages(packages) })?;
    let links = &links.unwrap_or_default();
    summary(py, || table::Job { setup, poses: &poses, options, name, links, down, output: &output }.run())
}

/// Notes and warnings, kept until Python can be told.
struct Remarks(Vec<String>);

impl Listener for Remarks {
    fn notes(&mut self, notes: &[String]) {
        self.0.extend_from_slice(notes);
    }

    fn warning(&mut self, warning: String) {
        self.0.push(warning);
    }
}

/// Replays a log through the guard of a URDF or of a saved model, as `standoff guard` does. Writes the guarded motion to
/// `output`, and a page that shows it in 3D to `report`. Gives that command's summary.
#[pyfunction]
#[pyo3(signature = (
    robot, log, *, output, report=None, scene=None, srdf=None, joint_limits=None, packages=None, budget=None,
    rate=None, degrees=false, radians=false, columns=None, scales=None, offsets=None, ignore_columns=None
))]
pub fn guard_log(
    py: Python<'_>,
    robot: PathBuf,
    log: PathBuf,
    output: PathBuf,
    report: Option<PathBuf>,
    scene: Option<PathBuf>,
    srdf: Option<PathBuf>,
    joint_limits: Option<PathBuf>,
    packages: Option<BTreeMap<String, PathBuf>>,
    budget: Option<Given>,
    rate: Option<f64>,
    degrees: bool,
    radians: bool,
    columns: Option<BTreeMap<String, String>>,
    scales: Option<BTreeMap<String, f64>>,
    offsets: Option<BTreeMap<String, f64>>,
    ignore_columns: Option<Vec<String>>,
) -> PyResult<String> {
    let inputs = Inputs {
        robot,
        commands: log,
        budget: budget.as_ref().map(numbers::budget).transpose()?,
        sources: Sources { scene, srdf, joint_limits, packages: model::packages(packages) },
        options: log_options(rate, degrees, radians, columns, scales, offsets, ignore_columns)?,
    };
    let job = job::Job { output, on: Default::default(), page: report::Flag { report }, inputs };
    let mut remarks = Remarks(Vec::new());
    let summary = on_own_threads(py, || job.run(&mut remarks))?;
    warn(py, remarks.0)?;
    Ok(summary)
}
