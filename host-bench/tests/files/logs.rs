//! Command logs.

use anyhow::Result;
use glam::{DAffine3, DVec3};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use standoff_host::log::event::Event;
use standoff_host::log::{JointRange, Log, Options, Row, Subject};

use crate::support::*;

pub fn subject() -> Subject {
    let joint = |name: &str, slides, lower, upper| JointRange { name: name.into(), slides, lower, upper };
    let joints = vec![joint("pan", false, -3.0, 3.0), joint("tilt", false, -1.5, 1.5), joint("grip", true, 0.0, 0.04)];
    Subject { joints, passive: vec!["grip2".into()] }
}

pub fn read(folder: &Folder, log: impl AsRef<[u8]>, options: &Options) -> Result<Vec<Row>> {
    let mut log = Log::open(&folder.write("log.csv", log), subject(), options)?;
    std::iter::from_fn(|| log.next_row().map(Option::<&Row>::cloned).transpose()).collect()
}

fn ticks(log: impl AsRef<[u8]>, options: &Options) -> Vec<(f32, Vec<f32>)> {
    read(&Folder::new(), log, options).unwrap().into_iter().map(|row| (row.period, row.command)).collect()
}

pub fn clean() -> Vec<(f32, Vec<f32>)> {
    vec![(0.0, vec![0.5, -0.25, 0.01]), (0.01, vec![0.51, -0.26, 0.011]), (0.01, vec![0.52, -0.27, 0.012])]
}

/// The log with one more column.
fn with_column(title: &str, cell: &str) -> String {
    LOG.lines().enumerate().map(|(row, line)| format!("{line},{}\n", if row == 0 { title } else { cell })).collect()
}

#[test]
fn a_log_reads_the_same_however_it_is_saved() {
    let reversed = LOG.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n").collect();
    let variants = [
        LOG.to_owned(),
        LOG.trim_end().to_owned(),
        LOG.replace('\n', "\r\n"),
        LOG.replace('\n', "\r"),
        LOG.replace('\n', "\n\n,,,\n  \n"),
        LOG.replace('\n', ",\n"),
        LOG.replace(',', ";").replace('.', ","),
        LOG.replace(',', "\t"),
        LOG.replace(',', "|"),
        LOG.replace(',', " , "),
        format!("# {}", LOG.replace(',', "   ")),
        format!("\"{}\"", LOG.trim_end().replace(',', "\",\"").replace('\n', "\"\n\"")),
        format!("\u{feff}{}", LOG.to_uppercase()),
        format!("Pan and tilt, \"run 3\nsep=,\n\n# time,pan,tilt,grip\n{LOG}# the end\n"),
        reversed,
        format!("run,{}\n# the end", LOG.trim_end().replace('\n', "\n#7,")),
        with_column("note", "\"two\nlines\""),
        with_column("pan_velocity", "x"),
        with_column("grip2", "0"),
        with_column("timestamp", "noon"),
        edited(LOG, "time,pan,tilt,grip", "Time (s),pan [rad],tilt.pos,grip (m)"),
        edited(LOG, "0.51,-0.26", "+5.1E-1,\u{2212}.26"),
        LOG.replace("\n0.0", "\n1767225600.0"),
        edited(&LOG.replace("\n0.0", "\n17672256000"), "time", "time_ms").replace(",0.5", "0,0.5"),
    ];
    for variant in variants {
        assert_eq!(ticks(&variant, &Options::default()), clean(), "{variant}");
    }
    assert_eq!(ticks(utf16(LOG), &Options::default()), clean());
    let timeless: String = LOG.lines().map(|line| format!("{}\n", line.split_once(',').unwrap().1)).collect();
    assert_eq!(ticks(timeless, &Options { rate: Some(100.0), ..Options::default() }), clean());
    assert_eq!(
        ticks(with_column("pan2", "0"), &Options { ignored: vec!["pan2".into()], ..Options::default() }),
        clean()
    );
}

