//! The scene that `standoff audit -o` writes.

use std::path::Path;

use anyhow::Result;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::advice::{Advice, Entry, Remedy};
use crate::bake::Setup;
use crate::scene_edit;

/// Starts each comment that the audit writes.
const MARK: &str = "standoff audit:";

impl Advice {
    /// The text of the scene with the advice applied, to be saved as `output`.
    pub fn scene(&self, setup: &Setup, output: &Path) -> Result<String> {
        let mut scene = scene_edit::open(setup, output)?;
        for Entry { parts, remedy, why } in self.entries.values() {
            let (names, comment) = (parts.map(|part| setup.part_name(part)), &format!("{MARK} {why}"));
            let pair = Array::from_iter(names).into();
            match *remedy {
                Remedy::Check => scene_edit::push_item(&mut scene, "check", pair, comment),
                Remedy::Skip => scene_edit::push_item(&mut scene, "skip", pair, comment),
                Remedy::Margin(margin) => set_margin(&mut scene, names, margin, comment),
            }
        }
        Ok(scene.to_string())
    }
}

/// A pair may have only one `[[pair]]`, so the scene's own is changed in place.
fn set_margin(scene: &mut DocumentMut, names: [&str; 2], margin: f64, comment: &str) {
    let is_theirs = |table: &dyn TableLike| {
        let between = table.get("between").and_then(Item::as_array).into_iter().flatten();
        between.filter_map(Value::as_str).filter(|name| names.contains(name)).count() == 2
    };
    let own = scene_edit::tables(scene, "pair").into_iter().enumerate().find(|(_, table)| is_theirs(*table));
    if let Some((index, table)) = own {
        scene_edit::set(table, "margin", margin);
        scene_edit::comment_on(scene, "pair", index, comment, MARK);
    } else {
        let table = Table::from_iter([("between", Value::from_iter(names)), ("margin", margin.into())]);
        scene_edit::push_table(scene, "pair", table, comment);
    }
}
