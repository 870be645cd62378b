//! COLLADA 1.4 and 1.5: the surfaces of the scene, placed by their nodes, in metres.
//!
//! `<unit>` is applied and `<up_axis>` is not. That is how RViz places a mesh, so it is what a URDF's origins were
//! written against. MoveIt ignores both.

mod geometry;
mod transform;

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{DAffine3, DVec3};
use roxmltree::{Node, NodeId};

use super::instances::{Geometry, assemble};
use super::text::{self, quoted};
use super::{Grouping, MeshFile};
use crate::input::{lenient_xml, xml};

/// The deepest chain of nodes and instances. A node that instances itself gets here at once.
const MAX_DEPTH: usize = 128;

/// The most elements of nodes that are visited, each instance counted anew.
const MAX_VISITS: usize = 1_000_000;

/// The mesh, and the unit that was applied to it, in metres.
pub(super) fn parse(bytes: &[u8], grouping: &mut Grouping) -> Result<(MeshFile, f64)> {
    let text = lenient_xml::well_formed(&text::decode(bytes)?, &["COLLADA"])?;
    let document = xml::parse(&text)?;
    let root = document.root_element();
    ensure!(root.has_tag_name("COLLADA"), "the root element is not <COLLADA>; export the mesh as COLLADA again");
    let library = Library::new(root);
    let scene = match child(root, "scene").and_then(|scene| child(scene, "instance_visual_scene")) {
        Some(instance) => library.follow(instance, "url", &["visual_scene"])?,
        None => root
            .descendants()
            .find(|node| node.has_tag_name("visual_scene"))
            .context("there is no <visual_scene> to place the geometry; export the whole scene")?,
    };
    let mut walk = Walk { library, geometries: HashMap::new(), instances: Vec::new(), visits: 0, vertices: 0 };
    let unit = metres_per_unit(root)?;
    walk.visit(scene, DAffine3::from_scale(DVec3::splat(unit)), 0)?;
    Ok((assemble(&walk.instances, grouping)?, unit))
}

fn metres_per_unit(root: Node) -> Result<f64> {
    let unit = child(root, "asset").and_then(|asset| child(asset, "unit"));
    let Some((unit, metres)) = unit.and_then(|unit| Some((unit, unit.attribute("meter")?))) else { return Ok(1.0) };
    let metres = real(metres.trim()).with_context(|| place(unit))?;
    ensure!(metres > 0.0 && metres.is_finite(), "{}: `meter` is {metres}; it must be above 0", place(unit));
    Ok(metres)
}

/// The elements that others can refer to. Exporters reuse an id for elements of different kinds, so both are the key.
struct Library<'a>(HashMap<(&'a str, &'a str), Node<'a, 'a>>);

impl<'a> Library<'a> {
    fn new(root: Node<'a, 'a>) -> Self {
        Self(
            root.descendants()
                .filter_map(|node| Some(((node.tag_name().name(), node.attribute("id")?), node)))
                .collect(),
        )
    }

    /// The element, of one of these kinds, that an attribute of `from` refers to.
    fn follow(&self, from: Node<'a, 'a>, attribute: &str, kinds: &[&'static str]) -> Result<Node<'a, 'a>> {
        let url = from.attribute(attribute).with_context(|| format!("{}: `{attribute}` is missing", place(from)))?;
        let id = url.strip_prefix('#').unwrap_or(url);
        kinds.iter().find_map(|&kind| self.0.get(&(kind, id)).copied()).ok_or_else(|| {
            anyhow!(
                "{}: this file has no <{}> {}; export the mesh as one whole file",
                place(from),
                kinds[0],
                quoted(url)
            )
        })
    }
}

struct Walk<'a> {
    library: Library<'a>,
    geometries: HashMap<NodeId, Rc<Geometry>>,
    instances: Vec<(Rc<Geometry>, DAffine3)>,
    visits: usize,
    /// Of all instances so far. Many geometries may share one large array, so it is limited as it grows.
    vertices: usize,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: Node<'a, 'a>, mut placement: DAffine3, depth: usize) -> Result<()> {
        self.visits += 1 + node.children().count();
        ensure!(
            depth <= MAX_DEPTH,
            "{}: nodes nest over {MAX_DEPTH} deep, or hold themselves; flatten the scene",
            place(node)
        );
        ensure!(
            self.visits <= MAX_VISITS,
            "{}: the scene unfolds to over {MAX_VISITS} elements; join its meshes",
            place(node)
        );
        match node.tag_name().name() {
            "geometry" => return self.add(node, placement),
            // A skinned or morphed mesh is taken in the shape in which it was bound.
            "controller" => {
                let Some(binding) = child(node, "skin").or(child(node, "morph")) else {
                    bail!("{}: it has neither <skin> nor <morph>; export the mesh without its rig", place(node));
                };
                if let Some(matrix) = child(binding, "bind_shape_matrix") {
                    placement *= transform::read(matrix)?;
                }
                let source = self.library.follow(binding, "source", &["geometry", "controller"])?;
                return self.visit(source, placement, depth + 1);
            }
            _ => {}
        }
        for element in node.children() {
            placement *= transform::read(element)?;
        }
        for element in node.children() {
            let inner = match element.tag_name().name() {
                "node" => element,
                "instance_node" => self.library.follow(element, "url", &["node", "visual_scene"])?,
                "instance_geometry" => self.library.follow(element, "url", &["geometry"])?,
                "instance_controller" => self.library.follow(element, "url", &["controller"])?,
                _ => continue,
            };
            self.visit(inner, placement, depth + 1)?;
        }
        Ok(())
    }

    fn add(&mut self, node: Node<'a, 'a>, placement: DAffine3) -> Result<()> {
        if !self.geometries.contains_key(&node.id()) {
            self.geometries.insert(node.id(), Rc::new(geometry::read(node, &self.library)?));
        }
        let geometry = Rc::clone(&self.geometries[&node.id()]);
        self.vertices += geometry.positions.len();
        self.instances.push((geometry, placement));
        super::within_limit(self.vertices, "vertices")
    }
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

/// Counts lines from the start of the file, so it is for errors only.
fn place(node: Node) -> String {
    format!("line {}, <{}>", node.document().text_pos_at(node.range().start).row, node.tag_name().name())
}

/// Some exporters write their locale's decimal comma, and ROS reads it.
fn real(word: &str) -> Result<f64> {
    word.parse().or_else(|_| text::number(&word.replacen(',', ".", 1)))
}

/// The words of an element's text, which comments may interrupt.
fn list<T>(node: Node, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let texts = node.children().filter(Node::is_text).filter_map(|text| text.text());
    texts.flat_map(str::split_ascii_whitespace).map(parse).collect::<Result<_>>().with_context(|| place(node))
}
