//! Lets a class of plain fields be pickled and copied, and so come back from another process.

/// Takes a class with all its fields, and then its other Python methods.
macro_rules! picklable {
    ($class:ident { $($field:ident),* } $($methods:tt)*) => {
        #[pymethods]
        impl $class {
            #[classmethod]
            fn _from_fields(_class: &Bound<'_, pyo3::types::PyType>, fields: &Bound<'_, PyAny>) -> PyResult<Self> {
                Ok(Self { $($field: fields.get_item(stringify!($field))?.extract()?),* })
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyAny>,))> {
                let fields = pyo3::types::PyDict::new(py);
                $(fields.set_item(stringify!($field), &self.$field)?;)*
                Ok((py.get_type::<Self>().getattr("_from_fields")?, (fields.into_any(),)))
            }

            $($methods)*
        }
    };
}

pub(crate) use picklable;
