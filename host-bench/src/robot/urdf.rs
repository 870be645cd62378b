//! Reads a URDF into a tree of links.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use glam::DAffine3;

use super::geometry::{origin_of, solids_of};
use super::joint::JointTag;
use super::meshes::Meshes;
use super::version::Version;
use super::{
    Geometry, HEAVIEST, LARGEST_GAIN, Link, MOST_LINKS, MOST_MOVING, MOST_SHAPES, Mass, Motion, Robot, limits,
};
use crate::input::names::{self, listed, quoted};
use crate::input::xml::{self, Element};
use crate::input::{MIB, TextFile};

const LARGEST_FILE: u64 = 16 * MIB;

/// Reads the robot and its meshes. `chosen` says, by a link's name, which of its tags to take its shapes from.
/// What the user should know is added to `notes`.
pub(super) fn read(
    path: &Path,
    meshes: &mut Meshes,
    chosen: impl Fn(&str) -> Option<Geometry>,
    notes: &mut Vec<String>,
) -> Result<Robot> {
    let file = xml::read(path, LARGEST_FILE, &["robot", "link", "joint"])?;
    let document = parse_robot_xml(&file)?;
    let root = Element { file: &file, node: document.root_element() };
    Version::check(root)?;
    root.check_spelling(&["link", "joint"])?;
    let links: Vec<_> = root.all("link").collect();
    let shapes = links.iter().map(|link| link.all("collision").count().max(link.all("visual").count())).sum::<usize>();
    if links.is_empty() {
        return Err(root.error("the robot has no <link>; is this its URDF?"));
    } else if links.len().max(root.all("joint").count()) > MOST_LINKS || shapes > MOST_SHAPES {
        return Err(root.error(format!("over {MOST_LINKS} links or joints, or {MOST_SHAPES} shapes, the limits")));
    }
    let joints = root.all("joint").map(JointTag::read).collect::<Result<Vec<_>>>()?;
    if let Some(joint) = joints.iter().filter(|joint| joint.moves()).nth(MOST_MOVING) {
        return Err(joint.error(format!("over {MOST_MOVING} joints move, the limit; make some of them fixed")));
    }
    let tree = depth_first(&links, &joints)?;

    let name = root.node.attribute("name").unwrap_or("robot").replace(char::is_control, " ");
    let mut robot = Robot { name, links: Vec::new(), joints: Vec::new(), excluded: Vec::new() };
    for joint in tree.iter().filter_map(|branch| branch.joint) {
        if joint.moves() && joint.mimic()?.is_none() {
            robot.joints.push(limits::independent(joint)?);
        }
    }
    let mut bare = Vec::new();
    for &Branch { link, parent, joint } in &tree {
        let name = link.name()?;
        let motion = match joint {
            Some(joint) if joint.moves() => Some(motion_of(joint, &joints, &robot)?),
            Some(joint) if joint.kind != "fixed" => {
                check_carries_whole_robot(joint, &tree, &robot)?;
                notes.push(format!(
                    "the {} joint {} carries the whole robot, and is held at zero: obstacles are fixed to the base",
                    joint.kind,
                    quoted(joint.name)
                ));
                None
            }
            _ => None,
        };
        let (solids, geometry, missing) = solids_of(link, chosen(name), meshes)?;
        bare.extend(missing.first().map(|mesh| (robot.links.len(), mesh.clone())));
        robot.links.push(Link {
            name: name.to_owned(),
            parent,
            joint_name: joint.map_or("", |joint| joint.name).to_owned(),
            origin: joint.map_or(DAffine3::IDENTITY, |joint| joint.origin),
            motion,
            solids,
            geometry,
            mass: mass_of(link),
            is_scenery: false,
        });
    }
    for (link, mesh) in bare {
        let (name, mesh) = (quoted(&robot.links[link].name), quoted(&mesh));
        let gap = format!("link {name} has no <collision>, and its visual mesh {mesh} is missing");
        if moves_without_shape(&robot, link) {
            return Err(tree[link].link.error(format!(
                "{gap}, which leaves a moving part with no shape; put the mesh there, add --package NAME=DIR, or put \
                 `geometry = \"none\"` under its [link.NAME] in the scene"
            )));
        }
        notes.push(format!("{gap}: NOT GUARDED"));
    }
    limits::finish(root, &joints, &mut robot, notes)?;
    Ok(robot)
}

