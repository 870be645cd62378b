//! The commands that have the demo's arm handle the cloth and the cable.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::cloth::PERIOD;

/// The lengths of `demo/arm.urdf` in metres: the shoulder's height, the two long links, and from the wrist to the
/// fingertips.
const SHOULDER: f64 = 0.115;
const UPPER_ARM: f64 = 0.22;
const FOREARM: f64 = 0.198;
const HAND: f64 = 0.116;

/// Where the fingertips are: the turn in radians, the reach and the height in metres, the hand's angle from straight
/// up, and the grip's joint.
type Place = [f64; 5];
const LEVEL: f64 = FRAC_PI_2;
const DOWN: f64 = PI;

/// Positions of the grip's joint. Those that hold leave each pad about 1.1 thicknesses from the middle of what it holds.
const OPEN: f64 = 0.009;
const WIDE: f64 = 0.016;
const ON_CLOTH: f64 = 0.001;
const ON_CABLE: f64 = 0.0037;

/// The turn at which the cable lies, in radians.
pub const CABLE_TURN: f64 = 0.5;

const START: Place = [0.0, 0.33, 0.19, LEVEL, OPEN];
/// The seconds that each move takes, where it ends, and whether the picture shows that.
const MOVES: [(f64, Place, bool); 13] = [
    (0.5, [0.0, 0.41, 0.19, LEVEL, OPEN], false),
    (0.2, [0.0, 0.41, 0.19, LEVEL, ON_CLOTH], true),
    (0.7, [-0.3, 0.38, 0.23, 2.0, ON_CLOTH], true),
    (0.8, [-0.7, 0.33, 0.27, 2.5, ON_CLOTH], true),
    (0.7, [-0.95, 0.3, 0.13, 2.9, ON_CLOTH], true),
    (0.2, [-0.95, 0.3, 0.13, 2.9, WIDE], false),
    (0.4, [-0.95, 0.26, 0.18, 2.9, WIDE], false),
    (0.8, [CABLE_TURN, 0.24, 0.06, DOWN, WIDE], true),
    // Below the table, which the guard does not allow.
    (0.3, [CABLE_TURN, 0.24, -0.001, DOWN, WIDE], false),
    (0.2, [CABLE_TURN, 0.24, -0.001, DOWN, ON_CABLE], true),
    (0.6, [0.95, 0.24, 0.02, DOWN, ON_CABLE], true),
    (0.6, [1.4, 0.24, 0.05, DOWN, ON_CABLE], false),
    (0.1, [1.4, 0.24, 0.05, DOWN, ON_CABLE], true),
];

fn steps_in(seconds: f64) -> u32 {
    (seconds / f64::from(PERIOD)).round() as u32
}

pub fn steps() -> u32 {
    MOVES.iter().map(|&(seconds, ..)| steps_in(seconds)).sum()
}

/// The steps that the picture shows.
pub fn pictured() -> Vec<u32> {
    let ends = MOVES.iter().scan(0, |step, &(seconds, _, is_pictured)| {
        *step += steps_in(seconds);
        Some(is_pictured.then_some(*step))
    });
    ends.flatten().collect()
}

/// The joints at the start.
pub fn start() -> [f32; 5] {
    joints(START)
}

/// The joints for each step. Each move starts and ends at rest.
pub fn commands() -> impl Iterator<Item = [f32; 5]> {
    let starts = std::iter::once(START).chain(MOVES.map(|(_, place, _)| place));
    starts.zip(MOVES).flat_map(|(from, (seconds, to, _))| {
        let steps = steps_in(seconds);
        (1..=steps).map(move |step| {
            let time = f64::from(step) / f64::from(steps);
            let eased = time * time * (3.0 - 2.0 * time);
            joints(std::array::from_fn(|index| from[index] + (to[index] - from[index]) * eased))
        })
    })
}

fn joints([turn, reach, height, pitch, grip]: Place) -> [f32; 5] {
    let (out, up) = (reach - HAND * libm::sin(pitch), height - SHOULDER - HAND * libm::cos(pitch));
    let elbow =
        libm::acos((out * out + up * up - UPPER_ARM * UPPER_ARM - FOREARM * FOREARM) / (2.0 * UPPER_ARM * FOREARM));
    let shoulder =
        libm::atan2(out, up) - libm::atan2(FOREARM * libm::sin(elbow), UPPER_ARM + FOREARM * libm::cos(elbow));
    [turn, shoulder, elbow, pitch - shoulder - elbow, grip].map(|joint| joint as f32)
}
