//! Finds and loads the meshes that a URDF or a scene names.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use glam::{DAffine3, DVec3};

use crate::cover::{Shape, Solid};
use crate::input::LONGEST;
use crate::input::names::quoted;
use crate::mesh_file;

/// Triangles in all the meshes of a robot and its scene, each counted as often as it is used.
const MOST_TRIANGLES: usize = 20_000_000;

/// A mesh wider than this, in metres, is in another unit.
const WIDEST_MESH: f64 = 50.0;

/// `NAME=DIR`: where `package://NAME/` is.
#[derive(Clone, Debug)]
pub struct Package {
    pub name: String,
    pub folder: PathBuf,
}

impl std::str::FromStr for Package {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, folder) = text.split_once('=').ok_or("write NAME=DIR, such as my_robot=../my_robot")?;
        Ok(Self { name: name.to_owned(), folder: folder.into() })
    }
}

/// The error for a mesh that is not where its reference says.
#[derive(Debug)]
pub struct Missing {
    pub reference: String,
    detail: String,
}

impl fmt::Display for Missing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the mesh {} is missing: {}", quoted(&self.reference), self.detail)
    }
}

impl std::error::Error for Missing {}

pub struct Meshes<'a> {
    packages: &'a [Package],
    loaded: BTreeMap<PathBuf, (Vec<DVec3>, Vec<[u32; 3]>)>,
    triangles: usize,
    other_files: Vec<PathBuf>,
}

impl<'a> Meshes<'a> {
    pub fn new(packages: &'a [Package]) -> Result<Self> {
        for Package { name, folder } in packages {
            ensure!(folder.is_dir(), "--package {name}: {} is not a folder", folder.display());
        }
        Ok(Self { packages, loaded: BTreeMap::new(), triangles: 0, other_files: Vec::new() })
    }

    /// The files that have been read.
    pub fn into_paths(self) -> impl Iterator<Item = PathBuf> {
        self.loaded.into_keys().chain(self.other_files)
    }

    /// Lists another of the robot's files with the meshes, so that no output replaces it.
    pub fn count_as_read(&mut self, path: &Path) {
        self.other_files.push(path.to_owned());
    }

    /// The mesh that a file in `folder` refers to, scaled and then placed.
    pub fn load(&mut self, reference: &str, folder: &Path, placement: DAffine3, scale: DVec3) -> Result<Solid> {
        ensure!(scale.abs().min_element() > 0.0, "a scale of 0 flattens the mesh {}", quoted(reference));
        let path = self.find(reference, folder).map_err(|detail| Missing { reference: reference.into(), detail })?;
        if !self.loaded.contains_key(&path) {
            self.loaded.insert(path.clone(), read_mesh(&path)?);
        }
        let (vertices, triangles) = &self.loaded[&path];
        self.triangles += triangles.len();
        ensure!(
            self.triangles <= MOST_TRIANGLES,
            "the meshes have over {MOST_TRIANGLES} triangles in all, the limit; use simpler collision meshes"
        );
        let corners = triangles.iter().flatten().map(|&corner| vertices[corner as usize] * scale);
        let (low, high) = corners.fold((DVec3::MAX, DVec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let width = (high - low).max_element();
        if width > WIDEST_MESH || low.abs().max(high.abs()).max_element() > LONGEST {
            bail!(
                "{} is {width:.0} m across, or over {LONGEST} m from its origin; if it is in millimetres, give it a \
                 scale of 0.001",
                path.display()
            );
        }
        let shape = Shape::Mesh { vertices: vertices.clone(), triangles: triangles.clone() };
        Ok(Solid { placement: placement * DAffine3::from_scale(scale), shape })
    }

    /// The mesh's path, or why there is none.
    fn find(&self, reference: &str, folder: &Path) -> Result<PathBuf, String> {
        let reference = reference.trim().replace('\\', "/");
        let (start, rest) = match reference.split_once("://") {
            Some(("package" | "model", rest)) => {
                let (name, rest) = rest.trim_start_matches('/').split_once('/').ok_or("it names no file")?;
                (self.package(name, folder)?, rest.trim_start_matches('/'))
            }
            Some(("file", rest)) => (folder.to_owned(), rest),
            Some(_) => return Err("only package://, file:// and plain paths are read; download it".to_owned()),
            None => (folder.to_owned(), reference.as_str()),
        };
        let written = start.join(rest);
        let unescaped = start.join(&*percent_encoding::percent_decode_str(rest).decode_utf8_lossy());
        [&written, &unescaped]
            .into_iter()
            .find_map(|path| with_extension_in_any_case(path))
            .ok_or_else(|| format!("there is no file {}; put it there or correct the name", written.display()))
    }

    /// The folder that `--package` gives, or else the nearest of that name above or beside `folder`.
    fn package(&self, name: &str, folder: &Path) -> Result<PathBuf, String> {
        if let Some(package) = self.packages.iter().rfind(|package| package.name == name) {
            return Ok(package.folder.clone());
        }
        let folder = Path::new(".").join(folder).canonicalize().map_err(|error| error.to_string())?;
        let named = |above: &Path| {
            let inside = above.join(name);
            // `robot/robot/` is often the package's Python module, so the folder above wins unless it is a mere wrapper.
            let is_it = above.ends_with(name) && !inside.join("package.xml").is_file();
            if is_it { Some(above.to_owned()) } else { inside.is_dir().then_some(inside) }
        };
        folder.ancestors().find_map(named).ok_or_else(|| {
            format!(
                "no folder {} is above or beside this file; add --package {}=DIR",
                quoted(name),
                name.escape_debug()
            )
        })
    }
}

/// The file at `path`, or its namesake whose extension differs in letter case alone.
fn with_extension_in_any_case(path: &Path) -> Option<PathBuf> {
    if path.is_file() {
        return Some(path.to_owned());
    }
    let extension = path.extension()?.to_str()?;
    let entries = Path::new(".").join(path.parent()?).read_dir().ok()?;
    entries
        .filter_map(|entry| Some(path.with_file_name(entry.ok()?.file_name())))
        .filter(|other| other.file_stem() == path.file_stem() && crate::input::has_extension(other, extension))
        .filter(|other| other.is_file())
        .min()
}

fn read_mesh(path: &Path) -> Result<(Vec<DVec3>, Vec<[u32; 3]>)> {
    let mesh = mesh_file::read(path)?;
    ensure!(!mesh.triangles.is_empty(), "{}: the mesh has no faces; export it with them", path.display());
    let vertices = mesh.vertices.iter().map(|vertex| DVec3::new(vertex.x.into(), vertex.y.into(), vertex.z.into()));
    Ok((vertices.collect(), mesh.triangles))
}
