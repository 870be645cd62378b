//! Queries on a whole mesh: its earliest contact, all its contacts, its near pairs and its crossings. They are methods
//! of [`Motion`], and take any [`Broad`] phase. Primitives that share a vertex are not tested against each other.
//!
//! ```
//! use standoff::{bvh::Bvh, math::Vec3, mesh::{Motion, Topology}, volume::MovingBox};
//! let at = |height| [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(0.25, 0.25, height)];
//! let (from, to) = (at(1.0), at(-1.0));
//! let (mut mesh_memory, mut tree_memory) = ([0; Topology::words(4, 1, 0)], [0; Bvh::<MovingBox>::words(2)]);
//! let motion = Motion::new(Topology::new(4, &[[0, 1, 2]], &[], &mut mesh_memory)?, &from, &to, 0.0)?;
//! let contact = motion.earliest(&motion.tree::<MovingBox>(&mut tree_memory)?)?.unwrap();
//! assert_eq!(contact.pair.vertices, [3, 0, 1, 2]);
//! # Ok::<(), standoff::mesh::MeshError>(())
//! ```

mod broad;
mod candidates;
mod crossings;
mod fans;
mod plane;

pub use broad::{AllPairs, Broad, Part, Touching};
pub use crossings::{Crossing, EdgeOf};
pub use fans::{FlatFans, WithoutFans};

use crate::ccd::{self, Impact, Kind};
use crate::distance::{Closest, edge_edge, point_triangle};
use crate::math::Vec3;
use crate::memory::Full;
use crate::mesh::{MeshError, Motion};

/// The work that a sweep may do on one pair, in the units of [`ccd::BUDGET`]. One undecided pair would stop a whole
/// mesh, so the few that need more than a single test's budget get it.
pub const PAIR_BUDGET: u32 = 16 * ccd::BUDGET;

/// A vertex and a face, or two edges, by their vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pair {
    /// Which of the two it is.
    pub kind: Kind,
    /// The vertex and then the face's corners in their order; or two edges, each and both in rising order.
    pub vertices: [u32; 4],
}

impl Kind {
    /// Where the two primitives with these four points are nearest. A fixed amount of work.
    pub fn closest(self, [a, b, c, d]: [Vec3; 4]) -> Closest {
        match self {
            Self::VertexFace => point_triangle(a, [b, c, d]),
            Self::EdgeEdge => edge_edge([a, b], [c, d]),
        }
    }
}

/// A pair that is not proven clear for the whole step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Contact {
    /// The two primitives.
    pub pair: Pair,
    /// The pair is proven clear before this time.
    pub time: f32,
    /// True for a hit; false if the pair's budget was spent first.
    pub is_decided: bool,
}

impl Contact {
    /// A value to fill buffers with.
    pub const BLANK: Self =
        Self { pair: Pair { kind: Kind::VertexFace, vertices: [0; 4] }, time: 0.0, is_decided: false };

    /// The earlier of two contacts. Ties go by the pair, so the order in which they were found does not matter.
    pub fn earlier(self, other: Self) -> Self {
        if other.time < self.time || (other.time == self.time && other.pair < self.pair) { other } else { self }
    }

    /// The outcome of the pair's test.
    pub fn impact(&self) -> Impact {
        if self.is_decided { Impact::Hit(self.time) } else { Impact::Undecided(self.time) }
    }
}

impl Motion<'_> {
    /// Tests one pair, within [`PAIR_BUDGET`]; `None` if it is proven clear. A vertex that does not exist leaves it
    /// undecided at time 0.
    #[inline]
    pub fn contact(&self, pair: Pair) -> Option<Contact> {
        let impact =
            pair.kind.impact(&self.starts(pair.vertices), &self.ends(pair.vertices), self.thickness, PAIR_BUDGET);
        impact.time().map(|time| Contact { pair, time, is_decided: matches!(impact, Impact::Hit(_)) })
    }

    /// Visits every contact of the step, once. The work is one [`contact`](Self::contact) for each of the
    /// [`candidates`](Self::candidates).
    ///
    /// # Errors
    /// [`MeshError::Mismatch`] if the broad phase covers another number of elements.
    pub fn contacts(&self, broad: &impl Broad, mut visit: impl FnMut(Contact)) -> Result<(), MeshError> {
        self.candidates(broad, |pair| self.contact(pair).into_iter().for_each(&mut visit))
    }

    /// Writes the [`contacts`](Self::contacts) to the front of a buffer, and gives that part of it.
    ///
    /// # Errors
    /// As for `contacts`, or [`MeshError::Full`] with their number.
    pub fn contacts_into<'b>(
        &self,
        broad: &impl Broad,
        buffer: &'b mut [Contact],
    ) -> Result<&'b mut [Contact], MeshError> {
        let mut needed = 0usize;
        self.contacts(broad, |contact| {
            if let Some(slot) = buffer.get_mut(needed) {
                *slot = contact;
            }
            needed = needed.saturating_add(1);
        })?;
        Ok(buffer.get_mut(..needed).ok_or(Full { needed })?)
    }

    /// The earliest of the [`contacts`](Self::contacts); `None` if the whole step is proven clear.
    ///
    /// # Errors
    /// As for `contacts`.
    pub fn earliest(&self, broad: &impl Broad) -> Result<Option<Contact>, MeshError> {
        let mut earliest: Option<Contact> = None;
        self.contacts(broad, |contact| earliest = Some(earliest.map_or(contact, |so_far| so_far.earlier(contact))))?;
        Ok(earliest)
    }

    /// Visits each pair that is within the thickness at time 0, once, with where it is nearest. The work is one
    /// distance for each of the [`candidates`](Self::candidates).
    ///
    /// # Errors
    /// As for [`contacts`](Self::contacts).
    pub fn proximities(&self, broad: &impl Broad, mut visit: impl FnMut(Pair, Closest)) -> Result<(), MeshError> {
        self.candidates(broad, |pair| {
            let closest = pair.kind.closest(self.starts(pair.vertices));
            let is_apart = closest.distance > self.thickness;
            if !is_apart {
                visit(pair, closest);
            }
        })
    }
}
