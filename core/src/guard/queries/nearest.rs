//! The checked pair with the least gap.

use super::Nearest;
use crate::budget::Budget;
use crate::guard::pairs::{each_near, gap_of};
use crate::guard::proof::{Frames, Tables};

/// At the frames' pose. `error` comes off every gap.
pub fn find(tables: &Tables, frames: &mut Frames, error: f32) -> Option<Option<Nearest>> {
    let (mut least, mut nearest) = (f32::INFINITY, None);
    for pair in tables.cache.body_pairs.iter() {
        each_near((tables, frames), pair, least, &mut Budget::ample(), |leaves, frames, _| {
            let gap = gap_of((&tables.geometry, frames), leaves, [least; 2], &mut Budget::ample())?;
            if gap < least {
                (least, nearest) = (gap, Some(tables.parts_of(leaves.0)?));
            }
            Some(least)
        })?;
    }
    Some(nearest.map(|parts| Nearest { parts, gap: least - error }))
}
