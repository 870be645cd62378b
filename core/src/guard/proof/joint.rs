//! One joint's limits, and the ranges of its positions that the proof must cover.

use super::*;

/// A joint's output, and the position at which it comes to rest if it brakes from there. Without an acceleration
/// limit, the two are the same and the velocity is zero.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Move {
    pub output: f32,
    pub velocity: f32,
    pub stop: f32,
}

impl Move {
    pub const fn to(position: f32) -> Self {
        Self { output: position, velocity: 0.0, stop: position }
    }
}

/// The two questions that are asked of every step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// Does an arm that follows its outputs keep its gaps? No reading enters this.
    Commanded,
    /// Does the arm keep them where it is read to be?
    Measured,
}

/// A box in joint space or, for a model with courses, a [`Tube`] in that box.
#[derive(Clone, Copy)]
pub enum Span {
    /// A pose, widened by the resolution.
    Resolution,
    /// A pose, from which each joint takes any part of its way to the proposed output, or to all that its stop passes.
    NextOutput,
    NextStop,
    /// The reading, from which each joint takes any part of what was sent within the lag. Sag can hide that it is yet to come.
    Unread,
    /// Where the arm may be if no step is accepted.
    Standing(View),
    /// Where it may be if the proposed step is.
    Proposed(View),
    /// What the gap cache holds for. It is taken around its centre.
    Region,
}

/// How far each joint moves, for the levers. The first two are 1 or 0.
#[derive(Clone, Copy)]
pub enum Amount {
    Steered,
    Widened,
    Step,
    Stop,
    Growth,
    Region,
    Resolution,
}

/// Ranges are `[low, high]`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Joint {
    pub limits: [f32; 2],
    pub speed: f32,
    pub acceleration: f32,
    pub resolution: f32,
    pub tracking: f32,

    /// The last output; this tick's move along its stop; and the proposed move.
    pub last: Move,
    pub brake: Move,
    pub next: Move,
    /// The outputs that the velocity limit allows on this tick.
    pub reach: [f32; 2],
    /// The outputs sent within the lag, the last one among them.
    pub sent: [f32; 2],

    /// The reading less the last output, and how far the reading lies below and above `sent`.
    pub offset: f32,
    pub error: [f32; 2],
    /// `offset`, kept as it was for as long as it stays within the resolution, so that noise does not change it.
    pub steady_offset: f32,

    /// The measured view's box: with no step as of the last reading, for the proposed move, and for the last accepted one.
    pub standing: [f32; 2],
    pub proposed: [f32; 2],
    pub accepted: [f32; 2],
    /// The box that the gap cache holds for, and how far it last reached beyond the one before it.
    pub region: [f32; 2],
    pub growth: Travel,
    /// Whether `proposed` reaches beyond the one before it, and whether a refusal would be any different for the joint.
    pub has_grown: u16,
    pub is_steered: u16,
}

pub fn contains([low, high]: [f32; 2], x: f32) -> bool {
    low <= x && x <= high
}

impl Joint {
    /// At rest at `position`, with no past.
    pub fn at_rest(joint: &crate::model::Joint, position: f32) -> Self {
        let crate::model::Joint { lower, upper, velocity: speed, acceleration, resolution, tracking, .. } = *joint;
        let (still, region) = (Move::to(position), [position - resolution, position + resolution]);
        let at_rest = Self { last: still, brake: still, next: still, sent: [position; 2], ..Self::zeroed() };
        let boxes = Self { proposed: region, accepted: region, region, ..at_rest };
        Self { limits: [lower, upper], speed, acceleration, resolution, tracking, ..boxes }
    }

    pub fn position(&self) -> f32 {
        self.last.output
    }

    pub fn brakes(&self) -> bool {
        self.acceleration < f32::INFINITY
    }

    /// Works out `reach`, and `brake` for a joint that can stop dead.
    #[inline(always)]
    pub(super) fn begin(&mut self, period: f32) {
        let position = self.position();
        // The factor covers the rounding of the period, the limit, their product and the two differences below.
        let most = self.speed * period * (1.0 - 6.0 * ROUNDOFF);
        let (low, high) = (position - most, position + most);
        self.reach = [
            if position - low > most { low.next_up() } else { low },
            if high - position > most { high.next_down() } else { high },
        ];
        self.brake = Move::to(position);
    }

