//! Logs as other tools record them, and the flags that give a column its joint and its unit.

use std::fmt::Write;

use anyhow::Result;
use clap::Parser;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use standoff_host::log::{JointRange, Log, Options, Row, Subject};

use crate::command::{run, text};
use crate::limits::mutated;
use crate::logs::{clean, subject};
use crate::support::*;

/// Each is the motion of `LOG`.
const ROSTOPIC: &str = "\
%time,field.header.seq,field.header.stamp,field.header.frame_id,field.name0,field.name1,field.name2,\
field.position0,field.position1,field.position2,field.velocity0,field.velocity1,field.velocity2
1767225600000000001,7,5000000000,,grip,pan,tilt,0.01,0.5,-0.25,9.0,9.0,9.0
1767225600010000001,8,5020000000,,tilt,grip,pan,-0.26,0.011,0.51,9.0,9.0,9.0
1767225600015000000,1,0,,wheel,3.0,9.0,9.0
1767225600020000001,9,5040000000,,pan,grip2,tilt,grip,0.52,0.3,-0.27,0.012
";
const PLOTJUGGLER: &str = "\
__time,/imu/x,/joint_states/grip/position,/joint_states/grip2/position,/joint_states/pan/effort,\
/joint_states/pan/position,/joint_states/tilt/position
49.995,9.8,,,,,
50.000,,0.01,0.3,9,0.5,-0.25
50.005,9.8,,,,,
50.010,9.8,0.011,0.3,9,0.51,-0.26
50.020,,0.012,0.3,,,
50.020,,,,9,0.52,-0.27
";
const RTDE: &str = "timestamp actual_q_0 actual_q_1 actual_q_2 target_q_0 target_q_1 target_q_2
7.00 1 2 3 0.5 -0.25 0.01
7.01 1 2 3 0.51 -0.26 0.011
7.02 4 5 6 0.52 -0.27 0.012
";

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    options: Options,
}

/// The rows, and the notes.
fn read_for(subject: Subject, folder: &Folder, log: impl AsRef<[u8]>, flags: &str) -> Result<(Vec<Row>, String)> {
    let Flags { options } = Flags::try_parse_from(["standoff"].into_iter().chain(flags.split_whitespace()))?;
    let mut log = Log::open(&folder.write("log.csv", log), subject, &options)?;
    let rows = std::iter::from_fn(|| log.next_row().map(Option::<&Row>::cloned).transpose()).collect::<Result<_>>()?;
    Ok((rows, log.notes().join("\n")))
}

fn read(log: &str, flags: &str) -> Result<(Vec<Row>, String)> {
    read_for(subject(), &Folder::new(), log, flags)
}

#[track_caller]
fn ticks(log: &str, flags: &str) -> Vec<(f32, Vec<f32>)> {
    read(log, flags).unwrap().0.into_iter().map(|row| (row.period, row.command)).collect()
}

fn turning(names: &[&str]) -> Subject {
    let joint = |name: &&str| JointRange { name: name.to_string(), slides: false, lower: -0.5, upper: 1.5 };
    Subject { joints: names.iter().map(joint).collect(), passive: Vec::new() }
}

