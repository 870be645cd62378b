//! What is in the world, and which pairs are checked at what margin. It reaches the proof through
//! [`Prover::change`](super::proof::Prover::change) alone.

mod blocks;
mod changes;
mod cloud;
mod keep_in;
mod layout;
mod order;
mod own_points;
mod rules;
mod slots;

pub use changes::ChangeError;
pub use cloud::Cloud;
pub use layout::{Layout, chain_lengths, checks_links, lay_body_pairs};

use super::proof::{Geometry, Leaves, NO_NODES, NO_PIECE, Tables, Touched, nodes_over};
use crate::math::{Pose, Vec3, max};
use crate::memory::{take, words_of};
use crate::model::records::GROUP;
use crate::model::{MOST_LENGTH, PartId};
use rules::{MOST_OVERRIDES, Override};
use slots::{Kind, Slot};

pub struct World<'a> {
    slots: &'a mut [Slot],
    overrides: &'a mut [Override],
    /// How many of those have ever been used.
    override_count: usize,
    /// The widest margin of any pair, and of any with the points, whose carrier follows.
    widest: [f32; 2],
    cloud: u8,
    /// The farthest that a link can be from the origin, in metres.
    reach: f32,
    /// The obstacles that have been added since the leaves were put in order.
    unsorted: usize,
}

crate::memory::copy_by_fields! { World { slots, overrides; override_count, widest, cloud, reach, unsorted } }

impl<'a> World<'a> {
    pub fn words(layout: &Layout) -> usize {
        words_of::<Slot>(layout.slots).saturating_add(words_of::<Override>(MOST_OVERRIDES))
    }

    pub fn new(layout: &Layout, memory: &mut &'a mut [u32]) -> Option<Self> {
        let (slots, overrides) = (take(memory, layout.slots)?, take(memory, MOST_OVERRIDES)?);
        let cloud = layout.frames as u8;
        Some(Self { slots, overrides, override_count: 0, widest: [0.0; 2], cloud, reach: 0.0, unsorted: 0 })
    }

    /// Fills the slots and the geometry from the model. The prover must then be restarted.
    #[inline(never)]
    pub fn load(&mut self, geometry: &mut Geometry) -> Option<()> {
        let model = geometry.model;
        (0..=model.bodies.len()).try_for_each(|body| geometry.tree.mount(&model, body, body))?;
        lay_leaves(geometry)?;
        for (index, place) in layout::places(&model) {
            let baked = model.parts.get(index);
            *self.slots.get_mut(index)? = Slot {
                margin: baked.map_or(model.margin(), |part| part.margin),
                part: index as u16,
                home: index as u16,
                first_piece: place.first_piece as u16,
                count: baked.map_or(0, |_| place.room as u16),
                carrier: place.carrier as u8,
                kind: place.kind,
                is_taken: u8::from(baked.is_some() || place.kind == Kind::Fixture),
                is_enclosed: u8::from(place.is_enclosed),
            };
            if let Some(part) = baked {
                let length = self.install(geometry, index, &{ part.pose }).filter(|&length| length <= MOST_LENGTH)?;
                self.reach = if place.carrier == 0 { self.reach } else { max(self.reach, length) };
            }
        }
        let (pose, size) = (model.header.keep_in_pose, model.header.keep_in_size);
        self.put_walls(geometry, (size != Vec3::ZERO).then_some((pose, size)))?;
        self.find_widest_margins(&model);
        self.sort(geometry)
    }

    /// Puts the pieces of a slot's part at a pose in its carrier's frame, and takes out any others that were in the
    /// slot. Gives the farthest that they can be from the origin.
    #[inline(never)]
    fn install(&self, geometry: &mut Geometry, index: usize, pose: &Pose) -> Option<f32> {
        let (slot, mut farthest) = (self.slots.get(index)?, 0.0);
        let first = usize::from(self.slots.get(usize::from(slot.part))?.first_piece);
        for (number, source) in slot.pieces().zip(first..usize::MAX) {
            let Geometry { model, pieces, .. } = &*geometry;
            let (shape, within) = match model.pieces.get(source) {
                Some(baked) => ((baked.half, baked.radius, source as u16), baked.pose),
                None => pieces.get(source).map(|added| ((added.half, added.radius, NO_PIECE), Pose::IDENTITY))?,
            };
            farthest = max(farthest, geometry.set_piece(number, shape, [pose, &within])?);
        }
        self.show(geometry, index).map(|()| farthest)
    }

