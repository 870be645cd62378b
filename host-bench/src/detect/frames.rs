//! Mesh files as the core's queries need them: within range, and two frames with the same faces.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use standoff::math::Vec3;
use standoff::mesh::MAX_COORDINATE;

use super::welded::Welded;
use crate::input::has_extension;
use crate::mesh_file::{self, Grouping, MeshFile};

/// Reads a mesh, and refuses coordinates that the core would.
pub fn read(path: &Path) -> Result<MeshFile> {
    Ok(read_grouped(path)?.0)
}

/// Reads the mesh at time 0, and where its vertices are at time 1.
pub fn read_both(from: &Path, to: &Path) -> Result<(MeshFile, Vec<Vec3>)> {
    read_both_grouped(from, to).map(|(mesh, _, ends)| (mesh, ends))
}

/// As [`read`], with the seams closed.
pub fn read_welded(path: &Path) -> Result<Welded> {
    let (mesh, grouping) = read_grouped(path)?;
    let ends = mesh.vertices.clone();
    Ok(Welded::new(mesh, &grouping.objects, ends))
}

/// As [`read_both`], with the seams closed that stay closed.
pub fn read_both_welded(from: &Path, to: &Path) -> Result<Welded> {
    read_both_grouped(from, to).map(|(mesh, grouping, ends)| Welded::new(mesh, &grouping.objects, ends))
}

fn read_grouped(path: &Path) -> Result<(MeshFile, Grouping)> {
    let (mesh, remarks) = mesh_file::read_with_remarks(path)?;
    let is_far = |&vertex: &Vec3| <[f32; 3]>::from(vertex).iter().any(|x| x.abs() > MAX_COORDINATE);
    if let Some(vertex) = mesh.vertices.iter().position(is_far) {
        bail!("{}: vertex {vertex} is over {MAX_COORDINATE:e} from the origin; move or scale the mesh", path.display());
    }
    Ok((mesh, remarks.grouping))
}

fn read_both_grouped(from: &Path, to: &Path) -> Result<(MeshFile, Grouping, Vec<Vec3>)> {
    let ((first, grouping), (mut second, other)) = (read_grouped(from)?, read_grouped(to)?);
    grouping.polygons.iter().chain(&other.polygons).for_each(|polygon| cut_alike(&first, &mut second, polygon));
    let is_stl = has_extension(from, "stl") || has_extension(to, "stl");
    let ends = if is_stl { ends_by_corner(&first, &second) } else { ends_by_index(&first, second) };
    let differ = || format!("{} and {} are not two frames of one mesh", from.display(), to.display());
    Ok((first, grouping, ends.with_context(differ)?))
}

/// A polygon that changes its shape may be cut differently in each frame. The first frame's way holds for both.
fn cut_alike(first: &MeshFile, second: &mut MeshFile, polygon: &Range<usize>) {
    let corners = |triangles: &[[u32; 3]]| triangles.as_flattened().iter().copied().collect::<BTreeSet<u32>>();
    if let (Some(ours), Some(theirs)) =
        (first.triangles.get(polygon.clone()), second.triangles.get_mut(polygon.clone()))
        && corners(ours) == corners(theirs)
    {
        theirs.copy_from_slice(ours);
    }
}

const ADVICE: &str = "export both with the same faces in the same order";

fn same_count(what: &str, first: usize, second: usize) -> Result<()> {
    ensure!(first == second, "the first has {first} {what} and the second {second}; {ADVICE}");
    Ok(())
}

fn same_lists<const N: usize>(what: &str, first: &[[u32; N]], second: &[[u32; N]]) -> Result<()> {
    same_count(&format!("{what}s"), first.len(), second.len())?;
    if let Some((index, (a, b))) = first.iter().zip(second).enumerate().find(|(_, (a, b))| a != b) {
        bail!("{what} {index} joins vertices {a:?} in the first and {b:?} in the second; {ADVICE}");
    }
    Ok(())
}

fn ends_by_index(first: &MeshFile, second: MeshFile) -> Result<Vec<Vec3>> {
    same_lists("face", &first.triangles, &second.triangles)?;
    same_lists("edge", &first.edges, &second.edges)?;
    same_count("vertices", first.vertices.len(), second.vertices.len())?;
    Ok(second.vertices)
}

/// STL has no indices, and two vertices that end at one place are welded on reading. So go by the faces' corners.
fn ends_by_corner(first: &MeshFile, second: &MeshFile) -> Result<Vec<Vec3>> {
    same_count("faces", first.triangles.len(), second.triangles.len())?;
    same_count("loose edges", first.edges.len(), second.edges.len())?;
    let mut ends = vec![None; first.vertices.len()];
    for (corner, (&from, &to)) in first.triangles.as_flattened().iter().zip(second.triangles.as_flattened()).enumerate()
    {
        let end = second.vertices[to as usize];
        let is_same = *ends[from as usize].get_or_insert(end) == end;
        ensure!(
            is_same,
            "a corner that face {} shares with an earlier one has come apart from it; {ADVICE}",
            corner / 3
        );
    }
    let placed = |(vertex, end): (usize, Option<Vec3>)| {
        end.with_context(|| format!("vertex {vertex} is in no face, so STL cannot hold it; use PLY or OBJ for both"))
    };
    ends.into_iter().enumerate().map(placed).collect()
}
