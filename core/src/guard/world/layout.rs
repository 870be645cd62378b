//! How many of everything a model needs, and in what order it lies in memory.

use super::slots::Kind;
use crate::guard::proof::{BLOCK, Group, Side, lineage};
use crate::model::records::GROUP;
use crate::model::{Model, PartId};

pub const WALLS: usize = 6;

/// Where a slot's pieces go. Slots run: the baked parts, the keep-in box, the points, the spare obstacles, the grips.
/// All but the grips have their part's number.
#[derive(Clone, Copy)]
pub struct Place {
    pub kind: Kind,
    pub carrier: usize,
    pub first_piece: usize,
    pub room: usize,
    pub is_enclosed: bool,
}

/// `None` past the last slot.
pub fn place(model: &Model, slot: usize) -> Option<Place> {
    if let Some(part) = model.parts.get(slot) {
        let kind = if part.is_obstacle == 0 { Kind::Link } else { Kind::Obstacle };
        let (first_piece, room) = (part.pieces.start as usize, part.pieces.count as usize);
        return Some(Place { kind, carrier: part.body as usize, first_piece, room, is_enclosed: part.is_wrapped != 0 });
    }
    let header = model.header;
    let (mut index, mut first_piece) = (slot - model.parts.len(), model.pieces.len());
    for (kind, slots, room) in [
        (Kind::Fixture, 1, WALLS),
        (Kind::Fixture, 1, header.point_boxes as usize),
        (Kind::Obstacle, header.spare_obstacles as usize, 1),
        (Kind::Grip, header.held as usize, header.held_pieces as usize),
    ] {
        if index < slots {
            let carrier = if kind == Kind::Grip { model.bodies.len() + 1 + index } else { 0 };
            return Some(Place { kind, carrier, first_piece: first_piece + index * room, room, is_enclosed: false });
        }
        (index, first_piece) = (index - slots, first_piece + slots * room);
    }
    None
}

fn places<'a>(model: &'a Model) -> impl Iterator<Item = (usize, Place)> + 'a {
    (0..usize::MAX).map_while(|slot| Some((slot, place(model, slot)?)))
}

/// Whether the bake checks two links on different bodies, the first on the later body.
fn checks_links(model: &Model, slots: [usize; 2], bodies: [usize; 2]) -> bool {
    match model.rule(PartId(slots[0] as u16), PartId(slots[1] as u16)) {
        Some(margin) => margin >= 0.0,
        None => lineage(model.bodies, bodies[0]).next().is_some_and(|(_, body)| body.parent as usize != bodies[1]),
    }
}

/// The counts so far, while the groups are laid out.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub body_pairs: usize,
    pub blocks: usize,
    pub groups: usize,
    pub gaps: usize,
    /// The groups between two links.
    pub link_groups: usize,
}

/// Visits every group that may ever be checked, body pair by body pair, with the counts before it. Only links that the bake
/// leaves unchecked get no group. The work is at most the carriers times the square of the slots.
pub fn each_group(model: &Model, mut visit: impl FnMut(&Group, [u8; 2], &Tally)) -> Tally {
    let carriers = model.bodies.len() + 1 + model.header.held as usize;
    let on = |carrier: usize| places(model).filter(move |(_, place)| place.carrier == carrier && place.room > 0);
    let sides = |place: Place| {
        (0..place.room.div_ceil(GROUP)).map(move |group| {
            (
                place.first_piece + group * GROUP,
                usize::from(Side::new(place.room - group * GROUP, place.is_enclosed).count()),
            )
        })
    };
    let mut tally = Tally::default();
    for (later, earlier) in (1..carriers).flat_map(|later| (0..later).map(move |earlier| (later, earlier))) {
        let first_group = tally.groups;
        for (a, place_a) in on(later) {
            for (b, place_b) in on(earlier) {
                let are_links = place_a.kind == Kind::Link && place_b.kind == Kind::Link;
                if are_links && !checks_links(model, [a, b], [later, earlier]) {
                    continue;
                }
                for ((first_a, rows), (first_b, columns)) in
                    sides(place_a).flat_map(|a| sides(place_b).map(move |b| (a, b)))
                {
                    let group = Group {
                        tag: (2 * tally.gaps) as u32,
                        slots: [a as u16, b as u16],
                        first_pieces: [first_a as u16, first_b as u16],
                        body_pair: tally.body_pairs as u16,
                        ..bytemuck::Zeroable::zeroed()
                    };
                    visit(&group, [later as u8, earlier as u8], &tally);
                    tally.link_groups += usize::from(are_links);
                    (tally.groups, tally.gaps) =
                        (tally.groups + 1, tally.gaps + rows * columns + usize::from(rows * columns > 1));
                }
            }
        }
        tally.blocks += (tally.groups - first_group).div_ceil(BLOCK);
        tally.body_pairs += usize::from(tally.groups > first_group);
    }
    tally
}

/// The entries of each carrier's chain: a blank and its joints. A held object can be on any body.
pub fn chain_lengths<'a>(model: &'a Model) -> impl Iterator<Item = usize> + 'a {
    let bodies = || (0..=model.bodies.len()).map(|body| 1 + lineage(model.bodies, body).count());
    bodies().chain(core::iter::repeat_n(bodies().max().unwrap_or(1), model.header.held as usize))
}

/// The length of each table.
pub struct Layout {
    pub joints: usize,
    pub lagging_joints: usize,
    pub courses: usize,
    pub is_fitted: bool,
    pub frames: usize,
    pub carriers: usize,
    pub chain_joints: usize,
    pub slots: usize,
    pub pieces: usize,
    pub close_pairs: usize,
    pub tally: Tally,
}

/// A guard has room for a close pair for each piece of the robot or of its world, whichever has more, and a few besides,
/// within these bounds.
const CLOSE_PAIRS: [usize; 2] = [20, 256];
const SPARE_CLOSE_PAIRS: usize = 3;

impl Layout {
    pub fn of(model: &Model) -> Self {
        let (joints, frames, tally) = (model.joints.len(), model.bodies.len() + 1, each_group(model, |_, _, _| {}));
        let (slots, pieces) =
            places(model).fold((0, 0), |(slots, pieces), (_, place)| (slots + 1, pieces + place.room));
        let pieces_of = |is_obstacle: u16| {
            let parts = model.parts.iter().filter(|part| { part.is_obstacle } == is_obstacle);
            parts
                .map(|part| {
                    (part.pieces.count - u32::from(part.is_wrapped) * part.pieces.count.div_ceil(GROUP as u32)) as usize
                })
                .sum::<usize>()
        };
        let crowd = pieces_of(0).max(pieces_of(1) + model.header.point_boxes as usize);
        Self {
            joints,
            lagging_joints: if model.lag() > 0.0 { joints } else { 0 },
            courses: if model.has_servo_model() || model.joints.iter().any(|it| it.acceleration < f32::INFINITY) {
                joints
            } else {
                0
            },
            is_fitted: model.has_servo_model(),
            frames,
            carriers: frames + model.header.held as usize,
            chain_joints: chain_lengths(model).sum(),
            slots,
            pieces,
            close_pairs: crowd.saturating_add(SPARE_CLOSE_PAIRS).clamp(CLOSE_PAIRS[0], CLOSE_PAIRS[1]).min(tally.gaps),
            tally,
        }
    }
}
