//! Four numbers side by side. The compiler turns these into vector instructions where there are any, and the bits
//! are the same where there are none.

use core::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable};

use super::trig::{QUARTER, TO_INTEGER};
use super::{Vec3, max, min};

/// Four numbers that go through the same operations.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Lanes(pub [f32; 4]);

impl Lanes {
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([value; 4])
    }

    #[inline(always)]
    pub fn zip(self, other: Self, f: impl Fn(f32, f32) -> f32) -> Self {
        let ([a, b, c, d], [p, q, r, s]) = (self.0, other.0);
        Self([f(a, p), f(b, q), f(c, r), f(d, s)])
    }

    #[inline(always)]
    pub fn least(self) -> f32 {
        let [a, b, c, d] = self.0;
        min(min(a, c), min(b, d))
    }

    #[inline(always)]
    pub fn greatest(self) -> f32 {
        let [a, b, c, d] = self.0;
        max(max(a, c), max(b, d))
    }

    /// False if a lane is NaN.
    #[inline(always)]
    pub fn all_positive(self) -> bool {
        let [a, b, c, d] = self.0;
        a > 0.0 && b > 0.0 && c > 0.0 && d > 0.0
    }

    /// The bits that both have, so a lane's sign is set if it is in both.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| f32::from_bits(a.to_bits() & b.to_bits()))
    }

    /// The bits that either has, so a lane's sign is set if it is in either.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| f32::from_bits(a.to_bits() | b.to_bits()))
    }

    /// 1 for each lane whose sign is set, and 0 for the others.
    #[inline(always)]
    pub fn signs(self) -> [u32; 4] {
        let [a, b, c, d] = self.0;
        [a.to_bits() >> 31, b.to_bits() >> 31, c.to_bits() >> 31, d.to_bits() >> 31]
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.zip(self, |a, _| a.abs())
    }

    /// Zero for a negative lane. A NaN stays NaN.
    #[inline(always)]
    pub fn positive_part(self) -> Self {
        Self::splat(0.0).zip(self, max)
    }

    #[inline(always)]
    pub fn xyz(self) -> Vec3 {
        let [x, y, z, _] = self.0;
        Vec3::new(x, y, z)
    }

    /// The very bits of [`sin_cos`](super::sin_cos), with no branch.
    #[inline(always)]
    pub fn sin_cos(self) -> [Self; 2] {
        let all = Self::splat;
        let shifted = self * core::f32::consts::FRAC_2_PI + all(TO_INTEGER);
        let quarters = shifted - all(TO_INTEGER);
        let x = self - quarters * QUARTER[0] - quarters * QUARTER[1] - quarters * QUARTER[2];
        let xx = x * x;
        let sin = all(-1.0 / 5040.0) + xx * (1.0 / 362_880.0);
        let sin = x + x * xx * (all(-1.0 / 6.0) + xx * (all(1.0 / 120.0) + xx * sin));
        let cos = all(-1.0 / 720.0) + xx * (all(1.0 / 40_320.0) - xx * (1.0 / 3_628_800.0));
        let cos = all(1.0) + xx * (all(-0.5) + xx * (all(1.0 / 24.0) + xx * cos));
        // An odd quarter swaps the two, and its half turns give the signs.
        let xor = |a: f32, b: f32| f32::from_bits(a.to_bits() ^ b.to_bits());
        let if_odd = |bits: f32, it: f32| f32::from_bits(bits.to_bits() & (it.to_bits() & 1).wrapping_neg());
        let swap = sin.zip(cos, xor).zip(shifted, if_odd);
        let sign =
            |ahead: u32| shifted.zip(shifted, |it, _| f32::from_bits((it.to_bits().wrapping_add(ahead) & 2) << 30));
        [sin.zip(swap, xor).zip(sign(0), xor), cos.zip(swap, xor).zip(sign(1), xor)]
    }
}

impl Add for Lanes {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Lanes {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul for Lanes {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl From<Vec3> for Lanes {
    #[inline(always)]
    fn from(v: Vec3) -> Self {
        Self([v.x, v.y, v.z, 0.0])
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.zip(Self::splat(factor), |a, b| a * b)
    }
}

/// Four points, a lane each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Points {
    pub x: Lanes,
    pub y: Lanes,
    pub z: Lanes,
}

impl Points {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec3; 4]) -> Self {
        Self { x: Lanes([a.x, b.x, c.x, d.x]), y: Lanes([a.y, b.y, c.y, d.y]), z: Lanes([a.z, b.z, c.z, d.z]) }
    }

    #[inline(always)]
    pub fn each(&self) -> [Vec3; 4] {
        let (Lanes(x), Lanes(y), Lanes(z)) = (self.x, self.y, self.z);
        let point = Vec3::new;
        [point(x[0], y[0], z[0]), point(x[1], y[1], z[1]), point(x[2], y[2], z[2]), point(x[3], y[3], z[3])]
    }

    #[inline(always)]
    pub fn scaled(&self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }

    #[inline(always)]
    pub fn dot(&self, v: Vec3) -> Lanes {
        self.x * v.x + self.y * v.y + self.z * v.z
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_have_the_bits_of_the_scalar_ones() {
        for angle in (0..6000f32.to_bits()).step_by(4999).map(f32::from_bits) {
            let angles = [angle, -angle, 0.7 * angle, -0.3 * angle];
            let [sin, cos] = Lanes(angles).sin_cos();
            for (lane, (own_sin, own_cos)) in angles.map(crate::math::sin_cos).into_iter().enumerate() {
                assert_eq!([sin.0[lane], cos.0[lane]].map(f32::to_bits), [own_sin, own_cos].map(f32::to_bits));
            }
        }
    }
}
