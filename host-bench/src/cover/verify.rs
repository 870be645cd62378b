//! The bake's own check that the pieces, as stored, hold the solid. It would only fail on a fault in this program.

use anyhow::{Result, ensure};

use super::chunk::Chunk;
use super::geometry::{bounds, spread_through};
use super::piece::Stored;
use super::surface::Surface;
use crate::bake::blueprint::Piece;

/// The share of the surface's area that rounding in the cuts could lose.
const AREA_ROUNDING: f64 = 1e-9;

/// Points within the part's box at which the inside is checked.
const PROBES: u32 = 1000;

/// A piece is convex, so it holds each triangle whose corners it holds. The areas show that no triangle got lost.
pub fn encloses(surface: &Surface, groups: &[Vec<Chunk>], pieces: &[Piece]) -> Result<()> {
    const ADVICE: &str = "this is a fault in standoff; please report it, and give this part simpler shapes meanwhile";
    let stored: Vec<_> = pieces.iter().map(|piece| (Stored::new(piece), f64::from(piece.radius))).collect();
    for (group, (core, radius)) in groups.iter().zip(&stored) {
        for point in group.iter().flat_map(Chunk::points) {
            ensure!(core.distance(point) <= *radius, "the cover leaves out the point {point}: {ADVICE}");
        }
    }
    let kept: f64 = groups.iter().flatten().map(|chunk| chunk.mesh.area()).sum();
    let lost = surface.mesh().area() - kept;
    ensure!(lost <= AREA_ROUNDING * kept.max(surface.size().powi(2)), "the cover lost some of the surface: {ADVICE}");

    // Near a hole, what is inside is a matter of opinion.
    if !surface.leaks() {
        let (low, high) = bounds(surface.mesh().vertices.iter().copied());
        for point in spread_through(low, high, PROBES).filter(|&point| surface.contains(point)) {
            let is_held = stored.iter().any(|(core, radius)| core.distance(point) <= *radius);
            ensure!(is_held, "the cover leaves out the inner point {point}: {ADVICE}");
        }
    }
    Ok(())
}
