//! What is made of an MJCF, and what is refused. `tests/python/test_mjcf.py` compares the geometry with MuJoCo's.

use std::f64::consts::PI;

use anyhow::Result;
use glam::DVec3;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use standoff_host::bake::{Setup, Sources, Standing, bake};
use standoff_host::robot::Geometry;

use crate::command::{run, text};
use crate::limits::mutated;
use crate::support::*;

/// A post on a plinth, an arm, a wrist of two joints, and two fingers that slide apart.
const MJCF: &str = r#"<mujoco model="arm">
  <compiler angle="radian" eulerseq="zyx"/>
  <default><joint range="-1.5 1.5"/><default class="drawn"><geom contype="0" conaffinity="0"/></default></default>
  <asset><mesh file="cube.stl" scale="0.05 0.05 0.05"/><mesh name="tip" vertex="0 0 0 .02 0 0 0 .02 0 0 0 .02"/></asset>
  <worldbody>
    <geom name="floor" type="plane" size="1 1 1"/>
    <geom name="plinth" type="box" size="0.1 0.1 0.05" pos="0 0 0.05"/>
    <geom name="mark" class="drawn" size="0.01" pos="0.3 0 0.3"/>
    <body name="post" pos="0 0 0.1" euler="0.5 0 0">
      <joint name="pan"/><geom type="cylinder" size="0.03" fromto="0 0 0 0 0 0.3"/>
      <body name="boom" pos="0.2 0 0.3">
        <joint name="tilt" axis="0 1 0" pos="-0.2 0 0" ref="0.25"/><geom name="bar" type="box" size="0.2 0.02 0.02"/>
        <frame pos="0.2 0 0" zaxis="0 0 1"><body name="hand">
          <joint name="yaw"/><joint name="roll" axis="1 0 0"/>
          <geom type="mesh" mesh="cube"/><geom class="drawn" size="0.5" mass="0"/>
          <body name="left" pos="0.1 0.02 0" quat="1 0 0 0">
            <joint name="grip" type="slide" axis="0 1 0" range="0 0.04"/><geom name="pad" type="mesh" mesh="tip"/>
          </body>
          <body name="right" pos="0.1 -0.02 0">
            <joint name="grip_too" type="slide" axis="0 1 0" range="-0.04 0"/><geom class="drawn" size="0.01"/>
            <inertial pos="0 0 0.01" mass="0.05" diaginertia="1 1 1"/>
          </body>
        </body></frame>
      </body>
    </body>
  </worldbody>
  <equality><joint joint1="grip_too" joint2="grip" polycoef="0 -1 0 0 0"/></equality>
  <contact><exclude body1="left" body2="post"/></contact>
</mujoco>
"#;

fn with_scene(folder: &Folder, mjcf: impl AsRef<[u8]>, scene: &str) -> Result<Setup> {
    let scene = Some(folder.write("scene.toml", format!("margin = 0.005\n{scene}")));
    Setup::read(&folder.write("arm.xml", mjcf), &Sources { scene, ..Sources::default() })
}

fn read(folder: &Folder, mjcf: impl AsRef<[u8]>) -> Result<Setup> {
    Setup::read(&folder.write("arm.xml", mjcf), &Sources::default())
}

fn link(setup: &Setup, name: &str) -> usize {
    setup.part_names().position(|part| part == name).unwrap()
}

fn is_checked(setup: &Setup, a: &str, b: &str) -> bool {
    matches!(setup.standing(link(setup, a), link(setup, b)), Standing::Checked(_))
}

fn after(text: &str, old: &str, added: &str) -> String {
    edited(text, old, &format!("{old}{added}"))
}

