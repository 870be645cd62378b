//! Setting the budget, and following what the bake and the summary say about it.

use standoff_host::budget::Budget;

use crate::command::{run, text};
use crate::support::*;

/// The arm, with a log in which it swings clear of its table and then into it.
fn folder() -> Folder {
    let row = |tick: u32| {
        let swung = 1.0 - (f64::from(tick) / 30.0).cos();
        format!("{tick}e-2,{},{},0.02\n", 0.25 * swung, f64::from(tick) / 200.0)
    };
    let folder = Folder::new();
    folder.write("log.csv", format!("time,pan,tilt,grip\n{}", (0..300).map(row).collect::<String>()));
    folder
}

fn bake(folder: &Folder, key: &str) -> String {
    folder.write("scene.toml", format!("{key}\n{SCENE}"));
    run(folder, "bake arm.urdf --scene scene.toml -o model", 0)
}

#[track_caller]
fn between<'a>(printed: &'a str, before: &str, after: &str) -> &'a str {
    let found = printed.split_once(before).and_then(|(_, rest)| rest.split_once(after));
    found.unwrap_or_else(|| panic!("no `{before}` in: {printed}")).0
}

#[test]
fn a_scene_takes_a_budget_as_users_write_it_or_says_why_not() {
    let folder = Folder::new();
    let read = |value: &str| folder.with("scene.toml", format!("margin = 0.005\nbudget = {value}")).map(|it| it.budget);
    for value in ["100_000", "1e5", "100000.0", "'100_000'", "0x186a0"] {
        assert_eq!(read(value).unwrap(), Budget::Units(100_000), "{value}");
    }
    for value in ["'None'", "'UNLIMITED'", "'no limit'", "inf", "1e12", "4294967296"] {
        assert_eq!(read(value).unwrap(), Budget::Unlimited, "{value}");
    }
    assert_eq!(read("'default'").unwrap(), Budget::Default);
    for (value, cause) in
        [("0", "never"), ("-1", "negative"), ("0.005", "not time"), ("'5k'", "`5k`"), ("true", "whole")]
    {
        assert_refused(read(value), &["scene.toml:2", cause, "\"unlimited\""]);
    }
    assert_refused(folder.with("scene.toml", format!("{SCENE}budget = 9")), &["`budget`", "above the first table"]);
    assert_refused(folder.with("scene.toml", format!("{SCENE}[room]\ncontacts = 4097")), &["`contacts`", "0 to 4096"]);
    assert_eq!(folder.with("scene.toml", format!("{SCENE}[room]\ncontacts = 7")).unwrap().room.contacts, 7);
}

#[test]
fn the_flag_replaces_the_budget_of_a_scene_or_a_model() {
    let folder = folder();
    let guarded = |robot: &str, flag: &str| {
        run(&folder, &format!("guard {robot} log.csv -o out.csv{flag}"), 0) + &text(&folder, "out.csv")
    };
    let values = ["default", "3000", "unlimited"];
    let by_scene = values.map(|value| {
        bake(&folder, &format!("budget = '{value}'"));
        guarded("model", "")
    });
    assert_ne!(by_scene[0], by_scene[1]);
    bake(&folder, "budget = 1");
    for (value, expected) in values.into_iter().zip(by_scene) {
        for robot in ["model", "arm.urdf --scene scene.toml"] {
            assert_eq!(guarded(robot, &format!(" --budget {value}")), expected, "{robot} with {value}");
        }
    }
    assert_says(&run(&folder, "profile model log.csv --budget -5", 2), &["--budget", "negative"]);
}

#[test]
fn the_flag_serves_a_stored_model_and_a_board() {
    let folder = Folder::new();
    folder.write("model", include_bytes!("../../../tests/tests/guard/version-1.standoff"));
    folder.write("log.csv", "time,turn,shoulder,elbow,wrist,grip\n0,0,0.1,1.2,1.2,0.01\n0.01,0.001,0.1,1.2,1.2,0.01");
    for on in ["host", "cortex-m4"] {
        let guarded = |budget| run(&folder, &format!("guard model log.csv -o out.csv --on {on} --budget {budget}"), 0);
        let printed = guarded("10");
        assert_says(&printed, &["bound on 1 of 1 ticks"]);
        assert_says(&guarded(between(&printed, "give --budget ", ",")), &["1 free"]);
    }
}

#[test]
fn the_summary_counts_the_bound_ticks_and_its_advice_frees_them() {
    let folder = folder();
    let bound = || text(&folder, "out.csv").matches("the budget is spent").count();
    bake(&folder, "budget = 3000");
    let printed = run(&folder, "guard model log.csv -o out.csv", 0);
    assert_says(&printed, &[&format!("bound on {} of 299 ticks; it is 3000 units", bound())]);

    let units = between(&printed, "give --budget ", ",");
    let advised = run(&folder, &format!("guard model log.csv -o out.csv --budget {units}"), 0);
    assert!(bound() == 0 && !advised.contains("budget"), "{advised}");
    let worst: u32 = between(&advised, "work of the worst tick: ", " ").parse().unwrap();
    assert!(units.parse::<u32>().unwrap() < 4 * worst, "{units} is far more than {worst}");
    bake(&folder, between(&printed, "or set `", "`"));
    assert_eq!(run(&folder, "guard model log.csv -o out.csv", 0), advised);
}

#[test]
fn the_bake_warns_only_of_a_budget_that_binds_clear_motion() {
    let folder = folder();
    let warned = bake(&folder, "budget = 1000");
    assert_says(&warned, &["budget: 1000 units a tick", "warning: the budget would bind clear motion", "at 30 Hz"]);
    for (key, holds) in [("", "the default"), ("budget = 'none'", "unlimited"), (between(&warned, "Set `", "`"), "")] {
        let printed = bake(&folder, key);
        assert!(printed.contains(&format!("\nbudget: {holds}")) && !printed.contains("warning"), "{printed}");
    }
    // Its first second is clear.
    run(&folder, "guard model log.csv -o out.csv", 0);
    assert!(text(&folder, "out.csv").lines().skip(1).take(100).all(|row| row.contains(",free,")));
}
