//! One guard beside the oracle, with the checks that every tick gets.

use glam::DAffine3;
use rand::rngs::SmallRng;
use standoff::guard::{Cause, Status};
use standoff_host::bake::rounded;
use standoff_tests::guard::case::Case;
use standoff_tests::guard::robots::random_vector;
use standoff_tests::guard::scene::Scene;

use super::events::{Call, Event, Subject};
use super::limits;
use super::margin::Margins;
use super::measured::{self, SaggingArm};
use super::motion::Motion;
use super::servos::Servos;
use super::setup::Setup;
use super::tally::{Law, Seen, Tally};

/// An obstacle that is put in place before every tick, as by a camera.
#[derive(Clone, Copy)]
pub struct Tracked {
    pub part: usize,
    pub home: DAffine3,
    /// The most that it is off along each axis, in metres.
    pub jitter: f64,
}

pub struct Run<'a> {
    pub case: &'a Case,
    pub setup: Setup,
    pub random: SmallRng,
    pub scene: Scene,
    pub motion: Motion,
    pub servos: Servos,
    pub tracked: Option<Tracked>,
    /// The changes so far, each with the pose at which it was made.
    pub events: Vec<(Event, Vec<f32>)>,
    /// Every call that the guard has had.
    pub calls: Vec<Call>,
    pub tally: Tally,
    subject: Subject<'a>,
    margins: Margins,
    sagging: SaggingArm,
}

impl<'a> Run<'a> {
    pub fn new(case: &'a Case, setup: Setup, mut random: SmallRng, tally: Tally, memory: &'a mut Vec<u32>) -> Self {
        Self {
            scene: case.scene.clone(),
            motion: Motion::new(&case.start),
            servos: Servos::new(&mut random, &setup, &case.joints),
            tracked: None,
            events: vec![],
            calls: vec![],
            subject: Subject::new(case, &setup, memory),
            margins: Margins::new(&case.scene, &case.start, &setup),
            sagging: SaggingArm::default(),
            case,
            setup,
            random,
            tally,
        }
    }

    pub fn position(&self) -> Vec<f32> {
        self.motion.now().to_vec()
    }

    pub fn change(&mut self, event: Event) {
        self.tally.trace(|| format!("{event:?}"));
        self.tally.count(event.kind(), true);
        self.apply(event, None);
    }

    fn apply(&mut self, event: Event, jitter: Option<f64>) {
        let before = self.scene.clone();
        let part = event.change_scene(&mut self.scene, self.motion.now());
        self.subject.change(event);
        self.calls.push(Call::Change(event));
        self.margins.change([&before, &self.scene], part, jitter, &self.motion, &mut self.tally);
        self.sagging.interrupt();
        // Only the last of an obstacle's moves in a row matters to a replay.
        self.events.pop_if(|(last, _)| matches!((*last, event), (Event::Move(a, _), Event::Move(b, _)) if a == b));
        self.events.push((event, self.position()));
    }

    fn track(&mut self, Tracked { part, home, jitter }: Tracked) {
        if jitter == 0.0 {
            self.tally.count(Seen::Replaced, true);
            self.calls.push(Call::Change(Event::Move(part, rounded(home))));
            return self.subject.change(Event::Move(part, rounded(home)));
        }
        let pose = rounded(DAffine3::from_translation(random_vector(&mut self.random, jitter)) * home);
        self.tally.count(Seen::Jittered, true);
        self.apply(Event::Move(part, pose), Some(2.0 * 3f64.sqrt() * jitter));
    }

    /// A tick under a command, or else a stop.
    pub fn tick(&mut self, command: Option<&[f32]>) {
        if let Some(tracked) = self.tracked {
            self.track(tracked);
        }
        let Self { case, setup, random, scene, motion, servos, tally, subject, calls, .. } = self;
        let (is_wild, is_steady, was_at_rest) = (servos.is_wild(), servos.is_steady(), motion.has_rested(1));
        let reading = (setup.has_readings && command.is_some()).then(|| servos.read(random, motion));
        calls.push(Call::Tick(command.map(<[f32]>::to_vec), reading.clone()));
        let step = subject.tick(command, reading.as_deref(), setup.period);
        motion.push(step.position().to_vec());
        tally.tick += 1;
        let (posed, has_moved) = (scene.at(motion.now()), !motion.has_rested(1));
        tally.trace(|| format!("{command:?}, reading {reading:?}: {step:?}, true gap {:.7}", posed.least_gap(1.0)));
        tally.count(Seen::Ticks, true);
        tally.count(Seen::SpentBudgets, step.blocked_by() == Some(Cause::Budget));
        tally.check(Law::NoInternalFault, step.blocked_by() != Some(Cause::Internal), || format!("{step:?}"));
        tally.count(Seen::MovingTicks, has_moved);
        tally.count(Seen::TicksOnSmallBudget, setup.budget.is_some());
        tally.count(Seen::WildReadings, is_wild && reading.is_some());

        limits::check(&case.joints, motion, setup.period, tally);
        let (clearance, status) = (f64::from(step.clearance()), step.status());
        let least = posed.least_gap(clearance);
        tally.check(Law::Clearance, clearance <= least, || format!("{clearance} for a true gap of {least}"));
        let expected = match has_moved {
            _ if command == Some(motion.now()) => Status::Free,
            true => Status::Limited,
            false => Status::Held,
        };
        let is_right = status == expected && (status == Status::Free) == step.blocked_by().is_none();
        tally.check(Law::Status, is_right, || format!("{step:?} for {command:?}"));
        if was_at_rest && command.is_none_or(|command| command == motion.ago(1)) {
            tally.check(Law::Stays, !has_moved, || format!("it moves by {:?}", motion.step(0)));
        }
        self.margins.check(scene, motion, random, tally);
        if let Some(reading) = &reading {
            measured::check_step(scene, motion, reading, tally);
        }
        match reading.is_some() && is_steady && setup.sag > 0.0 {
            true => self.sagging.check(scene, motion, servos, tally),
            false => self.sagging.interrupt(),
        }
    }

    /// Stops the arm, and then tells it to stay until the lag has passed with good readings.
    pub fn settle(&mut self) {
        for _ in 0..2 * self.motion.stopping_ticks(&self.case.joints, self.setup.period) + 3 {
            if !self.motion.has_rested(1) {
                self.tick(None);
            }
        }
        let here = self.position();
        while self.servos.is_wild() {
            self.tick(Some(&here));
        }
        for _ in 0..=self.setup.lag_ticks().ceil() as usize {
            self.tick(Some(&here));
        }
    }
}
