//! From a pair of elements to the pairs of their vertices, edges and faces that no axis parts.

use super::{Broad, Pair};
use crate::ccd::Kind;
use crate::math::{Lanes, Points, max, min, set_bits};
use crate::mesh::{Element, MeshError, Motion};

/// For each corner of one element and each of another, the ways in which they stay apart, a bit each. A way that
/// parts all corners of one primitive from all of another parts the primitives.
pub(super) struct Partings {
    /// A word for each corner of the first element, with a byte for each corner of the second.
    rows: [u32; 3],
}

/// Bits 0 to 5 of a byte are the directions along the axes. This one says that the corners are different vertices.
const DISTINCT: u32 = 0x40;
const EACH_BYTE: u32 = 0x0101_0101;
/// The lowest bit of each byte on its own.
const BYTES: [u32; 4] = [1, 1 << 8, 1 << 16, 1 << 24];

/// The lowest bit of each byte whose corners are distinct and have no parting in common.
#[inline(always)]
fn may_touch(common: u32) -> u32 {
    // Adding 0x7f carries into a byte's top bit unless the byte is zero.
    !((common ^ (DISTINCT * EACH_BYTE)) + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}

/// Moves three bits to the lowest bits of three bytes.
#[inline(always)]
fn to_bytes(bits: u32) -> u32 {
    (bits * (1 + (1 << 7) + (1 << 14))) & EACH_BYTE
}

/// Without a branch, since which corner they share could not be predicted.
#[inline(always)]
pub(super) fn share_a_corner(&[a, b, c]: &[u32; 3], &[p, q, r]: &[u32; 3]) -> bool {
    let (mine, theirs) = ([a, b, c, a, b, c, a, b], [p, q, r, q, r, p, r, p]);
    mine.iter().zip(theirs).fold(c == q, |any, (&own, other)| any | (own == other))
}

impl Partings {
    #[inline(always)]
    pub fn new(motion: &Motion<'_>, first: &Element, second: &Element) -> Self {
        // The fourth lane repeats the first, so that each edge's two corners are neighbours.
        let [a, b, c] = second.corners;
        let others = [a, b, c, a];
        let (starts, ends) = (Points::new(motion.starts(others)), Points::new(motion.ends(others)));
        let reach = motion.reach;
        let mut rows = [0; 3];
        for (row, vertex) in rows.iter_mut().zip(first.corners) {
            let ([start], [end]) = (motion.starts([vertex]), motion.ends([vertex]));
            let mut lanes = [0; 4];
            for ((lane, other), byte) in lanes.iter_mut().zip(others).zip(BYTES) {
                *lane = if other == vertex { 0 } else { DISTINCT * byte };
            }
            let mut part = |bit: u32, before: Lanes, after: Lanes| {
                for (((lane, before), after), byte) in lanes.iter_mut().zip(before.0).zip(after.0).zip(BYTES) {
                    *lane |= if min(before, after) > reach { bit * byte } else { 0 };
                    *lane |= if max(before, after) < -reach { 2 * bit * byte } else { 0 };
                }
            };
            part(1, Lanes::splat(start.x) - starts.x, Lanes::splat(end.x) - ends.x);
            part(4, Lanes::splat(start.y) - starts.y, Lanes::splat(end.y) - ends.y);
            part(16, Lanes::splat(start.z) - starts.z, Lanes::splat(end.z) - ends.z);
            *row = lanes.iter().fold(0, |row, lane| row | lane);
        }
        Self { rows }
    }

    #[inline(always)]
    fn row(&self, corner: u32) -> u32 {
        self.rows.get(corner as usize).copied().unwrap_or(self.rows[0])
    }

    #[inline(always)]
    fn edge_row(&self, side: u32) -> u32 {
        self.row(side) & self.row(side + 1)
    }

    #[inline(always)]
    fn face_row(&self) -> u32 {
        self.rows[0] & self.rows[1] & self.rows[2]
    }

    /// A bit for each edge of the first element that may touch the second's face.
    #[inline(always)]
    pub fn edges_near_face(&self) -> u32 {
        near_face(self.edge_row(0)) | near_face(self.edge_row(1)) << 1 | near_face(self.edge_row(2)) << 2
    }

    /// A bit for each edge of the second element that may touch the first's face.
    #[inline(always)]
    pub fn face_near_edges(&self) -> u32 {
        let near = near_edges(self.face_row());
        (near | near >> 7 | near >> 14) & 7
    }

    /// The owned pairs that may touch, without a branch. Byte `j` below 3 has bit `i` for the first's edge `i` with the
    /// second's edge `j`, and bit 3 for the first's face with the second's corner `j`. Byte 3 has bit `i` for the
    /// first's corner `i` with the second's face.
    #[inline(always)]
    fn owned_pairs(&self, first: &Element, second: &Element) -> u32 {
        let edges =
            near_edges(self.edge_row(0)) | near_edges(self.edge_row(1)) << 1 | near_edges(self.edge_row(2)) << 2;
        let corners = near_face(self.row(0)) | near_face(self.row(1)) << 1 | near_face(self.row(2)) << 2;
        let against = |face: &Element, other: &Element| if face.is_face() { other.own_corners() } else { 0 };
        edges & (first.own_edges() * to_bytes(second.own_edges()))
            | (may_touch(self.face_row()) & to_bytes(against(first, second))) << 3
            | (corners & against(second, first)) << 24
    }
}

#[inline(always)]
fn near_face(row: u32) -> u32 {
    may_touch(row & row >> 8 & row >> 16) & 1
}

#[inline(always)]
fn near_edges(row: u32) -> u32 {
    may_touch(row & row >> 8)
}

impl Motion<'_> {
    /// Visits the broad phase's pairs, each with its two elements' indices.
    #[inline(always)]
    pub(super) fn element_pairs(
        &self,
        broad: &impl Broad,
        mut visit: impl FnMut((u32, &Element), (u32, &Element)),
    ) -> Result<(), MeshError> {
        self.check_covered(broad)?;
        let elements = self.topology.elements;
        broad.pairs(0..broad.parts(), |a, b| {
            if let (Some(first), Some(second)) = (elements.get(a as usize), elements.get(b as usize)) {
                visit((a, first), (b, second));
            }
        });
        Ok(())
    }

    /// Visits, once each, the pairs that share no vertex and that no quick test keeps apart for the whole step. They
    /// include all that come within the thickness, and are the same for any broad phase but for pairs that do not. The work is
    /// the broad phase's, and a fixed amount for each of its pairs.
    ///
    /// # Errors
    /// [`MeshError::Mismatch`] if the broad phase covers another number of elements.
    pub fn candidates(&self, broad: &impl Broad, mut visit: impl FnMut(Pair)) -> Result<(), MeshError> {
        self.element_pairs(broad, |(_, first), (_, second)| {
            let (mine, theirs) = (&first.corners, &second.corners);
            if !share_a_corner(mine, theirs) && self.are_parted_by_a_plane(mine, theirs) == Some(true) {
                return;
            }
            let vertex_face = |vertex, &Element { corners: [a, b, c], .. }: &Element| Pair {
                kind: Kind::VertexFace,
                vertices: [vertex, a, b, c],
            };
            for bit in set_bits(Partings::new(self, first, second).owned_pairs(first, second)) {
                visit(match (bit % 8, bit / 8) {
                    (corner, 3) => vertex_face(first.corner(corner), second),
                    (3, corner) => vertex_face(second.corner(corner), first),
                    (side, other) => {
                        let (p, q) = (first.edge(side), second.edge(other));
                        let ([a, b], [c, d]) = if p[0] < q[0] { (p, q) } else { (q, p) };
                        Pair { kind: Kind::EdgeEdge, vertices: [a, b, c, d] }
                    }
                });
            }
        })
    }

    /// Visits the broad phase's pairs of chosen cable segments that share no vertex. Most segments meet only the next,
    /// which takes no geometry to pass over, so this makes none of the quick tests of [`candidates`](Self::candidates).
    #[inline(always)]
    pub(crate) fn segment_pairs(
        &self,
        broad: &impl Broad,
        is_chosen: impl Fn(&Element) -> bool,
        mut visit: impl FnMut(Pair),
    ) -> Result<(), MeshError> {
        self.element_pairs(broad, |(_, first), (_, second)| {
            if !(is_chosen(first) && is_chosen(second)) {
                return;
            }
            let (p, q) = (first.edge(0), second.edge(0));
            let ([a, b], [c, d]) = if p[0] < q[0] { (p, q) } else { (q, p) };
            if a != c && b != c && b != d {
                visit(Pair { kind: Kind::EdgeEdge, vertices: [a, b, c, d] });
            }
        })
    }
}
