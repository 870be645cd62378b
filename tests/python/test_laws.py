"""The guard's laws on the SO-101 and the Panda, with readings that are wrong and servos that do not follow."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
import pytest
from workloads import NAMES, workload

SO101_SCENE = """
margin = 0.003

[servos]
lag = 0.05
resolution = 0.0016
velocity = 3.0
acceleration = 30.0

[[obstacle]]
name = "table"
box = [1.2, 1.2, 0.04]
xyz = [0.2, 0.0, -0.0224]

[[rest]]
name = "folded"
pose = [0.0, -1.73, 1.57, 1.2, 0.0, 0.0]
within = 0.3
pairs = [
    ["shoulder_link", "gripper_link"],
    ["shoulder_link", "lower_arm_link"],
    ["shoulder_link", "wrist_link"],
    ["upper_arm_link", "wrist_link"],
    ["wrist_link", "moving_jaw_so101_v1_link"],
]
"""
PANDA_SCENE = """
margin = 0.005

[servos]
lag = 0.02
resolution = 0.0001
acceleration = 10.0

[[obstacle]]
name = "table"
box = [2.0, 2.0, 0.05]
xyz = [0.3, 0.0, -0.025]
"""
SCENES = {"so101": SO101_SCENE, "panda": PANDA_SCENE}
HOMES = {"so101": [0, -0.5, 0.5, 0.5, 0, 0.5], "panda": [0, -0.785, 0, -2.356, 0, 1.571, 0.785, 0.02]}
NEAR_THE_TABLE = {
    "so101": [-0.7154, 0.3317, 0.197, 0.038, 0.2628, 0.9037],
    "panda": [0, 0.56, 0, -2.2, 0, 2.76, 0.785, 0.035],
}
SHOULDER = 1
ARRIVED = 0.01
"""Radians from a goal."""


@dataclass(frozen=True)
class Arm:
    package: object
    model: object
    world: object
    home: np.ndarray

    def height(self, pose):
        """From the table's top to the lowest mesh vertex of a link that moves."""
        world, frames = self.world, self.world.place(pose)
        table = world.names.index("table")
        top = frames[table].getTranslation()[2] + world.shapes[table].halfSide[2]
        moving = [index for index, part in enumerate(world.geometry.geometryObjects) if part.parentJoint != 0]
        return min(lowest_point(world.shapes[index], frames[index]) for index in moving) - top


def lowest_point(shape, frame):
    up, centre = frame.getRotation()[2], frame.getTranslation()[2]
    if hasattr(shape, "halfSide"):
        return centre - np.abs(up) @ shape.halfSide
    return centre + (shape.vertices() @ up).min()


class Loop:
    """A guard at a steady rate, whose servos reach each output before the next tick unless `servos` says otherwise."""

    def __init__(self, arm, start, rate):
        self.guard, self.rate = arm.package.Guard(arm.model, start), rate
        self.measured = np.array(start, float)
        self.outputs = [self.measured]

    def tick(self, command, reading):
        self.outputs.append(np.array(self.guard.step(command, 1 / self.rate, measured=reading).position, float))

    def hold(self, command, seconds, servos=lambda _, output: output):
        """`servos` gives the next measured pose from the last one and the output."""
        for _ in range(round(seconds * self.rate)):
            self.measured = servos(self.measured, self.outputs[-1])
            self.tick(command, self.measured)

    def at_most(self, speed):
        return lambda measured, output: measured + np.clip(output - measured, -speed / self.rate, speed / self.rate)


@pytest.fixture(scope="module")
def arms(package, exact, shared, tmp_path_factory):
    def load(name):
        work = replace(workload(shared, name), scene=tmp_path_factory.mktemp(name) / "scene.toml")
        work.scene.write_text(SCENES[name])
        with warnings.catch_warnings(action="ignore"):
            model = package.bake(work.urdf, scene=work.scene, srdf=work.srdf)
        return Arm(package, model, exact.World(work.urdf, work.scene, work.srdf), np.array(HOMES[name], float))

    return {name: load(name) for name in NAMES}


def with_joint(pose, joint, value):
    changed = np.array(pose, float)
    changed[joint] = value
    return changed


def after_bad_readings(arm, start, errors, rate):
    run = Loop(arm, start, rate)
    for error in [0] * 5 + errors:
        run.tick(start, with_joint(run.outputs[-1], SHOULDER, run.outputs[-1][SHOULDER] + error))
    return run


