//! Writes a scene again with something added, and keeps all else that its owner wrote.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, Item, RawString, Table, TableLike, Value};

use crate::bake::Setup;
use crate::output::resolved;

/// The lists of tables that name files, and the keys that do.
const PATHS: [(&str, &[&str]); 2] = [("obstacle", &["mesh"]), ("robot", &crate::scene::robot::FILE_KEYS)];

/// The setup's scene, ready to be saved as `output`.
pub fn open(setup: &Setup, output: &Path) -> Result<DocumentMut> {
    let mut scene = setup.scene_text.parse().context("the scene cannot be written again")?;
    if let Some(path) = &setup.scene_path {
        keep_files_found(&mut scene, path, output);
    }
    Ok(scene)
}

/// The tables of a list, whether it is written as `[[key]]` or inline.
pub fn tables<'a>(scene: &'a mut DocumentMut, key: &str) -> Vec<&'a mut dyn TableLike> {
    match scene.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
        Some(Item::Value(Value::Array(items))) => {
            items.iter_mut().filter_map(Value::as_inline_table_mut).map(|table| table as _).collect()
        }
        _ => Vec::new(),
    }
}

/// Adds an item to a list above the first table, on its own line and below a comment.
pub fn push_item(scene: &mut DocumentMut, key: &str, mut item: Value, comment: &str) {
    let Some(list) = scene.entry(key).or_insert(Array::new().into()).as_array_mut() else { return };
    // What follows the last item, such as its comment, must stay before the new one.
    let mut before = String::new();
    if let Some(last) = list.iter_mut().last() {
        before += text(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    before += text(Some(list.trailing()));
    *item.decor_mut() = Decor::new(format!("{}\n{}    ", before.trim_end(), commented(comment, "    ")), "");
    list.push_formatted(item);
    list.set_trailing_comma(true);
    list.set_trailing("\n");
}

/// Adds a `[[key]]` at the end, below a comment.
pub fn push_table(scene: &mut DocumentMut, key: &str, mut table: Table, comment: &str) {
    if scene.get(key).is_some_and(Item::is_array) {
        return push_item(scene, key, table.into_inline_table().into(), comment);
    }
    let before = text(Some(scene.trailing())).trim_end().to_owned();
    scene.set_trailing("");
    let gap = if before.is_empty() { "\n" } else { "\n\n" };
    table.decor_mut().set_prefix(format!("{before}{gap}{}", commented(comment, "")));
    table.set_position(Some(isize::MAX));
    if let Some(list) = scene.entry(key).or_insert(ArrayOfTables::new().into()).as_array_of_tables_mut() {
        list.push(table);
    }
}

/// Puts a comment right above one of a list's [`tables`], in place of any earlier line that starts with `mark`.
pub fn comment_on(scene: &mut DocumentMut, key: &str, index: usize, comment: &str, mark: &str) {
    let decor = match scene.get_mut(key).and_then(|list| list.get_mut(index)) {
        Some(Item::Table(table)) => table.decor_mut(),
        Some(Item::Value(item)) => item.decor_mut(),
        _ => return,
    };
    let (above, indent) = text(decor.prefix()).rsplit_once('\n').map_or((None, ""), |(a, b)| (Some(a), b));
    let lines = above.into_iter().flat_map(|above| above.split('\n'));
    let kept = lines.filter(|line| !line.trim_start_matches([' ', '\t', '#']).starts_with(mark));
    let kept: String = kept.flat_map(|line| [line, "\n"]).collect();
    decor.set_prefix(format!("{kept}{}{indent}", commented(comment, indent)));
}

/// Sets a key, and keeps the comments around it.
pub fn set(table: &mut dyn TableLike, key: &str, new: impl Into<Value>) {
    let mut new = new.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(table.insert(key, new.into())),
    }
}

/// Takes a key out, and gives the lines of the comments above and beside it.
pub fn remove(table: &mut dyn TableLike, key: &str) -> Vec<String> {
    let above = text(table.key(key).and_then(|key| key.leaf_decor().prefix()));
    let beside = text(table.get(key).and_then(Item::as_value).and_then(|value| value.decor().suffix()));
    let comments = above.lines().chain(beside.lines()).filter_map(|line| line.trim().strip_prefix('#'));
    let comments = comments.map(|comment| comment.trim().to_owned()).collect();
    table.remove(key);
    comments
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn commented(comment: &str, indent: &str) -> String {
    comment.lines().map(|line| format!("{indent}# {line}\n")).collect()
}

/// A path starts from the scene's folder, so in another folder it gets the old one in front.
fn keep_files_found(scene: &mut DocumentMut, from: &Path, to: &Path) {
    let folder = |path: &Path| resolved(std::path::absolute(path).ok()?.parent()?);
    let Some(from) = folder(from).filter(|from| Some(from) != folder(to).as_ref()) else { return };
    for (list, keys) in PATHS {
        for table in tables(scene, list) {
            for key in keys {
                let Some(path) = table.get(key).and_then(Item::as_str) else { continue };
                let path = path.trim().trim_start_matches("file://");
                if !path.contains("://") && Path::new(path).is_relative() {
                    let path = from.join(path);
                    set(table, key, path.to_string_lossy().as_ref());
                }
            }
        }
    }
}
