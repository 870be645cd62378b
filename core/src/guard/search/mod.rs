//! The search for a step. Nothing here is trusted: it reads the [`Prover`], proposes, and learns from what is refused.
//!
//! | file | its job |
//! |---|---|
//! | `wanted` | the straight step toward the command, within the joints' limits |
//! | `moves` | from steps to the moves that are proposed |
//! | `contacts`, `rows` | the close pairs that bend the step, to first order |
//! | `slide`, `project` | the nearest step that keeps them |
//! | `inside` | keeping to the straight way, inside a margin |
//! | `tubes` | the same for joints that stop together: lifting a tube over its contacts |
//! | `cuts` | when a box is worth proving cell by cell |
//! | `refresh` | which cached gaps to measure, and how tightly |
//! | `pool` | which groups to give up when a pool is full |
//! | `robots` | a search for each robot of a model, in turns |
//! | `slowing` | shortening a step until its box fits, and keeping the last of the slack |

mod contacts;
mod cuts;
mod inside;
mod moves;
mod pool;
mod project;
mod refresh;
mod robots;
mod rows;
mod slide;
mod slowing;
mod tubes;
mod wanted;

use core::ops::Range;

use super::proof::{Checked, ClosePair, Course, Joint, Prover, Refusal, Term, sound};
use super::{Cause, allowance, cost};
use crate::budget::Budget;
use crate::math::{max, min, sqrt};
use crate::memory::{take, words_of};
use contacts::END_SLACK;
use moves::{Arm, Chosen, Stops};
pub use refresh::{Demand, measure_close_pairs};
pub use robots::Searches;
use rows::Rows;
use wanted::Intent;

/// The proposals of one tick.
const ROUNDS: usize = 10;
/// The shortest share of a step that is tried after spent budgets.
const LEAST_SCALE: f32 = 1.0 / 1024.0;
/// How the scale grows back: after a tick that took most of its budget, and after one that did not.
const RECOVERIES: [f32; 2] = [1.1, 2.0];
/// How it falls, and how it grows back after a hard tick, for joints that stop together.
const GENTLE_SCALING: [f32; 2] = [0.8, 1.2];
/// Metres of lift after the gap cache has spent a budget, and the share of it that is left a tick later.
const LIFT: f32 = 0.002;
const LIFT_MEMORY: f32 = 0.98;

/// Shares of the longest lever of all: the least that a joint's counts as, and the most of a finger's.
const LEAST_LEVER: f32 = 0.4;
const FINGER: f32 = 0.3;

pub struct Search<'a> {
    intents: &'a mut [Intent],
    /// Those for the steps, if the model has courses.
    moves: &'a mut [Chosen],
    rows: Rows<'a>,
    /// Scratch for the projection, and for certificates of the search's own.
    basis: &'a mut [f32],
    terms: &'a mut [Term],
    /// Its robot's joints. It leaves the others' moves as it is given them.
    own: Range<usize>,
    /// The hold that the other robots' stops were proven with, and that of its own last proposal.
    settled_hold: f32,
    hold: Option<f32>,

    /// The share of the step that is tried. It halves when the budget is spent, and grows back.
    step_scale: f32,
    /// Metres that a slide rides high because the budget was spent: the levers then serve the gaps beside its contacts.
    lift: f32,
    /// The steps by which the next region may reach ahead.
    most_ahead: u8,
    /// The seconds for which the last plan has been repeated; infinite if it may not be.
    plan_age: f32,
    /// Whether the budget ran out among the close pairs, so that the same step is proposed again to keep their proofs.
    is_resuming: bool,
    /// Whether two pieces are inside their margin both here and at the command, once that has been asked.
    ends_inside: Option<bool>,
    /// Whether the way is clear where its contacts said that it is not, once they have stopped the arm.
    is_way_clear: Option<bool>,
    /// Whether the contacts leave no point that is nearer to the command.
    is_at_nearest: bool,
    /// Whether the command has changed on this tick and on the one before, unless that was to stay.
    is_command_moving: bool,
    was_told_to_stay: bool,
    /// The squared distance to a constant command, if it was given to an arm at rest.
    farthest: f32,
    /// Whether a slide goes by how far the links move, or takes every joint alike.
    is_weighed: bool,
    /// The gap of the contact that `Intent::sideways` is for.
    nearest: f32,
    stops: Stops,
    /// Whether no step may leave the straight way.
    only_slows: bool,
    /// The units that are kept from optional work, for the proof.
    reserve: u32,
    /// Whether this tick's step is the wanted one or a share of it, how often it has failed, and what has changed it.
    is_straight: bool,
    failures: usize,
    /// The least share of a slide that a row has room for, and that row.
    tightest: (f32, usize),
    obstacle: Option<Refusal>,
}

