//! The gaps that two pieces must keep. This is the only place where one can be less than the margin.
//!
//! Each view has two. `at_pose` is for the pose itself and follows the gap up, so that a gap is never closed again.
//! `over_box` is for the whole box, and stays where the pieces were found, so that a step has room. While that is under
//! the margin, `at_pose` holds even above it: so however often a box is found anew, the arm gets no closer.

use super::*;

/// Metres by which steps may close the gap of pieces that are inside their margin, in all.
pub const ALLOWANCE: f32 = 0.000_08;
/// Metres that a box may reach under what is left of that. With no room at all, no step could be proven.
pub(super) const LEAST_ROOM: f32 = 0.000_018;
/// Metres that a box may reach under the standing one, while both are over where the pieces were found.
const BOX_ROOM: f32 = 0.005;

/// Metres over the margin from which a reading can count as sunk.
const SINKING: f32 = 0.001;
/// Metres of gap that a reading can gain over its mark, and have to give back. A greater jump counts for nothing.
const BELIEVED: f32 = 0.001;

/// How often the measured box can be found anew after it was displaced. Its bound can fall when its plane changes.
const FINDINGS: u8 = 4;

/// What has moved a pose: a change of the world or of the readings, and the arm's own stop.
const BY_WORLD: u8 = 1;
const BY_STOP: u8 = 2;

/// A change of the world, and one that moved the gap by over the allowance.
const CHANGE: u8 = 1;
const LARGE_CHANGE: u8 = 2;

/// The parts of the allowance in which its use is counted. The count starts from 1 after a change of the world, and from
/// `STEPPED` after a step, which leaves room for rounding between the two.
const PARTS: f32 = 60_000.0;
const STEPPED: u16 = 16;

