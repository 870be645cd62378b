//! What `standoff bake` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{Baked, Setup, Standing};
use crate::robot::Geometry;

/// Writes the joints, each part's cover, the pairs and the memory needed. `ram` is in bytes.
pub fn write(out: &mut impl Write, setup: &Setup, baked: &Baked, ram: usize) -> io::Result<()> {
    let Setup { robot, obstacles, room, .. } = setup;
    let (joints, links, obstacles) = (robot.joints.len(), robot.links.len(), obstacles.len());
    let margin = setup.margin as f32;
    writeln!(out, "{}: {joints} joints, {links} links, {obstacles} obstacles, margin {margin} m", robot.name)?;
    let names = setup.part_names().chain(robot.joint_names());
    let width = names.map(|name| name.chars().count()).fold("obstacle".len(), usize::max);
    write_joints(out, setup, width)?;
    write_servos(out, setup, width)?;
    write_covers(out, setup, baked, width)?;
    write_pairs(out, setup)?;
    writeln!(out, "budget: {}", setup.budget)?;
    writeln!(out, "flash: {} bytes for the model, beside the guard's code", baked.blob.len())?;
    writeln!(
        out,
        "RAM: {ram} bytes for the guard, beside the stack, with room for {} more obstacles, {} held and {} point boxes",
        room.obstacles, room.held, room.point_boxes
    )
}

fn write_joints(out: &mut impl Write, setup: &Setup, width: usize) -> io::Result<()> {
    let has_jerk = setup.robot.joints.iter().any(|joint| joint.jerk.is_finite());
    let jerk_cell = |text: &str| if has_jerk { format!("  {text:>12}") } else { String::new() };
    writeln!(out, "\n{:width$}      lower      upper   velocity  acceleration{}", "joint", jerk_cell("jerk"))?;
    for joint in &setup.robot.joints {
        let [lower, upper, velocity, acceleration, jerk] =
            [joint.lower, joint.upper, joint.velocity, joint.acceleration, joint.jerk]
                .map(|limit| if limit.is_finite() { format!("{limit:.4}") } else { "none".to_owned() });
        let (jerk, unit) = (jerk_cell(&jerk), if joint.slides { "m" } else { "rad" });
        writeln!(
            out,
            "{:width$}  {lower:>9}  {upper:>9}  {velocity:>9}  {acceleration:>12}{jerk}  {unit}",
            joint.name
        )?;
    }
    Ok(())
}

fn write_servos(out: &mut impl Write, setup: &Setup, width: usize) -> io::Result<()> {
    if setup.only_slows {
        writeln!(out, "\nthe guard only slows along the commanded path, and never bends it")?;
    }
    let Some(model) = &setup.servo_model else { return Ok(()) };
    writeln!(out, "\nservo model: {}", model.response)?;
    writeln!(out, "{:width$}  error at rest  at top speed", "joint")?;
    let response = model.response.record();
    for (joint, servo) in setup.robot.joints.iter().zip(&model.joints) {
        let activities = setup.robot.joints.iter().map(|joint| response.activity(joint.velocity as f32));
        let moving: f32 = servo.error_gains.iter().zip(activities).map(|(gain, activity)| gain * activity).sum();
        let (rest, most) = (1e3 * servo.error, 1e3 * (servo.error + moving));
        writeln!(
            out,
            "{:width$}  {rest:>13.1}  {most:>12.1}  {}",
            joint.name,
            if joint.slides { "mm" } else { "mrad" }
        )?;
    }
    Ok(())
}

fn write_covers(out: &mut impl Write, setup: &Setup, baked: &Baked, width: usize) -> io::Result<()> {
    let links = &setup.robot.links;
    for (index, (part, bulge)) in baked.blueprint.parts.iter().zip(&baked.bulges).enumerate() {
        if index == 0 || index == links.len() {
            writeln!(out, "\n{:width$}  pieces  bulge", if part.is_obstacle { "obstacle" } else { "link" })?;
        }
        let remark = match links.get(index).map(|link| link.geometry) {
            Some(Geometry::Visual) => "  from its visual geometry",
            Some(Geometry::None) => "  no geometry",
            Some(Geometry::Collision) | None => "",
        };
        writeln!(out, "{:width$}  {:>6}  {:>5.2} mm{remark}", part.name, part.pieces.len(), bulge * 1e3)?;
    }
    Ok(())
}

fn write_pairs(out: &mut impl Write, setup: &Setup) -> io::Result<()> {
    let reasons =
        ["fixed to each other", "adjacent", "moved by one joint", "disabled by the SRDF", "in `skip`", "in `touches`"];
    let (mut checked, mut left_out, mut by_joint) = (0, [0_usize; 6], BTreeMap::<_, Vec<_>>::new());
    for (parts, standing) in setup.pairs() {
        match standing {
            Standing::Checked(_) => checked += 1,
            Standing::NoGeometry => {}
            Standing::SameBody => left_out[0] += 1,
            Standing::Adjacent => left_out[1] += 1,
            Standing::OneJoint(joint) => {
                left_out[2] += 1;
                by_joint.entry(joint).or_default().push(parts.map(|part| setup.part_name(part)).join(" / "));
            }
            Standing::Srdf(_) => left_out[3] += 1,
            Standing::Skip => left_out[4] += 1,
            Standing::Touches => left_out[5] += 1,
        }
    }
    writeln!(out, "\npairs checked: {checked}")?;
    write!(out, "pairs left out: {}", left_out.iter().sum::<usize>())?;
    for (count, reason) in left_out.into_iter().zip(reasons).filter(|&(count, _)| count > 0) {
        write!(out, "; {count} {reason}")?;
    }
    writeln!(out)?;
    for (joint, pairs) in by_joint {
        writeln!(out, "  moved by {} alone: {}", setup.robot.joints[joint].name, pairs.join(", "))?;
    }
    Ok(())
}
