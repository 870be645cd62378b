"""One joint's units: its servo's counts, the URDF's radians, and LeRobot's degrees or percent."""

import math
from dataclasses import dataclass

from lerobot.motors import MotorCalibration, MotorNormMode

RADIANS_PER_COUNT = math.tau / 4096
# LeRobot calls 4095 counts a turn.
COUNTS_PER_DEGREE = 4095 / 360
# The angle in radians at which the SO-101's URDF has its gripper closed.
GRIPPER_CLOSED = -0.174533


@dataclass(frozen=True)
class Joint:
    motor: str
    # Its names in the model, and in LeRobot's actions.
    name: str
    key: str
    calibration: MotorCalibration
    unit: MotorNormMode
    # Radians that are added to its readings.
    offset: float

    def radians(self, count: float) -> float:
        return (count - self._zero()) * RADIANS_PER_COUNT + self.offset

    def limits(self) -> tuple[float, float]:
        """In radians. The servo itself moves any goal into this range."""
        return self.radians(self.calibration.range_min), self.radians(self.calibration.range_max)

    def goal(self, radians: float) -> int:
        """The nearest count that the servo would take as it is."""
        count = round(self._count(radians))
        return int(min(max(count, self.calibration.range_min), self.calibration.range_max))

    def from_lerobot(self, value: float) -> float:
        origin, counts = self._lerobot_scale()
        return self.radians(origin + value * counts)

    def to_lerobot(self, radians: float) -> float:
        origin, counts = self._lerobot_scale()
        return (self._count(radians) - origin) / counts

    def _count(self, radians: float) -> float:
        return (radians - self.offset) / RADIANS_PER_COUNT + self._zero()

    def _zero(self) -> float:
        """The count at the URDF's zero: the middle of the range, but a gripper is measured from its closed end."""
        low, high = float(self.calibration.range_min), float(self.calibration.range_max)
        return low - GRIPPER_CLOSED / RADIANS_PER_COUNT if self.motor == "gripper" else (low + high) / 2

    def _lerobot_scale(self) -> tuple[float, float]:
        """The count at LeRobot's 0, and the counts in one of its units."""
        low, high = float(self.calibration.range_min), float(self.calibration.range_max)
        return {
            MotorNormMode.DEGREES: ((low + high) / 2, COUNTS_PER_DEGREE),
            MotorNormMode.RANGE_M100_100: ((low + high) / 2, (high - low) / 200),
            MotorNormMode.RANGE_0_100: (low, (high - low) / 100),
        }[self.unit]
