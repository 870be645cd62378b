//! One `<geom>`, in a class or in a body.

use anyhow::Result;
use glam::{DAffine3, DQuat, DVec3};

use super::attributes::{self, keyword, lengths, position, set, set_first, turn_z_to, unit};
use super::compiler::Compiler;
use crate::input::LONGEST;
use crate::input::names::quoted;
use crate::input::xml::Element;

const ATTRIBUTES: &str = "adhesion axisangle castshadow class conaffinity condim contype density euler fitscale \
    fluidcoef fluidshape friction fromto gap group hfield margin mass material mesh name pos priority quat rgba \
    shellinertia size solimp solmix solref surfacevel type user xyaxes zaxis";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plane,
    HeightField,
    Sphere,
    Capsule,
    Ellipsoid,
    Cylinder,
    Box,
    Mesh,
    DistanceField,
}

const KINDS: [(&str, Kind); 9] = [
    ("plane", Kind::Plane),
    ("hfield", Kind::HeightField),
    ("sphere", Kind::Sphere),
    ("capsule", Kind::Capsule),
    ("ellipsoid", Kind::Ellipsoid),
    ("cylinder", Kind::Cylinder),
    ("box", Kind::Box),
    ("mesh", Kind::Mesh),
    ("sdf", Kind::DistanceField),
];

impl Kind {
    pub fn word(self) -> &'static str {
        KINDS.iter().find(|(_, kind)| *kind == self).map_or("", |(word, _)| word)
    }
}

#[derive(Clone, Copy)]
pub struct Geom<'a> {
    kind: Kind,
    size: [f64; 3],
    position: DVec3,
    turn: DQuat,
    ends: Option<[f64; 6]>,
    mesh: Option<&'a str>,
    /// `contype` and `conaffinity`.
    masks: [f64; 2],
    group: f64,
    mass: Option<f64>,
    density: f64,
}

/// A geom of a body.
pub struct Placed<'a> {
    pub element: Element<'a>,
    pub name: Option<&'a str>,
    pub kind: Kind,
    /// Radii and half-lengths, in MuJoCo's order.
    pub size: DVec3,
    /// In the body's frame.
    pub placement: DAffine3,
    pub mesh: Option<&'a str>,
    pub collides: bool,
    /// Kilograms. Where there is none, the density counts.
    pub mass: Option<f64>,
    pub density: f64,
}

impl<'a> Geom<'a> {
    pub const BUILT_IN: Self = Self {
        kind: Kind::Sphere,
        size: [0.0; 3],
        position: DVec3::ZERO,
        turn: DQuat::IDENTITY,
        ends: None,
        mesh: None,
        masks: [1.0; 2],
        group: 0.0,
        mass: None,
        density: 1000.0,
    };

    pub fn apply(&mut self, element: Element<'a>, compiler: &Compiler) -> Result<()> {
        attributes::check(element, ATTRIBUTES)?;
        set(&mut self.kind, keyword(element, "type", &KINDS)?);
        set_first(&mut self.size, element, "size")?;
        set(&mut self.position, position(element, "pos")?);
        set(&mut self.turn, compiler.orientation(element)?);
        self.ends = lengths(element, "fromto")?.or(self.ends);
        self.mesh = element.node.attribute("mesh").or(self.mesh).filter(|name| !name.is_empty());
        set(&mut self.masks[0], element.number("contype")?);
        set(&mut self.masks[1], element.number("conaffinity")?);
        set(&mut self.group, element.number("group")?);
        self.mass = element.number("mass")?.or(self.mass);
        set(&mut self.density, element.number("density")?);
        Ok(())
    }

    /// `frame` is that of the `<frame>` tags between the body and the geom.
    pub fn place(&self, element: Element<'a>, frame: DAffine3, compiler: &Compiler) -> Result<Placed<'a>> {
        let is_weighed = (compiler.weighed_groups[0]..=compiler.weighed_groups[1]).contains(&self.group);
        let mut geom = Placed {
            element,
            name: attributes::name(element)?,
            kind: self.kind,
            size: self.size.into(),
            placement: frame * DAffine3::from_rotation_translation(self.turn, self.position),
            mesh: self.mesh,
            collides: self.masks != [0.0; 2],
            mass: if is_weighed { self.mass } else { Some(0.0) },
            density: self.density,
        };
        if let Some(ends) = self.ends {
            let (from, to) = (DVec3::from_slice(&ends), DVec3::from_slice(&ends[3..]));
            let (width, half) = (self.size[0], from.distance(to) / 2.0);
            geom.size = match self.kind {
                _ if self.position != DVec3::ZERO => return Err(geom.error("it has both `pos` and `fromto`; keep one")),
                Kind::Capsule | Kind::Cylinder => DVec3::new(width, half, 0.0),
                Kind::Box | Kind::Ellipsoid => DVec3::new(width, width, half),
                _ => return Err(geom.error("`fromto` needs the `type` capsule, cylinder, box or ellipsoid")),
            };
            // MuJoCo's z points at the first end, whatever its manual says. It decides how a box is turned.
            let turn = turn_z_to(unit(element, "fromto", from - to)?);
            geom.placement = frame * DAffine3::from_rotation_translation(turn, from.midpoint(to));
        }
        let needed = match self.kind {
            _ if self.mesh.is_some() => 0,
            Kind::Sphere => 1,
            Kind::Capsule | Kind::Cylinder => 2,
            Kind::Box | Kind::Ellipsoid => 3,
            Kind::Plane | Kind::HeightField | Kind::Mesh | Kind::DistanceField => 0,
        };
        if geom.size.to_array()[..needed].iter().any(|&size| size <= 0.0 || size > LONGEST) {
            let (kind, numbers) = (self.kind.word(), ["one number", "two numbers", "three numbers"][needed - 1]);
            return Err(geom.error(format!("the `size` of a {kind} is {numbers} above 0, up to {LONGEST} m")));
        }
        Ok(geom)
    }
}

impl Placed<'_> {
    pub fn error(&self, message: impl std::fmt::Display) -> anyhow::Error {
        self.element.error(format!("geom {}: {message}", self.name.map_or("without a name".to_owned(), quoted)))
    }
}