#[test]
fn a_bad_log_is_refused_with_its_place_and_cause() {
    let folder = Folder::new();
    let cases: [(String, &[&str]); 23] = [
        (String::new(), &["empty"]),
        ("time,pan,tilt,grip\n".into(), &["no rows"]),
        (edited(LOG, "time,pan,tilt,grip\n", ""), &["no header", "`pan`"]),
        (format!("0,0,0,0\n{LOG}"), &["log.csv:1", "above the header"]),
        (edited(LOG, "grip\n", "grip\ns,rad,rad,m\n"), &["log.csv:2", "units"]),
        (edited(LOG, "tilt", "tlit"), &["log.csv:1", "no column for the joint `tilt`", "`tlit`"]),
        (edited(LOG, "time", "frame"), &["log.csv:1", "--rate"]),
        (edited(LOG, "pan", "pan (deg)"), &["log.csv:1", "--degrees"]),
        (edited(LOG, "grip", "grip (mm)"), &["log.csv:1", "metres"]),
        (with_column("PAN", "0"), &["log.csv:1", "`pan` and `PAN`"]),
        (with_column("tilt2", "0"), &["log.csv:1", "unknown column `tilt2`"]),
        (with_column("wrist_joint", "0"), &["log.csv:1", "unknown column `wrist_joint`"]),
        (with_column("evnet", "stop"), &["log.csv:1", "did you mean `event`"]),
        (with_column("pan.mesured", "0"), &["log.csv:1", "did you mean `pan.measured`"]),
        (with_column("pan.measured", "0"), &["log.csv:1", "`tilt.measured`"]),
        (with_column("note", "\"open"), &["quote"]),
        (edited(LOG, "0.02,", "\n\n0.005,").replace('\n', "\r\n"), &["log.csv:6", "backwards, from 0.01 to 0.005"]),
        (edited(LOG, "-0.26", "").replace('\n', "\r"), &["log.csv:3", "`tilt`", "empty"]),
        (edited(LOG, "-0.26", "-0,26"), &["log.csv:3", "5 cells", "decimal commas"]),
        (edited(LOG, ",0.012\n", ""), &["log.csv:4", "cut short"]),
        (edited(LOG, "-0.25", "nan"), &["log.csv:2", "`tilt`", "finite"]),
        (LOG.replace(',', ";").replace("0.51", "0,51"), &["log.csv:3", "mixes"]),
        (edited(LOG, "0.02,", "1767225600000,"), &["log.csv:4", "time_ms"]),
    ];
    for (log, words) in cases {
        assert_refused(read(&folder, log, &Options::default()), words);
    }
}

#[test]
fn degrees_need_their_flag_but_commands_past_a_limit_do_not() {
    let (folder, plain) = (Folder::new(), Options::default());
    let log = |pan: &dyn Fn(u32) -> f64| {
        (0..100).fold("time,pan,tilt,grip\n".to_owned(), |log, row| log + &format!("{row},{},0,0.02\n", pan(row)))
    };
    let (ramp, steady) = (log(&|row| row.into()), log(&|_| 90.0));
    assert_refused(read(&folder, &ramp, &plain), &["log.csv", "`pan` goes to 99", "--degrees"]);
    assert_refused(read(&folder, &steady, &plain), &["log.csv:2", "--degrees"]);
    let degrees = Options { degrees: true, ..Options::default() };
    assert_eq!(ticks(&steady, &degrees)[0].1, [std::f32::consts::FRAC_PI_2, 0.0, 0.02]);
    assert_eq!(ticks(&ramp, &Options { radians: true, ..Options::default() })[99].1[0], 99.0);
    for pan in [4.0, 100.0, 1e30, f64::INFINITY] {
        assert_eq!(ticks(log(&|row| if row == 0 { 0.0 } else { pan }), &plain)[99].1[0], pan as f32);
    }
}

