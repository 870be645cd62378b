"""One tick for each action: read the servos, measure the period, guard, and write."""

import logging
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import standoff

from . import log
from .arms import Arms, Pose

# Seconds between two readings in which the torque may have gone off and the arm have been moved.
PAUSE = 0.25
# Seconds for which readings may be lost before that is an error. The arm has long stopped by then.
LONGEST_LOSS = 1.0
# Seconds from a tick's reading to its goal, beyond which the PC has stalled in between. It usually takes under 0.001.
LATE_WRITE = 0.01

logger = logging.getLogger(__name__)


class Loop:
    """A guard from one start on. It starts at rest, where the arms are."""

    def __init__(self, arms: Arms, model: standoff.Model, log_path: Path | None) -> None:
        self._arms, self._model, self._log_path = arms, model, log_path
        self._log: TextIO | None = None
        self._lost_since: float | None = None
        self._told: object = None
        self._start(arms.read())

    def _start(self, reading: Pose) -> None:
        self._sent = self._command = self._arms.within_range(reading)
        self._guard = standoff.Guard(self._model, self._sent)
        # The default is meant for a microcontroller, and slows an arm that is parked with its covers overlapping.
        self._guard.set_budget(None)
        if self._log_path:
            self.close()
            self._log = log.create(self._log_path, self._arms.names)
            self._log.write(log.row(0, self._sent, reading))
        self._ticked_at, self._microseconds = time.perf_counter(), 0
        self._is_blocked = False

    def tick(self, action: Mapping[str, Any]) -> tuple[dict[str, float], standoff.Step]:
        """Gives the action that the servos now have, and the guard's answer."""
        reading = self._read()
        command = self._arms.to_command(action, self._command, reading)
        if np.isfinite(command).all() and np.isfinite(reading).all():
            self._command = command
        # A capped command can be too near to show a way out of a contact. From rest, one step is short anyway.
        if self._is_blocked:
            command = self._arms.to_command(action, self._command)
        now = time.perf_counter()
        microseconds = round((now - self._ticked_at) * 1e6)
        step = self._guard.step(command, microseconds / 1e6, measured=reading)
        self._ticked_at, self._microseconds = now, self._microseconds + microseconds

        last, self._sent = self._sent, self._arms.rounded(step.position.astype(np.float64))
        # A silent servo may have lost its supply, and an old goal would switch it on again wherever it has fallen.
        if self._lost_since is None or (self._sent != last).any():
            self._arms.write(self._sent)
        # Time in which this goal had not left yet must not count towards the next step.
        if (written_at := time.perf_counter()) - now > LATE_WRITE:
            self._ticked_at = written_at

        if self._log:
            self._log.write(log.row(self._microseconds, command, reading))
        self._is_blocked = step.cause == "pair" and bool((self._sent == last).all())
        self._tell(step)
        return self._arms.to_action(self._sent), step

    def close(self) -> None:
        if self._log:
            self._log.close()

    def _read(self) -> Pose:
        """A lost reading is NaN, at which the guard follows its proven stop."""
        try:
            reading = self._arms.read()
            is_in_doubt = self._lost_since is not None or time.perf_counter() - self._ticked_at > PAUSE
            if is_in_doubt and not self._arms.have_torque():
                logger.warning("standoff: a servo has no torque, so the guard starts again where the arm is")
                self._start(reading)
        except ConnectionError:
            if self._lost_since is None:
                self._lost_since = time.perf_counter()
            # After a pause the arm may have fallen, and the rest of its stop would switch it on again there.
            if time.perf_counter() > min(self._lost_since + LONGEST_LOSS, self._ticked_at + PAUSE):
                raise
            return np.full(len(self._arms.joints), np.nan)
        self._lost_since = None
        return reading

    def _tell(self, step: standoff.Step) -> None:
        """Logs a fault or a blocking pair, unless it is the one that was logged last."""
        news = " and ".join(step.blocked_by) if step.cause == "pair" else step.fault and step.cause
        if news and news != self._told:
            self._told = news
            logger.warning("standoff: %s %s", "braking for a" if step.fault else "keeping apart", news)
