//! What the caller is told.

use core::fmt;

use crate::math::Vec3;
use crate::mesh::MeshError;
use crate::sweep::Pair;

/// How a call ended. In every case the result is proven, and a valid next start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Outcome {
    /// A stage finished, its solve converged, and every pinned vertex and collider is where it was wanted.
    Resolved,
    /// The rounds ran out. Some vertices, or all, are held back more than they need be, pinned ones perhaps too.
    BudgetSpent,
    /// No way was found to move the pinned vertices as wanted without a crossing, so some of them are held back. This
    /// pair was in the way of one.
    Forced(Pair),
    /// The same for a collider, by its number: the mesh has no room for its motion, or a pinned vertex is driven into it.
    /// The result holds only if all colliders stop at [`Report::progress`].
    Blocked(u32),
    /// All that is driven is where it was wanted, but the impulses did not settle, so the motion is not what physics
    /// would give. See [`Report::residual`], and allow more sweeps or take shorter steps.
    Unconverged,
}

/// The stage that gave the result, from the cheapest to the last resort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Stage {
    /// None ran. If the step is [resolved](Outcome::Resolved), the result is the wanted state, bit for bit.
    None,
    /// Resting contacts: repulsion and friction between pairs that were already near.
    Repulsion,
    /// Impact zones.
    Zones,
    /// The log barrier.
    Barrier,
    /// Rigid zones.
    Rigid,
}

/// What [`resolve`](super::resolve) did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "pinned vertices may have been held back"]
#[non_exhaustive]
pub struct Report {
    /// How it ended.
    pub outcome: Outcome,
    /// The stage that was needed.
    pub stage: Stage,
    /// The gap that was kept within the thickest body, in metres: its thickness, or 8 times the motion's
    /// [`slack`](crate::mesh::Motion::slack) if that is more.
    pub thickness: f32,
    /// How many times the mesh was swept.
    pub passes: u32,
    /// Whether contacts had to be forgotten for want of room. More memory would give a result nearer the wanted one.
    pub crowded: bool,
    /// How many contacts press. [`Resolver::contacts`](super::Resolver::contacts) lists them.
    pub contacts: u32,
    /// The furthest that one more sweep would move a contact, in metres.
    pub residual: f32,
    /// The share of the colliders' motion for which the result is proven. It is 1 unless the outcome is
    /// [`Blocked`](Outcome::Blocked), [`Forced`](Outcome::Forced) or [`BudgetSpent`](Outcome::BudgetSpent). Below 1, the
    /// next step must start with each collider [where it is then](super::Collider::pose_at).
    pub progress: f32,
}

/// A contact that presses. Impulses are in mass times metres: divide by the square of the step's seconds for a force.
///
/// Each vertex gets `weight × (normal × normal_impulse + friction_impulse)`, and a collider the opposite of their sum.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Touch {
    /// Those of a [`Pair`], or of the point of the mesh that touches a collider, with repeats of weight zero.
    pub vertices: [u32; 4],
    /// The barycentric weights of the two points that touch, with the second's negated. A collider's point has none.
    pub weights: [f32; 4],
    /// The collider's number, if it is one.
    pub collider: Option<u32>,
    /// The unit direction from the second point to the first.
    pub normal: Vec3,
    /// How hard it pushes the two points apart.
    pub normal_impulse: f32,
    /// How hard a pinch presses it besides, or 0. The other side of the pinch balances this, so it moves nothing.
    pub squeeze_impulse: f32,
    /// At right angles to the normal, and at most the coefficient of friction times the sum of the other two.
    pub friction_impulse: Vec3,
    /// Its coefficient of friction.
    pub friction: f32,
}

/// Why [`resolve`](super::resolve) refused its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ResolveError {
    /// The memory is too small, or a slice's length is not the number of vertices.
    Mesh(MeshError),
    /// This vertex's inverse mass is neither zero nor a positive normal number.
    BadMass(u32),
    /// The friction is negative, infinite or NaN.
    BadFriction,
    /// The stiffness is negative, infinite or NaN.
    BadStiffness,
    /// This vertex belongs to a body that the scene does not have.
    BadBody(u32),
    /// A collider's shape, poses or part are not valid.
    BadCollider,
    /// An edge or a face at this vertex starts inside this collider, so no step from there is safe.
    StartsInside {
        /// The first corner of the element.
        vertex: u32,
        /// The collider's number.
        collider: u32,
    },
}

impl From<MeshError> for ResolveError {
    fn from(error: MeshError) -> Self {
        Self::Mesh(error)
    }
}

impl fmt::Display for ResolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mesh(error) => error.fmt(f),
            Self::BadMass(vertex) => write!(f, "the inverse mass of vertex {vertex} is not zero or a positive number"),
            Self::BadFriction => f.write_str("the friction is not zero or a positive number"),
            Self::BadStiffness => f.write_str("the stiffness is not zero or a positive number"),
            Self::BadBody(vertex) => write!(f, "vertex {vertex} belongs to a body that the scene does not have"),
            Self::BadCollider => f.write_str(
                "a collider has a size or a pose that is NaN, out of range or not rigid, turns by half a circle, or is \
                 no part of its model",
            ),
            Self::StartsInside { vertex, collider } => write!(
                f,
                "the mesh starts inside collider {collider} at vertex {vertex}; move it out, or mask the two from each other"
            ),
        }
    }
}

impl core::error::Error for ResolveError {}
