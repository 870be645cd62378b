//! A stop in ticks of any lengths, against the way that it promises and the limits that it is planned for.

use super::*;

#[test]
fn a_stop_in_any_ticks_keeps_to_its_way_and_its_limits() {
    for seed in seeds(3_000) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let ramp = if seed % 4 == 0 { 0.0 } else { magnitude(random, -2.5..-0.5) };
        let most = magnitude(random, 0.0..1.5);
        let (velocity, acceleration) =
            (magnitude(random, -2.0..0.5), f32::from(ramp > 0.0) * random.random_range(-most..most));
        let coasting = velocity + 0.5 * acceleration * ramp;
        let hold = coasting.abs() / most * if random.random() { 1.0 } else { random.random_range(1.0..4.0) };
        let mut stop = Stop::new(coasting, acceleration, ramp, hold);
        let ((at_start, way), seconds) = (stop.state(), stop.timing.left);
        let size = f64::from(velocity + most * ramp);
        let tolerance = 1e-5 * size * f64::from(seconds);
        assert!(f64::from(at_start - velocity).abs() < 1e-4 * size, "seed {seed}: it starts at {at_start}");

        // The same ticks take another joint of the same timing along, which must be at the same share of its line.
        let mut other = Stop::new(1.0, 0.0, ramp, hold);
        let other_way = other.state().1;
        let (mut positions, mut last, mut last_period) = ([0.0f64; 2], [velocity, acceleration].map(f64::from), 0.0);
        let longest = magnitude(random, -2.0..0.0) * seconds;
        while stop.timing.left > 0.0 {
            let period = longest * random.random_range(0.1..1.0);
            (stop, other) = (stop.after(period), other.after(period));
            let ((now, rest), period) = (stop.state(), f64::from(period));
            positions = [positions[0] + f64::from(now) * period, positions[1] + f64::from(other.state().0) * period];
            let [line, near] = [other_way.line, other_way.near[1]].map(f64::from);
            // The two stray from their lines by their own `near` at the most.
            let shares = [(positions[1] - near).max(0.0) / line, positions[1].min(line) / line];
            let [first, second] = shares.map(|share| share * f64::from(way.line));
            let [low, high] = [first.min(second) + f64::from(way.near[0]), first.max(second) + f64::from(way.near[1])];
            assert!((low - tolerance..=high + tolerance).contains(&positions[0]), "seed {seed}: off its line");
            let [low, high] = sum(way.near, up_to(way.line)).map(f64::from);
            let end = positions[0] + f64::from(rest.end);
            assert!((low - tolerance..=high + tolerance).contains(&end), "seed {seed}: its end has left its way");

            let (change, noise) = ((f64::from(now) - last[0]) / period, 1e-4 * size / period);
            assert!(change.abs() <= f64::from(most) + noise, "seed {seed}: an acceleration of {change}");
            let jerk = 2.0 * f64::from(most) / f64::from(ramp);
            assert!(
                (change - last[1]).abs() <= jerk * 0.5 * (period + last_period) + 10.0 * noise,
                "seed {seed}: jerk"
            );
            (last, last_period) = ([now.into(), change], period);
        }
        assert_eq!(last[0], 0.0, "seed {seed}");
    }
}
