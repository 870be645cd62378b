//! Shapes as the page draws them: a mesh, or a box grown by a radius.

use std::collections::{BTreeSet, HashMap};

use glam::{DAffine3, DVec3};
use serde_json::{Value, json};

use super::{matrix, short};
use crate::bake::Setup;
use crate::bake::blueprint::{Core, Piece};
use crate::cover::geometry::{bounds, exact_pose, widen};
use crate::cover::piece::Stored;
use crate::cover::{Shape, Solid};

/// The most triangles of true geometry in a page: about 5 MB. They are counted apart, so that a scan costs the robot none.
const MOST_LINK_TRIANGLES: usize = 100_000;
const MOST_OBSTACLE_TRIANGLES: usize = 60_000;

/// Cells along a mesh's diagonal, for the first try at thinning it, and how much each further try keeps of them.
const FINEST_GRID: f64 = 300.0;
const COARSENING: f64 = 0.7;

pub fn rounded_box(pose: DAffine3, half: DVec3, radius: f64) -> Value {
    json!({ "pose": matrix(pose), "half": half.to_array().map(short), "radius": short(radius) })
}

pub fn keep_in(pose: DAffine3, size: DVec3) -> Value {
    rounded_box(pose, size / 2.0, 0.0)
}

/// A hull is drawn without its radius, which is too small to see.
pub fn piece(piece: &Piece) -> Value {
    match piece.core {
        Core::Box(half) => rounded_box(exact_pose(&piece.pose), widen(half), piece.radius.into()),
        Core::Hull(_) => {
            let hull = Stored::new(piece).polytope();
            mesh(&hull.corners, &hull.triangles)
        }
    }
}

/// Each part's meshes as one, or null where it has only primitives, which its cover shows.
pub fn true_meshes(setup: &Setup) -> Vec<Value> {
    let counts: Vec<_> = (0..setup.margins.len()).map(|part| faces(setup.solids(part)).count()).collect();
    let (links, obstacles) = counts.split_at(setup.robot.links.len());
    let shares = [fair_share(links, MOST_LINK_TRIANGLES), fair_share(obstacles, MOST_OBSTACLE_TRIANGLES)];
    let thin = |part| {
        let faces: Vec<_> = faces(setup.solids(part)).collect();
        let allowed = shares[usize::from(part >= links.len())];
        let (low, high) = bounds(faces.as_flattened().iter().copied());
        let grids =
            std::iter::successors(Some(FINEST_GRID), |cells| Some(cells * COARSENING).filter(|&cells| cells > 1.0));
        let mut tries = grids.map(|cells| cluster(&faces, low.distance(high) / cells));
        let fitting = tries.find(|(_, triangles)| (1..=allowed).contains(&triangles.len()));
        fitting.map_or(Value::Null, |(vertices, triangles)| mesh(&vertices, &triangles))
    };
    (0..counts.len()).map(thin).collect()
}

/// The most that any one part may keep, so that all keep no more than `total`. A small part thus stays whole.
fn fair_share(counts: &[usize], mut total: usize) -> usize {
    let mut counts = counts.to_vec();
    counts.sort_unstable();
    for (index, &count) in counts.iter().enumerate() {
        let share = total / (counts.len() - index);
        if count > share {
            return share;
        }
        total -= count;
    }
    usize::MAX
}

fn faces(solids: &[Solid]) -> impl Iterator<Item = [DVec3; 3]> {
    let meshes = solids.iter().filter_map(|solid| match &solid.shape {
        Shape::Mesh { vertices, triangles } => Some((solid.placement, vertices, triangles)),
        _ => None,
    });
    meshes.flat_map(|(placement, vertices, triangles)| {
        triangles
            .iter()
            .map(move |triangle| triangle.map(|corner| placement.transform_point3(vertices[corner as usize])))
    })
}

/// Moves each vertex to the first one in its cell of a grid, and drops the triangles that this collapses.
fn cluster(faces: &[[DVec3; 3]], cell: f64) -> (Vec<DVec3>, Vec<[usize; 3]>) {
    let (mut vertices, mut numbers, mut triangles) = (Vec::new(), HashMap::new(), BTreeSet::new());
    for face in faces {
        let mut corners = face.map(|corner| {
            *numbers.entry((corner / cell).round().as_i64vec3()).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() - 1
            })
        });
        // The page draws both sides, so the order of the corners is free.
        corners.sort_unstable();
        if corners[0] < corners[1] && corners[1] < corners[2] {
            triangles.insert(corners);
        }
    }
    (vertices, triangles.into_iter().collect())
}

fn mesh(vertices: &[DVec3], triangles: &[[usize; 3]]) -> Value {
    let coordinates: Vec<f64> = vertices.iter().flat_map(|vertex| vertex.to_array().map(short)).collect();
    json!({ "vertices": coordinates, "triangles": triangles.as_flattened() })
}
