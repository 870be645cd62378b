//! How many of everything a model needs, and in what order it lies in memory.

use super::slots::Kind;
use crate::guard::proof::{BodyPair, nodes_over};
use crate::model::records::{GROUP, WRAPPED};
use crate::model::{Model, PartId, lineage};

pub const WALLS: usize = 6;

/// Where a slot's pieces go. Slots run: the baked parts, the keep-in box, the points, the spare obstacles, the grips.
/// All but the grips have their part's number. The points have room for two clouds.
#[derive(Clone, Copy)]
pub struct Place {
    pub kind: Kind,
    pub carrier: usize,
    pub first_piece: usize,
    pub room: usize,
    pub is_enclosed: bool,
}

impl Place {
    /// The pieces from one leaf to the next.
    pub fn stride(&self) -> usize {
        if self.is_enclosed { GROUP } else { 1 }
    }

    fn leaves(&self) -> usize {
        if self.is_enclosed { self.room.div_ceil(GROUP) } else { self.room }
    }
}

/// Carriers run: the base, the bodies, the points, the grips.
pub fn cloud_carrier(model: &Model) -> usize {
    model.bodies.len() + 1
}

fn carriers(model: &Model) -> usize {
    cloud_carrier(model) + 1 + model.header.held as usize
}

/// `None` past the last slot.
#[inline(never)]
pub fn place(model: &Model, slot: usize) -> Option<Place> {
    if let Some(part) = model.parts.get(slot) {
        let kind = if part.is_obstacle == 0 { Kind::Link } else { Kind::Obstacle };
        let (first_piece, room) = (part.pieces.start as usize, part.pieces.count as usize);
        return Some(Place { kind, carrier: part.body as usize, first_piece, room, is_enclosed: part.is_wrapped != 0 });
    }
    let (header, cloud) = (model.header, cloud_carrier(model));
    let (mut index, mut first_piece) = (slot - model.parts.len(), model.pieces.len());
    for (kind, slots, room, carrier) in [
        (Kind::Fixture, 1, WALLS, 0),
        (Kind::Fixture, 1, 2 * header.point_boxes as usize, cloud),
        (Kind::Obstacle, header.spare_obstacles as usize, 1, 0),
        (Kind::Grip, header.held as usize, header.held_pieces as usize, cloud + 1),
    ] {
        if index < slots {
            let carrier = if kind == Kind::Grip { carrier + index } else { carrier };
            return Some(Place { kind, carrier, first_piece: first_piece + index * room, room, is_enclosed: false });
        }
        (index, first_piece) = (index - slots, first_piece + slots * room);
    }
    None
}

pub fn places<'a>(model: &'a Model) -> impl Iterator<Item = (usize, Place)> + 'a {
    (0..usize::MAX).map_while(|slot| Some((slot, place(model, slot)?)))
}

/// Whether the bake checks two links.
#[inline(never)]
pub fn checks_links(model: &Model, [a, b]: [PartId; 2]) -> bool {
    let body = |link: PartId| model.parts.get(usize::from(link.0)).map_or(0, |part| part.body as usize);
    let (later, earlier) = (body(a).max(body(b)), body(a).min(body(b)));
    let are_apart = || lineage(model.bodies, later).next().is_some_and(|(_, body)| body.parent as usize != earlier);
    later != earlier && model.rule(a, b).map_or_else(are_apart, |margin| margin >= 0.0)
}

/// Writes the carriers of every body pair that may ever be checked, as far as there is room. Gives how many there are,
/// and the pairs of leaves that are checked between links. The work is at most the parts times the links.
#[inline(never)]
pub fn lay_body_pairs(model: &Model, pairs: &mut [BodyPair]) -> [usize; 2] {
    let (cloud, mut count, mut link_groups) = (cloud_carrier(model), 0, 0);
    let links = model.parts.iter().rposition(|part| part.is_obstacle == 0).map_or(0, |last| last + 1);
    let on = |carrier: usize| places(model).take(links).filter(move |(_, it)| it.carrier == carrier && it.room > 0);
    let has_pieces = |carrier: usize| match carrier.cmp(&cloud) {
        core::cmp::Ordering::Less => carrier == 0 || on(carrier).next().is_some(),
        core::cmp::Ordering::Equal => model.header.point_boxes != 0,
        core::cmp::Ordering::Greater => model.header.held_pieces != 0,
    };
    for first in (1..carriers(model)).filter(|&first| first != cloud && has_pieces(first)) {
        for second in (0..first.max(cloud + 1)).filter(|&it| (it < first || it == cloud) && has_pieces(it)) {
            let before = link_groups;
            for (a, own) in on(first) {
                for (b, other) in on(second) {
                    let is_checked = checks_links(model, [a, b].map(|link| PartId(link as u16)));
                    link_groups += usize::from(is_checked) * own.leaves() * other.leaves();
                }
            }
            if link_groups > before || second == 0 || first.max(second) >= cloud {
                pairs.get_mut(count).into_iter().for_each(|pair| pair.carriers = [first as u8, second as u8]);
                count += 1;
            }
        }
    }
    [count, link_groups]
}

