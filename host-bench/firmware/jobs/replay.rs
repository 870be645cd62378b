//! Replays commands through the guard. The model comes as the job's constant data, so any robot needs no rebuild.
//!
//! In: a [`Request`] and the joint values that its kind names, again and again; the first is a [`START`].
//! Out, for the start and for each tick: an [`Answer`], the command and the position.

use bytemuck::{Pod, Zeroable};
use standoff::guard::{Cause, Guard, Status, Step};
use standoff::math::Vec3;
use standoff::model::{Model, PartId};

use super::change::{Change, Counted};
use super::{Fault, Job, Memory, Port};

pub const JOB: Job = Job { name: "replay", run };

/// The pose at the start follows.
pub const START: u32 = 0;
/// A command follows.
pub const TICK: u32 = 1;
/// A command and the measured pose follow.
pub const MEASURED_TICK: u32 = 2;
/// A command follows, which is only handed back: the tick follows the proven stop.
pub const STOP: u32 = 3;
/// A [`Change`] and its points follow. It gets no answer.
pub const CHANGE: u32 = 4;
/// The units for `Guard::set_budget` follow. It gets no answer.
pub const BUDGET: u32 = 5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Request {
    /// The bits of the caller's time, which are only handed back.
    pub time: u64,
    pub kind: u32,
    pub period: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Answer {
    pub time: u64,
    pub clearance: f32,
    pub instructions: u32,
    /// An index into [`STATUSES`].
    pub status: u16,
    /// See [`decode_cause`].
    pub cause: [u16; 3],
    /// One more than the joint that is outside its servo model, or 0.
    pub astray: u32,
    pub work: u32,
    pub changes: Changes,
}

/// The instructions of the calls that changed the world since the last tick.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Changes {
    pub in_all: u32,
    pub longest_call: u32,
}

impl Counted for (&mut Port<'_>, &mut Changes) {
    fn call<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let (result, count) = self.0.measure(call);
        *self.1 = Changes { in_all: self.1.in_all.saturating_add(count), longest_call: self.1.longest_call.max(count) };
        result
    }
}

pub const STATUSES: [Status; 3] = [Status::Free, Status::Limited, Status::Held];

/// The cause of this kind, with these parts or this joint; `None` for kind 0.
pub fn decode_cause([kind, first, second]: [u16; 3]) -> Option<Cause> {
    Some(match kind {
        1 => Cause::Pair(PartId(first), PartId(second)),
        2 => Cause::PositionLimit(first.into()),
        3 => Cause::VelocityLimit(first.into()),
        4 => Cause::AccelerationLimit(first.into()),
        5 => Cause::Tracking(first.into()),
        6 => Cause::Budget,
        7 => Cause::BadCommand,
        8 => Cause::BadPeriod,
        9 => Cause::BadReading,
        10 => Cause::Stop,
        11 => Cause::Internal,
        12 => Cause::JerkLimit(first.into()),
        13 => Cause::Astray(first.into()),
        14 => Cause::Unproven,
        15 => Cause::FloatMode,
        _ => return None,
    })
}

fn encode_cause(cause: Option<Cause>) -> Result<[u16; 3], Fault> {
    let (first, second) = match cause {
        Some(Cause::Pair(a, b)) => (a.0, b.0),
        Some(
            Cause::PositionLimit(joint)
            | Cause::VelocityLimit(joint)
            | Cause::AccelerationLimit(joint)
            | Cause::JerkLimit(joint)
            | Cause::Astray(joint)
            | Cause::Tracking(joint),
        ) => (joint as u16, 0),
        _ => (0, 0),
    };
    let mut codes = (0..=u16::from(u8::MAX)).map(|kind| [kind, first, second]);
    codes.find(|&code| decode_cause(code) == cause).ok_or(Fault("the replay has no code for a cause"))
}

fn run(port: &mut Port, memory: &mut Memory) -> Result<(), Fault> {
    let model = Model::from_bytes(port.flashed()).or(Err(Fault("the model is not valid")))?;
    let command = memory.take(model.joints().len(), 0f32)?;
    let measured = memory.take(model.joints().len(), 0f32)?;

    let start: Request = port.read()?;
    port.read_into(command)?;
    // It is used where it lies, since each move would cost the stack a copy.
    let Ok(guard) = &mut Guard::new(model, memory.take(Guard::words(&model), 0)?, command) else {
        return Err(Fault("the guard refuses the pose at the start"));
    };
    port.write(Answer { time: start.time, clearance: guard.clearance(), ..Answer::zeroed() })?;
    port.write_all(command)?;
    port.write_all(guard.position())?;

    let (mut points, mut changes): (&mut [Vec3], _) = (&mut [], Changes::default());
    while let Some(Request { time, kind, period }) = port.try_read()? {
        let guard = &mut *guard;
        let (step, instructions) = match kind {
            TICK => {
                port.read_into(command)?;
                port.measure(|| { guard }.step(command, period))
            }
            MEASURED_TICK => {
                port.read_into(command)?;
                port.read_into(measured)?;
                port.measure(|| { guard }.step_measured(command, measured, period))
            }
            STOP => {
                port.read_into(command)?;
                port.measure(|| { guard }.stop(period))
            }
            BUDGET => {
                guard.set_budget(port.read()?);
                continue;
            }
            CHANGE => {
                let change: Change = port.read()?;
                let count = change.points as usize;
                // Memory is never handed back, so the buffer at least doubles when it grows.
                if count > points.len() {
                    points = memory.take(count.max(2 * points.len()), Vec3::ZERO)?;
                }
                port.read_into(&mut points[..count])?;
                let counted = &mut (&mut *port, &mut changes);
                change.apply(guard, &points[..count], counted).or(Err(Fault("the guard refuses a change")))?;
                continue;
            }
            _ => return Err(Fault("the replay got an unknown request")),
        };
        answer(port, time, command, &step, (instructions, core::mem::take(&mut changes)))?;
    }
    Ok(())
}

fn answer(
    port: &mut Port,
    time: u64,
    command: &[f32],
    step: &Step,
    (instructions, changes): (u32, Changes),
) -> Result<(), Fault> {
    let status = STATUSES.iter().position(|&status| status == step.status());
    let status = status.ok_or(Fault("the replay has no code for a status"))? as u16;
    let cause = encode_cause(step.blocked_by())?;
    let astray = step.astray().map_or(0, |joint| joint as u32 + 1);
    port.write(Answer {
        time,
        clearance: step.clearance(),
        instructions,
        status,
        cause,
        astray,
        work: step.work(),
        changes,
    })?;
    port.write_all(command)?;
    port.write_all(step.position())
}
