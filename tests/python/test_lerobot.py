"""The LeRobot plug-in, installed by pip and driven by real LeRobot, with simulated servos on pseudo-terminals."""

import csv
import importlib
import importlib.metadata
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from lerobot_bench import COUNT, PARKED, PYTHON, ZEROS, Bench, calibration, soft_arm
from scipy.optimize import brentq
from test_manual import code_blocks

ROOT = Path(__file__).resolve().parents[2]
PLUGIN = ROOT / "python/lerobot"
INSTALL, SETUP, TELEOPERATE, RECORD, REPORT, SETUP_TWO = code_blocks(ROOT / "docs/tasks/lerobot.md", "sh")
CALIBRATIONS = ".cache/huggingface/lerobot/calibration"
ARMS = f"{CALIBRATIONS}/robots/so_follower"
HOME, IN_THE_TABLE = [0.0, -0.5, 0.5, 0.5, 0.0, 0.5], [0.2, 0.6, 0.3, 0.6, 0.1, 0.4]
# As in the plug-in's scene.
MARGIN, VELOCITY, ACCELERATION = 0.003, 3.0, 30.0

# `action` goes through LeRobot's own conversion from counts, which the plug-in does not use.
PRELUDE = f"""
import time
from lerobot_robot_standoff import *
HOME, IN_THE_TABLE, PARKED = {HOME}, {IN_THE_TABLE}, {PARKED.tolist()}

def follower(**options):
    return GuardedSO101Follower(GuardedSO101FollowerConfig(port=bench.ports[0], id="my_arm", **options))

def action(arm, pose, prefix=""):
    counts = {{id: round(at / {COUNT} + zero) for id, at, zero in zip(range(1, 7), pose, {ZEROS.tolist()})}}
    values = arm.bus._normalize(counts).values()
    return {{f"{{prefix}}{{name}}.pos": value for name, value in zip(arm.bus.motors, values)}}

def drive(robot, wanted, seconds, pause=1 / 30):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        sent = robot.send_action(wanted)
        time.sleep(pause)
    return sent

def refusal(name, call, kind):
    try:
        call()
    except kind as error:
        bench.note(name, str(error))
"""


