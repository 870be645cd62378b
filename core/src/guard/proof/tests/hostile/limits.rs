//! Judges the outputs against the limits on position, velocity, acceleration and jerk.

use super::*;

struct Limited {
    /// The limits, widened to where the joint is or must pass.
    range: [f32; 2],
    limits: [f32; 2],
    speed: f64,
    acceleration: f64,
    jerk: f64,
    /// The velocity and the acceleration of the rounded outputs.
    last: [f64; 2],
    /// The period of the tick that planned its stop.
    planned: f64,
}

pub struct LimitJudge {
    joints: Vec<Limited>,
    /// This one and the two before.
    periods: [f64; 3],
    period: f64,
}

impl LimitJudge {
    pub fn new(case: &Case) -> Self {
        let joints = case.joints.iter().zip(&case.start).map(|(joint, &start)| Limited {
            range: [joint.lower.min(start), joint.upper.max(start)],
            limits: [joint.lower, joint.upper],
            speed: joint.velocity.into(),
            acceleration: joint.acceleration.into(),
            jerk: joint.jerk.into(),
            last: [0.0; 2],
            planned: 0.0,
        });
        Self { joints: joints.collect(), periods: [f64::INFINITY; 3], period: 0.0 }
    }

    pub fn set_period(&mut self, period: f32) {
        self.period = period.into();
    }

    pub fn restart(&mut self) {
        self.joints.iter_mut().for_each(|joint| joint.last = [0.0; 2]);
    }

    pub fn judge(&mut self, taken: &Taken) -> Result<(), String> {
        self.periods = [self.period, self.periods[0], self.periods[1]];
        let (is_even, shortest) =
            (self.periods == [self.period; 3], self.periods.into_iter().fold(f64::INFINITY, f64::min));
        for (index, joint) in self.joints.iter_mut().enumerate() {
            let (from, to, stop) = (taken.from[index], taken.to[index], taken.stop[index]);
            let (step, fault) = (f64::from(to) - f64::from(from), |limit| format!("joint {index} breaks its {limit}"));
            let is_in_range = |position: f32| (joint.range[0]..=joint.range[1]).contains(&position);
            holds(is_in_range(to) && is_in_range(stop), || fault("position limit"))?;
            // Under a jerk limit, a stop may turn back, and where it ends depends on its ticks.
            if joint.jerk.is_infinite() || [from, stop] == [to; 2] {
                joint.range = [joint.limits[0].min(to).min(stop), joint.limits[1].max(to).max(stop)];
            }
            holds(step.abs() <= joint.speed * self.period, || fault("velocity limit"))?;
            if joint.acceleration.is_infinite() || self.period == 0.0 {
                holds(taken.steered[index] != 0.0 || step == 0.0, || fault("stop"))?;
                continue;
            }
            // Rounding is allowed for by the period of the tick that plans a stop, so only even ticks are exact.
            joint.planned = if taken.steered[index] == 0.0 { joint.planned } else { self.period };
            let is_exact = is_even && self.period >= joint.planned.max(1e-3);
            let noise = if is_exact { 0.0 } else { 8.0 * f64::from(f32::EPSILON * from.abs().max(1.0)) / shortest };
            let velocity = step / self.period;
            let acceleration = (velocity - joint.last[0]) / self.period;
            holds(acceleration.abs() <= joint.acceleration + noise / self.period, || fault("acceleration limit"))?;
            // A velocity is that at the end of its tick, so an acceleration is that in the middle of it.
            let seconds = self.period.max(0.5 * (self.period + self.periods[1]));
            let most = joint.jerk * seconds + 2.0 * noise / shortest;
            holds((acceleration - joint.last[1]).abs() <= most, || fault("jerk limit"))?;
            joint.last = [velocity, acceleration];
        }
        Ok(())
    }
}
