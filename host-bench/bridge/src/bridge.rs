//! What the bridge does with each packet, and its control tick.

use core::fmt::Write as _;

use embedded_hal::digital::{InputPin, OutputPin};
use standoff::control::{Control, Fault, SetupError};
use standoff::model::Model;

use crate::bus::{ATTEMPTS, Board, Bus, Line};
use crate::packet::{BROADCAST, MAX_FRAME, Packet, Parser, WRITE};
use crate::refusal::Refusal;
use crate::register::{self, GOAL, GOAL_HIGH, PWM, TORQUE, TORQUE_ON};
use crate::request::{Request, Write, Writes};
use crate::servo::Servo;

/// The time between control ticks. One takes 0.9 ms of the bus, or 4 ms with the longest return delay.
pub const PERIOD_MS: u32 = 10;
const PERIOD: f32 = PERIOD_MS as f32 / 1000.0;
/// The status of the answer to a refused packet: a bit that no STS servo sets.
pub const REFUSED: u8 = 0x40;
/// Sent before that answer. A program that looks for the header skips it, and sees the status. Current LeRobot ignores
/// every status bit of these servos, but takes an answer that does not start with the header for a failure.
const STRAY_BYTE: u8 = 0;
/// Bytes: room for the longest text that the PC can read.
const TEXT_BYTES: usize = 100;
/// The silence that ends a packet from the PC: longer than a USB adapter's pauses, and shorter than the 50 ms that
/// LeRobot waits before it tries again.
const PC_SILENCE_MS: u32 = 20;

/// The bridge for an arm of `N` servos. It is *armed* while the PC has the torque of any of them on.
///
/// No goal from the PC reaches a servo. It becomes the control loop's command, and the loop writes its own goals.
pub struct Bridge<'a, B, Stop, Alarm, const N: usize> {
    control: Control<'a, Bus<B, N>, Stop, Alarm, N>,
    joints: [Joint; N],
    parser: Parser,
    last_byte_ms: u32,
    last_tick_ms: u32,
    /// The ticks that cover the model's lag, or its servos' swing.
    ticks_to_settle: u32,
    /// The ticks for which the arm is still held after a start, since the guard has forgotten the goals before it.
    settling_ticks: u32,
    had_fault: bool,
    last_refusal: Option<Refusal>,
    /// The refusal of a broadcast goal. That has no answer, so reads of the positions fail in its place, until the PC's
    /// next write is accepted.
    untold: Option<Refusal>,
    /// From a restart by the watchdog until the PC switches torque off, so that an arm does not move on by itself.
    is_locked: bool,
}

struct Joint {
    servo: Servo,
    /// The goal register, as the PC believes it to be.
    wanted: [u8; 2],
    /// A deferred write waits here, not in the servo, so that it is judged when it takes effect.
    deferred: Option<Packet>,
}

impl Joint {
    fn want(&mut self, position: f32) {
        self.wanted = (self.servo.calibration().goal(position) as u16).to_le_bytes();
    }
}

impl<'a, B: Board, Stop: InputPin, Alarm: OutputPin, const N: usize> Bridge<'a, B, Stop, Alarm, N> {
    /// `servos` are in the order of the model's joints. The rest, and each failure, is as for [`Control::new`].
    pub fn new(
        model: Model<'a>,
        memory: &'a mut [u32],
        servos: [Servo; N],
        board: B,
        stop: Stop,
        fault: Alarm,
    ) -> Result<Self, SetupError> {
        let (now, is_locked) = (board.millis(), board.was_restarted());
        let bus = Bus::new(board, servos.map(|servo| servo.id));
        Ok(Self {
            control: Control::new(model, memory, bus, servos.map(|servo| servo.calibration()), stop, fault)?,
            joints: servos.map(|servo| Joint { servo, wanted: [0; 2], deferred: None }),
            parser: Parser::default(),
            last_byte_ms: now,
            last_tick_ms: now,
            ticks_to_settle: ((model.settling_time() / PERIOD) as u32).saturating_add(1),
            settling_ticks: 0,
            had_fault: false,
            last_refusal: is_locked.then_some(Refusal::Restarted),
            untold: None,
            is_locked,
        })
    }

