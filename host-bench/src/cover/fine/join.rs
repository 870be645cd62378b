//! Joins neighbouring chunks wherever their hull stays close to the solid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use rayon::prelude::*;

use super::{Aim, Leaf, SLIGHT_BULGE, hull_of};
use crate::cover::geometry::bounds;
use crate::cover::polytope::Polytope;

/// The factor by which the allowed bulge grows while there are too many groups.
const LOOSENING: f64 = 1.4;

/// A second search of the same peaks and pits finds a little more or less.
const REMEASURED: f64 = 1.1;

/// Cubic metres in which offers are ranked.
const BULK_STEP: f64 = 1e-12;

struct Group {
    members: Vec<usize>,
    hull: Polytope,
    bounds: (DVec3, DVec3),
    bulk: f64,
    /// The most that a member bulges by itself.
    roughness: f64,
}

/// The leaves of each of at most `most` groups.
pub fn groups(aim: &Aim, leaves: &[Leaf], most: usize) -> Vec<Vec<usize>> {
    let alone = |(index, leaf): (usize, &Leaf)| Group::new(vec![index], leaf.hull.clone(), leaf.bulge);
    let mut groups = join(aim, leaves.iter().enumerate().map(alone).collect(), SLIGHT_BULGE, 1);
    let mut allowed = aim.bulge;
    while groups.len() > most {
        allowed *= LOOSENING;
        groups = join(aim, groups, allowed, most);
    }
    groups.into_iter().map(|group| group.members).collect()
}

/// Joins the neighbours whose union adds the least bulk, unless it bulges over `allowed`, until `enough` are left.
fn join(aim: &Aim, groups: Vec<Group>, allowed: f64, enough: usize) -> Vec<Group> {
    let mut count = groups.len();
    let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
    let mut queue: BinaryHeap<_> = (0..count).flat_map(|index| offers(&groups, index, allowed)).collect();
    while count > enough
        && let Some(Reverse((_, a, b))) = queue.pop()
    {
        let (Some(first), Some(second)) = (&groups[a], &groups[b]) else { continue };
        let union = first.union(second);
        let roughness = union.roughness.min(aim.bulge_of(&union.hull));
        if !aim.bulges_over(&union.hull, allowed.max(REMEASURED * roughness)) {
            (groups[a], groups[b], count) = (None, None, count - 1);
            groups.push(Some(union));
            queue.extend(offers(&groups, groups.len() - 1, allowed));
        }
    }
    groups.into_iter().flatten().collect()
}

/// The bulk that this group's union with each earlier neighbour would add, with the two indices.
fn offers(groups: &[Option<Group>], index: usize, allowed: f64) -> Vec<Reverse<(i64, usize, usize)>> {
    let Some(group) = &groups[index] else { return Vec::new() };
    let earlier = groups[..index].iter().enumerate().filter_map(|(other, group)| Some((other, group.as_ref()?)));
    // A hull across a gap bulges by half of it.
    let neighbours: Vec<_> = earlier.filter(|(_, other)| group.gap(other) <= 2.0 * allowed).collect();
    let offer = |&(other_index, other): &(usize, &Group)| {
        let added = group.union(other).bulk - group.bulk - other.bulk;
        Reverse(((added / BULK_STEP) as i64, other_index, index))
    };
    neighbours.par_iter().map(offer).collect()
}

impl Group {
    fn new(members: Vec<usize>, hull: Polytope, roughness: f64) -> Self {
        let (bounds, bulk) = (bounds(hull.corners.iter().copied()), hull.bulk(SLIGHT_BULGE / 2.0));
        Self { members, hull, bounds, bulk, roughness }
    }

    fn union(&self, other: &Self) -> Self {
        let hull = hull_of(&[&self.hull.corners[..], &other.hull.corners].concat());
        Self::new([&self.members[..], &other.members].concat(), hull, self.roughness.max(other.roughness))
    }

    /// Between their boxes.
    fn gap(&self, other: &Self) -> f64 {
        (self.bounds.0 - other.bounds.1).max(other.bounds.0 - self.bounds.1).max_element()
    }
}
