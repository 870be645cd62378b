//! The cover of a part's meshes: a few pieces, or many where a large obstacle needs them.

use anyhow::Result;
use rayon::prelude::*;

use super::bulge::{self, Gauge};
use super::chunk::Chunk;
use super::piece::{self, Stored};
use super::polytope::Polytope;
use super::surface::Surface;
use super::{Cover, Role, USUAL_TOLERANCE, fine, noise, order, split, tolerance, verify};

/// Refinements of the bulge that is reported, for each piece.
const THOROUGH: usize = 2000;

/// The same for each of an obstacle's many pieces.
const BRISK: usize = 300;

/// The most pieces of an obstacle that is small, or that so few fit well.
pub const FEW_PIECES: usize = 32;

/// Metres. An obstacle under this size may be picked up, and a held object's pieces are dear.
const HANDY: f64 = 0.3;

/// Metres. A larger obstacle whose few pieces bulge more than this takes many.
const WELL_FITTED: f64 = 3e-3;

pub fn fit(surface: &Surface, role: Role) -> Result<Cover> {
    let Role::Obstacle { most_pieces, .. } = role else { return few_pieces(surface, role) };
    let cover = if most_pieces <= FEW_PIECES || surface.size() <= HANDY {
        few_pieces(surface, role)?
    } else {
        let noise = noise::estimate(surface.mesh());
        // The search for few pieces finds no walls in a scan.
        let few = (noise < noise::SCANNED).then(|| few_pieces(surface, role)).transpose()?;
        match few {
            Some(few) if few.bulge <= WELL_FITTED => few,
            _ => {
                let many = many_pieces(surface, noise, most_pieces)?;
                few.filter(|few| few.bulge <= many.bulge).unwrap_or(many)
            }
        }
    };
    Ok(Cover { pieces: order::by_neighbourhood(cover.pieces), ..cover })
}

fn many_pieces(surface: &Surface, noise: f64, most_pieces: usize) -> Result<Cover> {
    let groups = fine::split(surface, noise, most_pieces);
    let fit = |group: &Vec<Chunk>| {
        let piece = piece::around(&hull_around(group), USUAL_TOLERANCE);
        let bulge = Gauge::new(surface, 0.0).measure(&Stored::new(&piece).polytope(), BRISK);
        (bulge, piece)
    };
    let mut fitted: Vec<_> = groups.par_iter().map(fit).collect();
    // The brisk search falls short on large pieces. With most of the answer known, a thorough one soon ends.
    let known = fitted.iter().map(|(bulge, _)| *bulge).fold(0.0, f64::max);
    fitted.par_iter_mut().for_each(|(bulge, piece)| {
        *bulge = Gauge::new(surface, known).measure(&Stored::new(piece).polytope(), THOROUGH) + f64::from(piece.radius);
    });
    let (bulges, pieces): (Vec<_>, Vec<_>) = fitted.into_iter().unzip();
    verify::encloses(surface, &groups, &pieces)?;
    Ok(Cover { pieces, bulge: bulges.into_iter().fold(0.0, f64::max) * (1.0 + bulge::PRECISION) })
}

fn hull_around(group: &[Chunk]) -> Polytope {
    Polytope::around(&group.iter().flat_map(Chunk::points).collect::<Vec<_>>(), 0.0)
}

fn few_pieces(surface: &Surface, role: Role) -> Result<Cover> {
    let groups = split::split(surface, role);
    let mut cover = Cover::default();
    for group in &groups {
        let hull = hull_around(group);
        // Whoever made a small convex mesh has already chosen its corners.
        let stays_exact = groups.len() == 1 && hull.corners.len() <= piece::MOST_CORNERS;
        let piece = piece::around(&hull, if stays_exact { 0.0 } else { tolerance(surface.size()) });
        let radius = f64::from(piece.radius);
        let gauge = Gauge::new(surface, (cover.bulge - radius).max(0.0));
        cover.bulge = gauge.measure(&Stored::new(&piece).polytope(), THOROUGH) + radius;
        cover.pieces.push(piece);
    }
    cover.bulge *= 1.0 + bulge::PRECISION;
    verify::encloses(surface, &groups, &cover.pieces)?;
    Ok(cover)
}