    /// Runs the control tick if it is due, then serves one packet from the PC or waits for the board. Call it for ever.
    pub fn poll(&mut self) {
        let now = self.bus().board.millis();
        if self.is_armed() && now.wrapping_sub(self.last_tick_ms) >= PERIOD_MS {
            self.last_tick_ms = now;
            self.tick();
        }
        for _ in 0..MAX_FRAME {
            let now = self.bus().board.millis();
            let Some(byte) = self.bus().board.receive(Line::Pc) else {
                if now.wrapping_sub(self.last_byte_ms) >= PC_SILENCE_MS {
                    self.parser.reset();
                }
                return self.bus().board.wait();
            };
            self.last_byte_ms = now;
            if let Some(packet) = self.parser.push(byte) {
                return self.serve(&packet);
            }
        }
    }

    fn bus(&mut self) -> &mut Bus<B, N> {
        self.control.servos()
    }

    fn is_armed(&mut self) -> bool {
        self.bus().powered.contains(&true)
    }

    fn tick(&mut self) {
        // After a fault a servo may have lost its supply, and come back limp and somewhere else.
        let in_doubt = self.had_fault && self.bus().note_lost_torque(|_| true).is_err();
        self.bus().in_doubt = in_doubt;
        if !self.is_armed() {
            return;
        }
        // A limp joint is commanded to where it is, so that the guard follows it.
        let mut command = self.control.measured();
        for ((position, joint), powered) in command.iter_mut().zip(&self.joints).zip(self.control.servos().powered) {
            if powered {
                *position = joint.servo.command(joint.wanted);
            }
        }
        let tick =
            if self.settling_ticks > 0 { self.control.hold(PERIOD) } else { self.control.tick(&command, PERIOD) };
        self.settling_ticks = self.settling_ticks.saturating_sub(1);
        self.had_fault = tick.fault.is_some();
        // After a stop the arm waits for a new goal, and does not leap to an old one.
        if tick.stopped {
            self.joints.iter_mut().zip(self.control.sent()).for_each(|(joint, position)| joint.want(position));
        }
    }

    fn serve(&mut self, packet: &Packet) {
        let status = Request::of(packet).and_then(|request| self.carry_out(request, packet));
        let status = status.unwrap_or_else(|refusal| Some(self.refuse(refusal)));
        if let Some(status) = status.filter(|_| packet.id != BROADCAST) {
            self.answer(packet.id, status);
        }
    }

    fn answer(&mut self, id: u8, status: u8) {
        if status & REFUSED != 0 {
            self.bus().board.send(Line::Pc, STRAY_BYTE);
        }
        self.bus().tell_pc(&Packet::new(id, status, []));
    }

    fn refuse(&mut self, refusal: Refusal) -> u8 {
        #[cfg(feature = "defmt")]
        defmt::warn!("refused a packet: {}", refusal);
        self.last_refusal = Some(refusal);
        REFUSED
    }

    /// Answers with a text, cut to `length` bytes or filled up with zeros.
    fn tell_text(&mut self, id: u8, address: u8, length: u8) {
        let mut text = heapless::String::<TEXT_BYTES>::new();
        let _ = match (address, self.last_refusal) {
            (register::CLOCK, _) => text.write_str(self.bus().board.clock_source()),
            (_, Some(refusal)) => write!(text, "{refusal}"),
            (_, None) => Ok(()),
        };
        self.bus().tell_pc(&Packet::new(id, 0, text.bytes().chain(core::iter::repeat(0)).take(length.into())));
    }

