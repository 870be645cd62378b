//! The geometry of a baked model, read back from its records. So a report shows what the firmware gets, and needs no
//! URDF.

use anyhow::Result;
use glam::{DAffine3, DVec3};
use standoff::math::{Pose, Vec3};
use standoff::model::{Model, PartId};
use standoff::unstable::model::{PartRecord, PieceRecord, Sections};

use crate::bake::blueprint::{Body, Core, Hull, Part, Piece};
use crate::cover::geometry::exact_pose;

/// Parts come without their wraps, and hulls without their neighbour lists.
pub struct Geometry {
    pub bodies: Vec<Body>,
    pub parts: Vec<Part>,
    pub keep_in: Option<(Pose, Vec3)>,
}

impl Geometry {
    pub fn read(blob: &[u8]) -> Result<Self> {
        let (model, sections) = (Model::from_bytes(blob)?, Sections::read(blob)?);
        let bodies = sections.bodies.iter().map(|body| Body {
            parent: body.parent as usize,
            origin: body.origin(),
            slides: body.slides != 0,
            joint: body.joint as usize,
            gain: body.gain,
            offset: body.offset,
        });
        let parts = (0..).zip(sections.parts).map(|(id, part)| Part {
            name: model.part_name(PartId(id)).unwrap_or_default().to_owned(),
            is_obstacle: part.is_obstacle != 0,
            body: part.body as usize,
            pose: part.pose,
            margin: part.margin,
            pieces: pieces(&sections, part),
        });
        let (pose, size) = (sections.header.keep_in_pose, sections.header.keep_in_size);
        let keep_in = (size != Vec3::ZERO).then_some((pose, size));
        Ok(Self { bodies: bodies.collect(), parts: parts.collect(), keep_in })
    }

    pub fn part(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == name)
    }

    /// A body's frame in the base's.
    pub fn body_pose(&self, body: usize, pose: &[f32]) -> DAffine3 {
        let ancestry = std::iter::successors(body.checked_sub(1), |&index| self.bodies[index].parent.checked_sub(1));
        ancestry.map(|index| &self.bodies[index]).fold(DAffine3::IDENTITY, |inner, body| {
            let amount = f64::from(body.gain * pose[body.joint] + body.offset);
            let motion = if body.slides {
                DAffine3::from_translation(DVec3::Z * amount)
            } else {
                DAffine3::from_rotation_z(amount)
            };
            exact_pose(&body.origin) * motion * inner
        })
    }
}

fn pieces(sections: &Sections, part: &PartRecord) -> Vec<Piece> {
    let records = part.pieces.of(sections.pieces).unwrap_or_default().iter().enumerate();
    records.filter(|&(index, _)| !part.is_wrap(index)).map(|(_, record)| piece(sections, record)).collect()
}

fn piece(sections: &Sections, record: &PieceRecord) -> Piece {
    let core = match record.hull.corners.of(sections.corners).unwrap_or_default() {
        [] => Core::Box(record.half),
        corners => {
            let vertices = corners.iter().map(|corner| corner.point()).collect();
            Core::Hull(Hull { step: record.hull.step, vertices, neighbours: Vec::new() })
        }
    };
    Piece { pose: record.pose, core, radius: record.radius }
}
