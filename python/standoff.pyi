"""A collision guard for robot arms. Units are metres, radians and seconds. Bad input raises ValueError."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "Check",
    "Guard",
    "Joint",
    "Model",
    "Nearest",
    "Step",
    "bake",
    "guard_log",
    "identify",
    "measure_table",
    "motion_to_record",
]

_Path: TypeAlias = str | PathLike[str]

def bake(
    urdf: _Path,
    *,
    scene: _Path | None = None,
    srdf: _Path | None = None,
    joint_limits: _Path | None = None,
    packages: dict[str, _Path] | None = None,
) -> Model: ...
def identify(
    urdf: _Path,
    log: _Path,
    *,
    output: _Path,
    scene: _Path | None = None,
    srdf: _Path | None = None,
    joint_limits: _Path | None = None,
    packages: dict[str, _Path] | None = None,
    plot: _Path | None = None,
    down: ArrayLike | None = None,
    rate: float | None = None,
    degrees: bool = False,
    radians: bool = False,
    columns: dict[str, str] | None = None,
    scales: dict[str, float] | None = None,
    offsets: dict[str, float] | None = None,
    ignore_columns: Sequence[str] | None = None,
) -> str: ...
def motion_to_record(
    urdf: _Path,
    *,
    output: _Path,
    rate: float,
    scene: _Path | None = None,
    srdf: _Path | None = None,
    joint_limits: _Path | None = None,
    packages: dict[str, _Path] | None = None,
    start: ArrayLike | None = None,
) -> str: ...
def measure_table(
    urdf: _Path,
    poses: _Path,
    *,
    output: _Path,
    scene: _Path | None = None,
    srdf: _Path | None = None,
    joint_limits: _Path | None = None,
    packages: dict[str, _Path] | None = None,
    name: str = "table",
    links: Sequence[str] | None = None,
    down: ArrayLike | None = None,
    degrees: bool = False,
    radians: bool = False,
    columns: dict[str, str] | None = None,
    scales: dict[str, float] | None = None,
    offsets: dict[str, float] | None = None,
    ignore_columns: Sequence[str] | None = None,
) -> str: ...
def guard_log(
    robot: _Path,
    log: _Path,
    *,
    output: _Path,
    report: _Path | None = None,
    scene: _Path | None = None,
    srdf: _Path | None = None,
    joint_limits: _Path | None = None,
    packages: dict[str, _Path] | None = None,
    budget: float | str | None = None,
    rate: float | None = None,
    degrees: bool = False,
    radians: bool = False,
    columns: dict[str, str] | None = None,
    scales: dict[str, float] | None = None,
    offsets: dict[str, float] | None = None,
    ignore_columns: Sequence[str] | None = None,
) -> str: ...

@final
class Model:
    def __new__(cls, data: bytes | bytearray | memoryview | NDArray[np.uint8]) -> Model: ...
    def __bytes__(self) -> bytes: ...
    def save(self, path: _Path) -> None: ...
    @property
    def joints(self) -> list[Joint]: ...
    @property
    def margin(self) -> float: ...
    @property
    def has_servo_model(self) -> bool: ...
    @property
    def only_slows(self) -> bool: ...

@final
class Joint:
    @property
    def name(self) -> str: ...
    @property
    def lower(self) -> float: ...
    @property
    def upper(self) -> float: ...
    @property
    def velocity(self) -> float: ...
    @property
    def acceleration(self) -> float: ...
    @property
    def jerk(self) -> float: ...
    @property
    def resolution(self) -> float: ...

@final
class Guard:
    def __new__(cls, model: Model, start: ArrayLike) -> Guard: ...
    def step(self, command: ArrayLike, period: float, *, measured: ArrayLike | None = None) -> Step: ...
    def stop(self, period: float) -> Step: ...
    def restart(self, start: ArrayLike) -> None: ...
    def set_budget(self, units: float | str | None) -> None: ...
    def nearest(self, pose: ArrayLike) -> Nearest | None: ...
    def check_pose(self, pose: ArrayLike) -> Check: ...
    def check_segment(self, start: ArrayLike, end: ArrayLike) -> Check: ...
    def check_poses(self, poses: ArrayLike) -> NDArray[np.bool_]: ...
    def check_trajectory(self, waypoints: ArrayLike) -> Check: ...
    def add_box(self, name: str, size: ArrayLike, xyz: ArrayLike, rpy: ArrayLike | None = None) -> None: ...
    def add_sphere(self, name: str, radius: float, xyz: ArrayLike) -> None: ...
    def add_capsule(
        self, name: str, radius: float, length: float, xyz: ArrayLike, rpy: ArrayLike | None = None
    ) -> None: ...
    def move_obstacle(self, name: str, xyz: ArrayLike, rpy: ArrayLike | None = None) -> None: ...
    def remove_obstacle(self, name: str) -> None: ...
    def pick_up(self, name: str, link: str) -> None: ...
    def put_down(self, name: str) -> None: ...
    def check_pair(self, a: str, b: str, checked: bool) -> None: ...

@final
class Step:
    @property
    def position(self) -> NDArray[np.float32]: ...
    @property
    def status(self) -> Literal["free", "limited", "held"]: ...
    @property
    def clearance(self) -> float: ...
    @property
    def cause(self) -> str | None: ...
    @property
    def blocked_by(self) -> list[str]: ...
    @property
    def fault(self) -> bool: ...
    @property
    def astray(self) -> str | None: ...
    @property
    def work(self) -> int: ...

@final
class Nearest:
    @property
    def parts(self) -> tuple[str, str]: ...
    @property
    def gap(self) -> float: ...

@final
class Check:
    def __bool__(self) -> bool: ...
    @property
    def verdict(self) -> Literal["clear", "blocked", "undecided"]: ...
    @property
    def fraction(self) -> float: ...
    @property
    def parts(self) -> tuple[str, str] | None: ...
    @property
    def waypoint(self) -> int | None: ...
