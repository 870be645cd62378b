//! The wild part of the search: any of the kernel's methods, with any values.

use core::cell::RefCell;

use super::*;

fn wild_number(random: &mut SmallRng) -> f32 {
    let odd = [0.0, f32::NAN, f32::INFINITY, f32::MAX, f32::MIN_POSITIVE, 1e-42, 1e19];
    let size = odd.get(random.random_range(0..2 * odd.len())).copied().unwrap_or(magnitude(random, -7.0..1.5));
    if random.random() { size } else { -size }
}

fn wild_direction(random: &mut SmallRng) -> Vec3 {
    match random.random() {
        true => random_direction(random) * wild_number(random),
        false => Vec3::from([(); 3].map(|()| wild_number(random))),
    }
}

/// Mostly one of the range.
fn wild_index(random: &mut SmallRng, range: core::ops::Range<usize>) -> usize {
    match random.random_range(0..12) {
        0 => usize::MAX,
        1 => random.random_range(0..1_000),
        _ if range.is_empty() => range.end,
        2 => range.end,
        _ => random.random_range(range),
    }
}

fn wild_budget(random: &mut SmallRng) -> Budget {
    Budget::new(
        [0, u32::MAX, u32::MAX].get(random.random_range(0..6)).map_or(magnitude(random, 1.5..4.5) as u32, |it| *it),
    )
}

/// The kernel works out the stop of a joint that brakes.
pub fn moving(joint: &Joint, course: Option<&Course>, velocity: f32, period: f32) -> Move {
    match course.filter(|_| joint.brakes()) {
        Some(course) => Move { velocity, ..Move::to(course.output(joint, velocity, period)) },
        None => Move::to(clamp(joint.position() + velocity * period, joint.reach[0], joint.reach[1])),
    }
}

/// Often a move that breaks just one rule, and not by much.
fn wild_move(random: &mut SmallRng, joint: &Joint, course: Option<&Course>, period: f32) -> Option<Move> {
    let [slowest, fastest] = course.filter(|_| joint.brakes()).map_or([-joint.speed, joint.speed], |it| it.velocities);
    let velocity = slowest + (fastest - slowest) * random.random_range(-0.15..1.15);
    let legal = moving(joint, course, velocity, period);
    Some(match random.random_range(0..20) {
        0 => return None,
        1 => Move { output: wild_number(random), velocity: wild_number(random), stop: wild_number(random) },
        2 => Move::to(joint.position() + wild_number(random)),
        3 => Move::to(joint.position() + velocity * period),
        4 => Move::to([joint.reach[0].next_down(), joint.reach[1].next_up()][random.random_range(0..2)]),
        5 => Move { stop: wild_number(random), ..legal },
        6 => Move { output: legal.output + wild_number(random), ..legal },
        7 => Move { velocity: wild_number(random), ..legal },
        8..14 => joint.brake,
        _ => legal,
    })
}

fn wild_search(random: &mut SmallRng, probe: &mut Probe, hint: &mut Hint) -> Option<()> {
    for _ in 0..random.random_range(0..3) {
        if random.random() {
            probe.by_boxes(wild_number(random));
        }
        if random.random() {
            *hint = random_hint(random);
        }
        probe.by_plane(|encounter, budget| {
            let normal = match random.random() {
                // A good direction of the wrong length would scale the gap.
                true => encounter.measure(hint, wild_direction(random), budget).0.normal * wild_number(random).abs(),
                false => wild_direction(random),
            };
            let means = |is_certified: bool| if is_certified { Means::Certificate } else { Means::Levers };
            random.random_bool(0.9).then(|| (normal, random_hint(random), means(random.random())))
        })?;
    }
    random.random_bool(0.95).then_some(())
}

