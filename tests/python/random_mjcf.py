"""Writes seeded MJCF models that mix the ways in which the format says a thing."""

from pathlib import Path

import numpy as np
import trimesh
from numpy.typing import ArrayLike

CLASSES = ("outer", "inner", "other")
SHAPES = ("sphere", "capsule", "cylinder", "box", "ellipsoid", "mesh")


def words(numbers: ArrayLike) -> str:
    return " ".join(f"{number:.9g}" for number in np.ravel(numbers))


class Writer:
    def __init__(self, seed: int, folder: Path) -> None:
        self.random, self.folder = np.random.default_rng(seed), folder
        self.unit = self.pick("degree", "radian")
        self.radian = 1.0 if self.unit == "radian" else 180 / np.pi
        self.joints: list[str] = []
        self.count = 0

    def pick(self, *choices: str) -> str:
        return choices[self.random.integers(len(choices))]

    def maybe(self, text: str, chance: float = 0.5) -> str:
        return text if self.random.random() < chance else ""

    def numbers(self, count: int, low: float, high: float) -> str:
        return words(self.random.uniform(low, high, count))

    def name(self, kind: str) -> str:
        self.count += 1
        return f"{kind}{self.count}"

    def orientation(self) -> str:
        turn = 3 * self.radian
        return self.pick(
            "",
            f' quat="{self.numbers(4, -2, 2)}"',
            f' axisangle="{self.numbers(3, -2, 2)} {self.numbers(1, -turn, turn)}"',
            f' euler="{self.numbers(3, -turn, turn)}"',
            f' xyaxes="{self.numbers(6, -2, 2)}"',
            f' zaxis="{self.pick(self.numbers(3, -2, 2), "0 0 -1")}"',
        )

    def position(self) -> str:
        return self.maybe(f' pos="{self.numbers(3, -0.2, 0.2)}"', 0.7)

    def a_class(self, attribute: str) -> str:
        return self.maybe(f' {attribute}="{self.pick(*CLASSES)}"', 0.4)

    def joint_attributes(self) -> str:
        return self.position() + self.maybe(f' axis="{self.numbers(3, -2, 2)}"')

    def joint(self) -> str:
        kind = self.pick("hinge", "hinge", "slide")
        scale = self.radian if kind == "hinge" else 0.2
        self.joints.append(self.name("joint"))
        limits = f' range="{self.numbers(1, -2 * scale, -scale)} {self.numbers(1, scale, 2 * scale)}"'
        limits = self.pick(limits, limits + ' limited="true"', limits + ' limited="false"', "")
        limits = limits if kind == "hinge" else f' range="-0.3 {self.numbers(1, 0.2, 0.4)}"'
        reference = self.maybe(f' ref="{self.numbers(1, -scale / 2, scale / 2)}"')
        own = self.a_class("class") + self.joint_attributes()
        return f'<joint name="{self.joints[-1]}" type="{kind}"{limits}{reference}{own}/>'

    def geom(self) -> str:
        shape, own = self.pick(*SHAPES), self.maybe(f' size="{self.numbers(int(self.pick(*"123")), 0.01, 0.06)}"')
        own += self.maybe(' mass="0.3"', 0.2) + self.maybe(' density="300"', 0.2)
        own += self.maybe(' contype="0" conaffinity="0"', 0.15) + self.a_class("class")
        if shape == "mesh":
            own += f' mesh="{self.pick("lump", "points", "faces")}"'
        if shape not in ("sphere", "mesh") and self.random.random() < 0.4:
            return f'<geom type="{shape}" pos="0 0 0" fromto="{self.numbers(6, -0.1, 0.1)}"{own}/>'
        return f'<geom type="{shape}"{self.position()}{self.orientation()}{own}/>'

    def wrapped(self, text: str) -> str:
        """As it is, in a frame, or in a file of its own."""
        if self.random.random() < 0.25:
            inside = self.wrapped(text)
            return f"<frame{self.position()}{self.orientation()}{self.a_class('childclass')}>{inside}</frame>"
        return self.included(text) if self.random.random() < 0.1 else text

    def included(self, text: str) -> str:
        name = f"parts/{self.name('part')}.xml"
        (self.folder / name).write_text(f"<mujocoinclude>{text}</mujocoinclude>")
        return f'<include file="{name}"/>'

    def body(self, depth: int) -> str:
        joints = int(self.pick(*"123" if depth == 0 else "01112"))
        parts = [self.joint() for _ in range(joints)] + [self.geom() for _ in range(int(self.pick(*"12")))]
        parts += [self.body(depth + 1) for _ in range(int(self.pick(*"112")) if depth < 2 else 0)]
        inertial = self.maybe(f'<inertial pos="{self.numbers(3, -0.1, 0.1)}" mass="2" diaginertia="1 1 1"/>', 0.3)
        inside = "\n".join(self.wrapped(parts[index]) for index in self.random.permutation(len(parts)))
        own = self.position() + self.orientation() + self.a_class("childclass")
        return f'<body name="{self.name("body")}"{own}>{inertial}{inside}</body>'

    def default(self, sizes: int) -> str:
        geom = f'<geom size="{self.numbers(sizes, 0.01, 0.06)}"{self.position()}{self.orientation()}/>'
        mesh = self.maybe(f'<mesh scale="{self.numbers(3, 0.5, 1.5)}"/>')
        return geom + mesh + self.maybe(f"<joint{self.joint_attributes()}/>")

    def assets(self) -> str:
        points = self.random.uniform(-0.05, 0.05, (9, 3))
        hull = trimesh.convex.convex_hull(points)
        file = f"lump.{self.pick('stl', 'obj')}"
        hull.export(self.folder / "shapes" / file)
        sources = (
            f'file="{file}"',
            f'name="points" vertex="{words(points)}"',
            f'name="faces" vertex="{words(hull.vertices)}" face="{words(hull.faces)}"',
        )

        def placing() -> str:
            scale = self.maybe(f' scale="{self.pick("", "-")}{self.numbers(3, 0.5, 1.5)}"')
            reference = self.maybe(f' refpos="{self.numbers(3, -0.1, 0.1)}"')
            return scale + reference + self.maybe(f' refquat="{self.numbers(4, -1, 1)}"') + self.a_class("class")

        return "<asset>" + "".join(f"<mesh {source}{placing()}/>" for source in sources) + "</asset>"

    def equalities(self) -> str:
        """Each follows one before it, which makes chains."""
        text = ""
        for index, joint in list(enumerate(self.joints))[:0:-1]:
            terms = f"{self.numbers(1, -0.02, 0.02)} {self.pick('', '-')}{self.numbers(1, 0.5, 1.5)}"
            leader = self.maybe(f' joint2="{self.pick(*self.joints[:index])}"', 0.85)
            active = self.maybe(' active="false"', 0.15)
            text += self.maybe(f'<joint joint1="{joint}"{leader} polycoef="{terms}"{active}/>', 0.25)
        return f"<equality>{text}</equality>"


def write(seed: int, folder: Path) -> Path:
    for name in ("parts", "shapes"):
        (folder / name).mkdir()
    writer = Writer(seed, folder)
    pick, default = writer.pick, writer.default
    sequence = "".join(pick(*"xyzXYZ") for _ in range(3))
    sections = [
        f'<compiler angle="{writer.unit}" eulerseq="{sequence}" {pick("meshdir", "assetdir")}="shapes"/>',
        f'<default><default class="outer"><default class="inner">{default(1)}</default>{default(2)}</default>'
        f'{default(3)}<default class="other">{default(3)}</default></default>',
        writer.assets(),
        f"<worldbody>{writer.wrapped(writer.body(0))}</worldbody>",
        writer.equalities(),
    ]
    sections = [writer.included(text) if writer.random.random() < 0.2 else text for text in sections]
    (folder / "model.xml").write_text("<mujoco>\n" + "\n".join(writer.random.permutation(sections)) + "\n</mujoco>")
    return folder / "model.xml"
