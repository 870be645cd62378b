"""The Franka example, built as its page says and run on libfranka against franky-sim, on loopback."""

import importlib
import os
import re
import select
import signal
import socket
import subprocess
import tomllib
import types
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from test_manual import code_blocks

TICK = 0.001
ACCELERATION, JERK = 10, 5000
START = (0.0, 0.3, 0.0, -1.9, 0.0, 2.2, 0.785)


@pytest.fixture(scope="module")
def installed(root):
    """What tests/setup.sh installed: libfranka's headers, its library in Franka's own wheel, and the simulator."""
    folder = root / "target/tools/franka"
    if not (folder / "installed").exists():
        pytest.skip("needs libfranka, which tests/setup.sh installs with micromamba on x86-64 Linux")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder / "site")
        yield folder


@pytest.fixture(scope="module")
def page(root, installed, standoff, tmp_path_factory):
    """The page's commands, with all run but the last, and the folder in which they run."""
    *building, move = "".join(code_blocks(root / "docs/tasks/franka.md", "sh")).splitlines()
    folder, urdf = tmp_path_factory.mktemp("franka"), installed / "site/franky_sim/assets/fr3.urdf"
    (folder / "core").symlink_to(root / "core")
    (folder / "standoff").symlink_to(Path(os.environ["STANDOFF"]).absolute())
    # The Rust tests have built the library there.
    cargo = Path(os.environ.get("CARGO_TARGET_DIR", root / "target")) / "tmp/c-cargo"
    (folder / "FrankaConfig.cmake").write_text(
        "add_library(Franka::Franka SHARED IMPORTED)\n"
        "set_target_properties(Franka::Franka PROPERTIES\n"
        f'  IMPORTED_LOCATION "{installed}/site/pylibfranka/libfranka.so"\n'
        f'  INTERFACE_INCLUDE_DIRECTORIES "{installed}/conda/include"\n'
        f'  INTERFACE_LINK_OPTIONS "LINKER:-rpath-link,{installed}/site/pylibfranka.libs")\n'
        f'set(STANDOFF_CARGO_DIR "{cargo}" CACHE PATH "")\n'
    )
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "URDF": str(urdf), "Franka_DIR": str(folder), "CXXFLAGS": "-Werror"}
    for command in building:
        subprocess.run(command, shell=True, check=True, cwd=folder, env=variables)
    return types.SimpleNamespace(folder=folder, move=move, urdf=urdf, scene=root / "core/c/franka/fr3.toml")


class LoopbackSocket(socket.socket):
    """franky-sim would open its UDP port on every interface."""

    is_losing = False

    def bind(self, address):
        super().bind(("127.0.0.1", address[1]) if address[0] == "0.0.0.0" else address)

    def sendto(self, data, address):
        return len(data) if self.is_losing else super().sendto(data, address)


