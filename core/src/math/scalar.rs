//! Scalar functions that stay in the FPU. The ones in `core` call software routines, or can panic.

/// The relative error of one rounded `f32` operation, 2^-24.
pub(crate) const ROUNDOFF: f32 = f32::EPSILON / 2.0;

/// The correctly rounded square root; NaN for a negative number. One instruction on an Arm FPU.
#[inline(always)]
pub fn sqrt(x: f32) -> f32 {
    #[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
    #[allow(unsafe_code)]
    {
        let root: f32;
        // SAFETY: a hard-float target has `vsqrt.f32`, which touches only the named register. It is named because
        // `asm!` refuses the `sreg` class on Cortex-M.
        unsafe {
            let bits: u32;
            core::arch::asm!(
                "vmov s15, {0}", "vsqrt.f32 s15, s15", "vmov {0}, s15",
                inout(reg) x.to_bits() => bits, out("s15") _, options(pure, nomem, nostack)
            );
            root = f32::from_bits(bits);
        }
        root
    }
    #[cfg(not(all(target_arch = "arm", target_abi = "eabihf")))]
    libm::sqrtf(x)
}

/// The smaller number. Gives `b` if either is NaN, so put the value that may be NaN second.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger number. Gives `b` if either is NaN, so put the value that may be NaN second.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `x` brought between `low` and `high`. A NaN `x` stays NaN.
#[inline(always)]
pub(crate) fn clamp(x: f32, low: f32, high: f32) -> f32 {
    min(high, max(low, x))
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(position)
    })
}
