//! What the readers of users' text files share: loading, places for messages, and names.

pub mod lenient_xml;
pub mod names;
pub mod xml;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytes;

pub const MIB: u64 = 1 << 20;

/// The largest length in a robot or a scene, in metres. Beyond it, f32 rounding alone is about a millimetre.
pub const LONGEST: f64 = 1000.0;

/// A file's text, with its path for messages.
pub struct TextFile {
    pub path: PathBuf,
    pub text: String,
}

impl TextFile {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. Refuses a file of more than `most` bytes.
    pub fn read(path: &Path, most: u64) -> Result<Self> {
        let bytes = read_bytes(path, most)?;
        let mut decoded = Vec::with_capacity(bytes.len());
        DecodeReaderBytes::new(bytes.as_slice()).read_to_end(&mut decoded)?;
        let text = String::from_utf8_lossy(&decoded).trim_start_matches('\u{feff}').to_owned();
        Ok(Self { path: path.to_owned(), text })
    }

    /// `path:line` of a byte of the text.
    pub fn place(&self, offset: usize) -> String {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        format!("{}:{line}", self.path.display())
    }

    pub fn error(&self, offset: usize, message: impl Display) -> Error {
        anyhow!("{}: {message}", self.place(offset))
    }

    /// The folder that the file's relative paths start from.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

/// Reads a whole file, unless it has more than `most` bytes.
pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{}: cannot read this file", path.display()))?;
    ensure!(
        bytes.len() as u64 <= most,
        "{}: larger than {} MiB, the limit for this kind of file; is it the right file?",
        path.display(),
        most / MIB
    );
    Ok(bytes)
}

/// Whether the path ends in `.extension`, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
