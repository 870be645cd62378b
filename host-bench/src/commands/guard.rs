//! `standoff guard`: a robot and a command log in, the guarded motion out.

use std::io::Write;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::Verdict;
use super::bake::print_notes;
use crate::guarded::job::{Job, Listener};

#[derive(clap::Args)]
pub struct Guard {
    #[command(flatten)]
    job: Job,
}

/// Prints to stderr.
pub(super) struct Terminal(ProgressBar);

impl Terminal {
    pub(super) fn new() -> Result<Self> {
        Ok(Self(ProgressBar::no_length().with_style(ProgressStyle::with_template("{human_pos} rows guarded")?)))
    }
}

impl Listener for Terminal {
    fn notes(&mut self, notes: &[String]) {
        // The count of rows is wiped first, if it has been drawn.
        if self.0.position() > 0 {
            self.0.finish_and_clear();
        }
        print_notes(notes);
    }

    fn warning(&mut self, warning: String) {
        eprintln!("warning: {warning}");
    }

    fn row_guarded(&mut self) {
        self.0.inc(1);
    }
}

impl Guard {
    pub fn run(self) -> Result<Verdict> {
        let summary = self.job.run(&mut Terminal::new()?)?;
        crate::console::Stdout.write_all(summary.as_bytes())?;
        Ok(Verdict::Done)
    }
}
