//! What is kept from step to step: the tree, and the contacts.

use super::contact::{Contact, Mover};
use super::groups::{Groups, Member};
use super::neighbours::Neighbours;
use super::rules::Rules;
use super::shortlist::{Entry, Shortlist};
use super::solver::Solver;
use super::trial::{Strike, Trial};
use super::warm::{Memo, Warm};
use super::zones::Zones;
use super::{Report, ResolveError, Scene, Settings, Touch};
use crate::bvh::Bvh;
use crate::math::{Vec3, max};
use crate::memory::{Full, take, words_of};
use crate::mesh::{MeshError, Motion, Topology};
use crate::volume::MovingBox;

/// The words of memory that [`resolve`](super::resolve) or a [`Resolver`] needs for a mesh with this many vertices and
/// [elements](crate::mesh::Topology::element_count), with room for this many contacts.
///
/// Four contacts a vertex suit a pile of cloth. Fewer are as safe, and may take more passes: see [`Report::crowded`].
pub const fn words(vertices: usize, elements: usize, contacts: usize) -> usize {
    words_of::<(Mover, Member, Entry, [Vec3; 2], [u32; 4])>(vertices)
        .saturating_add(Bvh::<MovingBox>::words(elements))
        .saturating_add(words_of::<(Strike, [u32; 3])>(elements))
        .saturating_add(words_of::<(Contact, Memo)>(if contacts == 0 { 1 } else { contacts }))
}

/// Resolves the steps of one mesh, one after another. It keeps the mesh's tree, and starts each solve from the
/// impulses of the last. Neither has any part in the proof, so any step may follow any other.
///
/// ```
/// use standoff::{math::{Pose, Vec3}, mesh::Topology};
/// use standoff::response::{self, Body, Collider, Outcome, Resolver, Scene, Settings};
/// // A cable of 8 mm is thrown at a floor.
/// let at = |height| [Vec3::new(0.0, 0.0, height), Vec3::new(0.1, 0.0, height)];
/// let (mut mesh_memory, mut memory) = ([0; Topology::words(2, 0, 1)], [0; response::words(2, 1, 8)]);
/// let mut resolver = Resolver::new(Topology::new(2, &[], &[[0, 1]], &mut mesh_memory)?, &at(0.1), &mut memory)?;
///
/// let floor = [Collider::half_space(&Pose::IDENTITY, &Pose::IDENTITY, Body::new(0.0, 0.5))?];
/// let cable = [Body::new(0.008, 0.5)];
/// let mut scene = Scene::new(&[1.0, 1.0], &cable);
/// scene.colliders = &floor;
/// let mut next = [Vec3::ZERO; 2];
/// let report = resolver.resolve(&at(0.1), &at(-0.1), &scene, &Settings::DEFAULT, &mut next)?;
/// assert_eq!((report.outcome, resolver.contacts().count()), (Outcome::Resolved, 2));
/// assert!((next[0].z - 0.005).abs() < 1e-5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Resolver<'m> {
    topology: Topology<'m>,
    tree: Bvh<'m, MovingBox>,
    neighbours: Neighbours<'m>,
    /// What a step works in, but for the contacts.
    scratch: &'m mut [u32],
    store: &'m mut [Contact],
    memos: &'m mut [Memo],
    /// How many contacts the last step left in the store.
    count: usize,
}

impl<'m> Resolver<'m> {
    /// Builds the tree around these positions. It stays right however the mesh moves, and only grows slower: make a new
    /// resolver once parts that were near are far apart. `memory` holds at least [`words`], and what is over makes room
    /// for more contacts. The work is that of [`Bvh::build`].
    ///
    /// # Errors
    /// [`ResolveError::Mesh`], for too little memory or bad positions.
    pub fn new(topology: Topology<'m>, positions: &[Vec3], memory: &'m mut [u32]) -> Result<Self, ResolveError> {
        Self::around(topology, &Motion::still(topology, positions, 0.0)?, memory)
    }

