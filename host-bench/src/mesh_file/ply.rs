//! PLY, as text or in either byte order.

use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ply_rs_bw::parser::Parser;
use ply_rs_bw::ply::{DefaultElement, ElementDef, Encoding, Header, Property, PropertyType, ScalarType};
use standoff::math::Vec3;

use super::{Grouping, MAX_ELEMENTS, MeshFile, text, within_limit};

const END_HEADER: &[u8] = b"end_header";
const MAX_HEADER_BYTES: usize = 1 << 20;

pub(super) fn parse(bytes: &[u8], grouping: &mut Grouping) -> Result<MeshFile> {
    // Only a text file starts with a byte-order mark.
    let decoded = bytes.first().is_some_and(|byte| !byte.is_ascii()).then(|| text::decode(bytes)).transpose()?;
    let bytes = decoded.as_ref().map_or(bytes, String::as_bytes);
    let (header, body) = split_header(bytes)?;
    let mut builder = Builder { mesh: MeshFile::default(), grouping, vertices: 0 };
    for element in header.elements.values() {
        ensure!(element.count == 0 || !element.properties.is_empty(), "the element `{}` has no property", element.name);
        within_limit(element.count, &format!("rows of `{}`", element.name))?;
        if element.name.eq_ignore_ascii_case("vertex") {
            builder.vertices += element.count;
        }
    }
    if header.encoding == Encoding::Ascii {
        read_text(&header, &String::from_utf8_lossy(bytes), &mut builder)?;
    } else {
        read_binary(&header, body, &mut builder)?;
    }
    Ok(builder.mesh)
}

fn split_header(bytes: &[u8]) -> Result<(Header, &[u8])> {
    let start = bytes.trim_ascii_start();
    ensure!(start.starts_with(b"ply"), "line 1: a PLY file starts with `ply`; is it in another format?");
    let line_ends = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let (mut length, mut tidy) = (0, String::new());
    for line in start.split_inclusive(line_ends) {
        length += line.len();
        ensure!(length <= MAX_HEADER_BYTES, "there is no `end_header` within the first {MAX_HEADER_BYTES} bytes");
        let line = line.trim_ascii();
        if !line.is_empty() {
            tidy.extend([&String::from_utf8_lossy(line), "\n"]);
        }
        if line == END_HEADER {
            let header = Parser::<DefaultElement>::new().read_ply_header(&mut tidy.as_bytes()).map_err(|error| {
                let line = error.line().and_then(|line| tidy.lines().nth(line.saturating_sub(1)));
                line.map_or(anyhow!("the header: {error}"), |line| {
                    anyhow!("the header's line {} is not valid PLY here", text::quoted(line))
                })
            })?;
            let (head, body) = start.split_at(length);
            return Ok((header, body.strip_prefix(b"\n").filter(|_| head.ends_with(b"\r")).unwrap_or(body)));
        }
    }
    bail!("the file ends before `end_header`; it was cut short")
}

fn cut_short(element: &ElementDef, row: usize) -> String {
    format!("the file ends at {} {row} of the {} that its header names; it was cut short", element.name, element.count)
}

fn read_binary(header: &Header, mut body: &[u8], builder: &mut Builder) -> Result<()> {
    let parser = Parser::<DefaultElement>::new();
    for element in header.elements.values() {
        for row in 0..element.count {
            let values = match header.encoding {
                Encoding::BinaryBigEndian => parser.read_big_endian_element(&mut body, element),
                _ => parser.read_little_endian_element(&mut body, element),
            };
            let place = || format!("{} {row}", element.name);
            let values = values.with_context(|| if body.is_empty() { cut_short(element, row) } else { place() })?;
            let values: Vec<Vec<f64>> = values.into_values().map(numbers).collect();
            builder.row(element, &values).with_context(place)?;
        }
    }
    let is_padding = body.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
    ensure!(is_padding, "{} bytes follow the rows that the header names; export the file again", body.len());
    Ok(())
}

fn numbers(property: Property) -> Vec<f64> {
    fn widen<T: Into<f64>>(values: impl IntoIterator<Item = T>) -> Vec<f64> {
        values.into_iter().map(Into::into).collect()
    }
    match property {
        Property::Char(value) => widen([value]),
        Property::UChar(value) => widen([value]),
        Property::Short(value) => widen([value]),
        Property::UShort(value) => widen([value]),
        Property::Int(value) => widen([value]),
        Property::UInt(value) => widen([value]),
        Property::Float(value) => widen([value]),
        Property::Double(value) => widen([value]),
        Property::ListChar(values) => widen(values),
        Property::ListUChar(values) => widen(values),
        Property::ListShort(values) => widen(values),
        Property::ListUShort(values) => widen(values),
        Property::ListInt(values) => widen(values),
        Property::ListUInt(values) => widen(values),
        Property::ListFloat(values) => widen(values),
        Property::ListDouble(values) => values,
    }
}

