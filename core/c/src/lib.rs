//! The C API. The doc comments here become `include/standoff.h`, whose preamble states the contract of every pointer.
//!
//! `build.rs` compiles this, with the feature `api`, and makes the static library of it.

#![cfg_attr(target_os = "none", no_std)]
#![cfg(feature = "api")]
#![allow(non_camel_case_types, clippy::missing_safety_doc)]
#![deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::undocumented_unsafe_blocks)]

mod guard;
mod mesh;
mod names;
mod pointer;
mod points;
mod query;
mod status;
mod step;
mod world;

/// A static library must have one. The tests check that a linked image does not reach it.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
