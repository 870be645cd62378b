//! Runs a [`Job`] on the host, or on an emulated Cortex-M board.

mod board;
mod host;
#[cfg(feature = "command")]
mod image;
#[cfg(feature = "command")]
mod qemu;
pub mod replay;
mod streams;
#[cfg(feature = "command")]
mod tether;

#[path = "../../firmware/jobs/mod.rs"]
pub mod jobs;

use std::fmt;

use anyhow::Result;
pub use board::{Board, CORTEX_M4};
use clap::ValueEnum;
#[cfg(feature = "command")]
pub use image::{Program, build_image};
use jobs::Job;
#[cfg(feature = "command")]
pub use qemu::run_image;
pub use streams::{Receiver, Sender};

/// Where a command does its work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// This computer
    #[default]
    Host,
    /// Under QEMU, with the FPU
    CortexM4,
    /// Under QEMU, without an FPU, in 16 KiB of RAM
    CortexM0,
    /// Under QEMU, without an FPU
    CortexM3,
    /// Under QEMU, with the FPU
    CortexM7,
    /// Under QEMU, with the FPU
    CortexM33,
}

/// The memory that a job used on a board, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// The image: the job, the core and the runner.
    pub code: usize,
    pub statics: usize,
    /// What the job took from its [`jobs::Memory`].
    pub taken: usize,
    /// The stack's high-water mark, the runner's own buffers included.
    pub stack: usize,
}

impl Usage {
    /// All the RAM that the run touched.
    pub fn ram(&self) -> usize {
        self.statics + self.taken + self.stack
    }
}

impl Target {
    /// The board that stands for this target; `None` for the host.
    pub fn board(self) -> Option<&'static Board> {
        match self {
            Self::Host => None,
            Self::CortexM0 => Some(&board::CORTEX_M0),
            Self::CortexM3 => Some(&board::CORTEX_M3),
            Self::CortexM4 => Some(&CORTEX_M4),
            Self::CortexM7 => Some(&board::CORTEX_M7),
            Self::CortexM33 => Some(&board::CORTEX_M33),
        }
    }

    /// Runs `job` with `flashed` as its constant data. Returns what `collect` made, and on a board the memory used.
    ///
    /// `feed` writes the job's input on a thread of its own while `collect` reads its output, so both stream. They are
    /// buffered: `feed` must never wait for `collect`. An error of `feed` is reported before any that it causes.
    pub fn run<T>(
        self,
        job: Job,
        flashed: &[u8],
        feed: impl FnOnce(&mut Sender) -> Result<()> + Send,
        collect: impl FnOnce(&mut Receiver) -> Result<T>,
    ) -> Result<(T, Option<Usage>)> {
        Place::from(self).run(job, flashed, feed, collect)
    }
}

/// Asks QEMU to log each block of instructions that some of a job's measurements run. Their counts are then void.
pub struct Trace<'a> {
    /// Which, counted from 1: every multiple of this,
    pub every: u32,
    /// and this one.
    pub also: u32,
    /// Is shown each line that QEMU prints, and says whether it belongs to the log.
    pub reader: &'a mut (dyn FnMut(&str) -> bool + Send),
}

impl Trace<'_> {
    /// The Cortex-M4 board shows its flash again from here. Traced code runs there.
    pub const MIRROR: u32 = 0x40_0000;
}

/// Where a job runs: on a target, or on the Cortex-M4 while QEMU traces some of its measurements.
pub enum Place<'a> {
    On(Target),
    Traced(Trace<'a>),
}

impl From<Target> for Place<'_> {
    fn from(target: Target) -> Self {
        Self::On(target)
    }
}

impl Place<'_> {
    /// As [`Target::run`].
    pub fn run<T>(
        self,
        job: Job,
        flashed: &[u8],
        feed: impl FnOnce(&mut Sender) -> Result<()> + Send,
        collect: impl FnOnce(&mut Receiver) -> Result<T>,
    ) -> Result<(T, Option<Usage>)> {
        let (board, trace) = match self {
            Self::On(target) => (target.board(), None),
            Self::Traced(trace) => (Some(&CORTEX_M4), Some(trace)),
        };
        match (board, trace) {
            (None, _) => {
                streams::exchange(|input, output| host::run(job, flashed, input, output).map(|()| None), feed, collect)
            }
            #[cfg(feature = "command")]
            (Some(board), trace) => {
                let machine = qemu::Machine::new(board, || build_image(board, Program::Runner(job)), flashed, trace)?;
                streams::exchange(|input, output| machine.run(input, output).map(Some), feed, collect)
            }
            #[cfg(not(feature = "command"))]
            (Some(board), _) => anyhow::bail!("only the `standoff` command runs a job on the {}", board.cpu),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.board().map_or("host", |board| board.cpu))
    }
}
