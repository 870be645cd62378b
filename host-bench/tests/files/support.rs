//! A small robot to vary, and a folder to vary it in.

use std::path::{Path, PathBuf};

use anyhow::Result;
use standoff_host::bake::{Setup, Sources};
use tempfile::TempDir;

/// A post that turns, an arm that tilts, and two fingers that slide apart.
pub const URDF: &str = r#"<?xml version="1.0"?>
<robot name="arm">
  <link name="base"><collision><geometry><box size="0.2 0.2 0.1"/></geometry></collision></link>
  <link name="post"><collision><origin xyz="0 0 0.2"/><geometry><cylinder radius="0.03" length="0.3"/></geometry></collision></link>
  <link name="boom"><collision><origin xyz="0.2 0 0"/><geometry><box size="0.4 0.04 0.04"/></geometry></collision></link>
  <link name="hand"><collision><geometry><mesh filename="cube.stl" scale="0.05 0.05 0.05"/></geometry></collision></link>
  <link name="left"><collision><geometry><sphere radius="0.01"/></geometry></collision></link>
  <link name="right"><collision><geometry><sphere radius="0.01"/></geometry></collision></link>
  <joint name="pan" type="revolute"><parent link="base"/><child link="post"/><axis xyz="0 0 1"/><limit lower="-3" upper="3" velocity="2"/></joint>
  <joint name="tilt" type="revolute"><parent link="post"/><child link="boom"/><origin xyz="0 0 0.4"/><axis xyz="0 1 0"/><limit lower="-1.5" upper="1.5" velocity="2"/></joint>
  <joint name="wrist" type="fixed"><parent link="boom"/><child link="hand"/><origin xyz="0.4 0 0"/></joint>
  <joint name="grip" type="prismatic"><parent link="hand"/><child link="left"/><origin xyz="0.1 0.02 0"/><axis xyz="0 1 0"/><limit lower="0" upper="0.04" velocity="0.2"/></joint>
  <joint name="grip_too" type="prismatic"><parent link="hand"/><child link="right"/><origin xyz="0.1 -0.02 0"/><axis xyz="0 1 0"/><mimic joint="grip" multiplier="-1"/></joint>
</robot>
"#;

pub const SRDF: &str = r#"<robot name="arm">
  <disable_collisions link1="left" link2="right" reason="Never"/>
  <disable_collisions link1="hand" link2="base" reason="Default"/>
</robot>
"#;

pub const SCENE: &str = r#"margin = 0.005

[[obstacle]]
name = "table"
box = [2.0, 2.0, 0.04]
xyz = [0.0, 0.0, -0.02]
touches = ["post"]
"#;

/// Uses every key.
pub const FULL_SCENE: &str = r#"margin = 0.005
skip = [["left", "base"]]
check = [["hand", "base"], ["boom", "post"]]
budget = 200000
[[obstacle]]
name = "floor"
half_space = [0, 0, 1]
touches = ["post"]

[[obstacle]]
name = "glass vase"
cylinder = [0.05, 0.2]
xyz = [0.0, 0.4, 0.1]
rpy = [0.0, 0.0, 0.5]
margin = 0.02

[[obstacle]]
name = "crate"
mesh = "cube.stl"
scale = [0.1, 0.2, 0.1]
xyz = [0.0, -0.6, 0.0]

[keep_in]
box = [2, 2, 2]
xyz = [0, 0, 0.5]

[link.boom]
margin = 0.01

[[pair]]
between = ["left", "glass vase"]
margin = 0.001

[servos]
lag = 0.03
resolution = 0.0015
tracking = 0.2
acceleration = 10

[joint.grip]
upper = 0.03
velocity = 0.1
acceleration = 1
resolution = 0.0001

[[rest]]
name = "parked"
pose = { tilt = 0.8, pan = 0.5, grip = 0 }
within = 0.1
pairs = [["left", "floor"]]

[room]
obstacles = 2
held = 0
point_boxes = 16
contacts = 24
"#;

/// Servos that follow within a tick of 10 ms, to 10 mrad or 1 mm at rest.
pub const FITTED_SCENE: &str = r#"margin = 0.005
only_slows = true

[servo_model]
delay = 0.001
frequency = 300
damping = 0.75
period = 0.0125
fade = 0.25
saturation = 4

[servo_model.joints]
pan = { error = 0.01, compliance = 0, gains = { pan = 0.02 } }
tilt = { error = 0.01, compliance = 0.005, gains = { tilt = 0.03, pan = 0.004 } }
grip = { error = 0.001, compliance = 0, gains = {} }

[servo_model.moments]
post = [0, 0, 0.8]
boom = [0.4, 0, 0]
left = [0, 0, 0]
right = [0, 0, 0]
"#;

pub const JOINT_LIMITS: &str = "default_velocity_scaling_factor: 0.1
joint_limits:
  pan: &turning
    has_velocity_limits: true
    max_velocity: 1.5
    has_acceleration_limits: true
    max_acceleration: 4
    has_jerk_limits: true
    max_jerk: 100
  tilt:
    <<: *turning
    max_velocity: 9
  grip:
    has_acceleration_limits: false
    max_acceleration: 0
  grip_too:
    has_velocity_limits: false
";

pub const LOG: &str = "time,pan,tilt,grip\n0.00,0.5,-0.25,0.01\n0.01,0.51,-0.26,0.011\n0.02,0.52,-0.27,0.012\n";

/// The cube from the origin to (1, 1, 1), as ASCII STL.
pub fn cube() -> String {
    let corner = |index: usize| format!("vertex {} {} {}\n", index & 1, index >> 1 & 1, index >> 2);
    let quads = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let facet = |corners: [usize; 3]| {
        format!("facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n", corners.map(corner).concat())
    };
    format!("solid cube\n{}endsolid cube\n", triangles.map(facet).collect::<String>())
}

/// `text` with the first `old` replaced, which must be there.
#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old} to replace");
    text.replacen(old, new, 1)
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[track_caller]
pub fn assert_says(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "`{word}` is not in: {message}");
    }
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &[&str]) {
    match result {
        Ok(_) => panic!("accepted, but should say {words:?}"),
        Err(error) => assert_says(&format!("{error:#}"), words),
    }
}

/// Starts with `arm.urdf` and its mesh.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("arm.urdf", URDF);
        folder.write("cube.stl", cube());
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Some file systems wait for the disk when a file is overwritten in place.
        let _ = std::fs::remove_file(&path);
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn robot(&self, urdf: impl AsRef<[u8]>) -> Result<Setup> {
        Setup::read(&self.write("arm.urdf", urdf), &Sources::default())
    }

    /// Reads `arm.urdf` with one more file, whose kind its extension gives.
    pub fn with(&self, name: &str, content: impl AsRef<[u8]>) -> Result<Setup> {
        let (path, mut sources) = (Some(self.write(name, content)), Sources::default());
        match name.rsplit('.').next() {
            Some("toml") => sources.scene = path,
            Some("srdf") => sources.srdf = path,
            Some("yaml") => sources.joint_limits = path,
            _ => {}
        }
        Setup::read(&self.path().join("arm.urdf"), &sources)
    }
}
