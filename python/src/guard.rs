//! The guard, with parts and joints by name.

use std::collections::HashMap;

use numpy::PyArray1;
use pyo3::prelude::*;
use self_cell::MutBorrow;
use standoff::guard::{Cause, ChangeError, Guard as Core, Segment, Status, Verdict};
use standoff::math::{Pose, Rotation, Vec3};
use standoff::model::PartId;
use standoff::shape::Convex;
use standoff_host::guarded::servo_warning;

use crate::answers::{Check, Nearest, Pair, Step};
use crate::model::Model;
use crate::numbers::{self, Given};
use crate::{refused, warn};

self_cell::self_cell!(
    struct Owned {
        owner: (Py<Model>, MutBorrow<Vec<u32>>),
        #[not_covariant]
        dependent: Core,
    }
);

/// A guard for a model, with the arm at rest at the pose `start`.
#[pyclass(module = "standoff")]
pub struct Guard {
    core: Owned,
    /// The obstacles that were added at run time.
    added: HashMap<String, PartId>,
    /// What to warn of at the first reading.
    warning: Option<&'static str>,
}

fn vector(name: &str, given: &Given) -> PyResult<Vec3> {
    numbers::triple(name, given).map(|[x, y, z]| Vec3::new(x as f32, y as f32, z as f32))
}

fn placement(xyz: &Given, rpy: Option<&Given>) -> PyResult<Pose> {
    let rpy = rpy.map_or(Ok(Vec3::ZERO), |rpy| vector("rpy", rpy))?;
    Ok(Pose { rotation: Rotation::from_rpy(rpy.x, rpy.y, rpy.z), translation: vector("xyz", xyz)? })
}

impl Guard {
    fn baked(&self) -> standoff::model::Model<'_> {
        self.core.borrow_owner().0.get().baked()
    }

    fn pose(&self, given: &Given) -> PyResult<Vec<f32>> {
        numbers::pose(self.baked(), given)
    }

    fn check_of(&self, segment: Segment) -> Check {
        match segment {
            Segment::Clear => Check::clear(),
            Segment::Blocked { fraction, parts } => Check {
                verdict: "blocked".into(),
                fraction,
                parts: Some(self.pair(parts[0], parts[1])),
                waypoint: None,
            },
            Segment::Undecided { fraction } => {
                Check { verdict: "undecided".into(), fraction, parts: None, waypoint: None }
            }
        }
    }

    fn with<T>(&mut self, work: impl FnOnce(&mut Core) -> T) -> T {
        self.core.with_dependent_mut(|_, core| work(core))
    }

    fn change(&mut self, change: impl FnOnce(&mut Core) -> Result<(), ChangeError>) -> PyResult<()> {
        self.with(change).map_err(refused)
    }

    fn part(&self, name: &str) -> PyResult<PartId> {
        let part = self.added.get(name).copied().or_else(|| self.baked().part(name));
        part.ok_or_else(|| refused(format!("no link or obstacle is called {name:?}")))
    }

    fn pair(&self, a: PartId, b: PartId) -> Pair {
        let name = |part| {
            let added = self.added.iter().find(|&(_, &added)| added == part).map(|(name, _)| name.as_str());
            added.or(self.baked().part_name(part)).unwrap_or_default().to_owned()
        };
        (name(a), name(b))
    }

    fn add(&mut self, name: String, shape: Convex<'static>, pose: Pose) -> PyResult<()> {
        if self.part(&name).is_ok() {
            return Err(refused(format!("a link or an obstacle is already called {name:?}")));
        }
        let part = self.with(|core| core.add_obstacle(shape, &pose)).map_err(refused)?;
        self.added.insert(name, part);
        Ok(())
    }

    fn tick(&mut self, py: Python<'_>, tick: impl for<'a> FnOnce(&'a mut Core) -> standoff::guard::Step<'a>) -> Step {
        let (position, status, clearance, cause, astray, work) = self.with(|core| {
            let step = tick(core);
            let position = PyArray1::from_slice(py, step.position()).unbind();
            (position, step.status(), step.clearance(), step.blocked_by(), step.astray(), step.work())
        });
        let status = match status {
            Status::Free => "free",
            Status::Limited => "limited",
            Status::Held => "held",
        };
        let fault = cause.is_some_and(|cause| cause.is_fault());
        let (cause, blocked_by) = cause.map(|cause| self.describe(cause)).unzip();
        let astray = astray.and_then(|joint| self.joint_name(joint));
        let (status, cause) = (status.into(), cause.map(String::from));
        Step { position, status, clearance, cause, blocked_by: blocked_by.unwrap_or_default(), fault, astray, work }
    }

    fn joint_name(&self, index: usize) -> Option<String> {
        self.baked().joints().nth(index).map(|joint| joint.name.to_owned())
    }

    fn describe(&self, cause: Cause) -> (&'static str, Vec<String>) {
        let joint = |index| self.joint_name(index).into_iter().collect();
        match cause {
            Cause::Pair(a, b) => ("pair", <[_; 2]>::from(self.pair(a, b)).into()),
            Cause::PositionLimit(index) => ("position limit", joint(index)),
            Cause::VelocityLimit(index) => ("velocity limit", joint(index)),
            Cause::AccelerationLimit(index) => ("acceleration limit", joint(index)),
            Cause::JerkLimit(index) => ("jerk limit", joint(index)),
            Cause::Astray(index) => ("astray", joint(index)),
            Cause::Unproven => ("unproven", Vec::new()),
            Cause::Tracking(index) => ("tracking", joint(index)),
            Cause::Budget => ("budget", Vec::new()),
            Cause::Stop => ("stop", Vec::new()),
            Cause::BadCommand => ("bad command", Vec::new()),
            Cause::BadPeriod => ("bad period", Vec::new()),
            Cause::BadReading => ("bad reading", Vec::new()),
            Cause::Internal => ("internal", Vec::new()),
            _ => ("other", Vec::new()),
        }
    }
}

