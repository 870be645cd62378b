//! The core's clock, from the board's crystal if that starts, and the watchdog.

use crate::chip::{FLASH_ACR, IWDG_KR, RCC_CFGR, RCC_CR, RCC_CSR, RCC_PLLCFGR};

pub const CORE_HZ: u32 = 168_000_000;
const INTERNAL_MHZ: u32 = 16;
/// What `CRYSTAL_MHZ` was at the build.
const CRYSTAL_MHZ: Option<u32> = include!(concat!(env!("OUT_DIR"), "/crystal.rs"));
/// How long a crystal may take to start: 50 times the data sheet's typical time.
const CRYSTAL_START_MS: u32 = 100;

// Bits of `RCC_CR`.
const HSEON: u32 = 16;
const HSERDY: u32 = 17;
const CSSON: u32 = 19;
const PLLON: u32 = 24;

/// Runs the core at [`CORE_HZ`], and says from which source. The internal oscillator can drift until frames are lost,
/// which holds the arm, so it is safe to fall back on.
pub fn start() -> &'static str {
    let crystal = CRYSTAL_MHZ.filter(|_| start_crystal());
    // Five wait states, with prefetch and both caches. Reading it back makes sure that they are in force.
    FLASH_ACR.write(0x705);
    FLASH_ACR.read();
    // The source is divided to 1 MHz, then × 336 / 2. Bit 22 picks the crystal; bit 29 is reserved, and set.
    let source = u32::from(crystal.is_some()) << 22 | crystal.unwrap_or(INTERNAL_MHZ);
    RCC_PLLCFGR.write(1 << 29 | 7 << 24 | (2 * CORE_HZ / 1_000_000) << 6 | source);
    RCC_CR.set_field(1, PLLON, 1);
    // APB1 at a quarter and APB2 at half of that. The chip switches to the PLL by itself once that has locked.
    RCC_CFGR.write(0b100 << 13 | 0b101 << 10 | 0b10);
    match (crystal, CRYSTAL_MHZ) {
        (Some(_), _) => "the crystal",
        (None, Some(_)) => "the internal oscillator, because the crystal did not start",
        (None, None) => "the internal oscillator, because the build had no CRYSTAL_MHZ",
    }
}

/// Once it runs, the clock security system raises the NMI if it stops.
fn start_crystal() -> bool {
    RCC_CR.set_field(1, HSEON, 1);
    let runs = (0..CRYSTAL_START_MS).any(|_| {
        cortex_m::asm::delay(INTERNAL_MHZ * 1000);
        RCC_CR.read() & 1 << HSERDY != 0
    });
    RCC_CR.set_field(1, if runs { CSSON } else { HSEON }, runs.into());
    runs
}

/// The independent watchdog, which has an oscillator of its own and cannot be stopped.
pub struct Watchdog {
    fed_at_ms: u32,
}

impl Watchdog {
    /// Whether it caused the last reset. Only the first call can tell.
    pub fn take_reset_flag() -> bool {
        const IWDGRSTF: u32 = 29;
        const RMVF: u32 = 24;
        let was_watchdog = RCC_CSR.read() & 1 << IWDGRSTF != 0;
        RCC_CSR.set_field(1, RMVF, 1);
        was_watchdog
    }

    /// With its registers as a reset leaves them it waits 0.5 s, or 0.35 to 1 s over its oscillator's tolerance.
    pub fn start() -> Self {
        IWDG_KR.write(0xCCCC);
        Self { fed_at_ms: 0 }
    }

    /// Counts only if the time has moved on, since a loop whose timer has stopped runs no more control ticks.
    pub fn feed(&mut self, now_ms: u32) {
        if core::mem::replace(&mut self.fed_at_ms, now_ms) != now_ms {
            IWDG_KR.write(0xAAAA);
        }
    }
}