    /// Takes in a reading. Gives whether `steady_offset` changed. Only a close pair needs noise kept from it, so unless
    /// there `is_close` one, no earlier reading is remembered.
    pub(super) fn read(&mut self, reading: f32, is_close: bool) -> bool {
        self.offset = reading - self.position();
        self.error = [max(0.0, self.sent[0] - reading), max(0.0, reading - self.sent[1])];
        let (noise, before) = (self.noise(), self.steady_offset);
        if self.offset.abs() <= noise {
            self.steady_offset = 0.0;
        } else if (self.offset - before).abs() > noise || !is_close {
            self.steady_offset = self.offset;
        }
        self.steady_offset != before
    }

    /// How far a view has the joint from its output.
    pub fn offset_in(&self, view: View) -> f32 {
        if view == View::Measured { self.steady_offset } else { 0.0 }
    }

    /// How far two readings of one position may differ.
    pub fn noise(&self) -> f32 {
        self.resolution + 8.0 * ROUNDOFF * (self.position().abs() + self.offset.abs())
    }

    /// The position limits. A joint that is outside them may stay or move inward.
    pub fn range(&self) -> [f32; 2] {
        let (position, stop) = (self.position(), self.brake.stop);
        [min(self.limits[0], min(position, stop)), max(self.limits[1], max(position, stop))]
    }

    /// Whether these positions keep the position limits. NaN keeps none.
    #[inline(always)]
    pub fn holds(&self, [low, high]: [f32; 2]) -> bool {
        let keeps = |range: [f32; 2]| range[0] <= low && high <= range[1];
        keeps(self.limits) || keeps(self.range())
    }

    /// Whether a joint that can stop dead may make this move.
    #[inline(always)]
    pub(super) fn allows(&self, step: &Move) -> bool {
        contains(self.reach, step.output) && self.holds([step.output; 2]) && *step == Move::to(step.output)
    }

    /// Every position that the joint may take if its outputs go on within this range.
    // With soft floats, its copies would not fit a Cortex-M0's flash.
    #[cfg_attr(not(target_abi = "eabi"), inline(always))]
    pub fn covered(&self, view: View, [least, most]: [f32; 2]) -> [f32; 2] {
        let (mut low, mut high) = (min(self.sent[0], least), max(self.sent[1], most));
        if view == View::Measured && self.offset != 0.0 {
            // The error may last through the step, and the joint may take the step from where it is.
            let (least, most) = (min(least, self.position()), max(most, self.position()));
            (low, high) =
                (min(low - self.error[0], least + self.offset), max(high + self.error[1], most + self.offset));
        }
        [low - self.resolution, high + self.resolution]
    }

    #[inline(always)]
    pub fn range_of(&self, span: Span, course: Option<&Course>) -> [f32; 2] {
        match (span, course) {
            (Span::Proposed(View::Measured), _) => self.proposed,
            (Span::Region, _) => self.region,
            (Span::Unread, _) => [self.position() - self.sent[1], self.position() - self.sent[0]],
            (Span::NextOutput, _) | (Span::NextStop, None) => up_to(self.next.output - self.position()),
            (Span::NextStop, Some(course)) => {
                let [low, high] = course.motions[NEXT].passes;
                [min(0.0, low - self.position()), max(0.0, high - self.position())]
            }
            (_, Some(course)) => course.range_of(self, span),
            (Span::Proposed(view), _) => self.covered(view, [self.next.output; 2]),
            (Span::Standing(view), _) => self.covered(view, [self.position(); 2]),
            (Span::Resolution, _) => [-self.resolution, self.resolution],
        }
    }

    /// How far a box reaches below and above the pose that it is taken around: the last output, unless it says otherwise.
    #[inline(always)]
    pub fn around(&self, span: Span, course: Option<&Course>) -> [f32; 2] {
        let pose = match span {
            Span::Standing(_) | Span::Proposed(_) => self.position(),
            Span::Region => self.centre(),
            _ => 0.0,
        };
        self.range_of(span, course).map(|end| end - pose)
    }

    #[inline(never)]
    pub(super) fn amount(&self, amount: Amount) -> f32 {
        match amount {
            Amount::Steered => self.is_steered.into(),
            Amount::Widened => self.has_grown.into(),
            Amount::Step => (self.next.output - self.position()).abs(),
            Amount::Stop => (self.next.stop - self.position()).abs(),
            Amount::Growth => self.growth.amount(),
            Amount::Region => max(self.centre() - self.region[0], self.region[1] - self.centre()),
            Amount::Resolution => self.resolution,
        }
    }

    /// A position in the middle of the region.
    pub fn centre(&self) -> f32 {
        0.5 * (self.region[0] + self.region[1])
    }
}
