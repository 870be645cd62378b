//! Whether the FPU is in the mode that every rounding bound assumes.

const ONE: u32 = 1.0f32.to_bits();
/// A quarter and three quarters of the step from 1 to the next number.
const QUARTER: u32 = (0.25 * f32::EPSILON).to_bits();
const THREE_QUARTERS: u32 = (0.75 * f32::EPSILON).to_bits();
const LEAST_SUBNORMAL: u32 = 1;

static TERMS: [u32; 4] = [ONE, QUARTER, THREE_QUARTERS, LEAST_SUBNORMAL];

/// Whether this thread or interrupt now rounds to nearest and keeps subnormal numbers, as IEEE 754 does by default.
/// A guard proves nothing otherwise, and checks this itself in each call.
///
/// It tries three sums, so it holds for any FPU, and for none.
#[inline(never)]
#[allow(unsafe_code)]
pub fn is_float_mode_default() -> bool {
    // SAFETY: the pointer is a reference. The read is volatile so that the compiler cannot do the sums itself.
    let read = |bits: &u32| f32::from_bits(unsafe { core::ptr::read_volatile(bits) });
    let (one, quarter, three_quarters, least) = (read(&TERMS[0]), read(&TERMS[1]), read(&TERMS[2]), read(&TERMS[3]));
    // Bits are compared, since an FPU that flushes takes a subnormal number to equal zero.
    (one + quarter).to_bits() == ONE
        && (one + three_quarters).to_bits() == ONE + 1
        && (least + least).to_bits() == 2 * LEAST_SUBNORMAL
}

/// What every error for the wrong mode says.
pub(crate) const WRONG_FLOAT_MODE: &str = "the floating-point mode flushes to zero or does not round to nearest";
