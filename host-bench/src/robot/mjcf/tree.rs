//! The bodies, with their classes and frames applied and a name for each thing.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use anyhow::{Error, Result};
use glam::DAffine3;

use super::attributes::{self, flag, list};
use super::compiler::Compiler;
use super::defaults::{Class, Classes};
use super::files::Tag;
use super::geom::Placed;
use super::joint::{Freedom, Kind};
use crate::input::names::{self, quoted};
use crate::input::xml::Element;
use crate::robot::{MOST_LINKS, MOST_SHAPES, Mass};

const TAGS: [&str; 14] = [
    "body",
    "joint",
    "freejoint",
    "geom",
    "inertial",
    "frame",
    "site",
    "camera",
    "light",
    "plugin",
    "attach",
    "replicate",
    "composite",
    "flexcomp",
];
const BODY: &str = "axisangle childclass euler fuse gravcomp mocap name pos quat simple sleep user xyaxes zaxis";
const FRAME: &str = "axisangle childclass class euler massscale name pos quat scale scaling xyaxes zaxis";
const INERTIAL: &str = "axisangle diaginertia euler fullinertia mass pos quat xyaxes zaxis";

const EXPAND: &str = "have MuJoCo write it out: `m = mujoco.MjModel.from_xml_path(FILE)`, then \
    `mujoco.mj_saveLastXML(NEW_FILE, m)`";

pub struct Tree<'a> {
    /// Depth first, from the world.
    pub bodies: Vec<Body<'a>>,
    /// In the order of their bodies.
    pub joints: Vec<Freedom<'a>>,
    body_indices: BTreeMap<&'a str, usize>,
    joint_indices: BTreeMap<&'a str, usize>,
}

pub struct Body<'a> {
    pub element: Element<'a>,
    pub name: String,
    /// The world is its own.
    pub parent: usize,
    /// In the parent's frame, with each joint at its reference.
    pub origin: DAffine3,
    pub joints: Range<usize>,
    pub is_free: bool,
    pub is_mocap: bool,
    pub geoms: Vec<Placed<'a>>,
    /// `None` where the geoms give the mass.
    pub mass: Option<Mass>,
}

struct Reader<'r, 'a> {
    compiler: &'r Compiler<'a>,
    classes: &'r Classes<'a>,
    bodies: Vec<Body<'a>>,
    /// With their bodies, since a joint may be written after a body's children.
    joints: Vec<(usize, Freedom<'a>)>,
    geoms: usize,
}

impl<'a> Tree<'a> {
    pub fn read(root: &Tag<'a>, compiler: &Compiler<'a>, classes: &Classes<'a>) -> Result<Self> {
        let world = Body::new(root.element, "world", 0, DAffine3::IDENTITY);
        let mut reader = Reader { compiler, classes, bodies: vec![world], joints: Vec::new(), geoms: 0 };
        for section in root.all("worldbody") {
            attributes::check(section.element, "")?;
            reader.read_children(section, 0, DAffine3::IDENTITY, classes.main())?;
        }
        let Reader { mut bodies, mut joints, .. } = reader;
        joints.sort_by_key(|(body, _)| *body);
        let body_indices = indices(bodies.iter().map(|body| body.element).zip(0..).skip(1), [("world", 0)])?;
        let joint_indices = indices(joints.iter().map(|(_, joint)| joint.element).zip(0..), [])?;

        let [mut body_names, mut joint_names] = [&body_indices, &joint_indices].map(|given| Names::new(given.keys()));
        for (index, body) in bodies.iter_mut().enumerate() {
            body.joints =
                joints.partition_point(|joint| joint.0 < index)..joints.partition_point(|joint| joint.0 <= index);
            if body.name.is_empty() {
                body.name = body_names.unused(&format!("body_{index}"));
            }
            for (_, joint) in &mut joints[body.joints.clone()] {
                if body.is_free {
                    return Err(joint.error("its body also has a free joint; keep one of the two"));
                } else if joint.name.is_empty() {
                    joint.name = joint_names.unused(&format!("{}_joint", body.name));
                }
            }
        }
        Ok(Self { bodies, joints: joints.into_iter().map(|(_, joint)| joint).collect(), body_indices, joint_indices })
    }

