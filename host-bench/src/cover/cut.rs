//! The search for a good plane to cut a chunk by. It may be rough: any plane keeps the cover whole.

use glam::DVec3;

use super::chunk::{Chunk, Plane};
use super::flats::Flat;
use super::frame::{PARALLEL, main_normals, tight_axes};
use super::geometry::{area_vector, diagonal};
use super::polytope::Polytope;
use super::surface::Surface;

/// Cuts are tried at the borders of this many slabs of equal width.
const EVEN_SLABS: usize = 8;

/// And on both sides of this many of the largest flat faces in each direction, since a cut along a wall is the best.
const WALLS: usize = 4;

/// Directions of the largest faces that are tried, beside the axes of the chunk's box.
const WALL_DIRECTIONS: usize = 3;

/// Edges of a sheet along which the quicker search tries a cut.
const RIMS: usize = 3;

/// About how many triangles the search looks at.
const SAMPLED_TRIANGLES: f64 = 3000.0;
const QUICKLY_SAMPLED_TRIANGLES: f64 = 600.0;

/// How much the larger half counts again. Where no single cut gains, as in a bin, this favours one through the middle.
const IMBALANCE: f64 = 0.05;

/// As a share of the chunk's size: how far off a wall a cut passes, which is above the noise of an f32 mesh.
const OFF_WALL: f64 = 1e-4;

/// As a share of the chunk's size: the detail that the search's hulls ignore.
const IGNORED: f64 = 4e-3;

/// The plane whose halves have the least bulk, if the chunk has any extent. `hull` is the chunk's.
pub fn best(chunk: &Chunk, hull: &Polytope, surface: &Surface) -> Option<Plane> {
    let (faces, size) = (sample(chunk, SAMPLED_TRIANGLES), diagonal(&hull.corners));
    let directions = with_box_axes(main_normals(faces.iter().copied(), WALL_DIRECTIONS), hull);
    let stacks = directions.into_iter().map(|normal| candidates(&faces, hull, normal, size * OFF_WALL));
    least_bulky(stacks, &faces, chunk, hull, surface, Polytope::around)
}

/// The same by a quicker search, which is told where the walls are.
pub fn best_along(flats: &[Flat], chunk: &Chunk, hull: &Polytope, surface: &Surface) -> Option<Plane> {
    let (faces, off_wall) = (sample(chunk, QUICKLY_SAMPLED_TRIANGLES), diagonal(&hull.corners) * OFF_WALL);
    let directions = with_box_axes(flats.iter().map(|flat| flat.sides[0].normal).collect(), hull);
    let stacks = directions.into_iter().enumerate().map(|(index, normal)| {
        let mut planes = candidates(&faces, hull, normal, off_wall);
        if let Some(&Flat { sides: [above, below], .. }) = flats.get(index) {
            let is_overtopped = |side: Plane| hull.corners.iter().any(|&corner| side.height(corner) > off_wall);
            planes.extend(is_overtopped(above).then_some(above));
            planes.extend(is_overtopped(below).then_some(below.flipped()));
            planes.sort_by(|a, b| a.offset.total_cmp(&b.offset));
        }
        planes
    });
    let stacks = stacks.chain(along_rims(chunk, hull, off_wall).into_iter().map(|plane| vec![plane]));
    least_bulky(stacks, &faces, chunk, hull, surface, Polytope::around_thin)
}

/// Planes through the longest edges where a sheet ends within its hull, as at a door, and square to the sheet.
fn along_rims(chunk: &Chunk, hull: &Polytope, off_wall: f64) -> Vec<Plane> {
    let mut rims = Vec::new();
    for edge in chunk.mesh.sides().chunk_by(|a, b| a.0 == b.0) {
        let &[(_, triangle)] = edge else { continue };
        let face @ [a, b, _] = chunk.mesh.face(triangle);
        let Some(normal) = (b - a).cross(area_vector(face)).try_normalize() else { continue };
        let plane = Plane { normal, offset: normal.dot(a) + off_wall };
        if hull.corners.iter().any(|&corner| plane.height(corner) > off_wall) {
            rims.push((a.distance(b), plane));
        }
    }
    rims.sort_by(|a, b| b.0.total_cmp(&a.0));
    rims.into_iter().take(RIMS).map(|(_, plane)| plane).collect()
}

fn with_box_axes(mut directions: Vec<DVec3>, hull: &Polytope) -> Vec<DVec3> {
    let axes = tight_axes(hull);
    for axis in [axes.x_axis, axes.y_axis, axes.z_axis] {
        if directions.iter().all(|known| known.dot(axis).abs() < PARALLEL) {
            directions.push(axis);
        }
    }
    directions
}

