//! Reads MuJoCo's MJCF into a tree of links. See `docs/mjcf.md`.
//!
//! `files` joins the includes. `compiler`, `defaults` and `assets` read what bodies refer to, and `tree` the bodies,
//! with each `joint` and `geom`. `links` makes a robot of them, which `equalities` and `contacts` finish.

mod assets;
mod attributes;
mod compiler;
mod contacts;
mod defaults;
mod equalities;
mod files;
mod geom;
mod joint;
mod limits;
mod links;
mod shapes;
mod tree;

use std::path::Path;

use anyhow::Result;

use super::meshes::Meshes;
use super::{Geometry, Robot};
use crate::input::names::listed;
use assets::Assets;
use compiler::Compiler;
use contacts::Contacts;
use defaults::Classes;
use files::Files;
pub(super) use files::is_mjcf;
use tree::Tree;

const SECTIONS: [&str; 18] = [
    "compiler",
    "option",
    "size",
    "statistic",
    "visual",
    "default",
    "extension",
    "custom",
    "asset",
    "worldbody",
    "deformable",
    "contact",
    "equality",
    "tendon",
    "actuator",
    "sensor",
    "keyframe",
    "include",
];

pub(super) fn read(
    path: &Path,
    meshes: &mut Meshes,
    chosen: &dyn Fn(&str) -> Option<Geometry>,
    notes: &mut Vec<String>,
) -> Result<Robot> {
    let files = Files::read(path)?;
    files.included().for_each(|path| meshes.count_as_read(path));
    let documents = files.parse()?;
    let root = files.join(&documents)?;
    if root.element.tag() != "mujoco" || root.all("worldbody").next().is_none() {
        return Err(root.element.error("this is only a part of a model; give the MJCF file that includes it"));
    }
    root.check_tags(&SECTIONS)?;
    if let Some(flex) = root.within("deformable").find(|tag| tag.element.tag() != "skin") {
        return Err(tree::not_rigid(flex.element));
    }

    let compiler = Compiler::read(&root)?;
    let classes = Classes::read(&root, &compiler)?;
    let mut tree = Tree::read(&root, &compiler, &classes)?;
    let contacts = Contacts::read(&root, &mut tree)?;
    let drives = equalities::resolve(&root, &compiler, &classes, &tree, notes)?;
    let joints = limits::of_independent_joints(&tree, &drives, notes)?;
    limits::note_those_not_kept(&root, &classes, &tree, notes)?;

    let mut assets = Assets::read(&root, &compiler, &classes, meshes)?;
    let name = root.element.node.attribute("model").unwrap_or("robot").replace(char::is_control, " ");
    let mut robot = Robot { name, links: Vec::new(), joints, excluded: Vec::new() };
    let links_of_bodies = links::add(&mut robot, &tree, &drives, &mut assets, chosen, notes)?;
    robot.excluded = contacts.excluded(&tree, &compiler, &links_of_bodies, notes);
    Ok(robot)
}

/// Adds one note about these names, if there are any.
fn note(notes: &mut Vec<String>, names: impl IntoIterator<Item = impl AsRef<str>>, message: &str) {
    let names = listed(names);
    notes.extend((!names.is_empty()).then(|| format!("{names}: {message}")));
}
