use std::process::Command;

use standoff::math::Vec3;
use standoff_host::mesh_file;

/// A floor of one triangle, and a small triangle whose corners have these heights.
fn frame([a, b, c]: [f32; 3]) -> String {
    format!("v -2 -2 0\nv 2 -2 0\nv 0 2 0\nv 0 0 {a}\nv 0.5 0 {b}\nv 0 0.5 {c}\nf 1 2 3\nf 4 5 6\n")
}

/// The exit status, all that was printed, and the output's vertices if there is one.
fn resolve(from: &str, to: &str, options: &[&str]) -> (i32, String, Option<Vec<Vec3>>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("from.obj"), from).unwrap();
    std::fs::write(folder.path().join("to.obj"), to).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_standoff"));
    command.current_dir(&folder).args(["resolve", "from.obj", "to.obj", "-o", "out.ply"]).args(options);
    let done = command.output().unwrap();
    let written = mesh_file::read(&folder.path().join("out.ply")).ok().map(|mesh| mesh.vertices);
    (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap(), written)
}

#[test]
fn a_triangle_lands_on_a_pinned_floor() {
    let (status, said, out) =
        resolve(&frame([1.0; 3]), &frame([-1.0, 0.5, 0.7]), &["--pin", "0-1,2", "--thickness", "0.1"]);
    assert!(status == 0 && said.starts_with("resolved\nstage: zones\n") && said.contains("changed: 1 of 6"), "{said}");
    assert!((out.unwrap()[3] - Vec3::Z * 0.125).length() < 1e-6);
}

#[test]
fn a_seam_stays_closed() {
    // Each of the square's two triangles has corners of its own.
    let square = |z: f32| {
        let corners = [[0, 0], [1, 0], [0, 1], [1, 0], [1, 1], [0, 1]].map(|[x, y]| format!("v {x} {y} {z}\n"));
        format!("v -9 -9 0\nv 9 -9 0\nv 0 9 0\n{}f 1 2 3\nf 4 5 6\nf 7 8 9\n", corners.concat())
    };
    let (status, said, out) = resolve(&square(1.0), &square(-1.0), &["--pin", "0-2", "--thickness", "0.1"]);
    assert!(status == 0 && said.contains("changed: 6 of 9"), "{said}");
    let out = out.unwrap();
    assert!(out[4] == out[6] && out[5] == out[8] && out[3..].iter().all(|vertex| vertex.z >= 0.1), "{out:?}");
}

#[test]
fn a_spent_budget_gives_a_safe_state_and_says_so() {
    let (status, said, out) = resolve(&frame([1.0; 3]), &frame([-1.0; 3]), &["--rounds", "0"]);
    assert!(status == 0 && said.starts_with("budget spent"), "{said}");
    assert_eq!(out.unwrap()[3], Vec3::Z);
}

#[test]
fn a_forced_crossing_exits_1_with_a_safe_state() {
    let (status, said, out) = resolve(&frame([1.0; 3]), &frame([-1.0; 3]), &["--pin", "0-4"]);
    assert!(status == 1 && said.starts_with("forced"), "{said}");
    assert!(out.unwrap()[3..].iter().all(|vertex| vertex.z > 0.0));
}

#[test]
fn parts_that_are_wholly_pinned_may_overlap() {
    let (status, said, out) = resolve(&frame([-1.0, 1.0, 1.0]), &frame([-1.0; 3]), &["--pin", "0-5"]);
    assert!(status == 0 && said.starts_with("resolved") && out.unwrap()[5].z == -1.0, "{said}");
    assert_eq!(resolve(&frame([-1.0, 1.0, 1.0]), &frame([-1.0; 3]), &["--pin", "0-4"]).0, 2);
}

#[test]
fn the_stiffness_of_a_pinch_sets_what_it_holds() {
    // A small triangle between two pinned ones is pulled by 0.1. Each of its 6 contacts lacks 0.015 of its resting gap.
    let frame = |x: f32| {
        let jaw = |z: f32| format!("v -2 -2 {z}\nv 2 -2 {z}\nv 0 2 {z}\n");
        let held = format!("v {x} 0 0\nv {} 0 0\nv {x} 0.5 0\n", x + 0.5);
        format!("{}{}{held}f 1 2 3\nf 4 5 6\nf 7 8 9\n", jaw(-0.11), jaw(0.11))
    };
    for (stiffness, slipped) in [("10", 0.0), ("2", 0.1 - 2.0 * 0.5 * 2.0 * 0.015)] {
        let options = ["--pin", "0-5", "--thickness", "0.1", "--friction", "0.5", "--stiffness", stiffness];
        let (_, said, out) = resolve(&frame(0.0), &frame(0.1), &options);
        assert!(said.contains("contacts: 6\n") && (out.unwrap()[6].x - slipped).abs() < 1e-3, "{said}");
    }
}

#[test]
fn bad_input_exits_2_with_its_cause_and_writes_nothing() {
    let clear = frame([1.0; 3]);
    let cables = "v 0 0 0\nv 1 1 0\nv 0 1 0\nv 1 0 0\nl 1 2\nl 4 3\n".to_owned();
    assert_eq!(resolve(&cables.replace("v 1 0 0", "v 1 0 0.001"), &cables, &[]).0, 0);
    for (from, to, options, cause) in [
        (cables.clone(), cables.clone(), &[][..], "segments 0-1 and 2-3 touch"),
        (frame([-1.0, 1.0, 1.0]), clear.clone(), &[], "standoff untangle from.obj"),
        (clear.clone(), clear.replace("f 4 5 6", "f 4 5 1"), &[], "to.obj"),
        (clear.clone(), frame([1.0, 1e20, 1.0]), &[], "vertex 4"),
        (clear.clone(), clear.clone(), &["--pin", "6"], "0 to 5"),
        (clear.clone(), clear.clone(), &["--pin", "3-1"], "lower vertex first"),
        (clear.clone(), clear.clone(), &["--thickness", "-1"], "--thickness"),
        (clear.clone(), clear.clone(), &["--friction", "nan"], "--friction"),
        (clear.clone(), clear.clone(), &["--stiffness", "-1"], "--stiffness"),
    ] {
        let (status, said, out) = resolve(&from, &to, options);
        assert!(status == 2 && said.contains(cause) && out.is_none(), "{said}");
    }
}
