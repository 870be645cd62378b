//! Mesh files as users save them, broken ones, and seeded mutations.

mod polygons;

use proptest::prelude::*;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use standoff::math::Vec3;
use standoff_host::mesh_file::{self, MAX_BYTES, MeshFile, parse};

const OBJ: &str = "v 0 0 0\nv 1 0 0\nv 1 0.5 0\nv 0 0.5 0.001\nf 1 2 3\nf 1 3 4\n";
const PLY: &str = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n\
    element face 2\nproperty list uchar int vertex_indices\nend_header\n\
    0 0 0\n1 0 0\n1 0.5 0\n0 0.5 0.001\n3 0 1 2\n3 0 2 3\n";
const STL: &str = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 0.5 0\nendloop\n\
    endfacet\nfacet normal nan nan nan\nouter loop\nvertex -0 0 0\nvertex 1 0.5 0\nvertex 0 0.5 0.001\nendloop\n\
    endfacet\nendsolid a\n";
const TEXTS: [(&str, &str); 3] = [("obj", OBJ), ("ply", PLY), ("stl", STL)];

fn square() -> MeshFile {
    MeshFile {
        vertices: [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 0.5, 0.0], [0.0, 0.5, 0.001]].map(Vec3::from).into(),
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        edges: vec![],
    }
}

fn written(extension: &str, mesh: &MeshFile) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("mesh.{extension}"));
    mesh_file::write(&path, mesh).unwrap();
    std::fs::read(path).unwrap()
}

fn big_endian_ply() -> Vec<u8> {
    let header = PLY[..PLY.find("0 0 0").unwrap()].replace("ascii", "binary_big_endian").replace("float", "double");
    let mut bytes = header.into_bytes();
    bytes.extend(square().vertices.into_iter().flat_map(<[f32; 3]>::from).flat_map(|x| f64::from(x).to_be_bytes()));
    for triangle in square().triangles {
        bytes.push(3);
        bytes.extend(triangle.into_iter().flat_map(u32::to_be_bytes));
    }
    bytes
}

