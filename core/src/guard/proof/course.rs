//! A joint's limits on acceleration and jerk, and its stop. A model has a course for every joint, or for none.

use super::*;

/// The two moves of a tick: along the last stop, and the proposed one.
pub const BRAKE: usize = 0;
pub const NEXT: usize = 1;

/// The joint boxes of a stop are covered for periods of this many times the longest of late, which fades by a share on
/// each tick.
const LATE: f32 = 2.0;
const PERIOD_MEMORY: f32 = 0.95;

/// What a [`Move`] leaves out.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Motion {
    pub stop: Stop,
    pub acceleration: f32,
    /// The position less the output, which is rounded.
    pub residue: f32,
    /// The outputs from here to the end of the stop, and the part of that range which is a line.
    pub passes: [f32; 2],
    pub way: Way,
}

/// What all joints share on a tick, in seconds.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    /// The last good one, and whether any has passed since the start.
    pub period: f32,
    pub has_ticked: bool,
    /// The time in which any joint can go from one end of its accelerations to the other.
    pub ramp: f32,
    /// How far apart in time the joints may be along a stop.
    pub window: f32,
    longest_period: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Course {
    /// The limits on speed, acceleration and jerk, less what rounding the outputs can add on this tick.
    pub rates: [f32; 3],
    /// The largest residue, and the velocities that this tick can reach.
    pub rounding: f32,
    pub velocities: [f32; 2],
    pub last: Motion,
    /// For [`BRAKE`] and [`NEXT`]. The tubes and their cores are the commanded ones.
    pub motions: [Motion; 2],
    pub tubes: [Tube; 2],
    pub cores: [[f32; 2]; 2],
    /// The share of a tube that the readings say the joint may not keep to.
    pub looseness: f32,
    /// The lines that go with the joint's boxes of these names.
    pub standing: Tube,
    pub proposed: Tube,
    pub accepted: Tube,
    pub region: Tube,
    pub is_fitted: u32,
    pub servo: Servo,
}

impl Course {
    pub fn at_rest(position: f32, model: &Model) -> Self {
        let last = Motion { passes: [position; 2], ..Motion::zeroed() };
        Self {
            last,
            motions: [last; 2],
            servo: Servo::at(position),
            is_fitted: model.has_servo_model().into(),
            ..Self::zeroed()
        }
    }

    pub fn output(&self, joint: &Joint, velocity: f32, period: f32) -> f32 {
        clamp(joint.position() + (self.last.residue + velocity * period), joint.reach[0], joint.reach[1])
    }

    /// After a tick at this velocity: the acceleration that is to be ramped away, and the velocity that this leaves.
    pub fn coasting(&self, joint: &Joint, velocity: f32, clock: &Clock) -> [f32; 2] {
        let change = if self.rates[2].is_finite() { (velocity - joint.last.velocity) / clock.period } else { 0.0 };
        [change, velocity + 0.5 * change * clock.ramp]
    }

    /// The move to this output and velocity, with a stop that holds its braking for `hold` seconds, or for as long as it
    /// must. If so long a stop would pass a position limit, it is the joint's shortest.
    #[inline(never)]
    pub fn plan(&self, joint: &Joint, [output, velocity]: [f32; 2], hold: f32, clock: &Clock) -> (Move, Motion) {
        let [change, coasting] = self.coasting(joint, velocity, clock);
        let stop = |hold: f32| Stop::new(coasting, change, clock.ramp, max(hold, coasting.abs() / self.rates[1]));
        let planned = |hold: f32| self.along(joint, Some([output, velocity]), stop(hold), clock.period);
        let shared = planned(hold);
        if joint.holds(shared.1.passes) { shared } else { planned(0.0) }
    }

    fn residue(&self, joint: &Joint, [output, velocity]: [f32; 2], period: f32) -> f32 {
        self.last.residue + velocity * period - (output - joint.position())
    }

    /// Whether an output and its velocity keep the limits on speed, acceleration and jerk. NaN keeps none.
    pub fn is_smooth(&self, joint: &Joint, step: [f32; 2], period: f32) -> bool {
        let is_its_own = self.residue(joint, step, period).abs() <= self.rounding;
        is_its_own && contains(joint.reach, step[0]) && contains(self.velocities, step[1])
    }

    /// Whether a move that was planned keeps every limit.
    pub fn allows(&self, joint: &Joint, (step, motion): &(Move, Motion), period: f32) -> bool {
        self.is_smooth(joint, [step.output, step.velocity], period)
            && joint.holds(motion.passes)
            && step.stop.is_finite()
    }

