//! The proof that a plane keeps two pieces apart in every pose of a joint box. `docs/safety.md` gives the argument.
//!
//! The plane rides on the second piece. Each joint changes the height of a point of the first by at least the lesser of
//! two linear functions of that point, one for each end of its range. A chord under the two makes their sum linear, so
//! one farthest corner settles it. Where the chords lose too much, the ends are tried one by one.

use super::*;
use crate::shape::Placed;

/// The joints whose ends may be tried one by one. Each doubles the work.
const MOST_SPLITS: usize = 3;

/// Two placed pieces and the joints between them.
pub struct Encounter<'a> {
    pub mover: Placed<'a>,
    pub fixed: Placed<'a>,
    /// The radius of a ball about the mover's origin that holds its core.
    pub(super) reach: f32,
    /// Radians that any computed axis may be off, relative to the plane.
    pub(super) angular_error: f32,
    /// The farthest that a point of the mover can be from any of the joints.
    length: f32,
    /// The mover's side, then the other; each nearest to its piece first.
    sides: [&'a [ChainJoint]; 2],
    pub frames: &'a [Pose],
    pub(super) hinge: Option<Hinge>,
}

/// One joint's part in a certificate.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Term {
    /// How far the box reaches below and above the pose.
    pub range: [f32; 2],
    /// The most that the joint cost the last certificate, in metres. It is only for the search.
    pub gap_loss: f32,
    /// How fast the joint opened the gap in the last box certificate. It only chooses where a cell is proven from.
    pub slope: f32,
}

/// A box, with a term for each joint.
pub type Terms<'t> = &'t mut [Term];

/// A unit of motion raises a point by `slope`, plus its offset from the centre along `across`, to within `doubt`.
#[derive(Clone, Copy, Zeroable)]
struct Slope {
    across: Vec3,
    slope: f32,
    doubt: f32,
}

/// What each end of a joint's range adds to its chord: to the value at the centre, and to the slope along `across`.
#[derive(Clone, Copy, Zeroable)]
struct Split {
    across: Vec3,
    ends: [[f32; 2]; 2],
    /// About the most that the chord loses.
    worth: f32,
}

/// The chords so far: a point's height changes by at least `change`, plus its offset from the centre along `direction`.
pub(super) struct Chords {
    direction: Vec3,
    pub change: f32,
    splits: [Split; MOST_SPLITS],
}

impl Chords {
    pub fn new(normal: Vec3) -> Self {
        Self { direction: normal, change: 0.0, splits: Zeroable::zeroed() }
    }

    /// Adds a linear function of a point's slope along `across`: its value at the centre, and its rise.
    #[inline(always)]
    pub fn add(&mut self, across: Vec3, [value, rise]: [f32; 2]) {
        (self.change, self.direction) = (self.change + value, self.direction + across * rise);
    }

    /// Keeps the two functions that a chord lies under, if it loses more than one of those that are kept.
    #[inline(never)]
    pub fn offer(&mut self, across: Vec3, chord: [f32; 2], ends: [[f32; 2]; 2]) {
        let ends = ends.map(|[value, rise]| [value - chord[0], rise - chord[1]]);
        let (worth, least) =
            (min(ends[0][0], ends[1][0]), self.splits.iter_mut().reduce(|a, b| if b.worth < a.worth { b } else { a }));
        least.filter(|least| worth > least.worth).into_iter().for_each(|least| *least = Split { across, ends, worth });
    }
}

impl<'a> Encounter<'a> {
    #[inline(never)]
    pub fn new(placement: &Placement<'a>, budget: &mut Budget) -> Option<Self> {
        let Placement { model, tree, .. } = placement;
        budget.spend(cost::ENCOUNTER);
        let placed = |(piece, pose): (&Piece, _)| Some(Placed { shape: piece.shape(model)?, pose, error: piece.error });
        let (mover, fixed) = (placed(placement.pieces[0])?, placed(placement.pieces[1])?);
        let [(first, _), (second, _)] = placement.pieces;
        let (angular_error, length) = (first.angular_error + second.angular_error, first.length + second.length);
        let (sides, frames) = (tree.sides(placement.path)?, placement.frames);
        Some(Self { mover, fixed, reach: first.reach, angular_error, length, sides, frames, hinge: None })
    }

    /// The joints in order from the plane to the mover, each with the gain of its relative motion.
    #[inline(always)]
    pub fn joints(&self) -> impl Iterator<Item = (&ChainJoint, f32)> {
        let [mover, fixed] = self.sides;
        fixed.iter().map(|joint| (joint, -joint.gain)).chain(mover.iter().rev().map(|joint| (joint, joint.gain)))
    }

    /// Metres that a point's slope may be off, and radians that the plane turns by itself.
    pub(super) fn doubts(&self) -> (f32, f32) {
        let rounding = 2.0 * (self.mover.error + self.fixed.error + self.angular_error * self.length);
        self.hinge.as_ref().map_or((rounding, 0.0), |hinge| (rounding * hinge.blur, hinge.angle))
    }

