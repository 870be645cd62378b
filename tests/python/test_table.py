"""`standoff table` on poses that Pinocchio and Coal put exactly on a known plane."""

import re
import tomllib

import coal
import numpy as np
import pytest
from driven import box, drive, joint, link, robot
from scipy.optimize import brentq
from workloads import NAMES, workload

NORMAL = np.array([0.02, -0.03, 1]) / np.linalg.norm([0.02, -0.03, 1])
HEIGHT = -0.004
# The links that may touch, the joint that lowers them, one that gets a wrong zero, and the range of each joint.
ARMS = {
    "so101": (
        ("gripper_link", "moving_jaw_so101_v1_link"),
        "shoulder_lift",
        "elbow_flex",
        [(-1.2, 1.2), (-0.8, 1.6), (-0.9, 0.9), (0.2, 1.5), (-2, 2), (0, 0.8)],
    ),
    "panda": (
        ("panda_link7", "panda_hand", "panda_leftfinger", "panda_rightfinger"),
        "panda_joint2",
        "panda_joint4",
        [(-1.5, 1.5), (-0.5, 1.7), (-0.4, 0.4), (-2.5, -1.0), (-0.5, 0.5), (2.0, 3.0), (-2, 2), (0, 0.04)],
    ),
}


class Arm:
    def __init__(self, exact, work):
        self.work, self.world = work, exact.World(work.urdf, work.scene, work.srdf)
        self.links, lift, wrong, ranges = ARMS[work.scene.parent.name]
        self.lift, self.wrong = self.world.joints.index(lift), self.world.joints.index(wrong)
        self.ranges, random = np.array(ranges), np.random.default_rng(0)
        drawn = (self.lowered(random.uniform(*self.ranges.T)) for _ in range(40))
        self.poses = np.array([pose for pose in drawn if pose is not None][:10])
        assert len(self.poses) == 10

    def gap(self, pose, normal=NORMAL, height=HEIGHT):
        """Of the gripper over a plane, by Coal. The plane is lowered by a metre, so that nothing overlaps."""
        plane, world = coal.Halfspace(normal, height - 1), self.world
        parts = zip(world.names, world.hulls, world.place(pose), strict=True)
        request, here = coal.DistanceRequest(), coal.Transform3s()
        parts = [(hull, frame) for name, hull, frame in parts if name in self.links]
        return min(coal.distance(*part, plane, here, request, coal.DistanceResult()) for part in parts) - 1

    def lowered(self, pose):
        def gap(lift):
            pose[self.lift] = lift
            return self.gap(pose)

        high, low = self.ranges[self.lift]
        if not gap(high) > 0 > gap(low):
            return None
        pose[self.lift] = brentq(gap, high, low, xtol=1e-10)
        return pose


@pytest.fixture(scope="module", params=NAMES)
def arm(request, exact, shared):
    return Arm(exact, workload(shared, request.param))


def save(folder, names, poses):
    np.savetxt(folder / "poses.csv", poses, "%.9g", ",", header=",".join(names), comments="")
    return folder / "poses.csv"


def plane_of(path, name="table"):
    [table] = [entry for entry in tomllib.loads(path.read_text())["obstacle"] if entry["name"] == name]
    return np.array(table["half_space"]), np.dot(table["half_space"], table["xyz"])


def residuals(text):
    return np.array(re.findall(r"(?m)^ *\d+  .* ([-+][\d.]+) mm$", text), float) / 1000


def measure(standoff, arm, poses, folder):
    out = folder / "measured.toml"
    done = standoff("table", arm.work.urdf, save(folder, arm.world.joints, poses), *arm.work.options(), "-o", out)
    return done, *plane_of(out)


def test_true_poses_give_the_true_plane(standoff, arm, tmp_path):
    done, normal, height = measure(standoff, arm, arm.poses, tmp_path)
    assert normal == pytest.approx(NORMAL, abs=1e-5) and 0 <= height - HEIGHT < 2e-5
    assert residuals(done.stdout) == pytest.approx(np.zeros(10), abs=1e-5) and "off the plane" not in done.stderr
    old, new = (tomllib.loads(path.read_text()) for path in (arm.work.scene, tmp_path / "measured.toml"))
    assert new["obstacle"][1:] == old["obstacle"][1:] and set(new["obstacle"][0]) == {"name", "half_space", "xyz"}


def test_a_wrong_zero_shows_and_no_touch_is_left_above_the_table(standoff, arm, tmp_path):
    readings = arm.poses + 0.06 * np.eye(arm.poses.shape[1])[arm.wrong]
    done, normal, height = measure(standoff, arm, readings, tmp_path)
    gaps = np.array([arm.gap(pose, normal, height) for pose in readings])
    assert -2e-5 < gaps.max() <= 0 and np.ptp(gaps) > 0.002
    assert residuals(done.stdout) == pytest.approx(gaps - gaps.mean(), abs=1e-5)
    amount, name = re.search(r"wrong zero would explain it: add (\S+) rad to `(\w+)`", done.stderr).groups()
    assert (float(amount), name) == (pytest.approx(-0.06, abs=2e-4), arm.world.joints[arm.wrong])
    # No tilt of the plane fits better.
    for tilt in 1e-3 * np.array([[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]]):
        tilted = (normal + tilt) / np.linalg.norm(normal + tilt)
        assert np.std([arm.gap(pose, tilted) for pose in readings]) > gaps.std()


