//! Runs a command log through the guard, on any target.

pub mod advice;
pub mod job;
pub mod room;
pub mod table;
pub mod tally;
mod world;

use std::collections::HashMap;
use std::sync::mpsc;

use anyhow::{Context, Result};
use standoff::guard::{Cause, Guard};
use standoff::model::{Model, PartId};

use self::world::{Accepted, World, baked_parts};
use crate::budget::{self, Budget};
use crate::log::event::Event;
use crate::log::{Log, Row};
use crate::target::replay::{self, Feeder, Tick};
use crate::target::{Place, Usage};

/// What came of one row of the log. The tick's own `time` counts from the first row.
pub struct Outcome<'a> {
    pub tick: &'a Tick<'a>,
    /// As the log writes it.
    pub time: &'a str,
    /// The row's readings, if the log has any.
    pub measured: Option<&'a [f32]>,
    /// The cause, by name; empty when free.
    pub blocked_by: &'a str,
    /// The names of the two parts, if a pair is the cause.
    pub pair: Option<[&'a str; 2]>,
    /// The name of the joint that is outside its servo model's bound.
    pub astray: Option<&'a str>,
    /// What changed in the world just before the tick.
    pub events: &'a [Event],
}

/// What does not go through the job, and waits here for its tick to come back.
struct Sent {
    time: String,
    measured: Option<Vec<f32>>,
    events: Vec<Event>,
    added: Vec<(PartId, String)>,
}

/// Shows `each` the start, then every tick. The streams' buffers bound how many rows are under way.
/// `budget` holds in place of the model's.
pub fn run<'a>(
    on: impl Into<Place<'a>>,
    blob: &[u8],
    budget: Budget,
    log: &mut Log,
    mut each: impl FnMut(&Outcome) -> Result<()>,
) -> Result<Option<Usage>> {
    let blob = &budget::removed_from(blob)?;
    let (model, path) = (Model::from_bytes(blob)?, log.path().display().to_string());
    let start = log.next_row()?.context("the log has been read already")?.clone();
    let mut memory = vec![0; Guard::words(&model)];
    let guard = Guard::new(model, &mut memory, &start.command)
        .with_context(|| format!("{path}:{}: the first row is the pose at the start", start.line))?;
    let mut world = World::new(guard);

    let (sender, receiver) = mpsc::channel();
    let accept = |world: &mut World, row: &Row| {
        let (time, measured) = (row.time.clone(), row.measured.clone());
        let mut sent = Sent { time, measured, events: row.events.clone(), added: Vec::new() };
        let mut changes = Vec::new();
        for event in &row.events {
            let accepted = world.apply(event).with_context(|| format!("{path}:{}: column `event`", row.line))?;
            if let (Event::Add { name, .. }, Some(Accepted { added: Some(part), .. })) = (event, &accepted) {
                sent.added.push((*part, name.clone()));
            }
            changes.extend(accepted);
        }
        sender.send(sent)?;
        anyhow::Ok(changes)
    };
    let first_changes = accept(&mut world, &start)?;
    // The job reports the start before the first row's events reach it.
    let mut first_clearance = Some(world.clearance());

    let feed = |to: &mut Feeder| {
        let send = |to: &mut Feeder, changes: Vec<Accepted>| {
            changes.iter().try_for_each(|accepted| to.change(&accepted.change, &accepted.points))
        };
        budget.units().map_or(Ok(()), |units| to.set_budget(units))?;
        send(to, first_changes)?;
        while let Some(row) = log.next_row()? {
            send(to, accept(&mut world, row)?)?;
            if row.events.contains(&Event::Stop) {
                to.stop(row.elapsed, row.period, &row.command)?;
            } else {
                to.tick(row.elapsed, row.period, &row.command, row.measured.as_deref())?;
            }
        }
        Ok(())
    };
    let mut parts: HashMap<_, _> = baked_parts(model).map(|(part, name)| (part.0, name.to_owned())).collect();
    replay::run(on, blob, 0.0, &start.command, feed, |tick| {
        let Sent { time, measured, events, added } =
            receiver.try_recv().context("the job answered a row that was not sent")?;
        parts.extend(added.into_iter().map(|(part, name)| (part.0, name)));
        let tick = &Tick { clearance: first_clearance.take().unwrap_or(tick.clearance), ..*tick };
        let blocked_by = tick.blocked_by.map(|cause| describe(cause, &model, &parts)).unwrap_or_default();
        let pair = match tick.blocked_by {
            Some(Cause::Pair(a, b)) => Some([a, b].map(|part| parts.get(&part.0).map_or("?", String::as_str))),
            _ => None,
        };
        let astray = tick.astray.and_then(|joint| model.joints().nth(joint)).map(|joint| joint.name);
        let measured = measured.as_deref();
        each(&Outcome { tick, time: &time, measured, blocked_by: &blocked_by, pair, astray, events: &events })
    })
}

/// What to say at the first reading, if the model takes the servos to be perfect.
pub fn servo_warning(model: &Model) -> Option<&'static str> {
    let has_figures = model.has_servo_model()
        || model.lag() > 0.0
        || model.joints().any(|joint| joint.resolution > 0.0 || joint.tracking.is_finite());
    (!has_figures).then_some(
        "the model has no servo figures, so the guard assumes that the arm follows its outputs at once, with no \
         overshoot; fit the servos with `standoff identify`, or set `lag` and `resolution` under [servos]",
    )
}

fn describe(cause: Cause, model: &Model, parts: &HashMap<u16, String>) -> String {
    let part = |part: PartId| parts.get(&part.0).map_or("?", String::as_str);
    let joint = |joint: usize| model.joints().nth(joint).map_or("?", |joint| joint.name);
    match cause {
        Cause::Pair(a, b) => format!("{} / {}", part(a), part(b)),
        Cause::PositionLimit(index) => format!("{} position limit", joint(index)),
        Cause::VelocityLimit(index) => format!("{} velocity limit", joint(index)),
        Cause::AccelerationLimit(index) => format!("{} acceleration limit", joint(index)),
        Cause::JerkLimit(index) => format!("{} jerk limit", joint(index)),
        Cause::Astray(index) => format!("{} astray", joint(index)),
        Cause::Unproven => "unproven stop".to_owned(),
        Cause::Tracking(index) => format!("{} tracking error", joint(index)),
        other => other.to_string(),
    }
}
