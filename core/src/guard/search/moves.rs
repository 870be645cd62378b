//! From steps to moves. A *step* is how far a joint's stop is put beyond where braking would leave it.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Search;
use super::wanted::{self, Intent};
use crate::budget::Budget;
use crate::cost;
use crate::guard::courses::Courses;
use crate::guard::proof::{BRAKE, Clock, ClosePair, Course, Joint, Move, Prover};
use crate::math::{clamp, max, min, sqrt};

/// The shortest hold of a stop, in ramps. Aiming a shorter one at a goal on every tick would swing past it.
const LEAST_HOLD: f32 = 2.2;
/// The shares of a step that are tried, where its stop would graze a position limit.
const TRIES: [f32; 3] = [1.0, 0.98, 0.5];

/// Metres of room.
const CRAMPED: f32 = 0.000_3;
/// Radians or metres.
const NEAR_LIMIT: f32 = 1e-3;

/// The move that was last proposed for a joint, and the step that it was for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Chosen {
    pub proposed: Move,
    pub step: f32,
    /// The step that a plan repeats, or NaN for the wanted one.
    pub repeated: f32,
}

/// Whether the joints stop together on a tick, or each as soon as it can.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stops {
    Apart,
    InStep,
}

impl Stops {
    pub fn are_in_step(self) -> bool {
        self == Self::InStep && !cfg!(feature = "plain")
    }
}

/// The joints as they are on this tick.
#[derive(Clone, Copy)]
pub struct Arm<'a> {
    pub joints: &'a [Joint],
    pub courses: Courses<&'a [Course]>,
    pub clock: &'a Clock,
}

/// A joint that has an acceleration limit.
#[derive(Clone, Copy)]
pub struct Brakes<'a> {
    pub joint: &'a Joint,
    pub course: &'a Course,
    clock: &'a Clock,
}

impl<'a> Arm<'a> {
    pub fn of(prover: &'a Prover) -> Self {
        Self { joints: prover.tables().joints, courses: Courses(&prover.tables().courses), clock: prover.clock() }
    }

    /// Some of its joints.
    #[inline(always)]
    pub fn part(self, range: Range<usize>) -> Self {
        let courses = Courses(self.courses.0.get(range.clone()).unwrap_or_default());
        Self { joints: self.joints.get(range).unwrap_or_default(), courses, ..self }
    }

    #[inline(never)]
    pub fn is_at_rest(&self) -> bool {
        self.joints.iter().all(|joint| joint.last == joint.brake)
    }

    #[inline(always)]
    pub fn brakes(&self, index: usize) -> Option<Brakes<'a>> {
        let (course, joint) =
            ((!self.courses.is_empty()).then_some(self.courses.0)?.get(index)?, self.joints.get(index)?);
        joint.brakes().then_some(Brakes { joint, course, clock: self.clock })
    }

    pub fn least_hold(&self) -> f32 {
        LEAST_HOLD * self.clock.ramp
    }

    /// The hold with which joints at these velocities stop together.
    pub fn shared_hold(&self, velocities: impl Iterator<Item = f32>) -> f32 {
        let holds = velocities.enumerate().filter_map(|(index, velocity)| Some(self.brakes(index)?.hold(velocity)));
        holds.fold(self.least_hold(), |longest, hold| max(hold, longest))
    }

    /// The least and the most step of a joint on this tick, for stops of at least this hold.
    #[inline(never)]
    pub fn window(&self, index: usize, hold: f32) -> Option<[f32; 2]> {
        let joint = self.joints.get(index)?;
        let stops = self.brakes(index).map(|it| it.course.velocities.map(|velocity| it.stop_after(velocity, hold)));
        Some(within_limits(joint, stops.unwrap_or(joint.reach)).map(|stop| stop - joint.brake.stop))
    }
}

/// These stops, within the position limits and around that of braking.
#[inline(never)]
pub fn within_limits(joint: &Joint, [low, high]: [f32; 2]) -> [f32; 2] {
    let ([lowest, highest], stop) = (joint.range(), joint.brake.stop);
    [min(stop, max(lowest, low)), max(stop, min(highest, high))]
}