AXES = ["x", "y", "z"]
SQUARE = [[0.2, 0.2, 0.1], [-0.2, 0.2, 0.1], [0.2, -0.2, 0.1], [-0.2, -0.2, 0.1]]


def gantry(folder, tool='<sphere radius="0.01"/>', rpy="0 0 0"):
    return robot(
        folder,
        link("base"),
        link("x"),
        link("y", box(0.01, 0.01, 0.01), "0 0 0.9"),
        link("z", tool).replace("<origin ", f'<origin rpy="{rpy}" '),
        joint("x", "prismatic", "base", "1 0 0", (-0.5, 0.5)),
        joint("y", "prismatic", "x", "0 1 0", (-0.5, 0.5)),
        joint("z", "prismatic", "y", "0 0 1", (-0.5, 0.5)),
    )


@pytest.mark.parametrize(
    ("tool", "depth"),
    [
        ('<sphere radius="0.01"/>', 0.01),
        (box(0.02, 0.04, 0.06), 0.02 * np.sin(0.5) + 0.03 * np.cos(0.5)),
        ('<capsule radius="0.01" length="0.06"/>', 0.01 + 0.03 * np.cos(0.5)),
        ('<cylinder radius="0.01" length="0.06"/>', 0.01 * np.sin(0.5) + 0.03 * np.cos(0.5)),
    ],
)
def test_each_shape_touches_with_its_lowest_point_and_the_guard_stops_over_it(standoff, tmp_path, tool, depth):
    urdf, out = gantry(tmp_path, tool, "0.5 0 0"), tmp_path / "measured.toml"
    assert "record 6 or more" in standoff("table", urdf, save(tmp_path, AXES, SQUARE), "-o", out).stderr
    normal, height = plane_of(out)
    assert normal == pytest.approx([0, 0, 1]) and 0 <= height - (0.1 - depth) < 2e-5
    path, _ = drive(standoff, urdf, AXES, np.linspace([0.4, 0, 0.2], [0.4, 0, 0], 100), "--scene", out)
    assert 0.105 <= path[:, 2].min() < 0.1075


def test_a_wall_needs_its_direction(standoff, tmp_path):
    urdf, poses, out = gantry(tmp_path), save(tmp_path, ["z", "y", "x"], SQUARE), tmp_path / "measured.toml"
    assert "--down" in standoff("table", urdf, poses, "-o", out, status=2).stderr
    standoff("table", urdf, poses, "--down", "1,0,0.1", "--link", "z", "--name", 'the "wall"', "-o", out)
    normal, height = plane_of(out, 'the "wall"')
    assert normal == pytest.approx([-1, 0, 0], abs=1e-6) and height == pytest.approx(-0.11, abs=2e-5)


def test_readings_count_and_a_time_does_no_harm(standoff, tmp_path):
    rows = [[time, x, y, 0, x, y, z] for time, (x, y, z) in enumerate(SQUARE)]
    poses = save(tmp_path, ["time", *AXES, *(f"{axis}.measured" for axis in AXES)], rows)
    standoff("table", gantry(tmp_path), poses, "-o", tmp_path / "measured.toml")
    assert plane_of(tmp_path / "measured.toml")[1] == pytest.approx(0.09, abs=2e-5)


def test_an_earlier_table_keeps_its_settings_and_comments(standoff, tmp_path):
    urdf, poses, first = gantry(tmp_path), save(tmp_path, AXES, SQUARE), tmp_path / "first.toml"
    first.write_text(
        'margin = 0.005\n# one\n[[obstacle]]\nname = "table"\n# two\nbox = [1, 1, 0.1]  # three\nrpy = [1, 0, 0]\n'
        'xyz = [0, 0, 0]  # four\nmargin = 0.01\ntouches = ["y"]\n'
    )
    second, third = tmp_path / "second.toml", tmp_path / "third.toml"
    standoff("table", urdf, poses, "--scene", first, "-o", second)
    standoff("table", urdf, poses, "--scene", second, "-o", third)
    assert re.findall(r"# (\w+)", second.read_text()) == ["one", "two", "three", "standoff", "four"]
    [table] = tomllib.loads(second.read_text())["obstacle"]
    assert set(table) == {"name", "half_space", "xyz", "margin", "touches"} and third.read_text() == second.read_text()


@pytest.mark.parametrize(
    ("poses", "options", "words"),
    [
        (SQUARE[:2], [], "takes three poses"),
        (SQUARE[:1] * 5, [], "do not determine a plane"),
        ([[at, at + 0.002 * (-1) ** step, 0.1] for step, at in enumerate(np.linspace(-0.4, 0.4, 8))], [], "one line"),
        ([[x, y, x] for x, y, _ in SQUARE], [], "45 degrees from level"),
        ([*SQUARE, [0, 0, np.nan]], [], "poses.csv:6: `z` has no finite"),
        ([*SQUARE, [0, 0, 100]], [], "poses.csv:6: `z` is at 100"),
        (SQUARE * 251, [], "over 1000 poses"),
        (SQUARE, ["--link", "base"], "moves and has a shape"),
        (SQUARE, ["--name", "z"], "another --name"),
        (SQUARE, ["--down", "0,0"], "takes a direction"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(standoff, tmp_path, poses, options, words):
    out = tmp_path / "measured.toml"
    done = standoff("table", gantry(tmp_path), save(tmp_path, AXES, poses), *options, "-o", out, status=2)
    assert words in done.stderr and not out.exists()
