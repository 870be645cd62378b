//! Another Rust static library in the same firmware, with a panic handler of its own.

#![no_std]

#[unsafe(no_mangle)]
pub extern "C" fn second_library_at(index: usize) -> u8 {
    [5, 6, 7][index]
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

/// Each Rust library that has `std` defines this.
#[unsafe(no_mangle)]
pub extern "C" fn rust_eh_personality() {}
