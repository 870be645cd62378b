//! One COLLADA `<geometry>`, as triangles in its own frame.

use std::collections::hash_map::{Entry, HashMap};

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use roxmltree::Node;

use super::{Library, child, list, place, real};
use crate::mesh_file::instances::Geometry;
use crate::mesh_file::text::number;
use crate::mesh_file::{DAMAGED, polygon, within_limit};

pub(super) fn read<'a>(node: Node<'a, 'a>, library: &Library<'a>) -> Result<Geometry> {
    let mut geometry = Geometry::default();
    let Some(mesh) = child(node, "mesh") else {
        // Passing over a solid would leave it unguarded. A spline is no solid.
        ensure!(child(node, "spline").is_some(), "{}: it has no <mesh>; export it as triangles", place(node));
        return Ok(geometry);
    };
    // Exporters reuse ids from one mesh to the next, so a mesh's own elements come first.
    let own = Library::new(mesh);
    let follow = |from, kind| own.follow(from, "source", &[kind]).or_else(|_| library.follow(from, "source", &[kind]));
    let mut loaded = HashMap::new();
    for primitive in mesh.children() {
        let Some(kind) = Kind::of(primitive) else { continue };
        if primitive.children().all(|list| !list.has_tag_name("p") && !list.has_tag_name("ph")) {
            ensure!(whole(primitive, "count", 0)? == 0, "{}: it has no <p>; {DAMAGED}", place(primitive));
            continue;
        }
        let vertex_input = input(primitive, "VERTEX")?;
        let vertices = follow(vertex_input, "vertices").or_else(|error| child(mesh, "vertices").ok_or(error))?;
        if let Entry::Vacant(entry) = loaded.entry(vertices.id()) {
            let first = geometry.positions.len();
            geometry.positions.extend(positions(follow(input(vertices, "POSITION")?, "source")?, library)?);
            within_limit(geometry.positions.len(), "vertices")?;
            entry.insert(first..geometry.positions.len());
        }
        let range = loaded[&vertices.id()].clone();
        let lists = corner_lists(primitive, whole(vertex_input, "offset", 0)?, range)?;
        kind.triangulate(primitive, &lists, &mut geometry)?;
    }
    let position = |vertex: u32| geometry.positions[vertex as usize];
    polygon::cut_again(&mut geometry.triangles, &mut geometry.polygons, position).with_context(|| place(node))?;
    Ok(geometry)
}

#[derive(Clone, Copy)]
enum Kind {
    Triangles,
    Polylist,
    /// Their holes are filled.
    Polygons,
    Fans,
    Strips,
}

impl Kind {
    fn of(primitive: Node) -> Option<Self> {
        match primitive.tag_name().name() {
            "triangles" => Some(Self::Triangles),
            "polylist" => Some(Self::Polylist),
            "polygons" => Some(Self::Polygons),
            "trifans" => Some(Self::Fans),
            "tristrips" => Some(Self::Strips),
            _ => None,
        }
    }

    fn triangulate(self, primitive: Node, lists: &[Vec<u32>], geometry: &mut Geometry) -> Result<()> {
        // A file's own fans stay as they are.
        let fans = if matches!(self, Self::Fans) { &mut Vec::new() } else { &mut geometry.polygons };
        let mut add_fan = |corners: &[u32]| polygon::add_fan(corners, &mut geometry.triangles, fans);
        match self {
            Self::Triangles => {
                let corners = lists.concat();
                let is_whole = corners.len() % 3 == 0 && corners.len() / 3 >= whole(primitive, "count", 0)?;
                ensure!(
                    is_whole,
                    "{}: {} corners do not make its triangles; {DAMAGED}",
                    place(primitive),
                    corners.len()
                );
                corners.chunks(3).for_each(add_fan);
            }
            Self::Polylist => {
                let Some(sizes) = child(primitive, "vcount") else {
                    bail!("{}: it has no <vcount>; {DAMAGED}", place(primitive))
                };
                let (sizes, corners) = (list(sizes, number::<u32>)?, lists.concat());
                let (wanted, found) = (sizes.iter().map(|&size| size as usize).sum::<usize>(), corners.len());
                ensure!(
                    wanted == found,
                    "{}: <vcount> asks for {wanted} corners and <p> has {found}; {DAMAGED}",
                    place(primitive)
                );
                let mut rest = &corners[..];
                sizes.iter().filter_map(|&size| rest.split_off(..size as usize)).for_each(add_fan);
            }
            Self::Polygons | Self::Fans => lists.iter().for_each(|corners| add_fan(corners)),
            Self::Strips => {
                for (i, corners) in lists.iter().flat_map(|strip| strip.windows(3).enumerate()) {
                    add_fan(&[corners[i % 2], corners[1 - i % 2], corners[2]]);
                }
            }
        }
        Ok(())
    }
}

