//! Joints that wrap: their commands and readings are moved by whole turns, to within half a turn of the output.

use core::f32::consts::TAU;

use crate::model::Model;

/// The words for one command and one reading; none if no joint wraps.
pub fn words(model: &Model) -> usize {
    if model.has_wrapping_joint() { 2 * model.wrapping.len() } else { 0 }
}

/// The `given` positions, moved in `room`. Those of the wrong length are left for the tick to refuse, as is a NaN.
#[inline(never)]
pub fn nearest<'a>(given: &'a [f32], output: &[f32], model: &Model, room: &'a mut [f32]) -> &'a [f32] {
    if given.len() != room.len() {
        return given;
    }
    for ((moved, &given), (output, &wraps)) in room.iter_mut().zip(given).zip(output.iter().zip(model.wrapping)) {
        let turns = (output - given) / TAU;
        let whole = (turns + 0.5_f32.copysign(turns)) as i32;
        *moved = if wraps == 0 || whole == 0 { given } else { given + whole as f32 * TAU };
    }
    room
}
