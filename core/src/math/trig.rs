//! Sine and cosine in `f32` alone. Those of `libm` go through software `f64`.

/// Adding this to a number under 2^22 leaves the nearest integer in the low bits of the sum.
pub(super) const TO_INTEGER: f32 = 12_582_912.0;
/// A quarter turn in three parts. The first two are so short that their multiples up to 2^12 are exact.
pub(super) const QUARTER: [f32; 3] = [1.570_312_5, 4.837_513e-4, 7.549_79e-8];

/// The sine and cosine, each within 2 `ROUNDOFF` for angles up to 6,000 rad.
#[inline]
pub(crate) fn sin_cos(angle: f32) -> (f32, f32) {
    let shifted = angle * core::f32::consts::FRAC_2_PI + TO_INTEGER;
    let quarters = shifted - TO_INTEGER;
    let x = angle - quarters * QUARTER[0] - quarters * QUARTER[1] - quarters * QUARTER[2];
    let xx = x * x;
    // Taylor series: within an eighth of a turn the first term left out is below 2e-9.
    let sin = x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0))));
    let cos =
        1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40_320.0 - xx * (1.0 / 3_628_800.0)))));
    match shifted.to_bits() & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::ROUNDOFF;

    #[test]
    fn stays_within_its_stated_error() {
        for bits in (0..6000f32.to_bits()).step_by(499) {
            for angle in [f32::from_bits(bits), -f32::from_bits(bits)] {
                let (sin, cos) = sin_cos(angle);
                let (true_sin, true_cos) = f64::from(angle).sin_cos();
                let error = (f64::from(sin) - true_sin).abs().max((f64::from(cos) - true_cos).abs());
                assert!(error <= 2.0 * f64::from(ROUNDOFF), "{angle}: off by {error}");
            }
        }
    }
}
