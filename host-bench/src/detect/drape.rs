//! A square cloth draped over a ball, in frames that start clear: the input of the sweep benchmark.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use libm::{atan2f, cosf, hypotf, sinf};
use standoff::math::Vec3;

use super::samples::sheet;
use crate::mesh_file::MeshFile;

/// The ball's radius in metres. The cloth is 2 m wide.
const BALL: f32 = 0.3;
/// How far above the ball the cloth lies, in metres.
const GAP: f32 = 0.003;
/// The ball's rings of vertices between its poles, and the vertices in each.
const RINGS: u32 = 16;
const SPOKES: u32 = 20;
const PLEATS: f32 = 12.0;
/// How far the pleats bulge sideways when the narrowest neck between two of them closes, about.
const CLOSING: f32 = 2.351;
/// How much they bulge further, and how far the top of the cloth turns in radians, in a step of length 1.
const BULGING: f32 = 0.7;
const TURN: f32 = 0.04;

/// A start without crossings, and two ends for one step from it.
pub struct Drape {
    pub start: MeshFile,
    /// The cloth turns, sways and narrows its pleats, and nothing touches.
    pub clear: Vec<Vec3>,
    /// The same, but the pleats close on each other in mid-step.
    pub hit: Vec<Vec3>,
}

impl Drape {
    /// With this many cells along a side it has 92,232 triangles, about as many as the public UNC cloth on a ball.
    pub const FULL_SIZE: u32 = 214;

    /// At the full size, a typical vertex moves by a little more than `length` edges in the step.
    pub fn new(cells: u32, length: f32) -> Self {
        let frame = |bulged: f32, time: f32| {
            let bulge = CLOSING + (bulged - 0.5) * BULGING * length;
            with_ball(sheet(cells, |u, v| cloth(2.0 * u - 1.0, 2.0 * v - 1.0, bulge, time * length)))
        };
        Self { start: frame(0.0, 0.0), clear: frame(0.2, 1.0).vertices, hit: frame(1.0, 1.0).vertices }
    }
}

/// Where the point of the flat cloth at `x` and `y` is after steps of this whole `length`.
fn cloth(x: f32, y: f32, bulge: f32, length: f32) -> Vec3 {
    let (from_middle, around, radius) = (hypotf(x, y), atan2f(y, x), BALL + GAP);
    let hanging = (from_middle - radius * FRAC_PI_2).max(0.0);
    let latitude = (from_middle - hanging) / radius;
    // The pleats differ in width, and deepen downward, where there is more cloth to take up.
    let phase = PLEATS * around + 0.8 * sinf(3.0 * around) + 0.5 * sinf(5.0 * around + 1.0);
    let depth = 0.2 * hanging;
    let out = radius * sinf(latitude) + depth * (1.0 + sinf(phase));
    let sideways = bulge * hanging / (hanging + 0.25) * sinf(2.0 * phase) / PLEATS;
    let angle = around - sideways + 0.5 * hanging + length * TURN * (1.0 - 0.5 * hanging);
    let sway = length * 0.01 * hanging;
    Vec3::new(out * cosf(angle) + sway, out * sinf(angle), radius * cosf(latitude) - 0.9 * hanging)
}

/// The ball is part of the benchmark's input, so it does not follow the coarser one that the demos draw.
fn with_ball(mut mesh: MeshFile) -> MeshFile {
    let first = mesh.vertices.len() as u32;
    for (ring, spoke) in (1..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let (down, around) = (PI * ring as f32 / (RINGS + 1) as f32, TAU * spoke as f32 / SPOKES as f32);
        mesh.vertices.push(Vec3::new(sinf(down) * cosf(around), sinf(down) * sinf(around), cosf(down)) * BALL);
    }
    let (top, at) = (mesh.vertices.len() as u32, |ring: u32, spoke: u32| first + ring * SPOKES + spoke % SPOKES);
    mesh.vertices.extend([Vec3::Z * BALL, Vec3::Z * -BALL]);
    for spoke in 0..SPOKES {
        let sides = |ring| (at(ring, spoke), at(ring, spoke + 1));
        let ((a, b), (c, d)) = (sides(0), sides(RINGS - 1));
        mesh.triangles.extend([[top, a, b], [top + 1, d, c]]);
        for ((a, b), (c, d)) in (1..RINGS).map(|ring| (sides(ring - 1), sides(ring))) {
            mesh.triangles.extend([[a, c, d], [a, d, b]]);
        }
    }
    mesh
}