    pub(super) fn around(
        topology: Topology<'m>,
        motion: &Motion<'_>,
        mut memory: &'m mut [u32],
    ) -> Result<Self, ResolveError> {
        let (vertices, elements) = (topology.vertex_count(), topology.element_count());
        let full = MeshError::Full(Full { needed: words(vertices, elements, 1) });
        let room =
            memory.len().checked_sub(words(vertices, elements, 1)).ok_or(full)? / words_of::<(Contact, Memo)>(1) + 1;
        let tree = motion.tree(take(&mut memory, Bvh::<MovingBox>::words(elements)).ok_or(full)?)?;
        let (first, next) = (take(&mut memory, vertices).ok_or(full)?, take(&mut memory, 3 * elements).ok_or(full)?);
        let (store, memos) = (take(&mut memory, room).ok_or(full)?, take(&mut memory, room).ok_or(full)?);
        let neighbours = Neighbours::new(&topology, first, next);
        Ok(Self { topology, tree, neighbours, scratch: memory, store, memos, count: 0 })
    }

    /// Writes to `result` the state to take in place of `wanted`.
    ///
    /// `safe` must be free of crossings between parts that meet; those that are there are not seen. Whatever the
    /// [`Outcome`](super::Outcome), no such parts cross, and none touches a collider, while the vertices go straight from
    /// `safe` to `result` and the colliders go as far as [`Report::progress`]. A pair that starts further apart than its
    /// thickness ends so, and one that starts within it ends no closer, but for rounding. Neighbours along one sheet or
    /// cable, with under two thicknesses of material between them, are only kept from crossing.
    /// Parts whose vertices are all pinned are tested neither against each other nor against colliders.
    ///
    /// The work is one search for near pairs, and at most `4 * settings.rounds + 1` passes over the mesh. Each is at
    /// most a refit, a sweep, a test against each collider on up to 256 legs of its path, and `34 * settings.sweeps + 40`
    /// visits to each contact for each time that their room fills.
    ///
    /// # Errors
    /// A [`ResolveError`], and then `result` is not to be used.
    pub fn resolve(
        &mut self,
        safe: &[Vec3],
        wanted: &[Vec3],
        scene: &Scene<'_>,
        settings: &Settings,
        result: &mut [Vec3],
    ) -> Result<Report, ResolveError> {
        let (count, last) = (self.topology.vertex_count(), core::mem::take(&mut self.count));
        scene.check(count)?;
        if result.len() != count {
            return Err(MeshError::Mismatch.into());
        }
        if settings.stiffness.is_some_and(|stiffness| !(0.0..f32::INFINITY).contains(&stiffness)) {
            return Err(ResolveError::BadStiffness);
        }
        let thickest = scene.bodies.iter().fold(0.0, |most, body| max(most, body.thickness));
        let motion = Motion::new(self.topology, safe, wanted, thickest)?;
        let warm = Warm::of(self.store.get(..last).unwrap_or_default(), self.memos);

        let (memory, elements) = (&mut &mut *self.scratch, self.topology.element_count());
        let full = MeshError::Full(Full { needed: words(count, elements, 1) });
        let rules = Rules::new(motion, *scene, self.neighbours, take(memory, count).ok_or(full)?);
        let (marks, proposed) = (take(memory, count).ok_or(full)?, take(memory, count).ok_or(full)?);
        let shortlist = Shortlist::new(take(memory, count).ok_or(full)?, take(memory, elements).ok_or(full)?, *scene);
        let (movers, groups) = (take(memory, count).ok_or(full)?, Groups(take(memory, count).ok_or(full)?));
        let tables = (movers, groups, take(memory, count).ok_or(full)?, take(memory, count).ok_or(full)?);
        let trial = Trial::new(rules, &mut self.tree, marks, [proposed, result]);
        let mut solver = Solver::new(trial, Zones::new(tables, self.store, *settings), shortlist);
        solver.rest(&warm)?;
        let is_finished = solver.run();
        self.count = solver.zones.contacts().len();
        Ok(solver.conclude(is_finished))
    }

    /// The contacts that pressed in the last step. Their impulses account for its result unless the budget was spent,
    /// something driven was held back, contacts were forgotten, or it took rigid zones. The work is one pass over them.
    pub fn contacts(&self) -> impl Iterator<Item = Touch> {
        self.store.iter().take(self.count).filter(|contact| contact.is_pushing()).map(|contact| Touch {
            vertices: contact.linear.vertices,
            weights: contact.linear.weights,
            collider: contact.linear.source.collider(),
            normal: contact.linear.normal,
            normal_impulse: contact.push * contact.mass,
            squeeze_impulse: contact.preload * contact.mass,
            friction_impulse: contact.grip * contact.mass,
            friction: contact.friction,
        })
    }
}

impl core::fmt::Debug for Resolver<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Resolver").field("room", &self.store.len()).finish_non_exhaustive()
    }
}
