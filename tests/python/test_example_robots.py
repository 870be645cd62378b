"""Each URDF of example-robot-data bakes to what Pinocchio reads from it and moves, or is refused for its true cause."""

import importlib.metadata
import json
import os
import re
import tomllib
import xml.etree.ElementTree as ET
from pathlib import Path

import coal
import numpy as np
import pinocchio as pin
import pytest
from baked import Model
from driven import drive, through
from scipy.optimize import nnls

URDFS = sorted(Path(file.locate()) for file in importlib.metadata.files("example-robot-data") if file.suffix == ".urdf")

REFUSED = {
    "alex_psyonic_hands.urdf": "mimics an unknown joint `index_q1`",
    "iris_simple.urdf": "no joint moves",
    "quadrotor_base.urdf": "no joint moves",
    "romeo_laas_small.urdf": ".mesh` is missing",
    "simple_humanoid_classical.urdf": "no link has a shape",
    "ur3.urdf": "no <link>",
}

# The manual's counts are of all the robots: set STANDOFF_SLOW, and run with -s. Baking them all takes minutes.
IS_WHOLE = "STANDOFF_SLOW" in os.environ
QUICK = ("panda.urdf", "allegro_right_hand.urdf", "finger_edu.urdf")
SAMPLE = (*REFUSED, *QUICK, "ur5_robot.urdf", "solo12.urdf", "double_pendulum_continuous.urdf", "kinova.urdf")
BAKED = [urdf for urdf in URDFS if IS_WHOLE or urdf.name in SAMPLE]
AUDITED = [urdf for urdf in URDFS if urdf.name not in REFUSED and (IS_WHOLE or urdf.name in QUICK)]

ROUNDING = 3e-6  # metres: f32 in the model, and in the meshes as Assimp reads them
SAMPLES = 60  # of each kind of point, on each shape


def name_of(urdf):
    return f"{urdf.parents[1].name}/{urdf.name}"


def position(tags, pose, name):
    mimic = tags[name].find("mimic")
    if mimic is None:
        return pose[name]
    leader = position(tags, pose, mimic.get("joint"))
    return float(mimic.get("multiplier", 1)) * leader + float(mimic.get("offset", 0))


def check_kinematics(model, robot, root, random):
    tags, data = {tag.get("name"): tag for tag in root.findall("joint")}, robot.createData()
    moving = list(robot.names)[1:]
    assert set(model.ranges) == {name for name in moving if tags[name].find("mimic") is None}
    for name, (lower, upper) in model.ranges.items():
        joint = robot.joints[robot.getJointId(name)]
        if joint.nq == 1 and upper - lower < 1000:
            limits = robot.lowerPositionLimit[joint.idx_q], robot.upperPositionLimit[joint.idx_q]
            for soft in tags[name].findall("safety_controller[@soft_lower_limit]"):
                limits = np.clip([float(soft.get(f"soft_{end}_limit")) for end in ("lower", "upper")], *limits)
            assert (lower, upper) == pytest.approx(tuple(limits), rel=1e-7)
    for _ in range(5):
        pose = dict(zip(model.ranges, random.uniform(-1, 1, len(model.ranges)), strict=True))
        angles = np.array([position(tags, pose, name) for name in moving])
        pin.framesForwardKinematics(robot, data, pin.integrate(robot, pin.neutral(robot), angles))
        for link, frame in model.frames(list(pose.values())).items():
            assert frame == pytest.approx(data.oMf[robot.getFrameId(link, pin.BODY)].homogeneous, abs=ROUNDING), link


def surface_points(shape, random):
    """Points of a shape: its farthest in random directions and, on a mesh, random corners and points of faces."""
    toward = random.normal(size=(SAMPLES, 3))
    if isinstance(shape, coal.Box):
        return np.sign(toward) * shape.halfSide
    if isinstance(shape, coal.Sphere):
        return toward / np.linalg.norm(toward, axis=1, keepdims=True) * shape.radius
    if isinstance(shape, coal.Capsule):
        ends = np.outer(np.sign(toward[:, 2]), [0, 0, shape.halfLength])
        return ends + surface_points(coal.Sphere(shape.radius), random)
    if isinstance(shape, coal.Cylinder):
        rim = toward[:, :2] / np.linalg.norm(toward[:, :2], axis=1, keepdims=True) * shape.radius
        return np.column_stack([rim, np.sign(toward[:, 2]) * shape.halfLength])
    if isinstance(shape, coal.Convex):
        return np.array(shape.points())
    vertices = np.array(shape.vertices())
    faces = [shape.tri_indices(int(face)) for face in random.integers(shape.num_tris, size=SAMPLES)]
    corners = vertices[[[face[0], face[1], face[2]] for face in faces]]
    within = np.einsum("fc,fcx->fx", random.dirichlet([1, 1, 1], SAMPLES), corners)
    return np.vstack([vertices[np.argmax(vertices @ toward.T, axis=0)], corners[:, 0], within])


def is_inside(point, piece):
    """Whether some average of the corners, which least squares finds, is within the radius of the point."""
    offsets, reach = piece.corners - point, piece.radius + ROUNDING
    if (offsets.min(axis=0) > reach).any() or (offsets.max(axis=0) < -reach).any():
        return False
    weights, _ = nnls(np.vstack([offsets.T, np.ones(len(offsets))]), np.array([0.0, 0.0, 0.0, 1.0]))
    return np.linalg.norm(weights @ offsets / weights.sum()) <= reach


