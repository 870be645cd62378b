//! What is in the world, and which pairs are checked at what margin. It reaches the proof through
//! [`Prover::change`] alone.

mod changes;
mod fixtures;
mod layout;
mod rules;
mod slots;

pub use changes::ChangeError;
pub use layout::{Layout, chain_lengths, lay_groups};

use super::proof::{self, Geometry, Group, Key, NO_PIECE, Prover, Side};
use crate::math::{Pose, max};
use crate::memory::{take, words_of};
use crate::model::{MOST_LENGTH, PartId};
use rules::{MOST_OVERRIDES, Override};
use slots::{Kind, Slot};

pub struct World<'a> {
    slots: &'a mut [Slot],
    overrides: &'a mut [Override],
    /// The farthest that a link can be from the origin, in metres.
    reach: f32,
}

/// The groups that a change touches, by their slots.
#[derive(Clone, Copy)]
pub enum Touched<'t> {
    All,
    Any(&'t [u16]),
    Between([u16; 2]),
}

pub struct Rules<'r, 'a> {
    pub world: &'r World<'a>,
    pub touched: Touched<'r>,
}

impl proof::Rules for Rules<'_, '_> {
    #[inline(always)]
    fn touches(&self, group: &Group) -> bool {
        match self.touched {
            Touched::All => true,
            Touched::Any(slots) => slots.iter().any(|&slot| slot == group.slots[0] || slot == group.slots[1]),
            Touched::Between([a, b]) => group.slots == [a, b] || group.slots == [b, a],
        }
    }

    fn of(&self, geometry: &Geometry, group: &Group) -> Option<([Side; 2], f32)> {
        self.world.rule(geometry, group)
    }
}

impl<'a> World<'a> {
    pub fn words(layout: &Layout) -> usize {
        words_of::<Slot>(layout.slots).saturating_add(words_of::<Override>(MOST_OVERRIDES))
    }

    pub fn new(layout: &Layout, memory: &mut &'a mut [u32]) -> Option<Self> {
        Some(Self { slots: take(memory, layout.slots)?, overrides: take(memory, MOST_OVERRIDES)?, reach: 0.0 })
    }

    /// Fills the slots from the model, and gives the prover their pieces. It must then be restarted.
    #[inline(never)]
    pub fn load(&mut self, prover: &mut Prover<'a>, key: &Key) -> Option<()> {
        let model = prover.tables().geometry.model;
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let (place, baked) = (layout::place(&model, index)?, model.parts.get(index));
            *slot = Slot {
                pose: baked.map_or(Pose::IDENTITY, |part| part.pose),
                margin: baked.map_or(model.margin(), |part| part.margin),
                part: index as u16,
                home: index as u16,
                first_piece: place.first_piece as u16,
                room: place.room as u16,
                count: baked.map_or(0, |_| place.room as u16),
                carrier: place.carrier as u8,
                kind: place.kind,
                is_taken: u16::from(baked.is_some() || place.kind == Kind::Fixture),
                is_enclosed: u16::from(place.is_enclosed),
            };
        }
        let mut reach = 0.0;
        let edit = |geometry: &mut Geometry| {
            (0..=model.bodies.len()).try_for_each(|body| geometry.tree.mount(&geometry.model, body, body))?;
            for (index, slot) in self.slots.iter().enumerate() {
                let length = self.install(geometry, index).filter(|&length| length <= MOST_LENGTH)?;
                reach = if slot.carrier == 0 { reach } else { max(reach, length) };
            }
            Some(())
        };
        prover.change(key, edit, &Rules { world: self, touched: Touched::Any(&[]) })?;
        self.reach = reach;
        Some(())
    }

    /// Puts the pieces of a slot's part where the slot now is. Gives the farthest that they can be from the origin.
    #[inline(never)]
    fn install(&self, geometry: &mut Geometry, index: usize) -> Option<f32> {
        let (slot, mut farthest) = (self.slots.get(index)?, 0.0);
        let first = usize::from(self.slots.get(usize::from(slot.part))?.first_piece);
        for (number, source) in slot.pieces().zip(first..usize::MAX) {
            let Geometry { model, pieces, .. } = &*geometry;
            let (shape, within) = match model.pieces.get(source) {
                Some(baked) => ((baked.half, baked.radius, source as u16), baked.pose),
                None => pieces.get(source).map(|added| ((added.half, added.radius, NO_PIECE), Pose::IDENTITY))?,
            };
            farthest = max(farthest, geometry.set_piece(number, shape, slot.carrier, [&slot.pose, &within])?);
        }
        Some(farthest)
    }

    pub fn parts_of(&self, group: &Group) -> Option<[PartId; 2]> {
        Some([self.slots.get(usize::from(group.slots[0]))?.part(), self.slots.get(usize::from(group.slots[1]))?.part()])
    }
}
