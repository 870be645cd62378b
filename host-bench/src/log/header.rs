//! Finds a log's header, and what each column holds.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::joint_state::{self, JointState};
use super::records::{HEAD_LINES, SEPARATORS, split_header};
use super::titles::{Assigned, Claim, Column, PLOTJUGGLER_TIME, ROSTOPIC_TIME, Titles, series_path, split_unit};
use crate::input::names::{self, listed, quoted};

const MOST_COLUMNS: usize = 4096;

pub struct Header {
    /// Which line it is, from 0.
    pub line: usize,
    pub separator: u8,
    pub titles: Vec<String>,
    pub columns: Vec<Column>,
    /// Where the rows name their joints themselves.
    pub joint_state: Option<JointState>,
}

impl Header {
    /// The header is the line, split at the separator, that names the most columns.
    pub fn find(lines: &[Vec<u8>], known: &Titles) -> Result<Self> {
        let mut best: Option<(usize, usize, u8, Vec<String>)> = None;
        for (line, text) in lines.iter().enumerate().filter(|(_, text)| text.iter().any(|byte| *byte > b'9')) {
            for separator in SEPARATORS {
                let titles = split_header(text, separator);
                let named = titles.iter().take(MOST_COLUMNS).filter(|title| known.meaning(title).is_some()).count();
                // The rows of rostopic name more joints than its header does.
                let named = if titles.iter().any(|title| joint_state::is_name(title)) { MOST_COLUMNS } else { named };
                // A comment above the header may list the columns too, and a log that was joined on repeats them.
                let to_beat = best.as_ref().map_or(1, |&(most, earlier, ..)| {
                    most + usize::from(earlier == line || !lines[earlier].starts_with(b"#"))
                });
                if named >= to_beat {
                    best = Some((named, line, separator, titles));
                }
            }
        }
        let (_, line, separator, titles) = best.with_context(|| {
            let columns = listed(["time"].into_iter().chain(known.subject.joint_names()));
            format!(
                "no header in the first {HEAD_LINES} lines; a log starts with a row of the names {columns}, or of \
                 those that --column JOINT=HEADER gives"
            )
        })?;
        let columns = best_claims(&titles[..titles.len().min(MOST_COLUMNS)], known);
        let has_commands = columns.iter().any(|column| matches!(column, Column::Command(_)));
        let joint_state = JointState::of(&titles, separator).filter(|_| !has_commands);
        Ok(Self { line, separator, titles, columns, joint_state })
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains(&column)
    }

    /// Whether the rows give it, under a title or by a name in their cells.
    pub fn gives(&self, column: Column, known: &Titles) -> bool {
        let is_named = match column {
            Column::Command(_) => true,
            Column::Measured(_) => known.assigned.contains_key(&column),
            _ => false,
        };
        self.has(column) || is_named && self.joint_state.is_some()
    }

    /// Whether PlotJuggler wrote it. A row is then one message, and leaves the cells of other topics empty.
    pub fn is_sparse(&self) -> bool {
        self.titles.iter().any(|title| title.eq_ignore_ascii_case(PLOTJUGGLER_TIME))
            || self.read().any(|(title, _)| title.starts_with('/') && series_path(title).is_some())
    }

    pub fn is_from_rostopic(&self) -> bool {
        self.titles.iter().any(|title| title.eq_ignore_ascii_case(ROSTOPIC_TIME) || joint_state::is_name(title))
    }

    /// The fewest cells that a row may have: events and unnamed columns at its end can be left off.
    pub fn needed_cells(&self) -> usize {
        let is_needed = |(column, title): (&Column, &String)| *column != Column::Event && !title.is_empty();
        self.columns.iter().zip(&self.titles).rposition(is_needed).map_or(0, |last| last + 1)
    }

    /// The columns that are read.
    pub fn read(&self) -> impl Iterator<Item = (&str, Column)> {
        let columns = self.titles.iter().map(String::as_str).zip(self.columns.iter().copied());
        columns.filter(|(_, column)| *column != Column::Other)
    }

    /// The named columns that are not read.
    pub fn ignored(&self) -> impl Iterator<Item = &str> + Clone {
        let is_read = |index| {
            self.columns[index] != Column::Other || self.joint_state.as_ref().is_some_and(|state| state.reads(index))
        };
        let titles = self.titles.iter().enumerate();
        titles.filter(move |(index, title)| !title.is_empty() && !is_read(*index)).map(|(_, title)| title.as_str())
    }

