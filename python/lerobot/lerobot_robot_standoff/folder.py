"""A robot's folder beside its calibration: what `standoff-setup` made there, and whether that still holds."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import draccus

from .arms import Side

SCENE, TOUCHES, RECORDING, MODEL = "scene.toml", "touches.csv", "servos.csv", "model.standoff"
# The releases of LeRobot that have no settings for the gains write these.
GAINS = {"position_p_coefficient": 16, "position_i_coefficient": 0, "position_d_coefficient": 32}


class SetupNeeded(RuntimeError):
    """The robot has no model, or one that no longer fits it. The message says what to run."""


@dataclass
class Settings:
    """The options of `standoff-setup` that it keeps for its next run."""

    fps: float = 30.0
    urdf: str | None = None
    offsets: dict[str, float] = field(default_factory=dict)
    right_base: list[float] | None = None
    start: list[float] | None = None


@dataclass
class _Record:
    settings: Settings = field(default_factory=Settings)
    # By file, a digest of each thing that it was made from.
    made_from: dict[str, dict[str, str]] = field(default_factory=dict)


class Folder:
    def __init__(self, path: Path, sides: Sequence[Side]) -> None:
        self.path, self._sides, self._record_path = path, sides, path / "setup.json"
        self._record = _Record()
        if self._record_path.exists():
            try:
                self._record = draccus.decode(_Record, json.loads(self._record_path.read_bytes()))
            except (ValueError, draccus.utils.DraccusException) as error:
                raise SetupNeeded(f"{self._record_path} is damaged; delete it, and run standoff-setup") from error
        self.settings = self._record.settings

    def why_stale(self, name: str) -> str | None:
        """None if the file is there, and nothing that it was made from has changed."""
        if name not in self._record.made_from or not (self.path / name).exists():
            return f"{self.path / name} has not been made yet"
        then = self._record.made_from[name]
        changed = [source for source, digest in self._sources(name).items() if then.get(source) != digest]
        return f"{self.path / name} is out of date after a change of {' and '.join(changed)}" if changed else None

    def mark_made(self, name: str) -> None:
        self._record.made_from[name] = self._sources(name)
        self.write(self._record_path.name, json.dumps(asdict(self._record), indent=2))

    def write(self, name: str, text: str) -> Path:
        """Writes the whole file, or leaves the old one."""
        self.path.mkdir(parents=True, exist_ok=True)
        draft = self.path / f".{name}.draft"
        draft.write_bytes(text.encode())
        return draft.replace(self.path / name)

    def _sources(self, name: str) -> dict[str, str]:
        arms = [side.arm for side in self._sides]
        sources: dict[str, Any] = {
            "the calibration": [{motor: asdict(own) for motor, own in arm.calibration.items()} for arm in arms],
            "the offsets": self.settings.offsets,
        }
        if name != TOUCHES:
            sources["the gains"] = [[getattr(arm.config, *gain) for gain in GAINS.items()] for arm in arms]
            sources["the rate"] = self.settings.fps
        if name == MODEL:
            sources["the robot"] = [self.settings.urdf, self.settings.right_base]
            for path in (self.path / file for file in (SCENE, TOUCHES, RECORDING, MODEL)):
                sources[path.name] = path.exists() and _digest(path.read_bytes())
        return {source: _digest(json.dumps(value, sort_keys=True).encode()) for source, value in sources.items()}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
