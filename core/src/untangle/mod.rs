//! Untangling a mesh that already passes through itself.
//!
//! Each round chains the crossings into curves, picks a way out of each, and moves the vertices near it a step. The
//! search is a heuristic, but its count is exact: at zero, no edge shares a point with a face.
//!
//! ```
//! use standoff::untangle::{Method, Outcome, Untangler};
//! use standoff::{math::Vec3, mesh::Topology};
//!
//! let floor = [[-1.0, -1.0, 0.0], [2.0, -1.0, 0.0], [0.0, 2.0, 0.0]];
//! let spike = [[0.0, 0.0, -0.05], [0.3, 0.0, 0.5], [0.0, 0.3, 0.5]];
//! let positions: Vec<Vec3> = floor.into_iter().chain(spike).map(Vec3::from).collect();
//! let (mut joins, mut memory) = ([0; Topology::words(6, 2, 0)], [0; Untangler::words(6, 2, 8)]);
//! let topology = Topology::new(6, &[[0, 1, 2], [3, 4, 5]], &[], &mut joins)?;
//! let mut untangler = Untangler::new(topology, &positions, &mut memory)?;
//! assert_eq!(untangler.run(Method::Auto, 100)?, Outcome::Clear);
//! assert_ne!(untangler.positions(), positions);
//! # Ok::<(), standoff::mesh::MeshError>(())
//! ```

mod adjacency;
mod contour;
mod curve;
mod flood;
mod leash;
mod search;
mod steps;
mod treat;
mod vertices;
mod volume;

use core::fmt;

use adjacency::Adjacency;
use curve::Stop;
use flood::Flood;
use leash::Leash;
use search::{Awake, Crossings};
use vertices::Vertices;

use crate::bvh::Bvh;
use crate::math::{ROUNDOFF, Vec3, max};
use crate::memory::{Full, take, words_of};
use crate::mesh::{MeshError, Motion, Topology};
use crate::volume::{Aabb, Volume};

const NONE: u32 = u32::MAX;
const WORDS_PER_CROSSING: usize = Crossings::WORDS_EACH + words_of::<Stop>(1);

/// The least step, as a share of the crossing edges' mean length; or of the largest coordinate, if that is more, so
/// that rounding cannot undo it.
const GAP_OF_EDGE: f32 = 1e-3;
const GAP_OF_POSITION: f32 = 256.0 * ROUNDOFF;
/// The share of the least step by which moves are scattered.
const JITTER: f32 = 0.25;
/// Rounds without a new lowest count, after which the search gives up.
const PATIENCE: u32 = 256;
/// After this many rounds, margins fade over each further run of as many: wide ones shake knots loose, and narrow ones
/// make fewer new crossings.
const CYCLE: u32 = 32;

/// The unit vector this way, or zero. The vector may be a product of short lengths.
fn unit(vector: Vec3) -> Vec3 {
    let size = vector.abs();
    (vector * (1.0 / (size.x + size.y + size.z))).normalized().unwrap_or(Vec3::ZERO)
}

/// Mixes the bits of a number.
fn scramble(number: u32) -> u32 {
    let mixed = (number ^ number >> 16).wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    mixed ^ mixed >> 16
}

/// How the way out of each curve of intersection is found. Where a method has no answer for a curve, as on a fold
/// through itself, that curve is shortened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Method {
    /// As `Sdf` where there is a volume, as `Flood` on other closed curves, and as `Contour` on open ones.
    #[default]
    Auto,
    /// What is inside a closed piece leaves along its signed distance field. Crossings between sheets are left alone.
    Sdf,
    /// The smaller side of a closed curve goes back, or the shallower side of an open one.
    Flood,
    /// Each curve moves as a whole, the way that shortens it. One from border to border may not shorten at all, so its
    /// shallower side goes back if that is the shorter way.
    Contour,
    /// Each crossing moves on its own, the way that shortens its curve. It suits small curves only.
    LocalContour,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// No crossing is left.
    Clear,
    /// Crossings are left, and the rounds are spent. Another run goes on from here.
    Spent,
    /// Crossings are left, and this method moves nothing or has long gained nothing.
    Stuck,
}

