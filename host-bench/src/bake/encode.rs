//! Writes a blueprint as the core's records.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use bytemuck::Zeroable;
use standoff::math::{Pose, Vec3};
use standoff::model::Model;
use standoff::unstable::model::{
    Additions, BodyRecord, CornerRecord, GainRecord, Header, HullRecord, JointRecord, MomentRecord, PartRecord,
    PieceRecord, Range, Resources, ResponseRecord, RestJointRecord, RestPairRecord, RestRecord, RuleRecord, Sections,
    TuningRecord, UNCHECKED, WRAPPED,
};

use super::blueprint::{Blueprint, Core, Hull, Piece};
use crate::cover;

/// Radians that a continuous joint may turn each way. There an `f32` still resolves 0.00006 rad.
const ENDLESS_RANGE: f32 = 1_000.0;
/// Radians that a mimic of a continuous joint may turn, within the range of the core's sine.
const ENDLESS_MIMIC_RANGE: f32 = 4_000.0;

#[derive(Default)]
struct Records {
    joints: Vec<JointRecord>,
    bodies: Vec<BodyRecord>,
    parts: Vec<PartRecord>,
    pieces: Vec<PieceRecord>,
    rules: Vec<RuleRecord>,
    rests: Vec<RestRecord>,
    rest_joints: Vec<RestJointRecord>,
    rest_pairs: Vec<RestPairRecord>,
    corners: Vec<CornerRecord>,
    neighbours: Vec<u8>,
    names: Vec<u8>,
    additions: Vec<Additions>,
    tunings: Vec<TuningRecord>,
    responses: Vec<ResponseRecord>,
    error_gains: Vec<GainRecord>,
    moments: Vec<MomentRecord>,
    resources: Vec<Resources>,
    wrapping: Vec<u8>,
    first_joints: Vec<u8>,
}

/// The model's bytes, which the core has accepted. Of two rules for one pair, the later holds.
pub fn encode(blueprint: &Blueprint) -> Result<Vec<u8>> {
    let mut records = Records::default();
    records.add_tree(blueprint);
    records.add_parts(blueprint);
    records.add_pairs(blueprint);
    records.add_servos(blueprint);
    records.resources.push(Resources {
        budget: blueprint.budget.stored(),
        contacts: count(blueprint.room.contacts),
        far_pieces: count(blueprint.far_pieces),
        further_robots: count(blueprint.first_joints.len()),
    });
    records.first_joints.extend(blueprint.first_joints.iter().map(|&joint| u8::try_from(joint).unwrap_or(u8::MAX)));
    let bytes = blob_of(&records.sections(&records.header(blueprint)))?;
    Model::from_bytes(&bytes).context("this robot and scene are past the limits in docs/model.md")?;
    Ok(bytes)
}

pub fn blob_of(sections: &Sections) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    sections.write(|run| bytes.extend_from_slice(run)).context("the model is over 4 GiB")?;
    Ok(bytes)
}

/// A count that is too large stays too large, so that the core refuses it.
fn count(items: usize) -> u32 {
    u32::try_from(items).unwrap_or(u32::MAX)
}

/// Adds records to a section, and gives their range.
fn append<T>(section: &mut Vec<T>, records: impl IntoIterator<Item = T>) -> Range {
    let start = section.len();
    section.extend(records);
    Range { start: count(start), count: count(section.len() - start) }
}

/// The records that a part with this many pieces takes.
fn stored(pieces: usize) -> usize {
    if pieces > 1 { pieces.saturating_add(pieces.div_ceil(WRAPPED)) } else { pieces }
}

fn ordered([a, b]: [usize; 2]) -> [u16; 2] {
    [a.min(b), a.max(b)].map(|part| u16::try_from(part).unwrap_or(u16::MAX))
}

impl Records {
    fn add_tree(&mut self, blueprint: &Blueprint) {
        for (index, joint) in blueprint.joints.iter().enumerate() {
            let driven = || blueprint.bodies.iter().filter(|body| body.joint == index);
            let gains = driven().map(|body| body.gain.abs());
            let range = ENDLESS_RANGE.min(ENDLESS_MIMIC_RANGE / gains.fold(1.0, f32::max));
            let slides =
                driven().min_by_key(|body| (body.gain, body.offset) != (1.0, 0.0)).is_some_and(|body| body.slides);
            self.joints.push(JointRecord {
                name: append(&mut self.names, joint.name.bytes()),
                slides: slides.into(),
                lower: joint.lower.max(-range),
                upper: joint.upper.min(range),
                velocity: joint.velocity,
                acceleration: joint.acceleration,
                resolution: joint.resolution,
                tracking: joint.tracking,
            });
            self.wrapping.push(joint.wraps.into());
        }
        self.bodies.extend(blueprint.bodies.iter().map(|body| BodyRecord {
            parent: count(body.parent),
            joint: count(body.joint),
            slides: body.slides.into(),
            gain: body.gain,
            offset: body.offset,
            origin: bytemuck::cast(body.origin),
        }));
    }

