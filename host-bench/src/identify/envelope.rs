//! The smallest bound of the form `error + Σ gain·activity` that holds a joint's errors: a linear program.

use anyhow::{Result, anyhow};
use microlp::{ComparisonOp, OptimizationDirection, Problem};

use crate::scene::servo_model::LARGEST;

/// A bound costs its mean over the log, its width with every joint at top speed, and this many times its width at rest,
/// which decides how near an arm can come to anything.
const REST_WEIGHT: f64 = 20.0;
/// The rows are cut into this many runs, and each round adds the row of each that lies farthest outside.
const RUNS: usize = 24;
/// Radians or metres: ten times the solver's own tolerance.
const TOLERANCE: f64 = 1e-6;

pub struct Envelope {
    pub error: f64,
    pub gains: Vec<f64>,
    pub cost: f64,
}

/// Every joint's activity along a log.
pub struct Activities {
    /// A row after a row. A joint that never moved has none: nothing is known of what it does to the others.
    values: Vec<f32>,
    /// What a unit of the gain on each joint costs.
    prices: Vec<f64>,
}

impl Activities {
    pub fn new(by_joint: &[Vec<f32>]) -> Self {
        let rows = by_joint[0].len();
        let price = |values: &Vec<f32>| {
            let values = || values.iter().copied().map(f64::from);
            values().sum::<f64>() / rows as f64 + values().fold(0.0, f64::max)
        };
        let values = (0..rows).flat_map(|row| by_joint.iter().map(move |values| values[row])).collect();
        Self { values, prices: by_joint.iter().map(price).collect() }
    }

    pub fn at(&self, row: usize) -> &[f32] {
        &self.values[row * self.prices.len()..][..self.prices.len()]
    }
}

impl Envelope {
    /// Holds the `errors` of these `rows`, and is at least `least` at rest.
    pub fn around(errors: &[f32], rows: &[usize], activities: &Activities, least: f64) -> Result<Self> {
        let mut program = Problem::new(OptimizationDirection::Minimize);
        let error = program.add_var(REST_WEIGHT, (least, f64::INFINITY));
        let range = |price: f64| (0.0, if price > 0.0 { LARGEST / 10.0 } else { 0.0 });
        let gains: Vec<_> = activities.prices.iter().map(|&price| program.add_var(price, range(price))).collect();
        // Only a few rows touch the bound, so the others never enter the program.
        loop {
            let solved = program.solve().map_err(|error| anyhow!("the bound cannot be fitted: {error}"))?;
            let solution = solved.into_solution().map_err(|_| anyhow!("the fit of the bound was cut short"))?;
            let value = |variable| solution.var_value(variable).max(0.0);
            let found = Self {
                error: value(error),
                gains: gains.iter().copied().map(value).collect(),
                cost: solution.objective(),
            };
            let excess = |&row: &usize| (f64::from(errors[row].abs()) - found.at(activities.at(row)), row);
            let worst = |run: &[usize]| run.iter().map(excess).max_by(|a, b| a.0.total_cmp(&b.0));
            let runs = rows.chunks(rows.len().div_ceil(RUNS));
            let outside: Vec<_> = runs.filter_map(worst).filter(|(excess, _)| *excess > TOLERANCE).collect();
            if outside.is_empty() {
                return Ok(found);
            }
            for (_, row) in outside {
                let terms = gains.iter().copied().zip(activities.at(row).iter().copied().map(f64::from));
                let terms: Vec<_> = terms.filter(|term| term.1 > 0.0).chain([(error, 1.0)]).collect();
                program.add_constraint(terms, ComparisonOp::Ge, errors[row].abs().into());
            }
        }
    }

    pub fn at(&self, activities: &[f32]) -> f64 {
        self.gains.iter().zip(activities).fold(self.error, |sum, (gain, &activity)| sum + gain * f64::from(activity))
    }
}
