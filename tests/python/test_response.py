"""`standoff resolve`, `standoff demo cloth` and `standoff demo grip`, judged by the IPC Toolkit."""

import re

import ipctk
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

METHODS = ["auto", "barrier", "zones", "rigid"]


def read_ply(path):
    """Reads the little-endian triangle meshes that the command writes."""
    header, body = path.read_bytes().split(b"end_header\n", 1)
    vertices, faces = (int(re.search(rb"element %s (\d+)" % name, header)[1]) for name in (b"vertex", b"face"))
    points = np.frombuffer(body, "<f8" if b"double x" in header else "<f4", 3 * vertices)
    corners = np.frombuffer(body, [("count", "u1"), ("corners", "<i4", 3)], faces, points.nbytes)["corners"]
    return points.reshape(-1, 3).astype(np.float32).astype(float), corners.copy()


def write_obj(path, points, faces):
    lines = [f"v {x!r} {y!r} {z!r}" for x, y, z in points.tolist()]
    path.write_text("\n".join(lines + [f"f {a} {b} {c}" for a, b, c in faces + 1]) + "\n")
    return path


def collision_mesh(points, faces):
    return ipctk.CollisionMesh(points, ipctk.edges(faces), faces)


def is_safe(mesh, start, end):
    return not ipctk.has_intersections(mesh, end) and ipctk.is_step_collision_free(mesh, start, end)


def sheets(side, count):
    y, x = np.mgrid[-0.5 : 0.5 : side * 1j, -0.5 : 0.5 : side * 1j]
    flat = np.stack([x.ravel(), y.ravel(), 0 * x.ravel()], axis=1)
    low = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    faces = np.vstack([low + np.array([0, 1, side + 1]), low + np.array([0, side + 1, side])])
    points = np.vstack([flat + np.array([0, 0, 0.02 * layer]) for layer in range(count)])
    return points, np.vstack([faces + side * side * layer for layer in range(count)])


def projectile(random):
    points, faces = sheets(10, 2)
    needle = np.array([[0, 0, 0.5], [0.004, 0, 0.7], [0, 0.004, 0.7], [0, 0, 0.7]]) + random.uniform(-0.3, 0.3, 3)
    sides = np.array([[0, 1, 2], [0, 2, 3], [0, 3, 1], [1, 3, 2]]) + len(points)
    flown = needle + np.array([0.5, -0.3, -20])
    return np.vstack([points, needle]), np.vstack([points, flown]), np.vstack([faces, sides])


def twist(random):
    points, faces = sheets(12, 1)
    points[:, 2] = 0.05 * np.sin(9 * points[:, 1]) + random.uniform(-0.005, 0.005, len(points))
    return points, Rotation.from_rotvec(points * [9, 0, 0]).apply(points) * [0.5, 1, 1], faces


def stack(random):
    points, faces = sheets(8, 5)
    points += random.uniform(-0.003, 0.003, points.shape)
    return points, points + (points[:, 2:] > 0.07) * np.array([0.03, 0.02, -0.2]), faces


def crumple(random):
    points, faces = sheets(12, 1)
    return points, 0.3 * points + random.uniform(-0.12, 0.12, points.shape), faces


@pytest.mark.parametrize("case", [projectile, twist, stack, crumple])
def test_each_method_resolves_a_hard_case(standoff, tmp_path, case):
    start, wanted, faces = case(np.random.default_rng(4))
    start, wanted = (points.astype(np.float32).astype(float) for points in (start, wanted))
    files = write_obj(tmp_path / "from.obj", start, faces), write_obj(tmp_path / "to.obj", wanted, faces)
    mesh = collision_mesh(start, faces)
    assert not is_safe(mesh, start, wanted)
    for method in METHODS:
        done = standoff("resolve", *files, "-o", tmp_path / "out.ply", "--method", method)
        result, kept_faces = read_ply(tmp_path / "out.ply")
        assert done.stdout.startswith("resolved\n") and np.array_equal(kept_faces, faces)
        assert is_safe(mesh, start, result), method
        assert np.linalg.norm(result - wanted) < np.linalg.norm(start - wanted), method


@pytest.mark.parametrize("method", METHODS)
def test_the_cubes_are_kept_apart(standoff, shared, tmp_path, method):
    files = shared / "meshes/two-cubes-close.ply", shared / "meshes/two-cubes-intersecting.ply"
    standoff("resolve", *files, "-o", tmp_path / "out.ply", "--method", method)
    (start, faces), (wanted, _), (result, _) = map(read_ply, [*files, tmp_path / "out.ply"])
    mesh = collision_mesh(start, faces)
    assert not is_safe(mesh, start, wanted) and is_safe(mesh, start, result)
    assert np.linalg.norm(result - wanted) < 0.75 * np.linalg.norm(start - wanted)


def test_no_frame_of_the_cloth_demo_crosses(standoff, tmp_path):
    assert "budget spent: 0\n" in standoff("demo", "cloth", "-o", tmp_path).stdout
    frames = sorted(tmp_path.glob("frame_*.ply"))
    before, faces = read_ply(frames[0])
    mesh = collision_mesh(before, faces)
    assert len(frames) == 1001 and not ipctk.has_intersections(mesh, before)
    for frame in frames[1:]:
        now, _ = read_ply(frame)
        assert is_safe(mesh, before, now), frame.name
        before = now
    assert (tmp_path / "cloth.png").read_bytes().startswith(b"\x89PNG")


def test_the_guarded_arm_picks_up_a_cloth_and_drags_a_cable(standoff, tmp_path):
    said = standoff("demo", "grip", "-o", tmp_path).stdout
    loose, limited = (int(re.search(rf"{words} (\d+)", said)[1]) for words in ("the first", "guard limited:"))
    assert "steps not resolved: 0\n" in said and limited > 0
    frames = sorted(tmp_path.glob("frame_*.ply"))
    first, faces = read_ply(frames[0])
    cloth = faces[faces[:, 0] < loose].max() + 1
    cable = np.arange(cloth, loose - 1)[:, None] + [0, 1]
    edges = np.vstack([ipctk.edges(faces), cable])
    mesh = ipctk.CollisionMesh(first, edges, faces)
    mesh.can_collide = ipctk.make_static_obstacle_filter(loose)
    threads = edges[edges[:, 0] < loose].T

    def lengths(points):
        return np.linalg.norm(points[threads[0]] - points[threads[1]], axis=1)

    before, highest = first, 0
    assert not ipctk.has_intersections(mesh, first)
    for frame in frames[1:]:
        now, _ = read_ply(frame)
        assert is_safe(mesh, before, now), frame.name
        assert np.abs(lengths(now) / lengths(first) - 1).max() < 0.1, frame.name
        # Once it has left the rail, only the grip can keep the cloth off the table.
        highest = max(highest, now[:cloth, 2].min() if now[:cloth, 1].max() < -0.05 else 0)
        before = now
    assert highest > 0.02 and before[:cloth, 2].max() < 0.08
    assert np.linalg.norm(before[cloth:loose] - first[cloth:loose], axis=1).min() > 0.05
    assert not is_safe(mesh, before, before - np.outer(np.arange(len(before)) < loose, [0, 0, 0.01]))
    assert (tmp_path / "grip.png").read_bytes().startswith(b"\x89PNG")
