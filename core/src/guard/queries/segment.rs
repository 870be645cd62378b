//! How far a straight line in joint space keeps every margin.
//!
//! The line is cut into spans. Most pairs are proven over a whole span from its middle, where all share the kinematics.
//! Each of the others is followed from the span's start, in steps that its own planes prove.

use core::ops::ControlFlow;

use super::balls::Visitor;
use super::frame::{Frame, place_bodies};
use super::motion::{Limits, Line, Twist};
use super::passing::Passing;
use super::{Numbered, Query, Segment, Stretch};
use crate::budget::Budget;
use crate::guard::proof::{ChainJoint, Piece, ROUND_UP, Rule};
use crate::math::{max, min};
use crate::model::lineage;
use crate::model::records::WRAPPED;

/// Metres of slack at which a segment counts as blocked.
pub const TOUCHING: f32 = 0.000_02;
/// The radians that the joints of one chain turn in a span, in all, unless that makes too many.
const SPAN_TURN: f32 = 1.0;
const MOST_SPANS: u8 = 16;
/// The poses of a span in which two leaves are measured.
const MOST_SAMPLES: usize = 1_024;

struct Span<'l> {
    line: &'l Line<'l>,
    start: f32,
    /// Its end, or where the verdict says.
    end: f32,
    /// The farthest that any of it is from where the bodies are placed.
    half: f32,
    verdict: Segment,
}

impl Query<'_, '_> {
    pub(super) fn segment(&mut self, from: &[f32], to: &[f32]) -> Option<Segment> {
        self.stretch = Stretch::of(&self.tables.geometry, from, to)?;
        let (line, bodies) = (&Line { from, to, stretch: self.stretch }, self.tables.geometry.model.bodies);
        let mut most_turn = 0.0;
        for tip in 1..=bodies.len() {
            if bodies.get(tip).is_none_or(|next| next.parent as usize != tip) {
                let mut turning = lineage(bodies, tip).filter(|(_, body)| body.slides == 0);
                let turn =
                    turning.try_fold(0.0, |sum, (_, it)| Some(sum + (it.gain * line.change(it.joint as usize)?).abs()));
                most_turn = max(most_turn, turn?);
            }
        }
        let count = ((most_turn / SPAN_TURN) as u8).min(MOST_SPANS - 1) + 1;
        for index in 0..count {
            let [start, end] = [index, index + 1].map(|it| f32::from(it) / f32::from(count));
            let middle = 0.5 * (start + end);
            place_bodies(bodies, |joint| line.position(joint, middle), self.scratch.frames)?;
            let half = max(middle - start, end - middle) * ROUND_UP;
            let mut span = Span { line, start, end, half, verdict: Segment::Clear };
            if self.each_near(&mut span)?.is_break() || span.verdict != Segment::Clear {
                return Some(span.verdict);
            }
        }
        Some(Segment::Clear)
    }

    /// The joints between two carriers, on each one's side.
    #[inline(always)]
    fn sides(&self, carriers: [u16; 2]) -> Option<[&[ChainJoint]; 2]> {
        let tree = &self.tables.geometry.tree;
        tree.sides(tree.path([carriers[0] as u8, carriers[1] as u8])?)
    }
}

impl Visitor for Span<'_> {
    fn travel(&self, query: &Query, leaf: &Piece, is_ball: bool) -> Option<f32> {
        let sides = query.sides([leaf.carrier, 0])?;
        let (limits, twist) = (self.line.limits(sides)?, self.line.twist(sides[0], query.scratch.frames)?);
        let centre = query.frame_of(leaf)?.apply(leaf.local.translation).xyz();
        let turning = if is_ball { 0.0 } else { twist.spin.length() * leaf.reach };
        let speed = (twist.at(centre).length() + turning) * ROUND_UP + limits.speed_error([leaf; 2], query.stretch);
        Some(min(limits.speed, speed + 0.5 * limits.acceleration * self.half) * self.half + limits.rounding)
    }

    fn visit(&mut self, query: &Query, leaves @ [a, b]: [Numbered; 2], widest: f32) -> Option<ControlFlow<()>> {
        let (tables, sides) = (query.tables, query.sides([a.1.carrier, b.1.carrier])?);
        let limits = self.line.limits(sides)?;
        let twists =
            [self.line.twist(sides[0], query.scratch.frames)?, self.line.twist(sides[1], query.scratch.frames)?];
        let bodies = [(query.frame_of(a.1)?, &twists[0]), (query.frame_of(b.1)?, &twists[1])];
        if !Passing::new(query, leaves, bodies, &limits, widest).is_clear_around(self.half)?
            && let Some(rule) = tables.world.rule(&tables.geometry, [a.0, b.0], &mut Budget::ample())
        {
            self.advance(query, leaves, &rule, sides, &limits)?;
        }
        let is_blocked_at_once = matches!(self.verdict, Segment::Blocked { fraction, .. } if fraction <= self.start);
        Some(if is_blocked_at_once { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

impl Span<'_> {
    /// Conservative advancement of two leaves. If they are not clear up to the span's end, it ends where they stop.
    #[inline(never)]
    fn advance(
        &mut self,
        query: &Query,
        leaves: [Numbered; 2],
        rule: &Rule,
        sides: [&[ChainJoint]; 2],
        limits: &Limits,
    ) -> Option<()> {
        let (records, numbers) = (query.tables.geometry.model.bodies, [leaves[0].0, leaves[1].0]);
        // How far each two pieces are proven, and the two that are the least far.
        let (mut proven, mut slowest) = ([self.start; WRAPPED * WRAPPED], 0);
        let (proven, mut fraction) = (proven.get_mut(..rule.count())?, self.start);
        let mut is_enclosed = rule.count() > 1;
        for _ in 0..MOST_SAMPLES {
            let placed: [(Frame, Twist); 2] =
                [self.line.follow(sides[0], records, fraction)?, self.line.follow(sides[1], records, fraction)?];
            let bodies = [(&placed[0].0, &placed[0].1), (&placed[1].0, &placed[1].1)];
            let step =
                |pieces, until: f32| {
                    let step = Passing::new(query, pieces, bodies, limits, rule.margin).step(until - fraction)?;
                    Some(step.map(
                        |step| if step >= until - fraction { max(until, fraction + step) } else { fraction + step },
                    ))
                };
            let mut next = self.end;
            // The enclosing hulls serve for as long as they take long steps.
            let enclosed = if is_enclosed { step(leaves, next)? } else { None };
            if let Some(until) = enclosed.filter(|&until| until - fraction >= 0.1 * (next - fraction)) {
                next = until;
            } else {
                is_enclosed = false;
                for index in (slowest..proven.len()).chain(0..slowest) {
                    let (own, [a, b]) = (proven.get_mut(index)?, rule.pieces(index)?);
                    if *own < next || *own <= fraction {
                        let Some(until) = step([query.piece(a)?, query.piece(b)?], next)? else {
                            let parts = query.tables.parts_of(numbers)?;
                            (self.verdict, self.end) = (Segment::Blocked { fraction, parts }, fraction);
                            return Some(());
                        };
                        *own = max(*own, until);
                        if *own < next {
                            (next, slowest) = (*own, index);
                        }
                    }
                }
            }
            if next >= self.end {
                return Some(());
            }
            fraction = next;
        }
        (self.verdict, self.end) = (Segment::Undecided { fraction }, fraction);
        Some(())
    }
}
