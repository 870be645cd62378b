//! What the guard answers.

use numpy::{PyArray1, PyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::pickle::picklable;

pub type Pair = (String, String);

const CLEAR: &str = "clear";

/// What a tick did.
#[pyclass(frozen, get_all, module = "standoff")]
pub struct Step {
    /// The pose to send to the servos.
    pub position: Py<PyArray1<f32>>,
    /// "free", "limited" or "held".
    pub status: String,
    /// A proven lower bound on the least gap at `position`.
    pub clearance: f32,
    /// What kept the position from the command, or None.
    pub cause: Option<String>,
    /// The two parts, or the one joint, that the cause names.
    pub blocked_by: Vec<String>,
    /// Whether the cause is a fault. The position then follows the stop that was last proven.
    pub fault: bool,
    /// The joint whose reading is farthest outside the servo model's bound, or None. It is no fault.
    pub astray: Option<String>,
    /// The units of work that the tick took: see `Guard.set_budget`.
    pub work: u32,
}

/// What the ticks of `Guard.step_many` did: the fields of `Step`, each with a row for every tick.
#[pyclass(frozen, get_all, module = "standoff")]
pub struct Steps {
    pub position: Py<PyArray2<f32>>,
    pub status: Py<PyAny>,
    pub clearance: Py<PyArray1<f32>>,
    pub cause: Py<PyAny>,
    pub blocked_by: Py<PyList>,
    pub fault: Py<PyArray1<bool>>,
    pub astray: Py<PyAny>,
    pub work: Py<PyArray1<u32>>,
}

/// The nearest pair at a pose.
#[pyclass(frozen, get_all, module = "standoff")]
pub struct Nearest {
    pub parts: Pair,
    /// A proven lower bound on their gap; negative where their covers overlap.
    pub gap: f32,
}

/// Whether a pose or a segment is clear. It is true only if so.
#[pyclass(frozen, get_all, module = "standoff")]
pub struct Check {
    /// "clear", "blocked", or "undecided" where the work ran out.
    pub verdict: String,
    /// The share of the segment, from its start, that is proven clear. For a pose it is 0 or 1.
    pub fraction: f32,
    /// The pair that blocks, or None.
    pub parts: Option<Pair>,
    /// For a trajectory that is not clear, the row that starts this segment; else None.
    pub waypoint: Option<usize>,
}

impl Check {
    pub fn clear() -> Self {
        Self { verdict: CLEAR.into(), fraction: 1.0, parts: None, waypoint: None }
    }
}

picklable! {
    Step { position, status, clearance, cause, blocked_by, fault, astray, work }

    fn __repr__(&self) -> String {
        let Self { position, status, clearance, blocked_by, .. } = self;
        format!(
            "<Step {status} at {position}, clearance {clearance}, {} {blocked_by:?}>",
            self.cause.as_deref().unwrap_or("no cause")
        )
    }
}

picklable! {
    Steps { position, status, clearance, cause, blocked_by, fault, astray, work }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.work.bind(py).len()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let free = self.status.bind(py).call_method0("tolist")?.call_method1("count", ("free",))?;
        Ok(format!("<Steps: {} ticks, {free} free>", self.__len__(py)))
    }
}

picklable! {
    Nearest { parts, gap }

    fn __repr__(&self) -> String {
        format!("<Nearest {:?}, gap {}>", self.parts, self.gap)
    }
}

picklable! {
    Check { verdict, fraction, parts, waypoint }

    fn __bool__(&self) -> bool {
        self.verdict == CLEAR
    }

    fn __repr__(&self) -> String {
        let parts = self.parts.as_ref().map(|parts| format!(" by {parts:?}")).unwrap_or_default();
        let waypoint = self.waypoint.map(|row| format!(" from waypoint {row}")).unwrap_or_default();
        format!("<Check {}{parts}, fraction {}{waypoint}>", self.verdict, self.fraction)
    }
}
