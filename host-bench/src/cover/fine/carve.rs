//! Cuts a large obstacle into nearly convex chunks.

use rayon::prelude::*;

use super::{Aim, Leaf};
use crate::cover::chunk::{Chunk, Plane};
use crate::cover::cut;
use crate::cover::flats::{self, Flat};

/// Chunks that are cut side by side. It is fixed, so that the result does not depend on the threads.
const BATCH: usize = 16;

/// Flats of a chunk along which a cut is tried.
const FLATS: usize = 4;

/// A flat with this share of the whole area is a table, a floor or a wall.
const MAIN_FLAT: f64 = 0.02;

/// Cuts the chunks that bulge most, until all bulge little or there are `most`.
pub fn leaves(aim: &Aim, most: usize) -> Vec<Leaf> {
    let main_area = MAIN_FLAT * aim.surface.mesh().area();
    let (mut leaves, mut done) = (Vec::from_iter(aim.leaf(Chunk::whole(aim.surface.mesh().clone()))), Vec::new());
    // Cuts are counted, not leaves, since a cut may leave one side empty.
    let mut cuts_left = most - 1;
    while cuts_left > 0 && !leaves.is_empty() {
        done.extend(leaves.extract_if(.., |leaf| leaf.bulge <= aim.bulge_of(&leaf.hull)));
        leaves.sort_by(|a, b| a.bulge.total_cmp(&b.bulge));
        let batch = leaves.split_off(leaves.len().saturating_sub(BATCH.min(cuts_left)));
        cuts_left -= batch.len();
        leaves.par_extend(batch.into_par_iter().flat_map_iter(|leaf| halves(aim, leaf, main_area)));
    }
    done.extend(leaves);
    done
}

fn halves(aim: &Aim, leaf: Leaf, main_area: f64) -> Vec<Leaf> {
    let flats = flats::find(&leaf.chunk.mesh, aim.noise, FLATS);
    let peel = flats.iter().filter(|flat| flat.area >= main_area).find_map(|flat| peel(aim, &leaf, flat));
    match peel.or_else(|| cut::best_along(&flats, &leaf.chunk, &leaf.hull, aim.surface)) {
        Some(plane) => leaf.chunk.cut(plane, aim.surface).into_iter().filter_map(|half| aim.leaf(half)).collect(),
        None => vec![Leaf { bulge: aim.bulge, ..leaf }],
    }
}

/// The cut that parts a main flat from what stands on it. It comes first, whatever it gains by itself: afterwards no
/// hull can slope from the top of a thing down to the table, however few cuts are left.
fn peel(aim: &Aim, leaf: &Leaf, flat: &Flat) -> Option<Plane> {
    flat.sides.into_iter().find(|side| {
        let is_overtopped = leaf.hull.corners.iter().any(|&corner| side.height(corner) > aim.bulge);
        let just_beyond = flat.point + side.normal * (aim.bulge / 2.0 - side.height(flat.point));
        is_overtopped && !aim.surface.contains(just_beyond)
    })
}