    /// Refuses a header that lacks a column, repeats one or misspells one.
    pub fn check(&self, known: &Titles) -> Result<()> {
        ensure!(self.titles.len() <= MOST_COLUMNS, "over {MOST_COLUMNS} columns, the limit");
        self.check_assigned(known)?;
        self.check_complete(known)?;
        let mut seen = HashMap::new();
        for (title, column) in self.read() {
            if let Some(first) = seen.insert(column, title) {
                let cure = match series_path(first) {
                    Some(_) => "choose the topic, as in --column '*=/TOPIC/*/position'",
                    None => "rename one, or use --ignore-column",
                };
                bail!("the columns {} and {} hold the same thing; {cure}", quoted(first), quoted(title));
            }
        }
        // A recording tool makes no slips of the hand.
        let is_typed = |title: &&str| !title.starts_with('/') && !title.starts_with("field.");
        let unknown = self.ignored().filter(|title| !known.options.ignores(title) && known.meaning(title).is_none());
        for title in unknown.filter(is_typed) {
            if let Some(meant) = mistaken_for(title, known) {
                let title = quoted(title);
                bail!("unknown column {title}{meant}; rename it, or leave it unread with --ignore-column {title}");
            }
        }
        Ok(())
    }

    fn check_assigned(&self, known: &Titles) -> Result<()> {
        for (&column, Assigned { key, title }) in &known.assigned {
            let is_found = self.read().any(|(found, _)| known.meaning(found) == Some((column, Claim::Flag)));
            let may_be_in_cells = self.gives(column, known) && !self.has(column);
            ensure!(!known.options.ignores(title), "{} is in both --column and --ignore-column", quoted(title));
            if !is_found && !may_be_in_cells {
                let titles = self.titles.iter().map(String::as_str).filter(|title| !title.is_empty());
                bail!("--column {}: {}", quoted(key), names::unknown("column", title, titles));
            }
        }
        Ok(())
    }

    fn check_complete(&self, known: &Titles) -> Result<()> {
        let hint = |wanted: &str| match names::nearest(wanted, self.ignored()) {
            Some(title) => format!("is the unknown column {} meant to be {}?", quoted(title), quoted(wanted)),
            None => format!("the header has {}", listed(self.titles.iter().filter(|title| !title.is_empty()))),
        };
        let lacking = |kind: fn(usize) -> Column| -> Vec<&str> {
            let joints = known.subject.joint_names().enumerate();
            joints.filter(|&(joint, _)| !self.gives(kind(joint), known)).map(|(_, name)| name).collect()
        };
        if let joints @ [first, ..] = &lacking(Column::Command)[..] {
            bail!(
                "no column for the joint {}; give its title with --column JOINT=HEADER; {}",
                listed(joints),
                hint(first)
            );
        }
        let unmeasured = lacking(Column::Measured);
        if !unmeasured.is_empty() && unmeasured.len() < known.subject.joints.len() {
            let columns = listed(unmeasured.iter().map(|name| format!("{name}.measured")));
            bail!("some joints have measured columns, so all need them; add {columns}");
        }
        match (self.has(Column::Time), known.options.rate) {
            (false, None) if known.options.untimed => Ok(()),
            (false, None) => {
                bail!(
                    "no `time` column; add one, in seconds, or give --column time=HEADER or --rate HZ; {}",
                    hint("time")
                )
            }
            (true, Some(_)) => bail!("the log has a time column; drop --rate, or leave it unread with --ignore-column"),
            _ => Ok(()),
        }
    }
}

/// What each title holds, unless another has a better claim to that.
fn best_claims(titles: &[String], known: &Titles) -> Vec<Column> {
    let meanings: Vec<_> = titles.iter().map(|title| known.meaning(title)).collect();
    let mut best = HashMap::new();
    for &(column, claim) in meanings.iter().flatten() {
        best.entry(column).and_modify(|best| *best = claim.min(*best)).or_insert(claim);
    }
    let column = |meaning: Option<_>| meaning.filter(|(column, claim)| best[column] == *claim).unzip().0;
    meanings.into_iter().map(|meaning| column(meaning).unwrap_or(Column::Other)).collect()
}

/// Why an unread column looks as if it was meant to be read. Such as `elbow_velocity` and `note` do not.
fn mistaken_for(title: &str, known: &Titles) -> Option<String> {
    let (name, subject) = (split_unit(title).0, &known.subject);
    if subject.passive.iter().any(|passive| name.contains(&passive.to_lowercase())) {
        return None;
    }
    let resembles = |word: &str, meant| names::nearest(word, [meant]).is_some();
    if strsim::osa_distance(&name, "event") == 1 {
        return Some(": did you mean `event`?".to_owned());
    }
    let joint =
        subject.joint_names().filter(|joint| name.contains(&joint.to_lowercase())).max_by_key(|name| name.len());
    if let Some(joint) = joint {
        let rest = name.replacen(&joint.to_lowercase(), "", 1);
        let rest = rest.trim_matches(|mark: char| !mark.is_alphanumeric());
        if rest == "meas" || resembles(rest, "measured") {
            return Some(format!(": did you mean {}?", quoted(&format!("{joint}.measured"))));
        } else if !rest.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
    }
    let like_a_joint = names::nearest(&name, subject.joint_names()).is_some()
        || name.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == '_').ends_with("joint");
    let all_are_assigned = (0..subject.joints.len()).all(|joint| known.assigned.contains_key(&Column::Command(joint)));
    (like_a_joint && !all_are_assigned)
        .then(|| format!(": the joints that take commands are {}", listed(subject.joint_names())))
}