    /// The body that an attribute names.
    pub fn body(&self, element: Element, attribute: &str) -> Result<usize> {
        find(&self.body_indices, "body", element, attribute)
    }

    /// The hinge or slide that an attribute names.
    pub fn joint(&self, element: Element, attribute: &str) -> Result<usize> {
        find(&self.joint_indices, "hinge or slide", element, attribute)
    }

    pub fn joint_called(&self, name: &str) -> Option<&Freedom<'a>> {
        self.joint_indices.get(name).map(|&index| &self.joints[index])
    }

    /// A body and those above it, without the world.
    pub fn lineage(&self, body: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(body), |&body| Some(self.bodies[body].parent)).take_while(|&body| body != 0)
    }

    /// The nearest body of the lineage that has a hinge or a slide, or else the world.
    pub fn mover(&self, body: usize) -> usize {
        self.lineage(body).find(|&body| !self.bodies[body].joints.is_empty()).unwrap_or(0)
    }
}

impl<'a> Body<'a> {
    fn new(element: Element<'a>, name: &str, parent: usize, origin: DAffine3) -> Self {
        let (name, geoms) = (name.to_owned(), Vec::new());
        Self { element, name, parent, origin, joints: 0..0, is_free: false, is_mocap: false, geoms, mass: None }
    }
}

impl<'r, 'a> Reader<'r, 'a> {
    /// Reads what a body holds, or what one of its frames does.
    fn read_children(&mut self, tag: &Tag<'a>, body: usize, frame: DAffine3, class: &'r Class<'a>) -> Result<()> {
        tag.check_tags(&TAGS)?;
        for child in &tag.children {
            let (element, classes) = (child.element, self.classes);
            let own_class = |attribute| anyhow::Ok(classes.named(element, attribute)?.unwrap_or(class));
            match element.tag() {
                "body" => self.read_body(child, body, frame, own_class("childclass")?)?,
                "frame" => {
                    attributes::check(element, FRAME)?;
                    if list(element, "scale")?.iter().any(|&scale| scale != 1.0) {
                        return Err(element.error(format!("a <frame> with a `scale` is not supported; {EXPAND}")));
                    }
                    let class = classes.named(element, "childclass")?.map_or_else(|| own_class("class"), Ok)?;
                    self.read_children(child, body, frame * self.compiler.frame(element)?, class)?;
                }
                "geom" => {
                    child.check_tags(&["plugin"])?;
                    let mut geom = own_class("class")?.geom;
                    geom.apply(element, self.compiler)?;
                    self.bodies[body].geoms.push(geom.place(element, frame, self.compiler)?);
                    self.geoms += 1;
                }
                "joint" | "freejoint" if body == 0 => return Err(element.error("a joint must be inside a <body>")),
                "joint" => self.read_joint(element, body, frame, own_class("class")?)?,
                "freejoint" => self.set_free(element, body)?,
                "inertial" => {
                    attributes::check(element, INERTIAL)?;
                    let kilograms = element.number("mass")?.ok_or_else(|| element.missing("mass"))?;
                    let centre = (frame * self.compiler.frame(element)?).translation;
                    self.bodies[body].mass = Some(Mass { kilograms, centre });
                }
                "composite" | "flexcomp" => return Err(not_rigid(element)),
                tag @ ("attach" | "replicate") => {
                    return Err(element.error(format!("<{tag}> is not supported; {EXPAND}")));
                }
                _ => {}
            }
            if !matches!(element.tag(), "body" | "frame" | "geom" | "plugin") && !child.children.is_empty() {
                return Err(element.error(format!("<{}> cannot hold elements; end it with `/>`", element.tag())));
            }
            if self.bodies.len().max(self.joints.len()) > MOST_LINKS || self.geoms > MOST_SHAPES {
                return Err(
                    element.error(format!("over {MOST_LINKS} bodies or joints, or {MOST_SHAPES} geoms, the limits"))
                );
            }
        }
        Ok(())
    }

