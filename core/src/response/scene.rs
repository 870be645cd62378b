//! What the mesh is made of, and what else it meets.

use super::{Collider, ResolveError};
use crate::mesh::{MAX_COORDINATE, MeshError};

/// What a cloth, a cable or a collider is like to touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Body {
    /// A sheet's thickness or a cable's diameter, in metres. Two bodies keep half the sum of theirs between them, so a
    /// collider that is as large as its shape has 0.
    pub thickness: f32,
    /// Coulomb's coefficient. A contact has the geometric mean of its two bodies'.
    pub friction: f32,
    /// The groups that it belongs to, a bit each.
    pub group: u32,
    /// The groups that it meets. Two bodies pass through each other, untested, unless each has a group in the other's
    /// mask. That holds for a body and itself too.
    pub mask: u32,
}

impl Body {
    /// A body of the first group, which meets every group.
    pub const fn new(thickness: f32, friction: f32) -> Self {
        Self { thickness, friction, group: 1, mask: u32::MAX }
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.group & other.mask != 0 && other.group & self.mask != 0
    }

    pub(super) fn check(&self) -> Result<(), ResolveError> {
        if !(0.0..=MAX_COORDINATE).contains(&self.thickness) {
            return Err(MeshError::BadLength.into());
        }
        if (0.0..f32::INFINITY).contains(&self.friction) { Ok(()) } else { Err(ResolveError::BadFriction) }
    }
}

/// The masses, bodies and colliders of one step. Start from [`Scene::new`], and set the fields that differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// One for each vertex, in any one unit. Zero pins the vertex to its wanted motion.
    pub inverse_masses: &'a [f32],
    /// At least one.
    pub bodies: &'a [Body],
    /// Each vertex's place in `bodies`. If this is empty, all belong to the first.
    ///
    /// An edge or a face that joins several bodies has the greatest thickness and friction among them, and meets only
    /// what they all meet.
    pub body_of: &'a [u32],
    /// The rigid things that push the mesh, and that it cannot push.
    pub colliders: &'a [Collider<'a>],
}

impl<'a> Scene<'a> {
    /// A mesh that is all of the first body, with no colliders.
    pub const fn new(inverse_masses: &'a [f32], bodies: &'a [Body]) -> Self {
        Self { inverse_masses, bodies, body_of: &[], colliders: &[] }
    }

    pub(super) fn check_lengths(&self, vertices: usize) -> Result<(), MeshError> {
        let fits = self.inverse_masses.len() == vertices && (self.body_of.is_empty() || self.body_of.len() == vertices);
        if fits { Ok(()) } else { Err(MeshError::Mismatch) }
    }

    pub(super) fn check(&self, vertices: usize) -> Result<(), ResolveError> {
        self.check_lengths(vertices)?;
        let is_mass = |inverse: &f32| *inverse == 0.0 || (*inverse > 0.0 && inverse.is_normal());
        if let Some(vertex) = self.inverse_masses.iter().position(|inverse| !is_mass(inverse)) {
            return Err(ResolveError::BadMass(vertex as u32));
        }
        let unknown = self.body_of.iter().position(|&body| body as usize >= self.bodies.len());
        if let Some(vertex) = unknown.or(self.bodies.is_empty().then_some(0)) {
            return Err(ResolveError::BadBody(vertex as u32));
        }
        self.bodies.iter().try_for_each(Body::check)
    }

    #[inline(always)]
    pub(super) fn is_free(&self, vertex: u32) -> bool {
        self.inverse_masses.get(vertex as usize).is_some_and(|&inverse| inverse > 0.0)
    }

    /// After [`check`](Self::check), every vertex has a body.
    #[inline(always)]
    pub(super) fn body(&self, vertex: u32) -> &Body {
        const THICKEST: Body = Body::new(MAX_COORDINATE, 0.0);
        let place = self.body_of.get(vertex as usize).map_or(0, |&body| body as usize);
        self.bodies.get(place).unwrap_or(&THICKEST)
    }

    /// Whether the bodies of two primitives' vertices all meet.
    #[inline]
    pub(super) fn sides_meet(&self, first: &[u32], second: &[u32]) -> bool {
        second.iter().all(|&vertex| self.all_meet(first, self.body(vertex)))
    }

    pub(super) fn all_meet(&self, vertices: &[u32], other: &Body) -> bool {
        vertices.iter().all(|&vertex| self.body(vertex).meets(other))
    }
}
