//! What a step of the collision response did, and its contacts.

use standoff::response::{self, Report, Stage};

use super::collider::Origin;
use super::{standoff_mesh, view};
use crate::names::{STANDOFF_NONE, standoff_part};
use crate::pointer::{self, Out};
use crate::status::*;

/// The rounds ran out, and some vertices are held back more than they need be.
pub const STANDOFF_OUTCOME_BUDGET_SPENT: u32 = 0;
/// The solve converged, and every pinned vertex and collider is where it was wanted.
pub const STANDOFF_OUTCOME_RESOLVED: u32 = 1;
/// They are where they were wanted, but the impulses did not settle.
pub const STANDOFF_OUTCOME_UNCONVERGED: u32 = 2;
/// No way was found to move the pinned vertices as wanted, so they are held back.
pub const STANDOFF_OUTCOME_FORCED: u32 = 3;
/// The same, for a collider.
pub const STANDOFF_OUTCOME_BLOCKED: u32 = 4;

/// No stage had to run.
pub const STANDOFF_STAGE_NONE: u32 = 0;
/// Resting contacts.
pub const STANDOFF_STAGE_REPULSION: u32 = 1;
/// Impact zones.
pub const STANDOFF_STAGE_ZONES: u32 = 2;
/// The log barrier.
pub const STANDOFF_STAGE_BARRIER: u32 = 3;
/// Rigid zones.
pub const STANDOFF_STAGE_RIGID: u32 = 4;

/// What a step did. Its result is proven whatever the outcome.
#[repr(C)]
pub struct standoff_mesh_report {
    /// A STANDOFF_OUTCOME_ constant.
    pub outcome: u32,
    /// The share of the colliders' motion for which the result holds. It is 1 with STANDOFF_OK.
    pub progress: f32,
    /// The furthest that one more sweep would move a contact.
    pub residual: f32,
    /// The gap that was kept within the thickest body.
    pub thickness: f32,
    /// How many contacts press.
    pub contacts: u32,
    /// The STANDOFF_STAGE_ constant of the stage that was needed.
    pub stage: u32,
    /// How many times the mesh was swept.
    pub passes: u32,
    /// The vertices that were in the way of a pin, or STANDOFF_NONE.
    pub forced: [u32; 4],
    /// The place of the collider that was blocked, and its part, or STANDOFF_NONE.
    pub collider: u32,
    pub part: standoff_part,
    /// Whether contacts were forgotten for want of `contact_room`. That costs accuracy, never safety.
    pub crowded: bool,
    pub reserved: [u32; 6],
}

/// A contact that presses. Each vertex gets its weight times `normal * normal_impulse + friction_impulse`. Divide an
/// impulse by the square of the step's seconds for a force.
#[repr(C)]
pub struct standoff_contact {
    pub vertices: [u32; 4],
    pub weights: [f32; 4],
    /// The place of the collider that it touches, and its part, or STANDOFF_NONE.
    pub collider: u32,
    pub part: standoff_part,
    pub normal: [f32; 3],
    pub normal_impulse: f32,
    /// How hard a pinch presses it besides. The other side balances this.
    pub squeeze_impulse: f32,
    pub friction_impulse: [f32; 3],
    /// Its coefficient of friction.
    pub friction: f32,
    pub reserved: [u32; 5],
}

impl standoff_mesh {
    fn origin(&self, collider: Option<u32>) -> Origin {
        let origin = collider.and_then(|at| self.origins.get(at as usize).copied());
        origin.unwrap_or(Origin { place: STANDOFF_NONE, part: STANDOFF_NONE })
    }

    pub(super) fn report(&self, report: &Report) -> standoff_mesh_report {
        let (outcome, forced, blocked) = match report.outcome {
            response::Outcome::Resolved => (STANDOFF_OUTCOME_RESOLVED, None, None),
            response::Outcome::Unconverged => (STANDOFF_OUTCOME_UNCONVERGED, None, None),
            response::Outcome::Forced(pair) => (STANDOFF_OUTCOME_FORCED, Some(pair.vertices), None),
            response::Outcome::Blocked(collider) => (STANDOFF_OUTCOME_BLOCKED, None, Some(collider)),
            _ => (STANDOFF_OUTCOME_BUDGET_SPENT, None, None),
        };
        let stage = match report.stage {
            Stage::None => STANDOFF_STAGE_NONE,
            Stage::Repulsion => STANDOFF_STAGE_REPULSION,
            Stage::Zones => STANDOFF_STAGE_ZONES,
            Stage::Barrier => STANDOFF_STAGE_BARRIER,
            _ => STANDOFF_STAGE_RIGID,
        };
        let Report { progress, residual, thickness, contacts, passes, crowded, .. } = *report;
        let (Origin { place: collider, part }, forced) = (self.origin(blocked), forced.unwrap_or([STANDOFF_NONE; 4]));
        standoff_mesh_report {
            outcome,
            progress,
            residual,
            thickness,
            contacts,
            stage,
            passes,
            forced,
            collider,
            part,
            crowded,
            reserved: [0; 6],
        }
    }
}

/// Lists the contacts of the last step, and gives their `count`. `capacity` must be at least its report's `contacts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_mesh_contacts(
    mesh: *const standoff_mesh,
    contacts: *mut standoff_contact,
    capacity: usize,
    count: *mut usize,
) -> standoff_status {
    // SAFETY: the header's contract.
    status(|| unsafe {
        let (mesh, count) = (view(mesh)?, Out::new(count)?);
        let found = if mesh.has_result { mesh.resolver.contacts().count() } else { 0 };
        if capacity > 0 {
            pointer::check(contacts)?;
        }
        if found > capacity {
            return Err(STANDOFF_MEMORY_TOO_SMALL);
        }
        for (index, touch) in (0..found).zip(mesh.resolver.contacts()) {
            let Origin { place: collider, part } = mesh.origin(touch.collider);
            contacts.add(index).write(standoff_contact {
                vertices: touch.vertices,
                weights: touch.weights,
                collider,
                part,
                normal: touch.normal.into(),
                normal_impulse: touch.normal_impulse,
                squeeze_impulse: touch.squeeze_impulse,
                friction_impulse: touch.friction_impulse.into(),
                friction: touch.friction,
                reserved: [0; 5],
            });
        }
        count.set(found);
        Ok(())
    })
}
