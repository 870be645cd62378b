//! The law of the joints' limits.

use standoff_host::bake::blueprint::Joint;

use super::motion::{Motion, rounding};
use super::tally::{Law, Tally};

pub fn check(joints: &[Joint], motion: &Motion, period: f32, tally: &mut Tally) {
    let broken = joints.iter().enumerate().find_map(|(index, joint)| {
        let [now, last, before] = [0, 1, 2].map(|ticks| motion.ago(ticks)[index]);
        let (step, slack) = (now - last, rounding(now));
        let limit = if !(joint.lower.min(last)..=joint.upper.max(last)).contains(&now) {
            "position"
        } else if step.abs() > joint.velocity * period + slack {
            "velocity"
        } else if (step - (last - before)).abs() > joint.acceleration * period * period + slack {
            "acceleration"
        } else {
            return None;
        };
        Some(format!("the {limit} limit of joint {index}: {before}, {last}, {now}"))
    });
    tally.check(Law::Limits, broken.is_none(), || broken.unwrap_or_default());
}