crate::memory::copy_by_fields! { Search {
    intents, moves, rows, basis, terms;
    own, settled_hold, hold, step_scale, lift, most_ahead, plan_age, is_resuming, ends_inside, is_way_clear, is_at_nearest,
    is_command_moving, was_told_to_stay, farthest, is_weighed, nearest, stops, only_slows, reserve, is_straight, failures,
    tightest, obstacle
} }

impl<'a> Search<'a> {
    fn words(joints: usize, courses: usize) -> usize {
        words_of::<Intent>(joints)
            + words_of::<Chosen>(courses)
            + Rows::words(joints)
            + project::MOST_ACTIVE * joints
            + words_of::<Term>(joints)
    }

    fn new(own: Range<usize>, joints: usize, courses: usize, memory: &mut &'a mut [u32]) -> Option<Self> {
        Some(Self {
            intents: take(memory, joints)?,
            moves: take(memory, courses)?,
            rows: Rows::new(joints, memory)?,
            basis: take(memory, project::MOST_ACTIVE * joints)?,
            terms: take(memory, joints)?,
            own,
            settled_hold: 0.0,
            hold: None,
            step_scale: 1.0,
            lift: 0.0,
            most_ahead: 0,
            plan_age: f32::INFINITY,
            is_resuming: false,
            ends_inside: None,
            is_way_clear: None,
            is_at_nearest: false,
            is_command_moving: false,
            was_told_to_stay: false,
            farthest: f32::INFINITY,
            is_weighed: false,
            nearest: f32::INFINITY,
            stops: Stops::Apart,
            only_slows: false,
            reserve: 0,
            is_straight: true,
            failures: 0,
            tightest: (1.0, 0),
            obstacle: None,
        })
    }

    fn restart(&mut self, pose: &[f32]) {
        self.intents.iter_mut().zip(pose).for_each(|(intent, &position)| *intent = Intent::at_rest(position));
        self.forget();
    }

    #[inline(never)]
    fn forget(&mut self) {
        self.intents.iter_mut().for_each(Intent::forget);
        self.rows.clear();
        self.most_ahead = 0;
        (self.farthest, self.is_weighed, self.plan_age) = (f32::INFINITY, false, f32::INFINITY);
        (self.step_scale, self.lift, self.is_resuming, self.is_at_nearest) = (1.0, 0.0, false, false);
    }

    /// Weighs each joint by its longest lever, and finds the fingers.
    #[inline(never)]
    fn weigh(&mut self, prover: &Prover) {
        self.intents.iter_mut().for_each(|intent| intent.lever = 0.0);
        let own = self.own();
        for entry in prover.tables().geometry.tree.chains.iter().filter(|entry| own.contains(&entry.joint.into())) {
            if let Some(intent) = self.intents.get_mut(usize::from(entry.joint)) {
                intent.lever = max(entry.lever.metres(), intent.lever);
            }
        }
        let longest = self.intents.iter().fold(f32::MIN_POSITIVE, |longest, intent| max(intent.lever, longest));
        for intent in self.intents.iter_mut() {
            intent.mobility = sqrt(1.0 / max(intent.lever / longest, LEAST_LEVER));
            intent.is_finger = (intent.lever < FINGER * longest).into();
        }
        let bodies = prover.tables().geometry.model.bodies;
        for parent in bodies.iter().filter_map(|body| bodies.get((body.parent as usize).wrapping_sub(1))) {
            self.intents.get_mut(parent.joint as usize).into_iter().for_each(|intent| intent.is_finger = 0);
        }
    }

    /// The world has changed, so an arm that has come to rest may have somewhere to go.
    fn wake(&mut self, prover: &Prover) {
        if self.is_weighed {
            self.weigh(prover);
        }
        self.intents.iter_mut().for_each(Intent::wake);
        (self.ends_inside, self.is_at_nearest) = (None, false);
    }

