//! A tick: it is opened, a step is proposed, and that is accepted or the last stop is followed.

use super::*;

/// Seconds. A longer period counts as this, which keeps its square a number.
const LONGEST_PERIOD: f32 = 3_600.0;

/// Seconds. A search may make a stop no longer, so that its clock resolves a tick.
const LONGEST_HOLD: f32 = 4.0;

impl Tables<'_> {
    /// The rest poses in whose zones each joint's two `positions` lie, a bit each.
    pub fn zones(&self, positions: impl Fn(usize, &Joint) -> [f32; 2], budget: &mut Budget) -> u32 {
        let (rests, mut zones) = (self.geometry.model.rest_joints, 0);
        budget.spend(cost::REST_JOINT * rests.len());
        for (number, rest) in rests.chunks(self.joints.len().max(1)).enumerate() {
            let is_within = self.joints.iter().zip(rest).enumerate().all(|(index, (joint, rest))| {
                positions(index, joint).iter().all(|position| (position - rest.position).abs() <= rest.within)
            });
            zones |= u32::from(is_within) << (number % 32);
        }
        zones
    }

    /// The most that a gap along a path closes when each joint moves by its `amount`.
    #[inline(never)]
    pub fn motion(&self, path: Path, amount: Amount, budget: &mut Budget) -> Checked<f32> {
        sound(self.geometry.tree.motion(path, |joint| self.joints.get(joint).map(|it| it.amount(amount)), budget))
    }

    /// Whether the proposed step steers any joint of a path. If not, it is no worse for the path than a refusal.
    pub(super) fn steers(&self, path: Path, budget: &mut Budget) -> Checked<bool> {
        Ok(self.motion(path, Amount::Steered, budget)? != 0.0)
    }
}

