//! The arm of `docs/example`, and its height over the table in closed form.

use std::path::{Path, PathBuf};
use std::process::Command;

use standoff_host::bake::{Setup, Sources, bake};

pub const MARGIN: f64 = 0.005;

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub const SCENE: &str = include_str!("../../../docs/example/scene.toml");

/// The example for servos that only lag, baked with this change to its scene.
pub fn baked_with(change: impl Fn(String) -> String) -> Vec<u8> {
    let scene = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&scene, change(standoff_tests::with_lag(SCENE, 0.03))).unwrap();
    let sources = Sources { scene: Some(scene.path().into()), ..Sources::default() };
    bake(&Setup::read(&in_checkout("docs/example/arm.urdf"), &sources).unwrap()).unwrap().blob
}

pub fn baked() -> Vec<u8> {
    baked_with(|scene| scene)
}

pub fn height([_, shoulder, elbow]: [f64; 3]) -> f64 {
    let joint = 0.15 - 0.2 * shoulder.sin();
    let tip = joint - 0.2 * (shoulder + elbow).sin();
    (joint.min(0.15) - 0.015 * shoulder.cos().abs()).min(joint.min(tip) - 0.01 * (shoulder + elbow).cos().abs())
}

/// Runs a command that must succeed, and returns its output.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?}: {}\n{out}{errors}", output.status);
    out
}
