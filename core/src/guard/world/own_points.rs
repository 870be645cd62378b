//! Which depth points lie on the robot itself.

use bytemuck::Zeroable;

use super::slots::{Kind, Slot};
use crate::budget::Budget;
use crate::cost;
use crate::distance::{self, Hint};
use crate::guard::proof::{Frames, Piece, Tables};
use crate::math::{Pose, Vec3};
use crate::model::records::GROUP;
use crate::shape::{Convex, Placed};
use crate::volume::{Aabb, Volume};

/// A test of whether a point is within so many metres of the cover of a link or a held object, at the frames' pose.
/// Where a table is wrong, it is not.
pub fn is_on_robot<'t, 'a>(
    Tables { world, geometry, .. }: &'t Tables<'a>,
    frames: &'t mut Frames<'a>,
    within: f32,
    budget: &mut Budget,
) -> impl FnMut(Vec3, &mut Budget) -> bool + use<'t, 'a> {
    let links = world.slots.iter().take_while(|slot| slot.kind == Kind::Link);
    let own = links.chain(world.slots.iter().rev().take_while(|slot| slot.kind == Kind::Grip));
    let pieces = |slot: &Slot| geometry.pieces.get(slot.pieces()).unwrap_or_default();
    let mut whole = Aabb::EMPTY;
    for leaf in own.clone().flat_map(pieces).filter(|piece| piece.is_leaf != 0) {
        budget.spend(cost::PLACE);
        let centre = frames.frame(&geometry.model, leaf.body.into(), budget).map(|it| it.apply(leaf.local.translation));
        whole = centre.map_or(whole, |it| whole.merged(&Aabb::at(it).grown(leaf.reach + leaf.radius + within)));
    }
    move |point, budget| {
        let mut is_on = |slot: &Slot| {
            let frame = frames.frame(&geometry.model, pieces(slot).first()?.body.into(), budget)?;
            let (point, hulls) = (frame.undo(point), usize::from(slot.is_enclosed));
            budget.spend(cost::OWN_PART);
            for leaf in pieces(slot).chunks(if hulls == 0 { 1 } else { GROUP }) {
                if hulls == 0 || is_in_box(leaf.first()?, point, within, budget) {
                    for piece in leaf.get(hulls..)? {
                        if is_in_box(piece, point, within, budget) {
                            let shape = piece.shape(&geometry.model)?;
                            if shape.hull.is_none() || gap(piece, shape, point, within, budget) <= within {
                                return Some(());
                            }
                        }
                    }
                }
            }
            None
        };
        point.min(whole.max).max(whole.min) == point && own.clone().any(|slot| is_on(slot).is_some())
    }
}

/// Whether a point in a piece's body frame is near the box that holds the piece.
fn is_in_box(piece: &Piece, point: Vec3, within: f32, budget: &mut Budget) -> bool {
    budget.spend(cost::OWN_BOX);
    (piece.local.undo(point).abs() - piece.half).max(Vec3::ZERO).length() <= piece.radius + within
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