/// A mesh being untangled, in the caller's memory.
pub struct Untangler<'a> {
    adjacency: Adjacency<'a>,
    vertices: Vertices<'a>,
    flood: Flood<'a>,
    tree: Bvh<'a, Aabb>,
    awake_nodes: &'a mut [u8],
    crossings: Crossings<'a>,
    stops: &'a mut [Stop],
    /// The state with the fewest crossings so far, their count, and its round.
    best: &'a mut [Vec3],
    fewest: usize,
    best_round: u32,
    rounds: u32,
    /// The least step, in metres.
    gap: f32,
    /// More than the mesh's diameter, in metres.
    span: f32,
    leash: Leash,
}

impl<'a> Untangler<'a> {
    /// The words of memory for a mesh of this many vertices and [elements](Topology::element_count), with room to treat
    /// this many crossings a round. Any more are still counted, and wait for later rounds.
    pub const fn words(vertices: usize, elements: usize, crossings: usize) -> usize {
        Adjacency::words(vertices, elements)
            .saturating_add(Vertices::words(vertices))
            .saturating_add(Flood::words(vertices))
            .saturating_add(words_of::<Vec3>(vertices))
            .saturating_add(Bvh::<Aabb>::words(elements))
            .saturating_add(elements.div_ceil(2))
            .saturating_add(crossings.saturating_mul(WORDS_PER_CROSSING))
    }

    /// Copies the positions, in metres, and counts their crossings. The work is one tree build and one search of it.
    ///
    /// # Errors
    /// [`MeshError::BadVertex`], [`MeshError::Mismatch`] for a wrong count of positions, or [`MeshError::Full`].
    pub fn new(topology: Topology<'a>, positions: &[Vec3], mut memory: &'a mut [u32]) -> Result<Self, MeshError> {
        let mesh = Motion::still(topology, positions, 0.0)?;
        let (count, elements, memory) = (positions.len(), topology.element_count(), &mut memory);
        let full = Full { needed: Self::words(count, elements, 1) };
        if memory.len() < full.needed {
            return Err(full.into());
        }
        let vertices = Vertices::new(memory, positions).ok_or(full)?;
        let best: &mut [Vec3] = take(memory, count).ok_or(full)?;
        copy(positions, best);
        let flood = Flood::new(memory, count).ok_or(full)?;
        let adjacency = Adjacency::new(topology, memory, flood.queue).ok_or(full)?;
        let tree = mesh.tree(take(memory, Bvh::<Aabb>::words(elements)).ok_or(full)?)?;
        let awake_nodes: &mut [u32] = take(memory, elements.div_ceil(2)).ok_or(full)?;
        let awake_nodes = bytemuck::try_cast_slice_mut(awake_nodes).map_err(|_| full)?;
        let room = memory.len() / WORDS_PER_CROSSING;
        let mut crossings = Crossings::new(memory, room).ok_or(full)?;
        let stops = take(memory, room).ok_or(full)?;
        crossings.find(&mesh, &tree)?;

        let edges =
            (0..crossings.kept()).filter_map(|index| crossings.get(index)).map(|pierce| vertices.at(pierce.edge));
        let mean_edge = edges.map(|[a, b]| (b - a).length()).sum::<f32>() / crossings.kept() as f32;
        let bounds = positions.iter().fold(Aabb::EMPTY, |bounds, &point| bounds.merged(&Aabb::at(point)));
        let gap = max(GAP_OF_EDGE * mean_edge, GAP_OF_POSITION * bounds.magnitude().length());
        let (span, fewest) = (4.0 * bounds.longest_side(), crossings.count);
        Ok(Self {
            adjacency,
            vertices,
            flood,
            tree,
            awake_nodes,
            crossings,
            stops,
            best,
            fewest,
            best_round: 0,
            rounds: 0,
            gap,
            span,
            leash: Leash::new(mean_edge),
        })
    }

