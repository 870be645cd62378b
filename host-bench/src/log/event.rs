//! The words of a log's `event` column. Names are not yet looked up.

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DVec3};

use super::number;
use crate::input::LONGEST;
use crate::input::names::{self, quoted};
use crate::robot::frame;
use crate::scene::WIDEST_MARGIN;
use crate::scene::obstacle::WIDEST_ANGLE;

/// Each event's first word, and how it is written.
const FORMS: [(&str, &str); 11] = [
    ("add", "add NAME box X Y Z | sphere RADIUS | capsule RADIUS LENGTH, then xyz X Y Z [rpy R P Y]"),
    ("move", "move NAME xyz X Y Z [rpy R P Y]"),
    ("remove", "remove NAME"),
    ("pick_up", "pick_up NAME LINK"),
    ("put_down", "put_down NAME"),
    ("skip", "skip NAME NAME"),
    ("check", "check NAME NAME"),
    ("margin", "margin NAME [NAME] METRES"),
    ("keep_in", "keep_in box X Y Z xyz X Y Z [rpy R P Y] | keep_in off"),
    ("points", "points CELL [drop METRES] X Y Z X Y Z ... | points off"),
    ("stop", "stop"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The shape is a box of these full sizes, grown by the radius.
    Add {
        name: String,
        size: DVec3,
        radius: f64,
        pose: DAffine3,
    },
    Move {
        name: String,
        pose: DAffine3,
    },
    Remove {
        name: String,
    },
    PickUp {
        name: String,
        link: String,
    },
    PutDown {
        name: String,
    },
    Check {
        names: [String; 2],
        on: bool,
    },
    Margin {
        name: String,
        margin: f64,
    },
    PairMargin {
        names: [String; 2],
        margin: f64,
    },
    KeepIn(Option<(DAffine3, DVec3)>),
    /// Replaces all points. Each is taken to fill its cube of a grid of this spacing.
    Points {
        cell: f64,
        /// Points this near the robot at its last output are its own.
        dropped_within: Option<f64>,
        points: Vec<DVec3>,
    },
    /// This tick follows the proven stop, and not the row's command.
    Stop,
}

/// Reads events with `&` between them. A name with spaces goes in quotes, as in a shell.
pub fn parse(cell: &str) -> Result<Vec<Event>> {
    let words = shlex::split(cell).with_context(|| format!("a quote is not closed in {}", quoted(cell)))?;
    let events = words.split(|word| word == "&").filter_map(|words| words.split_first());
    let event = |(verb, rest): (&String, &[String])| {
        let (verb, form) = FORMS[names::find("event", &verb.to_lowercase(), FORMS.map(|(verb, _)| verb))
            .map_err(|error| anyhow::anyhow!("{error} (for a column of notes, add --ignore-column event)"))?];
        Words(rest).event(verb).map_err(|error| anyhow::anyhow!("{error}; write `{form}`"))
    };
    events.map(event).collect()
}

struct Words<'a>(&'a [String]);

impl<'a> Words<'a> {
    fn event(mut self, verb: &str) -> Result<Event> {
        let event = match verb {
            "add" => {
                let name = self.name()?;
                let (size, radius) = self.shape()?;
                Event::Add { name, size, radius, pose: self.pose()? }
            }
            "move" => Event::Move { name: self.name()?, pose: self.pose()? },
            "remove" => Event::Remove { name: self.name()? },
            "pick_up" => Event::PickUp { name: self.name()?, link: self.name()? },
            "put_down" => Event::PutDown { name: self.name()? },
            "skip" | "check" => Event::Check { names: [self.name()?, self.name()?], on: verb == "check" },
            "margin" if self.0.len() == 2 => Event::Margin { name: self.name()?, margin: self.margin()? },
            "margin" => Event::PairMargin { names: [self.name()?, self.name()?], margin: self.margin()? },
            "keep_in" if self.has("off") => Event::KeepIn(None),
            "keep_in" => {
                self.expect("box")?;
                let size = self.vector(0.0, LONGEST)?;
                Event::KeepIn(Some((self.pose()?, size)))
            }
            "points" if self.has("off") => Event::Points { cell: 1.0, dropped_within: None, points: Vec::new() },
            "points" => {
                let cell = self.number(f64::MIN_POSITIVE, LONGEST)?;
                let dropped_within = self.has("drop").then(|| self.margin()).transpose()?;
                let points = (0..self.0.len().div_ceil(3)).map(|_| self.vector(-LONGEST, LONGEST));
                Event::Points { cell, dropped_within, points: points.collect::<Result<_>>()? }
            }
            _ => Event::Stop,
        };
        match self.0.first() {
            Some(extra) => bail!("{} is one word too many; events have ` & ` between them", quoted(extra)),
            None => Ok(event),
        }
    }

    fn word(&mut self) -> Result<&'a str> {
        Ok(self.0.split_off_first().context("the event ends early")?)
    }

    /// Takes the next word if it is `keyword`.
    fn has(&mut self, keyword: &str) -> bool {
        self.0.first().is_some_and(|word| word.eq_ignore_ascii_case(keyword)) && self.word().is_ok()
    }

    fn expect(&mut self, keyword: &str) -> Result<()> {
        let word = self.word()?;
        ensure!(word.eq_ignore_ascii_case(keyword), "{} stands where `{keyword}` should", quoted(word));
        Ok(())
    }

    fn name(&mut self) -> Result<String> {
        let name = self.word()?;
        names::check(name).map(|()| name.to_owned())
    }

    fn number(&mut self, least: f64, most: f64) -> Result<f64> {
        let number = number::parse(self.word()?)?;
        ensure!((least..=most).contains(&number), "{number} is out of range; units are metres and radians");
        Ok(number)
    }

    fn margin(&mut self) -> Result<f64> {
        self.number(0.0, WIDEST_MARGIN)
    }

    fn vector(&mut self, least: f64, most: f64) -> Result<DVec3> {
        Ok(DVec3::new(self.number(least, most)?, self.number(least, most)?, self.number(least, most)?))
    }

    fn pose(&mut self) -> Result<DAffine3> {
        self.expect("xyz")?;
        let xyz = self.vector(-LONGEST, LONGEST)?;
        let rpy = if self.has("rpy") { self.vector(-WIDEST_ANGLE, WIDEST_ANGLE)? } else { DVec3::ZERO };
        Ok(frame(xyz.into(), rpy.into()))
    }

    fn shape(&mut self) -> Result<(DVec3, f64)> {
        let shapes = ["box", "sphere", "capsule"];
        Ok(match shapes[names::find("shape", &self.word()?.to_lowercase(), shapes)?] {
            "box" => (self.vector(0.0, LONGEST)?, 0.0),
            "sphere" => (DVec3::ZERO, self.number(0.0, LONGEST)?),
            _ => {
                let radius = self.number(0.0, LONGEST)?;
                (DVec3::Z * self.number(0.0, LONGEST)?, radius)
            }
        })
    }
}
