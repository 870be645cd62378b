//! A model as source code, so that firmware knows its sizes at compile time. See `docs/firmware.md`.
//!
//! The bridge's build script shares this folder, so it depends on the core alone.

mod c;
mod identifier;
mod rust;

use standoff::guard::Guard;
use standoff::model::{Model, ModelError};

/// What the source files state. A name appears in them only as an escaped string or an identifier, never in a comment.
#[derive(Default)]
pub struct Embedded<'a> {
    blob: &'a [u8],
    joints: Vec<&'a str>,
    words: usize,
}

impl<'a> Embedded<'a> {
    pub fn of(blob: &'a [u8]) -> Result<Self, ModelError> {
        let model = Model::from_bytes(blob)?;
        Ok(Self { blob, joints: model.joints().map(|joint| joint.name).collect(), words: Guard::words(&model) })
    }

    /// The model's bytes, spelt out in indented lines.
    fn byte_lines(&self, spell: fn(&u8) -> String) -> Vec<String> {
        self.blob.chunks(20).map(|line| format!("    {}", line.iter().map(spell).collect::<String>())).collect()
    }
}

const HEADING: &str = "// Written by `standoff bake`. Do not edit it; bake again after an update of standoff.";
