"""`standoff.mesh`, against the command's bits, the IPC Toolkit and closed forms."""

import pickle
import re
import threading

import ipctk
import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from test_float_mode import rounding_toward_zero
from test_response import METHODS, collision_mesh, is_safe, read_ply, sheets, write_obj

# A triangle, and a cable whose lower end goes from 0.1 m above it to 0.3 m below.
ABOVE = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0.25, 0.25, 0.1], [0.25, 0.25, 1]])
THROUGH = ABOVE - np.outer([0, 0, 0, 1, 0], [0, 0, 0.4])
PIERCED = {"faces": [[0, 1, 2]], "cables": [[3, 4]]}


@pytest.fixture(scope="module")
def mesh(package):
    return package.mesh


@pytest.fixture(scope="module")
def model(package, root):
    return package.bake(root / "docs/example/arm.urdf", scene=root / "docs/example/scene.toml")


@pytest.fixture
def poked(tmp_path):
    """The middle of one sheet is pushed through another: both frames, the faces, and the frames' files."""
    start, faces = sheets(7, 2)
    start += np.random.default_rng(1).uniform(-0.004, 0.004, start.shape)
    end = start.copy()
    end[49:] += [0.03, 0.02, 0] - np.outer(np.exp(-20 * np.sum(start[49:, :2] ** 2, axis=1)), [0, 0, 0.08])
    start, end = (frame.astype(np.float32).astype(float) for frame in (start, end))
    return start, end, faces, [write_obj(tmp_path / f"{at}.obj", frame, faces) for at, frame in enumerate([start, end])]


def cable(height):
    """It lies across the forearm of the example's arm, whose top is at 0.16 m."""
    return np.array([[0.3, -0.05, height], [0.3, 0.05, height]])


def test_check_and_sweep_answer_as_the_command_does(mesh, standoff, poked):
    start, end, faces, files = poked
    found = mesh.check(end, faces)
    assert not found and standoff("check", files[1], status=1).stdout == f"intersections: {found.crossings}\n"
    for edge, face in zip(found.edges, found.faces, strict=True):
        assert ipctk.is_edge_intersecting_triangle(*end[edge], *end[faces[face]])
    assert mesh.check(start, faces) and mesh.sweep(start, start + 1, faces).time == 1
    for thickness in 0, 0.002:
        hit = mesh.sweep(start, end, faces, thickness=thickness)
        verdict, time, pair = standoff("sweep", *files, "--thickness", thickness, status=1).stdout.split(maxsplit=2)
        assert not hit and (hit.verdict, hit.time) == (verdict, float(np.float32(time)))
        assert hit.pair == tuple([int(at) for at in re.findall(r"\d+", side)] for side in pair.split(","))


@pytest.mark.parametrize("method", METHODS)
def test_resolve_gives_the_commands_bits(mesh, standoff, poked, tmp_path, method):
    start, end, faces, files = poked
    flags = "--thickness=0.002", "--friction=0.3", "--pin=0-6", "--method", method
    printed = standoff("resolve", *files, *flags, "-o", tmp_path / "out.ply").stdout
    result = mesh.resolve(start, end, faces, thickness=0.002, friction=0.3, pins=range(7), method=method)
    assert np.array_equal(result.positions, read_ply(tmp_path / "out.ply")[0]) and (result.positions != end).any()
    assert printed.startswith(result.outcome)
    for line in f"stage: {result.stage}", f"passes: {result.passes}", f"contacts: {result.contact_count}":
        assert line in printed.splitlines()
    assert is_safe(collision_mesh(start, faces), start, result.positions.astype(float))


@pytest.mark.parametrize("method", ["auto", "contour"])
def test_untangle_gives_the_commands_bits(mesh, standoff, poked, tmp_path, method):
    _, end, faces, files = poked
    printed = standoff("untangle", files[1], "--pin=0-48", "--method", method, "-o", tmp_path / "out.ply").stdout
    result = mesh.untangle(end, faces, pins=range(49), method=method)
    assert result and np.array_equal(result.positions, read_ply(tmp_path / "out.ply")[0])
    assert f"in {result.rounds} rounds" in printed and np.array_equal(result.positions[:49], end[:49])
    assert not ipctk.has_intersections(collision_mesh(end, faces), result.positions.astype(float))


def test_what_is_left_tangled_is_not_true(mesh):
    spent, held = mesh.untangle(THROUGH, **PIERCED, rounds=0), mesh.untangle(THROUGH, **PIERCED, pins=range(5))
    assert not spent and (spent.outcome, spent.crossings, spent.pinned_crossings) == ("budget spent", 1, 0)
    assert not held and (held.outcome, held.crossings, held.pinned_crossings) == ("pinned", 1, 1)


