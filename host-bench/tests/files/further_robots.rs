//! Scenes with several robots, and with joints that wrap.

use glam::{DAffine3, DVec3};
use standoff::guard::{Cause, Guard};
use standoff::model::Model;
use standoff_host::bake::{Standing, bake};

use crate::robots::standing;
use crate::support::*;

const FACING: &str = r#"margin = 0.005
[[robot]]
name = "other"
urdf = "more/arm.urdf"
xyz = [0.8, 0, 0]
rpy = [0, 0, 3.141592653589793]
"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("more/arm.urdf", URDF);
    folder.write("more/cube.stl", cube());
    folder
}

#[test]
fn a_further_robot_has_its_own_place_names_and_files() {
    let folder = folder();
    folder.write("more/arm.srdf", SRDF);
    folder.write("more/limits.yaml", JOINT_LIMITS);
    let more = "srdf = 'more/arm.srdf'\njoint_limits = 'more/limits.yaml'\n[joint.'other/tilt']\nupper = 1\n";
    let setup = folder.with("scene.toml", format!("{FACING}{more}[link.'other/left']\ngeometry = 'none'")).unwrap();
    let names: Vec<_> = setup.robot.joint_names().collect();
    assert_eq!(names, ["pan", "tilt", "grip", "other/pan", "other/tilt", "other/grip"]);
    let joints = &setup.robot.joints;
    assert_eq!([joints[0].velocity, joints[3].velocity, joints[1].upper, joints[4].upper], [2.0, 1.5, 1.5, 1.0]);
    assert_eq!(standing(&setup, "other/hand", "other/base"), Standing::Srdf("Default".into()));
    assert_eq!(standing(&setup, "hand", "base"), Standing::Checked(0.005));
    assert_eq!(standing(&setup, "other/left", "left"), Standing::NoGeometry);

    let poses = setup.robot.link_poses(&[0.3, -0.4, 0.02, 0.3, -0.4, 0.02]);
    let place = DAffine3::from_translation(DVec3::X * 0.8) * DAffine3::from_rotation_z(std::f64::consts::PI);
    let (first, second) = poses.split_at(poses.len() / 2);
    assert!(first.iter().zip(second).all(|(own, other)| (place * *own).abs_diff_eq(*other, 1e-12)));
}

#[test]
fn a_first_link_is_checked_against_the_other_robots_base() {
    let folder = Folder::new();
    let shape = r#"<collision><geometry><sphere radius="0.05"/></geometry></collision>"#;
    let cart = format!(
        r#"<robot name="cart"><link name="base">{shape}</link><link name="cart">{shape}</link>
        <joint name="slide" type="prismatic"><parent link="base"/><child link="cart"/><axis xyz="1 0 0"/>
        <limit lower="-1" upper="1" velocity="1"/></joint></robot>"#
    );
    folder.write("arm.urdf", cart);
    let setup =
        folder.with("scene.toml", "margin = 0.005\n[[robot]]\nname = 'b'\nurdf = 'arm.urdf'\nxyz = [0.5, 0, 0]");
    let blob = bake(&setup.unwrap()).unwrap().blob;
    let model = Model::from_bytes(&blob).unwrap();
    for (start, goal, joint) in [([0.0, 0.9], [0.6, 0.9], 0), ([-0.9, 0.0], [-0.9, -0.6], 1)] {
        let memory = &mut vec![0; Guard::words(&model)];
        let mut guard = Guard::new(model, memory, &start).unwrap();
        let causes: Vec<_> = (0..100).map(|_| guard.step(&goal, 0.01).blocked_by()).collect();
        let gap = 0.4 - guard.position()[joint].abs();
        assert!((0.005..0.006).contains(&gap) && matches!(causes[99], Some(Cause::Pair(..))), "{gap}");

        guard.restart(&start).unwrap();
        guard.set_margin(model.part(["b/base", "base"][joint]).unwrap(), 0.05).unwrap();
        let gap = 0.4 - (0..100).map(|_| guard.step(&goal, 0.01).position()[joint].abs()).fold(0.0, f32::max);
        assert!((0.05..0.051).contains(&gap), "{gap}");
    }
}

#[test]
fn a_bad_robot_is_refused_by_its_place_and_name() {
    let refused = |scene: String, words: &[&str]| assert_refused(folder().with("scene.toml", scene), words);
    refused(edited(FACING, "more/arm", "lost"), &["scene.toml:3", "other", "lost.urdf"]);
    refused(edited(FACING, "xyz = [0.8, 0, 0]\n", ""), &["scene.toml", "xyz"]);
    refused(FACING.to_owned() + &edited(FACING, "margin = 0.005\n", ""), &["scene.toml:8", "a second robot"]);
    refused("margin = 0.005\n".to_owned() + &edited(FACING, "margin = 0.005\n", "").repeat(33), &["32"]);

    let folder = folder();
    folder.write("arm.urdf", edited(URDF, r#"name="tilt""#, r#"name="other/pan""#));
    assert_refused(folder.with("scene.toml", FACING), &["other/pan", "another name"]);
}

#[test]
fn only_a_continuous_joint_wraps() {
    let (folder, scene) = (Folder::new(), "margin = 0.005\n[joint.pan]\nwraps = true\n");
    assert_refused(folder.with("scene.toml", scene), &["scene.toml:2", "pan", "continuous"]);

    let endless = edited(URDF, r#"name="pan" type="revolute""#, r#"name="pan" type="continuous""#);
    folder.write("arm.urdf", &endless);
    let blob = bake(&folder.with("scene.toml", scene).unwrap()).unwrap().blob;
    let wraps: Vec<_> = Model::from_bytes(&blob).unwrap().joints().map(|it| (it.wraps, it.tracking)).collect();
    assert_eq!(wraps, [(true, 1.0), (false, f32::INFINITY), (false, f32::INFINITY)]);
    assert_refused(folder.with("scene.toml", format!("{scene}[servos]\nlag = 0.6")), &["pan", "within the lag"]);

    let geared = r#"<link name="gear"/><joint name="geared" type="continuous"><parent link="base"/><child link="gear"/>
        <axis xyz="0 0 1"/><mimic joint="pan" multiplier="0.5"/></joint></robot>"#;
    folder.write("arm.urdf", edited(&endless, "</robot>", geared));
    assert_refused(folder.with("scene.toml", scene), &["scene.toml:2", "pan", "geared"]);
}
