//! The bake's notes on the pairs that pin a joint.

use anyhow::Result;
use rayon::prelude::*;
use standoff::guard::StartError;

use super::Poses;
use super::form::Forms;
use super::pins::{How, MOST_PINS, POSES, Pin, Trial, part_name};
use crate::bake::Setup;
use crate::input::names::quoted;

/// A note for each pair that pins a joint of the setup's baked model.
pub fn pinning_notes(setup: &Setup, blob: &[u8]) -> Result<Vec<String>> {
    let pins = match Trial::new(setup, blob)?.pins() {
        // Whoever starts a guard of it is told so.
        Err(error) if error.is::<StartError>() => return Ok(Vec::new()),
        pins => pins?,
    };
    let may_always_touch = |pin: &Pin| pin.how == How::Always && pin.parts[1] < setup.margins.len();
    let is_wanted = |part| pins.iter().any(|pin| may_always_touch(pin) && pin.parts.contains(&part));
    let (poses, mut memory) = (Poses::new(&setup.robot, POSES, 0), Vec::new());
    let forms = Forms::new(setup, is_wanted, &mut memory)?;
    let note = |pin: &Pin| {
        let touch = |number| forms.are_within(pin.parts, &setup.part_poses(&poses.get(number)), 0.0);
        let [a, b] = pin.parts.map(|part| quoted(part_name(setup, part)));
        format!("{a} and {b} {}", pin.describe(setup, may_always_touch(pin) && (0..POSES).all(touch)))
    };
    let mut notes: Vec<_> = pins.par_iter().map(note).collect();
    if !notes.is_empty() {
        let more = if notes.len() >= MOST_PINS { ", and there may be more" } else { "" };
        notes.push(format!(
            "pairs that pin a joint are still checked{more}; `standoff audit` with `-o FIXED.toml` writes a scene that \
             frees those that it safely can"
        ));
    }
    Ok(notes)
}
