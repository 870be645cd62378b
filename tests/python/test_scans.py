"""Scans, rooms and other open meshes as obstacles. Each is made of boxes, which tell where its surface is."""

import itertools
import re

import numpy as np
import pytest
from baked import Model
from scipy.optimize import nnls
from scipy.spatial.transform import Rotation

# A ball that slides 4 m along each axis, from 1 m over the origin.
SLIDES = "".join(
    f"""<joint name="{child}" type="prismatic"><parent link="{parent}"/><child link="{child}"/>
    <origin xyz="0 0 {int(child == "x")}"/><axis xyz="{axis}"/><limit lower="-2" upper="2" velocity="1" effort="1"/>
    </joint>"""
    for parent, child, axis in [("base", "x", "1 0 0"), ("x", "y", "0 1 0"), ("y", "z", "0 0 1")]
)
GANTRY = f"""<robot name="gantry"><link name="base"/><link name="x"/><link name="y"/>
    <link name="z"><collision><geometry><sphere radius="0.01"/></geometry></collision></link>{SLIDES}</robot>"""


def boundary(lines, filled):
    """The rectangles around the filled cells of a grid, as outward rings of corners."""
    rings, padded = [], np.pad(filled, 1)
    for cell, axis, side in itertools.product(np.argwhere(filled), range(3), (0, 1)):
        if not padded[tuple(cell + 1 + np.eye(3, dtype=int)[axis] * (2 * side - 1))]:
            steps = np.roll([(side, 0, 0), (side, 1, 0), (side, 1, 1), (side, 0, 1)], axis, axis=1)
            ring = [[line[i] for line, i in zip(lines, cell + step, strict=True)] for step in steps]
            rings.append(ring if side else ring[::-1])
    return np.array(rings, dtype=float)


def without(rings, *points):
    """Less the rectangles that these points lie on."""
    kept = rings[np.all([box_distances(rings, point) > 0 for point in points], axis=0)]
    assert len(kept) == len(rings) - len(points)
    return kept


def box_distances(rings, point):
    return np.linalg.norm(np.clip(point, rings.min(axis=1), rings.max(axis=1)) - point, axis=1)


LINES = [[-1.5, -0.4, 0.5, 1.5], [-1.5, -0.4, 0.5, 1.5], [0, 0.9, 2, 2.4]]
DOOR, WINDOW = [(-1.5, 0, 0.5), (-1.5, 0, 1.5)], (1.5, 0, 1.5)


def room(shape):
    filled = np.ones((3, 3, 3), dtype=bool)
    filled[2, 2] = shape != "L"
    rings = boundary(LINES, filled)
    if shape == "walls alone":
        rings = rings[np.ptp(rings[:, :, 2], axis=1) > 0]
    return rings if shape == "closed" else without(rings, *DOOR, WINDOW)


def thick_room():
    filled = np.ones((5, 5, 5), dtype=bool)
    filled[1:4, 1:4, 1:4] = filled[0, 2, 1:3] = filled[4, 2, 2] = False
    return boundary([[line[0] - 0.1, *line, line[-1] + 0.1] for line in LINES], filled)


def crate(centre):
    """0.3 m wide, with a hole in the middle of its top."""
    lines = np.add.outer(centre, [-0.15, -0.05, 0.05, 0.15])
    return without(boundary(lines, np.ones((3, 3, 3), dtype=bool)), [centre[0], centre[1], lines[2, 3]])


@pytest.fixture
def scene(tmp_path):
    """Writes a scene with a mesh of these rings, and gives the command's arguments."""

    def write(rings, keys=""):
        corners = "".join(f"v {x} {y} {z}\n" for x, y, z in rings.reshape(-1, 3))
        faces = "".join(f"f {i} {i + 1} {i + 2} {i + 3}\n" for i in range(1, 4 * len(rings), 4))
        (tmp_path / "mesh.obj").write_text(corners + faces)
        (tmp_path / "gantry.urdf").write_text(GANTRY)
        (tmp_path / "scene.toml").write_text(f'margin = 0.005\n[[obstacle]]\nname = "it"\nmesh = "mesh.obj"\n{keys}')
        return tmp_path / "gantry.urdf", "--scene", tmp_path / "scene.toml"

    return write


@pytest.fixture
def bake(standoff, scene, tmp_path):
    """Gives the distance from a point to the cover, and the notes."""

    def run(rings, keys=""):
        notes = standoff("bake", *scene(rings, keys), "-o", tmp_path / "model").stderr
        pieces = Model(tmp_path / "model").pieces("it")
        return lambda point: min(hull_distance(piece.corners - point) - piece.radius for piece in pieces), notes

    return run


def hull_distance(corners):
    """From the origin. Least squares without negative weights finds a multiple of the nearest blend."""
    weights, _ = nnls(np.vstack([corners.T, np.ones(len(corners))]), [0, 0, 0, 1])
    return np.linalg.norm(weights @ corners / weights.sum())