    fn add_parts(&mut self, blueprint: &Blueprint) {
        for part in &blueprint.parts {
            let is_wrapped = part.pieces.len() > 1;
            self.parts.push(PartRecord {
                name: append(&mut self.names, part.name.bytes()),
                pieces: Range { start: count(self.pieces.len()), count: count(stored(part.pieces.len())) },
                body: count(part.body),
                is_obstacle: part.is_obstacle.into(),
                is_wrapped: is_wrapped.into(),
                margin: part.margin,
                pose: part.pose,
            });
            for group in part.pieces.chunks(WRAPPED) {
                for piece in is_wrapped.then(|| cover::wrap(group)).iter().chain(group) {
                    self.add_piece(piece);
                }
            }
        }
    }

    fn add_piece(&mut self, piece: &Piece) {
        let (half, hull) = match &piece.core {
            Core::Box(half) => (*half, HullRecord::zeroed()),
            Core::Hull(hull) => {
                let extent = |axis: usize| hull.vertices.iter().map(|vertex| vertex[axis].unsigned_abs()).max();
                let half = [0, 1, 2].map(|axis| f32::from(extent(axis).unwrap_or(0)) * hull.step);
                (half.into(), self.add_hull(hull))
            }
        };
        self.pieces.push(PieceRecord { pose: piece.pose, half, radius: piece.radius, hull });
    }

    fn add_hull(&mut self, hull: &Hull) -> HullRecord {
        let mut lists: Vec<u8> = Vec::new();
        let corners = hull.vertices.iter().zip(&hull.neighbours).map(|(&point, around)| {
            let list = lists.len() as u16;
            lists.push(around.len() as u8);
            lists.extend(around);
            CornerRecord::new(point, list)
        });
        let corners = append(&mut self.corners, corners);
        HullRecord { step: hull.step, corners, neighbours: append(&mut self.neighbours, lists) }
    }

    fn add_pairs(&mut self, blueprint: &Blueprint) {
        let rules: BTreeMap<_, _> = blueprint.rules.iter().map(|rule| (ordered(rule.parts), rule.margin)).collect();
        for (parts, margin) in rules.into_iter().filter(|([a, b], _)| a != b) {
            self.rules.push(RuleRecord { parts, margin: margin.unwrap_or(UNCHECKED) });
        }
        for rest in &blueprint.rests {
            let pairs = rest.pairs.iter().map(|&pair| RestPairRecord { parts: ordered(pair) });
            self.rests.push(RestRecord {
                name: append(&mut self.names, rest.name.bytes()),
                pairs: append(&mut self.rest_pairs, pairs),
            });
            let joints = rest.pose.iter().zip(&rest.within);
            self.rest_joints.extend(joints.map(|(&position, &within)| RestJointRecord { position, within }));
        }
    }

    fn add_servos(&mut self, blueprint: &Blueprint) {
        let model = blueprint.servo_model.as_ref();
        self.additions.push(Additions { responses: model.is_some().into(), only_slows: blueprint.only_slows.into() });
        self.tunings.extend(blueprint.joints.iter().enumerate().map(|(index, joint)| {
            let servo = model.and_then(|model| model.joints.get(index));
            let (error, compliance) = servo.map_or((0.0, 0.0), |servo| (servo.error, servo.compliance));
            TuningRecord { jerk: joint.jerk, error, compliance }
        }));
        if let Some(model) = model {
            self.responses.push(model.response.record());
            self.error_gains.extend(model.joints.iter().flat_map(|joint| &joint.error_gains).copied().map(GainRecord));
            self.moments.extend(model.moments.iter().copied().map(MomentRecord));
        }
    }

    fn header(&self, blueprint: &Blueprint) -> Header {
        let (keep_in_pose, keep_in_size) = blueprint.keep_in.unwrap_or((Pose::IDENTITY, Vec3::ZERO));
        Header {
            joints: count(self.joints.len()),
            bodies: count(self.bodies.len()),
            parts: count(self.parts.len()),
            pieces: count(self.pieces.len()),
            rules: count(self.rules.len()),
            rests: count(self.rests.len()),
            rest_pairs: count(self.rest_pairs.len()),
            corners: count(self.corners.len()),
            neighbours: count(self.neighbours.len()),
            names: count(self.names.len()),
            spare_obstacles: count(blueprint.room.obstacles),
            held: count(blueprint.room.held),
            held_pieces: count(stored(blueprint.room.held_pieces)),
            point_boxes: count(blueprint.room.point_boxes),
            margin: blueprint.margin,
            lag: blueprint.lag,
            keep_in_size,
            keep_in_pose,
        }
    }

    fn sections<'a>(&'a self, header: &'a Header) -> Sections<'a> {
        Sections {
            header,
            joints: &self.joints,
            bodies: &self.bodies,
            parts: &self.parts,
            pieces: &self.pieces,
            rules: &self.rules,
            rests: &self.rests,
            rest_joints: &self.rest_joints,
            rest_pairs: &self.rest_pairs,
            corners: &self.corners,
            neighbours: &self.neighbours,
            names: &self.names,
            additions: &self.additions,
            tunings: &self.tunings,
            responses: &self.responses,
            error_gains: &self.error_gains,
            moments: &self.moments,
            resources: &self.resources,
            wrapping: &self.wrapping,
            first_joints: &self.first_joints,
        }
    }
}
