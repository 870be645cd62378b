//! `standoff untangle`: a mesh near the given one, without intersections.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use standoff::mesh::{MeshError, Topology};
use standoff::untangle::{Method, Outcome, Untangler};

use super::Verdict;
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
        let mesh = mesh_file::read(&self.mesh)?;
        mesh_file::check_output(&self.output, &mesh, &[&self.mesh])?;
        let (result, verdict) = self.untangle(&mesh, began).with_context(|| self.mesh.display().to_string())?;
        mesh_file::write(&self.output, &result)?;
        Ok(verdict)
    }

    fn untangle(&self, mesh: &MeshFile, began: Instant) -> Result<(MeshFile, Verdict), MeshError> {
        let method = match self.method {
            Choice::Auto => Method::Auto,
            Choice::Sdf => Method::Sdf,
            Choice::Flood => Method::Flood,
            Choice::Contour => Method::Contour,
            Choice::LocalContour => Method::LocalContour,
        };
        let count = mesh.vertices.len();
        let mut joins = vec![0; Topology::words(count, mesh.triangles.len(), mesh.edges.len())];
        let topology = Topology::new(count, &mesh.triangles, &mesh.edges, &mut joins)?;
        let room = (ROOM_PER_ELEMENT * topology.element_count()).clamp(ROOM[0], ROOM[1]);
        let mut memory = vec![0; Untangler::words(count, topology.element_count(), room)];
        let mut untangler = Untangler::new(topology, &mesh.vertices, &mut memory)?;

        let before = untangler.crossings();
        let bar = ProgressBar::new(before as u64);
        let mut outcome = untangler.run(method, 0)?;
        let affordable = (WORK / (topology.element_count() + before).max(1)).clamp(ROUNDS[0], ROUNDS[1]);
        let rounds = self.rounds.unwrap_or(affordable as u32);
        let seconds = self.seconds.unwrap_or(if self.rounds.is_some() { u64::MAX } else { SECONDS });
        while outcome == Outcome::Spent && untangler.rounds() < rounds && began.elapsed().as_secs() < seconds {
            outcome = untangler.run(method, 1)?;
            bar.set_position((before - untangler.crossings()) as u64);
        }
        bar.finish_and_clear();

        let moves = untangler.positions().iter().zip(&mesh.vertices).map(|(&to, &from)| (to - from).length());
        let (moved, most) = (moves.clone().filter(|&length| length > 0.0).count(), moves.fold(0.0, f32::max));
        println!("intersections: {}", untangler.crossings());
        println!(
            "began with {before}; moved {moved} of {count} vertices, by at most {most}, in {} rounds",
            untangler.rounds()
        );
        match outcome {
            Outcome::Clear => {}
            Outcome::Spent if untangler.rounds() < rounds => eprintln!(
                "crossings are left: the clock ended the search, so the result depends on this machine's speed; raise \
                 --seconds, or give --rounds alone"
            ),
            Outcome::Spent => eprintln!("crossings are left: raise --rounds to go on for longer"),
            _ if self.method == Choice::Auto => eprintln!("crossings are left: the search has stopped gaining"),
            _ => eprintln!("crossings are left that this method cannot remove; try --method auto"),
        }
        let verdict = if outcome == Outcome::Clear { Verdict::Done } else { Verdict::Collision };
        Ok((MeshFile { vertices: untangler.positions().to_vec(), ..mesh.clone() }, verdict))
    }
}
