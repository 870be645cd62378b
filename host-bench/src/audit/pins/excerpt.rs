//! Variants of a baked model, cut from its records so that no cover is fitted again.

use std::collections::BTreeMap;

use anyhow::Result;
use standoff::guard::Guard;
use standoff::math::Vec3;
use standoff::model::Model;
use standoff::unstable::model::{Header, PartRecord, Range, RuleRecord, Sections, UNCHECKED};

use crate::bake::blob_of;

/// A margin for each of some pairs, the lower part first. `None` leaves the pair out.
pub type Rules = BTreeMap<[usize; 2], Option<f32>>;

/// The model with these rules over its own. One that names the keep-in box drops the box.
pub fn with_rules(whole: &Sections, changes: &Rules) -> Result<Vec<u8>> {
    let mut rules: BTreeMap<_, _> = whole.rules.iter().map(|rule| (rule.parts, rule.margin)).collect();
    let mut header = bare(whole);
    for (parts, margin) in changes {
        if parts[1] < whole.parts.len() {
            rules.insert(parts.map(|part| part as u16), margin.unwrap_or(UNCHECKED));
        } else {
            header.keep_in_size = Vec3::ZERO;
        }
    }
    let rules: Vec<_> = rules.into_iter().map(|(parts, margin)| RuleRecord { parts, margin }).collect();
    header.rules = rules.len() as u32;
    written(&Sections { header: &header, rules: &rules, ..*whole })
}

/// The model with no parts but two, which keep this margin. The second may be the keep-in box.
pub fn of_pair(whole: &Sections, pair: [usize; 2], margin: f32) -> Result<Vec<u8>> {
    let (mut parts, mut pieces, mut corners, mut neighbours) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for part in pair.iter().filter_map(|&part| whole.parts.get(part)) {
        let own = copy(part.pieces, whole.pieces, &mut pieces);
        for piece in pieces[own.start as usize..].iter_mut().filter(|piece| piece.hull.corners.count > 0) {
            piece.hull.corners = copy(piece.hull.corners, whole.corners, &mut corners);
            piece.hull.neighbours = copy(piece.hull.neighbours, whole.neighbours, &mut neighbours);
        }
        parts.push(PartRecord { pieces: own, ..*part });
    }
    let rules = &[RuleRecord { parts: [0, 1], margin }][..parts.len() - 1];
    let header = &Header {
        parts: parts.len() as u32,
        pieces: pieces.len() as u32,
        corners: corners.len() as u32,
        neighbours: neighbours.len() as u32,
        rules: rules.len() as u32,
        keep_in_size: if rules.is_empty() { whole.header.keep_in_size } else { Vec3::ZERO },
        ..bare(whole)
    };
    let (parts, pieces, corners, neighbours) = (&parts, &pieces, &corners, &neighbours);
    written(&Sections { header, parts, pieces, corners, neighbours, rules, ..*whole })
}

/// Puts questions to a guard of the model that stands at `start`.
pub fn ask<T>(blob: &[u8], start: &[f32], questions: impl FnOnce(&mut Guard) -> Result<T>) -> Result<T> {
    let model = Model::from_bytes(blob)?;
    questions(&mut Guard::new(model, &mut vec![0; Guard::words(&model)], start)?)
}

/// Without what a query has no use for.
fn bare(whole: &Sections) -> Header {
    Header { rests: 0, rest_pairs: 0, spare_obstacles: 0, held: 0, point_boxes: 0, ..*whole.header }
}

fn written(sections: &Sections) -> Result<Vec<u8>> {
    blob_of(&Sections { rests: &[], rest_joints: &[], rest_pairs: &[], ..*sections })
}

/// Copies a range of records, and gives their new range.
fn copy<T: Copy>(range: Range, from: &[T], to: &mut Vec<T>) -> Range {
    let start = to.len() as u32;
    to.extend_from_slice(range.of(from).unwrap_or_default());
    Range { start, ..range }
}
