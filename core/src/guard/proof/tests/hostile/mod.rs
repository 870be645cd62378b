//! The kernel under a hostile search: whatever is called, in whatever order, no output breaks a gap or a limit.
//!
//! `STANDOFF_TRACE=SEED` runs that seed alone. With `--nocapture`, the counts are printed.

mod calls;
mod events;
mod gaps;
mod limits;
mod pushing;

pub use calls::moving;
use std::collections::BTreeMap;
use std::{format, println};

use super::*;
use gaps::GapJudge;
use limits::LimitJudge;

const TICKS: usize = 200;
const PERIOD: f32 = 0.01;

/// How often each thing happened.
#[derive(Debug, Default)]
struct Counts(BTreeMap<String, usize>);

impl Counts {
    fn add(&mut self, name: &str, has_happened: bool) {
        match self.0.get_mut(name) {
            Some(count) => *count += usize::from(has_happened),
            None => drop(self.0.insert(name.into(), has_happened.into())),
        }
    }
}

/// A move of the output, as the judges see it.
struct Taken {
    from: Vec<f32>,
    to: Vec<f32>,
    stop: Vec<f32>,
    /// 1 for each joint that did something other than follow its stop, else 0.
    steered: Vec<f32>,
}

struct Run<'c> {
    guard: Guard<'static>,
    case: Case,
    random: SmallRng,
    counts: &'c mut Counts,
    gaps: GapJudge,
    limits: LimitJudge,
    /// How likely a wild call is between two sane ones.
    wildness: f64,
    /// The velocities that the sane calls push for, as shares of the limits.
    aim: Vec<f32>,
    /// How far the sane readings are from the outputs, if there are any.
    sag: Option<Vec<f32>>,
    /// Those of the open tick.
    readings: Option<Vec<f32>>,
    is_open: bool,
    /// The one that was last given out as expired, which wild calls favour.
    open_body_pair: Option<usize>,
    /// The output as the judges last saw it.
    output: Vec<f32>,
    seed: u64,
    tick: usize,
}

impl<'c> Run<'c> {
    fn new(seed: u64, counts: &'c mut Counts) -> Self {
        let mut random = SmallRng::seed_from_u64(!seed);
        let starts = [Start::Clear, Start::InsideMargin, Start::Clear, Start::Overlapping, Start::PastLimit];
        let options = Options {
            start: starts[seed as usize % starts.len()],
            crowd: [0, 2, 6][random.random_range(0..3)],
            has_rest: random.random_bool(0.25),
            has_acceleration_limits: random.random_bool(0.5),
            has_jerk_limits: seed.is_multiple_of(3),
            lag: if random.random_bool(0.4) { random.random_range(0.015..0.06) } else { 0.0 },
            resolution: if random.random_bool(0.3) { magnitude(&mut random, -4.0..-2.7) } else { 0.0 },
            servo_error: if seed % 4 == 1 { 0.003 + 0.004 * (seed % 3) as f32 } else { 0.0 },
        };
        let case = Case::random(seed, options);
        Self {
            guard: guard_of(&case),
            gaps: GapJudge::new(case.scene.clone(), &case.start),
            limits: LimitJudge::new(&case),
            wildness: [0.02, 0.1, 0.4][random.random_range(0..3)],
            aim: vec![0.0; case.start.len()],
            sag: None,
            readings: None,
            is_open: false,
            open_body_pair: None,
            output: case.start.clone(),
            case,
            random,
            counts,
            seed,
            tick: 0,
        }
    }

    fn play(&mut self) {
        for tick in 0..TICKS {
            self.tick = tick;
            self.maybe_event();
            self.maybe_wild_calls();
            self.push();
            self.counts.add("ticks", true);
        }
    }

    fn require(&self, verdict: Result<(), String>) {
        if let Err(fault) = verdict {
            panic!("seed {}, tick {}: {fault}", self.seed, self.tick);
        }
    }

