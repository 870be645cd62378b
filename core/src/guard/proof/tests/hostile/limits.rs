//! Judges the outputs against the limits on position, velocity and acceleration.

use super::*;

struct Limited {
    /// The limits, widened to where the joint is or must pass.
    range: [f32; 2],
    limits: [f32; 2],
    speed: f64,
    acceleration: f64,
    /// The velocities that the rounded outputs so far leave possible.
    velocities: [f64; 2],
}

pub struct LimitJudge {
    joints: Vec<Limited>,
    period: f64,
}

impl LimitJudge {
    pub fn new(case: &Case) -> Self {
        let joints = case.joints.iter().zip(&case.start).map(|(joint, &start)| Limited {
            range: [joint.lower.min(start), joint.upper.max(start)],
            limits: [joint.lower, joint.upper],
            speed: joint.velocity.into(),
            acceleration: joint.acceleration.into(),
            velocities: [0.0; 2],
        });
        Self { joints: joints.collect(), period: 0.0 }
    }

    pub fn set_period(&mut self, period: f32) {
        self.period = period.into();
    }

    pub fn restart(&mut self) {
        self.joints.iter_mut().for_each(|joint| joint.velocities = [0.0; 2]);
    }

    pub fn judge(&mut self, taken: &Taken) -> Result<(), String> {
        for (index, joint) in self.joints.iter_mut().enumerate() {
            let (from, to, stop) = (taken.from[index], taken.to[index], taken.stop[index]);
            let (step, fault) = (f64::from(to) - f64::from(from), |limit| format!("joint {index} breaks its {limit}"));
            let is_in_range = |position: f32| (joint.range[0]..=joint.range[1]).contains(&position);
            holds(is_in_range(to) && is_in_range(stop), || fault("position limit"))?;
            joint.range = [joint.limits[0].min(to).min(stop), joint.limits[1].max(to).max(stop)];
            holds(step.abs() <= joint.speed * self.period, || fault("velocity limit"))?;
            if joint.acceleration.is_infinite() || self.period == 0.0 {
                holds(taken.steered[index] != 0.0 || step == 0.0, || fault("stop"))?;
                continue;
            }
            let (change, [low, high]) = (joint.acceleration * self.period, joint.velocities);
            let rounding = 16.0 * f64::from(f32::EPSILON * from.abs().max(stop.abs()).max(0.25)) / self.period;
            let (mut low, mut high) = (low - change, high + change);
            if taken.steered[index] == 0.0 {
                let braked = |velocity: f64| velocity - velocity.clamp(-change, change);
                [low, high] = joint.velocities.map(braked);
            }
            let velocity = step / self.period;
            joint.velocities = [low.max(velocity - rounding) - 1e-6, high.min(velocity + rounding) + 1e-6];
            holds(joint.velocities[0] <= joint.velocities[1], || fault("acceleration limit"))?;
        }
        Ok(())
    }
}
