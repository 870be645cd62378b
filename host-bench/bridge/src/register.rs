//! The STS memory table. Two-byte values have their low byte first.

pub const ID: u8 = 5;
pub const BAUD_RATE: u8 = 6;
pub const RESPONSE_LEVEL: u8 = 8;
pub const MIN_POSITION: u8 = 9;
pub const MAX_POSITION: u8 = 11;
pub const PHASE: u8 = 18;
pub const ANGLE_RESOLUTION: u8 = 30;
pub const OFFSET: u8 = 31;
pub const MODE: u8 = 33;
pub const TORQUE: u8 = 40;
pub const GOAL: u8 = 42;
pub const GOAL_HIGH: u8 = 43;
/// With the speed after it, this drives a servo that is not in position mode.
pub const PWM: u8 = 44;
pub const SPEED_HIGH: u8 = 47;
pub const POSITION: u8 = 56;
/// Past the servos' table, the bridge answers with text: the reason for its last refusal, and its clock's source.
pub const REFUSAL: u8 = 200;
pub const CLOCK: u8 = 201;

pub const TORQUE_OFF: u8 = 0;
pub const TORQUE_ON: u8 = 1;
pub const TORQUE_DAMPING: u8 = 2;
/// Changes the offset, so that the present position reads 2048.
pub const TORQUE_RECENTRE: u8 = 128;

/// The bits of `PHASE` that reverse the motor and the encoder.
pub const PHASE_REVERSED: u8 = 0x81;
pub const COUNTS_PER_TURN: u32 = 4096;

/// Whether the table lets a PC write here. The maker lists 80 to 86 as read-only, but LeRobot sets 85.
pub fn is_writable(address: usize) -> bool {
    matches!(address, 5..=55 | 80..=86)
}

/// Whether a PC may store `FF` here: in the low byte of a word, or in the goal, which the bridge keeps. So no table
/// ever holds `FF FF`, and the answer to a read cannot carry a frame to the other servos.
pub fn may_hold_ff(address: u8) -> bool {
    matches!(address, MIN_POSITION | MAX_POSITION | 16 | 24 | 28 | OFFSET | GOAL | GOAL_HIGH | PWM | 46 | 48)
}

/// Whether this byte decides which servo a packet reaches, or what its counts mean.
pub fn is_setup(address: u8) -> bool {
    matches!(address, ID | BAUD_RATE | RESPONSE_LEVEL..=12 | PHASE | ANGLE_RESOLUTION..=MODE)
}

/// A value whose bit `sign` is its sign, and whose other bits are its size.
pub fn signed(bytes: [u8; 2], sign: u32) -> i32 {
    let value = i32::from(u16::from_le_bytes(bytes));
    if value & (1 << sign) == 0 { value } else { -(value & !(1 << sign)) }
}

/// A goal or a present position.
pub fn position(bytes: [u8; 2]) -> i32 {
    signed(bytes, 15)
}
