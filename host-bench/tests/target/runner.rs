use anyhow::{Result, bail};
use standoff_host::profile::Profile;
use standoff_host::target::jobs::selftest::{self, FILL_STACK, READ_FLASH, SPIN, STACK_BYTES, TAKE_BYTES};
use standoff_host::target::{Place, Receiver, Sender, Target, Usage};

const BOTH: [Target; 2] = [Target::Host, Target::CortexM4];

fn answers(from: &mut Receiver) -> Result<Vec<u32>> {
    std::iter::from_fn(|| from.try_read().transpose()).collect()
}

fn ask(target: Target, flashed: &[u8], requests: &[[u32; 2]]) -> Result<(Vec<u32>, Option<Usage>)> {
    target.run(selftest::JOB, flashed, |to| to.write_all(requests), answers)
}

#[test]
fn instruction_counts_are_exact_on_every_board() {
    // Each board needs its own build of the core.
    let boards = [Target::CortexM4, Target::CortexM0, Target::CortexM3, Target::CortexM7, Target::CortexM33];
    for target in boards.into_iter().take(if std::env::var_os("STANDOFF_SLOW").is_some() { boards.len() } else { 2 }) {
        let turns = [1, 2, 3, 4, 5, 6, 7, 1000, 50_001, 1_000_003, 5_000_000];
        let (counts, _) = ask(target, &[], &turns.map(|turns| [SPIN, turns])).unwrap();
        let passing = counts[0] - 2;
        assert!(passing <= 8, "{target}: {counts:?}");
        for (turns, count) in turns.into_iter().zip(counts) {
            // Past the counter's period, its interrupt adds a few instructions in a million.
            let slack = if turns < 2_000_000 { 0 } else { turns / 100_000 };
            assert!((0..=slack).contains(&(count - passing - 2 * turns)), "{target}: {count} for {turns} turns");
        }
    }
}

#[test]
fn memory_and_stack_are_measured() {
    let usage = |requests| ask(Target::CortexM4, &[], requests).unwrap().1.unwrap();
    let (idle, busy) = (usage(&[]), usage(&[[TAKE_BYTES, 10_000], [FILL_STACK, 0]]));
    assert_eq!((idle.taken, busy.taken), (0, 10_000));
    assert!(idle.ram() < 1500, "{idle:?}");
    assert!((STACK_BYTES..=STACK_BYTES + idle.stack).contains(&busy.stack), "{busy:?}");
}

#[test]
fn streams_carry_more_than_the_pipes_hold() {
    let flashed: Vec<u8> = (0..=255).rev().collect();
    let requests: Vec<_> = (0..100_000).map(|index| [READ_FLASH, index % 256]).collect();
    for target in BOTH {
        let (read, _) = ask(target, &flashed, &requests).unwrap();
        assert!(read.into_iter().eq((0..100_000).map(|index| 255 - index % 256)));
    }
}

#[test]
fn the_first_cause_of_a_failure_is_reported() {
    let endless = |to: &mut Sender| loop {
        to.write([SPIN, 1])?;
    };
    for target in BOTH {
        let message = |outcome: Result<(Vec<u32>, _)>| outcome.unwrap_err().to_string();
        assert!(message(ask(target, &[], &[[TAKE_BYTES, u32::MAX]])).contains("more RAM"));
        assert_eq!(message(ask(target, &[], &vec![[99, 0]; 100_000])), "no such request");
        assert!(message(target.run(selftest::JOB, &[], |to| to.write(SPIN), answers)).contains("cut short"));
        let bad_row = |to: &mut Sender| to.write(SPIN).and_then(|()| bail!("bad row"));
        assert_eq!(message(target.run(selftest::JOB, &[], bad_row, answers)), "bad row");
        assert_eq!(message(target.run(selftest::JOB, &[], endless, |_| bail!("disk full"))), "disk full");
    }
    let panicked = ask(Target::CortexM4, &[], &[[READ_FLASH, 0]]).unwrap_err().to_string();
    assert!(panicked.contains("index out of bounds"), "{panicked}");
    let too_large = ask(Target::CortexM0, &[0; 100_000], &[]).unwrap_err().to_string();
    assert!(too_large.contains("100000 bytes"), "{too_large}");
}

#[test]
fn the_trace_agrees_with_the_counter() {
    let requests: Vec<_> = (1..=30).map(|number| [SPIN, 100 * number]).collect();
    let (counts, _) = ask(Target::CortexM4, &[], &requests).unwrap();
    let run = |place: Place| place.run(selftest::JOB, &[], |to| to.write_all(&requests), answers).map(drop);
    let profile = Profile::record(30, 10, 7, run).unwrap();
    let (sample, seventh) = (profile.sample().cost(), profile.chosen().cost());
    // The counter leaves out the few instructions that measuring nothing takes.
    assert!((0.0..16.0).contains(&(seventh.instructions - f64::from(counts[6]))), "{seventh:?}");
    // Every third has 1,650 turns on average. A turn is two instructions, and four cycles with its taken branch.
    assert_eq!((sample.instructions - seventh.instructions).round(), 2.0 * (1650.0 - 700.0));
    assert_eq!((sample.cycles - seventh.cycles).round(), 4.0 * (1650.0 - 700.0));
}
