//! The robot and those that its scene adds, as one tree.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Sources;
use crate::input::names::quoted;
use crate::robot::meshes::Meshes;
use crate::robot::srdf::{self, Disabled};
use crate::robot::{self, Joint, Link, Motion, Robot, joint_limits};
use crate::scene::{Scene, robot::Entry};

pub struct Robots {
    /// A further robot's root is fixed to the first one's.
    pub tree: Robot,
    pub disabled: Disabled,
    /// Each robot's first link.
    pub roots: Vec<usize>,
    /// The first joint of each robot whose joints follow those of another.
    pub first_joints: Vec<usize>,
    /// The URDFs, SRDFs and files of limits, the first robot's URDF first.
    pub files: Vec<PathBuf>,
}

impl Robots {
    pub fn read(
        path: &Path,
        sources: &Sources,
        scene: &Scene,
        meshes: &mut Meshes,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut all = Self::one(path, [&sources.srdf, &sources.joint_limits], ("", scene), meshes, notes)?;
        for (number, entry) in scene.robots.iter().enumerate() {
            let (name, prefix) = (quoted(&entry.name.text), format!("{}/", entry.name.text));
            let is_new = scene.robots[..number].iter().all(|earlier| earlier.name.text != entry.name.text);
            ensure!(is_new, scene.error(&entry.name, format!("a second robot called {name}")));
            let mut own_notes = Vec::new();
            let own =
                Self::one(&entry.urdf, [&entry.srdf, &entry.joint_limits], (&prefix, scene), meshes, &mut own_notes);
            let joined = own.and_then(|own| all.join(own, entry, &prefix));
            joined.with_context(|| scene.error(&entry.name, format!("robot {name}")))?;
            notes.extend(own_notes.into_iter().map(|note| format!("robot {name}: {note}")));
        }
        Ok(all)
    }

    /// A robot by its own names. The scene calls its links by the `prefix` and those.
    fn one(
        path: &Path,
        [srdf, limits]: [&Option<PathBuf>; 2],
        (prefix, scene): (&str, &Scene),
        meshes: &mut Meshes,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let chosen = |link: &str| {
            scene.links.iter().find(|settings| settings.name.text.strip_prefix(prefix) == Some(link))?.geometry
        };
        let mut tree = robot::read(path, meshes, chosen, notes)?;
        ensure!(
            tree.links.iter().any(|link| !link.solids.is_empty()),
            "{}: no link has a shape, so there is nothing to guard; add <collision> tags",
            path.display()
        );
        let disabled = srdf.as_deref().map(|path| srdf::read(path, &tree, notes)).transpose()?;
        let disabled = tree.with_excluded(disabled);
        if let Some(path) = limits {
            joint_limits::apply(path, &mut tree)?;
        }
        let files = [path.to_owned()].into_iter().chain([srdf, limits].into_iter().flatten().cloned()).collect();
        Ok(Self { tree, disabled, roots: vec![0], first_joints: Vec::new(), files })
    }

    fn join(&mut self, other: Self, entry: &Entry, prefix: &str) -> Result<()> {
        let (links, joints) = (self.tree.links.len(), self.tree.joints.len());
        for joint in other.tree.joints {
            let name = format!("{prefix}{}", joint.name);
            let is_new = self.tree.joint_names().all(|known| known != name);
            ensure!(is_new, "there is a joint {} already; give the robot another name", quoted(&name));
            self.tree.joints.push(Joint { name, ..joint });
        }
        self.tree.links.extend(other.tree.links.into_iter().map(|link| Link {
            name: format!("{prefix}{}", link.name),
            joint_name: format!("{prefix}{}", link.joint_name),
            parent: Some(link.parent.map_or(0, |parent| links + parent)),
            origin: if link.parent.is_none() { entry.pose * link.origin } else { link.origin },
            motion: link.motion.map(|motion| Motion { joint: joints + motion.joint, ..motion }),
            ..link
        }));
        self.disabled.extend(other.disabled.into_iter().map(|(pair, why)| (pair.map(|link| links + link), why)));
        self.roots.push(links);
        self.first_joints.extend((0 < joints && joints < self.tree.joints.len()).then_some(joints));
        self.files.extend(other.files);
        Ok(())
    }
}
