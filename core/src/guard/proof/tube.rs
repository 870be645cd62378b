//! Tubes: the part of a joint box that the arm can reach when its joints keep in step.
//!
//! A tube is a smaller box, the *core*, plus any share from 0 to 1 of each of a few *lines* through joint space. A line
//! may thicken along its length. Only the lines are kept: the core is what they leave of the joint box.

use super::*;

/// Radians or metres. A joint that is read so far from where it should be is no longer taken to keep in step at all.
const LOOSE: f32 = 0.02;
/// Seconds. The servo model starts with the first tick, so that tick counts as no longer than this.
const INSTANT: f32 = 1e-6;

/// The lines of a span. There are none without courses.
pub type Lines<'a> = (&'a [Course], Span);

/// One joint's part of a tube's lines.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Tube {
    /// How far each goes, and how much it thickens on either side.
    pub lines: [[f32; 2]; LINES],
    /// What they add to the core.
    pub reach: [f32; 2],
}

impl Tube {
    #[inline(never)]
    pub fn new(lines: [[f32; 2]; LINES]) -> Self {
        let add = |all: [f32; 2], [along, taper]: &[f32; 2]| {
            let (low, high) = (along - taper, along + taper);
            sum(all, [0.5 * (low - low.abs()), 0.5 * (high + high.abs())])
        };
        Self { lines, reach: lines.iter().fold([0.0; 2], add) }
    }

    pub fn core(&self, [low, high]: [f32; 2]) -> [f32; 2] {
        [low - self.reach[0], high - self.reach[1]]
    }

    /// How far this tube in its box is at most from the pose of an older one that has the same shares.
    #[inline(never)]
    pub(super) fn growth(&self, range: [f32; 2], old: &Self, old_range: [f32; 2]) -> f32 {
        let mut lines = self.lines;
        lines.as_flattened_mut().iter_mut().zip(old.lines.as_flattened()).for_each(|(own, old)| *own -= old);
        let change = Self::new(lines);
        let ([low, high], [old_low, old_high]) = (sum(self.core(range), change.reach), old.core(old_range));
        let rounding = if (self.reach, old.reach) == ([0.0; 2], [0.0; 2]) {
            0.0
        } else {
            16.0 * ROUNDOFF * max(range[0].abs(), range[1].abs())
        };
        if (self, range) == (old, old_range) { 0.0 } else { max(old_low - low, high - old_high) + rounding }
    }
}

impl Course {
    /// The lines of a span. One around a pose has none.
    pub fn tube(&self, span: Span) -> &Tube {
        match span {
            Span::Standing(View::Commanded) => &self.tubes[BRAKE],
            Span::Standing(View::Measured) => &self.standing,
            Span::Proposed(View::Commanded) => &self.tubes[NEXT],
            Span::Proposed(View::Measured) => &self.proposed,
            Span::Region => &self.region,
            _ => &Tube { lines: [[0.0; 2]; LINES], reach: [0.0; 2] },
        }
    }

    /// A tube with the share of its lines that the joint may not keep to given to its core.
    #[inline(never)]
    pub(super) fn loosened(&self, tube: &Tube) -> Tube {
        if self.looseness == 0.0 {
            *tube
        } else {
            Tube::new(tube.lines.map(|line| line.map(|part| part * (1.0 - self.looseness))))
        }
    }

    /// The joint box of the resolution, or of a standing or a proposed tube.
    #[inline(never)]
    pub fn range_of(&self, joint: &Joint, span: Span) -> [f32; 2] {
        let resolution = [-joint.resolution, joint.resolution];
        let (view, core, reach) = match span {
            Span::Standing(view) => (view, self.cores[BRAKE], self.tubes[BRAKE].reach),
            Span::Proposed(view) => (view, self.cores[NEXT], self.tubes[NEXT].reach),
            _ => return sum(self.servo.crawling, resolution),
        };
        if self.is_fitted == 0 {
            return sum(joint.covered(view, core), reach);
        }
        let ([low, high], [below, above]) =
            (sum(core, reach), if view == View::Measured { joint.error } else { [0.0; 2] });
        sum([min(joint.position(), low) - below, max(joint.position(), high) + above], resolution)
    }
}

