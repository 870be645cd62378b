//! Polygons of any shape, in every format that has them.

use glam::{DQuat, DVec2, DVec3};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff_host::mesh_file::parse;

/// Files with one face, which has these of the `points` for its corners.
fn files(points: &[DVec3], corners: &[usize]) -> [(&'static str, String); 5] {
    let row = |point: &DVec3| format!("{} {} {}", point.x, point.y, point.z);
    let rows = |start: &str| points.iter().map(|point| format!("{start}{}\n", row(point))).collect::<String>();
    let face = |first: usize| corners.iter().map(|corner| format!(" {}", corner + first)).collect::<String>();
    let (count, size) = (points.len(), corners.len());
    let ply = format!(
        "ply\nformat ascii 1.0\nelement vertex {count}\nproperty double x\nproperty double y\nproperty double z\n\
         element face 1\nproperty list int int vertex_indices\nend_header\n{}{size}{}\n",
        rows(""),
        face(0)
    );
    let collada = |kind: &str| {
        format!(
            r##"<COLLADA><geometry id="g"><mesh><source id="s"><float_array>{}</float_array><technique_common>
            <accessor stride="3"/></technique_common></source><vertices id="v"><input semantic="POSITION" source="#s"/>
            </vertices><{kind}><input semantic="VERTEX" source="#v"/><vcount>{size}</vcount><p>{}</p></{kind}></mesh>
            </geometry><visual_scene><node><instance_geometry url="#g"/></node></visual_scene></COLLADA>"##,
            rows(""),
            face(0)
        )
    };
    let loop_rows: String = corners.iter().map(|&corner| format!("vertex {}\n", row(&points[corner]))).collect();
    let stl = format!("solid\nfacet\nouter loop\n{loop_rows}endloop\nendfacet\nendsolid\n");
    let obj = format!("f{}\n{}", face(1), rows("v "));
    [("obj", obj), ("ply", ply), ("dae", collada("polylist")), ("dae", collada("polygons")), ("stl", stl)]
}

/// How often an outline goes round a point, anticlockwise.
fn winding(outline: &[DVec2], point: DVec2) -> i32 {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    (sides.map(|(&a, &b)| (a - point).angle_to(b - point)).sum::<f64>() / std::f64::consts::TAU).round() as i32
}

fn outline(seed: u64, random: &mut SmallRng) -> Vec<DVec2> {
    let listed = |corners: &[[i32; 2]]| corners.iter().map(|corner| DVec2::from(corner.map(f64::from))).collect();
    match seed % 4 {
        // A comb, with a corner in the middle of its back.
        0 => listed(&[[-3, -2], [0, -2], [3, -2], [3, 3], [2, 3], [2, -1], [0, -1], [0, 2], [-1, 2], [-1, 0], [-3, 0]]),
        // A washer, with a cut that leads to its hole.
        1 => listed(&[[3, 3], [-3, 3], [-3, -3], [3, -3], [3, 3], [1, 1], [1, -2], [-1, -1], [-1, 1], [1, 1]]),
        // A dart, with one corner given twice.
        2 => listed(&[[0, 3], [-2, -3], [0, 1], [0, 1], [2, -3]]),
        _ => (0..17).map(|i| DVec2::from_angle(0.36 * f64::from(i)) * random.random_range(0.3..3.0)).collect(),
    }
}

#[test]
fn triangles_cover_a_polygon_once_and_nothing_else() {
    for seed in 0..40 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let mut outline = outline(seed, random);
        let first = random.random_range(0..outline.len());
        outline.rotate_left(first);
        let turn = DQuat::from_scaled_axis(DVec3::from([(); 3].map(|()| random.random_range(-3.0..3.0))));
        let turn = if seed < 8 { DQuat::IDENTITY } else { turn };
        let points: Vec<DVec3> = outline.iter().map(|corner| turn * corner.extend(5.0)).collect();
        let corners = outline.iter().map(|corner| outline.iter().position(|other| other == corner).unwrap());
        for (extension, text) in files(&points, &corners.collect::<Vec<_>>()) {
            let mesh = parse(extension, text.as_bytes()).unwrap();
            let flat = |vertex: u32| {
                (turn.inverse() * standoff_tests::exact::widen(mesh.vertices[vertex as usize])).truncate()
            };
            let triangles: Vec<[DVec2; 3]> = mesh.triangles.iter().map(|triangle| triangle.map(flat)).collect();
            assert_eq!(triangles.len(), outline.len() - 2);
            for &[a, b, c] in triangles.iter().filter(|[a, b, c]| a != b && b != c && c != a) {
                assert!((b - a).perp_dot(c - a) > 1e-3, "seed {seed}, {extension}: a sliver, or turned over");
            }
            for point in (0..100).map(|_| DVec2::from([(); 2].map(|()| random.random_range(-3.0..3.0)))) {
                let covering = triangles.iter().filter(|triangle| winding(&triangle[..], point) != 0).count();
                assert_eq!(covering as i32, winding(&outline, point), "seed {seed}, {extension}, at {point}");
            }
        }
    }
}

#[test]
fn a_convex_polygon_and_one_that_crosses_itself_are_fans() {
    let pentagon: Vec<DVec3> = (0..5).map(|i| DVec2::from_angle(1.25 * f64::from(i)).extend(0.0)).collect();
    for corners @ [a, b, c, d, e] in [[2, 3, 4, 0, 1], [0, 1, 3, 2, 4]] {
        let (_, obj) = &files(&pentagon, &corners)[0];
        let fan = [[a, b, c], [a, c, d], [a, d, e]].map(|triangle| triangle.map(|corner| corner as u32));
        assert_eq!(parse("obj", obj.as_bytes()).unwrap().triangles, fan);
    }
}

#[test]
fn a_concave_face_of_too_many_corners_is_refused() {
    let saw = |count: u32| -> String {
        let teeth: String = (1..count).map(|i| format!("v {i} {} 0\n", 1 + i % 2)).collect();
        format!("v 0 -9 0\n{teeth}f{}\n", (1..=count).map(|corner| format!(" {corner}")).collect::<String>())
    };
    super::assert_refused("obj", saw(20_001), &["(0, -9, 0)", "20001 corners", "as triangles"]);
}
