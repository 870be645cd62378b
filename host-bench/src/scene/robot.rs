//! A scene's further robots.

use std::path::PathBuf;

use anyhow::Result;
use glam::DAffine3;

use super::obstacle::pose;
use super::value::{Name, Value};

/// The keys that name files, which are found from the scene's folder.
pub const FILE_KEYS: [&str; 3] = ["urdf", "srdf", "joint_limits"];

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Name,
    pub urdf: PathBuf,
    pub srdf: Option<PathBuf>,
    pub joint_limits: Option<PathBuf>,
    /// Its root link's frame, in the first robot's.
    pub pose: DAffine3,
}

pub fn read(value: Value) -> Result<Entry> {
    let table = value.table(&[&["name", "xyz", "rpy"][..], &FILE_KEYS].concat())?;
    let path = |value: Value| Ok(value.file.folder().join(value.text()?));
    // Without it, the robot would stand inside the first.
    table.required("xyz")?;
    Ok(Entry {
        name: table.required("name")?.name()?,
        urdf: path(table.required("urdf")?)?,
        srdf: table.optional("srdf", path)?,
        joint_limits: table.optional("joint_limits", path)?,
        pose: pose(table)?,
    })
}
