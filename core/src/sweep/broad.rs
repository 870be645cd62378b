//! Broad phases: what picks the pairs of a mesh's elements that are worth testing.

use core::ops::Range;

use crate::bvh::Bvh;
use crate::hash::SpatialHash;
use crate::mesh::{MeshError, Motion, Topology};
use crate::volume::{MovingBox, Volume};

/// A source of all the pairs of elements that may touch. It must have been built or refitted for the motion that it
/// is used with.
pub trait Broad {
    /// How many elements it covers.
    fn count(&self) -> usize;

    /// Its pairs fall into this many parts, each pair into one. Threads, or ticks, can share them out.
    fn parts(&self) -> u32;

    /// Visits the pairs of some parts.
    fn pairs(&self, parts: Range<u32>, visit: impl FnMut(u32, u32));

    /// A broad phase with the pairs of these parts alone.
    fn only(&self, parts: Range<u32>) -> Part<'_, Self> {
        Part { whole: self, parts }
    }
}

/// Some of a broad phase's parts: see [`Broad::only`].
#[derive(Debug)]
pub struct Part<'a, B: ?Sized> {
    whole: &'a B,
    parts: Range<u32>,
}

impl<B: Broad> Broad for Part<'_, B> {
    fn count(&self) -> usize {
        self.whole.count()
    }

    fn parts(&self) -> u32 {
        self.whole.parts()
    }

    fn pairs(&self, parts: Range<u32>, visit: impl FnMut(u32, u32)) {
        self.whole.pairs(parts.start.max(self.parts.start)..parts.end.min(self.parts.end), visit);
    }
}

/// Every pair of this many elements. It needs no memory, and suits a few dozen.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AllPairs(pub usize);

impl Broad for AllPairs {
    fn count(&self) -> usize {
        self.0
    }

    fn parts(&self) -> u32 {
        self.0 as u32
    }

    fn pairs(&self, parts: Range<u32>, mut visit: impl FnMut(u32, u32)) {
        for second in parts.start..parts.end.min(self.parts()) {
            (0..second).for_each(|first| visit(first, second));
        }
    }
}

impl<V: Volume> Broad for Bvh<'_, V> {
    fn count(&self) -> usize {
        Bvh::count(self)
    }

    fn parts(&self) -> u32 {
        self.nodes().end
    }

    fn pairs(&self, parts: Range<u32>, visit: impl FnMut(u32, u32)) {
        self.all_pairs_under(parts, visit);
    }
}

/// The pairs of a tree in which a vertex is marked: see [`Motion::touching`].
pub struct Touching<'a, V, F> {
    topology: Topology<'a>,
    tree: &'a Bvh<'a, V>,
    is_marked: F,
}

impl<V: Volume, F: Fn(u32) -> bool> Broad for Touching<'_, V, F> {
    fn count(&self) -> usize {
        self.tree.count()
    }

    fn parts(&self) -> u32 {
        self.tree.parts()
    }

    fn pairs(&self, parts: Range<u32>, visit: impl FnMut(u32, u32)) {
        let has_mark = |element| self.topology.corners(element).is_none_or(|all| all.into_iter().any(&self.is_marked));
        self.tree.pairs_of_marked(parts.start..parts.end.min(self.parts()), has_mark, visit);
    }
}

impl Broad for SpatialHash<'_> {
    fn count(&self) -> usize {
        SpatialHash::count(self)
    }

    fn parts(&self) -> u32 {
        self.entry_count() as u32
    }

    fn pairs(&self, parts: Range<u32>, visit: impl FnMut(u32, u32)) {
        self.pairs_from(parts, visit);
    }
}

impl Motion<'_> {
    /// Builds a tree over the elements, in [`Bvh::words`] of memory. [`MovingBox`] is the fastest kind for a mesh that
    /// moves, and [`Aabb`](crate::volume::Aabb) for one that stands still. The work is that of [`Bvh::build`].
    ///
    /// # Errors
    /// [`MeshError::Full`].
    pub fn tree<'m, V: Volume>(&self, memory: &'m mut [u32]) -> Result<Bvh<'m, V>, MeshError> {
        let centre = |element| {
            let crate::volume::Primitive { start: [a, b, c], end: [d, e, f], .. } = self.primitive(element);
            (a + b + c) + (d + e + f)
        };
        let mut tree = Bvh::unfitted(memory, self.topology.element_count(), centre)?;
        self.refit(&mut tree)?;
        Ok(tree)
    }

    /// Fits a tree that was built for another step of this mesh to this one, by [`Bvh::refit_around`].
    ///
    /// # Errors
    /// [`MeshError::Mismatch`] if the tree holds another number of elements.
    pub fn refit<V: Volume>(&self, tree: &mut Bvh<'_, V>) -> Result<(), MeshError> {
        self.check_covered(tree)?;
        tree.refit_around(|element| self.primitive(element))
    }

    /// Builds a spatial hash over the elements, by [`SpatialHash::build`].
    ///
    /// # Errors
    /// [`MeshError::Full`], with the words that this step needs.
    pub fn hash<'m>(&self, memory: &'m mut [u32]) -> Result<SpatialHash<'m>, MeshError> {
        SpatialHash::build(memory, self.topology.element_count(), |element| MovingBox::of(self.primitive(element)))
    }

    /// A broad phase with only those pairs of elements that have a marked vertex, for when few have moved since the last
    /// query. Its work is a pass over the elements, and a walk of the tree for each marked one.
    pub fn touching<'t, V: Volume, F: Fn(u32) -> bool>(
        &'t self,
        tree: &'t Bvh<'t, V>,
        is_marked: F,
    ) -> Touching<'t, V, F> {
        Touching { topology: self.topology, tree, is_marked }
    }

    pub(crate) fn check_covered(&self, broad: &impl Broad) -> Result<(), MeshError> {
        if broad.count() == self.topology.element_count() { Ok(()) } else { Err(MeshError::Mismatch) }
    }
}