    /// Returns the status to answer with, unless the servos have answered for themselves.
    fn carry_out(&mut self, request: Request, packet: &Packet) -> Result<Option<u8>, Refusal> {
        let answers = usize::from(packet.id != BROADCAST);
        match request {
            Request::Query(answers) => self.pass_on(packet, answers),
            Request::Positions(answers) => match (self.untold, packet.parameters.get(2)) {
                (Some(refusal), Some(&first)) => {
                    let status = self.refuse(refusal);
                    self.answer(first, status);
                }
                _ => self.pass_on(packet, answers),
            },
            Request::Text { address, length } => self.tell_text(packet.id, address, length),
            Request::Service => {
                self.check_setup(packet.id, None)?;
                self.pass_on(packet, answers);
            }
            Request::Write(writes) if writes.clone().any(|write| write.drives()) => {
                let status = self.apply(writes);
                self.untold = status.err().filter(|_| packet.id == BROADCAST);
                return status.map(Some);
            }
            Request::Write(writes) => {
                writes.clone().try_for_each(|write| self.check(write))?;
                writes.for_each(|write| self.note_release(write));
                self.untold = None;
                self.pass_on(packet, answers);
            }
            Request::Defer(write) => {
                self.check_known(write.id)?;
                for joint in self.joints.iter_mut().filter(|joint| write.reaches(joint.servo.id)) {
                    joint.deferred = Some(Packet { id: joint.servo.id, ..packet.clone() });
                }
                return Ok(Some(0));
            }
            Request::Action => return self.act(packet.id).map(Some),
        }
        Ok(None)
    }

    fn pass_on(&mut self, packet: &Packet, answers: usize) {
        let bus = self.bus();
        // On a bad wire the PC meets silence, as it would without the bridge.
        if bus.send(packet).is_ok() {
            for _ in 0..answers {
                let Ok(answer) = bus.answer() else { return };
                bus.tell_pc(&answer);
            }
        }
    }

    fn act(&mut self, id: u8) -> Result<u8, Refusal> {
        self.check_known(id)?;
        let mut status = 0;
        for index in 0..N {
            let joint = self.joints.get_mut(index).filter(|joint| id == BROADCAST || id == joint.servo.id);
            if let Some(packet) = joint.and_then(|joint| joint.deferred.take())
                && let Request::Defer(write) = Request::of(&packet)?
            {
                status |= self.apply(Writes::One(Some(write))).unwrap_or_else(|refusal| self.refuse(refusal));
            }
        }
        Ok(status)
    }

    /// Carries out writes one servo at a time, without their goals. Returns the servos' status bits.
    fn apply(&mut self, writes: Writes) -> Result<u8, Refusal> {
        writes.clone().try_for_each(|write| self.check(write))?;
        // A servo drops its own torque when it is overloaded, and switching that on again is a new start.
        let switches_on = |id| writes.clone().any(|write| write.reaches(id) && write.at(TORQUE) == Some(TORQUE_ON));
        self.bus().note_lost_torque(switches_on).map_err(Refusal::Silent)?;
        let (ids, before) = (self.bus().ids, self.bus().powered);
        let mut after = before;
        for (powered, id) in after.iter_mut().zip(ids) {
            *powered |= writes.clone().any(|write| write.reaches(id) && write.powers());
        }
        if after != before {
            self.power(after)?;
        } else if !self.is_armed() && writes.clone().any(|write| write.sets_speed()) {
            self.check_calibration()?;
        }
        let mut status = 0;
        for write in writes {
            self.note_release(write);
            for joint in self.joints.iter_mut().filter(|joint| write.reaches(joint.servo.id)) {
                let [low, high] = joint.wanted;
                joint.wanted = [write.at(GOAL).unwrap_or(low), write.at(GOAL_HIGH).unwrap_or(high)];
            }
            for id in ids.into_iter().filter(|&id| write.reaches(id)) {
                for part in [0..GOAL, PWM..u8::MAX] {
                    let mut bytes = write.bytes().filter(|(address, _)| part.contains(address));
                    let Some((address, first)) = bytes.next() else { continue };
                    let parameters = [address, first].into_iter().chain(bytes.map(|(_, value)| value));
                    status |= self.bus().ask(&Packet::new(id, WRITE, parameters), 0).or(Err(Refusal::Silent(id)))?.code;
                }
            }
        }
        Ok(status)
    }

