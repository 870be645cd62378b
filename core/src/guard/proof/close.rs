//! Close pairs: two pieces that the gap cache cannot vouch for. Each has its own required gaps, and is proven by itself.

use super::*;
use crate::distance::Separation;

/// Metres by which a step keeps its required gaps. It fails them if either is not at least zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slack {
    pub over_box: f32,
    pub at_pose: f32,
}

// How much is known of a close pair. Each stage holds those before it.
pub(super) const NEW: u8 = 0;
/// Its plane is that of the last output.
pub(super) const MEASURED: u8 = 1;
/// Its standing bounds and required gaps are those of this tick's readings.
pub(super) const INSPECTED: u8 = 2;
/// Its slack is that of the proposed step.
pub(super) const PROVEN: u8 = 3;

/// A box that readings have widened is cut into cells if its bound is not this many metres more than enough.
const BEYOND: f32 = 0.001;
/// Radians or metres. A servo model whose lines are shorter has settled.
const SETTLED: f32 = 0.001;
/// The share of a step's motion that a reading which has sunk gets back. Without it, rounding would wear its allowance.
const CREDIT: f32 = 0.000_5;
/// The resolutions by which a stuck joint can seem to move: one for two readings, and one each for their steady offsets.
const BLUR: f32 = 3.0;

const VIEWS: [View; 2] = [View::Commanded, View::Measured];

/// Lengths are metres. Two of a kind are for the commanded view and the measured one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ClosePair {
    pub pieces: PiecePair,
    pub group: u32,
    pub cached: u32,
    pub required: Required,
    /// The plane at the last output, and the first piece's point on it.
    pub normal: Vec3,
    pub point: Vec3,
    pub gap: f32,
    /// The bounds over the standing boxes, and over the proposed ones.
    pub standing: [f32; 2],
    pub bounds: [f32; 2],
    /// A bound at the last output and along its stop.
    pub clearance: f32,
    /// The gaps at the proposed poses; NaN for one that was not measured.
    found: [Witnessed; 2],
    pub slack: Slack,
    /// The part of a stuck joint's allowance that only the proposed stop would use.
    for_stop: f32,
    /// The zones that its gap at rest was found for.
    pub(super) zones: u32,
    /// How often a proposed box that fails may be halved.
    pub cuts: u8,
    is_witnessed: u8,
    pub(super) stage: u8,
    /// Whether `bounds[1]` holds for the proposed box.
    pub(super) is_bounded: u8,
}

impl ClosePair {
    /// The gap at the last output, if it is witnessed.
    pub(super) fn witnessed(&self) -> Option<Witnessed> {
        (self.is_witnessed != 0).then_some(Witnessed(self.gap))
    }

    pub fn is_proven(&self) -> bool {
        self.stage == PROVEN
    }

    /// The step that it was proven for has been accepted.
    pub(super) fn reach(&mut self, zones: u32) {
        let slacks = [self.slack.at_pose + self.for_stop, self.slack.at_pose];
        for ((view, bound), found) in VIEWS.into_iter().zip(self.bounds).zip(self.found) {
            self.required.reach(view, bound, slacks, Some(found).filter(|it| !it.0.is_nan()), zones);
        }
        self.clearance = self.bounds[0];
    }
}

