//! How much work a tick may take, and how that is shared out.

use super::cost;
use super::proof::{ClosePair, Joint, LEAST_CUT, Prover};
use super::world::Layout;
use crate::math::{max, min};
use crate::model::Model;

/// Units for a tick of a plain model, and for one with braking, lag, a resolution or a reading.
const LEAST: [f32; 2] = [40_000.0, 86_000.0];
/// The same with a servo model. A grasp just over a table needs that, at any rate.
const LEAST_FITTED: f32 = 137_000.0;
/// Units for each second of the period, up to `LONGEST_PERIOD`: a slow loop has longer steps to prove, and more time.
const RATES: [f32; 2] = [8_000_000.0, 13_700_000.0];
const LONGEST_PERIOD: f32 = 0.1;
/// Units more for each two pieces that are inside their margin, and for two that may overlap. Each are measured at
/// several poses, which no shorter step would spare, and at more with readings.
const INSIDE: [f32; 2] = [16_000.0, 64_000.0];
const WITH_READINGS: f32 = 3.0;
/// The default grows in step with the joints beyond this many.
const JOINTS: usize = 8;
/// The groups between links that count as one joint, where they come to more.
const GROUPS_A_JOINT: usize = 8;
/// So many leaves in the world add twice this share, and each doubling adds it again, for a level more in every walk.
const FEW_LEAVES: usize = 64;
const A_LEVEL: f32 = 0.15;
/// The default doubles up to so many times. Outside the margins, that takes so many refusals on under this share of a step.
const MOST_DOUBLINGS: u8 = 3;
const PATIENCE: u8 = 100;
const STARVED: f32 = 1.0 / 16.0;
/// It halves again after so many ticks in a row that take under a quarter of it.
const LIGHT_TICKS: u8 = 8;

/// How the default has grown. Part of a proof's work is the same for any step, so one that stayed as it is could hold
/// the arm for good.
#[derive(Clone, Copy, Default)]
pub struct Growth {
    doublings: u8,
    starved_ticks: u8,
    light_ticks: u8,
}

#[derive(Clone, Copy)]
pub enum Allowance {
    Fixed(u32),
    Default { scale: f32, is_plain: bool, growth: Growth },
}

impl Allowance {
    pub fn of(model: &Model, layout: &Layout) -> Self {
        if model.resources.budget != 0 {
            return Self::Fixed(model.resources.budget);
        }
        // Each robot's turn goes over the whole model, and so may the proof of their steps together.
        let turns = if model.first_joints.is_empty() { 1 } else { model.first_joints.len() + 2 };
        let size = turns * layout.joints.max(layout.link_groups / GROUPS_A_JOINT).max(JOINTS);
        let levels = (layout.standing_leaves / FEW_LEAVES).checked_ilog2().map_or(0, |levels| levels + 2);
        Self::Default {
            scale: size as f32 / JOINTS as f32 * (1.0 + A_LEVEL * levels as f32),
            is_plain: model.lag() == 0.0 && model.stops_dead() && model.joints().all(|joint| joint.resolution == 0.0),
            growth: Growth::default(),
        }
    }

    #[inline(always)]
    pub fn units(self, prover: &Prover, period: f32, is_measured: bool) -> u32 {
        let (scale, is_plain, growth) = match self {
            Self::Fixed(units) => return units,
            Self::Default { scale, is_plain, growth } => (scale, is_plain, growth),
        };
        let (least, rate) = if is_plain && !is_measured { (LEAST[0], RATES[0]) } else { (LEAST[1], RATES[1]) };
        let is_far_off = |joint: &Joint| joint.error[0] + joint.error[1] > LEAST_CUT;
        let is_cut = is_measured && prover.tables().joints.iter().any(is_far_off);
        let is_fitted = !prover.tables().transition.is_empty();
        // A box that is cut into cells doubles the least units.
        let least = if is_fitted { LEAST_FITTED } else { least * if is_cut { 2.0 } else { 1.0 } };
        let is_dear = |pair: &ClosePair| is_fitted && is_cut || pair.gap <= 0.0 || pair.standing[1] < 0.0;
        let more = inside(prover).map(|pair| if is_dear(pair) { INSIDE[1] } else { INSIDE[0] }).sum::<f32>();
        let whole = scale * max(rate * min(period, LONGEST_PERIOD), least)
            + if is_measured { WITH_READINGS * more } else { more };
        (whole * f32::from(1u8 << (growth.doublings % 8))) as u32
    }

    /// Takes back what the default has grown by.
    pub fn restart(&mut self) {
        if let Self::Default { growth, .. } = self {
            *growth = Growth::default();
        }
    }

    /// Ends a tick that had `units`, and `left` some. The search is down to this share of a step, and perhaps `has_run_out`.
    #[inline(always)]
    pub fn adapt(&mut self, prover: &Prover, has_run_out: bool, step_scale: f32, [units, left]: [u32; 2]) {
        let Self::Default { growth: Growth { doublings, starved_ticks, light_ticks }, .. } = self else { return };
        *starved_ticks = if step_scale < STARVED { starved_ticks.saturating_add(has_run_out.into()) } else { 0 };
        *light_ticks = if left > units / 4 * 3 { *light_ticks % LIGHT_TICKS + 1 } else { 0 };
        if has_run_out && (*starved_ticks > PATIENCE || *doublings > 0 || inside(prover).next().is_some()) {
            *doublings = MOST_DOUBLINGS.min(*doublings + 1);
        } else if *light_ticks == LIGHT_TICKS {
            *doublings = doublings.saturating_sub(1);
        }
    }
}

/// The close pairs that may be inside their margin.
#[inline(always)]
fn inside<'p>(prover: &'p Prover) -> impl Iterator<Item = &'p ClosePair> {
    prover.close_pairs().iter().filter(|pair| pair.required.is_lowered() || pair.required.is_changed())
}

/// The part of a search's `units` that optional work leaves for the proof. A tube is dearer to prove than a box.
#[inline(always)]
pub fn kept_for_proof(prover: &Prover, units: u32) -> u32 {
    if prover.tables().courses.is_empty() { units / 2 } else { units / 5 * 3 }
}

/// The part of a tick's `units` that is not spent on a tight clearance. The gaps over the tube of a moving arm say little
/// about one pose, so finding the least of them is long work, which runs over what it is given.
#[inline(always)]
pub fn kept_from_clearance(prover: &Prover, units: u32, has_moved: bool) -> u32 {
    if has_moved && !prover.tables().courses.is_empty() { units / 4 } else { 0 }
}

/// What every tick costs, whatever is left, if it moves so many positions by whole `turns`.
#[inline(always)]
pub fn fixed_cost(prover: &Prover, is_measured: bool, turns: usize) -> usize {
    let joints = &*prover.tables().joints;
    let each = cost::TICK_JOINT
        + usize::from(!prover.tables().courses.is_empty()) * cost::TICK_BRAKING_JOINT
        + usize::from(!prover.tables().transition.is_empty()) * cost::TICK_FITTED_JOINT
        + usize::from(prover.tables().geometry.model.lag() > 0.0) * cost::TICK_LAGGING_JOINT
        + usize::from(is_measured) * cost::TICK_READ_JOINT;
    cost::TICK + each * joints.len() + cost::TICK_CLOSE_PAIR * prover.close_pairs().len() + cost::TURN * turns
}
