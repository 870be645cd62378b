//! Turns a robot and a scene into the blob that the guard reads.

mod assemble;
pub mod blueprint;
pub mod bodies;
mod encode;
mod fill;
mod pairs;
pub mod reach;
mod response;
mod rests;
mod robots;
mod scenery;
mod servo_model;
mod setup;
pub mod summary;

pub use assemble::{Baked, bake, kinematics, rounded, vector};
pub use encode::{blob_of, encode};
pub use pairs::Standing;
pub use setup::{Obstacle, Setup, Sources};
