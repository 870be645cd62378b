//! Which pairs are checked, and at what margin.

use bytemuck::{Pod, Zeroable};

use super::layout::checks_links;
use super::slots::{Kind, Slot};
use super::{ChangeError, World};
use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{Geometry, Rule};
use crate::math::max;
use crate::model::records::GROUP;
use crate::model::{Model, PartId, lineage};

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
    /// How two leaves are checked, in the world as it is; `None` if they are not.
    #[inline(never)]
    pub fn rule(&self, geometry: &Geometry, leaves: [u16; 2], budget: &mut Budget) -> Option<Rule> {
        budget.spend(cost::RULE + cost::OVERRIDE * self.override_count);
        let side = |leaf: u16| {
            let slot = self.slots.get(usize::from(geometry.pieces.get(usize::from(leaf))?.slot))?;
            let left = slot.count.checked_sub(leaf.checked_sub(slot.first_piece)?)?;
            let (hulls, most) = if slot.is_enclosed == 0 { (0, 1) } else { (1, GROUP as u16) };
            Some((slot, leaf + hulls, left.min(most).checked_sub(hulls).filter(|&count| count > 0)?))
        };
        let ((a, first, rows), (b, second, columns)) = (side(leaves[0])?, side(leaves[1])?);
        let margin = self.margin_between(geometry, a, b)?;
        Some(Rule { margin, first_pieces: [first, second], counts: [rows, columns] })
    }

    /// No pair whose second piece is on this carrier has a wider margin.
    pub fn widest_margin(&self, carrier: u8) -> f32 {
        if carrier == self.cloud { self.widest[1] } else { self.widest[0] }
    }

    #[inline(never)]
    pub(super) fn find_widest_margins(&mut self, model: &Model) {
        // An obstacle that is added later has the model's margin.
        let mut widest = [self.overrides.iter().fold(model.margin(), |most, entry| max(most, entry.margin)); 2];
        for slot in self.slots.iter() {
            widest[0] = max(widest[0], slot.margin);
            widest[1] = max(widest[1], if slot.kind == Kind::Obstacle { 0.0 } else { slot.margin });
        }
        self.widest = [model.rules.iter().fold(widest[0], |most, rule| max(most, rule.margin)), widest[1]];
    }

    /// The margin of two slots, or `None` while they are not checked.
    fn margin_between(&self, geometry: &Geometry, a: &Slot, b: &Slot) -> Option<f32> {
        let baked = geometry.model.rule(a.part(), b.part());
        let set = self.overrides.iter().take(self.override_count).find(|entry| entry.is_for(a.part(), b.part()));
        let is_checked = match set.map_or(0, |entry| entry.switch) {
            0 => Self::is_checked_by_default(geometry, a, b),
            switch => switch > 0,
        };
        let own = set.filter(|entry| entry.has_margin != 0).map(|entry| entry.margin);
        let widest = max(a.margin, b.margin);
        // A rule that only switches a pair on has its parts' margin, and rises with that.
        let as_baked = |slot: &Slot| geometry.model.parts.get(usize::from(slot.part().0)).map_or(0.0, |it| it.margin);
        let raised = |margin: f32| if margin == max(as_baked(a), as_baked(b)) { max(margin, widest) } else { margin };
        is_checked.then(|| own.or(baked.filter(|&margin| margin >= 0.0).map(raised)).unwrap_or(widest))
    }

    /// The first slot is the later one, so it is the grip if either is.
    pub(super) fn is_checked_by_default(geometry: &Geometry, a: &Slot, b: &Slot) -> bool {
        if a.kind == Kind::Link && b.kind == Kind::Link {
            return checks_links(&geometry.model, [a.part(), b.part()]);
        }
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
        self.override_count = self.override_count.max(index.map_or(0, |index| index + 1));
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
