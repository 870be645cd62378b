"""The wheel, as a user gets it: built by maturin, installed by pip, and checked against closed forms."""

import json
import math
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from workloads import workload

LEVEL, DOWN, TURNED = [0, 0, 0], [0, 1, 0], [1, 0, 0]


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def scene(root, tmp_path_factory):
    """The example's, with a lag in place of its servo model."""
    unfitted, _ = (root / "docs/example/scene.toml").read_text().split("[servo_model]")
    path = tmp_path_factory.mktemp("example") / "scene.toml"
    path.write_text(unfitted.replace("[servos]\n", "[servos]\nlag = 0.03\n"))
    return path


@pytest.fixture(scope="module")
def model(package, root, scene):
    return package.bake(root / "docs/example/arm.urdf", scene=scene)


def tip_height(pose):
    _, shoulder, elbow = map(float, pose)
    return 0.15 - 0.2 * math.sin(shoulder) - 0.2 * math.sin(shoulder + elbow) - 0.01 * abs(math.cos(shoulder + elbow))


def test_the_stubs_match_the_module(site):
    assert (site / "standoff/py.typed").exists()
    (site / "allowed").write_text("standoff.standoff\n")
    python("-m", "mypy.stubtest", "standoff", "--allowlist", "allowed", cwd=site)


def test_bake_and_step_give_the_commands_bits(package, model, scene, standoff, root, tmp_path):
    standoff("bake", root / "docs/example/arm.urdf", "--scene", scene, "-o", tmp_path / "command")
    model.save(tmp_path / "python")
    assert (tmp_path / "command").read_bytes() == (tmp_path / "python").read_bytes() == bytes(model)
    assert bytes(pickle.loads(pickle.dumps(model))) == bytes(model)
    assert [(joint.name, joint.upper) for joint in model.joints] == [("pan", 2.5), ("shoulder", 1.5), ("elbow", 2.5)]

    commands = [[tick / 256, tick / 256, 0.0] for tick in range(200)]
    rows = [f"{tick / 128},{a},{b},{c}\n" for tick, (a, b, c) in enumerate(commands)]
    (tmp_path / "log.csv").write_text("time,pan,shoulder,elbow\n" + "".join(rows))
    standoff("guard", tmp_path / "command", tmp_path / "log.csv", "-o", tmp_path / "out.csv")
    expected = np.loadtxt(tmp_path / "out.csv", np.float32, delimiter=",", skiprows=2, usecols=(1, 2, 3))
    guard = package.Guard(model, commands[0])
    assert np.array_equal([guard.step(command, 1 / 128).position for command in commands[1:]], expected)


def test_lagging_servos_stop_above_the_table(package, model):
    guard, measured = package.Guard(model, LEVEL), np.zeros(3)
    for _ in range(300):
        step = guard.step(DOWN, 0.005, measured=measured)
        measured += [0.3, 0.5, 0.3] * (step.position - measured)
        assert tip_height(measured) >= model.margin
    assert step.status != "free" and step.cause == "pair" and "table" in step.blocked_by and not step.fault
    assert model.margin <= step.clearance <= tip_height(step.position) < 0.01
    assert guard.stop(0.005).cause == "stop"
    guard.restart(TURNED)
    assert guard.step(TURNED, 0.005).status == "free"


def test_the_budget_can_be_set_up_to_no_limit(package, model):
    def first_step(budget):
        guard = package.Guard(model, LEVEL)
        guard.set_budget(1)
        guard.set_budget(budget)
        return guard.step([0.0001, 0, 0], 0.005)

    assert first_step(np.int64(10)).cause == "budget"
    steps = [first_step(budget) for budget in (None, math.inf, "UNLIMITED", 1e6, 100_000, 10**30)]
    assert {(step.status, step.work) for step in steps} == {("free", steps[0].work)} and steps[0].work > 10
    for budget, cause in [(0, "never"), (-1, "negative"), (0.5, "not time"), ("lots", "lots"), ("default", "new")]:
        with pytest.raises(ValueError, match=cause):
            first_step(budget)


def test_the_bake_warns_of_a_budget_that_binds(package, root, tmp_path):
    (tmp_path / "scene.toml").write_text("margin = 0.005\nbudget = 100")
    with pytest.warns(UserWarning, match="Set `budget = "):
        model = package.bake(root / "docs/example/arm.urdf", scene=tmp_path / "scene.toml")
    assert package.Guard(model, LEVEL).step(TURNED, 0.005).cause == "budget"


