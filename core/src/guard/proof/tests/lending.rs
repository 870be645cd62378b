//! Lending the tables for a question leaves them as they were.

use super::*;

fn ranges_and_errors(prover: &Prover) -> (Vec<[f32; 2]>, Vec<f32>) {
    let Geometry { tree, pieces, .. } = &prover.tables.geometry;
    (tree.ranges.to_vec(), pieces.iter().map(|piece| piece.error).collect())
}

fn check_lending(poses: impl Fn(usize) -> Vec<f32>) {
    for seed in seeds(10) {
        let case = Case::random(seed, Options::default());
        let (Guard { mut prover, key, .. }, pose) = (guard_of(&case), poses(case.start.len()));
        let before = ranges_and_errors(&prover);
        prover.lend(&key, [&pose, &pose], |_, _| Some(()));
        assert_eq!(ranges_and_errors(&prover), before, "seed {seed}, {pose:?}");
    }
}

#[test]
fn poses_far_outside_the_ranges_leave_no_trace() {
    for position in [5.0, -1e6, f32::INFINITY, f32::NAN] {
        check_lending(|joints| vec![position; joints]);
    }
}

#[test]
fn poses_that_are_too_short_leave_no_trace() {
    check_lending(|joints| vec![0.0; joints - 1]);
}
