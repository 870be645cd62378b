//! Numbers from any sequence or array, whatever its type and its layout in memory.

use numpy::{PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods, dtype};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use standoff::math::Vec3;
use standoff::mesh::MAX_COORDINATE;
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
    let (shape, numbers) = read(given, |shape| shape == [0] || matches!(shape, [_, row] if *row == joints), wanted)?;
    Ok((shape[0], narrowed(&numbers)))
}

/// The argument of this `name`, which has a pose for each of so many `rows`.
pub fn so_many_poses(name: &str, rows: usize, model: Model, given: &Given) -> PyResult<Vec<f32>> {
    match poses(model, given)? {
        (count, numbers) if count == rows => Ok(numbers),
        (count, _) => Err(refused(format!("`{name}` has a pose for each of the {rows} rows, but this has {count}"))),
    }
}

/// One pose, or poses in an array of any shape. Gives the shape without the joints' axis.
pub fn any_poses(model: Model, given: &Given) -> PyResult<(Vec<usize>, Vec<f32>)> {
    let wanted = || format!("a pose, or each row, has one number for each of {:?}", joint_names(model));
    let (mut shape, numbers) = read(given, |shape| shape.last() == Some(&model.joints().len()), wanted)?;
    shape.pop();
    Ok((shape, narrowed(&numbers)))
}

/// The argument of this `name`, which has a number for each of so many `rows`.
pub fn column(name: &str, rows: usize, given: &Given) -> PyResult<Vec<f64>> {
    Ok(read(given, |shape| shape == [rows], || format!("`{name}` has a number for each of the {rows} rows"))?.1)
}

/// As [`column`], but one number may stand for all.
pub fn one_or_column(name: &str, rows: usize, given: &Given) -> PyResult<Vec<f64>> {
    let wanted = || format!("`{name}` is one number, or has one for each of the {rows} rows");
    let (shape, numbers) = read(given, |shape| shape.is_empty() || shape == [rows], wanted)?;
    Ok(if shape.is_empty() { numbers.repeat(rows) } else { numbers })
}

/// Rows of x, y and z, or an image of them.
pub fn points(given: &Given) -> PyResult<Vec<Vec3>> {
    let wanted = || "each row of `points` is an x, a y and a z".to_owned();
    let (_, numbers) = read(given, |shape| matches!(shape, [0] | [.., 3]), wanted)?;
    if let Some(index) = numbers.iter().position(|number| !number.is_finite()) {
        let cure = "leave out what the camera did not see, as by points[np.isfinite(points).all(-1)]";
        return Err(refused(format!("point {} is not finite; {cure}", index / 3)));
    }
    Ok(numbers.chunks_exact(3).map(|point| Vec3::new(point[0] as f32, point[1] as f32, point[2] as f32)).collect())
}

/// The argument of this `name`, which has a row for each vertex of a mesh, and so many if their `count` is known.
pub fn vertices(name: &str, count: Option<usize>, given: &Given) -> PyResult<Vec<Vec3>> {
    let each = || count.map_or("vertex".to_owned(), |count| format!("of the {count} vertices"));
    let fits = |shape: &[usize]| matches!(shape, [rows, 3] if count.is_none_or(|count| count == *rows));
    let numbers = narrowed(&read(given, fits, || format!("`{name}` has a row of x, y and z for each {}", each()))?.1);
    if let Some(index) = numbers.iter().position(|number| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(number)) {
        return Err(refused(format!("vertex {} of `{name}` is NaN, or over {MAX_COORDINATE:e} out", index / 3)));
    }
    Ok(numbers.chunks_exact(3).map(|point| Vec3::new(point[0], point[1], point[2])).collect())
}

/// The argument of this `name`, which is a list of indices below `limit`, of this `length` if that is known.
pub fn indices(name: &str, length: Option<usize>, limit: usize, given: &Given) -> PyResult<Vec<u32>> {
    let so_many = || length.map(|length| format!("{length} ")).unwrap_or_default();
    let fits = |shape: &[usize]| matches!(shape, [found] if length.is_none_or(|length| length == *found));
    let (_, numbers) = read(given, fits, || format!("`{name}` is a list of {}indices", so_many()))?;
    below(name, limit, 1, given, &numbers)
}

/// As [`indices`], in any number of rows.
pub fn index_rows<const N: usize>(name: &str, limit: usize, given: &Given) -> PyResult<Vec<[u32; N]>> {
    let fits = |shape: &[usize]| shape == [0] || matches!(shape, [_, row] if *row == N);
    let (_, numbers) = read(given, fits, || format!("each row of `{name}` has {N} vertex numbers"))?;
    Ok(below(name, limit, N, given, &numbers)?.as_chunks().0.to_vec())
}

fn below(name: &str, limit: usize, row: usize, given: &Given, numbers: &[f64]) -> PyResult<Vec<u32>> {
    // A mask would otherwise name vertices 0 and 1.
    if !numbers.is_empty() && as_array(given)?.dtype().kind() == b'b' {
        return Err(refused(format!("`{name}` has indices, not truth values; np.flatnonzero gives those of a mask")));
    }
    match numbers.iter().position(|number| !(0.0..limit as f64).contains(number) || number.fract() != 0.0) {
        Some(at) => {
            Err(refused(format!("`{name}[{}]` has {}, which is no index below {limit}", at / row, numbers[at])))
        }
        None => Ok(numbers.iter().map(|&number| number as u32).collect()),
    }
}

/// The argument of this `name`: the 3 numbers of a position, or the 16 of a matrix.
pub fn place(name: &str, given: &Given) -> PyResult<Vec<f32>> {
    let wanted = || format!("`{name}` is an x, a y and a z, or a 4 by 4 matrix");
    Ok(narrowed(&read(given, |shape| matches!(shape, [3] | [4, 4]), wanted)?.1))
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

/// The shape, and all numbers, row by row.
fn read(
    given: &Given,
    fits: impl Fn(&[usize]) -> bool,
    wanted: impl Fn() -> String,
) -> PyResult<(Vec<usize>, Vec<f64>)> {
    let py = given.py();
    let copy = copy_of(given).map_err(|error| {
        let is_bad_input = error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyTypeError>(py)
            || error.is_instance_of::<PyOverflowError>(py);
        if is_bad_input { refused(format!("{}: {}", wanted(), error.value(py))) } else { error }
    })?;
    match copy.shape() {
        shape if fits(shape) => Ok((shape.to_vec(), copy.to_vec()?)),
        [length] => Err(refused(format!("{}, but this has {length}", wanted()))),
        _ => Err(refused(format!("{}, but this has the shape {}", wanted(), copy.getattr("shape")?))),
    }
}

fn as_array<'py>(given: &Given<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(AS_ARRAY.import(given.py(), "numpy", "asanyarray")?.call1((given,))?.cast_into()?)
}

/// NumPy makes the copy. Rust's own view of an array takes each stride to be a whole number of items.
fn copy_of<'py>(given: &Given<'py>) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
    let (py, array) = (given.py(), as_array(given)?);
    // NumPy would drop an imaginary part, and take a date or a record for a number.
    if b"cmMV".contains(&array.dtype().kind()) {
        return Err(refused(format!("{} is no real number", array.dtype())));
    }
    let copy = array.call_method1(intern!(py, "astype"), (dtype::<f64>(py), intern!(py, "C")))?;
    // What is masked is unknown, whatever lies under the mask.
    let is_masked = !array.is_exact_instance_of::<PyUntypedArray>() && copy.hasattr(intern!(py, "filled"))?;
    Ok(if is_masked { copy.call_method1("filled", (f64::NAN,))? } else { copy }.cast_into()?)
}
