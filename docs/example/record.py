"""Plays a motion to an arm, and writes the log that `standoff identify` needs.

Usage: python3 record.py MOTION.csv LOG.csv

The arm here is simulated. To record your own, put a class with the same three methods in its place.
"""

import csv
import math
import sys


class SimulatedArm:
    """Each joint follows its goal as a damped spring, and is read by an encoder with 4096 counts a turn."""

    FREQUENCY = 22.0  # radians a second
    DAMPING = 0.5
    COUNT = math.tau / 4096  # radians
    SUBSTEP = 0.001  # seconds, far shorter than the spring's period

    def __init__(self, start: list[float]) -> None:
        self.goals, self.positions, self.velocities = list(start), list(start), [0.0] * len(start)

    def read(self) -> list[float]:
        return [round(position / self.COUNT) * self.COUNT for position in self.positions]

    def send(self, goals: list[float]) -> None:
        self.goals = goals

    def wait(self, seconds: float) -> None:
        steps = math.ceil(seconds / self.SUBSTEP)
        for joint, goal in enumerate(self.goals):
            for _ in range(steps):
                spring = self.FREQUENCY**2 * (goal - self.positions[joint])
                friction = 2 * self.DAMPING * self.FREQUENCY * self.velocities[joint]
                self.velocities[joint] += (spring - friction) * seconds / steps
                self.positions[joint] += self.velocities[joint] * seconds / steps


def record(motion_path: str, log_path: str) -> None:
    with open(motion_path, newline="") as motion:
        header, *cells = csv.reader(motion)
    rows = [[float(cell) for cell in row] for row in cells]
    period = rows[1][0] - rows[0][0]
    arm = SimulatedArm(start=rows[0][1:])

    with open(log_path, "w", newline="") as log:
        writer = csv.writer(log)
        writer.writerow([*header, *(f"{joint}.measured" for joint in header[1:])])
        for time, *goals in rows:
            readings = arm.read()  # just before the goals are sent
            arm.send(goals)
            writer.writerow([time, *goals, *readings])
            arm.wait(period)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    record(sys.argv[1], sys.argv[2])
