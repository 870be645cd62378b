"""An MJCF bakes to what MuJoCo reads from it, or is refused for its true cause.

STANDOFF_SEEDS sets the number of generated models. STANDOFF_MJCF names further installed packages to take models from.
"""

import csv
import importlib.metadata
import itertools
import os
import xml.etree.ElementTree as ET
from pathlib import Path

import mujoco
import numpy as np
import pytest
import random_mjcf
import trimesh
from baked import Model
from test_example_robots import ROUNDING, is_inside

Shape, Joint = mujoco.mjtGeom, mujoco.mjtJoint
MARGIN = 0.005


def models_of(package):
    """The files that are whole models: those with bodies, which no other file includes."""
    files = [Path(file.locate()) for file in importlib.metadata.files(package) if file.suffix == ".xml"]
    roots = {file: ET.parse(file).getroot() for file in files}
    return sorted(file for file, root in roots.items() if root.tag == "mujoco" and root.find("worldbody") is not None)


MODELS = [
    file for package in ["gymnasium", *os.environ.get("STANDOFF_MJCF", "").split()] for file in models_of(package)
]


def farthest(truth, geom, toward):
    """A geom's farthest points in these unit directions, both in its own frame."""
    size, flat = truth.geom_size[geom], toward * [1, 1, 0]
    end = np.sign(toward) * [0, 0, size[1]]
    match Shape(truth.geom_type[geom]):
        case Shape.mjGEOM_SPHERE:
            return toward * size[0]
        case Shape.mjGEOM_CAPSULE:
            return end + toward * size[0]
        case Shape.mjGEOM_CYLINDER:
            return end + flat / np.linalg.norm(flat, axis=1, keepdims=True) * size[0]
        case Shape.mjGEOM_BOX:
            return np.sign(toward) * size
        case Shape.mjGEOM_ELLIPSOID:
            return toward * size**2 / np.linalg.norm(toward * size, axis=1, keepdims=True)
    mesh = truth.mesh(truth.geom_dataid[geom])
    vertices = truth.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
    return vertices[np.argmax(vertices @ toward.T, axis=0)]


def joint_names(truth):
    return [truth.joint(j).name or f"{body_name(truth, truth.jnt_bodyid[j])}_joint" for j in range(truth.njnt)]


def body_name(truth, body):
    return truth.body(body).name or f"body_{body}"


def posed(truth, pose):
    """MuJoCo's kinematics with these joints set, and the others where its own equality residuals vanish."""
    data, names = mujoco.MjData(truth), joint_names(truth)
    for name, position in pose.items():
        data.qpos[truth.jnt_qposadr[names.index(name)]] = position
    couplings = np.flatnonzero((truth.eq_type == mujoco.mjtEq.mjEQ_JOINT.value) & truth.eq_active0)
    for _ in couplings:
        mujoco.mj_fwdPosition(truth, data)
        for coupling in couplings:
            (row,) = np.flatnonzero((data.efc_type == 0) & (data.efc_id == coupling))
            data.qpos[truth.jnt_qposadr[truth.eq_obj1id[coupling]]] -= data.efc_pos[row]
    mujoco.mj_kinematics(truth, data)
    return data


def check_ranges(model, truth):
    """The independent joints are MuJoCo's, and at each end of a range some joint is at its limit and none beyond."""
    is_coupling = (truth.eq_type == mujoco.mjtEq.mjEQ_JOINT.value) & truth.eq_active0
    scalar = [joint for joint in range(truth.njnt) if truth.jnt_type[joint] != Joint.mjJNT_FREE.value]
    names = joint_names(truth)
    assert list(model.ranges) == [names[joint] for joint in scalar if joint not in truth.eq_obj1id[is_coupling]]
    limited, middle = truth.jnt_limited.astype(bool), {name: np.mean(ends) for name, ends in model.ranges.items()}
    for name, ends in model.ranges.items():
        positions = np.array([posed(truth, middle | {name: end}).qpos[truth.jnt_qposadr] for end in ends])
        moved = limited & (np.abs(positions[0] - positions[1]) > 1e-6)
        if not moved.any():
            assert ends[1] - ends[0] >= 19.99
            continue
        room = np.minimum(positions - truth.jnt_range[:, 0], truth.jnt_range[:, 1] - positions)
        assert room[:, moved].min(axis=1) == pytest.approx([0, 0], abs=1e-5), name