@pytest.fixture(scope="module")
def simulated(installed):
    """Runs a command against the simulator, which waits for each answer, so that only the given ticks are lost."""
    sim = importlib.import_module("franky_sim")
    physics = importlib.import_module("franky_sim.mujoco_simulator")
    protocol = importlib.import_module("franky_sim.franka_robot_protocol")

    class Server(sim.FrankaRobotServer):
        """Adds what the real controller does: it extrapolates over lost ticks, and reports plain differences."""

        def __init__(self, robot, start):
            super().__init__(robot, sim.LocalHostnames())
            self.taken, self.answer, self.has_finished = [np.array(start, float)] * 3, None, False

        def _handle_udp_command(self, data):
            self.answer = protocol.UDPCommand.from_bytes(data)
            if self.answer.motion_generation_finished:
                self.has_finished = True
                super()._handle_udp_command(data)

        def _post_process_commands(self):
            pass

        @property
        def robot_state(self):
            older, old, last = self.taken[-3:]
            speed, acceleration = (last - old) / TICK, (last - 2 * old + older) / TICK**2
            return super().robot_state.replace(q_d=tuple(last), dq_d=tuple(speed), ddq_d=tuple(acceleration))

        def wait(self, seconds):
            link = self._FrankaServer__udp_socket
            select.select([link] if link else [], [], [], seconds)
            self.process_commands()

        def is_answered(self):
            return self.answer is not None and self.answer.message_id == self._FrankaServer__message_id - 1

        def send(self, is_lost):
            self._FrankaServer__udp_socket.is_losing = is_lost
            self.send_state()
            self._FrankaServer__udp_socket.is_losing = False

    def serve(world, robot, server, client, lost_states, lost_commands, interrupt_at):
        measured = []
        while client.poll() is None and not server.is_answered():
            server.send_state()
            server.wait(0.2 if server.current_motion_id else 0.005)
            while server.answer and not server.is_answered() and client.poll() is None:
                server.wait(0.2)
        while client.poll() is None and not server.has_finished:
            tick, (older, old, last) = len(measured), server.taken[-3:]
            is_lost = tick in lost_states or tick in lost_commands
            server.taken.append(3 * (last - old) + older if is_lost else np.array(server.answer.q_c))
            robot.joint_position_control(server.taken[-1])
            world.step()
            measured.append(robot.inner_state.q)
            if tick == interrupt_at:
                client.send_signal(signal.SIGINT)
            server.send(tick + 1 in lost_states)
            while tick + 1 not in lost_states and not server.is_answered() and client.poll() is None:
                server.wait(0.2)
        if server.has_finished:
            server.taken.append(np.array(server.answer.q_c))
        while client.poll() is None:
            server.send_state()
            server.wait(0.005)
        return np.array(measured)

    def run(command, folder, start=START, lost_states=(), lost_commands=(), interrupt_at=None):
        with physics.MujocoSimulator() as world:
            robot = world.add_robot(initial_q=start)
            for body in world.scene.iter("body"):  # the meshes for drawing take seconds to load
                for geom in [it for it in body.findall("geom") if "visual" in it.get("class", "")]:
                    body.remove(geom)
            assets, used = world.scene.find("asset"), {geom.get("mesh") for geom in world.scene.iter("geom")}
            for mesh in assets.findall("mesh"):
                if mesh.get("name", Path(mesh.get("file")).stem) not in used:
                    assets.remove(mesh)
            server = Server(robot, start)
            server.init()
            world.start()
            robot.joint_position_control(start)
            world.step()
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "cwd": folder}
            variables = os.environ | {"ROBOT": server.hostname}
            client = subprocess.Popen(f"exec {command}", shell=True, env=variables, **options)
            try:
                measured = serve(world, robot, server, client, lost_states, lost_commands, interrupt_at)
            finally:
                client.kill()
                server.reset_state()
                server.cleanup()
        printed = client.communicate()[0]
        assert server.has_finished, printed
        taken = np.array(server.taken)
        return types.SimpleNamespace(status=client.returncode, printed=printed, taken=taken, measured=measured)

    with pytest.MonkeyPatch.context() as patch:
        loopback = types.SimpleNamespace(**vars(socket) | {"socket": LoopbackSocket})
        patch.setattr("franky_sim.franka_server.socket", loopback)
        yield run


def move(seconds, goal):
    return f'build/guarded_move "$ROBOT" fr3.standoff {seconds} {" ".join(map(str, goal))} --no-realtime'


def losses(seed):
    """About one burst of 1 to 5 ticks in every 40, of states or of commands."""
    random, lost = np.random.default_rng(seed), {"lost_states": set(), "lost_commands": set()}
    for first in range(20, 15_000, 40):
        first += random.integers(20)
        lost[random.choice(list(lost))].update(range(first, first + random.integers(1, 6)))
    return lost


def deviation(run):
    return float(re.search(r"greatest deviation: (\S+)", run.printed)[1])


def allowed_speed(urdf, poses, is_rising):
    """The FR3's limit, which falls toward the end of each range."""
    joints = [ET.parse(urdf).find(f"joint[@name='fr3_joint{number}']") for number in range(1, 8)]

    def limit(tag, key):
        return np.array([float(joint.find(tag).get(key)) for joint in joints])

    room = np.where(is_rising, limit("limit", "upper") - poses, poses - limit("limit", "lower"))
    braking, offset = (limit("position_based_velocity_limits", it) for it in ("deceleration_limit", "velocity_offset"))
    return np.minimum(limit("limit", "velocity"), np.sqrt(2 * braking * room) - offset)


def check_limits(run, urdf):
    """Franka's limits hold for what the controller took, and it ends at rest. Gives the share of each that was used."""
    speed, acceleration, jerk = (np.diff(run.taken, order, axis=0) / TICK**order for order in (1, 2, 3))
    allowed = allowed_speed(urdf, run.taken[1:], speed > 0)
    shares = (abs(speed) / allowed).max(), abs(acceleration).max() / ACCELERATION, abs(jerk).max() / JERK
    assert allowed.min() > 0 and max(shares) < 1, shares
    assert not speed[-1].any() and not acceleration[-1].any()
    return shares


def least_gap(world, poses):
    """By the true meshes, with the fingers shut and open."""
    return min(world.gap(np.append(pose, opening), 0.03) for pose in poses[::25] for opening in (0, 0.04))


@pytest.fixture(scope="module")
def world(exact, page):
    scene = page.folder / "judged.toml"
    scene.write_text('skip = [["fr3_leftfinger", "fr3_rightfinger"]]\n' + page.scene.read_text())
    return exact.World(page.urdf, scene)


def test_the_move_of_the_page_stops_over_the_table(page, simulated, world):
    run = simulated(page.move, page.folder)
    assert run.status == 1 and re.search(r"blocked by fr3_\w+ / table", run.printed), run.printed
    assert world.gap(np.array([*map(float, page.move.split()[4:11]), 0.02]), 0.03) <= 0
    check_limits(run, page.urdf)
    assert min(least_gap(world, run.taken), least_gap(world, run.measured)) >= world.margin
    assert least_gap(world, run.taken[-1:]) < 0.015
    # Nothing filters the guard's output, which is made of `float`s.
    assert np.array_equal(run.taken[500:], np.float32(run.taken[500:]))


