//! The control loop on `embedded-hal`: read, guard, write, with a stop input and a fault output.
//!
//! Implement [`Servos`] for your bus, give each joint a [`Calibration`], and call [`Control::tick`] from your timer.
//! With the `defmt` feature the loop logs when it starts, and when a fault or a blocking pair comes or goes.

mod calibration;
mod outcome;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};

pub use calibration::Calibration;
pub use outcome::{Fault, SetupError, Tick};

use crate::guard::{Cause, Guard, Status};
use crate::math::clamp;
use crate::model::Model;

/// `N` position servos, in the order of the model's joints.
pub trait Servos<const N: usize> {
    /// A failure of the bus.
    type Error;

    /// Fills `counts` with the measured positions, and returns the age of the oldest in seconds: 0 for a bus that is
    /// asked there and then.
    fn read(&mut self, counts: &mut [i32; N]) -> Result<f32, Self::Error>;

    /// Sends a goal to each servo.
    fn write(&mut self, counts: &[i32; N]) -> Result<(), Self::Error>;
}

/// A guard between commands and `N` servos.
///
/// The stop input holds the arm while it is high, so a pull-up and a normally closed switch to ground also stop it
/// when a wire breaks. The fault output is high from [`new`](Self::new) until the first good tick, and after every
/// tick with a [`Fault`]. To hold is to follow the stop that the guard last proved. Neither a stop nor a fault latches:
/// to latch one, call [`hold`](Self::hold) in place of [`tick`](Self::tick) from then on.
pub struct Control<'a, S, Stop, Alarm, const N: usize> {
    guard: Guard<'a>,
    servos: S,
    calibration: [Calibration; N],
    stop: Stop,
    alarm: Alarm,
    /// The last reading, unwrapped.
    reading: [i32; N],
    goals: [i32; N],
    started: bool,
    write_failed: bool,
    logged: (Option<Fault<()>>, Option<Cause>),
}

impl<'a, S: Servos<N>, Stop: InputPin, Alarm: OutputPin, const N: usize> Control<'a, S, Stop, Alarm, N> {
    /// Makes a loop in `memory`, which needs [`Guard::words`] words. It does not touch the servos yet. The module that
    /// `standoff bake --rust` writes has that number as `MEMORY_WORDS`, and `N` as `JOINTS`.
    ///
    /// Goals are rounded to counts. The guard's proof reaches each joint's `resolution` past its outputs, so a model
    /// whose resolution does not cover that rounding is refused. The work is that of [`Guard::new`].
    pub fn new(
        model: Model<'a>,
        memory: &'a mut [u32],
        servos: S,
        calibration: [Calibration; N],
        stop: Stop,
        mut fault: Alarm,
    ) -> Result<Self, SetupError> {
        // The first tick sets the pin again, and reports a failure.
        let _ = fault.set_high();
        if model.joints().len() != N {
            return Err(SetupError::JointCount);
        }
        let mut until_started = [0.0; N];
        for (index, ((joint, servo), position)) in model.joints().zip(&calibration).zip(&mut until_started).enumerate()
        {
            let (least, greatest) = servo.reach();
            // The short way of a joint that wraps can lead anywhere in its range.
            let lacks_turns = joint.wraps && (least > joint.lower || greatest < joint.upper);
            if !servo.is_valid() || least > joint.upper || greatest < joint.lower || lacks_turns {
                return Err(SetupError::Calibration(index));
            }
            if joint.resolution < servo.rounding(joint.lower, joint.upper) {
                return Err(SetupError::Resolution(index));
            }
            *position = clamp(0.0, joint.lower, joint.upper);
        }
        let guard = Guard::new(model, memory, &until_started).map_err(SetupError::Guard)?;
        let reading = calibration.map(|servo| servo.middle());
        Ok(Self {
            guard,
            servos,
            calibration,
            stop,
            alarm: fault,
            reading,
            goals: reading,
            started: false,
            write_failed: false,
            logged: (None, None),
        })
    }