/// For each `<p>`, the positions of its corners, which lie in `range`. A corner has one index for each input offset.
fn corner_lists(primitive: Node, offset: usize, range: std::ops::Range<usize>) -> Result<Vec<Vec<u32>>> {
    let mut stride = 1;
    for input in primitive.children().filter(|input| input.has_tag_name("input")) {
        stride = stride.max(whole(input, "offset", 0)? + 1);
    }
    let outlines =
        primitive.children().filter_map(|list| if list.has_tag_name("p") { Some(list) } else { child(list, "p") });
    let read = |outline| {
        // Indices of other inputs may be -1, for "none".
        let indices = list(outline, number::<i64>)?;
        ensure!(
            indices.len() % stride == 0,
            "{}: its indices do not come in sets of {stride}; {DAMAGED}",
            place(outline)
        );
        let position = |corner: &[i64]| {
            let index = usize::try_from(corner[offset]).ok().and_then(|index| range.clone().nth(index));
            let count = range.len();
            let fault = || format!("{}: vertex {} is not among the {count}; {DAMAGED}", place(outline), corner[offset]);
            Ok(index.with_context(fault)? as u32)
        };
        indices.chunks(stride).map(position).collect()
    };
    outlines.map(read).collect()
}

fn positions<'a>(source: Node<'a, 'a>, library: &Library<'a>) -> Result<Vec<DVec3>> {
    let accessor = child(source, "technique_common").and_then(|technique| child(technique, "accessor"));
    let accessor = accessor.with_context(|| format!("{}: it has no <accessor>; {DAMAGED}", place(source)))?;
    let array =
        child(source, "float_array").map_or_else(|| library.follow(accessor, "source", &["float_array"]), Ok)?;
    let values = list(array, real)?;
    let (offset, stride) = (whole(accessor, "offset", 0)?, whole(accessor, "stride", 1)?);
    // A parameter without a name is padding.
    let parameters = accessor.children().filter(|parameter| parameter.has_tag_name("param"));
    let named: Vec<usize> = parameters.enumerate().filter(|(_, p)| p.has_attribute("name")).map(|(i, _)| i).collect();
    let [x, y, z] = named.first_chunk().copied().unwrap_or([0, 1, 2]);
    ensure!(z < stride, "{}: a position needs 3 coordinates, and its stride is {stride}", place(accessor));
    let count = whole(accessor, "count", values.len() / stride)?;
    let records = values.get(offset..).unwrap_or_default().chunks(stride).filter(|record| z < record.len());
    let positions: Vec<_> = records.take(count).map(|record| DVec3::new(record[x], record[y], record[z])).collect();
    ensure!(positions.len() == count, "{}: it holds {} of {count} positions; {DAMAGED}", place(array), positions.len());
    Ok(positions)
}

fn input<'a>(node: Node<'a, 'a>, semantic: &str) -> Result<Node<'a, 'a>> {
    let found =
        node.children().find(|input| input.has_tag_name("input") && input.attribute("semantic") == Some(semantic));
    found.with_context(|| format!("{}: it has no {semantic} input; {DAMAGED}", place(node)))
}

fn whole(node: Node, attribute: &str, default: usize) -> Result<usize> {
    let Some(text) = node.attribute(attribute) else { return Ok(default) };
    Ok(number::<u32>(text.trim()).with_context(|| format!("{}, `{attribute}`", place(node)))? as usize)
}
