//! STL. `stl_io` takes a binary file whose header starts with `solid` for text, and stops after a text's first solid.

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use standoff::math::Vec3;

use super::{Grouping, MeshFile, text, within_limit};

const TITLE_BYTES: usize = 80;
/// A normal, three corners and two spare bytes.
const FACET_BYTES: usize = 50;

/// Builds a mesh in which corners at the same place are one vertex.
#[derive(Default)]
struct Welder {
    mesh: MeshFile,
    seen: HashMap<[u32; 3], u32>,
}

impl Welder {
    fn vertex(&mut self, point: Vec3) -> Result<u32> {
        // Adding zero turns -0 into 0.
        let key = <[f32; 3]>::from(point + Vec3::ZERO).map(f32::to_bits);
        let next = self.mesh.vertices.len() as u32;
        let index = *self.seen.entry(key).or_insert(next);
        if index == next {
            self.mesh.add_vertex(point)?;
        }
        Ok(index)
    }
}

pub(super) fn parse(bytes: &[u8], grouping: &mut Grouping) -> Result<MeshFile> {
    // The title proves nothing, but a count within our limit ends in a byte that 8-bit text does not hold.
    let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    if is_utf16 || bytes.get(TITLE_BYTES + 3).is_none_or(|&byte| byte >= b'\t') && !bytes.contains(&0) {
        parse_text(&text::decode(bytes)?, grouping)
    } else {
        parse_binary(bytes, grouping)
    }
}

fn parse_binary(bytes: &[u8], grouping: &mut Grouping) -> Result<MeshFile> {
    let body = bytes.get(TITLE_BYTES..).and_then(<[u8]>::split_first_chunk);
    let (count, facets) = body.context("the file ends within the 84-byte header of a binary STL; it was cut short")?;
    let (count, present) = (u32::from_le_bytes(*count) as usize, facets.len() / FACET_BYTES);
    ensure!(
        present >= count,
        "the file ends in triangle {present} of the {count} that its header names; it was cut short, or is no STL"
    );
    within_limit(count, "triangles")?;
    let (facets, rest) = facets.split_at(count * FACET_BYTES);
    ensure!(
        rest.len() < FACET_BYTES || rest.iter().all(|&byte| byte == 0),
        "the header names {count} triangles, but the file holds {present}; export it again"
    );
    let mut welder = Welder::default();
    for (number, facet) in facets.chunks_exact(FACET_BYTES).enumerate() {
        let floats = facet.as_chunks().0;
        let corners = [3, 6, 9].map(|at| welder.vertex([0, 1, 2].map(|i| f32::from_le_bytes(floats[at + i])).into()));
        let corners: Result<Vec<u32>> = corners.into_iter().collect();
        welder.mesh.add_polygon(&corners.with_context(|| format!("triangle {number}"))?, grouping)?;
    }
    Ok(welder.mesh)
}

fn parse_text(text: &str, grouping: &mut Grouping) -> Result<MeshFile> {
    let mut welder = Welder::default();
    let mut corners = Vec::new();
    let mut last = ("endsolid", 0);
    for (number, line) in text::lines(text) {
        let mut words = line.split_whitespace();
        let word = words.next().unwrap_or_default();
        let expected: &[&str] = match last.0 {
            "endsolid" => &["solid"],
            "solid" | "color" | "endfacet" => &["facet", "endsolid", "color"],
            "facet" => &["outer"],
            "outer" | "vertex" => &["vertex", "endloop"],
            _ => &["endfacet"],
        };
        let Some(&keyword) = expected.iter().find(|keyword| keyword.eq_ignore_ascii_case(word)) else {
            bail!("line {number}: an STL has `{}` here, not {}", expected[0], text::quoted(word));
        };
        let mut statement = || {
            if keyword == "vertex" {
                corners.push(welder.vertex(text::point(&mut words)?)?);
                ensure!(words.next().is_none(), "a vertex has 3 coordinates, and this one has more");
            } else if keyword == "endloop" {
                welder.mesh.add_polygon(&corners, grouping)?;
                corners.clear();
            }
            Ok(())
        };
        statement().with_context(|| format!("line {number}"))?;
        last = (keyword, number);
    }
    ensure!(last.0 == "endsolid", "the file ends at line {} without `endsolid`; it was cut short", last.1);
    Ok(welder.mesh)
}

pub(super) fn write(mesh: &MeshFile, out: &mut dyn Write) -> Result<()> {
    write!(out, "{:TITLE_BYTES$}", "standoff")?;
    out.write_all(&u32::try_from(mesh.triangles.len())?.to_le_bytes())?;
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize]);
        let normal = (b - a).cross(c - a).normalized().unwrap_or(Vec3::ZERO);
        for value in [normal, a, b, c].into_iter().flat_map(<[f32; 3]>::from) {
            out.write_all(&value.to_le_bytes())?;
        }
        out.write_all(&[0; 2])?;
    }
    Ok(())
}