    /// Has the nearest step to the command proven that it can, and accepted if its robot is alone. Gives whether one
    /// was; and what the prover refused, or would have.
    #[inline(never)]
    fn steer(&mut self, prover: &mut Prover, command: &[f32], budget: &mut Budget) -> (bool, Option<Refusal>) {
        let units = budget.left();
        let is_inside = self.is_inside(prover, command, budget);
        let (arm, model) = (Arm::of(prover), &prover.tables().geometry.model);
        let (joints, own) = (arm.joints, self.own());
        let (Some(intents), Some(command)) = (self.intents.get_mut(own.clone()), command.get(own.clone())) else {
            return (false, Some(Refusal::Fault));
        };
        let news = wanted::follow(intents, arm.part(own.clone()), model, command, is_inside);
        self.only_slows = model.only_slows();
        if news.has_changed {
            // From rest, a constant command leaves the arm no farther from it in joint space.
            self.farthest = if arm.part(own).is_at_rest() {
                self.intents.iter().zip(joints).map(|(it, joint)| it.distance(it.goal - joint.position())).sum()
            } else {
                f32::INFINITY
            };
            if !core::mem::replace(&mut self.is_weighed, true) {
                self.weigh(prover);
            }
        }
        self.is_command_moving = news.has_changed && news.had_changed && !self.was_told_to_stay;
        self.was_told_to_stay = self.intents.iter().zip(joints).all(|(it, joint)| it.goal == joint.position());
        self.ends_inside = self.ends_inside.filter(|&ends_inside| ends_inside && is_inside && !news.has_changed);
        if !arm.courses.is_empty() {
            self.is_way_clear = self.is_way_clear.filter(|_| !news.has_changed);
            self.time_stops(prover);
        }
        let is_still =
            |joint: &Joint| joint.last == joint.brake && joint.offset == 0.0 && joint.sent[0] == joint.sent[1];
        let is_settled = |course: &Course| course.servo.follower.is_still() && course.looseness == 0.0;
        let is_still = |prover: &Prover| {
            let tables = prover.tables();
            tables.joints.iter().all(is_still) && tables.courses.iter().all(is_settled)
        };
        if self.is_at_nearest && !news.has_changed && self.lift < END_SLACK && is_still(prover) {
            budget.spend(news.work);
            return (false, self.obstacle);
        }
        let reserve = allowance::kept_for_proof(prover, units);
        self.moves.iter_mut().for_each(|chosen| chosen.step = f32::NAN);
        // It stays as it is under a constant command, so that every step brings the arm nearer by one measure.
        if news.has_changed && !self.is_command_moving {
            self.intents.iter_mut().for_each(|intent| intent.sideways = 0.0);
        }
        self.nearest = f32::INFINITY;
        (self.obstacle, self.reserve, self.failures, self.is_at_nearest) = (None, reserve, 0, false);
        let (outcome, scale) = (self.search(prover, budget), self.step_scale);
        self.is_at_nearest &= outcome == Ok(false) && is_still(prover);
        if !prover.tables().courses.is_empty() {
            self.doubt_resting_room(prover, outcome == Ok(false), budget);
        }
        if let Err(Refusal::Limit(_) | Refusal::Fault) = outcome {
            self.forget();
        }
        self.lift *= LIFT_MEMORY;
        if !prover.tables().courses.is_empty() {
            self.keep_plan(outcome != Ok(false) && self.stops.are_in_step(), budget.left() < reserve / 3 * 2);
        }
        // A tube's step is its speed, and the refusal has already slowed the arm.
        let [fall, recovery] = if self.stops.are_in_step() { GENTLE_SCALING } else { [0.5, RECOVERIES[0]] };
        self.step_scale = match outcome {
            _ if self.is_resuming => scale,
            // A shorter step asks less of every gap, so some step always fits in the budget.
            Err(Refusal::Budget | Refusal::Expired(_) | Refusal::Crowded(_)) => max(LEAST_SCALE, fall * scale),
            _ => min(1.0, scale * if budget.left() > units / 3 { RECOVERIES[1] } else { recovery }),
        };
        // It is counted last, so that a far command leaves as much for the proof as a near one.
        budget.spend(news.work);
        (outcome == Ok(true), outcome.err().or(self.obstacle).or((scale < 1.0).then_some(Refusal::Budget)))
    }

    /// The limit that kept its robot's wanted step from the command, if one did.
    fn binding_limit(&self, prover: &Prover, command: &[f32]) -> Option<Cause> {
        wanted::binding_limit(self.intents, self.own(), Arm::of(prover), &prover.tables().geometry.model, command)
    }

    #[inline(never)]
    fn propose(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
        if prover.tables().courses.is_empty() {
            self.hold = Some(0.0);
            return prover.propose(|index, joint| Some(self.intents.get(index)?.stopping_dead(joint)), 0.0, budget);
        }
        if self.moves.iter().zip(self.intents.iter()).all(|(chosen, it)| chosen.step == it.step && it.is_held == 0) {
            return Ok(());
        }
        // A proposal that leaves nothing for its proof would only run over.
        let is_repeated = self.moves.iter().any(|chosen| !chosen.step.is_nan());
        let least =
            if is_repeated { cost::LEFT_TO_REPROPOSE_JOINT } else { cost::LEFT_TO_PROPOSE_JOINT } * self.moves.len();
        (budget.left() as usize > least).then_some(()).ok_or(Refusal::Budget)?;
        budget.spend(
            self.intents.iter().map(|it| if it.is_wanted() { cost::HOLD_JOINT } else { cost::CHOOSE_JOINT }).sum(),
        );
        let hold = max(self.settled_hold, self.choose(Arm::of(prover)));
        self.hold = Some(hold);
        prover.propose(|index, _| Some(self.moves.get(index)?.proposed), hold, budget)?;
        self.moves.iter_mut().zip(self.intents.iter()).for_each(|(chosen, intent)| chosen.step = intent.step);
        Ok(())
    }

