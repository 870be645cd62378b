"""`standoff untangle`, judged by the IPC Toolkit."""

import ipctk
import numpy as np
import pytest
from scipy.spatial import ConvexHull


def read_obj(path):
    rows = [line.split() for line in path.read_text().splitlines()]
    vertices = np.array([row[1:] for row in rows if row[0] == "v"], dtype=np.float32).astype(float)
    return vertices, np.array([row[1:] for row in rows if row[0] == "f"], dtype=int) - 1


def intersects(vertices, faces):
    return ipctk.has_intersections(ipctk.CollisionMesh(vertices, ipctk.edges(faces), faces), vertices)


def sphere(x):
    points = np.random.default_rng(int(x)).normal(size=(400, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return points + np.array([x, 0, 0]), ConvexHull(points).simplices


def sheet(cells, place):
    line, row = np.linspace(-1, 1, cells + 1), cells + 1
    corners = [i * row + j for i in range(cells) for j in range(cells)]
    faces = [face for a in corners for face in ([a, a + 1, a + row + 1], [a, a + row + 1, a + row])]
    return np.array([place(u, v) for u in line for v in line]), np.array(faces)


FLAT = sheet(11, lambda u, v: (u, v, 0))
DEPTH = 0.2
CASES = {
    "spheres": (sphere(0), sphere(2 - DEPTH)),
    "poke": (FLAT, sheet(20, lambda u, v: (u, v, 2 * DEPTH * np.exp(-8 * (u * u + v * v)) - DEPTH))),
    "borders": (FLAT, sheet(9, lambda u, v: (u + 2 - DEPTH, 0.03, v))),
}


def write_obj(path, *meshes):
    starts = np.cumsum([0] + [len(vertices) for vertices, _ in meshes])
    faces = np.vstack([faces + start for (_, faces), start in zip(meshes, starts, strict=False)])
    lines = [f"v {x} {y} {z}" for vertices, _ in meshes for x, y, z in vertices]
    path.write_text("\n".join(lines + [f"f {a} {b} {c}" for a, b, c in faces + 1]))
    return path


def write_case(name, path):
    return write_obj(path, *CASES[name])


def untangled(standoff, tmp_path, meshes, *options, status=0):
    """The vertices before and after, the faces, and the finished command."""
    source, output = write_obj(tmp_path / "in.obj", *meshes), tmp_path / "out.obj"
    done = standoff("untangle", source, "-o", output, *options, status=status)
    (before, faces), (after, faces_after) = read_obj(source), read_obj(output)
    assert np.array_equal(faces, faces_after) and before.shape == after.shape
    return before, after, faces, done


def assert_freed(standoff, source, method, depth, tmp_path):
    # With no rounds, the output is the input.
    standoff("untangle", source, "-o", tmp_path / "before.obj", "--rounds", 0, status=1)
    done = standoff("untangle", source, "-o", tmp_path / "after.obj", "--method", method)
    (before, faces), (after, faces_after) = read_obj(tmp_path / "before.obj"), read_obj(tmp_path / "after.obj")
    assert done.stdout.startswith("intersections: 0\n")
    assert np.array_equal(faces, faces_after)
    assert intersects(before, faces)
    assert not intersects(after, faces)
    assert np.linalg.norm(after - before, axis=1).max() <= 3 * depth


@pytest.mark.parametrize("method", ["auto", "flood", "contour"])
@pytest.mark.parametrize("name", CASES)
def test_frees_spheres_and_sheets(standoff, tmp_path, name, method):
    assert_freed(standoff, write_case(name, tmp_path / "in.obj"), method, DEPTH, tmp_path)


@pytest.mark.parametrize("method", ["auto", "sdf", "flood", "contour"])
def test_frees_the_public_cubes(standoff, shared, tmp_path, method):
    overlap_along_x = 0.92613 - 0.89526
    assert_freed(standoff, shared / "meshes/two-cubes-intersecting.ply", method, overlap_along_x, tmp_path)


CLOTH_IN_SPHERE = sheet(16, lambda u, v: (u + 0.01, v, 1 - DEPTH))


@pytest.mark.parametrize(("pinned", "flag"), [(slice(0, 400), "0-199,200-399"), (slice(400, None), "400-688")])
def test_a_pinned_part_keeps_every_bit_and_the_other_gives_way(standoff, tmp_path, pinned, flag):
    before, after, faces, _ = untangled(standoff, tmp_path, [sphere(0), CLOTH_IN_SPHERE], "--pin", flag)
    assert np.array_equal(after[pinned], before[pinned])
    assert intersects(before, faces) and not intersects(after, faces)
    assert np.linalg.norm(after - before, axis=1).max() <= 3 * DEPTH


def test_pinned_parts_may_overlap_while_the_rest_is_freed(standoff, tmp_path):
    meshes = [sphere(1.9), sphere(0), CLOTH_IN_SPHERE]
    before, after, faces, done = untangled(standoff, tmp_path, meshes, "--pin", "0-799", status=1)
    assert "among pinned vertices" in done.stderr
    assert np.array_equal(after[:800], before[:800])
    assert not intersects(after, faces[len(meshes[0][1]) :])


@pytest.mark.parametrize(("flag", "words"), [("5,9999", "vertex 9999"), ("7-3", "lower"), ("ball", "like 0-3,17")])
def test_bad_pins_are_refused(standoff, tmp_path, flag, words):
    source = write_case("poke", tmp_path / "in.obj")
    assert words in standoff("untangle", source, "-o", tmp_path / "out.obj", "--pin", flag, status=2).stderr
    assert not (tmp_path / "out.obj").exists()


def test_a_flat_shaded_mesh_keeps_its_vertices_and_does_not_tear(standoff, tmp_path):
    meshes = CASES["spheres"]
    loose = [(vertices[faces.ravel()], np.arange(faces.size).reshape(-1, 3)) for vertices, faces in meshes]
    before, after, _, done = untangled(standoff, tmp_path, loose, "--pin", f"0-{len(loose[0][0]) - 1}")
    assert f"of {len(before)} vertices" in done.stdout
    faces, welded = np.vstack([meshes[0][1], meshes[1][1] + 400]), np.zeros((800, 3))
    welded[faces.ravel()] = after
    assert np.array_equal(welded[faces.ravel()], after)
    assert np.array_equal(welded[:400], meshes[0][0].astype(np.float32))
    assert not intersects(welded, faces)


@pytest.mark.parametrize(
    ("cells", "pleats", "twist", "ripples", "shrunk"),
    [
        (20, 2, 2.5, 4, 0.25),
        (24, 2.5, 0.4, 4, 0.25),
        (22, 3, 3.0, 4, 0.25),
        (19, 2.5, 2.0, 4, 0.25),
        (17, 2, 1.0, 6, 0.2),
    ],
)
def test_rippled_pleats_are_freed_near_where_they_were(standoff, tmp_path, cells, pleats, twist, ripples, shrunk):
    """Without the ripple the ribbon is clear, so no vertex needs to go further than the ripple is high.

    The last ribbon is coarse and takes some 300 rounds, so its vertices go further.
    """

    def ribbon(ripple):
        def place(u, v):
            across = 0.04 * np.sin(pleats * np.pi * v) + 1j * (0.01 * v + ripple * np.sin(5 * v) * np.cos(7 * u))
            across *= np.exp(0.3j * twist * u)
            return 0.2 * u, across.real, across.imag

        return sheet(cells, place)

    ripple = 0.005
    before, after, faces, _ = untangled(standoff, tmp_path, [ribbon(ripple)])
    assert not intersects(*ribbon(0)) and intersects(before, faces) and not intersects(after, faces)
    assert np.linalg.norm(after - before, axis=1).max() <= ripples * ripple
    a, b = ipctk.edges(faces).T
    assert np.all(np.linalg.norm(after[a] - after[b], axis=1) >= shrunk * np.linalg.norm(before[a] - before[b], axis=1))


def test_lessens_the_public_cloths_crossings(standoff, shared, tmp_path):
    def count(path):
        return int(standoff("check", path, status=1).stdout.split()[1])

    source, output = shared / "meshes/cloth_ball92.ply", tmp_path / "out.ply"
    done = standoff("untangle", source, "-o", output, "--rounds", 12, status=1)
    assert int(done.stdout.split()[1]) == count(output) < count(source) / 2


def test_says_whether_the_rounds_or_the_clock_ended_it(standoff, tmp_path):
    arguments = "untangle", write_case("poke", tmp_path / "in.obj"), "-o", tmp_path / "out.ply"
    assert "clock" in standoff(*arguments, "--seconds", 0, status=1).stderr
    assert "raise --rounds" in standoff(*arguments, "--rounds", 1, status=1).stderr


def test_reports_what_is_left_and_keeps_its_input(standoff, tmp_path):
    source = write_case("poke", tmp_path / "in.obj")
    assert "auto" in standoff("untangle", source, "-o", tmp_path / "out.ply", "--method", "sdf", status=1).stderr
    assert "input" in standoff("untangle", source, "-o", source, status=2).stderr


def test_bakes_a_grid_of_a_closed_mesh_only(standoff, shared, tmp_path):
    grid = tmp_path / "part.sdf"
    assert "not closed" in standoff("sdf", write_case("poke", tmp_path / "in.obj"), "-o", grid, status=2).stderr
    done = standoff("sdf", shared / "meshes/two-cubes-close.ply", "-o", grid, "--cells", 8)
    assert f"in {grid.stat().st_size} bytes" in done.stdout
