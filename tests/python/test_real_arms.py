"""The guard on the SO-101 and the Panda, against their true meshes: bad starts, servos that lag, and a full world."""

import csv
import random
from collections import deque

import numpy as np
import pytest
from workloads import NAMES, workload

FOLDED = np.array([0, -1.73, 1.57, 1.2, 0, 0])


@pytest.fixture
def load(exact, true_world, shared):
    """Gives a workload, its true world, its commands and their period."""

    def by_name(name):
        work, world = workload(shared, name), true_world(name)
        rows = exact.read_table(work.commands)
        return work, world, world.poses(rows), float(rows[1]["time"])

    return by_name


def scene_with(work, folder, more):
    (folder / "scene.toml").write_text(work.scene.read_text() + more)
    return folder / "scene.toml"


@pytest.fixture
def start_guard(package, workload_bake, true_world, shared, tmp_path):
    """Starts a guard in a workload's scene, with `more` added to it."""

    def start(name, pose, more=""):
        work = workload(shared, name)
        if more:
            model = package.bake(work.urdf, scene=scene_with(work, tmp_path, more), srdf=work.srdf)
        else:
            model = package.Model(workload_bake(name)[0].read_bytes())
        assert [joint.name for joint in model.joints] == true_world(name).joints
        return package.Guard(model, pose)

    return start


def hull_gap(exact, world, pose, obstacle):
    """The signed gap from the links' hulls to an obstacle. For a table, that is the true gap or depth."""
    frames, coal = world.place(pose), exact.coal
    pairs = [(a, b) for a, b in world.pairs if world.names[b] == obstacle and world.names[a] != "shoulder_link"]
    request = coal.DistanceRequest()
    return min(
        coal.distance(world.hulls[a], frames[a], world.hulls[b], frames[b], request, coal.DistanceResult())
        for a, b in pairs
    )


# From home, this way leads into the table and nothing else.
DIVES = {"so101": [0, 1.1, -0.4, 0.5, 0, 0], "panda": [0, 1.6, 0, -0.1, 0, 1.0, 0, 0]}


