//! Reads a scene: the margin, the obstacles, and all that a URDF has no place for. Names are not yet looked up.

pub mod obstacle;
pub mod robot;
pub mod servo;
pub mod servo_model;
mod value;

use std::path::Path;

use anyhow::{Context, Result};
use glam::{DAffine3, DVec3};
use toml::de::{DeTable, DeValue};

use self::servo::{POSITIONS, Servo};
pub use self::value::Name;
use self::value::Value;
use crate::bake::blueprint::Room;
use crate::budget::{self, Budget};
use crate::input::{LONGEST, MIB, TextFile, names};
use crate::robot::Geometry;
use crate::robot::meshes::Meshes;

/// The margin without a scene, in metres.
pub const DEFAULT_MARGIN: f64 = 0.005;

/// The widest margin, in metres. More is a value in millimetres.
pub const WIDEST_MARGIN: f64 = 0.99;

pub const MOST_OBSTACLES: usize = 3072;
pub const MOST_HELD: usize = 8;
const MOST_POINT_BOXES: usize = 4096;
pub const MOST_HELD_PIECES: usize = 256;
const MOST_CONTACTS: usize = 4096;
const MOST_PAIRS: usize = 65_536;
const MOST_RESTS: usize = 32;
const MOST_ROBOTS: usize = 32;
const LARGEST_FILE: u64 = 4 * MIB;

const DEFAULT_ROOM: Room = Room { obstacles: 2, held: 1, held_pieces: 1, point_boxes: 0, contacts: 0 };

const KEYS: &[&str] = &[
    "margin",
    "skip",
    "check",
    "robot",
    "obstacle",
    "keep_in",
    "link",
    "pair",
    "servos",
    "joint",
    "rest",
    "room",
    "only_slows",
    "budget",
    servo_model::KEY,
];

pub struct Scene {
    file: TextFile,
    pub margin: f64,
    pub skip: Vec<[Name; 2]>,
    pub check: Vec<[Name; 2]>,
    pub robots: Vec<robot::Entry>,
    pub obstacles: Vec<obstacle::Entry>,
    pub keep_in: Option<(DAffine3, DVec3)>,
    pub links: Vec<LinkSettings>,
    pub pair_margins: Vec<([Name; 2], f64)>,
    pub lag: f64,
    pub servos: Servo,
    pub joints: Vec<(Name, Servo)>,
    pub servo_model: Option<servo_model::Entry>,
    pub only_slows: bool,
    pub budget: Budget,
    pub rests: Vec<Rest>,
    pub room: Room,
    /// How far a held object may stick out beyond the robot's reach.
    pub held_reach: Option<f64>,
}

pub struct LinkSettings {
    pub name: Name,
    pub margin: Option<f64>,
    pub geometry: Option<Geometry>,
}

pub struct Rest {
    pub name: Name,
    pub pose: ByJoint,
    pub within: ByJoint,
    pub pairs: Vec<[Name; 2]>,
}

/// A number for each joint.
pub enum ByJoint {
    Same(f64),
    Named(Vec<(Name, f64)>),
    /// In the model's order.
    Listed(Vec<f64>),
}

impl Scene {
    /// Without a path, the scene is empty and has the default margin.
    pub fn read(path: Option<&Path>, meshes: &mut Meshes) -> Result<Self> {
        let file = match path {
            Some(path) => TextFile::read(path, LARGEST_FILE)?,
            None => TextFile { path: "the default scene".into(), text: format!("margin = {DEFAULT_MARGIN}") },
        };
        let document = DeTable::parse(&file.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let start = file.text.bytes().take(offset).rposition(|byte| byte == b'\n').map_or(0, |end| end + 1);
            let line = file.text[start..].lines().next().unwrap_or_default();
            file.error(offset, format!("not valid TOML: {}, in {}", error.message(), names::quoted(line)))
        })?;
        let document = toml::Spanned::new(document.span(), DeValue::Table(document.into_inner()));
        let scene = Value { file: &file, key: "scene", value: &document }.table(KEYS)?;