def test_kept_steps_are_safe_and_their_impulses_account_for_them(mesh, poked):
    safe, end, faces, _ = poked
    bodies, push = [mesh.Body(0.001, 0.2), mesh.Body(0.003, 0.8)], (end - safe) / 8
    resolver = mesh.Resolver(safe, faces, bodies=bodies, body_of=np.repeat([0, 1], 49))
    masses, judge = np.repeat([0.5, 2.0], 49), collision_mesh(safe, faces)
    for _ in range(8):
        step = resolver.step(safe, safe + push, masses=masses)
        contacts, impulses = step.contacts, np.zeros_like(safe)
        each = contacts.normal * contacts.normal_impulse[:, None] + contacts.friction_impulse
        np.add.at(impulses, contacts.vertices, contacts.weights[..., None] * each[:, None])
        assert step.positions - (safe + push) == pytest.approx(impulses / masses[:, None], abs=1e-5)
        assert is_safe(judge, safe, step.positions.astype(float))
        safe = step.positions.astype(float)
    assert step.contact_count == len(contacts.part) > 0 and set(contacts.collider) == {-1}
    assert contacts.friction == pytest.approx(0.4)
    assert np.array_equal(pickle.loads(pickle.dumps(step)).contacts.normal, contacts.normal)


def test_a_cable_rests_on_each_kind_of_collider(mesh, model):
    body, at = mesh.Body(), [0.3, 0, 0.14]
    on_its_side = np.eye(4)
    on_its_side[:3] = np.c_[Rotation.from_euler("xz", [90, 90], degrees=True).as_matrix(), at]
    far = mesh.Sphere(0.1, start=[5, 5, 5], body=body)
    for collider, part in [
        (mesh.HalfSpace(start=[0, 0, 0.16], body=body), None),
        (mesh.Box([1, 0.04, 0.5], start=on_its_side, body=body), None),
        (mesh.Sphere(0.02, start=at, body=body), None),
        (mesh.Capsule(0.02, 0.5, start=on_its_side, body=body), None),
        (mesh.Robot(model, start=[0, 0, 0], body=body), "forearm"),
    ]:
        resolver = mesh.Resolver(cable(0.2), cables=[[0, 1]], bodies=[mesh.Body(0.008)])
        step = resolver.step(cable(0.2), cable(0.1), [far, collider])
        assert step and step.positions == pytest.approx(cable(0.165), abs=5e-4), collider
        assert set(step.contacts.collider) == {1} and set(step.contacts.part) == {part}
    for passed in [
        mesh.Robot(model, parts=["table"], start=[0, 0, 0], body=body),
        mesh.Sphere(0.02, start=at, body=mesh.Body(mask=2)),
    ]:
        assert np.array_equal(resolver.step(cable(0.2), cable(0.1), [passed]).positions, np.float32(cable(0.1)))


def test_a_link_lifts_a_cable(mesh, model):
    resolver = mesh.Resolver(cable(0.17), cables=[[0, 1]], bodies=[mesh.Body(0.008)])
    arm = mesh.Robot(model, start=[0, 0, 0], end=[0, -0.1, 0], body=mesh.Body())
    step = resolver.step(cable(0.17), cable(0.17), [arm])
    in_link = np.c_[step.positions, [1, 1]] @ np.linalg.inv(model.link_poses(arm.end)["forearm"]).T
    assert in_link[:, 2] == pytest.approx(0.015, abs=1e-3) and np.array_equal(step.reached[0], np.float32(arm.end))


def test_colliders_that_stop_short_raise(mesh):
    resolver = mesh.Resolver(cable(0.05), cables=[[0, 1]], bodies=[mesh.Body(0.008)])
    floor = mesh.HalfSpace(start=[0, 0, 0], body=mesh.Body())
    press = mesh.Box([1, 1, 0.2], start=[0, 0, 0.25], end=[0, 0, 0.05], body=mesh.Body())
    with pytest.raises(mesh.StoppedShort, match="blocked.*holds for only") as raised:
        resolver.step(cable(0.05), cable(0.05), [floor, press])
    step = pickle.loads(pickle.dumps(raised.value)).step
    height = step.reached[1][2, 3]
    assert not step and step.blocked_by == (1, None) and height == pytest.approx(0.25 - 0.2 * step.progress)
    assert (step.positions[:, 2] > 0.004).all() and (step.positions[:, 2] < height - 0.104).all()
    stopped = mesh.Box(press.size, start=step.reached[1], body=press.body)
    assert resolver.step(step.positions, step.positions, [floor, stopped]).progress == 1


def test_a_start_that_crosses_is_refused_unless_pinned_or_masked(mesh):
    resolver = mesh.Resolver(ABOVE, **PIERCED, bodies=[mesh.Body(0.008)])
    crossed = resolver.step(ABOVE, THROUGH, pins=range(5)).positions
    cross = [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0]]
    for call in [
        lambda: resolver.step(crossed, ABOVE),
        lambda: mesh.resolve(THROUGH, ABOVE, **PIERCED, thickness=0.001),
        lambda: mesh.resolve(cross, cross, cables=[[0, 1], [3, 2]], thickness=0.001),
    ]:
        with pytest.raises(ValueError, match="already intersects"):
            call()
    apart = mesh.Resolver(ABOVE, **PIERCED, bodies=[mesh.Body(mask=1), mesh.Body(group=2)], body_of=[0, 0, 0, 1, 1])
    assert np.array_equal(apart.step(THROUGH, ABOVE).positions, np.float32(ABOVE))


