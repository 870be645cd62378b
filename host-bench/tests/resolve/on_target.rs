use standoff::response::Method;
use standoff_host::cloth::Fall;
use standoff_host::target::Target;
use standoff_host::target::jobs::cloth::Stepped;

/// Long enough to land on the ball and then on the floor.
const STEPS: u32 = 200;

#[test]
fn a_small_cloth_and_a_cable_fit_in_64_kib_and_match_the_host() {
    for (fall, method) in [
        (Fall::sheet(8, 0), Method::Auto),
        (Fall::cable(32, 0), Method::Auto),
        (Fall::cable(32, 1), Method::Barrier),
        (Fall::cable(32, 2), Method::Rigid),
    ] {
        let run = |on| {
            let mut steps = Vec::new();
            let usage = fall.run(on, method, STEPS, |stepped, positions| {
                steps.push((stepped.stage, stepped.is_resolved, bytemuck::cast_slice::<_, u32>(positions).to_vec()));
                Ok(())
            });
            (steps, usage.unwrap())
        };
        let ((on_host, _), (on_board, usage)) = (run(Target::Host), run(Target::CortexM4));
        assert!(on_host.len() == STEPS as usize && on_host == on_board, "{method:?}");
        assert!(on_host.iter().filter(|(stage, ..)| *stage > 0).count() > 50, "{method:?} met too little");
        assert!(usage.unwrap().ram() <= 64 * 1024, "{usage:?}");
    }
}

#[test]
fn a_cable_takes_under_400_000_instructions_a_step() {
    let (steps, mut total) = (300, 0);
    let count = |stepped: &Stepped, _: &[_]| {
        total += u64::from(stepped.instructions);
        Ok(())
    };
    Fall::cable(32, 0).run(Target::CortexM4, Method::Auto, steps, count).unwrap();
    assert!((1..=400_000).contains(&(total / u64::from(steps))), "{total} in {steps} steps");
}