        let margin_value = scene.get("margin").ok_or_else(|| {
            file.error(0, "the scene needs a `margin` above its first table, such as `margin = 0.005`, in metres")
        })?;
        let (lag, servos) = scene.optional("servos", Servo::read_defaults)?.unwrap_or_default();
        let (room, held_reach) = scene.optional("room", room)?.unwrap_or((DEFAULT_ROOM, None));
        let named = |key| anyhow::Ok(scene.optional(key, Value::entries)?.into_iter().flatten());
        Ok(Self {
            margin: margin(margin_value)?,
            skip: scene.optional("skip", Value::pairs)?.unwrap_or_default(),
            check: scene.optional("check", Value::pairs)?.unwrap_or_default(),
            robots: scene.each("robot", MOST_ROBOTS, robot::read)?,
            obstacles: scene.each("obstacle", MOST_OBSTACLES, |value| obstacle::read(value, meshes))?,
            keep_in: scene.optional("keep_in", obstacle::read_keep_in)?,
            links: named("link")?.map(|(name, value)| link(name, value)).collect::<Result<_>>()?,
            pair_margins: scene.each("pair", MOST_PAIRS, pair_margin)?,
            lag,
            servos,
            joints: named("joint")?
                .map(|(name, value)| Ok((name, Servo::read_joint(value)?)))
                .collect::<Result<_>>()?,
            servo_model: scene.optional(servo_model::KEY, servo_model::read)?,
            only_slows: scene.optional("only_slows", Value::flag)?.unwrap_or(false),
            budget: scene.optional("budget", budget)?.unwrap_or_default(),
            rests: scene.each("rest", MOST_RESTS, rest)?,
            room,
            held_reach,
            file: TextFile { path: file.path.clone(), text: file.text.clone() },
        })
    }

    /// The file as it is written.
    pub fn text(&self) -> &str {
        &self.file.text
    }

    /// An error at the place where `name` is written.
    pub fn error(&self, name: &Name, message: impl std::fmt::Display) -> anyhow::Error {
        self.file.error(name.offset, message)
    }

    /// The position of `name` among the `known` names of a `kind` of thing.
    pub fn find<'a>(&self, kind: &str, name: &Name, known: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
        names::find(kind, &name.text, known).with_context(|| self.file.place(name.offset))
    }
}

fn margin(value: Value) -> Result<f64> {
    value.number(0.0..=WIDEST_MARGIN, "metres")
}

fn budget(value: Value) -> Result<Budget> {
    let read = match (value.text(), value.number(f64::NEG_INFINITY..=f64::INFINITY, "units")) {
        (Ok(text), _) => text.parse(),
        (_, Ok(units)) => Budget::try_from(units),
        _ => return Err(value.must_be(budget::FORMS)),
    };
    read.map_err(|error| value.error(error))
}

fn link(name: Name, value: Value) -> Result<LinkSettings> {
    let table = value.table(&["margin", "geometry"])?;
    let geometry = table.optional("geometry", |value| {
        let choice = names::find("geometry", value.text()?, ["collision", "visual", "none"]);
        Ok([Geometry::Collision, Geometry::Visual, Geometry::None][choice.map_err(|error| value.error(error))?])
    })?;
    Ok(LinkSettings { name, margin: table.optional("margin", margin)?, geometry })
}

fn pair_margin(value: Value) -> Result<([Name; 2], f64)> {
    let table = value.table(&["between", "margin"])?;
    Ok((table.required("between")?.pair()?, margin(table.required("margin")?)?))
}

fn rest(value: Value) -> Result<Rest> {
    let table = value.table(&["name", "pose", "within", "pairs"])?;
    let by_joint = |key, range: std::ops::RangeInclusive<f64>| {
        let value = table.required(key)?;
        let number = |value: Value| value.number(range.clone(), "radians or metres");
        anyhow::Ok(if value.is_table() {
            ByJoint::Named(value.entries()?.map(|(name, value)| Ok((name, number(value)?))).collect::<Result<_>>()?)
        } else if value.is_array() {
            ByJoint::Listed(value.items("a list")?.map(number).collect::<Result<_>>()?)
        } else {
            ByJoint::Same(number(value)?)
        })
    };
    Ok(Rest {
        name: table.required("name")?.name()?,
        pose: by_joint("pose", POSITIONS)?,
        within: by_joint("within", 0.0..=*POSITIONS.end())?,
        pairs: table.required("pairs")?.pairs()?,
    })
}

fn room(value: Value) -> Result<(Room, Option<f64>)> {
    let table = value.table(&["obstacles", "held", "held_pieces", "held_reach", "point_boxes", "contacts"])?;
    let count = |key, most, default| anyhow::Ok(table.optional(key, |value| value.count(most))?.unwrap_or(default));
    let room = Room {
        obstacles: count("obstacles", MOST_OBSTACLES, DEFAULT_ROOM.obstacles)?,
        held: count("held", MOST_HELD, DEFAULT_ROOM.held)?,
        held_pieces: count("held_pieces", MOST_HELD_PIECES, DEFAULT_ROOM.held_pieces)?,
        point_boxes: count("point_boxes", MOST_POINT_BOXES, DEFAULT_ROOM.point_boxes)?,
        contacts: count("contacts", MOST_CONTACTS, DEFAULT_ROOM.contacts)?,
    };
    Ok((room, table.optional("held_reach", |value| value.number(0.0..=LONGEST, "metres"))?))
}
