//! The few registers of the STM32F405 that the bridge uses, by their names in ST's reference manual RM0090.

use core::convert::Infallible;

use embedded_hal::digital::{ErrorType, InputPin, OutputPin};

use crate::clock::CORE_HZ;

const BAUD: u32 = 1_000_000;

#[derive(Clone, Copy)]
pub struct Register(usize);

impl Register {
    pub fn read(self) -> u32 {
        // SAFETY: only this file makes a `Register`, and each is an aligned register that no Rust object overlaps.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    pub fn write(self, value: u32) {
        // SAFETY: as for `read`. None of these peripherals reads or writes memory.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }

    /// Sets field number `index` in a register of fields that are `width` bits wide.
    pub fn set_field(self, width: u32, index: u32, value: u32) {
        let shift = width * index;
        self.write(self.read() & !(((1 << width) - 1) << shift) | value << shift);
    }
}

pub const RCC_CR: Register = Register(0x4002_3800);
pub const RCC_PLLCFGR: Register = Register(0x4002_3804);
pub const RCC_CFGR: Register = Register(0x4002_3808);
const RCC_AHB1ENR: Register = Register(0x4002_3830);
const RCC_APB1ENR: Register = Register(0x4002_3840);
const RCC_APB2ENR: Register = Register(0x4002_3844);
pub const RCC_CSR: Register = Register(0x4002_3874);
pub const IWDG_KR: Register = Register(0x4000_3000);
pub const FLASH_ACR: Register = Register(0x4002_3C00);
const GPIOA_MODER: Register = Register(0x4002_0000);
const GPIOA_OTYPER: Register = Register(0x4002_0004);
const GPIOA_PUPDR: Register = Register(0x4002_000C);
const GPIOA_IDR: Register = Register(0x4002_0010);
const GPIOA_BSRR: Register = Register(0x4002_0018);
const GPIOA_AFRL: Register = Register(0x4002_0020);
const GPIOA_AFRH: Register = Register(0x4002_0024);
const NVIC_ISER1: Register = Register(0xE000_E104);
const SYST_CSR: Register = Register(0xE000_E010);
const SYST_RVR: Register = Register(0xE000_E014);
const SYST_CVR: Register = Register(0xE000_E018);

// Pins of port A.
const STOP: u32 = 0;
const FAULT: u32 = 1;
const SERVO_DATA: u32 = 2;
const PC_TX: u32 = 9;
const PC_RX: u32 = 10;

/// Starts the peripherals' clocks and sets the pins.
pub fn set_up() {
    RCC_AHB1ENR.set_field(1, 0, 1);
    RCC_APB1ENR.set_field(1, 17, 1);
    RCC_APB1ENR.set_field(1, 18, 1);
    RCC_APB2ENR.set_field(1, 4, 1);
    // A peripheral needs two bus cycles after its clock starts.
    RCC_APB2ENR.read();

    const OUTPUT: u32 = 1;
    const ALTERNATE: u32 = 2;
    const PULL_UP: u32 = 1;
    const USART: u32 = 7;
    set_fault(true);
    GPIOA_MODER.set_field(2, FAULT, OUTPUT);
    GPIOA_OTYPER.set_field(1, SERVO_DATA, 1);
    GPIOA_AFRL.set_field(4, SERVO_DATA, USART);
    GPIOA_AFRH.set_field(4, PC_TX - 8, USART);
    GPIOA_AFRH.set_field(4, PC_RX - 8, USART);
    for pin in [STOP, SERVO_DATA, PC_RX] {
        GPIOA_PUPDR.set_field(2, pin, PULL_UP);
    }
    for pin in [SERVO_DATA, PC_TX, PC_RX] {
        GPIOA_MODER.set_field(2, pin, ALTERNATE);
    }
}

/// Raises the SysTick exception every millisecond.
pub fn start_millisecond_timer() {
    SYST_RVR.write(CORE_HZ / 1000 - 1);
    SYST_CVR.write(0);
    SYST_CSR.write(0b111);
}

#[derive(Clone, Copy)]
pub struct Usart {
    base: usize,
    clock_hz: u32,
    interrupt: u32,
    single_wire: bool,
}

pub const USART1: Usart = Usart { base: 0x4001_1000, clock_hz: CORE_HZ / 2, interrupt: 37, single_wire: false };
pub const USART2: Usart = Usart { base: 0x4000_4400, clock_hz: CORE_HZ / 4, interrupt: 38, single_wire: true };
pub const USART3: Usart = Usart { base: 0x4000_4800, clock_hz: CORE_HZ / 4, interrupt: 39, single_wire: false };

impl Usart {
    const SR: usize = 0x00;
    const DR: usize = 0x04;
    const BRR: usize = 0x08;
    const CR1: usize = 0x0C;
    const CR3: usize = 0x14;

    fn register(self, offset: usize) -> Register {
        Register(self.base + offset)
    }

    /// 8N1, with an interrupt for each byte that arrives.
    pub fn start(self) {
        const UE_RXNEIE_TE_RE: u32 = 1 << 13 | 1 << 5 | 1 << 3 | 1 << 2;
        const HDSEL: u32 = 1 << 3;
        self.register(Self::BRR).write(self.clock_hz / BAUD);
        self.register(Self::CR3).write(if self.single_wire { HDSEL } else { 0 });
        self.register(Self::CR1).write(UE_RXNEIE_TE_RE);
        NVIC_ISER1.write(1 << (self.interrupt - 32));
    }

    pub fn raised(self, interrupt: i16) -> bool {
        self.interrupt as i16 == interrupt
    }

    /// Reading the status and then the data also clears an overrun.
    pub fn receive(self) -> Option<u8> {
        const RXNE_ORE: u32 = 1 << 5 | 1 << 3;
        (self.register(Self::SR).read() & RXNE_ORE != 0).then(|| self.register(Self::DR).read() as u8)
    }

    pub fn send(self, byte: u8) {
        const TXE: u32 = 1 << 7;
        while self.register(Self::SR).read() & TXE == 0 {}
        self.register(Self::DR).write(byte.into());
    }
}

pub fn set_fault(high: bool) {
    GPIOA_BSRR.write(1 << if high { FAULT } else { FAULT + 16 });
}

pub struct StopPin;

impl ErrorType for StopPin {
    type Error = Infallible;
}

impl InputPin for StopPin {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(GPIOA_IDR.read() & 1 << STOP != 0)
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|high| !high)
    }
}

pub struct FaultPin;

impl ErrorType for FaultPin {
    type Error = Infallible;
}

impl OutputPin for FaultPin {
    fn set_high(&mut self) -> Result<(), Infallible> {
        set_fault(true);
        Ok(())
    }

    fn set_low(&mut self) -> Result<(), Infallible> {
        set_fault(false);
        Ok(())
    }
}
