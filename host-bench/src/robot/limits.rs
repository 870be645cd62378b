//! The limits that a URDF gives its joints. Each is kept, or a note says that it is not.

use std::collections::BTreeSet;

use anyhow::Result;

use super::joint::JointTag;
use super::version::Version;
use super::{Joint, Motion, Robot};
use crate::input::LONGEST;
use crate::input::names::{listed, quoted};
use crate::input::xml::Element;
use crate::scene::servo::Servo;

const LIMIT_ATTRIBUTES: [&str; 7] = ["lower", "upper", "effort", "velocity", "acceleration", "deceleration", "jerk"];

/// Drake's name, from before URDF had one, is among them.
const ACCELERATIONS: [&str; 3] = ["acceleration", "deceleration", "drake.acceleration"];

/// Converters from SDF write a joint that turns without end as one with limits of 1e16.
const ENDLESS: f64 = 1e9;

/// Files round one limit differently in different places: 3.14 and 3.14159 are the same.
const ROUNDING: f64 = 1e-3;

/// A joint that moves by itself, with the limits of its `<limit>`.
pub fn independent(tag: &JointTag) -> Result<Joint> {
    let limits = hard_limits(tag)?;
    let (lower, upper) = match (tag.kind, tag.element.optional("limit")?, limits.lower, limits.upper) {
        ("continuous", ..) => (f64::NEG_INFINITY, f64::INFINITY),
        (_, _, Some(lower), Some(upper)) => (lower, upper),
        (_, Some(_), lower, upper) if Version::of(tag.element) < Version::RATES => {
            (lower.unwrap_or(0.0), upper.unwrap_or(0.0))
        }
        (kind, ..) => return Err(tag.error(format!("a {kind} joint needs a <limit> with `lower` and `upper`"))),
    };
    if lower > upper {
        return Err(tag.error(format!("its lower limit, {lower}, is above its upper limit, {upper}; swap them")));
    }
    if tag.slides() && lower.abs().max(upper.abs()) > LONGEST {
        return Err(tag.error(format!("it slides more than {LONGEST} m; give its true travel, in metres")));
    }
    let endless = lower <= -ENDLESS && upper >= ENDLESS;
    Ok(Joint {
        name: tag.name.to_owned(),
        slides: tag.slides(),
        lower: if endless { f64::NEG_INFINITY } else { lower },
        upper: if endless { f64::INFINITY } else { upper },
        velocity: limits.velocity.unwrap_or(f64::INFINITY),
        acceleration: limits.acceleration.unwrap_or(f64::INFINITY),
        jerk: limits.jerk.unwrap_or(f64::INFINITY),
        resolution: 0.0,
        tracking: f64::INFINITY,
        wraps: false,
    })
}

fn hard_limits(tag: &JointTag) -> Result<Servo> {
    let Some(limit) = tag.element.optional("limit")? else { return Ok(Servo::default()) };
    limit.check_attribute_spelling(&LIMIT_ATTRIBUTES)?;
    let rate = |attribute| match limit.number(attribute)? {
        Some(rate) if rate < 0.0 && Version::of(limit) >= Version::RATES => {
            Err(tag.error(format!("`{attribute}` is {rate}; URDF 1.2 allows no negative limit")))
        }
        // Exporters write 0 or -1 for a rate that they do not know.
        rate => Ok(rate.filter(|&rate| rate > 0.0)),
    };
    let accelerations = ACCELERATIONS.into_iter().map(rate).collect::<Result<Vec<_>>>()?;
    Ok(Servo {
        lower: limit.number("lower")?,
        upper: limit.number("upper")?,
        velocity: rate("velocity")?,
        acceleration: accelerations.into_iter().flatten().reduce(f64::min),
        jerk: rate("jerk")?,
        ..Servo::default()
    })
}

fn soft_limits(tag: &JointTag) -> Result<Servo> {
    let Some(safety) = tag.element.optional("safety_controller")? else { return Ok(Servo::default()) };
    // The short names are those of SolidWorks' exporter.
    let names = ["soft_lower_limit", "soft_lower", "soft_upper_limit", "soft_upper", "k_position", "k_velocity"];
    safety.check_attribute_spelling(&names)?;
    let [lower, short_lower, upper, short_upper] = [0, 1, 2, 3].map(|name| safety.number(names[name]));
    Ok(Servo { lower: lower?.or(short_lower?), upper: upper?.or(short_upper?), ..Servo::default() })
}

/// The limits on a leader that keep a joint with this motion within `limits`.
pub(super) fn on_leader(limits: Servo, Motion { gain, offset, .. }: Motion) -> Servo {
    if gain == 0.0 {
        return Servo::default();
    }
    let [lower, upper] = ends_on_leader([limits.lower, limits.upper], gain, offset);
    let [velocity, acceleration, jerk] =
        [limits.velocity, limits.acceleration, limits.jerk].map(|rate| rate.map(|rate| rate / gain.abs()));
    Servo { lower, upper, velocity, acceleration, jerk, ..Servo::default() }
}

/// The same for the two ends of a range alone, the lower first. The gain is not 0.
pub(super) fn ends_on_leader(ends: [Option<f64>; 2], gain: f64, offset: f64) -> [Option<f64>; 2] {
    let [first, second] = ends.map(|end| end.map(|end| (end - offset) / gain));
    if gain > 0.0 { [first, second] } else { [second, first] }
}

