//! What the summary says when the budget has bound a log.

use super::tally::Tally;
use crate::budget::{Budget, Load, enough};
use crate::log::Log;
use crate::target::Target;

/// Whole lines, or `None` if it never bound. What to set is measured on the host, whose work is that of every target.
pub fn on_budget(blob: &[u8], budget: Budget, log: &Log, Load { ticks, bound, .. }: Load) -> Option<String> {
    if bound == 0 {
        return None;
    }
    let replay = |budget: Budget| {
        let mut tally = Tally::default();
        super::run(Target::Host, blob, budget, &mut log.reopen()?, |outcome| {
            tally.add(outcome);
            Ok(())
        })?;
        Ok(tally.load())
    };
    let set =
        |budget: Budget| format!("give --budget {}, or set `{}` in the scene", budget.as_value(), budget.as_key());
    let crowded = "the guard's other bounds; more `contacts` under [room], or a faster loop, may help";
    let advice = if budget == Budget::Unlimited {
        format!("it has no limit, so these ticks met {crowded}")
    } else {
        match enough(1.0, replay) {
            Ok((budget, Load { bound: 0, .. })) => format!("to bind on none, {}", set(budget)),
            Ok((budget, Load { bound: left, .. })) => {
                format!("{}\n  even with no limit, {left} ticks meet {crowded}", set(budget))
            }
            Err(error) => format!("{}\n  no number was measured: {error:#}", set(Budget::Unlimited)),
        }
    };
    Some(format!("budget: bound on {bound} of {ticks} ticks; it is {budget}\n  {advice}\n"))
}