def check_frames(model, truth, random):
    for _ in range(3):
        pose = {name: random.uniform(max(ends[0], -3), min(ends[1], 3)) for name, ends in model.ranges.items()}
        data, frames = posed(truth, pose), model.frames(list(pose.values()))
        for body in range(truth.nbody):
            frame = np.column_stack([data.xmat[body].reshape(3, 3), data.xpos[body]])
            assert frames[body_name(truth, body)][:3] == pytest.approx(frame, abs=ROUNDING)


def guarded_geoms(truth):
    """By the name of a link, the geoms that the manual gives it."""
    collides = (truth.geom_contype | truth.geom_conaffinity) != 0
    collides[[*truth.pair_geom1, *truth.pair_geom2]] = True
    robots = truth.body_rootid[truth.jnt_bodyid[truth.jnt_type != Joint.mjJNT_FREE.value]]
    taken = {body_name(truth, body) for body in range(truth.nbody)}
    for body in range(truth.nbody):
        geoms = np.flatnonzero(truth.geom_bodyid == body)
        if body and (collides[geoms].any() or truth.body_rootid[body] not in robots):
            geoms = geoms[collides[geoms]]
        if body == 0:
            for geom in geoms:
                name = truth.geom(geom).name or f"world_{Shape(truth.geom_type[geom]).name[7:].lower()}"
                wanted = name
                for number in itertools.count(2):
                    if name not in taken:
                        break
                    name = f"{wanted}_{number}"
                taken.add(name)
                if collides[geom]:
                    yield name, [geom]
        elif len(geoms):
            yield body_name(truth, body), geoms


def check_covers(model, truth, random):
    """Each cover holds its geoms' farthest points, and reaches little farther."""
    toward = random.normal(size=(12, 3))
    toward /= np.linalg.norm(toward, axis=1, keepdims=True)
    for link, geoms in guarded_geoms(truth):
        pieces, points = model.pieces(link), []
        for geom in geoms:
            turn = np.empty((3, 3))
            mujoco.mju_quat2Mat(turn.ravel(), truth.geom_quat[geom])
            if truth.geom_type[geom] == Shape.mjGEOM_PLANE.value:
                heights = [((piece.corners - truth.geom_pos[geom]) @ turn[:, 2]).max() for piece in pieces]
                assert min(map(abs, heights)) < 1e-5, link
                points = []
                break
            points.extend(farthest(truth, geom, toward @ turn) @ turn.T + truth.geom_pos[geom])
        if points:
            assert all(any(is_inside(point, piece) for piece in pieces) for point in points), link
            reach = np.max([(piece.corners @ toward.T).max(axis=0) + piece.radius for piece in pieces], axis=0)
            allowed = 0.0005 + 0.02 * np.ptp(points, axis=0).max()
            assert (reach - (np.array(points) @ toward.T).max(axis=0)).max() < allowed, link


@pytest.fixture(autouse=True)
def in_a_scratch_folder(monkeypatch, tmp_path):
    """MuJoCo logs its warnings to a file in the working folder."""
    monkeypatch.chdir(tmp_path)


def check(standoff, path, folder):
    standoff("bake", path, "-o", folder / "model")
    model, truth, random = Model(folder / "model"), mujoco.MjModel.from_xml_path(str(path)), np.random.default_rng(0)
    truth.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONTACT.value
    check_ranges(model, truth)
    check_frames(model, truth, random)
    check_covers(model, truth, random)


@pytest.mark.parametrize("seed", range(int(os.environ.get("STANDOFF_SEEDS", 8))))
def test_a_generated_model_bakes_as_mujoco_reads_it(standoff, tmp_path, seed):
    check(standoff, random_mjcf.write(seed, tmp_path), tmp_path)


@pytest.mark.parametrize("path", MODELS, ids=lambda path: "/".join(path.parts[-5:]))
def test_a_published_model_bakes_as_mujoco_reads_it(standoff, tmp_path, path):
    check(standoff, path, tmp_path)


def test_the_count_in_the_manual_is_right(root):
    assert f"all {len(models_of('gymnasium'))} models of `gymnasium`" in (root / "docs/mjcf.md").read_text()


