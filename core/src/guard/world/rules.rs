//! Which pairs are checked, and at what margin.

use bytemuck::{Pod, Zeroable};

use super::slots::{Kind, Slot};
use super::{ChangeError, World};
use crate::guard::proof::{Geometry, Group, Side, lineage};
use crate::math::max;
use crate::model::PartId;

/// The pairs that can have a setting of their own from run time.
pub const MOST_OVERRIDES: usize = 32;

/// What was set for one pair at run time. The entry is free while it sets nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Override {
    parts: [u16; 2],
    pub margin: f32,
    pub has_margin: u16,
    /// Whether the pair is checked where it would not be, or the reverse.
    pub switch: i16,
}

impl Override {
    fn is_free(&self) -> bool {
        self.has_margin == 0 && self.switch == 0
    }

    fn is_for(&self, a: PartId, b: PartId) -> bool {
        !self.is_free() && (self.parts == [a.0, b.0] || self.parts == [b.0, a.0])
    }
}

impl World<'_> {
    /// A group's pieces and margin, in the world as it is.
    #[inline(never)]
    pub fn rule(&self, geometry: &Geometry, group: &Group) -> Option<([Side; 2], f32)> {
        let (a, b) = (self.slots.get(usize::from(group.slots[0]))?, self.slots.get(usize::from(group.slots[1]))?);
        let side = |slot: &Slot, first: u16| {
            Side::new(slot.pieces().end.saturating_sub(usize::from(first)), slot.is_enclosed != 0)
        };
        let sides = [side(a, group.first_pieces[0]), side(b, group.first_pieces[1])];
        let margin =
            if sides.iter().any(|side| side.count() == 0) { None } else { self.margin_between(geometry, a, b) };
        Some(margin.map_or(Zeroable::zeroed(), |margin| (sides, margin)))
    }

    /// The margin of two slots that have a group, or `None` while they are not checked.
    fn margin_between(&self, geometry: &Geometry, a: &Slot, b: &Slot) -> Option<f32> {
        let baked = geometry.model.rule(a.part(), b.part());
        let set = self.overrides.iter().find(|entry| entry.is_for(a.part(), b.part()));
        let is_checked = match set.map_or(0, |entry| entry.switch) {
            0 => Self::is_checked_by_default(geometry, a, b),
            switch => switch > 0,
        };
        let own = set.filter(|entry| entry.has_margin != 0).map(|entry| entry.margin);
        is_checked.then(|| own.or(baked.filter(|&margin| margin >= 0.0)).unwrap_or(max(a.margin, b.margin)))
    }

    /// The first slot is the later one, so it is the grip if either is.
    pub(super) fn is_checked_by_default(geometry: &Geometry, a: &Slot, b: &Slot) -> bool {
        geometry.model.rule(a.part(), b.part()).is_none_or(|margin| margin >= 0.0) && !Self::grips(geometry, a, b)
    }

    /// Whether `held` is held by the body of `other`, or by one that `other`'s hangs from, as fingers do from a hand.
    fn grips(geometry: &Geometry, held: &Slot, other: &Slot) -> bool {
        let body = |slot: &Slot| geometry.tree.carriers.get(usize::from(slot.carrier)).map(|on| usize::from(on.body));
        let (Some(holder), Some(other_body)) = (body(held), body(other)) else { return false };
        let is_in_hand = match other.kind {
            Kind::Link => lineage(geometry.model.bodies, other_body).any(|(body, _)| body == holder),
            _ => other_body == holder,
        };
        held.kind == Kind::Grip && is_in_hand
    }

    /// The entry for a pair, or a free one made over to it.
    pub(super) fn override_for(&mut self, a: PartId, b: PartId) -> Result<&mut Override, ChangeError> {
        let own = self.overrides.iter().position(|entry| entry.is_for(a, b));
        let index = own.or_else(|| self.overrides.iter().position(Override::is_free));
        let entry = index.and_then(|index| self.overrides.get_mut(index)).ok_or(ChangeError::Full)?;
        entry.parts = [a.0, b.0];
        Ok(entry)
    }

    pub(super) fn forget_overrides(&mut self, part: PartId) {
        for entry in self.overrides.iter_mut().filter(|entry| entry.parts.contains(&part.0)) {
            *entry = Override::zeroed();
        }
    }
}
