//! Wavefront OBJ. Loaders made for rendering renumber vertices by their first use, which would lose the file's order.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};

use super::{Grouping, MeshFile, text};

/// Statements that say nothing about the shape.
const IGNORED: &[&str] = &[
    "vt",
    "vn",
    "vp",
    "vc",
    "vw",
    "p",
    "g",
    "s",
    "mg",
    "usemtl",
    "mtllib",
    "usemap",
    "maplib",
    "lod",
    "bevel",
    "c_interp",
    "d_interp",
    "shadow_obj",
    "trace_obj",
    "ctech",
    "stech",
];

struct Reader<'g> {
    mesh: MeshFile,
    grouping: &'g mut Grouping,
    /// The highest vertex number used, and its line. A face may come before its vertices.
    highest: (u32, usize),
}

pub(super) fn parse(bytes: &[u8], grouping: &mut Grouping) -> Result<MeshFile> {
    let text = text::decode(bytes)?;
    let mut reader = Reader { mesh: MeshFile::default(), grouping, highest: (0, 0) };
    let mut statement = String::new();
    for (number, line) in text::lines(&text) {
        let line = line.split('#').next().unwrap_or_default();
        if let Some(start) = line.strip_suffix('\\') {
            statement.extend([start, " "]);
            continue;
        }
        statement.push_str(line);
        reader.statement(&statement, number).with_context(|| format!("line {number}"))?;
        statement.clear();
    }
    ensure!(statement.is_empty(), "the file ends in the middle of a continued line; it was cut short");
    let ((highest, line), count) = (reader.highest, reader.mesh.vertices.len());
    ensure!(highest as usize <= count, "line {line}: vertex {highest} is out of range: the file has {count} vertices");
    Ok(reader.mesh)
}

impl Reader<'_> {
    fn statement(&mut self, statement: &str, line: usize) -> Result<()> {
        let mut words = statement.split_whitespace();
        let Some(keyword) = words.next() else { return Ok(()) };
        match keyword.to_ascii_lowercase().as_str() {
            "v" => {
                self.mesh.add_vertex(text::point(&mut words)?)?;
                // A weight or a colour may follow.
                words.try_for_each(|word| text::number::<f32>(word).map(drop))
            }
            "f" | "fo" => self.indices(words, line).and_then(|corners| self.mesh.add_polygon(&corners, self.grouping)),
            "l" => self.indices(words, line).and_then(|points| self.mesh.add_polyline(&points)),
            "o" => {
                self.grouping.objects.begin(&self.mesh);
                Ok(())
            }
            "cstype" | "curv" | "curv2" | "surf" => bail!("free-form shapes are not read; export them as polygons"),
            known if IGNORED.contains(&known) => Ok(()),
            _ => bail!("{} is no OBJ statement; a comment starts with #", text::quoted(keyword)),
        }
    }

    fn indices<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: usize) -> Result<Vec<u32>> {
        let count = self.mesh.vertices.len() as i64;
        let index = |word: &str| {
            let written = word.split('/').next().and_then(|vertex| vertex.parse::<i64>().ok());
            let written = written.with_context(|| format!("{} is not a vertex number", text::quoted(word)))?;
            let number = u32::try_from(if written < 0 { count + 1 + written } else { written }).unwrap_or(0);
            ensure!(
                number > 0,
                "vertex {written} is out of range: OBJ counts from 1, and {count} vertices came before"
            );
            if number > self.highest.0 {
                self.highest = (number, line);
            }
            Ok(number - 1)
        };
        words.map(index).collect()
    }
}

pub(super) fn write(mesh: &MeshFile, out: &mut dyn Write) -> Result<()> {
    // Rust prints the shortest digits that read back as the same f32.
    for vertex in &mesh.vertices {
        writeln!(out, "v {} {} {}", vertex.x, vertex.y, vertex.z)?;
    }
    for [a, b, c] in &mesh.triangles {
        writeln!(out, "f {} {} {}", a + 1, b + 1, c + 1)?;
    }
    for [a, b] in &mesh.edges {
        writeln!(out, "l {} {}", a + 1, b + 1)?;
    }
    Ok(())
}
