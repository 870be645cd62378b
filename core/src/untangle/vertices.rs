//! The vertices: where they began, where they are, and what pushes them in this round.

use bytemuck::{Pod, Zeroable};

use super::adjacency::Adjacency;
use super::leash::Leash;
use super::{scramble, unit};
use crate::math::{Vec3, sqrt};
use crate::memory::{take, words_of};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    start: Vec3,
    /// The weighted sum of this round's pushes, and the sum of their weights.
    push: Vec3,
    weight: f32,
}

/// The shifts of an edge's ends may differ by this share of its length. Under 1, they cannot pass each other.
const SLACK: f32 = 0.7;
/// A vertex backs away from a neighbour once their edge has shrunk to this share of its first length.
const SHORTEST: f32 = 0.5;

const AWAKE: u8 = 1;
const PINNED: u8 = 2;
const MOVED: u8 = 4;
const LEASHED: u8 = 8;

pub(super) struct Vertices<'a> {
    pub positions: &'a mut [Vec3],
    states: &'a mut [State],
    flags: &'a mut [u8],
}

impl<'a> Vertices<'a> {
    pub const fn words(count: usize) -> usize {
        words_of::<Vec3>(count).saturating_add(words_of::<State>(count)).saturating_add(count.div_ceil(4))
    }

    pub fn new(memory: &mut &'a mut [u32], start: &[Vec3]) -> Option<Self> {
        let positions: &mut [Vec3] = take(memory, start.len())?;
        let states: &mut [State] = take(memory, start.len())?;
        let flags: &mut [u8] = bytemuck::try_cast_slice_mut(take::<u32>(memory, start.len().div_ceil(4))?).ok()?;
        for ((position, state), &start) in positions.iter_mut().zip(states.iter_mut()).zip(start) {
            (*position, *state) = (start, State { start, ..State::zeroed() });
        }
        let flags = flags.get_mut(..start.len())?;
        flags.fill(AWAKE);
        Some(Self { positions, states, flags })
    }

    #[inline(always)]
    pub fn position(&self, vertex: u32) -> Vec3 {
        self.positions.get(vertex as usize).copied().unwrap_or(Vec3::ZERO)
    }

    #[inline(always)]
    pub fn at<const N: usize>(&self, vertices: [u32; N]) -> [Vec3; N] {
        vertices.map(|vertex| self.position(vertex))
    }

    pub fn start(&self, vertex: u32) -> Vec3 {
        self.states.get(vertex as usize).map_or(Vec3::ZERO, |state| state.start)
    }

    /// How far it has come since the start.
    pub fn shift(&self, vertex: u32) -> Vec3 {
        self.position(vertex) - self.start(vertex)
    }

    #[inline(always)]
    fn has(&self, vertex: u32, flag: u8) -> bool {
        self.flags.get(vertex as usize).is_some_and(|flags| flags & flag != 0)
    }

    fn set(&mut self, vertex: u32, flag: u8) -> Option<()> {
        self.flags.get_mut(vertex as usize).map(|flags| *flags |= flag)
    }

    /// Whether its elements are to be tested again.
    #[inline(always)]
    pub fn is_awake(&self, vertex: u32) -> bool {
        self.has(vertex, AWAKE)
    }

    pub fn wake(&mut self, vertex: u32) {
        self.set(vertex, AWAKE);
    }

    pub fn set_all_awake(&mut self, awake: bool) {
        self.flags.iter_mut().for_each(|flags| *flags = *flags & PINNED | if awake { AWAKE } else { 0 });
    }

    pub fn pin(&mut self, vertex: u32) -> Option<()> {
        self.set(vertex, PINNED)
    }

    pub fn is_pinned(&self, vertex: u32) -> bool {
        self.has(vertex, PINNED)
    }

    /// Puts it on the leash for this round.
    pub fn leash(&mut self, vertex: u32) {
        self.set(vertex, LEASHED);
    }

    /// Asks for a move. A vertex makes the weighted mean of those asked for.
    pub fn push(&mut self, vertex: u32, by: Vec3, weight: f32) {
        if let Some(state) = self.states.get_mut(vertex as usize).filter(|_| by.is_finite()) {
            state.push += by * weight;
            state.weight += weight;
        }
    }

    fn shove(&mut self, vertex: u32, by: Vec3) -> Option<()> {
        *self.positions.get_mut(vertex as usize)? += by;
        self.set(vertex, AWAKE | MOVED)
    }

    /// Makes the moves, each off by up to `jitter` metres on each axis, which breaks ties such as faces in one plane.
    /// Gives whether any vertex moved. `queue` is scratch, a word for each vertex.
    pub fn advance(
        &mut self,
        adjacency: &Adjacency<'_>,
        jitter: f32,
        leash: &Leash,
        round: u32,
        queue: &mut [u32],
    ) -> Option<bool> {
        let mut count = 0;
        for vertex in 0..self.states.len() as u32 {
            let state = self.states.get_mut(vertex as usize)?;
            let (push, weight) = (core::mem::take(&mut state.push), core::mem::take(&mut state.weight));
            if weight.is_normal() && !self.is_pinned(vertex) {
                let [x, y, z, _] = scramble(scramble(round) ^ vertex).to_le_bytes().map(|byte| f32::from(byte) - 127.5);
                let furthest = leash.length(round, self.shift(vertex).length());
                self.shove(vertex, push * (1.0 / weight) + Vec3::new(x, y, z) * (jitter / 127.5))?;
                let shift = self.shift(vertex);
                if self.has(vertex, LEASHED) && shift.length() > furthest {
                    self.shove(vertex, shift * (furthest / shift.length() - 1.0))?;
                }
                *queue.get_mut(count)? = vertex;
                count += 1;
            }
        }
        if leash.spares_edges(round) {
            queue.iter().take(count).for_each(|&vertex| self.keep_apart(adjacency, vertex));
        }
        self.drag(adjacency, queue, count)?;
        Some(count > 0)
    }

    /// Keeps the edges at a vertex that has moved from collapsing.
    fn keep_apart(&mut self, adjacency: &Adjacency<'_>, vertex: u32) {
        for next in adjacency.neighbours(vertex) {
            let (now, at_first) = (self.position(vertex) - self.position(next), self.start(vertex) - self.start(next));
            let least_squared = SHORTEST * SHORTEST * at_first.length_squared();
            if now.length_squared() < least_squared {
                self.shove(vertex, unit(now) * (sqrt(least_squared) - now.length()));
            }
        }
    }

    /// Lets the first `count` vertices of the queue drag their neighbours along, so that a deep move folds nothing.
    fn drag(&mut self, adjacency: &Adjacency<'_>, queue: &mut [u32], mut count: usize) -> Option<()> {
        let mut done = 0;
        // A vertex enters the queue once.
        while done < count {
            let vertex = *queue.get(done)?;
            done += 1;
            let (start, shift) = (self.start(vertex), self.shift(vertex));
            for next in adjacency.neighbours(vertex) {
                if self.has(next, MOVED | PINNED) {
                    continue;
                }
                let own = self.shift(next);
                let (lag, slack) = ((shift - own).length(), SLACK * (self.start(next) - start).length());
                if lag > slack && own.length_squared() < shift.length_squared() {
                    self.shove(next, (shift - own) * (1.0 - slack / lag))?;
                    *queue.get_mut(count)? = next;
                    count += 1;
                }
            }
        }
        Some(())
    }
}
