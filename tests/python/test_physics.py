"""The wheel in closed loop with an SO-101 in MuJoCo, set up as an owner would: record, identify, bake."""

import copy
import importlib
import os
import re

import closed_loop
import numpy as np
import pytest

JOBS = ("pick", "sweep", "slide", "retreat", "slam", "mishaps", "fold")
SLIP = 1.25
"""Contacts make the runs chaotic, so a figure may be this many times the documented one on another machine."""


@pytest.fixture(scope="module")
def physics(shared, package, standoff):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(shared / "tools")
        patch.setenv("STANDOFF", os.path.abspath(os.environ["STANDOFF"]))
        yield importlib.import_module("physics")


@pytest.fixture(scope="module")
def soft(physics):
    return physics.Bench(physics.SERVOS["soft"], 30)


@pytest.fixture(scope="module")
def fast(physics):
    return physics.Bench(physics.SERVOS["soft"], 100)


@pytest.mark.parametrize("job", JOBS)
def test_a_job_keeps_the_margin_and_meets_its_goals_or_the_documented_shortfall(physics, soft, job):
    documented = closed_loop.documented(closed_loop.title("soft", 30))
    for key, (found, goal) in closed_loop.measure(physics, soft, [job]).items():
        assert found <= (max(goal, SLIP * documented[key]) if goal > 0 else 0), key


def test_the_same_slams_hit_the_table_without_the_guard(physics):
    figures = closed_loop.measure(physics, closed_loop.without_guard(physics), ["slam"])
    assert figures["slam", "mm inside the margin"][0] >= 1e3 * physics.MARGIN


def test_a_cube_that_is_gripped_just_over_the_table_is_lifted_within_the_budget_of_100_hz(physics, fast):
    arm = physics.Arm(fast.servo, physics.WALLS, has_cube=True)
    is_in_bin, _, least = physics.one_pick(fast, arm, 0.25, 0.005, True)
    assert is_in_bin and least >= physics.MARGIN


def test_a_fitted_so101_at_100_hz_keeps_its_budget_and_its_bits_on_the_m4(physics, fast, standoff, exact, tmp_path):
    bench, rows = copy.copy(fast), []
    low, high = physics.TOUCHING - 0.005, physics.TOUCHING + 0.02
    start_guard = bench.guard

    def recording(arm):
        step = start_guard(arm)
        rows.append([*arm.read(), *arm.read()])
        return lambda command, reading, period: rows.append([*command, *reading]) or step(command, reading, period)

    bench.guard = recording
    loop = physics.hovering(bench, [0.2, 0, 0.06, 0.3])
    loop.trace(
        [[0.2, 0, 0.06, 0.3], [0.14, 0, high, 0.3], [0.28, 0, high, 0.3], [0.27, 0, low, 0], [0.15, 0, low, 0]], 0.9
    )
    for goal in (
        [0, -0.9, 0.2, 0.3, 0, 0.3],
        [0.5, 1.0, 0.3, 0.3, 0, 0.3],
        [0, -0.9, 0.2, 0.3, 0, 0.3],
        [0, -0.9, 1.65, 1.65, 0, 0.3],
    ):
        loop.send([np.array(goal)] * 110)
    log, model = tmp_path / "log.csv", tmp_path / "model"
    header = ",".join([*physics.JOINTS, *(f"{name}.measured" for name in physics.JOINTS)])
    np.savetxt(log, rows, "%.17g", ",", header=header, comments="")
    standoff("bake", physics.URDF, "--scene", bench.work / "fitted.toml", "-o", model)
    standoff("guard", model, log, "--rate", 100, "-o", tmp_path / "host.csv")
    standoff("guard", model, log, "--rate", 100, "--on", "cortex-m4", "-o", tmp_path / "target.csv")
    host, target = (exact.read_table(tmp_path / name)[1:] for name in ("host.csv", "target.csv"))
    instructions = [int(row.pop("instructions")) for row in target]
    profile = standoff("profile", model, log, "--rate", 100, "--rows", 0, "--sample", 1).stdout
    ram = int(re.search(r"^RAM: (\d+)", profile, re.MULTILINE)[1])
    print("mean and worst instructions, and RAM:", np.mean(instructions), max(instructions), ram)
    assert [{name: row[name] for name in target[0]} for row in host] == target
    assert sum("table" in row["blocked_by"] for row in target) > 100
    assert max(instructions) <= 150_000 and ram <= 48 * 1024


@pytest.fixture(scope="module")
def bridge_model(physics, package, root):
    return package.bake(physics.URDF, scene=root / "host-bench/bridge/so101.toml")


PARKED_DEGREES = [
    [0, -103, 96.5, 55, 0, -9],
    [0, -103, 96.5, 61, 0, -9],
    [0, -99, 96, 70, 0, -9],
    # From these, a standing box fails by one plane on the way out.
    [0, -103, 97, 71, 0, -9],
    [0, -105, 94, 73, -7, -2],
    [-3, -99, 91, 73, 6, -6],
]


@pytest.mark.parametrize("degrees", PARKED_DEGREES)
def test_an_arm_that_is_parked_past_its_limits_unfolds_at_the_default_budget(package, bridge_model, degrees):
    """Its covers overlap. The servos follow as a spring and a damper would, and are read in whole counts."""
    position, velocity, goal = np.radians(degrees), 0, np.float32([0, -0.5, 0.5, 0.5, 0, 0.5])
    guard = package.Guard(bridge_model, position)
    for _ in range(350):
        output = guard.step(goal, 0.01, measured=0.00153 * np.round(position / 0.00153)).position
        for _ in range(20):
            velocity = velocity + 0.0005 * (455 * (output - position) - 16.5 * velocity)
            position = position + 0.0005 * velocity
    assert (output == goal).all()


@pytest.mark.parametrize("parked", [[0, -1.73, 1.57, 1.2, 0, 0], [0.1, -1.74, 1.6, 1.15, 0.1, 0.05]])
def test_a_parked_arm_unfolds_and_folds_again_with_the_bridges_scene(physics, package, bridge_model, parked):
    arm = physics.Arm(physics.SERVOS["soft"])
    arm.reset(np.array(parked))
    guard = package.Guard(bridge_model, arm.read())
    for goal, within in (([0, -0.5, 0.5, 0.5, 0, 0.5], 1e-6), (parked, 0.1)):
        for _ in range(300):
            output = guard.step(goal, 0.01, measured=arm.read()).position
            arm.drive(output, 0.01)
        assert abs(np.subtract(output, goal)).max() < within
    assert min(arm.height(pose) for pose in arm.path) > 0
