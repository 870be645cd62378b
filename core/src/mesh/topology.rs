//! Which vertices a mesh joins.

use bytemuck::{Pod, Zeroable};

use super::{MAX_PRIMITIVES, MeshError};
use crate::memory::{Full, take, words_of};

const NONE: u32 = u32::MAX;

/// A face, a cable segment `[a, b, b]` or a lone vertex `[a, a, a]`.
///
/// Each vertex and edge is owned by one of the elements that have it. So a broad phase over elements alone meets
/// every pair of vertices, edges and faces once.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Element {
    pub corners: [u32; 3],
    /// Bits 0 to 2: owns that corner. Bits 3 to 5: owns the edge from that corner to the next. Bit 6: is a face.
    flags: u32,
}

impl Element {
    const FIRST_EDGE: u32 = 3;
    const FACE: u32 = 1 << 6;

    /// One bit for each corner that it owns.
    #[inline(always)]
    pub fn own_corners(&self) -> u32 {
        self.flags & 7
    }

    /// One bit for each edge that it owns.
    #[inline(always)]
    pub fn own_edges(&self) -> u32 {
        self.flags >> Self::FIRST_EDGE & 7
    }

    #[inline(always)]
    pub fn is_face(&self) -> bool {
        self.flags & Self::FACE != 0
    }

    /// Whether it is a cable segment. One of no length is, unless it repeats an earlier one.
    pub fn is_cable(&self) -> bool {
        !self.is_face() && (self.corners[0] != self.corners[1] || self.own_edges() != 0)
    }

    /// How many of its corners count: 3 of a face, 2 of a segment, and 1 of a point.
    #[inline(always)]
    pub fn corner_count(&self) -> u32 {
        if self.is_face() { 3 } else { 1 + u32::from(self.corners[0] != self.corners[1]) }
    }

    #[inline(always)]
    pub fn corner(&self, side: u32) -> u32 {
        self.corners.get(side as usize).copied().unwrap_or(self.corners[0])
    }

    /// The edge from a corner to the next, lower index first.
    #[inline(always)]
    pub fn edge(&self, side: u32) -> [u32; 2] {
        let (a, b) = (self.corner(side), self.corner(side + 1));
        [a.min(b), a.max(b)]
    }
}

/// The faces, cables and edges of a mesh, checked once. It holds no positions, so it serves every step.
///
/// Its *elements*, which trees and hashes are built over, are the faces in their order, then the cable segments,
/// then the vertices that neither uses. Such a vertex is tested against faces alone. To have it meet edges and its
/// like as well, list it as a cable segment `[a, a]`.
#[derive(Clone, Copy, Debug)]
pub struct Topology<'a> {
    pub(crate) elements: &'a [Element],
    faces: &'a [[u32; 3]],
    vertex_count: usize,
}

impl<'a> Topology<'a> {
    /// The words of memory that [`new`](Self::new) needs.
    pub const fn words(vertices: usize, faces: usize, cables: usize) -> usize {
        let joined = faces.saturating_add(cables);
        words_of::<Element>(joined.saturating_add(vertices))
            .saturating_add(joined.saturating_mul(3))
            .saturating_add(vertices)
    }

