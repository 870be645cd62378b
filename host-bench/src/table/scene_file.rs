//! Writes a scene again with the measured table.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use toml_edit::{Table, TableLike, Value};

use super::Survey;
use crate::input::names::{self, quoted};
use crate::scene::MOST_OBSTACLES;
use crate::scene_edit;

const MARK: &str = "standoff table:";
/// What an earlier obstacle of the name loses. It keeps its `margin` and `touches`.
const REPLACED: [&str; 8] = ["box", "sphere", "capsule", "cylinder", "mesh", "scale", "treat_as", "rpy"];
/// Numbers are written in whole parts of so many.
const DIGITS: f64 = 1e7;
/// Metres that the surface is raised besides: more than rounding to those digits, and the poses to `f32`, takes off.
const ROUNDING: f64 = 1e-5;

impl Survey<'_> {
    /// Metres by which the written surface lies over the fitted one, so that no touching point is above it.
    pub(super) fn raise(&self) -> f64 {
        self.plane.residuals().fold(0.0, f64::max) + ROUNDING
    }

    /// The text of the scene with the obstacle `name`, to be saved as `output`.
    pub fn scene(&self, name: &str, output: &Path) -> Result<String> {
        let Self { setup, plane, .. } = self;
        names::check(name).context("--name")?;
        let old = setup.obstacles.iter().position(|obstacle| obstacle.name == name);
        ensure!(
            setup.part_names().filter(|part| *part == name).count() == usize::from(old.is_some()),
            "a link, or several obstacles, are called {}; give the table another --name",
            quoted(name)
        );
        let numbers = |vector: DVec3| Value::from_iter(((vector * DIGITS).round() / DIGITS + 0.0).to_array());
        let place = |table: &mut dyn TableLike| {
            scene_edit::set(table, "half_space", numbers(plane.normal));
            scene_edit::set(table, "xyz", numbers(plane.centre + self.raise() * plane.normal));
        };
        let (count, raise) = (plane.touches.len(), 1e3 * self.raise());
        let comment = format!("{MARK} fitted to {count} poses, and raised by {raise:.2} mm to the highest touch.");

        let mut scene = scene_edit::open(setup, output)?;
        if let Some(index) = old {
            let table = scene_edit::tables(&mut scene, "obstacle").swap_remove(index);
            let mut lines: Vec<_> = REPLACED.iter().flat_map(|key| scene_edit::remove(table, key)).collect();
            place(table);
            lines.push(comment);
            scene_edit::comment_on(&mut scene, "obstacle", index, &lines.join("\n"), MARK);
        } else {
            ensure!(
                setup.obstacles.len() < MOST_OBSTACLES,
                "the scene has {MOST_OBSTACLES} obstacles already, the limit"
            );
            let mut table = Table::from_iter([("name", name)]);
            place(&mut table);
            scene_edit::push_table(&mut scene, "obstacle", table, &comment);
        }
        Ok(scene.to_string())
    }
}
