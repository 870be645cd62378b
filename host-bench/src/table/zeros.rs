//! How much of the residuals a wrong zero of one joint would explain.

use super::fit::Plane;
use super::shapes::Shapes;
use crate::robot::Robot;

/// The error of a zero whose effect is reported: radians for a joint that turns, metres for one that slides.
pub const PROBES: [f64; 2] = [0.01, 0.001];
/// Metres. If a probe changes the residuals by less, the poses do not show the joint's zero.
const FAINTEST: f64 = 2e-5;
/// The probes that a correction may amount to.
const MOST_PROBES: f64 = 50.0;
const STEPS: usize = 5;

pub struct Zero {
    /// The root mean square of what a probe changes in the residuals.
    pub effect: f64,
    /// `None` if the poses do not show this zero.
    pub correction: Option<Correction>,
}

#[derive(Clone, Copy)]
pub struct Correction {
    /// To be added to the joint's readings.
    pub amount: f64,
    /// The root mean square of the residuals then.
    pub scatter: f64,
}

impl Zero {
    /// Gauss-Newton on the joint's offset, with the plane fitted again for each.
    pub fn of(robot: &Robot, gripper: &Shapes, poses: &[Vec<f64>], plane: &Plane, joint: usize) -> Self {
        let probe = PROBES[usize::from(robot.joints[joint].slides)];
        let fit = |amount: f64| {
            let mut poses = poses.to_vec();
            poses.iter_mut().for_each(|pose| pose[joint] += amount);
            Plane::fit(robot, gripper, &poses, plane.normal)
        };
        // What a probe changes, squared, and the probes that would best cancel the residuals.
        let probed = |amount: f64, plane: &Plane| {
            let sums = |(square, product), (before, after): (f64, f64)| {
                (square + (after - before).powi(2), product + (after - before) * before)
            };
            let (square, product): (f64, f64) =
                plane.residuals().zip(fit(amount + probe).residuals()).fold((0.0, 0.0), sums);
            (square, -product / square.max(f64::MIN_POSITIVE))
        };
        let (square, mut probes) = probed(0.0, plane);
        let effect = (square / poses.len() as f64).sqrt();
        if effect < FAINTEST {
            return Self { effect, correction: None };
        }
        let mut best = Correction { amount: 0.0, scatter: plane.scatter() };
        for _ in 0..STEPS {
            let amount = (best.amount + probes * probe).clamp(-MOST_PROBES * probe, MOST_PROBES * probe);
            let next = fit(amount);
            if next.scatter() < best.scatter {
                (best, probes) = (Correction { amount, scatter: next.scatter() }, probed(amount, &next).1);
            } else {
                probes /= 2.0;
            }
        }
        Self { effect, correction: Some(best) }
    }
}