@pytest.mark.parametrize(
    ("depth", "ticks"), [pytest.param(0.0015, 1_000_000, marks=pytest.mark.slow), (0.0015, 50_000), (-0.004, 100_000)]
)
@pytest.mark.parametrize("name", NAMES)
def test_pushing_from_inside_the_margin_goes_no_deeper(load, start_guard, exact, name, depth, ticks):
    _, world, commands, period = load(name)
    home, dive, low, high = commands[0], np.array(DIVES[name]), 0.0, 1.0
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if hull_gap(exact, world, home + middle * dive, "table") > depth else (low, middle)
    start, draw = home + low * dive, np.random.default_rng(0)
    assert hull_gap(exact, world, start, "table") == pytest.approx(depth, abs=1e-6)
    guard = start_guard(name, start)
    for _ in range(ticks // 500):
        command = (start + 0.1 * dive + draw.uniform(-0.01, 0.01, len(start))).astype(np.float32)
        for _ in range(500):
            step = guard.step(command, period)
        assert step.status != "free" and hull_gap(exact, world, step.position, "table") >= depth - 1e-4
    if depth > 0:
        assert world.gap(step.position, world.margin) >= depth - 1e-4
    guard.restart(start)
    way_out = start - 0.2 * dive
    assert any(guard.step(way_out, period).status == "free" for _ in range(500))


def test_the_folded_so101_unfolds_and_parks_again(load, start_guard):
    _, world, commands, period = load("so101")
    close = {tuple(world.names[part] for part in pair) for pair in world.near(FOLDED, world.margin + 0.01)}
    pairs = [list(pair) for pair in sorted(close) if "table" not in pair]
    rest = f'\n[[rest]]\nname = "folded"\npose = {FOLDED.tolist()}\nwithin = 0.3\npairs = {pairs}\n'
    guard, folded = start_guard("so101", FOLDED, rest), world.gap(FOLDED, 1)
    assert folded < 0.002
    for begin, end in [(FOLDED, commands[0]), (commands[0], FOLDED)] * 2:
        for tick, share in enumerate([*np.linspace(0, 1, 300), *[1] * 50]):
            step = guard.step(begin + share * (end - begin), period)
            if tick % 5 == 0:
                assert world.gap(step.position, world.margin) >= folded - 0.001
        assert step.status == "free"


class Servos:
    """Each joint gets its goal 10 to 30 ms late, and closes on it at its own speed and with bounded acceleration."""

    def __init__(self, pose, speed, acceleration, period):
        joints = np.arange(len(pose))
        self.delays = np.round((0.03 - 0.01 * (joints % 3)) / period).astype(int)
        self.speed, self.acceleration, self.period = speed * (1 - 0.2 * (joints % 4)), acceleration, period
        self.position, self.velocity = pose.copy(), np.zeros(len(pose))
        self.goals = deque([pose] * self.delays.max(), int(self.delays.max()))

    def follow(self, goal):
        self.goals.appendleft(goal)
        error = np.array([self.goals[delay - 1][joint] for joint, delay in enumerate(self.delays)]) - self.position
        change = self.acceleration * self.period
        arriving = 2 * abs(error) / (self.period + np.sqrt(self.period**2 + 2 * abs(error) / self.acceleration))
        wanted = np.sign(error) * np.minimum(self.speed, arriving)
        self.velocity = np.clip(wanted, self.velocity - change, self.velocity + change)
        self.position = self.position + self.velocity * self.period


# The guard's acceleration limit, and an encoder count.
DRIVES = {"so101": (40.0, 2 * np.pi / 4096), "panda": (10.0, 1e-4)}


@pytest.mark.parametrize("is_told", [True, False])
@pytest.mark.parametrize("name", NAMES)
def test_a_lagging_arm_keeps_the_margin_only_if_the_guard_is_told(load, start_guard, name, is_told):
    _, world, commands, period = load(name)
    acceleration, count = DRIVES[name]
    told = f"\n[servos]\nlag = 0.03\nacceleration = {acceleration}\nresolution = {count / 2}\n"
    guard = start_guard(name, commands[0], told * is_told)
    servos, way = Servos(commands[0], world.speed, 2 * acceleration, period), []
    for command in commands[1:]:
        measured = np.round(servos.position / count) * count
        step = guard.step(command, period, measured=measured if is_told else None)
        assert not step.fault
        servos.follow(step.position)
        if world.gap(servos.position, world.margin) < world.margin:
            assert not is_told, servos.position
            return
        way.append(servos.position)
    assert is_told, "the arm kept the margin without the guard's knowing of its servos"
    travelled, commanded = (abs(np.diff(poses, axis=0)).sum() for poses in (way, commands))
    print("share of the commanded travel:", travelled / commanded)
    assert travelled > commanded / 2, "an arm that stands still proves nothing"


def test_a_braking_panda_with_a_held_object_and_32_obstacles_keeps_its_budget(standoff, load, exact, tmp_path):
    work, world, commands, period = load("panda")
    draw, more = random.Random(1), "\n[servos]\nlag = 0.03\nacceleration = 10.0\n"
    for index in range(24):
        angle, reach = draw.uniform(-np.pi, np.pi), draw.uniform(0.55, 0.8)
        xyz = [float(reach * np.cos(angle)), float(reach * np.sin(angle)), draw.uniform(0.05, 0.9)]
        more += f'[[obstacle]]\nname = "clutter {index}"\nbox = [0.08, 0.06, 0.1]\nxyz = {xyz}\n'
    log, output = tmp_path / "commands.csv", tmp_path / "out.csv"
    with log.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["time", *world.joints, "event"])
        for tick, command in enumerate(commands):
            event = "add cup capsule 0.015 0.08 xyz 0.307 0 0.45 & pick_up cup panda_hand" if tick == 1 else ""
            writer.writerow([f"{tick * period:.3f}", *command, event])
    scene = scene_with(work, tmp_path, more)
    standoff("guard", work.urdf, log, "--scene", scene, "--srdf", work.srdf, "--on", "cortex-m4", "-o", output)
    rows = exact.read_table(output)[1:]
    instructions = [int(row["instructions"]) for row in rows]
    print("mean and worst instructions:", np.mean(instructions), max(instructions))
    assert max(instructions) <= 100_000
    assert any("cup" in row["blocked_by"] for row in rows) and min(float(row["clearance"]) for row in rows) >= 0.005
    # A slide through this clutter needs more than its budget: see docs/figures.md.
    assert sum("budget" in row["blocked_by"] for row in rows) < len(rows) / 5
    assert np.mean(abs(world.poses(rows) - commands[1:]).max(axis=1) < 1e-3) > 1 / 4
