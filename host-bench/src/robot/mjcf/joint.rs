//! One `<joint>`, in a class or in a body.

use anyhow::Result;
use glam::{DAffine3, DVec3};

use super::attributes::{self, flag_or_auto, keyword, position, set, unit};
use super::compiler::Compiler;
use crate::input::LONGEST;
use crate::input::names::quoted;
use crate::input::xml::Element;

const ATTRIBUTES: &str = "actuatorfrclimited actuatorfrcrange actuatorgravcomp armature axis class damping \
    frictionloss group limited margin name pos range ref solimpfriction solimplimit solreffriction solreflimit \
    springdamper springref springyield stiffness type user";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Hinge,
    Slide,
    Ball,
    Free,
}

/// In the file's unit of angles.
#[derive(Clone, Copy)]
pub struct Joint {
    pub kind: Kind,
    anchor: DVec3,
    axis: DVec3,
    range: [f64; 2],
    limited: Option<bool>,
    reference: f64,
}

/// A hinge or a slide of a body, in metres and radians.
pub struct Freedom<'a> {
    pub element: Element<'a>,
    pub name: String,
    pub slides: bool,
    /// A point of the axis, in the body's frame.
    pub anchor: DVec3,
    pub axis: DVec3,
    pub range: Option<[f64; 2]>,
    /// Whether `limited="false"` turns a range off.
    pub ignores_range: bool,
    /// The position at which the body is where the file puts it.
    pub reference: f64,
}

impl Joint {
    pub const BUILT_IN: Self =
        Self { kind: Kind::Hinge, anchor: DVec3::ZERO, axis: DVec3::Z, range: [0.0; 2], limited: None, reference: 0.0 };

    pub fn apply(&mut self, element: Element) -> Result<()> {
        attributes::check(element, ATTRIBUTES)?;
        let kinds = [("hinge", Kind::Hinge), ("slide", Kind::Slide), ("ball", Kind::Ball), ("free", Kind::Free)];
        set(&mut self.kind, keyword(element, "type", &kinds)?);
        set(&mut self.anchor, position(element, "pos")?);
        set(&mut self.axis, element.numbers("axis")?.map(DVec3::from));
        set(&mut self.range, element.numbers("range")?);
        set(&mut self.limited, flag_or_auto(element, "limited")?);
        set(&mut self.reference, element.number("ref")?);
        Ok(())
    }

    /// `frame` is that of the `<frame>` tags between the body and the joint. The name is empty if it has none.
    pub fn freedom<'a>(&self, element: Element<'a>, frame: DAffine3, compiler: &Compiler) -> Result<Freedom<'a>> {
        let (slides, has_range) = (self.kind == Kind::Slide, self.range != [0.0; 2]);
        let scale = if slides { 1.0 } else { compiler.angle };
        let freedom = Freedom {
            element,
            name: attributes::name(element)?.unwrap_or("").to_owned(),
            slides,
            // A slide is the same wherever its axis lies.
            anchor: if slides { DVec3::ZERO } else { frame.transform_point3(self.anchor) },
            axis: frame.transform_vector3(unit(element, "axis", self.axis)?),
            range: self.limited.unwrap_or(has_range).then_some(self.range.map(|limit| limit * scale)),
            ignores_range: has_range && self.limited == Some(false),
            reference: self.reference * scale,
        };
        let [lower, upper] = self.range;
        if has_range && self.limited.is_none() && !compiler.infers_limits {
            Err(freedom.error("it has a `range` but no `limited`, and `autolimits` is off; add `limited=\"true\"`"))
        } else if freedom.range.is_some() && lower >= upper {
            Err(freedom.error(format!("its `range` is from {lower} to {upper}; give a lower limit, then a higher one")))
        } else if freedom.reference.abs() > LONGEST {
            Err(freedom.error(format!("its `ref` is beyond {LONGEST}, the limit")))
        } else {
            Ok(freedom)
        }
    }
}

impl Freedom<'_> {
    pub fn error(&self, message: impl std::fmt::Display) -> anyhow::Error {
        let name = if self.name.is_empty() { "without a name".to_owned() } else { quoted(&self.name) };
        self.element.error(format!("joint {name}: {message}"))
    }

    /// How the joint moves its body about the anchor, at this position.
    pub fn at(&self, position: f64) -> DAffine3 {
        let amount = position - self.reference;
        if self.slides {
            DAffine3::from_translation(self.axis * amount)
        } else {
            DAffine3::from_axis_angle(self.axis, amount)
        }
    }
}
