//! `standoff ccd`, `check`, `sweep` and `certify`, as a user runs them.

use std::process::Command;

/// Runs the command in a folder with these files. Gives its status, and what it printed to stdout and then stderr.
fn run(files: &[(&str, &str)], arguments: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let output =
        Command::new(env!("CARGO_BIN_EXE_standoff")).current_dir(&folder).args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn refused(files: &[(&str, &str)], arguments: &str, words: &str) {
    let (status, text) = run(files, arguments);
    assert!(status == 2 && text.starts_with("error:") && text.contains(words), "{status}: {text}");
}

fn hit_time(text: &str) -> f64 {
    text.lines().next().and_then(|line| line.strip_prefix("hit ")).expect(text).parse().unwrap()
}

const FALL: &str = "0.25,0.25,1\n0,0,0\n1,0,0\n0,1,0\n0.25,0.25,-1\n0,0,0\n1,0,0\n0,1,0\n";

/// A triangle on the ground, and a second whose lowest corner is at this height above it.
fn two_triangles(height: f32) -> String {
    let top = height + 1.0;
    format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0.25 0.25 {height}\nv 0.25 0.3 {top}\nv 0.3 0.25 {top}\nf 1 2 3\nf 4 5 6\n")
}

fn stl(triangles: &[[&str; 3]]) -> String {
    let facet = |[a, b, c]: &[&str; 3]| {
        format!("facet normal 0 0 1\nouter loop\nvertex {a}\nvertex {b}\nvertex {c}\nendloop\nendfacet\n")
    };
    format!("solid s\n{}endsolid s\n", triangles.iter().map(facet).collect::<String>())
}

#[test]
fn ccd_answers_each_query_on_a_line() {
    let miss = FALL.replace("-1", "0.5");
    let (status, text) = run(&[("q.csv", &format!("{FALL}{miss}"))], "ccd vertex-face q.csv");
    assert!(status == 1 && (0.4999..=0.5).contains(&hit_time(&text)) && text.ends_with("\nclear\n"), "{text}");
    assert_eq!(run(&[("q.csv", &miss)], "ccd vertex-face q.csv"), (0, "clear\n".to_owned()));
    assert_eq!(run(&[("q.csv", &miss)], "ccd vertex-face q.csv --thickness 0.6").0, 1);
}

#[test]
fn a_query_file_reads_the_same_however_it_was_saved() {
    let zeros = "0".repeat(400);
    let fractions = FALL.lines().map(|row| {
        let quarters = row.split(',').map(|x| format!("{}{zeros},4{zeros},", x.parse::<f32>().unwrap() * 4.0));
        quarters.collect::<String>() + "0\n"
    });
    let expected = run(&[("q.csv", FALL)], "ccd vertex-face q.csv");
    for variant in [
        fractions.collect(),
        format!("\u{feff}My queries\r\nx;y;z\r\n{}", FALL.replace(',', ";").replace('\n', "\r\n\r\n")),
        FALL.replace(',', "\t"),
        FALL.replace(',', "  "),
        format!("# falls\n{},,\n", FALL.replace(',', " , ").replace('\n', ",\n")),
    ] {
        assert_eq!(run(&[("q.csv", &variant)], "ccd vertex-face q.csv"), expected, "{variant}");
    }
}

#[test]
fn a_bad_query_file_is_refused_at_its_line() {
    for (text, words) in [
        (FALL.replace("-1", "NaN"), "q.csv:5"),
        (FALL.replace("-1", "1e39"), "not finite"),
        (FALL.replace("-1", "x"), "q.csv:5: `x` is no number"),
        (FALL.replace(",-1", ""), "q.csv:5: this row has 2 values"),
        (format!("{FALL}\n\n0,0,0\n"), "q.csv:11: the last query has 1 of its 8 rows"),
        ("1,0,1,1,1,1,0\n".repeat(8), "q.csv:1: a denominator is zero"),
        (FALL.replacen("0.25", "#N/A", 1), "q.csv:1: `#N/A` is no number"),
        (String::new(), "holds no queries"),
    ] {
        refused(&[("q.csv", &text)], "ccd edge-edge q.csv", words);
    }
}

#[test]
fn check_counts_crossings_in_and_between_meshes() {
    let (apart, crossed) = (two_triangles(0.5), two_triangles(-0.5));
    let files =
        [("apart.obj", &*apart), ("crossed.obj", &crossed), ("cable.obj", "v 0.1 0.1 -1\nv 0.1 0.1 1\nl 1 2\n")];
    for broad in ["bvh", "hash"] {
        for (meshes, count) in [("apart.obj", 0), ("crossed.obj", 2), ("cable.obj crossed.obj", 3)] {
            assert_eq!(
                run(&files, &format!("check {meshes} --broad {broad}")),
                (count.min(1), format!("intersections: {count}\n"))
            );
        }
    }
}

#[test]
fn sweep_gives_the_time_and_the_first_pair() {
    let [high, low, through] = [1.0, 0.5, -1.0].map(two_triangles);
    let files = [("high.obj", &*high), ("low.obj", &low), ("through.obj", &through)];
    for options in ["--broad bvh", "--broad hash --threads 1"] {
        assert_eq!(run(&files, &format!("sweep high.obj low.obj {options}")), (0, "clear\n".to_owned()));
        for (rest, time) in [("through.obj", 0.5), ("low.obj --thickness 0.625", 0.75)] {
            let (status, text) = run(&files, &format!("sweep high.obj {rest} {options}"));
            assert!(status == 1 && (time - 1e-4..=time).contains(&hit_time(&text)), "{text}");
            assert!(text.ends_with("\nvertex 3, face 0 1 2\n"), "{text}");
        }
    }
}

#[test]
fn stl_frames_are_welded_and_may_end_with_two_vertices_at_one_place() {
    let frame = |tip| stl(&[["0 0 0", "1 0 0", "0 1 0"], ["1 0 0", "1 1 0", "0 1 0"], [tip, "-1 0 2", "0 -1 2"]]);
    let files = [("a.stl", &*frame("0 0 1")), ("b.stl", &frame("0 0 0"))];
    assert_eq!(run(&files, "check a.stl"), (0, "intersections: 0\n".to_owned()));
    assert!((0.9999..=1.0).contains(&hit_time(&run(&files, "sweep a.stl b.stl").1)));
    refused(&files, "sweep b.stl a.stl", "face 2");
}

#[test]
fn bad_frames_are_refused_with_the_place() {
    let good = two_triangles(1.0);
    for (text, words) in [
        (good.replace("f 4 5 6", "f 4 6 5"), "face 1 joins vertices"),
        (good.replace("f 4 5 6", ""), "has 2 faces and the second 1"),
        (good.replace("f 4 5 6", "f 4 5 7"), "b.obj"),
        (good.replace("v 1 0 0", "v nan 0 0"), "b.obj"),
        (good.replace("v 1 0 0", "v 1e20 0 0"), "b.obj: vertex 1"),
    ] {
        refused(&[("a.obj", &good), ("b.obj", &text)], "sweep a.obj b.obj", words);
    }
    refused(&[("a.obj", &good)], "sweep a.obj a.obj --thickness -1", "give a length");
}

#[test]
fn certify_writes_certificates_but_never_over_its_input() {
    let files = [("a.obj", &*two_triangles(1.0))];
    let (status, text) = run(&files, "certify a.obj -o a.energy");
    assert!(status == 0 && text.starts_with("a.energy: "), "{text}");
    refused(&files, "certify a.obj -o a.obj", "a.obj");
}

/// An OBJ file of these faces. If it is `flat_shaded`, each face has vertices of its own.
fn obj(faces: &[Vec<[f64; 3]>], flat_shaded: bool) -> String {
    let (mut vertices, mut text) = (Vec::new(), String::new());
    for face in faces {
        for &corner @ [x, y, z] in face {
            if flat_shaded || !vertices.contains(&corner) {
                vertices.push(corner);
                text += &format!("v {x} {y} {z}\n");
            }
        }
        // Counted back from the last vertex, so that files can be joined.
        let back = |(place, corner): (usize, &[f64; 3])| match vertices.iter().rev().position(|other| other == corner) {
            Some(later) if !flat_shaded => format!(" -{}", later + 1),
            _ => format!(" -{}", face.len() - place),
        };
        text += &format!("f{}\n", face.iter().enumerate().map(back).collect::<String>());
    }
    text
}

/// The faces of an upright solid of height 1 over this outline, moved `by`.
fn prism(outline: &[[f64; 2]], by: [f64; 3]) -> Vec<Vec<[f64; 3]>> {
    let at = |corner: usize, z: f64| [outline[corner][0] + by[0], outline[corner][1] + by[1], z + by[2]];
    let corners = || 0..outline.len();
    let wall = |(a, b)| vec![at(a, 0.0), at(b, 0.0), at(b, 1.0), at(a, 1.0)];
    let ends = [corners().rev().map(|a| at(a, 0.0)).collect(), corners().map(|a| at(a, 1.0)).collect()];
    ends.into_iter().chain(corners().zip(corners().cycle().skip(1)).map(wall)).collect()
}

const SQUARE: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
/// It has a corner in the middle of its base.
const LETTER_U: [[f64; 2]; 9] =
    [[0., 0.], [1.5, 0.], [3., 0.], [3., 2.], [2., 2.], [2., 1.], [1., 1.], [1., 2.], [0., 2.]];

fn crossings(text: &str) -> u32 {
    let (status, printed) = run(&[("a.obj", text)], "check a.obj");
    let count = printed.trim().strip_prefix("intersections: ").expect(&printed).parse().unwrap();
    assert_eq!(status, i32::from(count > 0));
    count
}

#[test]
fn a_concave_solid_has_no_face_over_its_notch() {
    for flat_shaded in [false, true] {
        let solid = obj(&prism(&LETTER_U, [0.0; 3]), flat_shaded);
        let with_needle = |x: f64, y: f64| crossings(&format!("{solid}v {x} {y} 0.5\nv {x} {y} 2\nl -1 -2\n"));
        assert_eq!([crossings(&solid), with_needle(1.4, 1.2), with_needle(2.3, 1.6)], [0, 0, 1]);
    }
}

#[test]
fn a_face_that_turns_concave_is_still_the_same_face() {
    let quad = |x: f64| format!("v 0 0 0\nv {x} 1 0\nv 0 2 0\nv -2 1 0\nf 1 2 3 4\n");
    let files = [("dart.obj", &*quad(-1.0)), ("kite.obj", &quad(1.0)), ("other.obj", &quad(1.0).replace("3 4", "3 3"))];
    assert_eq!(run(&files, "sweep dart.obj kite.obj"), (0, "clear\n".to_owned()));
    refused(&files, "sweep dart.obj other.obj", "joins vertices");
}

#[test]
fn solids_that_touch_or_overlap_count_the_same_with_vertices_for_each_face() {
    for by in [[3., 0., 0.], [1., 1., 1.], [1., 1., 0.], [1., 0., 0.], [0., 0., -1.], [0., 0., 0.], [0.4, 0.7, 0.1]] {
        let two = |flat_shaded: [bool; 2]| {
            crossings(&(obj(&prism(&SQUARE, [0.0; 3]), flat_shaded[0]) + &obj(&prism(&SQUARE, by), flat_shaded[1])))
        };
        let welded = two([false; 2]);
        assert_eq!((welded > 0, two([true; 2]), two([true, false])), (by[0] < 2.0, welded, welded), "{by:?}");
    }
}

#[test]
fn sheets_are_joined_at_a_seam_unless_they_are_two_objects_or_lie_on_each_other() {
    let tile = |x: f64| obj(&[SQUARE.map(|[u, v]| [u + x, v, 0.0]).into()], true);
    assert_eq!(crossings(&(tile(0.0) + "g other_material\n" + &tile(1.0))), 0);
    assert!(crossings(&(tile(0.0) + "o other_tile\n" + &tile(1.0))) > 0);
    assert_eq!(run(&[("a.obj", &tile(0.0)), ("b.obj", &tile(1.0))], "check a.obj b.obj").0, 1);
    assert!(crossings(&(tile(0.0) + &tile(0.0))) > 0);
}

#[test]
fn a_globe_with_a_seam_and_repeated_poles_moves_freely() {
    let globe = |radius: f64| {
        let at = |row: u32, column: u32| {
            let [down, round] = [row, column].map(|step| (std::f64::consts::FRAC_PI_4 * f64::from(step)).sin_cos());
            [down.0 * round.1, down.0 * round.0, down.1].map(|x| x * radius)
        };
        let quad = |(i, j)| vec![at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)];
        (0..32).map(|cell| (cell / 8, cell % 8)).map(quad).collect::<Vec<_>>()
    };
    for flat_shaded in [false, true] {
        let files = [("a.obj", &*obj(&globe(1.0), flat_shaded)), ("b.obj", &obj(&globe(2.0), flat_shaded))];
        assert_eq!(run(&files, "sweep a.obj b.obj"), (0, "clear\n".to_owned()));
    }
}

#[test]
fn sweep_names_the_files_own_vertices_and_keeps_open_what_comes_apart() {
    let frame = |gap: f64, height: f64| {
        let tip = format!("v 0.8 0.7 {height}\nv 0.8 0.7 5\nv 0.8 0.7 5\nv 0.8 0.7 6\nl 7 8\nl 9 10\n");
        format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 1 {gap}\nv 1 0 {gap}\nv 1 1 0\nf 1 2 3\nf 4 5 6\n{tip}")
    };
    let files = [("a.obj", &*frame(0.0, 1.0)), ("b.obj", &frame(0.0, -1.0)), ("torn.obj", &frame(0.1, 1.0))];
    let (_, text) = run(&files, "sweep a.obj b.obj");
    assert!((0.4999..=0.5).contains(&hit_time(&text)) && text.ends_with("\nvertex 6, face 3 4 5\n"), "{text}");
    assert_eq!(hit_time(&run(&files, "sweep a.obj torn.obj").1), 0.0);
}
