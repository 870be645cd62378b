//! A guarded log of any length, kept in a bounded number of frames.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};
use standoff::guard::Cause;

use super::short;
use super::stored::Geometry;
use super::world::World;
use crate::guarded::Outcome;
use crate::guarded::table::status_word;

/// More frames than a plot or a slider has pixels.
const MOST_FRAMES: usize = 4000;

/// The most that all the frames' changed worlds may weigh: about 6 MB.
const MOST_WORLD_WEIGHT: usize = 200_000;

/// A run of ticks, shown by its most telling one.
struct Frame {
    ticks: u64,
    /// A fault beats a joint astray, then comes a blocking pair, then any other tick. Among equals, the least clearance wins.
    rank: (Option<usize>, f32),
    shown: Value,
    world: Arc<World>,
    /// Over all its ticks, so that no dip or peak is lost.
    least_clearance: f32,
    most_instructions: u32,
}

impl Frame {
    fn absorb(&mut self, later: Self) {
        if later.rank > self.rank {
            (self.rank, self.shown, self.world) = (later.rank, later.shown, later.world);
        }
        self.count(later.ticks, later.least_clearance, later.most_instructions);
    }

    fn count(&mut self, ticks: u64, clearance: f32, instructions: u32) {
        self.ticks += ticks;
        self.least_clearance = self.least_clearance.min(clearance);
        self.most_instructions = self.most_instructions.max(instructions);
    }
}

pub struct Recording {
    geometry: Geometry,
    world: Arc<World>,
    position: Vec<f32>,
    frames: Vec<Frame>,
    ticks_per_frame: u64,
    /// The ticks of each status.
    counts: BTreeMap<&'static str, u64>,
    /// An upper bound on what the frames' worlds weigh.
    weight: usize,
}

impl Recording {
    pub fn new(blob: &[u8]) -> Result<Self> {
        let (geometry, world) = (Geometry::read(blob)?, Arc::default());
        Ok(Self {
            geometry,
            world,
            position: Vec::new(),
            frames: Vec::new(),
            ticks_per_frame: 1,
            counts: BTreeMap::new(),
            weight: 0,
        })
    }

    /// Adds a row. The first is the start.
    pub fn add(&mut self, outcome: &Outcome) {
        let Outcome { tick, events, .. } = *outcome;
        let before = if self.frames.is_empty() { tick.position } else { &self.position };
        for event in events {
            Arc::make_mut(&mut self.world).apply(event, &self.geometry, before);
        }
        tick.position.clone_into(&mut self.position);
        *self.counts.entry(status_word(tick.status)).or_default() += u64::from(!self.frames.is_empty());

        let signs = [outcome.pair.is_some(), outcome.astray.is_some(), tick.blocked_by.is_some_and(Cause::is_fault)];
        let rank = (signs.iter().rposition(|&sign| sign), -tick.clearance);
        let open = self.frames.last_mut().filter(|frame| frame.ticks < self.ticks_per_frame);
        let frame = || Frame {
            ticks: 1,
            rank,
            shown: describe(outcome),
            world: Arc::clone(&self.world),
            least_clearance: tick.clearance,
            most_instructions: tick.instructions,
        };
        match open {
            Some(open) if rank > open.rank => open.absorb(frame()),
            Some(open) => open.count(1, tick.clearance, tick.instructions),
            None => self.frames.push(frame()),
        }
        self.weight += if events.is_empty() { 0 } else { self.world.weight() };
        self.thin();
    }

    /// Joins the frames in pairs until they are within the limits.
    fn thin(&mut self) {
        if self.weight > MOST_WORLD_WEIGHT {
            self.weight = self.worlds().map(|run| run[0].world.weight()).sum();
        }
        while self.frames.len() > MOST_FRAMES || (self.weight > MOST_WORLD_WEIGHT && self.frames.len() > 1) {
            let mut frames = std::mem::take(&mut self.frames).into_iter();
            while let Some(mut first) = frames.next() {
                frames.next().into_iter().for_each(|second| first.absorb(second));
                self.frames.push(first);
            }
            self.ticks_per_frame = self.ticks_per_frame.saturating_mul(2);
            self.weight = self.worlds().map(|run| run[0].world.weight()).sum();
        }
    }

    /// The runs of frames that share a world.
    fn worlds(&self) -> impl Iterator<Item = &[Frame]> {
        self.frames.chunk_by(|a, b| Arc::ptr_eq(&a.world, &b.world))
    }

    pub(super) fn to_json(&self) -> Value {
        let frames = self.worlds().enumerate().flat_map(|(world, run)| {
            run.iter().map(move |frame| {
                let mut shown = frame.shown.clone();
                shown["world"] = world.into();
                shown["least"] = short(frame.least_clearance).into();
                shown["instructions"] = frame.most_instructions.into();
                shown
            })
        });
        json!({
            "frames": frames.collect::<Value>(), "ticksPerFrame": self.ticks_per_frame, "counts": self.counts,
            "worlds": self.worlds().map(|run| run[0].world.to_json()).collect::<Value>(),
        })
    }
}

/// A number that is not finite becomes null.
fn describe(outcome: &Outcome) -> Value {
    let tick = outcome.tick;
    let list = |values: &[f32]| values.iter().map(|&value| short(value)).collect::<Value>();
    json!({
        "time": tick.time, "command": list(tick.command), "position": list(tick.position), "status": status_word(tick.status),
        "clearance": short(tick.clearance), "blockedBy": outcome.blocked_by, "pair": outcome.pair,
        "astray": outcome.astray,
    })
}
