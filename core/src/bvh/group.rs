//! The boxes of a few neighbouring leaves, four abreast, so that another box is tested against them all at once.
//!
//! The answers are those of `overlaps`. They are read from the signs of sums, which rounding keeps, and which
//! take fewer instructions than comparisons do on a Cortex-M.

use core::ops::Range;

use bytemuck::Zeroable;

use super::LEAF;
use crate::math::{Lanes, Points};
use crate::volume::{Aabb, Volume};

/// The most leaves in a group: one for each bit of a word.
pub(super) const MOST_LEAVES: usize = 32;

/// Four boxes, a lane each, as how far they reach in each of the six directions.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(16))]
struct Boxes([Lanes; 6]);

impl Boxes {
    /// No reach is -0. Faces that touch at zero could else be a negative depth apart.
    #[inline(always)]
    fn new([a, b, c, d]: [&Aabb; 4]) -> Self {
        let (up, down) = (Points::new([a.max, b.max, c.max, d.max]), Points::new([a.min, b.min, c.min, d.min]));
        let zero = Lanes::splat(0.0);
        Self([zero + up.x, zero + up.y, zero + up.z, zero - down.x, zero - down.y, zero - down.z])
    }

    /// How far they reach into each other, in each direction.
    #[inline(always)]
    fn depths(self, Self([p, q, r, s, t, u]): Self) -> [Lanes; 6] {
        let [a, b, c, d, e, f] = self.0;
        [a + s, b + t, c + u, d + p, e + q, f + r]
    }
}

#[derive(Zeroable)]
pub(super) struct Group {
    /// At times 0 and 1. Only boxes that move have the second.
    boxes: [[Boxes; 2]; MOST_LEAVES / 4],
    leaves: [u32; MOST_LEAVES],
}

impl Group {
    /// Takes the leaves of a subtree, which has [`MOST_LEAVES`] at most, and counts them.
    pub fn fill<V: Volume>(&mut self, subtree: Range<u32>, links: &[u32], volumes: &[V]) -> usize {
        let mut count = 0;
        for (link, node) in links.get(subtree.start as usize..).unwrap_or_default().iter().zip(subtree) {
            // A fork is written too, and then written over, since a branch here could not be predicted.
            self.leaves.get_mut(count).into_iter().for_each(|slot| *slot = node);
            count += usize::from(link & LEAF != 0);
        }
        // Spare lanes get the boxes of earlier leaves or of the root, and their answers are dropped.
        for ([start, end], &[a, b, c, d]) in
            self.boxes.iter_mut().zip(self.leaves.as_chunks().0).take(count.div_ceil(4))
        {
            let path = |node: u32| volumes.get(node as usize).map(V::path);
            if let (Some(a), Some(b), Some(c), Some(d)) = (path(a), path(b), path(c), path(d)) {
                *start = Boxes::new([&a.start, &b.start, &c.start, &d.start]);
                if V::MOVES {
                    *end = Boxes::new([&a.end, &b.end, &c.end, &d.end]);
                }
            }
        }
        count
    }

    /// The node of the leaf at a place.
    #[inline(always)]
    pub fn leaf(&self, place: usize) -> u32 {
        self.leaves.get(place % MOST_LEAVES).copied().unwrap_or(0)
    }

    /// A bit for each of the first `count` leaves whose box is apart from that of a sound volume. Higher bits mean nothing.
    #[inline(always)]
    pub fn parted<V: Volume>(&self, count: usize, volume: &V) -> u32 {
        let (boxes, path) = (self.boxes.get(..count.div_ceil(4)).unwrap_or_default(), volume.path());
        let [a, b, c, d] =
            if V::MOVES { parted_moving(boxes, &path.start, &path.end) } else { parted_still(boxes, &path.start) };
        a | b << 1 | c << 2 | d << 3
    }
}

// These two are not inlined, since the compiler only finds vector instructions for results that it must store.

#[inline(never)]
fn parted_still(boxes: &[[Boxes; 2]], other: &Aabb) -> [u32; 4] {
    let other = Boxes::new([other; 4]);
    boxes.iter().rfold([0; 4], |bits, [boxes, _]| with_parted(bits, boxes.depths(other)))
}

#[inline(never)]
fn parted_moving(boxes: &[[Boxes; 2]], start: &Aabb, end: &Aabb) -> [u32; 4] {
    let (start, end) = (Boxes::new([start; 4]), Boxes::new([end; 4]));
    boxes.iter().rfold([0; 4], |bits, [at_start, at_end]| {
        // A face that is past another at both times is past it in between.
        let ([a, b, c, d, e, f], [p, q, r, s, t, u]) = (at_start.depths(start), at_end.depths(end));
        with_parted(bits, [a.and(p), b.and(q), c.and(r), d.and(s), e.and(t), f.and(u)])
    })
}

/// Moves each lane's bits up by four, and sets the lowest where a depth is negative.
#[inline(always)]
fn with_parted([a, b, c, d]: [u32; 4], [p, q, r, s, t, u]: [Lanes; 6]) -> [u32; 4] {
    let [w, x, y, z] = p.or(q).or(r).or(s.or(t).or(u)).signs();
    [a << 4 | w, b << 4 | x, c << 4 | y, d << 4 | z]
}
