"""A Panda at 1 kHz with Franka's own limits on acceleration and jerk."""

import re

import numpy as np
import pinocchio
import pytest
from scipy.interpolate import PchipInterpolator
from scipy.optimize import fsolve
from workloads import workload

JOINTS = [f"panda_joint{number}" for number in range(1, 8)] + ["panda_finger_joint1"]
ACCELERATIONS = np.array([15, 7.5, 10, 12.5, 15, 20, 20])
JERKS = np.array([7500, 3750, 5000, 6250, 7500, 10000, 10000])
TABLE = 'margin = 0.005\n[[obstacle]]\nname = "table"\nbox = [2.0, 2.0, 0.05]\nxyz = [0.3, 0.0, -0.025]\n'
FINGERTIPS = 0.0095
"""Metres under the tool's frame."""


def limits(has_jerk):
    lines = (
        f"[joint.{name}]\nacceleration = {acceleration}\n" + (f"jerk = {jerk}.0\n" if has_jerk else "")
        for name, acceleration, jerk in zip(JOINTS[:7], ACCELERATIONS, JERKS, strict=True)
    )
    return "\n" + "".join(lines)


class Panda:
    def __init__(self, package, work, folder):
        self.package, self.work, self.folder = package, work, folder
        self.model = pinocchio.buildModelFromUrdf(str(work.urdf))
        self.data, self.tool = self.model.createData(), self.model.getFrameId("panda_hand_tcp")

    def tips(self, poses):
        places = []
        for pose in poses:
            pinocchio.framesForwardKinematics(self.model, self.data, np.append(pose, pose[-1]))
            places.append(self.data.oMf[self.tool].translation - [0, 0, FINGERTIPS])
        return np.array(places)

    def upright(self, x, z):
        """The pose with the hand pointing down and its fingertips at this place."""

        def pose(shoulder, elbow):
            return np.array([0, shoulder, 0, elbow, 0, shoulder - elbow, 0.785, 0.02])

        return pose(*fsolve(lambda angles: self.tips([pose(*angles)])[0, ::2] - [x, z], [0, -2]))

    def stroke(self, start, end, ticks):
        shares, time = np.linspace(0, 1, 60), np.linspace(0, 1, ticks)
        path = PchipInterpolator(shares, [self.upright(*place) for place in np.linspace(start, end, 60)])
        return path(10 * time**3 - 15 * time**4 + 6 * time**5)

    def guarded(self, commands, has_jerk):
        scene = self.folder / "scene.toml"
        scene.write_text(TABLE + limits(has_jerk))
        guard = self.package.Guard(self.package.bake(self.work.urdf, scene=scene, srdf=self.work.srdf), commands[0])
        # libfranka gives its first callback no period.
        periods = [0.0] + [0.001] * (len(commands) - 1)
        return np.array([guard.step(*tick).position for tick in zip(commands, periods, strict=True)], float)


@pytest.fixture(scope="module")
def panda(package, shared, tmp_path_factory):
    return Panda(package, workload(shared, "panda"), tmp_path_factory.mktemp("panda"))


def test_a_fast_sweep_just_over_the_table_is_not_bent(panda):
    out = panda.stroke((0.35, 0.02), (0.65, 0.02), 1000)
    commands = np.vstack([out, out[::-1]])
    assert np.linalg.norm(panda.tips(panda.guarded(commands, False)) - panda.tips(commands), axis=1).max() < 0.002


@pytest.mark.parametrize("has_jerk", [False, True])
def test_a_slide_keeps_up_and_stays_low(panda, has_jerk):
    down, along = panda.stroke((0.35, 0.1), (0.35, -0.005), 1000), panda.stroke((0.35, -0.005), (0.65, -0.005), 1500)
    tips = panda.tips(panda.guarded(np.vstack([down, [down[-1]] * 500, along]), has_jerk)[1500:])
    assert abs(tips[:, 0] - panda.tips(along)[:, 0]).max() < 0.01
    assert tips[:, 2].min() > 0.005 and tips[:, 2].max() < 0.012


def test_the_rounded_outputs_of_a_slam_keep_acceleration_and_jerk(panda):
    high, under = panda.upright(0.5, 0.4), panda.upright(0.55, -0.1)
    outputs = panda.guarded(np.repeat([high, under, high], [3, 2500, 2000], axis=0), True)
    for order, most in ((2, ACCELERATIONS), (3, JERKS)):
        assert 0.9 < (abs(np.diff(outputs[:, :7], order, axis=0)) * 1000.0**order / most).max() <= 1
    heights = panda.tips(outputs)[:, 2]
    assert heights.min() > 0.005 and heights[2500] < 0.01 and np.array_equal(outputs[-1], high.astype(np.float32))


@pytest.mark.slow
def test_the_workload_with_jerk_limits_and_readings_keeps_its_budget_on_the_m4(
    package, standoff, exact, shared, tmp_path
):
    work, scene, model = workload(shared, "panda"), tmp_path / "scene.toml", tmp_path / "model"
    scene.write_text(work.scene.read_text() + "\n[servos]\nlag = 0.003\nresolution = 0.0001\n" + limits(True))
    standoff("bake", work.urdf, "--scene", scene, "--srdf", work.srdf, "-o", model)
    commands = np.array([[row[name] for name in JOINTS] for row in exact.read_table(work.commands)], float)
    # The arm is two ticks behind the last output.
    guard = package.Guard(package.bake(work.urdf, scene=scene, srdf=work.srdf), commands[0])
    readings = [commands[0]] * 4
    for command in commands[1:]:
        readings.append(guard.step(command, 0.001, measured=readings[-3]).position)
    header = ",".join([*JOINTS, *(f"{name}.measured" for name in JOINTS)])
    log, start, table = tmp_path / "log.csv", tmp_path / "start.csv", np.hstack([commands, readings[:-3]])
    np.savetxt(log, table, "%.17g", ",", header=header, comments="")
    np.savetxt(start, table[:3000], "%.17g", ",", header=header, comments="")
    standoff("guard", model, log, "--rate", 1000, "--on", "cortex-m4", "-o", tmp_path / "out.csv")
    rows = exact.read_table(tmp_path / "out.csv")[1:]
    instructions = [int(row["instructions"]) for row in rows]
    profile = standoff("profile", model, start, "--rate", 1000, "--rows", 0, "--sample", 1).stdout
    ram = int(re.search(r"^RAM: (\d+)", profile, re.MULTILINE)[1])
    print("mean and worst instructions, and RAM:", np.mean(instructions), max(instructions), ram)
    assert np.array_equal(np.float32([[row[name] for name in JOINTS] for row in rows]), np.float32(readings[4:]))
    assert max(instructions) <= 100_000 and ram <= 48 * 1024
    assert min(float(row["clearance"]) for row in rows) >= 0.005
    assert np.mean(abs(np.array(readings[4:]) - commands[1:]).max(axis=1) < 1e-3) > 1 / 3
    assert sum("budget" in row["blocked_by"] for row in rows) < len(rows) / 10
