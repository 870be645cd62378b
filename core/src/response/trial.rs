//! The gate: a trial state, its certificate, and the result that it may then replace. Nothing else accepts a state.
//!
//! The stages only propose positions. A vertex is *stale* from when it is moved, or one of its pairs fails, until the
//! next pass has dealt with all its pairs. So a pair without a stale vertex is proven for where it now ends, and a
//! trial without one is proven whole.

use core::cell::Cell;

use super::Outcome;
use super::collider::Passage;
use super::gap::Gap;
use super::rules::{Rule, Rules};
use crate::bvh::Bvh;
use crate::math::{Vec3, max, min, sqrt};
use crate::mesh::{MeshError, Motion};
use crate::sweep::{PAIR_BUDGET, Pair};
use crate::volume::{Aabb, MovingBox, Volume};

const STALE: u32 = 1;
/// A pair of this vertex failed in the pass that is running.
const FAILED: u32 = 2;

/// With under one vertex in this many to look at, walking the tree from each beats walking it against itself.
const FEW: usize = 8;

/// An element that may break its gap to a piece of a collider.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Strike {
    pub collider: u32,
    pub piece: u32,
    pub time: f32,
    /// The end of the leg in which that is.
    pub until: f32,
}

/// What a stage learns from a pass.
pub(super) trait Listener {
    /// This pair may break its gap at this time.
    fn failed(&mut self, pair: Pair, time: f32);

    /// So may this element, which has these corners.
    fn struck(&mut self, element: u32, corners: [u32; 3], strike: Strike);

    /// Whether the test of a pair can wait for the next pass. Asked only of pairs that will then be stale.
    fn postpones(&self, pair: Pair) -> bool;

    /// Whether the pair lies within one rigid zone.
    fn is_rigid(&self, _: Pair) -> bool {
        false
    }
}

/// Hears nothing, for a pass that only asks whether all is clear.
impl Listener for () {
    fn failed(&mut self, _: Pair, _: f32) {}

    fn struck(&mut self, _: u32, _: [u32; 3], _: Strike) {}

    fn postpones(&self, _: Pair) -> bool {
        true
    }
}

/// Where the vertices end, and how far the colliders get meanwhile, from 0 to 1.
pub(super) struct State<'a> {
    pub positions: &'a mut [Vec3],
    pub progress: f32,
}

pub(super) struct Trial<'a, 'm> {
    pub rules: Rules<'a>,
    pub passes: u32,
    /// What the last failure that held up something driven would make the outcome.
    pub obstruction: Option<Outcome>,
    tree: &'a mut Bvh<'m, MovingBox>,
    proposed: State<'a>,
    marks: &'a mut [u32],
    accepted: State<'a>,
}

impl<'a, 'm> Trial<'a, 'm> {
    /// Tries the wanted state, with the safe one accepted. Each slice has an element for each vertex.
    pub fn new(
        rules: Rules<'a>,
        tree: &'a mut Bvh<'m, MovingBox>,
        marks: &'a mut [u32],
        [proposed, accepted]: [&'a mut [Vec3]; 2],
    ) -> Self {
        copy(rules.wanted.from, accepted);
        copy(rules.wanted.to, proposed);
        marks.fill(STALE);
        let (proposed, accepted) =
            (State { positions: proposed, progress: 1.0 }, State { positions: accepted, progress: 0.0 });
        Self { rules, passes: 0, obstruction: None, tree, proposed, marks, accepted }
    }

    pub fn proposed(&self) -> &State<'a> {
        &self.proposed
    }

