//! `standoff identify`, against servos whose figures are known.

use standoff_host::bake::blueprint::ServoModel;
use standoff_host::bake::{Setup, Sources};

use crate::command::{run, text};
use crate::simulated::*;
use crate::support::*;

const IDENTIFY: &str = "identify arm.urdf log.csv --scene scene.toml -o fitted.toml";
const SERVOS: &str = "\n[servos] # as on the label\nresolution = 0.0015\n[joint.grip]\nresolution = 0.00002\n";

/// The boom's moment is 0.4 kg m.
fn folder() -> Folder {
    let (folder, boom) = (Folder::new(), r#"<link name="boom">"#);
    let inertial = r#"<inertial><origin xyz="0.2 0 0"/><mass value="2"/></inertial>"#;
    folder.write("arm.urdf", edited(URDF, boom, &format!("{boom}{inertial}")));
    folder.write("scene.toml", format!("# My bench.\n{SCENE}{SERVOS}"));
    folder
}

fn model_in(folder: &Folder, name: &str) -> ServoModel {
    let sources = Sources { scene: Some(folder.path().join(name)), ..Sources::default() };
    Setup::read(&folder.path().join("arm.urdf"), &sources).unwrap().servo_model.unwrap()
}

#[track_caller]
fn identify(folder: &Folder, goals: &[Pose], readings: &[Pose]) -> (ServoModel, String) {
    folder.write("log.csv", log(goals, readings));
    let printed = run(folder, IDENTIFY, 0);
    (model_in(folder, "fitted.toml"), printed)
}

#[track_caller]
fn assert_near(found: f32, expected: f64, within: f64) {
    assert!((f64::from(found) - expected).abs() <= within, "{found}, not {expected}");
}

#[test]
fn known_servos_are_found() {
    let (folder, goals) = (folder(), goals(0, 70.0, 1.0));
    let late = Servos { delay: 0.03, frequencies: [30.0; 3], damping: 0.7, sag: 0.05 };
    let slow = Servos { delay: 0.0, frequencies: [9.0; 3], damping: 1.0, sag: 0.0 };
    for servos in [SPRINGY, late, slow] {
        let (ServoModel { response, joints, .. }, printed) = identify(&folder, &goals, &servos.read(&goals));
        assert!(!printed.contains("warning"), "{printed}");
        assert_near(response.delay, servos.delay, 0.003);
        assert_near(response.frequency, servos.frequencies[0], 0.04 * servos.frequencies[0]);
        assert_near(response.damping, servos.damping, 0.03);
        assert_near(response.period, 1.25 / RATE, 1e-6);
        assert_near(joints[1].compliance, servos.sag / 0.4, 0.001);
        assert_eq!([joints[0].compliance, joints[2].compliance], [0.0; 2]);
        joints.iter().zip(COUNTS).for_each(|(joint, count)| assert_near(joint.error, 1.5 * count, 0.5 * count));
    }
}

#[test]
fn the_bound_holds_on_new_motion_and_is_not_loose() {
    let (servos, recorded) = (Servos { frequencies: [18.0, 22.0, 26.0], ..SPRINGY }, goals(0, 120.0, 1.0));
    let (ServoModel { response, joints, .. }, _) = identify(&folder(), &recorded, &servos.read(&recorded));
    let [delay, frequency, damping, fade, saturation, compliance] = [
        response.delay,
        response.frequency,
        response.damping,
        response.fade,
        response.saturation,
        joints[1].compliance,
    ]
    .map(f64::from);
    let (fitted, goals) =
        (Servos { delay, frequencies: [frequency; 3], damping, sag: 0.4 * compliance }, goals(1, 60.0, 1.0));
    let (modelled, readings) = (fitted.follow(&goals), servos.read(&goals));
    let (mut activities, mut shares) = ([0.0_f64; 3], [const { Vec::new() }; 3]);
    for row in 1..goals.len() {
        for (joint, activity) in activities.iter_mut().enumerate() {
            let [travel, change] =
                [0, 1].map(|order| (modelled[row][order][joint] - modelled[row - 1][order][joint]).abs());
            let speed = RATE * (0.25 * travel).max(change / frequency);
            let risen = (speed / (1.0 + speed / saturation)).min(*activity + 0.3 * frequency * travel);
            *activity = (*activity * fade / (fade + 1.0 / RATE)).max(risen);
        }
        for (joint, servo) in joints.iter().enumerate() {
            let moving: f64 = servo.error_gains.iter().zip(activities).map(|(&gain, it)| f64::from(gain) * it).sum();
            shares[joint]
                .push((readings[row][joint] - modelled[row][0][joint]).abs() / (f64::from(servo.error) + moving));
        }
    }
    for shares in shares {
        let (worst, outside) = (shares.iter().fold(0.0, |a: f64, &b| a.max(b)), shares.iter().filter(|&&it| it > 1.0));
        assert!((0.7..1.2).contains(&worst) && outside.count() < shares.len() / 500, "{worst}");
    }
}

#[test]
fn an_error_that_stays_at_rest_is_in_the_bound_at_rest() {
    let goals = goals(0, 70.0, 1.0);
    // Backlash: the pan stops 10 mrad short, whichever way it came.
    let mut held = 0.0_f64;
    let slack = goals.iter().map(|&[pan, tilt, grip]| {
        held = held.clamp(pan - 0.01, pan + 0.01);
        [held, tilt, grip]
    });
    let (model, printed) = identify(&folder(), &goals, &SPRINGY.read(&slack.collect::<Vec<_>>()));
    assert_near(model.joints[0].error, 0.013, 0.003);
    assert!(!printed.contains("warning"), "{printed}");
}

#[test]
fn the_check_finds_what_only_the_held_out_rows_show() {
    let goals = goals(0, 72.0, 1.0);
    let mut readings = SPRINGY.read(&goals);
    // The fourth stretch of 24.
    (480..520).for_each(|row| readings[row][0] += 0.012 * (row as f64).sin());
    let (_, printed) = identify(&folder(), &goals, &readings);
    assert_says(&printed, &["`pan`: the held-out rows went far outside the bound"]);
}

#[test]
fn sag_is_fitted_without_masses_and_on_a_hanging_arm() {
    let (folder, goals) = (folder(), goals(0, 70.0, 1.0));
    folder.write("arm.urdf", URDF);
    let (model, printed) = identify(&folder, &goals, &SPRINGY.read(&goals));
    assert_says(&printed, &["the URDF gives no masses"]);
    assert_near(model.joints[1].compliance * model.moments[1].length(), SPRINGY.sag, 0.001);

    let (wrong, _) = identify(&folder, &goals, &Servos { sag: -0.05, ..SPRINGY }.read(&goals));
    run(&folder, &format!("{IDENTIFY} --down 0,0,1"), 0);
    let right = model_in(&folder, "fitted.toml");
    assert!(wrong.joints[1].error > 0.045 && right.joints[1].error < 0.003 && right.response.down.z == 1.0);
}

#[test]
fn a_touch_and_a_wild_reading_are_named_and_left_out() {
    let (folder, goals) = (folder(), goals(0, 70.0, 1.0));
    let mut readings = SPRINGY.read(&goals);
    let stuck = readings[1000][1] + 0.1;
    readings[1000..1100].iter_mut().for_each(|reading| reading[1] = stuck);
    (readings[2000][0], readings[2500][2]) = (3.0, f64::NAN);
    let (model, printed) = identify(&folder, &goals, &readings);
    assert_says(&printed, &["`tilt` touched something or was held at 20.0 s,", "`pan` has a wild reading at 40.0 s,"]);
    assert_eq!(printed.matches("warning").count(), 2, "{printed}");
    assert!(model.joints.iter().all(|joint| joint.error < 0.003 && joint.error_gains.iter().all(|&gain| gain < 0.03)));
}

#[test]
fn a_joint_that_starts_late_has_touched_nothing() {
    let goals = goals(0, 70.0, 1.0);
    let mut readings = SPRINGY.read(&goals);
    let starts = |&row: &usize| goals[row - 20][1] == goals[row][1] && (goals[row + 3][1] - goals[row][1]).abs() > 0.1;
    let start = (1000..).find(starts).unwrap();
    let resting = readings[start][1];
    readings[start..start + 7].iter_mut().for_each(|reading| reading[1] = resting);
    let (model, printed) = identify(&folder(), &goals, &readings);
    assert!(!printed.contains("touched") && model.joints[1].error_gains.iter().sum::<f32>() > 0.02, "{printed}");
}

#[test]
fn a_log_that_shows_too_little_gets_warnings() {
    let mut goals = goals(0, 30.0, 0.4);
    goals.iter_mut().for_each(|goal| goal[0] = 0.0);
    let servos = Servos { frequencies: [20.0, 20.0, 30.0], ..SPRINGY };
    let (model, printed) = identify(&folder(), &goals, &servos.read(&goals));
    assert_says(&printed, &["s is too short", "`pan` never moved", "too gentle", "`tilt` reached 0.80 of 2.00 rad/s"]);
    assert!(model.joints[0].error_gains[0] > 0.0 && model.joints[1].error_gains[0] == 0.0);
}

#[test]
fn the_scene_is_kept_as_it_was_written() {
    let (folder, goals) = (folder(), goals(0, 20.0, 1.0));
    let mesh = "[[obstacle]]\nname = 'crate'\nmesh = 'cube.stl' # a scan\nxyz = [2, 0, 0]\n";
    let given = text(&folder, "scene.toml") + mesh;
    folder.write("scene.toml", &given);
    identify(&folder, &goals, &SPRINGY.read(&goals));
    let fitted = text(&folder, "fitted.toml");
    assert!(fitted.starts_with(&given), "{fitted}");

    folder.write("scene.toml", utf16(&fitted.replace('\n', "\r\n")));
    folder.write(
        "log.csv",
        text(&folder, "log.csv")
            .replace(',', ";")
            .replace(".0", ",0")
            .replace('.', ",")
            .replace(",measured", ".measured"),
    );
    run(&folder, IDENTIFY, 0);
    assert_eq!(text(&folder, "fitted.toml").replace('\r', ""), fitted, "a second fit replaces the first");

    folder.write("elsewhere/fitted.toml", "");
    run(&folder, &edited(IDENTIFY, "-o ", "-o elsewhere/"), 0);
    assert_says(&text(&folder, "elsewhere/fitted.toml"), &["/cube.stl\" # a scan"]);
    model_in(&folder, "elsewhere/fitted.toml");
}

#[test]
fn names_stay_text_in_the_scene_and_the_plot() {
    let (folder, goals, name) = (folder(), goals(0, 20.0, 1.0), "<b>a.b]'#");
    folder.write("arm.urdf", edited(URDF, r#""pan""#, &format!("\"{}\"", name.replace('<', "&lt;"))));
    folder.write("log.csv", log(&goals, &SPRINGY.read(&goals)).replace("pan", name));
    run(&folder, &format!("{IDENTIFY} --plot fit.svg"), 0);
    assert_eq!(model_in(&folder, "fitted.toml").joints.len(), 3);
    let plot = text(&folder, "fit.svg");
    let plot = roxmltree::Document::parse(&plot).unwrap();
    assert!(plot.descendants().any(|node| node.text().is_some_and(|text| text.trim().starts_with(name))));
    assert_eq!(plot.descendants().filter(|node| node.has_tag_name("polygon")).count(), 6, "two bounds for each joint");
}

#[test]
fn a_log_that_cannot_be_fitted_is_refused_and_nothing_is_written() {
    let (folder, goals) = (folder(), goals(0, 20.0, 1.0));
    let (good, still) = (log(&goals, &SPRINGY.read(&goals)), vec![goals[0]; 1000]);
    let shifted: Vec<_> = SPRINGY.read(&goals).iter().map(|pose| [pose[0] + 3.0, pose[1], pose[2]]).collect();
    folder.write("fitted.toml", "earlier");
    for (content, words) in [
        (LOG.to_owned(), &["log.csv", "`pan.measured`"][..]),
        (log(&goals[..90], &goals), &["log.csv", "too short"]),
        (log(&still, &SPRINGY.read(&still)), &["log.csv", "no joint ever moved"]),
        (log(&goals, &goals), &["log.csv", "equals the goal"]),
        (log(&goals, &shifted), &["log.csv", "`pan`", "zero, sign and unit"]),
        (edited(&good, "\n0.04,0.000000", "\n0.04,nan"), &["log.csv:4", "`pan`"]),
    ] {
        folder.write("log.csv", content);
        assert_says(&run(&folder, IDENTIFY, 2), words);
    }
    folder.write("log.csv", good);
    assert_says(&run(&folder, &format!("{IDENTIFY} --plot log.csv"), 2), &["replace an input"]);
    assert_says(&run(&folder, &format!("{IDENTIFY} --down 0,0,0"), 2), &["direction of gravity"]);
    assert_says(&run(&folder, &edited(IDENTIFY, "fitted", "scene"), 2), &["replace an input"]);
    folder.write("arm.urdf", edited(URDF, r#" velocity="2""#, ""));
    assert_says(&run(&folder, IDENTIFY, 2), &["arm.urdf", "velocity limit for `pan`"]);
    assert_eq!(text(&folder, "fitted.toml"), "earlier");
}

#[test]
fn the_motion_to_record_keeps_the_limits_and_its_room_and_is_enough_for_a_fit() {
    const MOTION: &str = "identify arm.urdf --motion --rate 50 --scene scene.toml -o motion.csv --start";
    let folder = folder();
    folder.write(
        "scene.toml",
        SCENE.to_owned() + &edited(SERVOS, "resolution", "acceleration = 9\njerk = 90\nresolution"),
    );
    let printed = run(&folder, &format!("{MOTION} 0.5,-0.5,0.02"), 0);
    let rows = csv::Reader::from_path(folder.path().join("motion.csv")).unwrap().into_deserialize();
    let goals: Vec<Pose> = rows.map(Result::unwrap).map(|[_, pan, tilt, grip]: [f64; 4]| [pan, tilt, grip]).collect();
    assert!(goals.len() >= 6000 && goals[0] == [0.5, -0.5, 0.02]);

    for (joint, velocity) in [2.0, 2.0, 0.2].into_iter().enumerate() {
        let mut rates: Vec<_> = goals.iter().map(|goal| goal[joint]).collect();
        for limit in [velocity, 9.0, 90.0] {
            rates = rates.windows(2).map(|pair| (pair[1] - pair[0]) * RATE).collect();
            assert!(rates.iter().all(|rate| rate.abs() <= limit), "joint {joint} passes {limit}");
        }
    }
    let room: f64 = printed.split("stay ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    let finger = goals.iter().map(|goal| 0.39 - 0.5 * goal[1].sin()).fold(f64::INFINITY, f64::min);
    assert!(room > 40.0 && (0.004..0.1).contains(&(finger - 1e-3 * room)), "{finger} m up; {printed}");
    let (_, printed) = identify(&folder, &goals, &SPRINGY.read(&goals));
    assert!(!printed.contains("warning"), "{printed}");

    assert_says(&run(&folder, &format!("{MOTION} 0,1.2,0.02"), 2), &["too near `table`"]);
    assert_says(&run(&folder, &format!("{MOTION} 0,2,0.02"), 2), &["`tilt`", "outside its range"]);
    assert_says(&run(&folder, &format!("{MOTION} 0,0"), 2), &["a position for each"]);
}
