//! A plane between two edges that cross. Fixed to either piece, it would cut into the other as that rolls, though the
//! gap opens. So it turns about one edge, by as much as keeps it along the other. `docs/safety.md` gives the argument.

use super::*;

/// Radians. A plane that turns farther gains nothing.
const MOST_ANGLE: f32 = 0.5;

/// The normal gains `side`, which is square to it, times an angle. Any angle that is linear in the joints' motion is sound.
#[derive(Clone, Copy)]
pub struct Hinge {
    pub side: Vec3,
    /// A joint's part in the angle is its `across` along this.
    pub follow: Vec3,
    /// How far the mover's centre lies to that side of the pivot.
    offset: f32,
    /// The greatest angle in the box.
    pub angle: f32,
    /// How many times the rounding of a slope grows.
    pub blur: f32,
}

impl Encounter<'_> {
    /// A joint's `across`, and the slope at the mover's centre, once the plane turns with it.
    #[inline(always)]
    pub(super) fn turned(&self, across: Vec3, slope: f32) -> (Vec3, f32) {
        let Some(Hinge { side, follow, offset, .. }) = self.hinge else { return (across, slope) };
        (across + side * follow.dot(across), slope + offset * follow.dot(across))
    }

    /// As [`Self::over`], from a plane that is hinged between any two corners of each piece. `None` if those do not serve.
    #[cold]
    #[inline(never)]
    pub(super) fn hinged(
        &mut self,
        normal: Vec3,
        [[a, b], [c, d]]: [[u8; 2]; 2],
        enough: f32,
        (terms, lines): (Terms, Lines),
        budget: &mut Budget,
    ) -> Option<f32> {
        budget.afford(cost::HINGE)?;
        let (mover, fixed) = (&self.mover, &self.fixed);
        let (edge, side) = (mover.edge([a, c])?, normal.cross(fixed.edge([b, d])?));
        let (follow, mut angle) = (edge * (-1.0 / side.dot(edge)), 0.0);
        for (joint, gain) in self.joints().filter(|(joint, _)| joint.slides == 0) {
            budget.spend(cost::HINGE_JOINT);
            let (axis, [low, high]) =
                (self.frames.get(usize::from(joint.body))?.rotation.z, terms.get(usize::from(joint.joint))?.range);
            angle += (follow.dot(normal.cross(axis)) * gain).abs() * max(-low, high) * ROUND_UP;
        }
        (angle > 0.0 && angle < MOST_ANGLE).then_some(())?;
        // The certificates measure from this same point. The piece rises over it most at either end of the turn.
        let (pivot, mut rise) = (fixed.support(normal, &mut { b }, budget), 0.0);
        for &angle in core::hint::black_box([-angle, angle].as_slice()) {
            let turned = normal + side * angle;
            let way = fixed.support(turned.normalized_by_call()?, &mut { b }, budget) - pivot;
            rise = max(rise, turned.dot(way) + 8.0 * ROUNDOFF * way.length());
        }
        let (offset, blur) = (side.dot(mover.pose.translation - pivot), 1.0 + follow.length());
        let paddings = mover.padding() + fixed.padding();
        self.hinge = Some(Hinge { side, follow, offset, angle, blur });
        let bound = self.over(normal, [a, b], enough + rise, (terms, lines), budget)? - rise;
        // The turned normal is longer than a unit.
        Some(bound - (max(0.0, bound) + paddings) * angle * angle)
    }
}
