//! Mesh files: PLY, OBJ, STL, COLLADA and glTF, told apart by their extension in any letter case.

mod collada;
mod gltf;
mod instances;
mod obj;
mod ply;
mod polygon;
mod stl;
mod text;

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use standoff::math::Vec3;

use crate::output::{check_is_no_input, write_whole};

/// The largest file that is read, in bytes.
pub const MAX_BYTES: u64 = 1 << 30;
/// The most vertices, the most triangles and the most loose edges that a mesh may have.
pub const MAX_ELEMENTS: usize = 20_000_000;

const DAMAGED: &str = "the file is damaged; export it again";

/// What a mesh file holds, in the file's order. Once read, coordinates are finite and indices are in range.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshFile {
    pub vertices: Vec<Vec3>,
    /// A polygon becomes two triangles fewer than it has corners. Triangles without area are kept.
    pub triangles: Vec<[u32; 3]>,
    /// Edges that the file lists on their own: cables.
    pub edges: Vec<[u32; 2]>,
}

/// What is known of a file besides its mesh.
#[derive(Debug, Default)]
pub(crate) struct Remarks {
    pub disputed: Option<Disputed>,
    /// The further files that were read.
    pub buffers: Vec<PathBuf>,
    pub grouping: Grouping,
}

/// Which of a mesh's triangles and edges belong together in the file.
#[derive(Debug, Default)]
pub(crate) struct Grouping {
    /// The triangles of polygons. Once a file is read, only of those that are no plain fans: their shape decided how they
    /// were cut, so another frame may have them otherwise.
    pub polygons: Vec<Range<usize>>,
    pub objects: Objects,
}

/// How many triangles and edges come before each object that the file names.
#[derive(Debug, Default)]
pub(crate) struct Objects(Vec<[usize; 2]>);

impl Objects {
    fn begin(&mut self, so_far: &MeshFile) {
        self.0.push([so_far.triangles.len(), so_far.edges.len()]);
    }

    #[cfg(feature = "command")]
    pub fn of_triangle(&self, index: usize) -> usize {
        self.0.partition_point(|&[before, _]| before <= index)
    }

    #[cfg(feature = "command")]
    pub fn of_edge(&self, index: usize) -> usize {
        self.0.partition_point(|&[_, before]| before <= index)
    }
}

/// A matter in which other programs read the file differently.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Disputed {
    /// COLLADA's, in metres.
    Unit(f64),
    /// glTF's.
    UpAxis,
}

impl MeshFile {
    fn add_vertex(&mut self, vertex: Vec3) -> Result<()> {
        let Vec3 { x, y, z } = vertex;
        ensure!(vertex.is_finite(), "the position ({x}, {y}, {z}) is not finite as a 32-bit float; repair the mesh");
        within_limit(self.vertices.len() + 1, "vertices")?;
        self.vertices.push(vertex);
        Ok(())
    }

    fn add_polygon(&mut self, corners: &[u32], grouping: &mut Grouping) -> Result<()> {
        ensure!(corners.len() >= 3, "a face needs at least 3 corners, and this one has {}", corners.len());
        within_limit(self.triangles.len() + corners.len() - 2, "triangles")?;
        polygon::add_fan(corners, &mut self.triangles, &mut grouping.polygons);
        Ok(())
    }

    fn add_polyline(&mut self, points: &[u32]) -> Result<()> {
        ensure!(points.len() >= 2, "a line needs at least 2 vertices, and this one has {}", points.len());
        within_limit(self.edges.len() + points.len() - 1, "edges")?;
        self.edges.extend(points.windows(2).map(|ends| [ends[0], ends[1]]));
        Ok(())
    }
}

