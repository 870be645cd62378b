//! A tick: it is opened, a step is proposed, and that is accepted or the last stop is followed.

use super::*;

/// Seconds. A longer period counts as this, which keeps its square a number.
const LONGEST_PERIOD: f32 = 3_600.0;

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
    #[inline(always)]
    pub fn motion(&self, path: Path, amount: impl Fn(&Joint) -> f32, budget: &mut Budget) -> Checked<f32> {
        sound(self.geometry.tree.motion(path, |joint| self.joints.get(joint).map(&amount), budget))
    }

    /// Whether the proposed step steers any joint of a path. If not, it is no worse for the path than a refusal.
    pub(super) fn steers(&self, path: Path, budget: &mut Budget) -> Checked<bool> {
        Ok(self.motion(path, |joint| f32::from(u8::from(joint.next != joint.brake)), budget)? != 0.0)
    }
}

impl Prover<'_> {
    /// Opens a tick of `period` seconds, once the last has ended. After a refusal, only the stop can be followed.
    pub fn begin(&mut self, _: &Key, period: f32, readings: Option<&[f32]>, budget: &mut Budget) -> Checked<()> {
        let (state, tables, is_good) = (&mut self.state, &mut self.tables, period > 0.0 && period.is_finite());
        state.phase = if state.phase == Phase::Closed { Phase::Braking } else { return Err(Refusal::Fault) };
        if is_good {
            state.period = min(period, LONGEST_PERIOD);
            let stage = if tables.history.pass(state.period, tables.joints) { MEASURED } else { PROVEN };
            for pair in tables.close.iter_mut().take(state.close_count) {
                pair.required.pass(state.period);
                // A search that gave no witness may give one from where it ended.
                pair.stage = if pair.found(2).is_some() { pair.stage.min(stage) } else { NEW };
            }
        }
        tables.joints.iter_mut().for_each(|joint| joint.begin(state.period));
        is_good.then_some(()).ok_or(Refusal::BadPeriod)?;
        if readings.is_some() || state.is_off_outputs {
            self.read(readings)?;
        }
        self.state.zones_here = self.tables.zones(|_, joint| [joint.position(); 2], budget);
        let is_exact = |it: &Joint| it.resolution == 0.0 && it.sent[0] == it.sent[1] && it.last.stop == it.position();
        self.state.is_exact =
            self.state.close_count > 0 && !self.state.is_off_outputs && self.tables.joints.iter().all(is_exact);
        self.state.phase = Phase::Open;
        Ok(())
    }

    /// Without readings, each joint counts as read at its output.
    #[inline(never)]
    fn read(&mut self, readings: Option<&[f32]>) -> Checked<()> {
        readings.is_none_or(|pose| self.is_pose(pose)).then_some(()).ok_or(Refusal::BadReading)?;
        let (state, Tables { joints, close, .. }) = (&mut self.state, &mut self.tables);
        let is_lost = |(joint, &x): (&Joint, &f32)| max(joint.sent[0] - x, x - joint.sent[1]) > joint.tracking;
        joints.iter().zip(readings.unwrap_or_default()).position(is_lost).map(Refusal::Tracking).map_or(Ok(()), Err)?;
        let (mut has_moved, mut has_grown, mut is_different, disagreed) = (false, false, false, state.is_disagreeing);
        (state.is_off_outputs, state.is_displaced, state.is_disagreeing) = (false, false, false);
        for (index, joint) in joints.iter_mut().enumerate() {
            has_moved |= joint.read(readings.and_then(|pose| pose.get(index).copied()).unwrap_or(joint.position()));
            let (standing, rounding) = (joint.covered(View::Measured, &joint.brake), joint.noise() - joint.resolution);
            has_grown |= standing[0] < joint.accepted[0] - rounding || standing[1] > joint.accepted[1] + rounding;
            is_different |= core::mem::replace(&mut joint.standing, standing) != standing;
            state.is_off_outputs |= joint.offset != 0.0;
            state.is_displaced |= joint.steady_offset != 0.0;
            state.is_disagreeing |= joint.error[0] + joint.error[1] > joint.noise();
        }
        let agrees_again = disagreed && !state.is_disagreeing;
        for pair in close.iter_mut().take(state.close_count) {
            pair.required.read(has_moved, has_grown, agrees_again);
            pair.stage = pair.stage.min(if has_moved || is_different || agrees_again { MEASURED } else { PROVEN });
        }
        Ok(())
    }

    /// Makes a move for each joint the proposed step, if it keeps the limits. What is proven of a box that holds the
    /// new one stays proven.
    pub fn propose(&mut self, step: impl Fn(usize, &Joint) -> Option<Move>, budget: &mut Budget) -> Checked<()> {
        let (state, tables) = (&mut self.state, &mut self.tables);
        state.phase = if state.phase < Phase::Open { return Err(Refusal::Fault) } else { Phase::Open };
        afford(budget, cost::PROPOSE_JOINT * tables.joints.len())?;
        let (mut is_different, mut has_grown, mut verdict) = (false, false, Ok(()));
        for (index, (joint, range)) in tables.joints.iter_mut().zip(tables.geometry.tree.ranges.iter()).enumerate() {
            let allowed = step(index, joint).filter(|step| joint.allows(step, state.period));
            let next = allowed.unwrap_or(joint.brake);
            let [low, high] = joint.covered(View::Measured, &next);
            is_different |= next != joint.next;
            joint.has_grown = f32::from(u8::from(low < joint.proposed[0] || high > joint.proposed[1]));
            (joint.next, joint.proposed, has_grown) = (next, [low, high], has_grown | (joint.has_grown != 0.0));
            if allowed.is_none() || low < range[0] || high > range[1] {
                verdict = Err(if allowed.is_none() { Refusal::Limit(index) } else { Refusal::Tracking(index) });
            }
        }
        for index in 0..if is_different || has_grown { state.close_count } else { 0 } {
            let growth = tables.motion(sound(tables.close.get(index))?.pieces.path, |joint| joint.has_grown, budget)?;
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
        while self.next_expired(budget)?.is_some() {}
        sound((self.state.phase == Phase::Covered).then_some(()))?;
        for index in 0..self.state.close_count {
            let Slack { over_box, at_pose } = self.prove(index, budget)?;
            let group = sound(self.tables.close.get(index))?.group as usize;
            (over_box >= 0.0 && at_pose >= 0.0).then_some(()).ok_or(Refusal::TooClose(group))?;
        }
        let proven = self.tables.close.iter_mut().take(self.state.close_count).filter(|pair| pair.is_proven());
        proven.for_each(|pair| pair.reach(self.state.zones));
        self.tables.joints.iter_mut().for_each(|joint| joint.accepted = joint.proposed);
        self.state.least_cached = self.state.scan.least_gap();
        Ok(self.take(true))
    }

    /// Ends the tick with a move along the stop that was accepted last. Gives whether the output changed.
    pub fn follow_stop(&mut self, _: &Key) -> bool {
        self.state.phase >= Phase::Braking && self.take(false)
    }

    fn take(&mut self, is_accepted: bool) -> bool {
        let (Tables { joints, history, close, .. }, mut has_moved, mut is_different) = (&mut self.tables, false, false);
        history.keep(joints);
        for joint in joints.iter_mut() {
            let step = if is_accepted { joint.next } else { joint.brake };
            has_moved |= step.output != joint.position();
            is_different |= step != joint.last;
            let sent = if history.is_kept() { joint.sent } else { [step.output; 2] };
            (joint.last, joint.sent) = (step, [min(sent[0], step.output), max(sent[1], step.output)]);
        }
        self.at_output.set_pose(joints.iter().map(Joint::position));
        for pair in close.iter_mut().take(if is_different { self.state.close_count } else { 0 }) {
            if !(is_accepted && pair.stage == PROVEN) {
                pair.required.follow_stop();
            }
            pair.stage = NEW;
        }
        self.state.phase = Phase::Closed;
        has_moved
    }
}
