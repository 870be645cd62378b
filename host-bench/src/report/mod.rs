//! The HTML report: one file that shows a model, and a guarded log, without a network. See `docs/report.md`.

mod cloud;
mod episodes;
mod outline;
mod recording;
mod sample;
mod stored;
mod world;

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::DAffine3;
use serde_json::{Value, json};
use standoff::model::Model;

use crate::bake::{Baked, Setup};
use crate::cover::geometry::{exact_pose, widen};
use crate::cover::{Shape, Solid};
use crate::output::{check_second_output, write_whole};
pub use recording::Recording;
pub use stored::Geometry;

const PAGE: &str = include_str!("../../page/index.html");
const STYLES: [&str; 2] = [include_str!("../../page/vendor/bundle.css"), include_str!("../../page/style.css")];
const SCRIPTS: [&str; 13] = [
    "/*!",
    include_str!("../../page/vendor/LICENSES.txt"),
    "*/",
    include_str!("../../page/vendor/bundle.js"),
    include_str!("../../page/common.js"),
    include_str!("../../page/shapes.js"),
    include_str!("../../page/view.js"),
    include_str!("../../page/plots.js"),
    include_str!("../../page/grouping.js"),
    include_str!("../../page/lists.js"),
    include_str!("../../page/values.js"),
    include_str!("../../page/player.js"),
    include_str!("../../page/main.js"),
];

/// The flag that `bake`, `guard` and `demo` share.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Flag {
    /// Also write a page that shows it all in 3D, and works offline
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
}

impl Flag {
    pub fn path(&self) -> Option<&Path> {
        self.report.as_deref()
    }

    /// Refuses, before long work, a report that has nowhere to go or would replace an input or the other output.
    pub fn check(&self, output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        self.path().map_or(Ok(()), |path| check_second_output("report", path, output, inputs))
    }

    /// Somewhere to keep a log's ticks, if a report is wanted.
    pub fn recording(&self, blob: &[u8]) -> Result<Option<Recording>> {
        self.report.as_ref().map(|_| Recording::new(blob)).transpose()
    }

    /// Writes the page, if one is wanted, whole or not at all.
    pub fn write(&self, subject: Subject, log: Option<&Recording>) -> Result<()> {
        self.report.as_ref().map_or(Ok(()), |path| write(path, subject, log))
    }
}

/// What a report is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub title: &'a str,
    pub blob: &'a [u8],
    /// The true geometry and each part's bulge, unless there is only a baked model.
    pub source: Option<(&'a Setup, &'a [f64])>,
}

impl<'a> Subject<'a> {
    pub fn baked(setup: &'a Setup, baked: &'a Baked) -> Self {
        Self { title: &setup.robot.name, blob: &baked.blob, source: Some((setup, &baked.bulges)) }
    }
}

fn write(path: &Path, subject: Subject, log: Option<&Recording>) -> Result<()> {
    let mut data = describe(subject)?;
    data["log"] = log.map_or(Value::Null, Recording::to_json);
    // Without a `<`, no name from a user's file can end the script element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    write_whole(path, |out| {
        write!(out, "{PAGE}<style>\n{}</style>\n", STYLES.join("\n"))?;
        writeln!(out, "<script type=\"application/json\" id=\"data\">{data}</script>")?;
        Ok(writeln!(out, "<script>\n{}</script>", SCRIPTS.join("\n"))?)
    })
}

fn describe(Subject { title, blob, source }: Subject) -> Result<Value> {
    let (model, geometry) = (Model::from_bytes(blob)?, Geometry::read(blob)?);
    let joints = model.joints().map(|joint| {
        json!({ "name": joint.name, "slides": joint.slides, "lower": short(joint.lower), "upper": short(joint.upper) })
    });
    let bodies = geometry.bodies.iter().map(|body| {
        json!({
            "parent": body.parent, "origin": matrix(exact_pose(&body.origin)), "slides": body.slides,
            "joint": body.joint, "gain": short(body.gain), "offset": short(body.offset),
        })
    });
    let meshes = source.map(|(setup, _)| outline::true_meshes(setup)).unwrap_or_default();
    let is_primitive = |solid: &&Solid| !matches!(solid.shape, Shape::Mesh { .. });
    let parts = geometry.parts.iter().enumerate().map(|(index, part)| {
        json!({
            "name": part.name, "isObstacle": part.is_obstacle, "body": part.body, "pose": matrix(exact_pose(&part.pose)),
            "pieces": part.pieces.iter().map(outline::piece).collect::<Value>(),
            "primitives": source.map(|(setup, _)| setup.solids(index).iter().filter(is_primitive).count()),
            "mesh": meshes.get(index), "bulge": source.map(|(_, bulges)| bulges[index]),
        })
    });
    Ok(json!({
        "title": title, "margin": short(model.margin()), "bytes": blob.len(),
        "joints": joints.collect::<Value>(), "bodies": bodies.collect::<Value>(), "parts": parts.collect::<Value>(),
        "keepIn": geometry.keep_in.map(|(pose, size)| outline::keep_in(exact_pose(&pose), widen(size))),
        "notes": source.map_or(&[][..], |(setup, _)| &setup.notes),
    }))
}

/// Six decimals: a micrometre or a microradian, which is more than a picture shows and keeps the page small.
fn short(value: impl Into<f64>) -> f64 {
    (value.into() * 1e6).round() / 1e6
}

/// The three axes, then the origin.
fn matrix(frame: DAffine3) -> [f64; 12] {
    frame.to_cols_array().map(short)
}
