//! A servo model's response as the core stores it.

use std::fmt;

use standoff::unstable::model::ResponseRecord;

use super::blueprint::Response;

/// The offsets and velocities over the frequency that `ResponseRecord::peaks` is for.
const STATES: [[f64; 2]; 8] =
    [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [-1.0, 1.0], [-1.0, 0.0], [-1.0, -1.0], [0.0, -1.0], [1.0, -1.0]];

/// Covers the rounding of a peak to `f32`, and of the sums that it enters.
const ROUND_UP: f64 = 1.0001;

impl Response {
    pub fn record(&self) -> ResponseRecord {
        ResponseRecord {
            delay: self.delay,
            frequency: self.frequency,
            damping: self.damping,
            period: self.period,
            fade: self.fade,
            saturation: self.saturation,
            down: self.down,
            peaks: STATES.map(|[offset, velocity]| (ROUND_UP * peak(self.damping.into(), offset, velocity)) as f32),
        }
    }
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { frequency, damping, .. } = self;
        let [delay, period] = [self.delay, self.period].map(|seconds| 1e3 * seconds);
        write!(f, "delay {delay:.1} ms, {frequency:.1} rad/s, damping {damping:.2}, for ticks of up to {period:.1} ms")
    }
}

/// The most that `x'' + 2 damping x' + x = 0` ever reaches: at the start, at one of its first two turns, or at the end.
fn peak(damping: f64, offset: f64, velocity: f64) -> f64 {
    // x is exp(-damping t) (offset C + lead S), and x' is exp(-damping t) (velocity C - pull S).
    let (lead, pull) = (velocity + damping * offset, offset + damping * velocity);
    let rate = (1.0 - damping * damping).abs().sqrt().max(1e-6);
    let turns = if damping < 1.0 {
        let first = libm::atan2(velocity * rate, pull).rem_euclid(std::f64::consts::PI);
        [first, first + std::f64::consts::PI].map(|angle| (angle, libm::cos(angle), libm::sin(angle)))
    } else {
        let angle = libm::atanh(velocity * rate / pull);
        [(angle, libm::cosh(angle), libm::sinh(angle)); 2]
    };
    let turns = turns.into_iter().filter(|(angle, ..)| angle.is_finite() && *angle >= 0.0);
    turns
        .map(|(angle, cos, sin)| libm::exp(-damping * angle / rate) * (offset * cos + lead * sin / rate))
        .fold(offset.max(0.0), f64::max)
}
