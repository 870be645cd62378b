//! Fits the shared response and each joint's compliance, by least squares.

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use rmpfit::{MPConfig, MPFitter, MPPar, MPResult};

use super::figures::short;
use super::follow::Followers;
use super::samples::Samples;
use crate::bake::blueprint::Response;
use crate::scene::servo_model::{FREQUENCIES, LARGEST, LONGEST_DELAY};

/// Radians of the servo's own swing in one period. A log shows nothing of a faster one.
const FASTEST: f64 = 3.5;
const DAMPINGS: [f64; 2] = [0.05, 5.0];
/// The share of the squared error that a fit pays for a damping of e or 1/e. Where the log cannot tell responses
/// apart, this picks the one nearest critical damping, whose tube is the shortest.
const DAMPING_PRICE: f64 = 0.1;
/// The fit starts from the best of these dampings, at frequencies that halve this many times.
const FIRST_DAMPINGS: [f64; 2] = [0.4, 1.0];
const HALVINGS: i32 = 11;
/// The step of the differences, far above the followers' rounding.
const STEP: f64 = 0.004;
/// A joint on which gravity pulls by less than this share of the greatest pull has no sag to fit.
const FAINT_PULL: f64 = 1e-3;

pub struct Problem<'a> {
    pub samples: &'a Samples,
    /// By joint and row, the sag for a compliance of 1.
    pub pulls: &'a [Vec<f32>],
    pub levers: &'a [f64],
    pub rows: &'a [usize],
    /// Its delay, frequency and damping are fitted.
    pub response: Response,
}

struct Fitter<'a> {
    problem: &'a Problem<'a>,
    /// Keeps a compliance at 0 where its pull is faint.
    ridge: f64,
    limits: [MPPar; 3],
    config: MPConfig,
}

impl Problem<'_> {
    /// The response, and each joint's compliance.
    pub fn solve(&self) -> Result<(Response, Vec<f32>)> {
        let fastest = (FASTEST / f64::from(self.samples.period)).min(*FREQUENCIES.end());
        let between = |[limit_low, limit_up]: [f64; 2]| MPPar {
            limited_low: true,
            limited_up: true,
            limit_low,
            limit_up,
            step: STEP,
            ..MPPar::new()
        };
        let frequencies = [*FREQUENCIES.start(), fastest].map(f64::ln);
        let squares = self.pulls.iter().map(|pulls| pulls.iter().map(|&pull| f64::from(pull).powi(2)).sum::<f64>());
        let mut fitter = Fitter {
            problem: self,
            ridge: FAINT_PULL.powi(2) * squares.fold(1e-12, f64::max),
            limits: [[0.0, 20.0], frequencies, DAMPINGS.map(f64::ln)].map(between),
            config: MPConfig { ftol: 1e-5, xtol: 1e-4, max_iter: 25, ..MPConfig::new() },
        };
        let mut errors = vec![0.0; fitter.number_of_points()];
        let frequencies = (0..HALVINGS).map(|halvings| 0.9 * fastest / 2_f64.powi(halvings));
        let starts = frequencies.filter(|frequency| FREQUENCIES.contains(frequency));
        let starts = starts.flat_map(|frequency| FIRST_DAMPINGS.map(|damping| [0.2, frequency.ln(), damping.ln()]));
        let costs = starts.map(|start| {
            fitter.errors(&start, &mut errors);
            (errors.iter().map(|error| error * error).sum::<f64>(), start)
        });
        let mut best = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0.0; 3], |(_, start)| start);
        fitter.mpfit(&mut best).map_err(|error| anyhow!("the servos' response cannot be fitted: {error}"))?;

        let Response { delay, frequency, damping, .. } = fitter.response(&best);
        let [delay, frequency, damping] = [delay, frequency, damping].map(|figure| short(figure.into()));
        let compliances = fitter.errors(&best, &mut errors).into_iter().map(short).collect();
        Ok((Response { delay, frequency, damping, ..self.response }, compliances))
    }
}

impl Fitter<'_> {
    /// From the delay times the frequency, and the logarithms of the frequency and the damping.
    fn response(&self, parameters: &[f64]) -> Response {
        let (frequency, damping) = (parameters[1].exp(), parameters[2].exp() as f32);
        let delay = (parameters[0] / frequency).min(LONGEST_DELAY) as f32;
        Response { delay, frequency: frequency as f32, damping, ..self.problem.response }
    }

    /// Writes the errors in metres, with the best compliances for this response, and gives those.
    fn errors(&self, parameters: &[f64], errors: &mut [f64]) -> Vec<f64> {
        let Problem { samples, pulls, levers, rows, .. } = *self.problem;
        let followers = Followers::new(samples, &self.response(parameters));
        let price = (1.0 + DAMPING_PRICE * parameters[2].powi(2)).sqrt();
        let fit_joint = |(joint, errors): (usize, &mut [f64])| {
            let followed = |targets: &[f32]| followers.along(|row| targets[row]).map(|at| at.position()).collect();
            let trace = &samples.joints[joint];
            // A follower is linear, so the goal and the sag can be followed apart.
            let [unsagged, pull]: [Vec<f32>; 2] = [&trace.goals, &pulls[joint]].map(|targets| followed(targets));
            let pairs =
                || rows.iter().map(|&row| (f64::from(trace.readings[row] - unsagged[row]), f64::from(pull[row])));
            let (along, square) =
                pairs().fold((0.0, self.ridge), |sums, (off, pull)| (sums.0 + off * pull, sums.1 + pull * pull));
            let compliance = if square > 2.0 * self.ridge { (along / square).clamp(0.0, LARGEST) } else { 0.0 };
            for (error, (off, pull)) in errors.iter_mut().zip(pairs()) {
                *error = price * levers[joint] * (off - compliance * pull);
            }
            compliance
        };
        errors.par_chunks_mut(rows.len()).enumerate().map(fit_joint).collect()
    }
}

impl MPFitter for Fitter<'_> {
    fn eval(&mut self, parameters: &[f64], errors: &mut [f64]) -> MPResult<()> {
        self.errors(parameters, errors);
        Ok(())
    }

    fn number_of_points(&self) -> usize {
        self.problem.rows.len() * self.problem.levers.len()
    }

    fn config(&self) -> &MPConfig {
        &self.config
    }

    fn parameters(&self) -> &[MPPar] {
        &self.limits
    }
}