fn within_limit(count: usize, what: &str) -> Result<()> {
    ensure!(count <= MAX_ELEMENTS, "{count} {what} are past the limit of {MAX_ELEMENTS}; simplify the mesh");
    Ok(())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Reads a mesh. An error names the file and the place.
pub fn read(path: &Path) -> Result<MeshFile> {
    Ok(read_with_remarks(path)?.0)
}

pub(crate) fn read_with_remarks(path: &Path) -> Result<(MeshFile, Remarks)> {
    load(path)
        .and_then(|bytes| parse_in(path.parent(), &extension(path), &bytes))
        .with_context(|| path.display().to_string())
}

fn load(path: &Path) -> Result<Vec<u8>> {
    let file = std::fs::File::open(path).context("cannot open this mesh")?;
    let too_large = || format!("the file is past the limit of {} MiB; simplify the mesh", MAX_BYTES >> 20);
    ensure!(file.metadata()?.len() <= MAX_BYTES, too_large());
    let mut bytes = Vec::new();
    // A pipe has no length to check beforehand.
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read this mesh")?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, too_large());
    Ok(bytes)
}

/// Reads the bytes of a file with this lower-case extension.
pub fn parse(extension: &str, bytes: &[u8]) -> Result<MeshFile> {
    Ok(parse_in(None, extension, bytes)?.0)
}

fn parse_in(folder: Option<&Path>, extension: &str, bytes: &[u8]) -> Result<(MeshFile, Remarks)> {
    ensure!(!bytes.is_empty(), "the file is empty");
    check_is_no_pointer(bytes)?;
    let mut remarks = Remarks::default();
    let grouping = &mut remarks.grouping;
    let mesh = match extension {
        "ply" => cut(ply::parse(bytes, grouping)?, grouping)?,
        "obj" => cut(obj::parse(bytes, grouping)?, grouping)?,
        "stl" => cut(stl::parse(bytes, grouping)?, grouping)?,
        "dae" => {
            let (mesh, unit) = collada::parse(bytes, grouping)?;
            remarks.disputed = (unit != 1.0).then_some(Disputed::Unit(unit));
            mesh
        }
        "gltf" | "glb" => {
            let (mesh, buffers) = gltf::parse(bytes, folder, grouping)?;
            (remarks.disputed, remarks.buffers) = (Some(Disputed::UpAxis), buffers);
            mesh
        }
        _ => {
            bail!("cannot read a mesh with the extension `.{extension}`; convert it to PLY, OBJ, STL, COLLADA or glTF")
        }
    };
    ensure!(!mesh.vertices.is_empty(), "the file holds no vertices");
    Ok((mesh, remarks))
}

fn cut(mut mesh: MeshFile, grouping: &mut Grouping) -> Result<MeshFile> {
    let position = |vertex: u32| DVec3::from_array(<[f32; 3]>::from(mesh.vertices[vertex as usize]).map(f64::from));
    polygon::cut_again(&mut mesh.triangles, &mut grouping.polygons, position)?;
    Ok(mesh)
}

fn check_is_no_pointer(bytes: &[u8]) -> Result<()> {
    ensure!(
        !bytes.starts_with(b"version https://git-lfs"),
        "this is a Git LFS pointer, not the mesh itself; run `git lfs pull` in its repository"
    );
    Ok(())
}

type Writer = fn(&MeshFile, &mut dyn std::io::Write) -> Result<()>;

fn writer(path: &Path, mesh: &MeshFile) -> Result<Writer> {
    let name = path.display();
    Ok(match extension(path).as_str() {
        "ply" => ply::write,
        "obj" => obj::write,
        "stl" if mesh.edges.is_empty() => stl::write,
        "stl" => bail!("{name}: STL cannot hold edges without faces; end the name with .ply or .obj"),
        _ => bail!("{name}: cannot tell which format to write; end the name with .ply, .obj or .stl"),
    })
}

/// Refuses, before long work, an output whose format cannot hold `mesh` or that would replace an input.
pub fn check_output(path: &Path, mesh: &MeshFile, inputs: &[&Path]) -> Result<()> {
    writer(path, mesh)?;
    check_is_no_input(path, inputs)
}

/// Writes the whole mesh or nothing, keeping the order of vertices and faces and every bit of each coordinate.
pub fn write(path: &Path, mesh: &MeshFile) -> Result<()> {
    let write = writer(path, mesh)?;
    write_whole(path, |out| write(mesh, out).with_context(|| format!("{}: cannot write this file", path.display())))
}
