//! The subcommands, one a file.

mod audit;
mod bake;
mod bench;
mod demo;
mod detect;
mod guard;
mod identify;
mod profile;
mod resolve;
mod sdf;
mod table;
mod untangle;

use anyhow::Result;
use clap::Parser;

/// How a command that could read its input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Done,
    Collision,
}

/// Collision checking that a robot's own firmware can run.
#[derive(Parser)]
#[command(name = "standoff", version)]
pub enum Command {
    /// Guard a small built-in arm, and chart its commanded against its guarded clearance
    Demo(demo::Demo),
    /// Turn a URDF and a scene into the model that the guard reads
    Bake(bake::Bake),
    /// List every pair and why it is checked or not, try random poses, and write a scene that frees pinned joints
    Audit(audit::Audit),
    /// Fit the table to poses in which the gripper touches it, and add it to the scene
    Table(table::Table),
    /// Fit a model of the servos to a log of goals and readings, and add it to the scene
    Identify(identify::Identify),
    /// Replay a log of joint commands through the guard, and write the motion that it allows
    Guard(guard::Guard),
    /// Measure the guard on a Cortex-M4 under QEMU: instructions, flash, RAM, and a profile by function
    Profile(profile::ProfileCommand),
    /// In a checkout, measure standoff beside parry3d, Coal and ipctk
    Bench(bench::Bench),
    /// Write a mesh near TO that FROM reaches without a crossing
    Resolve(resolve::Resolve),
    /// Answer a file of continuous vertex-face or edge-edge queries
    Ccd(detect::Ccd),
    /// Count the edge-triangle crossings in and between meshes
    Check(detect::Check),
    /// Find the first contact of a mesh that moves between two frames
    Sweep(detect::Sweep),
    /// Bake the certificates that let firmware skip a mesh's self-collision tests
    Certify(detect::Certify),
    /// Write a mesh near MESH without intersections
    Untangle(untangle::Untangle),
    /// Bake a closed mesh into a signed distance grid that firmware reads from flash
    Sdf(sdf::Sdf),
}

impl Command {
    pub fn run(self) -> Result<Verdict> {
        match self {
            Self::Demo(command) => command.run(),
            Self::Bake(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Table(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Identify(command) => command.run(),
            Self::Guard(command) => command.run(),
            Self::Profile(command) => command.run(),
            Self::Resolve(command) => command.run(),
            Self::Ccd(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Certify(command) => command.run(),
            Self::Untangle(command) => command.run(),
            Self::Sdf(command) => command.run(),
        }
    }
}
