//! What is in the world: each link, obstacle and held object, with its margin and its pieces.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::model::PartId;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Kind(u8);

#[allow(non_upper_case_globals, reason = "an enum in all but name, which must be plain data")]
impl Kind {
    pub const Link: Self = Self(0);
    pub const Obstacle: Self = Self(1);
    /// The keep-in box or the points, which have calls of their own.
    pub const Fixture: Self = Self(2);
    /// Where an obstacle's pieces go while it is held.
    pub const Grip: Self = Self(3);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slot {
    pub margin: f32,
    /// The part that is in it. For a grip, that is the held obstacle.
    pub part: u16,
    /// The slot that its part's pieces are in: itself, unless it is a held obstacle's.
    pub home: u16,
    pub first_piece: u16,
    /// The pieces that are in it now.
    pub count: u16,
    pub carrier: u8,
    pub kind: Kind,
    /// Whether a part is in it, or held from it.
    pub is_taken: u8,
    pub is_enclosed: u8,
}

impl Slot {
    pub fn part(&self) -> PartId {
        PartId(self.part)
    }

    pub fn pieces(&self) -> Range<usize> {
        usize::from(self.first_piece)..usize::from(self.first_piece) + usize::from(self.count)
    }
}
