//! The queries' memory. Its tables follow from the model alone, and the first query fills them.

use super::balls::BALLS;
use super::frame::Frame;
use crate::budget::Budget;
use crate::guard::proof::{Geometry, Tables};
use crate::guard::world::{Layout, checks_links};
use crate::math::Vec3;
use crate::memory::words_of;
use crate::model::Model;

/// The pieces that have [`Starts`], at most.
const MOST_STARTS: usize = 192;
/// A component of a unit direction counts as zero under this: the sine of a sixteenth of a turn.
const SMALL: f32 = 0.38;

/// A hull's farthest corner along each direction whose components are -1, 0 or 1. A climb from there is short.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Starts([u8; 28]);

impl Starts {
    pub const NONE: Self = Self([0; 28]);

    #[inline(always)]
    pub fn toward(&self, Vec3 { x, y, z }: Vec3) -> u8 {
        let third = |component: f32| usize::from(component > -SMALL) + usize::from(component > SMALL);
        self.0.get(third(x) + 3 * third(y) + 9 * third(z)).copied().unwrap_or(0)
    }
}

pub struct Scratch<'q> {
    /// By body, at the pose that was placed last.
    pub frames: &'q mut [Frame],
    /// The leaves of the links that move.
    pub link_leaves: &'q [u16],
    /// For each [`BALLS`] of those and each body, a bit for each that the bake checks against a link of that body.
    pub checked: &'q [u32],
    /// For the first pieces, which are all of links.
    pub starts: &'q [Starts],
}

pub fn words(model: &Model, layout: &Layout) -> usize {
    let moving_leaves = layout.leaves - layout.standing_leaves - layout.point_boxes;
    1 + layout.frames * (words_of::<Frame>(1) + moving_leaves.div_ceil(BALLS))
        + words_of::<Starts>(started_pieces(model))
}

#[inline(never)]
fn started_pieces(model: &Model) -> usize {
    let links = model.parts.iter().take_while(|part| part.is_obstacle == 0);
    links.fold(0, |sum, part| sum + part.pieces.count as usize).min(MOST_STARTS)
}

impl<'q> Scratch<'q> {
    /// From memory that was zeroed at the start, and that nothing else writes.
    #[inline(always)]
    pub fn open(tables: &'q Tables, memory: &'q mut [u32]) -> Option<Self> {
        let Geometry { model, bvh, .. } = &tables.geometry;
        let bodies = model.bodies.len() + 1;
        let ends = [bvh.carriers.first()?.range().end, bvh.carriers.get(bodies - 1)?.range().end];
        let link_leaves = bvh.order.get(ends[0]..ends[1])?;
        // The first word is zero until the tables are filled, and then one more than the starts.
        let (mark, memory) = memory.split_first_mut()?;
        let started = (*mark as usize).checked_sub(1).unwrap_or_else(|| started_pieces(model));
        let (frames, rest) = memory.split_at_mut_checked(words_of::<Frame>(bodies))?;
        let (checked, rest) = rest.split_at_mut_checked(bodies * link_leaves.len().div_ceil(BALLS))?;
        let frames: &mut [Frame] = bytemuck::try_cast_slice_mut(frames).ok()?;
        let starts = bytemuck::try_cast_slice_mut(rest.get_mut(..words_of::<Starts>(started))?).ok()?;
        if *mark == 0 {
            fill_starts(&tables.geometry, starts)?;
            fill_checked(tables, link_leaves, starts.len(), checked)?;
            (*frames.first_mut()?, *mark) = (Frame::IDENTITY, started as u32 + 1);
        }
        Some(Self { frames, link_leaves, checked, starts })
    }
}

#[cold]
fn fill_starts(geometry: &Geometry, starts: &mut [Starts]) -> Option<()> {
    for (starts, piece) in starts.iter_mut().zip(geometry.pieces.iter()) {
        let shape = piece.shape(&geometry.model)?;
        for (corner, cell) in starts.0.iter_mut().zip(0..27u8) {
            let direction = Vec3::from([cell % 3, cell / 3 % 3, cell / 9].map(|third| f32::from(third) - 1.0));
            *corner = shape.farthest(direction.normalized().unwrap_or(Vec3::Z), 0, &mut Budget::ample());
        }
    }
    Some(())
}

/// Of the base's leaves, only those among the first `link_pieces` count. The work is at most the moving leaves times all.
#[cold]
fn fill_checked(tables: &Tables, link_leaves: &[u16], link_pieces: usize, checked: &mut [u32]) -> Option<()> {
    let (Geometry { model, bvh, pieces, .. }, mut words) = (&tables.geometry, checked.iter_mut());
    for own in link_leaves.chunks(BALLS) {
        for (body, leaves) in bvh.carriers.iter().enumerate().take(model.bodies.len() + 1) {
            let word = words.next()?;
            for &other in bvh.order.get(leaves.range())?.iter().filter(|&&it| body > 0 || usize::from(it) < link_pieces)
            {
                for (bit, &leaf) in own.iter().enumerate() {
                    let is_later = usize::from(pieces.get(usize::from(leaf))?.body) > body;
                    *word |=
                        u32::from(is_later && checks_links(model, tables.parts_of([leaf, other])?)) << (bit % BALLS);
                }
            }
        }
    }
    Some(())
}
