//! Reads the pairs of links that an SRDF disables.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use anyhow::Result;

use super::Robot;
use super::urdf::parse_robot_xml;
use crate::input::MIB;
use crate::input::names;
use crate::input::xml::{self, Element};

const LARGEST_FILE: u64 = 16 * MIB;
const TAGS: [&str; 3] = ["disable_collisions", "enable_collisions", "disable_default_collisions"];

/// How many unknown links get a note of their own.
const NOTED: usize = 8;

/// The reason that the file gives for each disabled pair of links, the lower index first.
pub type Disabled = BTreeMap<[usize; 2], String>;

/// One SRDF often serves several builds of a robot, so a link that this one lacks gets a note. Its pairs stay checked.
pub fn read(path: &Path, robot: &Robot, notes: &mut Vec<String>) -> Result<Disabled> {
    let file = xml::read(path, LARGEST_FILE, &[&["robot"][..], &TAGS].concat())?;
    let document = parse_robot_xml(&file)?;
    let root = Element { file: &file, node: document.root_element() };
    if root.all("link").next().is_some() && root.all("disable_collisions").next().is_none() {
        return Err(root.error("this is a URDF, not an SRDF"));
    }
    root.check_spelling(&TAGS)?;

    let indices: HashMap<_, _> = robot.link_names().zip(0..).collect();
    let mut unknown = BTreeSet::new();
    let mut link = |tag: Element, attribute| {
        let name = tag.text(attribute)?;
        let index: Option<usize> = indices.get(name).copied();
        if index.is_none() {
            let message = || tag.error(names::unknown("link", name, robot.link_names()));
            if tag.tag() == "enable_collisions" {
                return Err(message());
            } else if unknown.insert(name.to_owned()) && unknown.len() <= NOTED {
                notes.push(format!("{} (its lines disable nothing)", message()));
            }
        }
        Ok(index)
    };

    // As in MoveIt: whole links first, then the pairs enabled again, then single pairs.
    let mut disabled = Disabled::new();
    let whole = root.all("disable_default_collisions").map(|tag| link(tag, "link")).collect::<Result<BTreeSet<_>>>()?;
    for a in whole.into_iter().flatten() {
        let others = (0..robot.links.len()).filter(|&b| b != a);
        disabled.extend(others.map(|b| ([a.min(b), a.max(b)], "disable_default_collisions".to_owned())));
    }
    for tag in root.all("enable_collisions").chain(root.all("disable_collisions")) {
        let (Some(a), Some(b)) = (link(tag, "link1")?, link(tag, "link2")?) else { continue };
        if tag.tag() == "enable_collisions" {
            disabled.remove(&[a.min(b), a.max(b)]);
        } else if a != b {
            disabled.insert([a.min(b), a.max(b)], tag.node.attribute("reason").unwrap_or("").to_owned());
        }
    }
    if unknown.len() > NOTED {
        notes.push(format!("{}: {} more links are not in the URDF", path.display(), unknown.len() - NOTED));
    }
    Ok(disabled)
}
