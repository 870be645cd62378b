//! Carries the cached gaps over to the proposed box, and lets a search prove again those that expire.

use super::*;

/// How far the body pairs have been gone through since the region or an expiry last changed.
#[derive(Clone, Default)]
pub(super) struct Scan {
    next: usize,
    /// The one at `next`, once it has been given out as expired.
    pub open: Option<Expired>,
    /// The least gap of those before.
    least: Option<MotionBound>,
    /// Whether one of those has expired, and was let pass since the step does not steer it.
    has_expired: bool,
}

impl Scan {
    pub fn least_gap(&self) -> f32 {
        self.least.map_or(f32::INFINITY, |least| least.gap_below().metres())
    }
}

/// A body pair with a gap that has expired.
#[derive(Clone, Copy)]
pub struct Expired {
    pub index: usize,
    pub now: MotionBound,
    /// The most that the region closes one of its gaps, from its centre.
    pub motion: f32,
}

impl Prover<'_> {
    /// Makes the proposed box, if there is one, the region. Gives each expired body pair once. One that has still
    /// expired on the next call is refused, if the step steers it.
    ///
    /// A region without lines reaches on by `ahead` times the step, and then serves every box that it holds.
    pub fn next_expired(&mut self, ahead: u8, budget: &mut Budget) -> Checked<Option<Expired>> {
        let (State { phase, scan, least_cached, has_braked, .. }, tables) = (&mut self.state, &mut self.tables);
        // A proposed box holds the last stop, but a proposed tube need not. Between ticks, the region is what is left of that.
        let holds_stop = tables.courses.is_empty() || *phase == Phase::Closed;
        let stop = |joint: &Joint, it: &Course| match has_braked {
            true => (it.range_of(joint, Span::Standing(View::Measured)), it.standing),
            false => (joint.accepted, it.accepted),
        };
        let is_left = |(joint, it): (&Joint, &Course)| (joint.region, it.region) != stop(joint, it);
        let is_held = |joint: &Joint| joint.region[0] <= joint.proposed[0] && joint.proposed[1] <= joint.region[1];
        let (is_proposed, is_ahead) = (*phase == Phase::Proposed, ahead > 0 && tables.courses.is_empty());
        if is_proposed && is_ahead && scan.next == usize::MAX && !scan.has_expired && tables.joints.iter().all(is_held)
        {
            *phase = Phase::Covered;
            return Ok(None);
        }
        if is_proposed || holds_stop && tables.joints.iter().zip(tables.courses.iter()).any(is_left) {
            afford(budget, cost::REGION_JOINT * tables.joints.len() + cost::BODY_PAIR * tables.cache.body_pairs.len())?;
            for (index, joint) in tables.joints.iter_mut().enumerate() {
                let mut range = joint.proposed;
                if is_ahead {
                    let further = sum(range, up_to((joint.next.output - joint.position()) * f32::from(ahead)));
                    range = if further.iter().all(|&end| contains(joint.limits, end)) { further } else { range };
                }
                let mut growth = max(joint.region[0] - range[0], range[1] - joint.region[1]);
                if let Some(course) = tables.courses.get_mut(index) {
                    budget.spend(cost::GROWTH_JOINT);
                    let tube;
                    (range, tube) = if is_proposed { (range, course.proposed) } else { stop(joint, course) };
                    growth = tube.growth(range, &core::mem::replace(&mut course.region, tube), joint.region);
                }
                (joint.region, joint.growth) = (range, Travel::above(growth));
            }
            sound(tables.geometry.tree.advance(tables.joints, budget))?;
            (*phase, *scan) = (if is_proposed { Phase::Covered } else { *phase }, Scan::default());
        }
        if let Some(Expired { index, now, .. }) = scan.open {
            let (path, verdict) = sound(tables.cache.sum_up(index, now, budget))?;
            if verdict.is_err() && *phase == Phase::Covered && tables.steers(path, budget)? {
                return verdict.map(|()| None);
            }
            scan.has_expired |= verdict.is_err();
        }
        let (mut least, mut was_open) = (scan.least.unwrap_or(MotionBound::FAR), scan.open.take().is_some());
        for (index, pair) in tables.cache.body_pairs.iter().enumerate().skip(scan.next) {
            let now = sound(tables.geometry.tree.motion_so_far(pair.path))?;
            if pair.expiry.has_come(now) && !was_open {
                let motion = tables.motion(pair.path, Amount::Region, budget)?;
                *scan = Scan { next: index, open: Some(Expired { index, now, motion }), least: Some(least), ..*scan };
                return Ok(scan.open);
            }
            (least, was_open) = (least.earlier(pair.expiry.touch.minus(now)), false);
        }
        *scan = Scan { next: usize::MAX, open: None, least: Some(least), ..*scan };
        *least_cached = if holds_stop { max(scan.least_gap(), *least_cached) } else { *least_cached };
        Ok(None)
    }

    /// Starts on the body pairs afresh.
    pub fn rescan(&mut self) {
        self.state.scan = Scan::default();
    }

    /// A group of the body pair that was given last.
    fn open_group(&self, index: usize) -> Checked<(Group, Expired)> {
        let group = sound(self.tables.cache.groups.get(index))?;
        Ok((*group, sound(self.state.scan.open.filter(|open| open.index == usize::from(group.body_pair)))?))
    }

    /// Lets `seek` prove one of a group's gaps over the region, or that of its enclosing hulls. Gives the bound. The
    /// hulls, or a lone gap, renew the group, to expire `early` metres before its margin.
    #[inline(never)]
    pub fn probe(
        &mut self,
        [index, number]: [usize; 2],
        early: f32,
        budget: &mut Budget,
        seek: impl Fn(&mut Probe, &mut Hint) -> Option<()>,
    ) -> Checked<f32> {
        let ((group, Expired { index: pair, now, motion }), tables) = (self.open_group(index)?, &mut self.tables);
        let (is_lone, margin) = (group.rule.count() == 1, group.rule.margin);
        let is_enclosing = number == index && !is_lone;
        let pieces = sound(if is_enclosing { Some(group.leaves) } else { group.pieces(number) })?;
        let pieces = sound(tables.geometry.pair(pieces, sound(tables.cache.body_pairs.get(pair))?.path))?;
        let gap = sound(tables.cache.gaps.get_mut(number))?;
        let placement = sound(tables.geometry.place(
            &pieces,
            self.elsewhere.set_pose(tables.joints.iter().map(Joint::centre)),
            budget,
        ))?;
        let mut probe = Probe::new(&placement, (tables.joints, tables.terms, motion, &tables.courses), budget);
        sound(seek(&mut probe, &mut gap.hint))?;
        let mut bound = probe.bound();
        if self.state.is_disagreeing && bound < margin + early && !is_enclosing {
            bound = max(self.by_cells((&pieces, number), (Span::Region, 0), [f32::MIN; 2], budget)?, bound);
        }
        let tables = &mut self.tables;
        let (gap, bound) = (sound(tables.cache.gaps.get_mut(number))?, Gap::below(bound));
        gap.bound = if is_enclosing || group.visited.is_before(now) { bound } else { gap.bound.max(bound) };
        let stored = sound(tables.cache.groups.get_mut(index))?;
        stored.visited = if is_lone { now } else { stored.visited };
        if (is_enclosing || is_lone) && bound.metres() > margin + early {
            stored.renew(now, bound, early);
        }
        Ok(bound.metres())
    }

    /// Draws a split group's gaps down by the motion since its last visit, and renews it from them, to expire `early` metres
    /// before its margin. Gives the gaps under `soon`, a bit each, and whether it has a close pair.
    pub fn settle(&mut self, index: usize, early: f32, soon: Gap, budget: &mut Budget) -> Checked<(u64, bool)> {
        let ((group, Expired { now, .. }), cache) = (self.open_group(index)?, &mut self.tables.cache);
        afford(budget, cost::GROUP_DRAW + cost::GAP * group.gaps().len())?;
        let (by, whole) = (now.minus(group.visited).gap_above(), group.expiry.least_gap(now));
        let (mut least, mut low, mut has_close, mut bit) = (Gap::NONE, 0, false, 1u64);
        for gap in sound(cache.gaps.get_mut(group.gaps()).filter(|gaps| !gaps.is_empty()))? {
            if gap.state != CLOSE {
                gap.bound = gap.bound.less(by).max(whole);
                (least, low) = (least.min(gap.bound), if gap.bound < soon { low | bit } else { low });
            }
            (has_close, bit) = (has_close | (gap.state == CLOSE), bit << 1);
        }
        let group = sound(cache.groups.get_mut(index))?;
        group.visited = now;
        group.renew(now, least, early);
        Ok((low, has_close))
    }
}
