//! The true geometry of a part's meshes: how far a point is from it, and whether it is inside.

use std::cell::Cell;

use anyhow::Result;
use glam::{DVec2, DVec3};
use standoff::bvh::Bvh;
use standoff::volume::{Aabb, Volume};

use super::geometry::{bounds, narrow, ray_meets, triangle_distance};
use super::shells::{Inside, Mesh, shells};
use super::{Fill, Role};

/// As a share of the size: nearer than this to the surface, rounding could put a point on either side.
const TOUCHING: f64 = 1e-9;

/// As a share of the size: how far beyond a hole a hull may lie, and still count as closing it.
const MOUTH: f64 = 5e-3;

pub struct Surface<'a> {
    mesh: Mesh,
    shell_of: Vec<usize>,
    rules: Vec<Inside>,
    role: Role,
    leaks: bool,
    /// Whether rays along the axes can find a point inside any shell.
    surrounds: bool,
    /// If some shell's rule is [`Inside::Beneath`].
    up: Option<DVec3>,
    /// Its boxes are rounded to f32, and so is each point before it meets them. Rounding keeps order, so none is missed.
    tree: Bvh<'a, Aabb>,
    centre: DVec3,
    size: f64,
}

impl<'a> Surface<'a> {
    /// There must be a triangle.
    pub fn new(meshes: &[Mesh], role: Role, memory: &'a mut Vec<u32>) -> Result<Self> {
        let (mut all, mut shell_of, mut rules) = (Mesh::default(), Vec::new(), Vec::new());
        for mesh in meshes {
            let (own_shells, own_rules) = shells(mesh, role.fill());
            shell_of.extend(own_shells.iter().map(|shell| shell + rules.len()));
            rules.extend(own_rules);
            let first = all.vertices.len() as u32;
            all.triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|corner| corner + first)));
            all.vertices.extend(&mesh.vertices);
        }
        let (low, high) = bounds(all.vertices.iter().copied());
        memory.resize(Bvh::<Aabb>::words(all.triangles.len()), 0);
        let tree = Bvh::build(memory, all.triangles.len(), |triangle| {
            let (low, high) = bounds(all.face(all.triangles[triangle as usize]));
            Aabb { min: narrow(low), max: narrow(high) }
        })?;
        let up = match role.fill() {
            Fill::Sheets { up } if rules.contains(&Inside::Beneath) => Some(up),
            _ => None,
        };
        let leaks = up.is_some() || rules.contains(&Inside::Leaky);
        let surrounds = rules.iter().any(|rule| !matches!(rule, Inside::Beneath | Inside::Nowhere));
        Ok(Self {
            mesh: all,
            shell_of,
            rules,
            role,
            leaks,
            surrounds,
            up,
            tree,
            centre: low.midpoint(high),
            size: low.distance(high),
        })
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Of its box, as `size` is that box's diagonal.
    pub fn centre(&self) -> DVec3 {
        self.centre
    }

    pub fn size(&self) -> f64 {
        self.size
    }

    /// The thickness that is added to hulls when their bulks are compared.
    pub fn skin(&self) -> f64 {
        self.size / 1000.0
    }

    /// Whether some of it has holes or cracks, and yet an inside.
    pub fn leaks(&self) -> bool {
        self.leaks
    }

    /// Whether it has sheets whose downward hollows are solid.
    pub fn has_hollows(&self) -> bool {
        self.up.is_some()
    }

    pub fn is_obstacle(&self) -> bool {
        self.role != Role::Link
    }

    fn face(&self, triangle: u32) -> [DVec3; 3] {
        self.mesh.face(self.mesh.triangles[triangle as usize])
    }

    /// The nearest triangle, to within the rounding of f32.
    pub fn nearest(&self, point: DVec3) -> [DVec3; 3] {
        let distance = |triangle| triangle_distance(point, self.face(triangle)) as f32;
        self.face(self.tree.nearest(narrow(point), f32::INFINITY, distance).map_or(0, |(triangle, _)| triangle))
    }

    /// Whether the point is inside, or so near the surface that it might be.
    pub fn touches(&self, point: DVec3) -> bool {
        let (reach, mut is_near) = (TOUCHING * self.size, false);
        self.tree.region(&Aabb { min: narrow(point - reach), max: narrow(point + reach) }, |triangle| {
            is_near |= triangle_distance(point, self.face(triangle)) <= reach;
        });
        is_near || self.contains(point)
    }

    /// Both rays of one axis must agree. So a point beside an open sheet is outside, and a point in a solid is inside
    /// unless it looks through a hole along all three axes.
    pub fn contains(&self, point: DVec3) -> bool {
        self.surrounds && (0..3).any(|axis| self.votes(point, axis) == [true; 2])
            || self.up.is_some_and(|up| self.is_beneath(point, up))
    }

    /// Whether a point of a hull is inside, or only just outside where the solid ends at a hole. No cut would bring
    /// that point nearer to a triangle. `distance` is to the nearest, and `outward` is the hull's normal.
    pub fn is_filled(&self, point: DVec3, distance: f64, outward: DVec3) -> bool {
        // A step this short crosses no triangle.
        let step = (0.9 * distance).min(MOUTH * self.size);
        let inward = self.up.unwrap_or(-outward.normalize_or_zero());
        self.is_obstacle() && self.leaks && self.contains(point + inward * step) || self.contains(point)
    }

    /// Whether sheets are above the point and all around it, and none is below.
    fn is_beneath(&self, point: DVec3, up: DVec3) -> bool {
        let (u, v) = up.any_orthonormal_pair();
        let mut around = [u, -u, v, -v, u + v, -u - v, u - v, v - u].into_iter();
        self.meets_sheet(point, up)
            && !self.meets_sheet(point, -up)
            && around.all(|direction| self.meets_sheet(point, direction))
    }

    fn meets_sheet(&self, origin: DVec3, direction: DVec3) -> bool {
        let (start, along, is_met) = (narrow(origin), narrow(direction), Cell::new(false));
        self.tree.select(
            |volume| !is_met.get() && volume.entry(start, along).is_finite(),
            |triangle| {
                let is_sheet = self.rules[self.shell_of[triangle as usize]] == Inside::Beneath;
                is_met.set(is_met.get() || is_sheet && ray_meets(origin, direction, self.face(triangle)));
            },
        );
        is_met.get()
    }

    /// Whether the rays up and down this axis start inside some shell.
    fn votes(&self, point: DVec3, axis: usize) -> [bool; 2] {
        let across = |v: DVec3| DVec2::new(v[(axis + 1) % 3], v[(axis + 2) % 3]);
        let mut crossings: [Vec<(usize, i32)>; 2] = Default::default();
        let (mut low, mut high) = (point, point);
        (low[axis], high[axis]) = (f64::NEG_INFINITY, f64::INFINITY);
        self.tree.region(&Aabb { min: narrow(low), max: narrow(high) }, |triangle| {
            let face = self.face(triangle).map(|corner| corner - point);
            let [a, b, c] = face.map(across);
            let turn = turn(a, b);
            if turn != 0 && turn == self::turn(b, c) && turn == self::turn(c, a) {
                let height =
                    b.perp_dot(c) * face[0][axis] + c.perp_dot(a) * face[1][axis] + a.perp_dot(b) * face[2][axis];
                crossings[usize::from(height * f64::from(turn) > 0.0)].push((self.shell_of[triangle as usize], turn));
            }
        });
        crossings.map(|mut crossings| {
            crossings.sort_unstable();
            crossings.chunk_by(|a, b| a.0 == b.0).any(|shell| match self.rules[shell[0].0] {
                Inside::Winding | Inside::Leaky => shell.iter().map(|crossing| crossing.1).sum::<i32>() != 0,
                Inside::Parity => shell.len() % 2 == 1,
                Inside::Beneath | Inside::Nowhere => false,
            })
        })
    }
}

/// Which way the side from `a` to `b` passes the origin. A tie is broken as if the origin were moved a little, so a
/// ray through a side that two triangles share crosses exactly one.
fn turn(a: DVec2, b: DVec2) -> i32 {
    [a.perp_dot(b), a.y - b.y, b.x - a.x]
        .into_iter()
        .find(|&value| value != 0.0)
        .map_or(0, |value| value.signum() as i32)
}