@pytest.mark.parametrize(
    ("shape", "faces", "yaw"),
    [
        ("box", "inward", 0),
        ("box", "outward", 0.5),
        ("L", "inward", 2),
        ("walls alone", "outward", 0),
        ("thick", "", 1),
    ],
)
def test_a_room_is_hollow_and_its_openings_are_open(bake, shape, faces, yaw):
    rings, turn = thick_room() if shape == "thick" else room(shape), Rotation.from_euler("z", yaw).as_matrix()
    gap, notes = bake((rings[:, ::-1] if faces == "inward" else rings) @ turn.T)
    assert ("robot stands in it" in notes and 'treat_as = "solid"' in notes) == (shape != "thick")
    random = np.random.default_rng(0)
    for point in [*random.uniform([-1.5, -1.5, 0], [1.5, 1.5, 2.4], (60, 3)), *DOOR, WINDOW, (-1.5, 0.48, 1.98)]:
        assert -1e-6 <= box_distances(rings, point).min() - gap(turn @ point) <= 0.003, point
    for ring in rings:
        assert gap(turn @ random.uniform(ring.min(axis=0), ring.max(axis=0))) <= 1e-6


@pytest.mark.parametrize("centre", [(0.7, 0, 1), (0, 0, 1)], ids=["beside the robot", "around it at zero"])
@pytest.mark.parametrize("order", [1, -1], ids=["outward", "inward"])
def test_a_thing_with_a_hole_is_solid_unless_the_scene_says_otherwise(bake, centre, order):
    rings = crate(centre)[:, ::order]
    gap, notes = bake(rings)
    assert gap(centre) <= 1e-6 and re.search('`it`: .*taken for a solid.*treat_as = "surface"', notes)
    gap, notes = bake(rings, 'treat_as = "surface"')
    assert gap(centre) > 0.145 and not notes


def test_a_thing_with_a_hole_is_solid_in_a_room_too(bake):
    gap, _ = bake(np.vstack([room("box"), crate((1, 1, 1))]))
    assert gap((1, 1, 1)) <= 1e-6 and gap((0, 0, 1)) > 0.9


def test_a_bin_is_hollow_but_a_thing_without_a_bottom_is_solid(bake):
    rings = without(boundary([[-0.2, 0.2]] * 3, np.ones((1, 1, 1), dtype=bool)), (0, 0, 0.2))
    gap, notes = bake(rings)
    assert gap((0, 0, 0)) > 0.195 and re.search('`it`: .*taken for a surface.*treat_as = "solid"', notes)
    assert bake(rings, 'treat_as = "solid"')[0]((0, 0, 0)) <= 1e-6
    assert bake(rings, "rpy = [3.0, 0, 0]")[0]((0, 0, 0)) <= 1e-6
    assert bake(rings, "rpy = [1.6, 0, 0]")[0]((0, 0, 0)) > 0.195


def test_a_closed_room_is_solid_and_the_bake_says_what_to_set(bake):
    gap, notes = bake(room("closed"))
    assert gap((0, 0, 1)) <= 1e-6 and re.search('`it`: the mesh is closed.*treat_as = "surface"', notes)
    assert bake(room("closed"), 'treat_as = "surface"')[0]((0, 0, 1)) > 0.995


@pytest.mark.parametrize(("keys", "is_pinned"), [("", False), ('treat_as = "solid"', True)])
def test_the_true_geometry_is_solid_just_if_the_cover_is(bake, keys, is_pinned):
    gap, notes = bake(room("box") * 3 - [0, 0, 2], keys)
    assert ("touch in every pose" in notes, gap((0, 0, 1)) <= 1e-6) == (is_pinned, is_pinned)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('treat_as = "Surface"', "scene.toml:5:.*did you mean `surface`"),
        ('treat_as = "hollow"', "scene.toml:5:.*`solid`, `surface`"),
        ("treat_as = true", "scene.toml:5:.*text in quotes"),
        ('[[obstacle]]\nname = "ball"\nsphere = 1\ntreat_as = "solid"', "scene.toml:8:.*for meshes only"),
    ],
)
def test_a_wrong_word_is_refused(standoff, scene, tmp_path, keys, words):
    assert re.search(words, standoff("bake", *scene(crate((1, 1, 1)), keys), "-o", tmp_path / "out", status=2).stderr)


def test_the_guard_stops_at_the_margin_over_a_scanned_table(standoff, scene, tmp_path):
    random = np.random.default_rng(1)
    x, y = np.meshgrid(np.linspace(-0.6, 0.6, 41), np.linspace(-0.5, 0.5, 41), indexing="ij")
    z = np.where(x > 0.55, 0.8, 0)
    for u, v in itertools.product((-0.35, 0, 0.35), (-0.25, 0.25)):
        z[(abs(x - u) < 0.07) & (abs(y - v) < 0.07)] = random.uniform(0.05, 0.25)
    grid = np.dstack([x, y, z + random.normal(0, 0.0005, z.shape)])
    rings = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2).reshape(-1, 4, 3)
    rows = (f"{tick / 100},0.17,0.25,{-min(1.05, tick / 200)}\n" for tick in range(300))
    (tmp_path / "log.csv").write_text("time,x,y,z\n" + "".join(rows))
    robot, *options = scene(rings)
    standoff("guard", robot, tmp_path / "log.csv", *options, "-o", tmp_path / "out.csv")
    lowest = np.genfromtxt(tmp_path / "out.csv", delimiter=",", names=True, usecols=["z"])["z"].min()
    assert 0.005 <= 1 + lowest - 0.01 <= 0.009
