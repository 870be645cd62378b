"""The servos of one or two LeRobot arms, as one pose in the model's radians."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from lerobot.robots.so_follower import SOFollower
from lerobot.robots.utils import ensure_safe_goal_position
from numpy.typing import NDArray

from .joint import Joint

Pose: TypeAlias = NDArray[np.float64]
SECOND_ARM = "right"


@dataclass(frozen=True)
class Side:
    """An arm, and what its joints' names start with in LeRobot's actions and in the model."""

    arm: SOFollower
    key_prefix: str = ""
    name_prefix: str = ""


class Arms:
    def __init__(self, sides: Sequence[Side], offsets: Mapping[str, float]) -> None:
        self.by_arm = [(side.arm, _joints(side, offsets)) for side in sides]
        self.joints = [joint for _, joints in self.by_arm for joint in joints]
        self.names = [joint.name for joint in self.joints]
        self.lower, self.upper = np.array([joint.limits() for joint in self.joints]).T
        for name, offset in offsets.items():
            if name not in self.names or not np.isfinite(offset):
                raise ValueError(f"the offset {name}: {offset} must be radians for one of {', '.join(self.names)}")

    def read(self) -> Pose:
        """Raises ConnectionError if the reading is lost. It takes counts, since LeRobot clips some of its units."""
        counts = self._read("Present_Position")
        return np.array([joint.radians(count) for joint, count in zip(self.joints, counts, strict=True)])

    def have_torque(self) -> bool:
        return all(switch == 1 for switch in self._read("Torque_Enable"))

    def rounded(self, pose: Pose) -> Pose:
        return np.array([joint.radians(joint.goal(at)) for joint, at in zip(self.joints, pose.tolist(), strict=True)])

    def write(self, pose: Pose) -> None:
        """Sends counts, so that LeRobot neither clips nor truncates a goal after the guard."""
        wanted = dict(zip(self.names, pose.tolist(), strict=True))
        for arm, joints in self.by_arm:
            goals = {joint.motor: joint.goal(wanted[joint.name]) for joint in joints}
            arm.bus.sync_write("Goal_Position", goals, normalize=False)

    def to_action(self, pose: Pose) -> dict[str, float]:
        return {joint.key: joint.to_lerobot(at) for joint, at in zip(self.joints, pose.tolist(), strict=True)}

    def to_command(self, action: Mapping[str, Any], last: Pose, reading: Pose | None = None) -> Pose:
        """What LeRobot and the servos would make of `action`. A joint that it leaves out keeps its `last` command.
        `max_relative_target` counts from `reading`, and does not apply without one."""
        present = self.to_action(last if reading is None else reading)
        values = {key: float(value) for key, value in action.items() if key.endswith(".pos")}
        if unknown := values.keys() - present.keys():
            raise KeyError(f"the action has {', '.join(sorted(unknown))}, but the robot has {', '.join(present)}")
        if not np.isfinite(list(values.values())).all():
            return np.full(len(self.joints), np.nan)
        for arm, joints in self.by_arm:
            if arm.config.max_relative_target is not None and reading is not None and np.isfinite(reading).all():
                given = [joint for joint in joints if joint.key in values]
                pairs = {joint.motor: (values[joint.key], present[joint.key]) for joint in given}
                capped = ensure_safe_goal_position(pairs, arm.config.max_relative_target)
                values |= {joint.key: capped[joint.motor] for joint in given}
        command = [
            joint.from_lerobot(values[joint.key]) if joint.key in values else kept
            for joint, kept in zip(self.joints, last, strict=True)
        ]
        return self.within_range(np.array(command))

    def within_range(self, pose: Pose) -> Pose:
        clipped: Pose = np.clip(pose, self.lower, self.upper)
        return clipped

    def _read(self, register: str) -> list[int]:
        found = []
        for arm, joints in self.by_arm:
            # Older releases have no such setting.
            retries = getattr(arm.config, "num_read_retries", 0)
            values = arm.bus.sync_read(register, normalize=False, num_retry=retries)
            found += [values[joint.motor] for joint in joints]
        return found


def _joints(side: Side, offsets: Mapping[str, float]) -> list[Joint]:
    joints = []
    for motor, servo in side.arm.bus.motors.items():
        calibration, name = side.arm.calibration.get(motor), side.name_prefix + motor
        if calibration is None or calibration.drive_mode != 0 or calibration.range_min >= calibration.range_max:
            raise ValueError(
                f"{side.arm.calibration_fpath} has no calibration of {motor} with a range and a drive_mode of 0; "
                "check --robot.id, or run lerobot-calibrate"
            )
        key = f"{side.key_prefix}{motor}.pos"
        joints.append(Joint(motor, name, key, calibration, servo.norm_mode, offsets.get(name, 0.0)))
    return joints
