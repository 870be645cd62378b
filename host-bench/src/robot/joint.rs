//! One `<joint>` of a URDF.

use anyhow::Result;
use glam::{DAffine3, DVec3};

use super::Joint;
use super::geometry::origin_of;
use crate::input::LONGEST;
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
        element.check_spelling(&["origin", "parent", "child", "axis", "limit", "mimic"])?;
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
        let Some(mimic) = self.element.optional("mimic")? else { return Ok(None) };
        mimic.check_attributes(&["joint", "multiplier", "offset"])?;
        Ok(Some(Mimic {
            leader: mimic.text("joint")?,
            multiplier: mimic.number("multiplier")?.unwrap_or(1.0),
            offset: mimic.number("offset")?.unwrap_or(0.0),
        }))
    }

    /// The joint with its limits, for one that moves by itself.
    pub fn independent(&self) -> Result<Joint> {
        let limit = self.element.optional("limit")?;
        if let Some(limit) = limit {
            limit.check_attribute_spelling(&[
                "lower",
                "upper",
                "effort",
                "velocity",
                "acceleration",
                "deceleration",
                "jerk",
            ])?;
        }
        let number = |attribute| limit.map_or(Ok(None), |limit| limit.number(attribute));
        // Exporters write 0 or -1 for a rate that they do not know.
        let rate = |attribute| anyhow::Ok(number(attribute)?.filter(|&rate| rate > 0.0).unwrap_or(f64::INFINITY));
        let (lower, upper) = match (self.kind, limit) {
            ("continuous", _) => (f64::NEG_INFINITY, f64::INFINITY),
            (kind, None) => return Err(self.error(format!("a {kind} joint needs a <limit> with `lower` and `upper`"))),
            _ => (number("lower")?.unwrap_or(0.0), number("upper")?.unwrap_or(0.0)),
        };
        if lower > upper {
            return Err(self.error(format!("its lower limit, {lower}, is above its upper limit, {upper}; swap them")));
        }
        if self.slides() && lower.abs().max(upper.abs()) > LONGEST {
            return Err(self.error(format!("it slides more than {LONGEST} m; give its true travel, in metres")));
        }
        // Converters from SDF write a joint that turns without end as one with limits of 1e16.
        let endless = lower <= -1e9 && upper >= 1e9;
        Ok(Joint {
            name: self.name.to_owned(),
            slides: self.slides(),
            lower: if endless { f64::NEG_INFINITY } else { lower },
            upper: if endless { f64::INFINITY } else { upper },
            velocity: rate("velocity")?,
            acceleration: rate("acceleration")?.min(rate("deceleration")?),
            jerk: rate("jerk")?,
            resolution: 0.0,
            tracking: f64::INFINITY,
            wraps: false,
        })
    }
}
