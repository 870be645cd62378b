//! Five stacked sheets, the top one pushed through the rest, at two sizes that are ten times the triangles apart.
//! And a cable alone, and beside a Panda that stands still.

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use standoff::math::Vec3;
use standoff::mesh::Topology;
use standoff::model::Model;
use standoff::response::{self, Body, Collider, Method, Outcome, Resolver, Scene, Settings};
use standoff_host::bake::{self, Setup, Sources};
use standoff_host::mesh_file::MeshFile;
use standoff_host::respond;

const LAYERS: u32 = 5;
/// In metres, for sheets of 1 m.
const SPACING: f32 = 0.02;
const PUSH: f32 = 0.2;

fn stack(side: u32) -> (MeshFile, Vec<Vec3>) {
    let (mut mesh, mut wanted) = (MeshFile::default(), Vec::new());
    for vertex in 0..LAYERS * side * side {
        let (layer, row, column) = (vertex / (side * side), vertex / side % side, vertex % side);
        let start =
            Vec3::new(column as f32, row as f32, 0.0) * (1.0 / (side - 1) as f32) + Vec3::Z * (SPACING * layer as f32);
        mesh.vertices.push(start);
        wanted.push(if layer == LAYERS - 1 { start - Vec3::Z * PUSH } else { start });
        if row > 0 && column > 0 {
            mesh.triangles
                .extend([[vertex - side - 1, vertex - side, vertex], [vertex - side - 1, vertex, vertex - 1]]);
        }
    }
    (mesh, wanted)
}

fn stacked_sheets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("stacked sheets");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for side in [32, 100] {
        let (mesh, wanted) = stack(side);
        let (inverse_masses, thickness) = (vec![1.0; wanted.len()], respond::default_thickness(&mesh));
        for method in [Method::Auto, Method::Barrier, Method::Zones, Method::Rigid] {
            let mut settings = Settings::DEFAULT;
            settings.method = method;
            group.bench_function(BenchmarkId::new(format!("{method:?}"), mesh.triangles.len()), |bencher| {
                bencher.iter(|| {
                    let (_, report) = respond::resolve(&mesh, &wanted, &inverse_masses, thickness, &settings).unwrap();
                    assert_eq!(report.outcome, Outcome::Resolved);
                });
            });
        }
    }
}

/// A cable of 32 segments hangs slantwise past the Panda's first links, this many metres from its axis. Each step makes
/// the colliders anew.
fn cable_beside_a_panda(criterion: &mut Criterion) {
    const READY: [f32; 8] = [0.0, -0.785, 0.0, -2.356, 0.0, 1.571, 0.785, 0.02];
    let urdf = "../../shared/robots/example-robot-data/robots/panda_description/urdf/panda.urdf";
    let urdf = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(urdf);
    if !urdf.exists() {
        return eprintln!("skipped: needs {}", urdf.display());
    }
    let blob = bake::bake(&Setup::read(&urdf, &Sources::default()).unwrap()).unwrap().blob;
    let (model, segments) = (Model::from_bytes(&blob).unwrap(), (0..32).map(|it| [it, it + 1]).collect::<Vec<_>>());
    let mut group = criterion.benchmark_group("cable");
    for (name, parts, aside) in [("alone", 0, 0.17), ("Panda", usize::MAX, 0.17), ("Panda", usize::MAX, 0.13)] {
        let at = |index: u8| Vec3::new(-0.1, aside, 0.3) + Vec3::new(0.015, 0.0, 0.01) * f32::from(index);
        let safe: Vec<Vec3> = (0..33).map(at).collect();
        let (wanted, mut next) = (safe.iter().map(|&it| it - Vec3::Z * 0.0002).collect::<Vec<_>>(), safe.clone());
        let (mut mesh_memory, mut memory) = ([0; Topology::words(33, 0, 32)], [0; response::words(33, 32, 132)]);
        let topology = Topology::new(33, &[], &segments, &mut mesh_memory).unwrap();
        let (mut resolver, cable) = (Resolver::new(topology, &safe, &mut memory).unwrap(), [Body::new(0.005, 0.3)]);
        group.bench_function(BenchmarkId::new(name, aside), |bencher| {
            bencher.iter(|| {
                let links = Collider::parts(&model, &READY, &READY, Body::new(0.0, 0.3)).take(parts);
                let (links, mut scene) =
                    (links.map(Result::unwrap).collect::<Vec<_>>(), Scene::new(&[1.0; 33], &cable));
                scene.colliders = &links;
                resolver.resolve(&safe, &wanted, &scene, &Settings::DEFAULT, &mut next).unwrap()
            });
        });
    }
}

criterion_group!(benches, stacked_sheets, cable_beside_a_panda);
criterion_main!(benches);