def test_queries(package, model):
    guard = package.Guard(model, LEVEL)
    nearest = guard.nearest(np.array([[0, 9], [0.3, 9], [0, 9]])[:, 0])
    assert set(nearest.parts) == {"forearm", "table"} and 0 <= tip_height([0, 0.3, 0]) - nearest.gap < 5e-4
    assert guard.check_pose(LEVEL) and not guard.check_pose(DOWN) and guard.check_segment(LEVEL, TURNED)
    check = guard.check_segment(LEVEL, DOWN)
    assert not check and check.verdict == "blocked" and 0.005 <= tip_height([0, check.fraction, 0]) < 0.01
    assert guard.check_poses(np.asfortranarray([LEVEL, DOWN, TURNED])).tolist() == [True, False, True]
    assert guard.check_trajectory([LEVEL, TURNED, LEVEL])
    way = guard.check_trajectory([TURNED, LEVEL, DOWN, LEVEL])
    assert not way and (way.waypoint, way.fraction, way.parts) == (1, check.fraction, check.parts)


def test_the_world_changes_by_name(package, model):
    guard = package.Guard(model, LEVEL)
    guard.add_sphere("ball", 0.02, np.array([0.189, 0.2945, 0.15]))
    assert set(guard.check_pose(TURNED).parts) == {"ball", "forearm"}
    guard.check_pair("ball", "forearm", False)
    assert guard.check_pose(TURNED)
    guard.remove_obstacle("ball")
    guard.add_capsule("ball", 0.01, 0.3, (0.3, 0.1, 0.15), rpy=(math.pi / 2, 0, 0))
    assert not guard.check_pose(LEVEL)
    guard.move_obstacle("ball", (0, 0, 2))
    guard.add_box("brick", (0.02, 0.02, 0.2), (0.43, 0, 0.15))
    guard.pick_up("brick", "forearm")
    assert set(guard.check_pose([0, 0.2, 0]).parts) == {"brick", "table"}
    guard.put_down("brick")
    assert guard.check_pose([0, 0.2, 0])


def test_bad_input_names_its_cause(package, model, tmp_path):
    guard = package.Guard(model, LEVEL)
    for call, cause in [
        (lambda: package.bake(tmp_path / "missing.urdf"), "missing.urdf"),
        (lambda: package.Model(bytes(model)[:-1]), "truncated"),
        (lambda: guard.step([0, 0], 0.005), "shoulder.*has 2"),
        (lambda: guard.remove_obstacle("tabel"), "tabel"),
        (lambda: guard.add_sphere("table", 0.1, (0, 0, 1)), "already"),
        (lambda: guard.check_pose([0, math.nan, 0]), "finite"),
        (lambda: guard.check_poses([[0, 0]] * 3), "3 numbers"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    step = guard.step([0, math.nan, 0], 0.005)
    assert (step.status, step.cause, step.fault, step.position.tolist()) == ("held", "bad command", True, LEVEL)


def test_the_manuals_code_runs(site, root):
    code = (root / "docs/python.md").read_text().split("```python\n")[1].split("```")[0]
    assert "table" in python("-c", code, cwd=root, env=os.environ | {"PYTHONPATH": str(site)})


def test_the_lerobot_example_stops_at_the_table(package, site, root, shared, tmp_path):
    urdf, scene = workload(shared, "so101").urdf, root / "host-bench/bridge/so101.toml"
    (tmp_path / "arm.json").write_text(json.dumps({"gripper": {"range_min": 2030, "range_max": 3290}}))
    example = root / "python/examples/lerobot_action.py"
    result = json.loads(python(example, urdf, scene, tmp_path / "arm.json", env=os.environ | {"PYTHONPATH": str(site)}))
    assert "table" in result["blocked_by"]
    model = package.bake(urdf, scene=scene)
    pose = [math.radians(result["observation"][f"{joint.name}.pos"]) for joint in model.joints]
    pose[[joint.name for joint in model.joints].index("gripper")] = 0.5
    assert 0.003 <= package.Guard(model, pose).nearest(pose).gap < 0.02
