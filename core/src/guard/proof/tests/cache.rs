//! A group of the gap cache expires before its gaps can be inside their margin.

use super::*;

#[test]
fn a_group_expires_by_its_margin_whatever_earliness_is_asked() {
    let random = &mut SmallRng::seed_from_u64(0);
    for early in [0.0, 1e-4, 1.0, -1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for _ in 0..200 {
            let margin = magnitude(random, -4.0..-1.0);
            let least = Gap::below(margin + magnitude(random, -5.0..0.0));
            let now: MotionBound = bytemuck::cast(random.random::<i64>());
            let expiry = Expiry::after(now, least, margin, early);
            let slack = least.metres() - margin;
            let has_expired_after = |motion| expiry.has_come(now.plus(MotionBound::of(motion)));
            assert!(has_expired_after(Gap::above(slack)), "{early}, {slack}");
            assert!(!has_expired_after(Gap::below(0.25 * slack)), "{early}, {slack}");
            assert!(expiry.least_gap(now) == least);
        }
    }
}
