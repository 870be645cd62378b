//! Finds the leaves that may be near each other. Each that moves is a ball, and four at a time meet the other's box.

use core::ops::ControlFlow;

use bytemuck::Zeroable;

use super::frame::Frame;
use super::pair::padding;
use super::{Numbered, Query};
use crate::guard::proof::{BUCKET, Geometry, Leaves, Piece, node_at};
use crate::math::{Lanes, Points, Pose, Vec3};
use crate::volume::Aabb;

/// The balls that are tested together, a bit each.
pub const BALLS: usize = 32;
/// Each ball's bit.
static BITS: [[u32; 4]; BALLS / 4] = [bits(0), bits(4), bits(8), bits(12), bits(16), bits(20), bits(24), bits(28)];
/// So few leaves are quicker to test than their nodes.
const FEW_LEAVES: usize = 3 * BUCKET;

const fn bits(first: u32) -> [u32; 4] {
    [1 << first, 2 << first, 4 << first, 8 << first]
}

/// What is done with the pairs that are found.
pub trait Visitor {
    /// The most that any point of a moving leaf's ball, or of its core, may be from where it is placed.
    fn travel(&self, query: &Query, leaf: &Piece, is_ball: bool) -> Option<f32>;

    /// The first leaf is on the later carrier. `margin` is at least theirs, if they are checked.
    fn visit(&mut self, query: &Query, leaves: [Numbered; 2], margin: f32) -> Option<ControlFlow<()>>;
}

#[derive(Clone, Copy, Zeroable)]
struct Four {
    centres: [Lanes; 3],
    radii: Lanes,
}

struct Balls<'q> {
    leaves: &'q [u16],
    fours: [Four; BALLS / 4],
    /// Those that are in the world.
    present: u32,
}

/// Goes on, unless this fails or breaks.
macro_rules! go_on {
    ($flow:expr) => {
        if $flow?.is_break() {
            return Some(ControlFlow::Break(()));
        }
    };
}

/// A set of balls, as the union of four. Lanes that are stored side by side get vector instructions.
#[derive(Default)]
struct Far([u32; 4]);

impl Balls<'_> {
    /// Finds those that are proven over `room` from a box. `outside` takes centres to how far they lie beyond its faces.
    /// Its lengths may be too long by the share `skew`.
    #[inline(always)]
    fn find_far(&self, wanted: u32, [room, skew]: [f32; 2], outside: impl Fn(Points) -> [Lanes; 3]) -> Far {
        let (mut far, mut left) = ([0; 4], wanted);
        // With a count of turns in sight, the compiler would spread the turns over the lanes, and not the balls.
        while left != 0 {
            let four = left.trailing_zeros() as usize / 4;
            let (Some(&Four { centres: [x, y, z], radii }), Some(&bits)) = (self.fours.get(four), BITS.get(four))
            else {
                break;
            };
            left &= !(0b1111 << (4 * four));
            let [x, y, z] = outside(Points { x, y, z });
            let (x, y, z) = (x.positive_part(), y.positive_part(), z.positive_part());
            let reach = (radii + Lanes::splat(room)) * (1.0 + skew);
            let (Lanes(squared), Lanes(least)) = (x * x + y * y + z * z, reach * reach);
            for (((far, squared), least), bit) in far.iter_mut().zip(squared).zip(least).zip(bits) {
                *far |= bit & u32::from(squared > least).wrapping_neg();
            }
        }
        Far(far)
    }

    #[inline(never)]
    fn far_from_leaf(&self, wanted: u32, leaf: &Piece, pose: &Pose, room: f32, far: &mut Far) {
        let Pose { rotation, translation: at } = pose;
        *far = self.find_far(wanted, [room + padding(leaf), leaf.angular_error], |Points { x, y, z }| {
            let offsets = Points { x: x - Lanes::splat(at.x), y: y - Lanes::splat(at.y), z: z - Lanes::splat(at.z) };
            let beyond = |axis: Vec3, half: f32| offsets.dot(axis).abs() - Lanes::splat(half);
            [beyond(rotation.x, leaf.half.x), beyond(rotation.y, leaf.half.y), beyond(rotation.z, leaf.half.z)]
        });
    }

    #[inline(never)]
    fn far_from_node(&self, Aabb { min, max }: &Aabb, room: f32, far: &mut Far) {
        let beyond = |at: Lanes, low, high| (Lanes::splat(low) - at).zip(at - Lanes::splat(high), crate::math::max);
        *far = self.find_far(self.present, [room, 0.0], |Points { x, y, z }| {
            [beyond(x, min.x, max.x), beyond(y, min.y, max.y), beyond(z, min.z, max.z)]
        });
    }

    #[inline(always)]
    fn near_leaf(&self, wanted: u32, leaf: &Piece, pose: &Pose, room: f32) -> u32 {
        wanted & !Far::found_by(|far| self.far_from_leaf(wanted, leaf, pose, room, far))
    }

    #[inline(always)]
    fn near_node(&self, node: &Aabb, room: f32) -> u32 {
        self.present & !Far::found_by(|far| self.far_from_node(node, room, far))
    }
}

impl Far {
    #[inline(always)]
    fn found_by(find: impl FnOnce(&mut Self)) -> u32 {
        let mut far = Self::default();
        find(&mut far);
        far.0.into_iter().fold(0, |all, bits| all | bits)
    }
}

