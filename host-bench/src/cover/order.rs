//! Orders an obstacle's pieces so that those under one wrap are neighbours.

use standoff::unstable::model::WRAPPED;

use super::geometry::bounds;
use super::piece::Stored;
use crate::bake::blueprint::Piece;

/// The low and the high corner of a piece's box. Comparing both keeps a floor apart from the small things on it.
type Extent = [f64; COORDINATES];
const COORDINATES: usize = 6;

pub fn by_neighbourhood(pieces: Vec<Piece>) -> Vec<Piece> {
    if pieces.len() <= WRAPPED {
        return pieces;
    }
    let extent = |piece: &Piece| {
        let (low, high) = bounds(Stored::new(piece).polytope().corners);
        [low.x, low.y, low.z, high.x, high.y, high.z]
    };
    let mut placed: Vec<_> = pieces.into_iter().map(|piece| (extent(&piece), piece)).collect();
    halve(&mut placed);
    placed.into_iter().map(|(_, piece)| piece).collect()
}

/// Parts the list between two wraps, along whichever coordinate leaves the two sides least scattered.
fn halve(placed: &mut [(Extent, Piece)]) {
    let sort = |placed: &mut [(Extent, Piece)], axis: usize| placed.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
    let mut partings = Vec::new();
    for axis in 0..COORDINATES {
        sort(placed, axis);
        let places = (WRAPPED..placed.len()).step_by(WRAPPED);
        partings.extend(places.map(|at| (scatter(&placed[..at]) + scatter(&placed[at..]), axis, at)));
    }
    let Some((_, axis, at)) = partings.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    sort(placed, axis);
    let (first, second) = placed.split_at_mut(at);
    halve(first);
    halve(second);
}

/// The sum of the squared distances from the mean extent.
fn scatter(placed: &[(Extent, Piece)]) -> f64 {
    let along = |axis: usize| {
        let values = placed.iter().map(|(extent, _)| extent[axis]);
        let mean = values.clone().sum::<f64>() / placed.len() as f64;
        values.map(|value| (value - mean).powi(2)).sum::<f64>()
    };
    (0..COORDINATES).map(along).sum()
}
