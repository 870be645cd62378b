//! When a contact's box is worth proving cell by cell. That is tight, but costs a proof for each cell.

use core::ops::Range;

use super::Search;
use super::contacts::{gain, standing_room};
use super::slowing::LEAST_SLACK;
use crate::guard::proof::{ALLOWANCE, Checked, ClosePair, Joint, MOST_CUTS, Prover, sound};
use crate::math::min;

/// Metres of slack with which a standing box lets no step be proven by one plane, and which looseness can explain at first.
const TRAPPED: Range<f32> = -0.002..1.25 * LEAST_SLACK;

/// The metres of slack that cuts are expected to find in a close pair's standing box. While the joints lag, that is most of
/// the box that was last proven.
pub fn expected_room(pair: &ClosePair, joints: &[Joint]) -> f32 {
    let is_known = (0.0..f32::INFINITY).contains(&pair.slack.over_box);
    if is_known && joints.iter().any(|joint| joint.sent[0] < joint.sent[1]) {
        pair.slack.over_box
    } else {
        looseness(pair)
    }
}

/// A guess at the metres by which one plane falls short.
fn looseness(pair: &ClosePair) -> f32 {
    min(ALLOWANCE, 0.25 * (pair.gap - pair.standing[1]))
}

impl Search<'_> {
    /// Two proofs of one pose can differ by more than its slack, and every step's box holds the standing one. So an arm
    /// whose standing box has no slack left would be held for good, whatever its command.
    #[inline(always)]
    pub(super) fn cut_if_trapped(&mut self, prover: &mut Prover, row: usize, close: usize) -> Checked<()> {
        let pair = sound(prover.close_pairs().get(close))?;
        let room = standing_room(pair, u32::MAX);
        let is_trapped = room < TRAPPED.end && (pair.cuts > 0 || room > TRAPPED.start) && looseness(pair) > LEAST_SLACK;
        if !is_trapped {
            return prover.cut(close, 0);
        }
        let slopes = sound(self.rows.get(row))?.1;
        let is_stalled = self.step_scale < 1.0 || self.intents.iter().all(|intent| intent.step == 0.0);
        let cuts = match pair.cuts {
            // A step that may not slide would use what cuts find to go deeper.
            _ if self.only_slows && gain(slopes, self.intents, |it| it.way) < 0.0 => 0,
            // The newest plane fits the oldest outputs badly, and the arm should not wait for them to pass.
            0 if !self.stops.are_in_step() => 1,
            // A tube is dear to cut, and shrinks by itself until the arm is at rest.
            0 => prover.tables().joints.iter().all(|it| it.last == it.brake && it.sent[0] == it.sent[1]).into(),
            // Few may not be enough, and many may not fit in the budget, so they are tried in turn.
            MOST_CUTS if is_stalled => 1,
            cuts if is_stalled => MOST_CUTS.min(2 * cuts + 1),
            cuts => cuts,
        };
        prover.cut(close, cuts)
    }
}
