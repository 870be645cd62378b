//! Numbers from any sequence or array, whatever its type and its layout in memory.

use numpy::{PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods, dtype};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use standoff::model::Model;
use standoff_host::budget::Budget;

use crate::refused;

pub type Given<'py> = Bound<'py, PyAny>;

/// One number for each joint.
pub fn pose(model: Model, given: &Given) -> PyResult<Vec<f32>> {
    let wanted = || format!("a pose has one number for each of {:?}", joint_names(model));
    Ok(narrowed(&read(given, |shape| shape == [model.joints().len()], wanted)?.1))
}

/// How many poses there are, and their numbers one after another.
pub fn poses(model: Model, given: &Given) -> PyResult<(usize, Vec<f32>)> {
    let joints = model.joints().len();
    let wanted = || format!("each row is a pose of {joints} numbers, one for each of {:?}", joint_names(model));
    let (rows, numbers) = read(given, |shape| shape == [0] || matches!(shape, [_, row] if *row == joints), wanted)?;
    Ok((rows, narrowed(&numbers)))
}

/// The argument of this `name`, which has one number for each of the `places`.
pub fn list(name: &str, places: &[&str], given: &Given) -> PyResult<Vec<f64>> {
    let wanted = || format!("`{name}` has one number for each of {places:?}");
    Ok(read(given, |shape| shape == [places.len()], wanted)?.1)
}

pub fn triple(name: &str, given: &Given) -> PyResult<[f64; 3]> {
    list(name, &["x", "y", "z"], given).map(|numbers| [numbers[0], numbers[1], numbers[2]])
}

/// It is read as text, so that every value means what it does in a scene.
pub fn budget(units: &Given) -> PyResult<Budget> {
    units.str()?.to_cow()?.parse().map_err(refused)
}

fn joint_names<'a>(model: Model<'a>) -> Vec<&'a str> {
    model.joints().map(|joint| joint.name).collect()
}

fn narrowed(numbers: &[f64]) -> Vec<f32> {
    numbers.iter().map(|&number| number as f32).collect()
}

/// The length of the first axis, and all numbers, row by row. `fits` must refuse a shape without axes.
fn read(given: &Given, fits: impl Fn(&[usize]) -> bool, wanted: impl Fn() -> String) -> PyResult<(usize, Vec<f64>)> {
    let py = given.py();
    let copy = copy_of(given).map_err(|error| {
        let is_bad_input = error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyTypeError>(py)
            || error.is_instance_of::<PyOverflowError>(py);
        if is_bad_input { refused(format!("{}: {}", wanted(), error.value(py))) } else { error }
    })?;
    match copy.shape() {
        shape if fits(shape) => Ok((shape[0], copy.to_vec()?)),
        [length] => Err(refused(format!("{}, but this has {length}", wanted()))),
        _ => Err(refused(format!("{}, but this has the shape {}", wanted(), copy.getattr("shape")?))),
    }
}

/// NumPy makes the copy. Rust's own view of an array takes each stride to be a whole number of items.
fn copy_of<'py>(given: &Given<'py>) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = given.py();
    let array = AS_ARRAY.import(py, "numpy", "asanyarray")?.call1((given,))?.cast_into::<PyUntypedArray>()?;
    // NumPy would drop an imaginary part, and take a date or a record for a number.
    if b"cmMV".contains(&array.dtype().kind()) {
        return Err(refused(format!("{} is no real number", array.dtype())));
    }
    let copy = array.call_method1(intern!(py, "astype"), (dtype::<f64>(py), intern!(py, "C")))?;
    // What is masked is unknown, whatever lies under the mask.
    let is_masked = !array.is_exact_instance_of::<PyUntypedArray>() && copy.hasattr(intern!(py, "filled"))?;
    Ok(if is_masked { copy.call_method1("filled", (f64::NAN,))? } else { copy }.cast_into()?)
}
