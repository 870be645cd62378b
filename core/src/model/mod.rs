//! A baked robot and scene: checked once, then read in place from flash.

pub(crate) mod records;
pub(crate) mod sections;
mod validate;

use core::fmt;

use crate::shape::{Convex, Corner, Hull};
use records::{
    Additions, BodyRecord, GainRecord, Header, HullRecord, JointRecord, MomentRecord, PartRecord, PieceRecord, Range,
    Resources, ResponseRecord, RestJointRecord, RestPairRecord, RestRecord, RuleRecord, TuningRecord,
};
use sections::{Sections, VERSION};
pub(crate) use validate::{MOST_BODIES, MOST_LENGTH, OVERTRAVEL, is_rigid};

const NO_RESOURCES: Resources = Resources { budget: 0, contacts: 0, far_pieces: 0, further_robots: 0 };

/// What `standoff bake` wrote: the kinematic tree, the covers, the obstacles and the rules between them.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub(crate) header: &'a Header,
    pub(crate) joints: &'a [JointRecord],
    pub(crate) bodies: &'a [BodyRecord],
    pub(crate) parts: &'a [PartRecord],
    pub(crate) pieces: &'a [PieceRecord],
    pub(crate) rules: &'a [RuleRecord],
    pub(crate) rests: &'a [RestRecord],
    pub(crate) rest_joints: &'a [RestJointRecord],
    pub(crate) rest_pairs: &'a [RestPairRecord],
    corners: &'a [Corner],
    neighbours: &'a [u8],
    names: &'a [u8],
    /// `None` in version 1, which has none of the sections below.
    pub(crate) additions: Option<&'a Additions>,
    pub(crate) tunings: &'a [TuningRecord],
    response: Option<&'a ResponseRecord>,
    pub(crate) error_gains: &'a [GainRecord],
    pub(crate) moments: &'a [MomentRecord],
    /// Zeros before version 3.
    pub(crate) resources: &'a Resources,
    /// 1 for each joint that wraps. Empty before version 3.
    pub(crate) wrapping: &'a [u8],
    /// That of each further robot.
    pub(crate) first_joints: &'a [u8],
}

/// A link or an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PartId(pub u16);

/// An independent joint. Units are radians, or metres for a joint that slides, and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Joint<'a> {
    /// Its name in the URDF.
    pub name: &'a str,
    /// Whether it is prismatic.
    pub slides: bool,
    /// The least position. A continuous joint has a range too, ±1,000 rad at most.
    pub lower: f32,
    /// The greatest position.
    pub upper: f32,
    /// The greatest speed; infinite where there is no limit.
    pub velocity: f32,
    /// The greatest acceleration; infinite where there is no limit.
    pub acceleration: f32,
    /// The greatest jerk; infinite where there is no limit.
    pub jerk: f32,
    /// The most that a reading, or a goal rounded for the servo, differs from the true value.
    pub resolution: f32,
    /// The most that a reading may lie outside the outputs sent within the lag; infinite where there is no bound.
    pub tracking: f32,
    /// Whether its commands and readings count modulo a turn. Its outputs never jump by a turn.
    pub wraps: bool,
}

/// Why bytes are not a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ModelError {
    /// They do not start as a model does.
    NotAModel,
    /// They have this format version, which a later release wrote.
    Newer(u32),
    /// They end early.
    Truncated,
    /// They do not match their checksum.
    Corrupt,
    /// They match their checksum, but the named section holds a value out of range.
    Invalid(&'static str),
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAModel => f.write_str("not a baked model"),
            Self::Newer(version) => write!(f, "model format {version} is newer than this release reads ({VERSION})"),
            Self::Truncated => f.write_str("the model is truncated"),
            Self::Corrupt => f.write_str("the model is corrupt: its checksum does not match"),
            Self::Invalid(section) => write!(f, "the model's {section} are out of range"),
        }
    }
}

impl core::error::Error for ModelError {}

/// The bodies from `body` up to the base, which is left out. Parents have lower numbers, so it ends.
pub(crate) fn lineage(bodies: &[BodyRecord], body: usize) -> impl Iterator<Item = (usize, &BodyRecord)> {
    let with_record = |body: usize| Some((body, bodies.get(body.checked_sub(1)?)?));
    core::iter::successors(with_record(body), move |(_, record)| with_record(record.parent as usize)).take(MOST_BODIES)
}

