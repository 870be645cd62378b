//! `standoff bake`: a URDF and a scene in, a model for the guard out.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use standoff::guard::Guard;
use standoff::model::Model;

use super::Verdict;
use crate::bake::{self, Setup, Sources, summary};
use crate::budget::trial;
use crate::embed::Embedded;
use crate::output::{check_is_no_input, check_second_output, write_whole};
use crate::report;

#[derive(clap::Args)]
pub struct Bake {
    #[arg(value_name = "ROBOT.urdf")]
    urdf: PathBuf,
    #[command(flatten)]
    sources: Sources,
    /// The model to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Also write a Rust module with the model's bytes, its joints' names and the memory that it needs
    #[arg(long, value_name = "FILE.rs")]
    rust: Option<PathBuf>,
    /// Also write the same as a C header. The names in it start with the file's
    #[arg(long, value_name = "FILE.h")]
    c_header: Option<PathBuf>,
    #[command(flatten)]
    page: report::Flag,
}

impl Bake {
    pub fn run(self) -> Result<Verdict> {
        let setup = Setup::read(&self.urdf, &self.sources)?;
        self.check_outputs(&setup.files)?;
        print_notes(&setup.notes);
        let baked = bake::bake(&setup)?;
        let ram = size_of::<u32>() * Guard::words(&Model::from_bytes(&baked.blob)?);
        write(&self.output, &baked.blob)?;
        let embedded = Embedded::of(&baked.blob)?;
        if let Some(path) = &self.rust {
            write(path, embedded.rust())?;
        }
        if let Some(path) = &self.c_header {
            write(path, embedded.c_header(&path.file_stem().unwrap_or_default().to_string_lossy()))?;
        }
        self.page.write(report::Subject::baked(&setup, &baked), None)?;
        // In one write, so that a pipe to `head` does not break part of the way.
        let mut text = Vec::new();
        summary::write(&mut text, &setup, &baked, ram)?;
        crate::console::Stdout.write_all(&text)?;
        print_notes(&crate::audit::pinning_notes(&setup, &baked.blob)?);
        if let Some(warning) = trial::warning(&baked.blob)? {
            eprintln!("warning: {warning}");
        }
        Ok(Verdict::Done)
    }

    fn check_outputs(&self, inputs: &[PathBuf]) -> Result<()> {
        check_is_no_input(&self.output, inputs)?;
        let others =
            [("Rust file", self.rust.as_deref()), ("C header", self.c_header.as_deref()), ("report", self.page.path())];
        let mut earlier = vec![self.output.as_path()];
        for (kind, path) in others.into_iter().filter_map(|(kind, path)| Some((kind, path?))) {
            earlier.iter().try_for_each(|output| check_second_output(kind, path, output, inputs))?;
            earlier.push(path);
        }
        Ok(())
    }
}

pub(super) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let failed = || format!("{}: cannot write this file", path.display());
    write_whole(path, |out| out.write_all(content.as_ref()).with_context(failed))
}

pub(super) fn print_notes(notes: &[String]) {
    for note in notes {
        eprintln!("note: {note}");
    }
}
