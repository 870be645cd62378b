//! Estimates the noise of a scan, which no number of pieces could follow.

use super::geometry::area_vector;
use super::shells::Mesh;

/// Metres of noise from which a mesh is taken for a scan.
pub const SCANNED: f64 = 1e-4;

/// A mesh with fewer edges between its triangles was drawn, not scanned.
const FEWEST_FOLDS: usize = 200;

/// Metres. What is rougher than this is shape.
const ROUGHEST: f64 = 3e-3;

/// The share of the folds that must rise, and that must fall, by the height that is measured. A third of a drawn
/// mesh's edges are flat diagonals and a smooth one folds one way only, so neither has this share of both.
const SHARE: f64 = 0.35;

/// That height under Gaussian noise, in standard deviations: 0.385 of those of a sum of four corners' errors.
const HEIGHT: f64 = 0.77;

/// The standard deviation of the corners across the surface, in metres. It is 0 for a drawn mesh.
pub fn estimate(mesh: &Mesh) -> f64 {
    let fold = |edge: &[(_, [u32; 3])]| {
        let &[(_, first), (_, second)] = edge else { return None };
        let (first, second) = (mesh.face(first), mesh.face(second));
        Some(area_vector(first).try_normalize()?.dot(second[2] - first[0]))
    };
    let mut heights: Vec<f64> = mesh.sides().chunk_by(|a, b| a.0 == b.0).filter_map(fold).collect();
    if heights.len() < FEWEST_FOLDS {
        return 0.0;
    }
    heights.sort_by(f64::total_cmp);
    let quantile = |share: f64| heights[(share * heights.len() as f64) as usize];
    (quantile(1.0 - SHARE).min(-quantile(SHARE)) / HEIGHT).clamp(0.0, ROUGHEST)
}
