//! How a model's records are laid end to end, for reading and for writing.

use bytemuck::{Pod, Zeroable};

use super::ModelError;
use super::records::{
    Additions, BodyRecord, CornerRecord, GainRecord, Header, JointRecord, MomentRecord, PartRecord, PieceRecord,
    Resources, ResponseRecord, RestJointRecord, RestPairRecord, RestRecord, RuleRecord, TuningRecord,
};
use crate::stored::{CHECKSUM, checksum_of_all, sections, starts_like, take_one};

const MAGIC: [u8; 8] = *b"STANDOFF";
/// The version that is written. Every earlier one is read too.
pub(super) const VERSION: u32 = 3;

/// The start of a model of any version.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Preamble {
    magic: [u8; 8],
    version: u32,
    /// The bytes after the preamble, and their CRC-32.
    length: u32,
    checksum: u32,
}

// A released version never changes, nor does the header. A new one adds a block at the end, whose first section holds
// the counts of its others.
sections! {
    /// A model's content, whose values may yet be out of range.
    pub struct Sections {
        header: Header,
        version 1 {
            joints: [JointRecord; header.joints],
            bodies: [BodyRecord; header.bodies],
            parts: [PartRecord; header.parts],
            pieces: [PieceRecord; header.pieces],
            rules: [RuleRecord; header.rules],
            rests: [RestRecord; header.rests],
            rest_joints: [RestJointRecord; header.rests.checked_mul(header.joints)?],
            rest_pairs: [RestPairRecord; header.rest_pairs],
            corners: [CornerRecord; header.corners],
            neighbours: [u8; header.neighbours],
            names: [u8; header.names],
        }
        version 2 {
            additions: [Additions; 1],
            tunings: [TuningRecord; header.joints],
            responses: [ResponseRecord; additions.first()?.responses],
            error_gains: [GainRecord; if responses.is_empty() { 0 } else { header.joints.checked_pow(2)? }],
            moments: [MomentRecord; if responses.is_empty() { 0 } else { header.bodies }],
        }
        version 3 {
            resources: [Resources; 1],
            wrapping: [u8; header.joints],
            first_joints: [u8; resources.first()?.further_robots],
        }
    }
}

impl<'a> Sections<'a> {
    /// Finds the sections of a model in place.
    ///
    /// # Errors
    /// If its preamble, its checksum or its counts are wrong.
    pub fn read(mut bytes: &'a [u8]) -> Result<Self, ModelError> {
        if !starts_like(bytes, &MAGIC) {
            return Err(ModelError::NotAModel);
        }
        let &Preamble { version, length, checksum, .. } = take_one(&mut bytes).ok_or(ModelError::Truncated)?;
        if version > VERSION {
            return Err(ModelError::Newer(version));
        }
        if version == 0 {
            return Err(ModelError::Corrupt);
        }
        let content = bytes.get(..length as usize).ok_or(ModelError::Truncated)?;
        if CHECKSUM.checksum(content) != checksum {
            return Err(ModelError::Corrupt);
        }
        Self::split(content, version).ok_or(ModelError::Invalid("counts"))
    }

    /// Passes a whole model to `out`, a run of bytes at a time. `None`, with nothing passed, if it is over 4 GiB.
    pub fn write(&self, mut out: impl FnMut(&[u8])) -> Option<()> {
        let length = self.in_order().try_fold(0u32, |sum, run| sum.checked_add(run.len().try_into().ok()?))?;
        let checksum = checksum_of_all(self.in_order());
        out(bytemuck::bytes_of(&Preamble { magic: MAGIC, version: VERSION, length, checksum }));
        self.in_order().for_each(out);
        Some(())
    }
}
