//! The clamped log barrier of the mesh response.
//!
//! For a slack `s` (a gap less its aim) and a band `d`, the energy of a unit mass is `d² (s/d - 1 - ln(s/d))` inside the
//! band and zero beyond it. Its slope is continuous. The weight `d²` suits every scale: a contact that would just touch
//! settles at 0.62 of the band.

use core::f32::consts::{LN_2, SQRT_2};

use crate::math::{max, sqrt};

/// The energy is level below this share of the band. A contact is only a linear model of a gap, so a state that is
/// proven clear may lie behind one.
const LEAST_SHARE: f32 = 1.0 / 65_536.0;

/// The energy of a unit mass, in square metres.
pub(crate) fn energy(slack: f32, band: f32) -> f32 {
    if slack >= band {
        return 0.0;
    }
    let share = max(slack / band, LEAST_SHARE);
    band * band * max(share - 1.0 - ln(share), 0.0)
}

/// How far the barrier pushes a slack that would be `free` without it: the `push >= 0` for which
/// `push = band² (1/s - 1/band)` at `s = free + push`.
///
/// This is the exact minimum along one constraint, so the result is a positive slack however negative `free` is.
#[inline]
pub(crate) fn push(free: f32, band: f32) -> f32 {
    if free >= band {
        return 0.0;
    }
    let half = 0.5 * (free - band);
    // The form of the quadratic's root that does not cancel.
    band * band / (sqrt(half * half + band * band) - half) - free
}

/// The logarithm of a positive normal number, by the series of the inverse hyperbolic tangent.
fn ln(x: f32) -> f32 {
    let exponent = ((x * SQRT_2).to_bits() >> 23) as i32 - 127;
    let near_one = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23) as u32));
    let z = (near_one - 1.0) / (near_one + 1.0);
    let zz = z * z;
    exponent as f32 * LN_2 + 2.0 * z * (1.0 + zz * (1.0 / 3.0 + zz * (1.0 / 5.0 + zz * (1.0 / 7.0))))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BAND: f64 = 0.002;

    fn exact(slack: f64) -> f64 {
        if slack < BAND { BAND * BAND * (slack / BAND - 1.0 - (slack / BAND).ln()) } else { 0.0 }
    }

    #[test]
    fn push_balances_the_slope_of_the_energy() {
        for free in [-0.01, -1e-4, 0.0, 5e-4, 1.9e-3, 0.003] {
            let push = f64::from(push(free as f32, BAND as f32));
            let (slack, h) = (free + push, 1e-9);
            let force = (exact(slack - h) - exact(slack + h)) / (2.0 * h);
            assert!(slack > 0.0 && (force - push).abs() <= 1e-3 * push + 1e-8, "{free}: {push} {force}");
        }
    }

    #[test]
    fn the_energy_has_the_true_logarithm() {
        for slack in (0..100).map(|step| 0.003 * 0.9f64.powi(step)) {
            let got = f64::from(energy(slack as f32, BAND as f32));
            assert!((got - exact(slack)).abs() < 4e-6 * BAND * BAND, "{slack}: {got}");
        }
    }
}
