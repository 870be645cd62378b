//! When a contact's box is worth proving cell by cell. That is tight, but costs a proof for each cell.

use core::ops::Range;

use super::Search;
use super::moves::Arm;
use super::slowing::{LEAST_SLACK, Wear, allowed};
use crate::budget::Budget;
use crate::guard::proof::{ALLOWANCE, Checked, ClosePair, MOST_CUTS, Prover, View, sound};
use crate::math::{max, min};

/// Metres of slack with which a standing box lets no step be proven by one plane, and which looseness can explain.
const TRAPPED: Range<f32> = -0.002..0.5 * LEAST_SLACK;
/// The metres of slack that cuts are then expected to find.
pub const EXPECTED_ROOM: f32 = ALLOWANCE;
/// Metres of room under which cuts speed a way out up, and the spare units from which they are tried for that.
const CRAMPED: f32 = 0.001;
const LEAST_SPARE: u32 = 40_000;

/// Two proofs of one pose can differ by more than its slack, and every step's box holds the standing one. So an arm
/// whose standing box has no slack left would be held for good, whatever its command.
#[inline(always)]
pub fn cut_if_trapped(prover: &mut Prover, close: usize) -> Checked<()> {
    let &ClosePair { ref required, standing: [commanded, measured], cuts, .. } =
        sound(prover.close_pairs().get(close))?;
    let least = |view| required.least(view, u32::MAX).over_box;
    let room = min(commanded - least(View::Commanded), measured - least(View::Measured));
    let is_trapped = TRAPPED.contains(&room) && (cuts > 0 || Arm::of(prover).is_at_rest());
    prover.cut(close, if is_trapped { MOST_CUTS } else { 0 })
}

impl Search<'_> {
    /// Whether a straight step whose box has failed for a contact is proven with cuts, in the units that are spare. That
    /// is only tried where every joint seems to open the gap: one plane cannot follow pieces that roll on each other.
    #[inline(never)]
    pub(super) fn is_proven_by_cells(
        &mut self,
        prover: &mut Prover,
        close: usize,
        budget: &mut Budget,
    ) -> Checked<bool> {
        let (pair, spare) = (sound(prover.close_pairs().get(close))?, budget.left().saturating_sub(self.reserve));
        let is_worth_it = self.is_straight && self.failures == 0 && pair.cuts == 0 && spare >= LEAST_SPARE;
        let row = self.rows.find(pair.cached).filter(|_| is_worth_it);
        let Some((row, slopes)) = row.and_then(|index| self.rows.get(index)) else { return Ok(false) };
        let closing = slopes.iter().zip(self.intents.iter()).map(|(slope, it)| max(0.0, -slope.gain * it.step));
        if row.room > CRAMPED || closing.sum::<f32>() >= allowed(row.room, row.reserve) {
            return Ok(false);
        }
        let (allowance, trial) = (pair.required.allowance(), &mut Budget::new(spare));
        prover.cut(close, MOST_CUTS)?;
        let slack = prover.prove(close, trial);
        prover.cut(close, 0)?;
        budget.spend(trial.spent_of(spare) as usize);
        Ok(slack.is_ok_and(|it| it.over_box >= 0.0 && Wear::of(allowance, it.at_pose, LEAST_SLACK).is_none()))
    }
}
