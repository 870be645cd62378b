//! Picks the few failed pairs that become contacts: the first that each vertex and each edge meets, and the first
//! piece of a collider that each element does.
//!
//! What a primitive meets later lies behind what should have stopped it. A sheet that sinks into a floor meets the
//! floor's inner edges from the side, and contacts with those would snag it.

use bytemuck::{Pod, Zeroable};

use super::Scene;
use super::trial::{Listener, Strike};
use crate::ccd::Kind;
use crate::math::min;
use crate::sweep::Pair;

/// A vertex of a regular mesh is the lower end of three edges. Where two share a place, one waits for the next pass.
const EDGE_PLACES: usize = 3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Place {
    vertices: [u32; 4],
    /// A time, or a distance. Infinite while the place is empty.
    key: f32,
}

/// The pairs listed under one vertex.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    face: Place,
    edges: [Place; EDGE_PLACES],
    /// The best rank among the failed pairs that this vertex, if free, is in.
    rank: u32,
}

pub(super) struct Shortlist<'a> {
    entries: &'a mut [Entry],
    /// One for each element. Its time is infinite while it is empty.
    strikes: &'a mut [Strike],
    scene: Scene<'a>,
    /// The time of the first failure, listed or not.
    earliest: f32,
    /// Whether a pair gives way to one of a better rank that shares a free vertex.
    is_ranked: bool,
}

impl<'a> Shortlist<'a> {
    pub fn new(entries: &'a mut [Entry], strikes: &'a mut [Strike], scene: Scene<'a>) -> Self {
        let strikes = if scene.colliders.is_empty() { &mut [] } else { strikes };
        Self { entries, strikes, scene, earliest: 1.0, is_ranked: false }
    }

    pub fn clear(&mut self, is_ranked: bool) {
        let empty = Place { vertices: [0; 4], key: f32::INFINITY };
        self.entries.fill(Entry { face: empty, edges: [empty; EDGE_PLACES], rank: u32::MAX });
        self.strikes.iter_mut().for_each(|strike| strike.time = f32::INFINITY);
        (self.is_ranked, self.earliest) = (is_ranked, 1.0);
    }

    pub fn earliest(&self) -> f32 {
        self.earliest
    }

    /// Each listed strike, with its element.
    pub fn visit_strikes(&self, mut visit: impl FnMut(u32, &Strike)) {
        let listed = (0..=u32::MAX).zip(self.strikes.iter()).filter(|(_, strike)| strike.time < f32::INFINITY);
        listed.for_each(|(element, strike)| visit(element, strike));
    }

    /// Lists the pair under its vertex or its edges, unless one with a lower key is there.
    pub fn offer(&mut self, Pair { kind, vertices }: Pair, key: f32) {
        let consider = |place: Option<&mut Place>| {
            if let Some(place) = place.filter(|place| key < place.key) {
                *place = Place { vertices, key };
            }
        };
        let [a, b, c, d] = vertices;
        match kind {
            Kind::VertexFace => consider(self.entries.get_mut(a as usize).map(|entry| &mut entry.face)),
            Kind::EdgeEdge => {
                for (low, high) in [(a, b), (c, d)] {
                    consider(self.entries.get_mut(low as usize).and_then(|entry| entry.edges.get_mut(place_of(high))));
                }
            }
        }
    }

    /// Each listed pair, once, with its key.
    pub fn visit(&self, mut visit: impl FnMut(Pair, f32)) {
        let mut consider = |kind, place: &Place| {
            let pair = Pair { kind, vertices: place.vertices };
            if place.key < f32::INFINITY && !self.postpones(pair) {
                visit(pair, place.key);
            }
        };
        for (vertex, entry) in (0..=u32::MAX).zip(self.entries.iter()) {
            consider(Kind::VertexFace, &entry.face);
            for place in &entry.edges {
                let [low, high, ..] = place.vertices;
                let under_first = self.entries.get(low as usize).and_then(|entry| entry.edges.get(place_of(high)));
                if low == vertex || under_first.is_none_or(|first| first.vertices != place.vertices) {
                    consider(Kind::EdgeEdge, place);
                }
            }
        }
    }

    /// Gives the free ones among these vertices at least this rank, and says whether there are any.
    fn rate(&mut self, vertices: &[u32], rank: u32, time: f32) -> bool {
        self.earliest = min(self.earliest, time);
        let mut has_free = false;
        for &vertex in vertices.iter().filter(|&&vertex| self.scene.is_free(vertex)) {
            self.entries.get_mut(vertex as usize).into_iter().for_each(|entry| entry.rank = entry.rank.min(rank));
            has_free = true;
        }
        has_free
    }

    /// The lower, the more its normal can be trusted: a collider or a pinned face, any other face, two edges.
    fn rank(&self, Pair { kind, vertices: [_, face @ ..] }: Pair) -> u32 {
        match kind {
            Kind::VertexFace => u32::from(face.into_iter().any(|vertex| self.scene.is_free(vertex))),
            Kind::EdgeEdge => 2,
        }
    }
}

impl Listener for Shortlist<'_> {
    fn failed(&mut self, pair: Pair, time: f32) {
        if self.rate(&pair.vertices, self.rank(pair), time) {
            self.offer(pair, time);
        }
    }

    fn struck(&mut self, element: u32, corners: [u32; 3], strike: Strike) {
        self.rate(&corners, 0, strike.time);
        if let Some(listed) = self.strikes.get_mut(element as usize).filter(|listed| strike.time < listed.time) {
            *listed = strike;
        }
    }

    fn postpones(&self, pair: Pair) -> bool {
        let best = |vertex: u32| self.entries.get(vertex as usize).map_or(u32::MAX, |entry| entry.rank);
        self.is_ranked && pair.vertices.into_iter().map(best).min() < Some(self.rank(pair))
    }
}

fn place_of(high: u32) -> usize {
    // Fibonacci hashing, since the neighbours in a grid differ by its width, which may be any multiple.
    (high.wrapping_mul(0x9e37_79b9) >> 16) as usize % EDGE_PLACES
}