    /// Looks at the kernel after any call, and counts its refusal.
    fn watch<T>(&mut self, answer: Checked<T>) -> Option<T> {
        let (prover, least) = (&self.guard.prover, self.gaps.least_gap());
        self.require(holds(prover.output() == self.output, || "the output moved outside a tick".into()));
        let clearance = f64::from(prover.clearance());
        self.require(holds(clearance <= least, || format!("a clearance of {clearance} for a gap of {least}")));
        self.counts.add("calls", true);
        answer.map_err(|refusal| self.counts.add(format!("{refusal:?}").split('(').next().unwrap(), true)).ok()
    }

    fn begin(&mut self, period: f32, readings: Option<Vec<f32>>, budget: &mut Budget) {
        let answer = self.guard.prover.begin(&self.guard.key, period, readings.as_deref(), budget);
        if self.is_open {
            return self.require(holds(answer == Err(Refusal::Fault), || "a tick was opened twice".into()));
        }
        if period > 0.0 && period.is_finite() {
            self.gaps.pass(period);
            self.limits.set_period(period);
        }
        (self.is_open, self.readings) = (true, readings);
        self.watch(answer);
    }

    /// Gives whether the step was accepted.
    fn accept(&mut self, budget: &mut Budget) -> bool {
        let answer = self.guard.prover.accept(budget);
        if let Ok(has_moved) = answer {
            self.require(holds(self.is_open, || "a step was accepted in a tick that had ended".into()));
            self.judge(has_moved);
            self.counts.add("accepted moves", has_moved);
            let again = self.guard.prover.accept(&mut Budget::ample()).is_ok()
                || self.guard.prover.end(&self.guard.key) != has_moved;
            self.require(holds(!again, || "a second step".into()));
        }
        self.watch(answer).is_some()
    }

    fn follow_stop(&mut self) {
        let has_moved = self.guard.prover.end(&self.guard.key);
        if self.is_open {
            self.judge(has_moved);
            self.counts.add("moves along a stop", has_moved);
        }
        self.watch(Ok(()));
    }

    fn judge(&mut self, has_moved: bool) {
        let (joints, to) = (&self.guard.prover.tables().joints, self.guard.prover.output().to_vec());
        let taken = Taken {
            from: core::mem::replace(&mut self.output, to.clone()),
            to,
            stop: joints.iter().map(|joint| joint.last.stop).collect(),
            steered: joints.iter().map(|joint| f32::from(joint.last != joint.brake)).collect(),
        };
        self.is_open = false;
        self.require(holds(has_moved == (taken.from != taken.to), || "it misreported whether it moved".into()));
        let has_lines = self.guard.prover.tables().courses.iter().any(|course| course.accepted != Tube::zeroed());
        let is_near = self.gaps.least_gap() < 0.01;
        self.counts.add("moves in a tube near a contact", has_lines && has_moved && is_near);
        let verdict = self.limits.judge(&taken);
        self.require(verdict);
        let verdict = self.gaps.judge(&taken, self.readings.as_deref(), &mut self.random, self.counts);
        self.require(verdict);
    }
}

fn holds(is_true: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if is_true { Ok(()) } else { Err(fault()) }
}

#[test]
fn no_search_breaks_a_required_gap_or_a_limit() {
    let mut counts = Counts::default();
    if let Ok(seed) = std::env::var("STANDOFF_TRACE") {
        return Run::new(seed.parse().unwrap(), &mut counts).play();
    }
    seeds(360).for_each(|seed| Run::new(seed, &mut counts).play());
    println!("{:#?}", counts.0);
    let refusals =
        ["BadPeriod", "BadReading", "Tracking", "Limit", "TooClose", "Expired", "Crowded", "Budget", "Fault"];
    let reached = [
        ("accepted moves", 5_000),
        ("moves to within 0.1 mm of a required gap", 2_000),
        ("moves inside the margin", 500),
        ("moves in overlap", 100),
        ("moves that only a rest pose allows", 10),
        ("moves with the measured arm inside", 100),
        ("moves along a stop", 100),
        ("moves in a tube near a contact", 100),
        ("moves with only the box inside the margin", 100),
        ("changes", 200),
        ("groups opened", 5_000),
        ("groups merged", 1_000),
    ];
    for (name, least) in reached.into_iter().chain(refusals.map(|name| (name, 1))) {
        assert!(counts.0.get(name).is_some_and(|&count| count >= least), "too few of: {name}");
    }
}
