//! The loop, on simulated servos and pins.

use std::cell::Cell;
use std::f64::consts::TAU;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorKind, ErrorType, InputPin, OutputPin};
use standoff::control::{Calibration, Control, Fault, Servos, SetupError};
use standoff::guard::{Cause, Guard, Status};
use standoff::math::Pose;
use standoff::model::Model;
use standoff_host::bake::{blueprint::Blueprint, encode};
use standoff_tests::guard::robots::Build;

use crate::arm::{self, MARGIN};

const PERIOD: f32 = 0.005;
const DOWN: [f32; 3] = [0.5, 1.0, 0.5];
const UP: [f32; 3] = [-1.0, -0.8, 0.4];

/// `None` is a pin that fails.
struct Pin<'a>(&'a Cell<Option<bool>>);

impl ErrorType for Pin<'_> {
    type Error = ErrorKind;
}

impl InputPin for Pin<'_> {
    fn is_high(&mut self) -> Result<bool, ErrorKind> {
        self.0.get().ok_or(ErrorKind::Other)
    }

    fn is_low(&mut self) -> Result<bool, ErrorKind> {
        self.is_high().map(|high| !high)
    }
}

impl OutputPin for Pin<'_> {
    fn set_high(&mut self) -> Result<(), ErrorKind> {
        self.0.set(Some(true));
        Ok(())
    }

    fn set_low(&mut self) -> Result<(), ErrorKind> {
        self.0.set(Some(false));
        Ok(())
    }
}

/// Servos with their zero at half a turn. The shoulder's counts down.
struct Simulated {
    turn: f64,
    counts: [f64; 3],
    goals: Vec<[i32; 3]>,
    age: Result<f32, &'static str>,
    write: Result<(), &'static str>,
}

impl Simulated {
    fn new(turn: u32) -> Self {
        let turn = f64::from(turn);
        Self { turn, counts: [turn / 2.0; 3], goals: Vec::new(), age: Ok(0.0), write: Ok(()) }
    }

    fn pose(&self) -> [f64; 3] {
        let [pan, shoulder, elbow] = self.counts.map(|count| (count / self.turn - 0.5) * TAU);
        [pan, -shoulder, elbow]
    }
}

impl Servos<3> for Simulated {
    type Error = &'static str;

    fn read(&mut self, counts: &mut [i32; 3]) -> Result<f32, Self::Error> {
        if let Some(goals) = self.goals.last() {
            for ((count, goal), eagerness) in self.counts.iter_mut().zip(goals).zip([0.3, 0.7, 0.4]) {
                *count += eagerness * (f64::from(*goal) - *count);
            }
        }
        *counts = self.counts.map(|count| count.round().rem_euclid(self.turn) as i32);
        self.age
    }

    fn write(&mut self, counts: &[i32; 3]) -> Result<(), Self::Error> {
        self.write.inspect(|()| self.goals.push(*counts))
    }
}

fn calibration(turn: u32) -> [Calibration; 3] {
    let servo = Calibration::rotary(turn, turn as f32 / 2.0);
    [servo, servo.reversed(), servo]
}

type Loop<'a> = Control<'a, Simulated, Pin<'a>, Pin<'a>, 3>;

struct Bench {
    blob: Vec<u8>,
    stop: Cell<Option<bool>>,
    fault: Cell<Option<bool>>,
}

impl Bench {
    fn new(blob: Vec<u8>) -> Self {
        Self { blob, stop: Cell::new(Some(false)), fault: Cell::new(None) }
    }

    fn control(&self, turn: u32, calibration: [Calibration; 3]) -> Result<Loop<'_>, SetupError> {
        let model = Model::from_bytes(&self.blob).unwrap();
        let memory = vec![0; Guard::words(&model)].leak();
        Control::new(model, memory, Simulated::new(turn), calibration, Pin(&self.stop), Pin(&self.fault))
    }
}

