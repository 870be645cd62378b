//! The Python package. `standoff.pyi` has its types, and `docs/python.md` is its manual.

mod answers;
mod guard;
mod identify;
mod model;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Every failure is bad input of some kind.
fn refused(error: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

fn warn(py: Python<'_>, warnings: impl IntoIterator<Item = impl AsRef<str>>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|text| py.import("warnings")?.call_method1("warn", (text.as_ref(),)).map(drop))
}

/// A collision guard for robot arms. Units are metres, radians and seconds.
#[pyo3::pymodule(name = "standoff")]
mod module {
    #[pymodule_export]
    use crate::answers::{Check, Nearest, Step};
    #[pymodule_export]
    use crate::guard::Guard;
    #[pymodule_export]
    use crate::identify::{identify, motion_to_record};
    #[pymodule_export]
    use crate::model::{Joint, Model, bake};
}
