//! Every law of the guard on seeded random runs, against the `f64` oracle. The tests here share one set of runs.
//!
//! `STANDOFF_SEEDS=N` runs N seeds, and `STANDOFF_TRACE=SEED` runs that one and prints each tick. With `--nocapture`,
//! the counts are printed.

mod episodes;
mod events;
mod limits;
mod margin;
mod measured;
mod motion;
mod run;
mod servos;
mod setup;
mod tally;
mod twin;
mod ways;

use std::sync::LazyLock;

use rayon::prelude::*;
use standoff_tests::guard::seeds;
use tally::{Law, Seen, Tally};

/// Metres that two pieces inside their margin may lose.
const TOLERANCE: f64 = 1e-4;
const SEEDS: u64 = 250;
/// Later seeds that are hard: mimic joints, crossing edges, a box with no room, a long lag, noise after a burst, and a
/// contact that no joint moves.
const HARD_SEEDS: [u64; 11] = [385, 681, 1074, 1137, 1578, 1764, 3511, 3610, 6369, 6533, 20662];

static TALLY: LazyLock<Tally> = LazyLock::new(|| {
    let tally = match traced_seed() {
        Some(seed) => episodes::play(seed),
        None => {
            let later = HARD_SEEDS.into_par_iter().filter(|seed| !seeds(SEEDS).contains(seed));
            seeds(SEEDS).into_par_iter().chain(later).map(episodes::play).reduce(Tally::default, Tally::merge)
        }
    };
    println!("{tally}");
    tally
});

fn traced_seed() -> Option<u64> {
    std::env::var("STANDOFF_TRACE").ok().map(|seed| seed.parse().expect("STANDOFF_TRACE is a seed"))
}

/// Whether there are enough seeds to expect every kind of case.
fn is_full_run() -> bool {
    traced_seed().is_none() && seeds(SEEDS).end >= SEEDS
}

#[track_caller]
fn assert_kept(law: Law, least_checks: u64) {
    let broken = TALLY.violations(law);
    assert!(broken.is_empty(), "{law:?} is broken {} times:\n{}", broken.len(), TALLY.examples(law));
    assert!(!is_full_run() || TALLY.checks(law) >= least_checks, "{law:?} has only {} checks", TALLY.checks(law));
}

#[test]
fn outputs_keep_the_position_velocity_and_acceleration_limits() {
    assert_kept(Law::Limits, 20_000);
}

#[test]
fn the_guard_never_finds_a_fault_in_itself() {
    assert_kept(Law::NoInternalFault, 20_000);
}

#[test]
fn the_clearance_is_never_above_the_true_gap() {
    assert_kept(Law::Clearance, 20_000);
}

#[test]
fn the_status_is_free_exactly_when_the_output_is_the_command() {
    assert_kept(Law::Status, 20_000);
}

#[test]
fn outputs_keep_the_margin() {
    assert_kept(Law::MarginAtOutputs, 20_000);
}

#[test]
fn every_pose_of_the_joint_box_keeps_the_margin() {
    assert_kept(Law::MarginInBox, 20_000);
}

#[test]
fn pieces_inside_the_margin_get_no_closer() {
    assert_kept(Law::NoCloser, 5_000);
}

#[test]
fn the_joint_box_goes_no_deeper_than_pieces_were_found() {
    assert_kept(Law::NoDeeperInBox, 5_000);
}

#[test]
fn a_rest_pose_allows_only_its_own_gap() {
    assert_kept(Law::RestGap, 500);
}

#[test]
fn readings_only_restrict_on_every_step() {
    assert_kept(Law::MeasuredStep, 5_000);
}

#[test]
fn readings_only_restrict_over_a_run_with_steady_sag() {
    assert_kept(Law::MeasuredRun, 2_000);
}

#[test]
fn no_grudge_it_does_what_a_restarted_guard_does() {
    assert_kept(Law::AsIfRestarted, 10);
}

#[test]
fn no_grudge_it_does_what_it_would_have_without_the_wild_readings() {
    assert_kept(Law::NoGrudge, 20);
}

#[test]
fn a_way_out_is_taken() {
    assert_kept(Law::WayOutArrives, 100);
}

/// The law of the margin forbids a few to be on time, and the certificate's looseness slows fewer: see "Where a way out is
/// slow" in `docs/safety.md`.
#[test]
fn nearly_every_way_out_takes_at_most_twice_the_time_of_the_limits() {
    let (late, cramped) = (TALLY.violations(Law::WayOutInTime).len() as u64, TALLY.seen(Seen::CrampedLateWays));
    let all = TALLY.checks(Law::WayOutArrives);
    assert!(
        !is_full_run() || all >= 100 && 300 * late <= all && 50 * (late + cramped) <= all,
        "{late} and {cramped} cramped ones of {all}:\n{}",
        TALLY.examples(Law::WayOutInTime)
    );
}

#[test]
fn no_motion_of_its_own_under_a_constant_command() {
    assert_kept(Law::ComesToRest, 50);
    assert_kept(Law::NoFarther, 50);
}

#[test]
fn no_motion_of_its_own_when_told_to_stay() {
    assert_kept(Law::Stays, 2_000);
}

#[test]
fn free_is_free() {
    assert_kept(Law::FreeIsFree, 30);
}

#[test]
fn the_runs_meet_every_kind_of_case() {
    use Seen::*;
    let events = [Added, Moved, Jittered, Replaced, Removed, PickedUp, PutDown, MarginSet];
    let ways = [WayFromOverlap, WayFromPastLimit, WayWithSag, WayWithStoppedJoint, WayWithTrackedObstacle];
    let ticks = [MovingTicks, TicksInsideMargin, TicksOnSmallBudget, WildReadings, OvertakenStops];
    for kind in [&events[..], &ways, &ticks].concat() {
        assert!(TALLY.seen(kind) >= 3 || !is_full_run(), "{kind:?} came up {} times", TALLY.seen(kind));
    }
}
