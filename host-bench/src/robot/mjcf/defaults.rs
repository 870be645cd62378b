//! Default classes: what an element is before its own attributes are applied.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::DVec3;

use super::attributes::{self, flag, set};
use super::compiler::Compiler;
use super::files::Tag;
use super::geom::Geom;
use super::joint::Joint;
use crate::input::names::{self, quoted};
use crate::input::xml::Element;

const MOST_CLASSES: usize = 16_384;
const MAIN: &str = "main";

#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub geom: Geom<'a>,
    pub joint: Joint,
    pub mesh_scale: DVec3,
    pub equality_is_active: bool,
    /// Of actuators. All zero for none.
    pub control_range: [f64; 2],
}

pub struct Classes<'a>(BTreeMap<&'a str, Class<'a>>);

impl<'a> Classes<'a> {
    pub fn read(root: &Tag<'a>, compiler: &Compiler) -> Result<Self> {
        let built_in = Class {
            geom: Geom::BUILT_IN,
            joint: Joint::BUILT_IN,
            mesh_scale: DVec3::ONE,
            equality_is_active: true,
            control_range: [0.0; 2],
        };
        let mut classes = Self(BTreeMap::from([(MAIN, built_in)]));
        for section in root.all("default") {
            if section.element.node.attribute("class").is_some_and(|name| !["", MAIN].contains(&name)) {
                return Err(section
                    .element
                    .error("the outermost <default> is the class `main`; put this one inside one"));
            }
            classes.add(MAIN, *classes.main(), section, compiler)?;
        }
        Ok(classes)
    }

    fn add(&mut self, name: &'a str, mut class: Class<'a>, tag: &Tag<'a>, compiler: &Compiler) -> Result<()> {
        attributes::check(tag.element, "class")?;
        for &Tag { element, .. } in &tag.children {
            match element.tag() {
                "geom" => class.geom.apply(element, compiler)?,
                "joint" => class.joint.apply(element)?,
                "mesh" => {
                    attributes::check(element, "inertia maxhullvert scale")?;
                    set(&mut class.mesh_scale, element.numbers("scale")?.map(DVec3::from));
                }
                "equality" => {
                    attributes::check(element, "active solimp solref")?;
                    set(&mut class.equality_is_active, flag(element, "active")?);
                }
                "general" | "position" => attributes::set_first(&mut class.control_range, element, "ctrlrange")?,
                "default" => {}
                // The other kinds are many, and none of them shapes the robot.
                other => {
                    let read = ["geom", "joint", "mesh", "equality", "default"];
                    if names::nearest(other, read).is_some() {
                        return Err(element.error(names::unknown("tag", other, read)));
                    }
                }
            }
        }
        self.0.insert(name, class);
        for inner in tag.all("default") {
            let name = inner.element.text("class")?;
            if self.0.contains_key(name) {
                return Err(inner.element.error(format!("a second class called {}; rename one", quoted(name))));
            } else if self.0.len() >= MOST_CLASSES {
                return Err(inner.element.error(format!("over {MOST_CLASSES} classes, the limit")));
            }
            self.add(name, class, inner, compiler)?;
        }
        Ok(())
    }

    pub fn main(&self) -> &Class<'a> {
        &self.0[MAIN]
    }

    /// The class that an attribute names, if it is there.
    pub fn named(&self, element: Element, attribute: &str) -> Result<Option<&Class<'a>>> {
        let Some(name) = element.node.attribute(attribute) else { return Ok(None) };
        let unknown = || element.error(names::unknown("class", name, self.0.keys().copied()));
        self.0.get(name).ok_or_else(unknown).map(Some)
    }

    /// The class of an element outside the tree of bodies.
    pub fn of(&self, element: Element) -> Result<&Class<'a>> {
        Ok(self.named(element, "class")?.unwrap_or(self.main()))
    }
}
