//! The kinematic tree, and the levers that bound how far its motion can carry any point.

use super::*;
use crate::model::lineage;

/// A joint in the chain from a carrier to the base.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ChainJoint {
    /// The most that this joint and those nearer the carrier can have moved any of the carrier's points, ever.
    motion: MotionBound,
    pub lever: Lever,
    pub gain: f32,
    /// The body that it moves, whose z axis is the joint's.
    pub body: u8,
    pub joint: u8,
    pub slides: u8,
    /// Whether its joint moves another body too.
    pub is_shared: u8,
}

/// What pieces ride on: a body, or a held object. Each has a chain: a blank, then its joints, nearest first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Carrier {
    pub body: u8,
    depth: u8,
    /// Where its chain starts.
    pub blank: u16,
}

/// The joints between two carriers: the blanks of their chains, then their last joints below their common ancestor.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Path([[u16; 2]; 2]);

impl Path {
    pub fn reversed(self) -> Self {
        Self(self.0.map(|[a, b]| [b, a]))
    }
}

pub struct Tree<'a> {
    pub carriers: &'a mut [Carrier],
    pub chains: &'a mut [ChainJoint],

    /// The positions of each joint that the levers and errors hold for. Endless unless it drives a body that slides.
    pub ranges: &'a mut [[f32; 2]],
}

/// Each joint adds at most this to the error of a frame's axes, and this share of the length to that of a point.
/// `docs/safety.md` derives it.
const ANGULAR_ERROR_PER_JOINT: f32 = 32.0 * ROUNDOFF;
/// Covers the rounding of a sum of up to 256 products, and of a lever's own sums.
pub const ROUND_UP: f32 = 1.0 + 1.0 / 4096.0;

impl Tree<'_> {
    /// Puts a carrier on a body, with no levers yet.
    #[inline(never)]
    pub fn mount(&mut self, model: &Model, carrier: usize, body: usize) -> Option<()> {
        let blank = self.carriers.get(carrier)?.blank;
        let (chain, mut depth) = (self.chains.get_mut(usize::from(blank) + 1..)?, 0);
        for (entry, (body, record)) in chain.iter_mut().zip(lineage(model.bodies, body)) {
            let (joint, slides) = (record.joint as u8, record.slides as u8);
            let is_shared = (model.bodies.iter().filter(|other| other.joint == record.joint).count() > 1).into();
            *entry = ChainJoint { gain: record.gain, body: body as u8, joint, slides, is_shared, ..Zeroable::zeroed() };
            depth += 1;
        }
        *self.carriers.get_mut(carrier)? = Carrier { body: body as u8, depth, blank };
        Some(())
    }

    /// Makes a carrier's levers long enough for a ball that it carries, in every pose within the ranges. Gives the
    /// radians that its computed axes may be off, and the farthest that the ball can be from the origin along the tree.
    ///
    /// Joint by joint, the ball is replaced by one that holds all that it can sweep.
    pub(super) fn carry(&mut self, model: &Model, carrier: usize, ball: (Vec3, f32)) -> Option<[f32; 2]> {
        let (Carrier { body, depth, blank }, (mut centre, mut radius)) = (*self.carriers.get(carrier)?, ball);
        let (mut angular_error, mut length) =
            (ANGULAR_ERROR_PER_JOINT * f32::from(depth + 2), centre.length() + radius);
        let chain = self.chains.get_mut(usize::from(blank) + 1..)?;
        for (entry, (_, record)) in chain.iter_mut().zip(lineage(model.bodies, usize::from(body))) {
            let (joint, gain, offset) = (model.joints.get(record.joint as usize)?, record.gain, record.offset);
            let [low, high] = *self.ranges.get(record.joint as usize)?;
            let lever = if record.slides == 0 {
                radius += sqrt(centre.x * centre.x + centre.y * centre.y);
                centre = Vec3::Z * centre.z;
                if (gain, offset) != (1.0, 0.0) {
                    let farthest = max(joint.lower.abs(), joint.upper.abs()) + OVERTRAVEL;
                    angular_error += 4.0 * ROUNDOFF * (gain.abs() * farthest + offset.abs());
                }
                radius + angular_error * length
            } else {
                centre.z += gain * 0.5 * (low + high) + offset;
                radius += gain.abs() * 0.5 * (high - low);
                length += gain.abs() * max(low.abs(), high.abs()) + offset.abs();
                1.0
            };
            entry.lever = entry.lever.max(Lever::above(lever * gain.abs() * ROUND_UP));
            let origin = record.origin();
            centre = origin.apply(centre);
            length += origin.translation.length();
        }
        Some([angular_error, length])
    }

    pub fn path(&self, carriers: [u8; 2]) -> Option<Path> {
        let [a, b] = [self.carriers.get(usize::from(carriers[0]))?, self.carriers.get(usize::from(carriers[1]))?];
        let (blanks, lasts) = ([a.blank, b.blank], [a, b].map(|it| it.blank + u16::from(it.depth)));
        let [first, second] = self.sides(Path([blanks, lasts]))?;
        let shared = first.iter().rev().zip(second.iter().rev()).take_while(|(a, b)| a.body == b.body).count() as u16;
        Some(Path([blanks, lasts.map(|last| last - shared)]))
    }

    /// The joints on each carrier's side, nearest to it first.
    pub fn sides(&self, Path([blanks, lasts]): Path) -> Option<[&[ChainJoint]; 2]> {
        let side = |blank: u16, last: u16| self.chains.get(usize::from(blank) + 1..usize::from(last) + 1);
        Some([side(blanks[0], lasts[0])?, side(blanks[1], lasts[1])?])
    }

    /// The most that any gap between the path's carriers can have closed, ever.
    pub fn motion_so_far(&self, Path([_, [a, b]]): Path) -> Option<MotionBound> {
        Some(self.chains.get(usize::from(a))?.motion.plus(self.chains.get(usize::from(b))?.motion))
    }

    /// Adds every joint's `growth` to the motion so far.
    pub(super) fn advance(&mut self, joints: &[Joint], budget: &mut Budget) -> Option<()> {
        for carrier in self.carriers.iter() {
            budget.spend(cost::LEVER * (usize::from(carrier.depth) + 1));
            let mut sweep = MotionBound::zeroed();
            for entry in self.chains.get_mut(usize::from(carrier.blank) + 1..)?.get_mut(..usize::from(carrier.depth))? {
                sweep = sweep.plus_sweep(entry.lever, joints.get(usize::from(entry.joint))?.growth);
                entry.motion = entry.motion.plus(sweep);
            }
        }
        Some(())
    }

    /// The most that a gap between the path's carriers closes when each joint moves by its `amount`.
    #[inline(always)]
    pub fn motion(&self, path: Path, amount: impl Fn(usize) -> Option<f32>, budget: &mut Budget) -> Option<f32> {
        let mut sum = 0.0;
        for side in self.sides(path)? {
            budget.spend(cost::PATH_JOINT * (side.len() + 1));
            for entry in side {
                sum += entry.lever.metres() * amount(usize::from(entry.joint))?;
            }
        }
        Some(sum * ROUND_UP)
    }
}