/// Masses are only a first guess for `standoff identify`, so a broken tag is no reason to refuse a robot.
fn mass_of(link: Element) -> Option<Mass> {
    let inertial = link.all("inertial").next()?;
    let kilograms =
        inertial.all("mass").next()?.number("value").ok()?.filter(|mass| (0.0..=HEAVIEST).contains(mass))?;
    Some(Mass { kilograms, centre: origin_of(inertial).ok()?.translation })
}

/// Whether a link moves, and neither it nor any link fixed to it has a shape.
fn moves_without_shape(robot: &Robot, link: usize) -> bool {
    let mover = |link| {
        let mut lineage = std::iter::successors(Some(link), |&link: &usize| robot.links[link].parent);
        lineage.find(|&link| robot.links[link].motion.is_some())
    };
    let own = mover(link);
    own.is_some() && robot.links.iter().zip(0..).all(|(other, index)| other.solids.is_empty() || mover(index) != own)
}

/// Plain `xacro` needs ROS for `$(find ...)`.
const XACRO: &str = "this is xacro; expand it first: `pip install xacrodoc`, then `xacrodoc FILE -o robot.urdf`. Add \
                     `-d DIR` for a folder that holds other packages which it uses, and NAME:=VALUE for its arguments";

/// Parses a URDF or an SRDF: plain XML whose root is `<robot>`.
pub(super) fn parse_robot_xml(file: &TextFile) -> Result<roxmltree::Document<'_>> {
    let document = xml::parse(&file.text).with_context(|| file.path.display().to_string())?;
    // Expanded files keep such text in the settings of Gazebo and ros2_control, which are not read.
    let root = Element { file, node: document.root_element() };
    let substitution = (root.all("link").chain(root.all("joint")))
        .flat_map(|element| element.node.descendants())
        .flat_map(|node| node.attributes())
        .find(|value| value.value().contains("${") || value.value().contains("$("));
    let is_macro = |&node: &roxmltree::Node| {
        let element = Element { file, node };
        element.is_foreign() && element.tag().starts_with("xacro.")
    };
    let first_macro = document.descendants().find(is_macro).map(|node| node.range());
    if let Some(range) = first_macro.or(substitution.map(|value| value.range())) {
        return Err(file.error(range.start, XACRO));
    }
    if root.tag() != "robot" {
        return Err(root.error(format!("the root element is <{}>, not <robot>; convert the file to URDF", root.tag())));
    }
    Ok(document)
}

#[derive(Clone, Copy)]
struct Branch<'a> {
    link: Element<'a>,
    /// Its position in the tree's order.
    parent: Option<usize>,
    joint: Option<&'a JointTag<'a>>,
}

