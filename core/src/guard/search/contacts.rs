//! Which close pairs are kept and watched, and their rows at the last output.

use bytemuck::Zeroable;

use super::rows::{Row, Slope};
use super::slowing::LEAST_SLACK;
use super::tubes::{RELAXATION, profile, uncertainty};
use super::wanted::Intent;
use super::{Search, cuts};
use crate::budget::Budget;
use crate::cost;
use crate::guard::proof::{
    ALLOWANCE, Amount, ChainJoint, Checked, ClosePair, Encounter, Joint, Prover, Span, Tables, View, afford, sound,
};
use crate::math::{Vec3, clamp, max, min, sqrt};

/// Metres of slack that a step is planned to end with.
pub const END_SLACK: f32 = 0.5 * ALLOWANCE;
/// The ticks for which an old row is kept, while the arm or its command moves.
const ROW_LIFE: u8 = 8;
/// An old row is kept only if its slopes differ from the new ones by this share.
const DISTINCT: f32 = 0.05;
/// A close pair goes back to the gap cache once its slack lasts this many ticks, and these metres besides.
const RELEASE: [f32; 2] = [3.0, 0.000_5];
/// The metres besides those for a tube, with a row and without.
const TUBE_RELEASE: [f32; 2] = [0.003, -0.000_35];
/// How many times as dear it is to move a contact sideways as away, and the most that this adds to any motion's price.
const SIDEWAYS: [f32; 2] = [25.0, 45.0];
/// The sine of the angle by which a push may move a contact sideways unchecked.
const LEAST_DRIFT: f32 = 0.05;
/// The share of what was learnt of a certificate's looseness that is kept for the next tick.
const MEMORY: f32 = 0.7;

/// What a row's gap gains by these amounts of its joints.
#[inline(always)]
pub fn gain<T>(slopes: &[Slope], joints: &[T], amount: impl Fn(&T) -> f32) -> f32 {
    slopes.iter().zip(joints).fold(0.0, |sum, (slope, joint)| sum + slope.gain * amount(joint))
}

/// The slack of a close pair's standing boxes, for a step in these rest poses' zones.
#[inline(never)]
pub fn standing_room(pair: &ClosePair, zones: u32) -> f32 {
    let room = |view, standing: f32| standing - pair.required.least(view, zones).over_box;
    min(room(View::Commanded, pair.standing[0]), room(View::Measured, pair.standing[1]))
}

/// A joint's axis, and how fast its body moves a point.
#[inline(always)]
fn velocity_of(encounter: &Encounter, joint: &ChainJoint, point: Vec3) -> Option<[Vec3; 2]> {
    let frame = encounter.frames.get(usize::from(joint.body))?;
    let axis = frame.rotation.z;
    Some([axis, if joint.slides == 0 { axis.cross(point - frame.translation) } else { axis }])
}

/// What a gap with these slopes loses over the standing box, and at the stop.
#[inline(never)]
fn losses(slopes: &[Slope], tables: &Tables) -> [f32; 2] {
    let joints = slopes.iter().zip(tables.joints.iter()).enumerate().filter(|(_, (slope, _))| slope.gain != 0.0);
    joints.fold([0.0; 2], |[standing, at_stop], (index, (slope, joint))| {
        let loss = |[low, high]: [f32; 2]| -slope.gain * if slope.gain > 0.0 { low } else { high };
        let (braking, course) = (slope.gain * (joint.brake.stop - joint.position()), tables.courses.get(index));
        [
            standing + loss(joint.around(Span::Standing(View::Measured), course)),
            at_stop + loss(uncertainty(joint, course)) - braking,
        ]
    })
}

/// The slope that gives the lowest point of an arc, if that `curves` away from the plane, over this way.
fn chord(slope: f32, curves: f32, way: f32) -> f32 {
    let level = -slope / (curves * way);
    match (curves > 0.0 && level > 0.0, level > 1.0) {
        (false, _) => slope,
        (true, true) => slope + 0.5 * curves * way,
        (true, false) => 0.5 * slope * level,
    }
}

