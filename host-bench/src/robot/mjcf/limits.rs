//! The independent joints' ranges, and notes on the limits that the guard does not keep.

use anyhow::Result;

use super::attributes::{flag_or_auto, list, set_first};
use super::defaults::Classes;
use super::equalities::Drive;
use super::files::Tag;
use super::note;
use super::tree::Tree;
use crate::input::LONGEST;
use crate::robot::limits::ends_on_leader;
use crate::robot::{Joint, MOST_MOVING};

/// Metres each way. The bake needs a bound on the reach, so a slide without a range gets this one.
const FREE_TRAVEL: f64 = 10.0;

/// Radians or metres. Ranges that differ by less were only rounded in another way.
const NOTICEABLE: f64 = 1e-3;

/// Each keeps its own range, and its followers within theirs.
pub fn of_independent_joints(tree: &Tree, drives: &[Drive], notes: &mut Vec<String>) -> Result<Vec<Joint>> {
    let all = || tree.joints.iter().zip(drives);
    if let Some((joint, _)) = all().filter(|(_, drive)| drive.leader.is_some()).nth(MOST_MOVING) {
        return Err(joint.error(format!("over {MOST_MOVING} joints move, the limit; remove some of them")));
    }
    let (mut joints, mut narrowed, mut endless) = (Vec::new(), Vec::new(), Vec::new());
    for (index, leader) in tree.joints.iter().enumerate().filter(|&(index, _)| drives[index].leader == Some(index)) {
        let led = || all().filter(|(_, drive)| drive.leader == Some(index));
        let own = leader.range.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let [mut lower, mut upper] = own;
        for (joint, drive) in led() {
            let Some(range) = joint.range else { continue };
            let [low, high] = ends_on_leader(range.map(Some), drive.gain, drive.offset);
            (lower, upper) = (low.map_or(lower, |low| lower.max(low)), high.map_or(upper, |high| upper.min(high)));
            if lower >= upper {
                return Err(
                    joint.error("its equality keeps it outside its `range` wherever its leader is; correct one")
                );
            }
        }
        if lower > own[0] + NOTICEABLE || upper < own[1] - NOTICEABLE {
            narrowed.push(&leader.name);
        }
        if leader.slides && lower.is_infinite() {
            (lower, upper) = (leader.reference - FREE_TRAVEL, leader.reference + FREE_TRAVEL);
            endless.push(&leader.name);
        }
        let travel = |drive: &Drive| [lower, upper].map(|end| (drive.gain * end + drive.offset).abs());
        if let Some((joint, _)) =
            led().find(|(joint, drive)| joint.slides && travel(drive).iter().any(|&end| end > LONGEST))
        {
            return Err(joint.error(format!("it slides more than {LONGEST} m; give its true `range`, in metres")));
        }
        joints.push(Joint {
            name: leader.name.clone(),
            slides: leader.slides,
            lower,
            upper,
            velocity: f64::INFINITY,
            acceleration: f64::INFINITY,
            jerk: f64::INFINITY,
            resolution: 0.0,
            tracking: f64::INFINITY,
            wraps: false,
        });
    }
    note(notes, narrowed, "the range is narrowed to keep the joints that follow it within theirs");
    note(notes, endless, &format!("a slide without a `range` is kept within {FREE_TRAVEL} m of its `ref`"));
    Ok(joints)
}

pub fn note_those_not_kept(root: &Tag, classes: &Classes, tree: &Tree, notes: &mut Vec<String>) -> Result<()> {
    let remedy = "`lower` and `upper` under [joint.NAME] in the scene set a joint's limits";
    let unlimited = tree.joints.iter().filter(|joint| joint.ignores_range).map(|joint| &joint.name);
    note(notes, unlimited, &format!("`limited` is false, so the `range` is not kept; {remedy}"));

    let mut controlled = Vec::new();
    for &Tag { element, .. } in root.within("actuator") {
        let Some(joint) = element.node.attribute("joint").and_then(|name| tree.joint_called(name)) else { continue };
        if !["position", "general"].contains(&element.tag())
            || flag_or_auto(element, "ctrllimited")? == Some(Some(false))
        {
            continue;
        }
        let mut control = classes.of(element)?.control_range;
        set_first(&mut control, element, "ctrlrange")?;
        let [lower, upper] = joint.range.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let is_narrower = control[0] > lower + NOTICEABLE || control[1] < upper - NOTICEABLE;
        if control[0] < control[1] && is_narrower && list(element, "gear")?.first().is_none_or(|&gear| gear == 1.0) {
            controlled.push(&joint.name);
        }
    }
    note(
        notes,
        controlled,
        &format!("the actuator's `ctrlrange` is narrower than the joint's range, and is not kept; {remedy}"),
    );

    let tendons = root.within("tendon").map(|tag| tag.element.node.attribute("name").unwrap_or("a tendon"));
    note(notes, tendons, "a tendon is passed over with its limits, so each of its joints takes its own command");
    Ok(())
}
