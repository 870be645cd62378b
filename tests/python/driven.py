"""Small robots written in a line or two, and motions played through `standoff guard`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def link(name: str, shape: str = "", at: str = "0 0 0") -> str:
    collision = f'<collision><origin xyz="{at}"/><geometry>{shape}</geometry></collision>' if shape else ""
    return f'<link name="{name}">{collision}</link>'


def box(x: float, y: float, z: float) -> str:
    return f'<box size="{x} {y} {z}"/>'


def joint(
    child: str, kind: str, parent: str, axis: str, limits: Sequence[float], at: str = "0 0 0", follows: str = ""
) -> str:
    """The joint has its child's name."""
    mimic = f'<mimic joint="{follows}"/>' if follows else ""
    return (
        f'<joint name="{child}" type="{kind}"><parent link="{parent}"/><child link="{child}"/><origin xyz="{at}"/>'
        f'<axis xyz="{axis}"/><limit lower="{limits[0]}" upper="{limits[1]}" velocity="2" effort="1"/>{mimic}</joint>'
    )


def robot(folder: Path, *parts: str) -> Path:
    path = folder / "robot.urdf"
    path.write_text('<robot name="sample">' + "\n".join(parts) + "</robot>")
    return path


def through(*poses: Array, ticks: int = 150) -> Array:
    """Commands that go straight from each pose to the next, and wait there for a third as long."""
    legs = [np.linspace(a, b, ticks + 1)[1:] for a, b in zip(poses, poses[1:], strict=False)]
    return np.vstack([poses[0], *(np.vstack([leg, *[leg[-1]] * (ticks // 3)]) for leg in legs)])


def drive(
    standoff: Callable[..., object],
    subject: Path,
    names: Sequence[str],
    commands: Array,
    *options: object,
    period: float = 0.01,
) -> tuple[Array, Array]:
    """The guard's outputs and their clearances. `subject` is a URDF or a model, and the logs go beside it."""
    log, out = subject.parent / "log.csv", subject.parent / "out.csv"
    rows = np.column_stack([period * np.arange(len(commands)), commands])
    np.savetxt(log, rows, "%.9g", ",", header=",".join(["time", *names]), comments="")
    standoff("guard", subject, log, "--radians", *options, "-o", out)
    header = out.read_text().partition("\n")[0].split(",")
    columns = [header.index(name) for name in (*names, "clearance")]
    table = np.loadtxt(out, delimiter=",", skiprows=1, usecols=columns, ndmin=2)
    return table[:, :-1], table[:, -1]