impl Search<'_> {
    /// Releases the close pairs that have moved apart, and brings the rows up to the last output.
    #[inline(never)]
    pub(super) fn renew_contacts(&mut self, prover: &mut Prover, budget: &mut Budget) -> Checked<()> {
        for index in (0..prover.close_pairs().len()).rev() {
            let pair = sound(prover.close_pairs().get(index))?;
            let (slack, cached) = (pair.bounds[1] - pair.required.margin() - RELEASE[1], pair.cached);
            let rows = || self.rows.all().iter().filter(|row| row.cached == cached);
            // A tube's close pair costs more than its cached gap, even if that lasts only one tick.
            let is_dear = self.stops.are_in_step()
                && slack > if rows().next().is_some() { TUBE_RELEASE[0] } else { TUBE_RELEASE[1] };
            if (slack > 0.0 || is_dear)
                && !pair.required.is_lowered()
                && rows().all(|row| row.binds == 0)
                && self.minds(prover, index)
            {
                let pace = prover.tables().motion(pair.pieces.path, Amount::Growth, budget)?;
                if is_dear || slack > RELEASE[0] * pace {
                    budget.spend(cost::RELEASE);
                    prover.release(index)?;
                }
            }
        }
        let (mut ages, relaxed) =
            (self.is_command_moving, prover.clock().period / (prover.clock().period + RELAXATION));
        for (intent, joint) in self.intents.iter_mut().zip(prover.tables().joints.iter()) {
            (intent.kept, intent.linearised_at) = (joint.position() - intent.linearised_at, joint.position());
            ages |= intent.kept != 0.0;
        }
        for (row, slopes) in self.rows.each() {
            budget.spend(cost::ROW + cost::ROW_JOINT * slopes.len());
            row.gap += gain(slopes, self.intents, |intent| intent.kept);
            slopes.iter_mut().for_each(|slope| slope.looseness *= MEMORY);
            row.lift = if row.binds == 0 { 0.0 } else { row.lift - relaxed * max(0.0, row.lift - row.level) };
            (row.sink, row.was_binding, row.binds) = (MEMORY * row.sink, row.binds, 0);
            row.age += u8::from(ages && row.age != 0);
        }
        let is_close = |row: &Row| prover.close_pairs().iter().any(|pair| pair.cached == row.cached);
        sound(self.rows.remove(|_, row| row.age > ROW_LIFE || !is_close(row)))?;
        for close in 0..prover.close_pairs().len() {
            if let Some(index) = self.rows.find(sound(prover.close_pairs().get(close))?.cached) {
                self.linearise(prover, index, close, budget)?;
            }
        }
        Ok(())
    }

    /// Gives a close pair a row, in place of the oldest or the loosest if there is no room.
    pub(super) fn add_contact(&mut self, prover: &mut Prover, close: usize, budget: &mut Budget) -> Checked<()> {
        if self.rows.is_full() {
            // With their number in sight, the compiler would unroll the loop.
            let (mut loosest, mut most) = (0, f32::MIN);
            for (index, row) in core::hint::black_box(self.rows.all()).iter().enumerate() {
                let needlessness = f32::from(row.age) + f32::from(row.binds == 0) + row.room;
                (loosest, most) = if needlessness > most { (index, needlessness) } else { (loosest, most) };
            }
            sound(self.rows.remove(|index, _| index == loosest))?;
        }
        let &ClosePair { cached, group, .. } = sound(prover.close_pairs().get(close))?;
        let index = sound(self.rows.push(Row { cached, group, gap: f32::NEG_INFINITY, ..Row::zeroed() }, None))?;
        self.intents.iter_mut().zip(prover.output()).for_each(|(intent, &output)| intent.linearised_at = output);
        self.linearise(prover, index, close, budget)
    }

    /// Releases the close pairs that have no row and need no more than the margin. Gives whether there were any.
    #[inline(never)]
    pub(super) fn release_unwatched(&mut self, prover: &mut Prover) -> Checked<bool> {
        let count = prover.close_pairs().len();
        for index in (0..count).rev() {
            let pair = sound(prover.close_pairs().get(index))?;
            let is_apart = max(pair.gap, pair.clearance) >= pair.required.margin() + END_SLACK;
            if is_apart
                && !pair.required.is_lowered()
                && self.rows.find(pair.cached).is_none()
                && self.minds(prover, index)
            {
                prover.release(index)?;
            }
        }
        Ok(prover.close_pairs().len() < count)
    }

    /// Makes a row that of a close pair at the last output, and gives all of that pair's rows their slacks.
    #[inline(never)]
    fn linearise(&mut self, prover: &mut Prover, index: usize, close: usize, budget: &mut Budget) -> Checked<()> {
        let pieces = prover.inspect(close, budget)?.pieces;
        self.cut_if_trapped(prover, index, close)?;
        afford(budget, cost::CONTACT + cost::CONTACT_JOINT * self.intents.len())?;
        let (tables, placement) = prover.place(&pieces, None::<fn(&Joint) -> f32>, budget)?;
        let (pair, encounter) = (sound(tables.close.get(close))?, sound(Encounter::new(&placement, budget))?);
        let noise = 2.0 * (encounter.mover.error + encounter.fixed.error);
        self.intents.iter_mut().for_each(|intent| intent.kept = 0.0);
        let own = self.own();
        for (joint, gain) in encounter.joints().filter(|(joint, _)| own.contains(&joint.joint.into())) {
            let [axis, velocity] = sound(velocity_of(&encounter, joint, pair.point))?;
            let (mut slope, intent) =
                (pair.normal.dot(velocity), sound(self.intents.get_mut(usize::from(joint.joint)))?);
            if self.stops.are_in_step() && intent.is_finger != 0 {
                let Joint { brake, last, .. } = sound(tables.joints.get(usize::from(joint.joint)))?;
                let way = gain * (intent.way + brake.stop - last.output);
                slope = chord(slope, pair.normal.dot(axis.cross(velocity)), way);
            }
            // A joint that cannot be told from blameless is left exactly alone.
            intent.kept += if slope.abs() > noise { slope * gain } else { 0.0 };
        }
        if self.stops.are_in_step() && self.is_command_moving && pair.gap < self.nearest {
            self.nearest = pair.gap;
            sound(self.find_sideways(&encounter, pair, budget))?;
        }
        let mut is_worth_keeping = false;
        for (row, slopes) in self.rows.each().filter(|(row, _)| row.cached == pair.cached) {
            // A finger's slope changes as it turns, and not because another corner has come down.
            let fingers = slopes.iter_mut().zip(self.intents.iter()).filter(|(_, it)| it.is_finger != 0);
            fingers.filter(|_| self.stops.are_in_step()).for_each(|(slope, intent)| slope.gain = intent.kept);
            let differences = slopes
                .iter()
                .zip(self.intents.iter())
                .map(|(old, new)| (old.gain - new.kept).abs() - DISTINCT * new.kept.abs());
            // A row under the gap has been shown wrong.
            let is_of_use = row.gap >= pair.gap - LEAST_SLACK && differences.sum::<f32>() > 0.0;
            is_worth_keeping |= row.age == 0 && is_of_use;
            (row.gap, row.age) = (max(row.gap, pair.gap), if is_of_use || row.age == 0 { row.age } else { u8::MAX });
        }
        if is_worth_keeping && !self.rows.is_full() {
            let row = Row { age: 1, ..*sound(self.rows.all().get(index))? };
            sound(self.rows.push(row, Some(index)))?;
        }
        let (row, slopes) = sound(self.rows.get(index))?;
        (row.gap, row.group) = (pair.gap, pair.group);
        slopes.iter_mut().zip(self.intents.iter()).for_each(|(slope, intent)| slope.gain = intent.kept);
        sound(self.rows.remove(|_, row| row.age == u8::MAX))?;
        self.find_slacks(tables, pair, budget);
        Ok(())
    }

    /// Pushing each joint by its slope, in `kept`, moves a contact along its plane as well as away from it. Finds the
    /// direction of the joints that does so most. Its squared length is the share of it that a projection leaves out.
    /// Fingers have no part in it, or the arm would make up for where they are.
    #[inline(never)]
    fn find_sideways(&mut self, encounter: &Encounter, pair: &ClosePair, budget: &mut Budget) -> Option<()> {
        budget.spend(cost::CONTACT + 2 * cost::CONTACT_JOINT * self.intents.len());
        let own = self.own();
        let velocities = || {
            encounter.joints().filter(|(joint, _)| own.contains(&joint.joint.into())).filter_map(|(joint, gain)| {
                Some((usize::from(joint.joint), velocity_of(encounter, joint, pair.point)?[1] * gain))
            })
        };
        let push = |index: usize| {
            self.intents.get(index).filter(|it| it.is_finger == 0).map_or(0.0, |it| it.kept * it.mobility * it.mobility)
        };
        let pushed = velocities().fold(Vec3::ZERO, |sum, (index, velocity)| sum + velocity * push(index));
        let along = pushed - pair.normal * pushed.dot(pair.normal);
        // A small drift is left alone, since its direction is noise.
        let along = along.normalized().filter(|_| along.length() > LEAST_DRIFT * pushed.length()).unwrap_or(Vec3::ZERO);
        self.intents.iter_mut().for_each(|intent| intent.sideways = 0.0);
        for (index, velocity) in velocities() {
            let intent = self.intents.get_mut(index)?;
            intent.sideways += if intent.is_finger == 0 { intent.mobility * velocity.dot(along) } else { 0.0 };
        }
        let length = sqrt(self.intents.iter().map(|intent| intent.sideways * intent.sideways).sum());
        let ratio = length * length / max(pushed.dot(pair.normal), f32::MIN_POSITIVE);
        let taken = sqrt(1.0 - 1.0 / sqrt(1.0 + min(SIDEWAYS[0] * ratio, SIDEWAYS[1])));
        for intent in self.intents.iter_mut() {
            // A joint that has next to no part in it is left exactly alone.
            intent.sideways =
                if intent.sideways.abs() > 0.01 * length { taken * intent.sideways / length } else { 0.0 };
        }
        Some(())
    }

    #[inline(always)]
    fn find_slacks(&mut self, tables: &Tables, pair: &ClosePair, budget: &mut Budget) {
        let (required, joints, is_point) = (&pair.required, &*tables.joints, pair.standing[1] == pair.gap);
        let wanted = |intent: &Intent| [intent.wanted.output, intent.wanted.stop];
        let zones = match required.at_rest(u32::MAX).over_box < required.margin() {
            true => tables.zones(|index, _| self.intents.get(index).map_or([f32::NAN; 2], wanted), budget),
            false => 0,
        };
        // For now, `room` and `end` are the gap over the standing box and at the stop.
        let (mut lowest, mut braking) = (f32::INFINITY, 0.0);
        for (row, slopes) in self.rows.each().filter(|(row, _)| row.cached == pair.cached) {
            (row.room, row.end) = (row.gap, row.gap);
            if !is_point {
                budget.spend(cost::LOSS_JOINT * joints.len());
                let [standing, at_stop] = losses(slopes, tables);
                (row.room, row.end) = (row.gap - standing, row.gap - at_stop);
                braking = min(braking, gain(slopes, joints, |joint| joint.brake.stop - joint.position()));
            }
            lowest = min(lowest, row.room);
        }
        // What the certificate takes off the standing box beyond the first order.
        let bias = lowest - pair.standing[1];
        let (commanded, measured) = (required.least(View::Commanded, zones), required.least(View::Measured, zones));
        let is_guessed = pair.cuts > 0 && !self.stops.are_in_step();
        let room = if is_guessed { cuts::expected_room(pair, joints) } else { standing_room(pair, zones) };
        // Pieces that are inside may be kept where they are, and no more.
        let is_pose_inside = required.is_lowered() || min(commanded.at_pose, measured.at_pose) < required.margin();
        let inside = if is_pose_inside { required.allowance() + braking } else { END_SLACK };
        for (row, slopes) in self.rows.each().filter(|(row, _)| row.cached == pair.cached) {
            let (standing, at_stop) = (row.room, row.end);
            if self.stops.are_in_step() {
                (row.floors, row.reserve) = ([commanded.over_box, measured.over_box], LEAST_SLACK);
                let is_read = tables.joints.iter().any(|joint| joint.error != [0.0; 2]);
                let expected = if is_read { profile(row, slopes, tables, Span::Standing, budget).slack } else { room };
                // Over a wide range, such as that of a jaw on an object, a link can dip far less than its slope says.
                (row.room, row.curve) = (max(room, expected), row.curve + min(0.0, expected - room));
                row.end = at_stop - measured.over_box - min(0.0, row.curve);
                if is_pose_inside {
                    // A rest pose may let the pieces close by more than their allowance.
                    let is_resting = required.at_rest(zones).over_box < required.margin();
                    let to_pose = match is_resting && measured.at_pose >= commanded.at_pose {
                        true => pair.gap + braking - commanded.at_pose,
                        false => inside,
                    };
                    row.end = min(max(row.end, END_SLACK), to_pose + (row.gap - pair.gap));
                }
                continue;
            }
            row.room = room + (standing - lowest);
            row.headroom = row.room + max(0.0, at_stop - standing);
            row.end = at_stop - bias - required.at_rest(zones).over_box;
            if required.is_lowered() {
                row.end = max(row.end, min(inside + (row.gap - pair.gap), max(row.headroom, END_SLACK)));
            }
            row.reserve = LEAST_SLACK + clamp(0.25 * bias, 0.0, LEAST_SLACK);
        }
    }
}
