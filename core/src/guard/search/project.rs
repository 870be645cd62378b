//! The nearest step that meets every row's demand and each joint's bounds, by Goldfarb and Idnani's dual method: take
//! on the most broken constraint, and let go of those that it makes needless.

use super::Search;
use super::wanted::Intent;
use crate::budget::Budget;
use crate::cost;
use crate::math::sqrt;

/// The constraints that can bind at once.
pub const MOST_ACTIVE: usize = 8;
const MOST_CHANGES: usize = 3 * MOST_ACTIVE;
/// The squared sine of the angle under which a constraint counts as a sum of the active ones.
const PARALLEL: f32 = 1e-6;
/// The squared length under which a normal is none: a step along it would overflow. A joint that is all but held, by its
/// damping or its lever, gives such a normal.
const VANISHING: f32 = 1e-18;
/// A constraint is broken by more than this share of the terms of its sum.
const ROUNDING: f32 = 2e-6;

#[derive(Clone, Copy, PartialEq)]
enum Constraint {
    Row(usize),
    /// A joint, and 1 for its lower bound or -1 for its upper.
    Bound(usize, f32),
}

/// The active constraints and their multipliers. Their normals are the search's `basis` times `triangle`.
struct Active {
    list: [(Constraint, f32); MOST_ACTIVE],
    triangle: [[f32; MOST_ACTIVE]; MOST_ACTIVE],
    len: usize,
}

/// So many of an array's items. With its length in sight, the compiler would unroll every loop over them.
fn first<T>(items: &mut [T; MOST_ACTIVE], count: usize) -> &mut [T] {
    core::hint::black_box(items.get_mut(..count).unwrap_or_default())
}

#[inline(never)]
fn is_new(constraint: Constraint, active: &[(Constraint, f32)]) -> bool {
    active.iter().all(|(own, _)| *own != constraint)
}

/// How much of the joints' `sideways` is taken out of a vector.
#[inline(never)]
fn sideways(intents: &[Intent], vector: &[f32]) -> f32 {
    intents.iter().zip(vector).map(|(intent, part)| intent.sideways * part).sum()
}