/// Each stack has parallel planes, from low to high.
fn least_bulky(
    stacks: impl Iterator<Item = Vec<Plane>>,
    faces: &[[DVec3; 3]],
    chunk: &Chunk,
    hull: &Polytope,
    surface: &Surface,
    around: fn(&[DVec3], f64) -> Polytope,
) -> Option<Plane> {
    let (size, mut scored) = (diagonal(&hull.corners), Vec::new());
    let around = |points: &[DVec3]| around(points, size * IGNORED);
    for planes in stacks {
        let slabs = slabs(faces, chunk, hull, &planes, surface);
        let below = running_bulk(slabs.iter(), around, surface.skin());
        let above = running_bulk(slabs.iter().rev(), around, surface.skin());
        for (i, &plane) in planes.iter().enumerate() {
            let (below, above) = (below[i], above[planes.len() - 1 - i]);
            scored.push((below + above + IMBALANCE * below.max(above), plane));
        }
    }
    scored.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plane)| plane)
}

/// Triangles spaced evenly by the sum of their lengths: all the long ones, and a few of each patch of small ones.
fn sample(chunk: &Chunk, count: f64) -> Vec<[DVec3; 3]> {
    let length = |[a, b, c]: [DVec3; 3]| a.distance(b).max(a.distance(c));
    let spacing = chunk.mesh.faces().map(length).sum::<f64>() / count;
    let mut passed = 0.0;
    let due = |&face: &[DVec3; 3]| {
        passed += length(face);
        let is_due = passed >= spacing;
        if is_due {
            passed = 0.0;
        }
        is_due
    };
    chunk.mesh.faces().filter(due).collect()
}

/// Planes across `normal`, from low to high, each with some of the hull on both sides.
fn candidates(faces: &[[DVec3; 3]], hull: &Polytope, normal: DVec3, off_wall: f64) -> Vec<Plane> {
    let reach = |sign: f64| hull.corners.iter().map(|&p| sign * normal.dot(p)).fold(f64::NEG_INFINITY, f64::max);
    let (low, high) = (-reach(-1.0), reach(1.0));
    // A cut may shave off an outer wall, which is all there is of a sheet.
    let is_within = |offset: f64| low + off_wall / 2.0 < offset && offset < high - off_wall / 2.0;

    let mut flat: Vec<(f64, f64)> = faces
        .iter()
        .map(|&face| (normal.dot(face[0]), area_vector(face)))
        .filter(|&(_, area)| area.dot(normal).abs() > PARALLEL * area.length())
        .map(|(offset, area)| (offset, area.length()))
        .collect();
    flat.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut walls: Vec<(f64, [f64; 2])> = flat
        .chunk_by(|a, b| b.0 - a.0 < off_wall)
        .map(|wall| (wall.iter().map(|face| face.1).sum(), [wall[0].0 - off_wall, wall[wall.len() - 1].0 + off_wall]))
        .collect();
    walls.sort_by(|a, b| b.0.total_cmp(&a.0));

    let even = (1..EVEN_SLABS).map(|i| low + (high - low) * i as f64 / EVEN_SLABS as f64);
    let mut offsets: Vec<f64> = walls.iter().take(WALLS).flat_map(|wall| wall.1).chain(even).collect();
    offsets.retain(|&offset| is_within(offset));
    offsets.sort_by(f64::total_cmp);
    offsets.into_iter().map(|offset| Plane { normal, offset }).collect()
}

/// The points of the chunk in each slab between parallel planes, the two outer ones included.
fn slabs(faces: &[[DVec3; 3]], chunk: &Chunk, hull: &Polytope, planes: &[Plane], surface: &Surface) -> Vec<Vec<DVec3>> {
    let mut slabs = vec![Vec::new(); planes.len() + 1];
    let slab_of = |point: DVec3| planes.partition_point(|plane| plane.height(point) > 0.0);
    for &point in faces.as_flattened().iter().chain(&hull.corners).chain(&chunk.buried) {
        slabs[slab_of(point)].push(point);
    }
    let sides = faces.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    for ([a, b], on_surface) in sides.map(|side| (side, true)).chain(chunk.edges.iter().map(|&edge| (edge, false))) {
        let (from, to) = (slab_of(a), slab_of(b));
        for crossed in from.min(to)..from.max(to) {
            let point = planes[crossed].crossing(a, b);
            if on_surface || surface.contains(point) {
                slabs[crossed].push(point);
                slabs[crossed + 1].push(point);
            }
        }
    }
    slabs
}

/// The bulk of the hull of the first slab, of the first two, and so on, short of all of them.
fn running_bulk<'a>(
    slabs: impl ExactSizeIterator<Item = &'a Vec<DVec3>>,
    around: impl Fn(&[DVec3]) -> Polytope,
    skin: f64,
) -> Vec<f64> {
    let (count, mut points) = (slabs.len() - 1, Vec::new());
    let grow = |slab: &Vec<DVec3>| {
        points.extend(slab);
        let hull = around(&points);
        points.clone_from(&hull.corners);
        hull.bulk(skin)
    };
    slabs.take(count).map(grow).collect()
}