impl Prover<'_> {
    pub(super) fn close_pair(&mut self, index: usize) -> Checked<&mut ClosePair> {
        sound(self.tables.close.get_mut(index).filter(|_| index < self.state.close_count))
    }

    /// Makes one of a group's gaps a close pair. Gives whether there was room.
    pub fn admit(&mut self, [index, number]: [usize; 2]) -> Checked<bool> {
        let Tables { cache, close, geometry, .. } = &mut self.tables;
        let (group, gap) = (sound(cache.groups.get(index))?, sound(cache.gaps.get_mut(number))?);
        let Some(pair) = close.get_mut(self.state.close_count).filter(|_| gap.state == CACHED) else {
            return Ok(false);
        };
        let BodyPair { path, used, .. } = *sound(cache.body_pairs.get(usize::from(group.body_pair)))?;
        let (pieces, clearance) = (sound(geometry.pair(sound(group.pieces(number))?, path))?, self.state.least_cached);
        let required = Required::new(group.rule.margin, if group.is_changed == 0 { 0 } else { used.max(1) as u16 });
        *pair =
            ClosePair { pieces, group: index as u32, cached: number as u32, required, clearance, ..Zeroable::zeroed() };
        (gap.state, self.state.close_count) = (CLOSE, self.state.close_count + 1);
        Ok(true)
    }

    /// Hands a close pair that needs no less than its margin back to the gap cache. The last takes its place.
    pub fn release(&mut self, index: usize) -> Checked<()> {
        if self.close_pair(index)?.required.is_lowered() { Err(Refusal::Fault) } else { self.remove(index) }
    }

    #[inline(never)]
    pub(super) fn remove(&mut self, index: usize) -> Checked<()> {
        let (pair, last) = (*self.close_pair(index)?, *sound(self.close_pairs().last())?);
        let (state, Tables { cache, geometry, close, .. }) = (&mut self.state, &mut self.tables);
        let used = if pair.required.is_changed() { pair.required.used() } else { 0 };
        sound(cache.expire(pair.group as usize, used, &geometry.tree))?;
        let gap = sound(cache.gaps.get_mut(pair.cached as usize))?;
        (gap.bound, gap.state, *sound(close.get_mut(index))?) = (Gap::UNKNOWN, CACHED, last);
        (state.scan, state.least_cached) = (Default::default(), min(state.least_cached, pair.clearance));
        state.close_count -= 1;
        Ok(())
    }

    /// Lets a close pair's proposed boxes be halved so often. That only raises their bounds.
    pub fn cut(&mut self, index: usize, cuts: u8) -> Checked<()> {
        let pair = self.close_pair(index)?;
        (pair.stage, pair.cuts) = (pair.stage.min(if cuts > pair.cuts { INSPECTED } else { PROVEN }), cuts);
        Ok(())
    }

    /// Keeps only a close pair's plane, so that the next tick's work is the same whatever was read before.
    pub fn forget_proof(&mut self, index: usize) -> Checked<()> {
        self.close_pair(index).map(|pair| (pair.stage, pair.is_bounded, pair.cuts) = (pair.stage.min(MEASURED), 0, 0))
    }

    /// Finds a close pair's plane at the last output. Gives its gap, if that is witnessed.
    pub fn measure(&mut self, index: usize, budget: &mut Budget) -> Checked<Option<Witnessed>> {
        let ClosePair { stage, pieces, cached, normal, .. } = *self.close_pair(index)?;
        if stage < MEASURED {
            afford(budget, cost::INSPECT)?;
            let Tables { joints, courses, geometry, .. } = &self.tables;
            let stopping = |joint: usize| {
                let (position, passes) = (joints.get(joint)?.position(), courses.get(joint).map(|it| it.last.passes));
                Some(passes.map_or(0.0, |[low, high]| max(position - low, high - position)))
            };
            let stopping = sound(geometry.tree.motion(pieces.path, stopping, budget))?;
            let placement = sound(self.tables.geometry.place(&pieces, &mut self.at_output, budget))?;
            let hint = &mut sound(self.tables.cache.gaps.get_mut(cached as usize))?.hint;
            let (plane, point, found) = sound(Encounter::new(&placement, budget))?.measure(hint, normal, budget);
            found.map_or(afford(budget, 0), |_| Ok(()))?;
            let pair = self.close_pair(index)?;
            (pair.normal, pair.gap, pair.point, pair.stage) = (plane.normal, plane.gap, point, MEASURED);
            pair.clearance = max(plane.gap - stopping, pair.clearance);
            pair.is_witnessed = found.is_some().into();
        }
        Ok(self.close_pair(index)?.witnessed())
    }

    /// A close pair's witnessed gap at the pose of `elsewhere` and the most that it falls over up to three spans around that.
    #[inline(never)]
    fn gap_elsewhere(&mut self, index: usize, spans: &[Span], budget: &mut Budget) -> Checked<(Witnessed, [f32; 3])> {
        let (Tables { close, geometry, cache, joints, courses, terms, .. }, at) =
            (&mut self.tables, &mut self.elsewhere);
        afford(budget, cost::INSPECT + cost::POSE_JOINT * joints.len())?;
        let pair = sound(close.get(index))?;
        let placement = sound(geometry.place(&pair.pieces, at, budget))?;
        let hint = &mut { sound(cache.gaps.get(pair.cached as usize))?.hint };
        let encounter = sound(Encounter::new(&placement, budget))?;
        let (Separation { normal, .. }, _, found) = encounter.measure(hint, pair.normal, budget);
        let found = found.ok_or(afford(budget, 0).err().unwrap_or(Refusal::Unwitnessed(pair.group as usize)))?;
        let mut falls = [f32::INFINITY; 3];
        for (fall, &span) in falls.iter_mut().zip(spans) {
            // The two are rounded alike, so a span that closes nothing costs nothing.
            let level = sound(encounter.under(&Chords::new(normal), normal, hint.corners(), f32::MIN, budget))?;
            set_terms(terms, joints, (courses, span), budget);
            *fall = level - sound(placement.sweep(normal, hint, level, (terms, (&[], span)), budget))?;
            afford(budget, 0).and(sound((!fall.is_nan()).then_some(())))?;
        }
        Ok((found, falls))
    }

    /// A bound over a box, from a measured close pair's plane.
    #[inline(never)]
    fn sweep(&mut self, index: usize, span: Span, enough: f32, budget: &mut Budget) -> Checked<f32> {
        let Tables { close, geometry, cache, joints, courses, terms, .. } = &mut self.tables;
        afford(budget, cost::PROVE)?;
        let lines = (&**courses, span);
        set_terms(terms, joints, lines, budget);
        let extent = |joint: usize| terms.get(joint).map(|term| max(-term.range[0], term.range[1]));
        let pair = sound(close.get(index))?;
        let motion = sound(geometry.tree.motion(pair.pieces.path, extent, budget))?;
        if motion == 0.0 || pair.gap - motion >= enough + motion {
            return Ok(pair.gap - motion);
        }
        let (pieces, cached, mut bound) = (pair.pieces, pair.cached as usize, pair.gap - motion);
        let cuts = if matches!(span, Span::Proposed(_)) { pair.cuts } else { 0 };
        let is_read = matches!(span, Span::Standing(View::Measured) | Span::Proposed(View::Measured));
        let (is_read, is_long) = (is_read && self.state.is_disagreeing, is_longer(lines, LONG));
        let is_fitted = geometry.model.has_servo_model();
        let is_wide =
            |joint: usize| joints.get(joint).map(|joint| f32::from(joint.error[0] + joint.error[1] > WIDE_CELL));
        if !(is_long || is_read && is_fitted && sound(geometry.tree.motion(pieces.path, is_wide, budget))? > 0.0) {
            let placement = sound(geometry.place(&pieces, &mut self.at_output, budget))?;
            let hint = &sound(cache.gaps.get(cached))?.hint;
            let own = sound(placement.sweep(pair.normal, hint, enough, (terms, lines), budget))?;
            afford(budget, 0).or_else(|spent| if own < enough { Err(spent) } else { Ok(()) })?;
            bound = max(own, bound);
            if !(is_read && bound < enough + BEYOND || cuts > 0 && bound < enough) {
                return Ok(bound);
            }
        }
        let aim = if is_fitted { enough + BEYOND } else { f32::MIN };
        let cut =
            self.by_cells((&pieces, cached), (span, cuts), [enough, if is_long { enough } else { aim }], budget)?;
        Some(max(cut, bound)).filter(|&bound| bound >= enough || !budget.is_spent()).ok_or(Refusal::Budget)
    }

    /// Brings a close pair's standing bounds and required gaps up to this tick.
    pub fn inspect(&mut self, index: usize, budget: &mut Budget) -> Checked<&ClosePair> {
        let found = self.measure(index, budget)?;
        let ClosePair { mut required, stage, zones, gap, .. } = *self.close_pair(index)?;
        if stage >= INSPECTED || self.state.phase < Phase::Open {
            return Ok(self.close_pair(index)?);
        }
        let outside = required.margin() + ALLOWANCE;
        let [commanded, measured] = VIEWS.map(Span::Standing);
        let (is_fitted, lines) = (self.tables.geometry.model.has_servo_model(), (&*self.tables.courses, commanded));
        // A forecast in motion need not lie within the last one, so finding it would give room away on every tick.
        let is_forecast = is_fitted && is_longer(lines, SETTLED);
        let is_passing = is_forecast || is_longer(lines, 0.0) && !self.state.is_disagreeing;
        // Then no required gap hangs on the standing tube of pieces that keep their margin.
        let is_idle = is_passing && !(required.is_lowered() || required.is_changed());
        let enough = if is_idle { f32::MIN } else { outside };
        let measured = if self.state.is_exact { gap } else { self.sweep(index, measured, enough, budget)? };
        let differs = self.state.is_off_outputs && !is_idle && measured < outside;
        let commanded = if differs { self.sweep(index, commanded, outside, budget)? } else { measured };
        if let Some(found) = found {
            required.find_pose(View::Commanded, found);
            let is_overdue = required.is_overdue(self.tables.history.span());
            if is_overdue || required.is_changed() && commanded < required.least(View::Commanded, 0).over_box {
                let bound = self.sweep(index, Span::Resolution, outside, budget)?;
                required.find_box(View::Commanded, bound, found);
                required.end_room(if is_overdue { bound } else { f32::NEG_INFINITY });
            }
            if !(is_idle || is_forecast) {
                required.find_box(View::Measured, measured, found);
            }
        }
        // A servo's error grows with any motion, so its box needs room over the standing one.
        required.raise_box(View::Commanded, commanded, !is_fitted);
        required.raise_box(View::Measured, measured, false);
        required.read(false, false, !self.state.is_off_outputs);
        if zones != self.state.zones_here {
            self.find_rests(index, &mut required, budget)?;
        }
        let (zones, pair) = (self.state.zones_here, self.close_pair(index)?);
        (pair.required, pair.standing, pair.zones, pair.stage) = (required, [commanded, measured], zones, INSPECTED);
        pair.clearance = max(commanded, pair.clearance);
        Ok(pair)
    }

    /// Measures a close pair at each rest pose that lists it and has the last output in its zone.
    #[cold]
    fn find_rests(&mut self, index: usize, required: &mut Required, budget: &mut Budget) -> Checked<()> {
        let (model, group) = (self.tables.geometry.model, self.close_pair(index)?.group as usize);
        let [a, b] = sound(self.tables.slots_of(group))?;
        required.forget_rests();
        let poses = model.rest_joints.chunks(model.joints.len().max(1));
        for (number, (rest, pose)) in model.rests.iter().zip(poses).enumerate() {
            let (zone, listed) = (1 << (number % 32), sound(rest.pairs.of(model.rest_pairs))?);
            budget.spend(cost::REST_PAIR * listed.len());
            if self.state.zones_here & zone != 0 && listed.iter().any(|pair| { pair.parts } == [a.min(b), a.max(b)]) {
                self.elsewhere.set_pose(pose.iter().map(|joint| joint.position));
                let (found, [fall, ..]) = self.gap_elsewhere(index, &[Span::Resolution], budget)?;
                required.find_rest(zone, found, found.gap() - fall);
            }
        }
        Ok(())
    }

    /// By how much the proposed step keeps a close pair's required gaps; endlessly, if it steers none of its joints.
    pub fn prove(&mut self, index: usize, budget: &mut Budget) -> Checked<Slack> {
        let (zones, &mut ClosePair { stage, slack, pieces, .. }) = (self.state.zones, self.close_pair(index)?);
        sound((self.state.phase >= Phase::Proposed).then_some(()))?;
        budget.spend(if stage == PROVEN { cost::PROVEN } else { cost::PROVE });
        if stage == PROVEN || !self.tables.steers(pieces.path, budget)? {
            return Ok(if stage == PROVEN { slack } else { Slack { over_box: f32::INFINITY, at_pose: f32::INFINITY } });
        }
        let ClosePair { required, bounds: [_, known], is_bounded, .. } = *self.inspect(index, budget)?;
        let least = VIEWS.map(|view| required.least(view, zones).over_box);
        let enough = max(least[0], least[1]) + 0.5 * ALLOWANCE;
        let is_known = is_bounded != 0 && known >= enough;
        let [commanded, measured] = VIEWS.map(Span::Proposed);
        let measured = if is_known { known } else { self.sweep(index, measured, enough, budget)? };
        // The measured box holds the commanded one, but its bound must not lower what that requires outside a zone.
        let own = required.least(View::Commanded, 0).over_box;
        let is_lower = least[1] < least[0] || least[0] < own && self.state.is_off_outputs;
        let differs = is_lower && (least[1]..own + ALLOWANCE).contains(&measured);
        let enough = max(enough, own + 0.5 * ALLOWANCE);
        let commanded = if differs { self.sweep(index, commanded, enough, budget)? } else { measured };
        let over_box =
            if measured < least[1] { measured - least[1] } else { min(commanded - least[0], measured - least[1]) };
        let (mut at_pose, mut for_stop) = (f32::INFINITY, 0.0);
        let mut found = [Witnessed(f32::NAN); 2];
        for ((view, bound), found) in VIEWS.into_iter().zip([commanded, measured]).zip(&mut found) {
            let is_inside = min(bound, required.least(view, 0).at_pose) < required.margin();
            let is_own = view == View::Commanded || self.state.is_displaced || least[1] < least[0];
            if is_inside && over_box >= 0.0 && is_own {
                let proven = self.prove_poses(index, view, budget)?;
                (*found, at_pose, for_stop) = (proven.0, min(at_pose, proven.1), proven.2);
            }
        }
        let pair = self.close_pair(index)?;
        (pair.bounds, pair.is_bounded, pair.stage) = ([commanded, measured], 1, PROVEN);
        (pair.slack, pair.found, pair.for_stop) = (Slack { over_box, at_pose }, found, for_stop);
        Ok(pair.slack)
    }

    /// A view's gap at the proposed output, the slack there and at the proposed stop, and what only that stop uses of a
    /// stuck joint's allowance.
    #[inline(never)]
    fn prove_poses(&mut self, index: usize, view: View, budget: &mut Budget) -> Checked<(Witnessed, f32, f32)> {
        let (pair, zones, mut slack, mut for_stop) = (*self.close_pair(index)?, self.state.zones, f32::INFINITY, 0.0);
        pair.witnessed().ok_or(Refusal::Unwitnessed(pair.group as usize))?;
        let will_brake = !self.tables.courses.is_empty()
            && self.tables.joints.iter().any(|joint| joint.next.stop != joint.next.output);
        let is_read = view == View::Measured;
        let mut motion = |amount| self.tables.motion(pair.pieces.path, amount, budget);
        let [step, blur] = if is_read { [motion(Amount::Step)?, BLUR * motion(Amount::Resolution)?] } else { [0.0; 2] };
        let [step_credit, stop_credit] =
            [CREDIT * step, CREDIT * if is_read && will_brake { motion(Amount::Stop)? } else { step }];
        // At the last output, the proposed one, or its stop.
        let mut at = |prover: &mut Self, which: usize, spans: &[Span]| {
            let position = |joint: &Joint| [joint.position(), joint.next.output, joint.next.stop].get(which).copied();
            let joints = prover.tables.joints.iter();
            prover.elsewhere.set_pose(joints.map_while(|joint| Some(position(joint)? + joint.offset_in(view))));
            prover.gap_elsewhere(index, spans, budget)
        };
        if is_read || pair.required.is_pose_displaced(view) {
            let spans = [Span::Unread, Span::NextStop, Span::NextOutput];
            let spans = sound(spans.get(..if is_read { 2 + usize::from(will_brake) } else { 0 }))?;
            let (found, [unread, to_stop, to_output]) = at(self, 0, spans)?;
            let required = &mut self.close_pair(index)?.required;
            if is_read {
                required.move_mark(found, [pair.standing[1], blur], pair.zones);
            }
            required.find_pose(view, found);
            if is_read {
                // Any joint may be stuck, so none pays for another here.
                let left = required.unpaid(found.gap() - unread, zones);
                let by_step = left + step_credit - if will_brake { to_output } else { to_stop };
                slack = min(by_step, left + stop_credit - to_stop);
                for_stop = min(by_step, ALLOWANCE) - min(slack, ALLOWANCE);
            }
        }
        let at_output = at(self, 1, &[])?.0;
        let at_stop = if will_brake { at(self, 2, &[])?.0 } else { at_output };
        let least = self.close_pair(index)?.required.least(view, zones).at_pose;
        Ok((at_output, min(slack, min(at_output.gap(), at_stop.gap()) - least), for_stop))
    }
}