    fn read_body(&mut self, tag: &Tag<'a>, parent: usize, frame: DAffine3, class: &'r Class<'a>) -> Result<()> {
        let (element, index) = (tag.element, self.bodies.len());
        attributes::check(element, BODY)?;
        let (name, origin) = (attributes::name(element)?.unwrap_or(""), frame * self.compiler.frame(element)?);
        let is_mocap = flag(element, "mocap")?.unwrap_or(false);
        self.bodies.push(Body { is_mocap, ..Body::new(element, name, parent, origin) });
        self.read_children(tag, index, DAffine3::IDENTITY, class)?;
        let mass = &mut self.bodies[index].mass;
        match self.compiler.weighs_geoms {
            Some(true) => *mass = None,
            Some(false) => *mass = mass.or(Some(Mass { kilograms: 0.0, centre: glam::DVec3::ZERO })),
            None => {}
        }
        Ok(())
    }

    fn read_joint(&mut self, element: Element<'a>, body: usize, frame: DAffine3, class: &Class) -> Result<()> {
        let mut joint = class.joint;
        joint.apply(element)?;
        match joint.kind {
            Kind::Hinge | Kind::Slide => self.joints.push((body, joint.freedom(element, frame, self.compiler)?)),
            Kind::Free => self.set_free(element, body)?,
            Kind::Ball => {
                let name = label(element);
                return Err(element.error(format!("the ball joint{name} is not supported; write it as three hinges")));
            }
        }
        Ok(())
    }

    fn set_free(&mut self, element: Element, body: usize) -> Result<()> {
        if self.bodies[body].parent != 0 {
            return Err(element.error(format!(
                "the free joint{} is not in a child of the world; remove it, or write it as slides and hinges",
                label(element)
            )));
        }
        self.bodies[body].is_free = true;
        Ok(())
    }
}

/// An element's name after a space, if it has one.
pub fn label(element: Element) -> String {
    element.node.attribute("name").map_or(String::new(), |name| format!(" {}", quoted(name)))
}

pub fn not_rigid(element: Element) -> Error {
    let (tag, name) = (element.tag(), label(element));
    element.error(format!("<{tag}>{name} is not supported, since only rigid bodies are guarded; remove it"))
}

fn indices<'a>(
    elements: impl Iterator<Item = (Element<'a>, usize)>,
    built_in: impl IntoIterator<Item = (&'a str, usize)>,
) -> Result<BTreeMap<&'a str, usize>> {
    let mut indices = BTreeMap::from_iter(built_in);
    for (element, index) in elements {
        if let Some(name) = attributes::name(element)?
            && indices.insert(name, index).is_some()
        {
            return Err(element.error(format!("a second {} called {}; rename one", element.tag(), quoted(name))));
        }
    }
    Ok(indices)
}

pub fn find<T: Copy>(known: &BTreeMap<&str, T>, kind: &str, element: Element, attribute: &str) -> Result<T> {
    let name = element.text(attribute)?;
    known.get(name).copied().ok_or_else(|| element.error(names::unknown(kind, name, known.keys().copied())))
}

/// Hands out names that nothing else has.
pub struct Names(HashSet<String>);

impl Names {
    pub fn new(taken: impl IntoIterator<Item = impl ToString>) -> Self {
        Self(taken.into_iter().map(|name| name.to_string()).collect())
    }

    /// `wanted`, or else that with the first free number from 2.
    pub fn unused(&mut self, wanted: &str) -> String {
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }
}