    /// Starts the guard at the measured pose, and makes that the goal of the servos that are about to have torque.
    /// Those that have it keep their goals: at their measured pose, a sagging arm would sink further with each start.
    fn power(&mut self, after: [bool; N]) -> Result<(), Refusal> {
        if self.is_locked {
            return Err(Refusal::Restarted);
        }
        // The goals of the others are about to be written again.
        self.bus().note_lost_torque(|_| true).map_err(Refusal::Silent)?;
        self.check_calibration()?;
        (self.settling_ticks, self.bus().in_doubt) = (self.ticks_to_settle, false);
        let before = core::mem::replace(&mut self.bus().powered, after);
        let mut refusal = Refusal::CannotStart;
        let started = (0..ATTEMPTS).any(|_| {
            self.bus().kept = before;
            match self.control.start(PERIOD) {
                Ok(()) => self.goals_arrived(),
                Err(fault) => {
                    #[cfg(feature = "defmt")]
                    defmt::warn!("cannot start: {}", fault);
                    if let Fault::OutOfRange(joint) = fault {
                        refusal = self.bus().ids.get(joint).map_or(refusal, |&id| Refusal::OutOfRange(id));
                    }
                    false
                }
            }
        });
        if !started {
            self.bus().powered = before;
            return Err(refusal);
        }
        for ((joint, position), powered) in self.joints.iter_mut().zip(self.control.measured()).zip(before) {
            if !powered {
                joint.want(position);
            }
        }
        Ok(())
    }

    /// A sync write has no answer, and a servo that missed it would leap to an old goal when its torque comes on.
    fn goals_arrived(&mut self) -> bool {
        let (sent, bus) = (self.control.sent(), self.control.servos());
        self.joints.iter().zip(sent).zip(bus.powered).filter(|&(_, powered)| powered).all(|((joint, position), _)| {
            let goal = (joint.servo.calibration().goal(position) as u16).to_le_bytes();
            bus.ask(&Packet::new(joint.servo.id, WRITE, [GOAL].into_iter().chain(goal)), 0).is_ok()
        })
    }

    fn note_release(&mut self, write: Write) {
        self.is_locked &= !write.releases();
        let bus = self.bus();
        for (powered, id) in bus.powered.iter_mut().zip(bus.ids) {
            *powered &= !(write.reaches(id) && write.releases());
        }
    }

    fn check(&mut self, write: Write) -> Result<(), Refusal> {
        match (write.drives(), write.sets_up()) {
            // The new setup would take effect after the calibration was checked.
            (true, true) => Err(Refusal::Armed),
            (true, false) => self.check_known(write.id),
            (false, true) => self.check_setup(write.id, Some(write)),
            (false, false) => Ok(()),
        }
    }

    fn check_known(&mut self, id: u8) -> Result<(), Refusal> {
        if id == BROADCAST || self.bus().ids.contains(&id) { Ok(()) } else { Err(Refusal::UnknownServo(id)) }
    }

    fn check_calibration(&mut self) -> Result<(), Refusal> {
        self.joints.iter().try_for_each(|Joint { servo, .. }| {
            let table = self.control.servos().table(servo.id).or(Err(Refusal::Silent(servo.id)))?;
            if servo.matches(&table.parameters) { Ok(()) } else { Err(Refusal::NotAsCalibrated(servo.id)) }
        })
    }

    /// Lets the setup of `id` change only with torque off. The servos are asked too, since they may have kept their
    /// torque through a reset of the bridge. A write of the values that are there already is no change.
    fn check_setup(&mut self, id: u8, write: Option<Write>) -> Result<(), Refusal> {
        let (armed, ids) = (self.is_armed(), self.bus().ids);
        if id == BROADCAST && armed {
            return Err(Refusal::Armed);
        }
        for &target in if id == BROADCAST { ids.as_slice() } else { core::slice::from_ref(&id) } {
            let table = match self.bus().table(target) {
                Ok(table) => table.parameters,
                // Servos get their IDs one at a time, with the others unplugged.
                Err(_) if id == BROADCAST => continue,
                Err(_) => return Err(Refusal::Silent(target)),
            };
            let holds = |address: u8, value| table.get(usize::from(address)) == Some(&value);
            let same = write.is_some_and(|write| {
                !write.recentres() && write.bytes().all(|(at, value)| !register::is_setup(at) || holds(at, value))
            });
            if !same && (armed || holds(TORQUE, TORQUE_ON)) {
                return Err(Refusal::Armed);
            }
        }
        Ok(())
    }
}
