//! Which pairs are tested, and for what gap.

use super::gap::Gap;
use super::neighbours::Neighbours;
use super::{Body, Scene};
use crate::ccd::Kind;
use crate::math::{max, min, sqrt};
use crate::mesh::Motion;
use crate::sweep::Pair;

/// Primitives with less material than this between them, in thicknesses, are neighbours. A cable that doubles back
/// around its own thickness takes π/2, and a path along a grid's edges is up to √2 times the straight line.
const NEIGHBOURLY: f32 = 2.0;

/// What is asked of a pair.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// Nothing.
    Exempt,
    /// No contact can move it, but a free part of the mesh would cross if it did.
    NoCrossing,
    Keep(Gap),
}

#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    /// From the safe state to the wanted one, with the thickness of the thickest body.
    pub wanted: Motion<'a>,
    pub scene: Scene<'a>,
    /// The gaps of the thickest body and of the thinnest.
    pub widest: Gap,
    pub narrowest: Gap,
    neighbours: Neighbours<'a>,
    /// Not zero for each vertex of an element that has a free vertex.
    loose: &'a [u32],
}

impl<'a> Rules<'a> {
    /// `loose` has a word for each vertex.
    pub fn new(wanted: Motion<'a>, scene: Scene<'a>, neighbours: Neighbours<'a>, loose: &'a mut [u32]) -> Self {
        loose.fill(0);
        for element in wanted.topology.elements {
            if element.corners.into_iter().any(|vertex| scene.is_free(vertex)) {
                for vertex in element.corners {
                    loose.get_mut(vertex as usize).into_iter().for_each(|mark| *mark = 1);
                }
            }
        }
        let thinnest = scene.bodies.iter().fold(wanted.thickness, |least, body| min(least, body.thickness));
        let (widest, narrowest) = (Gap::new(wanted.thickness, wanted.slack()), Gap::new(thinnest, wanted.slack()));
        Self { wanted, scene, widest, narrowest, neighbours, loose }
    }

    /// Whether it is free, or shares an element with a free vertex. Every pair that is tested has such a vertex.
    #[inline(always)]
    pub fn is_loose(&self, vertex: u32) -> bool {
        self.loose.get(vertex as usize) != Some(&0)
    }

    /// Whether it is pinned, and wanted elsewhere.
    pub fn is_driven(&self, vertex: u32) -> bool {
        !self.scene.is_free(vertex) && self.wanted.starts([vertex]) != self.wanted.ends([vertex])
    }

    #[inline]
    pub fn of(&self, pair: &Pair) -> Rule {
        let (scene, sides @ [first, second]) = (&self.scene, sides(pair));
        let (meets, thickness) = match scene.body_of {
            [] => (scene.body(0).meets(scene.body(0)), scene.body(0).thickness),
            _ => (
                scene.sides_meet(first, second),
                0.5 * (self.most(first, |body| body.thickness) + self.most(second, |body| body.thickness)),
            ),
        };
        if !meets {
            Rule::Exempt
        } else if pair.vertices.into_iter().any(|vertex| scene.is_free(vertex)) {
            let are_neighbours = self.neighbours.are_within(&self.wanted, sides, NEIGHBOURLY * thickness);
            Rule::Keep(Gap::new(if are_neighbours { 0.0 } else { thickness }, self.widest.rounding))
        } else if pair.vertices.into_iter().any(|vertex| self.is_loose(vertex)) {
            Rule::NoCrossing
        } else {
            Rule::Exempt
        }
    }

    /// The thickness between an element and a collider of this body; `None` if they are not tested.
    #[inline]
    pub fn against(&self, corners: &[u32; 3], body: &Body) -> Option<f32> {
        (corners.iter().any(|&vertex| self.scene.is_free(vertex)) && self.scene.all_meet(corners, body))
            .then(|| 0.5 * (self.most(corners, |body| body.thickness) + body.thickness))
    }

    pub fn friction_of(&self, pair: &Pair) -> f32 {
        let [first, second] = sides(pair);
        self.friction_against(first, self.most(second, |body| body.friction))
    }

    pub fn friction_against(&self, vertices: &[u32], other: f32) -> f32 {
        sqrt(self.most(vertices, |body| body.friction)) * sqrt(other)
    }

    fn most(&self, vertices: &[u32], of: impl Fn(&Body) -> f32) -> f32 {
        vertices.iter().fold(0.0, |most, &vertex| max(most, of(self.scene.body(vertex))))
    }
}

/// The vertices of a pair's two primitives.
#[inline(always)]
pub(super) fn sides(Pair { kind, vertices }: &Pair) -> [&[u32]; 2] {
    let (first, second) = vertices.split_at(if *kind == Kind::VertexFace { 1 } else { 2 });
    [first, second]
}
