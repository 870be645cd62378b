//! What the runs met, what they checked, and what was wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Law {
    Limits,
    NoInternalFault,
    Clearance,
    Status,
    MarginAtOutputs,
    MarginInBox,
    NoCloser,
    NoDeeperInBox,
    RestGap,
    MeasuredStep,
    MeasuredRun,
    AsIfRestarted,
    NoGrudge,
    WayOutArrives,
    WayOutInTime,
    ComesToRest,
    NoFarther,
    Stays,
    FreeIsFree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seen {
    Ticks,
    MovingTicks,
    SpentBudgets,
    TicksInsideMargin,
    TicksOnSmallBudget,
    WildReadings,
    Added,
    Moved,
    Jittered,
    Replaced,
    Removed,
    PickedUp,
    PutDown,
    MarginSet,
    OvertakenStops,
    WayFromOverlap,
    WayFromPastLimit,
    WayWithSag,
    WayWithStoppedJoint,
    WayWithTrackedObstacle,
    /// Constant commands that were still being approached when the episode ended.
    WaysStillGoing,
    /// Ways out that were late, and that the law of the margin does not let be on time.
    CrampedLateWays,
    StillApproaching,
    TwinsNearContact,
    ExactTwinsNearContact,
}

pub struct Violation {
    seed: u64,
    tick: usize,
    description: String,
}

/// The seeds to show for a broken law.
const EXAMPLES: usize = 40;

#[derive(Default)]
pub struct Tally {
    /// Where the run is now.
    pub seed: u64,
    pub tick: usize,
    pub is_traced: bool,
    seen: BTreeMap<Seen, u64>,
    checks: BTreeMap<Law, u64>,
    violations: BTreeMap<Law, Vec<Violation>>,
}

impl Tally {
    pub fn new(seed: u64) -> Self {
        Self { seed, is_traced: super::traced_seed().is_some(), ..Self::default() }
    }

    pub fn count(&mut self, kind: Seen, is_so: bool) {
        *self.seen.entry(kind).or_default() += u64::from(is_so);
    }

    /// Gives `holds` back.
    pub fn check(&mut self, law: Law, holds: bool, describe: impl FnOnce() -> String) -> bool {
        *self.checks.entry(law).or_default() += 1;
        if !holds {
            let description = describe();
            self.trace(|| format!("BROKEN {law:?}: {description}"));
            self.violations.entry(law).or_default().push(Violation { seed: self.seed, tick: self.tick, description });
        }
        holds
    }

    pub fn trace(&self, line: impl FnOnce() -> String) {
        if self.is_traced {
            println!("{:5} {}", self.tick, line());
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        other.seen.into_iter().for_each(|(kind, count)| *self.seen.entry(kind).or_default() += count);
        other.checks.into_iter().for_each(|(law, count)| *self.checks.entry(law).or_default() += count);
        other.violations.into_iter().for_each(|(law, more)| self.violations.entry(law).or_default().extend(more));
        self
    }

    pub fn seen(&self, kind: Seen) -> u64 {
        self.seen.get(&kind).copied().unwrap_or(0)
    }

    pub fn checks(&self, law: Law) -> u64 {
        self.checks.get(&law).copied().unwrap_or(0)
    }

    pub fn violations(&self, law: Law) -> &[Violation] {
        self.violations.get(&law).map_or(&[], Vec::as_slice)
    }

    /// The first violation of each of the first seeds, a line each.
    pub fn examples(&self, law: Law) -> String {
        let firsts = self.violations(law).chunk_by(|a, b| a.seed == b.seed).map(|of_seed| &of_seed[0]);
        let line =
            |Violation { seed, tick, description }: &Violation| format!("seed {seed}, tick {tick}: {description}");
        firsts.take(EXAMPLES).map(line).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, count) in &self.seen {
            writeln!(f, "{:24}{count:>10}", format!("{kind:?}"))?;
        }
        writeln!(f, "{:24}{:>10}{:>12}{:>10}", "law", "checks", "violations", "in seeds")?;
        for (&law, checks) in &self.checks {
            let broken = self.violations(law);
            let seeds = broken.iter().map(|violation| violation.seed).collect::<BTreeSet<_>>().len();
            writeln!(f, "{:24}{checks:>10}{:>12}{seeds:>10}", format!("{law:?}"), broken.len())?;
        }
        self.violations.keys().try_for_each(|&law| writeln!(f, "{law:?}:\n{}", self.examples(law)))
    }
}