impl Search<'_> {
    /// Moves the steps, each by as little as its freedom lets it. Gives whether all constraints are met.
    #[inline(always)]
    pub(super) fn project(&mut self, budget: &mut Budget) -> Option<bool> {
        self.most_broken(&[], budget).map_or(Some(true), |broken| self.mend(broken, budget))
    }

    #[inline(never)]
    fn mend(&mut self, mut broken: (Constraint, f32), budget: &mut Budget) -> Option<bool> {
        budget.spend(cost::PLAN);
        let mut active =
            Active { list: [(broken.0, 0.0); MOST_ACTIVE], triangle: [[0.0; MOST_ACTIVE]; MOST_ACTIVE], len: 0 };
        let (mut multiplier, mut is_met, joints) = (0.0, false, self.intents.len());
        for _ in 0..MOST_CHANGES {
            let (constraint, shortfall) = broken;
            if active.len == MOST_ACTIVE || budget.is_spent() {
                break;
            }
            let length = self.orthogonalise(constraint, &mut active, budget)?;
            // The active normals' shares in the new one.
            let mut shares = *active.triangle.get(active.len)?;
            let (mut limit, mut leaving) = (f32::INFINITY, 0);
            for index in (0..active.len).rev() {
                let column = active.triangle.get(index)?;
                let share = shares.get(index)? / column.get(index)?;
                first(&mut shares, index).iter_mut().zip(column).for_each(|(rest, part)| *rest -= share * part);
                *shares.get_mut(index)? = share;
                if share > 0.0 && active.list.get(index)?.1 < limit * share {
                    (limit, leaving) = (active.list.get(index)?.1 / share, index);
                }
            }
            let full = if length > 0.0 { shortfall / (length * length) } else { f32::INFINITY };
            let amount = if full <= limit { full } else { limit };
            if !amount.is_finite() {
                break;
            }
            let direction = self.basis.get(active.len * joints..)?;
            let sideways = sideways(self.intents, direction);
            for (intent, part) in self.intents.iter_mut().zip(direction) {
                intent.step += amount * length * (part - sideways * intent.sideways) * intent.freedom();
            }
            first(&mut active.list, active.len)
                .iter_mut()
                .zip(&shares)
                .for_each(|((_, own), share)| *own -= amount * share);
            multiplier += amount;
            if full <= limit {
                (*active.list.get_mut(active.len)?, active.len, multiplier) =
                    ((constraint, multiplier), active.len + 1, 0.0);
                let Some(next) = self.most_broken(first(&mut active.list, active.len), budget) else {
                    is_met = true;
                    break;
                };
                broken = next;
            } else {
                broken.1 -= amount * length * length;
                let count = core::mem::replace(&mut active.len, leaving);
                for index in leaving + 1..count {
                    let entry = *active.list.get(index)?;
                    self.orthogonalise(entry.0, &mut active, budget)?;
                    (*active.list.get_mut(active.len)?, active.len) = (entry, active.len + 1);
                }
            }
        }
        for (constraint, _) in first(&mut active.list, active.len) {
            if let Constraint::Row(number) = *constraint {
                self.rows.get(number)?.0.is_active = 1;
            }
        }
        Some(is_met)
    }

    /// The constraint that is broken by the most, and by how much. Rows go before bounds. Those that are `active` can seem
    /// broken by rounding, and must not hide the others.
    #[inline(never)]
    fn most_broken(&mut self, active: &[(Constraint, f32)], budget: &mut Budget) -> Option<(Constraint, f32)> {
        let (mut worst, intents): (Option<(Constraint, f32)>, &[Intent]) = (None, self.intents);
        for (number, (row, slopes)) in self.rows.each().enumerate() {
            budget.spend(cost::ROW + cost::ROW_JOINT * slopes.len());
            let terms = slopes.iter().zip(intents).map(|(slope, intent)| slope.gain * intent.step);
            let (gain, size) = terms.fold((0.0, 0.0), |(gain, size), term| (gain + term, size + term.abs()));
            if row.demand - gain > ROUNDING * size + 1e-9
                && worst.is_none_or(|(_, most)| row.demand - gain > most)
                && is_new(Constraint::Row(number), active)
            {
                worst = Some((Constraint::Row(number), row.demand - gain));
            }
        }
        if worst.is_some() {
            return worst;
        }
        budget.spend(cost::SLOW_JOINT * intents.len());
        for (joint, &Intent { step, window: [low, high], .. }) in intents.iter().enumerate() {
            let (shortfall, sign) = if step < low { (low - step, 1.0) } else { (step - high, -1.0) };
            if shortfall > ROUNDING * step.abs() + 1e-9
                && worst.is_none_or(|(_, most)| shortfall > most)
                && is_new(Constraint::Bound(joint, sign), active)
            {
                worst = Some((Constraint::Bound(joint, sign), shortfall));
            }
        }
        worst
    }

    /// Makes a constraint's normal the next vector of the basis and the next column of the triangle. Gives the length
    /// of its part that is new, or zero.
    #[inline(never)]
    fn orthogonalise(&mut self, constraint: Constraint, active: &mut Active, budget: &mut Budget) -> Option<f32> {
        let joints = self.intents.len();
        budget.spend(2 * cost::SOLVE + cost::SOLVE_TERM * joints * (4 + 3 * active.len));
        let (known, rest) = self.basis.split_at_mut_checked(active.len * joints)?;
        let (new, column) = (rest.get_mut(..joints)?, active.triangle.get_mut(active.len)?);
        match constraint {
            Constraint::Row(number) => {
                let slopes = self.rows.get(number)?.1.iter().zip(self.intents.iter());
                new.iter_mut().zip(slopes).for_each(|(part, (slope, intent))| *part = slope.gain * intent.freedom());
            }
            Constraint::Bound(joint, sign) => {
                new.fill(0.0);
                *new.get_mut(joint)? = sign * self.intents.get(joint)?.freedom();
            }
        }
        let sideways = sideways(self.intents, new);
        new.iter_mut().zip(self.intents.iter()).for_each(|(part, intent)| *part -= sideways * intent.sideways);
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let whole = dot(new, new);
        for (index, share) in column.iter_mut().enumerate().take(active.len) {
            let vector = known.get(index * joints..)?;
            *share = dot(new, vector);
            new.iter_mut().zip(vector).for_each(|(part, old)| *part -= *share * old);
        }
        let squared = dot(new, new);
        let length = if squared > PARALLEL * whole + VANISHING { sqrt(squared) } else { 0.0 };
        let inverse = if length > 0.0 { 1.0 / length } else { 0.0 };
        new.iter_mut().for_each(|part| *part *= inverse);
        *column.get_mut(active.len)? = length;
        Some(length)
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::guard::search::rows::Row;

    /// Standing still meets every constraint, but some joints are all but held, and steps start far beyond their windows.
    #[test]
    fn a_step_that_is_said_to_meet_its_constraints_does() {
        const JOINTS: usize = 6;
        let mut met = 0;
        for seed in standoff_tests::guard::seeds(4_000) {
            let (random, mut memory) = (&mut SmallRng::seed_from_u64(seed), std::vec![0; Search::words(JOINTS, 0)]);
            let mut search = Search::new(0..JOINTS, JOINTS, 0, &mut memory.as_mut_slice()).unwrap();
            for intent in search.intents.iter_mut() {
                *intent = Intent::at_rest(0.0);
                (intent.step, intent.window) = (random.random_range(-1.0..1.0), [-0.05, 0.05]);
                let is_held = seed % 8 == 0 && random.random_bool(0.8);
                intent.mobility =
                    if is_held { 10f32.powf(random.random_range(-21.0..-17.0)) } else { random.random_range(1.0..1.6) };
            }
            for _ in 0..random.random_range(1..7) {
                let row = Row { demand: random.random_range(-0.002..0.0), ..Row::zeroed() };
                let index = search.rows.push(row, None).unwrap();
                search.rows.get(index).unwrap().1.iter_mut().for_each(|it| it.gain = random.random_range(-0.2..0.2));
            }
            let is_met = search.project(&mut Budget::ample()).unwrap();
            let steps: std::vec::Vec<_> = search.intents.iter().map(|intent| intent.step).collect();
            assert!(steps.iter().all(|step| step.is_finite()), "seed {seed}: {steps:?}");
            if is_met && seed % 8 != 0 {
                assert!(steps.iter().all(|step| step.abs() < 0.0501), "seed {seed}: {steps:?}");
                for (row, slopes) in search.rows.each() {
                    let gain: f32 = slopes.iter().zip(&steps).map(|(slope, step)| slope.gain * step).sum();
                    assert!(gain > row.demand - 1e-5, "seed {seed}: {gain} for {}", row.demand);
                }
                met += 1;
            }
        }
        assert!(met > 3_000, "{met}");
    }
}