BURSTS = [([3.1, 3.1], 100), ([0.4] * 10, 30), ([0.2, -1.5, 0.8], 200)]


@pytest.mark.parametrize(("errors", "rate"), BURSTS)
@pytest.mark.parametrize("name", NAMES)
def test_a_bad_reading_never_lowers_the_margin(arms, name, errors, rate):
    arm, start = arms[name], NEAR_THE_TABLE[name]
    homing, diving = (after_bad_readings(arm, start, errors, rate) for _ in range(2))
    homing.hold(arm.home, 5)
    diving.hold(with_joint(start, SHOULDER, start[SHOULDER] + 0.6), 1)
    heights = [min(map(arm.height, np.unique(run.outputs[::3], axis=0))) for run in (homing, diving)]
    assert min(heights) >= arm.world.margin
    assert heights[1] < arm.world.margin + 0.015, "the dive ends far from the table"
    assert homing.outputs[-1] == pytest.approx(arm.home, abs=ARRIVED)


@pytest.mark.parametrize(("errors", "rate"), BURSTS)
@pytest.mark.parametrize("name", NAMES)
def test_an_arm_that_is_told_to_stay_ignores_bad_readings(arms, name, errors, rate):
    start = NEAR_THE_TABLE[name]
    run = after_bad_readings(arms[name], start, errors, rate)
    run.hold(start, 0.5)
    assert (np.float32(run.outputs) == np.float32(start)).all()


# The pose at the object, the pose over it, the gripper's command, and where the object stops it.
GRASPS = {
    "so101": ([0, -0.035, 0.536, 1.07, 0, 0.6], [0, -0.163, 0.17, 1.564, 0, 0.6], -0.17, 0.17),
    "panda": (NEAR_THE_TABLE["panda"], [0, 0.3, 0, -2.2, 0, 2.5, 0.785, 0.035], 0.0, 0.02),
}


@pytest.mark.parametrize("rate", [30, 60, 100, 500])
@pytest.mark.parametrize("name", NAMES)
def test_a_gripped_object_can_be_lifted(arms, name, rate):
    down, up, closed, stopped = GRASPS[name]
    run = Loop(arms[name], down, rate)
    for pose, seconds in ((down, 1), (up, 2)):
        run.hold(with_joint(pose, -1, closed), seconds, lambda _, sent: with_joint(sent, -1, max(sent[-1], stopped)))
    assert run.outputs[-1][-1] < stopped, "the gripper does not press on the object"
    assert run.outputs[-1][:-1] == pytest.approx(up[:-1], abs=ARRIVED)


@pytest.mark.parametrize(("held", "rate"), [(1, 100), (0.3, 30), (2, 200)])
@pytest.mark.parametrize("name", NAMES)
def test_a_servo_that_was_held_catches_up(arms, name, held, rate):
    arm = arms[name]
    run, goal = Loop(arm, with_joint(arm.home, 0, -1.05), rate), with_joint(arm.home, 0, 1.57)
    run.hold(goal, held, run.at_most(0))
    run.hold(goal, 3, run.at_most(3))
    assert run.measured == pytest.approx(goal, abs=ARRIVED)


@pytest.mark.parametrize(("speed", "rate"), [(0.5, 30), (0.3, 30), (1, 200)])
@pytest.mark.parametrize("name", NAMES)
def test_a_slow_servo_arrives(arms, name, speed, rate):
    arm, turn = arms[name], 1.57
    run, goal = Loop(arm, arm.home, rate), with_joint(arm.home, 0, turn)
    run.hold(goal, 2 * turn / speed + 1, run.at_most(speed))
    assert run.measured == pytest.approx(goal, abs=ARRIVED)


# Real ones are parked a little past the URDF's limits, with their covers overlapping.
PARKED_DEGREES = [
    [0, -103, 96.5, 71, 0, -9],
    [-1, -104, 96.5, 72, -90, 1],
    [0, -102, 96, 70, 0, -9],
    [-3, -103, 97, 69, 0, -7],
]


@pytest.mark.parametrize("rate", [30, 100])
@pytest.mark.parametrize("degrees", PARKED_DEGREES)
def test_a_parked_so101_unfolds(arms, degrees, rate):
    arm = arms["so101"]
    run = Loop(arm, np.radians(degrees), rate)
    run.hold(arm.home, 3)
    assert run.outputs[-1] == pytest.approx(arm.home, abs=ARRIVED)
