//! `standoff resolve`: a safe frame and a wanted one in, the frame to take instead out.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use standoff::response::{self, Body, Outcome, Report, Scene, Settings, Stage};
use standoff::unstable::response::Start;

use super::Verdict;
use crate::detect::welded::{Welded, vertex_range};
use crate::detect::{self, frames};
use crate::mesh_file::{self, MeshFile};
use crate::respond;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Method {
    /// Each stage in turn, cheapest first
    #[default]
    Auto,
    /// The interior-point method, from the safe frame toward the wanted one
    Barrier,
    /// Impact zones: move the colliding vertices as little as possible
    Zones,
    /// Rigid zones: what collides moves as one body
    Rigid,
}

impl From<Method> for response::Method {
    fn from(method: Method) -> Self {
        match method {
            Method::Auto => Self::Auto,
            Method::Barrier => Self::Barrier,
            Method::Zones => Self::Zones,
            Method::Rigid => Self::Rigid,
        }
    }
}

#[derive(clap::Args)]
pub struct Resolve {
    /// The safe frame, which must not intersect itself
    from: PathBuf,
    /// The wanted frame, with the same faces
    to: PathBuf,
    /// The mesh to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// The gap to keep, in the mesh's units [default: 1% of the median edge]
    #[arg(long, value_name = "D", value_parser = not_negative, allow_negative_numbers = true)]
    thickness: Option<f32>,
    /// Coulomb's coefficient of friction
    #[arg(long, value_name = "MU", default_value_t = 0.0, value_parser = not_negative, allow_negative_numbers = true)]
    friction: f32,
    /// Vertices that go to TO whatever they meet, such as an obstacle's, counted from 0: 0-3,17. Parts that
    /// are wholly pinned may overlap each other
    #[arg(long, value_name = "VERTICES", value_delimiter = ',', value_parser = vertex_range)]
    pin: Vec<RangeInclusive<usize>>,
    /// The most rounds that each stage may take
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT.rounds)]
    rounds: u32,
    /// How hard a pinch presses, as a vertex's displacement for each unit of squeeze [default: 1000]
    #[arg(long, value_name = "K", value_parser = not_negative, allow_negative_numbers = true)]
    stiffness: Option<f32>,
}

fn not_negative(text: &str) -> Result<f32> {
    let number: f32 = text.parse()?;
    ensure!(number >= 0.0 && number.is_finite(), "give a finite number that is not negative");
    Ok(number)
}

impl Resolve {
    pub fn run(self) -> Result<Verdict> {
        let welded = frames::read_both_welded(&self.from, &self.to)?;
        let (mesh, wanted) = (&welded.mesh, &welded.ends);
        mesh_file::check_output(&self.output, mesh, &[&self.from, &self.to])?;
        let is_pinned = welded.named("--pin", &self.pin).with_context(|| self.from.display().to_string())?;
        let inverse_masses: Vec<f32> = is_pinned.iter().map(|&is_pinned| f32::from(!is_pinned)).collect();
        self.refuse_crossings(&welded, &inverse_masses)?;

        let mut settings = Settings::DEFAULT;
        (settings.method, settings.friction, settings.rounds) = (self.method.into(), self.friction, self.rounds);
        settings.stiffness = self.stiffness;
        let thickness = self.thickness.unwrap_or_else(|| respond::default_thickness(mesh));
        let (result, report) = respond::resolve(mesh, wanted, &inverse_masses, thickness, &settings)
            .with_context(|| format!("{} to {}", self.from.display(), self.to.display()))?;
        let result = welded.unwelded(&result);
        mesh_file::write(&self.output, &result)?;
        if self.thickness.is_some_and(|given| given < report.thickness) {
            eprintln!("note: the thickness was raised to {}, to stay well above f32 rounding", report.thickness);
        }
        Ok(print_report(&report, &result, &welded))
    }

    /// Those among pinned vertices alone are the caller's affair.
    fn refuse_crossings(&self, welded: &Welded, inverse_masses: &[f32]) -> Result<()> {
        let (mesh, name, bodies) = (&welded.mesh, self.from.display(), [Body::new(0.0, 0.0)]);
        let scene = Scene::new(inverse_masses, &bodies);
        match respond::check_start(detect::topology(mesh, &mut Vec::new())?, &mesh.vertices, &scene)? {
            Start::Clear => Ok(()),
            Start::Crossed { first, count } => {
                let ([a, b], face) = (welded.numbers(first.edge), first.face);
                bail!(
                    "{name}: the start already intersects itself (crossings: {count}; edge {a}-{b} meets triangle \
                     {face}), so no step from it is safe; repair it first with `standoff untangle {name} -o OUT`"
                )
            }
            Start::CablesTouch(pair) => {
                let [a, b, c, d] = welded.in_file(pair).vertices;
                bail!(
                    "{name}: the start already intersects itself (cable segments {a}-{b} and {c}-{d} touch), so no step \
                     from it is safe; move one of them to the side on which it should pass, or join them at a shared vertex"
                )
            }
        }
    }
}

pub(super) fn stage_name(stage: Stage) -> String {
    format!("{stage:?}").to_lowercase()
}

fn print_report(report: &Report, result: &MeshFile, welded: &Welded) -> Verdict {
    let changed = result.vertices.iter().zip(welded.file_ends()).filter(|(got, wanted)| got != wanted);
    let (count, furthest) =
        changed.fold((0, 0.0f32), |(count, most), (&a, &b)| (count + 1, most.max((a - b).length())));
    match report.outcome {
        Outcome::Resolved => println!("resolved"),
        Outcome::Forced(pair) => println!(
            "forced: pinned vertices drive a crossing among vertices {:?}; the output is safe, and holds them back",
            welded.in_file(pair).vertices
        ),
        Outcome::Unconverged => {
            println!("not converged: the output is safe, but its contacts are out of balance; try a shorter step");
        }
        _ => println!("budget spent: the output is safe, but held back more than it need be; try more --rounds"),
    }
    println!("stage: {}", stage_name(report.stage));
    println!("thickness: {}", report.thickness);
    println!("passes: {}", report.passes);
    println!("changed: {count} of {} vertices, by at most {furthest}", result.vertices.len());
    println!("contacts: {}", report.contacts);
    println!("residual: {}", report.residual);
    if matches!(report.outcome, Outcome::Forced(_)) { Verdict::Collision } else { Verdict::Done }
}
