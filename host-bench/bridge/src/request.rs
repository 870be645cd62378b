//! What a packet from the PC asks for.

use crate::packet::{self, BROADCAST, Packet};
use crate::refusal::Refusal;
use crate::register::{self, GOAL, GOAL_HIGH, POSITION, PWM, SPEED_HIGH, TORQUE};

pub(crate) enum Request<'a> {
    /// It changes nothing, and gets up to this many answers.
    Query(usize),
    /// A sync read of the positions of this many servos.
    Positions(usize),
    /// A read of one of the bridge's own texts.
    Text {
        address: u8,
        length: u8,
    },
    Write(Writes<'a>),
    Defer(Write<'a>),
    Action,
    /// It restores, restarts or recalibrates a servo.
    Service,
}

impl<'a> Request<'a> {
    pub fn of(packet: &'a Packet) -> Result<Self, Refusal> {
        let (id, to_all) = (packet.id, packet.id == BROADCAST);
        let request = match (packet.code, packet.parameters.as_slice()) {
            _ if packet.hides_a_header() => return Err(Refusal::Undefined),
            (packet::PING, []) => Self::Query(if to_all { BROADCAST.into() } else { 1 }),
            (packet::READ, &[address @ (register::REFUSAL | register::CLOCK), length]) if !to_all => {
                Self::Text { address, length }
            }
            (packet::READ, [_, _]) => Self::Query(1),
            (packet::SYNC_READ, [POSITION, _, ids @ ..]) if to_all => Self::Positions(ids.len()),
            (packet::SYNC_READ, [_, _, ids @ ..]) if to_all => Self::Query(ids.len()),
            (packet::WRITE, &[address, ref data @ ..]) => Self::Write(Writes::One(Some(Write { id, address, data }))),
            (packet::SYNC_WRITE, &[address, length, ref entries @ ..])
                if to_all && entries.len() % (usize::from(length) + 1) == 0 =>
            {
                Self::Write(Writes::Sync { address, length, entries })
            }
            (packet::REG_WRITE, &[address, ref data @ ..]) => Self::Defer(Write { id, address, data }),
            (packet::ACTION, []) => Self::Action,
            (packet::RESTORE | packet::RESTART | packet::BACK_UP | packet::RESET_TURNS | packet::CALIBRATE, [])
            | (packet::CALIBRATE, [_, _]) => Self::Service,
            _ => return Err(Refusal::Undefined),
        };
        let defined = match &request {
            Self::Write(writes) => writes.clone().all(|write| write.is_defined()) && !writes.overlap(),
            Self::Defer(write) => write.is_defined(),
            _ => true,
        };
        if defined { Ok(request) } else { Err(Refusal::Undefined) }
    }
}

/// The writes in one packet.
#[derive(Clone)]
pub(crate) enum Writes<'a> {
    One(Option<Write<'a>>),
    Sync { address: u8, length: u8, entries: &'a [u8] },
}

impl Writes<'_> {
    /// Whether two of them reach one servo, which might take either or both.
    fn overlap(&self) -> bool {
        self.clone().any(|write| self.clone().filter(|other| other.reaches(write.id)).count() > 1)
    }
}

impl<'a> Iterator for Writes<'a> {
    type Item = Write<'a>;

    fn next(&mut self) -> Option<Write<'a>> {
        match self {
            Self::One(write) => write.take(),
            Self::Sync { address, length, entries } => {
                let (&id, rest) = entries.split_first()?;
                let (data, rest) = rest.split_at_checked((*length).into())?;
                *entries = rest;
                Some(Write { id, address: *address, data })
            }
        }
    }
}

/// Bytes for the memory of one servo, or of all.
#[derive(Clone, Copy)]
pub(crate) struct Write<'a> {
    pub id: u8,
    pub address: u8,
    pub data: &'a [u8],
}

impl Write<'_> {
    pub fn reaches(&self, id: u8) -> bool {
        self.id == id || self.id == BROADCAST
    }

    /// Each address with its new value.
    pub fn bytes(&self) -> impl Iterator<Item = (u8, u8)> {
        (self.address..=u8::MAX).zip(self.data.iter().copied())
    }

    pub fn at(&self, address: u8) -> Option<u8> {
        self.data.get(usize::from(address.checked_sub(self.address)?)).copied()
    }

    pub fn sets_goal(&self) -> bool {
        self.at(GOAL).or(self.at(GOAL_HIGH)).is_some()
    }

    pub fn sets_speed(&self) -> bool {
        self.bytes().any(|(address, _)| (PWM..=SPEED_HIGH).contains(&address))
    }

    pub fn releases(&self) -> bool {
        matches!(self.at(TORQUE), Some(register::TORQUE_OFF | register::TORQUE_DAMPING))
    }

    /// Whether it may switch torque on. The maker does not say that a goal alone leaves torque off.
    pub fn powers(&self) -> bool {
        self.at(TORQUE).map_or(self.sets_goal(), |torque| torque == register::TORQUE_ON)
    }

    pub fn drives(&self) -> bool {
        self.powers() || self.sets_goal() || self.sets_speed()
    }

    pub fn recentres(&self) -> bool {
        self.at(TORQUE) == Some(register::TORQUE_RECENTRE)
    }

    pub fn sets_up(&self) -> bool {
        self.recentres() || self.bytes().any(|(address, _)| register::is_setup(address))
    }

    fn is_defined(&self) -> bool {
        let start = usize::from(self.address);
        !self.data.is_empty()
            && (start..start + self.data.len()).all(register::is_writable)
            && self.bytes().all(|(address, value)| value != 0xFF || register::may_hold_ff(address))
            && (self.at(TORQUE).is_none() || self.releases() || self.powers() || self.recentres())
    }
}
