//! A robot and its scene, read from their files, with every name looked up.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DVec3};

use super::blueprint::Room;
use super::bodies::Bodies;
use super::fill::Chooser;
use super::pairs::Exceptions;
use super::reach::Reach;
use super::robots::Robots;
use super::{blueprint, rests, servo_model};
use crate::budget::Budget;
use crate::cover::{Role, Shape, Solid};
use crate::input::names::{listed, quoted};
use crate::robot::meshes::{Meshes, Package};
use crate::robot::{Geometry, Joint, Link, Motion, Robot};
use crate::scene::obstacle::{Entry, Form};
use crate::scene::servo::WRAPPING_LEAD;
use crate::scene::{Name, Scene};

/// Without a stated `held_reach`, a held object may stick out by this share of the robot's reach.
const HELD_SHARE: f64 = 0.5;

/// Covers bulge, and joints may start a little past their limits, so planes extend this much beyond the reach.
const REACH_ALLOWANCE: f64 = 1.05;

/// The most pieces of one obstacle, and of all the meshes of a scene: half of what a model holds.
const MOST_PIECES: usize = 512;
const SHARED_PIECES: usize = 8192;

/// The files that go with a URDF.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Sources {
    /// The margin and the obstacles, in TOML. Without it, the robot is guarded against itself at 5 mm
    #[arg(long, value_name = "SCENE.toml")]
    pub scene: Option<PathBuf>,
    /// MoveIt's list of link pairs not to check
    #[arg(long, value_name = "FILE")]
    pub srdf: Option<PathBuf>,
    /// MoveIt's joint_limits.yaml, for velocity, acceleration and jerk limits
    #[arg(long, value_name = "FILE")]
    pub joint_limits: Option<PathBuf>,
    /// Where package://NAME/ is, if not in a folder called NAME above or beside the URDF
    #[arg(long = "package", value_name = "NAME=DIR")]
    pub packages: Vec<Package>,
}

/// Parts are numbered as in the baked model: the links, then the obstacles.
pub struct Setup {
    /// With the limits that all the files give its joints.
    pub robot: Robot,
    /// The first joint of each further robot.
    pub first_joints: Vec<usize>,
    /// Each robot's first link.
    pub(super) roots: Vec<usize>,
    pub bodies: Bodies,
    pub obstacles: Vec<Obstacle>,
    /// The centre and the full sizes of the box that the moving links stay inside.
    pub keep_in: Option<(DAffine3, DVec3)>,
    /// The scene's own margin.
    pub margin: f64,
    /// Each part's margin.
    pub margins: Vec<f64>,
    pub exceptions: Exceptions,
    /// The pairs of a link and the scenery that it is mounted on.
    pub(super) mounted: HashSet<[usize; 2]>,
    pub rests: Vec<blueprint::Rest>,
    pub lag: f64,
    pub servo_model: Option<blueprint::ServoModel>,
    pub only_slows: bool,
    pub room: Room,
    pub budget: Budget,
    /// The scene as it is written.
    pub scene_text: String,
    pub scene_path: Option<PathBuf>,
    /// Every file that was read, the URDF first.
    pub files: Vec<PathBuf>,
    /// What the user should know about how the files were read.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Obstacle {
    pub name: String,
    /// In the root link's frame.
    pub pose: DAffine3,
    /// In the obstacle's frame. A half-space is a box that spans the robot's reach.
    pub solids: Vec<Solid>,
    pub role: Role,
}

