//! The compiled part of the Python package. `standoff/standoff.pyi` has its types, and `docs/python.md` is its manual.

mod answers;
mod commands;
mod guard;
mod mesh;
mod model;
mod named;
mod numbers;
mod owned;
mod pickle;
mod ticks;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

/// Every failure is bad input of some kind.
fn refused(error: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

/// Does long work without the GIL, on threads that end with it. A forked process would inherit rayon's lasting pool
/// without its threads, and wait for them for ever.
fn on_own_threads<T: Send>(py: Python<'_>, work: impl FnOnce() -> anyhow::Result<T> + Send) -> PyResult<T> {
    /// In bytes: what the command's main thread has.
    const STACK: usize = 8 << 20;
    let pool = || rayon::ThreadPoolBuilder::new().stack_size(STACK);
    let done = py.detach(|| pool().build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work)));
    done.map_err(|error| PyOSError::new_err(format!("cannot start threads: {error}")))?.map_err(refused)
}

fn warn(py: Python<'_>, warnings: impl IntoIterator<Item = impl AsRef<str>>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|text| py.import("warnings")?.call_method1("warn", (text.as_ref(),)).map(drop))
}

/// A collision guard for robot arms. Units are metres, radians and seconds.
#[pyo3::pymodule(name = "standoff")]
mod module {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::answers::{Check, Nearest, Step, Steps};
    #[pymodule_export]
    use crate::commands::{guard_log, identify, measure_table, motion_to_record};
    #[pymodule_export]
    use crate::guard::Guard;
    #[pymodule_export]
    use crate::model::{Joint, Model, bake};

    /// What `standoff.mesh` is built on stays out of `__all__`.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.setattr("_Mesh", module.py().get_type::<crate::mesh::Mesh>())?;
        module.setattr("_Resolver", module.py().get_type::<crate::mesh::Resolver>())
    }
}
