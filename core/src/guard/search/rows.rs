//! Rows: the gaps of the close pairs that bend the step, to first order.
//!
//! Each such *contact* has a row for the last output. A face that lies flat on an obstacle offers another corner on every
//! tick, so its rows of the last few ticks are kept too, for as long as they agree with its gap.

use bytemuck::{Pod, Zeroable};

use crate::memory::{take, words_of};

const MOST_ROWS: usize = 9;

/// What a row has done to a step, if anything.
pub const SLOWS: u8 = 1;
pub const BENDS: u8 = 2;

/// Lengths are metres.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Row {
    /// Its close pair's entry in the gap cache, and its group.
    pub cached: u32,
    pub group: u32,
    /// The gap at the last output.
    pub gap: f32,
    /// The slack of the standing box. Then, once every joint has braked, that of later boxes, and what a step may close.
    pub room: f32,
    pub headroom: f32,
    pub end: f32,
    /// The slack that its box should keep, and what steps have closed its gap by beyond the first order.
    pub reserve: f32,
    pub sink: f32,
    /// What a step must add to the gap, and what it would with a lift.
    pub demand: f32,
    pub lifted: f32,
    /// For a tube: the required gaps of the two views, what its proof loses beyond the first order, the height that its
    /// speed needs, its lift, and the most that its joints' own motion pays for.
    pub floors: [f32; 2],
    pub curve: f32,
    pub level: f32,
    pub lift: f32,
    pub most_lift: f32,
    /// The ticks since it was its contact's newest.
    pub age: u8,
    /// Whether it bound in a projection; and what it has done to the step, on this tick and on the last.
    pub is_active: u8,
    pub binds: u8,
    pub was_binding: u8,
}

impl Row {
    /// Whether it has had a say in this step or the last.
    pub fn is_lifted(&self) -> bool {
        self.binds | self.was_binding != 0
    }
}

/// What a row's gap gains for each unit of a joint's step; and what its certificate loses beyond that, for each unit of
/// a step of this sign.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slope {
    pub gain: f32,
    pub looseness: f32,
}

pub struct Rows<'a> {
    list: &'a mut [Row],
    slopes: &'a mut [Slope],
    joints: usize,
    len: usize,
}

crate::memory::copy_by_fields! { Rows { list, slopes; joints, len } }

impl<'a> Rows<'a> {
    pub fn words(joints: usize) -> usize {
        words_of::<Row>(MOST_ROWS) + words_of::<Slope>(MOST_ROWS * joints)
    }

    pub fn new(joints: usize, memory: &mut &'a mut [u32]) -> Option<Self> {
        Some(Self { list: take(memory, MOST_ROWS)?, slopes: take(memory, MOST_ROWS * joints)?, joints, len: 0 })
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Takes up so many rows that are in its memory already.
    pub fn resume(&mut self, len: usize) {
        self.len = len;
    }

    pub fn is_full(&self) -> bool {
        self.len == MOST_ROWS
    }

    #[inline(always)]
    pub fn all(&self) -> &[Row] {
        self.list.get(..self.len).unwrap_or_default()
    }

    #[inline(always)]
    pub fn each(&mut self) -> impl Iterator<Item = (&mut Row, &mut [Slope])> {
        let (joints, mut rest) = (self.joints, &mut *self.slopes);
        self.list.get_mut(..self.len).unwrap_or_default().iter_mut().map_while(move |row| {
            let slopes;
            (slopes, rest) = core::mem::take(&mut rest).split_at_mut_checked(joints)?;
            Some((row, slopes))
        })
    }

    #[inline(always)]
    pub fn get(&mut self, index: usize) -> Option<(&mut Row, &mut [Slope])> {
        Some((self.list.get_mut(index)?, self.slopes.get_mut(index * self.joints..)?.get_mut(..self.joints)?))
    }

    /// The newest row of a close pair.
    #[inline(never)]
    pub fn find(&self, cached: u32) -> Option<usize> {
        self.all().iter().position(|row| row.cached == cached && row.age == 0)
    }

    /// Appends a row, with the slopes of another or with none.
    pub fn push(&mut self, row: Row, like: Option<usize>) -> Option<usize> {
        let index = self.len;
        self.copy(like.unwrap_or(index), index)?;
        let (own, slopes) = self.get(index)?;
        *own = row;
        slopes.iter_mut().filter(|_| like.is_none()).for_each(|slope| *slope = Slope::zeroed());
        self.len += 1;
        Some(index)
    }

    /// Removes the rows that `is_done`. Later ones take their places.
    #[inline(always)]
    pub fn remove(&mut self, is_done: impl Fn(usize, &Row) -> bool) -> Option<()> {
        for index in (0..self.len).rev() {
            if is_done(index, self.list.get(index)?) {
                self.len -= 1;
                self.copy(self.len, index)?;
            }
        }
        Some(())
    }

    #[inline(never)]
    fn copy(&mut self, from: usize, to: usize) -> Option<()> {
        // Copied in one statement, it would link `memmove`, which is 1.5 KB.
        let row = *self.list.get(from)?;
        for joint in 0..self.joints {
            *self.slopes.get_mut(to * self.joints + joint)? = *self.slopes.get(from * self.joints + joint)?;
        }
        *self.list.get_mut(to)? = row;
        Some(())
    }
}
