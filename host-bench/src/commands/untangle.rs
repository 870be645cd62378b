//! `standoff untangle`: a mesh near the given one, without intersections.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use standoff::mesh::MeshError;
use standoff::untangle::Method;

use super::Verdict;
use crate::detect::frames;
use crate::detect::welded::{Welded, vertex_range};
use crate::mesh_file::{self, MeshFile};
use crate::untangle::{End, Tally, Untangled, untangle};

/// The clock only backs up the budget of rounds, on a slow machine or a huge mesh.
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
        let seconds = self.seconds.unwrap_or(if self.rounds.is_some() { u64::MAX } else { SECONDS });
        let mut bar = None;
        let may_go_on = |Tally { before, left, .. }| {
            bar.get_or_insert_with(|| ProgressBar::new(before as u64)).set_position((before - left) as u64);
            began.elapsed().as_secs() < seconds
        };
        let Untangled { positions, end, tally } = untangle(&welded.mesh, is_pinned, method, self.rounds, may_go_on)?;
        bar.inspect(ProgressBar::finish_and_clear);

        let result = welded.unwelded(&positions);
        let moves = result.vertices.iter().zip(welded.file_ends()).map(|(&to, &from)| (to - from).length());
        let (moved, most) = (moves.clone().filter(|&length| length > 0.0).count(), moves.fold(0.0, f32::max));
        println!("intersections: {}", tally.left);
        println!(
            "began with {}; moved {moved} of {} vertices, by at most {most}, in {} rounds",
            tally.before,
            result.vertices.len(),
            tally.rounds
        );
        match end {
            End::Clear => {}
            End::Pinned => eprintln!("the crossings that are left are among pinned vertices alone; all else is free"),
            End::Stopped => eprintln!(
                "crossings are left: the clock ended the search, so the result depends on this machine's speed; raise \
                 --seconds, or give --rounds alone"
            ),
            End::RoundsSpent => eprintln!("crossings are left: raise --rounds to go on for longer"),
            End::Stuck if self.method == Choice::Auto => {
                eprintln!("crossings are left: the search has stopped gaining")
            }
            End::Stuck => eprintln!("crossings are left that this method cannot remove; try --method auto"),
        }
        Ok((result, if end == End::Clear { Verdict::Done } else { Verdict::Collision }))
    }
}
