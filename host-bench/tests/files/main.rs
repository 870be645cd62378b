//! The files that users bring: robots, scenes and command logs.

mod budget;
mod command;
mod embedded;
mod identify;
mod limits;
mod logs;
mod manners;
mod recordings;
mod robots;
mod scenes;
mod servos;
mod simulated;
mod support;
