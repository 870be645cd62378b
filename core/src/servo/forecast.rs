//! Where the servo model can go if a step is followed by its stop, in ticks of any lengths or in none; and what the
//! readings say of the model. `docs/safety.md` gives the argument.

use bytemuck::{Pod, Zeroable};

use super::{Follower, RISE, SPEED_SHARE, Transition, error, sag};
use crate::math::{Pose, clamp, max, min};
use crate::model::{Model, records::ResponseRecord};
use crate::stop::{Way, sum, up_to};

/// The stop, the velocity, the rest of the way to the target, and what the delay holds back.
pub const LINES: usize = 4;

/// The activity with which pieces that are found inside their margin can be moved apart.
const CRAWL: f32 = 0.1;
/// The most by which a joint is taken to trail its target, for each unit of its velocity over the frequency and of 1 plus
/// the damping.
const MOST_TRAIL: f32 = 3.0;
/// A joint's output and its stop. `line` is the way's if the joint stops in step with the others, and else zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ahead {
    pub output: f32,
    pub stop: f32,
    pub line: f32,
    /// The outputs within the lag, less this one.
    pub sent: [f32; 2],
    pub way: Way,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Servo {
    pub follower: Follower,
    /// The sag at the last output, and the bound on the error: now, and at rest.
    pub sag: f32,
    pub error: f32,
    pub least_error: f32,
    /// Where the joint may be around an output that it crawls past.
    pub crawling: [f32; 2],

    /// How far the reading is below or above the bound. The most that it has been in this settling time and the last,
    /// and in this one alone; and the seconds of this one so far.
    pub excess: f32,
    pub peak: [f32; 2],
    recent: [f32; 2],
    seconds: f32,

    /// What a forecast is for, and what it gives: each line and its thickening, and the core of the tube.
    pub course: Ahead,
    pub lines: [[f32; 2]; LINES],
    pub core: [f32; 2],
    /// Scratch: the sag at the stop, the target's step, and activities.
    far_sag: f32,
    step: f32,
    activities: [f32; 2],
}

fn each<T: AsRef<Servo>>(joints: &[T], of: impl Fn(&Servo) -> f32) -> impl Iterator<Item = f32> {
    joints.iter().map(move |joint| of(joint.as_ref()))
}

/// Lets a period pass, in which the servos followed the pose of `frames`.
pub fn advance<T: AsRef<Servo> + AsMut<Servo>>(
    model: &Model,
    transition: &Transition,
    (pose, frames): (&[f32], &[Pose]),
    joints: &mut [T],
) -> Option<()> {
    let response = model.response()?;
    joints.iter_mut().for_each(|joint| joint.as_mut().sag = 0.0);
    sag(model, frames, |joint, sag| joints.get_mut(joint).into_iter().for_each(|it| it.as_mut().sag += sag))?;
    for (servo, output) in joints.iter_mut().map(T::as_mut).zip(pose) {
        servo.follower.advance(output + servo.sag, transition, response);
        servo.seconds += transition.period;
    }
    for index in 0..joints.len() {
        let now = error(model, index, each(joints, |servo| servo.follower.activity))?;
        let crawling = error(model, index, core::iter::repeat(response.activity(CRAWL)))?;
        let servo = joints.get_mut(index)?.as_mut();
        servo.least_error = model.tunings.get(index)?.error;
        (servo.error, servo.crawling) = (now, sum(up_to(servo.sag), [-crawling, crawling]));
    }
    Some(())
}

