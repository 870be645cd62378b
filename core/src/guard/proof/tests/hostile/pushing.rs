//! The sane part of the search: it aims at an obstacle, and takes the longest step there that it can get accepted.

use super::*;

impl Run<'_> {
    /// One tick.
    pub fn push(&mut self) {
        if self.tick.is_multiple_of(25) || self.random.random_bool(0.05) {
            self.take_aim();
        }
        let period = if self.random.random_bool(0.9) { PERIOD } else { magnitude(&mut self.random, -3.0..-1.0) };
        let readings = self.sag.as_ref().map(|sag| self.output.iter().zip(sag).map(|(x, sag)| x + sag).collect());
        self.begin(period, readings, &mut Budget::ample());
        // Whole stops are followed too.
        if (self.tick + self.seed as usize) % 60 < 8 {
            return self.follow_stop();
        }
        // A short step that is proven first must not vouch for a longer one.
        let mut share = if self.random.random_bool(0.2) { 1e-4 } else { 1.0 };
        for _ in 0..12 {
            self.maybe_wild_calls();
            self.propose_share(share);
            self.refresh();
            self.maybe_wild_calls();
            if share == 1e-4 {
                for index in 0..self.guard.prover.close_pairs().len() {
                    let answer = self.guard.prover.prove(index, &mut Budget::ample());
                    self.watch(answer);
                }
                share = 1.0;
            } else if self.accept(&mut Budget::ample()) || !self.is_open {
                return;
            } else {
                share *= self.random.random_range(0.25..0.7);
            }
        }
        self.follow_stop();
    }

    /// Mostly down the slope of one of the least gaps; at times up it, to the rest pose, or anywhere.
    fn take_aim(&mut self) {
        let (scene, random) = (&self.gaps.scene, &mut self.random);
        let mut near = scene.at(&self.output).near(0.1);
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (target, kind) = (near.get(random.random_range(0..4usize).saturating_sub(1)), random.random_range(0..10));
        let aim = (0..self.output.len()).map(|joint| match (target, self.case.rests.first()) {
            (_, Some(rest)) if kind < 4 => (rest.pose[joint] - self.output[joint]) / self.case.joints[joint].velocity,
            (Some((pair, gap)), _) if kind < 8 => {
                let mut pose = self.output.clone();
                pose[joint] += 1e-3;
                (gap - scene.at(&pose).gap(pair)) as f32 * if kind % 4 == 3 { -1.0 } else { 1.0 }
            }
            _ => random.random_range(-1.0..1.0),
        });
        let aim: Vec<_> = aim.collect();
        let scale = magnitude(random, -1.3..0.0) / aim.iter().fold(1e-9, |most, x| x.abs().max(most));
        self.aim = aim.iter().map(|x| x * scale).collect();
    }

    /// Proposes the legal move that is this share of the way from braking to the aim.
    pub fn propose_share(&mut self, share: f32) {
        let (Tables { joints, courses, .. }, clock) = (self.guard.prover.tables(), self.guard.prover.clock());
        let (mut moves, mut hold) = (vec![], 0.0);
        for (index, joint) in joints.iter().enumerate() {
            let (wanted, course) = (self.aim[index] * joint.speed, courses.get(index).filter(|_| joint.brakes()));
            let velocity = course.map_or(share * wanted, |&Course { velocities: [slowest, fastest], .. }| {
                let braking = joint.brake.velocity;
                clamp(braking + share * (clamp(wanted, slowest, fastest) - braking), slowest, fastest)
            });
            let step = calls::moving(joint, course, velocity, clock.period);
            let is_legal = course.map_or(joint.holds([step.output; 2]), |course| {
                hold = max(course.coasting(joint, velocity, clock)[1].abs() / course.rates[1], hold);
                course.allows(joint, &course.plan(joint, [step.output, velocity], 0.0, clock), clock.period)
            });
            moves.push(if is_legal { step } else { joint.brake });
        }
        // Mostly the joints stop together.
        let hold = if self.random.random_bool(0.8) { hold } else { 0.0 };
        let answer = self.guard.prover.propose(|index, _| Some(moves[index]), hold, &mut Budget::ample());
        self.watch(answer);
    }

    /// Proves again the gaps that have expired, and makes close pairs of those that fail.
    pub fn refresh(&mut self) {
        for _ in 0..self.guard.prover.tables().cache.body_pairs.len() {
            let answer = self.guard.prover.next_expired([0, 1, 5][self.seed as usize % 3], &mut Budget::ample());
            let Some(Some(Expired { index, now, .. })) = self.watch(answer) else { return };
            self.open_body_pair = Some(index);
            if self.random.random_bool(0.3) {
                self.maybe_wild_calls();
            }
            // At times the walk is left half done, or not begun.
            let near = magnitude(&mut self.random, -5.0..-1.0);
            while self.random.random_bool(0.997) {
                let pair = self.guard.prover.tables().cache.body_pairs[index];
                let is_due = pair.is_walking() || pair.rest.has_come(now);
                let answer = is_due.then(|| self.guard.prover.walk(|_| [near, 4.0 * near], &mut Budget::ample()));
                match answer.and_then(|answer| self.watch(answer)) {
                    Some(Walked::Opened(_)) => self.counts.add("groups opened", true),
                    Some(Walked::Full) => (0..8).for_each(|_| self.merge_any()),
                    _ => break,
                }
            }
            let cache = &self.guard.prover.tables().cache;
            let groups: Vec<_> = cache.groups_of(&cache.body_pairs[index]).map(|(group, _)| group).collect();
            for group in groups {
                if self.guard.prover.tables().cache.groups[group].expiry.has_come(now) {
                    if self.random.random_bool(0.3 * self.wildness) {
                        self.wild_probes(group);
                    }
                    let answer = self.refresh_group(group);
                    self.watch(answer);
                }
            }
            if self.random.random_bool(0.3) {
                self.merge_any();
            }
        }
    }

    fn merge_any(&mut self) {
        let group = self.random.random_range(0..self.guard.prover.tables().cache.groups.len());
        let answer = self.guard.prover.merge(group);
        self.counts.add("groups merged", answer.is_ok());
        self.watch(answer);
    }

    fn refresh_group(&mut self, index: usize) -> Checked<()> {
        let (prover, budget, sweeps) = (&mut self.guard.prover, &mut Budget::ample(), self.random.random_bool(0.7));
        let Rule { margin, counts, .. } = prover.tables().cache.groups[index].rule;
        let search = |probe: &mut Probe, hint: &mut Hint| {
            probe.by_boxes(margin + 0.02);
            if probe.bound() > margin + 0.02 {
                return Some(());
            }
            probe.by_plane(|encounter, budget| {
                Some((
                    encounter.measure(hint, Vec3::ZERO, budget).0.normal,
                    *hint,
                    if sweeps { Means::Certificate } else { Means::Levers },
                ))
            })
        };
        let hulls = Some(index).filter(|_| counts != [1; 2] && self.random.random());
        if hulls.map(|gap| prover.probe([index, gap], 0.0, budget, search)).transpose()? > Some(margin + 1e-5) {
            return Ok(());
        }
        if prover.tables().cache.groups[index].gaps().is_empty() {
            (0..prover.tables().cache.gaps.len()).find(|&first| prover.split(index, first).is_ok());
        }
        let group = prover.tables().cache.groups[index];
        // At times the cache alone must hold the margin.
        let admits = !self.seed.is_multiple_of(7) || self.tick < 3;
        let (low, _) = prover.settle(index, 0.0, Gap::above(margin + 1e-5), budget)?;
        for (_, gap) in group.gaps().enumerate().filter(|(bit, _)| low >> bit & 1 != 0) {
            if prover.probe([index, gap], 0.0, budget, search)? < margin + 1e-5 && admits {
                prover.admit([index, gap])?;
            }
        }
        prover.settle(index, 0.0, Gap::UNKNOWN, budget).map(drop)
    }
}
