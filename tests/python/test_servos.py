"""Fitting servos from Python, and what a fitted model adds to the wheel, the model's bytes and a board's replay."""

import csv
import math
import tomllib
import warnings

import baked
import numpy as np
import pytest

RATE, FREQUENCY, DAMPING = 50, 20.0, 0.5
LEVEL = [0.0, 0.0, 0.0]
SCENE = "margin = 0.005\nonly_slows = true\n[servos]\nacceleration = 20\njerk = 900\nresolution = 0.0016\n"
JOINTS = ["pan", "shoulder", "elbow"]
HEADER = ",".join(["time", *JOINTS, *(f"{name}.measured" for name in JOINTS)])


def readings(goals):
    """A damped spring behind each goal, in closed form."""
    pole = FREQUENCY * complex(-DAMPING, math.sqrt(1 - DAMPING**2))
    position, velocity = goals[0], np.zeros(3)
    for goal in goals:
        yield position
        offset = position - goal
        swing = (offset - 1j * (velocity - pole.real * offset) / pole.imag) * np.exp(pole / RATE)
        position, velocity = goal + swing.real, (pole * swing).real


@pytest.fixture(scope="module")
def urdf(root):
    return root / "docs/example/arm.urdf"


@pytest.fixture(scope="module")
def folder(package, urdf, tmp_path_factory):
    """A scene, a log of the motion to record, and their fit."""
    folder = tmp_path_factory.mktemp("servos")
    scene, log = folder / "scene.toml", folder / "log.csv"
    scene.write_text(SCENE)
    assert "proven" in package.motion_to_record(urdf, scene=scene, rate=RATE, start=LEVEL, output=folder / "motion.csv")
    motion = np.loadtxt(folder / "motion.csv", delimiter=",", skiprows=1)
    np.savetxt(log, np.c_[motion, list(readings(motion[:, 1:]))], "%.4f", ",", header=HEADER, comments="")
    with pytest.warns(UserWarning, match="no masses"):
        assert "check:" in package.identify(urdf, log, scene=scene, output=folder / "fitted.toml")
    return folder


def test_identify_finds_the_servos_and_writes_what_the_command_does(package, standoff, urdf, folder):
    fitted = (folder / "fitted.toml").read_text()
    model = tomllib.loads(fitted)["servo_model"]
    assert (model["frequency"], model["damping"]) == pytest.approx((FREQUENCY, DAMPING), rel=0.01)
    standoff("identify", urdf, folder / "log.csv", "--scene", folder / "scene.toml", "-o", folder / "command.toml")
    assert (folder / "command.toml").read_text() == fitted
    with pytest.raises(ValueError, match="no readings"):
        package.identify(urdf, folder / "motion.csv", output=folder / "none.toml")


def test_the_models_bytes_hold_the_scenes_figures(package, urdf, folder, root):
    model = package.bake(urdf, scene=folder / "fitted.toml")
    assert model.has_servo_model and model.only_slows and [joint.jerk for joint in model.joints] == [900] * 3
    model.save(folder / "model")
    read, scene = baked.Model(folder / "model"), tomllib.loads((folder / "fitted.toml").read_text())["servo_model"]
    joints = [scene["joints"][name] for name in JOINTS]
    assert (read.version, read.only_slows) == (3, 1)
    assert np.allclose([read.responses[0][key] for key in baked.FIGURES], [scene[key] for key in baked.FIGURES])
    assert np.allclose(read.tunings.tolist(), [(900, joint["error"], joint["compliance"]) for joint in joints])
    assert np.allclose(read.gains, [[joint["gains"].get(name, 0) for name in JOINTS] for joint in joints])
    assert np.allclose(*(np.linalg.norm(rows, axis=1) for rows in (read.moments, list(scene["moments"].values()))))

    stored = root / "tests/tests/guard/version-1.standoff"
    old = package.Model(stored.read_bytes())
    assert list(baked.Model(stored).ranges) == [joint.name for joint in old.joints]
    assert not old.has_servo_model and not old.only_slows and old.joints[0].jerk == math.inf


def test_a_jerk_limit_and_a_held_joint_are_named(package, urdf, folder):
    guard = package.Guard(package.bake(urdf, scene=folder / "fitted.toml"), LEVEL)
    first = guard.step(LEVEL, 0, measured=LEVEL)
    assert not first.fault and first.astray is None
    steps = [guard.step([2, 0, 0], 1 / 200, measured=LEVEL) for _ in range(400)]
    assert (steps[0].cause, steps[0].blocked_by) == ("jerk limit", ["pan"])
    assert (steps[-1].astray, steps[-1].cause, steps[-1].blocked_by) == ("pan", "astray", ["pan"])


def test_a_board_names_the_joint_astray_as_the_host_does(standoff, urdf, folder):
    rows = [[tick / RATE, 0, 0, -2 * (tick > 0), *LEVEL] for tick in range(RATE)]
    np.savetxt(folder / "held.csv", rows, "%g", ",", header=HEADER, comments="")

    def replay(target):
        out = folder / f"{target}.csv"
        standoff("guard", urdf, folder / "held.csv", "--scene", folder / "fitted.toml", "--on", target, "-o", out)
        return [row | {"instructions": ""} for row in csv.DictReader(out.read_text().splitlines())]

    host = replay("host")
    assert host == replay("cortex-m4")
    assert [host[0]["astray"], host[-1]["astray"], host[-1]["blocked_by"]] == ["", "elbow", "elbow astray"]


def test_the_first_reading_warns_of_a_model_without_servo_figures(package, urdf, folder):
    for scene, expected in ((None, [0, 1, 1]), (folder / "fitted.toml", [0, 0, 0])):
        guard, counts = package.Guard(package.bake(urdf, scene=scene), LEVEL), []
        with warnings.catch_warnings(record=True, action="always") as caught:
            for measured in (None, LEVEL, LEVEL):
                guard.step(LEVEL, 0.01, measured=measured)
                counts.append(sum("no servo figures" in str(warning.message) for warning in caught))
        assert counts == expected
