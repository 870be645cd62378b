//! What spares a sweep the pairs of neighbours, and the groups in which a tree finds its pairs.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use glam::DVec3;
use indicatif::ProgressBar;
use rand::Rng;
use standoff::bvh::Bvh;
use standoff::math::Vec3;
use standoff::mesh::{MeshError, Motion};
use standoff::sweep::{AllPairs, Broad, FlatFans};
use standoff::volume::{Aabb, MovingBox, Volume};
use standoff_host::detect::drape::Drape;
use standoff_host::detect::{BroadPhase, count_crossings, earliest, flat_fans, samples, topology};
use standoff_host::mesh_file::MeshFile;
use standoff_tests::exact::{self, Step, narrow, widen};

use crate::inputs::{
    Placement, in_cube, on_lattice, pair_count, power_of_ten, seeds, sorted_contacts, sorted_crossings,
};

/// Faces around vertex 0, whose rim is a circle that it goes round `turns` times.
fn fan(faces: u32, turns: f64) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let rim = (0..faces).map(|corner| (TAU * turns * f64::from(corner) / f64::from(faces)).sin_cos());
    let vertices = [DVec3::ZERO].into_iter().chain(rim.map(|(sin, cos)| DVec3::new(cos, sin, 0.0))).collect();
    (vertices, (0..faces).map(|face| [0, 1 + face, 1 + (face + 1) % faces]).collect())
}

fn pairs_left(triangles: &[[u32; 3]], from: &[DVec3], to: &[DVec3], thickness: f32) -> usize {
    let [vertices, to] = [from, to].map(|frame| frame.iter().map(|&point| narrow(point)).collect::<Vec<_>>());
    let (mesh, mut memory) = (MeshFile { vertices, triangles: triangles.into(), edges: vec![] }, vec![]);
    let motion = Motion::new(topology(&mesh, &mut memory).unwrap(), &mesh.vertices, &to, thickness).unwrap();
    pair_count(&flat_fans(&motion, &mut vec![]).unwrap().cull(&AllPairs(triangles.len())))
}

#[test]
fn a_fan_is_flat_only_if_it_goes_round_once_and_stays_wide() {
    let (once, faces) = fan(5, 1.0);
    let moved = |by: fn(DVec3) -> DVec3| once.iter().map(|&point| by(point)).collect::<Vec<_>>();
    assert_eq!(
        pairs_left(&faces, &once, &moved(|p| DVec3::new(p.x - p.y, p.x + p.y, 9.0)), 0.01),
        0,
        "it grows and turns"
    );
    assert_eq!(pairs_left(&faces, &once, &moved(|p| -p), 0.0), 10, "a half turn passes through a point");
    assert_eq!(pairs_left(&faces, &once, &once, 0.9), 10, "too thick");
    let twice = fan(5, 2.0).0;
    assert_eq!(pairs_left(&faces, &twice, &twice, 0.0), 10, "it covers itself");
    assert_eq!(pairs_left(&faces[1..], &once, &once, 0.0), 6, "it has a border");
}