/// Returns the least height on the way.
fn drive(control: &mut Loop, command: [f32; 3], ticks: usize) -> f64 {
    let heights = (0..ticks).map(|_| {
        control.tick(&command, PERIOD);
        arm::height(control.servos().pose())
    });
    heights.fold(f64::INFINITY, f64::min)
}

fn is_at(control: &mut Loop, pose: [f32; 3]) -> bool {
    let servos = control.servos();
    servos.pose().iter().zip(pose).all(|(&at, wanted)| (at - f64::from(wanted)).abs() < 0.51 * TAU / servos.turn)
}

#[test]
fn goals_rounded_to_coarse_counts_keep_the_margin() {
    // At 128 counts a turn, half a count is up to 10 mm at the tip: twice the margin.
    for (turn, resolution, near) in [(4096, "0.0016", 0.005), (128, "0.025", 0.04)] {
        let bench = Bench::new(arm::baked_with(|scene| scene.replace("0.0016", resolution)));
        for elbow in [-0.4, -0.1, 0.2, 0.5, 0.9] {
            let mut control = bench.control(turn, calibration(turn)).unwrap();
            let least = drive(&mut control, [0.5, 1.0, elbow], 400);
            assert!(least >= MARGIN && least < MARGIN + near, "{least} at {turn} counts, elbow {elbow}");
            assert!(drive(&mut control, UP, 500) >= MARGIN);
            let (tick, pose) = (control.tick(&UP, PERIOD), control.servos().pose());
            assert!(is_at(&mut control, UP), "{turn} counts, elbow {elbow}: {tick:?} at {pose:?}");
        }
    }
}

#[test]
fn a_joint_that_wraps_needs_goals_for_all_its_turns() {
    let mut robot = Blueprint::empty(0.005);
    (0..3).for_each(|parent| _ = robot.limb(parent, Pose::IDENTITY, false, f32::INFINITY, vec![]));
    let robot = robot.with_joints(|joint| (joint.wraps, joint.resolution) = (true, 0.002));
    let (bench, one_turn) = (Bench::new(encode(&robot).unwrap()), Calibration::rotary(4096, 2048.0));
    let endless = one_turn.with_goals(-1_000_000..=1_000_000);
    assert_eq!(bench.control(4096, [endless, one_turn, endless]).err(), Some(SetupError::Calibration(1)));
    assert!(bench.control(4096, [endless; 3]).is_ok());
}

#[test]
fn a_setup_that_the_proof_does_not_cover_is_refused() {
    let bench = Bench::new(arm::baked());
    assert_eq!(bench.control(1024, calibration(1024)).err(), Some(SetupError::Resolution(0)));
    for wrong in [
        Calibration::rotary(0, 0.0),
        Calibration::rotary(4096, f32::NAN),
        Calibration::linear(0.0, 0.0),
        Calibration::rotary(4096, 0.0).with_goals(3000..=4000),
    ] {
        let [pan, shoulder, _] = calibration(4096);
        assert_eq!(bench.control(4096, [pan, shoulder, wrong]).err(), Some(SetupError::Calibration(2)));
    }
    assert_eq!(bench.fault.get(), Some(true));
}

#[test]
fn nothing_is_written_before_a_good_reading_and_then_the_measured_pose() {
    let bench = Bench::new(arm::baked());
    let mut control = bench.control(4096, calibration(4096)).unwrap();
    control.servos().counts = [1000.0, 2500.0, 2100.0];
    control.servos().age = Err("no answer");
    assert_eq!(control.tick(&DOWN, PERIOD).fault, Some(Fault::Read("no answer")));
    assert!(control.servos().goals.is_empty());
    control.servos().age = Ok(0.0);
    assert_eq!(control.tick(&DOWN, PERIOD).fault, None);
    assert_eq!(control.servos().goals, [[1000, 2500, 2100]]);
}

