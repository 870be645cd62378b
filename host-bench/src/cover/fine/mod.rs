//! Splits a large obstacle, such as a scan or a room, into as many groups of chunks as its shape needs.
//!
//! As in [`super::split`], it is cut too finely and then joined again. But the aim is a bulge in metres, not a share of
//! the size, since an arm works as near to a large table as to a small one.

mod carve;
mod join;

use glam::DVec3;

use super::bulge::Gauge;
use super::chunk::Chunk;
use super::geometry::diagonal;
use super::noise::SCANNED;
use super::polytope::Polytope;
use super::surface::Surface;

/// Metres: the bulge that is aimed at where there is no noise.
const SLIGHT_BULGE: f64 = 2e-3;

/// From a noisy flat's highest peak to its deepest pit, in standard deviations.
const ROUGHNESS: f64 = 7.5;

/// Metres. A scan's grid leaves steps in the sides of things, so a hull under this size may bulge by that much.
const THING: f64 = 0.35;
const STEPS: f64 = 6e-3;

/// Metres: the detail that hulls ignore while they are being compared.
const IGNORED: f64 = 2e-4;

/// Square metres of a hull for which the search for its bulge takes a step, beside those for each face.
const AREA_PER_REFINEMENT: f64 = 1e-3;
const REFINEMENTS_PER_FACE: usize = 8;
const MOST_REFINEMENTS: usize = 2000;

/// Chunks that are cut for each piece that may stay.
const CHUNKS_PER_PIECE: usize = 2;

/// At most `most_pieces` groups of chunks that together hold all of the solid. None is empty. `noise` is the
/// surface's, as a standard deviation.
pub fn split(surface: &Surface, noise: f64, most_pieces: usize) -> Vec<Vec<Chunk>> {
    let aim = Aim { surface, noise, bulge: SLIGHT_BULGE.max(ROUGHNESS * noise) };
    let leaves = carve::leaves(&aim, CHUNKS_PER_PIECE * most_pieces);
    let groups = join::groups(&aim, &leaves, most_pieces);
    let mut chunks: Vec<_> = leaves.into_iter().map(|leaf| Some(leaf.chunk)).collect();
    groups.iter().map(|members| members.iter().filter_map(|&leaf| chunks[leaf].take()).collect()).collect()
}

/// A surface, and how closely it can be followed.
struct Aim<'a> {
    surface: &'a Surface<'a>,
    noise: f64,
    /// What a table or a wall may bulge.
    bulge: f64,
}

struct Leaf {
    chunk: Chunk,
    hull: Polytope,
    /// At least [`SLIGHT_BULGE`].
    bulge: f64,
}

impl Aim<'_> {
    /// A chunk with this hull is not cut if it bulges no more.
    fn bulge_of(&self, hull: &Polytope) -> f64 {
        if self.noise >= SCANNED && diagonal(&hull.corners) < THING { self.bulge.max(STEPS) } else { self.bulge }
    }

    fn leaf(&self, chunk: Chunk) -> Option<Leaf> {
        let points = chunk.points();
        let hull = (!points.is_empty()).then(|| hull_of(&points))?;
        Some(Leaf { bulge: Gauge::new(self.surface, SLIGHT_BULGE).measure(&hull, refinements(&hull)), chunk, hull })
    }

    fn bulges_over(&self, hull: &Polytope, limit: f64) -> bool {
        Gauge::new(self.surface, limit).finds_deeper(hull, refinements(hull))
    }
}

fn hull_of(points: &[DVec3]) -> Polytope {
    Polytope::around_thin(points, IGNORED)
}

fn refinements(hull: &Polytope) -> usize {
    ((hull.area() / AREA_PER_REFINEMENT) as usize + REFINEMENTS_PER_FACE * hull.triangles.len()).min(MOST_REFINEMENTS)
}
