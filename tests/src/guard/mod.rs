//! Robots to guard, and their true gaps in `f64` by code that shares nothing with the core.

pub mod case;
pub mod oracle;
pub mod robots;
pub mod scene;
pub mod solid;
