//! Energy-based self-collision culling, after Zheng and James (2012).
//!
//! The host cuts a mesh into clusters, and makes a *patch* of each cluster and of each two that lie close. For every
//! patch it bakes the gap that a self-contact would have to close. Here each patch is compared with its best affine
//! fit. If what is left over has too little energy to close the gap, the patch's tests are skipped. That changes no
//! answer: `docs/mesh-safety.md` has the argument.

pub mod format;
mod patch;
pub(crate) mod sections;

use core::ops::Range;

use format::{Member, Patch};
use sections::Sections;

use crate::bvh::{Bvh, Node};
use crate::memory::{Full, take};
use crate::mesh::{MeshError, Motion, Topology};
use crate::sweep::Broad;
use crate::volume::Volume;

/// The label of a node whose leaves are in several clusters.
const MIXED: u32 = u32::MAX;

/// A mesh's baked certificates, checked once and read in place.
#[derive(Clone, Copy, Debug)]
pub struct Certificates<'a> {
    topology: Topology<'a>,
    cluster_of: &'a [u32],
    first_patch: &'a [u32],
    patches: &'a [Patch],
    members: &'a [Member],
}

impl<'a> Certificates<'a> {
    /// Reads what `standoff certify` baked for this mesh. The work is one pass over the words and one over the mesh.
    ///
    /// # Errors
    /// [`MeshError::BadCertificates`] if they are damaged or of another version, or [`MeshError::Mismatch`].
    pub fn new(words: &'a [u32], topology: Topology<'a>) -> Result<Self, MeshError> {
        let Sections { header, cluster_of, first_patch, patches, members } =
            Sections::read(words).ok_or(MeshError::BadCertificates)?;
        let is_ours =
            header.mesh == format::fingerprint(&topology) && header.elements as usize == topology.element_count();
        if is_ours {
            Ok(Self { topology, cluster_of, first_patch, patches, members })
        } else {
            Err(MeshError::Mismatch)
        }
    }

    /// The words of memory that [`cull`](Self::cull) needs: two for each element and one for each patch.
    pub fn words(&self) -> usize {
        2 * self.cluster_of.len() + self.patches.len()
    }

    /// A broad phase with the tree's pairs, but for those that the certificates prove apart for the whole motion. Any
    /// tree fitted to the motion is safe; one built on the rest pose and then refitted loses the most tests. The work is
    /// linear in the certificates' size.
    ///
    /// # Errors
    /// [`MeshError::Mismatch`] or [`MeshError::Full`].
    pub fn cull<'c, V: Volume>(
        &'c self,
        motion: &Motion<'_>,
        tree: &'c Bvh<'c, V>,
        mut memory: &'c mut [u32],
    ) -> Result<Culled<'c, V>, MeshError> {
        motion.check_covered(tree)?;
        if motion.topology.elements != self.topology.elements {
            return Err(MeshError::Mismatch);
        }
        let full = Full { needed: self.words() };
        let labels: &mut [u32] = take(&mut memory, 2 * self.cluster_of.len()).ok_or(full)?;
        let proven: &mut [u32] = take(&mut memory, self.patches.len()).ok_or(full)?;
        let is_clear = |patch: &Patch| {
            let members =
                self.members.get(patch.first_member as usize..).and_then(|rest| rest.get(..patch.members as usize));
            members.is_some_and(|members| patch::is_clear(patch, members, motion))
        };
        // The first patch is the whole mesh.
        if self.patches.first().is_some_and(is_clear) {
            return Ok(Culled { tree, forks: 0, labels, first_patch: self.first_patch, proven });
        }
        for (slot, patch) in proven.iter_mut().zip(self.patches).skip(1) {
            *slot = if is_clear(patch) { patch.other_cluster } else { MIXED };
        }
        for index in tree.nodes().rev() {
            let label = match tree.node(index) {
                Some(Node::Leaf(element)) => self.cluster_of.get(element as usize),
                Some(Node::Fork(a, b)) => labels.get(a as usize).filter(|&label| Some(label) == labels.get(b as usize)),
                None => None,
            };
            let label = label.copied().unwrap_or(MIXED);
            labels.get_mut(index as usize).into_iter().for_each(|slot| *slot = label);
        }
        Ok(Culled { tree, forks: tree.parts(), labels, first_patch: self.first_patch, proven })
    }
}

/// A tree less the pairs that certificates proved apart for one motion: see [`Certificates::cull`].
#[derive(Debug)]
pub struct Culled<'a, V> {
    tree: &'a Bvh<'a, V>,
    forks: u32,
    /// The cluster that holds each node's leaves.
    labels: &'a [u32],
    first_patch: &'a [u32],
    /// For each patch, its other cluster if it is proven clear.
    proven: &'a [u32],
}

impl<V> Culled<'_, V> {
    #[inline(always)]
    fn are_apart(&self, a: u32, b: u32) -> Option<bool> {
        let (a, b) = (*self.labels.get(a as usize)?, *self.labels.get(b as usize)?);
        let (low, high) = (a.min(b) as usize, Some(a.max(b)).filter(|&label| label != MIXED)?);
        let patches = (*self.first_patch.get(low)?).max(1) as usize..*self.first_patch.get(low + 1)? as usize;
        Some(self.proven.get(patches)?.contains(&high))
    }
}

impl<V: Volume> Broad for Culled<'_, V> {
    fn count(&self) -> usize {
        self.tree.count()
    }

    fn parts(&self) -> u32 {
        self.forks
    }

    fn pairs(&self, parts: Range<u32>, visit: impl FnMut(u32, u32)) {
        self.tree.pairs_under(parts.start..parts.end.min(self.forks), |a, b| self.are_apart(a, b) == Some(true), visit);
    }
}
