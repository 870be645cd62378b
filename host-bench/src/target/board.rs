//! The emulated boards.

use std::ops::Range;

const KIB: u32 = 1024;
const MIB: u32 = 1024 * KIB;

/// A QEMU machine, and how to build for it.
#[derive(Debug)]
pub struct Board {
    pub cpu: &'static str,
    pub triple: &'static str,
    pub machine: &'static str,
    /// The part of flash that holds the image.
    pub code: Range<u32>,
    /// The part of flash that holds a job's constant data.
    pub flashed: Range<u32>,
    pub ram: Range<u32>,
}

pub const CORTEX_M4: Board = Board {
    cpu: "cortex-m4",
    triple: "thumbv7em-none-eabihf",
    machine: "mps2-an386",
    code: 0..512 * KIB,
    flashed: 512 * KIB..4 * MIB,
    ram: 0x2000_0000..0x2000_0000 + 4 * MIB,
};

pub const CORTEX_M0: Board = Board {
    cpu: "cortex-m0",
    triple: "thumbv6m-none-eabi",
    machine: "microbit",
    code: 0..192 * KIB,
    flashed: 192 * KIB..256 * KIB,
    ram: 0x2000_0000..0x2000_0000 + 16 * KIB,
};

pub const CORTEX_M3: Board =
    Board { cpu: "cortex-m3", triple: "thumbv7m-none-eabi", machine: "mps2-an385", ..CORTEX_M4 };

pub const CORTEX_M7: Board = Board { cpu: "cortex-m7", machine: "mps2-an500", ..CORTEX_M4 };

/// It starts in the secure state, which sees its memory at these aliases.
pub const CORTEX_M33: Board = Board {
    cpu: "cortex-m33",
    triple: "thumbv8m.main-none-eabihf",
    machine: "mps2-an505",
    code: 0x1000_0000..0x1000_0000 + 512 * KIB,
    flashed: 0x1000_0000 + 512 * KIB..0x1000_0000 + 4 * MIB,
    ram: 0x3800_0000..0x3800_0000 + 2 * MIB,
};

impl Board {
    /// As `CARGO_ENCODED_RUSTFLAGS` takes them. The guard's loops are over a few joints, so unrolling them only costs flash.
    /// A board with little of it gets an image that is optimised for size.
    pub fn rust_flags(&self) -> String {
        let level = if self.code.len() < CORTEX_M4.code.len() { "\x1f-Copt-level=s" } else { "" };
        format!("-Ctarget-cpu={}\x1f-Cllvm-args=-unroll-runtime=false{level}", self.cpu)
    }

    /// The linker's `memory.x`, on one line.
    pub fn memory_map(&self) -> String {
        let region = |name, range: &Range<u32>| format!("{name} : ORIGIN = {}, LENGTH = {}", range.start, range.len());
        let (flash, ram) = (region("FLASH", &self.code), region("RAM", &self.ram));
        format!("MEMORY {{ {flash} {ram} }} _flashed = {};", self.flashed.start)
    }
}