#[test]
fn each_limit_of_size_is_allowed_and_one_more_is_not() {
    let (folder, (header, _)) = (Folder::new(), LOG.split_once('\n').unwrap());
    let late = |lines: usize| "title\n".repeat(lines - 1) + LOG;
    let wide = |columns: usize| format!("{header}{0}\n0,0,0,0{0}\n", ",x".repeat(columns - 4));
    let long = |bytes: usize| format!("{header},note\n0,0,0,0,{}\n1,0,0,0,{0}\n", "x".repeat(bytes - 8));
    let cases: [(&dyn Fn(usize) -> String, _, _); 3] =
        [(&late, 1000, "1000 lines"), (&wide, 4096, "4096 columns"), (&long, 4 << 20, "4 MiB")];
    for (log, most, words) in cases {
        read(&folder, log(most), &Options::default()).unwrap();
        assert_refused(read(&folder, log(most + 1), &Options::default()), &["log.csv", words]);
    }
}

pub const EVENTS: &str = "time,pan,tilt,grip,pan_measured,measured_tilt,Grip.Measured,event
0,0,0,0,0.1,0.2,0.3,add 'my cup' capsule 0.03 0.1 xyz 1 2 3 & pick_up 'my cup' hand
1,0,0,0,0,0,0
2,0,0,0,0,0,nan,margin hand 0.01 & margin hand table 0.02 & Skip a b & points 0.1 1 2 3 & keep_in off & stop
";

#[test]
fn readings_and_events_come_with_their_rows() {
    let folder = Folder::new();
    let rows = read(&folder, EVENTS, &Options::default()).unwrap();
    assert_eq!(rows[0].measured, Some(vec![0.1, 0.2, 0.3]));
    let (name, at) = ("my cup".to_owned(), DVec3::new(1.0, 2.0, 3.0));
    let added =
        Event::Add { name: name.clone(), size: DVec3::Z * 0.1, radius: 0.03, pose: DAffine3::from_translation(at) };
    assert_eq!(rows[0].events, [added, Event::PickUp { name, link: "hand".into() }]);
    assert_eq!(rows[1].events, []);
    let expected = [
        Event::Margin { name: "hand".into(), margin: 0.01 },
        Event::PairMargin { names: ["hand".into(), "table".into()], margin: 0.02 },
        Event::Check { names: ["a".into(), "b".into()], on: false },
        Event::Points { cell: 0.1, dropped_within: None, points: vec![at] },
        Event::KeepIn(None),
        Event::Stop,
    ];
    assert_eq!(rows[2].events, expected);
    let cases: &[(&str, &str, &[&str])] = &[
        ("pick_up", "pickup", &["log.csv:2", "did you mean `pick_up`"]),
        ("capsule", "capsul", &["log.csv:2", "did you mean `capsule`"]),
        ("xyz 1 2 3", "xyz 1 2", &["log.csv:2", "ends early", "xyz X Y Z"]),
        ("off & stop", "off stop", &["log.csv:4", "one word too many"]),
        ("0.1 1 2 3", "0.1 1 2 3 4", &["log.csv:4", "ends early"]),
        ("hand 0.01", "hand 10", &["log.csv:4", "metres"]),
    ];
    for (old, new, words) in cases {
        assert_refused(read(&folder, edited(EVENTS, old, new), &Options::default()), words);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn periods_are_exact_differences(start in -4_000_000_000_000_000_000..4_000_000_000_000_000_000_i64, step in 0..2_000_000_000_i64) {
        let end = start + step;
        let decimal = format!("{}{}.{:09}", if end < 0 { "-" } else { "" }, end.abs() / 1_000_000_000, end.abs() % 1_000_000_000);
        let rows = read(&Folder::new(), format!("time,pan,tilt,grip\n{start}e-9,0,0,0\n{decimal},0,0,0"), &Options::default()).unwrap();
        let exact = BigRational::new(step.into(), BigInt::from(1_000_000_000));
        prop_assert_eq!(Some(rows[1].period), exact.to_f32());
        prop_assert_eq!(&rows[1].time, &decimal);
    }
}
