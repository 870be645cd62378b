//! What the formats with a scene share: geometry that is placed any number of times.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use glam::{DAffine3, DVec3};
use standoff::math::Vec3;

use super::{Grouping, MeshFile, within_limit};

#[derive(Default)]
pub(super) struct Geometry {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// As in [`Grouping`].
    pub polygons: Vec<Range<usize>>,
}

pub(super) fn assemble(instances: &[(Rc<Geometry>, DAffine3)], grouping: &mut Grouping) -> Result<MeshFile> {
    within_limit(instances.iter().map(|(geometry, _)| geometry.triangles.len()).sum(), "triangles")?;
    let mut mesh = MeshFile::default();
    for (geometry, placement) in instances {
        let (first, before) = (mesh.vertices.len() as u32, mesh.triangles.len());
        grouping.objects.begin(&mesh);
        grouping.polygons.extend(geometry.polygons.iter().map(|range| before + range.start..before + range.end));
        for &position in &geometry.positions {
            let [x, y, z] = placement.transform_point3(position).as_vec3().to_array();
            mesh.add_vertex(Vec3::new(x, y, z))?;
        }
        let is_mirrored = placement.matrix3.determinant() < 0.0;
        for &[a, b, c] in &geometry.triangles {
            mesh.add_polygon(&if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| first + corner), grouping)?;
        }
    }
    Ok(mesh)
}
