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
        let at = self.elsewhere.set_pose(joints.iter().map(Joint::centre));
        let mut pair = *sound(cache.body_pairs.get(index))?;
        if !pair.is_walking() {
            pair.start_walk(now);
        }
        afford(budget, cost::WALK)?;
        let [Some(&own), Some(&other)] = pair.carriers.map(|it| geometry.bvh.carriers.get(usize::from(it))) else {
            return Err(Refusal::Fault);
        };
        let (margin, end) = (world.widest_margin(pair.carriers[1]), usize::from(other.count.min(pair.walk[1])));
        let ([mut mover, mut position], mut least) = (pair.cursor.map(usize::from), f32::INFINITY);
        let leaf = |leaves: Leaves, position: usize| {
            let number = *sound(geometry.bvh.order.get(usize::from(leaves.first) + position))?;
            Ok((number, sound(geometry.pieces.get(usize::from(number)))?))
        };
        let mut walk = || {
            while mover < usize::from(own.count) {
                let (a, piece) = leaf(own, mover)?;
                if piece.is_leaf != 0 {
                    let pose = sound(geometry.pose_of(piece, at, budget))?;
                    while position < end {
                        let [near, far] = aim(budget.left()).map(|slack| margin + motion + slack);
                        let (from, enough) = (&piece.bounds(&pose), max(near, min(least, far)));
                        afford(budget, cost::LEAF)?;
                        least = min(least, geometry.skip(&other, &mut position, from, enough, budget));
                        let Some((b, found)) = (position < end).then(|| leaf(other, position)).transpose()? else {
                            break;
                        };
                        let gap = match found.is_leaf {
                            0 => f32::INFINITY,
                            _ => max(sound(geometry.rough(from, found, at, enough, budget))?, f32::NEG_INFINITY),
                        };
                        let is_open = |(_, group): (_, &Group)| {
                            budget.spend(cost::GROUP_LOOK);
                            group.leaves == [a, b]
                        };
                        let counts = (gap < least || gap < near)
                            && !cache.groups_of(sound(cache.body_pairs.get(index))?).any(is_open);
                        if counts && gap >= near {
                            least = min(least, gap);
                        } else if let Some(rule) = counts.then(|| world.rule(geometry, [a, b], budget)).flatten() {
                            let (number, is_changed) = (cache.spare, pair.changed.holds([piece.slot, found.slot]));
                            let Some(group) = cache.open(index, [a, b], rule) else { return Ok(Walked::Full) };
                            (group.visited, group.is_changed) = (now, is_changed.into());
                            group.renew(now, Gap::below(gap - motion), 0.0);
                            position += 1;
                            return Ok(Walked::Opened(number.into()));
                        }
                        position += 1;
                    }
                }
                (mover, position) = (mover + 1, pair.walk[0].into());
            }
            Ok(Walked::Done)
        };
        let (walked, stored) = (walk(), sound(cache.body_pairs.get_mut(index))?);
        let least = if least == f32::INFINITY { Gap::NONE } else { Gap::below(least - motion) };
        stored.rest = pair.rest.with(Expiry::after(now, least, margin, 0.0));
        stored.walk = if walked == Ok(Walked::Done) { [0; 2] } else { pair.walk };
        stored.cursor = [mover, position].map(|position| position.min(usize::from(u16::MAX)) as u16);
        walked
    }

    /// Makes a group that has no close pair part of its body pair's rest.
    pub fn merge(&mut self, group: usize) -> Checked<()> {
        sound(self.tables.cache.merge(group))
    }

    /// Gives a group a gap for each two of its pieces: the vacant ones from `first` on.
    pub fn split(&mut self, group: usize, first: usize) -> Checked<()> {
        sound(self.tables.cache.split(group, first))
    }
}
