//! Sheets and cables as the integrator takes them: a mesh, and the links that keep its lengths.

use standoff::math::Vec3;

use crate::mesh_file::MeshFile;
use crate::target::jobs::cloth::Link;

/// The stiffness of a cable's links against bending. Those along a cable or a thread have 1.
const CABLE_BENDING: f32 = 0.02;

/// The stiffness of a sheet's other links. One of 0 is left out.
pub struct Weave {
    /// Of each square's diagonal that is an edge of the mesh, and of the other.
    pub diagonals: [f32; 2],
    pub bending: f32,
}

#[derive(Default)]
pub struct Fabric {
    pub mesh: MeshFile,
    pub links: Vec<Link>,
}

impl Fabric {
    /// Adds a grid of points, row after row.
    pub fn add_sheet(&mut self, points: &[Vec3], columns: u32, weave: &Weave) {
        let (first, rows) = (self.add_points(points), points.len() as u32 / columns);
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let at = |right: u32, up: u32| {
                (column + right < columns && row + up < rows).then_some(first + (row + up) * columns + column + right)
            };
            let (here, odd) = (at(0, 0), (row + column) as usize % 2);
            for (a, b, stiffness) in [
                (here, at(1, 0), 1.0),
                (here, at(0, 1), 1.0),
                (here, at(1, 1), weave.diagonals[odd]),
                (at(1, 0), at(0, 1), weave.diagonals[1 - odd]),
                (here, at(2, 0), weave.bending),
                (here, at(0, 2), weave.bending),
            ] {
                a.zip(b).filter(|_| stiffness > 0.0).into_iter().for_each(|(a, b)| self.link(a, b, stiffness));
            }
            if let [Some(a), Some(b), Some(c), Some(d)] = [here, at(1, 0), at(1, 1), at(0, 1)] {
                self.mesh.triangles.extend(if odd == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
            }
        }
    }

    pub fn add_cable(&mut self, points: &[Vec3]) {
        let first = self.add_points(points);
        let last = first + points.len() as u32 - 1;
        self.mesh.edges.extend((first..last).map(|index| [index, index + 1]));
        (first..last).for_each(|index| self.link(index, index + 1, 1.0));
        (first + 1..last).for_each(|index| self.link(index - 1, index + 1, CABLE_BENDING));
    }

    /// The largest share by which an edge of the mesh is longer or shorter at these positions than it was made.
    pub fn strain(&self, positions: &[Vec3]) -> f32 {
        let sides = self.mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let strain = |[a, b]: [u32; 2]| {
            let length = |points: &[Vec3]| (points[a as usize] - points[b as usize]).length();
            (length(positions) / length(&self.mesh.vertices) - 1.0).abs()
        };
        sides.chain(self.mesh.edges.iter().copied()).map(strain).fold(0.0, f32::max)
    }

    /// Gives the number of the first.
    fn add_points(&mut self, points: &[Vec3]) -> u32 {
        self.mesh.vertices.extend(points);
        (self.mesh.vertices.len() - points.len()) as u32
    }

    fn link(&mut self, a: u32, b: u32, stiffness: f32) {
        let length = (self.mesh.vertices[a as usize] - self.mesh.vertices[b as usize]).length();
        self.links.push(Link { ends: [a, b], length, stiffness });
    }
}
