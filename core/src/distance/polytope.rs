//! Grows a polytope inside the difference of two overlapping cores, toward the face that is nearest to the origin (the
//! expanding polytope algorithm). It only proposes directions, and says when no other can be better.

use core::hint::black_box;

use crate::budget::Budget;
use crate::cost;
use crate::math::Vec3;

const MOST_POINTS: usize = 32;
const MOST_FACES: usize = 2 * MOST_POINTS - 4;
const TETRAHEDRON: [[u8; 3]; 4] = [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]];

/// Its corners run anticlockwise as seen from outside.
#[derive(Clone, Copy, Default)]
struct Face {
    corners: [u8; 3],
    /// How far its plane is beyond the origin.
    depth: f32,
}

type Rim = heapless::Vec<[u8; 2], MOST_POINTS>;

/// An edge that two faces share cancels.
#[inline(never)]
fn add_edge(rim: &mut Rim, edge @ [from, to]: [u8; 2]) -> Option<()> {
    let Some(shared) = rim.iter().position(|&other| other == [to, from]) else { return rim.push(edge).ok() };
    let last = rim.pop()?;
    rim.get_mut(shared).into_iter().for_each(|other| *other = last);
    Some(())
}

pub(super) struct Polytope {
    points: [Vec3; MOST_POINTS],
    faces: heapless::Vec<Face, MOST_FACES>,
    len: u8,
}

impl Polytope {
    pub fn empty() -> Self {
        Self { points: [Vec3::ZERO; MOST_POINTS], faces: heapless::Vec::new(), len: 0 }
    }

    /// Makes an empty one a tetrahedron, from four points that are not in one plane. In place, as it is large.
    pub fn start(&mut self, [a, b, c, d]: [Vec3; 4]) -> Option<()> {
        let is_above = (b - a).cross(c - a).dot(d - a) > 0.0;
        (*self.points.first_chunk_mut()?, self.len) = (if is_above { [a, c, b, d] } else { [a, b, c, d] }, 4);
        // With its length in sight, the compiler would unroll the loop.
        black_box(TETRAHEDRON.as_slice()).iter().try_for_each(|&corners| self.add_face(corners))
    }

    /// A corner of a face, and its outward normal of any length.
    #[inline(never)]
    fn plane(&self, corners: [u8; 3]) -> (Vec3, Vec3) {
        let [a, b, c] = corners.map(|corner| self.points.get(usize::from(corner)).copied().unwrap_or(Vec3::ZERO));
        (a, (b - a).cross(c - a))
    }

    #[inline(never)]
    fn add_face(&mut self, corners: [u8; 3]) -> Option<()> {
        let (corner, normal) = self.plane(corners);
        let depth = normal.normalized_by_call().map_or(f32::INFINITY, |unit| unit.dot(corner));
        self.faces.push(Face { corners, depth }).ok()
    }

    /// The outward unit normal of the face that is nearest to the origin, and its depth. No direction has a lesser one.
    pub fn nearest(&self) -> Option<(Vec3, f32)> {
        let face = self.faces.iter().reduce(|a, b| if b.depth < a.depth { b } else { a })?;
        Some((self.plane(face.corners).1.normalized_by_call()?, face.depth))
    }

    /// Takes in a point outside. `None` if there is no room, or rounding has broken the surface.
    pub fn grow(&mut self, point: Vec3, budget: &mut Budget) -> Option<()> {
        *self.points.get_mut(usize::from(self.len))? = point;
        budget.spend(cost::FACE * self.faces.len());
        // The edges of the faces that the point sees.
        let mut rim = Rim::new();
        for index in (0..self.faces.len()).rev() {
            let corners @ [a, b, c] = self.faces.get(index)?.corners;
            let (corner, normal) = self.plane(corners);
            if normal.dot(point - corner) > 0.0 {
                let last = self.faces.pop()?;
                self.faces.get_mut(index).into_iter().for_each(|face| *face = last);
                [[a, b], [b, c], [c, a]].into_iter().try_for_each(|edge| add_edge(&mut rim, edge))?;
            }
        }
        budget.spend(cost::NEW_FACE * rim.len());
        rim.iter().try_for_each(|&[from, to]| self.add_face([from, to, self.len]))?;
        self.len += 1;
        (!rim.is_empty()).then_some(())
    }
}