impl Prover<'_> {
    /// Lets the period pass for the servo model, if there is one.
    #[inline(never)]
    pub(super) fn run_servos(&mut self, budget: &mut Budget) -> Option<()> {
        let (Tables { geometry: Geometry { model, .. }, courses, transition, .. }, clock) =
            (&mut self.tables, &self.state.clock);
        let Some((response, transition)) = model.response().zip(transition.first_mut()) else { return Some(()) };
        let period = if clock.has_ticked { clock.period } else { INSTANT };
        *transition = if transition.period == period { *transition } else { Transition::over(response, period) };
        servo::advance(model, transition, self.at_output.all(model, budget)?, courses)
    }

    /// Lets the period pass for the stops and, if it `is_timed`, for the servo model. Gives whether the standing tube has changed.
    #[inline(never)]
    pub(super) fn pass(&mut self, is_timed: bool, budget: &mut Budget) -> Option<bool> {
        self.brake();
        if is_timed {
            self.run_servos(budget)?;
        }
        let has_changed = self.lay_tube(BRAKE, budget)?;
        self.tables.courses.iter_mut().for_each(|course| course.standing = course.loosened(&course.tubes[BRAKE]));
        Some(has_changed)
    }

    /// Widens the joints for what the readings say, once each has taken its own in. Gives whether any has grown wider,
    /// and whether any line has changed.
    #[inline(never)]
    pub(super) fn loosen(&mut self, readings: Option<&[f32]>, has_moved: &mut bool) -> Option<[bool; 2]> {
        let (Tables { geometry: Geometry { model, .. }, courses, joints, .. }, mut has_grown, mut is_different) =
            (&mut self.tables, false, false);
        for (index, (joint, course)) in joints.iter_mut().zip(courses.iter_mut()).enumerate() {
            let reading = readings.and_then(|pose| pose.get(index).copied());
            let off = model.response().map_or(joint.error[0] + joint.error[1], |it| course.servo.read(reading, it));
            let before = core::mem::replace(&mut course.looseness, min(1.0, off / LOOSE));
            has_grown |= course.looseness > before && course.is_fitted == 0;
            is_different |= course.looseness != before;
            course.standing = course.loosened(&course.tubes[BRAKE]);
        }
        let is_astray = courses.iter().any(|course| course.looseness > 0.0);
        for (index, joint) in joints.iter_mut().enumerate().filter(|_| model.has_servo_model()) {
            let [below, above] = if is_astray { servo::widening(model, index, courses)? } else { [0.0; 2] };
            let servo = &courses.get(index)?.servo;
            has_grown |= below > joint.error[0] || above > joint.error[1];
            let settled = joint.position() + if is_astray { servo.sag } else { 0.0 };
            let reading = if servo.excess == 0.0 { settled } else { servo.follower.position() + servo.stray() };
            *has_moved |= joint.read(reading, self.state.close_count > 0);
            joint.error = [below, above];
        }
        Some([has_grown, is_different])
    }

    /// Works out the commanded tube for [`BRAKE`] or [`NEXT`]. Gives whether it has changed.
    #[inline(never)]
    pub(super) fn lay_tube(&mut self, which: usize, budget: &mut Budget) -> Option<bool> {
        let (Tables { joints, courses, geometry: Geometry { model, .. }, .. }, clock) =
            (&mut self.tables, &self.state.clock);
        budget.spend(cost::TUBE_JOINT * joints.len());
        let timings = courses.iter().filter_map(|course| Some(course.motions.get(which)?.stop.timing));
        let (shared, mut has_changed) = (timings.reduce(|a, b| if b.left > a.left { b } else { a })?, false);
        for (joint, Course { motions, servo, rounding, .. }) in joints.iter().zip(courses.iter_mut()) {
            let (&Motion { stop, way, passes, .. }, sent) = (motions.get(which)?, joint.sent);
            let line = if stop.timing == shared { way.line } else { 0.0 };
            let along = if way.seconds > clock.window { line * (1.0 - clock.window / way.seconds) } else { 0.0 };
            let &Move { output, stop, .. } = if which == BRAKE { &joint.brake } else { &joint.next };
            let rounding = if along == 0.0 { 0.0 } else { 4.0 * *rounding };
            servo.course = Ahead { output, stop, line, sent: sent.map(|sent| sent - output), way };
            servo.lines = [[along, 0.0], [0.0; 2], [0.0; 2], [0.0; 2]];
            servo.core = [passes[0] - min(0.0, along) - rounding, passes[1] - max(0.0, along) + rounding];
        }
        if let Some(response) = model.response() {
            let at_stop = self.elsewhere.set_pose(courses.iter().map(|course| course.servo.course.stop));
            budget.spend(joints.len() * (cost::FORECAST_JOINT + cost::FORECAST_GAIN * joints.len()));
            servo::forecast(model, response, at_stop.all(model, budget)?.1, [clock.period, clock.window], courses)?;
        }
        for Course { tubes, cores, servo, .. } in courses.iter_mut() {
            let (tube, core) = (tubes.get_mut(which)?, cores.get_mut(which)?);
            has_changed |= (tube.lines, *core) != (servo.lines, servo.core);
            (*tube, *core) = (Tube::new(servo.lines), servo.core);
            (core[0] + tube.reach[0] - core[1] - tube.reach[1]).is_finite().then_some(())?;
        }
        Some(has_changed)
    }
}
