//! Rounding to the few digits that a scene is written with, and order statistics.

const DIGITS: usize = 4;

pub fn short(value: f64) -> f32 {
    format!("{value:.*e}", DIGITS - 1).parse().unwrap_or(f32::NAN)
}

/// Never less than a `value` that is not negative.
pub fn short_above(value: f64) -> f32 {
    short(value * (1.0 + 0.6 * 0.1_f64.powi(DIGITS as i32 - 1)))
}

/// The value that this share of them lies below; 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f64) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((share * last as f64) as usize, f32::total_cmp).1
}

/// The least and the greatest of those that are numbers.
pub fn range(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    values.into_iter().fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
}

pub fn width(values: &[f32]) -> f32 {
    let [low, high] = range(values.iter().copied());
    high - low
}
