"""The Gymnasium wrapper, around an arm whose actions are in degrees, in another order, and with a spare entry."""

import copy
import importlib

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

JOINTS = ["elbow", None, "pan", "shoulder"]
SCALE, OFFSET = np.radians([1, -1, 1]), np.array([0, 0, -0.5])
ENTRIES, LIMITS = [0, 2, 3], np.array([2.5, 2.5, 1.5])
SLAM = np.float32([0, 0.25, -20, 80])


class Arm(gymnasium.Env):
    """Covers 60% of the way to its goal on each step."""

    def __init__(self, least_elbow=-2.5):
        ends = (np.array([[least_elbow, *-LIMITS[1:]], LIMITS]) - OFFSET) / SCALE
        low, high = np.insert(np.sort(ends, axis=0), 1, [0, 1], axis=1).astype(np.float32)
        self.action_space = gymnasium.spaces.Box(low, high)
        self.observation_space = gymnasium.spaces.Box(-200, 200, (3,), float)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at = self.np_random.uniform([0, -90, 0], [5, 90, 30])
        return self.at.copy(), {}

    def step(self, action):
        assert action in self.action_space
        self.at += 0.6 * (action[ENTRIES] - self.at)
        return self.at.copy(), 0.0, False, False, {"got": action}

    def tip_height(self):
        elbow, _, shoulder = SCALE * self.at + OFFSET
        return 0.15 - 0.2 * np.sin(shoulder) - 0.2 * np.sin(shoulder + elbow) - 0.01 * abs(np.cos(shoulder + elbow))


@pytest.fixture(scope="module")
def wrap(package, root, tmp_path_factory):
    unfitted, _ = (root / "docs/example/scene.toml").read_text().split("[servo_model]")
    scene = tmp_path_factory.mktemp("gym") / "scene.toml"
    scene.write_text(unfitted.replace("[servos]\n", "[servos]\nlag = 0.06\n"))
    model = package.bake(root / "docs/example/arm.urdf", scene=scene)
    usual = {"period": 0.02, "read_pose": lambda seen: seen, "joints": JOINTS, "scale": SCALE, "offset": OFFSET}
    return lambda env, **options: importlib.import_module("standoff.gym").GuardActions(env, model, **usual | options)


def episode(env, seed, actions):
    env.reset(seed=seed)
    return [(env.step(action)[-1], env.unwrapped.tip_height()) for action in actions]


@pytest.mark.filterwarnings("ignore:.*(unwrapped version|normalized space)", "error:.*not equal although similar")
def test_it_passes_gymnasiums_check(wrap):
    env = wrap(gymnasium.make(gymnasium.envs.registration.EnvSpec("Arm-v0", Arm)))
    assert env.spec.additional_wrappers[-1].name == "GuardActions"
    check_env(env)


@pytest.mark.parametrize("measured", [True, False])
def test_the_arm_stops_at_the_table_and_info_has_what_it_got(wrap, measured):
    assert episode(Arm(), 0, [SLAM] * 80)[-1][1] < 0
    steps = episode(wrap(Arm(), measured=measured), 0, [SLAM] * 80)
    for info, height in steps:
        assert height >= 0.005 and not info["standoff"]["fault"]
        assert np.array_equal(info["standoff"]["action"], info["got"]) and info["got"][1] == SLAM[1]
    assert height < 0.01 and "table" in info["standoff"]["blocked_by"]
    assert info["got"][2] == pytest.approx(SLAM[2], abs=1e-4)


def test_a_safe_action_passes_bit_for_bit(wrap):
    action = np.float32([-10.123, 0.5, 33.333, 7.777])
    info, _ = episode(wrap(Arm()), 1, [action] * 100)[-1]
    assert info["standoff"]["status"] == "free" and np.array_equal(info["got"], action)


def test_reset_forgets_the_motion_and_keeps_the_world(wrap):
    used, new = wrap(Arm()), wrap(Arm())
    for env in used, new:
        env.guard.set_margin("table", 0.03)
    used.action_space.seed(2)
    episode(used, 2, [SLAM] * 30 + [used.action_space.sample() for _ in range(30)])
    steps = episode(used, 3, [SLAM] * 80)
    assert repr(steps) == repr(episode(new, 3, [SLAM] * 80)) and 0.03 <= steps[-1][1] < 0.035
    twin = copy.deepcopy(used)
    assert repr(twin.step(0 * SLAM)) == repr(used.step(0 * SLAM))


def test_a_reading_reaches_the_guard(wrap):
    env = wrap(Arm())
    env.reset(seed=4)
    env.unwrapped.at[0] = np.nan
    env.step(SLAM)
    assert env.step(SLAM)[-1]["standoff"]["cause"] == "bad reading"


@pytest.mark.parametrize("wild", [np.nan, np.inf])
def test_an_action_that_is_no_number_holds_the_arm(wrap, wild):
    env = wrap(Arm())
    start, _ = env.reset(seed=5)
    seen, *_, info = env.step([0, 0, wild, 0])
    assert info["standoff"]["fault"] and seen == pytest.approx(start, abs=1e-4)


def test_an_output_that_the_action_space_cuts_is_a_fault(wrap):
    # A slide along the table would fold this elbow past the least that an action can be.
    with pytest.warns(UserWarning, match="elbow.*outside the action space"):
        steps = episode(wrap(Arm(least_elbow=0.0)), 0, [SLAM] * 80)
    cut = [info["standoff"] for info, _ in steps if info["standoff"]["cause"] == "action space"]
    assert cut and all(it["fault"] and it["clearance"] < 0 and it["action"][0] == 0 for it in cut)


def test_a_vector_of_them_restarts_each_by_itself(wrap):
    envs = gymnasium.vector.SyncVectorEnv([lambda n=n: wrap(gymnasium.wrappers.TimeLimit(Arm(), n)) for n in (30, 45)])
    envs.reset(seed=6)
    for _ in range(100):
        info = envs.step(np.array([SLAM, SLAM]))[-1]
        assert min(env.unwrapped.tip_height() for env in envs.envs) >= 0.005
        assert np.array_equal(info["standoff"]["action"], info["got"]) and not info["standoff"]["fault"].any()


def test_a_wrong_setup_is_named(wrap):
    for call, cause in [
        (lambda: wrap(gymnasium.make("CartPole-v1")), "flat Box"),
        (lambda: wrap(Arm(), joints=None), "4 entries"),
        (lambda: wrap(Arm(), joints=["elbow", "pan", "pan", "shoulder"]), "once"),
        (lambda: wrap(Arm(), scale=[1, 1]), "`scale`.*elbow"),
        (lambda: wrap(Arm(), scale=[1, 0, 1]), "cannot be 0"),
        (lambda: wrap(Arm(), period=0), "`period`"),
        (lambda: wrap(Arm(), read_pose=lambda seen: seen[:2]).reset(), "`read_pose`"),
        (lambda: episode(wrap(Arm()), 0, [SLAM[:3]]), "shape"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    with pytest.raises(gymnasium.error.ResetNeeded):
        wrap(Arm()).step(SLAM)