#[test]
fn no_contact_or_crossing_of_the_exact_oracle_is_spared() {
    let (mut spared, mut contacts) = (0, 0);
    for (seed, mut rng) in seeds(240) {
        let (shape, triangles) = if seed % 8 == 0 {
            let sheet = samples::sheet(3, |u, v| Vec3::new(3.0 * u, 3.0 * v, 0.0));
            (sheet.vertices.into_iter().map(widen).collect(), sheet.triangles)
        } else {
            fan(rng.random_range(3..9), if seed % 8 == 1 { 2.0 } else { 1.0 })
        };
        let (place, noise) = (Placement::new(&mut rng), power_of_ten(&mut rng, -1.2, 0.1));
        let source = if seed % 3 == 0 { on_lattice } else { in_cube };
        let [vertices, to] = [(); 2].map(|()| {
            shape.iter().map(|&point| narrow(place.apply(point + source(&mut rng) * noise))).collect::<Vec<_>>()
        });
        let thickness = if rng.random() { (power_of_ten(&mut rng, -2.0, 0.0) * place.scale) as f32 } else { 0.0 };
        let (mesh, mut memory, mut more) = (MeshFile { vertices, triangles, edges: vec![] }, vec![], vec![]);
        let motion = Motion::new(topology(&mesh, &mut memory).unwrap(), &mesh.vertices, &to, thickness).unwrap();
        let (all, fans) = (AllPairs(mesh.triangles.len()), flat_fans(&motion, &mut more).unwrap());
        let found = sorted_contacts(&motion, &fans.cull(&all));
        let step = Step { from: &mesh.vertices, to: &to, faces: &mesh.triangles, cables: &[], thickness };
        assert!(step.contacts().iter().all(|pair| found.iter().any(|contact| contact.pair == *pair)), "seed {seed}");
        assert_eq!(found, sorted_contacts(&motion, &all), "seed {seed}");
        let crossings = exact::crossings(&mesh.vertices, &mesh.triangles, &[]);
        assert_eq!(sorted_crossings(&motion, &fans.cull(&all)), crossings, "seed {seed}");
        spared += pair_count(&all) - pair_count(&fans.cull(&all));
        contacts += found.len();
        let too_little = FlatFans::words(to.len(), all.0) - 1;
        assert!(matches!(FlatFans::new(&motion, &mut vec![0; too_little]), Err(MeshError::Full(_))));
    }
    assert!(spared > 500 && contacts > 500, "{spared} pairs spared, {contacts} contacts");
}

/// The boxes are on a lattice about the origin, so that many only touch, some at -0 and 0.
#[test]
fn a_tree_of_any_size_gives_exactly_the_boxes_that_overlap_however_it_is_shared_out() {
    fn assert_exact<V: Volume>(boxes: &[V], cut: u32) {
        let mut memory = vec![0; Bvh::<V>::words(boxes.len())];
        let (tree, mut found) = (Bvh::build(&mut memory, boxes.len(), |i| boxes[i as usize]).unwrap(), BTreeSet::new());
        for first in (0..tree.parts()).step_by(cut as usize) {
            tree.pairs(first..first + cut, |a, b| assert!(found.insert((a.min(b) as usize, a.max(b) as usize))));
        }
        let all = (0..boxes.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        assert!(found == all.filter(|&(a, b)| boxes[a].overlaps(&boxes[b])).collect(), "{} boxes", boxes.len());
    }
    for ((_, mut rng), count) in seeds(8).zip([0, 1, 2, 16, 17, 33, 300, 2100]) {
        let (side, cut) = (f64::from(count).cbrt(), rng.random_range(1..70));
        let mut path = || {
            let corner = (in_cube(&mut rng) * side).round();
            let [start, end] = [corner, corner + on_lattice(&mut rng)]
                .map(|low| Aabb { min: narrow(low), max: -narrow(-low - on_lattice(&mut rng).abs() * 2.0) });
            MovingBox { start, end }
        };
        let paths: Vec<MovingBox> = (0..count).map(|_| path()).collect();
        assert_exact(&paths, cut);
        assert_exact(&paths.iter().map(|path| path.start).collect::<Vec<_>>(), cut);
    }
}

#[test]
fn the_benchmarks_drape_starts_clear_and_hits_in_mid_step_or_not_at_all() {
    for length in [0.1, 1.0] {
        let (Drape { start, clear, hit }, mut memory) = (Drape::new(Drape::FULL_SIZE, length), vec![]);
        let (topology, quiet) = (topology(&start, &mut memory).unwrap(), ProgressBar::hidden());
        let [still, clear, hit] =
            [&start.vertices, &clear, &hit].map(|to| Motion::new(topology, &start.vertices, to, 0.0).unwrap());
        assert_eq!(count_crossings(&still, BroadPhase::Bvh, &quiet), Ok(0));
        assert_eq!(earliest(&clear, BroadPhase::Bvh, &quiet), Ok(None));
        let time = earliest(&hit, BroadPhase::Bvh, &quiet).unwrap().unwrap().time;
        assert!((0.4..0.6).contains(&time), "{time}");
    }
}
