//! URDF, SRDF and MoveIt's joint limits.

use std::fmt::Write;

use glam::{DAffine3, DQuat, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::math::{Pose, Vec3};
use standoff_host::bake::reach::Reach;
use standoff_host::bake::{Setup, Sources, Standing, bake};
use standoff_host::robot::Geometry;

use crate::support::*;

pub fn blob(setup: anyhow::Result<Setup>) -> Vec<u8> {
    bake(&setup.unwrap()).unwrap().blob
}

pub fn standing(setup: &Setup, a: &str, b: &str) -> Standing {
    let [a, b] = [a, b].map(|name| setup.part_names().position(|part| part == name).unwrap());
    setup.standing(a, b)
}

#[test]
fn a_urdf_bakes_the_same_however_it_is_saved() {
    let folder = Folder::new();
    let clean = blob(folder.robot(URDF));
    let lines: Vec<_> = URDF.lines().collect();
    // The fingers keep their order, which sets the order of their parts.
    let tip_first = [0, 1, 11, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 13].map(|line| lines[line]).join("\n");
    let transmission = r#"<transmission name="t"><joint name="pan"><x/></joint></transmission></robot>"#;
    let variants = [
        URDF.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{URDF}").into_bytes(),
        utf16(URDF),
        [b"<!-- Gr\xf6\xdfe -->", &URDF.as_bytes()[21..]].concat(),
        edited(URDF, "<robot", "<!DOCTYPE robot>\n<!-- ${not} <xacro:used/> --><robot xmlns:xacro=\"x\"").into_bytes(),
        edited(URDF, "0.2 0.2 0.1", " 2e-1  +.2\t1E-1\n").into_bytes(),
        edited(URDF, r#"<axis xyz="0 0 1""#, r#"<axis xyz="0 0 2.5""#).into_bytes(),
        edited(URDF, r#"velocity="2""#, r#"velocity="2" effort="1" gear_velocity="7""#).into_bytes(),
        edited(URDF, "</robot>", transmission).into_bytes(),
        tip_first.into_bytes(),
    ];
    for (index, variant) in variants.into_iter().enumerate() {
        assert!(blob(folder.robot(variant)) == clean, "variant {index}");
    }
}

#[test]
fn meshes_are_found_by_every_kind_of_path() {
    let folder = Folder::new();
    let clean = blob(folder.robot(URDF));
    for path in ["ws/arm/meshes/my cube.STL", "ws/parts/cube.stl", "elsewhere/cube.stl"] {
        folder.write(path, cube());
    }
    folder.write("ws/arm/arm/__init__.py", "");
    let root = folder.path().display();
    let sources = Sources { packages: vec![format!("far={root}/elsewhere").parse().unwrap()], ..Sources::default() };
    let references = [
        "package://arm/meshes/my cube.STL",
        "package:///arm/meshes/my%20cube.stl",
        "package://parts/cube.stl",
        "package://far/cube.stl",
        "../meshes/my cube.stl",
        "..\\meshes\\my cube.STL",
        &format!("file://{root}/cube.stl"),
        &format!("{root}/cube.stl"),
    ];
    for reference in references {
        let urdf = folder.write("ws/arm/urdf/arm.urdf", edited(URDF, "cube.stl", reference));
        assert!(blob(Setup::read(&urdf, &sources)) == clean, "{reference}");
    }
}

#[test]
fn a_bad_urdf_is_refused_with_its_place_and_cause() {
    let folder = Folder::new();
    folder.write("lfs.stl", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    let closing = r#"<joint name="j" type="fixed"><parent link="left"/><child link="post"/></joint></robot>"#;
    let cases: &[(&str, &str, &[&str])] = &[
        ("cube.stl", "gone.stl", &["arm.urdf:6", "`hand`", "gone.stl", "missing"]),
        ("cube.stl", "package://nowhere/cube.stl", &["arm.urdf:6", "--package nowhere=DIR"]),
        ("cube.stl", "lfs.stl", &["arm.urdf:6", "Git LFS"]),
        ("0.05 0.05 0.05", "100 100 100", &["millimetres", "0.001"]),
        ("scale=", "scael=", &["arm.urdf:6", "did you mean `scale`"]),
        ("</robot>", "<xacro:include filename=\"a\"/></robot>", &["arm.urdf:14", "xacrodoc FILE"]),
        ("0.2 0.2 0.1", "${width} 0.2 0.1", &["arm.urdf:3", "xacrodoc FILE"]),
        ("</robot>", closing, &["arm.urdf:14", "kinematic loop", "`post`"]),
        (r#"<parent link="base"/>"#, r#"<parent link="left"/>"#, &["kinematic loop"]),
        ("\"fixed\"", "\"floating\"", &["arm.urdf:11", "`wrist`", "floating"]),
        ("\"revolute\"", "\"planar\"", &["arm.urdf:9", "`pan`", "planar"]),
        ("\"revolute\"", "\"revolut\"", &["arm.urdf:9", "did you mean `revolute`"]),
        (r#"<child link="boom""#, r#"<child link="bom""#, &["arm.urdf:10", "did you mean `boom`"]),
        ("</robot>", "<link name=\"loose\"/></robot>", &["arm.urdf:14", "`loose`"]),
        ("</robot>", "<link name=\"post\"/></robot>", &["arm.urdf:14", "second link", "arm.urdf:4"]),
        ("joint=\"grip\"", "joint=\"grip_too\"", &["arm.urdf:13", "ring"]),
        ("joint=\"grip\"", "joint=\"wrist\"", &["arm.urdf:13", "does not move"]),
        ("<axis xyz=\"0 0 1\"", "<axis xyz=\"0 0 0\"", &["arm.urdf:9", "axis"]),
        ("lower=\"-3\"", "lower=\"4\"", &["arm.urdf:9", "above its upper"]),
        ("upper=\"3\"", "uper=\"3\"", &["arm.urdf:9", "did you mean `upper`"]),
        ("0 0 0.4", "0 0 0,4", &["arm.urdf:10", "0 0 0,4", "3 numbers"]),
        ("0 0 0.4", "0 0 nan", &["arm.urdf:10", "3 numbers"]),
        ("radius=\"0.03\"", "radius=\"-0.03\"", &["arm.urdf:4", "radius"]),
        ("<link name=\"base\">", "<link name=\"base\"><colision/>", &["arm.urdf:3", "did you mean `collision`"]),
        ("</robot>", "", &["arm.urdf", "not well-formed"]),
    ];
    for (old, new, words) in cases {
        assert_refused(folder.robot(edited(URDF, old, new)), words);
    }
}

#[test]
fn what_a_urdf_leaves_out_is_noted_by_name() {
    let folder = Folder::new();
    let setup =
        folder.robot(URDF.replace("collision>", "visual>").replace("velocity=\"2\"", "velocity=\"0\"")).unwrap();
    assert!(setup.robot.links.iter().all(|link| link.geometry == Geometry::Visual && link.solids.len() == 1));
    assert_eq!(setup.robot.joints[1].velocity, f64::INFINITY);
    assert_says(&setup.notes.join("\n"), &["`hand` has no <collision>", "`pan`, `tilt`: the velocity limit"]);

    let setup = folder.robot(URDF.replace("collision>", "visual>").replace("cube.stl", "gone.stl")).unwrap();
    assert_says(&setup.notes.join("\n"), &["`hand` has no <collision>, and its visual mesh `gone.stl` is missing"]);

    let bare_finger = r#"<link name="left"><visual><geometry><mesh filename="gone.stl"/></geometry></visual></link>"#;
    let urdf = edited(URDF, URDF.lines().nth(6).unwrap(), bare_finger);
    assert_refused(folder.robot(urdf), &["arm.urdf:7", "`left`", "`gone.stl`", "moving part with no shape"]);
    assert!(folder.with("scene.toml", "margin = 0\nlink.left.geometry = 'none'").unwrap().solids(4).is_empty());

    let world =
        r#"<link name="world"/><joint name="free" type="floating"><parent link="world"/><child link="base"/></joint>"#;
    let setup = folder.robot(edited(URDF, "</robot>", &format!("{world}</robot>"))).unwrap();
    assert_says(&setup.notes.join("\n"), &["floating joint `free`"]);
    assert_eq!(setup.robot.joint_names().collect::<Vec<_>>(), ["pan", "tilt", "grip"]);
}

#[test]
fn an_srdf_exempts_the_links_that_it_names_and_no_others() {
    let folder = Folder::new();
    let setup = folder.with("arm.srdf", SRDF).unwrap();
    assert_eq!(standing(&setup, "base", "hand"), Standing::Srdf("Default".into()));
    assert_eq!(standing(&setup, "base", "boom"), Standing::Checked(0.005));
    assert_eq!(standing(&setup, "hand", "boom"), Standing::SameBody);
    assert_eq!(standing(&setup, "post", "hand"), Standing::Adjacent);

    let setup = folder.with("arm.srdf", edited(SRDF, "\"hand\"", "\"hnad\"")).unwrap();
    assert_eq!(standing(&setup, "base", "hand"), Standing::Checked(0.005));
    assert_says(&setup.notes.join("\n"), &["arm.srdf:3", "did you mean `hand`"]);

    let whole =
        r#"<robot><enable_collisions link1="left" link2="base"/><disable_default_collisions link="base"/></robot>"#;
    let setup = folder.with("arm.srdf", whole).unwrap();
    assert!(matches!(standing(&setup, "base", "right"), Standing::Srdf(_)));
    assert_eq!(standing(&setup, "base", "left"), Standing::Checked(0.005));
    assert_refused(folder.with("arm.srdf", edited(whole, "left", "lft")), &["arm.srdf:1", "did you mean `left`"]);
    assert_refused(folder.with("arm.srdf", URDF), &["not an SRDF"]);
}

#[test]
fn moveit_limits_only_tighten() {
    let folder = Folder::new();
    let setup = folder.with("limits.yaml", JOINT_LIMITS).unwrap();
    let limits: Vec<_> = setup.robot.joints.iter().map(|joint| (joint.velocity, joint.acceleration)).collect();
    assert_eq!(limits, [(1.5, 4.0), (2.0, 4.0), (0.2, f64::INFINITY)]);
    assert_says(&setup.notes.join("\n"), &["`grip`: no acceleration"]);
    let cases: &[(&str, &str, &[&str])] = &[
        ("max_acceleration: 4", "max_aceleration: 4", &["limits.yaml", "`pan`", "did you mean `max_acceleration`"]),
        ("max_acceleration: 4", "max_acceleration: 0", &["`pan`", "above 0"]),
        ("tilt:", "tlit:", &["limits.yaml", "did you mean `tilt`"]),
        ("joint_limits:", "limits:", &["limits.yaml", "joint_limits"]),
    ];
    for (old, new, words) in cases {
        assert_refused(folder.with("limits.yaml", edited(JOINT_LIMITS, old, new)), words);
    }
}

fn widened(pose: Pose) -> DAffine3 {
    let wide = |v: Vec3| DVec3::new(v.x.into(), v.y.into(), v.z.into());
    DAffine3::from_cols(wide(pose.rotation.x), wide(pose.rotation.y), wide(pose.rotation.z), wide(pose.translation))
}

/// A random tree as URDF, a position of each independent joint, and each link's frame there by quaternions.
fn random_tree(random: &mut SmallRng) -> (String, Vec<f64>, Vec<DAffine3>) {
    let ball = r#"<collision><geometry><sphere radius="0.01"/></geometry></collision>"#;
    let mut urdf = format!(r#"<robot><link name="0">{ball}</link>"#);
    let (mut frames, mut positions, mut moving) = (vec![DAffine3::IDENTITY], vec![0.0], Vec::new());
    for link in 1..12 {
        let [xyz, rpy, axis] =
            [0.3, 3.0, 2.0].map(|size| DVec3::from_array([(); 3].map(|()| random.random_range(-size..size))));
        let axis = [axis, DVec3::NEG_Z, DVec3::X][random.random_range(0..3)];
        let kind = ["revolute", "prismatic", "fixed"][random.random_range(0..if link == 1 { 2 } else { 3 })];
        let (parent, mut position, mut mimic) =
            (random.random_range(0..link), random.random_range(0.2..1.0), String::new());
        if !moving.is_empty() && random.random_bool(0.4) {
            let leader: usize = moving[random.random_range(0..moving.len())];
            let [multiplier, offset] = [(); 2].map(|()| random.random_range(-1.5..1.5));
            mimic = format!(r#"<mimic joint="{leader}" multiplier="{multiplier}" offset="{offset}"/>"#);
            position = multiplier * positions[leader] + offset;
        }
        let words = |v: DVec3| format!("{} {} {}", v.x, v.y, v.z);
        write!(urdf, r#"<link name="{link}">{ball}</link><joint name="{link}" type="{kind}">{mimic}"#).unwrap();
        write!(urdf, r#"<parent link="{parent}"/><child link="{link}"/><limit lower="0.2" upper="1"/>"#).unwrap();
        write!(urdf, r#"<origin xyz="{}" rpy="{}"/><axis xyz="{}"/></joint>"#, words(xyz), words(rpy), words(axis))
            .unwrap();
        let origin =
            DAffine3::from_rotation_translation(DQuat::from_euler(glam::EulerRot::ZYX, rpy.z, rpy.y, rpy.x), xyz);
        let motion = match kind {
            "revolute" => DAffine3::from_quat(DQuat::from_scaled_axis(axis.normalize() * position)),
            "prismatic" => DAffine3::from_translation(axis.normalize() * position),
            _ => DAffine3::IDENTITY,
        };
        frames.push(frames[parent] * origin * motion);
        positions.push(position);
        moving.extend((kind != "fixed").then_some(link));
    }
    (urdf + "</robot>", positions, frames)
}

#[test]
fn random_trees_keep_their_kinematics_and_stay_within_their_reach() {
    let (folder, mut random) = (Folder::new(), SmallRng::seed_from_u64(1));
    for _ in 0..200 {
        let (urdf, positions, expected) = random_tree(&mut random);
        let setup = folder.robot(&urdf).unwrap();
        let number = |name: &str| name.parse::<usize>().unwrap();
        let pose: Vec<_> = setup.robot.joint_names().map(|name| positions[number(name)]).collect();
        let (blueprint, reach) = (bake(&setup).unwrap().blueprint, Reach::of(&setup.robot, &setup.bodies));
        let mut bodies = vec![DAffine3::IDENTITY];
        for body in &blueprint.bodies {
            let amount = f64::from(body.gain) * pose[body.joint] + f64::from(body.offset);
            let motion = if body.slides {
                DAffine3::from_translation(DVec3::Z * amount)
            } else {
                DAffine3::from_rotation_z(amount)
            };
            bodies.push(bodies[body.parent] * widened(body.origin) * motion);
        }
        for (part, parsed) in blueprint.parts.iter().zip(setup.robot.link_poses(&pose)) {
            let expected = expected[number(&part.name)];
            assert!(parsed.abs_diff_eq(expected, 1e-12), "{urdf}");
            assert!((bodies[part.body] * widened(part.pose)).abs_diff_eq(expected, 3e-6), "{urdf}");
            assert!(part.body == 0 || expected.translation.distance(reach.centre) + 0.01 <= reach.radius + 1e-12);
        }
    }
}
