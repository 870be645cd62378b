//! Whether one pose keeps every margin.

use core::ops::ControlFlow;

use super::balls::Visitor;
use super::frame::place_bodies;
use super::pair::Pair;
use super::{Numbered, Query, Stretch, Verdict};
use crate::budget::Budget;
use crate::guard::proof::Piece;

impl Query<'_, '_> {
    pub(super) fn pose(&mut self, pose: &[f32]) -> Option<Verdict> {
        self.stretch = Stretch::of(&self.tables.geometry, pose, pose)?;
        place_bodies(self.tables.geometry.model.bodies, |joint| pose.get(joint).copied(), self.scratch.frames)?;
        let mut verdict = Verdict::Clear;
        self.each_near(&mut verdict).map(|_| verdict)
    }

    /// Whether two pieces are proven to keep a margin.
    #[inline(never)]
    fn are_apart(&self, pieces: [Numbered; 2], margin: f32) -> Option<bool> {
        let (pair, ..) = Pair::on(pieces, [self.frame_of(pieces[0].1)?, self.frame_of(pieces[1].1)?]);
        let needed = margin + self.stretch.error;
        let rough = pair.by_boxes(needed);
        Some(rough.gap >= needed || pair.search(&self.cores(&pair)?, rough, [needed; 2]).gap >= needed)
    }
}

impl Visitor for Verdict {
    #[inline(always)]
    fn travel(&self, _: &Query, _: &Piece, _: bool) -> Option<f32> {
        Some(0.0)
    }

    #[inline(always)]
    fn visit(&mut self, query: &Query, leaves: [Numbered; 2], widest: f32) -> Option<ControlFlow<()>> {
        if query.are_apart(leaves, widest)? {
            return Some(ControlFlow::Continue(()));
        }
        let (tables, leaves) = (query.tables, [leaves[0].0, leaves[1].0]);
        let Some(rule) = tables.world.rule(&tables.geometry, leaves, &mut Budget::ample()) else {
            return Some(ControlFlow::Continue(()));
        };
        for index in 0..rule.count() {
            let pieces @ [a, b] = rule.pieces(index)?;
            let is_measured = pieces == leaves && rule.margin == widest;
            if is_measured || !query.are_apart([query.piece(a)?, query.piece(b)?], rule.margin)? {
                let [a, b] = tables.parts_of(leaves)?;
                *self = Self::TooClose(a, b);
                return Some(ControlFlow::Break(()));
            }
        }
        Some(ControlFlow::Continue(()))
    }
}
