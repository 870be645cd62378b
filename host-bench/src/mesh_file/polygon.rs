//! Cutting polygons into triangles that cover them exactly.
//!
//! A reader first makes each polygon a fan about its first corner, since its vertices may come later in the file. A fan
//! that will not do is then cut again, into as many triangles.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::Range;

use anyhow::{Result, ensure};
use glam::DVec3;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation, mitigate_underflow};

/// The most corners of a polygon that is cut again. The work can be quadratic in them.
const MAX_CORNERS: usize = 20_000;
/// A triangle lower than this share of its longest side is a sliver. A corner that lies on a straight side makes one, and
/// the face beyond that side would touch it without sharing a vertex.
const SLIVER: f64 = 1e-3;
/// The share by which rounding may make the triangles' area differ from the polygon's.
const AREA_ROUNDING: f64 = 1e-9;

/// Adds a polygon as a fan, and notes its triangles among the `fans` if there are several.
pub(super) fn add_fan(corners: &[u32], triangles: &mut Vec<[u32; 3]>, fans: &mut Vec<Range<usize>>) {
    let first = triangles.len();
    triangles.extend((2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]]));
    fans.extend((corners.len() > 3).then_some(first..triangles.len()));
}

/// Cuts those of the `fans` again that reach beyond their polygons or have a sliver, and leaves only these in the list.
pub(super) fn cut_again(
    triangles: &mut [[u32; 3]],
    fans: &mut Vec<Range<usize>>,
    position: impl Fn(u32) -> DVec3,
) -> Result<()> {
    for range in std::mem::take(fans) {
        let fan = &mut triangles[range.clone()];
        let area = |&[a, b, c]: &[u32; 3]| (position(b) - position(a)).cross(position(c) - position(a));
        let normal = fan.iter().map(area).sum::<DVec3>().normalize_or_zero();
        let will_do = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(&position);
            let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
            a == b || b == c || area(triangle).dot(normal) > SLIVER * longest
        };
        if fan.iter().all(will_do) {
            continue;
        }
        let outline: Vec<u32> =
            [fan[0][0], fan[0][1]].into_iter().chain(fan.iter().map(|triangle| triangle[2])).collect();
        ensure!(
            outline.len() <= MAX_CORNERS,
            "the face that starts at ({}) has {} corners, past the limit of {MAX_CORNERS}; export it as triangles",
            position(outline[0]).to_array().map(|coordinate| coordinate.to_string()).join(", "),
            outline.len()
        );
        // An outline that crosses itself has no inside. Its fan covers all that anyone could take for one.
        if let Some(cut) = delaunay(&flattened(outline.iter().map(|&corner| position(corner)), normal)) {
            fan.iter_mut().zip(cut).for_each(|(triangle, places)| *triangle = places.map(|place| outline[place]));
            fans.push(range);
        }
    }
    Ok(())
}

/// The corners as seen along the axis that is nearest the normal, from the side on which they run anticlockwise.
fn flattened(corners: impl Iterator<Item = DVec3>, normal: DVec3) -> Vec<Point2<f64>> {
    let axis = normal.abs().max_position();
    let [x, y] = if normal[axis] < 0.0 { [2, 1] } else { [1, 2] }.map(|further| (axis + further) % 3);
    // Adding zero turns -0 into 0.
    corners.map(|corner| mitigate_underflow(Point2::new(corner[x] + 0.0, corner[y] + 0.0))).collect()
}

/// Two triangles fewer than the outline has corners, as places in it; `None` if it crosses itself. It may come back to a
/// corner, as it does where a cut leads to a hole.
fn delaunay(outline: &[Point2<f64>]) -> Option<Vec<[usize; 3]>> {
    let (mut places, mut repeats, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
    let number = |(place, point): (usize, &Point2<f64>)| match numbers.entry([point.x, point.y].map(f64::to_bits)) {
        Entry::Occupied(first) => {
            repeats.push([places[*first.get()], place, place]);
            *first.get()
        }
        Entry::Vacant(first) => {
            places.push(place);
            *first.insert(places.len() - 1)
        }
    };
    let path: Vec<usize> = outline.iter().enumerate().map(number).collect();
    let sides = path.iter().zip(path.iter().cycle().skip(1)).filter(|(a, b)| a != b).map(|(&a, &b)| [a, b]);
    let (points, mut is_simple) = (places.iter().map(|&place| outline[place]).collect(), true);
    let mesh = ConstrainedDelaunayTriangulation::<_>::try_bulk_load_cdt(points, sides.clone().collect(), |_| {
        is_simple = false
    });
    let mesh = mesh.ok().filter(|_| is_simple)?;

    // The inside is to the left of each side, and reaches as far as the other sides.
    let handles: Vec<_> = mesh.fixed_vertices().collect();
    let mut entries: Vec<_> =
        sides.clone().map(|[a, b]| mesh.get_edge_from_neighbors(handles[a], handles[b])).collect::<Option<_>>()?;
    let (mut is_taken, mut cut, mut area) = (vec![false; mesh.num_all_faces()], Vec::new(), 0.0);
    while let Some(edge) = entries.pop() {
        let face = edge.face().as_inner()?;
        if !std::mem::replace(&mut is_taken[face.fix().index()], true) {
            cut.push(face.vertices().map(|vertex| places[vertex.fix().index()]));
            area += face.area();
            let onward = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            entries.extend(onward.map(|edge| edge.rev()));
        }
    }
    let offset = |corner: usize| [outline[places[corner]].x - outline[0].x, outline[places[corner]].y - outline[0].y];
    let enclosed: f64 = sides.map(|side| side.map(offset)).map(|[a, b]| 0.5 * (a[0] * b[1] - a[1] * b[0])).sum();

    // Triangles without area make up the count, and keep each repeated corner joined to its twin.
    cut.extend(repeats.iter().cycle().take((outline.len() - 2).checked_sub(cut.len())?));
    (cut.len() == outline.len() - 2 && (area - enclosed).abs() <= AREA_ROUNDING * area).then_some(cut)
}
