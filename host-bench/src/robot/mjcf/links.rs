//! Makes links of the bodies.
//!
//! A link has one joint, whose axis passes through its origin. So a joint gets a link of its own, without a shape,
//! unless it is its body's last and lies there. Each geom of the world is a link too, so that a scene can name it.

use anyhow::Result;
use glam::{DAffine3, DVec3};

use super::assets::Assets;
use super::equalities::Drive;
use super::geom::{Kind, Placed};
use super::tree::{Body, Names, Tree};
use super::{note, shapes};
use crate::bake::bodies::Bodies;
use crate::bake::reach::Reach;
use crate::cover::Shape;
use crate::input::LONGEST;
use crate::input::names::quoted;
use crate::input::xml::Element;
use crate::robot::{Geometry, HEAVIEST, Link, MOST_LINKS, MOST_TRIANGLES, Motion, Robot};

/// A plane extends this many times the robot's reach, which leaves room for what it holds.
const PLANE_REACH: f64 = 2.0;

struct Builder<'b, 'a, 'm, 'p> {
    robot: &'b mut Robot,
    tree: &'b Tree<'a>,
    assets: &'b mut Assets<'a, 'm, 'p>,
    chosen: &'b dyn Fn(&str) -> Option<Geometry>,
    link_names: Names,
    joint_names: Names,
    triangles: usize,
    /// With their links.
    planes: Vec<(usize, &'b Placed<'a>)>,
    /// Scenery that is only drawn.
    unguarded: Vec<String>,
}

/// Adds the links to a robot that has its joints, and gives the links that hold each body's geoms.
pub fn add<'a>(
    robot: &mut Robot,
    tree: &Tree<'a>,
    drives: &[Drive],
    assets: &mut Assets<'a, '_, '_>,
    chosen: &dyn Fn(&str) -> Option<Geometry>,
    notes: &mut Vec<String>,
) -> Result<Vec<Vec<usize>>> {
    let mut builder = Builder {
        robot,
        tree,
        assets,
        chosen,
        link_names: Names::new(tree.bodies.iter().map(|body| &body.name)),
        joint_names: Names::new(tree.joints.iter().map(|joint| &joint.name)),
        triangles: 0,
        planes: Vec::new(),
        unguarded: Vec::new(),
    };
    let is_scenery = find_scenery(tree);
    let mut links = vec![builder.add_world()?];
    for (body, &is_scenery) in tree.bodies.iter().zip(&is_scenery).skip(1) {
        let parent = if body.parent == 0 { 0 } else { links[body.parent][0] };
        let link = builder.add_frames(body, parent, drives)?;
        builder.add_geoms(link, &body.geoms, is_scenery, body.element)?;
        let mass = body.mass.unwrap_or_else(|| shapes::mass(&body.geoms, builder.assets));
        builder.robot.links[link].mass = (0.0..=HEAVIEST).contains(&mass.kilograms).then_some(mass);
        links.push(vec![link]);
    }
    builder.add_planes()?;
    builder.write_notes(&is_scenery, notes);
    Ok(links)
}

/// For each body, whether it is in a branch of the world that has no hinge or slide.
fn find_scenery(tree: &Tree) -> Vec<bool> {
    let branch = |body| tree.lineage(body).last().unwrap_or(0);
    let mut moves = vec![false; tree.bodies.len()];
    for (index, body) in tree.bodies.iter().enumerate() {
        moves[branch(index)] |= !body.joints.is_empty();
    }
    (0..tree.bodies.len()).map(|body| !moves[branch(body)]).collect()
}

impl<'b, 'a> Builder<'b, 'a, '_, '_> {
    /// Adds a link without a shape. Without a joint's name, it gets one of its own.
    fn push(
        &mut self,
        element: Element,
        name: String,
        parent: Option<usize>,
        origin: DAffine3,
        joint: Option<(&str, Option<Motion>)>,
    ) -> Result<usize> {
        if self.robot.links.len() == MOST_LINKS {
            return Err(
                element.error(format!("the bodies, joints and world geoms make over {MOST_LINKS} links, the limit"))
            );
        }
        let (joint_name, motion) = match joint {
            Some((name, motion)) => (name.to_owned(), motion),
            None => (self.joint_names.unused(&format!("{name}_fixed")), None),
        };
        let (solids, geometry) = (Vec::new(), Geometry::None);
        self.robot.links.push(Link {
            name,
            parent,
            joint_name,
            origin,
            motion,
            solids,
            geometry,
            mass: None,
            is_scenery: false,
        });
        Ok(self.robot.links.len() - 1)
    }

    fn add_world(&mut self) -> Result<Vec<usize>> {
        let world = &self.tree.bodies[0];
        self.push(world.element, world.name.clone(), None, DAffine3::IDENTITY, None)?;
        let add = |geom: &'b Placed<'a>| {
            let name = geom.name.map_or_else(|| format!("world_{}", geom.kind.word()), str::to_owned);
            let name = self.link_names.unused(&name);
            let link = self.push(geom.element, name, Some(0), DAffine3::IDENTITY, None)?;
            self.add_geoms(link, std::slice::from_ref(geom), true, geom.element)?;
            Ok(link)
        };
        world.geoms.iter().map(add).collect()
    }