impl<'q> Query<'q, '_> {
    /// Shows the visitor every two leaves that may be checked and come within their margin, until it breaks.
    #[inline(always)]
    pub(super) fn each_near(&self, visitor: &mut impl Visitor) -> Option<ControlFlow<()>> {
        let Geometry { model, bvh, pieces, .. } = &self.tables.geometry;
        let (cloud, mut checked) = (model.bodies.len() + 1, self.scratch.checked);
        for leaves in self.scratch.link_leaves.chunks(BALLS) {
            let own;
            (own, checked) = checked.split_at_checked(cloud)?;
            go_on!(self.each_near_these(leaves, own, cloud, visitor));
        }
        for grip in cloud + 1..bvh.carriers.len().saturating_sub(1) {
            let leaves = bvh.order.get(bvh.carriers.get(grip)?.range())?;
            // A held object's pieces come first in its grip.
            if leaves.first().and_then(|&first| pieces.get(usize::from(first))).is_some_and(|it| it.is_leaf != 0) {
                for leaves in leaves.chunks(BALLS) {
                    go_on!(self.each_near_these(leaves, &[], grip, visitor));
                }
            }
        }
        Some(ControlFlow::Continue(()))
    }

    /// Pairs some leaves with all that stands still, and with the carriers before `end`. `checked` may rule some out.
    #[inline(never)]
    fn each_near_these(
        &self,
        leaves: &[u16],
        checked: &[u32],
        end: usize,
        visitor: &mut impl Visitor,
    ) -> Option<ControlFlow<()>> {
        let (Geometry { model, bvh, .. }, world) = (&self.tables.geometry, &self.tables.world);
        let mut balls = Balls { leaves, fours: Zeroable::zeroed(), present: 0 };
        for (index, &number) in leaves.iter().enumerate() {
            let (_, leaf) = self.piece(number)?;
            if leaf.is_leaf != 0 {
                let centre = self.frame_of(leaf)?.apply(leaf.local.translation).xyz();
                let radius = leaf.reach + padding(leaf) + self.stretch.error + visitor.travel(self, leaf, true)?;
                let Four { centres: [x, y, z], radii } = balls.fours.get_mut(index / 4)?;
                for (lanes, value) in [(x, centre.x), (y, centre.y), (z, centre.z), (radii, radius)] {
                    *lanes.0.get_mut(index % 4)? = value;
                }
                balls.present |= 1 << (index % BALLS);
            }
        }
        let wanted = |carrier: usize| checked.get(carrier).map_or(balls.present, |bits| bits & balls.present);
        let (cloud, margin) = (model.bodies.len() + 1, world.widest_margin(0));
        for (carrier, margin) in [(0, margin), (cloud, world.widest_margin(cloud as u8))] {
            go_on!(self.each_standing(&balls, bvh.carriers.get(carrier)?, wanted(0), margin, visitor));
        }
        for carrier in (1..end).filter(|&carrier| carrier != cloud && wanted(carrier) != 0) {
            for &number in bvh.order.get(bvh.carriers.get(carrier)?.range())? {
                let other @ (_, leaf) = self.piece(number)?;
                if leaf.is_leaf != 0 {
                    let (pose, travel) = (self.frame_of(leaf)?.place(leaf), visitor.travel(self, leaf, false)?);
                    let near = balls.near_leaf(wanted(carrier), leaf, &pose.pose(), margin + travel);
                    go_on!(self.visit_all(&balls, near, other, margin, visitor));
                }
            }
        }
        Some(ControlFlow::Continue(()))
    }

    /// Walks a hierarchy. The base's links meet only the balls that are `checked` against them.
    #[inline(always)]
    fn each_standing(
        &self,
        balls: &Balls,
        leaves: &Leaves,
        checked: u32,
        margin: f32,
        visitor: &mut impl Visitor,
    ) -> Option<ControlFlow<()>> {
        let bvh = &self.tables.geometry.bvh;
        let order = bvh.order.get(leaves.range())?;
        let nodes = if order.len() > FEW_LEAVES { bvh.nodes.get(leaves.nodes())? } else { &[] };
        let (mut bucket, mut highest) = (0usize, u32::MAX);
        // Each turn goes down a level, or on by a bucket at least.
        while let Some(rest) = order.get(bucket * BUCKET..).filter(|rest| !rest.is_empty()) {
            let (near, level) = match node_at(nodes, bucket, highest) {
                Some((node, level)) => (balls.near_node(node, margin), level),
                None => (balls.present, 0),
            };
            if near != 0 && level > 0 {
                highest = level - 1;
                continue;
            }
            for &number in rest.iter().take(if near == 0 { 0 } else { BUCKET }) {
                let other @ (_, leaf) = self.piece(number)?;
                if leaf.is_leaf != 0 {
                    let wanted = if usize::from(number) < self.scratch.starts.len() { near & checked } else { near };
                    let near = balls.near_leaf(wanted, leaf, &leaf.local, margin);
                    go_on!(self.visit_all(balls, near, other, margin, visitor));
                }
            }
            bucket += 1 << (level % 32);
            highest = bucket.trailing_zeros();
        }
        Some(ControlFlow::Continue(()))
    }

    /// From the tip inward, since the tip meets most.
    #[inline(always)]
    fn visit_all(
        &self,
        balls: &Balls,
        mut near: u32,
        other: Numbered,
        margin: f32,
        visitor: &mut impl Visitor,
    ) -> Option<ControlFlow<()>> {
        while let Some(bit) = near.checked_ilog2() {
            near ^= 1 << bit;
            go_on!(visitor.visit(self, [self.piece(*balls.leaves.get(bit as usize)?)?, other], margin));
        }
        Some(ControlFlow::Continue(()))
    }

    /// The frame of a piece's body.
    #[inline(always)]
    pub(super) fn frame_of(&self, piece: &Piece) -> Option<&Frame> {
        self.scratch.frames.get(usize::from(piece.body))
    }
}
