//! An SO-101 over a table, with a calibration, and its true height by brute force on its meshes.

use std::f64::consts::TAU;
use std::sync::OnceLock;

use glam::DVec3;
use standoff_host::bake::{Setup, Sources, bake};
use standoff_host::cover::Shape;

use crate::servos::Servo;

const JOINTS: [&str; 6] = ["shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"];
pub const RANGES: [[u16; 2]; 6] = [[790, 3270], [850, 3230], [920, 3140], [1000, 3140], [0, 4095], [2030, 3290]];
const OFFSETS: [i32; 6] = [-1470, 157, 1190, -2, 0, 2047];
/// The URDF's lower limit of the gripper, at which it is closed.
const CLOSED: f64 = -0.174533;
/// As in the bridge's scene.
pub const MARGIN: f64 = 0.003;
const TABLE: f64 = -0.0024;

pub const HOME: [f64; 6] = [0.0, -0.5, 0.5, 0.5, 0.0, 0.5];
pub const BESIDE: [f64; 6] = [0.9, -0.3, 0.1, 0.3, -0.6, 0.9];
pub const IN_THE_TABLE: [f64; 6] = [0.2, 0.6, 0.3, 0.6, 0.1, 0.4];

fn zero(joint: usize) -> f64 {
    let [low, high] = RANGES[joint].map(f64::from);
    if JOINTS[joint] == "gripper" { low - CLOSED * 4096.0 / TAU } else { (low + high) / 2.0 }
}

pub fn counts(pose: [f64; 6]) -> [u16; 6] {
    std::array::from_fn(|joint| (zero(joint) + pose[joint] * 4096.0 / TAU).round() as u16)
}

/// Some vertices of one link, in a ball that lets most of them go unvisited.
struct Cluster {
    link: usize,
    radius: f64,
    vertices: Vec<DVec3>,
}

pub struct Arm {
    pub blob: Vec<u8>,
    pub calibration: String,
    setup: Setup,
    clusters: Vec<Cluster>,
}

pub fn so101() -> Option<&'static Arm> {
    static ARM: OnceLock<Arm> = OnceLock::new();
    let urdf = standoff_tests::shared("robots/example-robot-data/robots/so_arm_description/urdf/so101.urdf")?;
    Some(ARM.get_or_init(|| {
        let (scene, text) =
            (tempfile::NamedTempFile::new().unwrap(), include_str!("../../../host-bench/bridge/so101.toml"));
        std::fs::write(&scene, standoff_tests::with_lag(text, 0.05)).unwrap();
        let setup = Setup::read(&urdf, &Sources { scene: Some(scene.path().into()), ..Sources::default() }).unwrap();
        let motors = (0..6).map(|joint| {
            let (name, id, offset, [low, high]) = (JOINTS[joint], joint + 1, OFFSETS[joint], RANGES[joint]);
            format!(
                "\"{name}\": {{\n\"id\": {id},\n\"drive_mode\": 0,\n\"homing_offset\": {offset},\n\
                 \"range_min\": {low},\n\"range_max\": {high}\n}}"
            )
        });
        let calibration = format!("{{\n{}\n}}", motors.collect::<Vec<_>>().join(",\n"));
        Arm { blob: bake(&setup).unwrap().blob, calibration, clusters: clusters(&setup), setup }
    }))
}

fn clusters(setup: &Setup) -> Vec<Cluster> {
    let mut clusters = Vec::new();
    for link in (0..setup.robot.links.len()).filter(|&link| setup.body(link) != 0) {
        for solid in setup.solids(link) {
            let Shape::Mesh { vertices, .. } = &solid.shape else { panic!("the SO-101 is all meshes") };
            for chunk in vertices.chunks(256) {
                let vertices: Vec<_> = chunk.iter().map(|&vertex| solid.placement.transform_point3(vertex)).collect();
                let radius = vertices.iter().map(|vertex| vertex.distance(vertices[0])).fold(0.0, f64::max);
                clusters.push(Cluster { link, radius, vertices });
            }
        }
    }
    clusters
}

impl Arm {
    pub fn servos(&self, pose: [f64; 6]) -> Vec<Servo> {
        (0..6)
            .map(|joint| Servo::new(joint as u8 + 1, OFFSETS[joint], RANGES[joint], counts(pose)[joint].into()))
            .collect()
    }

    /// The gap between the moving links and the table, or 0.04 m if it is more.
    pub fn height(&self, counts: [f64; 6]) -> f64 {
        let joints = self.setup.robot.joint_names().map(|name| JOINTS.iter().position(|&own| own == name).unwrap());
        let pose: Vec<_> = joints.map(|joint| (counts[joint] - zero(joint)) * TAU / 4096.0).collect();
        let frames = self.setup.robot.link_poses(&pose);
        self.clusters.iter().fold(0.04, |least, cluster| {
            let (up, base) = (frames[cluster.link].matrix3.row(2), frames[cluster.link].translation.z - TABLE);
            let height = |vertex: &DVec3| up.x * vertex.x + up.y * vertex.y + up.z * vertex.z + base;
            if height(&cluster.vertices[0]) - cluster.radius > least {
                return least;
            }
            cluster.vertices.iter().map(height).fold(least, f64::min)
        })
    }
}
