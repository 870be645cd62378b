"""A three-joint arm between a table and a post, small enough for a Cortex-M0 with 16 KiB of RAM."""

import math
from pathlib import Path

SCENE = """margin = 0.005

[[obstacle]]
name = "table"
box = [1.0, 1.0, 0.04]
xyz = [0.0, 0.0, -0.02]

[[obstacle]]
name = "post"
capsule = [0.03, 0.5]
xyz = [0.15, 0.2, 0.25]

[room]
contacts = 12  # the default leaves the Cortex-M0 too little for its stack
"""

# Each joint's name, parent, height on its parent, axis and the shape that it carries.
JOINTS = (
    ("pan", "base", 0.06, "0 0 1", '<sphere radius="0.03"/>'),
    ("lift", "pan", 0.04, "0 1 0", '<box size="0.03 0.04 0.2"/>'),
    ("elbow", "lift", 0.2, "0 1 0", '<cylinder radius="0.015" length="0.2"/>'),
)


def urdf() -> str:
    parts = ['<link name="base"><collision><geometry><box size="0.1 0.1 0.06"/></geometry></collision></link>']
    for name, parent, height, axis, shape in JOINTS:
        centre = 0 if name == "pan" else 0.1
        parts += [
            f'<link name="{name}"><collision><origin xyz="0 0 {centre}"/>',
            f"<geometry>{shape}</geometry></collision></link>",
            f'<joint name="{name}" type="revolute"><parent link="{parent}"/><child link="{name}"/>',
            f'<origin xyz="0 0 {height}"/><axis xyz="{axis}"/>',
            '<limit lower="-2.8" upper="2.8" velocity="4" effort="1"/></joint>',
        ]
    return '<robot name="small">' + "\n".join(parts) + "</robot>"


def write(folder: Path, ticks: int, nudge: float = 0.0) -> list[str]:
    """Writes the arm, its scene and a log that swings into both obstacles. Returns the arguments of `guard`.

    The log's first command after the start is off by `nudge` radians.
    """
    rows = ["time,pan,lift,elbow"]
    for tick in range(ticks + 1):
        time = tick / 100
        pose = (2 * math.sin(0.7 * time) + nudge * (tick == 1), 1.7 * math.sin(1.1 * time), 2.6 * math.sin(0.5 * time))
        rows.append(",".join(map(str, (time, *pose))))
    for name, text in {"arm.urdf": urdf(), "scene.toml": SCENE, "commands.csv": "\n".join(rows) + "\n"}.items():
        (folder / name).write_text(text)
    return [str(folder / "arm.urdf"), str(folder / "commands.csv"), "--scene", str(folder / "scene.toml")]
