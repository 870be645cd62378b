//! `standoff bake` and `standoff guard`, run as a user runs them.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::markdown::code_blocks;
use crate::support::*;

type Rows = Vec<HashMap<String, String>>;

pub fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_standoff"));
    command.current_dir(folder.path()).args(arguments.split(' '));
    command
}

/// All that the command printed.
#[track_caller]
pub fn run(folder: &Folder, arguments: &str, status: i32) -> String {
    let output = command(folder, arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

pub fn text(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[track_caller]
pub fn guard(folder: &Folder, scene: &str, log: &str) -> Rows {
    folder.write("scene.toml", scene);
    folder.write("log.csv", log);
    run(folder, "guard arm.urdf log.csv --scene scene.toml -o out.csv", 0);
    csv::Reader::from_path(folder.path().join("out.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(rows: &Rows, row: usize, column: &str) -> f64 {
    rows[row][column].parse().unwrap()
}

/// Stages of two seconds at 100 Hz. Each starts with its events, and commands its pan and tilt throughout.
fn stages(stages: &[(&str, f64, f64)]) -> String {
    let mut log = "time,pan,tilt,grip,event\n0,0,0,0.02\n".to_owned();
    for row in 0..200 * stages.len() {
        let (events, pan, tilt) = stages[row / 200];
        writeln!(log, "{}e-2,{pan},{tilt},0.02,{}", row + 1, if row % 200 == 0 { events } else { "" }).unwrap();
    }
    log
}

#[test]
fn the_bake_prints_covers_pairs_and_memory() {
    let folder = Folder::new();
    folder.write("scene.toml", SCENE);
    folder.write("arm.srdf", SRDF);
    let printed = run(&folder, "bake arm.urdf --scene scene.toml --srdf arm.srdf -o model", 0);
    let blob = std::fs::read(folder.path().join("model")).unwrap();
    let words = standoff::guard::Guard::words(&standoff::model::Model::from_bytes(&blob).unwrap());
    let left_out = "pairs left out: 12; 2 fixed to each other; 7 adjacent; 2 disabled by the SRDF; 1 in `touches`";
    let (flash, ram) = (format!("flash: {} bytes", blob.len()), format!("RAM: {} bytes", 4 * words));
    assert_says(&printed, &["boom           1   0.00 mm", "pairs checked: 9", left_out, &flash, &ram]);
}

#[test]
fn a_urdf_and_its_model_give_one_output_and_one_summary() {
    let folder = Folder::new();
    let rows = guard(&folder, SCENE, &stages(&[("", 0.0, 1.5), ("", 0.0, 0.0)]));
    run(&folder, "bake arm.urdf --scene scene.toml -o model", 0);
    let printed = run(&folder, "guard model log.csv -o again.csv", 0);
    assert_eq!(text(&folder, "again.csv"), text(&folder, "out.csv"));
    assert!(text(&folder, "out.csv").starts_with("time,pan,tilt,grip,status,clearance,blocked_by\n0,0,0,0.02,free,"));
    assert_eq!(rows[1]["blocked_by"], "tilt velocity limit");
    assert!(rows[200]["blocked_by"].ends_with(" / table"));
    let [free, limited, held] =
        ["free", "limited", "held"].map(|is| rows[1..].iter().filter(|row| row["status"] == is).count());
    let least = (0..rows.len()).map(|row| number(&rows, row, "clearance")).fold(1.0, f64::min);
    let ticks = format!("ticks: 400 ({free} free, {limited} limited, {held} held)");
    assert_says(&printed, &[&ticks, &format!("least clearance: {:.3} mm", least * 1e3)]);
}

#[test]
fn bad_commands_periods_and_readings_hold_and_say_why() {
    let log = "time,pan,tilt,grip,pan.measured,tilt.measured,grip.measured
        1767225600.000000001,0,0,0,0,0,0
        1767225600.01,nan,0,0,0,0,0
        1767225600.02,-inf,0,0,0,0,0
        1767225600.02,0.01,0,0,0,0,0
        1767225600.03,0.01,0,0,0,nan,0
        1767225600.04,0.01,0,0,0,0.3,0";
    let rows = guard(&Folder::new(), "margin = 0.005\nservos.tracking = 0.1", log);
    assert_eq!(rows[0]["time"], "1767225600.000000001");
    for (row, word) in rows[1..].iter().zip(["command", "command", "period", "reading", "tilt tracking error"]) {
        assert_eq!((row["status"].as_str(), row["pan"].as_str()), ("held", "0"));
        assert_says(&row["blocked_by"], &[word]);
    }
}

#[test]
fn events_change_what_stops_the_arm() {
    // Seen from above, the left finger's centre is 0.04 beside a radius of 0.5. A plate in the plane x = 0 stops it
    // where 0.5 cos(pan) - 0.04 sin(pan) is its radius plus the margin. It is as high as the finger, and clears the hand.
    let finger_stop = |gap: f64| ((0.01 + gap) / 0.5_f64.hypot(0.04)).acos() - 0.04_f64.atan2(0.5);
    let plate = "add 'a plate' box 0 0.1 0.1 xyz 0 0.53 0.4";
    let cases = [
        (plate, finger_stop(0.005), "left / a plate"),
        ("margin 'a plate' 0.015", 0.0, ""),
        ("", finger_stop(0.015), "left / a plate"),
        ("margin left 'a plate' 0.001", finger_stop(0.001), "left / a plate"),
        ("skip left 'a plate' & skip right 'a plate' & margin 'a plate' 0", 2.0, ""),
        ("", 0.0, ""),
        ("check left 'a plate' & move 'a plate' xyz 0 0.53 2", 2.0, ""),
        ("remove 'a plate'", 0.0, ""),
        ("points 0.01 0 0.5 0.4", finger_stop(0.005), "left / points"),
        ("points off", 0.0, ""),
        ("keep_in box 2 0.6 2 xyz 0 0 0", (0.285 / 0.5_f64.hypot(0.04)).asin() - 0.04_f64.atan2(0.5), "left / keep-in"),
        ("keep_in off", 2.0, ""),
    ];
    let log = stages(&cases.map(|(events, end, _)| (events, if end == 0.0 { 0.0 } else { 2.0 }, 0.0)));
    // The arm is kept level, or it would slide round what blocks it.
    let level = "margin = 0.005\njoint.tilt = { lower = 0, upper = 0 }\njoint.grip = { lower = 0.02, upper = 0.02 }";
    let rows = guard(&Folder::new(), level, &log);
    for (stage, (events, end, cause)) in cases.into_iter().enumerate() {
        let (row, slack) = (200 * (stage + 1), if cause.ends_with("points") { 0.03 } else { 0.006 });
        let pan = number(&rows, row, "pan");
        assert!((end - slack..=end).contains(&pan), "{events}: {pan} against {end}");
        assert_eq!(rows[row]["blocked_by"], cause);
    }
}

#[test]
fn a_held_object_stops_at_the_table_and_stays_where_it_is_put() {
    let add = "add cup sphere 0.05 xyz 0.6 0 0.4 & pick_up cup hand";
    let log = stages(&[(add, 0.0, 1.5), ("put_down cup & stop", 0.0, 0.0), ("", 0.0, 1.5)]);
    let rows = guard(&Folder::new(), SCENE, &log);
    let gap = 0.4 - 0.6 * number(&rows, 200, "tilt").sin() - 0.05;
    assert!((0.005..0.008).contains(&gap), "{gap}");
    assert_eq!(rows[200]["blocked_by"], "cup / table");
    assert_says(&rows[201]["blocked_by"], &["stop"]);
    assert_eq!(rows[400]["status"], "free");
    assert!(rows[600]["blocked_by"].ends_with(" / table"));
}

#[test]
fn a_board_replays_readings_and_events_as_the_host_does() {
    let folder = Folder::new();
    let log = stages(&[
        ("add cup capsule 0.03 0.1 xyz 0.6 0 0.4 rpy 1 0 0 & pick_up cup hand & points 0.02 0 0.6 0.4", 2.0, 0.2),
        ("points 0.02 0 -0.6 0.4 0.1 -0.6 0.4 0.1 -0.6 0.3 & margin cup 0.01 & stop", -2.0, 0.0),
        ("put_down cup & keep_in box 2 2 1.2 xyz 0 0 0", 0.0, -1.5),
    ]);
    let log = log.replace(",0.02,", ",0.02,0,0,0.02,").replacen("0.02\n", "0.02,0,0,0.02\n", 1);
    let measured = edited(&log, "event", "pan.measured,tilt.measured,grip.measured,event");
    let host = guard(&folder, &format!("{SCENE}[servos]\nlag = 0.03\nacceleration = 20"), &measured);
    assert!(host.iter().any(|row| row["blocked_by"].ends_with("points")));
    let printed = run(&folder, "guard arm.urdf log.csv --scene scene.toml --on cortex-m4 -o board.csv", 0);
    let board = text(&folder, "board.csv");
    let (rows, instructions): (Vec<_>, Vec<_>) = board.lines().map(|row| row.rsplit_once(',').unwrap()).unzip();
    assert_eq!(rows, text(&folder, "out.csv").lines().collect::<Vec<_>>());
    let counts = || instructions[2..].iter().map(|count| count.parse::<u32>().unwrap());
    assert_says(&printed, &[&format!("mean {}, worst {}", counts().sum::<u32>() / 600, counts().max().unwrap())]);
}

#[test]
fn the_arm_reaches_into_a_hollow_mesh_and_stops_at_its_bottom() {
    // Five plates in millimetres make a bin 0.4 m wide inside, whose floor is at 0.12 m and whose rim is at 0.2 m.
    let plates = [
        [[-210, -210, 0], [210, 210, 20]],
        [[-210, -210, 0], [-200, 210, 100]],
        [[200, -210, 0], [210, 210, 100]],
        [[-210, -210, 0], [210, -200, 100]],
        [[-210, 200, 0], [210, 210, 100]],
    ];
    let mut bin = String::new();
    for ends in plates {
        for corner in 0..8 {
            writeln!(bin, "v {} {} {}", ends[corner & 1][0], ends[corner >> 1 & 1][1], ends[corner >> 2][2]).unwrap();
        }
        bin += "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
    }
    let folder = Folder::new();
    folder.write("bin.obj", bin);
    let scene = "margin = 0.005\n[[obstacle]]\nname = 'bin'\nmesh = 'bin.obj'\nscale = 0.001\nxyz = [0.4, 0, 0.1]";
    let rows = guard(&folder, scene, &stages(&[("", 0.0, 1.5)]));
    let gap = 0.4 - 0.5 * number(&rows, 200, "tilt").sin() - 0.01 - 0.12;
    assert!((0.005..0.01).contains(&gap), "{gap}");
}

#[test]
fn room_comes_from_the_log_unless_the_model_is_baked() {
    let folder = Folder::new();
    let adds: Vec<_> = (0..6).map(|ball| format!("add ={ball} sphere 0.01 xyz 0.3 0 0.45")).collect();
    let rows =
        guard(&folder, SCENE, &format!("time,pan,tilt,grip,event\n0,0,0,0.02,{}\n1,0,-1,0.02", adds.join(" & ")));
    assert!(number(&rows, 0, "clearance") <= 0.02, "the start's clearance counts the first row's obstacles");
    run(&folder, "bake arm.urdf -o model", 0);
    assert_says(&run(&folder, "guard model log.csv -o out.csv", 2), &["log.csv:2", "`obstacles` under [room]"]);
    for (event, words) in
        [("remove tabel", "did you mean `table`"), ("put_down table", "not held"), ("remove hand", "obstacle")]
    {
        folder.write("log.csv", stages(&[("", 0.0, 0.0), (event, 0.0, 0.0)]));
        assert_says(&run(&folder, "guard arm.urdf log.csv --scene scene.toml -o out.csv", 2), &["log.csv:203", words]);
    }
}

#[test]
fn names_stay_text_in_the_output() {
    let folder = Folder::new();
    folder.write("arm.urdf", URDF.replace("\"left\"", "\"=1+1,&quot;\""));
    let rows = guard(&folder, &format!("{SCENE}[link.right]\ngeometry = 'none'"), &stages(&[("", 0.0, 1.5)]));
    assert_eq!(rows[200]["blocked_by"], "'=1+1,\" / table");
}

#[test]
fn a_failed_run_changes_no_file() {
    let folder = Folder::new();
    guard(&folder, SCENE, LOG);
    run(&folder, "bake arm.urdf -o model", 0);
    let model = std::fs::read(folder.path().join("model")).unwrap();
    folder.write("short", &model[..model.len() - 1]);
    folder.write("corrupt", [&model[..100], &[!model[100]], &model[101..]].concat());
    folder.write("newer", [&model[..8], &[99], &model[9..]].concat());
    folder.write("late.csv", stages(&[("", 0.0, 0.0); 20]) + "0,0,0,0\n");
    let files = || {
        let paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect::<HashMap<_, _>>()
    };
    let before = files();
    let cases: [(&str, &[&str]); 11] = [
        ("guard model late.csv -o out.csv", &["late.csv:4003", "backwards"]),
        ("guard short log.csv -o out.csv", &["short", "truncated"]),
        ("guard corrupt log.csv -o out.csv", &["corrupt", "checksum"]),
        ("guard newer log.csv -o out.csv", &["newer", "update"]),
        ("guard log.csv model -o out.csv", &["log.csv", "robot first"]),
        ("guard model log.csv --scene scene.toml -o out.csv", &["baked in"]),
        ("guard model log.csv -o ./log.csv", &["replace an input"]),
        ("guard model log.csv -o nowhere/out.csv", &["nowhere/out.csv", "cannot write"]),
        ("guard arm.urdf log.csv --scene scene.toml -o scene.toml", &["replace an input"]),
        ("bake arm.urdf -o cube.stl", &["replace an input"]),
        ("bake arm.urdf --scene gone.toml -o model", &["gone.toml", "cannot read"]),
    ];
    for (arguments, words) in cases {
        assert_says(&run(&folder, arguments, 2), words);
        assert!(files() == before, "{arguments}");
    }

    // More is written than the pipes hold, so the run is well under way when it is killed.
    let mut running = command(&folder, "guard model /dev/stdin -o out.csv").stdin(Stdio::piped()).spawn().unwrap();
    running.stdin.as_mut().unwrap().write_all(stages(&[("", 0.0, 0.0); 200]).as_bytes()).unwrap();
    running.kill().unwrap();
    assert_eq!(running.wait().unwrap().code(), None);
    assert!(files() == before);
}

#[test]
fn the_manual_s_examples_work() {
    let folder = Folder::new();
    let read = |page| std::fs::read_to_string(format!("{}/../docs/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let [on_scenes, on_logs] = ["scenes.md", "logs.md"].map(read);
    // The logs have the joints of one robot.
    let (robots, scenes): (Vec<_>, _) =
        code_blocks(&on_scenes, "toml").into_iter().partition(|it| it.contains("[[robot]]"));
    let both = folder.with("both.toml", format!("margin = 0.005\n{}", robots.concat())).unwrap();
    assert_eq!(both.robot.joints.len(), 6);
    let (scene, logs) = (scenes.concat(), code_blocks(&on_logs, "csv"));
    assert_eq!(logs.len(), 2);
    folder.write("cell.obj", "v 0.8 0 0.1\nv 0.9 0 0.1\nv 0.8 0.1 0.1\nf 1 2 3\n");
    for log in logs {
        assert_eq!(guard(&folder, &scene, log).len(), log.lines().count() - 1);
    }
}
