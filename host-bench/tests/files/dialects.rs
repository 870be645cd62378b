//! The versions of URDF, and the slips in XML that ROS lets pass.

use glam::DVec3;

use crate::command::run;
use crate::robots::blob;
use crate::support::*;

fn in_version(version: &str, urdf: &str) -> String {
    edited(urdf, "<robot ", &format!("<robot version=\"{version}\" "))
}

/// `check_urdf` of urdfdom 6.0 accepts each kind, but for the comment before the declaration.
#[test]
fn slips_that_ros_accepts_change_nothing() {
    let folder = Folder::new();
    let clean = blob(folder.robot(URDF));
    let extras = [
        r#"<gazebo reference="boom"><sensor gz:type="lidar"><gz:topic>a</gz:topic></sensor></gazebo>"#,
        r#"<cad:link name="sketch"/><a:b:c d:e:f="1" xmlns:g="" :h="2"/>"#,
        "<!-- ---- the wrist -- mind it ---><! a note ><!- another ->",
        "<plugin args=\"a && b < c\">R & D &nbsp; &#0; ]]> \u{1}\u{c}<![CDATA[<link/> &]]></plugin>",
        r#"< gazebo a="1"b='"'></gazebo c="3"><größe/>"#,
    ];
    let edits = [
        ("<?xml", "\n  \n<?xml"),
        ("<?xml", "<!-- licence -->\n<?xml"),
        ("<?xml version=\"1.0\"?>", "<?XML encoding='ascii'?><?xml version=\"2\"?>"),
        ("<robot", "stray <material name=\"red\"><color/></material><robot"),
        ("</robot>", "</robot><gazebo><link/></gazebo></robot>\0\0"),
        ("<link name=\"post\">", "\u{a0}<link\u{c}name = '&#112;ost'>"),
        ("<origin xyz=\"0 0 0.4\"/>", r#"<cad:origin xyz="1 1 1"/><origin cad:xyz="2 2 2" xyz="0 0 0.4"/>"#),
        ("<axis xyz=\"0 0 1\"/>", "<axis xyz=\"0 0 1\"/><axis xyz=\"0 0 1\"/>"),
    ];
    let inside = extras.map(|extra| edited(URDF, "</robot>", &format!("{extra}</robot>")));
    for urdf in inside.into_iter().chain(edits.map(|(old, new)| edited(URDF, old, new))) {
        assert!(blob(folder.robot(&urdf)) == clean, "{urdf}");
    }
    let setup = folder.robot(URDF.replace("\"pan\"", "\"pan & <tilt> &amp; &turn;\"")).unwrap();
    assert_eq!(setup.robot.joints[0].name, "pan & <tilt> & &turn;");
    assert!(
        blob(folder.with("arm.srdf", format!("\n<?xml?><!-- -- -->{SRDF}"))) == blob(folder.with("arm.srdf", SRDF))
    );
}

#[test]
fn what_could_lose_a_part_is_refused_on_its_own_line() {
    let folder = Folder::new();
    let padded = edited(URDF, "<robot name=\"arm\">", "<!--\n\n--><robot\n  name=\"arm\"\n>");
    let cases: &[(&str, &str, &[&str])] = &[
        ("  <joint name=\"grip_too\"", "</robot><joint name=\"grip_too\"", &["line 17", "<joint> is outside"]),
        ("</robot>", "</robot><robot/>", &["line 18", "<robot> is outside"]),
        ("upper=\"3\"", "upper=\"3\" upper=\"2\"", &["line 13", "same attribute twice"]),
        ("upper=\"3\"", "upper=3", &["line 13", "name=\"value\""]),
        ("</geometry>", "", &["line 7", "`geometry` of line 7 is open"]),
        ("</robot>", "<!-- </robot>", &["line 18", "not well-formed"]),
        ("<axis xyz=\"0 0 1\"/>", "<axis xyz=\"0 0 1\"/><axis xyz=\"0 1 0\"/>", &["arm.urdf:13", "second <axis>"]),
        ("0 0 0.4", "0 0 &height;", &["arm.urdf:14", "&height;"]),
    ];
    for (old, new, words) in cases {
        assert_refused(folder.robot(edited(&padded, old, new)), words);
    }
}

#[test]
fn a_quaternion_turns_joints_and_shapes() {
    let folder = Folder::new();
    // A third of a turn about (1, 1, 1) takes x to y, and a quarter turn about z takes y to -x.
    let urdf = edited(URDF, "xyz=\"0 0 0.4\"", "xyz=\"0 0 0.4\" quat_xyzw=\"2 2 2 2\"");
    let urdf = edited(&urdf, "xyz=\"0.2 0 0\"", "xyz=\"0.2 0 0\" quat_xyzw=\"0 0 0.70710678 0.70710678\"");
    for version in ["1.1", "1.2"] {
        let boom = &folder.robot(in_version(version, &urdf)).unwrap().robot.links[2];
        assert!(boom.origin.transform_point3(DVec3::X).abs_diff_eq(DVec3::new(0.0, 1.0, 0.4), 1e-12));
        assert!(boom.solids[0].placement.transform_point3(DVec3::Y).abs_diff_eq(DVec3::new(-0.8, 0.0, 0.0), 1e-12));
    }
    assert_refused(folder.robot(&urdf), &["arm.urdf:10", "version=\"1.1\""]);
    let urdf = in_version("1.1", &urdf);
    assert_refused(folder.robot(edited(&urdf, "2 2 2 2", "0 0 0 0")), &["arm.urdf:10", "no length"]);
    assert_refused(folder.robot(edited(&urdf, "2 2 2 2", "0 0 0 1\" rpy=\"0 0 0")), &["arm.urdf:10", "keep one"]);
}

#[test]
fn version_1_2_has_its_own_rules_and_later_ones_are_refused() {
    let folder = Folder::new();
    let urdf = in_version("1.2", &edited(URDF, "velocity=\"2\"", r#"acceleration="9" deceleration="5" jerk="70""#));
    let pan = &folder.robot(&urdf).unwrap().robot.joints[0];
    assert_eq!((pan.velocity, pan.acceleration, pan.jerk), (f64::INFINITY, 5.0, 70.0));
    assert_refused(folder.robot(edited(&urdf, "lower=\"-3\"", "")), &["arm.urdf:9", "`lower` and `upper`"]);
    assert_refused(folder.robot(edited(&urdf, "\"5\"", "\"-5\"")), &["arm.urdf:9", "`deceleration`", "negative"]);
    for version in ["1.3", "1.10", "2.0"] {
        assert_refused(folder.robot(in_version(version, URDF)), &["arm.urdf:2", version]);
    }
}

#[test]
fn drakes_capsule_and_acceleration_are_read() {
    let folder = Folder::new();
    let plain = edited(&edited(URDF, "<cylinder", "<capsule"), "velocity", "acceleration=\"4\" velocity");
    let drake = plain.replace("capsule", "drake:capsule").replace("acceleration", "drake:acceleration");
    assert!(blob(folder.robot(drake)) == blob(folder.robot(plain)));
}

#[test]
fn a_collada_unit_other_than_the_metre_is_noted() {
    let folder = Folder::new();
    folder.write("arm.urdf", edited(URDF, "cube.stl", "part.dae"));
    for metres in ["1.0", "0.0254"] {
        let part = format!(
            r##"<COLLADA><asset><unit meter="{metres}"/></asset><geometry id="g"><mesh><source id="s">
            <float_array>0 0 0 1 0 0 0 1 0</float_array><technique_common><accessor stride="3"/></technique_common></source>
            <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
            <triangles><input semantic="VERTEX" source="#v"/><p>0 1 2</p></triangles></mesh></geometry>
            <visual_scene><node name="R&D"><instance_geometry url="#g"/></node></visual_scene></COLLADA>"##
        );
        folder.write("part.dae", part);
        let printed = run(&folder, "bake arm.urdf -o model", 0);
        assert_eq!(printed.contains("`part.dae`: the COLLADA unit"), metres != "1.0", "{printed}");
    }
}
