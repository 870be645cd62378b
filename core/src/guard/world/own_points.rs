//! Which depth points lie on the robot itself.

use bytemuck::Zeroable;

use super::slots::{Kind, Slot};
use crate::budget::Budget;
use crate::cost;
use crate::distance::{self, Hint};
use crate::guard::proof::{Frames, Piece, Tables};
use crate::math::{Pose, Vec3, min};
use crate::model::records::GROUP;
use crate::shape::{Convex, Placed};

/// A test of whether a point is within so many metres of the cover of a link or a held object, at the frames' pose.
/// Where a table is wrong, it is not.
pub fn is_on_robot<'t, 'a>(
    Tables { world, geometry, .. }: &'t Tables<'a>,
    frames: &'t mut Frames<'a>,
    within: f32,
) -> impl FnMut(Vec3, &mut Budget) -> bool + use<'t, 'a> {
    let links = world.slots.iter().take_while(|slot| slot.kind == Kind::Link);
    let own = links.chain(world.slots.iter().rev().take_while(|slot| slot.kind == Kind::Grip));
    // A camera's next point is seldom far from its last, so a ball without any of the robot serves many.
    let (mut centre, mut radius) = (Vec3::ZERO, 0.0);
    move |point, budget| {
        budget.spend(cost::OWN_POINT);
        if (point - centre).length() < radius {
            return false;
        }
        (centre, radius) = (point, f32::INFINITY);
        let mut is_on = |slot: &Slot| {
            let (pieces, hulls) = (geometry.pieces.get(slot.pieces())?, usize::from(slot.is_enclosed));
            let point = frames.frame(&geometry.model, pieces.first()?.body.into(), budget)?.undo(point);
            budget.spend(cost::OWN_PART);
            let mut is_in_box = |piece: &Piece, budget: &mut Budget| {
                budget.spend(cost::OWN_BOX);
                let beyond =
                    (piece.local.undo(point).abs() - piece.half).max(Vec3::ZERO).length() - piece.radius - within;
                radius = min(radius, beyond);
                beyond <= 0.0
            };
            for leaf in pieces.chunks(if hulls == 0 { 1 } else { GROUP }) {
                if hulls == 0 || is_in_box(leaf.first()?, budget) {
                    for piece in leaf.get(hulls..)? {
                        let shape = is_in_box(piece, budget).then(|| piece.shape(&geometry.model)).flatten();
                        if shape.is_some_and(|it| it.hull.is_none() || gap(piece, it, point, within, budget) <= within)
                        {
                            return Some(());
                        }
                    }
                }
            }
            None
        };
        own.clone().any(|slot| is_on(slot).is_some())
    }
}

/// The gap to a hull, which is tight up to `near`; none where the point is in its core.
fn gap(piece: &Piece, shape: Convex, point: Vec3, near: f32, budget: &mut Budget) -> f32 {
    let dot = Placed { shape: Convex::sphere(0.0), pose: &Pose::at(point), error: 0.0 };
    let (hull, work) = (Placed { shape, pose: &piece.local, error: piece.error }, &mut Budget::ample());
    // A search that is cut short would drop a point that is farther away.
    let found = distance::measure_above(&dot, &hull, &mut Hint::zeroed(), [near, near], work);
    budget.spend(work.spent_of(u32::MAX) as usize);
    found.map_or(0.0, |found| found.plane.gap)
}
