//! The clamped log barrier of the mesh response.
//!
//! For a slack `s` (a gap less its margin) and a band `d`, the energy is `s/d - 1 - ln(s/d)` inside the band and zero
//! beyond it. Its slope is continuous, and the solver does not need the logarithm itself.

use crate::math::sqrt;

/// How far the barrier pushes a slack that would be `free` without it: the `push >= 0` for which
/// `push = strength * (1/s - 1/band)` at `s = free + push`.
///
/// This is the exact minimum along one constraint, so the result is a positive slack however negative `free` is.
/// `strength`, in square metres, is the barrier's weight times the constraint's compliance.
#[inline]
pub(crate) fn push(free: f32, band: f32, strength: f32) -> f32 {
    if free >= band {
        return 0.0;
    }
    let half = 0.5 * (free - strength / band);
    let root = sqrt(half * half + strength);
    // The two forms of the quadratic's root, each where it does not cancel.
    let slack = if half >= 0.0 { half + root } else { strength / (root - half) };
    slack - free
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn push_balances_the_slope_of_the_energy() {
        let band = 0.002;
        let energy = |s: f64| if s < band { s / band - 1.0 - (s / band).ln() } else { 0.0 };
        for free in [-0.01, -1e-4, 0.0, 5e-4, 1.9e-3, 0.003] {
            for strength in [1e-7, 1e-6, 1e-5] {
                let push = f64::from(push(free as f32, band as f32, strength as f32));
                let (slack, h) = (free + push, 1e-9);
                let force = strength * (energy(slack - h) - energy(slack + h)) / (2.0 * h);
                assert!(slack > 0.0 && (force - push).abs() <= 1e-3 * push + 1e-8, "{free} {strength}: {push} {force}");
            }
        }
    }
}
