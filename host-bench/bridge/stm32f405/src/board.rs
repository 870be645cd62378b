//! The serial lines and the clock, fed by interrupts so that no byte is lost while the guard thinks.

use core::cell::RefCell;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::interrupt::{self, Mutex};
use cortex_m_rt::exception;
use heapless::Deque;
use standoff_bridge::{Board, Line};

use crate::chip::{self, USART1, USART2, USART3, Usart};
use crate::clock::{self, Watchdog};

/// Room for four of the longest frames. A byte past that is dropped, and its frame fails its checksum.
const QUEUE_BYTES: usize = 1040;

struct Port {
    usart: Usart,
    queue: Mutex<RefCell<Deque<u8, QUEUE_BYTES>>>,
    /// How many bytes have ever arrived.
    arrived: AtomicU32,
}

static PC: Port = Port::new(USART1);
static SERVOS: Port = Port::new(USART2);
static SIMULATOR: Port = Port::new(USART3);
static MILLIS: AtomicU32 = AtomicU32::new(0);

impl Port {
    const fn new(usart: Usart) -> Self {
        Self { usart, queue: Mutex::new(RefCell::new(Deque::new())), arrived: AtomicU32::new(0) }
    }

    fn of(line: Line) -> &'static Self {
        match line {
            Line::Pc => &PC,
            Line::Servos => &SERVOS,
        }
    }

    fn take(&self) -> Option<u8> {
        interrupt::free(|masked| self.queue.borrow(masked).borrow_mut().pop_front())
    }

    fn is_empty(&self) -> bool {
        interrupt::free(|masked| self.queue.borrow(masked).borrow().is_empty())
    }
}

#[exception]
fn SysTick() {
    MILLIS.fetch_add(1, Relaxed);
}

// SAFETY: the attribute asks for `unsafe` because this could handle NMI, which has its own handler.
#[exception]
unsafe fn DefaultHandler(number: i16) {
    for port in [&PC, &SERVOS, &SIMULATOR] {
        if port.usart.raised(number)
            && let Some(byte) = port.usart.receive()
        {
            let _ = interrupt::free(|masked| port.queue.borrow(masked).borrow_mut().push_back(byte));
            port.arrived.fetch_add(1, Relaxed);
        }
    }
}

/// Sleeps until the next interrupt, unless `ready`. One that comes between the two still wakes the core.
fn sleep_unless(ready: impl Fn() -> bool) -> bool {
    interrupt::free(|_| {
        let ready = ready();
        if !ready {
            cortex_m::asm::wfi();
        }
        ready
    })
}

pub struct Stm32 {
    /// The bytes that had arrived at the end of the last wait.
    seen: [u32; 2],
    clock_source: &'static str,
    was_restarted: bool,
}

impl Stm32 {
    pub fn start() -> Self {
        let clock_source = clock::start();
        defmt::info!("the clock is {=str}", clock_source);
        PC.usart.start();
        SERVOS.usart.start();
        if cfg!(feature = "stepped-clock") {
            SIMULATOR.usart.start();
        } else {
            chip::start_millisecond_timer();
        }
        Self { seen: [0; 2], clock_source, was_restarted: Watchdog::take_reset_flag() }
    }

    /// Tells the simulator that the bridge is idle. It answers with the milliseconds that pass, and with how many bytes
    /// it sends meanwhile on each line, as three little-endian `u16`.
    fn wait_for_simulator(&mut self) {
        let byte = || {
            while !sleep_unless(|| !SIMULATOR.is_empty()) {}
            SIMULATOR.take().unwrap_or(0)
        };
        let number = || u32::from(u16::from_le_bytes([byte(), byte()]));
        SIMULATOR.usart.send(0);
        MILLIS.fetch_add(number(), Relaxed);
        self.seen = self.seen.map(|seen| seen.wrapping_add(number()));
        while !sleep_unless(|| arrived() == self.seen) {}
    }
}

pub fn millis() -> u32 {
    MILLIS.load(Relaxed)
}

fn arrived() -> [u32; 2] {
    [&PC, &SERVOS].map(|port| port.arrived.load(Relaxed))
}

impl Board for Stm32 {
    fn receive(&mut self, line: Line) -> Option<u8> {
        Port::of(line).take()
    }

    fn send(&mut self, line: Line, byte: u8) {
        Port::of(line).usart.send(byte);
    }

    fn millis(&self) -> u32 {
        millis()
    }

    fn wait(&mut self) {
        if cfg!(feature = "stepped-clock") {
            return self.wait_for_simulator();
        }
        sleep_unless(|| arrived() != self.seen);
        self.seen = arrived();
    }

    fn clock_source(&self) -> &'static str {
        self.clock_source
    }

    fn was_restarted(&self) -> bool {
        self.was_restarted
    }
}