    pub fn accepted(&self) -> &State<'a> {
        &self.accepted
    }

    /// The vertex's safe and wanted positions.
    pub fn ends(&self, vertex: u32) -> (Vec3, Vec3) {
        let ([from], [to]) = (self.rules.wanted.starts([vertex]), self.rules.wanted.ends([vertex]));
        (from, to)
    }

    /// Proposes a position.
    pub fn place(&mut self, vertex: u32, position: Vec3) {
        let (old, mark) = (self.proposed.positions.get_mut(vertex as usize), self.marks.get_mut(vertex as usize));
        if let (Some(old), Some(mark)) = (old, mark) {
            *mark |= if *old == position { 0 } else { STALE };
            *old = position;
        }
    }

    /// Proposes a displacement. The wanted one gives the wanted position, bit for bit.
    pub fn displace(&mut self, vertex: u32, step: Vec3) {
        let (from, to) = self.ends(vertex);
        self.place(vertex, if step == to - from { to } else { from + step });
    }

    /// Proposes how far the colliders get.
    pub fn advance(&mut self, progress: f32) {
        let progress = max(min(progress, 1.0), 0.0);
        if core::mem::replace(&mut self.proposed.progress, progress) != progress {
            self.marks.fill(STALE);
        }
    }

    /// Makes the trial the result, if it is proven.
    pub fn accept(&mut self) {
        if self.marks.iter().all(|&mark| mark == 0) {
            copy(self.proposed.positions, self.accepted.positions);
            self.accepted.progress = self.proposed.progress;
        }
    }

    /// One pass: tests the path of every stale pair, and says whether the whole trial is now proven.
    pub fn certify(&mut self, listener: &mut impl Listener) -> bool {
        self.passes = self.passes.saturating_add(1);
        // A proposal that is NaN or out of range fails here, and stays stale.
        if self.test_stale_pairs(listener).is_err() {
            self.marks.fill(STALE);
            return false;
        }
        self.marks.iter_mut().for_each(|mark| *mark = if *mark & FAILED == 0 { 0 } else { STALE });
        self.marks.iter().all(|&mark| mark == 0)
    }

    fn test_stale_pairs(&mut self, listener: &mut impl Listener) -> Result<(), MeshError> {
        let Rules { wanted, widest, .. } = &self.rules;
        let motion = Motion::new(wanted.topology, wanted.from, self.proposed.positions, widest.thickness)?;
        motion.refit(self.tree)?;
        let marks = Cell::from_mut(&mut *self.marks).as_slice_of_cells();
        let (rules, tree, obstruction) = (&self.rules, &*self.tree, Cell::from_mut(&mut self.obstruction));
        let pass = Pass { rules, motion, tree, marks, obstruction };
        pass.test_colliders(self.proposed.progress, listener);
        pairs(rules, &pass.motion, tree, |vertex| pass.mark(vertex) & STALE != 0, |pair| pass.test(pair, listener))
    }

    /// Visits the pairs that may be within the reach of a resting contact in the safe state, and leaves the tree
    /// fitted to that state.
    pub fn near_pairs(&mut self, mut visit: impl FnMut(&Rules<'a>, Pair)) -> Result<(), MeshError> {
        let (rules, wanted) = (&self.rules, &self.rules.wanted);
        let motion = Motion::still(wanted.topology, wanted.from, rules.widest.reach())?;
        motion.refit(self.tree)?;
        pairs(rules, &motion, self.tree, |_| true, |pair| visit(rules, pair))
    }

    pub fn tree(&self) -> &Bvh<'m, MovingBox> {
        self.tree
    }
}

/// Visits at least the candidates that have a chosen vertex and a loose one.
#[inline(always)]
fn pairs(
    rules: &Rules<'_>,
    motion: &Motion<'_>,
    tree: &Bvh<'_, MovingBox>,
    is_chosen: impl Fn(u32) -> bool,
    mut visit: impl FnMut(Pair),
) -> Result<(), MeshError> {
    if motion.topology.faces().is_empty() {
        return motion.segment_pairs(tree, |element| element.own_edges() != 0, visit);
    }
    let vertices = 0..motion.topology.vertex_count() as u32;
    let chosen = vertices.clone().filter(|&vertex| is_chosen(vertex)).count();
    let loose = vertices.clone().filter(|&vertex| rules.is_loose(vertex)).count();
    if chosen.min(loose) >= vertices.len() / FEW {
        return motion.candidates(tree, &mut visit);
    }
    let is_marked = |vertex| if chosen < loose { is_chosen(vertex) } else { rules.is_loose(vertex) };
    motion.candidates(&motion.touching(tree, is_marked), &mut visit)
}

