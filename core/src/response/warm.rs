//! The impulses of the last step's resting contacts, from which the next solve starts.

use bytemuck::{Pod, Zeroable};

use super::contact::{Contact, Linear};
use crate::math::Vec3;

/// The places that are tried for one key. A contact that finds none starts cold.
const PROBES: usize = 8;
/// Places for each contact that is kept, while the room lasts.
const SPARSITY: usize = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Memo {
    /// Zero while the place is empty.
    key: u32,
    impulse: Vec3,
}

/// A hash table. Two contacts with one key only cost sweeps.
pub(super) struct Warm<'a>(&'a [Memo]);

impl<'a> Warm<'a> {
    pub fn of(contacts: &[Contact], memos: &'a mut [Memo]) -> Self {
        let kept = contacts.iter().filter(|contact| contact.key != 0 && contact.is_pushing());
        let length = memos.len().min(kept.clone().count().saturating_mul(SPARSITY));
        let memos = memos.get_mut(..length).unwrap_or_default();
        memos.fill(Memo::zeroed());
        for contact in kept {
            let empty = places(contact.key, length).find(|&place| memos.get(place).is_some_and(|memo| memo.key == 0));
            if let Some(memo) = empty.and_then(|place| memos.get_mut(place)) {
                // The pushes on the two sides of a pinch cancel, so nothing would ever wear them down.
                let impulse = if contact.preload > 0.0 { contact.grip } else { contact.impulse() };
                *memo = Memo { key: contact.key, impulse: impulse * contact.mass };
            }
        }
        Self(memos)
    }

    /// Marks a contact as a resting one, and heads it for the impulse that it had. `detail` tells apart those with the
    /// same vertices and source.
    pub fn recall(&self, contact: &mut Contact, detail: u32) {
        let Linear { vertices, source, .. } = contact.linear;
        let mix = |hash: u32, word: u32| (hash.rotate_left(15) ^ word).wrapping_mul(0x9e37_79b9);
        contact.key = vertices.into_iter().chain([source.0, detail]).fold(0, mix) | 1;
        let memos = places(contact.key, self.0.len()).filter_map(|place| self.0.get(place));
        if let Some(memo) = memos.take_while(|memo| memo.key != 0).find(|memo| memo.key == contact.key) {
            contact.heading = Some(memo.impulse * (1.0 / contact.mass)).filter(|it| it.is_finite()).unwrap_or_default();
        }
    }
}

fn places(key: u32, length: usize) -> impl Iterator<Item = usize> {
    let first = ((u64::from(key) * length as u64) >> u32::BITS) as usize;
    (first..length).chain(0..first).take(PROBES)
}
