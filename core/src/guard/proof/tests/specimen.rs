//! A random robot's pieces, each as the kernel has it and in `f64`.

use glam::DAffine3;
use standoff_tests::guard::{oracle::frames, solid::Solid};

use super::*;

pub struct Twin {
    pub number: u16,
    pub body: usize,
    /// In its body's frame.
    pub solid: Solid,
}

pub struct Specimen {
    pub case: Case,
    pub twins: Vec<Twin>,
}

impl Specimen {
    pub fn random(seed: u64) -> (Self, Prover<'static>) {
        let case = Case::random(seed, Options::default());
        let (prover, mut twins) = (guard_of(&case).prover, vec![]);
        let records = prover.tables.geometry.model.parts;
        for ((part, placed), record) in case.scene.robot.parts.iter().zip(case.scene.parts()).zip(records) {
            let first = record.pieces.start as u16 + u16::from(record.is_wrapped != 0);
            for (piece, number) in part.pieces.iter().zip(first..) {
                twins.push(Twin { number, body: part.body, solid: Solid::new(piece, placed.pose) });
            }
        }
        (Self { case, twins }, prover)
    }

    pub fn limits(&self) -> Vec<[f32; 2]> {
        self.case.joints.iter().map(|joint| [joint.lower, joint.upper]).collect()
    }

    /// Two pieces on different bodies, in the order in which the kernel places them.
    pub fn random_pair(&self, random: &mut SmallRng, geometry: &Geometry) -> ([&Twin; 2], PiecePair) {
        loop {
            let [a, b] = [(); 2].map(|()| &self.twins[random.random_range(0..self.twins.len())]);
            let reach = |twin: &Twin| geometry.pieces[usize::from(twin.number)].reach;
            if a.body != b.body && reach(a) <= reach(b) {
                let path = geometry.tree.path([a.body as u8, b.body as u8]).unwrap();
                return ([a, b], geometry.pair([a.number, b.number], path).unwrap());
            }
        }
    }

    pub fn frames(&self, twins: [&Twin; 2], pose: &[f32]) -> [DAffine3; 2] {
        let frames = frames(&self.case.scene.robot, pose);
        twins.map(|twin| frames[twin.body])
    }

    pub fn true_gap(&self, [a, b]: [&Twin; 2], pose: &[f32]) -> f64 {
        let [first, second] = self.frames([a, b], pose);
        standoff_tests::guard::solid::gap(&a.solid.moved(first), &b.solid.moved(second))
    }

    /// The least gap in `poses` along a normal that is given at `origin` and rides on the second piece.
    pub fn plane_gap(&self, [a, b]: [&Twin; 2], normal: Vec3, origin: &[f32], poses: &[Vec<f32>]) -> f64 {
        let riding = self.frames([a, b], origin)[1].inverse().transform_vector3(wide(normal));
        let lowest = |twin: &Twin, frame: DAffine3, along: DVec3| {
            let heights = twin.solid.points.iter().map(|&point| along.dot(frame.transform_point3(point)));
            heights.fold(f64::INFINITY, f64::min) - twin.solid.radius
        };
        let gaps = poses.iter().map(|pose| {
            let [first, second] = self.frames([a, b], pose);
            let normal = second.transform_vector3(riding).normalize();
            lowest(a, first, normal) + lowest(b, second, -normal)
        });
        gaps.fold(f64::INFINITY, f64::min)
    }
}
