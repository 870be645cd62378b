//! The interior-point method never loses ground, and no method does worse than standing still.

use glam::DVec3;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use standoff::response::{Method, Outcome};
use standoff_tests::exact::narrow;

use crate::cases::{Case, METHODS, crumple, noise, projectile, settings};
use crate::safe::is_safe;

#[test]
fn more_rounds_never_end_further_from_the_wanted_state() {
    for case in [projectile(3), crumple(3)] {
        let mut settings = settings(Method::Barrier, 0.0);
        let losses = [0, 1, 2, 3, 5, 8, 17, 64].map(|rounds| {
            settings.rounds = rounds;
            let (result, report) = case.solve(&settings);
            assert!(rounds > 3 || is_safe(&case.mesh, &result));
            assert!(rounds < 64 || report.outcome == Outcome::Resolved);
            case.loss(&result)
        });
        assert!(losses[0] == 1.0 && losses[1] < 1.0 && losses[7] < 0.9 * losses[1], "{losses:?}");
        assert!(losses.is_sorted_by(|earlier, later| earlier >= later), "{losses:?}");
    }
}

#[test]
fn no_result_is_further_from_the_wanted_state_than_standing_still() {
    for seed in 0..12 {
        let (mut random, mut case) = (SmallRng::seed_from_u64(seed), Case::new(0.001));
        // Two layers with hardly any room, between a floor and a lid.
        for (layer, inverse_mass) in (0..).zip([0.0, 1.0, 1.0, 0.0]) {
            let shift = noise(&mut random) * DVec3::new(0.01, 0.01, 0.00001) + DVec3::Z * 0.00108 * f64::from(layer);
            case.still_sheet(4, inverse_mass, |point| point * 0.1 + shift);
        }
        let (size, push) = (10f64.powi(-(seed as i32 % 3) - 2), noise(&mut random));
        for wanted in &mut case.wanted[16..48] {
            *wanted += narrow((noise(&mut random) + push) * DVec3::new(0.1, 0.1, 1.0) * size);
        }
        for method in METHODS {
            let (result, report) = case.solve(&settings(method, 0.2 * (seed % 2) as f32));
            assert!(case.loss(&result) <= 1.0 + 1e-6, "{seed} {method:?}: {} {report:?}", case.loss(&result));
            assert!(is_safe(&case.mesh, &result), "{seed} {method:?}");
        }
    }
}
