//! The guard in vertex space: given a safe state and a wanted one, [`resolve`] finds a state near the wanted one whose
//! straight path from the safe one is proven free of crossings. `docs/mesh-safety.md` has the argument.
//! A [`Resolver`] does the same step after step, for a mesh of several [bodies](Body) among rigid [colliders](Collider).
//!
//! ```
//! use standoff::{math::Vec3, mesh::{Motion, Topology}, response::{self, Outcome, Settings}};
//! // A vertex is thrown slantwise through a pinned triangle.
//! let with = |vertex| [Vec3::ZERO, Vec3::X, Vec3::Y, vertex];
//! let (safe, wanted) = (with(Vec3::new(0.1, 0.1, 0.5)), with(Vec3::new(0.4, 0.1, -0.5)));
//! let inverse_masses = [0.0, 0.0, 0.0, 1.0];
//!
//! let (mut mesh_memory, mut memory) = ([0; Topology::words(4, 1, 0)], [0; response::words(4, 2, 8)]);
//! let motion = Motion::new(Topology::new(4, &[[0, 1, 2]], &[], &mut mesh_memory)?, &safe, &wanted, 0.001)?;
//! let mut next = [Vec3::ZERO; 4];
//! let report = response::resolve(&motion, &inverse_masses, &Settings::DEFAULT, &mut memory, &mut next)?;
//! assert_eq!(report.outcome, Outcome::Resolved);
//! assert!((next[3] - Vec3::new(0.4, 0.1, 0.00125)).length() < 1e-5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collider;
mod contact;
mod footprint;
mod gap;
mod groups;
mod impact;
mod interior;
mod neighbours;
mod pinch;
mod report;
mod resolver;
mod resting;
mod rigid;
mod rules;
mod scene;
mod settings;
mod shortlist;
mod solver;
pub(crate) mod start;
mod trial;
mod verdict;
mod warm;
mod zones;

pub use collider::Collider;
pub use report::{Outcome, Report, ResolveError, Stage, Touch};
pub use resolver::{Resolver, words};
pub use scene::{Body, Scene};
pub use settings::{Method, Settings};

use crate::math::Vec3;
use crate::mesh::Motion;

/// Writes to `result` the state to take in place of the end of `motion`.
///
/// This is one step of a new [`Resolver`], for one body with the motion's thickness and the settings' friction.
/// [`Resolver::resolve`] says what is proven, and bounds the work but for one tree build.
///
/// `inverse_masses` has one for each vertex, in any one unit. Zero pins the vertex to its wanted motion: that is how
/// parts of the mesh stand or move as obstacles. Such parts may overlap, and are not tested against each other. `memory` holds at least [`words`], and what is over makes room for more
/// contacts. Nothing in it is kept between calls.
///
/// # Errors
/// A [`ResolveError`], and then `result` is not to be used.
pub fn resolve(
    motion: &Motion<'_>,
    inverse_masses: &[f32],
    settings: &Settings,
    memory: &mut [u32],
    result: &mut [Vec3],
) -> Result<Report, ResolveError> {
    let body = [Body::new(motion.thickness, settings.friction)];
    let mut resolver = Resolver::around(motion.topology, motion, memory)?;
    resolver.resolve(motion.from, motion.to, &Scene::new(inverse_masses, &body), settings, result)
}
