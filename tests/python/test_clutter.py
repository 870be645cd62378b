"""Large worlds and large robots, with the default budget."""

import csv
import re

import numpy as np
import pytest
from test_example_robots import URDFS
from workloads import workload

READY = np.array([0, -0.785, 0, -2.356, 0, 1.571, 0.785, 0.02])
JOINTS = [*(f"panda_joint{number}" for number in range(1, 8)), "panda_finger_joint1"]
MARGIN = "margin = 0.005\n"


@pytest.fixture
def guard(standoff, shared, tmp_path):
    """Guards the Panda's commands in a scene. `events` are by tick."""
    panda = workload(shared, "panda")

    def run(scene, commands, rate, events=None):
        scene_file, log, out = tmp_path / "scene.toml", tmp_path / "log.csv", tmp_path / "out.csv"
        scene_file.write_text(scene)
        with log.open("w") as file:
            rows = ([tick / rate, *pose, (events or {}).get(tick, "")] for tick, pose in enumerate(commands))
            csv.writer(file).writerows([["time", *JOINTS, "event"], *rows])
        standoff("guard", panda.urdf, log, "--srdf", panda.srdf, "--scene", scene_file, "-o", out)
        with out.open() as file:
            return list(csv.DictReader(file))[1:]

    return run


def wave(rate, speed=1.0, swing=0.3):
    phases = np.outer(np.arange(6 * rate) / rate, np.linspace(1, 0.7, 8)) * speed / swing
    return READY + swing * (1 - np.cos(phases)) * (np.arange(8) < 7)


def share_free(rows):
    return np.mean([row["status"] == "free" for row in rows])


def ring(count):
    turn, out, up = np.random.default_rng(count).random((3, count))
    places = np.stack(
        [(1 + 0.2 * out) * np.cos(2 * np.pi * turn), (1 + 0.2 * out) * np.sin(2 * np.pi * turn), 1.3 * up]
    )
    box = '[[obstacle]]\nname = "box {}"\nbox = [0.04, 0.04, 0.04]\nxyz = {}\n'
    return MARGIN + "".join(box.format(*each) for each in enumerate(places.T.tolist()))


def floor(height, options=""):
    grid = np.mgrid[0.251:0.95:0.02, -0.599:0.6:0.02].reshape(2, -1).T
    return f"points 0.02 {options} " + " ".join(f"{x:.3f} {y:.3f} {height}" for x, y in grid)


@pytest.mark.parametrize(("count", "rate"), [(100, 30), (300, 200), (3000, 200), (3000, 30)])
def test_far_boxes_leave_the_arm_free(guard, count, rate):
    assert share_free(guard(ring(count), wave(rate), rate)) >= 0.99


@pytest.mark.parametrize(("boxes", "rate", "ticks_a_cloud"), [(1024, 200, 10_000), (256, 30, 6)])
def test_far_points_leave_the_arm_free(guard, boxes, rate, ticks_a_cloud):
    events = dict.fromkeys(range(1, 6 * rate, ticks_a_cloud), floor(-0.13))
    assert share_free(guard(f"{MARGIN}[room]\npoint_boxes = {boxes}\n", wave(rate), rate, events)) >= 0.99


@pytest.mark.parametrize(("rate", "speed"), [(25, 2), (20, 2), (10, 1)])
def test_a_slow_loop_passes_clear_motion(guard, shared, rate, speed):
    scene = workload(shared, "panda").scene.read_text()
    assert share_free(guard(scene, wave(rate, speed, swing=0.2), rate)) >= 0.99


@pytest.mark.parametrize("rate", [30, 200])
def test_the_arm_comes_down_on_a_cloud_that_is_renewed_slides_and_lifts(guard, rate):
    down = np.array([0, 0.55, 0, -2.2, 0, 2.76, 0.785, 0.02])
    along = down + 0.5 * (np.arange(8) == 0)
    stages = [(READY, down), (down, down), (down, along), (along, along), (along, READY), (READY, READY)]
    commands = np.concatenate([np.linspace(*stage, rate) for stage in stages])
    events = dict.fromkeys(range(1, len(commands), rate // 10), floor(0.09))
    rows = guard(f"{MARGIN}[room]\npoint_boxes = 256\n", commands, rate, events)
    for rested in rows[2 * rate - 2], rows[4 * rate - 2]:
        assert "points" in rested["blocked_by"] and 0.005 <= float(rested["clearance"]) < 0.008
    assert float(rows[4 * rate - 2][JOINTS[0]]) == pytest.approx(0.5, abs=0.02)
    assert rows[-1]["status"] == "free"


def test_a_camera_s_points_on_the_arm_are_dropped_on_request(guard):
    hand = " 0.31 0.01 0.55"
    for options, is_free in ("drop 0.03", True), ("", False):
        rows = guard(MARGIN, wave(30), 30, {1: floor(-0.13, options) + hand})
        assert (share_free(rows) == 1) == is_free


def humanoid(folder):
    """29 joints, and four boxes on each link."""
    box = '<collision><origin xyz="{} {} -0.06"/><geometry><box size="0.02 0.02 0.08"/></geometry></collision>'
    boxes = "".join(box.format(x, y) for x in (-0.012, 0.012) for y in (-0.012, 0.012))
    text = f'<link name="base">{boxes}</link>'
    limbs = [("spine", 3, "base", "0.2 0 0.8")]
    for side in -1, 1:
        limbs += [(f"leg{side}_", 6, "base", f"0 {0.15 * side} 0"), (f"arm{side}_", 7, "spine2", f"0 {0.3 * side} 0.2")]
    for limb, count, root, place in limbs:
        for index in range(count):
            parent, origin = (f"{limb}{index - 1}", "0 0 -0.12") if index else (root, place)
            text += f"""<link name="{limb}{index}">{boxes}</link><joint name="{limb}{index}" type="revolute">
                <parent link="{parent}"/><child link="{limb}{index}"/><origin xyz="{origin}"/>
                <axis xyz="{index % 2} {1 - index % 2} 0"/>
                <limit lower="-2" upper="2" velocity="2" effort="1"/></joint>"""
    (folder / "humanoid.urdf").write_text(f'<robot name="humanoid">{text}</robot>')
    return folder / "humanoid.urdf"


@pytest.mark.parametrize("name", ["made up", "g1_29dof_rev_1_0.urdf"])
def test_a_humanoid_fits_in_128_kib(standoff, tmp_path, name):
    urdf = humanoid(tmp_path) if name == "made up" else next(urdf for urdf in URDFS if urdf.name == name)
    printed = standoff("bake", urdf, "-o", tmp_path / "model").stdout
    assert "29 joints" in printed and int(re.search(r"RAM: (\d+) bytes", printed)[1]) <= 128 * 1024
