//! `standoff untangle`: a mesh near the given one, without intersections.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use standoff::mesh::{MeshError, Motion, Topology};
use standoff::untangle::{Method, Outcome, Untangler};
use standoff::volume::Aabb;

use super::Verdict;
use crate::detect::welded::{Welded, vertex_range};
use crate::detect::{self, frames};
use crate::mesh_file::{self, MeshFile};

/// Room for crossings: this many for each element, within these bounds. Any more wait for later rounds.
const ROOM_PER_ELEMENT: usize = 4;
const ROOM: [usize; 2] = [1 << 16, 1 << 22];
/// The default budget is one of work, so that every machine gives the same result: rounds times elements and crossings.
const WORK: usize = 20_000_000;
const ROUNDS: [usize; 2] = [32, 1000];
/// The clock only backs that budget up, on a slow machine or a huge mesh.
const SECONDS: u64 = 50;

#[derive(Args)]
pub struct Untangle {
    /// A PLY, OBJ, STL, COLLADA or glTF file
    mesh: PathBuf,
    /// Where to write the state with the fewest crossings
    #[arg(short, long)]
    output: PathBuf,
    #[arg(long, value_enum, default_value_t = Choice::Auto)]
    method: Choice,
    /// Vertices that stay where they are, such as an obstacle's, counted from 0: 0-3,17
    #[arg(long, value_name = "VERTICES", value_delimiter = ',', value_parser = vertex_range)]
    pin: Vec<RangeInclusive<usize>>,
    /// Stop after this many rounds [default: from 32 to 1000, the fewer the larger the mesh]
    #[arg(long)]
    rounds: Option<u32>,
    /// Start no round after this many seconds [default: 50, or no limit with --rounds]
    #[arg(long)]
    seconds: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Choice {
    /// Pick for each curve of intersection
    Auto,
    /// Push out of closed volumes
    Sdf,
    /// Send the smaller side of each curve back
    Flood,
    /// Shorten each curve as a whole
    Contour,
    /// Shorten the curves crossing by crossing
    LocalContour,
}

impl Untangle {
    pub fn run(self) -> Result<Verdict> {
        let began = Instant::now();
        let (welded, name) = (frames::read_welded(&self.mesh)?, || self.mesh.display().to_string());
        mesh_file::check_output(&self.output, &welded.mesh, &[&self.mesh])?;
        let is_pinned = welded.named("--pin", &self.pin).with_context(name)?;
        let (result, verdict) = self.untangle(&welded, &is_pinned, began).with_context(name)?;
        mesh_file::write(&self.output, &result)?;
        Ok(verdict)
    }

    fn untangle(&self, welded: &Welded, is_pinned: &[bool], began: Instant) -> Result<(MeshFile, Verdict), MeshError> {
        let method = match self.method {
            Choice::Auto => Method::Auto,
            Choice::Sdf => Method::Sdf,
            Choice::Flood => Method::Flood,
            Choice::Contour => Method::Contour,
            Choice::LocalContour => Method::LocalContour,
        };
        let (mesh, count, mut joins) = (&welded.mesh, welded.mesh.vertices.len(), vec![]);
        let topology = detect::topology(mesh, &mut joins)?;
        let room = (ROOM_PER_ELEMENT * topology.element_count()).clamp(ROOM[0], ROOM[1]);
        let mut memory = vec![0; Untangler::words(count, topology.element_count(), room)];
        let mut untangler = Untangler::new(topology, &mesh.vertices, &mut memory)?;
        (0..).zip(is_pinned).filter(|(_, is_pinned)| **is_pinned).try_for_each(|(vertex, _)| untangler.pin(vertex))?;
        let held = crossings_among_pins(topology, mesh, is_pinned)?;

        let before = untangler.crossings();
        let bar = ProgressBar::new(before as u64);
        let mut outcome = untangler.run(method, 0)?;
        let affordable = (WORK / (topology.element_count() + before).max(1)).clamp(ROUNDS[0], ROUNDS[1]);
        let rounds = self.rounds.unwrap_or(affordable as u32);
        let seconds = self.seconds.unwrap_or(if self.rounds.is_some() { u64::MAX } else { SECONDS });
        while outcome == Outcome::Spent
            && untangler.crossings() > held
            && untangler.rounds() < rounds
            && began.elapsed().as_secs() < seconds
        {
            outcome = untangler.run(method, 1)?;
            bar.set_position((before - untangler.crossings()) as u64);
        }
        bar.finish_and_clear();

        let (start, result) = (welded.unwelded(&mesh.vertices), welded.unwelded(untangler.positions()));
        let moves = result.vertices.iter().zip(&start.vertices).map(|(&to, &from)| (to - from).length());
        let (moved, most) = (moves.clone().filter(|&length| length > 0.0).count(), moves.fold(0.0, f32::max));
        println!("intersections: {}", untangler.crossings());
        println!(
            "began with {before}; moved {moved} of {} vertices, by at most {most}, in {} rounds",
            result.vertices.len(),
            untangler.rounds()
        );
        match outcome {
            Outcome::Clear => {}
            _ if untangler.crossings() == held => {
                eprintln!("the crossings that are left are among pinned vertices alone; all else is free")
            }
            Outcome::Spent if untangler.rounds() < rounds => eprintln!(
                "crossings are left: the clock ended the search, so the result depends on this machine's speed; raise \
                 --seconds, or give --rounds alone"
            ),
            Outcome::Spent => eprintln!("crossings are left: raise --rounds to go on for longer"),
            _ if self.method == Choice::Auto => eprintln!("crossings are left: the search has stopped gaining"),
            _ => eprintln!("crossings are left that this method cannot remove; try --method auto"),
        }
        let verdict = if outcome == Outcome::Clear { Verdict::Done } else { Verdict::Collision };
        Ok((result, verdict))
    }
}

/// The crossings that no round can remove, as where a robot's links overlap.
fn crossings_among_pins(topology: Topology, mesh: &MeshFile, is_pinned: &[bool]) -> Result<usize, MeshError> {
    let mut count = 0;
    if is_pinned.contains(&true) {
        let still = Motion::still(topology, &mesh.vertices, 0.0)?;
        still.crossings(&detect::tree::<Aabb>(&still, &mut vec![])?, |crossing| {
            let mut vertices = crossing.edge.into_iter().chain(mesh.triangles[crossing.face as usize]);
            count += usize::from(vertices.all(|vertex| is_pinned[vertex as usize]));
        })?;
    }
    Ok(count)
}
