//! Looks up the joints and links of a scene's servo model.

use anyhow::Result;

use super::blueprint::{ServoJoint, ServoModel};
use super::bodies::Bodies;
use super::setup::find_joint;
use super::vector;
use crate::input::names::{listed, quoted};
use crate::robot::Robot;
use crate::scene::Scene;

pub fn resolve(robot: &Robot, bodies: &Bodies, scene: &Scene) -> Result<Option<ServoModel>> {
    let Some(entry) = &scene.servo_model else { return Ok(None) };
    let unlimited = listed(robot.joints.iter().filter(|joint| joint.velocity.is_infinite()).map(|joint| &joint.name));
    if !unlimited.is_empty() {
        let message = format!("a servo model needs a velocity limit for {unlimited}; set `velocity` under [servos]");
        return Err(scene.error(&entry.name, message));
    }

    let mut joints = vec![None; robot.joints.len()];
    for joint in &entry.joints {
        let mut error_gains = vec![0.0; joints.len()];
        for (name, gain) in &joint.gains {
            error_gains[find_joint(robot, scene, name)?] = *gain as f32;
        }
        let (error, compliance) = (joint.error as f32, joint.compliance as f32);
        joints[find_joint(robot, scene, &joint.name)?] = Some(ServoJoint { error, error_gains, compliance });
    }

    let leads: Vec<_> = Bodies::lead_links(robot).collect();
    let mut moments = vec![None; leads.len()];
    for (name, moment) in &entry.moments {
        let link = scene.find("link", name, robot.link_names())?;
        let Some(body) = leads.iter().position(|&lead| lead == link) else {
            let message = format!("link {} is fixed to its parent; name one that a joint moves", quoted(&name.text));
            return Err(scene.error(name, message));
        };
        moments[body] = Some(vector(bodies.links[link].1.transform_vector3(*moment)));
    }

    let partial = |table, names| {
        let remedy = "delete the [servo_model] tables, and run `standoff identify` on this robot";
        scene.error(&entry.name, format!("[servo_model.{table}] lacks {names}; {remedy}"))
    };
    let joints = whole(joints, robot.joint_names()).map_err(|names| partial("joints", names))?;
    let lead_names = leads.iter().map(|&link| robot.links[link].name.as_str());
    let moments = whole(moments, lead_names).map_err(|names| partial("moments", names))?;
    Ok(Some(ServoModel { response: entry.response, joints, moments }))
}

/// All the values, or else the names of those that are missing.
fn whole<'a, T>(values: Vec<Option<T>>, names: impl Iterator<Item = &'a str>) -> Result<Vec<T>, String> {
    let missing = listed(names.zip(&values).filter(|(_, value)| value.is_none()).map(|(name, _)| name));
    values.into_iter().collect::<Option<_>>().ok_or(missing)
}
