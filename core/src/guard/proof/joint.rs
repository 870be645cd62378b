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

/// A box in joint space.
#[derive(Clone, Copy)]
pub enum Span {
    /// A pose, widened by the resolution.
    Resolution,
    /// Where the arm may be if no step is accepted.
    Standing(View),
    /// Where it may be if the proposed step is.
    Proposed(View),
    /// What the gap cache holds for. It is taken around its centre.
    Region,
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
    /// 1 if `proposed` reaches beyond the one before it, else 0.
    pub has_grown: f32,
}

/// `x`, brought between two numbers in either order.
pub fn between(x: f32, a: f32, b: f32) -> f32 {
    clamp(x, min(a, b), max(a, b))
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

    /// Works out `reach` and `brake`.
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
        if self.last.velocity != 0.0 {
            let [slowest, fastest] = self.velocities(period);
            let free = self.moving(clamp(0.0, slowest, fastest), period);
            // Braking never passes the proven stop; this takes out what rounding may add.
            let stop = between(free.stop, position, self.last.stop);
            self.brake = Move { output: between(free.output, position, stop), stop, ..free };
        }
    }

    /// Takes in a reading. Gives whether `steady_offset` changed.
    pub(super) fn read(&mut self, reading: f32) -> bool {
        self.offset = reading - self.position();
        self.error = [max(0.0, self.sent[0] - reading), max(0.0, reading - self.sent[1])];
        let (noise, before) = (self.noise(), self.steady_offset);
        if self.offset.abs() <= noise {
            self.steady_offset = 0.0;
        } else if (self.offset - before).abs() > noise {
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

    /// The velocities that this tick can reach.
    pub fn velocities(&self, period: f32) -> [f32; 2] {
        let (velocity, change) = (self.last.velocity, self.acceleration * period);
        [max(-self.speed, velocity - change), min(self.speed, velocity + change)]
    }

    /// A stop in ticks of any lengths is no longer than the smooth one.
    pub fn stopping(&self, velocity: f32) -> f32 {
        0.5 * velocity * velocity.abs() / self.acceleration
    }

    pub fn moving(&self, velocity: f32, period: f32) -> Move {
        let output = clamp(self.position() + velocity * period, self.reach[0], self.reach[1]);
        Move { output, velocity, stop: output + self.stopping(velocity) }
    }

    /// The position limits. A joint that is outside them may stay or move inward.
    pub fn range(&self) -> [f32; 2] {
        let (position, stop) = (self.position(), self.brake.stop);
        [min(self.limits[0], min(position, stop)), max(self.limits[1], max(position, stop))]
    }

    /// Whether a move keeps the limits on position, velocity and acceleration. NaN keeps none.
    #[inline(always)]
    pub(super) fn allows(&self, step: &Move, period: f32) -> bool {
        let holds = |[low, high]: [f32; 2], x: f32| low <= x && x <= high;
        let keeps_acceleration = || {
            let exact = self.moving(step.velocity, period);
            let rounding = 16.0 * ROUNDOFF * (self.position().abs() + step.stop.abs() + step.output.abs());
            holds(self.velocities(period), step.velocity)
                && (step.output - exact.output).abs() <= 0.25 * rounding
                && (step.stop - exact.stop).abs() <= rounding
        };
        let is_in_range = |position: f32| holds(self.limits, position) || holds(self.range(), position);
        let can_stop = || is_in_range(step.stop) && (*step == self.brake || keeps_acceleration());
        holds(self.reach, step.output)
            && is_in_range(step.output)
            && if self.brakes() { can_stop() } else { *step == Move::to(step.output) }
    }

    /// Every position that the joint may take if it makes this move and then brakes.
    #[inline(always)]
    pub fn covered(&self, view: View, step: &Move) -> [f32; 2] {
        let (least, most) = (min(step.output, step.stop), max(step.output, step.stop));
        let (least, most) = (min(least, self.brake.stop), max(most, self.brake.stop));
        let (mut low, mut high) = (min(self.sent[0], least), max(self.sent[1], most));
        if view == View::Measured && self.offset != 0.0 {
            // The error may last through the step, and the joint may take the step from where it is.
            (low, high) =
                (min(low - self.error[0], least + self.offset), max(high + self.error[1], most + self.offset));
        }
        [low - self.resolution, high + self.resolution]
    }

    #[inline(always)]
    pub fn range_of(&self, span: Span) -> [f32; 2] {
        match span {
            Span::Proposed(View::Measured) => self.proposed,
            Span::Proposed(view) => self.covered(view, &self.next),
            Span::Standing(view) => self.covered(view, &self.brake),
            Span::Region => self.region,
            Span::Resolution => [-self.resolution, self.resolution],
        }
    }

    /// How far a box reaches below and above the pose that it is taken around: the last output, unless it says otherwise.
    #[inline(always)]
    pub fn around(&self, span: Span) -> [f32; 2] {
        let pose = match span {
            Span::Resolution => 0.0,
            Span::Region => self.centre(),
            _ => self.position(),
        };
        self.range_of(span).map(|end| end - pose)
    }

    /// A position in the middle of the region.
    pub fn centre(&self) -> f32 {
        0.5 * (self.region[0] + self.region[1])
    }
}