impl Setup {
    pub fn read(urdf: &std::path::Path, sources: &Sources) -> Result<Self> {
        let (mut meshes, mut notes) = (Meshes::new(&sources.packages)?, Vec::new());
        let scene = Scene::read(sources.scene.as_deref(), &mut meshes)?;
        let Robots { tree: mut robot, disabled, roots, first_joints, files } =
            Robots::read(urdf, sources, &scene, &mut meshes, &mut notes)?;
        ensure!(!robot.joints.is_empty(), "{}: no joint moves, so there is nothing to guard", urdf.display());
        tighten_joints(&mut robot, &scene)?;
        derive_accelerations(&mut robot, &mut notes).with_context(|| urdf.display().to_string())?;
        note_gaps(&robot, &scene, &mut notes);

        let bodies = Bodies::of(&robot);
        let mut margins = vec![scene.margin; robot.links.len()];
        for link in &scene.links {
            margins[scene.find("link", &link.name, robot.link_names())?] = link.margin.unwrap_or(scene.margin);
        }
        margins.extend(scene.obstacles.iter().map(|entry| entry.margin.unwrap_or(scene.margin)));
        let mut setup = Self {
            obstacles: obstacles(&robot, &bodies, &scene, &mut notes)?,
            servo_model: servo_model::resolve(&robot, &bodies, &scene)?,
            robot,
            first_joints,
            roots,
            bodies,
            keep_in: scene.keep_in,
            margin: scene.margin,
            margins,
            exceptions: Exceptions::new(),
            mounted: HashSet::new(),
            rests: Vec::new(),
            lag: scene.lag,
            only_slows: scene.only_slows,
            room: scene.room,
            budget: scene.budget,
            scene_text: scene.text().to_owned(),
            scene_path: sources.scene.clone(),
            files: files.into_iter().chain(sources.scene.clone()).chain(meshes.into_paths()).collect(),
            notes,
        };
        setup.exceptions = setup.find_exceptions(&scene, disabled)?;
        setup.find_mounted()?;
        setup.rests = rests::resolve(&setup, &scene)?;
        let mut seen = HashSet::new();
        let shared = listed(setup.part_names().filter(|name| !seen.insert(*name)));
        if !shared.is_empty() {
            setup.notes.push(format!("{shared}: several parts have this name, so messages cannot tell them apart"));
        }
        let narrow = setup.part_names().zip(&setup.margins).filter(|(_, margin)| **margin < scene.margin);
        let narrow = listed(narrow.map(|(name, _)| name));
        if !narrow.is_empty() {
            setup.notes.push(format!(
                "a pair keeps the larger of its two margins, so those of {narrow} count only against parts whose \
                 margin is lowered too; a [[pair]] sets one outright"
            ));
        }
        Ok(setup)
    }

    pub fn part_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.robot.link_names().chain(self.obstacles.iter().map(|obstacle| obstacle.name.as_str()))
    }

    pub fn part_name(&self, part: usize) -> &str {
        self.robot.links.get(part).map_or_else(|| &self.obstacle(part).name, |link| &link.name)
    }

    /// A part's true geometry, in its own frame.
    pub fn solids(&self, part: usize) -> &[Solid] {
        self.robot.links.get(part).map_or_else(|| &self.obstacle(part).solids, |link| &link.solids)
    }

    /// How a part is covered, and what counts as inside it.
    pub fn role(&self, part: usize) -> Role {
        if part < self.robot.links.len() { Role::Link } else { self.obstacle(part).role }
    }

    /// The body that a part is on: 0 for the fixed base and the obstacles.
    pub fn body(&self, part: usize) -> usize {
        self.bodies.links.get(part).map_or(0, |&(body, _)| body)
    }

    /// Every part's frame in the root link's frame, for one position of each independent joint.
    pub fn part_poses(&self, pose: &[f64]) -> Vec<DAffine3> {
        self.robot.link_poses(pose).into_iter().chain(self.obstacles.iter().map(|obstacle| obstacle.pose)).collect()
    }

    fn obstacle(&self, part: usize) -> &Obstacle {
        &self.obstacles[part - self.robot.links.len()]
    }
}

/// The index of an independent joint that the scene names.
pub(super) fn find_joint(robot: &Robot, scene: &Scene, name: &Name) -> Result<usize> {
    if robot.passive_joint_names().any(|passive| passive == name.text) {
        let joint = quoted(&name.text);
        return Err(
            scene.error(name, format!("joint {joint} is fixed or mimics another; name one that takes commands"))
        );
    }
    scene.find("joint", name, robot.joint_names())
}

fn tighten_joints(robot: &mut Robot, scene: &Scene) -> Result<()> {
    let mut unnamed = vec![true; robot.joints.len()];
    for (name, servo) in &scene.joints {
        let joint = find_joint(robot, scene, name)?;
        unnamed[joint] = false;
        let tightened = servo.or(scene.servos).tighten(&mut robot.joints[joint]);
        tightened.map_err(|error| scene.error(name, format!("joint {}: {error}", quoted(&name.text))))?;
        let own = &robot.joints[joint];
        if own.wraps && scene.lag > 0.0 && own.velocity * scene.lag > WRAPPING_LEAD {
            let cause = format!("it must not turn by over {WRAPPING_LEAD} rad within the lag; lower its `velocity`");
            return Err(scene.error(name, format!("joint {} cannot wrap: {cause}", quoted(&name.text))));
        }
        let is_geared = |motion: Motion| motion.joint == joint && (motion.slides || motion.gain.fract() != 0.0);
        if let Some(link) = robot.links.iter().find(|link| servo.wraps && link.motion.is_some_and(is_geared)) {
            let (own, mimic) = (quoted(&name.text), quoted(&link.joint_name));
            let cause = format!("{own} cannot wrap, since a whole turn does not bring its mimic {mimic} back");
            return Err(scene.error(name, cause));
        }
    }
    let mut unnamed = robot.joints.iter_mut().zip(unnamed).filter(|(_, unnamed)| *unnamed);
    unnamed.try_for_each(|(joint, _)| scene.servos.tighten(joint))
}