/// In metres.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Least {
    pub at_pose: f32,
    pub over_box: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    least: Least,
    /// The pose's gap less `at_pose`, when it was last witnessed: what steps have left of the allowance.
    slack: f32,
    /// The parts of the allowance that the last step has used, whichever joints are stuck: so far, and with its stop.
    spent: [u16; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Required {
    margin: f32,
    commanded: Record,
    measured: Record,
    /// What these pieces need at the rest poses of `rests`, a bit each.
    at_rest: Least,
    rests: u32,
    /// Seconds since the outputs last needed less than the margin.
    outside: f32,
    /// The gap at the reading under which it has [sunk](Self::is_sunk). No reading lowers it outside a zone.
    sunk_under: f32,
    /// What has moved each view's pose since it was found, besides steps: [`BY_WORLD`], [`BY_STOP`], both or neither.
    displaced: [u8; 2],
    /// What has come since the last proven step: 0, [`CHANGE`] or [`LARGE_CHANGE`].
    change: u8,
    /// How often the measured box may yet be found anew.
    findings: u8,
}

impl Record {
    /// Requires this much of a pose that has this gap, or the gap less the allowance if that is more.
    fn follow(&mut self, at_pose: f32, gap: f32) {
        self.least.at_pose = max(at_pose, gap - ALLOWANCE);
        self.slack = gap - self.least.at_pose;
    }
}

fn left(used: u16) -> f32 {
    ALLOWANCE * max(0.0, 1.0 - f32::from(used) / PARTS)
}

#[inline(never)]
fn parts_used(slack: f32) -> u16 {
    (PARTS * (1.0 - clamp(slack, 0.0, ALLOWANCE) / ALLOWANCE)) as u16
}

impl Required {
    /// The margin. With any parts `used`, a change of the world may have put the pieces inside it.
    pub(super) fn new(margin: f32, used: u16) -> Self {
        let (least, is_changed) = (Least { at_pose: margin, over_box: margin }, u8::from(used != 0));
        let commanded = Record { least, slack: left(used), spent: [0; 2] };
        let (measured, displaced) = (Record { spent: [used; 2], ..commanded }, [is_changed * BY_WORLD, BY_WORLD]);
        let found = Self { displaced, change: is_changed * CHANGE, findings: FINDINGS, ..Zeroable::zeroed() };
        Self { margin, commanded, measured, at_rest: least, sunk_under: f32::MIN, ..found }
    }

    fn record(&self, view: View) -> &Record {
        if view == View::Commanded { &self.commanded } else { &self.measured }
    }

    fn record_mut(&mut self, view: View) -> &mut Record {
        if view == View::Commanded { &mut self.commanded } else { &mut self.measured }
    }

    fn displaced_mut(&mut self, view: View) -> &mut u8 {
        if view == View::Commanded { &mut self.displaced[0] } else { &mut self.displaced[1] }
    }

    pub fn margin(&self) -> f32 {
        self.margin
    }

    /// For a step that lies in these rest poses' zones.
    #[inline(never)]
    pub fn least(&self, view: View, zones: u32) -> Least {
        let (own, rest) = (self.record(view).least, self.at_rest(zones));
        let is_held = own.over_box < self.margin && self.rests & zones == 0;
        let at_pose = if is_held { own.at_pose } else { min(own.at_pose, rest.at_pose) };
        Least { at_pose, over_box: min(own.over_box, rest.over_box) }
    }

    pub fn at_rest(&self, zones: u32) -> Least {
        if self.rests & zones == 0 { Least { at_pose: self.margin, over_box: self.margin } } else { self.at_rest }
    }

    #[inline(never)]
    pub fn is_lowered(&self) -> bool {
        let (a, b) = (self.commanded.least, self.measured.least);
        min(min(a.at_pose, a.over_box), min(b.at_pose, b.over_box)) < self.margin
    }

    /// Whether a change of the world has come since the last step that was proven for these pieces.
    pub fn is_changed(&self) -> bool {
        self.change != 0
    }

    pub(super) fn is_pose_displaced(&self, view: View) -> bool {
        (if view == View::Commanded { self.displaced[0] } else { self.displaced[1] }) != 0
    }

    /// What the poses may close by, as far as is known.
    pub fn allowance(&self) -> f32 {
        let Record { least, slack, .. } = self.measured;
        clamp(min(min(self.commanded.slack, slack), self.unpaid(least.at_pose + slack, 0)), 0.0, ALLOWANCE)
    }

    /// What the joints that close this gap at the reading may take off it, if those that open it are stuck.
    #[inline(never)]
    pub(super) fn unpaid(&self, gap: f32, zones: u32) -> f32 {
        left(self.measured.spent[0]) + max(0.0, gap - self.mark(zones))
    }

    /// In a rest pose's zone, a reading has not sunk before it is under that pose.
    fn mark(&self, zones: u32) -> f32 {
        min(self.sunk_under, if self.rests & zones == 0 { f32::MAX } else { self.at_rest.at_pose + ALLOWANCE })
    }

    /// Whether the reading is deeper than steps could have taken it.
    pub fn is_sunk(&self) -> bool {
        self.measured.least.at_pose + self.measured.slack < self.sunk_under
    }

    /// The parts of the allowance that steps have used.
    #[inline(never)]
    pub(super) fn used(&self) -> u16 {
        let may_be_inside = self.is_lowered() || self.is_pose_displaced(View::Commanded);
        1 + u16::from(may_be_inside) * parts_used(min(self.commanded.slack, self.measured.slack))
    }

    /// The same, once the accepted stop has been followed.
    pub(super) fn used_at_stop(&self) -> u16 {
        self.used().max(self.commanded.spent[1]).max(self.measured.spent[1])
    }

    /// The world has changed, and left this gap at the output. What it did to the gap, it does to what is required.
    /// These pieces may have taken the place of others, so they get no more allowance than those had not `used`.
    pub(super) fn change_world(&mut self, found: Option<Witnessed>, used: u16) {
        let Record { least: Least { at_pose: before, over_box }, slack: spare, .. } = self.commanded;
        // The pair that was counted keeps its own, and its stop is yet to use that.
        if used.saturating_sub(2) > self.used_at_stop() || !self.is_lowered() {
            for Record { slack, spent, .. } in [&mut self.commanded, &mut self.measured] {
                (*slack, *spent) = (min(*slack, left(used)), [used; 2]);
            }
        }
        (self.displaced[0], self.change) = (BY_WORLD, CHANGE);
        self.read(true, true, false);
        self.forget_rests();
        let found = found.filter(|_| over_box < self.margin).inspect(|&found| self.find_pose(View::Commanded, found));
        if let Some(found) = found.filter(|_| before < self.margin) {
            let (room, least, shift) = (self.room(), &mut self.commanded.least, found.gap() - (before + spare));
            // A stop can take the pose under what its box required.
            let most = if least.over_box + shift > found.gap() { found.gap() - room } else { least.at_pose };
            least.over_box = min(self.margin, min(most, least.over_box + shift));
            self.sunk_under = min(self.sunk_under + shift, self.margin + SINKING);
            self.change = if shift.abs() > ALLOWANCE { LARGE_CHANGE } else { CHANGE };
        }
    }

    /// The arm has moved along its stop, which may give back gap, or which a change of the world overtook.
    pub(super) fn follow_stop(&mut self) {
        let may_be_inside = self.is_changed() || self.commanded.least.over_box < self.margin;
        self.displaced = [self.displaced[0] | (BY_STOP * u8::from(may_be_inside)), self.displaced[1] | BY_STOP];
        self.measured.spent[0] = self.measured.spent[1];
    }

    /// The readings have moved the measured pose, or the measured box beyond the accepted one. Once they agree with
    /// the outputs, nothing is kept of those before.
    pub(super) fn read(&mut self, has_pose_moved: bool, has_box_grown: bool, agree: bool) {
        if agree {
            self.measured = Record { spent: [0; 2], ..self.commanded };
            (self.sunk_under, self.displaced[1]) = (f32::MIN, BY_WORLD);
        }
        self.displaced[1] |= BY_WORLD * u8::from(has_pose_moved);
        self.findings = if has_box_grown || agree { FINDINGS } else { self.findings };
    }

    /// Takes in the gap at a view's standing pose. A displaced pose keeps what is left of its allowance, and gets no
    /// more. Its own stop uses that up as a step does.
    #[inline(never)]
    pub(super) fn find_pose(&mut self, view: View, found: Witnessed) {
        let (margin, gap, least) = (self.margin, found.gap(), self.least(view, 0));
        let (displaced, record) = (core::mem::take(self.displaced_mut(view)), self.record_mut(view));
        let spared = gap - clamp(record.slack, 0.0, ALLOWANCE);
        let at_pose = match displaced {
            0 => least.at_pose,
            BY_STOP if min(least.at_pose, least.over_box) < margin => min(least.at_pose, gap),
            _ if min(least.at_pose, gap) >= margin => max(margin, spared),
            _ => spared,
        };
        record.follow(at_pose, gap);
        // One step may take the pieces out again before any time has passed.
        self.pass(0.0);
    }

    /// Takes the gap at the reading before [`Self::find_pose`] does, and the standing box's bound. A stuck joint can seem to
    /// open that gap by `blur`.
    pub(super) fn move_mark(&mut self, Witnessed(gap): Witnessed, [standing, blur]: [f32; 2], zones: u32) {
        let (Record { least, slack, spent }, highest) = (self.measured, self.margin + SINKING);
        if self.sunk_under == f32::MIN {
            // Pieces that may stand in for others get no room before the reading has surely risen.
            self.sunk_under = min(highest, gap + if spent[1] < STEPPED { -ALLOWANCE } else { ALLOWANCE + blur });
        } else if standing > self.sunk_under {
            // A mark that even the standing box has left under it may be that of a wild reading.
            let doubted = gap - if gap - (least.at_pose + slack) > BELIEVED { ALLOWANCE } else { BELIEVED };
            self.sunk_under = max(self.sunk_under, min(min(highest, self.commanded.least.at_pose), doubted));
        }
        // A reading that is no deeper than a rest pose has not sunk in that pose's zone, nor once it leaves.
        self.sunk_under = clamp(gap, self.mark(zones), self.sunk_under);
    }

    /// What the commanded box gets under the output at which it is found.
    fn room(&self) -> f32 {
        let Record { least, slack, .. } = self.commanded;
        if least.at_pose < self.margin { clamp(slack + LEAST_ROOM, LEAST_ROOM, ALLOWANCE) } else { ALLOWANCE }
    }

    /// Lowers a displaced box's gap, if it fails that by this bound, which a witnessed plane gave.
    pub(super) fn find_box(&mut self, view: View, bound: f32, _: Witnessed) {
        let is_displaced = if view == View::Commanded { self.is_changed() } else { self.findings != 0 };
        if is_displaced && bound.is_finite() && bound < self.record(view).least.over_box {
            let (Record { least, slack, .. }, is_read) = (self.measured, view == View::Measured);
            self.record_mut(view).least.over_box = bound - if is_read { ALLOWANCE } else { self.room() };
            // A closing joint that is held back widens the box, and must not be paid for again and again by the same gap.
            if self.findings == FINDINGS {
                let paid = self.sunk_under + (least.over_box - self.measured.least.over_box);
                self.sunk_under = clamp(least.at_pose + slack, self.sunk_under, paid);
            }
            self.findings -= u8::from(is_read);
        }
    }

    /// Lets a box's gap follow a bound up: closely, if it is `tight` and the outputs are outside the margin or an
    /// obstacle has moved them.
    #[inline(never)]
    pub(super) fn raise_box(&mut self, view: View, bound: f32, is_tight: bool) {
        let (margin, change, record) = (self.margin, self.change, self.record_mut(view));
        let is_close = is_tight && (record.least.at_pose >= margin || change == LARGE_CHANGE);
        let room = if is_close || bound >= margin + ALLOWANCE { ALLOWANCE } else { BOX_ROOM };
        record.least.over_box = max(min(margin, bound - room), record.least.over_box);
    }

    /// Takes away the room that the box had inside the margin. That may overtake a stop, as a change of the world does.
    pub(super) fn end_room(&mut self, bound: f32) {
        let before = self.commanded.least.over_box;
        self.raise_box(View::Commanded, bound, true);
        self.change = self.change.max(CHANGE * u8::from(self.commanded.least.over_box > before));
    }

    pub(super) fn pass(&mut self, period: f32) {
        self.outside = if self.commanded.least.at_pose < self.margin { 0.0 } else { self.outside + period };
    }

    /// Whether the box may still go inside the margin, though the outputs have kept it for these seconds.
    pub(super) fn is_overdue(&self, seconds: f32) -> bool {
        let Least { at_pose, over_box } = self.commanded.least;
        self.outside >= seconds && over_box < self.margin && at_pose >= self.margin
    }

    /// A step in these zones has been accepted, with this bound over its box, this slack at its poses without its stop and
    /// with it, and this gap if its pose was measured.
    #[inline(never)]
    pub(super) fn reach(&mut self, view: View, bound: f32, slacks: [f32; 2], found: Option<Witnessed>, zones: u32) {
        let (allowed, margin, record) = (self.least(view, zones), self.margin, self.record_mut(view));
        record.least.over_box = max(allowed.over_box, min(record.least.over_box, bound - ALLOWANCE));
        if let Some(found) = found {
            record.follow(allowed.at_pose, found.gap());
            record.spent = slacks.map(|slack| STEPPED.max(1 + parts_used(slack)));
        } else {
            (record.least.at_pose, record.slack, record.spent) = (margin, ALLOWANCE, [0; 2]);
            *self.displaced_mut(view) = BY_WORLD * u8::from(view == View::Measured);
            self.sunk_under = if view == View::Measured { f32::MIN } else { self.sunk_under };
        }
        self.change = 0;
    }

    pub(super) fn forget_rests(&mut self) {
        self.rests = 0;
    }

    /// Takes in the gap at a rest pose that lists these pieces, and the bound over its resolution. The deepest is kept.
    pub(super) fn find_rest(&mut self, zone: u32, found: Witnessed, bound: f32) {
        if bound.is_finite() && bound < self.at_rest(u32::MAX).over_box {
            let at_pose = if found.gap() < self.margin { found.gap() - ALLOWANCE } else { self.margin };
            (self.at_rest, self.rests) = (Least { at_pose, over_box: bound - ALLOWANCE }, zone);
        }
    }
}
