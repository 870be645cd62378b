//! A guard on a Feetech STS bus, between the PC and an arm such as the SO-101. It has not run on hardware.
//!
//! This crate is all of the bridge but its pins and timers, which `stm32f405/` adds. `docs/bridge.md` is the manual.

#![no_std]
#![deny(missing_docs, unsafe_code, clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(feature = "lerobot")]
extern crate std;

mod bridge;
mod bus;
#[cfg(feature = "lerobot")]
pub mod lerobot;
pub mod packet;
mod refusal;
mod register;
mod request;
mod servo;

pub use bridge::{Bridge, PERIOD_MS, REFUSED};
pub use bus::{Board, Line};
pub use servo::Servo;
