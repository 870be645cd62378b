//! The pairs of a tree's own primitives whose volumes overlap.
//!
//! The tree is cut into its largest subtrees of a few leaves. Each such [`Group`] is tested against itself, and against
//! the leaves after it in the tree's order that its volume meets.

use core::ops::Range;

use bytemuck::Zeroable;

use super::group::{Group, MOST_LEAVES};
use super::{Bvh, LEAF, MAX_DEPTH, Node, Stack, node_count};
use crate::math::set_bits;
use crate::volume::Volume;

/// Full groups are fastest with vector instructions, and these without. The tree's size chooses and not the target, so
/// that pairs come in the same order everywhere.
const FEW_LEAVES: usize = 16;
/// No microcontroller holds a tree of more leaves than this.
const SMALL_TREE: usize = 2048;

type Nodes = Stack<u32, { MAX_DEPTH + 1 }>;

impl<V: Volume> Bvh<'_, V> {
    /// Visits each pair of its own primitives whose volumes overlap, once, in either order. The work is at most
    /// quadratic, and for most inputs about linear in the primitives and the pairs.
    pub fn self_pairs(&self, visit: impl FnMut(u32, u32)) {
        self.all_pairs_under(self.nodes(), visit);
    }

    /// The pairs whose earlier leaf is in a group that has its top among these nodes.
    pub(crate) fn all_pairs_under(&self, tops: Range<u32>, visit: impl FnMut(u32, u32)) {
        let size = if self.count() > SMALL_TREE { MOST_LEAVES } else { FEW_LEAVES };
        self.pairs_of_groups(tops, size, |_, _| false, visit);
    }

    /// The same, but for those below two nodes that are `known_apart`, which may be asked of a node and itself. Groups
    /// are small here, since more is known about those.
    pub(crate) fn pairs_under(
        &self,
        tops: Range<u32>,
        known_apart: impl Fn(u32, u32) -> bool,
        visit: impl FnMut(u32, u32),
    ) {
        self.pairs_of_groups(tops, FEW_LEAVES, known_apart, visit);
    }

    #[inline(always)]
    fn pairs_of_groups(
        &self,
        tops: Range<u32>,
        size: usize,
        known_apart: impl Fn(u32, u32) -> bool,
        mut visit: impl FnMut(u32, u32),
    ) {
        let (mut group, mut subtree) = (Group::zeroed(), self.nodes());
        // The subtrees that were put off follow each other, so each starts where the next on the stack ends. Together
        // they hold all that comes after `subtree`. The lowest entry is the tree's end, and no node.
        let mut later = Nodes::with(subtree.end);
        // Each turn goes a step down, or on to a later subtree.
        while subtree.start < tops.end {
            match self.node(subtree.start) {
                _ if subtree.end <= tops.start => {}
                Some(Node::Fork(first, second)) if subtree.len() > node_count(size) => {
                    later.push(second);
                    subtree = first..second;
                    continue;
                }
                _ if subtree.start < tops.start => {}
                _ => self.pairs_of_group(&mut group, subtree, &later.0, &known_apart, &mut visit),
            }
            let (Some(start), Some(&end)) = (later.pop(), later.0.last()) else { return };
            subtree = start..end;
        }
    }

    #[inline(always)]
    fn pairs_of_group(
        &self,
        group: &mut Group,
        subtree: Range<u32>,
        later: &[u32],
        known_apart: &impl Fn(u32, u32) -> bool,
        visit: &mut impl FnMut(u32, u32),
    ) {
        let top = subtree.start;
        let Some(whole) = self.volume(top) else { return };
        let is_near = |node, volume: &V| !known_apart(top, node) && (!self.is_fitted || volume.overlaps(whole));
        let count = group.fill(subtree, self.links, self.volumes);
        let mut own_places = if known_apart(top, top) { count..count } else { 1..count };
        let (mut below, mut later) = (Stack(heapless::Vec::new()), later.iter().copied());
        // Each of its own leaves meets those before it, and then each later leaf meets all.
        loop {
            let (leaf, members) = match own_places.next() {
                Some(place) => (Some(group.leaf(place)), place),
                None => (self.next_leaf(&mut below, &mut later, is_near), count),
            };
            let Some(leaf) = leaf else { return };
            let (Some(volume), Some(second)) = (self.volume(leaf), self.links.get(leaf as usize)) else { continue };
            let parted = if self.is_fitted { group.parted(members, volume) } else { 0 };
            for place in set_bits(!parted & !u32::MAX.unbounded_shl(members as u32)) {
                let member = group.leaf(place as usize);
                // Only a box is settled by the test of its box.
                let meets = || self.volume(member).is_some_and(|own| own.overlaps(volume));
                if let Some(first) = self.links.get(member as usize)
                    && !known_apart(member, leaf)
                    && (V::MERGES_TIGHTLY || !self.is_fitted || meets())
                {
                    visit(first & !LEAF, second & !LEAF);
                }
            }
        }
    }

    /// Goes on with a walk of the subtrees under `tops`, as far as the next leaf that is near. Each node is tested once.
    #[inline(always)]
    fn next_leaf(
        &self,
        below: &mut Nodes,
        tops: &mut impl Iterator<Item = u32>,
        is_near: impl Fn(u32, &V) -> bool,
    ) -> Option<u32> {
        loop {
            let mut node = below.pop().or_else(|| tops.next())?;
            while self.volume(node).is_some_and(|volume| is_near(node, volume)) {
                let Node::Fork(first, second) = self.node(node)? else { return Some(node) };
                below.push(second);
                node = first;
            }
        }
    }
}
