//! Starting, and changing the world: what was known of the groups that are touched is dropped. The work is bounded by
//! the tables, and not by a tick's budget.

use super::*;

/// How far a sliding joint may be read beyond its limits, its start and its rest poses: a share of that range, and metres.
const OVERREACH: [f32; 2] = [0.125, 0.01];

/// The pairs that a change touches: those of two slots, either of which may be [`Touched::ANY`].
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Touched(pub [u16; 2]);

impl Touched {
    pub const ANY: u16 = u16::MAX;
    pub const ALL: Self = Self([Self::ANY; 2]);
    pub const NOTHING: Self = Self([Self::ANY - 1; 2]);

    pub fn holds(self, [a, b]: [u16; 2]) -> bool {
        let is = |own: u16, slot: u16| own == slot || own == Self::ANY;
        is(self.0[0], a) && is(self.0[1], b) || is(self.0[0], b) && is(self.0[1], a)
    }
}

impl Tables<'_> {
    #[inline(never)]
    pub fn slots_of(&self, group: usize) -> Option<[u16; 2]> {
        let [a, b] = self.cache.groups.get(group)?.leaves.map(|leaf| self.geometry.pieces.get(usize::from(leaf)));
        Some([a?.slot, b?.slot])
    }

    /// Whether a group is touched and, if so, whether it is still checked as it was.
    #[inline(never)]
    fn outlasts(&self, index: usize, touched: &[Touched]) -> Checked<Option<bool>> {
        let (slots, group) = (sound(self.slots_of(index))?, sound(self.cache.groups.get(index))?);
        let is_same = || self.world.rule(&self.geometry, group.leaves, &mut Budget::ample()) == Some(group.rule);
        Ok(touched.iter().any(|it| it.holds(slots)).then(is_same))
    }
}

impl<'a> Prover<'a> {
    /// Puts the arm at rest at a pose, with no past.
    pub fn restart(&mut self, _: &Key, pose: &[f32]) -> Option<()> {
        let Tables { geometry: Geometry { model, tree, .. }, joints, courses, history, cache, .. } = &mut self.tables;
        self.state = State::default();
        courses.iter_mut().zip(pose).for_each(|(course, &position)| *course = Course::at_rest(position, model));
        for (index, ((joint, given), &position)) in joints.iter_mut().zip(model.joints()).zip(pose).enumerate() {
            *joint = Joint::at_rest(&given, position);
            let rests = model.rest_joints.chunks(pose.len().max(1)).filter_map(|rest| Some(rest.get(index)?.position));
            let [low, high] = rests.fold(joint.range(), |[low, high], x| [min(low, x), max(high, x)]);
            let slides = model.bodies.iter().any(|body| body.joint as usize == index && body.slides != 0);
            let more = if slides { OVERREACH[0] * (high - low) + OVERREACH[1] } else { f32::INFINITY };
            *tree.ranges.get_mut(index)? = [low - more - joint.resolution, high + more + joint.resolution];
        }
        history.forget();
        cache.clear();
        self.at_output.set_pose(pose.iter().copied());
        if !self.tables.courses.is_empty() {
            // Pieces that only the servos' sag and error put inside their margin are found there too.
            self.run_servos(&mut Budget::ample())?;
            for (joint, course) in self.tables.joints.iter_mut().zip(self.tables.courses.iter()) {
                joint.region = course.range_of(joint, Span::Resolution).map(|end| joint.position() + end);
                joint.accepted = joint.region;
            }
        }
        self.tables.geometry.fit()?;
        for index in 0..self.tables.cache.body_pairs.len() {
            self.tables.walk_again(index, Touched::ALL, 1, None)?;
        }
        (self.state.least_cached, self.state.phase) = (f32::NEG_INFINITY, Phase::Closed);
        Some(())
    }

    /// The only way to edit what is checked. Of two `touched` that meet in a body pair, only the later may bring pieces
    /// into it. If it fails, no step is accepted before a restart.
    pub fn change(
        &mut self,
        _: &Key,
        touched: &[Touched],
        edit: impl FnOnce(&mut World<'a>, &mut Geometry<'a>) -> Option<()>,
    ) -> Option<()> {
        let phase = core::mem::take(&mut self.state.phase).min(Phase::Closed);
        (0..self.state.close_count).try_for_each(|index| self.count_use(index, touched)).ok()?;
        edit(&mut self.tables.world, &mut self.tables.geometry)?;
        self.forget(touched).ok().inspect(|()| self.state.phase = phase)
    }

