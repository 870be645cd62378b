//! The outputs that a lagging servo may still be following.

use super::*;

/// A bucket closes after a quarter of the lag, so the outputs kept go back at most 1.25 lags and a tick. With six, the
/// one that is used again is older than the lag.
const BUCKETS: usize = 6;
const BUCKET_SHARE: f32 = 0.25;
/// Covers the rounding of the summed periods, for lags of up to 10,000 ticks.
const LAG_ALLOWANCE: f32 = 1.001;

/// One joint's range of outputs in each bucket.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Buckets([[f32; 2]; BUCKETS]);

pub struct History<'a> {
    lag: f32,
    ranges: &'a mut [Buckets],
    /// Seconds since the newest output of each bucket was replaced.
    ages: [f32; BUCKETS],
    current: usize,
    /// Seconds since the current bucket got its first output.
    open: f32,
}

crate::memory::copy_by_fields! { History { ranges; lag, ages, current, open } }

impl<'a> History<'a> {
    pub fn new(lag: f32, ranges: &'a mut [Buckets]) -> Self {
        Self { lag: lag * LAG_ALLOWANCE, ranges, ages: [f32::INFINITY; BUCKETS], current: 0, open: f32::INFINITY }
    }

    pub fn forget(&mut self) {
        (self.ages, self.open) = ([f32::INFINITY; BUCKETS], f32::INFINITY);
    }

    /// Seconds, besides a tick, for which an output can be kept.
    pub fn span(&self) -> f32 {
        (1.0 + BUCKET_SHARE) * self.lag
    }

    /// Lets `period` pass, and sets each joint's `sent`. Gives whether that changed.
    pub fn pass(&mut self, period: f32, joints: &mut [Joint]) -> bool {
        let mut has_changed = false;
        self.open += period;
        self.ages.iter_mut().for_each(|age| *age += period);
        for (joint, Buckets(buckets)) in joints.iter_mut().zip(self.ranges.iter()) {
            // With their number in sight, the compiler would unroll the loop.
            let live =
                core::hint::black_box(buckets.as_slice()).iter().zip(&self.ages).filter(|(_, age)| **age < self.lag);
            let sent = live.fold([joint.position(); 2], |[low, high], ([a, b], _)| [min(low, *a), max(high, *b)]);
            has_changed |= core::mem::replace(&mut joint.sent, sent) != sent;
        }
        has_changed
    }

    /// Keeps the joints' outputs, which are about to be replaced.
    pub fn keep(&mut self, joints: &[Joint]) {
        let is_new = self.open >= BUCKET_SHARE * self.lag;
        (self.current, self.open) =
            ((self.current + usize::from(is_new)) % BUCKETS, if is_new { 0.0 } else { self.open });
        self.ages.get_mut(self.current).into_iter().for_each(|age| *age = 0.0);
        for (joint, Buckets(buckets)) in joints.iter().zip(self.ranges.iter_mut()) {
            if let Some([low, high]) = buckets.get_mut(self.current) {
                let position = joint.position();
                [*low, *high] = if is_new { [position; 2] } else { [min(*low, position), max(*high, position)] };
            }
        }
    }
}
