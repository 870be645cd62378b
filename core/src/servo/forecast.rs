//! Where the servo model can go if a step is followed by its stop, in ticks of any lengths or in none; and what the
//! readings say of the model. `docs/safety.md` gives the argument.

use bytemuck::{Pod, Zeroable};

use super::{Follower, SPEED_SHARE, Transition, error, sag};
use crate::math::{Pose, max, min};
use crate::model::{Model, records::ResponseRecord};
use crate::stop::{Way, sum, up_to};

/// The stop, the way to the target, the velocity, and what the delay holds back.
pub const LINES: usize = 4;

/// The activity with which pieces that are found inside their margin can be moved apart.
const CRAWL: f32 = 0.1;
/// The ticks at full speed by which a step can lengthen a tube.
const STEP_TICKS: f32 = 3.0;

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

    /// How far the reading is below or above the bound; the most that it has lately been; and seconds since then.
    pub excess: f32,
    pub peak: [f32; 2],
    calm: f32,

    /// What a forecast is for, and what it gives: each line and its thickening, and the core of the tube.
    pub course: Ahead,
    pub lines: [[f32; 2]; LINES],
    pub core: [f32; 2],
    /// Scratch: the sag at the stop, and activities.
    far_sag: f32,
    activities: [f32; 2],
}

fn activities<T: AsRef<Servo>>(joints: &[T], of: impl Fn(&Servo) -> f32) -> impl Iterator<Item = f32> {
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
        servo.calm += transition.period;
    }
    for index in 0..joints.len() {
        let now = error(model, index, activities(joints, |servo| servo.follower.activity))?;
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
    let seconds = activities(joints, |servo| servo.course.way.seconds).fold(0.0, max);
    let (most, [back, forth]) = (1.0 + response.overshoot(), response.swing(0.0, 1.0));
    let held_back = min(most, response.delay * response.briskness());
    for servo in joints.iter_mut().map(T::as_mut) {
        let (Ahead { output, line, way, sent, .. }, Follower { target, state, activity }) =
            (servo.course, servo.follower);
        // The sag is taken to change evenly from the last output to the stop.
        let later_sag = (servo.far_sag - servo.sag) * seconds / (period + seconds);
        let step = output + (servo.far_sag - later_sag) - target;
        let (offset, pending, stop) = (state.y - step, (state.x - step) * held_back, line + later_sag);
        let apart = sum(way.near.map(|near| 2.0 * near), up_to(way.line - line)).map(|way| most * way);
        let lagging =
            if model.lag() > 0.0 { sum(sent, up_to(-way.line * min(window / way.seconds, 1.0))) } else { [0.0; 2] };
        // The outputs themselves are in the tube too.
        let unsagged = [min(0.0, min(-servo.sag, -servo.far_sag)), max(0.0, max(-servo.sag, -servo.far_sag))];
        let start = servo.follower.position() + back * state.z - response.overshoot() * pending;
        servo.core = [apart, unsagged, [min(0.0, lagging[0]), max(0.0, lagging[1])]].into_iter().fold([start; 2], sum);
        servo.lines = [most * stop, -most * offset, (forth - back) * state.z, most * pending].map(|along| [along, 0.0]);
        // If no tick follows, the velocity and the acceleration swing as the position does.
        let pull = -offset - 2.0 * response.damping * state.z;
        let ([slowest, fastest], [least, hardest]) =
            (response.swing(state.z, pull), response.swing(pull, -state.z - 2.0 * response.damping * pull));
        let braking =
            min(response.frequency * max(-least, hardest), (fastest - slowest) / min(period, response.period));
        let free = max(braking, SPEED_SHARE * response.frequency * max(-slowest, fastest));
        // A stop is no harsher than a halt from its speed.
        let speed = if way.seconds > 0.0 { (way.line.abs() + way.near[1] - way.near[0]) / way.seconds } else { 0.0 };
        let stopping = max(free, speed * max(SPEED_SHARE * most, forth));
        servo.activities = [free, stopping].map(|speed| max(activity, response.activity(speed)));
    }
    for index in 0..joints.len() {
        let at =
            |level: usize| error(model, index, activities(joints, |it| *it.activities.get(level).unwrap_or(&f32::NAN)));
        let (free, stopping, servo) = (at(0)?, at(1)?, joints.get_mut(index)?.as_mut());
        let now = servo.error;
        servo.core = sum(servo.core, [-now, now]);
        (servo.lines[0][1], servo.lines[1][1]) = (max(0.0, stopping - free), max(0.0, free - now));
    }
    Some(())
}

impl Servo {
    pub fn at(position: f32) -> Self {
        Self { follower: Follower::at(position), ..Self::zeroed() }
    }

    /// Takes in a reading, if there is one. Gives how far outside its bound the joint has lately been.
    pub fn read(&mut self, reading: Option<f32>, response: &ResponseRecord) -> f32 {
        let off = reading.map_or(0.0, |reading| reading - self.follower.position());
        self.excess = off - crate::math::clamp(off, -self.error, self.error);
        let [low, high] = up_to(self.excess);
        // A joint that has been let go swings through its bound, so what was seen of it counts until that is over.
        if self.calm > response.settling() {
            (self.peak, self.calm) = ([low, high], 0.0);
        } else if low < self.peak[0] || high > self.peak[1] {
            (self.peak, self.calm) = ([min(low, self.peak[0]), max(high, self.peak[1])], 0.0);
        }
        self.peak[1] - self.peak[0]
    }
}

/// How far below and above its tube a joint may be, for what has lately been read of it and of the others. A joint may
/// keep its error. To the share of `looseness`, it may also stick while its output goes along a tube of this `width` and
/// a step, and then be let go.
pub fn widening<T: AsRef<Servo>>(
    model: &Model,
    index: usize,
    [looseness, width]: [f32; 2],
    joints: &[T],
) -> Option<[f32; 2]> {
    let (response, own) = (model.response()?, joints.get(index)?.as_ref());
    let released = |servo: &Servo| response.activity(response.frequency * max(-servo.peak[0], servo.peak[1]));
    let shaken =
        error(model, index, activities(joints, |servo| max(servo.follower.activity, released(servo))))? - own.error;
    let lead = looseness * (width + STEP_TICKS * response.period * model.joints.get(index)?.velocity);
    let rebound = |excess: f32| if excess > 0.0 { response.overshoot() * (excess + lead) } else { 0.0 };
    let (below, above) = (-own.peak[0], own.peak[1]);
    Some([max(below, rebound(above)) + shaken, max(above, rebound(below)) + shaken])
}
