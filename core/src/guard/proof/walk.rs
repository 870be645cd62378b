//! Proves a body pair's rest again: a walk through the hierarchy, which gives the leaves that are near a group.

use super::*;

/// Why a walk has paused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walked {
    Done,
    /// It has opened this group, with the bound that its boxes give.
    Opened(usize),
    /// It needs a group, and the pool is full.
    Full,
}

impl Prover<'_> {
    /// Goes on with the walk of the body pair that was given last, or starts one. For the units that are left, `aim` gives
    /// the slack under which two leaves get a group, and the slack beyond which no work goes into proving more.
    #[inline(never)]
    pub fn walk(&mut self, aim: impl Fn(u32) -> [f32; 2], budget: &mut Budget) -> Checked<Walked> {
        let Expired { index, now, motion } = sound(self.state.scan.open)?;
        let Tables { geometry, cache, world, joints, .. } = &mut self.tables;
        afford(budget, cost::WALK + cost::POSE_JOINT * joints.len())?;
        let (at, pair) =
            (self.elsewhere.set_pose(joints.iter().map(Joint::centre)), sound(cache.body_pairs.get_mut(index))?);
        if !pair.is_walking() {
            pair.start_walk(now);
        }
        let BodyPair { carriers: [own, other], walk: [start, end], cursor: [mut mover, position], changed, .. } = *pair;
        let mut positions = position.into()..sound(geometry.leaves_of(other))?.len().min(end.into());
        let (margin, mut least) = (world.widest_margin(other), f32::INFINITY);
        let mut walk = || {
            for &a in sound(geometry.leaves_of(own))?.iter().skip(mover.into()) {
                let piece = sound(geometry.pieces.get(usize::from(a)))?;
                let pose = if piece.is_leaf == 0 { None } else { Some(sound(geometry.pose_of(piece, at, budget))?) };
                while let Some(pose) = pose.as_ref().filter(|_| !positions.is_empty()) {
                    afford(budget, 0)?;
                    let [near, far] = aim(budget.left()).map(|slack| margin + motion + slack);
                    let aimed = (max(near, min(least, far)), &mut least);
                    let found = geometry.next_near((other, &mut positions), (&piece.bounds(pose), at), aimed, budget);
                    let Some((b, gap)) = sound(found)? else { continue };
                    budget.spend(cost::NEAR_LEAF);
                    let groups = cache.groups_of(sound(cache.body_pairs.get(index))?);
                    if groups.inspect(|_| budget.spend(cost::GROUP_LOOK)).any(|(_, group)| group.leaves == [a, b]) {
                        continue;
                    } else if gap >= near {
                        least = min(least, gap);
                    } else if let Some(rule) = world.rule(geometry, [a, b], budget) {
                        let (number, slot) = (cache.spare.into(), sound(geometry.pieces.get(usize::from(b)))?.slot);
                        let Some(group) = cache.open(index, [a, b], rule) else {
                            positions.start -= 1;
                            return Ok(Walked::Full);
                        };
                        (group.visited, group.is_changed) = (now, changed.holds([piece.slot, slot]).into());
                        group.renew(now, Gap::below(gap - motion), 0.0);
                        return Ok(Walked::Opened(number));
                    }
                }
                (mover, positions.start) = (mover + 1, start.into());
            }
            Ok(Walked::Done)
        };
        let (walked, pair) = (walk(), sound(cache.body_pairs.get_mut(index))?);
        let least = if least == f32::INFINITY { Gap::NONE } else { Gap::below(least - motion) };
        pair.rest = pair.rest.with(Expiry::after(now, least, margin, 0.0));
        pair.walk = if walked == Ok(Walked::Done) { [0; 2] } else { pair.walk };
        pair.cursor = [mover, positions.start.min(positions.end) as u16];
        walked
    }

    /// Makes a group that has no close pair part of its body pair's rest.
    pub fn merge(&mut self, group: usize) -> Checked<()> {
        sound(self.tables.cache.merge(group))
    }

    /// Gives a group a gap for each two of its pieces: the vacant ones from `first` on.
    pub fn split(&mut self, group: usize, first: usize) -> Checked<()> {
        let Cache { groups, gaps, .. } = &mut self.tables.cache;
        let group = sound(groups.get_mut(group).filter(|it| it.gap_count == 0 && it.body_pair != NO_GROUP))?;
        let gaps = sound(gaps.get_mut(first..).and_then(|rest| rest.get_mut(..group.rule.count())))?;
        sound(gaps.iter().all(|gap| gap.state == VACANT).then(|| gaps.fill(CachedGap::unknown())))?;
        (group.first_gap, group.gap_count) = (first as u16, gaps.len() as u8);
        Ok(())
    }
}
