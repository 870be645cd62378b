"""The wheel's whole guard: chunks, copies, threads, margins, points and link poses, against independent answers."""

import copy
import csv
import gc
import pickle
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pinocchio as pin
import pytest
from workloads import workload

LEVEL, DOWN, TURNED = [0, 0, 0], [0, 1, 0], [1, 0, 0]
FIELDS = ("position", "status", "clearance", "cause", "blocked_by", "fault", "astray", "work")
ROOM = "[room]\nobstacles = 4\npoint_boxes = 64\n"
PERIOD = 1 / 256


@pytest.fixture(scope="module")
def urdf(root):
    return root / "docs/example/arm.urdf"


@pytest.fixture(scope="module")
def scenes(root, urdf, tmp_path_factory):
    """The example's, and others that each keep another kind of state."""
    fitted = (root / "docs/example/scene.toml").read_text()
    plain = re.sub(r"(?s)\[servos\].*?\n\n|\[servo_model\].*", "", fitted)
    texts = {
        "plain": plain,
        "lag": plain + "[servos]\nlag = 0.03\n",
        "jerk": plain + "[servos]\nacceleration = 20\njerk = 2000\n",
        "fitted": fitted,
        "two arms": plain + f"[[robot]]\nname = 'b'\nurdf = '{urdf}'\nxyz = [0.3, 0.3, 0]\nrpy = [0, 0, -1]\n",
    }
    folder = tmp_path_factory.mktemp("scenes")
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text + ROOM)
    return {name: folder / f"{name}.toml" for name in texts}


@pytest.fixture(scope="module")
def models(package, urdf, scenes):
    return {name: package.bake(urdf, scene=scene) for name, scene in scenes.items()}


@pytest.fixture
def guard(package, models):
    return package.Guard(models["plain"], LEVEL)


def wander(seed, rows, joints=3):
    """Commands from the zero pose that often lie beneath the table."""
    knots = np.random.default_rng(seed).uniform(-0.6, 1.1, (joints, 4))
    columns = [np.interp(np.arange(rows), np.linspace(0, rows, 5), [0, *values]) for values in knots]
    return np.float32(columns).T


def listed(steps):
    return [np.asarray(getattr(steps, field), object).tolist() for field in FIELDS if field != "blocked_by"] + [
        steps.blocked_by
    ]


def hold(guard, pose, rows=400):
    return guard.step_many([pose] * rows, 0.005)


@pytest.mark.parametrize("name", ["lag", "fitted"])
def test_a_chunk_is_its_steps(package, models, name):
    commands, periods = wander(1, 400), np.random.default_rng(1).uniform(0.004, 0.006, 400)
    commands[100, 1], periods[200] = np.nan, -1
    single, steps, readings = package.Guard(models[name], LEVEL), [], [np.zeros(3)]
    for command, period in zip(commands, periods, strict=True):
        steps.append(single.step(command, period, measured=readings[-1]))
        readings.append(readings[-1] + 0.3 * (steps[-1].position - readings[-1]))
    many = package.Guard(models[name], LEVEL)
    chunk = many.step_many(commands, periods, measured=readings[:-1])
    assert {"pair", "bad command", "bad period"} <= set(chunk.cause) and len(chunk) == 400
    for field in FIELDS:
        for step, row in zip(steps, getattr(chunk, field), strict=True):
            assert np.array_equal(getattr(step, field), row), field
    assert np.array_equal(many.position, chunk.position[-1]) and many.clearance == chunk.clearance[-1]
    assert many.model is models[name]
    assert listed(pickle.loads(pickle.dumps(chunk))) == listed(chunk)
    assert many.step_many([], 0.01).position.shape == (0, 3)


