//! The core's guard, with parts and joints by name. Nothing here needs the GIL.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use standoff::guard::{ChangeError, Guard as Core, Segment};
use standoff::math::{Pose, Vec3};
use standoff::model::{Model, PartId};
use standoff::shape::Convex;
use standoff_host::input::names::{quoted, unknown};

use crate::answers::{Check, Pair};

pub struct Named<'a> {
    pub core: Core<'a>,
    pub notes: Notes,
}

/// What the core does not keep.
#[derive(Clone)]
pub struct Notes {
    /// Of every part that is in the world.
    names: BTreeMap<PartId, String>,
    /// For obstacles that are yet to be added, if not the scene's.
    margin: Option<f32>,
    /// That of the last tick, if it was given one.
    pub time: Option<f64>,
}

impl Notes {
    pub fn of(model: Model) -> Self {
        let names = (0..=u16::MAX).map(PartId).map_while(|part| Some((part, model.part_name(part)?.to_owned())));
        Self { names: names.collect(), margin: None, time: None }
    }
}

/// The core's refusal, and what to do if the `room` of a scene's key is used up.
pub fn short_of(room: &str) -> impl Fn(ChangeError) -> anyhow::Error {
    move |error| match error {
        ChangeError::Full => anyhow!("{error}: raise {room} under [room] in the scene, and bake again"),
        _ => error.into(),
    }
}

impl Named<'_> {
    pub fn part(&self, name: &str) -> Result<PartId> {
        let names = &self.notes.names;
        let part = names.iter().find_map(|(&part, known)| (known == name).then_some(part));
        part.with_context(|| unknown("link or obstacle", name, names.values().map(String::as_str)))
    }

    pub fn pair(&self, parts: [PartId; 2]) -> Pair {
        parts.map(|part| self.notes.names.get(&part).cloned().unwrap_or_default()).into()
    }

    pub fn check_of(&self, segment: Segment) -> Check {
        let (verdict, fraction, parts) = match segment {
            Segment::Clear => return Check::clear(),
            Segment::Blocked { fraction, parts } => ("blocked", fraction, Some(self.pair(parts))),
            Segment::Undecided { fraction } => ("undecided", fraction, None),
        };
        Check { verdict: verdict.into(), fraction, parts, waypoint: None }
    }

    /// Cuts numbers into poses, or names the first row of `argument` that is none.
    pub fn rows<'n>(&self, argument: &str, numbers: &'n [f32]) -> Result<std::slice::ChunksExact<'n, f32>> {
        let rows = numbers.chunks_exact(self.core.position().len().max(1));
        match rows.clone().position(|pose| !self.core.is_pose(pose)) {
            Some(row) => Err(anyhow!("row {row} of `{argument}`: {}", standoff::guard::BadPose)),
            None => Ok(rows),
        }
    }

    pub fn add(&mut self, name: String, shape: Convex<'static>, pose: &Pose) -> Result<()> {
        ensure!(self.part(&name).is_err(), "a link or an obstacle is already called {name:?}");
        let part = self.core.add_obstacle(shape, pose).map_err(short_of("`obstacles`"))?;
        self.notes.names.insert(part, name);
        Ok(self.notes.margin.map_or(Ok(()), |margin| self.core.set_margin(part, margin))?)
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let part = self.part(name)?;
        self.core.remove_obstacle(part)?;
        self.notes.names.remove(&part);
        Ok(())
    }

    pub fn set_all_margins(&mut self, margin: f32) -> Result<()> {
        // A bad margin is refused at the first part, so nothing has changed.
        self.notes.names.keys().try_for_each(|&part| self.core.set_margin(part, margin))?;
        self.notes.margin = Some(margin);
        Ok(())
    }

    pub fn change_pair(
        &mut self,
        [a, b]: [&str; 2],
        change: impl FnOnce(&mut Core, PartId, PartId) -> Result<(), ChangeError>,
    ) -> Result<()> {
        let (first, second) = (self.part(a)?, self.part(b)?);
        change(&mut self.core, first, second).map_err(|error| match error {
            ChangeError::Full => anyhow!("{error}: too many pairs have settings of their own; put some in the scene"),
            ChangeError::WrongPart if a != b => {
                anyhow!("the bake left out {} against {}; list them under `check` in the scene", quoted(a), quoted(b))
            }
            _ => error.into(),
        })
    }

    /// With `own`, which is the pose at the capture and a distance, points that near the robot are dropped. Gives the
    /// most cells that a box spans along an axis.
    pub fn set_points(&mut self, mut points: &[Vec3], cell: f32, own: Option<(&[f32], f32)>) -> Result<u32> {
        let begun = self.core.begin_points(cell, own);
        begun
            .map_err(|_| anyhow!("`cell` must be positive, `drop_within` not negative, and `pose` near its limits"))?;
        let explained = |error| match error {
            ChangeError::BadValue => anyhow!("a point is over 1,000 m or 262,000 cells away; are they in metres?"),
            _ => short_of("`point_boxes` to 8 or more")(error),
        };
        // Each call takes a point, or does some of the bounded work for one.
        while !points.is_empty() {
            points = &points[self.core.add_points(points).map_err(explained)?..];
        }
        loop {
            if let Some(cells) = self.core.finish_points()? {
                return Ok(cells);
            }
        }
    }
}