impl Prover<'_> {
    /// Opens a tick of `period` seconds, once the last has ended. After a refusal, only the stop can be followed.
    pub fn begin(&mut self, _: &Key, period: f32, readings: Option<&[f32]>, budget: &mut Budget) -> Checked<()> {
        let (state, tables, is_good) = (&mut self.state, &mut self.tables, period > 0.0 && period.is_finite());
        state.has_moved = false;
        // What a query has left there must not change a tick's work, and so its step.
        self.elsewhere.forget();
        state.phase = if state.phase == Phase::Closed { Phase::Braking } else { return Err(Refusal::Fault) };
        state.clock.period = if is_good { min(period, LONGEST_PERIOD) } else { state.clock.period };
        let (is_timed, period, mut has_changed) = (period != 0.0, state.clock.period, false);
        has_changed |= is_good && tables.history.pass(period, tables.joints);
        if tables.courses.is_empty() || period == 0.0 {
            tables.joints.iter_mut().for_each(|joint| joint.begin(period));
        } else {
            has_changed |= sound(self.pass(is_timed, budget))?;
        }
        is_good.then_some(()).ok_or(Refusal::BadPeriod)?;
        self.state.clock.has_ticked = true;
        for pair in self.tables.close.iter_mut().take(self.state.close_count) {
            pair.required.pass(period);
            // A search that gave no witness may give one from where it ended.
            pair.stage = if pair.witnessed().is_none() {
                NEW
            } else {
                pair.stage.min(if has_changed { MEASURED } else { PROVEN })
            };
        }
        if readings.is_some() || self.state.is_off_outputs {
            self.read(readings)?;
        }
        self.state.zones_here = self.tables.zones(|_, joint| [joint.position(); 2], budget);
        let Tables { joints, courses, .. } = &self.tables;
        let is_exact =
            |(index, it): (usize, &Joint)| it.around(Span::Standing(View::Commanded), courses.get(index)) == [0.0; 2];
        self.state.is_exact =
            self.state.close_count > 0 && !self.state.is_off_outputs && joints.iter().enumerate().all(is_exact);
        self.state.phase = Phase::Open;
        Ok(())
    }

    /// Without readings, each joint counts as read at its output.
    #[inline(never)]
    fn read(&mut self, readings: Option<&[f32]>) -> Checked<()> {
        readings.is_none_or(|pose| self.is_pose(pose)).then_some(()).ok_or(Refusal::BadReading)?;
        let (Tables { joints, geometry, .. }, mut has_moved) = (&mut self.tables, false);
        let is_lost = |(joint, &x): (&Joint, &f32)| max(joint.sent[0] - x, x - joint.sent[1]) > joint.tracking;
        joints.iter().zip(readings.unwrap_or_default()).position(is_lost).map(Refusal::Tracking).map_or(Ok(()), Err)?;
        for (index, joint) in joints.iter_mut().enumerate().filter(|_| !geometry.model.has_servo_model()) {
            let reading = readings.and_then(|pose| pose.get(index).copied()).unwrap_or(joint.position());
            has_moved |= joint.read(reading, self.state.close_count > 0);
        }
        let [mut has_grown, mut is_different] =
            if self.tables.courses.is_empty() { [false; 2] } else { sound(self.loosen(readings, &mut has_moved))? };
        let (state, Tables { joints, courses, close, .. }) = (&mut self.state, &mut self.tables);
        let (disagreed, was_off_outputs) = (state.is_disagreeing, state.is_off_outputs);
        (state.is_off_outputs, state.is_displaced, state.is_disagreeing) = (false, false, false);
        for (index, joint) in joints.iter_mut().enumerate() {
            let standing = joint.range_of(Span::Standing(View::Measured), courses.get(index));
            let rounding = joint.noise() - joint.resolution;
            // A new forecast need not lie within the last, so with a servo model only its widening counts.
            let is_beyond = standing[0] < joint.accepted[0] - rounding || standing[1] > joint.accepted[1] + rounding;
            has_grown |= is_beyond && courses.get(index).is_none_or(|course| course.is_fitted == 0);
            is_different |= core::mem::replace(&mut joint.standing, standing) != standing;
            state.is_off_outputs |= joint.offset != 0.0 || joint.error != [0.0; 2];
            state.is_displaced |= joint.steady_offset != 0.0;
            state.is_disagreeing |= joint.error[0] + joint.error[1] > joint.noise();
        }
        state.is_widened |= has_grown;
        let agrees_again = disagreed && !state.is_disagreeing || was_off_outputs && !state.is_off_outputs;
        for pair in close.iter_mut().take(state.close_count) {
            pair.required.read(has_moved, has_grown, agrees_again || !state.is_off_outputs);
            pair.stage = pair.stage.min(if has_moved || is_different || agrees_again { MEASURED } else { PROVEN });
        }
        Ok(())
    }

    /// Makes a move for each joint the proposed step, if it keeps the limits. The stops are worked out here, and take
    /// at least `hold` seconds. What is proven of a box that holds the new one stays proven.
    pub fn propose(
        &mut self,
        step: impl Fn(usize, &Joint) -> Option<Move>,
        hold: f32,
        budget: &mut Budget,
    ) -> Checked<()> {
        let (State { phase, clock, .. }, Tables { joints, courses, .. }) = (&mut self.state, &mut self.tables);
        *phase = if *phase < Phase::Open { return Err(Refusal::Fault) } else { Phase::Open };
        afford(budget, cost::PROPOSE_JOINT * joints.len() + cost::PROPOSE_COURSE * courses.len())?;
        let (mut is_different, mut has_grown, mut verdict) = (false, false, Ok(()));
        for (index, joint) in joints.iter_mut().enumerate() {
            let allowed = match courses.get_mut(index) {
                Some(course) => course.propose(joint, step(index, joint), min(LONGEST_HOLD, hold), clock),
                None => step(index, joint).filter(|step| joint.allows(step)),
            };
            verdict = allowed.map_or(Err(Refusal::Limit(index)), |_| verdict);
            let next = allowed.unwrap_or(joint.brake);
            is_different |= core::mem::replace(&mut joint.next, next) != next;
        }
        is_different |= !courses.is_empty() && sound(self.lay_tube(NEXT, budget))?;
        let (state, tables) = (&mut self.state, &mut self.tables);
        for (index, (joint, range)) in tables.joints.iter_mut().zip(tables.geometry.tree.ranges.iter()).enumerate() {
            let (before, mut is_steered) = (joint.proposed, joint.next != joint.brake);
            let is_wider = if let Some(course) = tables.courses.get_mut(index) {
                let (tube, Course { tubes, cores, .. }) = (course.loosened(&course.tubes[NEXT]), &*course);
                is_steered |= course.motions[NEXT] != course.motions[BRAKE];
                // The others' motion shakes a joint, by the servo model.
                is_steered |= course.is_fitted != 0 && (tubes[NEXT], cores[NEXT]) != (tubes[BRAKE], cores[BRAKE]);
                joint.proposed = course.range_of(joint, Span::Proposed(View::Measured));
                core::mem::replace(&mut course.proposed, tube) != tube
                    || joint.proposed[0] < before[0]
                    || joint.proposed[1] > before[1]
            } else {
                joint.proposed = joint.covered(View::Measured, [joint.next.output; 2]);
                joint.proposed[0] < before[0] || joint.proposed[1] > before[1]
            };
            (joint.has_grown, joint.is_steered, has_grown) = (is_wider.into(), is_steered.into(), has_grown | is_wider);
            if joint.proposed[0] < range[0] || joint.proposed[1] > range[1] {
                verdict = verdict.and(Err(Refusal::Tracking(index)));
            }
        }
        for index in 0..if is_different || has_grown { state.close_count } else { 0 } {
            let path = sound(tables.close.get(index))?.pieces.path;
            let growth = tables.motion(path, Amount::Widened, budget)?;
            let pair = sound(tables.close.get_mut(index))?;
            pair.is_bounded &= u8::from(growth == 0.0);
            pair.stage = pair.stage.min(if is_different || pair.is_bounded == 0 { INSPECTED } else { PROVEN });
        }
        let ends = |_, joint: &Joint| [joint.next.output, joint.next.stop];
        state.zones = if state.zones_here == 0 { 0 } else { state.zones_here & tables.zones(ends, budget) };
        verdict.inspect(|()| state.phase = Phase::Proposed)
    }

    /// Makes the proposed step the output, if every two pieces are proven to keep their required gaps. Gives whether
    /// the output changed.
    pub fn accept(&mut self, budget: &mut Budget) -> Checked<bool> {
        // Each body pair is given at most once.
        while self.next_expired(0, budget)?.is_some() {}
        sound((self.state.phase == Phase::Covered).then_some(()))?;
        for index in 0..self.state.close_count {
            let Slack { over_box, at_pose } = self.prove(index, budget)?;
            let group = sound(self.tables.close.get(index))?.group as usize;
            (over_box >= 0.0 && at_pose >= 0.0).then_some(()).ok_or(Refusal::TooClose(group))?;
        }
        let proven = self.tables.close.iter_mut().take(self.state.close_count).filter(|pair| pair.is_proven());
        proven.for_each(|pair| pair.reach(self.state.zones));
        self.tables.joints.iter_mut().for_each(|joint| joint.accepted = joint.proposed);
        self.tables.courses.iter_mut().for_each(|course| course.accepted = course.proposed);
        (self.state.least_cached, self.state.is_widened) = (self.state.scan.least_gap(), false);
        Ok(self.take(true))
    }

    /// Ends the tick: unless a step was accepted, along the stop of the last. Gives whether the tick changed the output.
    pub fn end(&mut self, _: &Key) -> bool {
        if self.state.phase >= Phase::Braking { self.take(false) } else { self.state.has_moved }
    }

    fn take(&mut self, is_accepted: bool) -> bool {
        let (Tables { joints, courses, history, close, .. }, mut has_moved, mut is_different) =
            (&mut self.tables, false, false);
        history.keep(joints);
        courses.iter_mut().for_each(|it| it.last = if is_accepted { it.motions[NEXT] } else { it.motions[BRAKE] });
        for joint in joints.iter_mut() {
            let step = if is_accepted { joint.next } else { joint.brake };
            has_moved |= step.output != joint.position();
            is_different |= step != joint.last;
            let sent = if history.span() > 0.0 { joint.sent } else { [step.output; 2] };
            (joint.last, joint.sent) = (step, [min(sent[0], step.output), max(sent[1], step.output)]);
        }
        self.at_output.set_pose(joints.iter().map(Joint::position));
        for pair in close.iter_mut().take(if is_different { self.state.close_count } else { 0 }) {
            if !(is_accepted && pair.stage == PROVEN) {
                pair.required.follow_stop();
            }
            pair.stage = NEW;
        }
        self.state.has_braked = !is_accepted && self.state.phase >= Phase::Open;
        (self.state.phase, self.state.has_moved) = (Phase::Closed, has_moved);
        has_moved
    }
}
