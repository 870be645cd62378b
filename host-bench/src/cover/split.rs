//! Splits a solid into a few groups of chunks whose hulls hold little air.
//!
//! The best first cuts of a hollow shape gain nothing by themselves. So the solid is first cut too finely, and the
//! chunks are then joined again wherever that costs least.

use glam::DVec3;

use super::bulge::Gauge;
use super::chunk::Chunk;
use super::geometry::bounds;
use super::meshes::FEW_PIECES;
use super::polytope::Polytope;
use super::surface::Surface;
use super::{Role, cut};

/// Metres of a large link's size for which it may take a piece.
const LENGTH_PER_PIECE: f64 = 0.1;

/// How far a part is split. Lengths are shares of its size, and bulks are shares of its hull's.
struct Effort {
    most_chunks: usize,
    most_pieces: usize,
    /// A chunk that bulges less is not cut.
    convex_enough: f64,
    /// A piece earns its cost in time and RAM by saving this much bulk,
    worthwhile_bulk: f64,
    /// or by keeping open a gap this deep, however narrow, as between a gripper's jaws.
    worthwhile_depth: f64,
}

impl Effort {
    fn of(role: Role, size: f64) -> Self {
        match role {
            Role::Link => Self {
                most_chunks: 24,
                // With only a handful, a torso or a pedestal would bulge by a hand's width.
                most_pieces: ((size / LENGTH_PER_PIECE) as usize).clamp(5, 10),
                convex_enough: 0.01,
                worthwhile_bulk: 0.04,
                worthwhile_depth: 0.04,
            },
            Role::Obstacle { .. } => Self {
                most_chunks: 96,
                most_pieces: FEW_PIECES,
                convex_enough: 0.002,
                worthwhile_bulk: 0.002,
                worthwhile_depth: 0.01,
            },
        }
    }
}

/// As a share of the part's size: the detail that hulls ignore while they are being compared.
const IGNORED: f64 = 5e-4;

/// Metres. A bulge under this is lost beside a usual margin, so a finger does not take as many pieces as a forearm.
const SLIGHT_BULGE: f64 = 2e-3;

/// But on a part that small, the share of its size that counts as slight.
const SLIGHT_SHARE: f64 = 0.05;

/// Refinements of a bulge that only steers the search.
const ROUGH: usize = 60;

/// Rounds in which chunks may move to another group.
const TRADING_ROUNDS: usize = 3;

/// Groups of chunks that together hold all of the solid. None is empty.
pub fn split(surface: &Surface, role: Role) -> Vec<Vec<Chunk>> {
    let splitter = Splitter { surface, effort: Effort::of(role, surface.size()) };
    let leaves = splitter.cut_up();
    let mut groups = splitter.join(&leaves);
    splitter.trade(&leaves, &mut groups);
    let mut chunks: Vec<_> = leaves.into_iter().map(|leaf| Some(leaf.chunk)).collect();
    groups.iter().map(|group| group.members.iter().filter_map(|&leaf| chunks[leaf].take()).collect()).collect()
}

struct Leaf {
    chunk: Chunk,
    hull: Polytope,
    bulge: f64,
}

#[derive(Clone)]
struct Group {
    members: Vec<usize>,
    hull: Polytope,
    bulk: f64,
}

struct Splitter<'a> {
    surface: &'a Surface<'a>,
    effort: Effort,
}

