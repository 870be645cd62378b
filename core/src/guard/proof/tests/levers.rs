//! The levers against how far corners really move.

use super::specimen::Specimen;
use super::*;

#[test]
fn no_corner_moves_farther_than_the_levers_say() {
    let mut tight_bounds = 0;
    for seed in seeds(60) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (Tables { geometry: Geometry { tree, .. }, joints, .. }, limits) = (&mut prover.tables, specimen.limits());
        for twin in specimen.twins.iter().filter(|twin| twin.body != 0).cycle().take(300) {
            let (from, size) = (random_inner_pose(random, &limits), magnitude(random, -4.0..0.3));
            let mut to = from.clone();
            for _ in 0..random.random_range(1..=3) {
                let joint = random.random_range(0..to.len());
                to[joint] = (to[joint] + random.random_range(-size..size)).clamp(limits[joint][0], limits[joint][1]);
            }
            let [before, after] = [&from, &to].map(|pose| specimen.frames([twin; 2], pose)[0]);
            let moves =
                twin.solid.points.iter().map(|&p| before.transform_point3(p).distance(after.transform_point3(p)));
            let (moved, amount) = (moves.fold(0.0, f64::max), |joint: usize| (to[joint] - from[joint]).abs());

            let (path, budget) = (tree.path([twin.body as u8, 0]).unwrap(), &mut Budget::ample());
            let bound = f64::from(tree.motion(path, |joint| Some(amount(joint)), budget).unwrap());
            assert!(moved <= bound, "seed {seed}: {moved} over {bound}");
            tight_bounds += usize::from(moved > 0.98 * bound);

            let so_far = tree.motion_so_far(path).unwrap();
            joints.iter_mut().enumerate().for_each(|(index, joint)| joint.growth = Travel::above(amount(index)));
            tree.advance(joints, budget).unwrap();
            for path in [path, path.reversed()] {
                let added = f64::from(tree.motion_so_far(path).unwrap().minus(so_far).gap_above().metres());
                assert!(moved <= added && added <= bound + 1e-4, "seed {seed}: {added} for {moved} to {bound}");
            }
        }
    }
    assert!(tight_bounds > 100, "{tight_bounds}");
}
