//! How the records of certificates are laid end to end, for reading and for writing.

use super::format::{CHECKSUM, Header, MAGIC, Member, Patch, VERSION};
use crate::stored::{checksum_of_all, sections};

sections! {
    /// All of a mesh's certificates but the checksum that ends them.
    pub struct Sections {
        header: Header,
        version 1 {
            cluster_of: [u32; header.elements],
            first_patch: [u32; header.clusters.checked_add(1)?],
            patches: [Patch; header.patches],
            members: [Member; header.members],
        }
    }
}

impl<'a> Sections<'a> {
    /// `None` if the words are damaged or of another version.
    pub(super) fn read(words: &'a [u32]) -> Option<Self> {
        let (&checksum, content) = words.split_last()?;
        let content = bytemuck::try_cast_slice(content).ok().filter(|bytes| CHECKSUM.checksum(bytes) == checksum)?;
        Self::split(content, VERSION).filter(|Self { header, .. }| header.magic == MAGIC && header.version == VERSION)
    }

    /// Passes the whole certificates to `out`, a run of words at a time.
    pub fn write(&self, mut out: impl FnMut(&[u32])) {
        // Every record is made of words, so each run is whole words, and aligned.
        self.in_order().for_each(|run| out(bytemuck::try_cast_slice(run).unwrap_or_default()));
        out(&[checksum_of_all(self.in_order())]);
    }
}