    /// Makes leaves of the pieces that are in a slot, and of no others that it has room for.
    #[inline(never)]
    fn show(&self, geometry: &mut Geometry, index: usize) -> Option<()> {
        let (slot, place) = (self.slots.get(index)?, layout::place(&geometry.model, index)?);
        for offset in (0..place.room).step_by(place.stride()) {
            let piece = geometry.pieces.get_mut(place.first_piece + offset)?;
            piece.is_leaf = (offset < slot.count.into() && (slot.is_enclosed == 0 || offset % GROUP == 0)).into();
            let position = piece.position.into();
            geometry.refit(place.carrier, position)?;
        }
        Some(())
    }

    /// The pose of a slot's part in its carrier's frame, from its first piece.
    fn pose_of(&self, geometry: &Geometry, slot: &Slot) -> Option<Pose> {
        let baked = geometry.model.pieces.get(usize::from(self.slots.get(usize::from(slot.part))?.first_piece));
        let within = baked.map_or(Pose::IDENTITY, |piece| piece.pose);
        let first = geometry.pieces.get(slot.pieces())?.first();
        Some(first.map_or(Pose::IDENTITY, |piece| piece.local.compose(&within.relative(&Pose::IDENTITY))))
    }

    /// Any other number stands for itself.
    pub fn carrier_of(&self, slot: u16) -> u16 {
        self.slots.get(usize::from(slot)).map_or(slot, |slot| slot.carrier.into())
    }

    pub fn is_all_points(&self, Touched([slot, other]): Touched) -> bool {
        self.carrier_of(slot) == u16::from(self.cloud) && other == Touched::ANY
    }

    /// A range of the base's leaves that holds those of a slot, if it has any there.
    pub fn positions_of(&self, slot: u16, geometry: &Geometry) -> Option<[u16; 2]> {
        let slot = self.slots.get(usize::from(slot)).filter(|slot| slot.carrier == 0)?;
        let leaves = geometry.pieces.get(slot.pieces())?.iter().filter(|piece| piece.is_leaf != 0);
        leaves.map(|leaf| [leaf.position, leaf.position + 1]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

/// Lists every piece that can be a leaf, carrier by carrier. The two clouds start with none in use.
fn lay_leaves(Geometry { model, pieces, bvh, .. }: &mut Geometry) -> Option<()> {
    let (cloud, mut next) = (layout::cloud_carrier(model), 0);
    for carrier in 0..bvh.carriers.len() {
        let first = next;
        for (slot, place) in layout::places(model).filter(|(_, place)| place.carrier == carrier) {
            for (offset, number) in (place.first_piece..place.first_piece + place.room).enumerate() {
                let piece = pieces.get_mut(number)?;
                (piece.slot, piece.carrier, piece.position) = (slot as u16, carrier as u16, next - first);
                if !place.is_enclosed || offset % GROUP == 0 {
                    *bvh.order.get_mut(usize::from(next))? = number as u16;
                    next += 1;
                }
            }
        }
        let first_node = if carrier == 0 { 0 } else { NO_NODES };
        *bvh.carriers.get_mut(carrier)? = Leaves { first, count: next - first, first_node };
    }
    let (boxes, first) = (model.header.point_boxes as u16, bvh.carriers.get(cloud)?.first);
    let (first_node, nodes) = (bvh.carriers.first()?.nodes().end as u32, nodes_over(boxes.into()) as u32);
    *bvh.carriers.get_mut(cloud)? = Leaves { first, count: 0, first_node };
    *bvh.carriers.last_mut()? = Leaves { first: first + boxes, count: 0, first_node: first_node + nodes };
    Some(())
}

impl Tables<'_> {
    /// The parts of two pieces.
    pub fn parts_of(&self, pieces: [u16; 2]) -> Option<[PartId; 2]> {
        let slot = |piece: u16| self.world.slots.get(usize::from(self.geometry.pieces.get(usize::from(piece))?.slot));
        Some([slot(pieces[0])?.part(), slot(pieces[1])?.part()])
    }
}