#[test]
fn each_failure_holds_the_arm_and_raises_the_fault_until_it_is_gone() {
    type Spoil = fn(&Bench, &mut Simulated, &mut [f32; 3]);
    let failures: [(Spoil, _); 7] = [
        (|_, servos, _| servos.age = Err("checksum"), Some(Fault::Read("checksum"))),
        (|_, servos, _| servos.age = Ok(2.0 * PERIOD), Some(Fault::Stale)),
        (|_, servos, _| servos.age = Ok(f32::NAN), Some(Fault::Stale)),
        (|_, servos, _| servos.write = Err("busy"), Some(Fault::Write("busy"))),
        (|bench, _, _| bench.stop.set(None), Some(Fault::Pin)),
        (|_, _, command| command[1] = f32::INFINITY, Some(Fault::Guard(Cause::BadCommand))),
        (|bench, _, _| bench.stop.set(Some(true)), None),
    ];
    let bench = Bench::new(arm::baked());
    for (spoil, fault) in failures {
        let (mut control, mut command) = (bench.control(4096, calibration(4096)).unwrap(), UP);
        drive(&mut control, UP, 30);
        assert_eq!(bench.fault.get(), Some(false));
        spoil(&bench, control.servos(), &mut command);
        assert_eq!(control.tick(&command, PERIOD).fault, fault);
        drive(&mut control, command, 40);
        let tick = control.tick(&command, PERIOD);
        assert_eq!((tick.status, tick.fault, tick.stopped), (Status::Held, fault, fault.is_none()));
        assert!(bench.fault.get() == Some(fault.is_some()) && control.servos().pose()[0] > -0.5);

        bench.stop.set(Some(false));
        (control.servos().age, control.servos().write) = (Ok(0.0), Ok(()));
        drive(&mut control, UP, 300);
        assert!(bench.fault.get() == Some(false) && is_at(&mut control, UP), "{fault:?}");
    }
}

#[test]
fn readings_are_unwrapped_and_goals_cross_the_wrap_only_where_allowed() {
    let bench = Bench::new(arm::baked());
    let [_, shoulder, elbow] = calibration(4096);
    let pan = Calibration::rotary(4096, 3900.0);
    for (pan, end) in [(pan, 4095), (pan.with_goals(2000..=6000), 4552)] {
        let mut control = bench.control(4096, [pan, shoulder, elbow]).unwrap();
        control.servos().counts[0] = 3900.0;
        for _ in 0..300 {
            assert_eq!(control.tick(&[1.0, 0.0, 0.0], PERIOD).fault, None);
        }
        assert!(control.servos().goals.is_sorted_by_key(|goals| goals[0]));
        assert_eq!(control.servos().goals.last().unwrap()[0], end);
        assert_eq!(control.measured()[0], pan.position(end));
    }
}

#[test]
fn a_joint_outside_its_goals_does_not_start() {
    let bench = Bench::new(arm::baked());
    let [pan, shoulder, elbow] = calibration(4096);
    let mut control = bench.control(4096, [pan, shoulder, elbow.with_goals(2100..=3000)]).unwrap();
    assert_eq!(control.tick(&UP, PERIOD).fault, Some(Fault::OutOfRange(2)));
    assert!(control.servos().goals.is_empty());
}

#[test]
fn run_pauses_for_a_period_between_ticks() {
    struct Clock(u64);
    impl DelayNs for Clock {
        fn delay_ns(&mut self, nanoseconds: u32) {
            self.0 += u64::from(nanoseconds);
        }
    }
    let bench = Bench::new(arm::baked());
    let (mut control, mut clock, mut commands) = (bench.control(4096, calibration(4096)).unwrap(), Clock(0), 0..300);
    control.run(&mut clock, PERIOD, |_, _| commands.next().map(|_| UP));
    assert!(is_at(&mut control, UP));
    assert_eq!(clock.0, 301 * 5_000_000);
}