    /// Reads the arm, starts the guard at that pose, and sends that pose as the goal, so that torque can come on
    /// without a jump. The first tick does this by itself. Call it again after torque was off, or to leave a tracking
    /// fault; the world is kept.
    ///
    /// The reading may be `max_age` seconds old. After a failure no tick moves the arm until a start has succeeded.
    /// The work is one read, one write and [`Guard::restart`].
    pub fn start(&mut self, max_age: f32) -> Result<(), Fault<S::Error>> {
        self.started = false;
        // Within one turn, what the servo takes for its position decides which way it moves to a goal.
        let anchors = core::array::from_fn(|joint| match (self.calibration.get(joint), self.reading.get(joint)) {
            (Some(servo), Some(&last)) if servo.spans_turns() => last,
            (servo, _) => servo.map_or(0, Calibration::middle),
        });
        let measured = self.read(anchors, max_age)?;
        let mut readings = self.calibration.iter().zip(self.reading);
        if let Some(joint) = readings.position(|(servo, count)| servo.allowed(count) != count) {
            return Err(Fault::OutOfRange(joint));
        }
        self.guard.restart(&measured).map_err(Fault::Start)?;
        self.goals = self.reading;
        self.servos.write(&self.goals).map_err(Fault::Write)?;
        (self.started, self.write_failed) = (true, false);
        #[cfg(feature = "defmt")]
        defmt::info!("started at {}", measured);
        Ok(())
    }

    /// Reads the arm, guards `command` (radians or metres) for a tick of `period` seconds, and writes the goals.
    ///
    /// Every failure is a [`Fault`] in the result. The work is one read, one write and [`Guard::step_measured`].
    pub fn tick(&mut self, command: &[f32; N], period: f32) -> Tick<S::Error> {
        self.cycle(Some(command), period)
    }

    /// A [`tick`](Self::tick) that holds the arm, as the stop input does.
    pub fn hold(&mut self, period: f32) -> Tick<S::Error> {
        self.cycle(None, period)
    }

    /// Ticks for firmware without a timer, with a pause of `period` seconds after each, so the arm runs somewhat slower
    /// than its limits allow. `next` sees each tick and gives the next command; the first tick holds.
    ///
    /// It returns when `next` gives `None`, which should be at rest: nothing brakes the arm after that.
    pub fn run(
        &mut self,
        delay: &mut impl DelayNs,
        period: f32,
        mut next: impl FnMut(&mut Self, Tick<S::Error>) -> Option<[f32; N]>,
    ) {
        let mut tick = self.hold(period);
        loop {
            delay.delay_us(libm::ceilf(period * 1e6) as u32);
            let Some(command) = next(self, tick) else { return };
            tick = self.tick(&command, period);
        }
    }

    /// The last good reading, in radians or metres. It means nothing before the first.
    pub fn measured(&self) -> [f32; N] {
        self.positions(self.reading)
    }

    /// The last goals, in radians or metres. They mean nothing before the loop has started.
    pub fn sent(&self) -> [f32; N] {
        self.positions(self.goals)
    }

