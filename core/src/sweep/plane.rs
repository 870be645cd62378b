//! One plane between two whole elements, which spares the tests of all their vertices and edges.

use crate::math::{Vec3, max, min, sqrt};
use crate::mesh::Motion;

/// What is added to the corners' spread in every direction, as a share of the whole. Without it, two faces in one
/// plane would leave the direction to rounding.
const LEAST_SPREAD: f32 = 1e-4;

impl Motion<'_> {
    /// Whether a plane keeps two elements further apart than the reach, at both ends of the step and so between them.
    /// The slack once more covers the rounding of the heights.
    #[inline(never)]
    pub(super) fn are_parted_by_a_plane(&self, first: &[u32; 3], second: &[u32; 3]) -> Option<bool> {
        let (before, after) = (offsets(self.from, first, second)?, offsets(self.to, first, second)?);
        let direction = direction(before);
        let gap = |[[_, b, c], [p, q, r]]: [[Vec3; 3]; 2]| {
            let height = |offset: Vec3| direction.dot(offset);
            min(height(p), min(height(q), height(r))) - max(0.0, max(height(b), height(c)))
        };
        let squared = direction.length_squared();
        let needed = (self.reach + self.slack()) * sqrt(squared) + f32::MIN_POSITIVE;
        Some(squared.is_normal() && min(gap(before), gap(after)) > needed)
    }
}

/// Both elements' corners, from the first corner of the first.
#[inline(always)]
fn offsets(positions: &[Vec3], &[a, b, c]: &[u32; 3], &[p, q, r]: &[u32; 3]) -> Option<[[Vec3; 3]; 2]> {
    let origin = *positions.get(a as usize)?;
    let offset = |vertex: u32| Some(*positions.get(vertex as usize)? - origin);
    Some([[Vec3::ZERO, offset(b)?, offset(c)?], [offset(p)?, offset(q)?, offset(r)?]])
}

/// Fisher's linear discriminant: the direction in which the centres are furthest apart for the corners' spread.
/// It is the normal for faces that lie on each other, and allows for the shape of those that lie side by side. Any
/// direction is sound.
#[inline(always)]
fn direction([[_, b, c], [p, q, r]]: [[Vec3; 3]; 2]) -> Vec3 {
    // The sides have three times the corners' spread. These are the matrix's diagonal, and its yz, zx and xy.
    let (mut squares, mut products) = (Vec3::ZERO, Vec3::ZERO);
    for Vec3 { x, y, z } in [b, c - b, c, q - p, r - q, p - r] {
        squares += Vec3::new(x * x, y * y, z * z);
        products += Vec3::new(y * z, z * x, x * y);
    }
    let scale = 1.0 / (squares.x + squares.y + squares.z);
    let (on, off) = (squares * scale + Vec3::splat(LEAST_SPREAD), products * scale);
    let (x, y, z) = (Vec3::new(on.x, off.z, off.y), Vec3::new(off.z, on.y, off.x), Vec3::new(off.y, off.x, on.z));
    let between = (p + q + r) - (b + c);
    y.cross(z) * between.x + z.cross(x) * between.y + x.cross(y) * between.z
}
