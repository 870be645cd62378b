//! Tubes: the part of a joint box that the arm can reach when its joints keep in step.
//!
//! A tube is a smaller box, the *core*, plus any share from 0 to 1 of each of a few *lines* through joint space. A line
//! may thicken along its length. Only the lines are kept: the core is what they leave of the joint box.

use super::*;

/// A joint whose axis is within this sine of a plane's normal is upright.
const UPRIGHT: f32 = 0.05;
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
        let change =
            Self::new(core::array::from_fn(|line| [0, 1].map(|part| self.lines[line][part] - old.lines[line][part])));
        let ([low, high], [old_low, old_high]) = (sum(self.core(range), change.reach), old.core(old_range));
        let rounding = if self == old { 0.0 } else { 16.0 * ROUNDOFF * max(range[0].abs(), range[1].abs()) };
        if (self, range) == (old, old_range) { 0.0 } else { max(old_low - low, high - old_high) + rounding }
    }
}

impl Course {
    /// The lines of a span. Those of the resolution are none.
    pub fn tube(&self, span: Span) -> &Tube {
        match span {
            Span::Standing(View::Commanded) => &self.tubes[BRAKE],
            Span::Standing(View::Measured) => &self.standing,
            Span::Proposed(View::Commanded) => &self.tubes[NEXT],
            Span::Proposed(View::Measured) => &self.proposed,
            Span::Region => &self.region,
            Span::Resolution => &Tube { lines: [[0.0; 2]; LINES], reach: [0.0; 2] },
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
    /// Lets the period pass for the stops and the servo model. Gives whether the standing tube has changed.
    #[inline(never)]
    pub(super) fn pass(&mut self, budget: &mut Budget) -> Option<bool> {
        self.brake();
        let (Tables { geometry: Geometry { model, .. }, courses, transition, .. }, clock) =
            (&mut self.tables, self.state.clock);
        if let Some((response, transition)) = model.response().zip(transition.first_mut()) {
            let period = if clock.has_ticked { clock.period } else { INSTANT };
            *transition = if transition.period == period { *transition } else { Transition::over(response, period) };
            servo::advance(model, transition, self.at_output.all(model, budget)?, courses)?;
        }
        let has_changed = self.lay_tube(BRAKE, budget)?;
        self.tables.courses.iter_mut().for_each(|course| course.standing = course.loosened(&course.tubes[BRAKE]));
        Some(has_changed)
    }

    /// Widens the joints for what the readings say, once each has taken its own in. Gives whether any has grown wider.
    #[inline(never)]
    pub(super) fn loosen(&mut self, readings: Option<&[f32]>, has_moved: &mut bool) -> Option<bool> {
        let (Tables { geometry: Geometry { model, .. }, courses, joints, .. }, mut has_grown) =
            (&mut self.tables, false);
        for (index, (joint, course)) in joints.iter_mut().zip(courses.iter_mut()).enumerate() {
            let reading = readings.and_then(|pose| pose.get(index).copied());
            let off = model.response().map_or(joint.error[0] + joint.error[1], |it| course.servo.read(reading, it));
            let looseness = min(1.0, off / LOOSE);
            has_grown |= looseness > core::mem::replace(&mut course.looseness, looseness);
            course.standing = course.loosened(&course.tubes[BRAKE]);
        }
        let is_astray = courses.iter().any(|course| course.looseness > 0.0);
        for (index, joint) in joints.iter_mut().enumerate().filter(|_| model.has_servo_model()) {
            let Servo { sag, excess, .. } = courses.get(index)?.servo;
            *has_moved |= joint.read(joint.position() + if is_astray { sag + excess } else { 0.0 });
            joint.error = if is_astray { servo::widening(model, index, courses)? } else { [0.0; 2] };
        }
        Some(has_grown)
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

impl Encounter<'_> {
    /// A lower bound on the gap in every pose of a span's tube, whose joint box the terms give, from any unit `normal`.
    /// No more work goes into a bound of `enough`. `docs/safety.md` gives the argument.
    #[inline(never)]
    pub fn along_tube(
        &self,
        normal: Vec3,
        hint: &Hint,
        enough: f32,
        tube: (&[Term], Lines),
        budget: &mut Budget,
    ) -> Option<f32> {
        let (terms, (courses, span)) = tube;
        let (centre, skew, rounding) = (self.mover.pose.translation, 2.0 * self.angular_error, self.rounding());
        // Adds any amount within `half` of `middle` of a motion. The size of a point's slope is at most `top`, plus
        // `share` of what it has more than the centre.
        let mut chords = Chords::new(normal);
        let mut add = |across: Vec3, slope: f32, [middle, half]: [f32; 2]| {
            let top = max(slope.abs(), across.length() * self.reach * ROUND_UP + rounding);
            let chord = [middle * slope - half * top, middle - half * slope / top];
            chords.add(across, chord);
            if top > slope.abs() {
                chords.offer(across, chord, [middle - half, middle + half].map(|end| [end * slope, end]));
            }
            (top, slope / top)
        };
        // What a link that ends within `reach` of `way` loses beyond the first order. One that hangs can only swing up.
        let swing = |way: Vec3, reach: f32, [angle, twist, spin, tilt]: [f32; 4]| {
            let (length, rise) = (way.length() + reach + rounding, max(0.0, normal.dot(way) + reach + rounding));
            let signed = angle * rise + length * (spin + angle * (tilt + skew + angle / 3.0));
            0.5 * angle * min(signed, angle * length) + twist * length
        };
        // For each line: its `across` and slope, and the turn that it makes.
        let mut lines = [(Vec3::ZERO, 0.0, Vec3::ZERO); LINES];
        // The terms of second order, joint by joint and link by link, and what goes into them.
        let (mut by_joints, mut by_links, mut tilt, mut upright_tilt) = (0.0, 0.0, 0.0, 0.0);
        let (mut turn, mut loose, mut askew, mut twist, mut angle) = (Vec3::ZERO, 0.0, 0.0, 0.0, 0.0);
        let (mut link, mut spin): (Option<(Vec3, Vec3)>, f32) = (None, 0.0);
        for (joint, gain) in self.joints() {
            budget.spend(cost::TUBE_CERTIFICATE_JOINT);
            let (frame, index) = (self.frames.get(usize::from(joint.body))?, usize::from(joint.joint));
            let (range, tube, axis) = (terms.get(index)?.range, courses.get(index)?.tube(span), frame.rotation.z);
            let ([low, high], extent) = (tube.core(range), gain.abs() * max(-range[0], range[1]));
            let (arm, core) =
                (centre - frame.translation, [0.5 * gain * (low + high), 0.5 * (gain * (high - low)).abs()]);
            let across = if joint.slides == 0 { normal.cross(axis) } else { Vec3::ZERO };
            let (slope, lean) =
                (if joint.slides == 0 { across.dot(arm) } else { normal.dot(axis) }, across.length() + skew);
            let lever = if joint.slides == 0 { axis.cross(arm).length() + self.reach + rounding } else { 1.0 };
            let own = extent
                * (lever * (tilt + lean * extent * (0.5 + extent / 6.0))
                    + rounding
                    + 2.0 * skew * f32::from(joint.slides));
            let turns = joint.slides == 0 && (link.is_some() || lean > UPRIGHT);
            let (top, share) = add(across, slope, core);
            if turns {
                let (first, origin) = link.unwrap_or((axis, frame.translation));
                by_links += swing(frame.translation - origin, 0.0, [angle, twist, spin, upright_tilt]);
                spin += extent * (normal.dot(axis).abs() + skew);
                let slant = axis.cross(first).length() + 2.0 * skew;
                (twist, askew) = (twist + 0.5 * extent * (askew + angle * slant), askew + extent * slant);
                (turn, loose, link) =
                    (turn + axis * core[0], loose + core[1] + extent * skew, Some((first, frame.translation)));
                angle = 0.0;
            }
            for (line, [along, taper]) in
                lines.iter_mut().zip(tube.lines).filter(|(line, own)| *own != [0.0; 2] || line.2 != Vec3::ZERO)
            {
                budget.spend(cost::TUBE_CERTIFICATE_LINE);
                let (along, taper) = (along * gain, taper * gain.abs());
                (line.0, line.1) = (line.0 + across * (along - taper * share), line.1 + slope * along - taper * top);
                if turns {
                    (line.2, turn, loose) = (line.2 + axis * along, turn + axis * (0.5 * along), loose + taper);
                    angle += 0.5 * line.2.length();
                }
            }
            angle += if turns { turn.length() + loose } else { 0.0 };
            by_links += if turns { extent * (lever * upright_tilt + rounding) } else { own };
            (by_joints, tilt) = (by_joints + own, tilt + if joint.slides == 0 { lean * extent } else { 0.0 });
            upright_tilt = if link.is_none() { tilt } else { upright_tilt };
        }
        by_links +=
            link.map_or(0.0, |(_, origin)| swing(centre - origin, self.reach, [angle, twist, spin, upright_tilt]));
        for (across, slope, _) in lines.into_iter().filter(|line| (line.0, line.1) != (Vec3::ZERO, 0.0)) {
            add(across, slope, [0.5; 2]);
        }
        budget.spend(cost::TUBE_CERTIFICATE);
        chords.change -= min(by_links, by_joints) * ROUND_UP;
        self.under(&chords, normal, hint.corners(), enough, budget)
    }
}