    /// The guard, to change its world. Pick nothing up before the loop has started, since the arm's pose is not known.
    pub fn guard(&mut self) -> &mut Guard<'a> {
        &mut self.guard
    }

    /// The servos, for the rest of their bus's traffic.
    pub fn servos(&mut self) -> &mut S {
        &mut self.servos
    }

    fn positions(&self, counts: [i32; N]) -> [f32; N] {
        let mut positions = [0.0; N];
        for ((position, servo), count) in positions.iter_mut().zip(&self.calibration).zip(counts) {
            *position = servo.position(count);
        }
        positions
    }

    fn read(&mut self, mut anchors: [i32; N], max_age: f32) -> Result<[f32; N], Fault<S::Error>> {
        let mut counts = [0; N];
        let age = self.servos.read(&mut counts).map_err(Fault::Read)?;
        if !(0.0..=max_age).contains(&age) {
            return Err(Fault::Stale);
        }
        for ((anchor, servo), count) in anchors.iter_mut().zip(&self.calibration).zip(counts) {
            *anchor = servo.unwrapped(count, *anchor);
        }
        self.reading = anchors;
        Ok(self.measured())
    }

    fn cycle(&mut self, command: Option<&[f32; N]>, period: f32) -> Tick<S::Error> {
        let stop = self.stop.is_high().ok();
        let mut tick = if self.started {
            self.advance(command.filter(|_| stop == Some(false)), period)
        } else {
            let (fault, blocked_by) = (self.start(period).err(), Some(Cause::Stop));
            Tick { status: Status::Held, clearance: f32::NEG_INFINITY, blocked_by, stopped: false, fault }
        };
        tick.stopped = stop == Some(true);
        if stop.is_none() {
            tick.fault = Some(Fault::Pin);
        }
        if self.alarm.set_state(tick.fault.is_some().into()).is_err() {
            tick.fault.get_or_insert(Fault::Pin);
        }
        self.log(&tick);
        tick
    }

    fn advance(&mut self, command: Option<&[f32; N]>, period: f32) -> Tick<S::Error> {
        let measured = self.read(self.reading, period);
        let step = match (&measured, command) {
            (Ok(measured), Some(command)) if !self.write_failed => {
                let command = self.within_reach(*command);
                self.guard.step_measured(&command, measured, period)
            }
            _ => self.guard.stop(period),
        };
        let (status, clearance, blocked_by) = (step.status(), step.clearance(), step.blocked_by());
        let mut goals = self.goals;
        for ((goal, servo), &position) in goals.iter_mut().zip(&self.calibration).zip(step.position()) {
            *goal = servo.count(position);
        }
        let written = self.write(goals);
        let fault = measured.err().or(written.err()).or(blocked_by.filter(|cause| cause.is_fault()).map(Fault::Guard));
        Tick { status, clearance, blocked_by, stopped: false, fault }
    }

    /// A command that is not finite is left for the guard to refuse.
    fn within_reach(&self, mut command: [f32; N]) -> [f32; N] {
        for (position, servo) in command.iter_mut().zip(&self.calibration).filter(|(wanted, _)| wanted.is_finite()) {
            let (least, greatest) = servo.reach();
            *position = clamp(*position, least, greatest);
        }
        command
    }

    /// A slide may take an output past the allowed goals. The nearest allowed goal is proven too if it lies between
    /// that output and the reading, since the guard proves the box that spans them.
    fn write(&mut self, mut goals: [i32; N]) -> Result<(), Fault<S::Error>> {
        for (joint, ((goal, servo), reading)) in goals.iter_mut().zip(&self.calibration).zip(self.reading).enumerate() {
            let allowed = servo.allowed(*goal);
            if allowed < reading.min(*goal) || allowed > reading.max(*goal) {
                return Err(Fault::OutOfRange(joint));
            }
            *goal = allowed;
        }
        self.goals = goals;
        let written = self.servos.write(&goals);
        self.write_failed = written.is_err();
        written.map_err(Fault::Write)
    }

    fn log(&mut self, tick: &Tick<S::Error>) {
        let pair = tick.blocked_by.filter(|cause| matches!(cause, Cause::Pair(..)));
        let now = (tick.fault.as_ref().map(Fault::kind), pair);
        let _before = core::mem::replace(&mut self.logged, now);
        #[cfg(feature = "defmt")]
        {
            match now.0 {
                fault if fault == _before.0 => {}
                Some(fault) => defmt::error!("holding: {}", fault),
                None => defmt::info!("the fault has cleared"),
            }
            match now.1 {
                pair if pair == _before.1 => {}
                Some(Cause::Pair(a, b)) => {
                    let name = |part| self.guard.model().part_name(part).unwrap_or("an added obstacle");
                    defmt::warn!("blocked by {=str} and {=str}", name(a), name(b));
                }
                _ => defmt::info!("no pair blocks"),
            }
        }
    }
}
