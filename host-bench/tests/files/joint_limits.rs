//! Every limit that a robot's files give is kept, noted or refused.

use std::f64::consts::{FRAC_PI_2, PI};

use anyhow::Result;
use standoff_host::bake::Setup;

use crate::command::guard;
use crate::support::*;

/// The URDF with a tag added to a joint.
fn with_tag(joint: &str, tag: &str) -> String {
    let line = URDF.lines().find(|line| line.contains(&format!("<joint name=\"{joint}\""))).unwrap();
    edited(URDF, line, &edited(line, "</joint>", &format!("{tag}</joint>")))
}

fn range(setup: Result<Setup>, joint: usize) -> (f64, f64) {
    let joint = &setup.unwrap().robot.joints[joint];
    (joint.lower, joint.upper)
}

fn yaml(folder: &Folder, joint: &str, keys: &str) -> Result<Setup> {
    folder.with("limits.yaml", format!("joint_limits:\n  {joint}:\n    {}\n", keys.replace("; ", "\n    ")))
}

#[test]
fn soft_limits_narrow_a_range_and_never_widen_it() {
    let folder = Folder::new();
    let soft =
        |joint, attributes: &str| with_tag(joint, &format!("<safety_controller k_velocity=\"9\" {attributes}/>"));
    let cases = [
        (r#"soft_lower_limit="-9" soft_upper_limit="0""#, (-3.0, 0.0)),
        (r#"soft_lower_limit="0.5""#, (0.5, 3.0)),
        (r#"soft_lower="-1" soft_upper="2""#, (-1.0, 2.0)),
        ("", (-3.0, 3.0)),
    ];
    for (attributes, expected) in cases {
        assert_eq!(range(folder.robot(soft("pan", attributes)), 0), expected, "{attributes}");
    }
    assert_eq!(range(folder.robot(soft("grip_too", r#"soft_lower_limit="-0.03""#)), 2), (0.0, 0.03));
    assert_refused(folder.robot(soft("pan", r#"soft_lower_limit="4""#)), &["arm.urdf:9", "`pan`", "leave nothing"]);
    assert_refused(folder.robot(soft("pan", r#"soft_uper_limit="1""#)), &["did you mean `soft_upper_limit`"]);
    assert_refused(folder.robot(with_tag("pan", "<safety_controler/>")), &["did you mean `safety_controller`"]);

    let narrow = soft("pan", r#"soft_lower_limit="-0.25" soft_upper_limit="0.5""#);
    assert_eq!(range(folder.robot(edited(&narrow, "revolute", "continuous")), 0), (-0.25, 0.5));
    assert_eq!(range(folder.robot(edited(&narrow, r#"lower="-3" upper="3""#, "")), 0), (-0.25, 0.5));
    assert_eq!(range(folder.robot(edited(&narrow, r#""-3" upper="3""#, r#""0" upper="0""#)), 0), (0.0, 0.0));
    folder.write("arm.urdf", narrow);
    let rows = guard(&folder, "margin = 0.005", "time,pan,tilt,grip\n0,0,0,0.02\n0.4,0.7,0,0.02\n0.9,-0.4,0,0.02\n");
    for (row, expected) in [(1, 0.5), (2, -0.25)] {
        assert!((rows[row]["pan"].parse::<f64>().unwrap() - expected).abs() < 1e-4, "{rows:?}");
    }
}

#[test]
fn a_limit_that_is_not_kept_is_noted() {
    let folder = Folder::new();
    let control = |most| {
        let interface =
            format!(r#"<command_interface name="position"><param name="max">{most}</param></command_interface>"#);
        edited(
            URDF,
            "</robot>",
            &format!(r#"<ros2_control><joint name="tilt">{interface}</joint></ros2_control></robot>"#),
        )
    };
    let cases = [
        (with_tag("pan", r#"<safety_controller soft_lower_limit="0" soft_upper_limit="0"/>"#), "`pan`: soft limits"),
        (with_tag("grip_too", r#"<safety_controller soft_lower_limit="0"/>"#), "`grip_too` (follows `grip`)"),
        (with_tag("grip_too", r#"<limit lower="-0.03" upper="0"/>"#), "`grip_too` (follows `grip`)"),
        (with_tag("grip_too", r#"<limit velocity="0.1"/>"#), "`grip_too` (follows `grip`)"),
        (edited(URDF, "revolute", "continuous"), "`pan`: a continuous joint's"),
        (edited(URDF, "velocity", "deceleration=\"-1\" velocity"), "`pan`: an acceleration"),
        (control(1.0), "`tilt`: <ros2_control>"),
    ];
    for (urdf, words) in cases {
        assert_says(&folder.robot(urdf).unwrap().notes.join("\n"), &[words]);
    }
    for urdf in [control(1.5), with_tag("grip_too", r#"<limit lower="-0.04" upper="0" velocity="0.2"/>"#)] {
        assert_eq!(folder.robot(urdf).unwrap().notes, [""; 0]);
    }
}

#[test]
fn angles_in_yaml_are_converted() {
    let keys = "min_position: !degrees -90; max_position: !radians pi/4; has_velocity_limits: true; \
                max_velocity: !degrees  45.0; max_acceleration: !degrees 180; max_jerk: !radians 50";
    let pan = &yaml(&Folder::new(), "pan", keys).unwrap().robot.joints[0];
    let found = [pan.lower, pan.upper, pan.velocity, pan.acceleration, pan.jerk];
    let expected = [-FRAC_PI_2, PI / 4.0, PI / 4.0, PI, 50.0];
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-12), "{found:?}");

    let shared = "joint_limits:\n  pan: &both {max_velocity: &slow !degrees 90}\n  tilt: {<<: *both, max_jerk: *slow}";
    let tilt = &Folder::new().with("limits.yaml", shared).unwrap().robot.joints[1];
    assert_eq!((tilt.velocity, tilt.jerk), (FRAC_PI_2, FRAC_PI_2));
}

#[test]
fn yaml_limits_count_unless_their_flag_is_off() {
    let folder = Folder::new();
    let cases = [
        ("min_position: 0.0; max_position: 0.5", (0.0, 0.5)),
        ("max_position: 0", (-3.0, 0.0)),
        ("has_position_limits: true; min_position: !!float 1", (1.0, 3.0)),
        ("has_position_limits: false; min_position: 0; max_position: 0", (-3.0, 3.0)),
        ("max_position: 1; has_soft_limits: true; soft_lower_limit: -2; soft_upper_limit: 2", (-2.0, 1.0)),
        ("soft_upper_limit: 0", (-3.0, 0.0)),
    ];
    for (keys, expected) in cases {
        assert_eq!(range(yaml(&folder, "pan", keys), 0), expected, "{keys}");
    }
    let keys = "max_velocity: 1.5; min_velocity: -1; min_acceleration: -3; max_jerk: 0";
    let pan = &yaml(&folder, "pan", keys).unwrap().robot.joints[0];
    assert_eq!((pan.velocity, pan.acceleration, pan.jerk), (1.0, 3.0, f64::INFINITY));

    folder.write("arm.urdf", edited(URDF, "multiplier=\"-1\"", "multiplier=\"-2\" offset=\"0.0625\""));
    let grip = &yaml(&folder, "grip_too", "min_position: 0; max_velocity: 0.25").unwrap().robot.joints[2];
    assert_eq!((grip.lower, grip.upper, grip.velocity), (0.0, 0.03125, 0.125));
}

#[test]
fn yaml_that_would_be_misread_is_refused() {
    let folder = Folder::new();
    let cases = [
        ("pan", "max_velocity: !deg 90", "!deg"),
        ("pan", "max_velocity: !time 90", "!time"),
        ("pan", "max_velocity: !!python/float 90", "python/float"),
        ("pan", "max_effort: !newtons 9", "!newtons"),
        ("pan", "!metric {max_velocity: 1}", "!metric"),
        ("pan", "!degrees {max_velocity: 90}", "line 3"),
        ("pan", "max_velocity: 1,5", "`max_velocity` must be a number"),
        ("pan", "max_velocity: 1; max_velocity: 2", "line 4"),
        ("pan", "max_velocity: 1\ntilt:\n  max_velocity: 1", "`tilt` is not under `joint_limits`"),
        ("pan", "has_jerk_limits: true", "`max_jerk` must be a number"),
        ("grip", "max_position: !degrees 1", "slides"),
    ];
    for (joint, keys, word) in cases {
        assert_refused(yaml(&folder, joint, keys), &["limits.yaml", word]);
    }
    assert_refused(folder.with("limits.yaml", "joint_limits: !degrees\n  pan: {max_velocity: 90}"), &["limits.yaml"]);
}
