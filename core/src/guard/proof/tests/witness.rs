//! A gap is witnessed only if it is about the true one, whatever a search claims.

use super::specimen::Specimen;
use super::*;

#[test]
fn a_poor_direction_is_not_witnessed_even_by_forged_points() {
    let (mut honest, mut refused) = (0, 0);
    for seed in seeds(20) {
        let ((specimen, mut prover), random) = (Specimen::random(seed), &mut SmallRng::seed_from_u64(seed));
        let (geometry, budget) = (&prover.tables.geometry, &mut Budget::ample());
        for trial in 0..100 {
            let ((twins, pair), pose) =
                (specimen.random_pair(random, geometry), random_inner_pose(random, &specimen.limits()));
            let placement = geometry.place(&pair, prover.elsewhere.set_pose(pose.iter().copied()), budget).unwrap();
            let (encounter, mut hint) = (Encounter::new(&placement, budget).unwrap(), Hint::zeroed());
            let (a, b, gap) = (&encounter.mover, &encounter.fixed, specimen.true_gap(twins, &pose));
            let found = distance::measure(a, b, &mut hint, None, f32::INFINITY, budget);
            if found.is_overlap {
                continue;
            }
            honest += usize::from(encounter.check(&found, &hint, budget).2.is_some());
            let about_true = gap - f64::from(2.5 * (a.error + b.error)) - 1e-5..=gap;
            for _ in 0..30 {
                let (mut forged, hint) = (found, if random.random_bool(0.3) { random_hint(random) } else { hint });
                forged.plane.normal += random_direction(random) * magnitude(random, -3.0..1.0);
                forged.plane.gap = 1.0;
                forged.weights = match random.random_range(0..8) {
                    0 => [f32::NAN, 0.0],
                    1..4 => found.weights,
                    _ => [(); 2].map(|()| random.random_range(-3.0..3.0)),
                };
                match encounter.check(&forged, &hint, budget).2.map(|it| f64::from(it.gap())) {
                    Some(given) => {
                        assert!(about_true.contains(&given), "seed {seed}, trial {trial}: {given} for {gap}")
                    }
                    None => refused += 1,
                }
            }
        }
    }
    assert!(honest > 1_500 && refused > 20_000, "{honest}, {refused}");
}

#[test]
fn a_depth_is_witnessed_only_if_its_search_had_the_budget_to_finish() {
    let ((specimen, mut prover), random) = (Specimen::random(0), &mut SmallRng::seed_from_u64(0));
    let (geometry, budget) = (&prover.tables.geometry, &mut Budget::ample());
    let placement = geometry.place(&specimen.random_pair(random, geometry).1, &mut prover.at_output, budget).unwrap();
    let (encounter, hint) = (Encounter::new(&placement, budget).unwrap(), Hint::zeroed());
    let plane = distance::Separation { gap: 0.0, normal: Vec3::Z };
    let depth = distance::Measure { plane, weights: [f32::NAN; 2], is_overlap: true };
    assert!(encounter.check(&depth, &hint, budget).2.is_some());
    assert!(encounter.check(&depth, &hint, &mut Budget::new(0)).2.is_none());
}

#[test]
fn pieces_inside_their_margin_are_not_steered_without_a_witness() {
    let case = Case::random(0, Options { start: Start::InsideMargin, ..Options::default() });
    let (Guard { mut prover, key, .. }, budget) = (guard_of(&case), &mut Budget::ample());
    let index = prover.close_pairs().iter().position(|pair| pair.gap < pair.required.margin()).unwrap();
    prover.begin(&key, 0.01, None, budget).unwrap();
    let group = prover.inspect(index, budget).unwrap().group as usize;
    // No search is known to end without a witness, so errors under zero make the check too strict for any.
    prover.tables.geometry.pieces.iter_mut().for_each(|piece| piece.error = -5e-5);
    prover.tables.close[index].stage = NEW;
    prover.propose(|_, joint| Some(Move::to(joint.position() + 1e-6)), 0.0, budget).unwrap();
    assert_eq!(prover.prove(index, budget).err(), Some(Refusal::Unwitnessed(group)));
}
