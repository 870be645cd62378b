//! What a benchmark found, and its tables.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::num::NonZero;

use serde::{Deserialize, Serialize};

use super::Part;

pub const US: &str = "standoff";

#[derive(Default, Serialize, Deserialize)]
pub struct Results(pub BTreeMap<Part, Section>);

#[derive(Serialize, Deserialize)]
pub struct Section {
    pub machine: String,
    pub rows: Vec<Row>,
    pub goals: Vec<Goal>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Unit {
    Seconds,
    Instructions,
    Bytes,
}

/// One side's cost for one piece of work.
#[derive(Serialize, Deserialize)]
pub struct Row {
    pub work: String,
    pub library: String,
    pub setup: String,
    pub cost: f64,
    pub unit: Unit,
    pub errors: Option<Errors>,
    pub note: String,
    /// Whether the docs give this figure on the page about the target instead.
    pub is_elsewhere: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Errors {
    pub misses: usize,
    pub false_alarms: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Goal {
    pub title: String,
    pub bound: Bound,
    pub measured: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

/// Where the tables are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    Docs,
}

const ELSEWHERE: &str = "[see the figures](figures.md)";

impl Errors {
    /// Each pair is whether a side reported a contact, and whether there truly is one.
    pub fn of(answers: impl IntoIterator<Item = (bool, bool)>) -> Self {
        answers.into_iter().fold(Self::default(), |sum, (said, truth)| Self {
            misses: sum.misses + usize::from(truth && !said),
            false_alarms: sum.false_alarms + usize::from(said && !truth),
        })
    }
}

impl Section {
    pub fn on_this_machine() -> Self {
        let processors = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
        let (model, cores) = (model.map_or(std::env::consts::ARCH, |(_, model)| model), cores());
        Self { machine: format!("{model}, {cores} cores"), rows: Vec::new(), goals: Vec::new() }
    }

    pub fn row(&mut self, work: &str, [library, setup]: [&str; 2], cost: f64, unit: Unit) -> &mut Row {
        let (work, library, setup, last) = (work.into(), library.into(), setup.into(), self.rows.len());
        self.rows.push(Row {
            work,
            library,
            setup,
            cost,
            unit,
            errors: None,
            note: String::new(),
            is_elsewhere: false,
        });
        &mut self.rows[last]
    }

    pub fn goal(&mut self, title: impl Into<String>, bound: Bound, measured: f64) {
        self.goals.push(Goal { title: title.into(), bound, measured });
    }

    /// The cost of a library's cheapest set-up, over ours; `None` unless both ran.
    pub fn lead(&self, work: &str, library: &str) -> Option<f64> {
        let least = |library| {
            let own = self.rows.iter().filter(|row| row.work == work && row.library == library);
            own.map(|row| row.cost).reduce(f64::min)
        };
        Some(least(library)? / least(US)?)
    }

    /// A goal for [`Self::lead`], if the peer ran.
    pub fn goal_to_lead(&mut self, work: &str, library: &str, times: f64) {
        if let Some(lead) = self.lead(work, library) {
            self.goal(format!("{work}: {library} over {US}"), Bound::AtLeast(times), lead);
        }
    }

    /// A goal for the cheapest set-up of any of these sides over our first, if they ran. It names the first side.
    pub fn goal_to_lead_all(&mut self, work: &str, libraries: &[&str], times: f64) {
        let rows = || self.rows.iter().filter(|row| row.work == work);
        let best = rows().filter(|row| libraries.contains(&row.library.as_str())).map(|row| row.cost).reduce(f64::min);
        if let (Some(best), Some(ours)) = (best, rows().find(|row| row.library == US).map(|row| row.cost)) {
            self.goal(format!("{work}: {} at its best over {US}", libraries[0]), Bound::AtLeast(times), best / ours);
        }
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

impl Results {
    /// The goals, for a terminal. The docs give only figures.
    pub fn goals(&self) -> String {
        let cells = |goal: &Goal| {
            let (words, bound, is_met) = match goal.bound {
                Bound::AtLeast(bound) => ("at least", bound, goal.measured >= bound),
                Bound::AtMost(bound) => ("at most", bound, goal.measured <= bound),
            };
            [
                goal.title.clone(),
                format!("{words} {}", number(bound)),
                number(goal.measured),
                if is_met { "met" } else { "**missed**" }.into(),
            ]
        };
        let goals = self.0.values().flat_map(|section| &section.goals);
        table(["goal", "wanted", "measured", ""], goals.map(cells), Medium::Terminal)
    }

    /// Every side's figures, in Markdown.
    pub fn rows(&self, medium: Medium) -> String {
        let mut lines = Vec::new();
        for Section { rows, .. } in self.0.values() {
            for (index, row) in rows.iter().enumerate() {
                let ours = rows.iter().find(|ours| ours.work == row.work && ours.library == US && row.library != US);
                let is_first = index == 0 || rows[index - 1].work != row.work;
                let count =
                    |count: fn(Errors) -> usize| row.errors.map_or(String::new(), |errors| count(errors).to_string());
                lines.push([
                    if is_first { row.work.clone() } else { String::new() },
                    if row.setup.is_empty() { row.library.clone() } else { format!("{}: {}", row.library, row.setup) },
                    if row.is_elsewhere && medium == Medium::Docs {
                        ELSEWHERE.into()
                    } else {
                        amount(row.cost, row.unit)
                    },
                    ours.map_or(String::new(), |ours| number(row.cost / ours.cost)),
                    count(|errors| errors.misses),
                    count(|errors| errors.false_alarms),
                    row.note.clone(),
                ]);
            }
        }
        table(["work", "side", "cost", "times ours", "misses", "false alarms", "note"], lines.into_iter(), medium)
    }
}

/// Only a terminal needs its columns lined up.
fn table<const N: usize>(titles: [&str; N], rows: impl Iterator<Item = [String; N]>, medium: Medium) -> String {
    let mut lines: Vec<_> = [titles.map(String::from)].into_iter().chain(rows).collect();
    let widest = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(|column| if medium == Medium::Terminal { widest(column) } else { 0 });
    lines.insert(1, widths.map(|width| "-".repeat(width.max(3))));
    let mut text = String::new();
    for line in lines {
        for (cell, width) in line.iter().zip(widths) {
            let _ = write!(text, "| {cell:width$} ");
        }
        text += "|\n";
    }
    text
}

/// Three digits, or all that are before the point.
pub fn number(value: f64) -> String {
    if value >= 100.0 || value == 0.0 {
        return indicatif::HumanCount(value.round() as u64).to_string();
    }
    let text = format!("{value:.*}", (2.0 - value.log10().floor()) as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn amount(cost: f64, unit: Unit) -> String {
    let (scale, name) = match unit {
        Unit::Instructions => (1.0, "instructions"),
        Unit::Bytes => (1.0, "bytes"),
        Unit::Seconds if cost < 1e-6 => (1e9, "ns"),
        Unit::Seconds if cost < 1e-3 => (1e6, "µs"),
        Unit::Seconds => (1e3, "ms"),
    };
    format!("{} {name}", number(cost * scale))
}
