//! Runs of consecutive rows that the page lists: the interventions, or the events of one verb.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use serde_json::{Value, json};

use super::sample::{Kind, Sample};

/// How many causes or events of one kind an episode names. The rest are only counted.
const MOST_NAMES: usize = 8;

pub struct Episodes {
    episodes: Vec<Episode>,
    most: usize,
}

struct Episode {
    first: Rc<Sample>,
    last: Rc<Sample>,
    /// Its place among those that start on the same row.
    order: usize,
    /// More than one if neighbours had to be joined.
    runs: u64,
    groups: BTreeMap<Kind, Group>,
}

/// An episode's rows of one kind.
struct Group {
    count: u64,
    names: Vec<(String, u64)>,
    /// The first of a fault or an event, and otherwise the one farthest from its command.
    shown: Rc<Sample>,
}

impl Episodes {
    /// Beyond `most`, close neighbours are joined. None is dropped.
    pub fn new(most: usize) -> Self {
        Self { episodes: Vec::new(), most }
    }

    pub fn len(&self) -> usize {
        self.episodes.len()
    }

    pub fn add(&mut self, sample: &Rc<Sample>, order: usize, kind: Kind, name: String) {
        let groups = [(kind, Group { count: 1, names: vec![(name, 1)], shown: Rc::clone(sample) })].into();
        let episode = Episode { first: Rc::clone(sample), last: Rc::clone(sample), order, runs: 1, groups };
        match self.episodes.last_mut().filter(|open| sample.row <= open.last.row + 1) {
            Some(open) => open.absorb(Episode { runs: 0, ..episode }),
            None => self.episodes.push(episode),
        }
        if self.episodes.len() > self.most {
            self.join_neighbours();
        }
    }

    /// Takes them two by two, and joins the half of those pairs that span the fewest rows.
    fn join_neighbours(&mut self) {
        let span = |first: &Episode, second: &Episode| second.last.row - first.first.row;
        let mut spans: Vec<_> = self.episodes.chunks_exact(2).map(|pair| span(&pair[0], &pair[1])).collect();
        let middle = spans.len() / 2;
        let median = *spans.select_nth_unstable(middle).1;
        let mut episodes = std::mem::take(&mut self.episodes).into_iter();
        while let Some(mut first) = episodes.next() {
            let mut second = episodes.next();
            if let Some(near) = second.take_if(|second| span(&first, second) <= median) {
                first.absorb(near);
            }
            self.episodes.extend([first].into_iter().chain(second));
        }
    }

    /// The rows that the page must be able to show.
    pub fn shown(&self) -> impl Iterator<Item = &Sample> {
        self.episodes.iter().flat_map(|episode| episode.groups.values().map(|group| &*group.shown))
    }

    /// Each has its gravest group first.
    pub fn to_json(&self) -> impl Iterator<Item = Value> {
        self.episodes.iter().map(|Episode { first, last, order, runs, groups }| {
            let groups = groups.iter().rev().map(|(kind, Group { count, names, shown })| {
                json!({ "kind": kind.word(), "count": count, "names": names, "row": shown.row })
            });
            json!({
                "first": first.row, "last": last.row, "from": first.time, "to": last.time, "runs": runs,
                "order": order, "groups": groups.collect::<Value>(),
            })
        })
    }
}

impl Episode {
    fn absorb(&mut self, later: Self) {
        self.last = later.last;
        self.runs += later.runs;
        for (kind, group) in later.groups {
            match self.groups.entry(kind) {
                Entry::Occupied(earlier) => earlier.into_mut().absorb(kind, group),
                Entry::Vacant(none) => _ = none.insert(group),
            }
        }
    }
}

impl Group {
    fn absorb(&mut self, kind: Kind, later: Self) {
        self.count += later.count;
        if !matches!(kind, Kind::Fault | Kind::Event) && later.shown.shortfall() > self.shown.shortfall() {
            self.shown = later.shown;
        }
        for (name, count) in later.names {
            if let Some((_, earlier)) = self.names.iter_mut().find(|(known, _)| *known == name) {
                *earlier += count;
            } else if self.names.len() < MOST_NAMES {
                self.names.push((name, count));
            }
        }
    }
}
