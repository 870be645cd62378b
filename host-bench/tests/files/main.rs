//! The files that users bring: robots, scenes and command logs.

mod budget;
mod command;
mod dialects;
mod embedded;
mod further_robots;
mod gltf;
mod identify;
mod joint_limits;
mod limits;
mod logs;
mod manners;
#[path = "../../../tests/src/markdown.rs"]
mod markdown;
mod mjcf;
mod packages;
mod recordings;
mod robots;
mod scenes;
mod servos;
mod simulated;
mod support;
