//! Starting, and changing the world: what was known of the groups that are touched is dropped. The work is bounded by
//! the tables, and not by a tick's budget.

use super::*;

/// How far a sliding joint may be read beyond its limits, its start and its rest poses: a share of that range, and metres.
const OVERREACH: [f32; 2] = [0.125, 0.01];

/// The world's side of a change.
pub trait Rules {
    fn touches(&self, group: &Group) -> bool;
    /// The group's pieces, none if it is not checked, and its margin.
    fn of(&self, geometry: &Geometry, group: &Group) -> Option<([Side; 2], f32)>;
}

impl<'a> Prover<'a> {
    /// Puts the arm at rest at a pose, with no past. `rules` must touch every group.
    pub fn restart(&mut self, key: &Key, pose: &[f32], rules: &impl Rules) -> Option<()> {
        let Tables { geometry: Geometry { model, tree, .. }, joints, courses, history, cache, .. } = &mut self.tables;
        self.state = State::default();
        courses.iter_mut().zip(pose).for_each(|(course, &position)| *course = Course::at_rest(position, model));
        for (index, ((joint, given), &position)) in joints.iter_mut().zip(model.joints()).zip(pose).enumerate() {
            *joint = Joint::at_rest(&given, position);
            let rests = model.rest_joints.iter().skip(index).step_by(pose.len().max(1)).map(|rest| rest.position);
            let [low, high] = rests.chain([position]).fold(joint.limits, |[low, high], x| [min(low, x), max(high, x)]);
            let slides = model.bodies.iter().any(|body| body.joint as usize == index && body.slides != 0);
            let more = if slides { OVERREACH[0] * (high - low) + OVERREACH[1] } else { f32::INFINITY };
            *tree.ranges.get_mut(index)? = [low - more - joint.resolution, high + more + joint.resolution];
        }
        history.forget();
        cache.gaps.iter_mut().for_each(|gap| gap.is_close = 0);
        cache.body_pairs.iter_mut().for_each(|pair| pair.used = 0);
        self.at_output.set_pose(pose.iter().copied());
        if !self.tables.courses.is_empty() {
            // Pieces that only the servos' sag and error put inside their margin are found there too.
            self.run_servos(&mut Budget::ample())?;
            for (joint, course) in self.tables.joints.iter_mut().zip(self.tables.courses.iter()) {
                joint.region = course.range_of(joint, Span::Resolution).map(|end| joint.position() + end);
                joint.accepted = joint.region;
            }
        }
        self.change(key, Geometry::fit, rules).inspect(|()| self.state.phase = Phase::Closed)
    }

    /// The only way to edit the geometry. It lets the groups that `rules` touch expire. If it fails, no step is accepted before a restart.
    pub fn change(
        &mut self,
        _: &Key,
        edit: impl FnOnce(&mut Geometry<'a>) -> Option<()>,
        rules: &impl Rules,
    ) -> Option<()> {
        let phase = core::mem::take(&mut self.state.phase).min(Phase::Closed);
        (0..self.state.close_count).try_for_each(|index| self.count_use(index, rules)).ok()?;
        edit(&mut self.tables.geometry)?;
        self.forget(rules).ok().inspect(|()| self.state.phase = phase)
    }

    /// Counts what steps and stops have used of a close pair's allowance, before the world can be blamed for it.
    #[inline(never)]
    fn count_use(&mut self, index: usize, rules: &impl Rules) -> Checked<()> {
        let ClosePair { group, mut required, .. } = *self.close_pair(index)?;
        let is_touched = rules.touches(sound(self.tables.cache.groups.get(group as usize))?);
        if is_touched && (required.is_lowered() || required.is_changed()) {
            if required.is_pose_displaced(View::Commanded) {
                self.measure(index, &mut Budget::ample())?.inspect(|&found| required.find_pose(View::Commanded, found));
            }
            self.close_pair(index)?.required = required;
            sound(self.tables.cache.expire(group as usize, required.used_at_stop(), &self.tables.geometry.tree))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn forget(&mut self, rules: &impl Rules) -> Checked<()> {
        (self.state.scan, self.state.least_cached) = (Default::default(), f32::NEG_INFINITY);
        self.at_output.forget_pieces();
        self.elsewhere.forget_pieces();
        for pair in self.tables.cache.body_pairs.iter_mut() {
            pair.path = sound(self.tables.geometry.tree.path(pair.carriers))?;
        }

        // Pieces that are picked up or put down come back in another body pair.
        let mut carried = 1;
        for index in (0..self.state.close_count).rev() {
            let (pair, Tables { geometry, cache, .. }) = (*self.close_pair(index)?, &self.tables);
            let group = sound(cache.groups.get(pair.group as usize))?;
            let is_touched = rules.touches(group);
            if is_touched && sound(rules.of(geometry, group))? != (group.sides, group.margin) {
                carried = carried.max(pair.required.used_at_stop());
                self.remove(index)?;
            } else if is_touched {
                let BodyPair { path, used, .. } = *sound(cache.body_pairs.get(usize::from(group.body_pair)))?;
                let pieces = sound(geometry.pair(sound(group.pieces(pair.cached as usize))?, path))?;
                let moved = self.close_pair(index)?;
                (moved.pieces, moved.clearance) = (pieces, f32::NEG_INFINITY);
                (moved.stage, moved.is_bounded, moved.zones) = (NEW, 0, 0);
                let found = self.measure(index, &mut Budget::ample())?;
                self.close_pair(index)?.required.change_world(found, used);
            }
        }
        let Tables { geometry, cache, .. } = &mut self.tables;
        for index in 0..cache.groups.len() {
            if rules.touches(sound(cache.groups.get(index))?) {
                let group = sound(cache.expire(index, carried, &geometry.tree))?;
                (group.sides, group.margin) = sound(rules.of(geometry, group))?;
                // A carrier that is mounted anew has no motion so far, so the last visit means nothing.
                group.visited = group.expiry.touch.minus(MotionBound::of(Gap::UNKNOWN));
                let gaps = group.gaps();
                sound(cache.gaps.get_mut(gaps))?.iter_mut().for_each(|gap| gap.bound = Gap::UNKNOWN);
            }
        }
        Ok(())
    }
}