#[test]
fn recordings_give_the_motion_of_a_plain_log() {
    let cases = [
        (ROSTOPIC.to_owned(), ""),
        (ROSTOPIC.replace(',', ";").replace("0.", "0,").replace("9.0", "9").replace("3.0", "3"), ""),
        (ROSTOPIC.replace('\n', ",,\r\n"), ""),
        (ROSTOPIC.replace("pan", "waist").replace("wheel", "pan"), "--column pan=waist"),
        (PLOTJUGGLER.to_owned(), ""),
        (PLOTJUGGLER.replace("/imu/x", "/other/pan/position"), "--column *=/joint_states/*/position"),
        (RTDE.to_owned(), "--column tilt=target_q_1 --column pan=target_q_0 --column grip=TARGET_Q_2"),
        (RTDE.replace("target_q_2", "jaw"), "--column *=target_q_# --column grip=jaw"),
        (edited(LOG, "pan,tilt", "tilt,pan"), "--column pan=tilt --column tilt=pan"),
        (edited(LOG, "time,pan,tilt,grip", "clock,q[0],q[1],q[2]"), "--column time=clock --column *=q[#]"),
        (LOG.replace("\n0.0", "\n").replace(",0.5", "0,0.5").replace("time", "clock"), "--column time_ms=clock"),
        (LOG.replace("\n0.0", "\n").replace(",0.5", "0,0.5").replace("time", "up_ms"), "--column time=up_ms"),
    ];
    for (log, flags) in cases {
        assert_eq!(ticks(&log, flags), clean(), "{log}");
    }
    let (rows, notes) = read(ROSTOPIC, "--column time=field.header.stamp").unwrap();
    assert_eq!(rows.iter().map(|row| &row.time).collect::<Vec<_>>(), ["5", "5.02", "5.04"]);
    assert_says(&notes, &["joints are not read: `wheel`", "`field.velocity0`"]);
    let (rows, _) = read(RTDE, "--column *=target_q_# --column *.measured=actual_q_#").unwrap();
    assert_eq!(rows[2].measured, Some(vec![4.0, 5.0, 6.0]));
}

#[test]
fn names_may_be_numbers_have_slashes_or_be_those_of_a_ur() {
    let start =
        |names: &[&str], log: &str| read_for(turning(names), &Folder::new(), log, "").unwrap().0.remove(0).command;
    let numbered = "%time,field.name0,field.name1,field.position0,field.position1\n5,2,1,1,0.25";
    assert_eq!(start(&["1", "2"], numbered), [0.25, 1.0]);
    assert_eq!(start(&["pan", "right/pan"], "__time,/s/right/pan/position,/s/pan/position\n0,1,0.5"), [0.5, 1.0]);
    let ur =
        ["wrist_3", "wrist_2", "wrist_1", "elbow", "shoulder_lift", "shoulder_pan"].map(|it| format!("ur_{it}_joint"));
    let log = "timestamp target_q_0 target_q_1 target_q_2 target_q_3 target_q_4 target_q_5\n0 0 .1 .2 .3 .4 .5";
    assert_eq!(start(&ur.each_ref().map(String::as_str), log), [0.5, 0.4, 0.3, 0.2, 0.1, 0.0]);
}

#[test]
fn any_messages_give_each_joint_its_latest_value() {
    let (mut random, names) = (SmallRng::seed_from_u64(8), ["pan", "tilt", "grip", "grip2", "wheel", "mast"]);
    let (folder, subject) =
        (Folder::new(), Subject { passive: names[3..].iter().map(|name| name.to_string()).collect(), ..subject() });
    for _ in 0..100 {
        let (mut rostopic, mut latest, mut expected) = (String::new(), [None; 3], Vec::new());
        let mut plotjuggler = names.iter().fold("__time".to_owned(), |all, name| format!("{all},/js/{name}/position"));
        for second in 0..20 {
            let (mut joints, count) = ([0, 1, 2, 3, 4, 5], if second == 19 { 6 } else { random.random_range(1..=6) });
            joints.shuffle(&mut random);
            let (joints, lists) = (&joints[..count], random.random_range(1..=3));
            let numbers: Vec<f32> = (0..lists * count).map(|_| random.random()).collect();
            if second == 0 {
                let titles = ["name", "position", "velocity", "effort"][..=lists].iter();
                let titles = titles.flat_map(|list| (0..count).map(move |place| format!(",field.{list}{place}")));
                rostopic = format!("%time{}", titles.collect::<String>());
            }
            write!(rostopic, "\n{second}000000000").unwrap();
            joints.iter().for_each(|&joint| write!(rostopic, ",{}", names[joint]).unwrap());
            numbers.iter().for_each(|number| write!(rostopic, ",{number:?}").unwrap());
            let value = |joint| joints.iter().position(|&other| other == joint).map(|place| numbers[place]);
            let cells = (0..6).map(|joint| value(joint).map_or(",".to_owned(), |at| format!(",{at}")));
            write!(plotjuggler, "\n{second}{}", cells.collect::<String>()).unwrap();
            latest = [0, 1, 2].map(|joint| value(joint).or(latest[joint]));
            if let ([Some(pan), Some(tilt), Some(grip)], true) = (latest, joints.iter().any(|&joint| joint < 3)) {
                expected.push((second.to_string(), vec![pan, tilt, grip]));
            }
        }
        for log in [rostopic, plotjuggler] {
            let rows = read_for(subject.clone(), &folder, &log, "")
                .expect(&log)
                .0
                .into_iter()
                .map(|row| (row.time, row.command));
            assert_eq!(rows.collect::<Vec<_>>(), expected, "{log}");
        }
    }
}

