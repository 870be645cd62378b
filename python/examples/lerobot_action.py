"""Guards LeRobot's action dictionaries for an SO-101 follower with `use_degrees=True`. It has not run on hardware.

    guard = ActionGuard(standoff.bake(urdf, scene=scene), robot.calibration_fpath, robot.get_observation())
    while True:
        time.sleep(1 / 30)  # the period must truly pass, or the arm moves faster than its limits
        robot.send_action(guard(teleop.get_action(), robot.get_observation(), 1 / 30))

To try it on a simulated arm: python lerobot_action.py so101.urdf scene.toml calibration.json
"""

import json
import math
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import standoff
from numpy.typing import NDArray

RADIANS_PER_COUNT = math.tau / 4096
# LeRobot calls 4095 counts 360 degrees.
RADIANS_PER_DEGREE = RADIANS_PER_COUNT * 4095 / 360
# In the SO-101's URDF.
GRIPPER_CLOSED = -0.174533


class ActionGuard:
    """Converts between LeRobot's units and the URDF's: degrees from the middle of each joint's range, and the
    gripper's opening in percent of its range."""

    def __init__(self, model: standoff.Model, calibration: Path, observation: Mapping[str, Any]) -> None:
        gripper = json.loads(calibration.read_bytes())["gripper"]
        per_percent = (gripper["range_max"] - gripper["range_min"]) * RADIANS_PER_COUNT / 100
        self.keys = [f"{joint.name}.pos" for joint in model.joints]
        self.scale = np.array([per_percent if key == "gripper.pos" else RADIANS_PER_DEGREE for key in self.keys])
        self.offset = np.array([GRIPPER_CLOSED if key == "gripper.pos" else 0.0 for key in self.keys])
        self.guard = standoff.Guard(model, self.pose(observation))
        self.wanted = {key: observation[key] for key in self.keys}
        self.blocked_by: list[str] = []

    def pose(self, values: Mapping[str, Any]) -> NDArray[np.float64]:
        pose: NDArray[np.float64] = self.offset + self.scale * np.array([float(values[key]) for key in self.keys])
        return pose

    def __call__(self, action: Mapping[str, Any], observation: Mapping[str, Any], period: float) -> dict[str, Any]:
        """Gives the action to send. A joint that `action` leaves out keeps its last command, and other keys pass."""
        self.wanted |= {key: action[key] for key in self.keys if key in action}
        step = self.guard.step(self.pose(self.wanted), period, measured=self.pose(observation))
        self.blocked_by = step.blocked_by
        return {**action, **dict(zip(self.keys, ((step.position - self.offset) / self.scale).tolist(), strict=True))}


def main(urdf: str, scene: str, calibration: str) -> None:
    names = ["shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"]
    observation = {f"{name}.pos": value for name, value in zip(names, [0, -30, 30, 30, 0, 35.0], strict=True)}
    guard = ActionGuard(standoff.bake(urdf, scene=scene), Path(calibration), observation)
    into_the_table = {"shoulder_lift.pos": 35.0, "elbow_flex.pos": 17.0}
    for _ in range(60):
        sent = guard(into_the_table, observation, 1 / 30)
        observation = {key: now + 0.8 * (sent[key] - now) for key, now in observation.items()}
    print(json.dumps({"blocked_by": guard.blocked_by, "observation": observation}, indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