impl Run<'_> {
    pub fn maybe_wild_calls(&mut self) {
        while self.random.random_bool(self.wildness) {
            let budget = &mut wild_budget(&mut self.random);
            match self.random.random_range(0..24) {
                0 => self.wild_begin(budget),
                1 => self.follow_stop(),
                2..4 => drop(self.accept(budget)),
                4 => {
                    let share = wild_number(&mut self.random);
                    self.propose_share(share);
                }
                5..8 => self.wild_step(budget),
                _ => {
                    let answer = self.wild_call(budget);
                    self.watch(answer);
                }
            }
        }
    }

    fn wild_begin(&mut self, budget: &mut Budget) {
        let (random, mut readings) = (&mut self.random, self.output.clone());
        let period = if random.random() { PERIOD } else { wild_number(random) };
        match random.random_range(0..5) {
            0 => readings.resize(random.random_range(0..8), 0.0),
            1 => readings[random.random_range(0..self.output.len())] += wild_number(random),
            _ => readings.iter_mut().for_each(|x| *x += magnitude(random, -3.0..0.0) * random.random_range(-1.0..1.0)),
        }
        let readings = random.random_bool(0.8).then_some(readings);
        self.begin(period, readings, budget);
    }

    fn wild_step(&mut self, budget: &mut Budget) {
        let (prover, hold) = (&mut self.guard.prover, wild_number(&mut self.random));
        let (period, courses, random) =
            (prover.clock().period, prover.tables().courses.to_vec(), RefCell::new(&mut self.random));
        let step = |index: usize, joint: &Joint| wild_move(&mut random.borrow_mut(), joint, courses.get(index), period);
        let answer = prover.propose(step, hold, budget);
        self.watch(answer);
        if self.random.random() {
            self.refresh();
            self.accept(budget);
        }
    }

    /// Wild calls seldom name a group of the open body pair by chance.
    pub fn wild_probes(&mut self, group: usize) {
        for gap in self.guard.prover.tables().cache.groups[group].gaps().chain([group]) {
            let (early, budget) = (wild_number(&mut self.random), &mut wild_budget(&mut self.random));
            let random = RefCell::new(&mut self.random);
            let search = |probe: &mut Probe, hint: &mut Hint| wild_search(&mut random.borrow_mut(), probe, hint);
            let answer = self.guard.prover.probe([group, gap], early, budget, search);
            self.watch(answer);
        }
    }

    /// A call that must not move the output.
    fn wild_call(&mut self, budget: &mut Budget) -> Checked<()> {
        let (prover, random) = (&mut self.guard.prover, &mut self.random);
        let (cache, close) = (&prover.tables().cache, wild_index(random, 0..prover.close_pairs().len()));
        let listed = self.open_body_pair.iter().flat_map(|&pair| cache.groups_of(&cache.body_pairs[pair]));
        let listed: Vec<_> = listed.map(|(group, _)| group).collect();
        let any = wild_index(random, 0..cache.groups.len());
        let group = listed.get(wild_index(random, 0..listed.len())).copied().unwrap_or(any);
        let anywhere = wild_index(random, 0..cache.gaps.len());
        let gap = wild_index(random, cache.groups.get(group).map_or(0..cache.gaps.len(), Group::gaps));
        let early = wild_number(random);
        match random.random_range(0..24) {
            0 => {
                self.open_body_pair = prover
                    .next_expired(random.random::<u8>() >> random.random_range(0..8), budget)?
                    .map(|expired| expired.index)
            }
            1 => prover.rescan(),
            2..6 => {
                let random = RefCell::new(random);
                prover.probe([group, gap], early, budget, |probe, hint| {
                    wild_search(&mut random.borrow_mut(), probe, hint)
                })?;
            }
            6..8 => drop(prover.settle(group, early, Gap::below(wild_number(random)), budget)?),
            8 => drop(prover.admit([group, gap])?),
            9..11 => prover.release(close)?,
            11 => drop(prover.measure(close, budget)?),
            12 => drop(prover.inspect(close, budget)?),
            13..15 => drop(prover.prove(close, budget)?),
            15..17 => {
                let far = wild_number(random);
                prover.walk(|_| [early, far], budget)?;
            }
            17..19 => prover.merge(group)?,
            19..21 => prover.split(group, anywhere)?,
            21 => prover.forget_proof(close)?,
            22 => prover.cut(close, random.random::<u8>() >> random.random_range(0..8))?,
            _ => {
                let mut pieces = sound(prover.close_pairs().get(close))?.pieces;
                pieces.path = if random.random() { pieces.path.reversed() } else { pieces.path };
                let is_elsewhere = random.random::<bool>();
                prover.place(&pieces, is_elsewhere.then_some(|_: &Joint| wild_number(random)), budget)?;
            }
        }
        Ok(())
    }
}