/// Works out every joint's `lines` and `core` from its `course`. The frames are those at the stop.
pub fn forecast<T: AsRef<Servo> + AsMut<Servo>>(
    model: &Model,
    response: &ResponseRecord,
    frames: &[Pose],
    [period, window]: [f32; 2],
    joints: &mut [T],
) -> Option<()> {
    joints.iter_mut().for_each(|joint| joint.as_mut().far_sag = 0.0);
    sag(model, frames, |joint, sag| joints.get_mut(joint).into_iter().for_each(|it| it.as_mut().far_sag += sag))?;
    let seconds = each(joints, |servo| servo.course.way.seconds).fold(0.0, max);
    let (most, mut trailing) = (1.0 + response.overshoot(), [0.0, f32::MIN_POSITIVE]);
    for servo in joints.iter_mut().map(T::as_mut) {
        // The sag is taken to change evenly from the last output to the stop.
        let Follower { target, state, .. } = servo.follower;
        servo.step =
            servo.course.output + servo.far_sag - (servo.far_sag - servo.sag) * seconds / (period + seconds) - target;
        trailing = sum(trailing, [(servo.step - state.y) * state.z, state.z * state.z]);
    }
    // Joints that move steadily trail their targets in proportion to their velocities, so one line holds both. Any
    // proportion would be sound; this one leaves the least for the next line.
    let trail = clamp(trailing[0] / trailing[1], 0.0, MOST_TRAIL * (1.0 + response.damping));
    let ([back, forth], held_back) = (response.swing(-trail, 1.0), min(most, response.delay * response.briskness()));
    let mut lengths = [0.0, f32::MIN_POSITIVE];
    for servo in joints.iter_mut().map(T::as_mut) {
        let (Ahead { output, line, way, sent, .. }, Follower { target, state, activity }) =
            (servo.course, servo.follower);
        let (offset, pending) = (state.y - servo.step, (state.x - servo.step) * held_back);
        let stop = line + (output + servo.far_sag - (target + servo.step));
        let apart = sum(way.near.map(|near| 2.0 * near), up_to(way.line - line)).map(|way| most * way);
        let lagging =
            if model.lag() > 0.0 { sum(sent, up_to(-way.line * min(window / way.seconds, 1.0))) } else { [0.0; 2] };
        // The outputs themselves are in the tube too.
        let unsagged = [min(0.0, min(-servo.sag, -servo.far_sag)), max(0.0, max(-servo.sag, -servo.far_sag))];
        let start = servo.follower.position() + (trail + back) * state.z - response.overshoot() * pending;
        servo.core = [apart, unsagged, [min(0.0, lagging[0]), max(0.0, lagging[1])]].into_iter().fold([start; 2], sum);
        let (moving, rest) = ((forth - back) * state.z, -most * (offset + trail * state.z));
        servo.lines = [most * stop, moving, rest, most * pending].map(|along| [along, 0.0]);
        lengths = sum(lengths, [moving.abs(), moving.abs() + rest.abs()]);
        // If no tick follows, the velocity and the acceleration swing as the position does.
        let pull = -offset - 2.0 * response.damping * state.z;
        let ([slowest, fastest], [least, hardest]) =
            (response.swing(state.z, pull), response.swing(pull, -state.z - 2.0 * response.damping * pull));
        let braking =
            min(response.frequency * max(-least, hardest), (fastest - slowest) / min(period, response.period));
        let free = max(braking, SPEED_SHARE * response.frequency * max(-slowest, fastest));
        // A stop is no harsher than a halt from its speed.
        let speed = if way.seconds > 0.0 { (way.line.abs() + way.near[1] - way.near[0]) / way.seconds } else { 0.0 };
        let stopping = max(free, speed * response.halting());
        let travel = moving.abs() + rest.abs() + pending.abs();
        let risen = |speed: f32, travel: f32| {
            clamp(response.activity(speed), activity, activity + RISE * response.frequency * travel)
        };
        servo.activities = [risen(free, travel), risen(stopping, travel + most * stop.abs() + (apart[1] - apart[0]))];
    }
    for index in 0..joints.len() {
        let at = |level: usize| error(model, index, each(joints, |it| *it.activities.get(level).unwrap_or(&f32::NAN)));
        let (free, stopping, servo) = (at(0)?, at(1)?, joints.get_mut(index)?.as_mut());
        let now = servo.error;
        servo.core = sum(servo.core, [-now, now]);
        let (growth, share) = (max(0.0, free - now), lengths[0] / lengths[1]);
        (servo.lines[0][1], servo.lines[1][1], servo.lines[2][1]) =
            (max(0.0, stopping - free), share * growth, (1.0 - share) * growth);
    }
    Some(())
}

impl Servo {
    pub fn at(position: f32) -> Self {
        Self { follower: Follower::at(position), ..Self::zeroed() }
    }

    /// The last reading less the model's position, if it was outside the bound; and else zero.
    pub fn stray(&self) -> f32 {
        if self.excess == 0.0 { 0.0 } else { self.excess + self.error.copysign(self.excess) }
    }

    /// Takes in a reading, if there is one. Gives how far outside its bound the joint has lately been.
    pub fn read(&mut self, reading: Option<f32>, response: &ResponseRecord) -> f32 {
        let off = reading.map_or(0.0, |reading| reading - self.follower.position());
        self.excess = off - clamp(off, -self.error, self.error);
        let [low, high] = up_to(self.excess);
        // A joint that has been let go swings through its bound, so what was seen of it counts until that is over.
        if self.seconds > response.settling() {
            (self.peak, self.recent, self.seconds) = (self.recent, [0.0; 2], 0.0);
        }
        [self.peak, self.recent] = [self.peak, self.recent].map(|[least, most]| [min(low, least), max(high, most)]);
        self.peak[1] - self.peak[0]
    }
}

/// How far below and above its tube a joint may be, for what has lately been read of it and of the others. Each may
/// keep its error, or be let go and swing through its bound, which shakes the others.
pub fn widening<T: AsRef<Servo>>(model: &Model, index: usize, joints: &[T]) -> Option<[f32; 2]> {
    let (response, own) = (model.response()?, joints.get(index)?.as_ref());
    let shaken = |is_let_go: bool| {
        let activities = joints.iter().map(T::as_ref).enumerate().map(|(joint, Servo { peak, follower, .. })| {
            let swing =
                if is_let_go || joint != index { (1.0 + response.overshoot()) * max(-peak[0], peak[1]) } else { 0.0 };
            max(follower.activity, response.activity(RISE * response.frequency * swing))
        });
        Some(error(model, index, activities)? - own.error)
    };
    let ([held, let_go], [below, above]) = ([shaken(false)?, shaken(true)?], [-own.peak[0], own.peak[1]]);
    let side =
        |near: f32, far: f32| max(near + held, if far > 0.0 { response.overshoot() * far + let_go } else { 0.0 });
    Some([side(below, above), side(above, below)])
}
