//! One tick: check the inputs, search for a step, and have it accepted or follow the last proven stop.

use super::proof::Refusal;
use super::{Cause, Guard, Status, Step, allowance, clearance, turns};
use crate::budget::Budget;
use crate::math::is_float_mode_default;

impl Guard<'_> {
    /// Takes a command and the seconds since the last tick, and gives the nearest position that is proven clear all the
    /// way: in every pose where each joint lies between its last position and its new one or at any output sent within
    /// the model's lag, and along a full stop from there. With a servo model, it is wherever that says the arm can go.
    ///
    /// It cannot fail. Bad input, or a spent [budget](Self::set_budget), holds the pose or follows the stop that was
    /// last proven, and [`Step::blocked_by`] says why. The first tick may have a period of 0.
    pub fn step(&mut self, command: &[f32], period: f32) -> Step<'_> {
        self.tick(Some(command), None, period)
    }

    /// [`Self::step`], for servos that report their positions. The proven box also spans the `measured` pose, and
    /// allows for its error to last through the step.
    pub fn step_measured(&mut self, command: &[f32], measured: &[f32], period: f32) -> Step<'_> {
        self.tick(Some(command), Some(measured), period)
    }

    /// A tick with no command: it follows the stop that was last proven, and then holds.
    pub fn stop(&mut self, period: f32) -> Step<'_> {
        self.tick(None, None, period)
    }

    #[inline(never)]
    fn tick(&mut self, command: Option<&[f32]>, measured: Option<&[f32]>, period: f32) -> Step<'_> {
        let (turned, mut command, mut measured) = (core::mem::take(&mut self.turned), command, measured);
        let turns = turned.len();
        if let Some((first, second)) =
            turned.split_at_mut_checked(self.position().len()).filter(|_| !cfg!(feature = "plain"))
        {
            command = command.map(|given| turns::nearest(given, self.position(), self.model(), first));
            measured = measured.map(|given| turns::nearest(given, self.position(), self.model(), second));
        }
        let units = self.allowance.units(&self.prover, period, measured.is_some());
        let budget = &mut Budget::new(units);
        budget.spend(allowance::fixed_cost(&self.prover, measured.is_some(), turns));
        let mode = is_float_mode_default().then_some(()).ok_or(Cause::FloatMode);
        // A proposed tube need not hold the last stop, so a new cloud is measured against that first.
        let ready =
            if self.prover.tables().courses.is_empty() || mode.is_err() { Ok(()) } else { self.measure_cloud(budget) };
        // libfranka gives the first tick of a control loop no time at all.
        let is_instant = period == 0.0 && !self.prover.clock().has_ticked;
        let begun = self.prover.begin(&self.key, period, measured, budget).map_err(|refusal| self.cause_of(refusal));
        // What was worked out in the wrong mode must not serve a later proof.
        let begun = mode.inspect_err(|_| self.prover.forget_reckonings()).and(begun);
        let command = begun
            .or_else(|cause| if is_instant && cause == Cause::BadPeriod { Ok(()) } else { Err(cause) })
            .and_then(|()| self.checked(command))
            .and_then(|command| ready.map(|()| command).map_err(|refusal| self.cause_of(refusal)));
        let steered = command.ok().filter(|_| begun.is_ok()).map(|it| self.search.steer(&mut self.prover, it, budget));
        let is_unproven = matches!(steered, Some((false, Some(_)))) && self.is_stop_unproven();
        let has_moved = self.prover.end(&self.key);
        let cause = match (command, steered) {
            (Err(cause), _) => Some(cause),
            (Ok(command), None) => {
                command.iter().zip(self.position()).position(|(a, b)| a != b).map(Cause::VelocityLimit)
            }
            (Ok(command), _) if command == self.position() => None,
            _ if is_unproven && has_moved => Some(Cause::Unproven),
            (_, Some((_, Some(refusal)))) => Some(self.cause_of(refusal)),
            (Ok(command), _) => Some(self.search.binding_limit(&self.prover, command)),
        };
        self.turned = turned;
        let has_run_out = steered == Some((false, Some(Refusal::Budget)));
        self.allowance.adapt(&self.prover, has_run_out, self.search.step_scale(), [units, budget.left()]);
        if has_moved {
            self.tight_clearance = None;
        }
        if matches!(cause, Some(Cause::Pair(..))) && self.tight_clearance.is_none() {
            let spare = budget.left().saturating_sub(allowance::kept_from_clearance(&self.prover, units, has_moved));
            let rest = &mut Budget::new(spare);
            self.tight_clearance = clearance::tight(&mut self.prover, &self.key, rest);
            budget.spend(rest.spent_of(spare) as usize);
        }
        let status = match cause {
            None => Status::Free,
            Some(_) if has_moved => Status::Limited,
            Some(_) => Status::Held,
        };
        Step {
            position: self.prover.output(),
            status,
            clearance: self.clearance(),
            cause,
            work: budget.spent_of(units),
            astray: self.astray(),
        }
    }

    /// Whether readings have widened the servo model's tube since its stop was proven.
    fn is_stop_unproven(&self) -> bool {
        self.model().has_servo_model() && self.prover.is_widened()
    }

    fn astray(&self) -> Option<usize> {
        let excesses = self.prover.tables().courses.iter().map(|course| course.servo.excess.abs()).enumerate();
        excesses
            .filter(|&(_, excess)| excess > 0.0)
            .reduce(|a, b| if b.1 > a.1 { b } else { a })
            .map(|(joint, _)| joint)
    }

    fn checked<'c>(&self, command: Option<&'c [f32]>) -> Result<&'c [f32], Cause> {
        let is_pose =
            |command: &&[f32]| command.len() == self.position().len() && command.iter().all(|x| x.is_finite());
        Some(command.ok_or(Cause::Stop)?).filter(is_pose).ok_or(Cause::BadCommand)
    }

    #[inline(never)]
    fn cause_of(&self, refusal: Refusal) -> Cause {
        match refusal {
            Refusal::BadPeriod => Cause::BadPeriod,
            Refusal::BadReading => Cause::BadReading,
            Refusal::Tracking(joint) => Cause::Tracking(joint),
            Refusal::Budget | Refusal::Crowded(_) => Cause::Budget,
            Refusal::Limit(_) | Refusal::Fault => Cause::Internal,
            Refusal::TooClose(group) | Refusal::Expired(group) | Refusal::Unwitnessed(group) => {
                let tables = self.prover.tables();
                let parts = tables.cache.groups.get(group).and_then(|group| tables.parts_of(group.leaves));
                parts.map_or(Cause::Internal, |[a, b]| Cause::Pair(a, b))
            }
        }
    }
}
