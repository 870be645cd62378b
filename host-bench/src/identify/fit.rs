//! The steps of a fit: the response, the rows to leave out, the bound, and its check.

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use rayon::prelude::*;
use standoff::model::Model;
use standoff::unstable::servo::{self, Follower};

use super::envelope::{Activities, Envelope};
use super::figures::{short, short_above};
use super::follow::Followers;
use super::outliers::{self, Outlier};
use super::samples::{Samples, Trace};
use super::{coverage, levers, masses, response};
use crate::bake::blueprint::{Response, ServoJoint, ServoModel};
use crate::bake::{Setup, vector};
use crate::input::names::{listed, quoted};
use crate::scene::servo_model::{SATURATIONS, WIDEST_ERROR};

/// The written bound is at least this much wider than the errors that it was fitted to.
pub const SAFETY: f64 = 1.1;
/// The longest period that the model is for, over the log's usual one.
const PERIOD_ALLOWANCE: f64 = 1.25;
/// Seconds; and shares of the log's top speed. The pair that gives the smallest bound is kept. A lower saturation
/// would say that errors stop growing just where the log has the fewest of them, and fails on new motion.
const FADES: [f32; 4] = [0.15, 0.25, 0.35, 0.5];
const SATURATION_SHARES: [f64; 3] = [1.6, 3.0, 6.0];

/// The log is cut into this many stretches, and every fourth is held out.
const STRETCHES: usize = 24;
/// Seconds at the start, while the followers forget that they took the arm to be at rest.
const RUN_IN: f64 = 0.5;
/// The arm rests once all goals have stood for this many seconds, and a joint's reading for half of that.
const REST: f64 = 0.3;
/// A check that needs the bound this much wider says that the log shows too little.
const POOR_CHECK: f64 = 2.0;
/// An error at rest above this, in metres at the links, says that the model does not describe the servo.
const POOR_REST: f64 = 0.02;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Fitted,
    HeldOut,
    LeftOut,
}

pub struct Fit {
    pub model: Fitted,
    pub uses: Vec<Use>,
    pub joints: Vec<JointFit>,
    outliers: Vec<Outlier>,
    has_rests: bool,
}

pub struct Fitted {
    pub response: Response,
    pub joints: Vec<ServoJoint>,
    /// In the frames of the links that the joints move.
    pub moments: Vec<DVec3>,
}

pub struct JointFit {
    /// By row: the reading less the model, and the written bound on that.
    pub errors: Vec<f32>,
    pub bounds: Vec<f32>,
    pub check: Check,
    lever: f64,
}

/// How a bound that was fitted without the held-out rows, with the least safety factor, fared on them.
#[derive(Clone, Copy)]
pub struct Check {
    pub rows_outside: usize,
    /// The greatest share of it that an error took.
    pub worst: f64,
}

/// What the later steps of a fit share.
struct Stage<'a> {
    samples: &'a Samples,
    pulls: &'a [Vec<f32>],
    compliances: Vec<f32>,
}

impl Fit {
    pub fn to(setup: &Setup, samples: &Samples, down: DVec3) -> Result<Self> {
        let (period, down) = (short(PERIOD_ALLOWANCE * f64::from(samples.period)), down.map(|part| short(part).into()));
        let first = Response {
            delay: 0.0,
            frequency: 1.0,
            damping: 1.0,
            period,
            fade: 1.0,
            saturation: 1.0,
            down: vector(down),
        };
        let (levers, moments) = (levers::of(&setup.robot, samples), masses::moments(setup));
        let pulls = &masses::pulls(setup, samples, first, &moments)?;
        let respond = |uses: &[Use]| {
            let rows = &rows_for(uses, &[Use::Fitted])?;
            let problem = response::Problem { samples, pulls, levers: &levers, rows, response: first };
            problem.solve().map(|(response, compliances)| (response, Stage { samples, pulls, compliances }))
        };

        let mut uses = split(samples);
        let (mut response, mut stage) = respond(&uses)?;
        let mut outliers = outliers::find(samples, &stage.errors(&response));
        if !outliers.is_empty() {
            // A touch spoils the first fit, which can make free joints look blocked.
            (response, stage) = respond(&without(&uses, &outliers))?;
            outliers = outliers::find(samples, &stage.errors(&response));
            uses = without(&uses, &outliers);
        }

        let errors = stage.errors(&response);
        let [fitted, held_out, all] =
            [&[Use::Fitted][..], &[Use::HeldOut], &[Use::Fitted, Use::HeldOut]].map(|wanted| rows_for(&uses, wanted));
        let (fitted, held_out, all) = (fitted?, held_out?, all?);
        let (response, trials) = stage.tightest(response, &errors, &fitted, &levers)?;
        let activities = stage.activities(&response);
        let checks = trials.iter().zip(&errors).map(|(trial, errors)| Check::of(trial, errors, &held_out, &activities));
        let checks: Vec<_> = checks.collect();
        let envelopes = stage.envelopes(&errors, &all, &activities, &stage.errors_at_rest(&errors, &all))?;
        let model = Fitted { response, joints: stage.written(setup, &envelopes)?, moments };

        let bounds = model.bounds(setup, samples, &activities)?;
        let joints = errors.into_iter().zip(bounds).zip(checks).zip(levers);
        let joints = joints.map(|(((errors, bounds), check), lever)| JointFit { errors, bounds, check, lever });
        let has_rests = stage.resting(&all).next().is_some();
        Ok(Self { model, uses, joints: joints.collect(), outliers, has_rests })
    }

