//! A guarded log of any length, kept in a bounded number of frames.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use serde_json::{Value, json};

use super::episodes::Episodes;
use super::sample::{Kind, Sample};
use super::stored::Geometry;
use super::world::World;
use crate::guarded::Outcome;
use crate::guarded::table::status_word;
use crate::log::event::Event;

/// More frames than a plot or a slider has pixels.
const MOST_FRAMES: usize = 4000;

/// The entries in the list of interventions, and those of each verb in the list of events.
const MOST_INTERVENTIONS: usize = 4000;
const MOST_EVENTS: usize = 200;

/// The most that the world's changes may weigh: about 6 MB.
const MOST_WORLD_WEIGHT: usize = 400_000;

/// A run of ticks, shown by its most telling one.
struct Frame {
    ticks: u64,
    shown: Rc<Sample>,
    /// Over all its ticks, so that no dip or peak is lost.
    least_clearance: f32,
    most_instructions: u32,
}

impl Frame {
    fn absorb(&mut self, later: Self) {
        if later.shown.rank() > self.shown.rank() {
            self.shown = later.shown;
        }
        self.ticks += later.ticks;
        self.least_clearance = self.least_clearance.min(later.least_clearance);
        self.most_instructions = self.most_instructions.max(later.most_instructions);
    }
}

pub struct Recording {
    world: World,
    /// The weight at which the world is next thinned.
    weight_limit: usize,
    /// The first row and the latest.
    ends: Option<[Rc<Sample>; 2]>,
    frames: Vec<Frame>,
    ticks_per_frame: u64,
    /// The ticks of each status.
    counts: BTreeMap<&'static str, u64>,
    interventions: Episodes,
    /// By verb, so that a stream of clouds or moves does not bury one `pick_up`.
    events: BTreeMap<&'static str, Episodes>,
}

impl Recording {
    pub fn new(blob: &[u8]) -> Result<Self> {
        Ok(Self {
            world: World::new(Geometry::read(blob)?),
            weight_limit: MOST_WORLD_WEIGHT,
            ends: None,
            frames: Vec::new(),
            ticks_per_frame: 1,
            counts: BTreeMap::new(),
            interventions: Episodes::new(MOST_INTERVENTIONS),
            events: BTreeMap::new(),
        })
    }

    /// Adds a row. The first is the start.
    pub fn add(&mut self, outcome: &Outcome) {
        let row = self.ends.as_ref().map_or(0, |[_, latest]| latest.row + 1);
        let sample = Rc::new(Sample::new(row, outcome));
        let [_, latest] = self.ends.get_or_insert_with(|| [Rc::clone(&sample), Rc::clone(&sample)]);
        let before = std::mem::replace(latest, Rc::clone(&sample));
        for (order, event) in outcome.events.iter().enumerate() {
            self.world.apply(row, event, &before.position);
            let (verb, rest) = words(event);
            let listed = self.events.entry(verb).or_insert_with(|| Episodes::new(MOST_EVENTS));
            listed.add(&sample, order, Kind::Event, format!("{verb} {rest}").trim_end().to_owned());
        }
        if let Some(kind) = sample.kind {
            self.interventions.add(&sample, 0, kind, outcome.blocked_by.to_owned());
        }
        *self.counts.entry(status_word(outcome.tick.status)).or_default() += u64::from(row > 0);

        let (least_clearance, most_instructions) = (sample.clearance, sample.instructions);
        let frame = Frame { ticks: 1, shown: sample, least_clearance, most_instructions };
        match self.frames.last_mut().filter(|open| open.ticks < self.ticks_per_frame) {
            Some(open) => open.absorb(frame),
            None => self.frames.push(frame),
        }
        if self.frames.len() > MOST_FRAMES {
            self.halve_frames();
        }
        if self.world.weight() > self.weight_limit {
            self.thin_world();
        }
    }

    fn halve_frames(&mut self) {
        let mut frames = std::mem::take(&mut self.frames).into_iter();
        while let Some(mut first) = frames.next() {
            frames.next().into_iter().for_each(|second| first.absorb(second));
            self.frames.push(first);
        }
        self.ticks_per_frame = self.ticks_per_frame.saturating_mul(2);
    }

    /// Gives up points first, and then frames. Each row that is kept keeps its own scene, even past the limit.
    fn thin_world(&mut self) {
        loop {
            self.world.keep_for(&self.kept().into_keys().collect::<Vec<_>>());
            // With headroom, so that this is not done again on the next row.
            self.weight_limit = MOST_WORLD_WEIGHT.max(self.world.weight() / 3 * 4);
            if self.weight_limit == MOST_WORLD_WEIGHT {
                return;
            }
            if !self.world.thin_clouds() {
                if self.frames.len() <= self.interventions.len().max(MOST_EVENTS) {
                    return;
                }
                self.halve_frames();
            }
        }
    }

    /// By row, all that the page can show, each with the least clearance and most instructions that it stands for.
    fn kept(&self) -> BTreeMap<u64, (&Sample, f32, u32)> {
        let listed = self.events.values().chain([&self.interventions]).flat_map(Episodes::shown);
        let alone = listed.chain(self.ends.iter().flatten().map(Rc::as_ref));
        let mut kept: BTreeMap<_, _> =
            alone.map(|sample| (sample.row, (sample, sample.clearance, sample.instructions))).collect();
        for frame in &self.frames {
            kept.insert(frame.shown.row, (&frame.shown, frame.least_clearance, frame.most_instructions));
        }
        kept
    }

    pub(super) fn to_json(&self) -> Value {
        let frames = self.kept().into_values().map(|(sample, least, most)| sample.to_json(least, most));
        json!({
            "frames": frames.collect::<Value>(), "ticksPerFrame": self.ticks_per_frame, "counts": self.counts,
            "interventions": self.interventions.to_json().collect::<Value>(),
            "events": self.events.values().flat_map(Episodes::to_json).collect::<Value>(),
            "world": self.world.to_json(),
        })
    }
}

/// The verb, and what follows it in the log, without shapes and places.
fn words(event: &Event) -> (&'static str, String) {
    match event {
        Event::Add { name, .. } => ("add", name.clone()),
        Event::Move { name, .. } => ("move", name.clone()),
        Event::Remove { name } => ("remove", name.clone()),
        Event::PickUp { name, link } => ("pick_up", format!("{name} {link}")),
        Event::PutDown { name } => ("put_down", name.clone()),
        Event::Check { names, on } => (if *on { "check" } else { "skip" }, names.join(" ")),
        Event::Margin { name, margin } => ("margin", format!("{name} {margin}")),
        Event::PairMargin { names, margin } => ("margin", format!("{} {margin}", names.join(" "))),
        Event::KeepIn(walls) => ("keep_in", if walls.is_some() { "box" } else { "off" }.to_owned()),
        Event::Points { points, .. } => ("points", if points.is_empty() { "off" } else { "" }.to_owned()),
        Event::Stop => ("stop", String::new()),
    }
}
