//! Writes a scene again with a fitted servo model, and keeps all else that its owner wrote.

use std::path::Path;

use anyhow::Result;
use toml_edit::{Array, DocumentMut, InlineTable, Table, Value, value};

use super::fit::Fitted;
use crate::bake::Setup;
use crate::bake::bodies::Bodies;
use crate::scene::servo_model::KEY;
use crate::scene_edit;

const HEADING: &str =
    "\n# Fitted by `standoff identify`. Fit it again when the servos, their gains, the load or the rate change.\n";

/// The text of the scene, to be saved as `output`.
pub fn with_model(setup: &Setup, model: &Fitted, output: &Path) -> Result<String> {
    let mut scene = scene_edit::open(setup, output)?;
    let old = scene.remove(KEY);
    let heading = old.as_ref().and_then(|old| old.as_table()?.decor().prefix()?.as_str()).unwrap_or(HEADING);
    let mut added = DocumentMut::new();
    let mut table = table(setup, model);
    table.decor_mut().set_prefix(heading);
    added.insert(KEY, table.into());
    Ok(format!("{}\n{added}", scene.to_string().trim_end()))
}

/// With the digits of the `f32`, and not those of its `f64`.
fn number(figure: f32) -> Value {
    figure.to_string().parse().unwrap_or(f64::from(figure)).into()
}

fn table(setup: &Setup, model: &Fitted) -> Table {
    let (robot, response) = (&setup.robot, &model.response);
    let figures = [
        ("delay", response.delay),
        ("frequency", response.frequency),
        ("damping", response.damping),
        ("period", response.period),
        ("fade", response.fade),
        ("saturation", response.saturation),
    ];
    let mut table: Table = figures.into_iter().map(|(key, figure)| (key, number(figure))).collect();
    table["down"] = value(Array::from_iter([response.down.x, response.down.y, response.down.z].map(number)));

    let mut joints = Table::new();
    joints.set_implicit(true);
    for (name, servo) in robot.joint_names().zip(&model.joints) {
        let gains = robot.joint_names().zip(&servo.error_gains).filter(|(_, gain)| **gain > 0.0);
        let gains: InlineTable = gains.map(|(name, gain)| (name, number(*gain))).collect();
        let entries =
            [("error", number(servo.error)), ("compliance", number(servo.compliance)), ("gains", gains.into())];
        joints.insert(name, Table::from_iter(entries).into());
    }
    table["joints"] = joints.into();

    let moments = Bodies::lead_links(robot).zip(&model.moments).map(|(link, moment)| {
        (robot.links[link].name.as_str(), Array::from_iter(moment.as_vec3().to_array().map(number)))
    });
    table["moments"] = Table::from_iter(moments).into();
    table
}