impl<'a> Model<'a> {
    /// Checks a model, in time linear in its size. The bytes need no alignment, and any after its end are ignored, so
    /// a whole flash region may be given.
    ///
    /// # Errors
    /// If the bytes are not a whole, undamaged model of a format that this release knows.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ModelError> {
        let sections = Sections::read(bytes)?;
        let model = Self {
            header: sections.header,
            joints: sections.joints,
            bodies: sections.bodies,
            parts: sections.parts,
            pieces: sections.pieces,
            rules: sections.rules,
            rests: sections.rests,
            rest_joints: sections.rest_joints,
            rest_pairs: sections.rest_pairs,
            corners: bytemuck::try_cast_slice(sections.corners).unwrap_or_default(),
            neighbours: sections.neighbours,
            names: sections.names,
            additions: sections.additions.first(),
            tunings: sections.tunings,
            response: sections.responses.first(),
            error_gains: sections.error_gains,
            moments: sections.moments,
            resources: sections.resources.first().unwrap_or(&NO_RESOURCES),
            wrapping: sections.wrapping,
            first_joints: sections.first_joints,
        };
        validate::all(&model).map_err(ModelError::Invalid)?;
        Ok(model)
    }

    /// The independent joints, in the order of every pose and command.
    pub fn joints(&self) -> impl ExactSizeIterator<Item = Joint<'a>> + use<'a> {
        let model = *self;
        self.joints.iter().enumerate().map(move |(index, joint)| Joint {
            name: model.name(joint.name).unwrap_or_default(),
            slides: joint.slides != 0,
            lower: joint.lower,
            upper: joint.upper,
            velocity: joint.velocity,
            acceleration: joint.acceleration,
            jerk: model.jerk(index),
            resolution: joint.resolution,
            tracking: joint.tracking,
            wraps: model.wrapping.get(index) == Some(&1),
        })
    }

    /// The scene's margin in metres: the least gap allowed, where nothing has a margin of its own.
    pub fn margin(&self) -> f32 {
        self.header.margin
    }

    /// How long a servo may take to follow an output, in seconds.
    pub fn lag(&self) -> f32 {
        self.header.lag
    }

    /// How long the arm may go on moving after its last goal, in seconds: the lag, or the swing of the servo model.
    pub fn settling_time(&self) -> f32 {
        crate::math::max(self.lag(), self.response.map_or(0.0, ResponseRecord::settling))
    }

    /// Whether it has a model of its servos, as `standoff identify` fits one.
    pub fn has_servo_model(&self) -> bool {
        self.response.is_some()
    }

    /// Whether the feature `plain` will do for it: it has no acceleration limit, servo model, joint that wraps or
    /// further robot.
    pub fn is_plain(&self) -> bool {
        self.stops_dead() && !self.has_wrapping_joint() && self.first_joints.is_empty()
    }

    pub(crate) fn has_wrapping_joint(&self) -> bool {
        self.wrapping.iter().fold(0, |any, wraps| any | wraps) != 0
    }

    pub(crate) fn stops_dead(&self) -> bool {
        self.response.is_none() && self.joints.iter().all(|joint| joint.acceleration == f32::INFINITY)
    }

    /// Whether the guard only slows along the commanded path, and never bends it.
    pub fn only_slows(&self) -> bool {
        self.additions.is_some_and(|additions| additions.only_slows != 0)
    }

    pub(crate) fn jerk(&self, joint: usize) -> f32 {
        self.tunings.get(joint).map_or(f32::INFINITY, |tuning| tuning.jerk)
    }

    pub(crate) fn response(&self) -> Option<&'a ResponseRecord> {
        self.response
    }

    /// The link or baked obstacle of this name, else `keep-in` or `points` by those names. Linear in the parts.
    pub fn part(&self, name: &str) -> Option<PartId> {
        (0..=self.points_part().0).map(PartId).find(|&part| self.part_name(part) == Some(name))
    }

    /// A part's name; `None` for an obstacle that was added at run time.
    pub fn part_name(&self, part: PartId) -> Option<&'a str> {
        match self.parts.get(usize::from(part.0)) {
            Some(record) => self.name(record.name),
            None if part == self.keep_in_part() => Some("keep-in"),
            None => (part == self.points_part()).then_some("points"),
        }
    }

    /// The walls of the keep-in box. The numbers run: baked parts, this, the points, the spare obstacles.
    pub(crate) fn keep_in_part(&self) -> PartId {
        PartId(self.parts.len() as u16)
    }

    pub(crate) fn points_part(&self) -> PartId {
        PartId(self.parts.len() as u16 + 1)
    }

    fn name(&self, name: Range) -> Option<&'a str> {
        core::str::from_utf8(name.of(self.names)?).ok()
    }

    /// The margin that the bake gave this pair in particular; negative if it left the pair out.
    #[inline(never)]
    pub(crate) fn rule(&self, a: PartId, b: PartId) -> Option<f32> {
        let parts = [a.0.min(b.0), a.0.max(b.0)];
        let found = self.rules.binary_search_by(|rule| { rule.parts }.cmp(&parts)).ok()?;
        self.rules.get(found).map(|rule| rule.margin)
    }

    /// `None` only for a record that validation refuses.
    #[inline(always)]
    pub(crate) fn shape(&self, half: crate::math::Vec3, radius: f32, hull: &HullRecord) -> Option<Convex<'a>> {
        let hull = match hull.corners.count {
            0 => None,
            _ => Some(Hull {
                step: hull.step,
                corners: hull.corners.of(self.corners)?,
                neighbours: hull.neighbours.of(self.neighbours)?,
            }),
        };
        Some(Convex { half, radius, hull })
    }
}

impl fmt::Debug for Model<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("joints", &self.joints.len()).field("parts", &self.parts.len()).finish()
    }
}
