//! glTF 2.0 and GLB: the surfaces of the default scene, placed by their nodes, in the file's own axes.
//!
//! The `gltf` crate reads the container and the JSON. Its validation and its accessors panic on damaged files, so
//! every index and range is checked here instead.

mod accessor;
mod buffers;
mod geometry;

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{DAffine3, DQuat, DVec3, Mat4, Vec3, Vec4};
use gltf::json::{Accessor, Buffer, Index, Mesh, Node, buffer::View};
use serde::Deserialize;

use super::instances::assemble;
use super::text::{self, quoted};
use super::{DAMAGED, Grouping, MeshFile, within_limit};
use buffers::Buffers;

/// The most values in the JSON. Each takes up to a few hundred bytes once it is parsed.
const MAX_VALUES: usize = 2_000_000;

/// The bytes of a GLB's header, which its stated length includes.
const GLB_HEADER: u32 = 12;

/// How the names of the extensions begin that move no surface, or that are read.
const HARMLESS_EXTENSIONS: [&str; 5] =
    ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "KHR_mesh_quantization"];

/// It places further copies of a mesh, even where a file calls it optional.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// What comes before the rest is parsed, since another version has another layout.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Heading {
    asset: Asset,
    #[serde(default)]
    extensions_used: Vec<String>,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
}

/// The parts of a file that give its shape. A fault in its materials does not matter.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct File {
    scene: usize,
    scenes: Vec<Scene>,
    nodes: Vec<Node>,
    meshes: Vec<Mesh>,
    accessors: Vec<Accessor>,
    buffer_views: Vec<View>,
    buffers: Vec<Buffer>,
}

#[derive(Deserialize)]
struct Scene {
    #[serde(default)]
    nodes: Vec<Index<Node>>,
}

/// The mesh, and the files that its buffers were read from. Their paths start from `folder`.
pub(super) fn parse(bytes: &[u8], folder: Option<&Path>, grouping: &mut Grouping) -> Result<(MeshFile, Vec<PathBuf>)> {
    let glb = bytes.starts_with(b"glTF").then(|| container(bytes)).transpose()?;
    let file = parse_json(glb.as_ref().map_or(bytes, |glb| &glb.json))?;
    let placed = placed_meshes(&file)?;
    check_size(&file, &placed)?;
    let mut buffers = Buffers::new(&file, glb.as_ref().and_then(|glb| glb.bin.as_deref()), folder);
    let (mut geometries, mut instances) = (HashMap::new(), Vec::new());
    for (mesh, placement) in placed {
        if let Entry::Vacant(entry) = geometries.entry(mesh) {
            let geometry = geometry::read(&file, &file.meshes[mesh], &mut buffers);
            entry.insert(Rc::new(geometry.with_context(|| format!("mesh {mesh}"))?));
        }
        instances.push((Rc::clone(&geometries[&mesh]), placement));
    }
    Ok((assemble(&instances, grouping)?, buffers.paths))
}

fn container(bytes: &[u8]) -> Result<gltf::Glb<'_>> {
    let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word));
    let (Some(version), Some(length @ GLB_HEADER..)) = (word(4), word(8)) else { bail!("the GLB is cut short") };
    ensure!(version == 2, "GLB version {version} is not read; export it as glTF 2.0");
    let stated = bytes.get(..length as usize);
    let stated = stated.with_context(|| format!("the GLB is cut short: it has {} of {length} bytes", bytes.len()))?;
    gltf::Glb::from_slice(stated).map_err(|error| anyhow!("{error}; {DAMAGED}"))
}

fn parse_json(bytes: &[u8]) -> Result<File> {
    let text = text::decode(bytes)?;
    // Some exporters pad a GLB's JSON with zeros.
    let text = text.trim_end_matches('\0');
    let values = text.bytes().filter(|byte| b",[{".contains(byte)).count();
    ensure!(values <= MAX_VALUES, "its JSON is past the limit of {MAX_VALUES} values; join its meshes");
    let heading: Heading = serde_json::from_str(text).context("not valid glTF")?;
    let version = &heading.asset.version;
    ensure!(version.split('.').next() == Some("2"), "glTF version {} is not read; export it as 2.0", quoted(version));
    let is_harmless = |name: &&String| HARMLESS_EXTENSIONS.iter().any(|start| name.starts_with(start));
    let required = heading.extensions_required.iter().filter(|name| !is_harmless(name));
    if let Some(name) = required.chain(heading.extensions_used.iter().filter(|name| *name == INSTANCING)).next() {
        let kind = if name.contains("draco") { "Draco compression" } else { "the extension" };
        bail!("{kind} {} is not read; export the mesh without it", quoted(name));
    }
    serde_json::from_str(text).context("not valid glTF")
}

fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T> {
    list.get(index.value()).with_context(|| format!("there is no {kind} {index}; {DAMAGED}"))
}

/// Each use of a mesh in the scene, with its frame.
fn placed_meshes(file: &File) -> Result<Vec<(usize, DAffine3)>> {
    let scene = file.scenes.get(file.scene).context("there is no scene to place the meshes; export the whole scene")?;
    let mut waiting: Vec<_> = scene.nodes.iter().rev().map(|&node| (node, DAffine3::IDENTITY)).collect();
    let (mut placed, mut reached) = (Vec::new(), vec![false; file.nodes.len()]);
    while let Some((index, above)) = waiting.pop() {
        let node = item(&file.nodes, index, "node")?;
        // glTF's nodes are a tree, so the walk can neither loop nor multiply.
        let is_new = !std::mem::replace(&mut reached[index.value()], true);
        ensure!(is_new, "node {index} holds itself or has two parents; {DAMAGED}");
        let placement = above * transform(node).with_context(|| format!("node {index}"))?;
        if let Some(mesh) = node.mesh {
            check_is_rigid(node, item(&file.meshes, mesh, "mesh")?).with_context(|| format!("node {index}"))?;
            placed.push((mesh.value(), placement));
        }
        waiting.extend(node.children.iter().flatten().rev().map(|&child| (child, placement)));
    }
    Ok(placed)
}

fn transform(node: &Node) -> Result<DAffine3> {
    let widened = |vector| Vec3::from_array(vector).as_dvec3();
    let turn = DQuat::from_vec4(Vec4::from_array(node.rotation.unwrap_or_default().0).as_dvec4());
    ensure!(turn.length() > 0.0, "its rotation is all zeros; {DAMAGED}");
    let (scale, shift) = (node.scale.map_or(DVec3::ONE, widened), node.translation.map_or(DVec3::ZERO, widened));
    let parts = DAffine3::from_scale_rotation_translation(scale, turn.normalize(), shift);
    let Some(matrix) = node.matrix.as_ref().map(Mat4::from_cols_array) else { return Ok(parts) };
    ensure!(parts == DAffine3::IDENTITY, "it has both a matrix and a translation, rotation or scale; keep one");
    ensure!(matrix.row(3).abs_diff_eq(Vec4::W, 1e-5), "its matrix is not affine; write it column by column");
    Ok(DAffine3::from_mat4(matrix.as_dmat4()))
}

fn check_is_rigid(node: &Node, mesh: &Mesh) -> Result<()> {
    ensure!(node.skin.is_none(), "a skin is not read; apply the pose, and export the mesh without its rig");
    let mut weights = node.weights.iter().chain(&mesh.weights).take(1).flatten();
    ensure!(weights.all(|&weight| weight == 0.0), "morph targets are not read; apply them, and export the mesh again");
    Ok(())
}

/// Refuses, before any data is read, a small file that unfolds to a huge mesh.
fn check_size(file: &File, placed: &[(usize, DAffine3)]) -> Result<()> {
    let mut uses = vec![0_usize; file.meshes.len()];
    placed.iter().for_each(|&(mesh, _)| uses[mesh] += 1);
    let (mut vertices, mut triangles) = (0_usize, 0_usize);
    for (index, uses) in uses.into_iter().enumerate().filter(|&(_, uses)| uses > 0) {
        let size = geometry::size(file, &file.meshes[index]).with_context(|| format!("mesh {index}"))?;
        vertices = vertices.saturating_add(size.vertices.saturating_mul(uses));
        triangles = triangles.saturating_add(size.triangles.saturating_mul(uses));
    }
    within_limit(vertices, "vertices")?;
    within_limit(triangles, "triangles")
}