/// Orders the links from the root, and refuses anything but one tree.
fn depth_first<'a>(links: &[Element<'a>], joints: &'a [JointTag<'a>]) -> Result<Vec<Branch<'a>>> {
    let link_names = unique_names(links.iter().copied())?;
    unique_names(joints.iter().map(|joint| joint.element))?;
    let mut joint_above: Vec<Option<&JointTag>> = vec![None; links.len()];
    let mut children = vec![Vec::new(); links.len()];
    for joint in joints {
        let find = |name| names::find("link", name, link_names.iter().copied()).map_err(|error| joint.error(error));
        let (parent, child) = (find(joint.parent)?, find(joint.child)?);
        if let Some(other) = joint_above[child].replace(joint) {
            let (child, other) = (quoted(joint.child), quoted(other.name));
            return Err(joint.error(format!("link {child} is already the child of joint {other}: {LOOP}")));
        }
        children[parent].push(child);
    }
    let roots: Vec<_> = (0..links.len()).filter(|&link| joint_above[link].is_none()).collect();
    if let [_, second, ..] = roots[..] {
        let roots = listed(roots.iter().map(|&root| link_names[root]));
        return Err(links[second].error(format!("no joint leads to the links {roots}; join all but one to the robot")));
    }
    let (mut tree, mut reached) = (Vec::new(), vec![false; links.len()]);
    let mut waiting: Vec<_> = roots.iter().map(|&root| (root, None)).collect();
    while let Some((link, parent)) = waiting.pop() {
        reached[link] = true;
        waiting.extend(children[link].iter().rev().map(|&child| (child, Some(tree.len()))));
        tree.push(Branch { link: links[link], parent, joint: joint_above[link] });
    }
    match joint_above.iter().zip(reached).find_map(|(joint, reached)| joint.filter(|_| !reached)) {
        Some(joint) => Err(joint.error(format!("it hangs from a ring of joints: {LOOP}"))),
        None => Ok(tree),
    }
}

const LOOP: &str = "a kinematic loop is not supported; cut it at one joint, and let the others follow by <mimic>";

fn unique_names<'a>(elements: impl Iterator<Item = Element<'a>>) -> Result<Vec<&'a str>> {
    let (mut names, mut seen) = (Vec::new(), HashMap::new());
    for element in elements {
        let name = element.name()?;
        if let Some(first) = seen.insert(name, element) {
            let (tag, name, first) = (element.tag(), quoted(name), first.place());
            return Err(element.error(format!("a second {tag} called {name}; the first is at {first}")));
        }
        names.push(name);
    }
    Ok(names)
}

/// Follows a joint's chain of mimics to the independent joint that drives it.
fn motion_of(joint: &JointTag, joints: &[JointTag], robot: &Robot) -> Result<Motion> {
    let (mut driver, mut gain, mut offset) = (joint, 1.0, 0.0);
    for _ in joints {
        let Some(mimic) = driver.mimic()? else {
            let index = names::find("joint", driver.name, robot.joint_names())?;
            if joint.slides() && gain != 0.0 && robot.joints[index].upper.is_infinite() {
                return Err(joint.error("it slides without end, since it mimics a continuous joint; limit that joint"));
            }
            return Ok(Motion { axis: joint.axis()?, slides: joint.slides(), joint: index, gain, offset });
        };
        let leader = names::find("joint", mimic.leader, joints.iter().map(|joint| joint.name))
            .map_err(|error| driver.error(format!("it mimics an {error}")))?;
        if !joints[leader].moves() {
            return Err(driver.error(format!("it mimics {}, which does not move; make it fixed", quoted(mimic.leader))));
        }
        (gain, offset) = (gain * mimic.multiplier, offset + gain * mimic.offset);
        if gain.abs().max(offset.abs()) > LARGEST_GAIN {
            return Err(joint.error(format!("its mimic multiplier or offset is beyond {LARGEST_GAIN}, the limit")));
        }
        driver = &joints[leader];
    }
    Err(joint.error("its chain of <mimic> tags runs in a ring; one joint must lead"))
}

/// A floating or planar joint changes no gap within the robot if all that is above it is empty frames.
fn check_carries_whole_robot(joint: &JointTag, tree: &[Branch], above: &Robot) -> Result<()> {
    let is_frame = |link: &Link| link.solids.is_empty() && link.motion.is_none();
    let position = above.links.len();
    let has_the_rest = tree[position + 1..].iter().all(|branch| branch.parent >= Some(position));
    if above.links.iter().all(is_frame) && has_the_rest {
        return Ok(());
    }
    Err(joint.error(format!(
        "a {} joint below the root is not supported; make it fixed, or a chain of prismatic and revolute joints",
        joint.kind
    )))
}
