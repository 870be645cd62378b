//! The glTF reader, on files whose right coordinates are worked out by hand.

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use standoff_host::mesh_file::{self, MeshFile};

use crate::command::run;
use crate::limits::mutated;
use crate::support::*;

/// The three unit vectors and (1, 1, 1), each padded to 16 bytes; then the indices 0 to 3 in 16 bits.
fn data() -> Vec<u8> {
    let points = [1.0, 0.0, 0.0, 9.0, 0.0, 1.0, 0.0, 9.0, 0.0, 0.0, 1.0, 9.0, 1.0, 1.0, 1.0, 9.0_f32];
    points.into_iter().flat_map(f32::to_le_bytes).chain([0, 0, 1, 0, 2, 0, 3, 0]).collect()
}

/// One triangle, with each of these members set.
fn document(changes: &[(&str, Value)]) -> Value {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}, {}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "_OWN": 7}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
            {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 3},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16}, {"buffer": 0, "byteOffset": 64, "byteLength": 8}],
        "buffers": [{"byteLength": 72}],
    });
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        document.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    document
}

fn glb(json: &[u8]) -> Vec<u8> {
    let chunk = |kind: &[u8], bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), kind, bytes].concat();
    let padded = [json, &b"   "[..json.len().next_multiple_of(4) - json.len()]].concat();
    let chunks = [chunk(b"JSON", &padded), chunk(b"BIN\0", &data())].concat();
    [&b"glTF\x02\0\0\0"[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}

fn read(changes: &[(&str, Value)]) -> Result<MeshFile> {
    mesh_file::parse("glb", &glb(document(changes).to_string().as_bytes()))
}

#[track_caller]
fn assert_corners(changes: &[(&str, Value)], expected: &[[f32; 3]]) {
    let mesh = read(changes).unwrap();
    let found: Vec<[f32; 3]> =
        mesh.triangles.as_flattened().iter().map(|&i| mesh.vertices[i as usize].into()).collect();
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(found.len() == expected.len() && pairs.all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
}

fn sparse() -> Value {
    let indices = json!({"bufferView": 1, "byteOffset": 2, "componentType": 5123});
    json!({"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 48}})
}

#[test]
fn nodes_place_their_meshes_in_the_files_own_axes() {
    assert_corners(&[], &[[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]]);
    let turned = json!([{"mesh": 0, "translation": [1, 2, 3], "rotation": [0, 0, 0.6, 0.6], "scale": [2, 1, 1]}]);
    assert_corners(&[("/nodes", turned)], &[[1., 4., 3.], [0., 2., 3.], [1., 2., 4.]]);
    let nested = json!([
        {"matrix": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1], "children": [1, 2]},
        {"mesh": 0, "translation": [1, 0, 0]},
        {"mesh": 0, "scale": [-1, 1, 1]},
        {"mesh": 0, "name": "in no scene"},
    ]);
    let expected = [[0., 2., 5.], [-1., 1., 5.], [0., 1., 6.], [0., -1., 5.], [0., 0., 6.], [-1., 0., 5.]];
    assert_corners(&[("/nodes", nested)], &expected);
    assert_refused(read(&[("/scene", json!(1))]), &["no vertices"]);
}

#[test]
fn strips_and_fans_become_triangles_that_share_their_vertices() {
    let primitive = |mode| json!({"attributes": {"POSITION": 0}, "mode": mode});
    let mesh = read(&[("/meshes/0/primitives", json!([0, 1, 3, 5, 6].map(primitive)))]).unwrap();
    assert_eq!(mesh.triangles, [[0, 1, 2], [2, 1, 3], [0, 1, 2], [0, 2, 3]]);
    // The fourth position becomes a copy of the second.
    let copy = [("/accessors/0/sparse", sparse()), ("/meshes/0/primitives", json!([primitive(6)]))];
    assert_eq!(read(&copy).unwrap().triangles, [[0, 1, 2], [0, 2, 1]]);
}

#[test]
fn sparse_and_quantised_positions_are_read() {
    assert_corners(&[("/accessors/0/sparse", sparse())], &[[1., 0., 0.], [1., 1., 1.], [0., 0., 1.]]);
    let zeros = [("/accessors/0/sparse", sparse()), ("/accessors/0/bufferView", Value::Null)];
    assert_corners(&zeros, &[[0., 0., 0.], [1., 1., 1.], [0., 0., 0.]]);
    // The bytes of 1.0 are 0, 0, 128 and 63.
    let quantised = |kind: u32, normalized: bool| {
        let required = ("/extensionsRequired", json!(["KHR_mesh_quantization", "KHR_materials_unlit"]));
        [required, ("/accessors/0/componentType", json!(kind)), ("/accessors/0/normalized", json!(normalized))]
    };
    for (kind, normalized, z) in [(5120, true, -1.0), (5120, false, -128.0), (5121, true, 128.0 / 255.0)] {
        assert_corners(&quantised(kind, normalized), &[[0., 0., z], [0.; 3], [0.; 3]]);
    }
    assert_corners(&quantised(5122, true), &[[0., 16256.0 / 32767.0, 0.], [0.; 3], [0.; 3]]);
}

#[test]
fn buffers_are_embedded_or_beside_the_file_and_count_as_inputs() {
    let folder = Folder::new();
    let with_uri =
        |uri: &str| folder.write("part.gltf", format!("\u{feff}{:#}", document(&[("/buffers/0/uri", json!(uri))])));
    let base64 = "AACAPwAAAAAAAAAAAAAQQQAAAAAAAIA/AAAAAAAAEEEAAAAAAAAAAAAAgD8AABBBAACAPwAAgD8AAIA/AAAQQQAAAQACAAMA";
    folder.write("my data.bin", data());
    folder.write("short.bin", &data()[1..]);
    folder.write("lfs.bin", "version https://git-lfs.github.com/spec/v1\n");
    for (uri, word) in [
        ("gone.bin", "no such file"),
        ("short.bin", "71 of 72"),
        ("lfs.bin", "git lfs pull"),
        ("data:;base64,*", "base64"),
    ] {
        assert_refused(mesh_file::read(&with_uri(uri)), &["part.gltf", "buffer 0", word]);
    }
    for uri in [&format!("data:application/octet-stream;base64,{base64}"), "my%20data.bin"] {
        assert_eq!(mesh_file::read(&with_uri(uri)).unwrap(), read(&[]).unwrap());
    }
    folder.write("data.bin", data());
    with_uri("data.bin");
    folder.write("arm.urdf", edited(URDF, "cube.stl", "part.gltf"));
    assert_says(&run(&folder, "bake arm.urdf -o model", 0), &["`part.gltf`", "RViz"]);
    run(&folder, "bake arm.urdf -o data.bin", 2);
}

#[test]
fn what_is_not_read_or_is_damaged_is_refused_by_name() {
    let cases = [
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "Draco"),
        ("/extensionsRequired", json!(["EXT_meshopt_compression"]), "EXT_meshopt_compression"),
        ("/extensionsUsed", json!(["EXT_mesh_gpu_instancing"]), "EXT_mesh_gpu_instancing"),
        ("/asset/version", json!("1.0"), "version `1.0`"),
        ("/nodes/0/skin", json!(0), "node 0: a skin"),
        ("/meshes/0/weights", json!([0, 0.5]), "morph targets"),
        ("/nodes/0/children", json!([0]), "node 0 holds itself"),
        ("/nodes", json!([{"children": [1, 1]}, {"mesh": 0}]), "two parents"),
        ("/nodes/0/mesh", json!(1), "no mesh 1"),
        ("/nodes/0/rotation", json!([0, 0, 0, 0]), "rotation"),
        ("/nodes/0/matrix", json!([1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]), "column by column"),
        ("/accessors/0/count", json!(2), "vertex 2 is not among the 2"),
        ("/accessors/0/count", json!(5), "holds 4 of its 5"),
        ("/accessors/0/count", json!(u64::MAX), "limit"),
        ("/accessors/0/type", json!("VEC2"), "accessor 0"),
        ("/accessors/0/bufferView", Value::Null, "no data"),
        ("/accessors/1/count", json!(4), "whole triangles"),
        ("/bufferViews/1/byteOffset", json!(u64::MAX), "past its buffer"),
        ("/extras", json!(vec![0; 2_000_000]), "2000000 values"),
    ];
    for (pointer, value, word) in cases {
        assert_refused(read(&[(pointer, value)]), &[word]);
    }
    let whole = glb(document(&[]).to_string().as_bytes());
    assert!((0..whole.len()).all(|length| mesh_file::parse("glb", &whole[..length]).is_err()));
}

#[test]
fn instances_cannot_multiply_without_end_and_a_long_chain_is_read() {
    let chain = |length: usize| {
        let node = |index| json!({"mesh": 0, "children": Vec::from_iter(index + 1..length.min(index + 2))});
        ("/nodes", (0..length).map(node).collect())
    };
    assert_eq!(read(&[chain(20_000)]).unwrap().triangles.len(), 20_000);
    assert_refused(read(&[chain(100), ("/accessors/1/count", json!(3_000_000))]), &["100000000 triangles", "limit"]);
}

#[test]
fn mutations_are_read_soundly_or_refused() {
    let (mut random, mut accepted) = (SmallRng::seed_from_u64(1), 0);
    let nodes = json!([{"children": [1], "rotation": [0, 1, 0, 0]}, {"mesh": 0, "scale": [1, 2, 3]}]);
    let sound = document(&[("/accessors/0/sparse", sparse()), ("/nodes", nodes)]).to_string();
    for _ in 0..5000 {
        let mut bytes = glb(sound.as_bytes());
        if random.random_bool(0.8) {
            bytes = glb(&mutated(&sound, &mut random));
        } else {
            let at = random.random_range(0..100);
            let at = if at < 20 { at } else { bytes.len() + 19 - at };
            bytes[at] = if random.random() { 0 } else { random.random() };
        }
        if let Ok(mesh) = mesh_file::parse("glb", &bytes) {
            assert!(mesh.triangles.as_flattened().iter().all(|&i| mesh.vertices[i as usize].is_finite()));
            accepted += 1;
        }
    }
    assert!((100..4900).contains(&accepted), "{accepted}");
}