    pub fn warnings(&self, setup: &Setup, samples: &Samples) -> Vec<String> {
        let mut warnings = outliers::warnings(&setup.robot, samples, &self.outliers);
        if !self.has_rests {
            warnings.push(
                "the arm never rests, so the error at rest is a guess; pause for half a second now and then".into(),
            );
        }
        let mut warn = |is_poor: &dyn Fn(&JointFit, &ServoJoint) -> bool, message: &str| {
            let joints = setup.robot.joint_names().zip(self.joints.iter().zip(&self.model.joints));
            let names = listed(joints.filter(|(_, (fit, servo))| is_poor(fit, servo)).map(|(name, _)| name));
            warnings.extend((!names.is_empty()).then(|| format!("{names}: {message}")));
        };
        warn(
            &|fit, _| fit.check.worst > POOR_CHECK,
            "the held-out rows went far outside the bound, so other motions may too; record a longer log",
        );
        warn(
            &|fit, servo| fit.lever * f64::from(servo.error) > POOR_REST,
            "the readings stay far from the model at rest; check their zero, sign and unit, and the direction of gravity",
        );
        warnings
    }
}

fn split(samples: &Samples) -> Vec<Use> {
    let use_of = |row: usize| {
        if samples.times[row] < RUN_IN || samples.joints.iter().any(|trace| trace.readings[row].is_nan()) {
            Use::LeftOut
        } else if (row * STRETCHES / samples.rows()) % 4 == 3 {
            Use::HeldOut
        } else {
            Use::Fitted
        }
    };
    (0..samples.rows()).map(use_of).collect()
}

fn without(uses: &[Use], outliers: &[Outlier]) -> Vec<Use> {
    let mut uses = uses.to_vec();
    outliers.iter().for_each(|outlier| uses[outlier.rows.clone()].fill(Use::LeftOut));
    uses
}

fn rows_for(uses: &[Use], wanted: &[Use]) -> Result<Vec<usize>> {
    let rows: Vec<_> = (0..uses.len()).filter(|&row| wanted.contains(&uses[row])).collect();
    ensure!(
        rows.len() >= uses.len() / STRETCHES,
        "in nearly every row a joint is blocked or has no reading; record the arm in free air, with its torque on"
    );
    Ok(rows)
}

