//! Finds a budget that is enough for a motion, by running it.

use anyhow::Result;
use standoff::guard::Cause;

use super::Budget;

/// Multiples of the worst tick's work. The search spends differently once half of its budget is gone, so the first may
/// not do.
const HEADROOMS: [f64; 3] = [1.0, 1.5, 3.0];

/// What some ticks asked of their budget.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub ticks: u64,
    /// The ticks that the budget kept from their command.
    pub bound: u64,
    pub worst_work: u32,
}

impl Load {
    pub fn add(&mut self, cause: Option<Cause>, work: u32) {
        self.ticks += 1;
        self.bound += u64::from(cause == Some(Cause::Budget));
        self.worst_work = self.worst_work.max(work);
    }
}

/// A budget with which `run` is bound no more often than without a limit, and the load without one. It is at least
/// `factor` times the work of the worst tick.
pub fn enough(factor: f64, mut run: impl FnMut(Budget) -> Result<Load>) -> Result<(Budget, Load)> {
    let unlimited = run(Budget::Unlimited)?;
    for headroom in HEADROOMS {
        let budget = round_up(factor * headroom * f64::from(unlimited.worst_work.max(1))).try_into()?;
        if run(budget)?.bound <= unlimited.bound {
            return Ok((budget, unlimited));
        }
    }
    Ok((Budget::Unlimited, unlimited))
}

/// To two digits.
fn round_up(units: f64) -> f64 {
    let units = units.ceil() as u64;
    units.next_multiple_of(10_u64.pow(units.ilog10().saturating_sub(1))) as f64
}
