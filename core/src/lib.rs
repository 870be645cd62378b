//! Collision detection and a motion guard that a robot's own firmware can run: no heap, no panics, no recursion,
//! no `f64`, and bounded work. Units are metres, radians and seconds.
//!
//! Each layer uses only those above it.
//!
//! | module | its job |
//! |---|---|
//! | [`math`] | vectors, poses and functions that give the same bits on every target |
//! | [`memory`] | the caller's memory, and what is said when it is too small |
//! | [`distance`], [`intersect`] | how far apart two things are, and exactly whether they meet |
//! | [`volume`], [`mesh`] | bounding volumes; faces, cables and their motion |
//! | [`hash`], [`bvh`], [`ccd`] | the broad phases, and the continuous tests |
//! | [`sweep`] | contacts and crossings of whole meshes |
//! | [`energy`] | baked certificates that spare a gently deformed mesh most of its self-tests |
//! | [`response`] | the step to take instead of one that collides: the guard in vertex space |
//! | [`sdf`], [`untangle`] | signed distance fields; parting what already intersects |
//! | [`shape`], [`model`] | the one convex shape; a baked robot, read in place |
//! | [`guard`] | the nearest motion that is proven clear, on every tick; plain queries |
//! | [`control`] | the loop on `embedded-hal`: read, guard, write; counts to radians |

#![no_std]
#![deny(missing_docs, unsafe_code)]
#![cfg_attr(
    not(test),
    deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)
)]

#[cfg(test)]
extern crate std;

pub mod bvh;
pub mod ccd;
pub mod control;
pub mod distance;
pub mod energy;
pub mod guard;
pub mod hash;
pub mod intersect;
pub mod math;
pub mod memory;
pub mod mesh;
pub mod model;
pub mod response;
pub mod sdf;
pub mod shape;
pub mod sweep;
#[doc(hidden)]
pub mod unstable;
pub mod untangle;
pub mod volume;

mod barrier;
mod budget;
mod cost;
mod servo;
mod stop;
mod stored;