/// Narrows the robot's joints to their soft limits, and notes the limits that are not kept.
pub fn finish(root: Element, tags: &[JointTag], robot: &mut Robot, notes: &mut Vec<String>) -> Result<()> {
    let motion = |name| robot.links.iter().find(|link| link.joint_name == name)?.motion;
    let moving: Vec<_> = tags.iter().filter_map(|tag| Some((tag, motion(tag.name)?))).collect();
    let mut unkept = Unkept::default();
    for &(tag, motion) in &moving {
        let (soft, hard, joint) = (soft_limits(tag)?, hard_limits(tag)?, &mut robot.joints[motion.joint]);
        if (soft.lower, soft.upper) == (Some(0.0), Some(0.0)) {
            unkept.blank_soft.push(tag.name);
        } else if joint.name != tag.name {
            let mut narrowed = joint.clone();
            let is_free = on_leader(soft, motion).tighten(&mut narrowed).is_ok() && narrowed.lower < narrowed.upper;
            if is_free && joint.lower < joint.upper {
                *joint = narrowed;
            } else if soft.lower.or(soft.upper).is_some() {
                unkept.add_follower(tag, joint);
            }
        } else if joint.lower < joint.upper || hard.lower.or(hard.upper).is_none() {
            soft.tighten(joint).map_err(|error| tag.error(format!("<safety_controller>: {error}")))?;
        }
    }
    for &(tag, motion) in &moving {
        unkept.add_limit_tag(tag, motion, &robot.joints[motion.joint])?;
    }
    for control in root.all("ros2_control").flat_map(|system| system.all("joint")) {
        let named = moving.iter().find(|(tag, _)| control.node.attribute("name") == Some(tag.name));
        if let Some(&(tag, motion)) = named
            && is_tighter(on_leader(command_limits(control), motion), &robot.joints[motion.joint])
        {
            unkept.commands.push(tag.name);
        }
    }
    notes.extend(unkept.notes());
    Ok(())
}

/// The `min` and `max` of a joint's command interfaces in `<ros2_control>`.
fn command_limits(joint: Element) -> Servo {
    let named = |name| move |element: &Element| element.node.attribute("name") == Some(name);
    let end = |interface, end| {
        let parameter = joint.all("command_interface").find(named(interface))?.all("param").find(named(end))?;
        parameter.node.text()?.trim().parse::<f64>().ok()
    };
    let rate = |interface| {
        let ends = [end(interface, "min"), end(interface, "max")].into_iter().flatten();
        ends.map(f64::abs).filter(|&rate| rate > 0.0).reduce(f64::min)
    };
    let (lower, upper) = (end("position", "min"), end("position", "max"));
    Servo { lower, upper, velocity: rate("velocity"), acceleration: rate("acceleration"), ..Servo::default() }
}

fn is_tighter(limits: Servo, joint: &Joint) -> bool {
    let pairs = [
        (limits.lower.map(|lower| -lower), -joint.lower),
        (limits.upper, joint.upper),
        (limits.velocity, joint.velocity),
        (limits.acceleration, joint.acceleration),
        (limits.jerk, joint.jerk),
    ];
    pairs.into_iter().any(|(own, kept)| own.is_some_and(|own| own < ENDLESS && own + ROUNDING * own.abs() < kept))
}

/// The joints that have a limit which is not kept, by the reason.
#[derive(Default)]
struct Unkept<'a> {
    blank_soft: Vec<&'a str>,
    blank_rate: Vec<&'a str>,
    continuous: Vec<&'a str>,
    followers: BTreeSet<String>,
    commands: Vec<&'a str>,
}

impl<'a> Unkept<'a> {
    fn add_follower(&mut self, tag: &JointTag, leader: &Joint) {
        self.followers.insert(format!("{} (follows {})", quoted(tag.name), quoted(&leader.name)));
    }

    fn add_limit_tag(&mut self, tag: &JointTag<'a>, motion: Motion, kept: &Joint) -> Result<()> {
        let Some(limit) = tag.element.optional("limit")? else { return Ok(()) };
        let mut hard = hard_limits(tag)?;
        if hard.lower == hard.upper {
            (hard.lower, hard.upper) = (None, None);
        }
        if is_tighter(on_leader(hard, motion), kept) {
            if kept.name == tag.name {
                self.continuous.push(tag.name);
            } else {
                self.add_follower(tag, kept);
            }
        }
        let is_blank = |attribute: &&str| matches!(limit.number(attribute), Ok(Some(rate)) if rate <= 0.0);
        if ACCELERATIONS.iter().chain(&["jerk"]).any(is_blank) {
            self.blank_rate.push(tag.name);
        }
        Ok(())
    }

    fn notes(self) -> impl Iterator<Item = String> {
        [
            (listed(self.blank_soft), "soft limits that are both 0 are taken as not set"),
            (listed(self.blank_rate), "an acceleration, deceleration or jerk limit of 0 or less is taken as not set"),
            (listed(self.continuous), "a continuous joint's `lower` and `upper` are not kept, as in ROS"),
            (
                Vec::from_iter(self.followers).join(", "),
                "a follower has a tighter limit than its leader, which is not kept",
            ),
            (listed(self.commands), "<ros2_control> has a tighter `min` or `max` than <limit>, which is not kept"),
        ]
        .into_iter()
        .filter(|(joints, _)| !joints.is_empty())
        .map(|(joints, reason)| format!("{joints}: {reason}; [joint.NAME] in the scene sets a limit"))
    }
}