impl Brakes<'_> {
    /// The shortest hold of a stop from this velocity.
    #[inline(never)]
    pub fn hold(&self, velocity: f32) -> f32 {
        self.course.coasting(self.joint, velocity, self.clock)[1].abs() / self.course.rates[1]
    }

    #[inline(never)]
    pub fn stop_after(&self, velocity: f32, hold: f32) -> f32 {
        let ([change, coasting], ramp) = (self.course.coasting(self.joint, velocity, self.clock), self.clock.ramp);
        let stopping = 0.5 * coasting * (max(hold, self.hold(velocity)) + ramp) - change * ramp * ramp / 6.0;
        self.joint.position() + (velocity * self.clock.period + stopping)
    }

    /// A tick and its stop cover `velocity * carry + coasting * (lead + hold / 2)`, from the last velocity. Gives those
    /// two times, and the share of the way to the coasting velocity that the tick itself makes.
    pub fn times(&self) -> [f32; 3] {
        let Clock { period, ramp, .. } = *self.clock;
        let own = if self.course.rates[2].is_finite() { ramp } else { 0.0 };
        let share = period / (period + 0.5 * own);
        let ticked = if own == 0.0 { period } else { (period - own * own / (6.0 * period)) * share };
        [period - ticked, ticked + 0.5 * ramp, share]
    }

    /// The shortest hold with which the coasting velocity covers this `reach`.
    pub fn hold_for(&self, reach: f32) -> f32 {
        let (lead, square) = (self.times()[1], 2.0 * reach.abs() / self.course.rates[1]);
        square / (lead + sqrt(lead * lead + square))
    }

    fn reach(&self, stop: f32) -> f32 {
        stop - self.joint.position() - self.course.last.residue - self.joint.last.velocity * self.times()[0]
    }

    /// The move at this velocity, to this output if one is given, if it keeps the limits.
    #[inline(never)]
    pub fn moving(&self, velocity: f32, output: Option<f32>, hold: f32) -> Option<Move> {
        let output = output.unwrap_or_else(|| self.course.output(self.joint, velocity, self.clock.period));
        let (stop, [low, high]) = (self.stop_after(velocity, hold), self.joint.limits);
        // Far from the position limits, there is no need to work the whole stop out.
        let widest =
            2.0 * (stop - output).abs() + self.course.rates[1] * self.clock.ramp * self.clock.ramp + NEAR_LIMIT;
        if low + widest < output && output < high - widest {
            return self.course.is_smooth(self.joint, [output, velocity], self.clock.period).then_some(Move {
                output,
                velocity,
                stop,
            });
        }
        let allowed = |hold: f32| {
            let planned = self.course.plan(self.joint, [output, velocity], hold, self.clock);
            self.course.allows(self.joint, &planned, self.clock.period).then_some(planned.0)
        };
        // The hold that is proposed in the end may be another, and the kernel then falls back on the shortest.
        allowed(hold).filter(|_| self.clock.ramp == 0.0 || allowed(0.0).is_some())
    }

    pub fn reachable(&self, velocity: f32) -> f32 {
        clamp(velocity, self.course.velocities[0], self.course.velocities[1])
    }

    /// The move whose stop is nearest to this one.
    #[inline(never)]
    pub fn stopping_at(&self, stop: f32, hold: f32) -> Move {
        let ([low, high], [_, lead, share], Joint { last, brake, .. }) = (self.joint.range(), self.times(), self.joint);
        let tried = TRIES.iter().find_map(|part| {
            let reach = self.reach(brake.stop + part * (clamp(stop, low, high) - brake.stop));
            let coasting = reach / (lead + 0.5 * max(hold, self.hold_for(reach)));
            self.moving(self.reachable(last.velocity + (coasting - last.velocity) * share), None, hold)
        });
        tried.unwrap_or(*brake)
    }
}

