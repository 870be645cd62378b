//! The demo's arm, built in, so that an installed command needs no checkout.

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::bake::{Setup, Sources};
use crate::output::write_whole;

const FILES: [(&str, &str); 3] = [
    ("arm.urdf", include_str!("../../../demo/arm.urdf")),
    ("link.obj", include_str!("../../../demo/link.obj")),
    ("bin.obj", include_str!("../../../demo/bin.obj")),
];

/// The arm in a scene of this text, and the folder that holds their files.
pub fn read(scene: &str) -> Result<(TempDir, Setup)> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder for the demo's files")?;
    let file = |name| folder.path().join(name);
    for (name, text) in FILES.into_iter().chain([("scene.toml", scene)]) {
        write_whole(&file(name), |out| Ok(out.write_all(text.as_bytes())?))?;
    }
    let setup = Setup::read(&file("arm.urdf"), &Sources { scene: Some(file("scene.toml")), ..Sources::default() })?;
    Ok((folder, setup))
}
