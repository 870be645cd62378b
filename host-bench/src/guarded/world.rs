//! Turns a log's events into changes of the guard's world.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use bytemuck::Zeroable;
use standoff::guard::{ChangeError, Guard};
use standoff::math::Vec3;
use standoff::model::{Model, PartId};

use crate::bake::{rounded, vector};
use crate::input::names::{self, quoted};
use crate::log::event::Event;
use crate::target::jobs::change::Change;

/// A job cannot answer while it is being fed. So each change is first made to a guard here, which never moves: that
/// gives a new obstacle its number, and a refusal its line in the log.
pub struct World<'a> {
    guard: Guard<'a>,
    /// `None` for a name that several parts have.
    parts: BTreeMap<String, Option<PartId>>,
}

/// A change that the guard has accepted.
pub struct Accepted {
    pub change: Change,
    pub points: Vec<Vec3>,
    pub added: Option<PartId>,
}

/// The parts that a model starts with, by name.
pub fn baked_parts<'a>(model: Model<'a>) -> impl Iterator<Item = (PartId, &'a str)> {
    (0..=u16::MAX).map(PartId).map_while(move |part| Some((part, model.part_name(part)?)))
}

impl<'a> World<'a> {
    pub fn new(guard: Guard<'a>) -> Self {
        let mut parts = BTreeMap::new();
        for (part, name) in baked_parts(*guard.model()) {
            parts.entry(name.to_owned()).and_modify(|shared| *shared = None).or_insert(Some(part));
        }
        Self { guard, parts }
    }

    /// At the start pose, in the world as it is now.
    pub fn clearance(&self) -> f32 {
        self.guard.clearance()
    }

    /// `None` for an event that changes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<Option<Accepted>> {
        let Some((change, points)) = self.change_for(event)? else { return Ok(None) };
        let added = change.apply(&mut self.guard, &points, &mut ());
        let added = added.map_err(|error| refusal(event, error))?;
        match (event, added) {
            (Event::Add { name, .. }, Some(part)) => self.parts.insert(name.clone(), Some(part)),
            (Event::Remove { name }, _) => self.parts.remove(name),
            _ => None,
        };
        Ok(Some(Accepted { change, points, added }))
    }

    fn change_for(&self, event: &Event) -> Result<Option<(Change, Vec<Vec3>)>> {
        let of = |kind| Change { kind, ..Change::zeroed() };
        let on = |kind, a: &str, b: &str| anyhow::Ok(Change { parts: [self.part(a)?, self.part(b)?], ..of(kind) });
        let change = match event {
            Event::Add { name, size, radius, pose } => {
                ensure!(
                    !self.parts.contains_key(name),
                    "there is a {} already; move it, or rename this one",
                    quoted(name)
                );
                let kind = if *radius > 0.0 { Change::ADD_CAPSULE } else { Change::ADD_BOX };
                Change { pose: rounded(*pose), size: vector(*size), length: *radius as f32, ..of(kind) }
            }
            Event::Move { name, pose } => Change { pose: rounded(*pose), ..on(Change::MOVE, name, name)? },
            Event::Remove { name } => on(Change::REMOVE, name, name)?,
            Event::PickUp { name, link } => on(Change::PICK_UP, name, link)?,
            Event::PutDown { name } => on(Change::PUT_DOWN, name, name)?,
            Event::Check { names: [a, b], on: true } => on(Change::CHECK, a, b)?,
            Event::Check { names: [a, b], on: false } => on(Change::SKIP, a, b)?,
            Event::Margin { name, margin } => Change { length: *margin as f32, ..on(Change::MARGIN, name, name)? },
            Event::PairMargin { names: [a, b], margin } => {
                Change { length: *margin as f32, ..on(Change::PAIR_MARGIN, a, b)? }
            }
            Event::KeepIn(Some((pose, size))) => {
                Change { pose: rounded(*pose), size: vector(*size), ..of(Change::KEEP_IN) }
            }
            Event::KeepIn(None) => of(Change::LIFT_KEEP_IN),
            Event::Points { cell, dropped_within, points } => {
                let kind = if dropped_within.is_some() { Change::POINTS_OFF_THE_ROBOT } else { Change::POINTS };
                let size = Vec3::splat(dropped_within.unwrap_or_default() as f32);
                let change = Change { length: *cell as f32, size, ..of(kind) };
                return Ok(Some((change, points.iter().copied().map(vector).collect())));
            }
            Event::Stop => return Ok(None),
        };
        Ok(Some((change, Vec::new())))
    }

    fn part(&self, name: &str) -> Result<u16> {
        let unknown = || names::unknown("link or obstacle", name, self.parts.keys().map(String::as_str));
        let part = self.parts.get(name).with_context(unknown)?;
        Ok(part.with_context(|| format!("several parts are called {}; rename one in the scene", quoted(name)))?.0)
    }
}

/// The guard's refusal, with what this event needs.
fn refusal(event: &Event, error: ChangeError) -> anyhow::Error {
    let room = |keys| format!("raise {keys} under [room] in the scene, and bake again");
    let needs = match (event, error) {
        (Event::Add { .. }, ChangeError::Full) => room("`obstacles`"),
        (Event::PickUp { .. }, ChangeError::Full) => room("`held` or `held_pieces`"),
        (Event::Points { .. }, ChangeError::Full) => room("`point_boxes` to 8 or more"),
        (_, ChangeError::Full) => "too many pairs have settings of their own; put some in the scene".to_owned(),
        (Event::Points { .. }, _) => "the cell must be larger for points so far away".to_owned(),
        (_, ChangeError::BadValue) => "keep sizes and places within 1,000 m".to_owned(),
        (Event::Move { name, .. }, _) => format!("to be moved, {} must be an obstacle that is not held", quoted(name)),
        (Event::Remove { name }, _) => format!("to be removed, {} must be an obstacle", quoted(name)),
        (Event::PickUp { name, link }, _) => {
            format!("{} must be an obstacle that is not held, and {} a link that moves", quoted(name), quoted(link))
        }
        (Event::PutDown { name }, _) => format!("{} is not held", quoted(name)),
        (Event::Check { names: [a, b], .. } | Event::PairMargin { names: [a, b], .. }, _) => {
            format!("the bake left out {} against {}; list them under `check` in the scene", quoted(a), quoted(b))
        }
        _ => return error.into(),
    };
    anyhow!("{error}: {needs}")
}
