//! Rewrites the figures in `docs/speed.md`, and its plot.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::plot;
use super::results::{Medium, Results};
use crate::output::write_whole;

const START: &str = "<!-- `standoff bench --write` rewrites the text from here -->\n";
const END: &str = "<!-- to here -->\n";

/// Parts that did not run keep their figures, from `speed.json`.
pub fn rewrite(docs: &Path, fresh: Results) -> Result<()> {
    let [data, page, picture] = ["speed.json", "speed.md", "speed.svg"].map(|name| docs.join(name));
    let mut results = Results::default();
    if data.exists() {
        results = serde_json::from_slice(&fs::read(&data)?).with_context(|| {
            format!("{}: cannot read the earlier figures; delete it and run all parts", data.display())
        })?;
    }
    results.0.extend(fresh.0);

    let text = fs::read_to_string(&page).with_context(|| page.display().to_string())?;
    let around = text.split_once(START).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
    let (before, after) =
        around.with_context(|| format!("{}: restore the comments around its figures", page.display()))?;
    let mut machines: Vec<_> = results.0.values().map(|section| section.machine.as_str()).collect();
    machines.sort_unstable();
    machines.dedup();
    let (machines, rows) = (machines.join("; "), results.rows(Medium::Docs));

    write_whole(&data, |out| Ok(writeln!(out, "{}", serde_json::to_string(&results)?)?))?;
    write_whole(&picture, |out| Ok(plot::write(out, &results)?))?;
    write_whole(&page, |out| Ok(write!(out, "{before}{START}\nMeasured on: {machines}.\n\n{rows}\n{END}{after}")?))
}
