//! The guard's calls. Each reads its arguments, takes its turn at the guard, and only then makes Python objects.

use std::sync::atomic::{AtomicBool, Ordering};

use numpy::PyArray1;
use pyo3::prelude::*;
use standoff::guard::{Segment, Verdict};
use standoff::math::{Pose, Rotation, Vec3};
use standoff::shape::Convex;
use standoff_host::guarded::servo_warning;

use crate::answers::{Check, Nearest, Step, Steps};
use crate::model::Model;
use crate::named::{Named, short_of};
use crate::numbers::{self, Given};
use crate::owned::Owned;
use crate::ticks::{self, Timing};
use crate::{refused, warn};

/// A guard for a model, with the arm at rest at the pose `start`. Calls from several threads wait for each other.
#[pyclass(frozen, module = "standoff")]
pub struct Guard {
    owned: Owned,
    has_had_reading: AtomicBool,
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

fn vector(name: &str, given: &Given) -> PyResult<Vec3> {
    numbers::triple(name, given).map(|[x, y, z]| Vec3::new(x as f32, y as f32, z as f32))
}

fn placement(xyz: &Given, rpy: Option<&Given>) -> PyResult<Pose> {
    let rpy = rpy.map_or(Ok(Vec3::ZERO), |rpy| vector("rpy", rpy))?;
    Ok(Pose { rotation: Rotation::from_rpy(rpy.x, rpy.y, rpy.z), translation: vector("xyz", xyz)? })
}

impl Guard {
    fn baked(&self) -> standoff::model::Model<'_> {
        self.owned.model().get().baked()
    }

    fn pose(&self, given: &Given) -> PyResult<Vec<f32>> {
        numbers::pose(self.baked(), given)
    }

    fn briefly<T: Send>(&self, py: Python, work: impl FnOnce(&mut Named) -> anyhow::Result<T> + Send) -> PyResult<T> {
        self.owned.briefly(py, work).map_err(refused)
    }

    fn at_length<T: Send>(&self, py: Python, work: impl FnOnce(&mut Named) -> anyhow::Result<T> + Send) -> PyResult<T> {
        self.owned.without_gil(py, work).map_err(refused)
    }

    fn warn_at_first_reading(&self, py: Python, has_reading: bool) -> PyResult<()> {
        let is_first = has_reading && !self.has_had_reading.swap(true, Ordering::Relaxed);
        warn(py, is_first.then(|| servo_warning(&self.baked())).flatten())
    }

    fn tick(&self, py: Python, command: Option<&[f32]>, measured: Option<&[f32]>, period: f32) -> Step {
        let (tick, position) =
            self.owned.briefly(py, |guard| (guard.tick(command, measured, period), guard.core.position().to_vec()));
        ticks::step(py, tick, position)
    }

    fn add(&self, py: Python, name: String, shape: Convex<'static>, pose: Pose) -> PyResult<()> {
        self.briefly(py, |guard| guard.add(name, shape, &pose))
    }
}

#[pymethods]
impl Guard {
    #[new]
    fn new(model: Py<Model>, start: Given) -> PyResult<Self> {
        let start = numbers::pose(model.get().baked(), &start)?;
        Ok(Self { owned: Owned::new(model, &start)?, has_had_reading: false.into() })
    }

    /// The model that it guards.
    #[getter]
    fn model(&self, py: Python) -> Py<Model> {
        self.owned.model().clone_ref(py)
    }