#[pymethods]
impl Guard {
    #[new]
    fn new(model: Py<Model>, start: Given) -> PyResult<Self> {
        let start = numbers::pose(model.get().baked(), &start)?;
        let warning = servo_warning(&model.get().baked());
        let memory = MutBorrow::new(vec![0; Core::words(&model.get().baked())]);
        let core = Owned::try_new((model, memory), |(model, memory)| {
            Core::new(model.get().baked(), memory.borrow_mut(), &start)
        });
        Ok(Self { core: core.map_err(refused)?, added: HashMap::new(), warning })
    }

    /// Gives the pose nearest to `command` that is proven safe to move to in a tick of `period` seconds. For servos
    /// that lag, give their `measured` pose.
    #[pyo3(signature = (command, period, *, measured=None))]
    fn step(&mut self, py: Python<'_>, command: Given, period: f32, measured: Option<Given>) -> PyResult<Step> {
        let (command, measured) = (self.pose(&command)?, measured.map(|measured| self.pose(&measured)).transpose()?);
        warn(py, self.warning.take_if(|_| measured.is_some()))?;
        Ok(self.tick(py, |core| match measured {
            Some(measured) => core.step_measured(&command, &measured, period),
            None => core.step(&command, period),
        }))
    }

    /// A tick that follows the stop that was last proven.
    fn stop(&mut self, py: Python<'_>, period: f32) -> Step {
        self.tick(py, |core| core.stop(period))
    }

    /// Starts again at rest at a pose, and keeps the world.
    fn restart(&mut self, start: Given) -> PyResult<()> {
        let start = self.pose(&start)?;
        self.with(|core| core.restart(&start)).map_err(refused)
    }

    /// Sets the units of work that a tick may take, in place of the scene's `budget`. None, `math.inf` and "unlimited"
    /// are no limit.
    fn set_budget(&mut self, units: &Bound<'_, PyAny>) -> PyResult<()> {
        let budget = numbers::budget(units)?;
        let units =
            budget.units().ok_or_else(|| refused("a guard cannot go back to the default budget; make a new one"))?;
        self.with(|core| core.set_budget(units));
        Ok(())
    }

    /// The nearest pair at a pose, or None if no pair is checked.
    fn nearest(&mut self, pose: Given) -> PyResult<Option<Nearest>> {
        let pose = self.pose(&pose)?;
        let nearest = self.with(|core| core.nearest(&pose)).map_err(refused)?;
        Ok(nearest.map(|nearest| Nearest { parts: self.pair(nearest.parts[0], nearest.parts[1]), gap: nearest.gap }))
    }