impl Intent {
    /// The move for the step of a joint that can stop dead; the wanted one bit for bit if it is that.
    #[inline(never)]
    pub fn stopping_dead(&self, joint: &Joint) -> Move {
        if self.is_wanted() {
            return self.wanted;
        }
        let [low, high] = within_limits(joint, joint.reach);
        Move::to(clamp(joint.brake.stop + self.step, low, high))
    }
}

impl Search<'_> {
    /// Chooses whether the joints stop together on this tick.
    #[inline(never)]
    pub(super) fn time_stops(&mut self, prover: &Prover) {
        let arm = Arm::of(prover);
        let hold = arm.shared_hold(self.intents.iter().map(|intent| intent.wanted.velocity));
        // The planner of boxes is better where there is no room: inside the margin, where gap that is gained cannot be
        // given back, and at a crawl, where the tube is all box.
        let is_leaving = |pair: &ClosePair| pair.required.is_lowered() && self.rows.find(pair.cached).is_some();
        let own = arm.part(self.own());
        let is_crawling = own.courses.iter().all(|course| course.tubes[BRAKE].reach == [0.0; 2]);
        let is_cramped = is_crawling && self.rows.all().iter().any(|row| row.room < CRAMPED);
        let is_inside = self.ends_inside == Some(true) || prover.close_pairs().iter().any(is_leaving);
        let suits_tubes = arm.clock.window.is_finite() && !is_cramped && !is_inside;
        self.stops = Stops::Apart;
        if suits_tubes || self.only_slows || prover.tables().geometry.model.has_servo_model() {
            self.stops = Stops::InStep;
            wanted::stop_together(self.intents.get_mut(self.own.clone()).unwrap_or_default(), own, hold);
        }
    }

    /// Chooses again, for a new contact that is inside its margin. Gap that a lift gained there could not be given back.
    #[cold]
    pub(super) fn retime_stops(&mut self, prover: &Prover, budget: &mut Budget) -> Option<()> {
        self.time_stops(prover);
        if !self.stops.are_in_step() {
            budget.spend((cost::PACE_JOINT + cost::PACE_COURSE) * self.own.len());
            self.intents.iter_mut().for_each(|intent| intent.is_bent = 0);
            self.moves.iter_mut().for_each(|chosen| chosen.step = f32::NAN);
            wanted::pace(self.intents.get_mut(self.own.clone())?, Arm::of(prover).part(self.own.clone()));
        }
        Some(())
    }

    /// Works out the moves for the steps, if the model has courses. Gives the hold of their stops.
    #[inline(never)]
    pub(super) fn choose(&mut self, arm: Arm) -> f32 {
        // On a way that must be straight, a joint that stopped sooner than the others would gain gap for good.
        let (mut hold, is_in_step) = (arm.least_hold(), self.stops.are_in_step() || self.is_level());
        let is_braking =
            |intent: &Intent| !intent.is_wanted() && intent.step == 0.0 && (!is_in_step || intent.is_held != 0);
        for (index, intent) in self.intents.iter().enumerate().filter(|(_, intent)| is_in_step && !is_braking(intent)) {
            let own = arm.brakes(index).map(|brakes| match intent.is_wanted() {
                true => brakes.hold(intent.wanted.velocity),
                false => brakes.hold_for(brakes.reach(brakes.joint.brake.stop + intent.step)),
            });
            hold = max(own.unwrap_or(0.0), hold);
        }
        for (index, ((chosen, intent), joint)) in
            self.moves.iter_mut().zip(self.intents.iter()).zip(arm.joints).enumerate()
        {
            chosen.proposed = match arm.brakes(index) {
                None => intent.stopping_dead(joint),
                Some(_) if intent.is_wanted() => intent.wanted,
                Some(_) if is_braking(intent) => joint.brake,
                Some(brakes) => brakes.stopping_at(joint.brake.stop + intent.step, hold),
            };
        }
        if is_in_step { arm.shared_hold(self.moves.iter().map(|chosen| chosen.proposed.velocity)) } else { hold }
    }
}