#[test]
fn pairs_are_left_out_only_for_a_stated_cause() {
    let folder = Folder::new();
    let setup = read(&folder, MJCF).unwrap();
    let checked = |setup: &Setup| {
        [["post", "floor"], ["post", "plinth"], ["left", "post"], ["right", "post"], ["hand", "boom"], ["hand", "post"]]
            .map(|[a, b]| is_checked(setup, a, b))
    };
    assert_eq!(checked(&setup), [true, false, false, true, false, true]);
    assert_says(
        &setup.notes.join("\n"),
        &["`plinth with post`: within", "`hand`: as in MuJoCo", "`floor`, `plinth`: fixed"],
    );

    let scene = r#"skip = [["floor", "post"]]
        check = [["plinth", "post"], ["left", "post"], ["hand", "boom"]]"#;
    assert_eq!(checked(&with_scene(&folder, MJCF, scene).unwrap()), [false, true, true, true, true, true]);

    let unfiltered = after(MJCF, "</worldbody>", r#"<option><flag filterparent="disable"/></option>"#);
    assert!(is_checked(&read(&folder, unfiltered).unwrap(), "hand", "boom"));
    let from_world = read(&folder, after(MJCF, "<contact>", r#"<exclude body1="world" body2="hand"/>"#)).unwrap();
    assert!(!is_checked(&from_world, "hand", "floor") && is_checked(&from_world, "left", "floor"));
    let paired = after(MJCF, "<contact>", r#"<exclude body1="left" body2="world"/><pair geom1="mark" geom2="pad"/>"#);
    assert!(is_checked(&read(&folder, paired).unwrap(), "left", "mark"));
}

#[test]
fn geoms_that_are_only_drawn_stand_in_on_the_robot_alone() {
    let folder = Folder::new();
    let shapes = |setup: &Setup| {
        let links = ["hand", "right", "mark"].map(|name| &setup.robot.links[link(setup, name)]);
        links.map(|link| (link.geometry, link.solids.len()))
    };
    let setup = read(&folder, MJCF).unwrap();
    assert_eq!(shapes(&setup), [(Geometry::Collision, 1), (Geometry::Visual, 1), (Geometry::None, 0)]);
    assert_says(&setup.notes.join("\n"), &["`mark`: NOT GUARDED", "link `right`"]);
    let scene = "link.hand.geometry = 'visual'\nlink.right.geometry = 'none'\nlink.mark.geometry = 'visual'";
    let chosen = with_scene(&folder, MJCF, scene).unwrap();
    assert_eq!(shapes(&chosen), [(Geometry::Visual, 1), (Geometry::None, 0), (Geometry::Visual, 1)]);
    assert_refused(with_scene(&folder, MJCF, "link.boom.geometry = 'visual'"), &["arm.xml:11", "`boom`"]);
}

#[test]
fn masses_come_from_the_inertial_or_the_geoms() {
    let folder = Folder::new();
    let expect = |mjcf: &str, name: &str, kilograms: f64, centre: [f64; 3]| {
        let setup = read(&folder, mjcf).unwrap();
        let mass = setup.robot.links[link(&setup, name)].mass.unwrap();
        assert!((mass.kilograms - kilograms).abs() < 1e-6 && mass.centre.abs_diff_eq(centre.into(), 1e-6), "{mass:?}");
    };
    expect(MJCF, "post", 1000.0 * PI * 0.03 * 0.03 * 0.3, [0.0, 0.0, 0.15]);
    expect(MJCF, "hand", 0.125, [0.025; 3]);
    expect(MJCF, "left", 0.008 / 6.0, [0.005; 3]);
    expect(MJCF, "right", 0.05, [0.0, 0.0, 0.01]);
    expect(&after(MJCF, "<compiler", r#" inertiafromgeom="true""#), "right", 0.004 * PI / 3.0, [0.0; 3]);
    let weights = r#"<geom size="0.01" pos="0.1 0 0" mass="0.16"/><geom size="0.1" group="6"/>"#;
    expect(&after(MJCF, r#"ref="0.25"/>"#, weights), "boom", 0.8, [0.02, 0.0, 0.0]);
}

#[test]
fn what_is_held_or_passed_over_gets_a_note() {
    let folder = Folder::new();
    let mocap = r#"<worldbody><body name="target" mocap="true"/></worldbody>
        <equality><weld body1="target" body2="hand"/></equality>"#;
    let cases = [
        ("<worldbody>", r#"<body name="dice" pos="1 0 1"><freejoint/><geom size="0.1"/></body>"#, "`dice`: a loose"),
        ("<worldbody>", r#"<body name="bug"><freejoint/><body><joint/></body></body>"#, "`bug`: the free joint"),
        ("<worldbody>", r#"<body><joint name="x" type="slide" range="0 0"/></body>"#, "`x`: a slide without"),
        ("</worldbody>", mocap, "`hand`: the equality with a mocap body"),
        ("</worldbody>", r#"<tendon><fixed name="cord" range="0 1"/></tendon>"#, "`cord`: a tendon"),
        ("</worldbody>", r#"<actuator><position joint="pan" ctrlrange="-1 1"/></actuator>"#, "`pan`: the actuator's"),
        (r#"name="yaw""#, r#" limited="false""#, "`yaw`: `limited` is false"),
    ];
    let plain = read(&folder, MJCF).unwrap().notes.join("\n");
    for (old, added, note) in cases {
        assert_says(&read(&folder, after(MJCF, old, added)).unwrap().notes.join("\n"), &[note]);
        assert!(!plain.contains(note));
    }
}

#[test]
fn equalities_take_away_one_joint_each() {
    let folder = Folder::new();
    let names = |mjcf: &str| read(&folder, mjcf).unwrap().robot.joint_names().collect::<Vec<_>>().join(" ");
    assert_eq!(names(MJCF), "pan tilt yaw roll grip");
    let disabled = after(MJCF, "</worldbody>", r#"<option><flag equality="disable"/></option>"#);
    assert_eq!(names(&disabled), "pan tilt yaw roll grip grip_too");
    assert_eq!(
        names(&after(MJCF, "<equality>", r#"<joint joint1="grip" joint2="grip_too" polycoef="0 -1"/>"#)),
        "pan tilt yaw roll grip_too"
    );

    // One joint follows two, so the first of those follows the second: yaw = 2 roll, and yaw = 0.2 + 4 pan.
    let twice =
        r#"<joint joint1="yaw" joint2="roll" polycoef="0 2"/><joint joint1="yaw" joint2="pan" polycoef="0.2 4"/>"#;
    let setup = read(&folder, after(MJCF, "<equality>", twice)).unwrap();
    let (roll, pan) = (setup.robot.links[link(&setup, "hand")].motion.unwrap(), &setup.robot.joints[0]);
    assert_eq!((roll.joint, roll.gain, roll.offset), (0, 2.0, 0.1));
    assert!((pan.lower + 1.7 / 4.0).abs() < 1e-12 && (pan.upper - 1.3 / 4.0).abs() < 1e-12);
    assert_says(&setup.notes.join("\n"), &["`pan`: the range is narrowed"]);
}

#[test]
fn an_ellipsoid_is_enclosed_closely() {
    let setup = read(&Folder::new(), edited(MJCF, r#""bar" type="box""#, r#""bar" type="ellipsoid""#)).unwrap();
    for face in setup.solids(link(&setup, "boom"))[0].faces().unwrap() {
        let [a, b, c] = face.map(|corner| corner / DVec3::new(0.2, 0.02, 0.02));
        assert!((b - a).cross(c - a).normalize().dot(a) >= 1.0 - 1e-12 && a.length() < 1.005, "{a}");
    }
}

#[test]
fn what_cannot_be_modelled_or_is_miswritten_is_refused_with_its_place() {
    let folder = Folder::new();
    let (in_boom, in_equality) = (r#"ref="0.25"/>"#, "<equality>");
    let added: &[(&str, &str, &[&str])] = &[
        (in_boom, r#"<joint name="hip" type="ball"/>"#, &[":12:", "ball joint `hip`"]),
        (in_boom, "<freejoint/>", &[":12:", "free joint"]),
        (in_boom, r#"<flexcomp name="rag"/>"#, &[":12:", "<flexcomp> `rag`"]),
        (in_boom, "<composite/>", &[":12:", "<composite>"]),
        (in_boom, "<replicate/>", &[":12:", "<replicate>", "mj_saveLastXML"]),
        (in_boom, "<attach/>", &[":12:", "<attach>"]),
        (in_boom, r#"<frame scale="2"/>"#, &[":12:", "`scale`"]),
        (in_boom, r#"<geom type="hfield"/>"#, &[":12:", "hfield", "geometry = \"none\""]),
        (in_boom, r#"<geom type="plane"/>"#, &[":12:", "a body that moves"]),
        (in_boom, r#"<geom mesh="cube"/>"#, &[":12:", "sphere that is fitted to a mesh"]),
        (in_boom, r#"<geom type="mesh" mesh="cub"/>"#, &[":12:", "did you mean `cube`"]),
        (in_boom, r#"<geom type="box" size="1 1"/>"#, &[":12:", "three numbers"]),
        (in_boom, r#"<geom size="0,1"/>"#, &[":12:", "`0,1`"]),
        (in_boom, r#"<geom size="1" xyz="1 0 0"/>"#, &[":12:", "attribute `xyz`"]),
        (in_boom, r#"<geom size="1" class="draw"/>"#, &[":12:", "did you mean `drawn`"]),
        (in_boom, r#"<geom size="1" quat="1 0 0 0" euler="0 0 0"/>"#, &[":12:", "both `quat` and `euler`"]),
        (in_boom, r#"<geom size="1" xyaxes="1 0 0 2 0 0"/>"#, &[":12:", "no direction"]),
        (in_boom, r#"<goem size="1"/>"#, &[":12:", "did you mean `geom`"]),
        (in_boom, r#"<site><geom size="1"/></site>"#, &[":12:", "cannot hold"]),
        (in_boom, r#"<joint name="pan"/>"#, &[":12:", "a second joint called `pan`"]),
        (in_boom, r#"<joint range="1 -1"/>"#, &[":12:", "from 1 to -1"]),
        (in_equality, r#"<connect name="rod" body1="left" body2="post"/>"#, &[":27:", "<connect> `rod`", "loop"]),
        (in_equality, r#"<weld body1="hand"/>"#, &[":27:", "<weld>", "loop"]),
        (in_equality, r#"<tendon tendon1="a"/>"#, &[":27:", "<tendon>"]),
        (in_equality, r#"<joint joint1="yaw" joint2="pan" polycoef="0 1 2"/>"#, &[":27:", "`yaw` is nonlinear"]),
        (in_equality, r#"<joint joint1="grip" joint2="grip_too"/>"#, &[":27:", "contradicts"]),
        (in_equality, r#"<joint joint1="yaw" joint2="pan" polycoef="5 1"/>"#, &[":14:", "outside its `range`"]),
        ("</worldbody>", "<deformable><flex/></deformable>", &[":26:", "<flex>"]),
        ("<compiler", r#" coordinate="global""#, &[":2:", "global"]),
        ("<compiler", r#" autolimits="false""#, &[":10:", "`pan`", "`limited`"]),
        ("<compiler", r#" meshdir="elsewhere""#, &[":4:", "elsewhere/cube.stl"]),
        ("<worldbody>", r#"<geom type="plane" pos="0 0 9"/>"#, &[":5:", "behind this plane"]),
    ];
    for (old, added, words) in added {
        assert_refused(read(&folder, after(MJCF, old, added)), &[&["arm.xml:"], *words].concat());
    }
    assert_refused(read(&folder, "<mujocoinclude><body/></mujocoinclude>"), &["arm.xml:1", "only a part"]);
}

#[test]
fn includes_and_meshes_are_found_as_mujoco_finds_them() {
    let folder = Folder::new();
    let mesh = r#"<mesh file="cube.stl" scale="0.05 0.05 0.05"/>"#;
    let mjcf = edited(MJCF, mesh, r#"<include file="parts\outer.xml"/>"#);
    folder.write("parts/outer.xml", r#"<mujoco><include file="inner.xml"/></mujoco>"#);
    folder
        .write("parts/inner.xml", utf16(r#"<any><mesh name="cube" file="C:\old\block.stl" scale=".1 .1 .1"/></any>"#));
    folder.write("meshes/parts/block.stl", cube());
    assert_refused(read(&folder, &mjcf), &["inner.xml:1", "block.stl"]);
    let mjcf = after(&mjcf, "<compiler", r#" strippath="true" assetdir="other" meshdir="meshes""#);
    assert!(read(&folder, &mjcf).unwrap().files.contains(&folder.path().join("meshes/parts/block.stl")));

    let before = text(&folder, "parts/outer.xml");
    run(&folder, "bake arm.xml -o parts/outer.xml", 2);
    assert_eq!(text(&folder, "parts/outer.xml"), before);
    folder.write("inner.xml", "<any>\n<mesh/></any>");
    assert_refused(read(&folder, &mjcf), &["inner.xml:2", "`file`"]);
}

#[test]
fn models_past_the_limits_are_refused() {
    let folder = Folder::new();
    let refuse = |added: &str, words: &[&str]| assert_refused(read(&folder, after(MJCF, "<worldbody>", added)), words);
    let include = |name: &str| format!(r#"<include file="{name}.xml"/>"#);
    refuse(&include("arm"), &["arm.xml:5", "includes itself"]);
    refuse(&include("absent"), &["arm.xml:5", "`absent.xml` is missing"]);
    folder.write("ring/a.xml", format!("<a>{}</a>", include("../ring/a")));
    refuse(&include("ring/a"), &["a.xml:1", "includes itself"]);
    for level in 0..1100 {
        folder.write(&format!("chain{level}.xml"), format!("<a>{}</a>", include(&format!("chain{}", level + 1))));
    }
    folder.write("chain1100.xml", "<a/>");
    refuse(&include("chain0"), &["1024 files"]);
    refuse(&include("chain900"), &["128 deep"]);
    for level in 0..30 {
        folder
            .write(&format!("bomb{level}.xml"), format!("<a>{}</a>", include(&format!("bomb{}", level + 1)).repeat(9)));
    }
    refuse(&include("bomb0"), &["bomb0.xml:1", "already included"]);
    for name in ["big.xml", "bigger.xml"] {
        folder.write(name, format!("<a>{}</a>", " ".repeat(9 << 20)));
    }
    refuse(&(include("big") + &include("bigger")), &["arm.xml:5", "16 MiB"]);
    refuse(&"<body>".repeat(100_000), &["arm.xml", "128 deep"]);
    refuse(&"<body/>".repeat(2000), &["arm.xml:5", "1024 bodies"]);
    refuse(&r#"<geom size="1"/>"#.repeat(2000), &["arm.xml:5", "1024 links"]);
    refuse(&r#"<geom size="1"/>"#.repeat(20_000), &["arm.xml:5", "16384 geoms"]);
    refuse(&"<body><joint/></body>".repeat(200), &["arm.xml:5", "128 joints"]);
}

#[test]
fn mutated_models_are_read_or_refused_by_name() {
    let (folder, mut random, mut accepted) = (Folder::new(), SmallRng::seed_from_u64(13), 0);
    let count = std::env::var("STANDOFF_SEEDS").map_or(1500, |count| count.parse().unwrap());
    for _ in 0..count {
        // Fitting covers is slow beside reading, so only some of those that are read go on to it.
        let bake_some = |setup| if accepted % 8 == 0 { bake(&setup).map(drop) } else { Ok(()) };
        match read(&folder, mutated(MJCF, &mut random)).and_then(bake_some) {
            Ok(()) => accepted += 1,
            Err(error) => assert_says(&format!("{error:#}"), &["arm.xml"]),
        }
    }
    assert!((count / 50..count / 2).contains(&accepted), "{accepted} were accepted");
}
