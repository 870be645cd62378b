//! A `JointState` as `rostopic echo -p` prints it: a row has its joints' names, and then their positions.
//!
//! The header shows only the first message. Another publisher's rows have other names, and more or fewer cells.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::number::is_number;
use crate::input::names::quoted;

/// The lists of numbers after the names, each either empty or as long as they are.
const LISTS: [&str; 3] = ["field.position", "field.velocity", "field.effort"];

pub struct JointState {
    /// The cells of each name and of its position, by the header.
    cells: Vec<(usize, usize)>,
    is_read: Vec<bool>,
    /// The header's length, and the least of a row that it describes.
    lengths: (usize, usize),
    /// Where the names start, if the lists end the row as they do in rostopic's own output.
    start: Option<usize>,
}

/// Whether the cells under this title name joints.
pub fn is_name(title: &str) -> bool {
    ["field.name", "field.joint_names"].into_iter().any(|list| place_in(list, title).is_some())
}

fn place_in(list: &str, title: &str) -> Option<usize> {
    let (start, place) = title.split_at_checked(list.len())?;
    start.eq_ignore_ascii_case(list).then(|| place.parse().ok())?
}

impl JointState {
    pub fn of(titles: &[String], separator: u8) -> Option<Self> {
        let titles = &titles[..titles.iter().rposition(|title| !title.is_empty())? + 1];
        let list =
            |list| titles.iter().enumerate().filter_map(move |(cell, title)| Some((place_in(list, title)?, cell)));
        let positions: HashMap<_, _> = list(LISTS[0]).collect();
        let cells = list("field.name").map(|(place, name)| Some((name, *positions.get(&place)?)));
        let cells: Vec<_> = cells.collect::<Option<_>>()?;
        let (start, count) = (cells.first()?.0, cells.len());
        if positions.len() != count || list(LISTS[0]).count() != count {
            return None;
        }
        let in_lists = LISTS.into_iter().flat_map(list).map(|(_, cell)| cell);
        let is_in_order = cells.iter().copied().eq((start..start + count).map(|name| (name, name + count)))
            && in_lists.clone().eq(start + count..titles.len());
        let mut is_read = vec![false; titles.len()];
        for &(name, position) in &cells {
            (is_read[name], is_read[position]) = (true, true);
        }
        let least = in_lists.chain(cells.iter().map(|(name, _)| *name)).max()? + 1;
        // Between spaces an empty `frame_id` vanishes, and the names would start a cell earlier.
        let start = (is_in_order && separator != b' ').then_some(start);
        Some(Self { cells, is_read, lengths: (titles.len(), least), start })
    }

    pub fn reads(&self, cell: usize) -> bool {
        self.is_read.get(cell) == Some(&true)
    }

    /// Each name in a row, with its position. `is_joint` knows the robot's names, which may be numbers.
    pub fn positions<'a>(&self, row: &[&'a [u8]], is_joint: impl Fn(&[u8]) -> bool) -> Result<Vec<[&'a [u8]; 2]>> {
        let row = &row[..row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)];
        let is_name = |cell: &[u8]| !cell.is_empty() && (!is_number(cell) || is_joint(cell));
        let has_length = (self.lengths.1..=self.lengths.0).contains(&row.len());
        if has_length && self.cells.iter().all(|&(name, position)| is_name(row[name]) && is_number(row[position])) {
            return Ok(self.cells.iter().map(|&(name, position)| [row[name], row[position]]).collect());
        }
        let lists = self.start.and_then(|start| row.get(start..));
        let (names, numbers) = lists
            .map(|lists| lists.split_at(lists.iter().take_while(|cell| is_name(cell)).count()))
            .unwrap_or_default();
        let is_whole = (1..=LISTS.len()).any(|lists| numbers.len() == lists * names.len());
        // In a row as long as the header, a bad cell must not pass for one more name or one fewer.
        let is_certain = !has_length
            || !names.iter().any(|name| is_joint(name))
            || names.iter().all(|name| is_joint(name) && !is_number(name));
        if !(lists.is_some() && is_whole && is_certain && numbers.iter().all(|cell| is_number(cell))) {
            let bad = self.cells.iter().filter(|_| has_length).map(|&(_, at)| row[at]).find(|cell| !is_number(cell));
            let cause = bad.map_or("is it cut short?".to_owned(), |cell| {
                format!("{} is not a number", quoted(&String::from_utf8_lossy(cell)))
            });
            bail!("the row does not have a name and a position for each of its joints; {cause}");
        }
        Ok(names.iter().zip(numbers).map(|(name, position)| [*name, *position]).collect())
    }
}
