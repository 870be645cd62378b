//! A bounding volume hierarchy over any kind of [`Volume`]: built once, refitted as its contents move, and walked
//! with a fixed stack.

mod build;
mod group;
mod own_pairs;
mod pairs;
mod queries;

use core::ops::Range;

use crate::memory::{Full, take, words_of};
use crate::mesh::{MAX_PRIMITIVES, MeshError};
use crate::volume::{Primitive, Volume};

/// No leaf is more steps than this below the root, whatever the input.
pub const MAX_DEPTH: usize = 48;

/// Marks a link that holds a primitive. Any other link holds the node's second child; its first is the next node.
const LEAF: u32 = 1 << 31;

/// A binary tree with one primitive in each leaf, in the caller's memory.
///
/// ```
/// use standoff::{bvh::Bvh, math::Vec3, volume::Aabb};
/// let boxes = [0.0, 0.004, 1.0].map(|x| Aabb::at(Vec3::new(x, 0.0, 0.0)).grown(0.0025));
/// let mut memory = [0; Bvh::<Aabb>::words(3)];
/// let tree = Bvh::build(&mut memory, 3, |i| boxes[i as usize])?;
/// tree.self_pairs(|a, b| assert_eq!((a.min(b), a.max(b)), (0, 1)));
/// # Ok::<(), standoff::mesh::MeshError>(())
/// ```
#[derive(Debug)]
pub struct Bvh<'a, V> {
    /// The nodes are in preorder, so each subtree is one run of them.
    links: &'a [u32],
    volumes: &'a mut [V],
    /// False after a failed refit. Every query then reports all that it could.
    is_fitted: bool,
}

/// What a node holds.
#[derive(Clone, Copy)]
pub(crate) enum Node {
    Leaf(u32),
    Fork(u32, u32),
}

const fn node_count(primitives: usize) -> usize {
    primitives.saturating_mul(2).saturating_sub(1)
}

impl<'a, V: Volume> Bvh<'a, V> {
    /// The words of memory that a tree over `count` primitives needs.
    pub const fn words(count: usize) -> usize {
        words_of::<V>(node_count(count)).saturating_add(node_count(count))
    }

    /// Builds a tree over primitives `0..count`, each inside `volume(index)`. The work is at most [`MAX_DEPTH`] passes
    /// over them, and about `log2(count)` for most inputs.
    ///
    /// # Errors
    /// [`MeshError::BadVolume`], [`MeshError::TooLarge`] or [`MeshError::Full`].
    pub fn build(memory: &'a mut [u32], count: usize, volume: impl Fn(u32) -> V) -> Result<Self, MeshError> {
        let mut tree = Self::unfitted(memory, count, |index| volume(index).bounds().centre())?;
        tree.refit(volume)?;
        Ok(tree)
    }

    pub(crate) fn unfitted(
        mut memory: &'a mut [u32],
        count: usize,
        centre: impl Fn(u32) -> crate::math::Vec3,
    ) -> Result<Self, MeshError> {
        if count > MAX_PRIMITIVES {
            return Err(MeshError::TooLarge);
        }
        let full = Full { needed: Self::words(count) };
        let links = take(&mut memory, node_count(count)).ok_or(full)?;
        // The volumes' memory is free until the first fit, and no volume is smaller than an item.
        let items: &mut [build::Item] = take(&mut &mut *memory, count).ok_or(full)?;
        for (primitive, item) in (0..).zip(items.iter_mut()) {
            *item = build::Item::new(centre(primitive), primitive);
        }
        build::arrange(items, links);
        Ok(Self { links, volumes: take(&mut memory, node_count(count)).ok_or(full)?, is_fitted: false })
    }

    /// Takes the primitives' new volumes and merges them upwards, in one pass. The tree keeps its shape, so it stays
    /// right however they have moved, and only grows slower.
    ///
    /// # Errors
    /// [`MeshError::BadVolume`]. Until a refit succeeds, queries then visit every primitive.
    pub fn refit(&mut self, volume: impl Fn(u32) -> V) -> Result<(), MeshError> {
        self.fit(volume, |_, _| None)
    }

