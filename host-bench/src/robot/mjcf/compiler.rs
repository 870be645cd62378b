//! The settings that hold for the whole model, and the angles and frames that are read by them.

use anyhow::Result;
use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::attributes::{self, flag, flag_or_auto, keyword, position, quaternion, set, turn_z_to, unit};
use super::files::Tag;
use crate::input::names::quoted;
use crate::input::xml::Element;

const ATTRIBUTES: &str = "alignfree angle assetdir autolimits balanceinertia boundinertia boundmass conflict \
    convexhull coordinate discardvisual eulerseq exactmeshinertia fitaabb fusestatic inertiafromgeom \
    inertiagrouprange meshdir passthrough savecanonical savecompiled saveinertial settotalmass strippath texturedir \
    usethread";

const ORIENTATIONS: [&str; 5] = ["quat", "axisangle", "euler", "xyaxes", "zaxis"];

pub struct Compiler<'a> {
    /// The unit of angles, in radians.
    pub angle: f64,
    /// Three of `xyzXYZ`.
    euler_sequence: &'a str,
    pub mesh_folder: &'a str,
    pub strips_paths: bool,
    pub infers_limits: bool,
    /// `None` where geoms give the mass of only those bodies that have no `<inertial>`.
    pub weighs_geoms: Option<bool>,
    pub weighed_groups: [f64; 2],
    pub keeps_equalities: bool,
    pub filters_parents: bool,
}

impl<'a> Compiler<'a> {
    /// A later tag overrules an earlier one, also for the bodies between them.
    pub fn read(root: &Tag<'a>) -> Result<Self> {
        let mut compiler = Self {
            angle: 1_f64.to_radians(),
            euler_sequence: "xyz",
            mesh_folder: "",
            strips_paths: false,
            infers_limits: true,
            weighs_geoms: None,
            weighed_groups: [0.0, 5.0],
            keeps_equalities: true,
            filters_parents: true,
        };
        root.all("compiler").try_for_each(|tag| compiler.apply(tag.element))?;
        let [mut constraints, mut equalities] = [true; 2];
        for flags in root.all("option").flat_map(|option| option.all("flag")) {
            let switch = |name| keyword(flags.element, name, &[("disable", false), ("enable", true)]);
            set(&mut constraints, switch("constraint")?);
            set(&mut equalities, switch("equality")?);
            set(&mut compiler.filters_parents, switch("filterparent")?);
        }
        Ok(Self { keeps_equalities: constraints && equalities, ..compiler })
    }

    fn apply(&mut self, element: Element<'a>) -> Result<()> {
        attributes::check(element, ATTRIBUTES)?;
        if keyword(element, "coordinate", &[("local", false), ("global", true)])? == Some(true) {
            return Err(element.error(
                "`coordinate=\"global\"` is not supported, by MuJoCo either; load and save the model in MuJoCo 2.3.3",
            ));
        }
        set(&mut self.angle, keyword(element, "angle", &[("degree", 1_f64.to_radians()), ("radian", 1.0)])?);
        set(&mut self.euler_sequence, element.node.attribute("eulerseq"));
        if self.euler_sequence.len() != 3 || !self.euler_sequence.chars().all(|axis| "xyzXYZ".contains(axis)) {
            let sequence = quoted(self.euler_sequence);
            return Err(element.error(format!("`eulerseq` is {sequence}; write three of x, y, z, X, Y and Z")));
        }
        set(&mut self.mesh_folder, element.node.attribute("meshdir").or(element.node.attribute("assetdir")));
        set(&mut self.strips_paths, flag(element, "strippath")?);
        set(&mut self.infers_limits, flag(element, "autolimits")?);
        set(&mut self.weighs_geoms, flag_or_auto(element, "inertiafromgeom")?);
        set(&mut self.weighed_groups, element.numbers("inertiagrouprange")?);
        Ok(())
    }

    /// The frame that an element's own attributes give it.
    pub fn frame(&self, element: Element) -> Result<DAffine3> {
        let turn = self.orientation(element)?.unwrap_or(DQuat::IDENTITY);
        Ok(DAffine3::from_rotation_translation(turn, position(element, "pos")?.unwrap_or(DVec3::ZERO)))
    }

    pub fn orientation(&self, element: Element) -> Result<Option<DQuat>> {
        let mut given = ORIENTATIONS.into_iter().filter(|&form| element.node.has_attribute(form));
        if let (Some(first), Some(second)) = (given.next(), given.next()) {
            return Err(element.error(format!("both `{first}` and `{second}` give the orientation; keep one")));
        }
        Ok(if let Some([x, y, z, angle]) = element.numbers("axisangle")? {
            Some(DQuat::from_axis_angle(unit(element, "axisangle", DVec3::new(x, y, z))?, angle * self.angle))
        } else if let Some(angles) = element.numbers("euler")? {
            Some(self.euler(angles))
        } else if let Some(axes) = element.numbers::<6>("xyaxes")? {
            let x = unit(element, "xyaxes", DVec3::from_slice(&axes))?;
            let z = unit(element, "xyaxes", x.cross(DVec3::from_slice(&axes[3..])))?;
            Some(DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)).normalize())
        } else if let Some(axis) = element.numbers("zaxis")? {
            Some(turn_z_to(unit(element, "zaxis", axis.into())?))
        } else {
            quaternion(element, "quat")?
        })
    }

    /// Lower-case axes turn with the frame, and capitals stay fixed.
    fn euler(&self, angles: [f64; 3]) -> DQuat {
        self.euler_sequence.bytes().zip(angles).fold(DQuat::IDENTITY, |so_far, (letter, angle)| {
            let axis = DVec3::AXES[usize::from(letter.to_ascii_lowercase() - b'x')];
            let turn = DQuat::from_axis_angle(axis, angle * self.angle);
            if letter.is_ascii_lowercase() { so_far * turn } else { turn * so_far }
        })
    }
}
