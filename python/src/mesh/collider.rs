//! The bodies and colliders of `standoff.mesh`, as the core takes them.

use numpy::PyArray1;
use pyo3::prelude::*;
use standoff::math::{Pose, Rotation, Vec3};
use standoff::model::{Model as Baked, PartId};
use standoff::response::{Body, Collider};
use standoff::shape::Convex;

use super::rows;
use crate::model::Model;
use crate::numbers::{self, Given};
use crate::refused;

pub fn body(given: &Given) -> PyResult<Body> {
    let mut body = Body::new(given.getattr("thickness")?.extract()?, given.getattr("friction")?.extract()?);
    (body.group, body.mask) = (given.getattr("group")?.extract()?, given.getattr("mask")?.extract()?);
    Ok(body)
}

/// An item of a step's `colliders`. A robot is many of the core's.
pub enum Solid {
    Shape(Box<Collider<'static>>),
    Robot { model: Py<Model>, parts: Vec<PartId>, ends: [Vec<f32>; 2], body: Body },
}

impl Solid {
    pub fn of(given: &Given) -> PyResult<Self> {
        let number = |name: &str| given.getattr(name)?.extract::<f32>();
        let shape = match given.getattr("_kind")?.extract::<String>()?.as_str() {
            "box" => Some(Convex::cuboid(numbers::triple("size", &given.getattr("size")?)?.map(|it| it as f32).into())),
            "sphere" => Some(Convex::sphere(number("radius")?)),
            "capsule" => Some(Convex::capsule(number("radius")?, number("length")?)),
            "half-space" => None,
            _ => return Self::robot(given),
        };
        let ([from, to], body) = (ends(given, pose)?, body(&given.getattr("body")?)?);
        let collider = match shape {
            Some(shape) => Collider::shape(shape, &from, &to, body),
            None => Collider::half_space(&from, &to, body),
        };
        Ok(Self::Shape(Box::new(collider.map_err(refused)?)))
    }

    fn robot(given: &Given) -> PyResult<Self> {
        let (model, body): (Py<Model>, _) = (given.getattr("model")?.extract()?, body(&given.getattr("body")?)?);
        let baked = model.get().baked();
        let ends = ends(given, |_, pose| numbers::pose(baked, pose))?;
        let count = Collider::parts(&baked, &ends[0], &ends[1], body).size_hint().0 as u16;
        let find = |name: &String| {
            let part = baked.part(name).filter(|part| part.0 < count);
            part.ok_or_else(|| refused(format!("the model has no link or baked obstacle {name:?}")))
        };
        let parts = match given.getattr("parts")?.extract::<Option<Vec<String>>>()? {
            Some(names) => names.iter().map(find).collect::<PyResult<_>>()?,
            None => (0..count).map(PartId).collect(),
        };
        Ok(Self::Robot { model, parts, ends, body })
    }

    pub fn model(&self) -> Option<Baked<'_>> {
        if let Self::Robot { model, .. } = self { Some(model.get().baked()) } else { None }
    }

    /// The core's colliders, with the name of each that is a part. `model` is [this one's](Self::model).
    pub fn colliders<'a>(&'a self, model: Option<&'a Baked<'a>>) -> PyResult<Vec<(Collider<'a>, Option<&'a str>)>> {
        match (self, model) {
            (Self::Robot { parts, ends: [from, to], body, .. }, Some(model)) => {
                let part =
                    |&id| Ok((Collider::part(model, id, from, to, *body).map_err(refused)?, model.part_name(id)));
                parts.iter().map(part).collect()
            }
            (Self::Shape(collider), _) => Ok(vec![(**collider, None)]),
            (Self::Robot { .. }, None) => Err(refused("a robot needs its model")),
        }
    }

    /// A shape's matrix or a robot's joints at this share of the step, as the core has them.
    pub fn reached<'py>(&self, py: Python<'py>, share: f32) -> PyResult<Given<'py>> {
        match self {
            Self::Shape(collider) => {
                let Pose { rotation: Rotation { x, y, z }, translation: t } = collider.pose_at(share);
                let matrix =
                    vec![[x.x, y.x, z.x, t.x], [x.y, y.y, z.y, t.y], [x.z, y.z, z.z, t.z], [0.0, 0.0, 0.0, 1.0]];
                Ok(rows(py, matrix)?.into_any())
            }
            Self::Robot { ends: [from, to], .. } => {
                let joint = |(&from, &to): (&f32, &f32)| if share == 1.0 { to } else { from + (to - from) * share };
                Ok(PyArray1::from_vec(py, from.iter().zip(to).map(joint).collect()).into_any())
            }
        }
    }
}

/// Without an `end`, it stands still.
fn ends<T: Clone>(given: &Given, read: impl Fn(&str, &Given) -> PyResult<T>) -> PyResult<[T; 2]> {
    let (start, end) = (read("start", &given.getattr("start")?)?, given.getattr("end")?);
    Ok([start.clone(), if end.is_none() { start } else { read("end", &end)? }])
}

fn pose(name: &str, given: &Given) -> PyResult<Pose> {
    match numbers::place(name, given)?.as_slice() {
        &[x, y, z] => Ok(Pose::at(Vec3::new(x, y, z))),
        matrix if matrix[12..] == [0.0, 0.0, 0.0, 1.0] => {
            let [x, y, z, translation] = [0, 1, 2, 3].map(|at| Vec3::new(matrix[at], matrix[at + 4], matrix[at + 8]));
            Ok(Pose { rotation: Rotation { x, y, z }, translation })
        }
        _ => Err(refused(format!("the last row of `{name}` is not 0, 0, 0, 1; the position goes in the last column"))),
    }
}