/// The entries of each carrier's chain: a blank and its joints.
pub fn chain_lengths<'a>(model: &'a Model) -> impl Iterator<Item = usize> + 'a {
    (0..carriers(model)).map(|carrier| 1 + most_joints(model, carrier))
}

/// A held object can be on any body. The points' number is that of no body.
#[inline(never)]
fn most_joints(model: &Model, carrier: usize) -> usize {
    let cloud = cloud_carrier(model);
    let bodies = if carrier <= cloud { carrier..carrier + 1 } else { 0..cloud };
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
    pub leaves: usize,
    pub nodes: usize,
    pub point_boxes: usize,
    pub body_pairs: usize,
    pub groups: usize,
    pub gaps: usize,
    pub close_pairs: usize,
    /// The leaves that cannot move. One cloud counts.
    pub standing_leaves: usize,
    /// The pairs of leaves that are checked between links.
    pub link_groups: usize,
}

/// A guard has room for a close pair for each piece of the robot or near it, whichever has more, and a few besides,
/// within these bounds.
const CLOSE_PAIRS: [usize; 2] = [20, 256];
const SPARE_CLOSE_PAIRS: usize = 3;
/// The groups for each leaf that moves, beyond one for each close pair.
const GROUPS_A_LEAF: usize = 4;
/// The gaps of split groups: for each piece that moves, for each close pair, and the least.
const GAPS_A_PIECE: usize = 12;
const GAPS_A_CLOSE_PAIR: usize = WRAPPED;
const LEAST_GAPS: usize = 640;
/// Groups and gaps are numbered in 16 bits.
const MOST_GROUPS: usize = 16_384;
const MOST_GAPS: usize = 48_000;

impl Layout {
    #[inline(never)]
    pub fn of(model: &Model) -> Self {
        let (joints, point_boxes) = (model.joints.len(), model.header.point_boxes as usize);
        let (mut slots, mut pieces, mut leaves, mut on_base) = (0, 0, 0, 0);
        let (mut of_links, mut of_obstacles, mut moving_leaves, mut moving_pieces) = (0, 0, 0, 0);
        for (slot, place) in places(model) {
            let own = place.room - usize::from(place.is_enclosed) * place.leaves();
            (slots, pieces, leaves) = (slots + 1, pieces + place.room, leaves + place.leaves());
            if slot < model.parts.len() {
                *(if place.kind == Kind::Link { &mut of_links } else { &mut of_obstacles }) += own;
            }
            if place.carrier == 0 {
                on_base += place.leaves();
            } else if place.kind != Kind::Fixture {
                (moving_leaves, moving_pieces) = (moving_leaves + place.leaves(), moving_pieces + own);
            }
        }
        let near_pieces = usize::saturating_sub(of_obstacles, model.resources.far_pieces as usize);
        let crowd = of_links.max(near_pieces + point_boxes) + SPARE_CLOSE_PAIRS;
        let close_pairs = match model.resources.contacts {
            0 => crowd.clamp(CLOSE_PAIRS[0], CLOSE_PAIRS[1]),
            contacts => contacts as usize,
        };
        let groups = (close_pairs + GROUPS_A_LEAF * moving_leaves).min(MOST_GROUPS);
        let split = (GAPS_A_PIECE * moving_pieces).max(GAPS_A_CLOSE_PAIR * close_pairs).clamp(LEAST_GAPS, MOST_GAPS);
        // A piece that shares its leaf is in no more gaps than there are pieces that it can meet.
        let shared = |pieces: usize, leaves: usize| 2 * pieces.saturating_sub(leaves);
        let all =
            shared(pieces, leaves).saturating_mul(moving_pieces).max(shared(moving_pieces, moving_leaves) * pieces);
        let [body_pairs, link_groups] = lay_body_pairs(model, &mut []);
        Self {
            joints,
            lagging_joints: if model.lag() > 0.0 { joints } else { 0 },
            courses: if model.stops_dead() { 0 } else { joints },
            is_fitted: model.has_servo_model(),
            frames: model.bodies.len() + 1,
            carriers: carriers(model),
            chain_joints: chain_lengths(model).sum(),
            slots,
            pieces,
            leaves,
            nodes: nodes_over(on_base) + 2 * nodes_over(point_boxes),
            point_boxes,
            body_pairs,
            groups,
            gaps: groups + split.min(all),
            close_pairs,
            standing_leaves: on_base + point_boxes,
            link_groups,
        }
    }
}