impl Splitter<'_> {
    fn hull(&self, points: &[DVec3]) -> Polytope {
        Polytope::around(points, self.surface.size() * IGNORED)
    }

    fn bulge(&self, hull: &Polytope) -> f64 {
        Gauge::new(self.surface, 0.0).measure(hull, ROUGH)
    }

    fn slight_bulge(&self) -> f64 {
        let size = self.surface.size();
        SLIGHT_BULGE.clamp(self.effort.convex_enough * size, SLIGHT_SHARE * size)
    }

    fn leaf(&self, chunk: Chunk) -> Option<Leaf> {
        let points = chunk.points();
        let hull = (!points.is_empty()).then(|| self.hull(&points))?;
        Some(Leaf { bulge: self.bulge(&hull), chunk, hull })
    }

    /// Cuts whichever chunk bulges most, again and again.
    fn cut_up(&self) -> Vec<Leaf> {
        let mut leaves = Vec::from_iter(self.leaf(Chunk::whole(self.surface.mesh().clone())));
        for _ in 1..self.effort.most_chunks {
            leaves.sort_by(|a, b| a.bulge.total_cmp(&b.bulge));
            let Some(worst) = leaves.pop_if(|leaf| leaf.bulge > self.slight_bulge()) else { break };
            match cut::best(&worst.chunk, &worst.hull, self.surface) {
                Some(plane) => {
                    leaves.extend(worst.chunk.cut(plane, self.surface).into_iter().filter_map(|half| self.leaf(half)))
                }
                None => leaves.push(Leaf { bulge: 0.0, ..worst }),
            }
        }
        leaves
    }

    fn group<'a>(&self, members: Vec<usize>, hulls: impl IntoIterator<Item = &'a Polytope>) -> Group {
        let hull = self.hull(&hulls.into_iter().flat_map(|hull| hull.corners.iter().copied()).collect::<Vec<_>>());
        Group { members, bulk: hull.bulk(self.surface.skin()), hull }
    }

    fn group_of(&self, members: Vec<usize>, leaves: &[Leaf]) -> Group {
        self.group(members.clone(), members.iter().map(|&leaf| &leaves[leaf].hull))
    }

    fn union(&self, a: &Group, b: &Group) -> Group {
        self.group([&a.members[..], &b.members].concat(), [&a.hull, &b.hull])
    }

    /// Joins the two groups whose union adds the least bulk, until all the pieces that are left are worthwhile.
    fn join(&self, leaves: &[Leaf]) -> Vec<Group> {
        let negligible = self.effort.worthwhile_bulk * self.group_of((0..leaves.len()).collect(), leaves).bulk;
        let deepest =
            leaves.iter().map(|leaf| leaf.bulge).fold(self.effort.worthwhile_depth * self.surface.size(), f64::max);
        let mut groups: Vec<Option<Group>> = Vec::new();
        let mut offers: Vec<(f64, usize, usize)> = Vec::new();
        let enter = |group: Group, groups: &mut Vec<Option<Group>>, offers: &mut Vec<_>| {
            for (index, other) in groups.iter().enumerate().filter_map(|(i, other)| Some((i, other.as_ref()?))) {
                offers.push((self.union(&group, other).bulk - group.bulk - other.bulk, index, groups.len()));
            }
            groups.push(Some(group));
            offers.sort_by(|a: &(f64, _, _), b| b.0.total_cmp(&a.0));
        };
        (0..leaves.len()).for_each(|leaf| enter(self.group_of(vec![leaf], leaves), &mut groups, &mut offers));

        while let Some((added, a, b)) = offers.pop() {
            let (Some(first), Some(second)) = (&groups[a], &groups[b]) else { continue };
            let are_too_many = groups.iter().flatten().count() > self.effort.most_pieces;
            let union = self.union(first, second);
            let allowed = if added > negligible { self.slight_bulge() } else { deepest };
            if are_too_many || self.bulge(&union.hull) <= allowed {
                (groups[a], groups[b]) = (None, None);
                enter(union, &mut groups, &mut offers);
            }
        }
        groups.into_iter().flatten().collect()
    }

    /// Moves single chunks to a group beside them where that saves bulk, which undoes early joins that turned out ill.
    fn trade(&self, leaves: &[Leaf], groups: &mut [Group]) {
        for _ in 0..TRADING_ROUNDS {
            let mut has_changed = false;
            for (index, leaf) in leaves.iter().enumerate() {
                let Some(from) =
                    groups.iter().position(|group| group.members.len() > 1 && group.members.contains(&index))
                else {
                    continue;
                };
                let rest =
                    self.group_of(groups[from].members.iter().copied().filter(|&i| i != index).collect(), leaves);
                let moved = Group { members: vec![index], hull: leaf.hull.clone(), bulk: 0.0 };
                let takers = (0..groups.len()).filter(|&to| to != from && self.are_near(&groups[to].hull, &leaf.hull));
                let added = |(to, grown): &(usize, Group)| grown.bulk - groups[*to].bulk;
                let best =
                    takers.map(|to| (to, self.union(&groups[to], &moved))).min_by(|a, b| added(a).total_cmp(&added(b)));
                if let Some((to, grown)) = best.filter(|offer| added(offer) < groups[from].bulk - rest.bulk) {
                    (groups[from], groups[to], has_changed) = (rest, grown, true);
                }
            }
            if !has_changed {
                break;
            }
        }
    }

    fn are_near(&self, a: &Polytope, b: &Polytope) -> bool {
        let (a, b) = (bounds(a.corners.iter().copied()), bounds(b.corners.iter().copied()));
        (a.0 - b.1).max(b.0 - a.1).max_element() <= self.effort.convex_enough * self.surface.size()
    }
}
