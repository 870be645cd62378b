//! The two serial lines, and the exchanges with the servos.

use standoff::control::Servos;

use crate::packet::{BROADCAST, MAX_FRAME, Packet, Parser, READ, SYNC_READ, SYNC_WRITE};
use crate::register;

/// The silence that ends the wait for a servo: several times the 0.5 ms of its longest return delay.
const SILENCE_MS: u32 = 3;
/// How often the bridge asks a servo before it gives up, outside the control tick.
pub(crate) const ATTEMPTS: usize = 3;

/// One of the bridge's serial lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    /// To and from the PC.
    Pc,
    /// The servos' single wire, on which the bridge also hears what it sends.
    Servos,
}

/// What the bridge needs of its hardware.
pub trait Board {
    /// The oldest byte that has arrived and has not been taken.
    fn receive(&mut self, line: Line) -> Option<u8>;
    /// Sends a byte, after waiting for room.
    fn send(&mut self, line: Line, byte: u8);
    /// A count of milliseconds, which may wrap.
    fn millis(&self) -> u32;
    /// Sleeps until a byte arrives, or at most until the count of milliseconds changes.
    fn wait(&mut self);
    /// What the clock runs on, in a few ASCII words for the PC.
    fn clock_source(&self) -> &'static str {
        "unknown"
    }
    /// Whether a watchdog caused this start.
    fn was_restarted(&self) -> bool {
        false
    }
}

/// An answer or the bridge's own echo was missing or damaged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct BusError;

pub(crate) struct Bus<B, const N: usize> {
    pub board: B,
    pub ids: [u8; N],
    /// The servos that the PC has switched on. No other gets a goal, in case a goal switches its torque on.
    pub powered: [bool; N],
    /// The servos that read as being at their goals until the next write, so that a new start keeps those goals.
    pub kept: [bool; N],
    /// Whether a servo may have lost its torque unseen. A goal could switch that on far away, so the arm is held and
    /// no goal is repeated.
    pub in_doubt: bool,
    /// The last goals, in counts.
    goals: [i32; N],
    spacer: Option<u8>,
}

impl<B: Board, const N: usize> Bus<B, N> {
    pub fn new(board: B, ids: [u8; N]) -> Self {
        Self { board, ids, powered: [false; N], kept: [false; N], in_doubt: false, goals: [0; N], spacer: None }
    }

    pub fn tell_pc(&mut self, packet: &Packet) {
        packet.bytes().for_each(|byte| self.board.send(Line::Pc, byte));
    }

    /// Sends a packet to the servos, and checks that the wire carried it.
    pub fn send(&mut self, packet: &Packet) -> Result<(), BusError> {
        // A late answer to an earlier packet must not pass for the answer to this one.
        (0..4 * MAX_FRAME).map_while(|_| self.board.receive(Line::Servos)).for_each(drop);
        let bytes = core::mem::replace(&mut self.spacer, packet.spacer()).into_iter().chain(packet.bytes());
        bytes.clone().for_each(|byte| self.board.send(Line::Servos, byte));
        let mut intact = true;
        for byte in bytes {
            intact &= self.next_byte()? == byte;
        }
        if intact { Ok(()) } else { Err(BusError) }
    }

    /// The next whole packet from the servos. It gives up at a silence, or after two frames' worth of noise.
    pub fn answer(&mut self) -> Result<Packet, BusError> {
        let mut parser = Parser::default();
        for _ in 0..2 * MAX_FRAME {
            if let Some(packet) = parser.push(self.next_byte()?) {
                return Ok(packet);
            }
        }
        Err(BusError)
    }

    /// Sends a packet that is safe to repeat to one servo, and returns its answer of `length` parameters.
    pub fn ask(&mut self, packet: &Packet, length: usize) -> Result<Packet, BusError> {
        let attempt = |_| {
            let answer = self.send(packet).and_then(|()| self.answer()).ok();
            answer.filter(|answer| answer.id == packet.id && answer.parameters.len() == length)
        };
        (0..ATTEMPTS).find_map(attempt).ok_or(BusError)
    }

    /// A servo's memory, up to and with its torque switch.
    pub fn table(&mut self, id: u8) -> Result<Packet, BusError> {
        let length = register::TORQUE + 1;
        self.ask(&Packet::new(id, READ, [0, length]), length.into())
    }

    /// Asks the powered servos that `is_asked` picks whether they still have torque. An error is the ID of a silent one.
    pub fn note_lost_torque(&mut self, is_asked: impl Fn(u8) -> bool) -> Result<(), u8> {
        for (index, (id, powered)) in self.ids.into_iter().zip(self.powered).enumerate() {
            if powered && is_asked(id) {
                let torque = self.ask(&Packet::new(id, READ, [register::TORQUE, 1]), 1).or(Err(id))?;
                if let Some(powered) = self.powered.get_mut(index) {
                    *powered = torque.parameters == [register::TORQUE_ON];
                }
            }
        }
        Ok(())
    }

    fn next_byte(&mut self) -> Result<u8, BusError> {
        let start = self.board.millis();
        loop {
            if let Some(byte) = self.board.receive(Line::Servos) {
                return Ok(byte);
            }
            if self.board.millis().wrapping_sub(start) >= SILENCE_MS {
                return Err(BusError);
            }
            self.board.wait();
        }
    }
}

impl<B: Board, const N: usize> Servos<N> for Bus<B, N> {
    type Error = BusError;

    /// All or nothing: an answer that loses a byte of 0xFF can pass its checksum, but then it spoils the next.
    fn read(&mut self, counts: &mut [i32; N]) -> Result<f32, BusError> {
        if self.in_doubt {
            return Err(BusError);
        }
        self.send(&Packet::new(BROADCAST, SYNC_READ, [register::POSITION, 2].into_iter().chain(self.ids)))?;
        let mut result = Ok(0.0);
        for (count, id) in counts.iter_mut().zip(self.ids) {
            // Even after a bad answer, the others must have left the wire before the bridge talks again.
            let answer = self.answer()?;
            match *answer.parameters {
                [low, high] if answer.id == id && answer.code & ENCODER_FAILED == 0 => {
                    *count = register::position([low, high]);
                }
                _ => result = Err(BusError),
            }
        }
        // A servo that has counted past its turn would go a whole turn back to reach a goal beside it.
        if !counts.iter().all(|count| (0..register::COUNTS_PER_TURN as i32).contains(count)) {
            return Err(BusError);
        }
        for (((count, goal), kept), powered) in counts.iter_mut().zip(self.goals).zip(self.kept).zip(self.powered) {
            if kept && powered {
                *count = goal;
            }
        }
        result
    }

    fn write(&mut self, counts: &[i32; N]) -> Result<(), BusError> {
        if core::mem::replace(&mut self.goals, *counts) == *counts && self.in_doubt {
            self.kept = [false; N];
            return Ok(());
        }
        let goals = self.ids.into_iter().zip(*counts).zip(self.powered).filter(|&(_, powered)| powered);
        let entries = goals.flat_map(|((id, count), _)| [id, count as u8, (count >> 8) as u8]);
        self.send(&Packet::new(BROADCAST, SYNC_WRITE, [register::GOAL, 2].into_iter().chain(entries)))?;
        self.kept = [false; N];
        Ok(())
    }
}

/// The status bit of a servo whose magnetic encoder has failed.
const ENCODER_FAILED: u8 = 0x02;
