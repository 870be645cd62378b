"""Drives the arms through the motion that `standoff identify` needs, and logs what they do."""

import time
from collections.abc import Iterable

import numpy as np
import standoff

from . import log
from .arms import Arms, Pose
from .loop import LONGEST_LOSS

# Radians a second on the way to the motion and back: slow, since the servos' lag and overshoot are not known yet.
TRAVEL_SPEED = 0.6
# Seconds: twice what the longest way takes at that speed.
LONGEST_TRAVEL = 20.0
# Radians within which a way has ended.
ARRIVED = 0.002
# Radians between a goal and its reading that end the recording: twice the lag of a soft servo at full speed.
STRAYED = 0.8


class Recorder:
    """`model` has no servo model yet. The arms must have torque, and be at rest."""

    def __init__(self, arms: Arms, model: standoff.Model, fps: float) -> None:
        self._arms, self._period = arms, 1 / fps
        self.goal = arms.within_range(arms.read())
        self._guard = standoff.Guard(model, self.goal)
        self._guard.set_budget(None)
        self._sent_at = time.perf_counter()

    def travel(self, target: Pose) -> bool:
        """Goes slowly towards `target`, as far as the guard lets it, and says whether it got there."""
        self._guard.restart(self.goal)
        for _ in range(round(LONGEST_TRAVEL / self._period)):
            way = target - self.goal
            if np.abs(way).max() < ARRIVED:
                return True
            command = self.goal + way * min(1.0, TRAVEL_SPEED * self._period / np.abs(way).max())
            step = self._guard.step(command, self._period)
            self._send(step.position.astype(np.float64))
            if step.status == "held" and step.cause != "pair":
                break
        return False

    def play(self, goals: Iterable[Pose]) -> str:
        """Sends goals that are proven clear, and gives the log."""
        rows, start = [log.header(self._arms.names)], time.perf_counter()
        for goal in goals:
            reading = self._send(goal)
            rows.append(log.row(round((self._sent_at - start) * 1e6), self._arms.rounded(goal), reading))
        return "".join(rows)

    def _send(self, goal: Pose) -> Pose:
        """Gives the reading just before the goal. A late tick is not made up for, so no limit is passed."""
        time.sleep(max(0.0, self._sent_at + self._period - time.perf_counter()))
        reading = self._read()
        errors = np.abs(reading - self.goal)
        if errors.max() > STRAYED:
            name = self._arms.names[errors.argmax()]
            raise ValueError(f"{name} is {errors.max():.1f} rad from its goal; check its supply, and what blocks it")
        self._arms.write(goal)
        self.goal = goal
        return reading

    def _read(self) -> Pose:
        """No goal is sent while the servos are silent, since they may have lost their supply and fallen."""
        began, was_lost = time.perf_counter(), False
        while True:
            self._sent_at = time.perf_counter()
            try:
                reading = self._arms.read()
                if was_lost and not self._arms.have_torque():
                    raise ValueError("a servo has lost its torque; check its supply")
                return reading
            except ConnectionError:
                if self._sent_at - began > LONGEST_LOSS:
                    raise
                was_lost = True