@pytest.mark.parametrize("name", ["plain", "lag", "jerk", "fitted"])
@pytest.mark.filterwarnings("ignore:.*no servo figures")
def test_an_episode_gives_the_commands_bits(package, models, standoff, tmp_path, name):
    commands = wander(1, 400)
    times = 1_700_000_000 + np.cumsum(np.random.default_rng(2).integers(4, 7, 400)) / 1024
    free_run = package.Guard(models[name], LEVEL).step_many(commands, times=times).position
    readings = np.vstack([free_run[:1], free_run[:1], free_run[:-2]])
    titles = "time,pan,shoulder,elbow,pan.measured,shoulder.measured,elbow.measured"
    table = np.column_stack([times, commands, readings])
    np.savetxt(tmp_path / "log.csv", table, ["%.10f"] + 6 * ["%.9g"], ",", header=titles, comments="")
    models[name].save(tmp_path / "model")
    standoff("guard", tmp_path / "model", tmp_path / "log.csv", "-o", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    expected = np.float32([[row[title] for title in ("pan", "shoulder", "elbow", "clearance")] for row in rows])

    guard = package.Guard(models[name], commands[0])
    cuts = [slice(0, 150), slice(150, None)]
    parts = [guard.step_many(commands[cut], times=times[cut], measured=readings[cut]) for cut in cuts]
    assert np.array_equal(np.vstack([np.column_stack([part.position, part.clearance]) for part in parts]), expected)
    assert [status for part in parts for status in part.status] == [row["status"] for row in rows]
    assert "pair" in {cause for part in parts for cause in part.cause}
    guard.restart(LEVEL)
    again = guard.step_many([TURNED] * 4, times=[0, 0.005, 0.005, 0.01])
    assert again.status[:2].tolist() == ["held", "limited"] and again.fault.tolist() == [False, False, True, False]


@pytest.mark.parametrize("name", ["plain", "lag", "jerk", "fitted", "two arms"])
def test_a_copy_goes_on_like_its_original_and_leaves_it_alone(package, models, name):
    joints = len(models[name].joints)
    commands, cloud = (
        wander(1, 480, joints),
        np.random.default_rng(3).uniform([0.2, -0.3, 0], [0.3, -0.2, 0.2], (50, 3)),
    )

    def started():
        guard = package.Guard(models[name], commands[0])
        guard.add_sphere("ball", 0.02, [0.1, 0.25, 0.05])
        guard.set_points(cloud, 0.02)
        guard.set_all_margins(0.006)
        return guard

    never_copied, guard, causes = started(), started(), set()
    copiers = [package.Guard.copy, copy.copy, copy.deepcopy] * 4
    for number, (chunk, copier) in enumerate(zip(np.split(commands, 12), copiers, strict=True)):
        twin, stray = copier(guard), copier(guard)
        stray.remove_obstacle("table")
        stray.add_box("brick", [0.1] * 3, [0, 0, 1])
        stray.set_points([], 0.02)
        stray.set_budget(10)
        stray.step_many(-chunk, PERIOD)
        expected = never_copied.step_many(chunk, PERIOD)
        assert listed(twin.step_many(chunk, PERIOD)) == listed(expected) == listed(guard.step_many(chunk, PERIOD))
        causes |= set(expected.cause)
        guard = twin if number % 2 else guard
    assert "pair" in causes


def test_a_copy_outlives_its_original_and_its_model(package, models):
    guard = package.Guard(package.Model(bytes(models["plain"])), LEVEL)
    twin = guard.copy()
    hold(guard, TURNED)
    del guard
    gc.collect()
    assert listed(hold(twin, DOWN)) == listed(hold(package.Guard(models["plain"], LEVEL), DOWN))


def test_threads_wait_for_each_other(package, models, guard):
    def work(guard):
        """Every call asks for the same, so the order of the threads does not matter."""
        rows = [guard.step_many([[2.4, 1, 0]] * 20, 0.001).position for _ in range(10)]
        rows += [guard.step([2.4, 1, 0], 0.001).position for _ in range(20)]
        assert guard.check_poses([LEVEL, DOWN]).tolist() == [True, False]
        return np.vstack(rows).tolist()

    alone, copies = package.Guard(models["plain"], LEVEL), [guard.copy() for _ in range(2)]
    expected = [work(alone) for _ in range(3)]
    with ThreadPoolExecutor(5) as pool:
        *shared, first, second = pool.map(work, [guard] * 3 + copies)
    assert first == second == expected[0]
    assert sorted(sum(shared, [])) == sorted(sum(expected, []))


def test_long_calls_let_other_threads_run(package, guard, urdf, scenes):
    # NumPy lets go of the GIL by itself for over 500 numbers, so each call gets fewer.
    few = wander(4, 150)
    calls = {
        "bake": lambda: package.bake(urdf, scene=scenes["plain"]),
        "step_many": lambda: guard.step_many(few, 0.005),
        "set_points": lambda: guard.set_points(few + 2, 0.02),
        "gaps": lambda: guard.gaps(few),
        "check_poses": lambda: guard.check_poses(few),
        "check_segments": lambda: guard.check_segments(few, few[::-1]),
        "check_trajectory": lambda: guard.check_trajectory(few),
        "link_poses": lambda: guard.model.link_poses(few),
    }
    interval = sys.getswitchinterval()
    # The other thread then only runs when this one lets go.
    sys.setswitchinterval(1000)
    try:
        for name, call in calls.items():
            call()
            go, ran = threading.Event(), []
            other = threading.Thread(target=lambda go=go, ran=ran: ran.append(go.wait()))
            other.start()
            go.set()
            for _ in range(20_000):
                call()
                if has_run := bool(ran):
                    break
            other.join()
            assert has_run, name
    finally:
        sys.setswitchinterval(interval)


@pytest.fixture(scope="module")
def truth(exact, urdf, scenes, tmp_path_factory):
    """Gives Coal's least gap at each pose: to a ball if one is added, else to the parts that are named, or to any."""

    def gaps(poses, ball=None, to=None):
        scene = tmp_path_factory.mktemp("truth") / "scene.toml"
        added = f"[[obstacle]]\nname = 'ball'\nsphere = {ball[0]}\nxyz = {ball[1]}\n" if ball else ""
        scene.write_text(scenes["plain"].read_text() + added)
        world = exact.World(urdf, scene)
        found = [world.near(np.float64(pose), 1.0).items() for pose in poses]
        names = ["ball"] if ball else to or world.names
        return np.array([min(gap for (_, b), gap in pairs if world.names[b] in names) for pairs in found])

    return gaps


@pytest.mark.parametrize(
    ("changes", "margin"),
    [
        ([], 0.005),
        ([("set_margin", "table", 0.03)], 0.03),
        ([("set_margin", "forearm", 0.02), ("set_margin", "table", 0.001)], 0.02),
        ([("set_all_margins", 0.02)], 0.02),
        ([("set_all_margins", 0.001)], 0.001),
        ([("set_all_margins", 0.02), ("set_pair_margin", "table", "forearm", 0.002)], 0.002),
    ],
)
def test_the_arm_rests_at_the_margin_that_was_set(guard, truth, changes, margin):
    for call, *arguments in changes:
        getattr(guard, call)(*arguments)
    gaps = truth(hold(guard, DOWN, 100).position, to=["table"])
    assert margin <= gaps.min() and gaps[-1] < margin + 0.001


@pytest.mark.parametrize("margin", [0.001, 0.02])
def test_a_later_obstacle_gets_the_margin_of_all(guard, truth, margin):
    ball = (0.03, [0.25, 0.2, 0.15])
    guard.set_all_margins(margin)
    guard.remove_obstacle("table")
    guard.add_sphere("table", *ball)
    check = guard.check_segment(LEVEL, TURNED)
    assert "table" in check.parts and margin <= truth([[check.fraction, 0, 0]], ball)[0] < margin + 0.001


def test_batches_agree_with_coal_and_with_single_calls(guard, truth):
    starts, ends = np.random.default_rng(5).uniform(-1.2, 1.2, (2, 100, 3))
    gaps, true = guard.gaps(starts), truth(starts)
    apart = true > 0
    assert 20 < apart.sum() < 90 and (gaps[~apart] <= 0).all()
    assert (gaps[apart] <= true[apart]).all() and (gaps[apart] > true[apart] - 0.001).all()
    assert gaps.tolist() == [guard.nearest(pose).gap for pose in starts]
    clear = guard.check_segments(starts, ends)
    assert clear.tolist() == [bool(guard.check_segment(*both)) for both in zip(starts, ends, strict=True)]
    assert 10 < clear.sum() < 90 and truth((starts + ends)[clear] / 2).min() >= 0.005


def test_the_arm_is_kept_in_a_box(guard):
    guard.keep_in([1, 1, 0.25], [0, 0, 0.125])
    steps = hold(guard, [0, -1, 0], 100)
    shoulder, elbow = -np.float64(steps.position[:, 1:]).T
    top = 0.15 + 0.2 * np.sin(shoulder) + 0.2 * np.sin(shoulder + elbow) + 0.01 * np.cos(shoulder + elbow)
    assert "keep-in" in steps.blocked_by[-1] and top[-1] > 0.244 and top.max() <= 0.245
    guard.keep_in(None)
    assert hold(guard, [0, -1, 0]).status[-1] == "free"


def test_points_block_and_the_arms_own_are_dropped(guard, truth):
    point, on_arm = [0.25, 0.2, 0.15], np.linspace([0.05, 0, 0.155], [0.39, 0, 0.155], 12)
    image = np.vstack([on_arm, [point] * 4]).reshape(4, 4, 3)
    assert guard.set_points(image, 0.01) == 1 and "points" in guard.check_pose(LEVEL).parts
    guard.set_points(image, 0.01, drop_within=0.01)
    assert guard.check_pose(LEVEL)
    steps = hold(guard, TURNED, 100)
    gaps = truth(steps.position, (1e-6, point))
    assert ["forearm", "points"] in steps.blocked_by and 0.005 <= gaps.min() < 0.005 + 0.02

    guard.restart([-1, 0, 0])
    guard.set_points(image, 0.01, drop_within=0.01)
    assert not guard.check_pose(LEVEL)
    guard.set_points(image, 0.01, drop_within=0.01, pose=LEVEL)
    assert guard.check_pose(LEVEL) and not guard.check_segment(LEVEL, TURNED)
    with pytest.raises(ValueError, match="in metres"):
        guard.set_points([[0, 0, 2000]], 0.01)
    assert not guard.check_segment(LEVEL, TURNED)
    guard.set_points([], 0.01)
    assert guard.check_segment(LEVEL, TURNED)
    assert guard.set_points(np.random.default_rng(6).uniform(1, 2, (2000, 3)), 0.01) > 1


@pytest.mark.parametrize("name", ["so101", "panda"])
@pytest.mark.filterwarnings("ignore")
def test_link_poses_are_pinocchios(package, shared, tmp_path, name):
    # Dots in place of the meshes, which only take time.
    text = re.sub(r"<mesh [^>]*/>", '<sphere radius="0.001"/>', workload(shared, name).urdf.read_text())
    (tmp_path / "robot.urdf").write_text(text)
    model, robot = package.bake(tmp_path / "robot.urdf"), pin.buildModelFromXML(text)
    low, high = np.array([(joint.lower, joint.upper) for joint in model.joints]).T
    poses, data = np.random.default_rng(7).uniform(low, high, (10, len(low))), robot.createData()
    found, links = model.link_poses(poses), [frame.name for frame in robot.frames if frame.type == pin.BODY]
    assert sorted(found) == sorted(links)
    for row, pose in enumerate(poses):
        at = {joint.name: position for joint, position in zip(model.joints, pose, strict=True)}
        at["panda_finger_joint2"] = at.get("panda_finger_joint1")
        pin.framesForwardKinematics(robot, data, np.array([at[joint] for joint in robot.names[1:]]))
        for link, single in model.link_poses(pose).items():
            assert np.array_equal(single, found[link][row])
            assert np.abs(single - data.oMf[robot.getFrameId(link, pin.BODY)].homogeneous).max() < 2e-6


def test_bad_input_is_named_and_changes_nothing(package, models, guard, urdf):
    cramped = package.Guard(package.bake(urdf), LEVEL)
    for call, cause in [
        (lambda: guard.step_many([DOWN]), "`period` or"),
        (lambda: guard.step_many([DOWN], 0.01, times=[0]), "`period` or"),
        (lambda: guard.step_many(DOWN, 0.01), "each row is a pose"),
        (lambda: guard.step_many([DOWN] * 3, [0.01] * 2), "`period`.*3 rows.*has 2"),
        (lambda: guard.step_many([DOWN] * 3, times=0.01), "`times`.*3 rows"),
        (lambda: guard.step_many([DOWN] * 3, 0.01, measured=[LEVEL]), "`measured`.*3 rows.*has 1"),
        (lambda: guard.gaps([LEVEL, [0, np.nan, 0]]), "row 1 of `poses`"),
        (lambda: guard.check_poses([LEVEL, LEVEL, [0, 90, 0]]), "row 2 of `poses`"),
        (lambda: guard.check_segments([LEVEL], [[np.inf, 0, 0]]), "row 0 of `ends`"),
        (lambda: guard.check_segments([LEVEL], [LEVEL] * 2), "`ends`.*has 2"),
        (lambda: guard.set_margin("tabel", 0.01), "did you mean `table`"),
        (lambda: guard.set_all_margins(-0.01), "margin"),
        (lambda: guard.set_all_margins(np.nan), "margin"),
        (lambda: guard.set_pair_margin("forearm", "upper_arm", 0.01), "left out"),
        (lambda: guard.keep_in([1, 1, 1]), "`xyz`"),
        (lambda: guard.keep_in([1, -1, 1], LEVEL), "size"),
        (lambda: guard.set_points([[0, 0]], 0.01), "an x, a y and a z"),
        (lambda: guard.set_points([[1, 1, 1], [0, np.nan, 0]], 0.01), "point 1 is not finite"),
        (lambda: guard.set_points([[1, 1, 1]], 0), "`cell`"),
        (lambda: guard.set_points([[1, 1, 1]], 0.01, pose=LEVEL), "`drop_within`"),
        (lambda: cramped.set_points([[1, 1, 1]], 0.01), "`point_boxes`"),
        (lambda: [cramped.add_sphere(name, 0.1, [1, 1, 1]) for name in "abc"], "`obstacles`"),
        (lambda: guard.model.link_poses([0, 0]), "pan.*shoulder.*elbow"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    assert listed(hold(guard, DOWN)) == listed(hold(package.Guard(models["plain"], LEVEL), DOWN))
