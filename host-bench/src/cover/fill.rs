//! What a mesh stands for, beside its triangles.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec3;

use super::shells::Mesh;
use super::{flats, noise};

/// Flats among which a table is looked for.
const FLATS: usize = 8;

/// Points and directions are in the part's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// All that it surrounds, in spite of holes and cracks.
    Solid,
    /// Nothing.
    Surface,
    /// Its open shells are sheets, such as a bin or a scan. Hollows that open only against `up` are solid: they are
    /// things that were scanned from above.
    Sheets { up: DVec3 },
    /// Its open shells are walls around the robot, of which this is a point.
    Room { robot: DVec3 },
}

/// The normal of the mesh's largest flat that is within 45 degrees of level, since a scan may be tilted. Or else `up`.
pub fn upright(mesh: &Mesh, up: DVec3) -> DVec3 {
    let sides = flats::find(mesh, noise::estimate(mesh), FLATS).into_iter().flat_map(|flat| flat.sides);
    sides.map(|side| side.normal).find(|normal| normal.dot(up) > FRAC_1_SQRT_2).unwrap_or(up)
}
