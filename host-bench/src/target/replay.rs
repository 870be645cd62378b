//! The command's end of the job that replays commands through the guard.

use anyhow::{Context, Result, ensure};
use standoff::guard::{Cause, Guard, Status};
use standoff::math::Vec3;
use standoff::model::Model;

use super::jobs::change::Change;
use super::jobs::replay::{self, Answer, Changes, Request};
use super::{Place, Receiver, Sender, Usage};

/// Sends the ticks.
pub struct Feeder<'a> {
    to: &'a mut Sender,
    joints: usize,
}

impl Feeder<'_> {
    /// `time` is only handed back with the tick's outcome.
    pub fn tick(&mut self, time: f64, period: f32, command: &[f32], measured: Option<&[f32]>) -> Result<()> {
        let kind = if measured.is_some() { replay::MEASURED_TICK } else { replay::TICK };
        self.to.write(Request { time: time.to_bits(), kind, period })?;
        [command].into_iter().chain(measured).try_for_each(|pose| self.pose(pose))
    }

    /// A tick that follows the proven stop. `command` is only handed back.
    pub fn stop(&mut self, time: f64, period: f32, command: &[f32]) -> Result<()> {
        self.to.write(Request { time: time.to_bits(), kind: replay::STOP, period })?;
        self.pose(command)
    }

    pub fn set_budget(&mut self, units: u32) -> Result<()> {
        self.to.write(Request { time: 0, kind: replay::BUDGET, period: 0.0 })?;
        self.to.write(units)
    }

    /// Changes the world before the next tick.
    pub fn change(&mut self, change: &Change, points: &[Vec3]) -> Result<()> {
        self.to.write(Request { time: 0, kind: replay::CHANGE, period: 0.0 })?;
        self.to.write(Change { points: points.len().try_into()?, ..*change })?;
        self.to.write_all(points)
    }

    fn pose(&mut self, pose: &[f32]) -> Result<()> {
        ensure!(pose.len() == self.joints, "a pose has {} joints, and the model {}", pose.len(), self.joints);
        self.to.write_all(pose)
    }
}

/// What the guard made of a command.
#[derive(Clone, Copy, Debug)]
pub struct Tick<'a> {
    pub time: f64,
    pub command: &'a [f32],
    pub position: &'a [f32],
    pub status: Status,
    pub clearance: f32,
    pub blocked_by: Option<Cause>,
    /// The joint whose reading is outside the servo model's bound.
    pub astray: Option<usize>,
    /// 0 on the host, and for the start.
    pub instructions: u32,
    /// In the budget's units; 0 for the start.
    pub work: u32,
    /// Those just before the tick; zeros on the host.
    pub changes: Changes,
}

/// Starts a guard at `start` and gives it the ticks that `feed` sends. `each` is shown the start, then every tick.
pub fn run<'a>(
    on: impl Into<Place<'a>>,
    model: &[u8],
    start_time: f64,
    start: &[f32],
    feed: impl FnOnce(&mut Feeder) -> Result<()> + Send,
    mut each: impl FnMut(&Tick) -> Result<()>,
) -> Result<Option<Usage>> {
    // Tried here first, because a job's faults carry no details.
    let checked = Model::from_bytes(model)?;
    Guard::new(checked, &mut vec![0; Guard::words(&checked)], start).context("the pose at the start")?;

    let joints = start.len();
    let feed = |to: &mut Sender| {
        to.write(Request { time: start_time.to_bits(), kind: replay::START, period: 0.0 })?;
        to.write_all(start)?;
        feed(&mut Feeder { to, joints })
    };
    let collect = |from: &mut Receiver| {
        let mut poses = vec![0.0; 2 * joints];
        while let Some(Answer { time, clearance, instructions, status, cause, astray, work, changes }) =
            from.try_read()?
        {
            from.read_into(&mut poses)?;
            let (command, position) = poses.split_at(joints);
            let (status, blocked_by) = (replay::STATUSES[usize::from(status)], replay::decode_cause(cause));
            let (time, astray) = (f64::from_bits(time), (astray as usize).checked_sub(1));
            each(&Tick {
                time,
                command,
                position,
                status,
                clearance,
                blocked_by,
                astray,
                instructions,
                work,
                changes,
            })?;
        }
        Ok(())
    };
    Ok(on.into().run(replay::JOB, model, feed, collect)?.1)
}
