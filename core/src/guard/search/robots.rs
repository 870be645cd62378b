//! Several robots in one model. Each has a search of its own, and they take turns: one looks for its step while the others
//! keep to the moves that they have settled on, or to their stops. The steps of all are then accepted as one.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::moves::Arm;
use super::wanted::Intent;
use super::{LEAST_SCALE, Search, refresh};
use crate::budget::Budget;
use crate::cost;
use crate::guard::Cause;
use crate::guard::proof::{Checked, Move, Prover, Refusal, sound};
use crate::math::{max, min};
use crate::memory::{take, words_of};
use crate::model::Model;

// The order of the turns. Free robots go before the others, since a longer stop of theirs makes those of all longer.
const IDLE: u8 = 0;
const FREE: u8 = 1;
const AT_A_CONTACT: u8 = 2;
const SITS_OUT: u8 = 3;
/// It was idle on the last tick too, so it needs no turn.
const ASLEEP: u8 = 4;

/// A robot whose share of the budget is too little for this share of its step gets so many ticks to itself.
const STARVED: f32 = 1.0 / 64.0;
const TICKS_ALONE: u8 = 50;

/// What a robot's search keeps between ticks, besides its tables. Most fields are those of [`Search`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Saved {
    step_scale: f32,
    lift: f32,
    plan_age: f32,
    farthest: f32,
    rows: u16,
    turn: u8,
    is_starved: u8,
    is_resuming: u8,
    ends_inside: u8,
    was_told_to_stay: u8,
    is_weighed: u8,
}

/// The search of a lone robot, or those of several.
#[allow(clippy::large_enum_variant, reason = "there is one, and no heap")]
pub enum Searches<'a> {
    One(Search<'a>),
    #[cfg_attr(feature = "plain", allow(dead_code))]
    Several(Team<'a>),
}

pub struct Team<'a> {
    /// That of each robot but the first.
    first_joints: &'a [u8],
    courses: usize,
    saved: &'a mut [Saved],
    tables: &'a mut [u32],
    /// This tick's moves, as far as they are found.
    settled: &'a mut [Move],
    /// The robot that last had ticks to itself, and how many it has left.
    last_alone: usize,
    ticks_alone: u8,
    /// The ticks that all then share, so that a robot which never has enough does not hold the others.
    ticks_shared: u8,
}

crate::memory::copy_by_fields! { Team { saved, tables, settled; first_joints, courses, last_alone, ticks_alone, ticks_shared } }

impl<'a> Searches<'a> {
    pub fn words(model: &Model, courses: usize) -> usize {
        let (joints, further) = (model.joints.len(), model.first_joints.len());
        let shared = if further == 0 { 0 } else { words_of::<Saved>(further + 1) + words_of::<Move>(joints) };
        (further + 1) * Search::words(joints, courses) + shared
    }

    pub fn new(model: &Model<'a>, courses: usize, memory: &mut &'a mut [u32]) -> Option<Self> {
        let (joints, first_joints, robots) = (model.joints.len(), model.first_joints, model.first_joints.len() + 1);
        if robots == 1 || cfg!(feature = "plain") {
            return Search::new(0..joints, joints, courses, memory).map(Self::One);
        }
        let (saved, tables) = (take(memory, robots)?, take(memory, robots * Search::words(joints, courses))?);
        Some(Self::Several(Team {
            first_joints,
            courses,
            saved,
            tables,
            settled: take(memory, joints)?,
            last_alone: 0,
            ticks_alone: 0,
            ticks_shared: 0,
        }))
    }

    #[inline(always)]
    fn each(&mut self, mut visit: impl FnMut(&mut Search)) {
        match self {
            Self::One(search) => visit(search),
            Self::Several(_) if cfg!(feature = "plain") => {}
            Self::Several(team) => team.each(visit),
        }
    }

    pub fn restart(&mut self, pose: &[f32]) {
        self.each(|search| search.restart(pose));
        if let Self::Several(team) = self {
            (team.last_alone, team.ticks_alone, team.ticks_shared) = (0, 0, 0);
            team.saved.iter_mut().for_each(|saved| (saved.turn, saved.is_starved) = (IDLE, 0));
        }
    }

    /// After a start or a change of the world: measures every group that it touched. If the budget runs out, another call
    /// goes on from there.
    pub fn take_in_change(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
        self.each(|search| search.wake(prover));
        refresh::measure_groups(prover, budget)
    }

    /// Has the nearest step to the command accepted that it can. Gives whether one was; and what the prover refused, or
    /// would have.
    #[inline(always)]
    pub fn steer(&mut self, prover: &mut Prover, command: &[f32], budget: &mut Budget) -> (bool, Option<Refusal>) {
        match self {
            Self::One(search) => search.steer(prover, command, budget),
            Self::Several(_) if cfg!(feature = "plain") => (false, Some(Refusal::Fault)),
            Self::Several(team) => team.steer(prover, command, budget).unwrap_or_else(|refusal| {
                // Steps that were found and then lost would be lost again.
                for saved in team.saved.iter_mut().filter(|saved| matches!(saved.turn, FREE | AT_A_CONTACT)) {
                    saved.step_scale = max(LEAST_SCALE, 0.25 * saved.step_scale);
                    saved.is_starved = (saved.step_scale < STARVED).into();
                }
                (false, Some(refusal))
            }),
        }
    }