    /// The last output, or the start.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> Array<'py, f32> {
        PyArray1::from_vec(py, self.owned.briefly(py, |guard| guard.core.position().to_vec()))
    }

    /// A proven lower bound on the least gap at `position`, in the world as it is now.
    #[getter]
    fn clearance(&self, py: Python) -> f32 {
        self.owned.briefly(py, |guard| guard.core.clearance())
    }

    /// A guard that goes on bit for bit as this one would, for a dry run. Neither changes the other.
    fn copy(&self, py: Python) -> PyResult<Self> {
        Ok(Self { owned: self.owned.copy(py)?, has_had_reading: self.has_had_reading.load(Ordering::Relaxed).into() })
    }

    fn __copy__(&self, py: Python) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: Given) -> PyResult<Self> {
        self.copy(py)
    }

    /// Gives the pose nearest to `command` that is proven safe to move to in a tick of `period` seconds. For servos
    /// that lag, give their `measured` pose.
    #[pyo3(signature = (command, period, *, measured=None))]
    fn step(&self, py: Python, command: Given, period: f32, measured: Option<Given>) -> PyResult<Step> {
        let (command, measured) = (self.pose(&command)?, measured.map(|measured| self.pose(&measured)).transpose()?);
        self.warn_at_first_reading(py, measured.is_some())?;
        Ok(self.tick(py, Some(&command), measured.as_deref(), period))
    }

    /// `step` for each row of `commands`, with that row of `measured`. Give one `period`, or one for each row, or the
    /// rows' `times`. Other threads run meanwhile.
    #[pyo3(signature = (commands, period=None, *, times=None, measured=None))]
    fn step_many(
        &self,
        py: Python,
        commands: Given,
        period: Option<Given>,
        times: Option<Given>,
        measured: Option<Given>,
    ) -> PyResult<Steps> {
        let (rows, commands) = numbers::poses(self.baked(), &commands)?;
        let measured = measured.map(|given| numbers::so_many_poses("measured", rows, self.baked(), &given));
        let measured = measured.transpose()?;
        let timing = match (period, times) {
            (Some(period), None) => Timing::Periods(numbers::one_or_column("period", rows, &period)?),
            (None, Some(times)) => Timing::Times(numbers::column("times", rows, &times)?),
            _ => return Err(refused("give either the `period` or the rows' `times`, in seconds")),
        };
        self.warn_at_first_reading(py, measured.is_some())?;
        let (ticks, positions) =
            self.at_length(py, |guard| Ok(guard.ticks(&commands, measured.as_deref(), &timing)))?;
        ticks::steps(py, &ticks, positions, self.baked().joints().len())
    }

    /// A tick that follows the stop that was last proven.
    fn stop(&self, py: Python, period: f32) -> Step {
        self.tick(py, None, None, period)
    }

    /// Starts again at rest at a pose, and keeps the world.
    fn restart(&self, py: Python, start: Given) -> PyResult<()> {
        let start = self.pose(&start)?;
        self.briefly(py, |guard| {
            guard.core.restart(&start)?;
            guard.notes.time = None;
            Ok(())
        })
    }

    /// Sets the units of work that a tick may take, in place of the scene's `budget`. None, `math.inf` and "unlimited"
    /// are no limit.
    fn set_budget(&self, py: Python, units: Given) -> PyResult<()> {
        let units = numbers::budget(&units)?.units();
        let units = units.ok_or_else(|| refused("a guard cannot go back to the default budget; make a new one"))?;
        self.owned.briefly(py, |guard| guard.core.set_budget(units));
        Ok(())
    }

    /// The nearest pair at a pose, or None if no pair is checked.
    fn nearest(&self, py: Python, pose: Given) -> PyResult<Option<Nearest>> {
        let pose = self.pose(&pose)?;
        self.briefly(py, |guard| {
            Ok(guard.core.nearest(&pose)?.map(|nearest| Nearest { parts: guard.pair(nearest.parts), gap: nearest.gap }))
        })
    }

    /// Whether every pair keeps its margin at a pose.
    fn check_pose(&self, py: Python, pose: Given) -> PyResult<Check> {
        let pose = self.pose(&pose)?;
        self.briefly(py, |guard| match guard.core.check_pose(&pose)? {
            Verdict::Clear => Ok(Check::clear()),
            Verdict::TooClose(a, b) => Ok(guard.check_of(Segment::Blocked { fraction: 0.0, parts: [a, b] })),
        })
    }

    /// How much of the straight line in joint space between two poses is clear.
    fn check_segment(&self, py: Python, start: Given, end: Given) -> PyResult<Check> {
        let (start, end) = (self.pose(&start)?, self.pose(&end)?);
        self.briefly(py, |guard| Ok(guard.core.check_segment(&start, &end).map(|segment| guard.check_of(segment))?))
    }

    /// For each row, the gap of `nearest`; infinite if no pair is checked. Other threads run meanwhile.
    fn gaps<'py>(&self, py: Python<'py>, poses: Given) -> PyResult<Array<'py, f32>> {
        let (_, poses) = numbers::poses(self.baked(), &poses)?;
        let gaps = self.at_length(py, |guard| {
            let rows = guard.rows("poses", &poses)?;
            rows.map(|pose| Ok(guard.core.nearest(pose)?.map_or(f32::INFINITY, |nearest| nearest.gap))).collect()
        });
        Ok(PyArray1::from_vec(py, gaps?))
    }

    /// For each row, whether that pose is proven to keep every margin. Other threads run meanwhile.
    fn check_poses<'py>(&self, py: Python<'py>, poses: Given) -> PyResult<Array<'py, bool>> {
        let (count, poses) = numbers::poses(self.baked(), &poses)?;
        let mut verdicts = vec![Verdict::Clear; count];
        self.at_length(py, |guard| {
            let _ = guard.rows("poses", &poses)?;
            Ok(guard.core.check_poses(&poses, &mut verdicts)?)
        })?;
        Ok(PyArray1::from_iter(py, verdicts.iter().map(|&verdict| verdict == Verdict::Clear)))
    }

    /// For each row, whether the whole straight line from its start to its end is proven to keep every margin. Other
    /// threads run meanwhile.
    fn check_segments<'py>(&self, py: Python<'py>, starts: Given, ends: Given) -> PyResult<Array<'py, bool>> {
        let (count, starts) = numbers::poses(self.baked(), &starts)?;
        let ends = numbers::so_many_poses("ends", count, self.baked(), &ends)?;
        let are_clear = self.at_length(py, |guard| {
            let segments = guard.rows("starts", &starts)?.zip(guard.rows("ends", &ends)?);
            segments.map(|(start, end)| Ok(guard.core.check_segment(start, end)? == Segment::Clear)).collect()
        });
        Ok(PyArray1::from_vec(py, are_clear?))
    }

    /// Checks the straight line from each row to the next, up to the first that is not clear. Gives that segment's
    /// answer, whose `waypoint` is the row that starts it. Other threads run meanwhile.
    fn check_trajectory(&self, py: Python, waypoints: Given) -> PyResult<Check> {
        let (_, waypoints) = numbers::poses(self.baked(), &waypoints)?;
        self.at_length(py, |guard| {
            let _ = guard.rows("waypoints", &waypoints)?;
            let found = guard.core.check_trajectory(&waypoints)?;
            Ok(found
                .map_or_else(Check::clear, |it| Check { waypoint: Some(it.waypoint), ..guard.check_of(it.segment) }))
        })
    }

    /// Adds a box of these full sizes as an obstacle, centred on `xyz` in the root link's frame.
    #[pyo3(signature = (name, size, xyz, rpy=None))]
    fn add_box(&self, py: Python, name: String, size: Given, xyz: Given, rpy: Option<Given>) -> PyResult<()> {
        self.add(py, name, Convex::cuboid(vector("size", &size)?), placement(&xyz, rpy.as_ref())?)
    }

    /// Adds a sphere as an obstacle.
    fn add_sphere(&self, py: Python, name: String, radius: f32, xyz: Given) -> PyResult<()> {
        self.add(py, name, Convex::sphere(radius), placement(&xyz, None)?)
    }

    /// Adds all points within `radius` of a segment of this `length` along z as an obstacle.
    #[pyo3(signature = (name, radius, length, xyz, rpy=None))]
    fn add_capsule(&self, name: String, radius: f32, length: f32, xyz: Given, rpy: Option<Given>) -> PyResult<()> {
        self.add(xyz.py(), name, Convex::capsule(radius, length), placement(&xyz, rpy.as_ref())?)
    }

    /// Moves an obstacle, baked or added.
    #[pyo3(signature = (name, xyz, rpy=None))]
    fn move_obstacle(&self, py: Python, name: &str, xyz: Given, rpy: Option<Given>) -> PyResult<()> {
        let pose = placement(&xyz, rpy.as_ref())?;
        self.briefly(py, |guard| Ok(guard.core.move_obstacle(guard.part(name)?, &pose)?))
    }

    /// Removes an obstacle.
    fn remove_obstacle(&self, py: Python, name: &str) -> PyResult<()> {
        self.briefly(py, |guard| guard.remove(name))
    }

    /// Makes an obstacle move with a link, from where both are now.
    fn pick_up(&self, py: Python, name: &str, link: &str) -> PyResult<()> {
        self.briefly(py, |guard| {
            guard.core.pick_up(guard.part(name)?, guard.part(link)?).map_err(short_of("`held` or `held_pieces`"))
        })
    }

    /// Leaves a held object where it is now, as an obstacle.
    fn put_down(&self, py: Python, name: &str) -> PyResult<()> {
        self.briefly(py, |guard| Ok(guard.core.put_down(guard.part(name)?)?))
    }

    /// Switches the checking of a pair off, as for a grasp, or on.
    fn check_pair(&self, py: Python, a: &str, b: &str, checked: bool) -> PyResult<()> {
        self.briefly(py, |guard| guard.change_pair([a, b], |core, a, b| core.check_pair(a, b, checked)))
    }

    /// Sets the margin of a link or an obstacle, or of "keep-in" or "points". A pair without a margin of its own takes
    /// the larger of its two.
    fn set_margin(&self, py: Python, name: &str, margin: f32) -> PyResult<()> {
        self.briefly(py, |guard| Ok(guard.core.set_margin(guard.part(name)?, margin)?))
    }

    /// `set_margin` for everything, and for the obstacles that are added later.
    fn set_all_margins(&self, py: Python, margin: f32) -> PyResult<()> {
        self.at_length(py, |guard| guard.set_all_margins(margin))
    }

    /// Gives a pair a margin of its own. It does not switch the pair on.
    fn set_pair_margin(&self, py: Python, a: &str, b: &str, margin: f32) -> PyResult<()> {
        self.briefly(py, |guard| guard.change_pair([a, b], |core, a, b| core.set_pair_margin(a, b, margin)))
    }

    /// Keeps the moving links and held objects inside a box of these full sizes, centred on `xyz`, in place of any
    /// before. A `size` of None lifts it.
    #[pyo3(signature = (size, xyz=None, rpy=None))]
    fn keep_in(&self, py: Python, size: Option<Given>, xyz: Option<Given>, rpy: Option<Given>) -> PyResult<()> {
        let inside = match (size, xyz) {
            (Some(size), Some(xyz)) => Some((placement(&xyz, rpy.as_ref())?, vector("size", &size)?)),
            (None, None) => None,
            _ => return Err(refused("give the box's `size` and its centre `xyz`, or None alone to lift it")),
        };
        self.briefly(py, |guard| Ok(guard.core.keep_in(inside)?))
    }

    /// Makes obstacles of depth points in the root link's frame, in place of the last ones, as cubes that are `cell`
    /// wide. Points nearer than `drop_within` to the robot at `pose`, or else at its last output, are left out. Gives
    /// the most cells that were merged along an axis to fit the model's room. Other threads run meanwhile.
    #[pyo3(signature = (points, cell, *, drop_within=None, pose=None))]
    fn set_points(&self, points: Given, cell: f32, drop_within: Option<f32>, pose: Option<Given>) -> PyResult<u32> {
        if pose.is_some() && drop_within.is_none() {
            return Err(refused("`pose` says where the robot's own points are; give `drop_within` too"));
        }
        let (py, points, pose) = (points.py(), numbers::points(&points)?, pose.map(|it| self.pose(&it)).transpose()?);
        self.at_length(py, |guard| {
            let pose = pose.unwrap_or_else(|| guard.core.position().to_vec());
            guard.set_points(&points, cell, drop_within.map(|within| (&pose[..], within)))
        })
    }
}