    /// Checks the indices and finds the edges, in time linear in the mesh. A cable segment is an edge without a face.
    ///
    /// # Errors
    /// [`MeshError::BadFace`], [`MeshError::BadCable`], [`MeshError::TooLarge`] or [`MeshError::Full`].
    pub fn new(
        vertex_count: usize,
        faces: &'a [[u32; 3]],
        cables: &[[u32; 2]],
        mut memory: &'a mut [u32],
    ) -> Result<Self, MeshError> {
        let joined = faces.len() + cables.len();
        if joined.saturating_add(vertex_count) > MAX_PRIMITIVES {
            return Err(MeshError::TooLarge);
        }
        let is_missing = |vertex: &u32| *vertex as usize >= vertex_count;
        if let Some(face) = faces.iter().position(|face| face.iter().any(is_missing)) {
            return Err(MeshError::BadFace(face as u32));
        }
        if let Some(cable) = cables.iter().position(|cable| cable.iter().any(is_missing)) {
            return Err(MeshError::BadCable(cable as u32));
        }
        let full = Full { needed: Self::words(vertex_count, faces.len(), cables.len()) };
        let elements: &mut [Element] = take(&mut memory, joined + vertex_count).ok_or(full)?;
        let next_side = take(&mut memory, 3 * joined).ok_or(full)?;
        let marks = take(&mut memory, vertex_count).ok_or(full)?;

        let (given, spare) = elements.split_at_mut_checked(joined).ok_or(full)?;
        let cables = cables.iter().map(|&[a, b]| Element { corners: [a, b, b], flags: 0 });
        let sources = faces.iter().map(|&corners| Element { corners, flags: Element::FACE }).chain(cables);
        given.iter_mut().zip(sources).for_each(|(slot, element)| *slot = element);
        let first_side = bytemuck::try_cast_slice_mut(spare).ok().and_then(|words| words.get_mut(..vertex_count));
        share_out_edges(given, first_side.ok_or(full)?, next_side, marks);
        share_out_corners(given, marks);

        let lone = (0..).zip(marks.iter()).filter(|(_, mark)| **mark == NONE);
        let mut count = joined;
        for (slot, (vertex, _)) in spare.iter_mut().zip(lone) {
            *slot = Element { corners: [vertex; 3], flags: 1 };
            count += 1;
        }
        Ok(Self { elements: elements.get(..count).ok_or(full)?, faces, vertex_count })
    }

    /// How many vertices there are.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// How many elements there are: at most the faces, cable segments and vertices together.
    pub fn element_count(&self) -> usize {
        self.elements.len()
    }

    /// The faces, as they were given.
    pub fn faces(&self) -> &'a [[u32; 3]] {
        self.faces
    }

    /// An element's vertices, with the last repeated if it has fewer than three; `None` past the last element.
    pub fn corners(&self, element: u32) -> Option<[u32; 3]> {
        self.elements.get(element as usize).map(|element| element.corners)
    }

    /// Every edge of a face or a cable, once, lower index first.
    pub fn edges(&self) -> impl Iterator<Item = [u32; 2]> + Clone + use<'a> {
        self.elements.iter().flat_map(|element| {
            (0..3).filter(|side| element.own_edges() >> side & 1 != 0).map(|side| element.edge(side))
        })
    }
}

/// Chains the elements' sides by their lower vertex, and gives each edge to the first side in the chain that has it.
fn share_out_edges(elements: &mut [Element], first_side: &mut [u32], next_side: &mut [u32], marks: &mut [u32]) {
    first_side.fill(NONE);
    marks.fill(NONE);
    for (side, next) in next_side.iter_mut().enumerate().rev() {
        let Some(element) = elements.get(side / 3) else { continue };
        let [low, high] = element.edge(side as u32 % 3);
        // A face's repeated corner makes no edge, but a cable segment of no length is still one.
        if let Some(first) =
            first_side.get_mut(low as usize).filter(|_| low != high || (!element.is_face() && side % 3 == 0))
        {
            *next = core::mem::replace(first, side as u32);
        }
    }
    for (low, &first) in (0..).zip(first_side.iter()) {
        let mut side = first;
        // A chain only leads to later sides, and each side is in one chain.
        while let (Some(element), Some(&next)) = (elements.get_mut(side as usize / 3), next_side.get(side as usize)) {
            if marks
                .get_mut(element.edge(side % 3)[1] as usize)
                .is_some_and(|mark| core::mem::replace(mark, low) != low)
            {
                element.flags |= 1 << (Element::FIRST_EDGE + side % 3);
            }
            side = next;
        }
    }
}

/// Gives each vertex to the first element that has it, and leaves `NONE` in the marks of the rest.
fn share_out_corners(elements: &mut [Element], marks: &mut [u32]) {
    marks.fill(NONE);
    for element in elements {
        for side in 0..3 {
            if marks.get_mut(element.corner(side) as usize).is_some_and(|mark| core::mem::replace(mark, 0) == NONE) {
                element.flags |= 1 << side;
            }
        }
    }
}
