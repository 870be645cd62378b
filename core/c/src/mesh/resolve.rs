//! A step of the collision response.

use standoff::math::Vec3;
use standoff::response::{Collider, Method, Scene, Settings};

use super::collider::{Origin, standoff_collider};
use super::report::standoff_mesh_report;
use super::{check_reserved, open, standoff_mesh};
use crate::pointer::{self, Out};
use crate::status::*;

/// Each stage in turn, cheapest first.
pub const STANDOFF_RESOLVE_AUTO: u32 = 0;
/// The interior-point method.
pub const STANDOFF_RESOLVE_BARRIER: u32 = 1;
/// Impact zones.
pub const STANDOFF_RESOLVE_ZONES: u32 = 2;
/// Rigid zones.
pub const STANDOFF_RESOLVE_RIGID: u32 = 3;

/// The masses, colliders and settings of one step. Only `inverse_masses` must be set: 0 is the default of the others.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct standoff_mesh_step {
    /// One for each vertex, in any one unit. 0 pins the vertex to its wanted motion.
    pub inverse_masses: *const f32,
    pub colliders: *const standoff_collider,
    pub collider_count: usize,
    /// A STANDOFF_RESOLVE_ constant.
    pub method: u32,
    /// The most rounds of each stage. 0 stands for 64.
    pub rounds: u32,
    /// The most sweeps over the contacts in a round. 0 stands for 64.
    pub sweeps: u32,
    /// How hard a pinch presses: newtons a metre times the square of the step's seconds. 0 stands for 1,000 times the
    /// mass of a vertex.
    pub stiffness: f32,
    pub reserved: [u32; 4],
}

impl standoff_mesh_step {
    fn settings(&self) -> Outcome<Settings> {
        check_reserved(&self.reserved)?;
        let mut settings = Settings::DEFAULT;
        settings.method = match self.method {
            STANDOFF_RESOLVE_AUTO => Method::Auto,
            STANDOFF_RESOLVE_BARRIER => Method::Barrier,
            STANDOFF_RESOLVE_ZONES => Method::Zones,
            STANDOFF_RESOLVE_RIGID => Method::Rigid,
            _ => return Err(STANDOFF_BAD_VALUE),
        };
        let or = |given: u32, default: u32| if given == 0 { default } else { given };
        (settings.rounds, settings.sweeps) = (or(self.rounds, settings.rounds), or(self.sweeps, settings.sweeps));
        settings.stiffness = (self.stiffness != 0.0).then_some(self.stiffness);
        Ok(settings)
    }
}

/// Writes to `result` a state near `wanted` whose straight path from `safe` is proven free of collisions. `result` may be
/// either of them. The solve starts from the impulses of the last step, and `safe` is checked for crossings unless it is
/// that step's result.
///
/// STANDOFF_STOPPED_SHORT says that the result holds only for the report's `progress` of the colliders' motion. Stop them
/// there, or take the step again with less motion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn standoff_mesh_resolve(
    mesh: *mut standoff_mesh,
    safe: *const f32,
    wanted: *const f32,
    vertices: usize,
    step: *const standoff_mesh_step,
    result: *mut f32,
    report: *mut standoff_mesh_report,
) -> standoff_status {
    // SAFETY: the header's contract. The first `count` colliders are written before they are read, and `result` is
    // written only after the last use of `safe` and `wanted`.
    status(|| unsafe {
        let (mesh, step, report) = (open(mesh)?, pointer::read(step)?, Out::new(report)?);
        let (safe, wanted) = (mesh.positions(safe, vertices)?, mesh.positions(wanted, vertices)?);
        let (inverse_masses, settings) = (pointer::slice(step.inverse_masses, vertices)?, step.settings()?);
        let given = pointer::list(step.colliders, step.collider_count)?;
        pointer::check(result)?;

        let mut scene = Scene::new(inverse_masses, mesh.bodies);
        scene.body_of = mesh.body_of;
        let is_proven = mesh.has_proven(safe, inverse_masses);
        mesh.has_result = false;
        if !is_proven {
            mesh.check_start(safe, &scene)?;
        }
        let (mut room, mut count) = (mesh.colliders.iter_mut().zip(mesh.origins.iter_mut()), 0);
        for (collider, place) in given.iter().zip(0..=u32::MAX) {
            collider.expand(&mut |collider, part| {
                let (slot, origin) = room.next().ok_or(STANDOFF_MEMORY_TOO_SMALL)?;
                slot.write(collider);
                (*origin, count) = (Origin { place, part }, count + 1);
                Ok(())
            })?;
        }
        scene.colliders = core::slice::from_raw_parts(mesh.colliders.as_ptr().cast::<Collider>(), count);
        let resolved = mesh.resolver.resolve(safe, wanted, &scene, &settings, mesh.result).map_err(of_resolve)?;

        mesh.has_result = true;
        result.cast::<Vec3>().copy_from_nonoverlapping(mesh.result.as_ptr(), vertices);
        report.set(mesh.report(&resolved));
        if resolved.progress < 1.0 { Err(STANDOFF_STOPPED_SHORT) } else { Ok(()) }
    })
}
