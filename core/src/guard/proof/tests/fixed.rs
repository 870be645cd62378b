//! Which way each fixed-point length rounds.

use super::*;

const GRAIN: f32 = 1.0 / 1_048_576.0;

fn lengths() -> impl Iterator<Item = f32> {
    let mut random = SmallRng::seed_from_u64(0);
    (0..10_000).map(move |_| magnitude(&mut random, -9.0..0.8))
}

#[test]
fn a_gap_rounds_the_way_that_its_name_says() {
    for metres in lengths().flat_map(|length| [length, -length]) {
        let (below, above) = (Gap::below(metres).metres(), Gap::above(metres).metres());
        assert!(below <= metres && metres <= above && above - below <= 2.0 * GRAIN, "{below}, {metres}, {above}");
    }
}

#[test]
fn a_gap_that_is_out_of_range_claims_no_more_than_it_was_given() {
    assert!([f32::NAN, f32::NEG_INFINITY, -1e30].into_iter().all(|metres| Gap::below(metres) == Gap::UNKNOWN));
    assert!(Gap::below(1e30).metres() <= 1e30);
    assert!(Gap::UNKNOWN.less(Gap::above(1.0)) == Gap::UNKNOWN);
}

#[test]
fn levers_and_travels_round_up() {
    for length in lengths() {
        assert!((length..length + 3e-4).contains(&Lever::above(length).metres()), "{length}");
        // The subtraction that gave a travel can have lost half of its last place.
        assert!((length.next_up()..length + 1e-5).contains(&Travel::above(length).amount()), "{length}");
    }
    assert_eq!(Travel::above(-1.0).amount(), 0.0);
}

#[test]
fn a_motion_bound_lies_between_its_two_gaps() {
    for (lever, travel) in lengths().map(Lever::above).zip(lengths().skip(1).map(|it| Travel::above(0.1 * it))) {
        let (sweep, zero) = (MotionBound::zeroed().plus_sweep(lever, travel), MotionBound::zeroed());
        let exact = f64::from(lever.metres()) * f64::from(travel.amount());
        for (motion, exact) in [(sweep, exact), (zero.minus(sweep), -exact)] {
            let [below, above] = [motion.gap_below(), motion.gap_above()].map(|gap| f64::from(gap.metres()));
            assert!(below <= exact && exact <= above && above - below <= GRAIN.into(), "{below}, {exact}, {above}");
        }
    }
}

#[test]
fn motion_bounds_keep_their_order_where_they_wrap() {
    let last: MotionBound = bytemuck::cast(i64::MAX);
    let next = last.plus(MotionBound::of(Gap::above(0.001)));
    assert!(last.is_before(next) && !next.is_before(last) && !last.is_before(last));
    assert!(next.minus(next.earlier(last)).gap_below() == Gap::above(0.001));
}