def check_covers(model, robot, urdf, root, random):
    """Checks the collision shapes, and the visual ones of links without any. Returns how many there were."""
    # Pinocchio loads every mesh of a kind, so it is given only the visual ones that count.
    for link in root.findall("link[collision]"):
        for visual in link.findall("visual"):
            link.remove(visual)
    text, folders, checked = ET.tostring(root, "unicode"), [str(folder) for folder in urdf.parents], 0
    for kind in (pin.COLLISION, pin.VISUAL):
        for part in pin.buildGeomFromUrdfString(robot, text, kind, package_dirs=folders).geometryObjects:
            link = robot.frames[part.parentFrame]
            place, pieces = link.placement.inverse() * part.placement, model.pieces(link.name)
            for point in surface_points(part.geometry, random) @ place.rotation.T + place.translation:
                assert any(is_inside(point, piece) for piece in pieces), f"{link.name} at {point}"
            checked += 1
    return checked


def test_the_count_in_the_manual_is_right(root):
    assert f"{len(URDFS) - len(REFUSED)} of the {len(URDFS)} URDFs" in (root / "docs/robots.md").read_text()


@pytest.mark.parametrize("urdf", BAKED, ids=name_of)
def test_a_robot_bakes_right_or_is_refused(standoff, tmp_path, urdf):
    if urdf.name in REFUSED:
        assert REFUSED[urdf.name] in standoff("bake", urdf, "-o", tmp_path / "model", status=2).stderr
        return
    standoff("bake", urdf, "-o", tmp_path / "model")
    model, robot, root = Model(tmp_path / "model"), pin.buildModelFromUrdf(str(urdf)), ET.parse(urdf).getroot()
    random = np.random.default_rng(0)
    check_kinematics(model, robot, root, random)
    assert check_covers(model, robot, urdf, root, random) > 0


def free_starts(lower, upper, slack):
    """Of poses that spread ever wider about the zero and the middle pose; then of a climb from the best of those."""
    random, centres = np.random.default_rng(0), [np.clip(0, lower, upper), (lower + upper) / 2]
    most, best = -np.inf, None
    for number in range(1000):
        share, drawn = number // 2 / 30, random.uniform(lower, upper)
        if number < 60:
            pose = (1 - share) * centres[number % 2] + share * drawn
        else:
            pose = np.where(random.random(len(best)) < 0.1, drawn, best)
        if (found := min(0, slack(pose))) >= most:
            most, best = found, pose
        if found == 0:
            yield pose


@pytest.mark.parametrize("urdf", AUDITED, ids=name_of)
def test_after_the_audit_each_joint_travels_a_quarter_of_its_range_or_its_pair_is_named(standoff, tmp_path, urdf):
    fixed, model = tmp_path / "fixed.toml", tmp_path / "model"
    text = standoff("audit", urdf, "--poses", 300, "-o", fixed).stdout
    summary = standoff("bake", urdf, "--scene", fixed, "-o", model).stdout
    scene, ranges = tomllib.loads(fixed.read_text()), Model(model).ranges
    names, margins = list(ranges), [entry["margin"] for entry in scene.get("pair", [])]
    lower, upper = np.array([(-np.pi, np.pi) if high - low > 100 else (low, high) for low, high in ranges.values()]).T
    speeds = [
        float(re.search(rf"(?m)^{re.escape(name)}( +\S+){{3}}", summary)[1].replace("none", "inf")) for name in names
    ]
    left = re.findall(r"NOT FREED\. .* which pins (.*?)\. ", text)
    blamed = {name for name in names if any(f"`{name}`" in joints for joints in left)}

    def travels(index, start):
        """Whether the guard lets this joint go that far, while it leaves the others where they are."""
        quarter, alone = (upper - lower)[index] / 4, np.eye(len(names))[index]
        ends = [np.clip(start + sign * 1.01 * quarter * alone, lower, upper) for sign in (1, -1)]
        period = max(0.01, quarter / speeds[index] / 40)
        path, _ = drive(standoff, model, names, through(start, ends[0], start, ends[1], ticks=60), period=period)
        return np.ptp(path[np.abs((path - start) * (1 - alone)).max(axis=1) < 1e-5, index]) >= quarter

    # Beside a pair that is not freed there may be no free pose, so a start need only be free of the others.
    judge, least_margin = tmp_path / "judge" if left else model, min([scene["margin"], *margins])
    if left:
        skip = scene.get("skip", []) + [list(pair) for pair in re.findall(r"(?m)^  (.*) / (.*): NOT FREED", text)]
        fixed.write_text(f"margin = {least_margin}\nskip = {json.dumps(skip)}\n")
        standoff("bake", urdf, "--scene", fixed, "-o", judge)

    stuck = [index for index in range(len(names)) if upper[index] > lower[index]]
    count = len(stuck)
    for start in free_starts(lower, upper, lambda pose: drive(standoff, judge, names, [pose])[1][0] - least_margin):
        stuck = [index for index in stuck if names[index] in blamed or not travels(index, start)]
        if {names[index] for index in stuck} <= blamed:
            break
    figures = {"joints": count, "named": len(blamed), "margins": len(margins), "skips": len(scene.get("skip", []))}
    print(name_of(urdf), figures | {"not freed": len(left)})
    assert {names[index] for index in stuck} <= blamed
