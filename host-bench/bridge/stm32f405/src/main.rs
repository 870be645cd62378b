//! The Feetech bridge on an STM32F405. It has run under QEMU only. `docs/bridge.md` has the wiring.

#![no_std]
#![no_main]

mod arm {
    include!(concat!(env!("OUT_DIR"), "/arm.rs"));
}
mod board;
mod chip;
mod clock;

use defmt_rtt as _;
use standoff::model::Model;
use standoff_bridge::{Bridge, Servo};

use crate::board::Stm32;
use crate::chip::{FaultPin, StopPin};
use crate::clock::Watchdog;

const SERVOS: [Servo; arm::JOINTS] = include!(concat!(env!("OUT_DIR"), "/servos.rs"));

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a reference that exists once.
    static mut MEMORY: [u32; arm::MEMORY_WORDS] = [0; arm::MEMORY_WORDS];

    chip::set_up();
    let board = Stm32::start();
    match Model::from_bytes(&arm::MODEL).map(|model| Bridge::new(model, MEMORY, SERVOS, board, StopPin, FaultPin)) {
        Ok(Ok(mut bridge)) => {
            let mut watchdog = Watchdog::start();
            loop {
                bridge.poll();
                watchdog.feed(board::millis());
            }
        }
        Ok(Err(error)) => defmt::error!("the calibration does not fit the model: {}", error),
        Err(error) => defmt::error!("the model is damaged: {}", error),
    }
    halt()
}

/// Nothing more reaches the servos, which keep their last proven goals. The watchdog, if it runs, then restarts
/// the chip.
fn halt() -> ! {
    chip::set_fault(true);
    loop {
        cortex_m::asm::wfi();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    halt()
}

/// The crystal has stopped.
#[cortex_m_rt::exception]
unsafe fn NonMaskableInt() {
    halt()
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    halt()
}
