//! One `<joint>` of a URDF.

use anyhow::Result;
use glam::{DAffine3, DVec3};

use super::geometry::origin_of;
use crate::input::names::{self, quoted};
use crate::input::xml::Element;

const TYPES: [&str; 6] = ["revolute", "continuous", "prismatic", "fixed", "floating", "planar"];

pub struct JointTag<'a> {
    pub element: Element<'a>,
    pub name: &'a str,
    /// One of `TYPES`.
    pub kind: &'a str,
    pub parent: &'a str,
    pub child: &'a str,
    pub origin: DAffine3,
}

pub struct Mimic<'a> {
    pub leader: &'a str,
    pub multiplier: f64,
    pub offset: f64,
}

impl<'a> JointTag<'a> {
    pub fn read(element: Element<'a>) -> Result<Self> {
        element.check_spelling(&["origin", "parent", "child", "axis", "limit", "safety_controller", "mimic"])?;
        let kind = element.text("type")?;
        names::find("joint type", kind, TYPES).map_err(|error| element.error(error))?;
        Ok(Self {
            element,
            name: element.name()?,
            kind,
            parent: element.required("parent")?.text("link")?,
            child: element.required("child")?.text("link")?,
            origin: origin_of(element)?,
        })
    }

    pub fn error(&self, message: impl std::fmt::Display) -> anyhow::Error {
        self.element.error(format!("joint {}: {message}", quoted(self.name)))
    }

    /// Whether it has one degree of freedom.
    pub fn moves(&self) -> bool {
        matches!(self.kind, "revolute" | "continuous" | "prismatic")
    }

    pub fn slides(&self) -> bool {
        self.kind == "prismatic"
    }

    pub fn axis(&self) -> Result<DVec3> {
        let Some(axis) = self.element.optional("axis")? else { return Ok(DVec3::X) };
        let xyz = axis.numbers("xyz")?.ok_or_else(|| axis.missing("xyz"))?;
        DVec3::from(xyz).try_normalize().ok_or_else(|| self.error("its axis has no length; give it a direction"))
    }

    pub fn mimic(&self) -> Result<Option<Mimic<'a>>> {
        let Some(mimic) = self.element.optional("mimic")?.or(self.element.optional("drake.mimic")?) else {
            return Ok(None);
        };
        mimic.check_attributes(&["joint", "multiplier", "offset"])?;
        Ok(Some(Mimic {
            leader: mimic.text("joint")?,
            multiplier: mimic.number("multiplier")?.unwrap_or(1.0),
            offset: mimic.number("offset")?.unwrap_or(0.0),
        }))
    }
}
