"""SO-101s in MuJoCo behind Feetech's protocol: the other end of the ports of `lerobot_pc.py`."""

import copy
import functools
import importlib
import json
import math
import subprocess
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

PC = Path(__file__).with_name("lerobot_pc.py")
PYTHON = Path(__file__).resolve().parents[2] / ".venv/lerobot/python"
RANGES = np.array([[790, 3270], [850, 3230], [920, 3140], [1000, 3140], [0, 4095], [2030, 3290]])
COUNT = math.tau / 4096
# The URDF's zero is in the middle of each range, and its gripper is closed at -10 degrees.
ZEROS = np.array([*RANGES[:5].mean(axis=1), RANGES[5, 0] + 4096 / 36])
OFFSET = 157
PING, READ, WRITE, SYNC_READ, SYNC_WRITE = 1, 2, 3, 0x82, 0x83
TORQUE, GOAL, POSITION = 40, 42, 56
# As real arms park: on the table, past the URDF's limits, and with some links under 2 mm apart.
PARKED = np.radians([0, -103, 96.5, 61, 0, -9])


def calibration(joints: list[str]) -> str:
    return json.dumps(
        {
            name: {"id": index + 1, "drive_mode": 0, "homing_offset": OFFSET, "range_min": low, "range_max": high}
            for index, (name, (low, high)) in enumerate(zip(joints, RANGES.tolist(), strict=True))
        }
    )


@functools.cache
def soft_arm(rig: ModuleType) -> Any:
    arm = rig.Arm(rig.SERVOS["soft"])
    # In seconds: a hundredth of the servos' swing. The rig's own is finer for the sake of grasps.
    arm.model.opt.timestep = 0.0025
    return arm


class Servos:
    """A goal switches torque on, and the goal register starts at 0. A limp arm is held by its owner."""

    def __init__(self, rig: ModuleType) -> None:
        self.arm, self.seconds = copy.copy(soft_arm(rig)), 0.0
        self.arm.state = copy.copy(self.arm.state)
        self.step = importlib.import_module("mujoco").mj_step
        self.tables = np.zeros((6, 256), np.uint8)
        self.tables[:, 3:5], self.tables[:, 5], self.tables[:, 31] = (9, 3), range(1, 7), OFFSET
        self.tables[:, 9:13] = RANGES.astype("<u2").view(np.uint8)
        # The seconds and goals of each sync write, and the true pose on the way. In radians.
        self.sent: list[tuple[float, Any]] = []
        # How many of those came before torque was last switched on by its register, as `connect` ends with.
        self.started = 0
        self.path: list[Any] = []
        self.readings_to_lose, self.has_supply = 0, True
        # The farthest that a goal was from its joint when torque came on.
        self.leap = 0.0
        self.place(PARKED)

    def place(self, pose: Any) -> None:
        self.arm.state.qpos[:6], self.arm.state.qvel[:], self.arm.state.ctrl[:] = pose, 0, pose

    def goals(self) -> Any:
        counts = self.tables[:, GOAL : GOAL + 2].copy().view("<u2")[:, 0]
        return (np.clip(counts, RANGES[:, 0], RANGES[:, 1]) - ZEROS) * COUNT

    def powered(self) -> Any:
        return self.tables[:, TORQUE] == 1

    def advance(self, seconds: float) -> None:
        if not self.powered().any():
            self.seconds = seconds
        while steps := min(3, int((seconds - self.seconds) / self.arm.model.opt.timestep)):
            self.step(self.arm.model, self.arm.state, steps)
            self.seconds += steps * self.arm.model.opt.timestep
            self.path.append(self.arm.state.qpos[:6].copy())

    def hear(self, seconds: float, packet: bytes) -> bytes:
        own, code, body = packet[2], packet[4], packet[5:-1]
        if code == SYNC_WRITE and self.has_supply:
            entries = np.frombuffer(body[2:], np.uint8).reshape(-1, body[1] + 1)
            self.write(entries[:, 0] - 1, body[0], entries[:, 1:])
            self.sent.append((seconds, self.goals()))
        elif code == WRITE:
            self.write([own - 1], body[0], np.frombuffer(body[1:], np.uint8)[None])
        if code in (READ, SYNC_READ):
            counts = np.round(self.arm.state.qpos[:6] / COUNT + ZEROS).astype("<u2")
            self.tables[:, POSITION : POSITION + 2] = counts[:, None].view(np.uint8)
            asked = [own] if code == READ else list(body[2:])
            answer = b"".join(frame(own, self.tables[own - 1, body[0] :][: body[1]].tobytes()) for own in asked)
            # Silence would cost real time, so a lost reading has a bad checksum.
            is_lost = self.readings_to_lose > 0 or not self.has_supply
            self.readings_to_lose = max(0, self.readings_to_lose - 1)
            return answer[:-1] + bytes([answer[-1] ^ is_lost])
        return frame(own, b"") if code in (PING, WRITE) else b""

    def write(self, servos: Any, address: int, data: Any) -> None:
        was_limp = ~self.powered()
        self.tables[servos, address : address + data.shape[1]] = data
        if address == GOAL:
            self.tables[servos, TORQUE] = 1
        if address == TORQUE and data.any():
            self.started = len(self.sent)
        powered, goals = self.powered(), self.goals()
        self.leap = max([self.leap, *np.abs(goals - self.arm.state.qpos[:6])[was_limp & powered]])
        self.arm.state.ctrl[powered] = goals[powered]


def frame(own: int, data: bytes) -> bytes:
    body = bytes([own, len(data) + 2, 0]) + data
    return b"\xff\xff" + body + bytes([~sum(body) % 256])


class Bench:
    """The program calls these methods as `bench.NAME(...)`."""

    def __init__(self, rig: ModuleType, ports: list[int]) -> None:
        self.arms = {port: Servos(rig) for port in ports}
        self.notes: dict[str, Any] = {}
        self.seconds, self.output = 0.0, ""

    def run(self, program: str, release: str, status: int = 0, **options: Any) -> None:
        with tempfile.TemporaryFile("w+") as output:
            pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": output}
            with subprocess.Popen([PYTHON, PC, release, program], text=True, **pipes, **options) as pc:
                assert pc.stdin and pc.stdout
                for line in pc.stdout:
                    name, seconds, *arguments = line.split()
                    self.seconds = float(seconds)
                    for arm in self.arms.values():
                        arm.advance(self.seconds)
                    print(json.dumps(getattr(self, name)(*map(json.loads, arguments))), file=pc.stdin, flush=True)
            output.seek(0)
            self.output = output.read()
        assert pc.returncode == status, self.output[-6000:]

    def carry(self, port: int, packet: str) -> str:
        return self.arms[port].hear(self.seconds, bytes.fromhex(packet)).hex()

    def place(self, port: int, pose: list[float]) -> None:
        self.arms[port].place(pose)

    def lose(self, port: int, readings: int) -> None:
        self.arms[port].readings_to_lose = readings

    def supply(self, port: int, is_on: bool) -> None:
        self.arms[port].has_supply, self.arms[port].tables[:, TORQUE] = is_on, 0

    def note(self, name: str, value: Any = None) -> None:
        """Keeps a value, with the true poses and the number of goals so far."""
        poses = {port: arm.arm.state.qpos[:6].copy() for port, arm in self.arms.items()}
        self.notes[name] = {"value": value, "poses": poses, "sent": {p: len(a.sent) for p, a in self.arms.items()}}

    def end(self) -> None:
        pass