def pip(*arguments, **options):
    light = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    done = subprocess.run([sys.executable, "-m", "pip", *arguments, *light], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def rig(shared):
    if not PYTHON.exists():
        pytest.skip("needs LeRobot, which tests/setup.sh installs")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(shared / "tools")
        return importlib.import_module("rig")


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    """A folder with the plug-in installed from its wheel, and with example-robot-data."""
    folder = tmp_path_factory.mktemp("plugin")
    pip("wheel", PLUGIN, "--wheel-dir", folder)
    pip("install", "--target", folder / "site", *folder.glob("*.whl"))
    data = importlib.metadata.distribution("example-robot-data")
    for name in ("cmeel.prefix", f"example_robot_data-{data.version}.dist-info"):
        (folder / "site" / name).symlink_to(data.locate_file(name))
    return folder / "site"


@pytest.fixture(scope="module")
def owner(rig, plugin, site):
    """Runs a program in a home folder, with a parked arm on each port, and gives the bench."""

    def run(home, program, ports=(0,), release="current", status=0, packages=(plugin, site)):
        bench = Bench(rig, ports)
        variables = {"HOME": str(home), "PYTHONPATH": os.pathsep.join(map(str, packages))}
        bench.run(program, release, status, cwd=home, env=variables)
        return bench

    return run


def calibrated(rig, home):
    for name in ("my_arm", "my_arms_left", "my_arms_right", "../../teleoperators/so_leader/my_leader"):
        path = Path(os.path.normpath(home / ARMS / f"{name}.json"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(calibration(rig.JOINTS))
    return home


def setting_up(rig, command, ports, before=""):
    """A program that runs the setup, and does what its prompts ask."""
    arm, moves = soft_arm(rig), []

    def touching(pan, elbow, wrist):
        def pose(lift):
            return [pan, lift, elbow, wrist, pan, 0.2]

        return pose(brentq(lambda lift: arm.height(np.array(pose(lift))), -0.6, 1.5))

    for port in ports:
        bends = ((0.7, 0.7), (0.1, 1.0), (-0.6, 0.8))
        poses = [touching(pan, elbow, wrist + pan / 3) for pan in (-0.5, 0, 0.5) for elbow, wrist in bends]
        moves += [[(other, pose if other == port else PARKED.tolist()) for other in ports] for pose in poses]
    moves.append([(port, PARKED.tolist()) for port in ports])
    return f"""
import builtins
moves = {moves}
builtins.input = lambda prompt: [bench.place(*move) for move in moves.pop(0)]
{before}
run({command!r})
"""


@pytest.fixture(scope="module")
def set_up(rig, owner, tmp_path_factory):
    home = calibrated(rig, tmp_path_factory.mktemp("home"))
    return home, owner(home, setting_up(rig, SETUP, [0]))


@pytest.fixture
def home(set_up, tmp_path):
    """The home folder of an owner who has run the setup."""
    return shutil.copytree(set_up[0], tmp_path / "home")


@pytest.fixture(scope="module")
def world(exact, rig, tmp_path_factory):
    scene = tmp_path_factory.mktemp("world") / "scene.toml"
    scene.write_text(
        f'margin = {MARGIN}\n[[obstacle]]\nname = "table"\nbox = [2, 2, 0.04]\nxyz = [0, 0, {rig.TABLE - 0.02}]\n'
    )
    return exact.World(rig.URDF, scene)


def assert_safe(servos, world):
    """No leap, the limits but for the rounding to counts, and the margin on the true meshes once it has unfolded."""
    assert servos.leap < 0.04, "a joint may sag while LeRobot switches the others on, but no more"
    times, goals = map(np.array, zip(*servos.sent[servos.started :], strict=True))
    # Goals leave a packet's time after their reading. Over 30 ms and more, rounding hides little.
    for span in (1, np.searchsorted(times[-1] - times[::-1], 0.03)):
        moved = np.abs(goals[span:] - goals[:-span]).max(axis=1)
        assert (moved <= VELOCITY * (times[span:] - times[:-span]) + 1.01 * COUNT).all()
    unfolded = [pose for pose in servos.path if np.abs(pose - PARKED)[1:4].max() > 0.3]
    lowest = min(unfolded[:: 1 + len(unfolded) // 500], key=servos.arm.height)
    assert min(world.gap(pose, MARGIN) for pose in [lowest, *unfolded[:: 1 + len(unfolded) // 8]]) >= MARGIN


def assert_at_the_table(bench, note, port=0):
    assert MARGIN <= bench.arms[port].arm.height(bench.notes[note]["poses"][port]) < 0.02


def assert_at(bench, note, pose, port=0):
    """To within the servos' sag."""
    assert bench.notes[note]["poses"][port] == pytest.approx(pose, abs=0.05)


def test_the_setup_keeps_clear_and_parks_the_arm(set_up, world):
    servos = set_up[1].arms[0]
    assert_safe(servos, world)
    assert not servos.powered().any() and servos.path[-1] == pytest.approx(PARKED, abs=0.2)
    assert not re.findall("warning.*", set_up[1].output)


@pytest.mark.parametrize(("release", "degrees"), [("current", False), ("old", True)])
def test_it_unfolds_stops_at_the_table_and_returns_what_it_sent(owner, home, world, release, degrees):
    program = f"""
with follower(use_degrees={degrees}) as robot:
    drive(robot, action(robot, HOME), 3)
    bench.note("home")
    sent = drive(robot, action(robot, IN_THE_TABLE), 2)
    bench.note("table", [sent, robot.bus.sync_read("Goal_Position"), robot.last_step.blocked_by])
    refusal("typo", lambda: robot.send_action({{"elbow.pos": 0.0}}), KeyError)
    bench.note("nan", [drive(robot, {{"elbow_flex.pos": float("nan")}}, 0.2), robot.last_step.cause])
"""
    bench = owner(home, PRELUDE + program, release=release)
    assert_at(bench, "home", HOME)
    assert_at_the_table(bench, "table")
    sent, held, blocked_by = bench.notes["table"]["value"]
    assert sent == pytest.approx({f"{name}.pos": value for name, value in held.items()}, abs=1e-9)
    assert "table" in blocked_by and "elbow.pos" in bench.notes["typo"]["value"]
    assert bench.notes["nan"]["value"] == [pytest.approx(sent, abs=0.5), "bad command"]
    assert ("records the wanted actions" in bench.output) == (release == "old")
    assert_safe(bench.arms[0], world)
    assert not bench.arms[0].powered().any()


# Each meets the arm at several stages of a slam into the table.
MISHAPS = {
    "an unpaced loop": "drive(robot, down, 0.4, pause=0)",
    "a stall": "time.sleep(1)",
    "a stall before the write": "stalls.append(1); robot.send_action(down); drive(robot, down, 0.05, pause=0)",
    # LeRobot tries three times, so these are 1, 4 and 8 ticks.
    "lost readings": "bench.lose(0, {0.01: 3, 0.12: 12, 0.22: 24}[seconds])",
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_keeps_the_limits_and_the_margin(owner, home, world, mishap):
    program = f"""
with follower() as robot:
    stalls, write, down = [], robot.bus.sync_write, action(robot, IN_THE_TABLE)
    def late_write(*arguments, **options):
        time.sleep(stalls.pop() if stalls else 0)
        write(*arguments, **options)
    robot.bus.sync_write = late_write
    drive(robot, action(robot, HOME), 2)
    for seconds in (0.01, 0.12, 0.22):
        drive(robot, action(robot, HOME), 1.2)
        drive(robot, down, seconds)
        {MISHAPS[mishap]}
        drive(robot, down, 1.5)
        bench.note(f"after {{seconds}}")
"""
    bench = owner(home, PRELUDE + program)
    assert_safe(bench.arms[0], world)
    for note in bench.notes:
        assert_at_the_table(bench, note)
    assert ("bad reading" in bench.output) == ("lost" in mishap)
    times, goals = map(np.array, zip(*bench.arms[0].sent[1:], strict=True))
    assert np.abs(np.diff(goals, axis=0)).max() <= 1.25 * VELOCITY / 30 + 2 * COUNT
    # A second difference over 0.1 s is a mean of the acceleration. Its error is that of joining the goals by lines.
    even = np.arange(times[0], times[-1], 0.01)
    line = np.array([np.interp(even, times, joint) for joint in goals.T]).T
    assert np.abs(line[20:] - 2 * line[10:-10] + line[:-20]).max() / 0.1**2 <= 1.1 * ACCELERATION


def test_max_relative_target_acts_before_the_guard(owner, home, world):
    program = """
with follower(max_relative_target=5.0) as robot:
    drive(robot, action(robot, HOME), 4)
    leads = []
    for _ in range(20):
        at = robot.get_observation()["shoulder_pan.pos"]
        leads.append(drive(robot, {"shoulder_pan.pos": 60.0}, 0.01)["shoulder_pan.pos"] - at)
    bench.note("lead", max(leads))
    drive(robot, action(robot, IN_THE_TABLE), 3)
    bench.note("table")
"""
    bench = owner(home, PRELUDE + program)
    assert bench.notes["lead"]["value"] == pytest.approx(5, abs=0.3)
    assert_at_the_table(bench, "table")
    assert_safe(bench.arms[0], world)


def test_after_a_power_cut_it_starts_where_the_arm_has_fallen(owner, home):
    program = """
with follower(log=__import__("pathlib").Path("cut.csv")) as robot:
    drive(robot, action(robot, HOME), 2)
    bench.supply(0, False)
    refusal("cut", lambda: drive(robot, action(robot, HOME), 2), ConnectionError)
    bench.place(0, PARKED)
    bench.supply(0, True)
    bench.lose(0, 3)
    refusal("still", lambda: robot.send_action({}), ConnectionError)
    drive(robot, action(robot, HOME), 3)
    bench.note("home")
"""
    bench = owner(home, PRELUDE + program)
    assert "cut" in bench.notes and bench.arms[0].leap < 0.04
    assert_at(bench, "home", HOME)
    assert sorted(path.name for path in home.glob("cut*")) == ["cut-2.csv", "cut.csv"]


def test_a_power_cut_in_a_pause_does_not_send_the_rest_of_a_stop(owner, home):
    program = """
with follower() as robot:
    drive(robot, action(robot, HOME), 2.5)
    drive(robot, action(robot, [1.5, *HOME[1:]]), 0.25)
    bench.supply(0, False)
    bench.place(0, PARKED)
    time.sleep(2)
    bench.supply(0, True)
    bench.lose(0, 3)
    refusal("lost", lambda: robot.send_action({}), ConnectionError)
    drive(robot, action(robot, HOME), 3)
    bench.note("home")
"""
    bench = owner(home, PRELUDE + program)
    assert "lost" in bench.notes and bench.arms[0].leap < 0.04
    assert_at(bench, "home", HOME)


def test_a_model_that_is_missing_or_out_of_date_is_refused_with_its_cure(owner, home):
    program = f"""
from pathlib import Path
def changed(name, path, old, new):
    path = Path({ARMS!r}, path)
    text = path.read_text()
    path.write_text(text.replace(old, new))
    refusal(name, follower().connect, SetupNeeded)
    path.write_text(text)
changed("the calibration", "my_arm.json", "3270", "3260")
changed("scene.toml", "my_arm.standoff/scene.toml", "0.003", "0.005")
changed("damaged", "my_arm.standoff/setup.json", "}}", "")
refusal("the gains", follower(position_p_coefficient=32).connect, SetupNeeded)
for id, name in (("my_arms_left", "not been made"), ("nobody", "lerobot-calibrate")):
    refusal(name, GuardedSO101Follower(GuardedSO101FollowerConfig(port=bench.ports[0], id=id)).connect, SetupNeeded)
bench.note("untouched")
robot = follower()
robot.connect(calibrate=False)
robot.bus.write("Homing_Offset", "elbow_flex", 9)
refusal("do not hold", lambda: robot.send_action({{}}), SetupNeeded)
robot.disconnect()
"""
    bench = owner(home, PRELUDE + program)
    assert bench.notes["untouched"]["sent"][0] == 0
    for cause in ("the calibration", "scene.toml", "the gains", "not been made", "lerobot-calibrate"):
        assert cause in bench.notes[cause]["value"]
        assert "standoff-setup --robot.type=so101_follower_guarded --robot.id=" in bench.notes[cause]["value"]
    assert "--robot.position_p_coefficient=32" in bench.notes["the gains"]["value"]
    assert all(cause in bench.notes[cause]["value"] for cause in ("damaged", "do not hold"))


def test_the_folded_pose_is_that_of_the_bridge(set_up):
    """The plug-in is installed without the bridge's files, so it has a copy. Its `within` also lets the base turn."""
    scenes = set_up[0] / ARMS / "my_arm.standoff/scene.fitted.toml", ROOT / "host-bench/bridge/so101.toml"
    (own,), (bridge,) = (tomllib.loads(scene.read_text())["rest"] for scene in scenes)
    assert own | {"within": set(own["within"][1:])} == bridge | {"within": {bridge["within"]}}


def test_a_new_obstacle_needs_no_new_measurement(owner, home):
    scene = home / ARMS / "my_arm.standoff/scene.toml"
    post = '[joint.gripper]\nupper = 1.0\n[[obstacle]]\nname = "post"\nsphere = 0.03\nxyz = [0.25, 0.2, 0.15]\n'
    scene.write_text(scene.read_text() + post, encoding="utf-8-sig", newline="\r\n")
    # It ends at the last step, the bake, which is slow.
    owner(home, f"import standoff; standoff.bake = lambda *_, **__: exit(7); run({SETUP!r})", ports=(), status=7)
    fitted = tomllib.loads(scene.with_name("scene.fitted.toml").read_text())
    assert fitted["joint"]["gripper"]["upper"] == 1
    assert fitted["joint"]["wrist_flex"]["upper"] == pytest.approx(1070 * COUNT)
    assert [obstacle["name"] for obstacle in fitted["obstacle"]] == ["post", "table"]


def test_a_scene_that_is_edited_during_the_setup_stops_it_before_the_arm_moves(owner, home):
    scene = home / ARMS / "my_arm.standoff/scene.toml"
    program = f"""
import builtins
builtins.input = lambda prompt: open({str(scene)!r}, "a").write("# a post\\n")
run({SETUP + " --record=true"!r})
"""
    assert not owner(home, program, status=2).arms[0].powered().any()


def test_bad_options_are_named(owner, home):
    camera = "{top: {type: opencv, index_or_path: none.mp4, width: 640, height: 480, fps: 30}}"
    (home / ARMS / "my_arm.standoff/scene.toml").write_text("margn = 0.003")
    cases = {
        SETUP: "correct it there",
        SETUP.replace("my_arm", "nobody"): "lerobot-calibrate",
        SETUP.replace("_guarded", ""): "--robot.type must be",
        f'{SETUP} --offsets="{{elbow: 0.1}}"': "elbow_flex",
        f"{SETUP} --fps=0 --robot.cameras='{camera}'": "--fps must",
        f"{SETUP} --urdf=missing.urdf": "missing.urdf",
        re.sub('--right_base=".*"', "", SETUP_TWO): "--right_base",
    }
    program = "".join(f"refusal('{index}', lambda: run({line!r}), SystemExit)\n" for index, line in enumerate(cases))
    bench = owner(home, PRELUDE + program, ports=())
    assert [note["value"] for note in bench.notes.values()] == ["2"] * len(cases)
    assert all(cause in error for cause, error in zip(cases.values(), bench.output.split("error: ")[1:], strict=True))


def test_teleoperate_and_the_report_of_its_log(owner, home, world, standoff):
    program = f"""
bench.place(1, {IN_THE_TABLE})
run({TELEOPERATE + " --teleop_time_s=3"!r})
bench.note("end")
"""
    bench = owner(home, program, ports=(0, 1))
    assert_at_the_table(bench, "end")
    assert_safe(bench.arms[0], world)

    standoff(*shlex.split(REPORT.replace("\\\n", "").replace("~", str(home)))[1:], cwd=home)
    assert "table" in (home / "run.html").read_text()
    with (home / "guarded.csv").open() as file:
        replayed = world.poses(list(csv.DictReader(file)))[1:]
    sent = np.array([goals for _, goals in bench.arms[0].sent[1:]])
    assert np.abs(replayed - sent).max() <= 0.501 * COUNT


def test_record_stores_what_the_servos_got(owner, home):
    """The dataset, which needs torch and pyarrow, is a stand-in. The loop that fills it is LeRobot's."""
    program = f"""
from unittest import mock
import lerobot.utils.import_utils
lerobot.utils.import_utils.require_package = lambda *_, **__: None
from lerobot.scripts import lerobot_record as record
dataset, events = mock.MagicMock(), dict.fromkeys(["exit_early", "rerecord_episode", "stop_recording"], False)
def create(name, fps, features, robot_type, **_):
    dataset.configure_mock(fps=fps, features=features, robot_type=robot_type)
    return dataset
record.LeRobotDataset, record.VideoEncodingManager = mock.Mock(create=create), mock.MagicMock()
for encoder in (lerobot.configs.video.RGBEncoderConfig, lerobot.configs.video.DepthEncoderConfig):
    encoder.__post_init__ = lambda _: None
record.init_keyboard_listener = lambda **_: (None, events)
bench.place(1, {IN_THE_TABLE})
run({RECORD + " --dataset.num_episodes=1 --dataset.episode_time_s=3 --play_sounds=false"!r})
bench.note("end", [dataset.robot_type, [call.args[0]["action"].tolist() for call in dataset.add_frame.call_args_list]])
"""
    bench = owner(home, program, ports=(0, 1))
    robot_type, actions = bench.notes["end"]["value"]
    sent = np.array([goals for _, goals in bench.arms[0].sent[1:]])
    assert robot_type == "so_follower"
    assert np.array(actions)[:, :5] == pytest.approx(np.degrees(sent[:, :5]) * 4096 / 4095, abs=1e-4)
    assert_at_the_table(bench, "end")


# Spares the test of two arms a second recording. The right arm's is the left one's, played from its first pause on.
REUSE_THE_RECORDING = f"""
import numpy as np
from lerobot_robot_standoff import log, setup_command
def reuse(setup, _):
    left = np.loadtxt("{ARMS}/my_arm.standoff/servos.csv", delimiter=",", skiprows=1)
    pause = next(row for row in range(300, len(left)) if (left[row - 12 : row, 1:7] == left[row, 1:7]).all())
    rows = zip(left, left[pause - 1 :])
    lines = [log.row(round(a[0] * 1e6), np.r_[a[1:7], b[1:7]], np.r_[a[7:], b[7:]]) for a, b in rows]
    setup.folder.write("servos.csv", log.header(setup.arms.names) + "".join(lines))
setup_command.Setup.record_servos = reuse
"""


PARK = "input('')\n"


@pytest.mark.slow
def test_two_arms_keep_clear_of_each_other(owner, rig, home, world, exact):
    towards = [0.0, 0.3, -0.3, 0.0, 0.0, 0.5]
    program = f"""
from lerobot.robots.so_follower import SOFollowerConfig
arms = [SOFollowerConfig(port=bench.ports[2]), SOFollowerConfig(port=bench.ports[3], use_degrees=False)]
with GuardedBiSOFollower(GuardedBiSOFollowerConfig(*arms, id="my_arms")) as robot:
    def both(left, right):
        return action(robot.left_arm, left, "left_") | action(robot.right_arm, right, "right_")
    drive(robot, both(HOME, IN_THE_TABLE), 5)
    bench.note("apart")
    drive(robot, both(HOME, HOME), 1.5)
    drive(robot, both([1.0, *{towards[1:]}], [-1.0, *{towards[1:]}]), 2)
    bench.note("met", robot.last_step.blocked_by)
"""
    bench = owner(home, setting_up(rig, SETUP_TWO, [2, 3], REUSE_THE_RECORDING) + PARK + PRELUDE + program, (2, 3))
    assert_at(bench, "apart", HOME, port=2)
    assert_at_the_table(bench, "apart", port=3)
    assert sorted(name.startswith("right/") for name in bench.notes["met"]["value"]) == [False, True]
    for servos in bench.arms.values():
        assert_safe(servos, world)

    coal, parts = exact.coal, [index for index, name in enumerate(world.names) if name != "table"]

    def gap(left, right):
        """Between the links' hulls, which is at most the true gap."""
        frames = (
            world.place(left),
            [coal.Transform3s(np.eye(3), np.array([0, -0.4, 0])) * f for f in world.place(right)],
        )
        ask = coal.DistanceRequest()
        return min(
            coal.distance(world.hulls[a], frames[0][a], world.hulls[b], frames[1][b], ask, coal.DistanceResult())
            for a in parts[-7:]
            for b in parts[-7:]
        )

    meeting = list(zip(*(servos.path[-400:][::8] for servos in bench.arms.values()), strict=True))
    assert MARGIN <= min(gap(*poses) for poses in meeting) < 0.04


def test_it_installs_from_a_git_url_and_runs_its_example(owner, home, site, world, tmp_path):
    repository, readme = tmp_path / "repository", PLUGIN / "README.md"
    shutil.copytree(PLUGIN, repository / "python/lerobot", ignore=shutil.ignore_patterns("__pycache__"))
    git = ["git", "-C", repository, "-c", "user.name=t", "-c", "user.email=t@localhost", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "test"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    url = shlex.split(code_blocks(readme, "sh")[0])[-1].replace("URL", repository.as_uri())
    pip("install", "--target", tmp_path / "site", url)
    shutil.rmtree(repository)

    (example,) = code_blocks(readme, "python")
    bench = owner(home, example.replace('"/dev/ttyACM0"', "bench.ports[0]"), packages=(tmp_path / "site", site))
    assert_safe(bench.arms[0], world)
    assert max(pose[1] for pose in bench.arms[0].path) > -0.55
    assert bench.arms[0].path[-1] == pytest.approx(PARKED, abs=0.2)


def test_no_install_asks_an_index_for_standoff(owner, plugin, tmp_path):
    _, *arguments = shlex.split(INSTALL)
    report = json.loads(pip(*arguments, "--dry-run", "--ignore-installed", "--quiet", "--report", "-", cwd=ROOT))
    found = {entry["metadata"]["name"]: entry["metadata"]["requires_dist"] for entry in report["install"]}
    assert found.keys() == {"standoff", "lerobot_robot_standoff"}
    assert not any("standoff" in needed for all_needed in found.values() for needed in all_needed)
    alone = owner(tmp_path, "import lerobot_robot_standoff", ports=(), status=1, packages=(plugin,))
    assert "Do not run `pip install standoff`" in alone.output