    /// Adds the links from a body's parent to the body, and gives the last, which has the body's name and frame.
    fn add_frames(&mut self, body: &Body, mut parent: usize, drives: &[Drive]) -> Result<usize> {
        let mut origin = body.origin;
        for index in body.joints.clone() {
            let (joint, Drive { leader, gain, offset }) = (&self.tree.joints[index], drives[index]);
            let motion = leader.map(|leader| {
                let leaders_before = drives[..leader].iter().zip(0..).filter(|(drive, own)| drive.leader == Some(*own));
                Motion { axis: joint.axis, slides: joint.slides, joint: leaders_before.count(), gain, offset }
            });
            origin *= DAffine3::from_translation(joint.anchor) * joint.at(if motion.is_some() { 0.0 } else { offset });
            let is_body = index + 1 == body.joints.end && joint.anchor == DVec3::ZERO;
            let name =
                if is_body { body.name.clone() } else { self.link_names.unused(&format!("{}_axis", joint.name)) };
            parent = self.push(joint.element, name, Some(parent), origin, Some((&joint.name, motion)))?;
            if is_body {
                return Ok(parent);
            }
            origin = DAffine3::from_translation(-joint.anchor);
        }
        self.push(body.element, body.name.clone(), Some(parent), origin, None)
    }

    /// Gives a link the geoms that the scene chooses, or else those that collide, or else, on the robot, the others.
    fn add_geoms(&mut self, index: usize, geoms: &'b [Placed<'a>], is_scenery: bool, element: Element) -> Result<()> {
        let link = &mut self.robot.links[index];
        let (chosen, name) = ((self.chosen)(&link.name), quoted(&link.name));
        let geometry = match chosen {
            Some(geometry) => geometry,
            None if geoms.iter().any(|geom| geom.collides) => Geometry::Collision,
            None if geoms.is_empty() => Geometry::None,
            None if is_scenery => {
                self.unguarded.push(link.name.clone());
                Geometry::None
            }
            None => Geometry::Visual,
        };
        (link.geometry, link.is_scenery) = (geometry, is_scenery);
        if geometry == Geometry::None {
            return Ok(());
        }
        let wanted: Vec<_> = geoms.iter().filter(|geom| geom.collides == (geometry == Geometry::Collision)).collect();
        if wanted.is_empty() {
            return Err(element.error(format!("link {name} has no geom of the kind that the scene asks for")));
        }
        for geom in wanted {
            let solid = shapes::solid(geom, self.assets).map_err(|error| {
                anyhow::anyhow!(
                    "{error:#}. To leave link {name} unguarded, put `geometry = \"none\"` under its [link.NAME] in the scene"
                )
            })?;
            self.planes.extend((geom.kind == Kind::Plane).then_some((index, geom)));
            if let Some(Shape::Mesh { vertices, triangles }) = solid.as_ref().map(|solid| &solid.shape) {
                self.triangles += triangles.len().max(vertices.len());
            }
            if self.triangles > MOST_TRIANGLES {
                return Err(geom.error(format!("the meshes have over {MOST_TRIANGLES} triangles in all, the limit")));
            }
            link.solids.extend(solid);
        }
        Ok(())
    }

    /// A plane is a box that holds all that the robot can reach behind it.
    fn add_planes(&mut self) -> Result<()> {
        let bodies = Bodies::of(self.robot);
        let reach = Reach::of(self.robot, &bodies);
        let reach = Reach { radius: PLANE_REACH * reach.radius, ..reach };
        for &(link, geom) in self.planes.iter().filter(|_| reach.radius > 0.0) {
            let (body, frame) = bodies.links[link];
            if body != 0 {
                return Err(geom.error("a plane cannot be on a body that moves; make it a box"));
            } else if reach.radius > PLANE_REACH * LONGEST {
                return Err(
                    geom.error(format!("the robot reaches over {LONGEST} m along this plane; narrow its slides"))
                );
            }
            let solid = reach.half_space(frame * geom.placement, DVec3::Z);
            let mut solid = solid.ok_or_else(|| geom.error("the whole robot is behind this plane; check its place"))?;
            solid.placement = geom.placement * solid.placement;
            self.robot.links[link].solids.push(solid);
        }
        Ok(())
    }

    fn write_notes(&self, is_scenery: &[bool], notes: &mut Vec<String>) {
        let bodies = |wanted: fn(&Body, bool) -> bool| {
            let all = self.tree.bodies.iter().zip(is_scenery);
            all.filter(move |&(body, &is_scenery)| wanted(body, is_scenery)).map(|(body, _)| &body.name)
        };
        note(
            notes,
            bodies(|body, is_scenery| body.is_free && !is_scenery),
            "the free joint carries a robot, and is held where the file puts it: obstacles are fixed to the base",
        );
        note(
            notes,
            bodies(|body, is_scenery| body.is_mocap || body.is_free && is_scenery),
            "a loose object or a mocap body is held where the file puts it; the guard does not know where it goes",
        );
        let scenery = self.robot.links.iter().filter(|link| link.is_scenery && !link.solids.is_empty());
        note(
            notes,
            scenery.map(|link| &link.name),
            "fixed in the world, and guarded against; `geometry = \"none\"` under [link.NAME] in the scene leaves one out",
        );
        note(
            notes,
            &self.unguarded,
            "NOT GUARDED, since `contype` and `conaffinity` are 0; `geometry = \"visual\"` under [link.NAME] in the \
             scene guards against one",
        );
    }
}
