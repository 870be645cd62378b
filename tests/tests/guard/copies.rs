//! A copy of a guard goes on as the guard does.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Guard, StartError};
use standoff::math::Vec3;
use standoff::model::Model;
use standoff_tests::guard::case::{Case, Options, Start};
use standoff_tests::guard::seeds;

#[test]
fn a_copy_that_is_made_anew_on_every_tick_keeps_step_with_its_original() {
    let mut blocked = 0;
    for seed in seeds(24) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let options = Options {
            start: if seed % 2 == 0 { Start::Clear } else { Start::InsideMargin },
            crowd: 6,
            has_acceleration_limits: seed % 3 > 0,
            lag: if seed % 3 == 2 { 0.0 } else { 0.03 },
            servo_error: if seed % 3 == 2 { 0.002 } else { 0.0 },
            ..Options::default()
        };
        let case = Case::random(seed, options);
        let model = Model::from_bytes(&case.bytes).unwrap();
        // What a memory held before must not matter.
        let memory = || vec![0xdead_beef; Guard::words(&model)].leak();
        let mut original = Guard::new(model, memory(), &case.start).unwrap();
        let (mut copy, mut command) = (original.copy_into(memory()).unwrap(), case.start.clone());
        for tick in 0..60 {
            if tick % 15 == 0 {
                command.iter_mut().for_each(|position| *position += random.random_range(-0.3..0.3));
                let point = [Vec3::new(0.3, random.random(), 0.3)];
                assert_eq!(original.set_points(&point, 0.02, &mut []), copy.set_points(&point, 0.02, &mut []));
            }
            let reading: Vec<_> = original.position().iter().map(|position| position - 0.001).collect();
            let [ours, theirs] =
                [&mut original, &mut copy].map(|it| format!("{:?}", it.step_measured(&command, &reading, 0.01)));
            assert_eq!(ours, theirs, "seed {seed}, tick {tick}");
            blocked += usize::from(ours.contains("Pair"));
            copy = copy.copy_into(memory()).unwrap();
        }
        let needed = Guard::words(&model);
        assert_eq!(original.copy_into(&mut memory()[1..]).err(), Some(StartError::Memory { needed }));
    }
    assert!(blocked > 100, "only {blocked} ticks had a contact");
}
