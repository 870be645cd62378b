//! The image that runs one job under QEMU. `STANDOFF_JOB` picks the job when it is built; the linker drops the rest.
//!
//! The job's streams are QEMU's standard input and output. Standard error gets one line: the memory used, or a fault.

#![no_std]
#![no_main]

mod counter;
#[path = "../jobs/mod.rs"]
#[allow(dead_code, reason = "some of it serves the host's end of a job")]
mod jobs;
mod layout;
mod semihosting;

use core::fmt::{Arguments, Write};

use cortex_m_rt::{ExceptionFrame, entry, exception};
use cortex_m_semihosting::{debug, hio};
use jobs::{Fault, Job, Link, Memory, Port};

const JOB: Job = match option_env!("STANDOFF_JOB") {
    Some(name) => named(name),
    None => jobs::ALL[0],
};

const fn named(name: &str) -> Job {
    let mut index = 0;
    while !jobs::ALL[index].name.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        index += 1;
    }
    jobs::ALL[index]
}

#[entry]
fn main() -> ! {
    match run() {
        Ok([code, statics, taken, stack]) => exit(true, format_args!("usage {code} {statics} {taken} {stack}")),
        Err(Fault(cause)) => exit(false, format_args!("{cause}")),
    }
}

fn run() -> Result<[usize; 4], Fault> {
    let (header, flashed) = layout::flashed();
    let mut link = semihosting::Streams::open(counter::Counter::calibrated(header));
    // SAFETY: this is the only call.
    let mut memory = Memory::new(unsafe { layout::free_ram() });
    let outcome = (JOB.run)(&mut Port::new(&mut link, flashed), &mut memory);
    link.flush()?;
    let stack = layout::stack_high_water(memory.taken()).ok_or(Fault("the stack outgrew the board's RAM"))?;
    outcome.map(|()| [layout::code_size(), layout::statics_size(), memory.taken(), stack])
}

fn exit(success: bool, last_words: Arguments) -> ! {
    if let Ok(mut stderr) = hio::hstderr() {
        // There is nowhere left to report a failure to.
        let _ = writeln!(stderr, "{last_words}");
    }
    loop {
        debug::exit(if success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    exit(false, format_args!("{info}"))
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    exit(false, format_args!("hard fault at {:#x}; the stack may have outgrown the board's RAM", frame.pc()))
}
