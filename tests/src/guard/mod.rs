//! Robots to guard, and their true gaps in `f64` by code that shares nothing with the core.

pub mod case;
pub mod oracle;
pub mod robots;
pub mod scene;
pub mod solid;

// For the core's own tests, which do not depend on the host crate.
pub use standoff_host::bake::{
    blueprint::{Blueprint, Rest},
    encode,
};

/// The seeds `0..count`, or as many as `STANDOFF_SEEDS` says, for a longer search than every run can afford.
///
/// # Panics
/// If that is no number.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("STANDOFF_SEEDS").map_or(count, |count| count.parse().unwrap())
}