ARM = """<mujoco><compiler meshdir="parts"/>
  <default><joint axis="0 0 1" range="-110 110"/>
    <default class="rod"><geom type="capsule" size="0.015"/></default>
    <default class="grip"><geom type="mesh"/><joint axis="1 0 0" range="-40 25"/></default></default>
  <asset><mesh file="fork.obj" scale="0.001 0.001 0.001"/></asset>
  <worldbody>AROUND
    <body name="boom" pos="0.1 0 0.3" euler="0 0 90" childclass="rod">
      <joint name="swing"/><geom name="rod" fromto="0 0 0 0.35 0 0"/>
      <geom name="egg" type="ellipsoid" size="0.08 0.03 0.02" pos="-0.2 0 0"/>
      <body name="hand" pos="0.5 0 0" childclass="grip"><joint name="twist"/><geom name="fork" mesh="fork"/></body>
    </body></worldbody></mujoco>"""


@pytest.fixture
def drive(standoff, tmp_path):
    """Guards the arm on its way to a goal, and gives the poses. Its hand is two prongs with a gap between them."""
    (tmp_path / "parts").mkdir()
    prongs = [trimesh.creation.box([80, 40, 10]).apply_translation([0, 0, z]) for z in (-50, 50)]
    trimesh.util.concatenate(prongs).export(tmp_path / "parts/fork.obj")

    def run(goal, around="", obstacles=""):
        (tmp_path / "arm.xml").write_text(ARM.replace("AROUND", around))
        (tmp_path / "scene.toml").write_text(f"margin = {MARGIN}\n{obstacles}")
        shares = np.minimum(np.arange(260) / 200, 1)
        rows = "".join(f"{tick / 100},{share * goal[0]},{share * goal[1]}\n" for tick, share in enumerate(shares))
        (tmp_path / "log.csv").write_text("time,swing,twist\n" + rows)
        standoff("guard", "arm.xml", "log.csv", "--scene", "scene.toml", "-o", "out.csv", cwd=tmp_path)
        with (tmp_path / "out.csv").open() as file:
            return [{name: float(row[name]) for name in ("swing", "twist")} for row in csv.DictReader(file)]

    return run


def least_gap(folder, around, poses, geom):
    (folder / "world.xml").write_text(ARM.replace("AROUND", around))
    truth = mujoco.MjModel.from_xml_path(str(folder / "world.xml"))
    pair = truth.geom(geom).id, truth.geom("it").id
    return min(mujoco.mj_geomDistance(truth, posed(truth, pose), *pair, 1, None) for pose in poses)


def test_the_joints_stop_at_their_ranges_in_degrees(drive):
    assert list(drive([2.5, -1])[-1].values()) == pytest.approx(np.radians([110, -40]), abs=5e-4)


@pytest.mark.parametrize(("geom", "x"), [("rod", 0.3), ("fork", 0.6), ("egg", -0.1)])
def test_a_geom_stops_at_the_margin_from_an_obstacle(drive, tmp_path, geom, x):
    """The ball would pass between the prongs, but not through their hull."""
    poses = drive([-1.6, 0], obstacles=f'[[obstacle]]\nname = "ball"\nsphere = 0.02\nxyz = [{x}, 0, 0.3]\n')
    gap = least_gap(tmp_path, f'<geom name="it" size="0.02" pos="{x} 0 0.3"/>', poses, geom)
    assert MARGIN - 1e-5 <= gap <= MARGIN + 0.0025


@pytest.mark.parametrize(
    ("around", "geom"),
    [
        ('<geom name="it" size="0.02" pos="0.3 0 0.3"/>', "rod"),
        ('<body pos="0.3 0 0.3"><freejoint/><geom name="it" type="box" size="0.02 0.02 0.02"/></body>', "rod"),
        ('<geom name="it" type="plane" size="0.01 0.01 1" pos="0.5 7 0" zaxis="-1 0 0"/>', "fork"),
    ],
)
def test_a_geom_stops_at_the_margin_from_the_files_own_scenery(drive, tmp_path, around, geom):
    assert MARGIN - 1e-5 <= least_gap(tmp_path, around, drive([-1.6, 0], around), geom) <= MARGIN + 0.0025
