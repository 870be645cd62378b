"""The guarded robots, and their configurations. LeRobot finds a robot's class by dropping `Config` from the name."""

import logging
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import standoff
from lerobot.robots import Robot, RobotConfig
from lerobot.robots.bi_so_follower import BiSOFollower, BiSOFollowerConfig
from lerobot.robots.so_follower import SOFollower, SOFollowerRobotConfig
from lerobot.utils.errors import DeviceNotConnectedError

from .arms import SECOND_ARM, Arms, Side
from .folder import GAINS, MODEL, Folder, SetupNeeded
from .loop import Loop


@RobotConfig.register_subclass("so101_follower_guarded")
@dataclass
class GuardedSO101FollowerConfig(SOFollowerRobotConfig):
    # A log of every tick, for `standoff guard --report`
    log: Path | None = None


@RobotConfig.register_subclass("bi_so_follower_guarded")
@dataclass
class GuardedBiSOFollowerConfig(BiSOFollowerConfig):
    # A log of every tick, for `standoff guard --report`
    log: Path | None = None


class SteadyFollower(SOFollower):
    """A follower whose torque comes on where it is, and not at whatever goals its servos still hold."""

    def configure(self) -> None:
        self.bus.sync_write("Goal_Position", self.bus.sync_read("Present_Position", normalize=False), normalize=False)
        super().configure()


class Guarded(Robot):
    """Takes the place of a follower's `send_action`. Its `name` stays, and so do its calibration and its datasets."""

    # Has `lerobot-record` store what `send_action` returns.
    record_sent_action = True
    # The guard's answer to the last action.
    last_step: standoff.Step | None = None
    _loop: Loop | None = None

    def sides(self) -> list[Side]:
        raise NotImplementedError

    def folder(self) -> Folder:
        return Folder(self.calibration_dir / f"{self.id}.standoff", self.sides())

    def connect(self, calibrate: bool = True) -> None:
        """Raises SetupNeeded before any torque comes on. Without `calibrate`, which is how `lerobot-calibrate`
        connects, the first action raises it."""
        if calibrate:
            # Only a check. The first action loads again, since connecting may calibrate an arm anew.
            self._load()
        if not hasattr(Robot, "record_sent_action"):
            logging.getLogger(__name__).warning(
                "standoff: this release of LeRobot records the wanted actions in datasets, not the guarded ones; "
                "0.7.1 records what was sent"
            )
        super().connect(calibrate)

    def send_action(self, action: dict[str, Any]) -> dict[str, float]:
        """Moves one tick towards `action`, and gives every joint's goal as the servos got it."""
        if not self.is_connected:
            raise DeviceNotConnectedError(f"{self} is not connected. Run `.connect()` first.")
        if self._loop is None:
            arms, model = self._load()
            if not self.is_calibrated:
                raise SetupNeeded(f"the servos of {self} do not hold its calibration; run lerobot-calibrate")
            self._loop = Loop(arms, model, self.config.log)
        sent, self.last_step = self._loop.tick(action)
        return sent

    def calibrate(self) -> None:
        self._end_loop()
        super().calibrate()

    def configure(self) -> None:
        self._end_loop()
        super().configure()

    def disconnect(self) -> None:
        try:
            super().disconnect()
        finally:
            self._end_loop()

    def _end_loop(self) -> None:
        loop, self._loop = self._loop, None
        if loop:
            loop.close()

    def _load(self) -> tuple[Arms, standoff.Model]:
        folder = self.folder()
        if reason := folder.why_stale(MODEL):
            is_calibrated = all(side.arm.calibration for side in self.sides())
            commands = ["standoff-setup"] if is_calibrated else ["lerobot-calibrate", "standoff-setup"]
            raise SetupNeeded(f"{reason}. Run:" + "".join(f"\n  {name} {self._flags()}" for name in commands))
        return Arms(self.sides(), folder.settings.offsets), standoff.Model((folder.path / MODEL).read_bytes())

    def _flags(self) -> str:
        flags = {"type": self.config.type, "id": self.id, "calibration_dir": self.config.calibration_dir}
        for side in self.sides():
            prefix, config = side.key_prefix and f"{side.key_prefix}arm_config.", side.arm.config
            flags[f"{prefix}port"] = config.port
            gains = {gain: getattr(config, gain, usual) for gain, usual in GAINS.items()}
            flags |= {prefix + gain: value for gain, value in gains.items() if value != GAINS[gain]}
        return shlex.join(f"--robot.{flag}={value}" for flag, value in flags.items() if value is not None)


class GuardedSO101Follower(Guarded, SteadyFollower):
    config_class = GuardedSO101FollowerConfig

    def sides(self) -> list[Side]:
        return [Side(self)]


class GuardedBiSOFollower(Guarded, BiSOFollower):
    """One guard for both arms, which so also keep clear of each other. The left arm's base is the scene's origin."""

    config_class = GuardedBiSOFollowerConfig

    def __init__(self, config: GuardedBiSOFollowerConfig) -> None:
        super().__init__(config)
        self.left_arm: SOFollower = SteadyFollower(self.left_arm.config)
        self.right_arm: SOFollower = SteadyFollower(self.right_arm.config)
        self.cameras = {**self.left_arm.cameras, **self.right_arm.cameras}

    def sides(self) -> list[Side]:
        return [Side(self.left_arm, "left_"), Side(self.right_arm, "right_", f"{SECOND_ARM}/")]
