//! The inside of the `standoff` command, shared with its tests, benchmarks and Python package.
//!
//! This is no stable interface: programs use the `standoff` crate, the command, or the C or Python API.

#![doc(hidden)]

// First, since its macros stand in for `println!` and `eprintln!` in every module below.
#[macro_use]
#[cfg_attr(not(feature = "command"), allow(unused_macros))]
pub mod console;

pub mod audit;
pub mod bake;
#[cfg(feature = "command")]
pub mod bench;
pub mod budget;
#[cfg(feature = "command")]
pub mod cloth;
#[cfg(feature = "command")]
pub mod commands;
pub mod cover;
#[cfg(feature = "command")]
pub mod detect;
pub mod embed;
pub mod grid;
pub mod guarded;
pub mod identify;
pub mod input;
pub mod log;
pub mod mesh_file;
pub mod mesh_tables;
pub mod output;
#[cfg(feature = "command")]
pub mod profile;
pub mod report;
pub mod respond;
pub mod robot;
pub mod scene;
pub mod scene_edit;
pub mod table;
pub mod target;
pub mod untangle;
