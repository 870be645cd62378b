//! A second guard with the state of the first. Structs with private fields list those beside their definitions.

use super::proof::{Bvh, Cache, Course, Geometry, Tables, Tree};
use super::search::Searches;
use super::{Guard, StartError, courses::Courses, world::Layout};
use crate::memory::{CopyFrom, copy_by_fields};

copy_by_fields! { Tables { world, geometry, cache, joints, courses, transition, terms, history, close; } }
copy_by_fields! { Geometry { tree, pieces, bvh; model } }
copy_by_fields! { Tree { carriers, chains, ranges; } }
copy_by_fields! { Bvh { carriers, order, nodes; } }
copy_by_fields! { Cache { body_pairs, groups, gaps; spare } }

impl CopyFrom for Courses<&mut [Course]> {
    fn copy_from(&mut self, other: &Self) {
        self.0.copy_from(&other.0);
    }
}

impl CopyFrom for Searches<'_> {
    fn copy_from(&mut self, other: &Self) {
        match (self, other) {
            (Self::One(own), Self::One(other)) => own.copy_from(other),
            (Self::Several(own), Self::Several(other)) => own.copy_from(other),
            // One model has one kind.
            _ => {}
        }
    }
}

impl<'a> Guard<'a> {
    /// A guard in other memory that goes on bit for bit as this one would, such as for a dry run. Neither changes the other.
    /// The work grows with [`Self::words`].
    ///
    /// # Errors
    /// If `memory` is shorter than that.
    pub fn copy_into<'b>(&self, memory: &'b mut [u32]) -> Result<Guard<'b>, StartError>
    where
        'a: 'b,
    {
        let (model, own): (_, &Guard<'b>) = (*self.model(), self);
        let carved = Guard::carve(model, &Layout::of(&model), memory);
        let mut copy = carved.ok_or_else(|| StartError::Memory { needed: Self::words(&model) })?;
        let Guard { prover, key: _, search, cloud, query_memory, turned, allowance, tight_clearance } = &mut copy;
        prover.copy_from(&own.prover);
        search.copy_from(&own.search);
        cloud.copy_from(&own.cloud);
        query_memory.copy_from(&own.query_memory);
        turned.copy_from(&own.turned);
        (*allowance, *tight_clearance) = (own.allowance, own.tight_clearance);
        Ok(copy)
    }
}