def test_a_slam_with_lost_packets_keeps_the_limits_and_the_margin(page, simulated, world):
    run = simulated(move(0, (0.5, 1.0, 0.2, -1.8, 0.6, 2.8, 2.0)), page.folder, **losses(1))
    assert run.status == 1 and "/ table" in run.printed, run.printed
    assert check_limits(run, page.urdf)[1] > 0.75
    assert 1e-5 < deviation(run) < tomllib.loads(page.scene.read_text())["servos"]["resolution"]
    assert min(least_gap(world, run.taken), least_gap(world, run.measured)) >= world.margin


def test_a_clear_move_is_not_bent_and_arrives_in_spite_of_lost_packets(page, simulated):
    goal = np.add(START, [0.3, -0.2, 0.2, 0.3, -0.6, 0.4, 0.8])
    run = simulated(move(1, goal), page.folder, **losses(2))
    assert run.status == 0 and "reached the goal" in run.printed, run.printed
    check_limits(run, page.urdf)
    shares = (run.taken - START) / (goal - START)
    assert np.ptp(shares, axis=1).max() < 1e-3 and np.array_equal(run.taken[-1], np.float32(goal))
    assert np.flatnonzero(shares[:, 0] > 0.5)[0] == pytest.approx(500, abs=10)


def test_the_speed_limit_holds_up_to_the_end_of_each_range(page, simulated):
    start = (2.1, 0.0, 2.3, -0.7, 1.6, 3.9, 1.8)
    run = simulated(move(0, (3, 0, 3, 0, 3, 5, 3.2)), page.folder, start=start, **losses(3))
    assert run.status == 1 and "a limit of joint" in run.printed, run.printed
    assert check_limits(run, page.urdf)[0] > 0.8


def test_every_stop_that_the_scene_allows_keeps_the_speed_limit(page):
    joints = [tomllib.loads(page.scene.read_text())["joint"][f"fr3_joint{number}"] for number in range(1, 8)]
    given = {key: np.array([joint[key] for joint in joints]) for key in joints[0]}
    speeds = np.linspace(0, given["velocity"], 200)
    way = speeds**2 / (2 * given["acceleration"])
    assert (speeds + 0.05 <= allowed_speed(page.urdf, given["upper"] - way, True)).all()
    assert (speeds + 0.05 <= allowed_speed(page.urdf, given["lower"] + way, False)).all()


def test_a_long_loss_is_made_good_within_the_limits(page, simulated):
    goal = np.add(START, [0, 0, 0, 0, 0, 0, 0.3])
    run = simulated(move(0, goal), page.folder, lost_states=range(190, 209))
    assert run.status == 0 and deviation(run) > 0.001, run.printed
    check_limits(run, page.urdf)


def test_an_interrupt_brakes_to_rest(page, simulated):
    run = simulated(move(0, np.add(START, [2, 0, 0, 0, 0, 0, 0])), page.folder, interrupt_at=200)
    assert run.status == 1 and "interrupted" in run.printed, run.printed
    check_limits(run, page.urdf)
    assert 0.1 < run.taken[-1, 0] < 0.25


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("jerk = 4000.0", "", "give fr3_joint1"),
        ("acceleration = 8.0", "acceleration = 10.0", "give fr3_joint5"),
        ("resolution = 0.02", "", "give fr3_finger_joint1"),
        ("lower = 0.02", "", "give fr3_finger_joint1"),
    ],
)
def test_a_scene_that_the_arm_cannot_keep_is_refused(page, standoff, tmp_path, old, new, message):
    (tmp_path / "scene.toml").write_text(page.scene.read_text().replace(old, new))
    standoff("bake", page.urdf, "--scene", tmp_path / "scene.toml", "-o", tmp_path / "model")
    assert message in refusal(page, tmp_path / "model", 1, *START)


def refusal(page, *arguments):
    """What the example says to these arguments, given the address of a socket of ours, which it must not call."""
    sim = importlib.import_module("franky_sim")
    for address in sim.LocalHostnames():
        try:
            listener = socket.create_server((address, 1337))
            break
        except OSError:
            continue
    with listener:
        command = [page.folder / "build/guarded_move", address, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=page.folder, timeout=60)
        assert done.returncode == 2 and not select.select([listener], [], [], 0)[0]
    return done.stderr


def test_bad_arguments_are_named(page):
    assert "usage" in refusal(page, 1, *START)
    assert "`nan` is not a number" in refusal(page, "fr3.standoff", 1, *START[:6], "nan")
    assert "missing: cannot open" in refusal(page, "missing", 1, *START)
    assert "damaged" in refusal(page, page.scene, 1, *START)
