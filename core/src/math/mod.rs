//! Vectors, poses and scalar functions that give the same bits on every target.
//!
//! Only IEEE 754 addition, multiplication, division and square root are used, never fused.

mod float_mode;
mod lanes;
mod pose;
mod scalar;
mod trig;
mod vector;

pub(crate) use float_mode::WRONG_FLOAT_MODE;
pub use float_mode::is_float_mode_default;
pub(crate) use lanes::{Lanes, Points};
pub use pose::{Pose, Rotation};
pub use scalar::sqrt;
pub(crate) use scalar::{ROUNDOFF, clamp, max, min, set_bits};
pub(crate) use trig::sin_cos;
pub use vector::Vec3;
