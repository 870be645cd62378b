//! The Feetech bridge against simulated servos, on the host and under QEMU.

#![cfg(unix)]

mod arm;
mod calibration;
mod firmware;
mod lerobot;
mod manual;
mod mishaps;
mod mutation;
mod protocol;
mod qemu;
mod rig;
mod servos;