/// A stop under a jerk limit is planned with an acceleration limit. This one is the most that a joint reaches when it
/// gains its top speed from rest.
fn derive_accelerations(robot: &mut Robot, notes: &mut Vec<String>) -> Result<()> {
    let mut derived = Vec::new();
    for joint in robot.joints.iter_mut().filter(|joint| joint.jerk.is_finite() && joint.acceleration.is_infinite()) {
        ensure!(
            joint.velocity.is_finite(),
            "joint {} has a jerk limit, but neither an acceleration nor a velocity limit; set `acceleration` under \
             [servos] or its [joint.NAME] in the scene",
            quoted(&joint.name)
        );
        joint.acceleration = (joint.jerk * joint.velocity).sqrt();
        derived.push(&joint.name);
    }
    if !derived.is_empty() {
        notes.push(format!(
            "{}: a jerk limit needs an acceleration limit, so the square root of jerk times velocity is kept; \
             `acceleration` under [joint.NAME] in the scene sets another",
            listed(derived)
        ));
    }
    Ok(())
}

/// Says what the URDF leaves out, and what was made of it.
fn note_gaps(robot: &Robot, scene: &Scene, notes: &mut Vec<String>) {
    let is_chosen = |link: &Link| scene.links.iter().any(|own| own.name.text == link.name && own.geometry.is_some());
    for link in robot.links.iter().filter(|link| link.geometry == Geometry::Visual && !is_chosen(link)) {
        notes.push(format!("link {} has no <collision>, so its <visual> geometry is used", quoted(&link.name)));
    }
    let mut note = |has_gap: &dyn Fn(&Joint) -> bool, message: &str| {
        let joints = listed(robot.joints.iter().filter(|joint| has_gap(joint)).map(|joint| &joint.name));
        notes.extend((!joints.is_empty()).then(|| format!("{joints}: {message}")));
    };
    note(
        &|joint| joint.velocity.is_infinite(),
        "the velocity limit is missing or zero, so none is kept; `velocity` under [joint.NAME] in the scene sets one",
    );
    note(
        &|joint| joint.lower == joint.upper,
        "the lower and upper limits are equal, so the guard keeps the joint still; `lower` and `upper` under \
         [joint.NAME] in the scene free it",
    );
    let brakes = robot.joints.iter().any(|joint| joint.acceleration.is_finite());
    note(
        &|joint| brakes && joint.acceleration.is_infinite(),
        "no acceleration limit, though other joints have one, so the guard assumes that it can stop dead",
    );
}

fn obstacles(robot: &Robot, bodies: &Bodies, scene: &Scene, notes: &mut Vec<String>) -> Result<Vec<Obstacle>> {
    let mut reach = Reach::of(robot, bodies);
    let held = if scene.room.held == 0 { 0.0 } else { scene.held_reach.unwrap_or(HELD_SHARE * reach.radius) };
    reach.radius = REACH_ALLOWANCE * reach.radius + held;
    let (mut obstacles, mut chooser, most_pieces) = (Vec::new(), Chooser::new(robot, bodies), most_pieces(scene));
    for entry in &scene.obstacles {
        let name = quoted(&entry.name.text);
        let solid = match &entry.form {
            Form::Solid(solid) => solid.clone(),
            Form::HalfSpace(normal) => reach.half_space(entry.pose, *normal).ok_or_else(|| {
                scene.error(&entry.name, format!("the whole robot is behind {name}; check its place and direction"))
            })?,
        };
        let fill = entry.fill.map_or_else(|| chooser.choose(&entry.name.text, &solid, entry.pose), Ok)?;
        let role = Role::Obstacle { fill, most_pieces };
        obstacles.push(Obstacle { name: entry.name.text.clone(), pose: entry.pose, solids: vec![solid], role });
    }
    notes.extend(chooser.notes());
    Ok(obstacles)
}

/// Each mesh's share of the pieces.
fn most_pieces(scene: &Scene) -> usize {
    let is_mesh = |entry: &&Entry| matches!(entry.form, Form::Solid(Solid { shape: Shape::Mesh { .. }, .. }));
    (SHARED_PIECES / scene.obstacles.iter().filter(is_mesh).count().max(1)).min(MOST_PIECES)
}