    /// A lower bound on the gap in every pose of the terms' box, which must hold the pose, from any unit `normal`. No
    /// more work goes into a bound of `enough`. `corners` are where the climbs start.
    #[inline(never)]
    pub fn sweep(&self, normal: Vec3, corners: [u8; 2], enough: f32, terms: Terms, budget: &mut Budget) -> Option<f32> {
        let (centre, skew) = (self.mover.pose.translation, 2.0 * self.angular_error);
        // `tilt` is how far the joints so far can have turned the normal.
        let ((rounding, mut tilt), mut chords) = (self.doubts(), Chords::new(normal));
        let mut pending = (None, Slope::zeroed());
        for (joint, gain) in self.joints() {
            budget.spend(cost::CERTIFICATE_JOINT);
            let (frame, term) = (self.frames.get(usize::from(joint.body))?, terms.get_mut(usize::from(joint.joint))?);
            let ([low, high], axis) = (term.range, frame.rotation.z);
            let (mut back, mut forth) = if gain < 0.0 { (high * gain, low * gain) } else { (low * gain, high * gain) };
            // A point's slope is within `spread` of the centre's.
            let (mut own, mut spread) = if joint.slides == 0 {
                let (arm, across, turn) = (centre - frame.translation, normal.cross(axis), max(-back, forth));
                let (lean, lever) = (across.length() + skew, axis.cross(arm).length() + self.reach + rounding);
                let doubt = lever * (tilt + lean * turn * (0.5 + turn * (1.0 / 6.0))) * ROUND_UP + rounding;
                tilt += lean * turn;
                (Slope { across, slope: across.dot(arm), doubt }, lean * self.reach + rounding)
            } else {
                (Slope { across: Vec3::ZERO, slope: normal.dot(axis), doubt: tilt * ROUND_UP + skew }, 0.0)
            };
            term.slope = own.slope * gain;
            if joint.is_shared != 0 || self.hinge.is_some() {
                let Some(whole) = self.of_joint((joint, gain), own, &mut pending, budget) else { continue };
                (own, back, forth, spread) = (whole, low, high, whole.across.length() * self.reach + rounding);
            }
            let Slope { across, slope, doubt } = own;
            // The least of `amount * slope - |amount| * doubt` over the joint's range.
            let worst = |slope: f32| min(back * (slope + doubt), forth * (slope - doubt));
            let ends = [[back * (slope + doubt), back], [forth * (slope - doubt), forth]];
            // The chord's value at the centre, and its slope. Where all points move one way, one end is the lesser.
            let [middle, rise] = if spread == 0.0 {
                [worst(slope), 0.0]
            } else if slope.abs() < spread + doubt {
                budget.spend(cost::CERTIFICATE_CHORD);
                let (below, above) = (worst(slope - spread), worst(slope + spread));
                let chord = [0.5 * (below + above), 0.5 * (above - below) / spread];
                chords.offer(across, chord, ends);
                chord
            } else if slope > 0.0 {
                ends[0]
            } else {
                ends[1]
            };
            chords.add(across, [middle, rise]);
            term.gap_loss += rise.abs() * spread - middle;
        }
        self.under(&chords, normal, corners, enough, budget)
    }

    /// A body's slope for each unit of its joint, with the hinge. The bodies of one joint can cancel, so theirs are summed
    /// in `pending`, for one joint at a time, and given with the last.
    #[inline(never)]
    fn of_joint(
        &self,
        (entry, gain): (&ChainJoint, f32),
        own: Slope,
        (number, sum): &mut (Option<u8>, Slope),
        budget: &mut Budget,
    ) -> Option<Slope> {
        budget.spend(cost::CERTIFICATE_SHARED);
        let (across, slope) = self.turned(own.across, own.slope);
        let mut own = Slope { across: across * gain, slope: slope * gain, doubt: own.doubt * gain.abs() };
        if number.take_if(|number| *number == entry.joint).is_some() {
            own = Slope { across: sum.across + own.across, slope: sum.slope + own.slope, doubt: sum.doubt + own.doubt };
        }
        let last = || self.joints().filter(|(other, _)| other.joint == entry.joint).last();
        if entry.is_shared != 0 && number.is_none() && last().is_some_and(|(last, _)| last.body != entry.body) {
            (*number, *sum) = (Some(entry.joint), own);
            return None;
        }
        Some(own)
    }

    /// The gap that the chords leave or, if that is not `enough`, the least that any choice of their ends does.
    #[inline(never)]
    pub(super) fn under(
        &self,
        chords: &Chords,
        normal: Vec3,
        corners: [u8; 2],
        enough: f32,
        budget: &mut Budget,
    ) -> Option<f32> {
        let (&Chords { direction, change, ref splits }, [mut on_mover, mut on_fixed], centre) =
            (chords, corners, self.mover.pose.translation);
        budget.spend(cost::CERTIFICATE);
        let open = normal.dot(centre - self.fixed.support(normal, &mut on_fixed, budget));
        let mut bound = |direction: Vec3, change: f32, budget: &mut Budget| {
            let length = direction.length();
            let lowest = match direction.normalized() {
                Some(unit) => direction.dot(self.mover.support(-unit, &mut on_mover, budget) - centre),
                None => -length * self.reach,
            };
            let padding = self.mover.padding() + self.fixed.padding() + self.mover.error * max(0.0, length - 1.0);
            open + lowest + change - change.abs() * (ROUND_UP - 1.0) - padding
        };
        let by_chords = bound(direction, change, budget);
        let count = splits.iter().filter(|split| split.worth > 0.0).count();
        if by_chords >= enough || count == 0 {
            return Some(by_chords);
        }
        let mut least = f32::INFINITY;
        for choice in 0..1usize << count {
            let Some(()) = budget.afford(cost::CERTIFICATE_CORNER) else { return Some(by_chords) };
            let (mut direction, mut change) = (direction, change);
            for (bit, split) in splits.iter().filter(|split| split.worth > 0.0).enumerate() {
                let [value, rise] = if choice >> (bit % MOST_SPLITS) & 1 == 0 { split.ends[0] } else { split.ends[1] };
                (direction, change) = (direction + split.across * rise, change + value);
            }
            least = Some(min(least, bound(direction, change, budget))).filter(|least| !least.is_nan())?;
        }
        Some(max(least, by_chords))
    }
}