    /// Keeps a vertex where it is from now on.
    ///
    /// # Errors
    /// [`MeshError::Mismatch`] if there is no such vertex.
    pub fn pin(&mut self, vertex: u32) -> Result<(), MeshError> {
        self.vertices.pin(vertex).ok_or(MeshError::Mismatch)
    }

    /// The state with the fewest crossings so far. Vertices that no round moved keep every bit.
    pub fn positions(&self) -> &[Vec3] {
        self.best
    }

    /// The exact number of edge-triangle crossings in [`positions`](Self::positions).
    pub fn crossings(&self) -> usize {
        self.fewest
    }

    /// How many rounds have run.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Runs at most this many more rounds. A round is one refit and search of the tree, fills that are linear in the
    /// vertices and crossings and, at a volume, 12 rays for each curve and a nearest point for each vertex inside.
    ///
    /// # Errors
    /// [`MeshError::BadVertex`] if a vertex is pushed beyond the largest coordinate. The best state stays valid.
    pub fn run(&mut self, method: Method, rounds: u32) -> Result<Outcome, MeshError> {
        for _ in 0..rounds {
            if self.fewest == 0 {
                break;
            }
            if !self.round(method)? || self.rounds.wrapping_sub(self.best_round) > PATIENCE {
                return Ok(Outcome::Stuck);
            }
        }
        Ok(if self.fewest == 0 { Outcome::Clear } else { Outcome::Spent })
    }

    fn vigour(&self) -> f32 {
        if self.rounds < CYCLE { 1.0 } else { 1.0 - (self.rounds % CYCLE) as f32 / CYCLE as f32 }
    }

    /// Gives whether any vertex moved.
    fn round(&mut self, method: Method) -> Result<bool, MeshError> {
        self.rounds = self.rounds.wrapping_add(1);
        // A crossing is found again only if one of its vertices is awake, so every known one wakes its own.
        self.vertices.set_all_awake(!self.crossings.are_all_kept());
        for pierce in (0..self.crossings.kept()).filter_map(|index| self.crossings.get(index)) {
            pierce.vertices().into_iter().for_each(|vertex| self.vertices.wake(vertex));
        }
        self.flood.begin_round(self.crossings.kept() as usize);
        let stops = core::mem::take(&mut self.stops);
        for index in 0..self.crossings.kept() {
            if !self.crossings.is_traced(index)
                && let Some(mut curve) = curve::trace(&self.adjacency, &mut self.crossings, index, stops)
            {
                if self.rounds == 1 {
                    self.leash.count(&curve);
                }
                self.treat(&mut curve, method);
            }
        }
        self.stops = stops;
        let moved =
            self.vertices.advance(&self.adjacency, JITTER * self.gap, &self.leash, self.rounds, self.flood.queue);

        let mesh = Motion::still(self.adjacency.topology, self.vertices.positions, 0.0)?;
        mesh.refit(&mut self.tree)?;
        self.crossings.find(&mesh, &Awake::new(&self.tree, &mesh, &self.vertices, self.awake_nodes))?;
        if self.crossings.count < self.fewest {
            copy(self.vertices.positions, self.best);
            (self.fewest, self.best_round) = (self.crossings.count, self.rounds);
        }
        Ok(moved == Some(true))
    }
}

fn copy(from: &[Vec3], to: &mut [Vec3]) {
    to.iter_mut().zip(from).for_each(|(slot, point)| *slot = *point);
}

impl fmt::Debug for Untangler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Untangler").field("crossings", &self.fewest).field("rounds", &self.rounds).finish()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Untangler<'_> {
    fn format(&self, formatter: defmt::Formatter) {
        defmt::write!(formatter, "Untangler({} crossings after {} rounds)", self.fewest, self.rounds);
    }
}