    /// The least share of its step that any robot tries.
    #[inline(always)]
    pub fn step_scale(&self) -> f32 {
        match self {
            Self::One(search) => search.step_scale,
            Self::Several(_) if cfg!(feature = "plain") => 1.0,
            Self::Several(team) => team.saved.iter().fold(1.0, |least, saved| min(saved.step_scale, least)),
        }
    }

    /// The limit that kept the wanted step from the command.
    pub fn binding_limit(&mut self, prover: &Prover, command: &[f32]) -> Cause {
        let mut cause = None;
        self.each(|search| cause = cause.or_else(|| search.binding_limit(prover, command)));
        cause.unwrap_or(Cause::VelocityLimit(0))
    }
}

impl Team<'_> {
    fn joints_of(&self, robot: usize) -> Range<usize> {
        let start = |robot: usize| self.first_joints.get(robot.wrapping_sub(1)).map(|&joint| usize::from(joint));
        start(robot).unwrap_or(0)..start(robot + 1).unwrap_or(self.settled.len())
    }

    /// Lends out a robot's search, and the settled moves.
    #[inline(always)]
    fn with<T>(&mut self, robot: usize, visit: impl FnOnce(&mut Search, &[Move]) -> T) -> Option<T> {
        let (own, joints) = (self.joints_of(robot), self.settled.len());
        let memory = &mut self.tables.get_mut(robot * Search::words(joints, self.courses)..)?;
        let (mut search, saved) = (Search::new(own, joints, self.courses, memory)?, self.saved.get_mut(robot)?);
        search.load(saved);
        let result = visit(&mut search, self.settled);
        *saved = search.save(saved);
        Some(result)
    }

    /// Not inlined, so that a lone robot's stack does not hold a second search.
    #[inline(never)]
    fn each(&mut self, mut visit: impl FnMut(&mut Search)) {
        (0..self.saved.len()).for_each(|robot| _ = self.with(robot, |own, _| visit(own)));
    }

    /// Says when each robot has its turn on this tick. Gives how many have a step to look for.
    fn line_up(&mut self, prover: &Prover, command: &[f32]) -> Option<u32> {
        self.ticks_shared = self.ticks_shared.saturating_sub(u8::from(self.ticks_alone == 0));
        if self.ticks_alone == 0 && self.ticks_shared == 0 {
            let mut rotation = (self.last_alone + 1..self.saved.len()).chain(0..self.saved.len());
            let starved = rotation.find(|&robot| self.saved.get(robot).is_some_and(|saved| saved.is_starved != 0));
            if let Some(robot) = starved {
                (self.last_alone, self.ticks_alone, self.saved.get_mut(robot)?.step_scale) = (robot, TICKS_ALONE, 0.5);
                self.ticks_shared = TICKS_ALONE;
            }
        }
        let alone = (self.ticks_alone > 0).then_some(self.last_alone);
        self.ticks_alone = self.ticks_alone.saturating_sub(1);
        for robot in 0..self.saved.len() {
            let (own, saved) = (self.joints_of(robot), self.saved.get_mut(robot)?);
            let is_idle =
                command.get(own.clone()) == prover.output().get(own.clone()) && Arm::of(prover).part(own).is_at_rest();
            saved.is_starved &= u8::from(!is_idle);
            self.ticks_alone *= u8::from(!(is_idle && alone == Some(robot)));
            saved.turn = match alone {
                _ if is_idle && matches!(saved.turn, IDLE | ASLEEP) => ASLEEP,
                _ if is_idle => IDLE,
                Some(other) if other != robot => SITS_OUT,
                _ if saved.rows == 0 => FREE,
                _ => AT_A_CONTACT,
            };
        }
        Some(self.saved.iter().filter(|saved| matches!(saved.turn, FREE | AT_A_CONTACT)).count() as u32)
    }

    #[inline(never)]
    fn steer(&mut self, prover: &mut Prover, command: &[f32], budget: &mut Budget) -> Checked<(bool, Option<Refusal>)> {
        self.settled.iter_mut().zip(prover.tables().joints.iter()).for_each(|(settled, joint)| *settled = joint.brake);
        let (robots, mut waiting) = (self.saved.len(), sound(self.line_up(prover, command))?);
        // One share is kept for proving the settled moves again, should a later turn fail.
        let kept = budget.left().checked_div(waiting + 1).filter(|_| waiting > 1).unwrap_or(0);
        let mut refused = self.saved.iter().any(|saved| saved.turn == SITS_OUT).then_some(Refusal::Budget);
        let (mut hold, mut is_proposed) = (0.0, false);
        for (turn, robot) in (IDLE..SITS_OUT).flat_map(|turn| (0..robots).map(move |robot| (turn, robot))) {
            if sound(self.saved.get(robot))?.turn != turn {
                continue;
            }
            budget.spend(cost::ROBOT + cost::ROBOT_JOINT * self.settled.len());
            let units = budget.left().saturating_sub(kept) / waiting.max(1);
            waiting -= u32::from(turn != IDLE);
            let own = &mut Budget::new(units);
            let (found, refusal, own_hold) = sound(self.with(robot, |search, settled| {
                search.give_way_to(settled, hold, prover);
                let (found, refusal) = search.steer(prover, command, own);
                (found, refusal, search.hold)
            }))?;
            budget.spend(own.spent_of(units) as usize);
            if let Some(fault @ (Refusal::Fault | Refusal::Limit(_) | Refusal::Tracking(_))) = refusal {
                return Err(fault);
            }
            let saved = sound(self.saved.get_mut(robot))?;
            let is_short = !found && refusal == Some(Refusal::Budget) && saved.step_scale < STARVED;
            // One that has had its ticks alone lets the others try.
            saved.is_starved = (is_short && kept > 0).into();
            if robot == self.last_alone && !found && refusal != Some(Refusal::Budget) {
                self.ticks_alone = 0;
            }
            if found {
                self.settled.iter_mut().zip(prover.tables().joints.iter()).for_each(|(it, joint)| *it = joint.next);
                hold = own_hold.unwrap_or(hold);
            }
            (refused, is_proposed) = (refused.or(refusal), found || is_proposed && own_hold.is_none());
        }
        if self.settled.iter().zip(prover.tables().joints.iter()).all(|(settled, joint)| *settled == joint.brake) {
            return Ok((false, refused));
        }
        if !is_proposed {
            prover.propose(|index, _| self.settled.get(index).copied(), hold, budget)?;
        }
        refresh::measure_expired(prover, budget)?;
        prover.accept(budget).map(|_| (true, refused))
    }
}

