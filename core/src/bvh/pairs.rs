//! Pairs of primitives whose volumes overlap: between two trees, or around marked primitives.

use core::ops::Range;

use super::{Bvh, MAX_DEPTH, Node, Stack};
use crate::math::Pose;
use crate::volume::Volume;

/// A step down both trees puts off three pairs at most, and a step down one puts off one.
type PairStack = Stack<(u32, u32), { 3 * MAX_DEPTH + 1 }>;

impl<V: Volume> Bvh<'_, V> {
    /// Visits each primitive of this tree with each of `other` whose volume overlaps it, when `other` has this pose in
    /// this tree's frame. No pair of nodes is tested twice.
    pub fn pairs_with(&self, other: &Bvh<'_, V>, pose: &Pose, mut visit: impl FnMut(u32, u32)) {
        let is_fitted = self.is_fitted && other.is_fitted;
        let meet = |a, b| match (self.volume(a), other.volume(b)) {
            (Some(mine), Some(theirs)) => !is_fitted || mine.overlaps(&theirs.placed(pose)),
            _ => false,
        };
        if !meet(0, 0) {
            return;
        }
        let mut stack = PairStack::with((0, 0));
        while let Some((a, b)) = stack.pop() {
            let mut try_pair = |a, b| {
                if meet(a, b) {
                    stack.push((a, b));
                }
            };
            match (self.node(a), other.node(b)) {
                (Some(Node::Leaf(mine)), Some(Node::Leaf(theirs))) => visit(mine, theirs),
                (Some(Node::Fork(a1, a2)), Some(Node::Fork(b1, b2))) => {
                    try_pair(a2, b2);
                    try_pair(a2, b1);
                    try_pair(a1, b2);
                    try_pair(a1, b1);
                }
                (Some(Node::Fork(a1, a2)), _) => {
                    try_pair(a2, b);
                    try_pair(a1, b);
                }
                (_, Some(Node::Fork(b1, b2))) => {
                    try_pair(a, b2);
                    try_pair(a, b1);
                }
                _ => {}
            }
        }
    }

    /// The pairs with a marked primitive, each under one marked leaf among `nodes`.
    pub(crate) fn pairs_of_marked(
        &self,
        nodes: Range<u32>,
        is_marked: impl Fn(u32) -> bool,
        mut visit: impl FnMut(u32, u32),
    ) {
        for index in nodes {
            let (Some(Node::Leaf(marked)), Some(own)) = (self.node(index), self.volume(index)) else { continue };
            if is_marked(marked) {
                self.select(
                    |volume| volume.overlaps(own),
                    |other| {
                        if other > marked || !is_marked(other) {
                            visit(marked, other);
                        }
                    },
                );
            }
        }
    }
}
