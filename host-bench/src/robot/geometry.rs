//! The shapes of a URDF's links.

use anyhow::{Context, Result};
use glam::{DAffine3, DQuat, DVec3, DVec4};

use super::meshes::{Meshes, Missing};
use super::version::Version;
use super::{Geometry, frame};
use crate::cover::{Shape, Solid};
use crate::input::LONGEST;
use crate::input::names::{self, quoted};
use crate::input::xml::Element;

const SHAPES: [&str; 5] = ["mesh", "box", "sphere", "cylinder", "capsule"];

/// The frame that an element's `<origin>` gives it.
pub fn origin_of(element: Element) -> Result<DAffine3> {
    let Some(origin) = element.optional("origin")? else { return Ok(DAffine3::IDENTITY) };
    origin.check_attributes(&["xyz", "rpy", "quat_xyzw"])?;
    let xyz = origin.numbers("xyz")?.unwrap_or_default();
    if DVec3::from(xyz).abs().max_element() > LONGEST {
        return Err(origin.error(format!("`xyz` is beyond {LONGEST} m, the limit; lengths are in metres")));
    }
    let rpy = origin.numbers("rpy")?;
    let Some(quaternion) = origin.numbers("quat_xyzw")? else { return Ok(frame(xyz, rpy.unwrap_or_default())) };
    if rpy.is_some() {
        return Err(origin.error("<origin> has both `rpy` and `quat_xyzw`; keep one"));
    } else if Version::of(origin) < Version::QUATERNIONS {
        return Err(origin.error("ROS ignores `quat_xyzw` in URDF 1.0; write <robot version=\"1.1\">, or use `rpy`"));
    }
    let turn = DVec4::from(quaternion).try_normalize();
    let turn = turn.ok_or_else(|| origin.error("`quat_xyzw` has no length; no turn is 0 0 0 1"))?;
    Ok(DAffine3::from_rotation_translation(DQuat::from_vec4(turn), xyz.into()))
}

/// A link's solids: those `chosen`, or else its collision shapes, or else its visual ones. Also gives the visual
/// meshes that it had to go without, since many robots are handed round without them.
pub fn solids_of(
    link: Element,
    chosen: Option<Geometry>,
    meshes: &mut Meshes,
) -> Result<(Vec<Solid>, Geometry, Vec<String>)> {
    link.check_spelling(&["collision", "visual", "inertial"])?;
    let name = quoted(link.name()?);
    let has_collision = link.all("collision").next().is_some();
    let geometry = chosen.unwrap_or(if has_collision { Geometry::Collision } else { Geometry::Visual });
    let tag = match geometry {
        Geometry::Collision => "collision",
        Geometry::Visual => "visual",
        Geometry::None => return Ok((Vec::new(), geometry, Vec::new())),
    };
    let falls_back = chosen.is_none() && !has_collision;
    let (mut solids, mut missing) = (Vec::new(), Vec::new());
    for element in link.all(tag) {
        match solid_of(element, &name, meshes) {
            Ok(solid) => solids.push(solid),
            Err(error) if !falls_back => return Err(error),
            Err(error) => match error.downcast_ref::<Missing>() {
                Some(mesh) => missing.push(mesh.reference.clone()),
                None => anyhow::bail!(
                    "{error:#}. The link has no <collision>, so its <visual> is used; to leave it unguarded, \
                     put `geometry = \"none\"` under its [link.NAME] in the scene"
                ),
            },
        }
    }
    if chosen.is_some() && solids.is_empty() {
        return Err(link.error(format!("link {name} has no <{tag}>, which the scene asks for")));
    }
    let geometry = if solids.is_empty() { Geometry::None } else { geometry };
    Ok((solids, geometry, missing))
}

fn solid_of(element: Element, link: &str, meshes: &mut Meshes) -> Result<Solid> {
    element.check_spelling(&["origin", "geometry"])?;
    let geometry = element.required("geometry")?;
    let [tag] = geometry.children().collect::<Vec<_>>()[..] else {
        return Err(geometry.error(format!("link {link}: a <geometry> must hold exactly one shape")));
    };
    let placement = origin_of(element)?;
    let length = |attribute| lengths(tag, attribute).map(|[length]| length);
    let shape = match tag.tag() {
        "box" => Shape::Box { size: lengths(tag, "size")?.into() },
        "sphere" => Shape::Sphere { radius: length("radius")? },
        "cylinder" if !stands_for_capsule(element) => {
            Shape::Cylinder { radius: length("radius")?, length: length("length")? }
        }
        "cylinder" | "capsule" | "drake.capsule" => {
            Shape::Capsule { radius: length("radius")?, length: length("length")? }
        }
        "mesh" => {
            tag.check_attributes(&["filename", "scale"])?;
            let scale = tag.numbers("scale")?.map_or(DVec3::ONE, DVec3::from);
            let mesh = meshes.load(tag.text("filename")?, tag.file.folder(), placement, scale);
            return mesh.with_context(|| format!("{}: link {link}", tag.place()));
        }
        other => return Err(tag.error(format!("link {link}: {}", names::unknown("shape", other, SHAPES)))),
    };
    Ok(Solid { placement, shape })
}

/// Pinocchio's way to write a capsule: a cylinder that its link's `<collision_checking>` lists by name.
fn stands_for_capsule(collision: Element) -> bool {
    let (Some(name), Some(node)) = (collision.node.attribute("name"), collision.node.parent()) else { return false };
    let mut capsules = Element { node, ..collision }.all("collision_checking").flat_map(|list| list.all("capsule"));
    capsules.any(|capsule| capsule.node.attribute("name") == Some(name))
}

fn lengths<const N: usize>(shape: Element, attribute: &str) -> Result<[f64; N]> {
    let lengths = shape.numbers(attribute)?.ok_or_else(|| shape.missing(attribute))?;
    if lengths.iter().any(|length| !(0.0..=LONGEST).contains(length)) {
        return Err(shape.error(format!("<{}> `{attribute}` must be from 0 to {LONGEST} m", shape.tag())));
    }
    Ok(lengths)
}