    /// Whether every pair keeps its margin at a pose.
    fn check_pose(&mut self, pose: Given) -> PyResult<Check> {
        let pose = self.pose(&pose)?;
        Ok(match self.with(|core| core.check_pose(&pose)).map_err(refused)? {
            Verdict::Clear => Check::clear(),
            Verdict::TooClose(a, b) => {
                Check { verdict: "blocked".into(), fraction: 0.0, parts: Some(self.pair(a, b)), waypoint: None }
            }
        })
    }

    /// How much of the straight line in joint space between two poses is clear.
    fn check_segment(&mut self, start: Given, end: Given) -> PyResult<Check> {
        let (start, end) = (self.pose(&start)?, self.pose(&end)?);
        let segment = self.with(|core| core.check_segment(&start, &end)).map_err(refused)?;
        Ok(self.check_of(segment))
    }

    /// For each row, whether that pose is proven to keep every margin. Other threads run meanwhile.
    fn check_poses<'py>(&mut self, py: Python<'py>, poses: Given) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let (count, poses) = numbers::poses(self.baked(), &poses)?;
        let mut verdicts = vec![Verdict::Clear; count];
        py.detach(|| self.with(|core| core.check_poses(&poses, &mut verdicts))).map_err(refused)?;
        Ok(PyArray1::from_iter(py, verdicts.iter().map(|&verdict| verdict == Verdict::Clear)))
    }

    /// Checks the straight line from each row to the next, up to the first that is not clear. Gives that segment's
    /// answer, whose `waypoint` is the row that starts it. Other threads run meanwhile.
    fn check_trajectory(&mut self, py: Python<'_>, waypoints: Given) -> PyResult<Check> {
        let (_, waypoints) = numbers::poses(self.baked(), &waypoints)?;
        let found = py.detach(|| self.with(|core| core.check_trajectory(&waypoints))).map_err(refused)?;
        Ok(found.map_or_else(Check::clear, |it| Check { waypoint: Some(it.waypoint), ..self.check_of(it.segment) }))
    }

    /// Adds a box of these full sizes as an obstacle, centred on `xyz` in the root link's frame.
    #[pyo3(signature = (name, size, xyz, rpy=None))]
    fn add_box(&mut self, name: String, size: Given, xyz: Given, rpy: Option<Given>) -> PyResult<()> {
        self.add(name, Convex::cuboid(vector("size", &size)?), placement(&xyz, rpy.as_ref())?)
    }

    /// Adds a sphere as an obstacle.
    fn add_sphere(&mut self, name: String, radius: f32, xyz: Given) -> PyResult<()> {
        self.add(name, Convex::sphere(radius), placement(&xyz, None)?)
    }

    /// Adds all points within `radius` of a segment of this `length` along z as an obstacle.
    #[pyo3(signature = (name, radius, length, xyz, rpy=None))]
    fn add_capsule(&mut self, name: String, radius: f32, length: f32, xyz: Given, rpy: Option<Given>) -> PyResult<()> {
        self.add(name, Convex::capsule(radius, length), placement(&xyz, rpy.as_ref())?)
    }

    /// Moves an obstacle, baked or added.
    #[pyo3(signature = (name, xyz, rpy=None))]
    fn move_obstacle(&mut self, name: &str, xyz: Given, rpy: Option<Given>) -> PyResult<()> {
        let (part, pose) = (self.part(name)?, placement(&xyz, rpy.as_ref())?);
        self.change(|core| core.move_obstacle(part, &pose))
    }

    /// Removes an obstacle.
    fn remove_obstacle(&mut self, name: &str) -> PyResult<()> {
        let part = self.part(name)?;
        self.change(|core| core.remove_obstacle(part))?;
        self.added.remove(name);
        Ok(())
    }

    /// Makes an obstacle move with a link, from where both are now.
    fn pick_up(&mut self, name: &str, link: &str) -> PyResult<()> {
        let (part, link) = (self.part(name)?, self.part(link)?);
        self.change(|core| core.pick_up(part, link))
    }

    /// Leaves a held object where it is now, as an obstacle.
    fn put_down(&mut self, name: &str) -> PyResult<()> {
        let part = self.part(name)?;
        self.change(|core| core.put_down(part))
    }

    /// Switches the checking of a pair off, as for a grasp, or on.
    fn check_pair(&mut self, a: &str, b: &str, checked: bool) -> PyResult<()> {
        let (a, b) = (self.part(a)?, self.part(b)?);
        self.change(|core| core.check_pair(a, b, checked))
    }
}