    /// Counts what steps and stops have used of a close pair's allowance, before the world can be blamed for it.
    #[inline(never)]
    fn count_use(&mut self, index: usize, touched: &[Touched]) -> Checked<()> {
        let ClosePair { group, mut required, .. } = *self.close_pair(index)?;
        if (required.is_lowered() || required.is_changed()) && self.tables.outlasts(group as usize, touched)?.is_some()
        {
            if required.is_pose_displaced(View::Commanded) {
                self.measure(index, &mut Budget::ample())?.inspect(|&found| required.find_pose(View::Commanded, found));
            }
            self.close_pair(index)?.required = required;
            sound(self.tables.cache.expire(group as usize, required.used_at_stop(), &self.tables.geometry.tree))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn forget(&mut self, touched: &[Touched]) -> Checked<()> {
        (self.state.scan, self.state.least_cached) = (Default::default(), f32::NEG_INFINITY);
        self.at_output.forget();
        self.elsewhere.forget();
        // Pieces that are picked up or put down come back in another body pair.
        let mut carried = 1;
        for index in (0..self.state.close_count).rev() {
            let (pair, Tables { geometry, cache, .. }) = (*self.close_pair(index)?, &self.tables);
            let Some(outlasts) = self.tables.outlasts(pair.group as usize, touched)? else { continue };
            if outlasts {
                let group = sound(cache.groups.get(pair.group as usize))?;
                let BodyPair { path, used, .. } = *sound(cache.body_pairs.get(usize::from(group.body_pair)))?;
                let pieces = sound(geometry.pair(sound(group.pieces(pair.cached as usize))?, path))?;
                let moved = self.close_pair(index)?;
                (moved.pieces, moved.clearance) = (pieces, f32::NEG_INFINITY);
                (moved.stage, moved.is_bounded, moved.zones) = (NEW, 0, 0);
                let found = self.measure(index, &mut Budget::ample())?;
                self.close_pair(index)?.required.change_world(found, used as u16);
            } else {
                carried = carried.max(pair.required.used_at_stop());
                self.remove(index)?;
            }
        }
        (0..self.tables.cache.body_pairs.len()).try_for_each(|index| self.tables.forget(index, touched, carried))
    }
}

impl Tables<'_> {
    /// Forgets what a change touches of a body pair, and has a walk look at that again.
    fn forget(&mut self, index: usize, touched: &[Touched], carried: u16) -> Checked<()> {
        let mut pair = *sound(self.cache.body_pairs.get(index))?;
        let is_met =
            |it: &&Touched| Touched(it.0.map(|it| self.world.carrier_of(it))).holds(pair.carriers.map(u16::from));
        let Some(&change) = touched.iter().rfind(is_met) else { return Ok(()) };
        while let Some(&Group { next, .. }) = self.cache.groups.get(usize::from(pair.first_group)) {
            let number = core::mem::replace(&mut pair.first_group, next).into();
            let Some(outlasts) = self.outlasts(number, touched)? else { continue };
            let gaps = sound(self.cache.expire(number, carried, &self.geometry.tree))?.gaps();
            sound(self.cache.gaps.get_mut(gaps))?.iter_mut().for_each(|gap| gap.bound = Gap::UNKNOWN);
            sound(if outlasts { Some(()) } else { self.cache.merge(number) })?;
        }
        let positions = self.world.positions_of(change.0[0], &self.geometry).filter(|_| touched.len() == 1);
        // A cloud is all of its body pairs, and may not be measured yet when the next change comes.
        let is_whole = pair.changed == Touched::ALL || self.world.is_all_points(change);
        sound(self.walk_again(index, if is_whole { Touched::ALL } else { change }, carried, positions))
    }

    /// With the `positions` of all that has changed, what the rest knows of the other leaves still holds.
    #[inline(never)]
    fn walk_again(&mut self, index: usize, change: Touched, used: u16, positions: Option<[u16; 2]>) -> Option<()> {
        let pair = self.cache.body_pairs.get_mut(index)?;
        pair.path = self.geometry.tree.path(pair.carriers)?;
        let now = self.geometry.tree.motion_so_far(pair.path)?;
        (pair.expiry, pair.changed, pair.used) = (Expiry::of(now, Gap::UNKNOWN), change, pair.used.max(used.into()));
        match positions.filter(|_| !(pair.is_walking() || pair.rest.has_come(now))) {
            Some(positions) => (pair.walk, pair.cursor) = (positions, [0, positions[0]]),
            None => pair.start_walk(now),
        }
        Some(())
    }
}
