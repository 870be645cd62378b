"""LeRobot's SO-101 followers, guarded against collisions by standoff. It has not run on hardware."""

import importlib
import importlib.util

if not (importlib.util.find_spec("standoff") and hasattr(importlib.import_module("standoff"), "measure_table")):
    raise ImportError(
        "lerobot_robot_standoff needs the `standoff` package from its own repository: run `pip install ./python` in a "
        "checkout of it. Do not run `pip install standoff`, since that name on PyPI is not this project's."
    )

from .folder import SetupNeeded
from .robots import GuardedBiSOFollower, GuardedBiSOFollowerConfig, GuardedSO101Follower, GuardedSO101FollowerConfig

__all__ = [
    "GuardedBiSOFollower",
    "GuardedBiSOFollowerConfig",
    "GuardedSO101Follower",
    "GuardedSO101FollowerConfig",
    "SetupNeeded",
]
