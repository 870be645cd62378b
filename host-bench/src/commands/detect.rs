//! `standoff ccd`, `check`, `sweep` and `certify`.

use std::fmt::Write as _;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish};
use standoff::ccd::{Impact, Kind};
use standoff::mesh::{MAX_COORDINATE, Motion};
use standoff::sweep::Pair;

use super::Verdict;
use crate::detect::{self, BroadPhase, certificates, frames, queries};
use crate::mesh_file::MeshFile;
use crate::output::{check_is_no_input, write_whole};
use crate::target::Target;

#[derive(Clone, Copy, ValueEnum)]
enum QueryKind {
    /// A vertex, then a triangle's corners
    VertexFace,
    /// The ends of one edge, then of the other
    EdgeEdge,
}

#[derive(Args)]
pub struct Ccd {
    /// What the four points of each query are
    kind: QueryKind,
    /// Eight rows a query: four points at time 0, then at time 1. A row is `x,y,z`, or seven integers
    queries: PathBuf,
    #[command(flatten)]
    thickness: Thickness,
    /// Where to run the tests
    #[arg(long, value_enum, default_value_t)]
    on: Target,
}

#[derive(Args)]
pub struct Check {
    /// PLY, OBJ, STL, COLLADA or glTF files. Each is tested against itself and the others
    #[arg(required = true, value_name = "MESH")]
    meshes: Vec<PathBuf>,
    #[command(flatten)]
    search: Search,
}

#[derive(Args)]
pub struct Sweep {
    /// The mesh at time 0: PLY, OBJ, STL, COLLADA or glTF
    from: PathBuf,
    /// The same faces at time 1
    to: PathBuf,
    #[command(flatten)]
    thickness: Thickness,
    #[command(flatten)]
    search: Search,
}

#[derive(Args)]
pub struct Certify {
    /// The mesh at rest: PLY, OBJ, STL, COLLADA or glTF
    mesh: PathBuf,
    /// Where to write the certificates
    #[arg(short, long)]
    output: PathBuf,
}

#[derive(Args)]
struct Thickness {
    /// Primitives this near, in metres, count as touching
    #[arg(long = "thickness", value_name = "D", default_value = "0", value_parser = length, allow_negative_numbers = true)]
    metres: f32,
}

#[derive(Args)]
struct Search {
    /// What finds the pairs worth testing
    #[arg(long, value_enum, default_value_t)]
    broad: BroadPhase,
    /// How many threads to use; the answer is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Ccd {
    pub fn run(self) -> Result<Verdict> {
        let kind = match self.kind {
            QueryKind::VertexFace => Kind::VertexFace,
            QueryKind::EdgeEdge => Kind::EdgeEdge,
        };
        let queries = queries::read(&self.queries)?;
        let progress = progress_bar(queries.len());
        let answers = queries::answer(self.on, kind, &queries, self.thickness.metres, || progress.inc(1))?;
        drop(progress);
        if self.on.board().is_some() {
            let counts = || answers.iter().map(|answer| u64::from(answer.instructions));
            let (mean, worst) = (counts().sum::<u64>() / answers.len() as u64, counts().max().unwrap_or(0));
            eprintln!("{}: {mean} instructions a query on average, {worst} at worst (not cycles)", self.on);
        }
        let lines: String = answers.iter().map(|answer| describe(answer.impact)).collect();
        finish(&lines, answers.iter().all(|answer| answer.impact.is_clear()))
    }
}

impl Check {
    pub fn run(self) -> Result<Verdict> {
        let mut all = MeshFile::default();
        for path in &self.meshes {
            let (mesh, first) = (frames::read_welded(path)?.mesh, u32::try_from(all.vertices.len())?);
            all.vertices.extend(mesh.vertices);
            all.triangles.extend(mesh.triangles.iter().map(|face| face.map(|vertex| vertex + first)));
            all.edges.extend(mesh.edges.iter().map(|edge| edge.map(|vertex| vertex + first)));
        }
        let mut memory = vec![];
        let motion = Motion::still(detect::topology(&all, &mut memory)?, &all.vertices, 0.0)?;
        let count =
            self.search.pool()?.install(|| detect::count_crossings(&motion, self.search.broad, &progress_bar(0)))?;
        finish(&format!("intersections: {count}\n"), count == 0)
    }
}

impl Sweep {
    pub fn run(self) -> Result<Verdict> {
        let welded = frames::read_both_welded(&self.from, &self.to)?;
        let (mesh, mut memory) = (&welded.mesh, vec![]);
        let motion =
            Motion::new(detect::topology(mesh, &mut memory)?, &mesh.vertices, &welded.ends, self.thickness.metres)?;
        let earliest =
            self.search.pool()?.install(|| detect::earliest(&motion, self.search.broad, &progress_bar(0)))?;
        let Some(contact) = earliest else { return finish(&describe(Impact::Clear), true) };
        let mut lines = describe(contact.impact());
        match welded.in_file(contact.pair) {
            Pair { kind: Kind::VertexFace, vertices: [vertex, a, b, c] } => {
                writeln!(lines, "vertex {vertex}, face {a} {b} {c}")?
            }
            Pair { kind: Kind::EdgeEdge, vertices: [a, b, c, d] } => writeln!(lines, "edge {a} {b}, edge {c} {d}")?,
        }
        finish(&lines, false)
    }
}

impl Certify {
    pub fn run(self) -> Result<Verdict> {
        check_is_no_input(&self.output, [&self.mesh])?;
        let mesh = frames::read(&self.mesh)?;
        let words = certificates::bake(detect::topology(&mesh, &mut vec![])?, &mesh.vertices)?;
        write_whole(&self.output, |out| Ok(words.iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))?))?;
        finish(&format!("{}: {} bytes\n", self.output.display(), size_of_val(&words[..])), true)
    }
}

impl Search {
    fn pool(&self) -> Result<rayon::ThreadPool> {
        const MOST_THREADS: usize = 1024;
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        ensure!(threads <= MOST_THREADS, "--threads {threads} is more than the limit of {MOST_THREADS}");
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().context("cannot start threads; try --threads 1")
    }
}

fn length(text: &str) -> Result<f32> {
    let metres = text.parse().ok().filter(|metres| (0.0..=MAX_COORDINATE).contains(metres));
    metres.ok_or_else(|| anyhow!("give a length in metres, from 0 up, like 0.001"))
}

/// Drawn on a terminal only, and gone when dropped.
fn progress_bar(length: usize) -> ProgressBar {
    ProgressBar::new(length as u64).with_finish(ProgressFinish::AndClear)
}

fn describe(impact: Impact) -> String {
    match impact {
        Impact::Clear => "clear\n".to_owned(),
        Impact::Hit(time) => format!("hit {time}\n"),
        Impact::Undecided(time) => format!("undecided {time}\n"),
    }
}

/// Prints the result. A reader that stops early, as `head` does, changes no verdict.
fn finish(lines: &str, is_clear: bool) -> Result<Verdict> {
    print!("{lines}");
    Ok(if is_clear { Verdict::Done } else { Verdict::Collision })
}