def test_bad_input_names_its_cause(mesh, model):
    body, unknown = mesh.Body(), np.where(ABOVE == 0.1, np.nan, ABOVE)
    resolver = mesh.Resolver(ABOVE, **PIERCED, bodies=[body])

    def resolve(**options):
        return mesh.resolve(ABOVE, THROUGH, **PIERCED, **{"thickness": 0.001} | options)

    def among(*colliders):
        return resolver.step(ABOVE, ABOVE, colliders)

    arm, shifted = mesh.Robot(model, start=[0, 0, 0], body=mesh.Body(mask=0)), np.eye(4) + np.eye(4, k=3)
    for call, cause in [
        (lambda: mesh.check(ABOVE), "no `faces`"),
        (lambda: mesh.check(ABOVE.T, [[0, 1, 2]]), r"`vertices`.*\(3, 5\)"),
        (lambda: mesh.check(ABOVE, [[0, 1, 2, 3]]), "`faces` has 3"),
        (lambda: mesh.check(ABOVE, [[0, 1, 2], [0, 1, 5]]), r"`faces\[1\]` has 5"),
        (lambda: mesh.check(ABOVE, [[0, 1, -1]]), "has -1"),
        (lambda: mesh.check(ABOVE, [[0, 1, 2**32 + 2]]), "no index"),
        (lambda: mesh.check(ABOVE, cables=[[0, 1.5]]), r"`cables\[0\]` has 1.5"),
        (lambda: mesh.check(np.ma.masked_equal(ABOVE, 0.1), **PIERCED), "vertex 3 .* NaN"),
        (lambda: mesh.sweep(ABOVE, unknown, **PIERCED), "vertex 3 of `end`"),
        (lambda: mesh.sweep(ABOVE, ABOVE[:4], **PIERCED), "5 vertices"),
        (lambda: mesh.sweep(ABOVE, ABOVE, **PIERCED, thickness=np.nan), "thickness"),
        (lambda: mesh.untangle(THROUGH, **PIERCED, method="zones"), "flood"),
        (lambda: resolve(thickness=-1), "thickness"),
        (lambda: resolve(friction=np.nan), "friction"),
        (lambda: resolve(rounds=-1), "`rounds`"),
        (lambda: resolve(masses=[1, 1, 0, 1, 1]), "mass of vertex 2"),
        (lambda: resolve(pins=[True] * 3 + [False] * 2), "flatnonzero"),
        (lambda: resolve(pins=[5]), "`pins"),
        (lambda: mesh.Body(group=0), "`group`"),
        (lambda: mesh.Resolver(ABOVE, **PIERCED, bodies=[body, body]), "`body_of`"),
        (lambda: mesh.Resolver(ABOVE, **PIERCED, bodies=[body], body_of=[0, 0, 0, 0, 1]), r"`body_of\[4\]`"),
        (lambda: resolver.step(ABOVE, unknown), "`wanted`"),
        (lambda: among(arm, mesh.Sphere(np.nan, start=[0, 0, 9], body=body)), "collider 1.*NaN"),
        (lambda: among(mesh.Sphere(1, start=shifted.T, body=body)), "last row"),
        (lambda: among(arm, mesh.HalfSpace(start=[0, 0, 2], body=body)), "inside collider 1 "),
        (lambda: among(mesh.Robot(model, start=[0, 0], body=body)), "collider 0.*elbow"),
        (lambda: among(mesh.Robot(model, parts=["hand"], start=[0, 0, 0], body=body)), "hand"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    assert resolver.step(ABOVE, THROUGH, pins=[0, 1, 2]).positions[3, 2] > 0


def test_a_wrong_floating_point_mode_is_refused(mesh):
    resolver = mesh.Resolver(ABOVE, **PIERCED, bodies=[mesh.Body()])
    with rounding_toward_zero():
        for call in [
            lambda: mesh.check(ABOVE, **PIERCED),
            lambda: mesh.sweep(ABOVE, ABOVE, **PIERCED),
            lambda: mesh.untangle(ABOVE, **PIERCED),
            lambda: mesh.resolve(ABOVE, ABOVE, **PIERCED, thickness=0),
            lambda: resolver.step(ABOVE, ABOVE),
        ]:
            with pytest.raises(ValueError, match="floating-point mode"):
                call()


def test_threads_can_share_a_resolver(mesh, poked):
    start, end, faces, _ = poked
    resolver, steps = mesh.Resolver(start, faces, bodies=[mesh.Body(0.002)]), []
    threads = [threading.Thread(target=lambda: steps.append(resolver.step(start, end))) for _ in range(4)]
    for act in threading.Thread.start, threading.Thread.join:
        for thread in threads:
            act(thread)
    assert [bool(mesh.sweep(start, step.positions, faces)) for step in steps] == [True] * 4
