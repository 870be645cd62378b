//! A scene's obstacles and its keep-in box.

use anyhow::{Context, Result};
use glam::{DAffine3, DVec3};

use super::margin;
use super::value::{Name, Table, Value};
use crate::cover::{Fill, Shape, Solid};
use crate::input::LONGEST;
use crate::input::names::{self, listed, quoted};
use crate::robot::frame;
use crate::robot::meshes::Meshes;

const SHAPES: [&str; 6] = ["box", "sphere", "capsule", "cylinder", "half_space", "mesh"];

/// An angle beyond two turns, in radians, is in degrees.
pub const WIDEST_ANGLE: f64 = 12.6;

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Name,
    /// In the root link's frame.
    pub pose: DAffine3,
    pub form: Form,
    /// What `treat_as` says of a mesh.
    pub fill: Option<Fill>,
    pub margin: Option<f64>,
    pub touches: Vec<Name>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Solid(Solid),
    /// All that is behind the plane through the entry's origin. The unit normal points to the free side.
    HalfSpace(DVec3),
}

pub fn read(value: Value, meshes: &mut Meshes) -> Result<Entry> {
    let table =
        value.table(&[&["name", "xyz", "rpy", "scale", "treat_as", "margin", "touches"][..], &SHAPES].concat())?;
    let name = table.required("name")?.name()?;
    let [shape] = SHAPES.iter().filter_map(|key| table.get(key)).collect::<Vec<_>>()[..] else {
        return Err(value.error(format!("obstacle {} needs exactly one of {}", quoted(&name.text), listed(SHAPES))));
    };
    if let Some(scale) = table.get("scale").filter(|_| shape.key != "mesh") {
        return Err(scale.error("`scale` is for meshes only; change the sizes instead"));
    }
    if let Some(treat_as) = table.get("treat_as").filter(|_| shape.key != "mesh") {
        return Err(treat_as.error("`treat_as` is for meshes only; every other shape is solid"));
    }
    let solid = |shape| Form::Solid(Solid { placement: DAffine3::IDENTITY, shape });
    let round = || shape.numbers("[RADIUS, LENGTH]", 0.0..=LONGEST, "metres");
    let form = match shape.key {
        "box" => solid(Shape::Box { size: sizes(shape)? }),
        "sphere" => solid(Shape::Sphere { radius: shape.number(0.0..=LONGEST, "metres")? }),
        "capsule" => round().map(|[radius, length]| solid(Shape::Capsule { radius, length }))?,
        "cylinder" => round().map(|[radius, length]| solid(Shape::Cylinder { radius, length }))?,
        "half_space" => {
            let wanted = "a direction to the free side, such as [0, 0, 1] for a floor";
            let normal = DVec3::from(shape.numbers(wanted, -LONGEST..=LONGEST, "any unit")?);
            Form::HalfSpace(normal.try_normalize().ok_or_else(|| shape.must_be(wanted))?)
        }
        _ => {
            let scale = table.optional("scale", scale)?.unwrap_or(DVec3::ONE);
            let mesh = meshes.load(shape.text()?, value.file.folder(), DAffine3::IDENTITY, scale);
            let place = || format!("{}: obstacle {}", value.file.place(shape.offset()), quoted(&name.text));
            Form::Solid(mesh.with_context(place)?)
        }
    };
    // A mesh or a plane is often drawn in place. Any other shape without a centre is a slip.
    if !matches!(shape.key, "mesh" | "half_space") {
        table.required("xyz")?;
    }
    Ok(Entry {
        name,
        pose: pose(table)?,
        form,
        fill: table.optional("treat_as", fill)?,
        margin: table.optional("margin", margin)?,
        touches: table.optional("touches", Value::names)?.unwrap_or_default(),
    })
}

/// The keep-in box's centre and full sizes.
pub fn read_keep_in(value: Value) -> Result<(DAffine3, DVec3)> {
    let table = value.table(&["box", "xyz", "rpy"])?;
    let size = table.required("box")?;
    if sizes(size)?.min_element() == 0.0 {
        return Err(size.must_be("three sizes above 0"));
    }
    table.required("xyz")?;
    Ok((pose(table)?, sizes(size)?))
}

pub(super) fn pose(table: Table) -> Result<DAffine3> {
    let xyz = table.optional("xyz", |xyz| xyz.numbers("[X, Y, Z]", -LONGEST..=LONGEST, "metres"))?;
    let rpy =
        table.optional("rpy", |rpy| rpy.numbers("[ROLL, PITCH, YAW]", -WIDEST_ANGLE..=WIDEST_ANGLE, "radians"))?;
    Ok(frame(xyz.unwrap_or_default(), rpy.unwrap_or_default()))
}

fn fill(value: Value) -> Result<Fill> {
    let choice = names::find("`treat_as` value", value.text()?, ["solid", "surface"]);
    Ok([Fill::Solid, Fill::Surface][choice.map_err(|error| value.error(error))?])
}

fn sizes(value: Value) -> Result<DVec3> {
    Ok(value.numbers("three full sizes, [X, Y, Z]", 0.0..=LONGEST, "metres")?.into())
}

fn scale(value: Value) -> Result<DVec3> {
    let (range, unit) = (-LONGEST..=LONGEST, "metres a unit");
    if value.is_array() {
        Ok(value.numbers("one factor, or [X, Y, Z]", range, unit)?.into())
    } else {
        Ok(DVec3::splat(value.number(range, unit)?))
    }
}
