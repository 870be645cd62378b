//! How many of everything a model needs, and in what order it lies in memory.

use bytemuck::Zeroable;

use super::slots::Kind;
use crate::guard::proof::{BLOCK, Cache, Group, Side, lineage};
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
#[inline(never)]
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

impl Tally {
    /// Counts the groups between two slots, and writes those that the cache has room for.
    #[inline(never)]
    fn lay(&mut self, [(a, place_a), (b, place_b)]: [(usize, &Place); 2], cache: &mut Cache) {
        for row in 0..place_a.room.div_ceil(GROUP) {
            for column in 0..place_b.room.div_ceil(GROUP) {
                let side = |place: &Place, group: usize| Side::new(place.room - group * GROUP, place.is_enclosed);
                let first = |place: &Place, group: usize| (place.first_piece + group * GROUP) as u16;
                let full = Group {
                    place: (2 * self.gaps) as u32,
                    slots: [a as u16, b as u16],
                    first_pieces: [first(place_a, row), first(place_b, column)],
                    sides: [side(place_a, row), side(place_b, column)],
                    body_pair: self.body_pairs as u16,
                    ..Group::zeroed()
                };
                if let Some(group) = cache.groups.get_mut(self.groups) {
                    *group = Group { sides: Zeroable::zeroed(), ..full };
                }
                self.groups += 1;
                // A group that is enclosed only when it has fewer pieces has a gap to spare then.
                self.gaps += full.gaps().len() + usize::from(full.enclosing_gap().is_some());
            }
        }
    }
}

/// Counts every group that may ever be checked, body pair by body pair, and writes them into the cache's zeroed tables
/// as far as those go. Only links that the bake leaves unchecked get no group. The work is at most the square of the
/// carriers times that of the slots.
#[inline(never)]
pub fn lay_groups(model: &Model, cache: &mut Cache) -> Tally {
    let on = |carrier: usize| places(model).filter(move |(_, place)| place.carrier == carrier && place.room > 0);
    let mut tally = Tally::default();
    for later in 1..model.bodies.len() + 1 + model.header.held as usize {
        for earlier in 0..later {
            let first_group = tally.groups;
            for (a, place_a) in on(later) {
                for (b, place_b) in on(earlier) {
                    let (are_links, before) = (place_a.kind == Kind::Link && place_b.kind == Kind::Link, tally.groups);
                    if !are_links || checks_links(model, [a, b], [later, earlier]) {
                        tally.lay([(a, &place_a), (b, &place_b)], cache);
                    }
                    tally.link_groups += if are_links { tally.groups - before } else { 0 };
                }
            }
            let count = tally.groups - first_group;
            if let Some(pair) = cache.body_pairs.get_mut(tally.body_pairs).filter(|_| count > 0) {
                (pair.first_group, pair.group_count) = (first_group as u32, count as u32);
                (pair.first_block, pair.carriers) = (tally.blocks as u32, [later as u8, earlier as u8]);
            }
            tally.blocks += count.div_ceil(BLOCK);
            tally.body_pairs += usize::from(count > 0);
        }
    }
    tally
}

/// The entries of each carrier's chain: a blank and its joints.
pub fn chain_lengths<'a>(model: &'a Model) -> impl Iterator<Item = usize> + 'a {
    (0..model.bodies.len() + 1 + model.header.held as usize).map(|carrier| 1 + most_joints(model, carrier))
}

/// A held object can be on any body.
#[inline(never)]
fn most_joints(model: &Model, carrier: usize) -> usize {
    let count = model.bodies.len() + 1;
    let bodies = if carrier < count { carrier..carrier + 1 } else { 0..count };
    bodies.fold(0, |most, body| most.max(lineage(model.bodies, body).count()))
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
    #[inline(never)]
    pub fn of(model: &Model) -> Self {
        let no_tables = &mut Cache { body_pairs: &mut [], blocks: &mut [], groups: &mut [], gaps: &mut [] };
        let (joints, frames, tally) = (model.joints.len(), model.bodies.len() + 1, lay_groups(model, no_tables));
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
            courses: if model.is_plain() { 0 } else { joints },
            is_fitted: model.has_servo_model(),
            frames,
            carriers: frames + model.header.held as usize,
            chain_joints: chain_lengths(model).sum(),
            slots,
            pieces,
            close_pairs: match model.resources.contacts {
                0 => crowd.saturating_add(SPARE_CLOSE_PAIRS).clamp(CLOSE_PAIRS[0], CLOSE_PAIRS[1]),
                contacts => contacts as usize,
            }
            .min(tally.gaps),
            tally,
        }
    }
}