#[track_caller]
fn assert_refused(extension: &str, bytes: impl AsRef<[u8]>, words: &[&str]) {
    let message = format!("{:#}", parse(extension, bytes.as_ref()).unwrap_err());
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    for (extension, clean) in TEXTS {
        let texts = [
            clean.to_owned(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \n\n\t"),
            clean.replace(' ', "  "),
            clean.replace(' ', "\t"),
            clean.replace("0.001", "1E-3").replace(" 0.5", " +.5"),
            clean.trim_end().to_owned(),
            format!("\u{feff}{clean}"),
            format!("\n{clean}"),
        ];
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in texts.into_iter().map(String::into_bytes).chain([utf16]) {
            assert_eq!(parse(extension, &bytes).unwrap(), square(), "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn obj_takes_objects_quads_negative_indices_and_lines() {
    let text = b"mtllib missing.mtl\n# pi\xe8ce\no first\nv 0 0 0\nv 1 0 0 1 0 0\nvn 0 0 1\no second\nv 1 0.5 0 # c\n\
        v 0 0.5 0.001\nusemtl red\nf 1/1/1 2//1 \\\n -2 -1/1\nl 4 2 1\n";
    assert_eq!(parse("obj", text).unwrap(), MeshFile { edges: vec![[3, 1], [1, 0]], ..square() });
}

#[test]
fn stl_takes_several_solids_capitals_and_a_binary_title_of_solid() {
    let two = STL.replacen("endfacet\n", "endfacet\nendsolid\nsolid\n", 1).to_uppercase();
    assert_eq!(parse("stl", two.as_bytes()).unwrap(), square());
    let mut binary = written("stl", &square());
    binary[..12].copy_from_slice(b"solid part\n ");
    assert_eq!(parse("stl", &binary).unwrap(), square());
}

#[test]
fn ply_takes_big_endian_doubles_strips_and_edges() {
    assert_eq!(parse("ply", &big_endian_ply()).unwrap(), square());
    let strips = PLY.replace("face 2", "tristrips 1").replace("3 0 1 2\n3 0 2 3", "7 0 1 2 -1 0 2 3");
    assert_eq!(parse("ply", strips.as_bytes()).unwrap(), square());
    let cable = PLY.replace("end_header", "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header");
    assert_eq!(parse("ply", (cable + "3 1\n").as_bytes()).unwrap().edges, [[3, 1]]);
}

#[test]
fn faults_are_named_with_their_place() {
    assert_refused("obj", OBJ.replace("0.001", "nan"), &["line 4", "not finite"]);
    assert_refused("ply", PLY.replace("0.001", "1e39"), &["line 13, vertex 3", "not finite"]);
    assert_refused("stl", STL.replace("0.001", "NaN"), &["line 13", "not finite"]);
    assert_refused("obj", OBJ.replace("3 4", "3 5"), &["line 6", "vertex 5 is out of range"]);
    assert_refused("obj", OBJ.replace("3 4", "3 0"), &["line 6", "counts from 1"]);
    assert_refused("obj", OBJ.replace("3 4", "3 -5"), &["line 6", "out of range"]);
    assert_refused("ply", PLY.replace("2 3\n", "2 4\n"), &["face 1", "vertex 4 is out of range"]);
    assert_refused("ply", PLY.replace("face 2", "face 1"), &["line 15", "more rows"]);
    assert_refused("ply", PLY.replace("face 2", "face 4000000000"), &["limit"]);
    assert_refused("ply", PLY.replace("float y", "real y"), &["property real y"]);
    let mut uncounted = written("stl", &square());
    uncounted[80] = 1;
    assert_refused("stl", uncounted, &["names 1 triangles", "holds 2"]);
    for (extension, clean) in TEXTS {
        assert_refused(extension, clean.replace("0.5", "0,5"), &["line", "`0,5`"]);
        assert_refused(extension, "version https://git-lfs.github.com/spec/v1\n", &["git lfs pull"]);
        assert_refused(extension, "<!DOCTYPE html>\n", &["line 1"]);
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let files = [
        ("ply", big_endian_ply()),
        ("ply", written("ply", &square())),
        ("ply", PLY.trim_end().into()),
        ("stl", written("stl", &square())),
        ("stl", STL.trim_end_matches(" a\n").into()),
    ];
    for (extension, bytes) in files {
        for length in 0..bytes.len() {
            assert!(parse(extension, &bytes[..length]).is_err(), "{extension} cut at {length}");
        }
        assert_refused(extension, &bytes[..bytes.len() - 9], &["cut short"]);
    }
}

#[test]
fn paths_are_named_and_inputs_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my part.STL");
    mesh_file::write(&path, &square()).unwrap();
    assert_eq!(mesh_file::read(&path).unwrap(), square());
    assert!(mesh_file::check_output(&folder.path().join("./my part.STL"), &square(), &[&path]).is_err());
    assert!(mesh_file::write(&path, &MeshFile { edges: vec![[0, 1]], ..square() }).is_err());
    assert_eq!(mesh_file::read(&path).unwrap(), square());
    std::fs::File::create(&path).unwrap().set_len(MAX_BYTES + 1).unwrap();
    let message = format!("{:#}", mesh_file::read(&path).unwrap_err());
    assert!(message.contains("my part.STL") && message.contains("limit"), "{message}");
}

#[test]
fn the_public_meshes_have_the_sizes_that_their_headers_name() {
    for (name, vertices, triangles) in [("bunny", 2503, 5002), ("cloth_ball92", 46598, 92230)] {
        let Some(path) = standoff_tests::shared(&format!("meshes/{name}.ply")) else { return };
        let mesh = mesh_file::read(&path).unwrap();
        assert_eq!((mesh.vertices.len(), mesh.triangles.len()), (vertices, triangles));
    }
}

#[test]
fn mutated_files_are_refused_or_sound() {
    let mut random = SmallRng::seed_from_u64(1);
    let binaries = [("ply", big_endian_ply()), ("ply", written("ply", &square())), ("stl", written("stl", &square()))];
    let words = ["-1", "4294967295", "19999999", "-9223372036854775808", "nan", "\n", "\\", "\0", "element a 9\n", "é"];
    for (extension, clean) in TEXTS.map(|(extension, text)| (extension, text.into())).into_iter().chain(binaries) {
        let mut accepted = 0;
        for _ in 0..10_000 {
            let mut bytes: Vec<u8> = clean.clone();
            for _ in 0..random.random_range(1..4) {
                let at = random.random_range(0..bytes.len());
                match random.random_range(0..4) {
                    0 => bytes[at] = random.random(),
                    1 => bytes[at] = clean[random.random_range(0..clean.len())],
                    2 => drop(bytes.drain(at..bytes.len().min(at + random.random_range(1..9)))),
                    _ => drop(bytes.splice(at..=at, words[random.random_range(0..words.len())].bytes())),
                }
            }
            let Ok(mesh) = parse(extension, &bytes) else { continue };
            accepted += 1;
            assert!(mesh.vertices.iter().all(|vertex| vertex.is_finite()));
            let mut indices = mesh.triangles.as_flattened().iter().chain(mesh.edges.as_flattened());
            assert!(indices.all(|&index| (index as usize) < mesh.vertices.len()));
        }
        assert!((1..10_000).contains(&accepted));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn writing_keeps_the_order_and_every_bit(
        points in prop::collection::vec(prop::array::uniform3(any::<f32>()), 9),
        triangles in prop::collection::vec(prop::array::uniform3(0..9u32), 0..9),
        edges in prop::collection::vec(prop::array::uniform2(0..9u32), 0..3),
    ) {
        let bits = |mesh: &MeshFile| -> Vec<u32> {
            mesh.vertices.iter().flat_map(|&vertex| <[f32; 3]>::from(vertex)).map(f32::to_bits).collect()
        };
        let mesh = MeshFile { vertices: points.into_iter().map(Vec3::from).collect(), triangles, edges };
        for extension in ["ply", "obj"] {
            let again = parse(extension, &written(extension, &mesh)).unwrap();
            prop_assert_eq!(bits(&again), bits(&mesh));
            prop_assert_eq!(&again, &mesh);
        }
    }
}
