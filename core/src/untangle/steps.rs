//! How far to move along the ways that a method chose.

use super::adjacency::Adjacency;
use super::curve::{Curve, Ends, Stop};
use super::vertices::Vertices;
use crate::math::{Vec3, max, min};

/// A step goes this share of the way already come beyond what it needs. So it keeps in proportion to the overlap, and
/// grows where crossings keep coming back.
const MARGIN: f32 = 0.5;
/// Shares of the local edge length: the largest such margin, the longest step, and the longest first step.
const MOST_MARGIN: f32 = 0.3;
const MOST_STEP: f32 = 0.6;
const MOST_FIRST_STEP: f32 = 0.05;
/// The share of the way already come that a step may take where its direction is a guess.
const GUESSED_GROWTH: f32 = 0.5;
/// The share of a move that all five vertices of a crossing make alike; the rest goes by their nearness to it.
const ALIKE: f32 = 0.3;
/// A far corner's say in its own move, against 1 for a vertex at the crossing.
const LEAST_WEIGHT: f32 = 0.1;
/// The say of ironing, and of being carried along with a wrong side.
pub(super) const SIDE_WEIGHT: f32 = 0.5;
/// The say of ironing in a pleat. More would use up the leash in drawing the crease inward.
const LEASHED_WEIGHT: f32 = 0.25;

/// How far the edge must go along the stop's way to leave the face. No less can untangle it, so this never overshoots
/// the depth of the overlap.
fn way_off_face(stop: &Stop, vertices: &Vertices<'_>) -> f32 {
    let ([p, q], [a, b, c]) = (vertices.at(stop.pierce.edge), vertices.at(stop.pierce.corners));
    let (edge, way, normal) = (q - p, stop.way * stop.sign(), stop.pierce.normal(vertices));
    let slide = -normal.dot(way) / normal.dot(edge);
    let (drift, area) = (way + edge * slide, normal.dot((b - a).cross(c - a)));
    let rate = |side: Vec3| normal.cross(side).dot(drift) / area;
    let (along, [u, v, w]) = (stop.pierce.along, stop.pierce.weights);
    let margins = [(along, slide), (1.0 - along, -slide), (u, rate(c - b)), (v, rate(a - c)), (w, rate(b - a))];
    let exits = margins.into_iter().filter(|&(_, rate)| rate < 0.0).map(|(margin, rate)| margin / -rate);
    let least = exits.fold(f32::INFINITY, |least, exit| min(exit, least));
    if least.is_finite() { least } else { 0.0 }
}

/// Sets each stop's step. `is_sure` says that the ways lead straight out; `vigour`, up to 1, scales the margin.
pub(super) fn measure(curve: &mut Curve<'_>, vertices: &Vertices<'_>, gap: f32, vigour: f32, is_sure: bool) {
    let (mut sum, mut shifted) = (0.0, 0.0);
    for stop in curve.stops.iter_mut() {
        stop.step = way_off_face(stop, vertices);
        sum += stop.step;
        shifted =
            stop.pierce.vertices().iter().fold(shifted, |most, &vertex| max(most, vertices.shift(vertex).length()));
    }
    let mean = sum / curve.stops.len() as f32;
    for stop in curve.stops.iter_mut() {
        let [p, q, a, b, c] = stop.pierce.vertices().map(|vertex| vertices.start(vertex));
        let size = min((q - p).length(), max((b - a).length(), (c - a).length()));
        let wanted = max(stop.step, mean) + vigour * min(MARGIN * shifted, MOST_MARGIN * size);
        let trusted = gap + if is_sure { shifted + MOST_FIRST_STEP * size } else { GUESSED_GROWTH * shifted };
        stop.step = min(wanted, min(MOST_STEP * size, trusted)) + gap;
    }
}

/// Moves each stop's edge and face apart by its step.
pub(super) fn part(curve: &Curve<'_>, vertices: &mut Vertices<'_>) {
    for stop in curve.stops.iter() {
        let (along, [u, v, w]) = (stop.pierce.along, stop.pierce.weights);
        let is_held = |part: &[u32]| part.iter().all(|&vertex| vertices.is_pinned(vertex));
        let half = if is_held(&stop.pierce.edge) || is_held(&stop.pierce.corners) { 1.0 } else { 0.5 };
        let by = stop.way * (stop.sign() * half * stop.step);
        let moves = [(by, 1.0 - along), (by, along), (-by, u), (-by, v), (-by, w)];
        for (vertex, (by, nearness)) in stop.pierce.vertices().into_iter().zip(moves) {
            vertices.push(vertex, by * (ALIKE + 2.0 * (1.0 - ALIKE) * nearness), nearness + LEAST_WEIGHT);
        }
    }
}

/// Draws the curve's vertices toward the middle of their neighbours, by no more than their step. Creases that the
/// pushes leave would otherwise cross anew, and a fold through itself has no other way out.
pub(super) fn iron(curve: &Curve<'_>, adjacency: &Adjacency<'_>, vertices: &mut Vertices<'_>, is_leashed: bool) {
    let rate = if curve.ends == Ends::Inner { 2.0 } else { 1.0 };
    let weight = if is_leashed { LEASHED_WEIGHT } else { SIDE_WEIGHT };
    for stop in curve.stops.iter() {
        for vertex in stop.pierce.vertices() {
            let position = vertices.position(vertex);
            let offsets = adjacency.neighbours(vertex).map(|next| vertices.position(next) - position);
            let (sum, count) = offsets.fold((Vec3::ZERO, 0.0), |(sum, count), offset| (sum + offset, count + 1.0));
            let by = sum * (rate / count);
            vertices.push(vertex, by * min(stop.step / by.length(), 1.0), weight);
        }
    }
}
