//! Finds and loads the meshes that a URDF or a scene names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use glam::{DAffine3, DVec3};

use super::MOST_TRIANGLES;
pub use super::packages::Package;
use super::packages::Packages;
use crate::cover::{Shape, Solid};
use crate::input::LONGEST;
use crate::input::names::{listed, quoted};
use crate::mesh_file::{self, Disputed};

/// A mesh wider than this, in metres, is in another unit.
const WIDEST_MESH: f64 = 50.0;

/// The most folders of a stale path that are tried as a package's name, from its end.
const MOST_STALE_FOLDERS: usize = 32;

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
    packages: Packages<'a>,
    loaded: BTreeMap<PathBuf, (Vec<DVec3>, Vec<[u32; 3]>)>,
    /// Further files that have been read, such as those that hold a mesh's data.
    other_files: Vec<PathBuf>,
    triangles: usize,
    /// Each note that is still to be given, with the names of the meshes that it is about.
    notes: BTreeMap<String, BTreeSet<String>>,
}

impl<'a> Meshes<'a> {
    pub fn new(packages: &'a [Package]) -> Result<Self> {
        for Package { name, folder } in packages {
            ensure!(folder.is_dir(), "--package {name}: {} is not a folder", folder.display());
        }
        let packages = Packages::new(packages);
        Ok(Self { packages, loaded: BTreeMap::new(), other_files: Vec::new(), triangles: 0, notes: BTreeMap::new() })
    }

    /// The files that have been read.
    pub fn into_paths(self) -> impl Iterator<Item = PathBuf> {
        self.loaded.into_keys().chain(self.other_files)
    }

    /// Lists another of the robot's files with the meshes, so that no output replaces it.
    pub fn count_as_read(&mut self, path: &Path) {
        self.other_files.push(path.to_owned());
    }

    /// What the user should know about the meshes that were loaded since the last call.
    pub fn take_notes(&mut self) -> impl Iterator<Item = String> + use<> {
        std::mem::take(&mut self.notes).into_iter().map(|(note, meshes)| format!("{}: {note}", listed(meshes)))
    }

    fn note(&mut self, path: &Path, note: String) {
        self.notes.entry(note).or_default().insert(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
    }

    /// The mesh that a file in `folder` refers to, scaled and then placed.
    pub fn load(&mut self, reference: &str, folder: &Path, placement: DAffine3, scale: DVec3) -> Result<Solid> {
        ensure!(scale.abs().min_element() > 0.0, "a scale of 0 flattens the mesh {}", quoted(reference));
        let path = self.find(reference, folder).map_err(|detail| Missing { reference: reference.into(), detail })?;
        if !self.loaded.contains_key(&path) {
            self.read(&path)?;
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

    fn read(&mut self, path: &Path) -> Result<()> {
        let (mesh, remarks) = mesh_file::read_with_remarks(path)?;
        ensure!(!mesh.triangles.is_empty(), "{}: the mesh has no faces; export it with them", path.display());
        let vertices = mesh.vertices.iter().map(|vertex| DVec3::new(vertex.x.into(), vertex.y.into(), vertex.z.into()));
        self.loaded.insert(path.to_owned(), (vertices.collect(), mesh.triangles));
        self.other_files.extend(remarks.buffers);
        if let Some(disputed) = remarks.disputed {
            self.note(path, explained(disputed));
        }
        Ok(())
    }

    /// The mesh's path, or why there is none.
    fn find(&mut self, reference: &str, folder: &Path) -> Result<PathBuf, String> {
        let reference = reference.trim().replace('\\', "/");
        match reference.split_once("://").unwrap_or(("file", &reference)) {
            ("package" | "model", rest) => self.in_package(rest, folder),
            ("file", path) => file_in(folder, path).or_else(|missing| self.relocated(path, folder)?.ok_or(missing)),
            _ => Err("only package://, file:// and plain paths are read; download it".to_owned()),
        }
    }

    /// `NAME/FILE`. Without a name, as onshape-to-robot writes it, the package is `folder`.
    fn in_package(&mut self, reference: &str, folder: &Path) -> Result<PathBuf, String> {
        let path = reference.trim_start_matches('/');
        match path.split_once('/') {
            Some((name, rest)) if !reference.starts_with('/') || file_in(folder, path).is_err() => {
                let rest = rest.trim_start_matches('/');
                file_in(&self.packages.find(name, folder, |package| file_in(package, rest).is_ok())?, rest)
            }
            _ => file_in(folder, path),
        }
    }

    /// xacro writes a package's folder out in full, and on another computer it is gone. Its name is still in the path.
    fn relocated(&mut self, path: &str, folder: &Path) -> Result<Option<PathBuf>, String> {
        let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        let is_absolute = path.starts_with('/') || parts.first().is_some_and(|drive| drive.ends_with(':'));
        for at in (0..parts.len().saturating_sub(1)).rev().take(MOST_STALE_FOLDERS).filter(|_| is_absolute) {
            let (name, rest) = (parts[at], parts[at + 1..].join("/"));
            let package = if parts[..at].ends_with(&["share"]) {
                Some(self.packages.find(name, folder, |package| file_in(package, &rest).is_ok())?)
            } else {
                self.packages.find_declared(name, folder)?
            };
            if let Some((found, package)) = package.and_then(|package| Some((file_in(&package, &rest).ok()?, package)))
            {
                let (name, package) = (quoted(name), package.display());
                self.note(
                    &found,
                    format!("not at the path that is written, so taken from the package {name} in {package}"),
                );
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

fn explained(disputed: Disputed) -> String {
    match disputed {
        Disputed::Unit(metres) => format!(
            "the COLLADA unit of {metres} m is applied, as RViz does; MoveIt ignores it, so check the size if the URDF \
             was made for MoveIt"
        ),
        Disputed::UpAxis => String::from(
            "glTF's axes are taken as they are, as in Gazebo; RViz since 2025 turns y to z, so add a roll of 1.5708 if \
             the URDF was made to look right there",
        ),
    }
}

/// The file that `name` gives, as it is written or as a URL, or why there is none.
fn file_in(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let written = folder.join(name);
    let unescaped = folder.join(&*percent_encoding::percent_decode_str(name).decode_utf8_lossy());
    [&written, &unescaped]
        .into_iter()
        .find_map(|path| with_extension_in_any_case(path))
        .ok_or_else(|| format!("there is no file {}; put it there or correct the name", written.display()))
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
