//! The few points of two shapes' difference that the convex search keeps, and the nearest point among them.
//!
//! It only proposes directions, so no bound rests on it. The guard does trust it when it finds that two cores overlap.

use bytemuck::{Pod, Zeroable};

use crate::math::Vec3;

/// A corner of one shape less a corner of the other.
#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub at: Vec3,
    pub corners: [u8; 2],
}

/// The corners that a search of two shapes ended on. Any value is a valid start for the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Hint {
    /// Unused places repeat a used one.
    pub(crate) corners: [[u8; 2]; 3],
    pub(super) len: u8,
}

/// A point, segment or triangle, with its point nearest to the origin in its interior. At 64 bytes, it is copied
/// without a call.
#[derive(Clone, Copy)]
pub(crate) struct Simplex {
    points: [Vec3; 3],
    pub nearest: Vec3,
    /// Those of the second and third points in `nearest`.
    pub weights: [f32; 2],
    pub hint: Hint,
}

/// The squared sine of an angle below which a triangle's normal is rounding noise.
const FLAT: f32 = 1e-10;

impl Simplex {
    #[inline(always)]
    fn new([a, b, c]: [&Vertex; 3], len: u8, weights: [f32; 2], nearest: Vec3) -> Self {
        Self {
            points: [a.at, b.at, c.at],
            nearest,
            weights,
            hint: Hint { corners: [a.corners, b.corners, c.corners], len },
        }
    }

    #[inline(always)]
    pub fn point(a: &Vertex) -> Self {
        Self::new([a; 3], 1, [0.0; 2], a.at)
    }

    #[inline(never)]
    pub fn segment(a: &Vertex, b: &Vertex) -> Self {
        let edge = b.at - a.at;
        let (along, squared) = (-a.at.dot(edge), edge.length_squared());
        if along <= 0.0 {
            return Self::point(a);
        }
        if along >= squared {
            return Self::point(b);
        }
        let t = along / squared;
        let rough = a.at + edge * t;
        // Squared to the edge once more: a slight tilt would cost the gap of a long edge its whole length.
        let nearest = rough - edge * (rough.dot(edge) / squared);
        Self::new([a, b, a], 2, [t, 0.0], nearest)
    }

    #[inline(never)]
    pub fn triangle(a: &Vertex, b: &Vertex, c: &Vertex) -> Self {
        let (ab, bc, ca) = (b.at - a.at, c.at - b.at, a.at - c.at);
        let (lab, lbc, lca) = (ab.length_squared(), bc.length_squared(), ca.length_squared());
        // The two shorter edges give a sliver's normal best.
        let (normal, sides) = if lab >= lbc && lab >= lca {
            (bc.cross(ca), lbc * lca)
        } else if lbc >= lca {
            (ca.cross(ab), lca * lab)
        } else {
            (ab.cross(bc), lab * lbc)
        };
        let squared = normal.length_squared();
        let [wa, wb, wc] = if squared > FLAT * sides {
            [normal.dot(b.at.cross(bc)), normal.dot(c.at.cross(ca)), normal.dot(a.at.cross(ab))]
        } else {
            [0.0; 3]
        };
        if wa > 0.0 && wb > 0.0 && wc > 0.0 {
            let share = 1.0 / (wa + wb + wc);
            let nearest = normal * (normal.dot(a.at) / squared);
            return Self::new([a, b, c], 3, [wb * share, wc * share], nearest);
        }
        // The nearest point is on an edge that the origin lies outside of.
        let mut best = if wc <= 0.0 {
            Self::segment(a, b)
        } else if wb <= 0.0 {
            Self::segment(a, c)
        } else {
            return Self::segment(b, c);
        };
        if wc <= 0.0 && wb <= 0.0 {
            best.keep_nearer(&Self::segment(a, c));
        }
        if wa <= 0.0 {
            best.keep_nearer(&Self::segment(b, c));
        }
        best
    }

    #[inline(never)]
    fn keep_nearer(&mut self, other: &Self) {
        if other.nearest.length_squared() < self.nearest.length_squared() {
            *self = *other;
        }
    }

    /// The nearest part once `new` joins, or `None` if the four points enclose the origin. With `apart`, a plane has
    /// shown that they cannot, and only rounding could say so.
    #[inline(always)]
    pub fn with(&self, new: &Vertex, apart: bool) -> Option<Self> {
        let ([a, b, c], [on_a, on_b, on_c]) = (self.points, self.hint.corners);
        let (a, b, c) =
            (&Vertex { at: a, corners: on_a }, &Vertex { at: b, corners: on_b }, &Vertex { at: c, corners: on_c });
        match self.hint.len {
            1 => return Some(Self::segment(new, a)),
            2 => return Some(Self::triangle(new, a, b)),
            _ => {}
        }
        let (ea, eb, ec) = (a.at - new.at, b.at - new.at, c.at - new.at);
        let across = eb.cross(ec);
        let inward = if ea.dot(across) > 0.0 { -new.at } else { new.at };
        let faces = [across, ec.cross(ea), ea.cross(eb)].map(|normal| normal.dot(inward) <= 0.0);
        let enclosed = faces == [false; 3];
        if enclosed && !apart {
            return None;
        }
        let mut best = Self::point(new);
        for (faces_origin, (first, second)) in faces.into_iter().zip([(b, c), (c, a), (a, b)]) {
            if faces_origin || enclosed {
                best.keep_nearer(&Self::triangle(new, first, second));
            }
        }
        Some(best)
    }

    #[inline(always)]
    pub fn holds(&self, corners: [u8; 2]) -> bool {
        let [a, b, c] = self.hint.corners;
        a == corners || b == corners || c == corners
    }
}