#[test]
fn a_tick_has_the_last_readings_and_what_is_left_out_is_noted() {
    let log = "__time,c0,c1,c2,r0,r1,r2\n0,1,1,,,,\n1,,,,4,4,4\n2,,,0,,,\n3,,,,5,5,5\n4,2,2,0,,,\n5,,,,6,6,6\n";
    let (rows, notes) = read(log, "--column *=c# --column *.measured=r#").unwrap();
    let rows: Vec<_> = rows.into_iter().map(|row| (row.period, row.command[0], row.measured.unwrap()[0])).collect();
    assert_eq!(rows, [(0.0, 1.0, 4.0), (2.0, 2.0, 5.0)]);
    assert_says(&notes, &["from line 2 are left out until line 4", "1 rows give only some joints"]);
}

#[test]
fn a_column_may_have_its_own_scale_and_offset() {
    let log = "time,pan,tilt,grip (mm),pan.measured,tilt.measured,grip.measured\n0,90,50,20,45,100,2\n";
    let flags = "--degrees --scale tilt=-0.01 --offset tilt=0.25 --scale grip=0.001 --scale grip.measured=0.01";
    let row = read(log, flags).unwrap().0.remove(0);
    assert_eq!(row.command, [std::f32::consts::FRAC_PI_2, -0.25, 0.02]);
    assert_eq!(row.measured.unwrap(), [std::f32::consts::FRAC_PI_4, -0.75, 0.02]);
    assert_eq!(ticks(log, "--scale *=0.001 --scale pan=deg")[0].1, [std::f32::consts::FRAC_PI_2, 0.05, 0.02]);
    assert_says(&read(&log.replace(" (mm)", ""), "--degrees").unwrap().1, &["`grip` goes from 20", "--scale"]);
}

#[test]
fn lerobot_s_gripper_is_not_taken_for_degrees_in_silence() {
    let read = |log: &str, flags: &str| read_for(turning(&["pan", "gripper"]), &Folder::new(), log, flags);
    let (log, advice) =
        ("timestamp,pan.pos,gripper.pos\n0,0,0\n1,45,100\n", "--scale gripper=0.02 --offset gripper=-0.5");
    assert_refused(read(log, "--degrees"), &["log.csv:1", "0 to 100", advice]);
    assert_says(&read(&log.replace(".pos", ""), "--degrees").unwrap().1, &["0 to 100", advice]);
    let (rows, notes) = read(log, &format!("--degrees {advice}")).unwrap();
    assert_eq!([&rows[0].command[..], &rows[1].command], [[0.0, -0.5], [std::f32::consts::FRAC_PI_4, 1.5]]);
    assert_eq!(notes, "");
}