    /// Without an output and a velocity, the move is the stop's own.
    #[inline(never)]
    fn along(&self, joint: &Joint, given: Option<[f32; 2]>, stop: Stop, period: f32) -> (Move, Motion) {
        let (own, way) = stop.state();
        let [output, velocity] = given.unwrap_or_else(|| [self.output(joint, own, period), own]);
        let is_at_rest = velocity == 0.0 && output == joint.position() && stop.timing.left == 0.0;
        let residue = if is_at_rest { 0.0 } else { self.residue(joint, [output, velocity], period) };
        let at = |offset: f32| if stop.timing.left > 0.0 { output + (residue + offset) } else { output };
        let [low, high] = sum(way.near, up_to(way.line)).map(at);
        let (acceleration, passes) = ((velocity - joint.last.velocity) / period, [min(output, low), max(output, high)]);
        (Move { output, velocity, stop: at(way.end) }, Motion { stop, acceleration, residue, passes, way })
    }

    /// Makes a move the joint's next, if it keeps the limits. Its stop is worked out here.
    #[inline(never)]
    pub(super) fn propose(&mut self, joint: &Joint, step: Option<Move>, hold: f32, clock: &Clock) -> Option<Move> {
        self.motions[NEXT] = self.motions[BRAKE];
        let step = step?;
        if step != joint.brake && joint.brakes() {
            let planned = self.plan(joint, [step.output, step.velocity], hold, clock);
            self.motions[NEXT] = self.allows(joint, &planned, clock.period).then_some(planned.1)?;
            return Some(planned.0);
        } else if step != joint.brake {
            self.motions[NEXT].passes = joint.allows(&step).then_some([step.output; 2])?;
        }
        Some(step)
    }
}

impl Prover<'_> {
    /// Works out every joint's limits for this tick, and its move along its stop.
    #[inline(never)]
    pub(super) fn brake(&mut self) {
        let (Tables { joints, courses, geometry, .. }, clock) = (&mut self.tables, &mut self.state.clock);
        let (model, period) = (&geometry.model, clock.period);
        let fitted = model.response().map_or(period, |response| min(period, response.period));
        (clock.ramp, clock.longest_period) = (0.0, max(period, PERIOD_MEMORY * clock.longest_period));
        // Version 1 promises the joint box of the whole stop.
        clock.window = model.additions.map_or(f32::INFINITY, |_| model.lag() + LATE * clock.longest_period);
        for (index, (joint, course)) in joints.iter_mut().zip(courses.iter_mut()).enumerate() {
            let fastest = min(joint.speed, joint.last.velocity.abs() + joint.acceleration * period);
            let farthest = max(-course.last.passes[0], course.last.passes[1]) + 8.0 * fastest * period;
            course.rounding = if joint.brakes() { ROUNDOFF * farthest } else { 0.0 };
            let less = |limit: f32, noise: f32| max(limit * (1.0 - 8.0 * ROUNDOFF) - noise, 0.5 * limit);
            let (noise, jerk) = (4.0 * course.rounding / period, model.jerk(index));
            let (speed, acceleration) = (less(joint.speed, noise), less(joint.acceleration, noise / period));
            course.rates = [speed * (fitted / period), acceleration, less(jerk, 2.0 * noise / (period * period))];
            clock.ramp = max(2.0 * joint.acceleration / course.rates[2], clock.ramp);
            joint.begin(if joint.brakes() { period } else { fitted });
        }
        for (joint, course) in joints.iter_mut().zip(courses.iter_mut()) {
            let ([speed, most, jerk], last, velocity) = (course.rates, course.last, joint.last.velocity);
            // The velocity goes on changing while the acceleration is ramped away.
            let share = if jerk.is_finite() { period / (period + 0.5 * clock.ramp) } else { 1.0 };
            let by_rates = |sign: f32| min(sign * last.acceleration + jerk * period, most) * period;
            let change = |sign: f32| min(by_rates(sign), (speed - sign * velocity) * share);
            course.velocities = [velocity - change(-1.0), velocity + change(1.0)];
            let (brake, motion) = course.along(joint, None, last.stop.after(period), period);
            // A stop never leaves its proven range. This takes out what rounding may add.
            let within = |position: f32| clamp(position, last.passes[0], last.passes[1]);
            let residue = clamp(motion.residue, -course.rounding, course.rounding);
            joint.brake = Move { output: within(brake.output), stop: within(brake.stop), ..brake };
            course.motions[BRAKE] = Motion { residue, passes: motion.passes.map(within), ..motion };
        }
    }
}

impl AsRef<Servo> for Course {
    fn as_ref(&self) -> &Servo {
        &self.servo
    }
}

impl AsMut<Servo> for Course {
    fn as_mut(&mut self) -> &mut Servo {
        &mut self.servo
    }
}
