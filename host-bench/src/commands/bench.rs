//! `standoff bench`: standoff beside its peers.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::Verdict;
use crate::bench::results::{Medium, Results};
use crate::bench::{self, Part, Peer, Peers, page};

#[derive(clap::Args)]
pub struct Bench {
    /// What to measure; everything unless given
    #[arg(value_enum, value_name = "PART")]
    parts: Vec<Part>,
    /// Peers to leave out
    #[arg(long, value_enum, value_name = "PEER,...", value_delimiter = ',')]
    without: Vec<Peer>,
    /// Take a small share of each input, once: a check that it runs, not a measurement
    #[arg(long)]
    quick: bool,
    /// Rewrite these parts' figures in the checkout's docs/speed.md, and its plot
    #[arg(long, conflicts_with_all = ["quick", "without"])]
    write: bool,
    /// The public data; the folder `shared` beside the checkout unless given
    #[arg(long, value_name = "DIR")]
    shared: Option<PathBuf>,
    /// A Python that has host-bench/peers/requirements.txt; unless given, they are installed under target/
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
}

impl Bench {
    pub fn run(self) -> Result<Verdict> {
        let here = std::env::current_dir()?;
        let checkout = here.ancestors().find(|folder| folder.join(Peers::FOLDER).is_dir()).with_context(|| {
            format!("the peers are no part of the command: run this inside a checkout, which has {}", Peers::FOLDER)
        })?;
        let shared = self.shared.unwrap_or_else(|| checkout.with_file_name("shared"));
        ensure!(shared.is_dir(), "{}: the public data is not here; give its folder with --shared", shared.display());
        ensure!(!(self.write && cfg!(debug_assertions)), "only a release build's figures belong in the docs");
        if cfg!(debug_assertions) {
            eprintln!("note: this is no release build, so its own times mean little");
        }
        let peers = Peers { checkout: checkout.to_owned(), python: self.python, left_out: self.without };
        let (bench, mut results) = (bench::Bench::new(shared, peers, self.quick), Results::default());
        for &part in Part::value_variants().iter().filter(|part| self.parts.is_empty() || self.parts.contains(part)) {
            eprintln!("measuring {}", format!("{part:?}").to_lowercase());
            results.0.insert(part, bench.run(part)?);
        }
        write!(crate::console::Stdout, "{}\n{}", results.rows(Medium::Terminal), results.goals())?;
        if self.write {
            page::rewrite(&checkout.join("docs"), results)?;
        }
        Ok(Verdict::Done)
    }
}