/// The library's own rows refuse `.5` and a normal of `nan`, and drop surplus values without a word.
fn read_text(header: &Header, text: &str, builder: &mut Builder) -> Result<()> {
    let mut lines = text::lines(text).skip_while(|(_, line)| line.as_bytes() != END_HEADER).skip(1);
    for element in header.elements.values() {
        for row in 0..element.count {
            let (number, line) = lines.next().with_context(|| cut_short(element, row))?;
            text_row(element, line)
                .and_then(|values| builder.row(element, &values))
                .with_context(|| format!("line {number}, {} {row}", element.name))?;
        }
    }
    match lines.next() {
        Some((number, _)) => bail!("line {number}: there are more rows than the header names; correct its counts"),
        None => Ok(()),
    }
}

fn text_row(element: &ElementDef, line: &str) -> Result<Vec<Vec<f64>>> {
    let mut words = line.split_whitespace();
    let mut values = Vec::new();
    for property in element.properties.values() {
        let mut word =
            || words.next().with_context(|| format!("`{}` is missing; was the file cut short?", property.name));
        values.push(match property.data_type {
            // Going through f64 could round twice.
            PropertyType::Scalar(ScalarType::Float) => vec![text::number::<f32>(word()?)?.into()],
            PropertyType::Scalar(_) => vec![text::number(word()?)?],
            PropertyType::List(..) => {
                let count = word()?;
                let count: usize =
                    count.parse().ok().with_context(|| format!("{} is not a list's length", text::quoted(count)))?;
                (0..count).map(|_| text::number(word()?)).collect::<Result<_>>()?
            }
        });
    }
    ensure!(words.next().is_none(), "the row has more values than the header names; correct the header");
    Ok(values)
}

struct Builder<'g> {
    mesh: MeshFile,
    grouping: &'g mut Grouping,
    /// How many the header names; faces may come before them.
    vertices: usize,
}

impl Builder<'_> {
    /// Takes a row, given as the numbers of each property.
    fn row(&mut self, element: &ElementDef, values: &[Vec<f64>]) -> Result<()> {
        let find = |name: &str| element.properties.keys().position(|key| key.eq_ignore_ascii_case(name));
        let scalar = |name: &str| match find(name).map(|column| values[column].as_slice()) {
            Some(&[value]) => Ok(value),
            _ => bail!("the header names no single number `{name}` for it"),
        };
        let list = || {
            let column = find("vertex_indices").or_else(|| find("vertex_index"));
            column.map(|column| values[column].as_slice()).context("the header names no list `vertex_indices` for it")
        };
        match element.name.to_ascii_lowercase().as_str() {
            "vertex" => self.mesh.add_vertex(Vec3::new(scalar("x")? as f32, scalar("y")? as f32, scalar("z")? as f32)),
            "face" => self.mesh.add_polygon(&self.indices(list()?)?, self.grouping),
            "edge" => match list() {
                Ok(points) => self.mesh.add_polyline(&self.indices(points)?),
                Err(_) => self.mesh.add_polyline(&self.indices(&[scalar("vertex1")?, scalar("vertex2")?])?),
            },
            "tristrips" => list()?.split(|&index| index == -1.0).try_for_each(|strip| self.strip(strip)),
            _ => Ok(()),
        }
    }

    fn strip(&mut self, strip: &[f64]) -> Result<()> {
        for (number, corners) in self.indices(strip)?.windows(3).enumerate() {
            let (a, b, c) = (corners[number % 2], corners[1 - number % 2], corners[2]);
            // Strips turn corners by repeating a vertex.
            if a != b && b != c && c != a {
                self.mesh.add_polygon(&[a, b, c], self.grouping)?;
            }
        }
        Ok(())
    }

    fn indices(&self, values: &[f64]) -> Result<Vec<u32>> {
        let count = self.vertices.min(MAX_ELEMENTS);
        let index = |&value: &f64| {
            ensure!(value.fract() == 0.0, "the vertex index {value} is not a whole number");
            let in_range = (0.0..count as f64).contains(&value);
            ensure!(in_range, "vertex {value} is out of range: the file has {count} vertices, counted from 0");
            Ok(value as u32)
        };
        values.iter().map(index).collect()
    }
}

pub(super) fn write(mesh: &MeshFile, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "ply\nformat binary_little_endian 1.0")?;
    writeln!(out, "element vertex {}\nproperty float x\nproperty float y\nproperty float z", mesh.vertices.len())?;
    writeln!(out, "element face {}\nproperty list uchar int vertex_indices", mesh.triangles.len())?;
    if !mesh.edges.is_empty() {
        writeln!(out, "element edge {}\nproperty int vertex1\nproperty int vertex2", mesh.edges.len())?;
    }
    writeln!(out, "end_header")?;
    for &vertex in &mesh.vertices {
        out.write_all(<[f32; 3]>::from(vertex).map(f32::to_le_bytes).as_flattened())?;
    }
    for triangle in &mesh.triangles {
        out.write_all(&[3])?;
        out.write_all(triangle.map(u32::to_le_bytes).as_flattened())?;
    }
    for edge in &mesh.edges {
        out.write_all(edge.map(u32::to_le_bytes).as_flattened())?;
    }
    Ok(())
}