impl Search<'_> {
    fn load(&mut self, saved: &Saved) {
        (self.step_scale, self.lift, self.plan_age) = (saved.step_scale, saved.lift, saved.plan_age);
        (self.farthest, self.ends_inside) = (saved.farthest, (saved.ends_inside != 0).then_some(true));
        (self.is_resuming, self.is_weighed) = (saved.is_resuming != 0, saved.is_weighed != 0);
        self.was_told_to_stay = saved.was_told_to_stay != 0;
        self.rows.resume(saved.rows.into());
    }

    /// That it is at its nearest point is not kept, since another robot can make room at any time.
    fn save(&self, last: &Saved) -> Saved {
        let &Self { step_scale, lift, plan_age, farthest, .. } = self;
        Saved {
            step_scale,
            lift,
            plan_age,
            farthest,
            rows: self.rows.all().len() as u16,
            is_resuming: self.is_resuming.into(),
            ends_inside: (self.ends_inside == Some(true)).into(),
            was_told_to_stay: self.was_told_to_stay.into(),
            is_weighed: self.is_weighed.into(),
            ..*last
        }
    }

    /// Gives the other robots' joints these moves, and no step.
    fn give_way_to(&mut self, settled: &[Move], hold: f32, prover: &Prover) {
        self.settled_hold = hold;
        let joints = self.intents.iter_mut().zip(settled).zip(prover.output()).enumerate();
        for (_, ((intent, &wanted), &position)) in joints.filter(|(index, _)| !self.own.contains(index)) {
            *intent = Intent::at_rest(position);
            intent.wanted = wanted;
        }
    }

    /// Whether other robots share its model.
    #[inline(always)]
    pub(super) fn has_company(&self) -> bool {
        !cfg!(feature = "plain") && self.own.len() < self.intents.len()
    }

    /// Its own robot's joints.
    #[inline(always)]
    pub(super) fn own(&self) -> Range<usize> {
        if cfg!(feature = "plain") { 0..self.intents.len() } else { self.own.clone() }
    }

    /// Whether a joint of its own robot lies between the pieces of a close pair.
    #[inline(always)]
    pub(super) fn minds(&self, prover: &Prover, close: usize) -> bool {
        let is_between = || {
            let [first, second] = prover.tables().geometry.tree.sides(prover.close_pairs().get(close)?.pieces.path)?;
            Some(first.iter().chain(second).any(|joint| self.own.contains(&joint.joint.into())))
        };
        !self.has_company() || is_between() != Some(false)
    }

    /// Whether a close pair of other robots is still proven. If not, they are held.
    #[cold]
    pub(super) fn check_others(&mut self, prover: &mut Prover, close: usize, budget: &mut Budget) -> Checked<bool> {
        let slack = prover.prove(close, budget)?;
        let holds = slack.over_box >= 0.0 && slack.at_pose >= 0.0;
        if !holds {
            self.obstacle = Some(Refusal::TooClose(sound(prover.close_pairs().get(close))?.group as usize));
            let joints = self.intents.iter_mut().zip(prover.tables().joints.iter()).enumerate();
            joints.filter(|(index, _)| !self.own.contains(index)).for_each(|(_, (it, joint))| it.wanted = joint.brake);
            self.moves.iter_mut().for_each(|chosen| chosen.step = f32::NAN);
        }
        Ok(holds)
    }
}
