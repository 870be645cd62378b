"""Ways out and free ways at the default budget, on arms of example-robot-data that brake."""

import numpy as np
import pytest
from test_example_robots import URDFS

pytestmark = pytest.mark.filterwarnings("ignore:.*(no servo figures|has no <collision>)")

BRAKES = "[servos]\nacceleration = 10.0\n"
# The arms can follow these commands from rest to rest in under 0.6 s.
DEADLINE = 1.2


@pytest.fixture(scope="module")
def baked(package, tmp_path_factory):
    """Gives the model of a URDF's name, with acceleration limits."""
    scene, models = tmp_path_factory.mktemp("arms") / "scene.toml", {}
    scene.write_text("margin = 0.005\n" + BRAKES)

    def by_name(name):
        if name not in models:
            models[name] = package.bake(next(urdf for urdf in URDFS if urdf.name == name), scene=scene)
        return models[name]

    return by_name


def shortfall(guard, command, rate, seconds, before=lambda: None):
    """The radians that are left after these seconds. `before` runs on each tick, and gives its reading."""
    for _ in range(round(seconds * rate)):
        guard.step(command, 1 / rate, measured=before())
    return np.abs(guard.position - command).max()


@pytest.mark.parametrize("rate", [100, 1000])
def test_a_z1_whose_links_overlap_unfolds(package, baked, rate):
    guard = package.Guard(baked("z1.urdf"), np.zeros(7))
    assert guard.clearance < -0.005
    assert shortfall(guard, [0, 0.785, -0.261, -0.523, 0, 0, 0], rate, DEADLINE) < 1e-6


@pytest.mark.parametrize("budget", [None, 86_000])
def test_a_z1_passes_a_box_that_is_put_in_place_on_every_tick(package, baked, budget):
    start = [-1.999, 0.593, -2.123, -0.513, -0.917, 0.209, -0.248]
    goal, place = [-2.617, 1.018, -2.612, -1.058, -1.284, -0.102, -0.748], [0.371, 0.409, 0.635]
    guard = package.Guard(baked("z1.urdf"), start)
    guard.add_box("tracked", [0.04, 0.166, 0.138], place)
    guard.add_box("above", [0.198, 0.159, 0.138], [0.371, 0.359, 0.836])
    if budget:
        guard.set_budget(budget)
    assert guard.check_segment(start, goal)
    for command in (goal, start):
        assert shortfall(guard, command, 1000, DEADLINE, lambda: guard.move_obstacle("tracked", place)) < 1e-6


def test_an_so100_pans_with_its_shoulder_inside_the_margin_and_noisy_readings(package, baked):
    rest, random = [0.897, -0.686, -0.628, -0.172, 1.357], np.random.default_rng(0)
    guard = package.Guard(baked("so100.urdf"), [1.3, *rest])
    guard.add_box("table", [4, 4, 0.4], [0, 0, -0.18662])
    assert 0.002 < guard.clearance < 0.004
    for pan in (-1.3, 1.3):
        # It pans at 1 rad/s.
        assert shortfall(guard, [pan, *rest], 30, 3, lambda: guard.position + random.uniform(-5e-5, 5e-5, 6)) < 1e-6


def test_a_ur5_gives_up_its_resting_room_on_a_way_that_curves_past_a_box(package, baked):
    start = [-2.762083, 2.487694, -2.587991, 0.646889, 1.294617, -0.751923]
    goal = [-2.964657, 2.531689, -2.74987, 0.794346, 1.510301, -0.700683]
    guard = package.Guard(baked("ur5_robot.urdf"), start)
    guard.add_box(
        "box", [0.082923, 0.214085, 0.280151], [0.07269, -0.205869, 0.29817], [-2.803712, -0.111967, -1.003913]
    )
    assert 0.0051 < guard.gaps(np.linspace(start, goal, 100)).min() < 0.0053
    assert shortfall(guard, goal, 30, 5) < 1e-6
