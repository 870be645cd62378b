//! The `standoff` command. Exits 0 for done or clear, 1 for a collision found or left, and 2 for bad input.

use std::process::ExitCode;

use clap::Parser;
use standoff_host::commands::{Command, Verdict};
use standoff_host::console;

fn main() -> ExitCode {
    match Command::parse().run().and_then(|verdict| console::finish().map(|()| verdict)) {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::Collision) => ExitCode::from(1),
        Err(error) => {
            console::remark(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
