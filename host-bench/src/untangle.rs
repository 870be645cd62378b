//! The core's untangler, with its memory on the heap and a default budget.

use standoff::math::Vec3;
use standoff::mesh::{MeshError, Motion, Topology};
use standoff::untangle::{Method, Outcome, Untangler};

use crate::mesh_file::MeshFile;
use crate::mesh_tables;

/// Room for crossings: this many for each element, within these bounds. Any more wait for later rounds.
const ROOM_PER_ELEMENT: usize = 4;
const ROOM: [usize; 2] = [1 << 16, 1 << 22];
/// The default budget is one of work, so that every machine gives the same result: rounds times elements and crossings.
const WORK: usize = 20_000_000;
const ROUNDS: [usize; 2] = [32, 1000];

/// Why the search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Clear,
    /// Only crossings among pinned vertices are left.
    Pinned,
    Stuck,
    RoundsSpent,
    /// The caller stopped it.
    Stopped,
}

/// The counts of a search so far.
#[derive(Clone, Copy)]
pub struct Tally {
    /// The crossings at the start.
    pub before: usize,
    /// The fewest that any state has had.
    pub left: usize,
    /// Those that no round can remove, as where a robot's links overlap.
    pub among_pins: usize,
    pub rounds: u32,
}

pub struct Untangled {
    /// The state with the fewest crossings.
    pub positions: Vec<Vec3>,
    pub end: End,
    pub tally: Tally,
}

/// Searches for at most `rounds`, or the default budget. `may_go_on` is asked before each round.
pub fn untangle(
    mesh: &MeshFile,
    is_pinned: &[bool],
    method: Method,
    rounds: Option<u32>,
    mut may_go_on: impl FnMut(Tally) -> bool,
) -> Result<Untangled, MeshError> {
    let mut joins = vec![];
    let topology = mesh_tables::topology(mesh, &mut joins)?;
    let elements = topology.element_count();
    let room = (ROOM_PER_ELEMENT * elements).clamp(ROOM[0], ROOM[1]);
    let mut memory = vec![0; Untangler::words(mesh.vertices.len(), elements, room)];
    let mut untangler = Untangler::new(topology, &mesh.vertices, &mut memory)?;
    (0..).zip(is_pinned).filter(|(_, is_pinned)| **is_pinned).try_for_each(|(vertex, _)| untangler.pin(vertex))?;

    let (before, among_pins) = (untangler.crossings(), crossings_among_pins(topology, mesh, is_pinned)?);
    let rounds = rounds.unwrap_or((WORK / (elements + before).max(1)).clamp(ROUNDS[0], ROUNDS[1]) as u32);
    let mut is_stuck = false;
    loop {
        let tally = Tally { before, left: untangler.crossings(), among_pins, rounds: untangler.rounds() };
        let end = match tally.left {
            0 => End::Clear,
            left if left <= among_pins => End::Pinned,
            _ if is_stuck => End::Stuck,
            _ if tally.rounds >= rounds => End::RoundsSpent,
            _ if !may_go_on(tally) => End::Stopped,
            _ => {
                is_stuck = untangler.run(method, 1)? == Outcome::Stuck;
                continue;
            }
        };
        return Ok(Untangled { positions: untangler.positions().to_vec(), end, tally });
    }
}

fn crossings_among_pins(topology: Topology, mesh: &MeshFile, is_pinned: &[bool]) -> Result<usize, MeshError> {
    let mut count = 0;
    if is_pinned.contains(&true) {
        mesh_tables::crossings(&Motion::still(topology, &mesh.vertices, 0.0)?, &mut |crossing| {
            let mut vertices = crossing.edge.into_iter().chain(mesh.triangles[crossing.face as usize]);
            count += usize::from(vertices.all(|vertex| is_pinned[vertex as usize]));
        })?;
    }
    Ok(count)
}
