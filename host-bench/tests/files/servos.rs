//! Jerk limits, a servo model and `only_slows`, from the files to the model and on to the guard's output.

use standoff::model::Model;
use standoff::unstable::model::Sections;
use standoff_host::bake::{Setup, Sources, bake};

use crate::command::{guard, run, text};
use crate::support::*;

fn limits(setup: &Setup) -> Vec<[f32; 2]> {
    let blob = bake(setup).unwrap().blob;
    Model::from_bytes(&blob).unwrap().joints().map(|joint| [joint.acceleration, joint.jerk]).collect()
}

/// A second at 100 Hz, in which the arm is read at rest and the pan is commanded here.
fn held_log(pan: f64) -> String {
    let rows = (1..100).map(|row| format!("{row}e-2,{pan},0,0.02,0,0,0.02\n"));
    "time,pan,tilt,grip,pan.measured,tilt.measured,grip.measured\n0,0,0,0.02,0,0,0.02\n".to_owned()
        + &rows.collect::<String>()
}

#[test]
fn the_tightest_jerk_limit_of_all_the_files_holds() {
    let folder = Folder::new();
    let urdf = URDF.replace(r#"velocity="2""#, r#"velocity="2" acceleration="5" jerk="150""#);
    let none = f32::INFINITY;
    assert_eq!(limits(&folder.robot(urdf).unwrap()), [[5.0, 150.0], [5.0, 150.0], [none, none]]);
    let scene = "margin = 0\n[servos]\njerk = 120\n[joint.tilt]\njerk = 80\n[joint.grip]\nacceleration = 1\njerk = 500";
    let (scene, joint_limits) = (Some(folder.write("s.toml", scene)), Some(folder.write("l.yaml", JOINT_LIMITS)));
    let setup = Setup::read(&folder.path().join("arm.urdf"), &Sources { scene, joint_limits, ..Sources::default() });
    assert_eq!(limits(&setup.unwrap()), [[4.0, 100.0], [4.0, 80.0], [1.0, 500.0]]);
    let off = folder.with("l.yaml", edited(JOINT_LIMITS, "has_jerk_limits: true", "has_jerk_limits: false"));
    assert_eq!(limits(&off.unwrap())[0], [4.0, 150.0]);
    assert_refused(folder.with("s.toml", "margin = 0\n[servos]\njerk = 0"), &["s.toml:3", "`jerk`"]);
}

#[test]
fn a_jerk_limit_alone_gives_an_acceleration_limit() {
    let (folder, scene) = (Folder::new(), "margin = 0\n[joint.pan]\njerk = 50");
    let setup = folder.with("scene.toml", scene).unwrap();
    assert_eq!(limits(&setup)[0], [10.0, 50.0]);
    assert_says(&setup.notes.concat(), &["`pan`: a jerk limit needs an acceleration limit"]);
    folder.write("arm.urdf", edited(URDF, r#" velocity="2""#, ""));
    assert_refused(folder.with("scene.toml", scene), &["arm.urdf", "`pan` has a jerk limit"]);
}

#[test]
fn a_servo_model_and_only_slows_reach_the_model() {
    let folder = Folder::new();
    let [plain, blob] = [SCENE, FITTED_SCENE].map(|scene| bake(&folder.with("s.toml", scene).unwrap()).unwrap().blob);
    let [plain, model] = [&plain, &blob].map(|blob| Model::from_bytes(blob).unwrap());
    assert!(model.has_servo_model() && model.only_slows() && !plain.has_servo_model() && !plain.only_slows());
    assert!((model.settling_time() - 3.0 * (0.001 + 1.0 / (0.75 * 300.0))).abs() < 1e-6);
    let sections = Sections::read(&blob).unwrap();
    let gains: Vec<_> = sections.error_gains.iter().map(|gain| gain.0).collect();
    assert_eq!(gains, [0.02, 0.0, 0.0, 0.004, 0.03, 0.0, 0.0, 0.0, 0.0]);
    // A step response of this damping passes its target by 2.84%.
    assert!((sections.responses[0].overshoot() - 0.0284).abs() < 1e-4);
}

#[test]
fn slips_in_a_servo_model_are_refused_by_line() {
    let folder = Folder::new();
    for (old, new, words) in [
        ("true", "\"yes\"", ["s.toml:2", "true or false"]),
        ("delay = 0.001", "delay = 20", ["s.toml:5", "seconds"]),
        ("fade = 0.25\n", "", ["s.toml:4", "`fade`"]),
        ("{ tilt = 0.03", "{ tlit = 0.03", ["s.toml:14", "unknown joint `tlit`"]),
        ("grip = { error = 0.001, compliance = 0, gains = {} }", "", ["s.toml:4", "lacks `grip`"]),
        ("left =", "hand =", ["s.toml:20", "fixed to its parent"]),
    ] {
        assert_refused(folder.with("s.toml", edited(FITTED_SCENE, old, new)), &words);
    }
}

#[test]
fn readings_without_servo_figures_get_one_warning() {
    let folder = Folder::new();
    let with = |key: &str| format!("{SCENE}[servos]\n{key} = 0.01");
    for (scene, log, expected) in [
        (SCENE.to_owned(), held_log(0.0), 1),
        (SCENE.to_owned(), LOG.to_owned(), 0),
        (with("lag"), held_log(0.0), 0),
        (with("resolution"), held_log(0.0), 0),
        (with("tracking"), held_log(0.0), 0),
        (FITTED_SCENE.to_owned(), held_log(0.0), 0),
    ] {
        folder.write("scene.toml", &scene);
        folder.write("log.csv", log);
        let printed = run(&folder, "guard arm.urdf log.csv --scene scene.toml -o out.csv", 0);
        assert_eq!(printed.matches("no servo figures").count(), expected, "{scene}");
        let has_column = text(&folder, "out.csv").lines().next().unwrap().ends_with("blocked_by,astray");
        assert_eq!(has_column, scene == FITTED_SCENE);
    }
}

#[test]
fn a_held_joint_is_named_as_astray() {
    let folder = Folder::new();
    assert!(guard(&folder, FITTED_SCENE, &held_log(0.0)).iter().all(|row| row["astray"].is_empty()));
    let rows = guard(&folder, FITTED_SCENE, &held_log(2.5));
    assert_eq!([&rows[0]["astray"], &rows[99]["astray"]], ["", "pan"]);
    let printed = run(&folder, "guard arm.urdf log.csv --scene scene.toml -o out.csv", 0);
    assert_says(&printed, &["astray: pan left its servo model"]);
}

#[test]
fn a_first_period_of_zero_is_no_fault_and_a_jerk_limit_is_named() {
    let (folder, scene) = (Folder::new(), format!("{SCENE}[servos]\nacceleration = 10\njerk = 100"));
    let rows = guard(&folder, &scene, "time,pan,tilt,grip\n0,0,0,0.02\n0,0,0,0.02\n0.01,0.0005,0,0.02\n");
    assert_eq!([&rows[1]["blocked_by"], &rows[2]["blocked_by"]], ["", "pan jerk limit"]);
}

#[test]
fn a_stored_model_of_format_1_is_replayed() {
    let folder = Folder::new();
    folder.write("model", include_bytes!("../../../tests/tests/guard/version-1.standoff"));
    let rows = (1..600).map(|row| format!("{}e-3,0,1.3,1.2,0.6,0.01\n", 5 * row));
    let start = "time,turn,shoulder,elbow,wrist,grip\n0,0,0.1,1.2,1.2,0.01\n".to_owned();
    folder.write("log.csv", start + &rows.collect::<String>());
    run(&folder, "guard model log.csv -o out.csv --report out.html", 0);
    let out = text(&folder, "out.csv");
    assert!(out.lines().next().unwrap().ends_with(",blocked_by") && out.ends_with("/ table\n"), "{out}");
}