    #[inline(always)]
    fn search(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<bool> {
        let (arm, intents) = (Arm::of(prover).part(self.own()), sound(self.intents.get(self.own()))?);
        let is_at_rest = || arm.is_at_rest();
        if intents.iter().zip(arm.joints).all(|(intent, joint)| intent.wanted == joint.brake) {
            self.is_resuming = false;
            // An arm that is told to stay starts afresh, whatever came before.
            if is_at_rest() && self.intents.iter().all(|intent| intent.way == 0.0) {
                self.forget();
                for index in 0..prover.close_pairs().len() {
                    if self.minds(prover, index) {
                        prover.forget_proof(index)?;
                    }
                }
                self.release_unwatched(prover)?;
            }
            return Ok(false);
        }
        let still_helps = || self.intents.iter().map(|intent| intent.step * intent.way).sum::<f32>() > 0.0;
        self.is_resuming = self.is_resuming && is_at_rest() && still_helps();
        if !(self.repeat_plan(prover.clock().period) || self.is_resuming) {
            if !(prover.close_pairs().is_empty() && self.rows.all().is_empty()) {
                self.renew_contacts(prover, budget)?;
            }
            self.plan(prover, budget)?;
        }
        let mut suspect = 0;
        for _ in 0..ROUNDS {
            if self.obstacle.is_some() {
                self.drop_idle_step();
                if self.intents.iter().all(|intent| intent.step == 0.0) {
                    return Ok(false);
                }
            }
            self.is_resuming = budget.is_spent() || self.is_resuming;
            self.propose(prover, budget)?;
            match self.prove(prover, &mut suspect, budget) {
                Ok(true) if self.has_company() => return Ok(true),
                Ok(true) => return prover.accept(budget).map(|_| true),
                Ok(false) => {}
                Err(Refusal::Expired(group)) if self.release_unwatched(prover)? => return Err(Refusal::Expired(group)),
                Err(refusal @ (Refusal::Expired(index) | Refusal::Unwitnessed(index) | Refusal::Crowded(index))) => {
                    let cache = &prover.tables().cache;
                    let own = cache.groups.get(index).map(|group| usize::from(group.body_pair));
                    let pair = if refusal == Refusal::Crowded(index) { index } else { sound(own)? };
                    self.obstacle = Some(refusal);
                    self.hold_path(prover.tables(), sound(cache.body_pairs.get(pair))?.path)?;
                }
                Err(refusal) => return Err(refusal),
            }
        }
        Err(self.obstacle.unwrap_or(Refusal::Budget))
    }

    /// Whether the proposed step is proven, and leaves slack for the next. If not, the step has been changed. The close
    /// pairs are gone through from the `suspect` that failed last, since any change undoes the proofs before it.
    #[inline(always)]
    fn prove(&mut self, prover: &mut Prover, suspect: &mut usize, budget: &mut Budget) -> Checked<bool> {
        let (mut turn, mut is_refreshed, was_resuming) = (0, false, core::mem::take(&mut self.is_resuming));
        let count = prover.close_pairs().len();
        let is_braking = !Arm::of(prover).part(self.own()).is_at_rest();
        // Readings or a servo model that are still changing undo the proofs, and the same step would then never fit.
        let has_lost_proofs = was_resuming && !prover.close_pairs().iter().any(ClosePair::is_proven);
        // A refresh only ends early after it has added close pairs, of which there is a fixed number.
        loop {
            while turn < prover.close_pairs().len() {
                let index = if turn < count { (turn + *suspect) % count } else { turn };
                let is_proven = match self.minds(prover, index) {
                    true => self.check(prover, index, was_resuming, budget),
                    false => self.check_others(prover, index, budget),
                };
                self.is_resuming = is_proven == Err(Refusal::Budget) && turn > 0 && !has_lost_proofs;
                if !is_proven? {
                    *suspect = index;
                    return Ok(false);
                }
                turn += 1;
            }
            if is_refreshed {
                return Ok(true);
            }
            // What has been measured is kept, so the same step has a second tick before a shorter one is tried.
            let is_crowded = budget.left() < self.reserve / 2;
            let refreshed = self.refresh(prover, budget).inspect_err(|&refusal| {
                self.is_resuming = refusal == Refusal::Budget && (is_crowded || !was_resuming && !is_braking);
                self.lift = if refusal == Refusal::Budget && !is_crowded && !self.stops.are_in_step() {
                    LIFT
                } else {
                    self.lift
                };
            })?;
            let Some(is_whole) = refreshed else { return Ok(false) };
            is_refreshed = is_whole;
        }
    }
}