    /// Refits around the primitives themselves. Spheres and oriented boxes come out tighter than by
    /// [`refit`](Self::refit), for one pass over the primitives at each depth; boxes are the same.
    ///
    /// # Errors
    /// As for [`refit`](Self::refit).
    pub fn refit_around(&mut self, primitive: impl Fn(u32) -> Primitive) -> Result<(), MeshError> {
        let around = |links, node| (!V::MERGES_TIGHTLY).then(|| V::around(leaves(links, node).map(&primitive)));
        self.fit(|index| V::of(primitive(index)), around)
    }

    #[inline(always)]
    fn fit(&mut self, leaf: impl Fn(u32) -> V, fork: impl Fn(&'a [u32], u32) -> Option<V>) -> Result<(), MeshError> {
        self.is_fitted = false;
        for index in (0..self.links.len() as u32).rev() {
            let volume = match self.node(index).ok_or(MeshError::Mismatch)? {
                Node::Leaf(primitive) => {
                    Some(leaf(primitive)).filter(V::is_sound).ok_or(MeshError::BadVolume(primitive))?
                }
                Node::Fork(first, second) => fork(self.links, index)
                    .or_else(|| Some(self.volume(first)?.merged(self.volume(second)?)))
                    .ok_or(MeshError::Mismatch)?,
            };
            *self.volumes.get_mut(index as usize).ok_or(MeshError::Mismatch)? = volume;
        }
        self.is_fitted = true;
        Ok(())
    }

    /// How many primitives it holds.
    pub fn count(&self) -> usize {
        self.links.len().div_ceil(2)
    }

    /// The most steps from the root to a leaf, at most [`MAX_DEPTH`]. The work is one pass over the nodes.
    pub fn depth(&self) -> usize {
        let mut deepest = 0;
        let mut stack = Stack::<(u32, usize), { MAX_DEPTH + 1 }>::with((0, 0));
        while let Some((index, depth)) = stack.pop() {
            deepest = deepest.max(depth);
            if let Some(Node::Fork(first, second)) = self.node(index) {
                stack.push((second, depth + 1));
                stack.push((first, depth + 1));
            }
        }
        deepest
    }

    /// Cuts the tree into its largest subtrees of at most `most` primitives, and visits each one's primitives. The work
    /// is at most `2 most + MAX_DEPTH` steps for each node.
    pub fn clusters(&self, most: usize, mut visit: impl FnMut(&mut dyn Iterator<Item = u32>)) {
        let mut index = 0;
        while self.nodes().contains(&index) {
            let count = leaves(self.links, index).take(most.max(1).saturating_add(1)).count();
            let fits = count <= most.max(1);
            if fits {
                visit(&mut leaves(self.links, index));
            }
            index += if fits { node_count(count).max(1) as u32 } else { 1 };
        }
    }

    #[inline(always)]
    pub(crate) fn node(&self, index: u32) -> Option<Node> {
        let link = *self.links.get(index as usize)?;
        Some(if link & LEAF != 0 { Node::Leaf(link & !LEAF) } else { Node::Fork(index + 1, link) })
    }

    #[inline(always)]
    fn volume(&self, index: u32) -> Option<&V> {
        self.volumes.get(index as usize)
    }

    pub(crate) fn nodes(&self) -> Range<u32> {
        0..self.links.len() as u32
    }
}

/// The primitives below a node. Its run of nodes ends where the leaves first outnumber the forks.
fn leaves(links: &[u32], node: u32) -> impl Iterator<Item = u32> + Clone {
    let run = links.get(node as usize..).unwrap_or_default().iter().scan(1u32, |open, &link| {
        *open = open.checked_sub(1)? + if link & LEAF != 0 { 0 } else { 2 };
        Some(link)
    });
    run.filter(|link| link & LEAF != 0).map(|link| link & !LEAF)
}

/// The nodes that a walk has put off. A walk puts off one for each step down, so `MAX_DEPTH` sizes it.
struct Stack<T, const N: usize>(heapless::Vec<T, N>);

impl<T, const N: usize> Stack<T, N> {
    #[inline(always)]
    fn with(first: T) -> Self {
        let mut stack = Self(heapless::Vec::new());
        stack.push(first);
        stack
    }

    #[inline(always)]
    fn push(&mut self, item: T) {
        let pushed = self.0.push(item);
        // Only `build::arrange` makes links, and it keeps to the depth that `N` was chosen for.
        debug_assert!(pushed.is_ok());
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }
}