struct Pass<'p, 'm> {
    rules: &'p Rules<'p>,
    motion: Motion<'p>,
    tree: &'p Bvh<'m, MovingBox>,
    marks: &'p [Cell<u32>],
    obstruction: &'p Cell<Option<Outcome>>,
}

impl Pass<'_, '_> {
    #[inline(always)]
    fn mark(&self, vertex: u32) -> u32 {
        self.marks.get(vertex as usize).map_or(STALE, Cell::get)
    }

    /// Marks the free vertices, or all if none is. One stale vertex is enough, and an obstacle's corner may be in
    /// every pair.
    fn fail(&self, vertices: &[u32]) {
        let is_free = |vertex: &u32| self.rules.scene.is_free(*vertex);
        let has_free = vertices.iter().any(is_free);
        for vertex in vertices.iter().filter(|vertex| is_free(vertex) || !has_free) {
            self.marks.get(*vertex as usize).into_iter().for_each(|mark| mark.set(mark.get() | FAILED));
        }
    }

    #[inline]
    fn test(&self, pair: Pair, listener: &mut impl Listener) {
        let marked = pair.vertices.into_iter().fold(0, |all, vertex| all | self.mark(vertex));
        if marked & STALE == 0 || (marked & FAILED != 0 && listener.postpones(pair)) {
            return;
        }
        let (from, to) = (self.motion.starts(pair.vertices), self.motion.ends(pair.vertices));
        if from == to {
            return;
        }
        let breach = match self.rules.of(&pair) {
            Rule::Exempt => None,
            Rule::NoCrossing => pair.kind.impact(&from, &to, 0.0, PAIR_BUDGET).time(),
            Rule::Keep(gap) => gap.breach(pair.kind, &from, &to, listener.is_rigid(pair)),
        };
        let Some(time) = breach else { return };
        self.fail(&pair.vertices);
        if pair.vertices.into_iter().any(|vertex| self.rules.is_driven(vertex)) {
            self.obstruction.set(Some(Outcome::Forced(pair)));
        }
        listener.failed(pair, time);
    }

    fn test_colliders(&self, progress: f32, listener: &mut impl Listener) {
        let (rules, motion) = (self.rules, &self.motion);
        if rules.scene.colliders.is_empty() {
            return;
        }
        let (region, stride) =
            motion.from.iter().zip(motion.to).fold((Aabb::EMPTY, 0.0), |(all, most), (&from, &to)| {
                (all.merged(&Aabb::at(from)), max(most, (to - from).length_squared()))
            });
        for (index, collider) in (0..=u32::MAX).zip(rules.scene.colliders) {
            let (whole, is_still) = (collider.whole(progress), collider.is_still() || progress == 0.0);
            for leg in collider.legs(progress, (&region, sqrt(stride)), rules.narrowest.thickness) {
                collider.elements_near(self.tree, &leg, rules.widest.thickness + collider.body.thickness, |element| {
                    let Some(corners) = motion.topology.corners(element) else { return };
                    let ends @ [from, to] = [motion.starts(corners), motion.ends(corners)];
                    if corners.into_iter().all(|vertex| self.mark(vertex) & STALE == 0) || (is_still && from == to) {
                        return;
                    }
                    let Some(thickness) = rules.against(&corners, &collider.body) else { return };
                    let passage = Passage::new(collider, &whole, ends, Gap::new(thickness, rules.widest.rounding));
                    let Some((piece, time)) = passage.breach(&leg) else { return };
                    self.fail(&corners);
                    if !is_still || corners.into_iter().any(|vertex| rules.is_driven(vertex)) {
                        self.obstruction.set(Some(Outcome::Blocked(index)));
                    }
                    listener.struck(element, corners, Strike { collider: index, piece, time, until: leg.times[1] });
                });
            }
        }
    }
}

fn copy(from: &[Vec3], to: &mut [Vec3]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}