impl Stage<'_> {
    fn target(&self, joint: usize, row: usize) -> f32 {
        self.samples.joints[joint].goals[row] + self.compliances[joint] * self.pulls[joint][row]
    }

    /// By joint and row, something of the followers.
    fn followed(&self, response: &Response, of: impl Fn(usize, usize, Follower) -> f32 + Sync) -> Vec<Vec<f32>> {
        let followers = Followers::new(self.samples, response);
        let along = |joint| followers.along(move |row| self.target(joint, row)).enumerate();
        let joints = (0..self.compliances.len()).into_par_iter();
        joints.map(|joint| along(joint).map(|(row, follower)| of(joint, row, follower)).collect()).collect()
    }

    fn errors(&self, response: &Response) -> Vec<Vec<f32>> {
        self.followed(response, |joint, row, follower| self.samples.joints[joint].readings[row] - follower.position())
    }

    fn activities(&self, response: &Response) -> Activities {
        let moved: Vec<_> = self.samples.joints.iter().map(|trace| trace.has_moved()).collect();
        Activities::new(&self.followed(response, |joint, _, at| if moved[joint] { at.activity } else { 0.0 }))
    }

    fn resting(&self, rows: &[usize]) -> impl Iterator<Item = usize> {
        let (traces, long) = (&self.samples.joints, self.samples.rows_in(REST).max(2));
        let rests = move |&row: &usize| row >= long && traces.iter().all(|it| it.is_steady(&it.goals[row - long..row]));
        rows.iter().copied().filter(rests)
    }

    /// How far each joint has stuck from its target. That error stays when all activity has faded, though a log's
    /// pauses are too short to show it.
    fn errors_at_rest(&self, errors: &[Vec<f32>], rows: &[usize]) -> Vec<f64> {
        let (resting, brief): (Vec<_>, _) = (self.resting(rows).collect(), self.samples.rows_in(REST / 2.0).max(2));
        let worst = |(joint, trace): (usize, &Trace)| {
            let stuck = resting.iter().filter(|&&row| trace.is_steady(&trace.readings[row - brief..=row]));
            // The model may still swing about the target, or the joint still creep with the model.
            let off =
                |row: usize| (trace.readings[row] - self.target(joint, row - 1)).abs().min(errors[joint][row].abs());
            stuck.map(|&row| off(row)).fold(trace.count, f32::max)
        };
        self.samples.joints.iter().enumerate().map(worst).map(f64::from).collect()
    }

    fn envelopes(
        &self,
        errors: &[Vec<f32>],
        rows: &[usize],
        activities: &Activities,
        least: &[f64],
    ) -> Result<Vec<Envelope>> {
        errors.par_iter().zip(least).map(|(errors, &least)| Envelope::around(errors, rows, activities, least)).collect()
    }

    /// The response with the fade and the saturation whose bounds take the least room, and those bounds.
    fn tightest(
        &self,
        response: Response,
        errors: &[Vec<f32>],
        rows: &[usize],
        levers: &[f64],
    ) -> Result<(Response, Vec<Envelope>)> {
        let speeds = self.samples.joints.iter().map(|trace| coverage::top_rates(self.samples, trace)[0]);
        let (top_speed, least) = (speeds.fold(0.0, f64::max), self.errors_at_rest(errors, rows));
        let saturations =
            SATURATION_SHARES.map(|share| (share * top_speed).clamp(*SATURATIONS.start(), *SATURATIONS.end()));
        let mut tried = Vec::new();
        for (fade, saturation) in FADES.into_iter().flat_map(|fade| saturations.map(|it| (fade, short(it)))) {
            let response = Response { fade, saturation, ..response };
            let envelopes = self.envelopes(errors, rows, &self.activities(&response), &least)?;
            let room: f64 = envelopes.iter().zip(levers).map(|(envelope, lever)| lever * envelope.cost).sum();
            tried.push((room, (response, envelopes)));
        }
        tried.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best).context("nothing was tried")
    }

    /// The envelopes with the safety factor. A joint that never moved gets the greatest gain of any joint on itself.
    fn written(&self, setup: &Setup, envelopes: &[Envelope]) -> Result<Vec<ServoJoint>> {
        let greatest = envelopes.iter().enumerate().map(|(joint, it)| it.gains[joint]).fold(0.0, f64::max);
        let written = |(joint, envelope): (usize, &Envelope)| {
            let (error, mut gains) = (short_above(SAFETY * envelope.error), envelope.gains.clone());
            ensure!(
                f64::from(error) <= WIDEST_ERROR,
                "the readings of {} do not follow its goals; check their zero, sign and unit",
                quoted(&setup.robot.joints[joint].name)
            );
            if !self.samples.joints[joint].has_moved() {
                gains[joint] = greatest;
            }
            let error_gains = gains.into_iter().map(|gain| short_above(SAFETY * gain)).collect();
            Ok(ServoJoint { error, error_gains, compliance: self.compliances[joint] })
        };
        envelopes.iter().enumerate().map(written).collect()
    }
}

impl Check {
    fn of(envelope: &Envelope, errors: &[f32], rows: &[usize], activities: &Activities) -> Self {
        let share = |&row: &usize| f64::from(errors[row].abs()) / (SAFETY * envelope.at(activities.at(row)));
        let shares = || rows.iter().map(share);
        Self { rows_outside: shares().filter(|&share| share > 1.0).count(), worst: shares().fold(0.0, f64::max) }
    }
}

impl Fitted {
    /// By joint and row, the bound as the core works it out.
    fn bounds(&self, setup: &Setup, samples: &Samples, activities: &Activities) -> Result<Vec<Vec<f32>>> {
        let (joints, moments) = (self.joints.clone(), masses::in_bodies(setup, &self.moments));
        let blob = masses::skeleton(setup, ServoModel { response: self.response, joints, moments })?;
        let model = Model::from_bytes(&blob)?;
        let bound = |joint, row| servo::error(&model, joint, activities.at(row).iter().copied());
        let bounds = (0..self.joints.len()).map(|joint| (0..samples.rows()).map(|row| bound(joint, row)).collect());
        bounds.collect::<Option<_>>().context("the core refused the fitted bound")
    }
}