#[test]
fn what_could_be_misread_is_refused() {
    let by_place = "--column grip=field.position0 --column pan=field.position1 --column tilt=field.position2";
    let cases: &[(&str, &str, &[&str])] = &[
        (ROSTOPIC, by_place, &["log.csv:3", "change places"]),
        (&ROSTOPIC.replace("pan", "waist"), "", &["value for `pan`", "`waist`", "--column"]),
        (&edited(ROSTOPIC, "tilt,grip,pan", "tilt,pan,pan"), "", &["log.csv:3", "`pan` twice"]),
        (&edited(ROSTOPIC, "-0.26", ""), "", &["log.csv:3", "a position for each"]),
        (&edited(ROSTOPIC, ",0.012\n", ""), "", &["log.csv:5", "cut short"]),
        (
            "%time,field.name0,field.position0,field.velocity0,field.effort0\n0,pan,#N/A,1,1",
            "",
            &["log.csv:2", "`#N/A`"],
        ),
        (&edited(ROSTOPIC, "1767225600000000001", "1767225600.01"), "", &["log.csv:2", "nanoseconds"]),
        (&PLOTJUGGLER.replace("/imu/x", "/other/pan/position"), "", &["`/other/pan/position`", "--column"]),
        (&edited(PLOTJUGGLER, "50.010", "49"), "", &["log.csv:5", "backwards"]),
        (RTDE, "", &["no column for the joint `pan`", "--column", "`target_q_0`"]),
        (LOG, "--column pna=pan", &["--column", "unknown joint `pna`"]),
        (LOG, "--column pan=q0", &["log.csv:1", "unknown column `q0`"]),
        (LOG, "--column pan=tilt", &["no column for the joint `tilt`"]),
        (LOG, "--column *=pan", &["`pan` two meanings"]),
        (LOG, "--column pan=pan --column pan=tilt", &["twice"]),
        (LOG, "--column pan", &["JOINT=HEADER"]),
        (&edited(LOG, "pan", "J1[deg]"), "--column pan=J1[deg]", &["--degrees"]),
        (LOG, "--scale pan=0", &["--scale `pan`"]),
        (LOG, "--offset pan=nan", &["--offset `pan`"]),
        (LOG, "--scale time=0.001", &["time_ms"]),
    ];
    for (log, flags, words) in cases {
        assert_refused(read(log, flags), words);
    }
}

#[test]
fn mutated_recordings_are_read_or_refused_by_name() {
    let (folder, mut random) = (Folder::new(), SmallRng::seed_from_u64(13));
    let flags = "--column *=target_q_# --column *.measured=actual_q_# --scale pan=2 --offset tilt=1";
    for (log, flags) in [(ROSTOPIC, ""), (PLOTJUGGLER, ""), (RTDE, flags)] {
        let results = (0..1000).map(|_| read_for(subject(), &folder, mutated(log, &mut random), flags));
        let refusals: Vec<_> = results.filter_map(Result::err).collect();
        refusals.iter().for_each(|error| assert_says(&format!("{error:#}"), &["log.csv"]));
        assert!((20..980).contains(&refusals.len()), "{}", refusals.len());
    }
}

#[test]
fn the_command_guards_a_recording_as_it_does_a_plain_log() {
    let folder = Folder::new();
    let guarded = |log: &str, flags: &str| {
        folder.write("log.csv", log);
        run(&folder, &format!("guard arm.urdf log.csv{flags} -o out.csv"), 0);
        text(&folder, "out.csv").lines().map(|row| row.split_once(',').unwrap().1.to_owned()).collect::<Vec<_>>()
    };
    let plain = guarded(LOG, "");
    for (log, flags) in [(ROSTOPIC, ""), (PLOTJUGGLER, ""), (RTDE, " --column *=target_q_#")] {
        assert_eq!(guarded(log, flags), plain);
    }
    let identify = "identify arm.urdf log.csv --column *=target_q_# --column *.measured=actual_q_# -o fitted.toml";
    assert_says(&run(&folder, identify, 2), &["too short to fit, with 3 rows"]);
}
